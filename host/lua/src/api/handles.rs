//! Images, fonts and maps as Lua values, and their fields.

use cartwheel_core::Machine;
use cartwheel_sdk::gfx::{Font, FontId, ImageId, MapId, TextOptions};

use crate::vm::{Call, Class, Handle, Held, Lua, Result, ToLua, Val};

pub static CLASSES: [&Class; 3] = [&IMAGE, &FONT, &MAP];

pub static IMAGE: Class = Class {
    name: "image",
    fields: &["width", "height", "cells", "cell_width", "cell_height"],
    field: image_field,
};

pub static FONT: Class = Class { name: "font", fields: &["height"], field: font_height };

pub static MAP: Class = Class {
    name: "map",
    fields: &["width", "height", "cell_width", "cell_height", "left", "top"],
    field: map_field,
};

impl ToLua for ImageId {
    fn to_lua(self, lua: &Lua) -> Val<'_> {
        Handle(&IMAGE, self.0).to_lua(lua)
    }
}

impl ToLua for FontId {
    fn to_lua(self, lua: &Lua) -> Val<'_> {
        Handle(&FONT, self.0).to_lua(lua)
    }
}

impl ToLua for MapId {
    fn to_lua(self, lua: &Lua) -> Val<'_> {
        Handle(&MAP, self.0).to_lua(lua)
    }
}

fn image_field(call: &Call, machine: &mut Machine, id: u32, name: &str) -> Result<Held> {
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

fn font_height(call: &Call, machine: &mut Machine, id: u32, _: &str) -> Result<Held> {
    let options = TextOptions { font: Font::Custom(FontId(id)), ..TextOptions::default() };
    let (_, height) = machine.gfx.text_size("", &options)?;
    Ok(call.hold(height))
}

fn map_field(call: &Call, machine: &mut Machine, id: u32, name: &str) -> Result<Held> {
    let info = machine.gfx.map_info(MapId(id))?;
    let value = match name {
        "width" => info.width,
        "height" => info.height,
        "cell_width" => info.cell_width,
        "cell_height" => info.cell_height,
        "left" => info.left,
        _ => info.top,
    };
    Ok(call.hold(value))
}
