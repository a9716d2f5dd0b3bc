//! Drawing the part of a grid of tiles that shows.

use std::f32::consts::FRAC_PI_3;
use std::ops::Range;

use super::blit::{Block, Samples};
use super::write::{length, overlap};
use super::{BlitOptions, Canvas, Cell, Grid, Image, Tileset};

/// How many pixels of a row of tiles are gathered at once: the screen, and a tile that it cuts.
const BAND: usize = 272;

impl Canvas {
    /// Draws a grid with the map's pixel (0, 0) at (x, y), as it looks `time` milliseconds into the game.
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
        if tileset.is_square::<8>() {
            *allowance -= self.square_grid::<8>(grid, tileset, (x, y), time);
            return;
        }
        if tileset.is_square::<16>() {
            *allowance -= self.square_grid::<16>(grid, tileset, (x, y), time);
            return;
        }

        let layout = tileset.layout;
        let (width, height) = layout.size();
        let corners_near = |clip: &Range<i64>, origin: i64, size: i64| {
            clip.start - origin - size - tileset.overhang + 1..clip.end - origin + tileset.overhang
        };
        let window =
            [corners_near(&self.pen.columns, x, width), corners_near(&self.pen.rows, y, height)];
        let clip = [&self.pen.columns, &self.pen.rows].map(|range| length(range) as i64);
        layout.visit_area(grid.area(), window, &mut |column, row| {
            let cell = grid.get(column as i32, row as i32);
            let Some(tile) = tileset.shown(cell.tile(), time) else { return true };
            let corner = layout.corner(column, row);
            let left = x + corner.0 + i64::from(tile.offset.0);
            let bottom = y + corner.1 + height + i64::from(tile.offset.1);
            if layout.is_hexagonal() {
                self.turned_hexagon(&tile.image, cell, left, bottom);
            } else {
                self.flipped_tile(&tile.image, cell, left, bottom);
            }
            let side = i64::from(tile.image.width.max(tile.image.height));
            *allowance -= side.min(clip[0]) * side.min(clip[1]);
            *allowance >= 0
        });
    }

    /// Draws a grid of tiles that are `N` pixels square, and says how many pixels they cover.
    fn square_grid<const N: usize>(
        &mut self,
        grid: &Grid,
        tileset: &Tileset,
        (x, y): (i64, i64),
        time: u64,
    ) -> i64 {
        let side = N as i64;
        let area = grid.area();
        let (left, top) = (x + i64::from(area.x) * side, y + i64::from(area.y) * side);
        let showing = |clip: &Range<i64>, origin: i64, count: i32| {
            let start = (clip.start - origin).div_euclid(side);
            let end = (clip.end - 1 - origin).div_euclid(side) + 1;
            overlap(start..end, &(0..count.max(0).into()))
        };
        let columns = showing(&self.pen.columns, left, area.width);
        let rows = showing(&self.pen.rows, top, area.height);
        let mut band = Samples::transparent(N * BAND);
        for row in rows.clone() {
            let cells = &grid.cells_from(columns.start as usize, row as usize)[..length(&columns)];
            let at = (left + columns.start * side, top + row * side);
            self.square_tiles::<N>(cells, tileset, at, time, &mut band);
        }
        (length(&columns) * length(&rows) * N * N) as i64
    }

    /// Draws a row of tiles that are `N` pixels square. They are gathered in a band, with no clipping
    /// and nothing to merge, and that is drawn as one wide image.
    fn square_tiles<const N: usize>(
        &mut self,
        cells: &[Cell],
        tileset: &Tileset,
        (left, top): (i64, i64),
        time: u64,
        band: &mut Samples,
    ) {
        let rows = overlap(top..top + N as i64, &self.pen.rows);
        let (colors, mask) = band.planes(0..N * BAND);
        // A flipped cell's number is too large to be any tile's, so it leaves a hole at first.
        let image = |cell: &Cell| tileset.shown(cell.0, time).map(|tile| &*tile.image);
        for (cells, left) in cells.chunks(BAND / N).zip((left..).step_by(BAND)) {
            let bits = cells.iter().fold(0, |bits, cell| bits | cell.0);
            let columns = overlap(left..left + (cells.len() * N) as i64, &self.pen.columns);
            if bits == 0 || columns.is_empty() || rows.is_empty() {
                continue;
            }
            let mut has_holes = false;
            for (index, cell) in cells.iter().enumerate() {
                let is_copied = image(cell).is_some_and(|image| {
                    put_square::<N>(colors, index, &image.pixels) && image.mask.is_empty()
                });
                has_holes |= !is_copied;
            }
            if has_holes {
                for (index, cell) in cells.iter().enumerate() {
                    let square: &[u8] = match image(cell).filter(|image| image.width > 0) {
                        Some(image) if image.mask.is_empty() => &[0xFF; 16 * 16],
                        Some(image) => &image.mask,
                        None => &[0; 16 * 16],
                    };
                    put_square::<N>(mask, index, square);
                }
            }
            self.draw_block(&Block {
                pixels: colors,
                mask: if has_holes { mask } else { &[] },
                first: (rows.start - top) as usize * BAND + (columns.start - left) as usize,
                row_step: BAND,
                flip_x: false,
                tint: None,
                columns,
                rows: rows.clone(),
            });
            if bits >= Cell::TURN_120 {
                for (&cell, left) in cells.iter().zip((left..).step_by(N)) {
                    if let Some(tile) =
                        tileset.shown(cell.tile(), time).filter(|_| cell.0 != cell.tile())
                    {
                        self.flipped_tile(&tile.image, cell, left, top + N as i64);
                    }
                }
            }
        }
    }

    fn turned_hexagon(&mut self, image: &Image, cell: Cell, left: i64, bottom: i64) {
        let [flip_x, flip_y, turns_60] = cell.flips();
        let sixths = u8::from(turns_60) + 2 * u8::from(cell.0 & Cell::TURN_120 != 0);
        let angle = f32::from(sixths) * FRAC_PI_3;
        let options = BlitOptions { flip_x, flip_y, angle, ..BlitOptions::default() };
        self.blit_part(image, image.bounds(), (left, bottom - i64::from(image.height)), &options);
    }

    #[inline(never)]
    fn flipped_tile(&mut self, image: &Image, cell: Cell, left: i64, bottom: i64) {
        let size = cell.size_of(image);
        let top = bottom - size[1];
        let [flip_x, flip_y, diagonal] = cell.flips();
        if !diagonal {
            let options = BlitOptions { flip_x, flip_y, ..BlitOptions::default() };
            return self.blit_part(image, image.bounds(), (left, top), &options);
        }
        let columns = overlap(left..left + size[0], &self.pen.columns);
        let mut row = Samples::transparent(length(&columns));
        for y in overlap(top..bottom, &self.pen.rows) {
            let (colors, mask) = row.planes(0..length(&columns));
            for (index, x) in columns.clone().enumerate() {
                let [u, v] = cell.unflipped([x - left, y - top], size);
                (colors[index], mask[index]) = image.texel((v * size[1] + u) as usize);
            }
            self.draw_block(&row.block(columns.clone(), y..y + 1, None));
        }
    }
}

/// Copies a tile's colours or mask to its place in a band, and says whether it has any.
#[inline(always)]
fn put_square<const N: usize>(band: &mut [u8], index: usize, square: &[u8]) -> bool {
    let Some(square) = square.as_chunks::<N>().0.first_chunk::<N>() else { return false };
    let place = &mut band[index * N..][..(N - 1) * BAND + N];
    for (y, row) in square.iter().enumerate() {
        place[y * BAND..][..N].copy_from_slice(row);
    }
    true
}
