//! A tile layer's cells, in each of Tiled's encodings.

use std::io::Read;

use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};
use cartwheel_core::Fault;
use cartwheel_core::gfx::MapFile;
use cartwheel_sdk::gfx::{Cell, Grid, Rect};
use flate2::read::{GzDecoder, ZlibDecoder};

use super::area::union;
use super::budget::{Budget, CELL_LIMIT, too_many_tiles};
use super::element::Element;

/// A rectangle of cells, still encoded. It is a whole layer, unless the map is infinite.
pub struct Chunk<'a> {
    pub area: Rect,
    /// The `<data>`, which names the encoding.
    pub data: &'a Element,
    /// The element whose text is the cells: that `<data>`, or a `<chunk>` in it.
    pub holder: &'a Element,
}

/// The cells that a map covers. An infinite map ends where its chunks do. This also refuses a map
/// with too many cells, before any are unpacked.
pub fn map_area(map: &Element, budget: &mut Budget) -> Result<Rect, Fault> {
    let mut layers = Vec::new();
    find_tile_layers(map, &mut layers);

    let mut covered = None;
    // Chunks can overlap, or lie outside the map, so they are counted apart from the grids.
    let mut unpacked = Budget::default();
    for layer in &layers {
        for chunk in chunks(layer, map)? {
            unpacked.spend_cells(chunk.holder, chunk.area)?;
            covered = Some(covered.map_or(chunk.area, |so_far| union(so_far, chunk.area)));
        }
    }
    let area = if is_infinite(map) {
        covered.unwrap_or_default()
    } else {
        Rect { x: 0, y: 0, ..read_area(map, map)? }
    };
    for layer in layers {
        budget.spend_cells(layer, area)?;
    }
    Ok(area)
}

pub fn is_infinite(map: &Element) -> bool {
    map.get("infinite") == Some("1")
}

/// A tile layer as a grid over the area of `map`, whose element is `root`.
pub fn grid(layer: &Element, root: &Element, map: &MapFile) -> Result<Grid, Fault> {
    // Tiled may leave this bit of a hexagonal map's cells set in other maps.
    let unused_bits = if map.layout.is_hexagonal() { 0 } else { Cell::TURN_120 };

    let mut grid = Grid::from_fn(map.area, |_, _| Cell(0));
    for chunk in chunks(layer, root)? {
        let cells = decode(&chunk).map_err(|cause| chunk.holder.fault(cause))?;
        let Rect { x, y, width, .. } = chunk.area;
        for (index, bits) in (0..).zip(cells).filter(|(_, bits)| *bits != 0) {
            let cell = Cell(bits & !unused_bits);
            if cell.tile() > Cell::TILE_LIMIT {
                return Err(too_many_tiles(chunk.holder));
            }
            grid.set(x + index % width, y + index / width, cell);
        }
    }
    Ok(grid)
}

fn find_tile_layers<'a>(parent: &'a Element, layers: &mut Vec<&'a Element>) {
    for child in &parent.children {
        match child.name.as_str() {
            "layer" => layers.push(child),
            "group" => find_tile_layers(child, layers),
            _ => {}
        }
    }
}

pub fn chunks<'a>(layer: &'a Element, map: &Element) -> Result<Vec<Chunk<'a>>, Fault> {
    let mut chunks = Vec::new();
    for data in layer.children_named("data") {
        // Tiled also opens an infinite map whose layer is in one piece.
        if data.child("chunk").is_none() && !data.text.trim().is_empty() {
            chunks.push(Chunk { area: read_area(layer, map)?, data, holder: data });
        }
        for chunk in data.children_named("chunk") {
            chunks.push(Chunk { area: read_area(chunk, chunk)?, data, holder: chunk });
        }
    }
    Ok(chunks)
}

/// The cells that an element covers. If it gives no size, it has that of `outer`.
pub fn read_area(element: &Element, outer: &Element) -> Result<Rect, Fault> {
    let sized = if element.get("width").is_some() { element } else { outer };
    let start = |name| match element.get(name) {
        Some(_) => element.within(name, -CELL_LIMIT..=CELL_LIMIT),
        None => Ok(0),
    };
    Ok(Rect {
        x: start("x")?,
        y: start("y")?,
        width: sized.within("width", 1..=CELL_LIMIT)?,
        height: sized.within("height", 1..=CELL_LIMIT)?,
    })
}

/// A chunk's cells in reading order, each a tile number with its flips.
pub fn decode(chunk: &Chunk) -> Result<Vec<u32>, String> {
    let Rect { width, height, .. } = chunk.area;
    let count = width as usize * height as usize;
    // One cell more than there should be is enough to tell that there are too many.
    let limit = count + 1;
    let text = &chunk.holder.text;

    let mut cells = Vec::new();
    match chunk.data.get("encoding") {
        // With no encoding each cell was an element, and reading the XML turned those into CSV.
        None | Some("csv") => {
            let fields = text.split(',').map(str::trim).filter(|field| !field.is_empty());
            for field in fields.take(limit) {
                let bad_field = |_| format!("\"{field:.20}\" is not a tile number");
                cells.push(field.parse().map_err(bad_field)?);
            }
        }
        Some("base64") => {
            let bytes = unpack(text, chunk.data.get("compression"), 4 * limit)?;
            cells.extend(bytes.as_chunks().0.iter().map(|&cell| u32::from_le_bytes(cell)));
        }
        Some(other) => return Err(format!("the encoding \"{other}\" is not supported")),
    }
    // Cells that are elements may stop early.
    let may_be_fewer = chunk.data.get("encoding").is_none();
    if cells.len() > count || (cells.len() < count && !may_be_fewer) {
        return Err(format!("the layer's data does not have {width}x{height} cells"));
    }
    Ok(cells)
}

/// At most `limit` of the bytes that base64 `text` holds.
fn unpack(text: &str, compression: Option<&str>, limit: usize) -> Result<Vec<u8>, String> {
    let damaged = |error: &dyn std::error::Error| format!("the layer's data is damaged: {error}");
    let packed = from_base64(text).map_err(|error| damaged(&error))?;
    let reader: Box<dyn Read> = match compression {
        None | Some("") => Box::new(&packed[..]),
        Some("zlib") => Box::new(ZlibDecoder::new(&packed[..])),
        Some("gzip") => Box::new(GzDecoder::new(&packed[..])),
        #[cfg(feature = "large-decoders")]
        Some("zstd") => Box::new(zstd::Decoder::new(&packed[..]).map_err(|error| damaged(&error))?),
        Some(other) => return Err(format!("the compression \"{other}\" is not supported")),
    };
    let mut bytes = Vec::new();
    reader.take(limit as u64).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
    Ok(bytes)
}

pub fn from_base64(text: &str) -> Result<Vec<u8>, base64::DecodeError> {
    let text: String = text.split_ascii_whitespace().collect();
    BASE64_STANDARD_NO_PAD.decode(text.trim_end_matches('='))
}
