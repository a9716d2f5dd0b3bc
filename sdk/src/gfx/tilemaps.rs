//! Drawing the part of a grid of tiles that shows.

use std::ops::Range;

use super::blit::{Block, Samples};
use super::write::{length, overlap};
use super::{BlitOptions, Canvas, Cell, Grid, Image, Tileset};

/// How many pixels of a row of tiles are gathered at once: the screen, and a tile that it cuts.
const BAND: usize = 272;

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
        let area = grid.area();
        let (columns, rows) = (self.pen.columns.clone(), self.pen.rows.clone());
        let showing = |clip: &Range<i64>, origin: i64, size: i64, first: i32, count: i32| {
            let start = (clip.start - origin - tileset.overhang).div_euclid(size);
            let end = (clip.end - 1 - origin + tileset.overhang).div_euclid(size) + 1;
            overlap(start..end, &(first.into()..i64::from(first) + i64::from(count.max(0))))
        };
        let across = showing(&columns, x, width, area.x, area.width);
        let mut band =
            Samples::transparent(if tileset.is_square::<8>() { 8 * BAND } else { 16 * BAND });

        for row in showing(&rows, y, height, area.y, area.height) {
            let Some(start) = grid.index(across.start as i32, row as i32) else { return };
            let cells = &grid.cells[start..][..length(&across)];
            let at = (x + across.start * width, y + row * height);
            if tileset.is_square::<8>() || tileset.is_square::<16>() {
                match width {
                    8 => self.square_tiles::<8>(cells, tileset, at, time, &mut band),
                    _ => self.square_tiles::<16>(cells, tileset, at, time, &mut band),
                }
                *allowance -= cells.len() as i64 * width * height;
                continue;
            }
            for (column, &cell) in (0..).zip(cells) {
                let Some(tile) = tileset.shown(cell.tile(), time) else { continue };
                let left = at.0 + column * width + i64::from(tile.offset.0);
                self.flipped_tile(
                    &tile.image,
                    cell,
                    left,
                    at.1 + height + i64::from(tile.offset.1),
                );
                let side = i64::from(tile.image.width.max(tile.image.height));
                *allowance -= side.min(length(&columns) as i64) * side.min(length(&rows) as i64);
                if *allowance < 0 {
                    return;
                }
            }
        }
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
        let image = |cell: &Cell| tileset.shown(cell.0, time).map(|tile| &tile.image);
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
            if bits >= Cell::FLIP_DIAGONAL {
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
