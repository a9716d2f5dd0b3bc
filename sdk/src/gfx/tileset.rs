//! The tiles that a layer of a map uses, and the pixel that a grid of them shows at a point.

use std::sync::{Arc, OnceLock};

use super::{CellLayout, Color, Grid, Image, Orientation};

/// In an atlas: a pixel that must be worked out each time. No real one has this mask.
const IRREGULAR: u16 = 0x0100;

/// Gives the colour at a pixel, by a way that is right for any layer.
pub(super) type ReadPixel<'a> = &'a dyn Fn(usize, usize) -> Option<Color>;

/// The same as a colour and a mask.
#[cold]
pub(super) fn read_slowly(read: ReadPixel, x: usize, y: usize) -> (Color, u8) {
    read(x, y).map_or((0, 0), |color| (color, 0xFF))
}

/// One tile. It stands on the bottom left corner of its cell.
#[derive(Clone, Debug, Default)]
pub struct Tile {
    /// Its pixels.
    pub image: Arc<Image>,
    /// How far it is moved from there, in pixels.
    pub offset: (i32, i32),
    /// The tiles shown in its place, each with its time in milliseconds. Empty for a still tile.
    pub animation: Vec<(u32, u32)>,
}

/// Which tile of an animation shows, `time` milliseconds into the game.
#[inline(never)]
pub fn animation_step(animation: &[(u32, u32)], time: u64) -> Option<u32> {
    let total: u64 = animation.iter().map(|step| u64::from(step.1)).sum();
    let time = time % total.max(1);
    let mut end = 0;
    let step = animation.iter().find(|step| {
        end += u64::from(step.1);
        time < end
    });
    Some(step.or(animation.first())?.0)
}

/// Some of a map's tiles, and how its cells are laid out.
#[derive(Clone, Debug)]
pub struct Tileset {
    tiles: Vec<Tile>,
    /// For each tile's number, its place in `tiles`, counted from 1. It is 0 for a tile that is left out.
    places: Vec<u32>,
    pub(super) layout: CellLayout,
    /// How many pixels any tile may stick out of its cell.
    pub(super) overhang: i64,
    /// Whether the cells are plain rectangles, and every tile that has pixels fills just its own.
    regular: bool,
    /// For textures of square tiles: the pixels of tile 0, 1, 2 and so on. Each is a colour under its
    /// mask, or `IRREGULAR`.
    atlas: OnceLock<Vec<u16>>,
}

impl Tileset {
    /// Each tile comes with its number, which is from 1 to [`Cell::TILE_LIMIT`](super::Cell).
    pub fn new(tiles: Vec<(u32, Tile)>, layout: CellLayout) -> Self {
        let highest = tiles.iter().map(|(number, _)| *number).max().unwrap_or(0);
        let mut tileset = Self {
            tiles: Vec::new(),
            places: vec![0; highest as usize + 1],
            layout,
            overhang: 0,
            regular: layout.is_rectangular(),
            atlas: OnceLock::new(),
        };
        for (number, tile) in tiles {
            tileset.overhang = tileset.overhang.max(tileset.overhang_of(&tile));
            tileset.regular &= tile.image.pixels.is_empty() || tileset.fills_cell(&tile);
            tileset.tiles.push(tile);
            tileset.places[number as usize] = tileset.tiles.len() as u32;
        }
        tileset
    }

    fn overhang_of(&self, tile: &Tile) -> i64 {
        let (width, height) = self.layout.size();
        let side = i64::from(tile.image.width.max(tile.image.height));
        let shift = i64::from(tile.offset.0).abs().max(i64::from(tile.offset.1).abs());
        // The corners of a turned picture reach further.
        let turning = if self.layout.is_hexagonal() { side } else { 0 };
        (side - width.min(height)).max(0) + shift + turning
    }

    fn fills_cell(&self, Tile { image, offset, .. }: &Tile) -> bool {
        (image.width, image.height) == self.layout.cell && *offset == (0, 0)
    }

    #[inline]
    fn tile(&self, number: u32) -> Option<&Tile> {
        self.tiles.get((*self.places.get(number as usize)? as usize).wrapping_sub(1))
    }

    /// The tile that shows for `number`, `time` milliseconds into the game.
    #[inline]
    pub(super) fn shown(&self, number: u32, time: u64) -> Option<&Tile> {
        let tile = self.tile(number)?;
        if tile.animation.is_empty() {
            Some(tile)
        } else {
            self.tile(animation_step(&tile.animation, time)?)
        }
    }

    /// From how many cells away one of its tiles can cover a pixel.
    pub fn reach(&self) -> i64 {
        let (width, height) = self.layout.size();
        (self.overhang as u64).div_ceil(width.min(height) as u64) as i64
    }

    /// Whether every tile is `N` pixels square, and fills just its cell.
    pub(super) fn is_square<const N: usize>(&self) -> bool {
        self.regular && self.layout.cell == (N as i32, N as i32)
    }

    /// For cells that are `N` pixels square: a function that gives the colour and mask at a pixel of a
    /// grid, from its top left. It leaves flipped, animated and irregular tiles to `exact`.
    #[inline(always)]
    pub(super) fn square_sampler<const N: usize>(
        &self,
        grid: &Grid,
        exact: ReadPixel,
    ) -> impl Fn(usize, usize) -> (Color, u8) {
        let (cells, stride) = (grid.only_band().unwrap_or_default(), grid.area().width as usize);
        let atlas = &self.atlas.get_or_init(|| self.make_atlas(N * N))[..];
        move |x, y| {
            let cell = match cells.get(y / N * stride + x / N) {
                Some(cell) => *cell,
                None => grid.cells_from(x / N, y / N)[0],
            };
            let at = u64::from(cell.0) * (N * N) as u64 + (y % N * N + x % N) as u64;
            // A flipped cell's number is too large to be any tile's.
            match usize::try_from(at).ok().and_then(|at| atlas.get(at)) {
                Some(&texel) if texel != IRREGULAR => texel.to_le_bytes().into(),
                _ => read_slowly(exact, x, y),
            }
        }
    }

    #[cold]
    fn make_atlas(&self, tile_area: usize) -> Vec<u16> {
        let mut atlas = vec![0; self.places.len() * tile_area];
        for (number, texels) in (0..).zip(atlas.chunks_mut(tile_area)) {
            match self.tile(number) {
                Some(tile) if tile.animation.is_empty() && self.fills_cell(tile) => {
                    for (at, texel) in texels.iter_mut().enumerate() {
                        *texel = u16::from_le_bytes(tile.image.texel(at).into());
                    }
                }
                Some(_) => texels.fill(IRREGULAR),
                None => {}
            }
        }
        atlas
    }

    /// The colour at a pixel of a rectangular grid, from whichever tile within reach is drawn over it last.
    pub(super) fn topmost(
        &self,
        grid: &Grid,
        time: u64,
        [x, y]: [i64; 2],
        reach: i64,
    ) -> Option<Color> {
        let Orientation::Orthogonal { leftward, upward, .. } = self.layout.orientation else {
            return None;
        };
        let (width, height) = self.layout.size();
        let last_first = |middle: i64, is_backward: bool| {
            (-reach..reach + 1).map(move |step| middle + if is_backward { step } else { -step })
        };
        for row in last_first(y.div_euclid(height), upward) {
            for column in last_first(x.div_euclid(width), leftward) {
                let cell = grid.get(column.try_into().ok()?, row.try_into().ok()?);
                let Some(Tile { image, offset, .. }) = self.shown(cell.tile(), time) else {
                    continue;
                };
                let size = cell.size_of(image);
                let across = x - column * width - i64::from(offset.0);
                let down = y - (row + 1) * height - i64::from(offset.1) + size[1];
                if (0..size[0]).contains(&across) && (0..size[1]).contains(&down) {
                    let [u, v] = cell.unflipped([across, down], size);
                    if let Some(color) = image.get(u as i32, v as i32) {
                        return Some(color);
                    }
                }
            }
        }
        None
    }
}
