//! What the editor shows when there is nothing to edit.

use cartwheel_core::Fault;
use cartwheel_formats::sounds::writer::Kind;

use super::menus::Action;
use super::presets::PRESETS;
use crate::ui::Area;
use crate::ui::theme::*;
use crate::workshop::ui::Ui;

/// Offers to make a cart's first effect or tune.
pub fn first_sound(ui: &mut Ui, kind: Kind) -> Option<Action> {
    if kind == Kind::Tune {
        ui.painter.centred(ui.say("This cart has no tunes yet."), 128, 84, TEXT);
        let is_clicked = ui.button(Area::new(78, 104, 100, 22), ui.say("New tune"), true);
        return is_clicked.then_some(Action::NewTune);
    }
    ui.painter.centred(ui.say("Choose a sound for your first effect."), 128, 56, TEXT);
    let mut action = None;
    for (index, preset) in (0..).zip(&PRESETS) {
        let area = Area::new(36 + index % 2 * 94, 76 + index / 2 * 26, 90, 22);
        if ui.button(area, ui.say(preset.name), false) {
            action = Some(Action::NewEffect(preset));
        }
    }
    action
}

pub fn fault(ui: &mut Ui, fault: &Fault) {
    let text = ui.say("The sounds cannot be edited here until this is mended in a text editor:");
    let height = ui.painter.paragraph(text, Area::new(10, 30, 236, 40), TEXT);
    ui.painter.paragraph(&fault.to_string(), Area::new(10, 38 + height, 236, 120), BAD);
}

pub fn recording(ui: &mut Ui) {
    let text =
        ui.say("This is a recording. You can listen to it here, but it has no notes or sliders.");
    ui.painter.paragraph(text, Area::new(10, 100, 236, 60), SOFT);
}
