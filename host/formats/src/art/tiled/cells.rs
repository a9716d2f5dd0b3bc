//! A tile layer's cells, in each of Tiled's encodings.

use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use cartwheel_core::Fault;
use cartwheel_core::gfx::TileSource;
use cartwheel_sdk::gfx::{Cell, Grid, Rect};
use flate2::read::{GzDecoder, ZlibDecoder};

use super::survey::{Chunk, Survey};

/// The most cells in all of a map's layers together.
pub const CELL_LIMIT: usize = 1 << 24;

pub fn check_count(cells: usize) -> Result<(), String> {
    if cells > CELL_LIMIT {
        Err(format!("its layers hold more than {CELL_LIMIT} cells"))
    } else {
        Ok(())
    }
}

/// Fills `chunk` from `text`. With no encoding, its cells were elements and are there already.
pub fn decode(
    chunk: &mut Chunk,
    text: &str,
    encoding: Option<&str>,
    compression: Option<&str>,
) -> Result<(), String> {
    let Rect { width, height, .. } = chunk.area;
    let count = width as usize * height as usize;
    match encoding {
        None => {}
        Some("csv") => {
            let fields = text.split(',').map(str::trim).filter(|field| !field.is_empty());
            let cell = |field: &str| {
                field.parse().map(Cell).map_err(|_| format!("\"{field:.20}\" is not a tile number"))
            };
            chunk.cells = fields.take(count + 1).map(cell).collect::<Result<_, _>>()?;
        }
        Some("base64") => {
            let bytes = unpack(text, compression, 4 * (count + 1))?;
            chunk.cells =
                bytes.as_chunks().0.iter().map(|&cell| Cell(u32::from_le_bytes(cell))).collect();
        }
        Some(other) => return Err(format!("the encoding \"{other}\" is not supported")),
    }
    if chunk.cells.len() != count {
        return Err(format!("the layer's data does not have {width}x{height} cells"));
    }
    // Tiled may leave this bit of a hexagonal map's cells set in other maps.
    const HEXAGONAL_TURN: u32 = 1 << 28;
    chunk.cells.iter_mut().for_each(|cell| cell.0 &= !HEXAGONAL_TURN);
    Ok(())
}

fn unpack(text: &str, compression: Option<&str>, limit: usize) -> Result<Vec<u8>, String> {
    let damaged = |error: &dyn std::error::Error| format!("the layer's data is damaged: {error}");
    let text: String = text.split_ascii_whitespace().collect();
    let packed = BASE64_STANDARD.decode(text).map_err(|error| damaged(&error))?;
    let reader: Box<dyn Read> = match compression {
        None | Some("") => Box::new(&packed[..]),
        Some("zlib") => Box::new(ZlibDecoder::new(&packed[..])),
        Some("gzip") => Box::new(GzDecoder::new(&packed[..])),
        Some("zstd") => Box::new(zstd::Decoder::new(&packed[..]).map_err(|error| damaged(&error))?),
        Some(other) => return Err(format!("the compression \"{other}\" is not supported")),
    };
    let mut bytes = Vec::new();
    reader.take(limit as u64).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
    Ok(bytes)
}

/// The map's area, and each tile layer as a grid over it. An infinite map ends where its chunks do.
pub fn grids(survey: &Survey, path: &str) -> Result<(Rect, Vec<Grid>), Fault> {
    let areas = survey.layers.iter().flatten().map(|chunk| chunk.area);
    let around = |a: Rect, b: Rect| {
        let (x, y) = (a.x.min(b.x), a.y.min(b.y));
        let (right, bottom) =
            ((a.x + a.width).max(b.x + b.width), (a.y + a.height).max(b.y + b.height));
        Rect { x, y, width: right - x, height: bottom - y }
    };
    let whole = survey.size.map(|(width, height)| Rect { x: 0, y: 0, width, height });
    let area = whole.or(areas.reduce(around)).unwrap_or_default();
    let count = (area.width as usize * area.height as usize).saturating_mul(survey.layers.len());
    check_count(count).map_err(|cause| Fault::in_file(path, cause))?;

    let grids = survey.layers.iter().map(|chunks| {
        let mut grid = Grid::from_fn(area, |_, _| Cell(0));
        for Chunk { area, cells, .. } in chunks {
            for (index, &cell) in (0..).zip(cells) {
                grid.set(area.x + index % area.width, area.y + index / area.width, cell);
            }
        }
        grid
    });
    Ok((area, grids.collect()))
}

/// Refuses a cell whose tile has no picture.
pub fn check_tiles(survey: &Survey, tiles: &[TileSource], path: &str) -> Result<(), Fault> {
    let exists = |tile: u32| {
        tile == 0 || tiles.get(tile as usize - 1).is_some_and(|tile| tile.part.is_some())
    };
    for chunk in survey.layers.iter().flatten() {
        if let Some(cell) = chunk.cells.iter().find(|cell| !exists(cell.tile())) {
            let cause =
                format!("the layer uses tile {}, which no tileset's picture holds", cell.tile());
            return Err(Fault::at(path, chunk.line, cause));
        }
    }
    Ok(())
}
