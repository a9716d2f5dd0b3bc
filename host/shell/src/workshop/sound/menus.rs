//! What the buttons and menus do, and the dialogs that they open.

use cartwheel_formats::sounds::writer::{Change, Kind};

use super::presets::{self, BASS, DRUMS, INSTRUMENTS, Instrument, LEAD, PRESETS, Preset};
use super::roll::NOTE_LENGTHS;
use super::score::{Parameter, Score, Ticks, WHOLE};
use super::{SoundEditor, toolbar};
use crate::workshop::dialogs::{Answer, ListDialog, TextDialog, confirm};
use crate::workshop::project::Project;
use crate::workshop::ui::Ui;

const NEW_TEMPO: f64 = 120.0;
/// A new tune just fills the piano roll.
const NEW_BARS: Ticks = 2;

#[derive(Clone)]
pub enum Action {
    OpenMenu(Menu),
    Show(Kind),
    Open(String),
    ChooseTrack(usize),
    Play,
    Stop,
    NewEffect(&'static Preset),
    NewTune,
    Duplicate,
    AskToDelete,
    Make(Change),
    UsePreset(&'static Preset),
    Randomise,
    Mutate,
    UseInstrument(&'static Instrument),
    SetNoteLength(Ticks),
    /// Writes out a short track for as long as it is heard.
    FillTrack,
    /// Follows the whole tune with a copy of itself.
    Double,
}

#[derive(Clone, Copy)]
pub enum Menu {
    Sounds,
    NewEffect,
    NewTrack,
    Presets,
    Instruments,
    NoteLengths,
    More,
}

pub enum Dialog {
    Menu {
        list: ListDialog,
        actions: Vec<Action>,
    },
    /// Asks for the name of a new sound, which these changes then make.
    Name {
        entry: TextDialog,
        changes: Vec<Change>,
    },
    Delete,
}

impl SoundEditor {
    pub(super) fn act(&mut self, action: Action, ui: &mut Ui, project: &mut Project) {
        match action {
            Action::OpenMenu(menu) => self.dialog = self.menu(menu, ui),
            Action::Show(kind) if kind != self.kind => {
                let name = std::mem::take(&mut self.other_name);
                self.other_name = self.name().into();
                self.open(kind, &name, project);
            }
            Action::Open(name) => {
                self.open(self.kind, &name, project);
                self.hear_effect();
            }
            Action::Play => self.play(project),
            Action::Stop => project.console.chimes.preview.stop(),
            Action::NewEffect(preset) => {
                let tracks = vec![preset.roll(&mut self.random)];
                self.ask_name(ui, &preset.name.to_lowercase(), vec![Change::Add(tracks)]);
            }
            Action::NewTune => {
                let tracks = [LEAD, BASS, DRUMS].map(|it| it.new_track(NEW_TEMPO, WHOLE, NEW_BARS));
                self.ask_name(ui, "theme", vec![Change::Add(tracks.into())]);
            }
            Action::AskToDelete => self.dialog = Some(Dialog::Delete),
            Action::SetNoteLength(length) => self.roll.note_length = length,
            _ => self.act_on_selection(action, ui),
        }
    }

    fn act_on_selection(&mut self, action: Action, ui: &mut Ui) {
        let Some(selection) = &mut self.selection else { return };
        let random = &mut self.random;
        let sound = selection.sound.clone();
        match action {
            Action::ChooseTrack(track) => self.choose_track(track),
            Action::Duplicate => {
                let tracks = sound.scores.iter().map(|score| score.text.clone()).collect();
                let mut changes = vec![Change::Add(tracks)];
                if sound.kind == Kind::Tune && !sound.tune.looping {
                    changes.push(Change::SetLooping(false));
                }
                self.ask_name(ui, &sound.name, changes);
            }
            Action::Make(change) => selection.edit = Some(Ok(change)),
            Action::UsePreset(preset) => selection.edit_track(Score::parse(preset.roll(random))),
            Action::Randomise => selection.edit_track(Score::parse(presets::random_effect(random))),
            Action::Mutate => selection.edit_settings(|it| presets::mutated(it, random)),
            Action::UseInstrument(instrument) => {
                selection.edit_settings(|settings| instrument.applied_to(settings));
            }
            Action::FillTrack => selection.edit_track(selection.score().repeated(sound.length())),
            Action::Double => selection.edit_all(|score| match score.length == sound.length() {
                true => score.repeated(2 * score.length),
                false => Ok(score.clone()),
            }),
            _ => {}
        }
    }

    fn menu(&mut self, menu: Menu, ui: &Ui) -> Option<Dialog> {
        let selection = self.selection.as_ref()?;
        let sound = &selection.sound;
        let mut items: Vec<(String, Action)> = Vec::new();
        let mut add = |label: &str, action| items.push((label.into(), action));
        let mut chosen = "";
        let title = match menu {
            Menu::Sounds => {
                for name in self.library.names(self.kind) {
                    add(&name, Action::Open(name.clone()));
                }
                chosen = &sound.name;
                if self.kind == Kind::Tune { ui.say("Tunes") } else { ui.say("Effects") }
            }
            Menu::NewEffect => {
                for preset in &PRESETS {
                    add(ui.say(preset.name), Action::NewEffect(preset));
                }
                ui.say("New effect")
            }
            Menu::Presets => {
                for preset in &PRESETS {
                    add(ui.say(preset.name), Action::UsePreset(preset));
                }
                ui.say("Preset")
            }
            Menu::NewTrack if self.kind == Kind::Effect => {
                for preset in &PRESETS {
                    let track = preset.roll(&mut self.random);
                    add(ui.say(preset.name), Action::Make(Change::AddTrack(track)));
                }
                ui.say("Add a track")
            }
            Menu::NewTrack => {
                let tempo = selection.value(Parameter::Tempo);
                for instrument in &INSTRUMENTS {
                    let track = instrument.new_track(tempo, selection.score().bar, sound.bars());
                    add(ui.say(instrument.name), Action::Make(Change::AddTrack(track)));
                }
                ui.say("Add a track")
            }
            Menu::Instruments => {
                for instrument in &INSTRUMENTS {
                    add(ui.say(instrument.name), Action::UseInstrument(instrument));
                }
                chosen = ui.say(toolbar::instrument_name(selection));
                ui.say("The track's instrument")
            }
            Menu::NoteLengths => {
                for (division, name) in NOTE_LENGTHS {
                    let label = format!("1/{division}  {}", ui.say(name));
                    add(&label, Action::SetNoteLength(WHOLE / division));
                }
                ui.say("The length of new notes")
            }
            Menu::More => {
                if self.kind == Kind::Tune {
                    let label = match sound.tune.looping {
                        true => ui.say("Play once, as a jingle"),
                        false => ui.say("Play in a loop"),
                    };
                    add(label, Action::Make(Change::SetLooping(!sound.tune.looping)));
                }
                if !sound.scores.is_empty() {
                    if sound.tune.looping && selection.score().length < sound.length() {
                        add(ui.say("Write this track out to the end"), Action::FillTrack);
                    }
                    add(ui.say("Make it twice as long, with a copy"), Action::Double);
                    add(ui.say("Copy it under a new name"), Action::Duplicate);
                }
                if sound.scores.len() > 1 {
                    let label = ui.fill("Remove track {}", &[&(selection.track + 1)]);
                    add(&label, Action::Make(Change::RemoveTrack(selection.track)));
                }
                add(&ui.fill("Delete {}", &[&sound.name]), Action::AskToDelete);
                ui.say("More")
            }
        };
        let (labels, actions): (Vec<_>, _) = items.into_iter().unzip();
        let chosen = labels.iter().position(|label| label == chosen);
        Some(Dialog::Menu { list: ListDialog::new(title, labels, chosen), actions })
    }

    fn ask_name(&mut self, ui: &Ui, stem: &str, changes: Vec<Change>) {
        let taken = self.library.names(self.kind);
        let mut name = stem.to_owned();
        let mut number = 1;
        while taken.contains(&name) {
            number += 1;
            name = format!("{stem}_{number}");
        }
        let entry = TextDialog::new(ui.say("Its name in your code"), &name);
        self.dialog = Some(Dialog::Name { entry, changes });
    }

    pub(super) fn show_dialog(&mut self, ui: &mut Ui, project: &mut Project) {
        let Some(mut dialog) = self.dialog.take() else { return };
        let is_open = match &mut dialog {
            Dialog::Menu { list, actions } => {
                let answer = list.show(ui);
                if let Answer::Given(index) = answer {
                    self.act(actions[index].clone(), ui, project);
                }
                answer == Answer::Waiting
            }
            Dialog::Name { entry, changes } => match entry.show(ui) {
                Answer::Given(name) => {
                    entry.complaint = self.fault_in_name(name.trim(), ui).map(String::from);
                    if entry.complaint.is_none() {
                        self.add_sound(name.trim(), changes, project);
                    }
                    entry.complaint.is_some()
                }
                answer => answer == Answer::Waiting,
            },
            Dialog::Delete => {
                let title = ui.fill("Delete {}", &[&self.name()]);
                let text = ui.say("If your code still plays it, the game will stop with an error.");
                let answer = confirm(ui, &title, text, ui.say("Delete it"));
                if answer == Answer::Given(()) {
                    self.act(Action::Make(Change::Delete), ui, project);
                }
                answer == Answer::Waiting
            }
        };
        if is_open {
            self.dialog = Some(dialog);
        }
    }

    fn fault_in_name(&self, name: &str, ui: &Ui) -> Option<&'static str> {
        if name.is_empty() {
            return Some(ui.say("It needs a name"));
        }
        let is_taken = self.library.names(self.kind).iter().any(|other| other == name);
        is_taken.then(|| ui.say("There is a sound of that name"))
    }
}
