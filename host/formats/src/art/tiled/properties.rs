//! Tiled's custom properties, as the plain data that carts get.

use std::collections::BTreeMap;

use cartwheel_core::Fault;
use cartwheel_sdk::Value;

use super::element::{Element, parse_color};

/// The size of a `Value` on 64 bits. It is fixed, so that all systems refuse the same maps.
const VALUE_BYTES: usize = 32;

/// Properties by name. One that is unset is nil, so that it still overrides an inherited value.
pub type Properties = BTreeMap<String, Value>;

/// The custom properties of a map, layer, tile or object, or the members of a class property.
pub fn read(owner: &Element) -> Result<Properties, Fault> {
    let mut properties = Properties::new();
    if let Some(list) = owner.child("properties") {
        for property in list.children_named("property") {
            let name = property.get("name").ok_or_else(|| property.bad_attribute("name"))?;
            properties.insert(name.to_owned(), read_value(property)?);
        }
    }
    Ok(properties)
}

fn read_value(property: &Element) -> Result<Value, Fault> {
    let kind = property.get("type").unwrap_or("string");
    // Text of several lines is written inside the element.
    let text = property.get("value").unwrap_or(&property.text);
    let value = match kind {
        // Tiled's paths start from the file that holds them, and a cart's from its folder.
        "file" if !text.is_empty() && !text.contains("://") => {
            Some(Value::Text(property.resolve(text).unwrap_or_else(|_| text.to_owned())))
        }
        "class" => Some(table(read(property)?, property.get("propertytype").unwrap_or_default())),
        "list" => {
            let items = property.children_named("item").map(read_value);
            Some(Value::List(items.collect::<Result<_, _>>()?))
        }
        "bool" | "int" | "object" | "float" | "color" if text.is_empty() => Some(Value::Nil),
        "bool" => Some(Value::Bool(text != "0" && !text.eq_ignore_ascii_case("false"))),
        "int" | "object" => text.parse().ok().map(Value::Int),
        "float" => text.parse().ok().map(Value::number),
        "color" => parse_color(text).map(|(_, color)| Value::Int(color.into())),
        _ => Some(Value::Text(text.to_owned())),
    };
    value.ok_or_else(|| {
        property.fault(format!("a property of type {kind} cannot be \"{text:.40}\""))
    })
}

/// Properties as a table in the order of their names, with `class` added if there is one.
pub fn table(mut properties: Properties, class: &str) -> Value {
    if !class.is_empty() {
        properties.entry("class".to_owned()).or_insert_with(|| Value::Text(class.to_owned()));
    }
    let set = properties.into_iter().filter(|(_, value)| *value != Value::Nil);
    Value::Table(set.map(|(name, value)| (Value::Text(name), value)).collect())
}

/// The number that the file spells, such as 0.1, rather than the exact value of its `f32`.
pub fn number(number: f32) -> Value {
    Value::number(number.to_string().parse().unwrap_or(0.0))
}

/// About the memory that a copy of these properties takes.
pub fn size(properties: &Properties) -> usize {
    properties.iter().map(|(name, value)| VALUE_BYTES + name.len() + value_size(value)).sum()
}

pub fn value_size(value: &Value) -> usize {
    let contents = match value {
        Value::Text(text) => text.len(),
        Value::List(items) => items.iter().map(value_size).sum(),
        Value::Table(fields) => {
            fields.iter().map(|(key, value)| value_size(key) + value_size(value)).sum()
        }
        _ => 0,
    };
    VALUE_BYTES + contents
}
