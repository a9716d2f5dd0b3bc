//! A map's XML, with the place of each element in it, for an editor to change.

use super::budget::Budget;
use super::element::Element;
use super::{cells, xml};

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Why a map cannot be written back whole.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unwritable {
    /// It is in Tiled's JSON format.
    Json,
    /// It is not well-formed XML in UTF-8.
    NotUtf8Xml,
}

/// What an editor needs to know of a layer, and a game does not.
pub struct LayerNotes {
    /// Whether its own padlock is shut.
    pub is_locked: bool,
    /// Whether it is an object layer.
    pub holds_objects: bool,
    /// The `x` and `y` of each of its objects, as the file has them.
    pub positions: Vec<[f64; 2]>,
}

/// A `.tmx` file. Its layers are numbered as in the `MapFile` that the console reads from it, and so are
/// the objects of each layer.
pub struct MapDocument {
    /// The byte order mark, if the file starts with one.
    pub(super) mark: &'static str,
    pub(super) text: String,
    pub(super) root: Element,
}

impl MapDocument {
    /// Reads the file at `path`, which holds `bytes`.
    pub fn parse(path: &str, bytes: &[u8]) -> Result<Self, Unwritable> {
        let text = str::from_utf8(bytes).map_err(|_| Unwritable::NotUtf8Xml)?;
        let mark = if text.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK } else { "" };
        let text = &text[mark.len()..];
        if text.trim_start().starts_with(['{', '[']) {
            return Err(Unwritable::Json);
        }
        // The XML reader would skip a second mark without counting its bytes.
        if text.starts_with(BYTE_ORDER_MARK) {
            return Err(Unwritable::NotUtf8Xml);
        }
        let root = xml::parse(path, text, &mut Budget::default());
        Ok(Self { mark, text: text.to_owned(), root: root.map_err(|_| Unwritable::NotUtf8Xml)? })
    }

    /// Whether the map grows to hold whatever is drawn.
    pub fn is_infinite(&self) -> bool {
        cells::is_infinite(&self.root)
    }

    /// The notes on each layer.
    pub fn layer_notes(&self) -> Vec<LayerNotes> {
        let position = |object: &Element| {
            ["x", "y"].map(|name| object.number(name).ok().flatten().unwrap_or(0.0))
        };
        let notes = |layer: &Element| LayerNotes {
            is_locked: layer.get("locked") == Some("1"),
            holds_objects: layer.name == "objectgroup",
            positions: layer.children_named("object").map(position).collect(),
        };
        self.layers().into_iter().map(notes).collect()
    }

    /// The name or the file of each tileset, in the order of their tiles' numbers.
    pub fn tileset_names(&self) -> Vec<String> {
        let mut tilesets: Vec<&Element> = self.root.children_named("tileset").collect();
        tilesets.sort_by_key(|tileset| tileset.number::<u32>("firstgid").ok());
        let name = |tileset: &Element| {
            tileset.get("source").or(tileset.get("name")).unwrap_or_default().to_owned()
        };
        tilesets.into_iter().map(name).collect()
    }

    /// Its layers, bottom first, each group before its contents.
    pub(super) fn layers(&self) -> Vec<&Element> {
        let mut layers = Vec::new();
        find_layers(&self.root, &mut layers);
        layers
    }
}

fn find_layers<'a>(parent: &'a Element, layers: &mut Vec<&'a Element>) {
    for child in parent.children.iter().filter(|child| child.is_layer()) {
        layers.push(child);
        if child.name == "group" {
            find_layers(child, layers);
        }
    }
}
