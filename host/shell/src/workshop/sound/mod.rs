//! The sound editor: sliders for effects, and a piano roll for tunes.
//!
//! The text of `sounds.toml` is the only model. A control asks for a change, that is written into the
//! text, and all that is shown and heard is then read back from it.

mod glyphs;
mod library;
mod menus;
mod presets;
mod roll;
mod saving;
mod score;
mod selection;
mod sliders;
mod start;
mod toolbar;
mod waveform;

use cartwheel_core::Random;
use cartwheel_core::audio::{CHANNELS, MUSIC_CHANNELS, Part, Track};
use cartwheel_formats::sounds::FILE;
use cartwheel_formats::sounds::writer::Kind;

use super::Editor;
use super::files::Step;
use super::project::Project;
use super::ui::Ui;
use crate::ui::theme::*;
use crate::ui::{Area, LINE, wrapped};
use library::{Library, Sound};
use menus::{Action, Dialog};
use roll::Roll;
use score::{Note, Refusal};
use selection::Selection;
use waveform::Waveform;

/// The fewest frames between two previews, so that a drag is heard as sounds and not as a buzz.
const HEARING_INTERVAL: u32 = 8;
/// Frames between two readings of a faulty file. It may be a recording that has to be mended.
const RETRY_INTERVAL: u32 = 60;

pub struct SoundEditor {
    library: Library,
    kind: Kind,
    /// There is none if the cart has no sound of this kind.
    selection: Option<Selection>,
    /// The sound of the other kind that was shown last.
    other_name: String,
    shows_notes: bool,
    roll: Roll,
    waveform: Waveform,
    dialog: Option<Dialog>,
    /// Why the last edit was not made.
    refusal: Option<Refusal>,
    frames_since_heard: u32,
    random: Random,
}

impl Default for SoundEditor {
    fn default() -> Self {
        Self {
            library: Library::default(),
            kind: Kind::Effect,
            selection: None,
            other_name: String::new(),
            shows_notes: false,
            roll: Roll::default(),
            waveform: Waveform::default(),
            dialog: None,
            refusal: None,
            frames_since_heard: u32::MAX,
            random: Random::new(0),
        }
    }
}

impl Editor for SoundEditor {
    fn frame(&mut self, ui: &mut Ui, project: &mut Project) {
        project.console.chimes.preview.attend();
        // The shell has no clock, so the moment of a click is what makes one session differ from the next.
        self.random.bits();
        if ui.pointer.pressed {
            self.refusal = None;
        }
        self.follow_file(project, ui.painter.time.is_multiple_of(RETRY_INTERVAL));
        if let Some(fault) = &self.library.fault {
            return start::fault(ui, fault);
        }

        if let Some(action) = self.show(ui, project) {
            self.act(action, ui, project);
        }
        self.show_refusal(ui);
        self.show_dialog(ui, project);
        self.save_edit(project);
        self.hear(project);
        if let Some(selection) = self.selection.as_mut().filter(|_| !ui.pointer.is_down) {
            selection.before_drag = selection.sound.clone();
        }
    }

    fn file(&self) -> Option<&str> {
        Some(FILE)
    }

    /// All the sounds share one history, so a step shows the sound that it changes.
    fn step(&mut self, project: &mut Project, step: Step) {
        let before = std::mem::take(&mut self.library.written);
        project.step(FILE, step);
        let bytes = project.read(FILE);
        self.take_library(Library::read(project, bytes), project);
        let changed = self.library.written.iter().find(|sound| !before.contains(sound)).cloned();
        if let Some(sound) = changed {
            if sound.kind != self.kind || sound.name != self.name() {
                self.open(sound.kind, &sound.name, project);
            }
            self.hear_effect();
        }
    }
}

impl SoundEditor {
    fn name(&self) -> &str {
        self.selection.as_ref().map_or("", |selection| &selection.sound.name)
    }

    fn show(&mut self, ui: &mut Ui, project: &mut Project) -> Option<Action> {
        let preview = &mut project.console.chimes.preview;
        let Some(selection) = &mut self.selection else {
            return toolbar::sound_row(ui, self.kind, None, false)
                .or(start::first_sound(ui, self.kind));
        };
        let sound = selection.sound.clone();
        let position = preview.position();
        let heard_for = f64::from(self.frames_since_heard) / 60.0;
        let playing_at = (preview.is_playing() && position.is_none()).then_some(heard_for);
        // A short effect can be played again and again, so only a long one offers to stop.
        let can_stop = position.is_some() || playing_at.is_some_and(|seconds| seconds > 2.0);
        let mut action = toolbar::sound_row(ui, self.kind, Some(&sound.name), can_stop);

        if sound.scores.is_empty() {
            self.waveform.show(ui, &sound.tune.parts, playing_at);
            start::recording(ui);
        } else {
            action = toolbar::track_row(ui, selection, &mut self.shows_notes).or(action);
            if self.shows_notes {
                action = self.roll.show(ui, selection, preview).or(action);
            } else if self.kind == Kind::Effect {
                self.waveform.show(ui, &sound.tune.parts, playing_at);
                self.waveform.show_pitch(ui, selection.score());
            } else {
                self.waveform.show(ui, &sample(&selection.note()), playing_at);
            }
            if !self.shows_notes {
                sliders::show(ui, selection);
            }
        }
        if !self.shows_notes && ui.clicked(waveform::AREA) {
            selection.wants_hearing = true;
        }

        ui.help(ui.fill("In your code: {}", &[&call_of(&sound, project)]));
        action
    }

    fn show_refusal(&self, ui: &mut Ui) {
        let selection = self.selection.as_ref().filter(|_| self.shows_notes);
        let score = selection.and_then(|it| it.sound.scores.get(it.track));
        let read_only = score.and_then(|score| score.read_only.as_ref());
        let text = match self.refusal.as_ref().or(read_only) {
            None => return,
            Some(Refusal::OddLengths) => {
                ui.say("Read-only: a track has notes that fit no grid, such as c11.").into()
            }
            Some(Refusal::TooLong) => {
                ui.say("Read-only: there are too many notes to edit here.").into()
            }
            Some(Refusal::Unwritable) => {
                ui.say("Not changed: the notation cannot say that.").into()
            }
            Some(Refusal::Invalid(why)) => ui.fill("Not changed: {}", &[why]),
        };
        let height = wrapped(&text, 200).len().min(4) as i32 * (LINE + 1);
        let area = Area::new(36, 66, 208, height + 6);
        ui.painter.plate(area, BAD_PANEL, BAD_EDGE);
        ui.painter.paragraph(&text, Area::new(area.x + 4, area.y + 3, 200, height), TEXT);
    }

    fn open(&mut self, kind: Kind, name: &str, project: &mut Project) {
        project.console.chimes.preview.stop();
        self.kind = kind;
        self.selection = self.library.sound(kind, name).map(Selection::new);
        self.shows_notes = kind == Kind::Tune;
        self.roll = Roll::new(kind);
        self.choose_track(0);
    }

    fn choose_track(&mut self, track: usize) {
        let Some(selection) = &mut self.selection else { return };
        if let Some(score) = selection.sound.scores.get(track) {
            self.roll.look_at(score);
            selection.track = track;
            selection.note_start = None;
        }
    }

    fn play(&mut self, project: &mut Project) {
        match &self.selection {
            Some(Selection { sound, .. }) if sound.kind == Kind::Tune => {
                self.roll.play(sound, &mut project.console.chimes.preview);
            }
            _ => self.hear_effect(),
        }
    }

    /// An effect is heard whenever it is chosen or changed. A tune waits to be played.
    fn hear_effect(&mut self) {
        if let Some(selection) = &mut self.selection {
            selection.wants_hearing |= self.kind == Kind::Effect;
        }
    }

    fn hear(&mut self, project: &mut Project) {
        self.frames_since_heard = self.frames_since_heard.saturating_add(1);
        let Some(selection) = &mut self.selection else { return };
        if self.frames_since_heard < HEARING_INTERVAL
            || !std::mem::take(&mut selection.wants_hearing)
        {
            return;
        }
        let parts = match self.kind == Kind::Effect || selection.sound.scores.is_empty() {
            true => selection.sound.tune.parts.clone(),
            false => sample(&selection.note()),
        };
        project.console.chimes.preview.play_effect(parts);
        self.frames_since_heard = 0;
    }
}

/// The line of code that plays a sound.
fn call_of(sound: &Sound, project: &Project) -> String {
    let is_rust = project.game().files().peek("Cargo.toml").is_some();
    let function = if sound.kind == Kind::Tune { "music" } else { "play" };
    format!("{}audio.{function}({:?})", if is_rust { "console." } else { "" }, sound.name)
}

fn most_tracks(kind: Kind) -> usize {
    if kind == Kind::Tune { MUSIC_CHANNELS } else { CHANNELS }
}

/// One note, to be played by itself.
fn sample(note: &Note) -> Vec<Part> {
    Track::parse(&note.sample()).into_iter().map(|track| Part::Track(track.into())).collect()
}
