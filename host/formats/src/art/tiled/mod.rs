//! Tiled's maps, as its "TMX Map Format" and "JSON Map Format" describe them.
//!
//! `xml` and `json` read a file into a tree of elements, and are the only modules that know its
//! syntax. The others turn those elements into a [`MapFile`]. A [`MapDocument`] changes a map's XML
//! in place.

pub mod area;
mod budget;
mod cell_writer;
mod cells;
mod document;
mod edit;
mod element;
mod json;
mod json_value;
mod layers;
mod objects;
mod properties;
mod sources;
mod splices;
mod tilesets;
mod xml;

use std::sync::Arc;

use cartwheel_core::common::lock;
use cartwheel_core::gfx::{MapFile, Picture};
use cartwheel_core::{Fault, Files};
use cartwheel_sdk::gfx::{CellLayout, MAX_IMAGE_SIDE, Orientation};

use super::{Album, Library};
pub use budget::CELL_LIMIT;
pub use document::{LayerNotes, MapDocument, Unwritable};
pub use edit::{MapEdit, NewObject, NewTileset, ObjectKind, new_map};
use element::Element;
use layers::LayerReader;
use objects::ObjectReader;
pub(super) use sources::Shared;
use sources::Sources;

struct NoPhotos;

impl Album for NoPhotos {
    fn picture(&self, name: &str) -> Result<Arc<Picture>, String> {
        Err(format!("no picture \"{name}\""))
    }

    fn is_unread(&self, _name: &str) -> bool {
        false
    }
}

impl Library {
    /// A library for reading maps outside a game.
    pub fn for_maps(files: Files) -> Self {
        Self::new(files, Arc::new(NoPhotos))
    }

    /// From now on gives `map` for the file at `path`, so that an editor can draw what it has not saved.
    pub fn replace_map(&self, path: &str, map: MapFile) {
        lock(&self.maps).insert(path.to_owned(), Ok(Arc::new(map)));
    }
}

/// The map at `path`, and the memory that it adds to the library, counted in pixels.
pub(super) fn load(library: &Library, path: &str) -> Result<(MapFile, usize), Fault> {
    let mut sources = Sources::new(library);
    let mut root = sources.read(path, "map", None)?;
    let layout = read_layout(&root)?;
    let area = cells::map_area(&root, &mut sources.budget)?;
    let tilesets = tilesets::take_all(&mut root, layout.cell, &mut sources)?;
    let sheets = tilesets.iter().map(|own| (own.first_tile, own.tileset.sheet.clone()));
    let mut map = MapFile {
        area,
        layout,
        parallax_origin: [
            root.number("parallaxoriginx")?.unwrap_or(0.0),
            root.number("parallaxoriginy")?.unwrap_or(0.0),
        ],
        tilesets: sheets.collect(),
        layers: Vec::new(),
        object_tiles: Vec::new(),
        properties: properties::table(properties::read(&root)?, ""),
        missing_tile: None,
        digest: 0,
    };

    let mut objects = ObjectReader::new(tilesets, layout);
    LayerReader::new(&mut map, &root, &mut objects, &mut sources).read_all(&root, None)?;
    map.object_tiles = objects.tiles.into_iter().collect();
    map.digest = sources.digest;
    Ok((map, sources.budget.kept()))
}

fn read_layout(map: &Element) -> Result<CellLayout, Fault> {
    let width = map.within("tilewidth", 1..=MAX_IMAGE_SIDE)?;
    let height = map.within("tileheight", 1..=MAX_IMAGE_SIDE)?;
    let pixels = |name| match map.get(name) {
        Some(_) => map.within(name, -MAX_IMAGE_SIDE..=MAX_IMAGE_SIDE),
        None => Ok(0),
    };
    let order = map.get("renderorder").unwrap_or_default();
    let rows = |skew| Orientation::Orthogonal {
        skew,
        leftward: order.starts_with("left"),
        upward: order.ends_with("up"),
    };
    let staggered = |side| Orientation::Staggered {
        shifts_columns: map.get("staggeraxis") == Some("x"),
        shifts_even: map.get("staggerindex") == Some("even"),
        side,
    };
    let orientation = match map.get("orientation").unwrap_or("orthogonal") {
        "orthogonal" => rows((0, 0)),
        "oblique" => {
            let skew = (pixels("skewx")?, pixels("skewy")?);
            if skew.0 * skew.1 >= width * height {
                return Err(map.fault("the map is skewed so far that its cells have no area"));
            }
            rows(skew)
        }
        "isometric" => Orientation::Isometric { rows: map.number("height")?.unwrap_or(0) },
        "staggered" => staggered(None),
        "hexagonal" => staggered(Some(pixels("hexsidelength")?.max(0))),
        _ => return Err(map.bad_attribute("orientation")),
    };
    Ok(CellLayout { cell: (width, height), orientation })
}
