//! Seeded random calls, made on the canvas and on the plain renderer.

use std::array::from_fn;

use cartwheel_sdk::gfx::*;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::plain::*;
use crate::textures::draw_texture;

const SIZE: (i32, i32) = (61, 43);
const KINDS: u32 = 28;

pub struct Dice(Pcg32);

impl Dice {
    pub fn between(&mut self, low: i32, high: i32) -> i32 {
        self.0.random_range(low..=high)
    }

    pub fn one_in(&mut self, count: i32) -> bool {
        self.between(1, count) == 1
    }

    /// Mostly near the canvas, and now and then enormous.
    pub fn coordinate(&mut self) -> i32 {
        if self.one_in(25) {
            self.between(-1_000_000_000, 1_000_000_000)
        } else {
            self.between(-15, 65)
        }
    }

    fn color(&mut self) -> Color {
        self.between(0, 7) as Color
    }

    fn maybe_color(&mut self) -> Option<Color> {
        self.one_in(4).then(|| self.color())
    }

    pub fn image(&mut self, width: i32, height: i32) -> Image {
        let opaque = self.one_in(2);
        Image::from_fn(width, height, |_, _| (opaque || !self.one_in(3)).then(|| self.color()))
    }

    fn blit_options(&mut self) -> BlitOptions {
        BlitOptions {
            flip_x: self.one_in(3),
            flip_y: self.one_in(3),
            scale: if self.one_in(3) { self.between(1, 16) as f32 / 4.0 } else { 1.0 },
            angle: if self.one_in(5) { self.between(-70, 70) as f32 / 10.0 } else { 0.0 },
            tint: self.maybe_color(),
            scale_x: if self.one_in(5) { self.between(1, 8) as f32 / 2.0 } else { 1.0 },
            scale_y: if self.one_in(5) { self.between(1, 8) as f32 / 2.0 } else { 1.0 },
            source: self.one_in(3).then(|| {
                let [x, y, width, height] =
                    [(-3, 9), (-3, 6), (-1, 70), (-1, 20)].map(|(a, b)| self.between(a, b));
                Rect { x, y, width, height }
            }),
            origin: self
                .one_in(3)
                .then(|| [(); 2].map(|()| self.between(-9, 40) as f32 / 4.0).into()),
            erase: self.one_in(12),
        }
    }
}

fn change_state(dice: &mut Dice, canvas: &mut Canvas, plain: &mut Plain) {
    canvas.set_pen(Canvas::new(SIZE.0, SIZE.1).pen());
    plain.camera = (0, 0);
    plain.clip = None;
    plain.swaps = Vec::new();
    plain.pattern = 0xFFFF;
    if dice.one_in(2) {
        let (x, y) = (dice.between(-9, 9), dice.between(-9, 9));
        canvas.camera(x, y);
        plain.camera = (x.into(), y.into());
    }
    if dice.one_in(3) {
        let [x, y, w, h] =
            [(-9, 30), (-9, 20), (-2, 70), (-2, 50)].map(|(a, b)| dice.between(a, b));
        canvas.clip(x, y, w, h);
        plain.clip = Some([x, y, w, h].map(i64::from));
    }
    if dice.one_in(5) {
        let count = if dice.one_in(3) { 40 } else { 3 };
        plain.swaps = (0..count).map(|from| (from % 31, dice.color())).collect();
        for &(from, to) in plain.swaps.iter() {
            canvas.swap(from, to);
        }
    }
    if dice.one_in(5) {
        plain.pattern = dice.between(0, 0xFFFF) as u16;
        canvas.pattern(plain.pattern);
    }
    let mode = BlendMode::NAMED[dice.between(0, 3) as usize].1;
    plain.blend = dice.one_in(4).then(|| Blend { mode, amount: dice.between(0, 4) as f32 / 4.0 });
    let swatches = Swatches {
        rgb: from_fn(rgb),
        is_usable: from_fn(|entry| entry < 32),
        is_spare: [false; 256],
    };
    canvas.set_blender(plain.blend.map(|blend| Box::new(Blender::new(blend, swatches))));
    plain.erases = dice.one_in(20);
    canvas.set_erasing(plain.erases);
}

fn draw_shape(kind: u32, dice: &mut Dice, canvas: &mut Canvas, plain: &mut Plain) {
    let [x, y, p, q, s, t] = [(); 6].map(|()| dice.coordinate());
    let color = dice.color();
    let corners = [(x, y), (p, q), (s, t)];
    let wide = corners.map(|(x, y)| (i64::from(x), i64::from(y)));
    let at = wide[0];
    let (w, h) = wide[1];
    let from = move |(x, y): (i64, i64)| (x - at.0, y - at.1);
    let rect = |point| in_box(from(point), w, h);
    let circle = |point| in_circle(from(point), w / 3);
    let ellipse = |point| in_ellipse(from(point), w, h);
    match kind {
        0 => canvas.pixel(x, y, color),
        1 => canvas.line(x, y, p, q, color),
        2 => canvas.rect(x, y, p, q, color),
        3 => canvas.rect_fill(x, y, p, q, color),
        4 => canvas.circle(x, y, p / 3, color),
        5 => canvas.circle_fill(x, y, p / 3, color),
        6 => canvas.ellipse(x, y, p, q, color),
        7 => canvas.ellipse_fill(x, y, p, q, color),
        8 => canvas.triangle(corners, color),
        9 => canvas.triangle_fill(corners, color),
        _ => canvas.flood(x, y, color),
    }
    match kind {
        0 => plain.shape(color, |point| point == at),
        1 => plain.shape(color, |point| on_line(point, at, wide[1])),
        2 => plain.border(color, rect),
        3 => plain.shape(color, rect),
        4 => plain.border(color, circle),
        5 => plain.shape(color, circle),
        6 => plain.border(color, ellipse),
        7 => plain.shape(color, ellipse),
        8 => plain.shape(color, |point| on_triangle(point, wide)),
        9 => plain.shape(color, |point| in_triangle(point, wide)),
        _ => plain.flood(at, color),
    }
}

fn draw_polygon(fills: bool, dice: &mut Dice, canvas: &mut Canvas, plain: &mut Plain) {
    let corners: Vec<_> =
        (0..dice.between(0, 9)).map(|_| (dice.coordinate(), dice.coordinate())).collect();
    let wide: Vec<_> = corners.iter().map(|&(x, y)| (x.into(), y.into())).collect();
    let color = dice.color();
    if fills {
        canvas.polygon_fill(&corners, color);
        plain.shape(color, |point| in_polygon(point, &wide));
    } else {
        canvas.polygon(&corners, color);
        plain.shape(color, |point| on_polygon(point, &wide));
    }
}

fn draw_wide_line(dice: &mut Dice, canvas: &mut Canvas, plain: &mut Plain) {
    let a = (dice.coordinate(), dice.coordinate());
    // Lines whose lengths are whole numbers pass exactly through the most pixel centres.
    let (dx, dy) = [(3, 4), (-4, 3), (0, 1), (1, 0), (0, 0)][dice.between(0, 4) as usize];
    let b = if dice.one_in(2) {
        (a.0 + dx * 5, a.1 + dy * 5)
    } else {
        (dice.coordinate(), dice.coordinate())
    };
    let (color, width) = (dice.color(), dice.between(0, 24) as f32 / 2.0);
    canvas.line_with([a, b], color, &LineOptions::width(width));
    let [a, b] = [a, b].map(|(x, y)| (x.into(), y.into()));
    plain.shape(color, |point| on_wide_line(point, a, b, width.into()));
}

fn draw_nine_slice(dice: &mut Dice, canvas: &mut Canvas, plain: &mut Plain) {
    let border = dice.between(0, 5);
    let [width, height] = [(); 2].map(|()| 2 * border + dice.between(1, 9));
    let image = dice.image(width, height);
    let [x, y, width, height] = [(); 4].map(|()| dice.coordinate());
    canvas.nine_slice(&image, Rect { x, y, width, height }, border);
    plain.nine_slice(&image, Rect { x, y, width, height }, border);
}

fn shift_rows(dice: &mut Dice, canvas: &mut Canvas, plain: &mut Plain) {
    let offsets: Vec<_> = (0..dice.between(0, 50)).map(|_| dice.coordinate()).collect();
    let top = dice.coordinate() - 10;
    canvas.shift_rows(&offsets, top);
    plain.shift_rows(&offsets, top);
}

fn draw_sprite(dice: &mut Dice, canvas: &mut Canvas, plain: &mut Plain) {
    let x = dice.coordinate();
    let y = dice.coordinate();
    let w = dice.between(1, 70);
    let h = dice.between(1, 20);
    let options = if dice.one_in(2) { BlitOptions::default() } else { dice.blit_options() };
    let at = (x.into(), y.into());
    if dice.one_in(2) {
        let image = dice.image(w, h);
        canvas.blit(&image, x, y, &options);
        plain.blit(&image, image.bounds(), at, &options);
    } else {
        let sheet = dice.image(3 * w + 1, 2 * h).with_cell(w, h).unwrap();
        let index = dice.between(0, 2);
        canvas.sprite(&sheet, index + 1, x, y, &options);
        plain.blit(&sheet, Rect { x: index * w, y: 0, width: w, height: h }, at, &options);
    }
}

/// A grid of 6 by 4 cells, its tiles, and the size of a cell.
pub fn random_map(dice: &mut Dice) -> (Grid, Vec<Tile>, i32, i32) {
    let side = |dice: &mut Dice| [3, 8, 8, 12, 16, 20][dice.between(0, 5) as usize];
    let w = side(dice);
    let h = if dice.one_in(3) { side(dice) } else { w };
    let even = !dice.one_in(4);
    let mut tile = || {
        let [more_w, more_h, dx, dy] = [(); 4].map(|()| if even { 0 } else { dice.between(-2, 9) });
        Tile {
            image: dice.image(w + more_w, h + more_h).into(),
            offset: (dx, dy),
            animation: Vec::new(),
        }
    };
    let tiles = vec![tile(), tile(), tile()];
    let area = Rect { x: dice.between(-2, 1), y: dice.between(-2, 1), width: 6, height: 4 };
    let grid = Grid::from_fn(area, |_, _| {
        Cell::new(dice.between(0, 3) as u32, [(); 3].map(|()| dice.one_in(8)))
    });
    (grid, tiles, w, h)
}

pub fn tileset(tiles: &[Tile], width: i32, height: i32) -> Tileset {
    Tileset::new((1..).zip(tiles.to_vec()).collect(), CellLayout::orthogonal(width, height))
}

fn draw_tiles(dice: &mut Dice, canvas: &mut Canvas, plain: &mut Plain) {
    let (grid, tiles, w, h) = random_map(dice);
    let (x, y) = (dice.coordinate() - 20, dice.coordinate() - 20);
    canvas.tiles(&grid, &tileset(&tiles, w, h), (x, y), 0, &mut 1_000_000);
    plain.tiles(&grid, &tiles, (w.into(), h.into()), (x.into(), y.into()));
}

fn draw_text(dice: &mut Dice, canvas: &mut Canvas, plain: &mut Plain) {
    let mut wide = Typeface::new(19);
    wide.add('W', 37, |x, y| (x * 7 + y * 3) % 5 < 2);
    let face =
        [Font::Normal.typeface(), Font::Small.typeface(), &wide][dice.between(0, 2) as usize];
    let letters: Vec<char> = "Wig 1,Wj|é蛇Ж🙂\n".chars().collect();
    let (count, last) =
        if dice.one_in(4) { (120, letters.len() - 2) } else { (9, letters.len() - 1) };
    let text: String = (0..count).map(|_| letters[dice.between(0, last as i32) as usize]).collect();
    let options = TextOptions {
        align: [Align::Left, Align::Center, Align::Right][dice.between(0, 2) as usize],
        scale: if dice.one_in(4) { dice.between(2, 3) as f32 } else { 1.0 },
        outline: dice.maybe_color(),
        shadow: dice.maybe_color(),
        ..TextOptions::default()
    };
    let x = dice.coordinate();
    let y = dice.coordinate();
    let color = dice.color();
    // Only the letters erase, so the plain renderer's one pass cannot stand for their outline too.
    let options =
        if plain.erases { TextOptions { outline: None, shadow: None, ..options } } else { options };
    canvas.text_in(face, &text, x, y, color, &options);
    plain.text(face, &text, (x.into(), y.into()), color, &options);
}

#[test]
fn the_canvas_equals_a_plain_renderer_on_random_calls() {
    let mut calls_that_drew = [0; KINDS as usize];
    for seed in 0..600 {
        let mut dice = Dice(Pcg32::seed_from_u64(seed));
        let start = (!dice.one_in(4)).then_some(0);
        let mut canvas = Canvas::from_image(Image::from_fn(SIZE.0, SIZE.1, |_, _| start));
        let mut plain = Plain::new(SIZE.0, SIZE.1, start);
        for call in 0..KINDS {
            let kind = (call + seed as u32) % KINDS;
            // Erasing leaves the canvas with a mask, which would keep every later call from the plain path.
            if start.is_some() && call % 3 == 0 {
                let pixels: Vec<_> = plain.pixels.iter().map(|pixel| pixel.unwrap_or(0)).collect();
                plain.pixels = pixels.iter().copied().map(Some).collect();
                canvas = Canvas::from_image(Image::from_pixels(SIZE.0, pixels));
            }
            let before = plain.pixels.clone();
            change_state(&mut dice, &mut canvas, &mut plain);
            match kind {
                0..=10 => draw_shape(kind, &mut dice, &mut canvas, &mut plain),
                11..=14 => draw_sprite(&mut dice, &mut canvas, &mut plain),
                15..=16 => draw_tiles(&mut dice, &mut canvas, &mut plain),
                17..=18 => draw_text(&mut dice, &mut canvas, &mut plain),
                19..=20 => draw_polygon(kind == 19, &mut dice, &mut canvas, &mut plain),
                21 => draw_wide_line(&mut dice, &mut canvas, &mut plain),
                22 => draw_nine_slice(&mut dice, &mut canvas, &mut plain),
                23 => shift_rows(&mut dice, &mut canvas, &mut plain),
                _ => draw_texture(kind.is_multiple_of(2), &mut dice, &mut canvas, &mut plain),
            }
            for (index, &expected) in (0..).zip(&plain.pixels) {
                let (x, y) = (index % SIZE.0, index / SIZE.0);
                assert_eq!(
                    canvas.image().get(x, y),
                    expected,
                    "seed {seed}, kind {kind}, at {x},{y}"
                );
            }
            calls_that_drew[kind as usize] += usize::from(before != plain.pixels);
        }
    }
    assert!(calls_that_drew.iter().all(|&count| count > 50), "{calls_that_drew:?}");
}
