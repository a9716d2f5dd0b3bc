//! `gfx`: making and drawing images, and what an image handle offers.

use cartwheel_core::Machine;
use cartwheel_sdk::gfx::{BlitOptions, ImageId, ImageOptions};

use super::gfx::{burn_for_drawing, cell, color, coordinate, coordinates, scale};
use crate::args::{Arg, describe};
use crate::vm::{Binding, Call, Class, Handle, Held, Result};

pub(super) const BINDINGS: &[Binding] = &[
    Binding::new("gfx.image", load),
    Binding::new("gfx.image_from", image_from),
    Binding::new("gfx.new_image", new_image),
    Binding::new("gfx.picture", picture),
    Binding::new("gfx.target", target),
    Binding::quick("gfx.blit", blit),
    Binding::quick("gfx.sprite", sprite),
];

pub(super) static IMAGE: Class = Class {
    name: "image",
    fields: &["width", "height", "cells", "cell_width", "cell_height"],
    field,
    methods: &[
        Binding::new("image:frame", frame),
        Binding::new("image:duration", duration),
        Binding::new("image:tag", tag),
        Binding::new("image:tags", tags),
    ],
};

#[inline(always)]
fn image(arg: Arg) -> Result<ImageId> {
    arg.handle(&IMAGE).map(ImageId)
}

fn handle(id: ImageId) -> Handle {
    Handle(&IMAGE, id.0)
}

pub(super) fn blit_options(arg: Arg) -> Result<BlitOptions> {
    let [flip_x, flip_y, size, angle, tint] =
        arg.options(["flip_x", "flip_y", "scale", "angle", "tint"])?;
    // Whole turns go first, while the number still has all its digits.
    let turn = angle.optional(Arg::number)?.map_or(0.0, |angle| angle % std::f64::consts::TAU);
    if turn.is_nan() {
        return Err(angle.must_be("a finite number"));
    }
    Ok(BlitOptions {
        flip_x: flip_x.flag()?,
        flip_y: flip_y.flag()?,
        scale: scale(size)?,
        angle: turn as f32,
        tint: tint.optional(color)?,
    })
}

fn sheet_options(call: &Call, arg: Arg) -> Result<ImageOptions> {
    let [size] = arg.options(["cell"])?;
    Ok(ImageOptions { cell: cell(call, size)?, layer: None })
}

fn load(call: &Call, machine: &mut Machine) -> Result<Handle> {
    let path = call.arg(1, "path").str()?;
    let [size, layer] = call.arg(2, "options").options(["cell", "layer"])?;
    let layer = layer.optional(Arg::str)?.map(str::to_owned);
    let options = ImageOptions { cell: cell(call, size)?, layer };
    Ok(handle(machine.gfx.image(&*machine.edition.art, path, &options)?))
}

fn image_from(call: &Call, machine: &mut Machine) -> Result<Handle> {
    let text = call.arg(1, "text").str()?;
    let legend = call.arg(2, "colors");
    let mut colors = Vec::new();
    for (key, value) in legend.table()?.sorted_entries() {
        // A list gives the colours of the digits 1 to 9.
        let Ok(Ok(letter)) = legend.with(key).text().map(str::parse::<char>) else {
            return Err(format!("the key {} of colors is not one character", describe(key)).into());
        };
        let Ok(color) = color(legend.with(value)) else {
            let found = describe(value);
            return Err(format!(
                "colors[\"{letter}\"] must be a colour from 0 to 255, not {found}"
            )
            .into());
        };
        colors.push((letter, color));
    }
    let options = sheet_options(call, call.arg(3, "options"))?;
    Ok(handle(machine.gfx.image_from(text, &colors, &options)?))
}

fn new_image(call: &Call, machine: &mut Machine) -> Result<Handle> {
    let [width, height] = coordinates(call, 1, ["width", "height"])?;
    let options = sheet_options(call, call.arg(3, "options"))?;
    Ok(handle(machine.gfx.new_image(width, height, &options)?))
}

/// A player's file is not the author's mistake, so its fault is a result and not an error.
fn picture(call: &Call, machine: &mut Machine) -> Result<(Option<Handle>, Option<String>)> {
    let art = &*machine.edition.art;
    let name = call.arg(1, "name").str()?;
    if art.is_photo_unread(name) {
        // A phone's photo can take longer to decode than a frame may run. The answer is kept.
        _ = call.pause_timer(|| art.photo(name));
    }
    let loaded = machine.load_picture(name);
    Ok((loaded.as_ref().ok().copied().map(handle), loaded.err()))
}

fn target(call: &Call, machine: &mut Machine) -> Result {
    Ok(machine.gfx.target(call.arg(1, "image").optional(image)?)?)
}

fn blit(call: &Call, machine: &mut Machine) -> Result {
    burn_for_drawing(call, machine);
    let id = image(call.arg(1, "image"))?;
    let [x, y] = coordinates(call, 2, ["x", "y"])?;
    let options = call.arg(4, "options").optional(blit_options)?.unwrap_or_default();
    Ok(machine.gfx.blit(id, x, y, &options)?)
}

fn sprite(call: &Call, machine: &mut Machine) -> Result {
    burn_for_drawing(call, machine);
    let id = image(call.arg(1, "image"))?;
    let [index, x, y] = coordinates(call, 2, ["index", "x", "y"])?;
    let options = call.arg(5, "options").optional(blit_options)?.unwrap_or_default();
    Ok(machine.gfx.sprite(id, index, x, y, &options)?)
}

fn field(call: &Call, machine: &mut Machine, id: u32, name: &str) -> Result<Held> {
    let info = machine.gfx.image_info(ImageId(id))?;
    let value = match name {
        "width" => info.width,
        "height" => info.height,
        "cells" => info.cells,
        "cell_width" => info.cell_width,
        _ => info.cell_height,
    };
    Ok(call.hold(value))
}

fn frame(call: &Call, machine: &mut Machine) -> Result<i32> {
    let id = image(call.arg(1, "image"))?;
    let tag = call.arg(2, "tag").optional(Arg::str)?;
    let time = call.arg(3, "time").floor()?.max(0) as u64;
    Ok(machine.gfx.image_frame(id, tag, time)?)
}

fn duration(call: &Call, machine: &mut Machine) -> Result<u32> {
    let durations = &machine.gfx.animation(image(call.arg(1, "image"))?)?.durations;
    let index = call.arg(2, "index");
    let duration = durations.get((coordinate(index)? as usize).wrapping_sub(1));
    duration
        .copied()
        .ok_or_else(|| index.must_be(&format!("a frame from 1 to {}", durations.len())))
}

fn tag(call: &Call, machine: &mut Machine) -> Result<(u32, u32)> {
    let tag = machine.gfx.tag(image(call.arg(1, "image"))?, call.arg(2, "name").str()?)?;
    Ok((tag.first, tag.last))
}

fn tags(call: &Call, machine: &mut Machine) -> Result<Vec<String>> {
    let animation = machine.gfx.animation(image(call.arg(1, "image"))?)?;
    Ok(animation.tags.iter().map(|tag| tag.name.clone()).collect())
}
