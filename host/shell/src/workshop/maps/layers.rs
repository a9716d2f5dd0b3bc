//! The list of a map's layers, top first.

use super::desk::Desk;
use super::dialog::{Dialog, Naming};
use super::glyphs;
use super::open_map::{LayerKind, Version};
use crate::ui::theme::*;
use crate::ui::{Area, LINE};
use crate::workshop::dialogs::frame;
use crate::workshop::glyphs as shared;
use crate::workshop::ui::Ui;

const MOST_ROWS: usize = 12;
const BUTTONS_HEIGHT: i32 = 20;

/// The list, scrolled to the chosen layer.
pub fn open(desk: &Desk) -> Dialog {
    let row = order(&desk.version).iter().position(|layer| *layer == desk.viewpoint.layer);
    Dialog::Layers { first: row.unwrap_or(0).saturating_sub(MOST_ROWS / 2) }
}

/// The layers from the top down, each group above its contents.
fn order(version: &Version) -> Vec<usize> {
    let mut order: Vec<usize> = (0..version.map.layers.len()).collect();
    order.sort_by_cached_key(|&layer| {
        let mut path: Vec<_> = version.lineage(layer).map(std::cmp::Reverse).collect();
        path.reverse();
        path
    });
    order
}

/// Shows the list, scrolled to the row `first`, and gives the dialog for the next frame.
pub fn show(ui: &mut Ui, desk: &mut Desk, mut first: usize) -> Option<Dialog> {
    let version = desk.version.clone();
    let layers = &version.map.layers;
    let is_writable = version.document.is_ok();
    let height = layers.len().clamp(1, MOST_ROWS) as i32 * LINE;
    let inside = frame(
        ui,
        ui.say("Layers, top first"),
        height + if is_writable { BUTTONS_HEIGHT } else { 0 },
    )?;
    let list = ui.scroll(Area { height, ..inside }, &mut first, layers.len());

    let mut is_chosen = false;
    for (place, &layer) in order(&version).iter().skip(first).take(MOST_ROWS).enumerate() {
        is_chosen |=
            row(ui, desk, layer, Area { y: list.y + place as i32 * LINE, height: LINE, ..list });
    }
    if !is_writable {
        return (!is_chosen).then_some(Dialog::Layers { first });
    }

    let button = |x: i32, width: i32| Area::new(inside.x + x, inside.bottom() - 15, width, 15);
    let unused = |stem: &str| {
        let mut names = (1..).map(|number| format!("{stem}{number}"));
        names.find(|name| layers.iter().all(|layer| layer.name != *name)).unwrap_or_default()
    };
    let title = ui.say("The layer's name");
    if ui.button(button(0, 78), ui.say("+ Tiles"), false) {
        return Some(Dialog::name(title, &unused("tiles"), Naming::NewTileLayer));
    }
    if ui.button(button(81, 78), ui.say("+ Objects"), false) {
        return Some(Dialog::name(title, &unused("objects"), Naming::NewObjectLayer));
    }
    let chosen = desk.viewpoint.layer;
    if let Some(layer) = layers.get(chosen) {
        if ui.icon_button(button(166, 18), shared::PENCIL, ui.say("Rename the chosen layer"), false)
        {
            return Some(Dialog::name(title, &layer.name, Naming::Layer(chosen)));
        }
        if ui.icon_button(button(186, 18), shared::BIN, ui.say("Delete the chosen layer"), false) {
            desk.change(|edit| edit.remove_layer(chosen));
            return None;
        }
    }
    (!is_chosen).then_some(Dialog::Layers { first })
}

/// Shows one layer, and says whether it has been chosen.
fn row(ui: &mut Ui, desk: &mut Desk, layer: usize, area: Area) -> bool {
    let version = desk.version.clone();
    let name = &version.map.layers[layer].name;
    let eye = Area { width: 18, ..area };
    let is_open = desk.eye(layer);
    let (glyph, tip) = match is_open {
        true => (glyphs::EYE, ui.fill("Hide {} while editing", &[name])),
        false => (glyphs::SHUT_EYE, ui.fill("Show {} while editing", &[name])),
    };
    if ui.icon_button(eye, glyph, &tip, false) {
        desk.set_eye(layer, !is_open);
    }

    let rest = Area { x: eye.right(), width: area.width - eye.width, ..area };
    if ui.hovers(rest) {
        ui.painter.round(rest, SELECTED);
    }
    let ink = if layer == desk.viewpoint.layer {
        ACCENT
    } else if desk.is_shown(layer) {
        TEXT
    } else {
        DIM
    };
    let depth = version.lineage(layer).count().min(8) as i32 - 1;
    let icon = Area { x: rest.x + 8 * depth, width: 13, ..rest };
    let glyph = match version.kind(layer) {
        LayerKind::Tiles => glyphs::GRID,
        LayerKind::Objects => glyphs::POINT,
        LayerKind::Picture => glyphs::PICTURE,
        LayerKind::Group => glyphs::FOLDER,
    };
    ui.glyph(icon, glyph, SOFT);
    ui.painter.text_within(name, icon.right() + 2, area.y, rest.right() - icon.right() - 4, ink);
    if ui.clicked(rest) {
        desk.viewpoint.layer = layer;
    }
    ui.clicked(rest)
}
