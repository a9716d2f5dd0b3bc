//! Tiled's maps, as its "TMX Map Format" and "JSON Map Format" describe them.
//!
//! `xml` and `json` read a file into a tree of elements, and are the only modules that know its
//! syntax. The others turn those elements into a [`MapFile`].

mod budget;
mod cells;
mod element;
mod json;
mod json_value;
mod layers;
mod objects;
mod properties;
mod sources;
mod tilesets;
mod xml;

use cartwheel_core::Fault;
use cartwheel_core::gfx::MapFile;
use cartwheel_sdk::gfx::{CellLayout, MAX_IMAGE_SIDE, Orientation};

use super::Library;
use element::Element;
use layers::LayerReader;
use objects::ObjectReader;
pub(super) use sources::Shared;
use sources::Sources;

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
