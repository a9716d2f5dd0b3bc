//! The two rows of controls at the top: one for the sound, and one for its tracks.

use cartwheel_formats::sounds::writer::Kind;

use super::glyphs::{DOTS, NOTES, SLIDERS, STOP};
use super::menus::{Action, Menu};
use super::presets::{DRUMS, INSTRUMENTS};
use super::score::Parameter;
use super::selection::Selection;
use super::sliders::{VOLUME, WAVE_NAMES};
use super::{most_tracks, roll};
use crate::ui::Area;
use crate::ui::theme::INK;
use crate::workshop::glyphs::{PLAY, PLUS};
use crate::workshop::ui::Ui;

/// The room for the tracks' buttons, and the one that adds a track.
const TRACKS_WIDTH: i32 = 88;

/// The row that chooses a sound and plays it.
pub fn sound_row(ui: &mut Ui, kind: Kind, name: Option<&str>, can_stop: bool) -> Option<Action> {
    let place = |x, width| Area::new(x, 19, width, 14);
    let mut action = None;
    if ui.button(place(2, 44), ui.say("Effects"), kind == Kind::Effect) {
        action = Some(Action::Show(Kind::Effect));
    }
    if ui.button(place(47, 38), ui.say("Tunes"), kind == Kind::Tune) {
        action = Some(Action::Show(Kind::Tune));
    }
    let Some(name) = name else { return action };
    if ui.menu_button(place(89, 100), name) {
        action = Some(Action::OpenMenu(Menu::Sounds));
    }
    let (tip, new) = match kind {
        Kind::Effect => (ui.say("New effect"), Action::OpenMenu(Menu::NewEffect)),
        Kind::Tune => (ui.say("New tune"), Action::NewTune),
    };
    if ui.icon_button(place(191, 15), PLUS, tip, false) {
        action = Some(new);
    }
    if ui.icon_button(place(207, 15), DOTS, ui.say("More"), false) {
        action = Some(Action::OpenMenu(Menu::More));
    }
    let (glyph, tip, play) = match can_stop {
        true => (STOP, ui.say("Stop listening"), Action::Stop),
        false => (PLAY, ui.say("Listen"), Action::Play),
    };
    if ui.icon_button(place(224, 30), glyph, tip, true) {
        action = Some(play);
    }
    action
}

/// The row that chooses a track and changes it as a whole.
pub fn track_row(ui: &mut Ui, selection: &mut Selection, shows_notes: &mut bool) -> Option<Action> {
    let place = |x, width| Area::new(x, 35, width, 14);
    let mut action = None;
    let kind = selection.sound.kind;
    let count = selection.sound.scores.len();
    let has_room = count < most_tracks(kind);
    let width = (TRACKS_WIDTH / (count as i32 + i32::from(has_room))).min(16);
    for track in 0..count {
        let area = place(2 + track as i32 * width, width - 1);
        let color = roll::track_color(track);
        let number = (track + 1).to_string();
        if track == selection.track {
            ui.painter.round(area, color);
            ui.painter.centred(&number, area.x + area.width / 2, area.y + 1, INK);
        } else {
            ui.button(area, &number, false);
            ui.painter.fill(Area::new(area.x + 1, area.bottom() - 2, area.width - 2, 2), color);
        }
        ui.tip(area, &ui.fill("Track {}", &[&number]));
        if ui.clicked(area) {
            action = Some(Action::ChooseTrack(track));
        }
    }
    let after_tracks = place(2 + count as i32 * width, width - 1);
    if has_room && ui.icon_button(after_tracks, PLUS, ui.say("Add a track"), false) {
        action = Some(Action::OpenMenu(Menu::NewTrack));
    }

    if kind == Kind::Effect {
        let buttons = [
            (
                place(90, 43),
                "Preset",
                "Start this track again from a preset",
                Action::OpenMenu(Menu::Presets),
            ),
            (place(134, 60), "Randomise", "Make this track anew, by chance", Action::Randomise),
            (place(195, 43), "Mutate", "Change this track a little", Action::Mutate),
        ];
        for (area, label, tip, asked) in buttons {
            ui.tip(area, ui.say(tip));
            if ui.button(area, ui.say(label), false) {
                action = Some(asked);
            }
        }
    } else {
        let area = place(90, 76);
        ui.tip(area, ui.say("The track's instrument"));
        if ui.menu_button(area, ui.say(instrument_name(selection))) {
            action = Some(Action::OpenMenu(Menu::Instruments));
        }
        VOLUME.show(ui, place(168, 69), selection);
    }

    let (glyph, tip) = match shows_notes {
        true => (SLIDERS, ui.say("Show the sliders")),
        false => (NOTES, ui.say("Show the notes")),
    };
    *shows_notes ^= ui.icon_button(place(239, 15), glyph, tip, false);
    action
}

/// The name of the track's instrument, or else of its wave.
pub fn instrument_name(selection: &Selection) -> &'static str {
    let settings = selection.note().settings;
    match INSTRUMENTS.iter().find(|it| it.applied_to(settings) == settings) {
        Some(instrument) => instrument.name,
        None if selection.score().is_drums => DRUMS.name,
        None => WAVE_NAMES[settings[Parameter::Wave] as usize],
    }
}
