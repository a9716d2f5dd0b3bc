//! The name, class, position and size of the selected object, on the shelf.

use super::SHELF;
use super::desk::Desk;
use super::dialog::{Dialog, Naming};
use super::geometry::{Axes, Vector};
use super::object::{Object, ObjectIndex};
use crate::ui::Area;
use crate::ui::theme::*;
use crate::workshop::glyphs::PENCIL;
use crate::workshop::ui::Ui;

pub fn show(ui: &mut Ui, desk: &mut Desk, object: &Object, at: ObjectIndex) {
    for (row, label, text, naming) in [
        (0, ui.say("Name"), &object.name, Naming::Object(at)),
        (1, ui.say("Class"), &object.class, Naming::Class(at)),
    ] {
        let field = Area::new(42, SHELF.y + 3 + 17 * row, 188, 15);
        ui.painter.text(label, 4, field.y + 2, SOFT);
        ui.painter.round(field, if ui.hovers(field) { SELECTED } else { INK });
        ui.painter.text_within(text, field.x + 4, field.y + 2, field.width - 20, TEXT);
        ui.glyph(Area { x: field.right() - 15, width: 15, ..field }, PENCIL, SOFT);
        if ui.clicked(Area { x: 0, width: field.right(), ..field }) {
            *desk.dialog = Some(Dialog::name(label, text, naming));
        }
    }

    // These are the numbers that the cart gets.
    let axes = Axes::of(&desk.version.map, at.layer);
    let shown = Object { angle: 0.0, ..object.clone() };
    let corner = shown.point(Vector::default(), &axes);
    let [x, y, width, height] =
        [corner.x, corner.y, shown.size.x, shown.size.y].map(|at| (at * 100.0).round() / 100.0);
    let mut text = format!("x {x}   y {y}");
    if shown.handle(&axes).is_some() {
        text += &format!("   {width} x {height}");
    }
    ui.painter.text_within(&text, 4, SHELF.y + 38, SHELF.width - 8, SOFT);
}
