//! The rules panel: every rule of any cart, beside the game or over it. Each change shows at once.

mod memory;
mod presets;
mod rows;
mod values;

use cartwheel_runtime::game::Game;

use super::text::TextScreen;
use super::{Listening, Outcome, Place, Screen};
use crate::action::Action;
use crate::console::ConsoleState;
use crate::input::{Device, Nav};
use crate::play::Play;
use crate::ui::theme::*;
use crate::ui::{Area, Change, Chime, Hints, Icon, LINE, List, Painter, Response, Row};
use crate::ui::{TALL_ROW, Tone, width_of};
use rows::{Item, rows};

pub use memory::{PanelMemory, edit_rules};

const TITLE_HEIGHT: i32 = 20;
const ROWS: usize = 9;
const HELP_LINES: i32 = 3;
const SEARCH_LIMIT: usize = 40;
/// For how many frames a panel over the game makes way for the change that it has just made.
const PEEK_FRAMES: u32 = 50;

pub struct RulesPanel {
    list: List,
    hints: Hints,
    /// Whether letters go to the search.
    is_typing: bool,
    /// Frames since the last command, and whether that changed a value.
    rested: u32,
    has_changed: bool,
}

impl RulesPanel {
    pub fn open() -> Box<dyn Screen> {
        let mut list = List::new(TALL_ROW);
        // The first row is the search.
        list.cursor = 1;
        let hints = Hints::default();
        Box::new(Self { list, hints, is_typing: false, rested: 0, has_changed: false })
    }

    /// The panel, and the list inside it.
    fn layout(&self, console: &ConsoleState) -> (Area, Area) {
        let panel = if console.is_docked { Area::SIDE } else { Area::centred(204, 222) };
        (
            panel,
            Area::new(panel.x + 3, panel.y + TITLE_HEIGHT, panel.width - 6, self.list.height(ROWS)),
        )
    }

    /// Whether only the chosen row shows, so that the game under the panel can be seen.
    fn is_peeking(&self, console: &ConsoleState) -> bool {
        let is_looping = console.game().is_some_and(Game::is_looping);
        let peeks = if self.rested < PEEK_FRAMES { self.has_changed } else { is_looping };
        !console.is_docked && (peeks || self.list.is_sliding())
    }

    /// Takes a command that belongs to the search, and says whether it was one.
    fn search(&mut self, nav: &Nav, memory: &mut PanelMemory) -> bool {
        match *nav {
            Nav::Type(letter) if memory.search.chars().count() < SEARCH_LIMIT => {
                memory.search.push(letter);
            }
            Nav::Erase => drop(memory.search.pop()),
            Nav::Back if self.is_typing || !memory.search.is_empty() => {
                memory.search.clear();
                self.is_typing = false;
            }
            Nav::Confirm | Nav::Down if self.is_typing => {
                self.is_typing = false;
                self.list.cursor = 1;
                return true;
            }
            Nav::Point(..) | Nav::Type(_) if self.is_typing => {}
            Nav::Release => return false,
            _ => {
                self.is_typing = false;
                return false;
            }
        }
        self.list.cursor = 0;
        true
    }

    fn change(&mut self, row: Row<Item>, change: Change, console: &mut ConsoleState) -> Outcome {
        let open = |screen: TextScreen| Outcome::Open(Box::new(screen));
        match row.item {
            Item::Nothing => return Outcome::Close,
            Item::Search if console.device == Device::Pad => {
                return open(TextScreen::for_search(console));
            }
            Item::Search => self.is_typing = true,
            Item::Heading(key) => {
                if let Some(Play { panel, .. }) = &mut console.play
                    && !panel.toggled.remove(&key)
                {
                    panel.toggled.insert(key);
                }
            }
            Item::Rule(rule, value) if change == Change::Confirm && values::is_typed(&rule) => {
                return open(TextScreen::for_rule(rule, row.label, &value));
            }
            Item::Rule(rule, value) => {
                if let Some(value) = values::changed(&rule, &value, change) {
                    let name = &rule.name;
                    let adjusting = value.as_f64().map(|_| name.as_str());
                    self.has_changed =
                        edit_rules(console, adjusting, |it| it.set_rule(name, value));
                }
            }
            Item::Preset => {
                self.has_changed = edit_rules(console, None, |game| presets::cycle(game, change));
            }
            Item::SavePreset => return open(TextScreen::for_preset(console)),
            Item::DeletePreset(name) => {
                if let Some(game) = console.game_mut() {
                    game.delete_own_preset(&name);
                }
            }
            Item::SaveFile => presets::save_file(console),
            Item::CopyLink => presets::ask_for_link(console),
            Item::Write => {
                if let Some(Err(fault)) = console.game_mut().map(Game::write_rules) {
                    console.warn(fault.to_string());
                } else {
                    console.notices.show(Tone::Done, console.fill("Saved {}", &[&"rules.toml"]));
                }
            }
            Item::Reset => _ = edit_rules(console, None, Game::reset_rules),
        }
        Outcome::Stay
    }

    fn draw_footer(&mut self, painter: &mut Painter, line: Area, console: &ConsoleState) {
        let mut hints = Vec::new();
        if !console.panel_has_keys && console.play.as_ref().is_some_and(Play::is_frozen) {
            let middle = line.x + line.width / 2;
            painter.centred(console.say("Press a button to play on"), middle, line.y, ACCENT);
        } else if !console.panel_has_keys {
            hints.push((Nav::Switch, console.say("Use the keys here")));
        } else if console.is_docked && console.device != Device::Pad {
            hints
                .extend([(Nav::Switch, console.say("Play on")), (Nav::Back, console.say("Close"))]);
        } else {
            hints.extend([(Nav::Undo, console.say("Undo")), (Nav::Back, console.say("Close"))]);
        }
        self.hints.draw(painter, &hints, console.device, line);
    }
}

fn undo_button(panel: Area, console: &ConsoleState) -> Area {
    let width = width_of(console.say("Undo")) + 16;
    Area::new(panel.close_button().x - width - 4, panel.y + 2, width, 14)
}

impl Screen for RulesPanel {
    fn place(&self) -> Place {
        Place::Rules
    }

    fn listening(&self) -> Listening {
        if self.is_typing { Listening::Text } else { Listening::Commands }
    }

    fn handle(&mut self, nav: &Nav, console: &mut ConsoleState) -> Outcome {
        let (panel, list) = self.layout(console);
        let nav = match *nav {
            Nav::Click(x, y) if undo_button(panel, console).holds(x, y) => Nav::Undo,
            Nav::Click(x, y) if panel.close_button().holds(x, y) => return Outcome::Close,
            _ => self.hints.resolve(nav),
        };
        let Some(play) = &mut console.play else { return Outcome::Close };
        if matches!(nav, Nav::Up | Nav::Down | Nav::Click(..)) {
            play.panel.adjusting = None;
        }
        self.rested = 0;
        self.has_changed = false;
        if self.search(&nav, &mut play.panel) {
            return Outcome::Stay;
        }
        match nav {
            Nav::Back => return Outcome::Close,
            Nav::Switch => return Outcome::Do(Action::Rules),
            Nav::Undo => memory::undo(console),
            _ => {}
        }
        let mut rows = rows(console);
        match self.list.handle(&nav, &rows, list) {
            Response::Nothing => {}
            // The pointer comes and goes while the game plays, and should not be heard over it.
            Response::Moved if !console.panel_has_keys => {}
            Response::Moved => console.chimes.play(Chime::Move),
            Response::Changed(index, change) => {
                console.chimes.play_change(change);
                return self.change(rows.swap_remove(index), change, console);
            }
        }
        Outcome::Stay
    }

    fn tick(&mut self, _console: &mut ConsoleState) -> Outcome {
        self.rested = self.rested.saturating_add(1);
        Outcome::Stay
    }

    fn draw(&mut self, painter: &mut Painter, console: &ConsoleState) {
        let Some(play) = &console.play else { return };
        let mut rows = rows(console);
        let (panel, list) = self.layout(console);
        if let Some(row) = rows.get(self.list.cursor).filter(|_| self.is_peeking(console)) {
            let line = self.list.row_area(self.list.cursor, list);
            painter.plate(line.inset(-2), PANEL, EDGE);
            return row.draw(painter, line, Some(line.width));
        }
        if self.is_typing {
            let caret = if painter.time % 40 < 24 { "_" } else { "" };
            rows[0].label = format!("{}{caret}", play.panel.search);
        }
        painter.panel(panel, PANEL, Icon::Sliders, console.say("Rules"));
        let undo = undo_button(panel, console);
        let color = if play.panel.can_undo() { TEXT } else { EDGE };
        painter.icon(Icon::Undo, undo.x + 2, undo.y + 4, color);
        painter.text(console.say("Undo"), undo.x + 12, undo.y + 1, color);
        self.list.draw(painter, &rows, list);

        let help = Area::new(list.x + 4, list.bottom() + 2, list.width - 8, HELP_LINES * LINE);
        for y in [help.y - 1, help.bottom() + 3] {
            painter.fill(Area::new(panel.x + 1, y, panel.width - 2, 1), SELECTED);
        }
        if let Some(row) = rows.get(self.list.cursor) {
            painter.pages(&row.help, help, SOFT, self.rested);
        }
        self.draw_footer(painter, Area { y: help.bottom() + 6, ..panel }, console);
    }
}
