//! The tiles that are being drawn with, and the cells that each tool gives them to.

use cartwheel_formats::art::tiled::CELL_LIMIT;
use cartwheel_formats::art::tiled::area::{between, cells_of, holds, union};
use cartwheel_sdk::gfx::{Cell, CellLayout, Grid, Orientation, Rect};

/// A tile for one cell of a layer.
#[derive(Clone, Copy, PartialEq)]
pub struct Placed {
    pub at: (i32, i32),
    pub cell: Cell,
}

/// A rectangle of tiles. Its empty cells leave the map as it is, unless it has nothing else: then it erases.
#[derive(Clone)]
pub struct Brush {
    pub width: i32,
    pub height: i32,
    cells: Vec<Cell>,
    erases: bool,
}

impl Brush {
    pub fn single(cell: Cell) -> Self {
        Self::from_area(between((0, 0), (0, 0)), |_| cell)
    }

    pub fn from_area(area: Rect, cell: impl Fn((i32, i32)) -> Cell) -> Self {
        let cells: Vec<Cell> = cells_of(area).map(cell).collect();
        let erases = cells.iter().all(|cell| cell.tile() == 0);
        Self { width: area.width, height: area.height, cells, erases }
    }

    pub fn erases(&self) -> bool {
        self.erases
    }

    /// The numbers of its tiles, in reading order.
    pub fn tiles(&self) -> impl Iterator<Item = u32> {
        self.cells.iter().map(|cell| cell.tile()).filter(|tile| *tile != 0)
    }

    /// One cell of the brush, repeated without end in every direction.
    pub fn get(&self, x: i32, y: i32) -> Cell {
        self.cells[(y.rem_euclid(self.height) * self.width + x.rem_euclid(self.width)) as usize]
    }

    /// The cells that it covers when its top left is at a cell.
    pub fn area_at(&self, (x, y): (i32, i32)) -> Rect {
        Rect { x, y, width: self.width, height: self.height }
    }

    pub fn flipped_x(&self) -> Self {
        let cell = |(x, y): (i32, i32)| toggled(self.get(-1 - x, y), Cell::FLIP_X);
        Self::from_area(self.area_at((0, 0)), cell)
    }

    pub fn flipped_y(&self) -> Self {
        let cell = |(x, y): (i32, i32)| toggled(self.get(x, -1 - y), Cell::FLIP_Y);
        Self::from_area(self.area_at((0, 0)), cell)
    }

    /// A quarter turn clockwise, which is an exchange of rows and columns and then a flip.
    pub fn turned(&self) -> Self {
        let exchanged = |(x, y): (i32, i32)| {
            let cell = self.get(y, x);
            let [flip_x, flip_y, diagonal] = cell.flips();
            toggled(Cell::new(cell.tile(), [flip_y, flip_x, diagonal]), Cell::FLIP_DIAGONAL)
        };
        let area = Rect { x: 0, y: 0, width: self.height, height: self.width };
        Self::from_area(area, exchanged).flipped_x()
    }

    /// What it gives some cells, when it repeats with one copy's top left at `origin`.
    pub fn cover(
        &self,
        cells: impl Iterator<Item = (i32, i32)>,
        origin: (i32, i32),
    ) -> Vec<Placed> {
        let placed =
            cells.map(|(x, y)| Placed { at: (x, y), cell: self.get(x - origin.0, y - origin.1) });
        placed.filter(|placed| self.erases || placed.cell.tile() != 0).collect()
    }

    /// Where the copy that holds a cell is, when it repeats from `origin`.
    pub fn copy_at(&self, (x, y): (i32, i32), origin: (i32, i32)) -> Rect {
        let left = x - (x - origin.0).rem_euclid(self.width);
        let top = y - (y - origin.1).rem_euclid(self.height);
        self.area_at((left, top))
    }
}

fn toggled(cell: Cell, bit: u32) -> Cell {
    if cell.tile() == 0 { cell } else { Cell(cell.0 ^ bit) }
}

/// A grid with some tiles placed. If it `grows`, it is made large enough to hold them all, within
/// the limit on a map.
pub fn with_placed(grid: &Grid, placed: &[Placed], grows: bool) -> Grid {
    let mut area = grid.area();
    for Placed { at, .. } in placed.iter().filter(|placed| grows && placed.cell.tile() != 0) {
        let own = between(*at, *at);
        area = if area.width == 0 { own } else { union(area, own) };
    }
    let is_too_large = i64::from(area.width) * i64::from(area.height) > CELL_LIMIT.into();
    let mut result = match area == grid.area() || is_too_large {
        true => grid.clone(),
        false => Grid::from_fn(area, |x, y| grid.get(x, y)),
    };
    for &Placed { at: (x, y), cell } in placed {
        result.set(x, y, cell);
    }
    result
}

/// The cells within `limits` that are like the one at `start`, and joined to it.
pub fn region(grid: &Grid, layout: CellLayout, limits: Rect, start: (i32, i32)) -> Vec<(i32, i32)> {
    let wanted = grid.get(start.0, start.1);
    let mut seen = vec![false; limits.width as usize * limits.height as usize];
    let mut is_new = |(x, y): (i32, i32)| {
        if !holds(limits, (x, y)) || grid.get(x, y) != wanted {
            return false;
        }
        let index = (y - limits.y) as usize * limits.width as usize + (x - limits.x) as usize;
        !std::mem::replace(&mut seen[index], true)
    };
    let mut found = Vec::from_iter(is_new(start).then_some(start));
    let mut next = 0;
    while let Some(&(x, y)) = found.get(next) {
        let around = cells_of(between((x - 1, y - 1), (x + 1, y + 1)));
        found.extend(around.filter(|&other| shares_side(layout, (x, y), other) && is_new(other)));
        next += 1;
    }
    found
}

/// Whether two cells that are at most one column and one row apart have a side in common.
fn shares_side(layout: CellLayout, first: (i32, i32), second: (i32, i32)) -> bool {
    if !matches!(layout.orientation, Orientation::Staggered { .. }) {
        return first.0 == second.0 || first.1 == second.1;
    }
    let [a, b] = [first, second].map(|(column, row)| layout.corner(column.into(), row.into()));
    let (width, height) = layout.size();
    // Diamonds that are a whole cell apart touch only at a corner, but hexagons along a side.
    let slack = i64::from(layout.is_hexagonal());
    (a.0 - b.0).abs() < width + slack && (a.1 - b.1).abs() < height + slack
}
