//! Grids of tiles, and drawing the part of one that shows.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::write::{length, overlap};
use super::{BlitOptions, Canvas, Image, Rect};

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
    pub fn tile(self) -> u32 {
        self.0 & (Self::FLIP_DIAGONAL - 1)
    }

    /// Whether it is flipped in x, in y and diagonally.
    pub fn flips(self) -> [bool; 3] {
        [Self::FLIP_X, Self::FLIP_Y, Self::FLIP_DIAGONAL].map(|bit| self.0 & bit != 0)
    }
}

/// A rectangle of cells.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Grid {
    area: Rect,
    cells: Vec<Cell>,
}

impl Grid {
    /// A grid over `area` whose cell at (x, y) is `cell(x, y)`.
    pub fn from_fn(area: Rect, mut cell: impl FnMut(i32, i32) -> Cell) -> Self {
        let places = (0..area.height).flat_map(|y| (0..area.width).map(move |x| (x, y)));
        Self { area, cells: places.map(|(x, y)| cell(area.x + x, area.y + y)).collect() }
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
        self.index(x, y).map(|index| self.cells[index] = cell).is_some()
    }

    fn index(&self, x: i32, y: i32) -> Option<usize> {
        let (x, y) = (x.checked_sub(self.area.x)?, y.checked_sub(self.area.y)?);
        let inside = (0..self.area.width).contains(&x) && (0..self.area.height).contains(&y);
        inside.then(|| y as usize * self.area.width as usize + x as usize)
    }
}

/// One tile. It stands on the bottom left corner of its cell.
#[derive(Clone, Debug, Default)]
pub struct Tile {
    /// Its pixels.
    pub image: Image,
    /// How far it is moved from there, in pixels.
    pub offset: (i32, i32),
    /// The tiles shown in its place, each with its time in milliseconds. Empty for a still tile.
    pub animation: Vec<(u32, u32)>,
}

/// The tiles of a map by number, and the size of its cells.
#[derive(Clone, Debug)]
pub struct Tileset {
    tiles: Vec<Tile>,
    cell: (i64, i64),
    /// How many pixels any tile may stick out of its cell.
    overhang: i64,
    /// Whether every tile that has pixels fills just its cell.
    regular: bool,
}

impl Tileset {
    /// `tiles[0]` is tile number 1.
    pub fn new(tiles: Vec<Tile>, cell_width: i32, cell_height: i32) -> Self {
        let cell = (i64::from(cell_width.max(1)), i64::from(cell_height.max(1)));
        let overhang = tiles.iter().map(|tile| {
            let side = i64::from(tile.image.width.max(tile.image.height));
            let shift = i64::from(tile.offset.0).abs().max(i64::from(tile.offset.1).abs());
            (side - cell.0.min(cell.1)).max(0) + shift
        });
        let regular = tiles.iter().all(|Tile { image, offset, .. }| {
            let size = (i64::from(image.width), i64::from(image.height));
            image.pixels.is_empty() || (size == cell && *offset == (0, 0))
        });
        Self { overhang: overhang.max().unwrap_or(0), regular, tiles, cell }
    }

    /// Every tile, from number 1 on.
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// The tile that shows for `number`, `time` milliseconds into the game.
    #[inline]
    pub fn shown(&self, number: u32, time: u64) -> Option<&Tile> {
        let tile = self.tiles.get((number as usize).wrapping_sub(1))?;
        if tile.animation.is_empty() { Some(tile) } else { self.animated(tile, time) }
    }

    #[inline(never)]
    fn animated(&self, tile: &Tile, time: u64) -> Option<&Tile> {
        let total: u64 = tile.animation.iter().map(|step| u64::from(step.1)).sum();
        let time = time % total.max(1);
        let mut end = 0;
        let step = tile.animation.iter().find(|step| {
            end += u64::from(step.1);
            time < end
        });
        self.tiles.get((step.unwrap_or(&tile.animation[0]).0 as usize).wrapping_sub(1))
    }
}

impl Canvas {
    /// Draws a grid with cell (0, 0) at (x, y), as it looks `time` milliseconds into the game.
    ///
    /// Large tiles in small cells can cover each pixel thousands of times. So the pixels drawn are
    /// taken from `allowance`, and drawing stops if that falls below 0.
    pub fn tiles(
        &mut self,
        grid: &Grid,
        tileset: &Tileset,
        (x, y): (i32, i32),
        time: u64,
        allowance: &mut i64,
    ) {
        let (x, y) = self.place(x, y);
        let (width, height) = tileset.cell;
        let area = grid.area;
        let (columns, rows) = (self.columns(), self.rows());
        let showing = |clip: &Range<i64>, origin: i64, size: i64, first: i32, count: i32| {
            let start = (clip.start - origin - tileset.overhang).div_euclid(size);
            let end = (clip.end - 1 - origin + tileset.overhang).div_euclid(size) + 1;
            overlap(start..end, &(first.into()..i64::from(first) + i64::from(count.max(0))))
        };
        let across = showing(&columns, x, width, area.x, area.width);
        // The columns of cells that the clip does not cut.
        let whole = -(x - columns.start).div_euclid(width)..(columns.end - x).div_euclid(width);
        let whole = overlap(whole, &across);
        let is_quick =
            tileset.regular && self.copies() && matches!((width, height), (8, 8) | (16, 16));

        for row in showing(&rows, y, height, area.y, area.height) {
            let Some(start) = grid.index(across.start as i32, row as i32) else { return };
            let cells = &grid.cells[start..][..length(&across)];
            let top = y + row * height;
            let quick = if is_quick { whole.clone() } else { across.end..across.end };
            let run = &cells[(quick.start - across.start) as usize..][..length(&quick)];
            if !run.is_empty() {
                let at = (x + quick.start * width, top);
                match width {
                    8 => self.square_tiles::<8>(run, tileset, at, time),
                    _ => self.square_tiles::<16>(run, tileset, at, time),
                }
                *allowance -= run.len() as i64 * width * height;
            }
            for column in (across.start..quick.start).chain(quick.end..across.end) {
                let cell = cells[(column - across.start) as usize];
                let Some(tile) = tileset.shown(cell.tile(), time) else { continue };
                let left = x + column * width + i64::from(tile.offset.0);
                self.flipped_tile(&tile.image, cell, left, top + height + i64::from(tile.offset.1));
                let side = i64::from(tile.image.width.max(tile.image.height));
                *allowance -= side.min(length(&columns) as i64) * side.min(length(&rows) as i64);
                if *allowance < 0 {
                    return;
                }
            }
        }
    }

    /// Copies a row of tiles `N` pixels square, which the clip cuts at most above and below.
    fn square_tiles<const N: usize>(
        &mut self,
        cells: &[Cell],
        tileset: &Tileset,
        (left, top): (i64, i64),
        time: u64,
    ) {
        let rows = overlap(top..top + N as i64, &self.rows());
        let start = self.offset(left, rows.start);
        let stride = self.image.width as usize;
        let skipped = (rows.start - top) as usize;
        let count = length(&rows);
        for (index, &cell) in cells.iter().enumerate() {
            let Some(Tile { image, .. }) = tileset.shown(cell.tile(), time) else { continue };
            if cell.0 != cell.tile() || image.pixels.len() != N * N {
                self.flipped_tile(image, cell, left + (index * N) as i64, top + N as i64);
            } else if count == N && image.mask.is_empty() {
                let block = &mut self.image.pixels[start + index * N..][..(N - 1) * stride + N];
                for (y, row) in image.pixels[..N * N].as_chunks::<N>().0.iter().enumerate() {
                    block[y * stride..y * stride + N].copy_from_slice(row);
                }
            } else {
                self.copy_strips::<N>(image, skipped * N, start + index * N, N, count);
            }
        }
    }

    #[inline(never)]
    fn flipped_tile(&mut self, image: &Image, cell: Cell, left: i64, bottom: i64) {
        let [flip_x, flip_y, diagonal] = cell.flips();
        if !diagonal {
            let options = BlitOptions { flip_x, flip_y, ..BlitOptions::default() };
            let at = (left, bottom - i64::from(image.height));
            return self.blit_part(image, image.bounds(), at, &options);
        }
        let (right, top) = (left + i64::from(image.height), bottom - i64::from(image.width));
        for y in overlap(top..bottom, &self.rows()) {
            for x in overlap(left..right, &self.columns()) {
                let v = if flip_x { right - 1 - x } else { x - left };
                let u = if flip_y { bottom - 1 - y } else { y - top };
                if let Some(color) = image.get(u as i32, v as i32) {
                    self.put(x, y, self.ink(color));
                }
            }
        }
    }
}
