//! How the rules panel shows a rule's value, and what a step or a slide makes of it.

use cartwheel_core::Rule;
use cartwheel_sdk::Value;

use crate::ui::{Change, Widget};

/// The control for `value`. `name_of` gives a choice's name in the player's language.
pub fn control(rule: &Rule, value: &Value, name_of: impl Fn(&str) -> String) -> Widget {
    let text = || value.as_str().map_or_else(|| value.to_string(), &name_of);
    match (value, value.as_f64(), rule.limit.min.zip(rule.limit.max)) {
        _ if !rule.limit.choices.is_empty() => Widget::Choice(text()),
        (Value::Bool(on), ..) => Widget::Switch(*on),
        (_, Some(number), Some((min, max))) if min < max => {
            Widget::Slider(text(), (number - min) / (max - min))
        }
        (_, Some(_), _) => Widget::Choice(text()),
        (Value::Text(text), ..) => Widget::Button(text.replace('\n', " ")),
        _ => Widget::Button(text()),
    }
}

/// Whether the rule's value can be typed: it is a number or text, with no list of choices.
pub fn is_typed(rule: &Rule) -> bool {
    rule.limit.choices.is_empty()
        && (rule.default.as_f64().is_some() || rule.default.as_str().is_some())
}

/// The value after `change`, within the rule's limits, if the panel can change it.
pub fn changed(rule: &Rule, value: &Value, change: Change) -> Option<Value> {
    let limit = &rule.limit;
    if !limit.choices.is_empty() {
        let index = limit.choices.iter().position(|choice| choice == value).unwrap_or(0);
        return Some(limit.choices[change.cycle(index, limit.choices.len())].clone());
    }
    if let Value::Bool(on) = value {
        return Some(Value::Bool(!on));
    }
    let number = value.as_f64()?;
    let step = step(rule);
    let wanted = match change {
        Change::Confirm => return None,
        Change::Step(steps) => number + f64::from(steps) * step,
        Change::Slide(along) => {
            let (min, max) = limit.min.zip(limit.max)?;
            if along >= 1.0 { max } else { min + ((max - min) * along / step).round() * step }
        }
    };
    // Twelve digits drop the noise of binary fractions: 0.1 + 0.2 is 0.3.
    let tidy: f64 =
        if wanted.fract() == 0.0 { wanted } else { format!("{wanted:.11e}").parse().ok()? };
    let tidy = if tidy.abs() < step * 1e-9 { 0.0 } else { tidy };
    Some(Value::number(tidy.max(limit.min.unwrap_or(f64::MIN)).min(limit.max.unwrap_or(f64::MAX))))
}

/// The rule's own step, or else the place of the last digit of its default and limits.
fn step(rule: &Rule) -> f64 {
    let known = [rule.default.as_f64(), rule.limit.min, rule.limit.max];
    let decimals = |number: f64| number.to_string().split_once('.').map_or(0, |(_, d)| d.len());
    let narrow = rule.limit.min.zip(rule.limit.max).is_some_and(|(min, max)| max - min <= 1.0);
    let places = known.into_iter().flatten().map(decimals).max().unwrap_or(0).max(narrow.into());
    rule.limit.step.unwrap_or(10f64.powi(-(places.min(6) as i32)))
}

#[cfg(test)]
mod tests {
    use cartwheel_core::rules::Limit;

    use super::*;

    fn after(default: f64, limit: Limit, change: Change) -> f64 {
        let rule = Rule { default: Value::number(default), limit, ..Rule::default() };
        changed(&rule, &rule.default, change).unwrap().as_f64().unwrap()
    }

    #[test]
    fn a_number_moves_by_its_step_and_stops_at_its_limits() {
        let limit =
            Limit { min: Some(20.0), max: Some(995.0), step: Some(10.0), ..Limit::default() };
        let changes = [Change::Step(1), Change::Step(-20), Change::Slide(0.5), Change::Slide(1.0)];
        let values = changes.map(|change| after(130.0, limit.clone(), change));
        assert_eq!(values, [140.0, 20.0, 510.0, 995.0]);
    }

    #[test]
    fn a_number_without_a_step_moves_by_its_last_digit() {
        let values = [3.0, 0.2, 0.25].map(|start| after(start, Limit::default(), Change::Step(1)));
        assert_eq!(values, [4.0, 0.3, 0.26]);
    }
}
