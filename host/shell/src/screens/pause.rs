//! The pause menu, which offers all that the console's keys do.

use cartwheel_runtime::game::Game;

use super::menu::{Page, Shape};
use super::rules::{cycle_preset, preset_row};
use super::{Outcome, Place};
use crate::action::Action;
use crate::console::ConsoleState;
use crate::input::Device;
use crate::ui::{Change, Icon, Row, Widget};

/// The pause menu. Outside a game it has only what makes sense there.
pub struct PausePage {
    pub over_launcher: bool,
}

pub enum Item {
    Do(Action),
    Preset,
    Speed,
    /// One of the cart's own items, from 1.
    Cart(usize),
}

fn row(action: Action, icon: Icon, label: &str, console: &ConsoleState) -> Row<Item> {
    let key = action.key().filter(|_| console.device != Device::Pad);
    let note = key.map(|key| console.labels.key(key)).unwrap_or_default();
    Row::button(Item::Do(action), icon, label).note(note)
}

/// Leaves out the rows that an exported game does not offer.
fn offered(mut rows: Vec<Row<Item>>, console: &ConsoleState) -> Vec<Row<Item>> {
    let offers = console.offers();
    rows.retain(|row| match row.item {
        Item::Do(action) => action.is_among(offers),
        Item::Preset => offers.rules,
        Item::Speed | Item::Cart(_) => true,
    });
    rows
}

fn change(item: Item, change: Change, console: &mut ConsoleState) -> Outcome {
    match (item, &mut console.play) {
        (Item::Do(action), _) => return Outcome::Do(action),
        (Item::Preset, _) => cycle_preset(change, console),
        (Item::Speed, Some(play)) => play.tape.cycle(change),
        (Item::Cart(number), Some(play)) => {
            play.held.next.menu_choice = Some(number);
            return Outcome::Do(Action::Resume);
        }
        _ => {}
    }
    Outcome::Stay
}

impl Page for PausePage {
    type Item = Item;
    const PLACE: Place = Place::Pause;
    const ICON: Icon = Icon::Pause;
    const SHAPE: Shape = Shape { width: 172, rows: 14, help_lines: 0 };

    fn title(&self, console: &ConsoleState) -> String {
        match console.machine() {
            Some(machine) => console.translate(&machine.edition.manifest.title).into(),
            None => console.say("Menu").into(),
        }
    }

    fn rows(&self, console: &ConsoleState) -> Vec<Row<Item>> {
        let row = |action, icon, label| row(action, icon, label, console);
        let resume = if self.over_launcher { console.say("Back") } else { console.say("Resume") };
        let mut rows = vec![row(Action::Resume, Icon::Play, resume)];
        let own = console.session().into_iter().flat_map(|session| &session.machine().menu);
        let own =
            own.zip(1..).map(|(label, number)| (Item::Cart(number), console.translate(label)));
        rows.extend(own.map(|(item, label)| Row::button(item, Icon::Star, label)));
        if console.play.is_some() {
            rows.push(row(Action::Restart, Icon::Restart, console.say("Restart")));
        }
        if console.game().is_some_and(Game::keeps_games) {
            rows.push(row(Action::EarlierGames, Icon::Folder, console.say("Earlier games")));
        }
        if let Some(machine) = console.machine() {
            let preset = preset_row(Item::Preset, console);
            rows.extend(preset.map(|row| Row { icon: Some(Icon::Cart), ..row }));
            rows.push(row(Action::Rules, Icon::Sliders, console.say("Rules")));
            rows.push(row(Action::Timeline, Icon::Clock, console.say("Timeline")));
            if !machine.scores.tables.is_empty() {
                rows.push(row(Action::Scores, Icon::Cup, console.say("Scores")));
            }
        }
        rows.push(row(Action::Controls, Icon::Pad, console.say("Controls")));
        rows.push(row(Action::Settings, Icon::Gear, console.say("Settings")));
        if console.machine().is_some() {
            rows.push(row(Action::Tools, Icon::Camera, console.say("Tools")));
        }
        if !self.over_launcher && console.has_launcher {
            rows.push(row(Action::Launcher, Icon::Left, console.say("Back to the launcher")));
        }
        rows.push(match console.is_page {
            true => row(Action::OpenFile, Icon::Folder, console.say("Open a file")),
            false => row(Action::Quit, Icon::Power, console.say("Quit")),
        });
        offered(rows, console)
    }

    fn change(&mut self, item: Item, how: Change, console: &mut ConsoleState) -> Outcome {
        change(item, how, console)
    }
}

/// The part of the pause menu for captures and for authors.
pub struct ToolsPage;

impl Page for ToolsPage {
    type Item = Item;
    const PLACE: Place = Place::Tools;
    const ICON: Icon = Icon::Camera;
    const SHAPE: Shape = Shape { width: 196, rows: 8, help_lines: 2 };

    fn title(&self, console: &ConsoleState) -> String {
        console.say("Tools").into()
    }

    fn rows(&self, console: &ConsoleState) -> Vec<Row<Item>> {
        let Some(play) = &console.play else { return Vec::new() };
        let row = |action, icon, label| row(action, icon, label, console);
        let looping =
            if play.game.is_looping() { console.say("End the loop") } else { console.say("Loop") };
        let speed = Row::new(Item::Speed, console.say("Speed"), Widget::Choice(play.tape.label()));
        let rows = vec![
            row(Action::Screenshot, Icon::Camera, console.say("Screenshot"))
                .help(console.say("Saves the game's picture.")),
            row(Action::SaveGif, Icon::Save, console.say("Save GIF"))
                .help(console.say("Saves the last ten seconds.")),
            row(Action::SaveReplay, Icon::Save, console.say("Save replay"))
                .help(console.say("Saves the whole session, to watch or to test with.")),
            row(Action::BackUp, Icon::Save, console.say("Back up saves"))
                .help(console.say(
                    "Saves your progress and scores as a file. Drop or open it to load them.",
                )),
            Row { icon: Some(Icon::Forward), ..speed }
                .help(console.say("F9 is slower and F10 is faster.")),
            row(Action::Loop, Icon::Loop, looping).help(
                console.say("Plays the last five seconds again and again, under your edits."),
            ),
            row(Action::Overlay, Icon::Sliders, console.say("Overlay"))
                .help(console.say("Frame time, memory and what the cart prints.")),
            row(Action::Prompt, Icon::Prompt, console.say("Prompt"))
                .help(console.say("Reads and changes the game's variables.")),
        ];
        offered(rows, console)
    }

    fn change(&mut self, item: Item, how: Change, console: &mut ConsoleState) -> Outcome {
        change(item, how, console)
    }
}
