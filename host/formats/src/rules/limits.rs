//! Reads the `[limits]` of `rules.toml`.

use cartwheel_core::rules::Limit;
use cartwheel_core::{Fault, Rule, RuleBook};

use super::rule_named;
use crate::document::Field;

pub(super) const NAMES: [&str; 10] =
    ["min", "max", "step", "choices", "text", "restart", "preference", "hidden", "label", "group"];

/// Gives the rule or field at `path` the limits in `entry`, and says whether they declare it as text.
pub(super) fn read(
    entry: Field,
    path: &str,
    book: &mut RuleBook,
    slips: &mut Vec<Fault>,
) -> Result<bool, Fault> {
    let index = book.index(&rule_named(&entry, path, book)?.name).map_err(Fault::new)?;
    // No setting is a table. So one is a field's limits, as in `hero.speed = { max = 9 }`.
    let (fields, settings): (Vec<_>, Vec<_>) =
        entry.fields()?.into_iter().partition(|field| field.item.is_table_like());
    for field in fields {
        read(field, &format!("{path}.{}", field.name), book, slips)?;
    }
    if settings.is_empty() {
        return Ok(false);
    }
    let limit = limit(entry, &settings)?;
    let rule = &mut book.rules[index];
    let limited = if rule.name == path {
        rule.limit = limit;
        &*rule
    } else {
        let default = rule.field(&rule.default, path).map_err(|why| entry.fault(why))?.default;
        let field = Rule { name: path.to_owned(), default, limit, ..Rule::default() };
        rule.limited_fields.push_mut(field)
    };
    let mut declares_text = false;
    for setting in settings {
        declares_text |=
            setting.name == "choices" || setting.name == "text" && setting.boolean()?;
        slips.extend(idle_limit(setting, limited));
    }
    Ok(declares_text)
}

fn limit(entry: Field, settings: &[Field]) -> Result<Limit, Fault> {
    let mut limit = Limit::default();
    let unless_blank = |text: String| Some(text).filter(|text| !text.trim().is_empty());
    for field in settings {
        match field.name {
            "min" => limit.min = Some(field.number()?),
            "max" => limit.max = Some(field.number()?),
            "step" if field.number()? <= 0.0 => return Err(field.expected("above 0")),
            "step" => limit.step = Some(field.number()?),
            "choices" => limit.choices = field.list()?,
            "text" => {}
            "restart" => limit.restart = field.boolean()?,
            "preference" => limit.preference = field.boolean()?,
            "hidden" => limit.hidden = field.boolean()?,
            "label" => limit.label = unless_blank(field.text()?),
            "group" => limit.group = unless_blank(field.text()?),
            _ => return Err(field.unknown(&NAMES)),
        }
    }
    match (limit.min, limit.max) {
        (Some(min), Some(max)) if min > max => {
            Err(entry.fault(format!("{}: min {min} is above max {max}", entry.name)))
        }
        _ => Ok(limit),
    }
}

/// The complaint about a setting under `[limits]` that can do nothing for its rule.
fn idle_limit(setting: Field, rule: &Rule) -> Option<Fault> {
    let name = &rule.name;
    let message = match setting.name {
        "text" if setting.item.as_bool() == Some(true) && rule.default.as_str().is_none() => {
            format!("{name} is marked as text, but it is {}", rule.default.kind())
        }
        "choices" if rule.limit.choices.is_empty() => format!("{name} has no choices in its list"),
        "choices" => {
            let mut choices = rule.limit.choices.iter();
            let why = choices.find_map(|choice| rule.admit(choice.clone()).err())?;
            format!("one of these choices can never be picked: {why}")
        }
        _ => return None,
    };
    Some(setting.fault(message))
}
