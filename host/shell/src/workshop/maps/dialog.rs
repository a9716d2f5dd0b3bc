//! The dialogs about an open map, and what their answers do.

use super::desk::Desk;
use super::form::{Form, Purpose};
use super::layers;
use super::object::ObjectIndex;
use super::open_map::{LayerKind, Version};
use super::palette::Palette;
use super::workspace::Tools;
use crate::workshop::dialogs::{self, Answer, ListDialog, TextDialog, frame};
use crate::workshop::ui::Ui;

/// What a name is being asked for.
#[derive(Clone, Copy)]
pub enum Naming {
    NewTileLayer,
    NewObjectLayer,
    Layer(usize),
    Object(ObjectIndex),
    Class(ObjectIndex),
}

pub enum Dialog {
    /// The list of layers, and the first row of it that is in sight.
    Layers {
        first: usize,
    },
    Name(TextDialog, Naming),
    /// The map's tilesets, and then the choice to add one.
    Tilesets(ListDialog),
    /// The palette, with more room.
    Tiles,
    Form(Form),
    Lua,
}

impl Dialog {
    pub fn name(title: &str, suggestion: &str, naming: Naming) -> Self {
        Self::Name(TextDialog::new(title, suggestion), naming)
    }

    pub fn tilesets(ui: &Ui, version: &Version, chosen: usize) -> Self {
        let mut names =
            version.document.as_ref().map(|own| own.tileset_names()).unwrap_or_default();
        let chosen = (chosen < names.len()).then_some(chosen);
        names.push(ui.say("Add a tileset...").into());
        Self::Tilesets(ListDialog::new(ui.say("Tilesets"), names, chosen))
    }

    /// Shows it, and gives the dialog for the next frame.
    pub fn show(mut self, ui: &mut Ui, desk: &mut Desk, tools: &mut Tools) -> Option<Self> {
        let map = desk.version.map.clone();
        match &mut self {
            Self::Layers { first } => return layers::show(ui, desk, *first),
            Self::Name(dialog, naming) => match dialog.show(ui) {
                Answer::Waiting => return Some(self),
                Answer::Given(name) => give_name(desk, *naming, name.trim()),
                Answer::Cancelled => {}
            },
            Self::Tilesets(list) => match list.show(ui) {
                Answer::Waiting => return Some(self),
                Answer::Given(index) if index + 1 == list.items.len() => {
                    let form =
                        Form::new(Purpose::AddTileset, desk.project, map.layout.cell, (1, 1));
                    return Some(Self::Form(form));
                }
                Answer::Given(index) => tools.palette = Palette::of(&map, index),
                Answer::Cancelled => {}
            },
            Self::Tiles => {
                let inside = frame(ui, ui.say("Click a tile, or drag over several"), 172)?;
                if !tools.palette.tiles(ui, &map, inside) {
                    return Some(self);
                }
                tools.tiles.use_brush();
            }
            Self::Form(form) => match form.show(ui, desk.project) {
                Answer::Waiting => return Some(self),
                Answer::Given(()) => {
                    if form.purpose == Purpose::Grow {
                        desk.try_change(|edit| edit.grow(&map, form.size.0, form.size.1));
                    } else if let Some(tileset) = form.tileset()
                        && desk.change(|edit| edit.add_tileset(&map, &tileset))
                    {
                        tools.palette = Palette::of(&desk.version.map, map.tilesets.len());
                    }
                }
                Answer::Cancelled => {}
            },
            Self::Lua => return show_lua(ui, &desk.version).then_some(self),
        }
        None
    }
}

fn give_name(desk: &mut Desk, naming: Naming, name: &str) {
    let is_saved = desk.try_change(|edit| {
        match naming {
            Naming::NewTileLayer => edit.add_tile_layer(name)?,
            Naming::NewObjectLayer => edit.add_object_layer(name),
            Naming::Layer(layer) => edit.set_layer(layer, "name", name),
            Naming::Object(at) => edit.set_object(at.layer, at.index, "name", name),
            Naming::Class(at) => edit.set_class(at.layer, at.index, name),
        }
        Ok(())
    });
    if is_saved && matches!(naming, Naming::NewTileLayer | Naming::NewObjectLayer) {
        desk.viewpoint.layer = desk.version.map.layers.len() - 1;
    }
}

/// Shows the code that uses the map, and says whether that is still wanted.
fn show_lua(ui: &mut Ui, version: &Version) -> bool {
    let mut more = Vec::new();
    if (0..version.map.layers.len()).any(|layer| version.kind(layer) == LayerKind::Objects) {
        let code = "for _, it in ipairs(map:objects()) do\n  print(it.class, it.x, it.y)\nend";
        more.push((ui.say("Objects are for your code to use:"), code));
    }
    let loading = format!("local map = gfx.tilemap({:?})", version.path);
    dialogs::show_lua(ui, &loading, "gfx.map(map, 0, 0)", &more)
}
