//! The calls of `gfx` that Lua spells in its own way. The rest are made from `sdk/api`.

use cartwheel_core::Machine;
use cartwheel_core::gfx::Stroke;
use cartwheel_sdk::gfx::{Cell, ImageId, TRANSPARENT};

use super::read;
use crate::vm::{Binding, Call, Result};

pub const BINDINGS: &[Binding] = &[
    Binding::quick("gfx.clear", clear),
    Binding::quick("gfx.camera", camera),
    Binding::quick("gfx.clip", clip),
    Binding::quick("gfx.swap", swap),
    Binding::quick("gfx.palette", palette),
    Binding::new("gfx.picture", picture),
    Binding::new("image:duration", duration),
    Binding::quick("map:get", |call, machine| Ok(cell(call, machine)?.tile())),
    Binding::quick("map:flips", |call, machine| {
        Ok(<(bool, bool, bool)>::from(cell(call, machine)?.flips()))
    }),
    Binding::new("map:set", set_cell),
];

/// Every function of `gfx` that can change a pixel of the screen.
pub const DRAWING_CALLS: &[(&str, Stroke)] = &[
    ("blit", Stroke::Plain),
    ("circle", Stroke::Plain),
    ("circle_fill", Stroke::Plain),
    ("clear", Stroke::Plain),
    ("ellipse", Stroke::Plain),
    ("ellipse_fill", Stroke::Plain),
    ("flood", Stroke::Flood),
    ("line", Stroke::Plain),
    ("map", Stroke::Plain),
    ("nine_slice", Stroke::Plain),
    ("pixel", Stroke::Plain),
    ("polygon", Stroke::Plain),
    ("polygon_fill", Stroke::Plain),
    ("rect", Stroke::Plain),
    ("rect_fill", Stroke::Plain),
    ("shift_rows", Stroke::Shift),
    ("sprite", Stroke::Plain),
    ("text", Stroke::Plain),
    ("textured_line", Stroke::Plain),
    ("textured_triangle", Stroke::Plain),
    ("tile", Stroke::Plain),
    ("triangle", Stroke::Plain),
    ("triangle_fill", Stroke::Plain),
];

/// Pays for a call that may draw on all of the target. Most draw far less, so the price is low: it
/// only has to bring the next look at the clock within a fraction of a second.
#[inline(always)]
pub fn burn_for_drawing(call: &Call, machine: &Machine) {
    call.burn(machine.gfx.target_area() / 512);
}

/// The arguments `x, y`, starting at a position.
#[inline(always)]
fn point(call: &Call, position: usize) -> Result<(i32, i32)> {
    Ok((read::coord(call.arg(position, "x"))?, read::coord(call.arg(position + 1, "y"))?))
}

fn clear(call: &Call, machine: &mut Machine) -> Result {
    burn_for_drawing(call, machine);
    machine.gfx.clear(call.arg(1, "color").optional(read::ink)?.unwrap_or(TRANSPARENT));
    Ok(())
}

fn camera(call: &Call, machine: &mut Machine) -> Result {
    let (x, y) = if call.count() == 0 { (0, 0) } else { point(call, 1)? };
    machine.gfx.camera(x, y);
    Ok(())
}

fn clip(call: &Call, machine: &mut Machine) -> Result {
    if call.count() == 0 {
        machine.gfx.reset_clip();
    } else {
        let (x, y) = point(call, 1)?;
        let width = read::coord(call.arg(3, "width"))?;
        let height = read::coord(call.arg(4, "height"))?;
        machine.gfx.clip(x, y, width, height);
    }
    Ok(())
}

fn swap(call: &Call, machine: &mut Machine) -> Result {
    if call.count() == 0 {
        machine.gfx.reset_swaps();
    } else {
        let from = read::color(call.arg(1, "from"))?;
        let to = read::color(call.arg(2, "to"))?;
        let count = call.arg(3, "count").optional(read::whole)?.unwrap_or(1);
        // A run ends where the palette does.
        for (from, to) in (from..=255).zip(to..=255).take(count.max(0) as usize) {
            machine.gfx.swap(from, to);
        }
    }
    Ok(())
}

fn palette(call: &Call, machine: &mut Machine) -> Result<u32> {
    let index = read::color(call.arg(1, "index"))?;
    if let Some(rgb) = call.arg(2, "rgb").optional(read::rgb)? {
        machine.gfx.set_palette(index, rgb);
    }
    Ok(machine.gfx.palette(index))
}

/// A player's file is not the author's mistake, so its fault is a result and not an error.
fn picture(call: &Call, machine: &mut Machine) -> Result<(Option<ImageId>, Option<String>)> {
    let art = &*machine.edition.art;
    let name = call.arg(1, "name").str()?;
    if art.is_photo_unread(name) {
        // A phone's photo can take longer to decode than a frame may run. The answer is kept.
        _ = call.pause_timer(|| art.photo(name));
    }
    match machine.load_picture(name) {
        Ok(image) => Ok((Some(image), None)),
        Err(problem) => Ok((None, Some(problem))),
    }
}

fn duration(call: &Call, machine: &mut Machine) -> Result<u32> {
    let durations = &machine.gfx.animation(read::image(call.arg(1, "image"))?)?.durations;
    let index = call.arg(2, "index");
    match durations.get((read::coord(index)? as usize).wrapping_sub(1)) {
        Some(&duration) => Ok(duration),
        None => Err(index.must_be(&format!("a frame from 1 to {}", durations.len()))),
    }
}

fn cell(call: &Call, machine: &Machine) -> Result<Cell> {
    let map = read::map(call.arg(1, "map"))?;
    let (x, y) = point(call, 2)?;
    Ok(machine.gfx.map_get(map, x, y, call.arg(4, "layer").optional(read::string)?)?)
}

fn set_cell(call: &Call, machine: &mut Machine) -> Result {
    let map = read::map(call.arg(1, "map"))?;
    let (x, y) = point(call, 2)?;
    let tile = read::tile(call.arg(4, "tile"))?;
    let layer = call.arg(5, "layer").optional(read::string)?;
    let [flip_x, flip_y, diagonal] =
        call.arg(6, "options").options(["flip_x", "flip_y", "flip_diagonal"])?;
    let cell = Cell::new(tile, [flip_x.flag()?, flip_y.flag()?, diagonal.flag()?]);
    Ok(machine.gfx.map_set(map, x, y, cell, layer)?)
}
