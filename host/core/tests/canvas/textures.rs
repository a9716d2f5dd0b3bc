//! Random textured lines and triangles, and what they should show, in exact fractions.

use cartwheel_sdk::gfx::*;

use crate::plain::{Plain, in_box, in_triangle, on_line};
use crate::random::{Dice, random_map};

/// A pixel of the canvas, and a point of the texture in quarters of a pixel.
#[derive(Clone, Copy)]
struct Corner {
    at: (i64, i64),
    quarters: [i64; 2],
}

/// The pixel of the texture that shows at a point of a line.
fn along_line(point: (i64, i64), [a, b]: [Corner; 2]) -> Option<[i64; 2]> {
    let steps = |to: (i64, i64)| (to.0 - a.at.0).abs().max((to.1 - a.at.1).abs());
    let is_shallow = (b.at.0 - a.at.0).abs() > (b.at.1 - a.at.1).abs();
    let done = if is_shallow { point.0 - a.at.0 } else { point.1 - a.at.1 }.abs();
    let all = steps(b.at).max(1);
    let texel = |axis: usize| {
        (a.quarters[axis] * (all - done) + b.quarters[axis] * done).div_euclid(4 * all)
    };
    on_line(point, a.at, b.at).then(|| [0, 1].map(texel))
}

/// The same for a triangle, by the areas that the point makes with its sides.
fn across_triangle(point: (i64, i64), corners: [Corner; 3]) -> Option<[i64; 2]> {
    let weights = [(1, 2), (2, 0), (0, 1)].map(|(from, to)| {
        let (from, to) = (corners[from].at, corners[to].at);
        (to.0 - from.0) * (point.1 - from.1) - (to.1 - from.1) * (point.0 - from.0)
    });
    let all: i64 = weights.iter().sum();
    let texel = |axis: usize| {
        let sum: i64 = (0..3).map(|at| weights[at] * corners[at].quarters[axis]).sum();
        let own = corners.map(|corner| corner.quarters[axis].div_euclid(4));
        let texel = (sum * all.signum()).div_euclid(4 * all.abs());
        texel.clamp(own.into_iter().min().unwrap(), own.into_iter().max().unwrap())
    };
    (all != 0 && in_triangle(point, corners.map(|corner| corner.at))).then(|| [0, 1].map(texel))
}

pub fn draw_texture(is_line: bool, dice: &mut Dice, canvas: &mut Canvas, plain: &mut Plain) {
    let (grid, tiles, w, h) = random_map(dice);
    let tileset = crate::random::tileset(&tiles, w, h);
    let (width, height) = (dice.between(1, 30), dice.between(1, 30));
    let image = dice.image(width, height);
    let repeats = [dice.one_in(2), dice.one_in(2)];
    let mut offset =
        || if dice.one_in(4) { (dice.between(-5, 5), dice.between(-5, 5)) } else { (0, 0) };
    let (image_at, tiles_at) = (offset(), offset());
    let layers = [
        (TextureLayer::Image(&image, repeats), image_at),
        (TextureLayer::Tiles(&grid, &tileset, 0), tiles_at),
    ];
    let cells = grid.area();
    let is_map = dice.one_in(2);
    let area = match is_map {
        true => Rect {
            x: cells.x * w,
            y: cells.y * h,
            width: cells.width * w,
            height: cells.height * h,
        },
        false => image.bounds(),
    };
    let texture =
        Texture { area, wraps: dice.one_in(2), layers: &layers[..1 + usize::from(is_map)] };

    // The texture, as the plain renderer draws its layers.
    let mut flat = Plain::new(area.width, area.height, None);
    flat.camera = (area.x.into(), area.y.into());
    flat.paint(|(x, y)| {
        let (x, y) = (x as i32 - image_at.0, y as i32 - image_at.1);
        image.get(
            if repeats[0] { x.rem_euclid(width) } else { x },
            if repeats[1] { y.rem_euclid(height) } else { y },
        )
    });
    if is_map {
        flat.tiles(&grid, &tiles, (w.into(), h.into()), (tiles_at.0.into(), tiles_at.1.into()));
    }

    let mut corners = [(); 3].map(|()| Corner {
        at: (dice.between(-30, 90).into(), dice.between(-20, 60).into()),
        quarters: [(); 2].map(|()| dice.between(-60, 260).into()),
    });
    if dice.one_in(2) {
        corners[1].at.1 = corners[0].at.1;
    }
    let [a, b, c] = corners.map(|Corner { at, quarters: [u, v] }| Vertex {
        x: at.0 as i32,
        y: at.1 as i32,
        u: u as f64 / 4.0,
        v: v as f64 / 4.0,
    });
    if is_line {
        canvas.textured_line(&texture, [a, b]);
    } else {
        canvas.textured_triangle(&texture, [a, b, c]);
    }
    plain.paint(|point| {
        let [u, v] = if is_line {
            along_line(point, [corners[0], corners[1]])
        } else {
            across_triangle(point, corners)
        }?;
        let (width, height) = (i64::from(area.width), i64::from(area.height));
        let (u, v) = (u - i64::from(area.x), v - i64::from(area.y));
        let (u, v) =
            if texture.wraps { (u.rem_euclid(width), v.rem_euclid(height)) } else { (u, v) };
        in_box((u, v), width, height).then(|| flat.pixels[(v * width + u) as usize])?
    });
}
