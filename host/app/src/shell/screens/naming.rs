//! Screens that ask for a name: the player's for a score, or one for a preset of their own.

use cartwheel_core::{Contest, Score};

use super::scores::{contest_name, draw_table};
use super::{Listening, Outcome, Place, Screen};
use crate::shell::console::Console;
use crate::shell::input::{Device, Nav};
use crate::shell::ui::theme::*;
use crate::shell::ui::{Area, Chime, Edit, Entry, Icon, LINE, Painter, Tone};

const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789- ";
const COLUMNS: usize = 10;
const SCORE_PANEL: Area = Area::centred(212, 184);
const PRESET_PANEL: Area = Area::centred(212, 116);
/// A confirmation this soon was meant for the game.
const DEAF_FRAMES: u32 = 20;

/// Where a panel's grid of letters is.
fn grid(panel: Area) -> Area {
    Area::new(panel.x + 7, panel.bottom() - 71, 200, 52)
}

/// Takes a command for a name. Gives `Some(false)` if the player backs out.
fn enter(entry: &mut Entry, nav: &Nav, panel: Area, console: &mut Console) -> Option<bool> {
    if nav.closes(panel) {
        return Some(false);
    }
    match entry.handle(nav, grid(panel), console.device == Device::Keyboard) {
        Edit::Finished => return Some(true),
        Edit::Changed => console.chimes.play(Chime::Move),
        Edit::Nothing => {}
    }
    None
}

fn draw_letters(entry: &Entry, painter: &mut Painter, panel: Area, console: &Console) {
    entry.draw_grid(painter, grid(panel));
    let advice = match console.device {
        Device::Keyboard => console.say("Type a name, then press Enter."),
        _ => console.say("Pick letters, then the tick."),
    };
    painter.centred(advice, panel.x + panel.width / 2, panel.bottom() - LINE - 4, SOFT);
}

/// A new score in its table, with its name being entered.
pub struct NameScreen {
    contest: Contest,
    score: Score,
    entry: Entry,
    age: u32,
    cancelled: bool,
}

impl NameScreen {
    /// The screen for the score that is waiting for a name, if one is.
    pub fn new(console: &Console) -> Option<Self> {
        let (contest, score) = console.game()?.pending_score()?.clone();
        let entry = Entry::new(&score.name, 10, LETTERS, COLUMNS);
        Some(Self { contest, score, entry, age: 0, cancelled: false })
    }
}

impl Screen for NameScreen {
    fn place(&self) -> Place {
        Place::Name
    }

    fn listening(&self) -> Listening {
        Listening::Text
    }

    fn handle(&mut self, nav: &Nav, console: &mut Console) -> Outcome {
        let stray = matches!(nav, Nav::Confirm | Nav::Click(..) | Nav::Type(' '))
            || *nav == Nav::Back && console.device == Device::Pad;
        if stray && self.age < DEAF_FRAMES {
            return Outcome::Stay;
        }
        let Some(finished) = enter(&mut self.entry, nav, SCORE_PANEL, console) else {
            if matches!(nav, Nav::Type(_)) {
                self.age = DEAF_FRAMES;
            }
            return Outcome::Stay;
        };
        self.cancelled = !finished;
        Outcome::Close
    }

    fn tick(&mut self, _console: &mut Console) -> Outcome {
        self.age = self.age.saturating_add(1);
        Outcome::Stay
    }

    fn closing(&mut self, console: &mut Console) {
        let name = Some(self.entry.text.trim()).filter(|name| !name.is_empty() && !self.cancelled);
        if let Some(game) = console.game_mut() {
            game.name_score(name);
        }
    }

    fn draw(&mut self, painter: &mut Painter, console: &Console) {
        let Some(game) = console.game() else { return };
        let (area, contest) = (SCORE_PANEL, &self.contest);
        painter.panel(area, PANEL, Icon::Cup, console.say("A top score!"));
        painter.centred(
            &contest_name(contest, console),
            area.x + area.width / 2,
            area.y + 22,
            TEXT,
        );
        let scores = game.scores().top(&contest.mode, &contest.preset);
        let rank = scores.iter().rposition(|score| *score == self.score);
        let rows = Area::new(area.x + 7, area.y + 38, area.width - 14, 0);
        let field = draw_table(painter, rows, contest, scores, rank);
        if rank.is_some() {
            self.entry.draw_text(painter, field.x, field.y, field.width);
        }
        draw_letters(&self.entry, painter, area, console);
    }
}

/// Names a preset of the player's own.
pub struct PresetNameScreen(Entry);

impl PresetNameScreen {
    pub fn new(console: &Console) -> Self {
        let taken = |name: &String| {
            console.game().is_some_and(|game| game.own_presets().contains_key(name))
        };
        let free =
            (1..).map(|number| console.fill("mine {}", &[&number])).find(|name| !taken(name));
        Self(Entry::new(&free.unwrap_or_default(), 16, LETTERS, COLUMNS))
    }
}

impl Screen for PresetNameScreen {
    fn place(&self) -> Place {
        Place::Name
    }

    fn listening(&self) -> Listening {
        Listening::Text
    }

    fn handle(&mut self, nav: &Nav, console: &mut Console) -> Outcome {
        match (enter(&mut self.0, nav, PRESET_PANEL, console), console.game_mut()) {
            (None, _) => Outcome::Stay,
            (Some(true), Some(game)) => {
                let name = self.0.text.trim();
                if game.save_own_preset(name).is_err() {
                    console.notices.show(Tone::Warning, console.say("Choose another name"));
                    return Outcome::Stay;
                }
                console.notices.show(Tone::Done, console.fill("Saved {}", &[&name]));
                Outcome::Close
            }
            _ => Outcome::Close,
        }
    }

    fn draw(&mut self, painter: &mut Painter, console: &Console) {
        let area = PRESET_PANEL;
        painter.panel(area, PANEL, Icon::Star, console.say("Save as a preset"));
        let field = Area::new(area.x + 7, area.y + 24, area.width - 14, LINE + 4);
        painter.plate(field, PANEL, ACCENT);
        self.0.draw_text(painter, field.x + 5, field.y + 2, field.width - 10);
        draw_letters(&self.0, painter, area, console);
    }
}
