//! The canvas against shapes worked out by hand, and against a plain renderer.

mod plain;
mod random;
mod text;
mod textures;

use std::f32::consts::FRAC_PI_2;

use cartwheel_sdk::gfx::*;

/// What `draw` makes of a blank canvas, as digits with `/` between rows and `.` for 0.
fn drawn(width: i32, height: i32, draw: impl FnOnce(&mut Canvas)) -> String {
    let mut canvas = Canvas::new(width, height);
    draw(&mut canvas);
    let digit = |&pixel: &u8| if pixel == 0 { '.' } else { char::from(b'0' + pixel) };
    let rows = canvas.pixels().chunks(width as usize).map(|row| row.iter().map(digit).collect());
    rows.collect::<Vec<String>>().join("/")
}

#[test]
fn small_shapes_have_the_expected_pixels() {
    assert_eq!(drawn(3, 3, |c| c.circle_fill(1, 1, 0, 1)), ".../.1./...");
    assert_eq!(drawn(3, 3, |c| c.circle_fill(1, 1, 1, 1)), ".1./111/.1.");
    assert_eq!(drawn(5, 5, |c| c.circle(2, 2, 2, 1)), ".111./1...1/1...1/1...1/.111.");
    assert_eq!(drawn(6, 3, |c| c.ellipse_fill(0, 0, 6, 3, 1)), ".1111./111111/.1111.");
    assert_eq!(drawn(4, 3, |c| c.rect(0, 0, 4, 3, 1)), "1111/1..1/1111");
    assert_eq!(drawn(4, 2, |c| c.line(3, 1, 0, 0, 1)), "11../..11");
    assert_eq!(drawn(3, 3, |c| c.triangle_fill([(0, 0), (2, 2), (0, 2)], 1)), "1../11./111");
}

#[test]
fn polygons_and_wide_lines_have_the_expected_pixels() {
    let notched = [(0, 0), (2, 2), (4, 0), (4, 3), (0, 3)];
    assert_eq!(drawn(5, 4, |c| c.polygon_fill(&notched, 1)), "1...1/11.11/11111/11111");
    assert_eq!(drawn(5, 4, |c| c.polygon(&notched, 1)), "1...1/11.11/1.1.1/11111");
    let wide = |ends, width| drawn(4, 4, |c| c.line_with(ends, 1, &LineOptions::width(width)));
    assert_eq!(wide([(1, 2), (2, 2)], 2.0), "..../.11./.11./....");
    assert_eq!(wide([(1, 0), (1, 1)], 3.0), "111./111./..../....");
    assert_eq!(wide([(0, 0), (3, 3)], 2.0), "11../111./.111/..11");
}

#[test]
fn an_origin_is_where_an_image_lands_flips_and_turns() {
    let image = Image::from_text("abc", &[('a', 1), ('b', 2), ('c', 3)]).unwrap();
    let at_the_middle = |options: BlitOptions| drawn(5, 3, |c| c.blit(&image, 2, 1, &options));
    let origin = BlitOptions::default().origin(1.0, 0.0);
    assert_eq!(at_the_middle(origin), "...../.123./.....");
    assert_eq!(at_the_middle(origin.flip_x(true)), "...../321../.....");
    assert_eq!(at_the_middle(origin.angle(FRAC_PI_2)), ".1.../.2.../.3...");
    assert_eq!(at_the_middle(origin.source(1, 0, 2, 1).stretch(2.0, 2.0)), "...../2233./2233.");
}

#[test]
fn a_nine_slice_keeps_its_corners() {
    let colors = [('a', 1), ('b', 2), ('c', 3)];
    let image = Image::from_text("aba\nbcb\naba", &colors).unwrap();
    let area = Rect { x: 0, y: 0, width: 5, height: 4 };
    assert_eq!(drawn(5, 4, |c| c.nine_slice(&image, area, 1)), "12221/23332/23332/12221");
}

#[test]
fn half_dither_is_a_chequerboard() {
    let picture = drawn(4, 2, |canvas| {
        canvas.dither(0.5);
        canvas.rect_fill(0, 0, 4, 2, 1);
    });
    assert_eq!(picture, "1.1./.1.1");
}

#[test]
fn a_quarter_turn_is_exact_and_clockwise() {
    let image = Image::from_text("\n  ab\n  c.\n ", &[('a', 1), ('b', 2), ('c', 3)]).unwrap();
    let turned = BlitOptions { angle: FRAC_PI_2, ..BlitOptions::default() };
    assert_eq!(drawn(2, 2, |c| c.blit(&image, 0, 0, &turned)), "31/.2");
}

#[test]
fn a_character_with_no_colour_is_refused_with_its_row() {
    assert_eq!(
        Image::from_text("#\n?", &[('#', 1)]).unwrap_err(),
        "row 2 has '?', which has no colour"
    );
}

/// If any of these walked its own size rather than the canvas's, the test would never end.
#[test]
fn huge_shapes_are_clipped() {
    let min = i32::MIN;
    let max = i32::MAX;
    let dot = Image::from_pixels(1, vec![1]);
    let huge = BlitOptions { scale: 1e30, ..BlitOptions::default() };
    assert_eq!(drawn(2, 2, |c| c.circle_fill(0, 0, max, 1)), "11/11");
    assert_eq!(drawn(2, 2, |c| c.circle(0, 0, 1_000_000_000, 1)), "../..");
    assert_eq!(drawn(2, 2, |c| c.line(min, min, max, max, 1)), "1./.1");
    assert_eq!(drawn(2, 2, |c| c.triangle_fill([(min, min), (max, min), (0, max)], 1)), "11/11");
    assert_eq!(drawn(2, 2, |c| c.blit(&dot, 0, 0, &huge)), "11/11");
    let letter =
        TextOptions { scale: 1e30, font: Font::Small, outline: Some(2), ..TextOptions::default() };
    assert_eq!(drawn(2, 2, |c| c.text("H", 0, 0, 1, &letter)), "11/11");
}

#[test]
fn no_extreme_argument_overflows() {
    let extremes = [i32::MIN, -1, 0, i32::MAX];
    let dot = Image::from_pixels(1, vec![1]);
    let grid = Grid::from_fn(Rect { x: -1, y: -1, width: 2, height: 2 }, |_, _| Cell(1));
    let tileset = random::tileset(&[Tile { image: dot.clone().into(), ..Tile::default() }], 1, 1);
    for choice in 0..4usize.pow(5) {
        let [x, y, w, h, camera] = [0, 1, 2, 3, 4].map(|digit| extremes[choice >> (2 * digit) & 3]);
        let scale = [f32::NAN, -1.0, 1e-30, f32::MAX][choice & 3];
        let picture = drawn(3, 1, |canvas| {
            canvas.camera(camera, camera);
            canvas.clip(x, y, w, h);
            canvas.clip(0, 0, 2, 1);
            canvas.rect(x, y, w, h, 1);
            canvas.circle(x, y, w, 1);
            canvas.ellipse(x, y, w, h, 1);
            canvas.triangle_fill([(x, y), (w, h), (y, w)], 1);
            canvas.flood(x, y, 1);
            canvas.polygon_fill(&[(x, y), (w, h), (y, w), (h, x)], 1);
            canvas.line(x, y, w, h, 1);
            canvas.line_with([(x, y), (w, h)], 1, &LineOptions::width(scale));
            canvas.nine_slice(&dot, Rect { x, y, width: w, height: h }, 0);
            canvas.shift_rows(&[x, w], y);
            let part = BlitOptions::default().source(x, y, w, h).origin(scale, x as f32);
            for options in [part, part.stretch(scale, 2.0), part.angle(1.0).flip_x(true)] {
                canvas.blit(&dot, y, h, &options);
            }
            let layers = &[(TextureLayer::Tiles(&grid, &tileset, 0), (x, y))];
            let texture =
                Texture { area: Rect { x, y, width: w, height: h }, wraps: x < 0, layers };
            let far = f64::from(scale);
            let [a, b, c] =
                [(x, y, far, 0.0), (w, h, 1.0, -far), (y, w, 9.0, 9.0)].map(Vertex::from);
            canvas.textured_line(&texture, [a, c]);
            canvas.textured_triangle(&texture, [a, b, c]);
            canvas.tiles(&grid, &tileset, (x, y), 0, &mut 1_000_000);
            canvas.blit(
                &dot,
                x,
                y,
                &BlitOptions { scale, angle: h as f32, ..BlitOptions::default() },
            );
            canvas.text(
                "a b",
                x,
                y,
                1,
                &TextOptions { scale, wrap: Some(w), ..TextOptions::default() },
            );
        });
        assert!(picture.ends_with('.'), "drawn outside the clip");
    }
}
