//! The tiles of a map, and the pixel that a grid of them shows at a point.

use std::sync::OnceLock;

use super::{Color, Grid, Image};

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
    pub(super) cell: (i64, i64),
    /// How many pixels any tile may stick out of its cell.
    pub(super) overhang: i64,
    /// Whether every tile that has pixels fills just its cell.
    regular: bool,
    /// For textures of square tiles: the pixels of tile 0, 1, 2 and so on. Each is a colour under its
    /// mask, or `IRREGULAR`.
    atlas: OnceLock<Vec<u16>>,
}

impl Tileset {
    /// `tiles[0]` is tile number 1.
    pub fn new(tiles: Vec<Tile>, cell_width: i32, cell_height: i32) -> Self {
        let cell = (i64::from(cell_width.max(1)), i64::from(cell_height.max(1)));
        let mut tileset = Self { tiles, cell, overhang: 0, regular: true, atlas: OnceLock::new() };
        for tile in &tileset.tiles {
            tileset.overhang = tileset.overhang.max(tileset.overhang_of(tile));
            tileset.regular &= tile.image.pixels.is_empty() || tileset.fills_cell(tile);
        }
        tileset
    }

    fn overhang_of(&self, tile: &Tile) -> i64 {
        let side = i64::from(tile.image.width.max(tile.image.height));
        let shift = i64::from(tile.offset.0).abs().max(i64::from(tile.offset.1).abs());
        (side - self.cell.0.min(self.cell.1)).max(0) + shift
    }

    fn fills_cell(&self, Tile { image, offset, .. }: &Tile) -> bool {
        (i64::from(image.width), i64::from(image.height)) == self.cell && *offset == (0, 0)
    }

    /// Every tile, from number 1 on.
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    #[inline]
    fn tile(&self, number: u32) -> Option<&Tile> {
        self.tiles.get((number as usize).wrapping_sub(1))
    }

    /// The tile that shows for `number`, `time` milliseconds into the game.
    #[inline]
    pub fn shown(&self, number: u32, time: u64) -> Option<&Tile> {
        let tile = self.tile(number)?;
        if tile.animation.is_empty() { Some(tile) } else { self.animated(tile, time) }
    }

    /// From how many cells away one of a grid's tiles can cover a pixel.
    pub fn reach(&self, grid: &Grid) -> i64 {
        if self.overhang == 0 {
            return 0;
        }
        let mut overhang = 0;
        for used in grid.tiles().iter().filter_map(|&number| self.tile(number)) {
            for shown in used.animation.iter().filter_map(|step| self.tile(step.0)).chain([used]) {
                overhang = overhang.max(self.overhang_of(shown));
            }
        }
        let side = self.cell.0.min(self.cell.1);
        (overhang + side - 1) / side
    }

    /// Whether every tile is `N` pixels square, and fills just its cell.
    pub(super) fn is_square<const N: usize>(&self) -> bool {
        self.regular && self.cell == (N as i64, N as i64)
    }

    /// For cells that are `N` pixels square: a function that gives the colour and mask at a pixel of a
    /// grid, from its top left. It leaves flipped, animated and irregular tiles to `exact`.
    #[inline(always)]
    pub(super) fn square_sampler<const N: usize>(
        &self,
        grid: &Grid,
        exact: ReadPixel,
    ) -> impl Fn(usize, usize) -> (Color, u8) {
        let (cells, stride) = (&grid.cells[..], grid.area().width as usize);
        let atlas = &self.atlas.get_or_init(|| self.make_atlas(N * N))[..];
        move |x, y| {
            let cell = cells[y / N * stride + x / N];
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
        let mut atlas = vec![0; tile_area];
        for tile in &self.tiles {
            let is_simple = tile.animation.is_empty() && self.fills_cell(tile);
            for at in 0..tile_area {
                atlas.push(if is_simple {
                    u16::from_le_bytes(tile.image.texel(at).into())
                } else {
                    IRREGULAR
                });
            }
        }
        atlas
    }

    /// The colour at a pixel of a grid, from whichever tile within reach is drawn over it last.
    pub(super) fn topmost(
        &self,
        grid: &Grid,
        time: u64,
        [x, y]: [i64; 2],
        reach: i64,
    ) -> Option<Color> {
        let (width, height) = self.cell;
        let near = |middle: i64| (middle - reach..middle + reach + 1).rev();
        for row in near(y.div_euclid(height)) {
            for column in near(x.div_euclid(width)) {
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

    #[inline(never)]
    fn animated(&self, tile: &Tile, time: u64) -> Option<&Tile> {
        let total: u64 = tile.animation.iter().map(|step| u64::from(step.1)).sum();
        let time = time % total.max(1);
        let mut end = 0;
        let step = tile.animation.iter().find(|step| {
            end += u64::from(step.1);
            time < end
        });
        self.tile(step.unwrap_or(&tile.animation[0]).0)
    }
}
