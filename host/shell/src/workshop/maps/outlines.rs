//! Shows a map's objects, which the console itself does not draw.

use cartwheel_sdk::gfx::{Color, Font, TextOptions, text_size};

use super::VIEW;
use super::desk::Desk;
use super::geometry::{Axes, Bounds};
use super::object::{Object, ObjectIndex, Shape};
use super::object_tools::{ObjectTools, handle_area};
use super::view::View;
use crate::ui::Area;
use crate::ui::theme::*;
use crate::workshop::ui::Ui;

const LONGEST_LABEL: usize = 20;

/// An object as it is to be shown.
pub struct Shown<'a> {
    pub object: &'a Object,
    pub axes: Axes,
    is_in_chosen_layer: bool,
    is_selected: bool,
}

/// The objects of the layers that are shown, with the selected or the new one last.
pub fn shown<'a>(desk: &'a Desk, tools: &'a ObjectTools) -> Vec<Shown<'a>> {
    let mut all = Vec::new();
    let mut last = tools.draft.as_ref();
    for (layer, objects) in desk.version.objects.iter().enumerate() {
        if !desk.is_shown(layer) {
            continue;
        }
        let axes = Axes::of(&desk.version.map, layer);
        let is_in_chosen_layer = layer == desk.viewpoint.layer;
        for (index, object) in objects.iter().enumerate() {
            if tools.selected == Some(ObjectIndex { layer, index }) {
                last = last.or(Some(object));
            } else {
                all.push(Shown { object, axes, is_in_chosen_layer, is_selected: false });
            }
        }
    }
    if let Some(object) = last {
        let axes = Axes::of(&desk.version.map, desk.viewpoint.layer);
        all.push(Shown { object, axes, is_in_chosen_layer: true, is_selected: true });
    }
    all
}

pub fn draw(ui: &mut Ui, objects: &[Shown], view: View, shows_handle: bool) {
    ui.painter.canvas.clip(VIEW.x, VIEW.y, VIEW.width, VIEW.height);
    for &Shown { object, ref axes, is_in_chosen_layer, is_selected } in objects {
        // A tile can be seen without an outline or a label.
        let is_tile = matches!(object.shape, Shape::Tile { .. });
        let ink = match (is_selected, is_in_chosen_layer) {
            (true, _) => ACCENT,
            (false, true) => TEXT,
            (false, false) if is_tile => continue,
            (false, false) => DIM,
        };
        let outline = object.outline(axes);
        let points: Vec<_> = outline.iter().map(|point| view.screen_point(*point)).collect();
        let (left, mut top) = view.screen_point(Bounds::around(&outline).least);
        if points.iter().all(|point| *point == points[0]) {
            ui.painter.canvas.circle_fill(left, top, 3, INK);
            ui.painter.canvas.circle_fill(left, top, 2, ink);
            top -= 3;
        } else {
            for (from, to) in points.iter().zip(&points[1..]) {
                ui.painter.canvas.line(from.0, from.1, to.0, to.1, ink);
            }
        }
        if is_selected || is_in_chosen_layer && !is_tile && view.scale() >= 0.5 {
            let text = if object.name.is_empty() { &object.class } else { &object.name };
            label(ui, text, (left, top), ink);
        }
        if let Some(area) = handle_area(object, axes, view).filter(|_| is_selected && shows_handle)
        {
            let knob = Area { width: 7, height: 7, ..area };
            ui.painter.fill(knob, INK);
            ui.painter.fill(knob.inset(1), if ui.hovers(area) { TEXT } else { ACCENT });
        }
    }
    ui.painter.canvas.reset_clip();
}

/// Writes a name above a point.
fn label(ui: &mut Ui, text: &str, (x, y): (i32, i32), ink: Color) {
    if text.is_empty() || !VIEW.inset(-64).holds(x, y) {
        return;
    }
    let text: String =
        text.chars().filter(|letter| !letter.is_control()).take(LONGEST_LABEL).collect();
    // The small font has only ASCII.
    let mut options = TextOptions::default();
    if text.is_ascii() {
        options.font = Font::Small;
    }
    let (width, height) = text_size(&text, &options);
    ui.painter.fill(Area::new(x, y - height - 1, width + 2, height + 1), INK);
    ui.painter.canvas.text(&text, x + 1, y - height, ink, &options);
}
