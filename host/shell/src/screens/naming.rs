//! Asks for the player's name for a new score. It lies along the bottom, so that the game's own
//! result stays in view.

use cartwheel_core::{Contest, Score};
use cartwheel_sdk::gfx::HEIGHT;

use super::{Listening, Outcome, Place, Screen, score_text};
use crate::action::Action;
use crate::console::ConsoleState;
use crate::input::{Control, Device, Nav};
use crate::ui::theme::*;
use crate::ui::{Area, Chime, Edit, Entry, Hints, Icon, LINE, Painter};

const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789- ";
const COLUMNS: usize = 14;
/// Until the game's buttons have been left alone for this many frames, a press is meant for the game.
const QUIET_FRAMES: u32 = 20;

pub struct NameScreen {
    contest: Contest,
    score: Score,
    entry: Entry,
    hints: Hints,
    quiet_for: u32,
    /// The name before the last press of Backspace, which may turn out to be held for a rewind.
    before_erasing: Option<String>,
}

impl NameScreen {
    /// The screen for the score that is waiting for a name, if one is.
    pub fn new(console: &ConsoleState) -> Option<Self> {
        let (contest, score) = console.game()?.pending_score()?.clone();
        let entry = Entry::new(&score.name, 10, LETTERS, COLUMNS);
        let hints = Hints::default();
        Some(Self { contest, score, entry, hints, quiet_for: 0, before_erasing: None })
    }

    /// The panel, and the grid of letters in it. A keyboard needs no grid.
    fn layout(&self, console: &ConsoleState) -> (Area, Area) {
        let has_grid = console.device != Device::Keyboard;
        let grid_height = if has_grid { self.entry.grid_height() + 2 } else { 0 };
        let panel = Area::new(2, HEIGHT - 52 - grid_height, 252, 50 + grid_height);
        (panel, Area::new(panel.x + 7, panel.y + 34, 238, grid_height))
    }
}

fn is_meant_for_game(nav: &Nav, console: &ConsoleState) -> bool {
    match (nav, &console.play) {
        (Nav::Type(letter), Some(play)) if *letter != ' ' => {
            play.bindings.button(&Control::Key(letter.to_string())).is_some()
        }
        (Nav::Confirm | Nav::Click(..) | Nav::Type(_), _) => true,
        _ => *nav == Nav::Back && console.device == Device::Pad,
    }
}

impl Screen for NameScreen {
    fn place(&self) -> Place {
        Place::Name
    }

    fn listening(&self) -> Listening {
        Listening::Text
    }

    fn top_edge(&self, console: &ConsoleState) -> i32 {
        self.layout(console).0.y
    }

    fn handle(&mut self, nav: &Nav, console: &mut ConsoleState) -> Outcome {
        if self.quiet_for < QUIET_FRAMES && is_meant_for_game(nav, console) {
            self.quiet_for = 0;
            return Outcome::Stay;
        }
        match (nav, self.hints.resolve(nav)) {
            (Nav::Type(_), _) => self.quiet_for = QUIET_FRAMES,
            (Nav::Erase, _) => self.before_erasing = Some(self.entry.text.clone()),
            (Nav::Undo, _) => {
                self.entry.set(&self.before_erasing.take().unwrap_or(self.entry.text.clone()));
                return Outcome::Close;
            }
            (_, Nav::Undo) => return Outcome::Do(Action::Timeline),
            // However the screen is left, the score takes the name that it shows.
            (_, Nav::Back) | (Nav::Click(..), Nav::Confirm) => return Outcome::Close,
            _ => {}
        }
        match self.entry.handle(nav, self.layout(console).1, console.device == Device::Keyboard) {
            Edit::Finished => return Outcome::Close,
            Edit::Changed => console.chimes.play(Chime::Move),
            Edit::Nothing => {}
        }
        Outcome::Stay
    }

    fn tick(&mut self, _console: &mut ConsoleState) -> Outcome {
        self.quiet_for = self.quiet_for.saturating_add(1);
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
        let (panel, grid) = self.layout(console);
        let scores = game.scores().of(&self.contest);
        let rank = scores.iter().rposition(|score| *score == self.score).unwrap_or(0) + 1;
        let y = panel.y + 3;
        painter.plate(panel, PANEL, ACCENT);
        painter.icon(Icon::Cup, panel.x + 7, y + 3, ACCENT);
        painter.text(&console.fill("No. {} in the table!", &[&rank]), panel.x + 18, y, ACCENT);
        painter.right(&score_text(self.score.value, &self.contest), panel.right() - 7, y, ACCENT);
        let y = y + LINE + 3;
        let left = panel.x + 13 + painter.text(console.say("Your name"), panel.x + 7, y, TEXT);
        let field = Area::new(left, y - 1, panel.right() - 7 - left, LINE + 2);
        painter.round(field, SELECTED);
        self.entry.draw_text(painter, field.x + 4, y, field.width - 6);
        if grid.height > 0 {
            self.entry.draw_grid(painter, grid);
        }
        let is_pad = console.device == Device::Pad;
        let mut hints = vec![(if is_pad { Nav::Back } else { Nav::Confirm }, console.say("Done"))];
        if console.offers().rewind {
            hints.push((Nav::Undo, console.say("Hold to rewind")));
        }
        let line = Area { y: panel.bottom() - LINE - 3, ..panel };
        self.hints.draw(painter, &hints, console.device, line);
    }
}
