//! The wooden board, its stones, and what happens to them.

use cartwheel_sdk::kit::{BoardArea, ui};
use cartwheel_sdk::prelude::*;

use crate::LINK_FRAMES;
use crate::board::{Point, Stone};
use crate::game::{Event, Game};
use crate::layout::{CORNER, area, column_name};

const GRID: u32 = 0x8A5A2E;
const STONE_SHADOW: u32 = 0xA8743C;
const DROP_FRAMES: u32 = 4;
const LIFT_FRAMES: u32 = 12;

/// The pixel at which a point's lines cross.
pub fn crossing(area: &BoardArea, (column, row): Point) -> (i32, i32) {
    let (x, y) = area.corner(column, row);
    (x + area.cell.0 / 2, y + area.cell.1 / 2)
}

/// Both stones at one size.
#[derive(Clone, Copy)]
pub struct Stones {
    images: [ImageId; 2],
    radius: i32,
}

impl Stones {
    /// Stones that fit cells of so many pixels, shaded as balls that are lit from the top left.
    pub fn new(Console { gfx, .. }: &Console, cell: i32) -> Self {
        let radius = (cell - 1) / 2;
        let edge = radius as f32 + 0.4;
        let mut rows = String::new();
        for y in -radius..=radius {
            rows.extend((-radius..=radius).map(|x| {
                let (x, y) = (x as f32 / edge, y as f32 / edge);
                let from = |light: f32| ((x + light).powi(2) + (y + light).powi(2)).sqrt();
                let bands = [
                    (from(0.0) > 1.0, '.'),
                    (from(0.0) > 1.0 - 1.0 / edge, 'o'),
                    (from(0.36) < 0.2, '*'),
                    (from(0.3) < 0.48, '+'),
                    (from(0.18) < 0.8, '-'),
                ];
                bands.into_iter().find(|(within, _)| *within).map_or('#', |(_, letter)| letter)
            }));
            rows.push('\n');
        }
        let shades = [
            [0x171738, 0x171738, 0x262444, 0x4A4768, 0xB9B8D0],
            [0x7A6A70, 0xC4BED0, 0xECE6E0, 0xFBF7EE, 0xFFFFFF],
        ];
        let images = shades.map(|shades| {
            let colors: Vec<_> = "o#-+*".chars().zip(shades.map(|rgb| gfx.color(rgb))).collect();
            gfx.image_from(&rows, &colors)
        });
        Self { images, radius }
    }

    /// Draws a stone about its centre.
    pub fn draw(&self, Console { gfx, .. }: &Console, stone: Stone, (x, y): (i32, i32)) {
        gfx.blit(self.images[stone as usize], x - self.radius, y - self.radius);
    }

    fn shadows(&self, Console { gfx, .. }: &Console, centres: impl Iterator<Item = (i32, i32)>) {
        let tinted = BlitOptions::default().tint(gfx.color(STONE_SHADOW));
        for (x, y) in centres {
            gfx.blit_with(self.images[0], x - self.radius + 1, y - self.radius + 2, tinted);
        }
    }
}

/// The board, with the shadows of its stones.
pub fn board(game: &Game, console: &Console) {
    let gfx = console.gfx;
    let area = area(game.board.size());
    let stones = Stones::new(console, area.cell.0);
    let played = game.board.stones();
    gfx.blit(gfx.image("art/board.png"), CORNER.0, CORNER.1);
    grid(console, &area);
    if console.rules.get("coordinates") {
        coordinates(game, console, &area);
    }
    stones.shadows(console, played.iter().map(|(point, _)| crossing(&area, *point)));
}

/// The stones, numbered in the order of play if `numbered`.
pub fn played(game: &Game, console: &Console, numbered: bool) {
    let gfx = console.gfx;
    let area = area(game.board.size());
    let stones = Stones::new(console, area.cell.0);
    let played = game.board.stones();
    for (number, &(point, stone)) in (1..).zip(played) {
        let (x, y) = crossing(&area, point);
        let (x, y) = match game.event {
            Event::Placed(at) if at == point => {
                (x, y - DROP_FRAMES.saturating_sub(game.age).pow(2) as i32 / 2)
            }
            Event::Refused(at) if at == point && game.age < 12 => {
                (x + [1, -1][game.age as usize / 2 % 2], y)
            }
            _ => (x, y),
        };
        stones.draw(console, stone, (x, y));
        if numbered && (number < 100 || stones.radius > 5) {
            let ink = if stone == Stone::Black { color::WHITE } else { color::BLUE - 2 };
            gfx.text_with(number, x + 1, y - 2, ink, TextOptions::CENTER.font(Font::Small));
        } else if number == played.len() {
            gfx.rect_fill(x - 1, y - 1, 3, 3, color::RED);
        }
    }
    animate(game, console, &area, &stones);
}

fn grid(Console { gfx, .. }: &Console, area: &BoardArea) {
    let last = area.columns - 1;
    let ink = gfx.color(GRID);
    let (left, top) = crossing(area, (0, 0));
    let (right, bottom) = crossing(area, (last, last));
    for line in 1..last {
        let (x, y) = crossing(area, (line, line));
        gfx.line(x, top, x, bottom, ink);
        gfx.line(left, y, right, y, ink);
    }
    gfx.rect(left, top, right - left + 1, bottom - top + 1, color::ORANGE - 2);
    let near = if last >= 12 { 3 } else { 2 };
    let corners =
        [(near, near), (near, last - near), (last - near, near), (last - near, last - near)];
    for star in corners.into_iter().chain((last % 2 == 0).then_some((last / 2, last / 2))) {
        let (x, y) = crossing(area, star);
        gfx.rect_fill(x - 1, y - 1, 3, 3, color::ORANGE - 2);
    }
}

/// Letters along the top and numbers down the left, with the cursor's picked out.
fn coordinates(game: &Game, console: &Console, area: &BoardArea) {
    let label = |text: String, x: i32, y: i32, is_chosen: bool| {
        let mut ink = color::ORANGE - 2;
        if is_chosen && game.outcome.is_none() {
            ui::plate(console, x - 5, y - 1, 9, 7, color::RED - 1);
            ink = color::WHITE;
        }
        console.gfx.text_with(text, x, y, ink, TextOptions::CENTER.font(Font::Small));
    };
    for line in 0..area.columns {
        let (x, y) = crossing(area, (line, line));
        label(column_name(line).into(), x + 1, CORNER.1 + 2, line == game.cursor.column);
        label((area.rows - line).to_string(), CORNER.0 + 5, y - 2, line == game.cursor.row);
    }
}

/// The ripple round a stone that has landed, and the rise of stones that were taken back.
fn animate(game: &Game, console: &Console, area: &BoardArea, stones: &Stones) {
    let gfx = console.gfx;
    let age = game.age;
    match &game.event {
        Event::Placed(point) if (DROP_FRAMES..DROP_FRAMES + 12).contains(&age) => {
            let (x, y) = crossing(area, *point);
            let spread = age - DROP_FRAMES;
            gfx.dither(1.0 - spread as f32 / 14.0);
            gfx.circle(x, y, stones.radius + 1 + spread as i32 / 2, color::YELLOW + 1);
        }
        Event::Lifted(lifted) if age < LIFT_FRAMES => {
            gfx.dither(1.0 - age as f32 / LIFT_FRAMES as f32);
            for &(point, stone) in lifted {
                let (x, y) = crossing(area, point);
                stones.draw(console, stone, (x, y - age as i32));
            }
        }
        _ => {}
    }
    gfx.dither(1.0);
}

/// Four corners round the chosen point, and the ghost of the stone that would go there.
pub fn cursor(game: &Game, console: &Console, ghost: bool) {
    let gfx = console.gfx;
    let area = area(game.board.size());
    let point = (game.cursor.column, game.cursor.row);
    let (x, y) = crossing(&area, point);
    if ghost && game.board.at(point).is_none() {
        gfx.dither(0.5);
        Stones::new(console, area.cell.0).draw(console, game.board.turn(), (x, y));
        gfx.dither(1.0);
    }
    let reach = area.cell.0 / 2 + 1 + (ghost && console.sys.frame() % 40 < 20) as i32;
    let ink = if ghost { color::RED - 1 } else { color::ORANGE - 1 };
    for (dx, dy) in [(-1, -1), (1, -1), (-1, 1), (1, 1)] {
        for inset in 0..2 {
            let (x, y) = (x + dx * (reach - inset), y + dy * (reach - inset));
            gfx.line(x, y, x - dx * (3 - inset), y, ink);
            gfx.line(x, y, x, y - dy * (3 - inset), ink);
        }
    }
}

/// Marks the points at which a four would become five.
pub fn threats(game: &Game, Console { gfx, .. }: &Console) {
    for &point in &game.threats {
        let (x, y) = crossing(&area(game.board.size()), point);
        gfx.circle_fill(x, y, 4, color::RED - 1);
        gfx.line(x, y - 2, x, y, color::WHITE);
        gfx.pixel(x, y + 2, color::WHITE);
    }
}

/// A green diamond on the point that a hint suggests, with a ring that spreads from it.
pub fn hint(game: &Game, Console { gfx, sys, .. }: &Console, point: Point) {
    let (x, y) = crossing(&area(game.board.size()), point);
    gfx.circle(x, y, 6 + (sys.frame() / 8 % 5) as i32, color::GREEN - 1);
    for (reach, ink) in [(5, color::GREEN - 2), (4, color::GREEN), (1, color::WHITE)] {
        gfx.polygon_fill(&[(x - reach, y), (x, y - reach), (x + reach, y), (x, y + reach)], ink);
    }
}

/// Puts a halo under the winning stones one after another, `age` frames into the ending.
pub fn winning_row(game: &Game, Console { gfx, .. }: &Console, row: &[Point], age: u32) {
    let area = area(game.board.size());
    let radius = (area.cell.0 - 1) / 2;
    for (lit_at, &point) in (1..).map(|n| n * LINK_FRAMES).zip(row) {
        let Some(lit) = age.checked_sub(lit_at) else { return };
        let (x, y) = crossing(&area, point);
        gfx.circle_fill(x, y, radius + 3, color::RED - 1);
        gfx.circle_fill(x, y, radius + 1, color::YELLOW + 1);
        if lit < 14 {
            let far = radius + 2 + lit as i32;
            for (dx, dy) in [(3, 0), (-3, 0), (0, 3), (0, -3), (2, 2), (-2, 2), (2, -2), (-2, -2)] {
                gfx.rect_fill(x + dx * far / 3, y + dy * far / 3, 2, 2, color::WHITE);
            }
        }
    }
}
