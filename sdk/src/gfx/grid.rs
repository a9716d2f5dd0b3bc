//! Grids of cells, each of which names a tile.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::{Image, Rect};

/// One cell of a map, packed as Tiled packs it: a tile number, 0 for none, under three flip bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Cell(pub u32);

impl Cell {
    /// Mirrors left and right.
    pub const FLIP_X: u32 = 1 << 31;
    /// Mirrors top and bottom.
    pub const FLIP_Y: u32 = 1 << 30;
    /// Exchanges rows and columns, before the other flips.
    pub const FLIP_DIAGONAL: u32 = 1 << 29;

    /// A cell holding `tile`, flipped in x, in y and diagonally as `flips` says.
    pub fn new(tile: u32, flips: [bool; 3]) -> Self {
        let [x, y, diagonal] = flips.map(u32::from);
        Self(tile | (x * Self::FLIP_X) | (y * Self::FLIP_Y) | (diagonal * Self::FLIP_DIAGONAL))
    }

    /// The tile's number, counted from 1 through all the map's tilesets.
    #[inline]
    pub fn tile(self) -> u32 {
        self.0 & (Self::FLIP_DIAGONAL - 1)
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

/// A rectangle of cells.
#[derive(Clone, Debug, Default)]
pub struct Grid {
    area: Rect,
    pub(super) cells: Vec<Cell>,
    /// The numbers of the tiles in it, once they have been asked for.
    tiles: OnceLock<Vec<u32>>,
}

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        self.area == other.area && self.cells == other.cells
    }
}

impl Eq for Grid {}

impl Grid {
    /// A grid over `area` whose cell at (x, y) is `cell(x, y)`.
    pub fn from_fn(area: Rect, mut cell: impl FnMut(i32, i32) -> Cell) -> Self {
        let places = (0..area.height).flat_map(|y| (0..area.width).map(move |x| (x, y)));
        let cells = places.map(|(x, y)| cell(area.x + x, area.y + y)).collect();
        Self { area, cells, tiles: OnceLock::new() }
    }

    /// The cells that it covers.
    pub fn area(&self) -> Rect {
        self.area
    }

    /// The cell at (x, y). Outside the grid it is empty.
    pub fn get(&self, x: i32, y: i32) -> Cell {
        self.index(x, y).map_or(Cell(0), |index| self.cells[index])
    }

    /// Changes the cell at (x, y), and says whether there is one.
    pub fn set(&mut self, x: i32, y: i32, cell: Cell) -> bool {
        self.tiles.take();
        self.index(x, y).map(|index| self.cells[index] = cell).is_some()
    }

    /// The number of each tile that it has, once.
    pub(super) fn tiles(&self) -> &[u32] {
        self.tiles.get_or_init(|| {
            let mut numbers = Vec::new();
            for cell in &self.cells {
                if let Err(place) = numbers.binary_search(&cell.tile()) {
                    numbers.insert(place, cell.tile());
                }
            }
            numbers
        })
    }

    pub(super) fn index(&self, x: i32, y: i32) -> Option<usize> {
        let (x, y) = (x.checked_sub(self.area.x)?, y.checked_sub(self.area.y)?);
        let inside = (0..self.area.width).contains(&x) && (0..self.area.height).contains(&y);
        inside.then(|| y as usize * self.area.width as usize + x as usize)
    }
}
