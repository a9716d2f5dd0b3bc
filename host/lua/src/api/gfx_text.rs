//! `gfx`: text and fonts.

use cartwheel_core::Machine;
use cartwheel_sdk::gfx::{Align, Font, FontId, FontOptions, TextOptions};

use super::gfx::{burn_for_drawing, cell, color, coordinate, coordinates, scale};
use crate::args::Arg;
use crate::vm::{Binding, Call, Class, Handle, Held, Result};

pub(super) const BINDINGS: &[Binding] = &[
    Binding::quick("gfx.text", text),
    Binding::quick("gfx.text_size", text_size),
    Binding::new("gfx.font", load),
];

pub(super) static FONT: Class =
    Class { name: "font", fields: &["height"], field: height, methods: &[] };

fn font(arg: Arg) -> Result<Font> {
    match arg.value.as_bytes() {
        Some(b"normal") => Ok(Font::Normal),
        Some(b"small") => Ok(Font::Small),
        _ => match arg.handle(&FONT) {
            Ok(id) => Ok(Font::Custom(FontId(id))),
            Err(_) => Err(arg.must_be("\"normal\", \"small\" or a font")),
        },
    }
}

fn text_options(arg: Arg) -> Result<TextOptions> {
    const ALIGNS: [(&str, Align); 3] =
        [("left", Align::Left), ("center", Align::Center), ("right", Align::Right)];
    let [face, align, size, wrap, outline, shadow] =
        arg.options(["font", "align", "scale", "wrap", "outline", "shadow"])?;
    Ok(TextOptions {
        font: face.optional(font)?.unwrap_or_default(),
        align: align.optional(|align| align.choice(&ALIGNS))?.unwrap_or_default(),
        scale: scale(size)?,
        wrap: wrap.optional(coordinate)?,
        outline: outline.optional(color)?,
        shadow: shadow.optional(color)?,
    })
}

fn text(call: &Call, machine: &mut Machine) -> Result {
    burn_for_drawing(call, machine);
    let text = call.arg(1, "text").text()?;
    let [x, y] = coordinates(call, 2, ["x", "y"])?;
    let color = color(call.arg(4, "color"))?;
    let options = text_options(call.arg(5, "options"))?;
    Ok(machine.gfx.text(text, x, y, color, &options)?)
}

fn text_size(call: &Call, machine: &mut Machine) -> Result<(i32, i32)> {
    let text = call.arg(1, "text").text()?;
    Ok(machine.gfx.text_size(text, &text_options(call.arg(2, "options"))?)?)
}

fn load(call: &Call, machine: &mut Machine) -> Result<Handle> {
    let path = call.arg(1, "path").str()?;
    let [size, chars, proportional] =
        call.arg(2, "options").options(["cell", "chars", "proportional"])?;
    let chars = chars.optional(Arg::str)?.map(str::to_owned);
    let options =
        FontOptions { cell: cell(call, size)?, chars, proportional: proportional.flag()? };
    Ok(Handle(&FONT, machine.gfx.font(&*machine.edition.art, path, &options)?.0))
}

fn height(call: &Call, machine: &mut Machine, id: u32, _: &str) -> Result<Held> {
    let options = TextOptions { font: Font::Custom(FontId(id)), ..TextOptions::default() };
    Ok(call.hold(machine.gfx.text_size("", &options)?.1))
}
