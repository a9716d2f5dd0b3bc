//! Grids of cells, each of which names a tile.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use super::{Image, Rect};

/// One cell of a map, packed as Tiled packs it: a tile number, 0 for none, under four bits that flip it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Cell(pub u32);

impl Cell {
    /// Mirrors left and right.
    pub const FLIP_X: u32 = 1 << 31;
    /// Mirrors top and bottom.
    pub const FLIP_Y: u32 = 1 << 30;
    /// Exchanges rows and columns, before the other flips.
    pub const FLIP_DIAGONAL: u32 = 1 << 29;
    /// Turns a hexagon by 120 degrees. In a hexagonal map, the diagonal bit turns it by 60.
    pub const TURN_120: u32 = 1 << 28;
    /// The highest number that a map's tile may have.
    pub const TILE_LIMIT: u32 = 1 << 18;

    /// A cell holding `tile`, flipped in x, in y and diagonally as `flips` says.
    pub fn new(tile: u32, flips: [bool; 3]) -> Self {
        let [x, y, diagonal] = flips.map(u32::from);
        Self(tile | (x * Self::FLIP_X) | (y * Self::FLIP_Y) | (diagonal * Self::FLIP_DIAGONAL))
    }

    /// The tile's number, counted from 1 through all the map's tilesets.
    #[inline]
    pub fn tile(self) -> u32 {
        self.0 & (Self::TURN_120 - 1)
    }

    /// Whether it is flipped in x, in y and diagonally.
    pub fn flips(self) -> [bool; 3] {
        [Self::FLIP_X, Self::FLIP_Y, Self::FLIP_DIAGONAL].map(|bit| self.0 & bit != 0)
    }

    /// The width and height of an image when this cell shows it.
    pub(super) fn size_of(self, image: &Image) -> [i64; 2] {
        let [width, height] = [image.width, image.height].map(i64::from);
        if self.0 & Self::FLIP_DIAGONAL == 0 { [width, height] } else { [height, width] }
    }

    /// The pixel of its image that shows at a point, when it shows with this size.
    #[inline]
    pub(super) fn unflipped(self, [x, y]: [i64; 2], size: [i64; 2]) -> [i64; 2] {
        let [flip_x, flip_y, diagonal] = self.flips();
        let x = if flip_x { size[0] - 1 - x } else { x };
        let y = if flip_y { size[1] - 1 - y } else { y };
        if diagonal { [y, x] } else { [x, y] }
    }
}

/// A grid of up to this many cells is one band, which textures read a third faster.
const SMALL_GRID: usize = 1 << 16;
/// The fewest cells in a band of any other.
const BAND_CELLS: usize = 1024;

/// A rectangle of cells. Clones share them in bands of rows, so changing a cell copies only its band.
#[derive(Clone, Debug, Default)]
pub struct Grid {
    area: Rect,
    /// A band has 2 to this power of rows.
    band_shift: u32,
    bands: Vec<Arc<[Cell]>>,
    /// How many cells have each tile, once that has been asked for.
    counts: OnceLock<Arc<BTreeMap<u32, u32>>>,
}

impl Grid {
    /// A grid over `area` whose cell at (x, y) is `cell(x, y)`.
    pub fn from_fn(area: Rect, mut cell: impl FnMut(i32, i32) -> Cell) -> Self {
        let (width, height) = (area.width.max(1) as usize, area.height.max(1) as usize);
        let is_small = width.saturating_mul(height) <= SMALL_GRID;
        let band_rows =
            if is_small { height } else { BAND_CELLS.div_ceil(width) }.next_power_of_two();
        let mut bands = Vec::new();
        let mut band = Vec::new();
        for top in (0..area.height).step_by(band_rows) {
            band.clear();
            for y in top..area.height.min(top + band_rows as i32) {
                band.extend((0..area.width).map(|x| cell(area.x + x, area.y + y)));
            }
            bands.push(Arc::from(&band[..]));
        }
        Self { area, band_shift: band_rows.ilog2(), bands, counts: OnceLock::new() }
    }

    /// The cells that it covers.
    pub fn area(&self) -> Rect {
        self.area
    }

    /// The cell at (x, y). Outside the grid it is empty.
    #[inline]
    pub fn get(&self, x: i32, y: i32) -> Cell {
        self.place(x, y).map_or(Cell(0), |(band, index)| self.bands[band][index])
    }

    /// Changes the cell at (x, y), and says whether there is one.
    pub fn set(&mut self, x: i32, y: i32, cell: Cell) -> bool {
        let Some((band, index)) = self.place(x, y) else { return false };
        let old = std::mem::replace(&mut Arc::make_mut(&mut self.bands[band])[index], cell);
        if let Some(counts) = self.counts.get_mut().map(Arc::make_mut) {
            *counts.entry(cell.tile()).or_default() += 1;
            match counts.get_mut(&old.tile()) {
                Some(count) if *count > 1 => *count -= 1,
                _ => _ = counts.remove(&old.tile()),
            }
        }
        true
    }

    /// How many cells have each of the tiles in it, the empty ones included.
    pub fn counts(&self) -> &BTreeMap<u32, u32> {
        self.counts.get_or_init(|| {
            let mut counts = Vec::new();
            for cell in self.bands.iter().flat_map(|band| &band[..]) {
                let tile = cell.tile().min(Cell::TILE_LIMIT + 1) as usize;
                if counts.len() <= tile {
                    counts.resize(tile + 1, 0);
                }
                counts[tile] += 1;
            }
            Arc::new((0..).zip(counts).filter(|(_, count)| *count > 0).collect())
        })
    }

    /// The x, y and value of each cell that differs from a grid over the same area.
    pub fn changes_from(&self, original: &Self) -> Vec<(i32, i32, Cell)> {
        let width = self.area.width as usize;
        let mut changes = Vec::new();
        for (band, (cells, originals)) in self.bands.iter().zip(&original.bands).enumerate() {
            if Arc::ptr_eq(cells, originals) {
                continue;
            }
            for (index, (cell, original)) in cells.iter().zip(&originals[..]).enumerate() {
                if cell != original {
                    let y = (band << self.band_shift) + index / width;
                    let x = index % width;
                    changes.push((self.area.x + x as i32, self.area.y + y as i32, *cell));
                }
            }
        }
        changes
    }

    /// The most memory that a clone takes once so many of its cells have been changed.
    pub fn bytes_after(&self, changes: usize) -> usize {
        let band = self.bands.first().map_or(0, |band| size_of_val(&**band));
        size_of_val(&self.bands[..]) + band * changes.min(self.bands.len())
    }

    /// Every cell in reading order, if they are all in one band.
    pub(super) fn only_band(&self) -> Option<&[Cell]> {
        self.bands.first().filter(|_| self.bands.len() == 1).map(|band| &**band)
    }

    /// The cells from (x, y) rightwards, counted from its top left. The next rows may follow them.
    #[inline(always)]
    pub(super) fn cells_from(&self, x: usize, y: usize) -> &[Cell] {
        let (band, index) = self.place_inside(x, y);
        &self.bands[band][index..]
    }

    /// The band that has a cell, and its index there.
    #[inline]
    fn place(&self, x: i32, y: i32) -> Option<(usize, usize)> {
        let (x, y) = (x.checked_sub(self.area.x)?, y.checked_sub(self.area.y)?);
        let inside = (0..self.area.width).contains(&x) && (0..self.area.height).contains(&y);
        inside.then(|| self.place_inside(x as usize, y as usize))
    }

    #[inline(always)]
    fn place_inside(&self, x: usize, y: usize) -> (usize, usize) {
        let row = y & ((1 << self.band_shift) - 1);
        (y >> self.band_shift, row * self.area.width as usize + x)
    }
}
