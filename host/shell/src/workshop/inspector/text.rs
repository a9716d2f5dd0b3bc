//! Keys and values as the inspector writes them.

use cartwheel_core::inspection::{COUNT_LIMIT, Content, Key, Node};
use cartwheel_runtime::lua::literal;
use cartwheel_sdk::Value;

/// No line has room for more letters than this, and measuring them all would be slow.
const LONGEST: usize = 60;

/// A key by itself: `speed` or `[3]`.
pub fn label(key: &Key) -> String {
    let label = match key {
        Key::Plain(Value::Text(name)) if is_word(name) => name.clone(),
        Key::Plain(key) => format!("[{}]", literal(key)),
        Key::Object(serial) => format!("[#{serial}]"),
        Key::Local(name) | Key::File(name) => name.clone(),
        Key::Module => "return".into(),
    };
    cut(&label)
}

/// A whole path: `bats[3].speed`.
pub fn name(path: &[Key]) -> String {
    let mut name = String::new();
    for (index, key) in path.iter().enumerate() {
        let label = label(key);
        if index > 0 && !label.starts_with('[') && !name.ends_with(' ') {
            name.push('.');
        }
        name += &label;
        if matches!(key, Key::File(_)) && path.len() > 1 {
            name += ": ";
        }
    }
    name
}

/// A value for a row: a number is rounded, and a table shows its first entries.
pub fn brief(node: &Node) -> String {
    match &node.content {
        Content::Plain(Value::Float(number)) => rounded(*number),
        Content::Plain(value) => cut(&literal(value)),
        Content::Other(text) => cut(text),
        Content::Table { size, .. } => {
            let mut parts = Vec::new();
            let is_data = |(_, entry): &&(Key, Node)| !matches!(entry.content, Content::Other(_));
            for (key, entry) in node.entries.iter().filter(is_data) {
                parts.push(match key {
                    Key::Plain(Value::Int(_)) => brief(entry),
                    _ => format!("{}={}", label(key), brief(entry)),
                });
            }
            if *size > parts.len() {
                parts.push("...".into());
            }
            cut(&format!("{{{}}}", parts.join(", ")))
        }
    }
}

/// How many entries a listed table has.
pub fn size(node: &Node) -> Option<String> {
    match node.content {
        Content::Table { size: COUNT_LIMIT, serial: Some(_) } => Some(format!("{COUNT_LIMIT}+")),
        Content::Table { size, .. } => Some(size.to_string()),
        _ => None,
    }
}

/// A path and its exact value.
pub fn in_full(path: &[Key], node: &Node) -> String {
    match &node.content {
        Content::Plain(value) => format!("{} = {}", name(path), cut(&literal(value))),
        _ => name(path),
    }
}

/// A float in a few digits, so that one that keeps changing can be read.
pub fn rounded(number: f64) -> String {
    if number.is_finite() && number != 0.0 && !(0.001..1e9).contains(&number.abs()) {
        return format!("{number:.2e}");
    }
    format!("{:?}", (number * 1000.0).round() / 1000.0)
}

fn is_word(text: &str) -> bool {
    text.starts_with(|letter: char| !letter.is_ascii_digit())
        && text.chars().all(|letter| letter == '_' || letter.is_alphanumeric())
}

fn cut(text: &str) -> String {
    text.chars().take(LONGEST).collect()
}
