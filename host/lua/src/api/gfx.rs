//! `gfx`: shapes, colours and drawing state. Images, text and maps have files of their own.

use cartwheel_core::Machine;
use cartwheel_core::gfx::Gfx;
use cartwheel_sdk::gfx::Color;

use super::{gfx_image, gfx_text, map};
use crate::args::Arg;
use crate::vm::{Binding, Call, Class, Result};

/// Every function of `gfx`.
pub const BINDINGS: &[&[Binding]] =
    &[SHAPES, STATE, gfx_image::BINDINGS, gfx_text::BINDINGS, map::BINDINGS];
/// The handles that they give out.
pub static CLASSES: &[&Class] = &[&gfx_image::IMAGE, &gfx_text::FONT, &map::MAP];

const BOX: [&str; 4] = ["x", "y", "width", "height"];
const CIRCLE: [&str; 3] = ["x", "y", "radius"];
const TRIANGLE: [&str; 6] = ["x0", "y0", "x1", "y1", "x2", "y2"];

/// Binds a call that takes these coordinates and then a colour.
macro_rules! shape {
    ($name:literal, $coordinates:expr, $draw:expr) => {
        Binding::quick($name, |call, machine| draw_shape(call, machine, $coordinates, $draw))
    };
}

const SHAPES: &[Binding] = &[
    Binding::quick("gfx.clear", clear),
    Binding::quick("gfx.get", get),
    Binding::quick("gfx.pixel", pixel),
    shape!("gfx.flood", ["x", "y"], |gfx, [x, y], c| gfx.flood(x, y, c)),
    shape!("gfx.line", ["x0", "y0", "x1", "y1"], |gfx, [x0, y0, x1, y1], c| gfx
        .line(x0, y0, x1, y1, c)),
    shape!("gfx.rect", BOX, |gfx, [x, y, w, h], c| gfx.rect(x, y, w, h, c)),
    shape!("gfx.rect_fill", BOX, |gfx, [x, y, w, h], c| gfx.rect_fill(x, y, w, h, c)),
    shape!("gfx.circle", CIRCLE, |gfx, [x, y, r], c| gfx.circle(x, y, r, c)),
    shape!("gfx.circle_fill", CIRCLE, |gfx, [x, y, r], c| gfx.circle_fill(x, y, r, c)),
    shape!("gfx.ellipse", BOX, |gfx, [x, y, w, h], c| gfx.ellipse(x, y, w, h, c)),
    shape!("gfx.ellipse_fill", BOX, |gfx, [x, y, w, h], c| gfx.ellipse_fill(x, y, w, h, c)),
    shape!("gfx.triangle", TRIANGLE, |gfx, points, c| gfx.triangle(corners(points), c)),
    shape!("gfx.triangle_fill", TRIANGLE, |gfx, points, c| gfx.triangle_fill(corners(points), c)),
];

const STATE: &[Binding] = &[
    Binding::quick("gfx.camera", camera),
    Binding::quick("gfx.clip", clip),
    Binding::quick("gfx.palette", palette),
    Binding::new("gfx.color", |call, machine| Ok(machine.gfx.color(rgb(call.arg(1, "rgb"))?))),
    Binding::quick("gfx.fade", fade),
    Binding::quick("gfx.dither", dither),
    Binding::quick("gfx.pattern", pattern),
    Binding::quick("gfx.swap", swap),
];

/// Pays for a call that may draw on all of the target. Most draw far less, so the price is low: it
/// only has to bring the next look at the clock within a fraction of a second.
#[inline(always)]
pub(super) fn burn_for_drawing(call: &Call, machine: &Machine) {
    call.burn(machine.gfx.target_area() / 512);
}

/// A palette index. A fraction is floored, so that a colour can be worked out.
#[inline(always)]
pub(super) fn color(arg: Arg) -> Result<Color> {
    Color::try_from(arg.floor()?).map_err(|_| arg.must_be("a colour from 0 to 255"))
}

/// A coordinate or size. One beyond `i32` is refused, since holding it to the range would bend a
/// line or move a circle's edge.
#[inline(always)]
pub(super) fn coordinate(arg: Arg) -> Result<i32> {
    i32::try_from(arg.floor()?).map_err(|_| arg.must_be("a number between -2^31 and 2^31"))
}

/// The arguments from position `first` on, as coordinates.
#[inline(always)]
pub(super) fn coordinates<const N: usize>(
    call: &Call,
    first: usize,
    names: [&'static str; N],
) -> Result<[i32; N]> {
    let mut values = [0; N];
    for index in 0..N {
        values[index] = coordinate(call.arg(first + index, names[index]))?;
    }
    Ok(values)
}

/// The `scale` option.
#[inline]
pub(super) fn scale(arg: Arg) -> Result<f32> {
    let scale = arg.optional(Arg::number)?.unwrap_or(1.0) as f32;
    if scale >= 0.0 && scale.is_finite() {
        Ok(scale)
    } else {
        Err(arg.must_be("a finite number, 0 or more"))
    }
}

/// The `cell` option: one number for a square, or `{width, height}`.
pub(super) fn cell(call: &Call, arg: Arg) -> Result<Option<(i32, i32)>> {
    let side = |index: i64| {
        let side = if arg.value.is_table() { arg.with(call.get(arg.value, index)) } else { arg };
        coordinate(side).map_err(|_| arg.must_be("a number or {width, height}"))
    };
    arg.optional(|_| Ok((side(1)?, side(2)?)))
}

fn rgb(arg: Arg) -> Result<u32> {
    let rgb = u32::try_from(arg.floor()?).ok().filter(|&rgb| rgb <= 0xFF_FFFF);
    rgb.ok_or_else(|| arg.must_be("a colour from 0x000000 to 0xFFFFFF"))
}

fn corners([x0, y0, x1, y1, x2, y2]: [i32; 6]) -> [(i32, i32); 3] {
    [(x0, y0), (x1, y1), (x2, y2)]
}

#[inline(always)]
fn draw_shape<const N: usize>(
    call: &Call,
    machine: &mut Machine,
    names: [&'static str; N],
    draw: impl Fn(&mut Gfx, [i32; N], Color),
) -> Result {
    burn_for_drawing(call, machine);
    draw(&mut machine.gfx, coordinates(call, 1, names)?, color(call.arg(N + 1, "color"))?);
    Ok(())
}

#[inline(always)]
fn pixel(call: &Call, machine: &mut Machine) -> Result {
    let [x, y] = coordinates(call, 1, ["x", "y"])?;
    machine.gfx.pixel(x, y, color(call.arg(3, "color"))?);
    Ok(())
}

fn clear(call: &Call, machine: &mut Machine) -> Result {
    burn_for_drawing(call, machine);
    match call.arg(1, "color").optional(color)? {
        Some(color) => machine.gfx.clear(color),
        None => machine.gfx.erase(),
    }
    Ok(())
}

fn get(call: &Call, machine: &mut Machine) -> Result<Option<Color>> {
    let [x, y] = coordinates(call, 1, ["x", "y"])?;
    Ok(machine.gfx.get(x, y))
}

fn camera(call: &Call, machine: &mut Machine) -> Result {
    let [x, y] = if call.count() == 0 { [0, 0] } else { coordinates(call, 1, ["x", "y"])? };
    machine.gfx.camera(x, y);
    Ok(())
}

fn clip(call: &Call, machine: &mut Machine) -> Result {
    if call.count() == 0 {
        machine.gfx.reset_clip();
    } else {
        let [x, y, width, height] = coordinates(call, 1, BOX)?;
        machine.gfx.clip(x, y, width, height);
    }
    Ok(())
}

fn palette(call: &Call, machine: &mut Machine) -> Result<u32> {
    let index = color(call.arg(1, "index"))?;
    if let Some(rgb) = call.arg(2, "rgb").optional(rgb)? {
        machine.gfx.set_palette(index, rgb);
    }
    Ok(machine.gfx.palette(index))
}

fn fade(call: &Call, machine: &mut Machine) -> Result {
    machine.gfx.fade(call.arg(1, "amount").optional(Arg::number)?.unwrap_or(0.0) as f32);
    Ok(())
}

fn dither(call: &Call, machine: &mut Machine) -> Result {
    machine.gfx.dither(call.arg(1, "share").optional(Arg::number)?.unwrap_or(1.0) as f32);
    Ok(())
}

fn pattern(call: &Call, machine: &mut Machine) -> Result {
    let bits =
        |arg: Arg| u16::try_from(arg.integer()?).map_err(|_| arg.must_be("from 0 to 0xFFFF"));
    machine.gfx.pattern(call.arg(1, "bits").optional(bits)?.unwrap_or(u16::MAX));
    Ok(())
}

fn swap(call: &Call, machine: &mut Machine) -> Result {
    if call.count() == 0 {
        machine.gfx.reset_swaps();
    } else {
        machine.gfx.swap(color(call.arg(1, "from"))?, color(call.arg(2, "to"))?);
    }
    Ok(())
}
