//! Unpacks cels and paints them on a frame.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::Read;

use flate2::bufread::ZlibDecoder;

use super::file::{Cel, CelKind, Sprite, TileMasks};
use super::reader::DAMAGED;
use crate::art::blend::{self, BlendMode, Rgba};

pub struct Painter<'a> {
    sprite: &'a Sprite<'a>,
    /// The palette of the frame that is being painted.
    pub palette: &'a [Rgba],
    /// Whether it paints each pixel's index, as its red, in place of its colour. Nothing blends then.
    paints_indexes: bool,
    /// The unpacked pixels of each tileset, by its id.
    tiles: BTreeMap<u32, Vec<u8>>,
}

impl<'a> Painter<'a> {
    pub fn new(sprite: &'a Sprite<'a>, paints_indexes: bool) -> Result<Self, String> {
        let mut tiles = BTreeMap::new();
        for (&id, tileset) in &sprite.tilesets {
            let pixels = tileset.tile_count * tileset.tile_width * tileset.tile_height;
            tiles.insert(id, unpack(tileset.data, pixels * sprite.bytes_per_pixel)?);
        }
        Ok(Self { sprite, palette: &[], paints_indexes, tiles })
    }

    /// Blends a cel into `canvas`, which is one whole frame.
    pub fn paint(&self, cel: &Cel, canvas: &mut [Rgba]) -> Result<(), String> {
        let size = cel.width * cel.height * self.sprite.bytes_per_pixel;
        let pixels = match cel.kind {
            CelKind::Raw => Cow::Borrowed(cel.data.get(..size).ok_or(DAMAGED)?),
            CelKind::Compressed => Cow::Owned(unpack(cel.data, size)?),
            CelKind::Tilemap { tileset, masks } => {
                return self.paint_tilemap(cel, tileset, masks, canvas);
            }
        };
        let is_background = self.sprite.layers[cel.layer].is_background;
        self.paint_area(cel, (cel.width, cel.height), canvas, |x, y| {
            self.color(&pixels, y * cel.width + x, is_background)
        })
    }

    fn paint_tilemap(
        &self,
        cel: &Cel,
        tileset_id: u32,
        masks: TileMasks,
        canvas: &mut [Rgba],
    ) -> Result<(), String> {
        let tileset = self.sprite.tilesets.get(&tileset_id).ok_or(DAMAGED)?;
        let tiles = self.tiles.get(&tileset_id).ok_or(DAMAGED)?;
        let (width, height) = (tileset.tile_width, tileset.tile_height);
        let cells = unpack(cel.data, cel.width * cel.height * 4)?;
        let cells = cells.as_chunks().0;

        self.paint_area(cel, (cel.width * width, cel.height * height), canvas, |x, y| {
            let cell = u32::from_le_bytes(cells[y / height * cel.width + x / width]);
            let tile = (cell & masks.index) as usize;

            // Undo the cell's flips, to find the pixel of the tile that lands here.
            let mut column = x % width;
            let mut row = y % height;
            if cell & masks.flip_x != 0 {
                column = width - 1 - column;
            }
            if cell & masks.flip_y != 0 {
                row = height - 1 - row;
            }
            if cell & masks.flip_diagonal != 0 {
                std::mem::swap(&mut column, &mut row);
            }

            // The tile may have been deleted, or be too narrow to fill its cell once turned.
            if tile >= tileset.tile_count || column >= width || row >= height {
                return Ok([0; 4]);
            }
            self.color(tiles, (tile * height + row) * width + column, false)
        })
    }

    /// Blends in the part of a cel that lies on the canvas. `color_at` takes a place in the cel.
    fn paint_area(
        &self,
        cel: &Cel,
        (width, height): (usize, usize),
        canvas: &mut [Rgba],
        color_at: impl Fn(usize, usize) -> Result<Rgba, String>,
    ) -> Result<(), String> {
        let layer = &self.sprite.layers[cel.layer];
        let (mode, opacity) = match self.paints_indexes {
            true => (BlendMode::Normal, 255),
            false => (layer.mode, blend::multiply(layer.opacity.into(), cel.opacity.into())),
        };
        let clip = |start: i32, length: usize, limit: usize| {
            let end = (i64::from(start) + length as i64).min(limit as i64);
            start.max(0)..end as i32
        };
        for y in clip(cel.y, height, self.sprite.height) {
            for x in clip(cel.x, width, self.sprite.width) {
                let color = color_at((x - cel.x) as usize, (y - cel.y) as usize)?;
                let pixel = &mut canvas[y as usize * self.sprite.width + x as usize];
                *pixel = mode.blend(*pixel, color, opacity);
            }
        }
        Ok(())
    }

    /// The colour of one of `pixels`, which are as the file stores them.
    fn color(&self, pixels: &[u8], at: usize, is_background: bool) -> Result<Rgba, String> {
        let size = self.sprite.bytes_per_pixel;
        match pixels[at * size..][..size] {
            [red, green, blue, alpha] => Ok([red, green, blue, alpha]),
            [grey, alpha] => Ok([grey, grey, grey, alpha]),
            [index] if index == self.sprite.transparent_index && !is_background => Ok([0; 4]),
            [index] if self.paints_indexes => Ok([index, 0, 0, 255]),
            [index] => Ok(self.palette.get(usize::from(index)).copied().unwrap_or_default()),
            _ => Err(DAMAGED.into()),
        }
    }
}

/// Unpacks a zlib stream, which must hold exactly `size` bytes.
fn unpack(packed: &[u8], size: usize) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let read = ZlibDecoder::new(packed).take(size as u64 + 1).read_to_end(&mut bytes);
    if read.ok() != Some(size) {
        return Err(DAMAGED.into());
    }
    Ok(bytes)
}
