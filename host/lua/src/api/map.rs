//! `gfx`: loading and drawing Tiled maps, and what a map handle offers.

use cartwheel_core::Machine;
use cartwheel_sdk::Value;
use cartwheel_sdk::gfx::{Cell, MapId, MapOptions};

use super::gfx::{burn_for_drawing, coordinates};
use super::gfx_image::blit_options;
use crate::args::Arg;
use crate::vm::{Binding, Call, Class, Handle, Held, Result};

pub(super) const BINDINGS: &[Binding] = &[
    Binding::new("gfx.tilemap", load),
    Binding::new("gfx.map", draw),
    Binding::quick("gfx.tile", draw_tile),
];

pub(super) static MAP: Class = Class {
    name: "map",
    fields: &["width", "height", "cell_width", "cell_height", "left", "top"],
    field,
    methods: &[
        Binding::quick("map:get", |call, machine| Ok(cell(call, machine)?.tile())),
        Binding::quick("map:flips", |call, machine| {
            Ok(<(bool, bool, bool)>::from(cell(call, machine)?.flips()))
        }),
        Binding::new("map:set", set),
        Binding::new("map:reset", |call, machine| Ok(machine.gfx.map_reset(map(call)?)?)),
        Binding::new("map:layers", |call, machine| Ok(machine.gfx.map_layers(map(call)?)?)),
        Binding::new("map:objects", objects),
        Binding::new("map:properties", properties),
        Binding::new("map:tile_properties", tile_properties),
    ],
};

fn map(call: &Call) -> Result<MapId> {
    call.arg(1, "map").handle(&MAP).map(MapId)
}

fn layer(call: &Call, position: usize) -> Result<Option<&str>> {
    call.arg(position, "layer").optional(Arg::str)
}

fn tile(call: &Call, position: usize) -> Result<u32> {
    let arg = call.arg(position, "tile");
    let tile = u32::try_from(arg.integer()?).ok().filter(|&tile| Cell(tile).tile() == tile);
    tile.ok_or_else(|| arg.must_be("a tile's number, or 0"))
}

fn load(call: &Call, machine: &mut Machine) -> Result<Handle> {
    let path = call.arg(1, "path").str()?;
    Ok(Handle(&MAP, machine.gfx.tilemap(&*machine.edition.art, path)?.0))
}

fn draw(call: &Call, machine: &mut Machine) -> Result {
    let id = map(call)?;
    let [x, y] = coordinates(call, 2, ["x", "y"])?;
    let [layer] = call.arg(4, "options").options(["layer"])?;
    let options = MapOptions { layer: layer.optional(Arg::str)?.map(str::to_owned) };
    Ok(machine.gfx.map(id, x, y, &options)?)
}

fn draw_tile(call: &Call, machine: &mut Machine) -> Result {
    burn_for_drawing(call, machine);
    let id = map(call)?;
    let tile = tile(call, 2)?;
    let [x, y] = coordinates(call, 3, ["x", "y"])?;
    Ok(machine.gfx.tile(id, tile, x, y, &blit_options(call.arg(5, "options"))?)?)
}

fn field(call: &Call, machine: &mut Machine, id: u32, name: &str) -> Result<Held> {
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

fn cell(call: &Call, machine: &Machine) -> Result<Cell> {
    let id = map(call)?;
    let [x, y] = coordinates(call, 2, ["x", "y"])?;
    Ok(machine.gfx.map_get(id, x, y, layer(call, 4)?)?)
}

fn set(call: &Call, machine: &mut Machine) -> Result {
    let id = map(call)?;
    let [x, y] = coordinates(call, 2, ["x", "y"])?;
    let tile = tile(call, 4)?;
    let [flip_x, flip_y, diagonal] =
        call.arg(6, "options").options(["flip_x", "flip_y", "flip_diagonal"])?;
    let cell = Cell::new(tile, [flip_x.flag()?, flip_y.flag()?, diagonal.flag()?]);
    Ok(machine.gfx.map_set(id, x, y, cell, layer(call, 5)?)?)
}

fn objects(call: &Call, machine: &mut Machine) -> Result<Value> {
    Ok(machine.gfx.map_objects(map(call)?, layer(call, 2)?)?)
}

fn properties(call: &Call, machine: &mut Machine) -> Result<Value> {
    Ok(machine.gfx.map_properties(map(call)?, layer(call, 2)?)?)
}

fn tile_properties(call: &Call, machine: &mut Machine) -> Result<Value> {
    Ok(machine.gfx.tile_properties(map(call)?, tile(call, 2)?)?)
}
