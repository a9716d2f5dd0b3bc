//! Which part of the picture shows, how large, and how its pixels look.

use super::cells::Cells;
use super::document::Document;
use super::pixels::{Point, spanning};
use crate::ui::Area;
use crate::workshop::ui::Ui;

/// Screen pixels for each of the picture's. Above 1 they are whole, so that all pixels are of one size.
const SCALES: [f64; 17] = [
    0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0, 10.0, 12.0,
    16.0, 32.0,
];
/// What lies around the picture.
const SURROUND: u32 = 0x0B0B1C;
/// The squares that show through transparent pixels. Both black and white stand out on them.
const CHECKS: [u32; 2] = [0x555563, 0x636372];
const GRID: u32 = 0x709C_C8FF;
/// What is laid over pixels that cannot be painted just now.
const VEIL: u32 = 0x900B_0B1C;

#[derive(Clone, Copy)]
pub struct View {
    /// Where it is in the workshop.
    pub area: Area,
    scale: f64,
    /// The point of the picture that is in its middle.
    middle_x: f64,
    middle_y: f64,
}

impl View {
    /// The closest view that shows all of a part of the picture.
    pub fn fitting(area: Area, part: Area) -> Self {
        let most = most_scale(area, part);
        Self {
            area,
            scale: SCALES.into_iter().rfind(|&scale| scale <= most).unwrap_or(SCALES[0]),
            middle_x: f64::from(part.x) + f64::from(part.width) / 2.0,
            middle_y: f64::from(part.y) + f64::from(part.height) / 2.0,
        }
    }

    /// Like [`View::fitting`], but under a scale of `uneven_below` the part fills the area, though that
    /// makes its pixels uneven.
    pub fn filling(area: Area, part: Area, uneven_below: f64) -> Self {
        let most = most_scale(area, part);
        let fitting = Self::fitting(area, part);
        if most < uneven_below { Self { scale: most, ..fitting } } else { fitting }
    }

    /// The picture's pixel at a point of the workshop.
    pub fn pixel_at(&self, (x, y): Point) -> Point {
        let (left, top) = self.corner();
        let along = |distance: i32| (f64::from(distance) / self.scale).floor() as i32;
        (along(x - left), along(y - top))
    }

    pub fn part_in_sight(&self) -> Area {
        let Area { x, y, width, height } = self.area;
        spanning(self.pixel_at((x, y)), self.pixel_at((x + width - 1, y + height - 1)))
    }

    /// Where a part of the picture is in the workshop.
    pub fn place_of(&self, part: Area) -> Area {
        let (left, top) = self.corner();
        let along = |pixels: i32| (f64::from(pixels) * self.scale).ceil() as i32;
        let width = along(part.right()) - along(part.x);
        let height = along(part.bottom()) - along(part.y);
        Area::new(left + along(part.x), top + along(part.y), width, height)
    }

    /// Drags the picture by so many pixels of the screen. Some of it always stays in sight.
    pub fn pan(&mut self, right: i32, down: i32, picture: Area) {
        let moved = |middle: f64, by: i32, most: i32| {
            (middle - f64::from(by) / self.scale).clamp(0.0, most.into())
        };
        self.middle_x = moved(self.middle_x, right, picture.width);
        self.middle_y = moved(self.middle_y, down, picture.height);
    }

    /// Zooms in or out by one step, and keeps what is at `anchor` in its place.
    pub fn zoom(&mut self, is_in: bool, anchor: Point, picture: Area) {
        let next = if is_in {
            SCALES.into_iter().find(|&scale| scale > self.scale)
        } else {
            // There is no use in making the picture a speck.
            let least = (most_scale(self.area, picture) / 2.0).min(1.0);
            SCALES.into_iter().rfind(|&scale| scale < self.scale && scale >= least)
        };
        let Some(next) = next else { return };
        let (x, y) = self.centre();
        let shift = 1.0 / self.scale - 1.0 / next;
        self.middle_x += f64::from(anchor.0 - x) * shift;
        self.middle_y += f64::from(anchor.1 - y) * shift;
        self.scale = next;
        self.pan(0, 0, picture);
    }

    pub fn centre(&self) -> Point {
        (self.area.x + self.area.width / 2, self.area.y + self.area.height / 2)
    }

    /// Draws the picture with lines between its cells. What is outside `lit` is darkened.
    pub fn draw(&self, ui: &mut Ui, document: &Document, cells: Cells, lit: Area) {
        let cell = self.place_of(cells.area(1));
        let has_grid = cells.count() > 1 && cell.width.min(cell.height) >= 6;
        let is_close = self.scale >= 4.0;
        let (left, top) = self.corner();
        let area = self.area;

        // Where each column and row of the view falls is worked out once, with one more before the first.
        let columns: Vec<i32> =
            (area.x - 1..area.right()).map(|x| self.pixel_at((x, 0)).0).collect();
        let rows: Vec<i32> = (area.y - 1..area.bottom()).map(|y| self.pixel_at((0, y)).1).collect();
        let starts_cell =
            |line: &[i32], at: usize, side: i32| line[at] / side != line[at + 1] / side;
        ui.paint(area, |across, down| {
            let x = columns[across as usize + 1];
            let y = rows[down as usize + 1];
            let Some(value) = document.get(x, y) else { return SURROUND };
            // From close up each check is one pixel, which helps in counting them.
            let check = if is_close {
                CHECKS[(x + y) as usize % 2]
            } else {
                check_at(area.x + across - left, area.y + down - top)
            };
            let rgb = over(document.color(value), check);
            let is_on_grid = has_grid
                && (starts_cell(&columns, across as usize, cells.size.width)
                    || starts_cell(&rows, down as usize, cells.size.height));
            if !lit.holds(x, y) {
                over(VEIL, if is_on_grid { over(GRID, rgb) } else { rgb })
            } else if is_on_grid && lit.width * lit.height > cells.size.width * cells.size.height {
                over(GRID, rgb)
            } else {
                rgb
            }
        });
    }

    /// Where the picture's top left is in the workshop.
    fn corner(&self) -> Point {
        let (x, y) = self.centre();
        let along = |pixels: f64| (pixels * self.scale).round() as i32;
        (x - along(self.middle_x), y - along(self.middle_y))
    }
}

/// Draws a part of the picture alone, as large as fits.
pub fn draw_thumbnail(ui: &mut Ui, area: Area, document: &Document, part: Area) {
    let view = View::filling(area, part, 1.0);
    ui.paint(area, |across, down| {
        let (x, y) = view.pixel_at((area.x + across, area.y + down));
        let value = document.get(x, y).filter(|_| part.holds(x, y));
        value.map_or(SURROUND, |value| over(document.color(value), CHECKS[0]))
    });
}

pub fn draw_swatch(ui: &mut Ui, area: Area, color: u32) {
    ui.paint(area, |x, y| over(color, check_at(x, y)));
}

fn most_scale(area: Area, part: Area) -> f64 {
    let across = f64::from(area.width) / f64::from(part.width);
    across.min(f64::from(area.height) / f64::from(part.height))
}

fn check_at(x: i32, y: i32) -> u32 {
    CHECKS[((x >> 2) + (y >> 2)) as usize % 2]
}

/// A colour with alpha, laid over one without.
fn over(color: u32, under: u32) -> u32 {
    let alpha = color >> 24;
    let mix = |shift: u32| {
        let mixed = (color >> shift & 0xFF) * alpha + (under >> shift & 0xFF) * (255 - alpha);
        (mixed / 255) << shift
    };
    mix(16) | mix(8) | mix(0)
}
