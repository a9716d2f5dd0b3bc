//! Screens that ask for text: the player's name for a score, one for a preset of their own,
//! or a rule's value.

use cartwheel_core::{Contest, Rule, Score};
use cartwheel_formats::rules::parse_setting;
use cartwheel_sdk::Value;

use super::scores::{contest_name, draw_table};
use super::{Listening, Outcome, Place, Screen};
use crate::console::ConsoleState;
use crate::input::{Device, Nav};
use crate::ui::theme::*;
use crate::ui::{Area, Chime, Edit, Entry, Icon, LINE, Painter, Tone};

const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789- ";
const VALUE_LETTERS: &str = "abcdefghijklmnopqrstuvwxyz0123456789. ";
const COLUMNS: usize = 10;
const SCORE_PANEL: Area = Area::centred(212, 184);
const TEXT_PANEL: Area = Area::centred(212, 116);
/// A confirmation this soon was meant for the game.
const DEAF_FRAMES: u32 = 20;

/// Where a panel's grid of letters is.
fn grid(panel: Area) -> Area {
    Area::new(panel.x + 7, panel.bottom() - 71, 200, 52)
}

/// Takes a command for a name. Gives `Some(false)` if the player backs out.
fn enter(entry: &mut Entry, nav: &Nav, panel: Area, console: &mut ConsoleState) -> Option<bool> {
    if panel.is_closed_by(nav) {
        return Some(false);
    }
    match entry.handle(nav, grid(panel), console.device == Device::Keyboard) {
        Edit::Finished => return Some(true),
        Edit::Changed => console.chimes.play(Chime::Move),
        Edit::Nothing => {}
    }
    None
}

fn draw_letters(entry: &Entry, painter: &mut Painter, panel: Area, console: &ConsoleState) {
    entry.draw_grid(painter, grid(panel));
    let advice = match console.device {
        Device::Keyboard => console.say("Type, then press Enter."),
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
}

impl NameScreen {
    /// The screen for the score that is waiting for a name, if one is.
    pub fn new(console: &ConsoleState) -> Option<Self> {
        let (contest, score) = console.game()?.pending_score()?.clone();
        let entry = Entry::new(&score.name, 10, LETTERS, COLUMNS);
        Some(Self { contest, score, entry, age: 0 })
    }
}

impl Screen for NameScreen {
    fn place(&self) -> Place {
        Place::Name
    }

    fn listening(&self) -> Listening {
        Listening::Text
    }

    fn handle(&mut self, nav: &Nav, console: &mut ConsoleState) -> Outcome {
        let stray = matches!(nav, Nav::Confirm | Nav::Click(..) | Nav::Type(' '))
            || *nav == Nav::Back && console.device == Device::Pad;
        if stray && self.age < DEAF_FRAMES {
            return Outcome::Stay;
        }
        if matches!(nav, Nav::Type(_)) {
            self.age = DEAF_FRAMES;
        }
        // However the screen is left, the score takes the name that it shows.
        enter(&mut self.entry, nav, SCORE_PANEL, console).map_or(Outcome::Stay, |_| Outcome::Close)
    }

    fn tick(&mut self, _console: &mut ConsoleState) -> Outcome {
        self.age = self.age.saturating_add(1);
        Outcome::Stay
    }

    fn closing(&mut self, console: &mut ConsoleState) {
        let name = Some(self.entry.text.trim()).filter(|name| !name.is_empty());
        if let Some(game) = console.game_mut() {
            game.name_score(name);
        }
    }

    fn draw(&mut self, painter: &mut Painter, console: &ConsoleState) {
        let Some(game) = console.game() else { return };
        let area = SCORE_PANEL;
        let contest = &self.contest;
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

/// Takes a rule's value or, with no rule, the name for a preset of the player's own.
pub struct TextScreen {
    rule: Option<Box<Rule>>,
    entry: Entry,
}

impl TextScreen {
    pub fn for_preset(console: &ConsoleState) -> Self {
        let own = console.game().map(|game| game.own_presets());
        let mut names = (1..).map(|number| console.fill("mine {}", &[&number]));
        let free = names.find(|name| own.is_none_or(|own| !own.contains_key(name)));
        Self { rule: None, entry: Entry::new(&free.unwrap_or_default(), 16, LETTERS, COLUMNS) }
    }

    pub fn for_rule(rule: Box<Rule>, value: &Value) -> Self {
        let text = value.as_str().map_or_else(|| value.to_string(), String::from);
        let longest = text.chars().count().max(200);
        Self { rule: Some(rule), entry: Entry::new(&text, longest, VALUE_LETTERS, COLUMNS) }
    }
}

impl Screen for TextScreen {
    fn place(&self) -> Place {
        Place::Name
    }

    fn listening(&self) -> Listening {
        Listening::Text
    }

    fn handle(&mut self, nav: &Nav, console: &mut ConsoleState) -> Outcome {
        let Some(finished) = enter(&mut self.entry, nav, TEXT_PANEL, console) else {
            return Outcome::Stay;
        };
        let Some(game) = console.game_mut().filter(|_| finished) else { return Outcome::Close };
        let text = self.entry.text.as_str();
        let taken = match &self.rule {
            Some(rule) if rule.default.as_str().is_some() => {
                game.set_rule(&rule.name, Value::Text(text.into()))
            }
            Some(rule) => game.set_rule(&rule.name, parse_setting(rule, text)),
            None => game.save_own_preset(text.trim()),
        };
        game.preview();
        if let Err(fault) = taken {
            console.warn(fault.to_string());
            return Outcome::Stay;
        }
        if self.rule.is_none() {
            console.notices.show(Tone::Done, console.fill("Saved {}", &[&text.trim()]));
        }
        Outcome::Close
    }

    fn draw(&mut self, painter: &mut Painter, console: &ConsoleState) {
        let area = TEXT_PANEL;
        match &self.rule {
            Some(rule) => painter.panel(area, PANEL, Icon::Sliders, &rule.name),
            None => painter.panel(area, PANEL, Icon::Star, console.say("Save as a preset")),
        }
        let field = Area::new(area.x + 7, area.y + 24, area.width - 14, LINE + 4);
        painter.plate(field, PANEL, ACCENT);
        self.entry.draw_text(painter, field.x + 5, field.y + 2, field.width - 10);
        draw_letters(&self.entry, painter, area, console);
    }
}
