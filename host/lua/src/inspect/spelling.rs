//! Values and keys as Lua source.

use cartwheel_core::inspection::Key;
use cartwheel_sdk::Value;

const KEYWORDS: [&str; 22] = [
    "and", "break", "do", "else", "elseif", "end", "false", "for", "function", "goto", "if", "in",
    "local", "nil", "not", "or", "repeat", "return", "then", "true", "until", "while",
];

/// Lua source that gives exactly this number, string, boolean or nil.
pub fn literal(value: &Value) -> String {
    match value {
        // In decimal this would be the negative of a number that is too large for an integer.
        Value::Int(i64::MIN) => "0x8000000000000000".into(),
        Value::Float(number) if number.is_nan() => "0/0".into(),
        Value::Float(number) if number.is_infinite() => format!("{}/0", number.signum()),
        Value::Float(number) => format!("{number:?}"),
        Value::Text(text) => quoted(text.as_bytes()),
        Value::Bytes(bytes) => quoted(bytes),
        other => other.to_string(),
    }
}

fn quoted(bytes: &[u8]) -> String {
    let mut text = String::from('"');
    for chunk in bytes.utf8_chunks() {
        for letter in chunk.valid().chars() {
            match letter {
                '"' | '\\' | '\n' => text.extend(letter.escape_default()),
                _ if letter.is_control() => text.extend(letter.escape_unicode()),
                _ => text.push(letter),
            }
        }
        text += &chunk.invalid().escape_ascii().to_string();
    }
    text + "\""
}

pub fn is_name(text: &str) -> bool {
    text.starts_with(|letter: char| !letter.is_ascii_digit())
        && text.chars().all(|letter| letter == '_' || letter.is_ascii_alphanumeric())
        && !KEYWORDS.contains(&text)
}

/// `table.name` or `table[key]`. A key that is an object cannot be written.
pub fn indexed(table: &str, key: &Key) -> Option<String> {
    match key {
        Key::Plain(Value::Text(name)) if is_name(name) => Some(format!("{table}.{name}")),
        Key::Plain(key) => Some(format!("{table}[{}]", literal(key))),
        _ => None,
    }
}
