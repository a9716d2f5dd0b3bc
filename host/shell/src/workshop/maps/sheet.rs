//! How a tileset's tiles are laid out and drawn in the palette.

use cartwheel_core::gfx::MapFile;
use cartwheel_sdk::gfx::Cell;

/// How a tileset is laid out.
pub struct Sheet {
    /// The numbers of the tiles that have pictures.
    pub tiles: Vec<u32>,
    pub columns: i32,
    /// The width and height that each tile is given.
    pub slot: [i32; 2],
}

impl Sheet {
    /// A sheet keeps its picture's columns. A collection of images takes as many as fit in `width`.
    pub fn of(map: &MapFile, tileset: usize, width: i32) -> Option<Self> {
        let (first, sheet) = map.tilesets.get(tileset)?;
        let numbered = (*first..).zip(&sheet.tiles).filter(|(_, tile)| tile.part.is_some());
        let tiles = numbered.map(|(number, _)| number).collect();
        let mut parts = sheet.tiles.iter().filter_map(|tile| Some(tile.part?.1));
        let part = parts.next()?;
        if sheet.pictures.len() > 1 {
            return Some(Self { tiles, columns: width / 24, slot: [24; 2] });
        }
        let longest = part.width.max(part.height);
        // Small tiles are enlarged to a size that a finger can hit, and large ones are reduced.
        let side = match longest {
            ..12 => longest * (11 / longest + 1),
            12..=24 => longest,
            25..=32 => 16,
            _ => 24,
        };
        Some(Self {
            tiles,
            columns: 1 + parts.take_while(|other| other.y == part.y).count() as i32,
            slot: [part.width, part.height].map(|length| (length * side / longest).max(8)),
        })
    }

    pub fn rows(&self) -> i32 {
        self.tiles.len().div_ceil(self.columns as usize) as i32
    }

    pub fn cell(&self, (column, row): (i32, i32)) -> Cell {
        let is_inside = (0..self.columns).contains(&column) && row >= 0;
        let tile = self.tiles.get((row * self.columns + column) as usize).filter(|_| is_inside);
        Cell(tile.copied().unwrap_or(0))
    }
}

/// One pixel of a cell's tile, when that is fitted into a slot, unless it is transparent there.
pub fn tile_pixel(map: &MapFile, cell: Cell, point: [i32; 2], slot: [i32; 2]) -> Option<u32> {
    let (sheet, id) = map.sheet_of(cell.tile())?;
    let (picture, part) = sheet.tiles.get(id as usize)?.part?;
    let [flip_x, flip_y, diagonal] = cell.flips();
    let along = |axis: usize, flips: bool| {
        let from_middle = point[axis] as f32 + 0.5 - slot[axis] as f32 / 2.0;
        if flips { -from_middle } else { from_middle }
    };
    let (x, y) = (along(0, flip_x), along(1, flip_y));
    let (x, y) = if diagonal { (y, x) } else { (x, y) };
    let (width, height) = (part.width as f32, part.height as f32);
    let scale = (width / slot[0] as f32).max(height / slot[1] as f32);
    let (x, y) = (width / 2.0 + x * scale, height / 2.0 + y * scale);
    if !(0.0..width).contains(&x) || !(0.0..height).contains(&y) {
        return None;
    }
    sheet.pictures[picture].get(part.x + x as i32, part.y + y as i32)
}

/// What shows where a picture is transparent.
pub fn checker(x: i32, y: i32) -> u32 {
    if (x / 4 + y / 4) % 2 == 0 { 0x33_304A } else { 0x28_253B }
}
