//! Tiled's objects and custom properties, as the plain data that carts get.

use std::collections::BTreeMap;

use cartwheel_core::gfx::Layer;
use cartwheel_sdk::Value;
use tiled::{Object, ObjectAlignment, ObjectShape, Properties, PropertyValue, TilesetLocation};

fn record<'a>(fields: impl IntoIterator<Item = (&'a str, Value)>) -> Value {
    let fields: BTreeMap<_, _> = fields.into_iter().collect();
    Value::Table(
        fields.into_iter().map(|(name, value)| (Value::Text(name.into()), value)).collect(),
    )
}

/// The number that the file spells, rather than the nearest one to its `f32`.
fn number(number: f32) -> Value {
    Value::number(number.to_string().parse().unwrap_or(0.0))
}

/// Custom properties as a table, with `class` added if there is one.
pub fn properties(properties: &Properties, class: &str) -> Value {
    let class = (!class.is_empty()).then(|| ("class", Value::Text(class.into())));
    record(
        class.into_iter().chain(properties.iter().map(|(name, value)| (&**name, property(value)))),
    )
}

fn property(value: &PropertyValue) -> Value {
    match value {
        PropertyValue::BoolValue(on) => Value::Bool(*on),
        PropertyValue::FloatValue(value) => number(*value),
        PropertyValue::IntValue(value) => Value::Int((*value).into()),
        PropertyValue::ObjectValue(id) => Value::Int((*id).into()),
        PropertyValue::ColorValue(color) => {
            Value::Int(u32::from_be_bytes([0, color.red, color.green, color.blue]).into())
        }
        PropertyValue::StringValue(text) | PropertyValue::FileValue(text) => {
            Value::Text(text.clone())
        }
        PropertyValue::ListValue(items) => Value::List(items.iter().map(property).collect()),
        PropertyValue::ClassValue { property_type, properties: fields } => {
            properties(fields, property_type)
        }
    }
}

/// An object, with `x` and `y` at its top left in the map's pixels. `firsts` gives each of the
/// map's tilesets by name, with the number of its first tile.
pub fn object(object: &Object, layer: &Layer, firsts: &[(String, u32)]) -> Value {
    let mut extra = Vec::new();
    let mut list = |points: &[(f32, f32)]| {
        let point = |&(x, y): &(f32, f32)| record([("x", number(x)), ("y", number(y))]);
        extra.push(("points", Value::List(points.iter().map(point).collect())));
    };
    let (mut shape, mut width, mut height) = match &object.shape {
        ObjectShape::Rect { width, height } => ("rect", *width, *height),
        ObjectShape::Ellipse { width, height } => ("ellipse", *width, *height),
        ObjectShape::Capsule { width, height } => ("capsule", *width, *height),
        ObjectShape::Point(..) => ("point", 0.0, 0.0),
        ObjectShape::Polyline { points } => {
            list(points);
            ("polyline", 0.0, 0.0)
        }
        ObjectShape::Polygon { points } => {
            list(points);
            ("polygon", 0.0, 0.0)
        }
        ObjectShape::Text { text, width, height, .. } => {
            extra.push(("text", Value::Text(text.clone())));
            ("text", *width, *height)
        }
    };
    let (mut x, mut y) = (object.x + layer.offset.0 as f32, object.y + layer.offset.1 as f32);
    let (mut class, mut fields) = (object.user_type.clone(), Properties::new());

    if let Some(tile) = object.get_tile() {
        let tileset = tile.get_tileset();
        let first = match tile.tileset_location() {
            TilesetLocation::Map(index) => firsts.get(*index),
            TilesetLocation::Template(_) => firsts.iter().find(|(name, _)| *name == tileset.name),
        };
        extra.extend(
            first.map(|(_, first)| ("tile", Value::Int(i64::from(*first) + i64::from(tile.id())))),
        );
        extra.extend([("flip_x", Value::Bool(tile.flip_h)), ("flip_y", Value::Bool(tile.flip_v))]);
        if (width, height) == (0.0, 0.0) {
            (width, height) = (tileset.tile_width as f32, tileset.tile_height as f32);
        }
        let (across, down) = anchor(tileset.object_alignment);
        (shape, x, y) = ("tile", x - across * width, y - down * height);
        // In Tiled, an object has its tile's class and properties unless it has its own.
        if let Some(tile) = tile.get_tile() {
            fields = tile.properties.clone();
            if class.is_empty() {
                class = tile.user_type.clone();
            }
        }
    }
    fields.extend(object.properties.clone());
    let common = [
        ("id", Value::Int(object.id().into())),
        ("name", Value::Text(object.name.clone())),
        ("class", Value::Text(class)),
        ("layer", Value::Text(layer.name.clone())),
        ("shape", Value::Text(shape.into())),
        ("x", number(x)),
        ("y", number(y)),
        ("width", number(width)),
        ("height", number(height)),
        ("angle", Value::number(f64::from(object.rotation).to_radians())),
        ("visible", Value::Bool(object.visible)),
        ("properties", properties(&fields, "")),
    ];
    record(common.into_iter().chain(extra))
}

/// The point of a tile object that its position names, as shares of its width and height.
fn anchor(alignment: ObjectAlignment) -> (f32, f32) {
    match alignment {
        ObjectAlignment::TopLeft => (0.0, 0.0),
        ObjectAlignment::Top => (0.5, 0.0),
        ObjectAlignment::TopRight => (1.0, 0.0),
        ObjectAlignment::Left => (0.0, 0.5),
        ObjectAlignment::Center => (0.5, 0.5),
        ObjectAlignment::Right => (1.0, 0.5),
        ObjectAlignment::BottomLeft | ObjectAlignment::Unspecified => (0.0, 1.0),
        ObjectAlignment::Bottom => (0.5, 1.0),
        ObjectAlignment::BottomRight => (1.0, 1.0),
    }
}
