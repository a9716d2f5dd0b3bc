//! The limits on what loading one map may take. A small file can ask for a great deal, as when
//! thousands of objects each get a copy of one template's properties.

use cartwheel_core::Fault;
use cartwheel_sdk::gfx::{Cell, MAX_IMAGE_SIDE, Rect};

use super::element::Element;

/// The most cells in all of a map's layers together.
pub const CELL_LIMIT: i32 = 1 << 24;
/// The most pixels in all of a map's tiles and image layers together.
const PIXEL_LIMIT: u64 = 2 * (MAX_IMAGE_SIDE as u64).pow(2);
/// The most memory for everything else: elements, objects, properties and the records of tiles.
const MIB_LIMIT: usize = 256;
/// About the memory that a tile's record takes.
const TILE_BYTES: usize = 128;

/// What a map has taken so far. Each method blames `element` if its limit is passed.
#[derive(Default)]
pub struct Budget {
    cells: u64,
    pixels: u64,
    bytes: usize,
    tiles: usize,
}

impl Budget {
    /// The memory that the cells, tiles and pixels go on taking, counted in decoded pixels. A pixel in
    /// palette entries takes half as much as one of those.
    pub fn kept(&self) -> usize {
        (self.cells + self.pixels / 2) as usize + self.tiles * TILE_BYTES / size_of::<u32>()
    }

    pub fn spend_tiles(&mut self, element: &Element, count: usize) -> Result<(), Fault> {
        if count > Cell::TILE_LIMIT as usize {
            return Err(too_many_tiles(element));
        }
        self.tiles += count;
        self.spend_bytes(element, count * TILE_BYTES)
    }

    pub fn spend_cells(&mut self, element: &Element, area: Rect) -> Result<(), Fault> {
        self.cells += area.width as u64 * area.height as u64;
        if self.cells > CELL_LIMIT as u64 {
            return Err(element.fault(format!("the layers hold more than {CELL_LIMIT} cells")));
        }
        Ok(())
    }

    pub fn spend_pixels(&mut self, element: &Element, size: (i32, i32)) -> Result<(), Fault> {
        self.pixels += size.0 as u64 * size.1 as u64;
        if self.pixels > PIXEL_LIMIT {
            let cause = format!("the tiles and images hold more than {PIXEL_LIMIT} pixels");
            return Err(element.fault(cause));
        }
        Ok(())
    }

    pub fn spend_bytes(&mut self, element: &Element, bytes: usize) -> Result<(), Fault> {
        self.bytes += bytes;
        if self.bytes > MIB_LIMIT << 20 {
            let cause =
                format!("the map's objects, tiles and properties take over {MIB_LIMIT} MiB");
            return Err(element.fault(cause));
        }
        Ok(())
    }
}

pub fn too_many_tiles(element: &Element) -> Fault {
    element.fault(format!("tiles must be numbered from 1 to {}", Cell::TILE_LIMIT))
}
