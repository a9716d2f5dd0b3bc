//! Asks for a line of text for the rules panel: a rule's value, a preset's name or words to find.

use cartwheel_core::Rule;
use cartwheel_formats::rules::parse_setting;
use cartwheel_sdk::Value;

use super::{Listening, Outcome, Place, Screen, edit_rules};
use crate::console::ConsoleState;
use crate::input::{Device, Nav};
use crate::ui::theme::*;
use crate::ui::{Area, Chime, Edit, Entry, Icon, LINE, Painter, Tone};

const LETTERS: &str = "abcdefghijklmnopqrstuvwxyz0123456789.,-_#:!? ";
const DIGITS: &str = "1234567890.-";
const COLUMNS: usize = 12;

enum Purpose {
    Value(Box<Rule>),
    PresetName,
    Search,
}

pub struct TextScreen {
    purpose: Purpose,
    title: String,
    entry: Entry,
}

impl TextScreen {
    pub fn for_preset(console: &ConsoleState) -> Self {
        let own = console.game().map(|game| game.own_presets());
        let mut names = (1..).map(|number| console.fill("Mine {}", &[&number]));
        let free = names.find(|name| own.is_none_or(|own| !own.contains_key(name)));
        let entry = Entry::new(&free.unwrap_or_default(), 16, LETTERS, COLUMNS);
        Self { purpose: Purpose::PresetName, title: console.say("Save as a preset").into(), entry }
    }

    pub fn for_rule(rule: Box<Rule>, label: String, value: &Value) -> Self {
        let text = value.as_str().map_or_else(|| value.to_string(), String::from);
        let letters = if value.as_str().is_some() { LETTERS } else { DIGITS };
        let entry = Entry::new(&text, text.chars().count().max(200), letters, COLUMNS);
        Self { purpose: Purpose::Value(rule), title: label, entry }
    }

    pub fn for_search(console: &ConsoleState) -> Self {
        let entry = Entry::new("", 40, LETTERS, COLUMNS);
        Self { purpose: Purpose::Search, title: console.say("Search").into(), entry }
    }

    /// The panel, and the grid of letters in it.
    fn layout(&self) -> (Area, Area) {
        let panel = Area::centred(218, 64 + self.entry.grid_height());
        (panel, Area::new(panel.x + 7, panel.y + 45, 204, self.entry.grid_height()))
    }

    /// Says whether the text was taken.
    fn finish(&self, console: &mut ConsoleState) -> bool {
        let text = self.entry.text.as_str();
        match &self.purpose {
            Purpose::Value(rule) => edit_rules(console, None, |game| match rule.default {
                Value::Text(_) => game.set_rule(&rule.name, Value::Text(text.into())),
                _ => game.set_rule(&rule.name, parse_setting(rule, text)),
            }),
            Purpose::PresetName => {
                let is_saved = edit_rules(console, None, |game| game.save_own_preset(text.trim()));
                if is_saved {
                    console.notices.show(Tone::Done, console.fill("Saved {}", &[&text.trim()]));
                }
                is_saved
            }
            Purpose::Search => {
                if let Some(play) = &mut console.play {
                    text.clone_into(&mut play.panel.search);
                }
                true
            }
        }
    }
}

impl Screen for TextScreen {
    fn place(&self) -> Place {
        Place::Text
    }

    fn listening(&self) -> Listening {
        Listening::Text
    }

    fn handle(&mut self, nav: &Nav, console: &mut ConsoleState) -> Outcome {
        let (panel, grid) = self.layout();
        if panel.is_closed_by(nav) {
            return Outcome::Close;
        }
        match self.entry.handle(nav, grid, console.device == Device::Keyboard) {
            Edit::Finished if self.finish(console) => return Outcome::Close,
            Edit::Changed => console.chimes.play(Chime::Move),
            _ => {}
        }
        Outcome::Stay
    }

    fn draw(&mut self, painter: &mut Painter, console: &ConsoleState) {
        let (area, grid) = self.layout();
        painter.panel(area, PANEL, Icon::Sliders, &self.title);
        let field = Area::new(area.x + 7, area.y + 24, area.width - 14, LINE + 4);
        painter.plate(field, PANEL, ACCENT);
        self.entry.draw_text(painter, field.x + 5, field.y + 2, field.width - 10);
        self.entry.draw_grid(painter, grid);
        let advice = match console.device {
            Device::Keyboard => console.say("Type, then press Enter."),
            _ => console.say("Pick letters, then the tick."),
        };
        painter.centred(advice, area.x + area.width / 2, area.bottom() - LINE - 4, SOFT);
    }
}
