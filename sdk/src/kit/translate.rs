//! Text in the player's language, with values filled in. The pairs are in the cart's `lang/*.toml`.

use std::fmt::Display;

use crate::{Console, Value};

/// Translates `english`, then replaces `{1}` to `{9}` with the values, so that a translation may
/// put them in another order. A place with no value stays as it is written.
#[track_caller]
pub fn text(console: &Console, english: &str, values: &[&dyn Display]) -> String {
    fill(&console.sys.translate(english), values)
}

/// Translates `one` when `count` is 1, else `many`, with the count as `{1}`.
#[track_caller]
pub fn count(console: &Console, count: usize, one: &str, many: &str) -> String {
    text(console, if count == 1 { one } else { many }, &[&count])
}

/// A preset's or a choice's name as players read it. With no translation, `two_player` becomes
/// "Two player". Booleans are the translations of "On" and "Off".
#[track_caller]
pub fn name(console: &Console, value: &Value) -> String {
    let name = match value {
        Value::Bool(on) => return console.sys.translate(if *on { "On" } else { "Off" }),
        Value::Text(text) => text.clone(),
        other => other.to_string(),
    };
    let mut text = console.sys.translate(&name);
    if text == name {
        text = name.replace('_', " ");
        text.get_mut(..1).map(str::make_ascii_uppercase);
    }
    text
}

fn fill(text: &str, values: &[&dyn Display]) -> String {
    let mut parts = text.split('{');
    let mut filled = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let value = match part.as_bytes() {
            [digit @ b'1'..=b'9', b'}', ..] => values.get(usize::from(digit - b'1')),
            _ => None,
        };
        filled +=
            &value.map_or_else(|| format!("{{{part}"), |value| format!("{value}{}", &part[2..]));
    }
    filled
}

#[cfg(test)]
mod tests {
    #[test]
    fn places_are_filled_in_any_order_and_values_are_left_alone() {
        assert_eq!(super::fill("{2}步{1} {3} {x} {", &[&"{2}", &7]), "7步{2} {3} {x} {");
    }
}
