//! The prompt. Its commands run in the game and are part of its history.

use super::{Listening, Outcome, Place, Screen};
use crate::console::ConsoleState;
use crate::input::{Device, Nav};
use crate::ui::theme::*;
use crate::ui::{Area, Edit, Entry, Icon, LINE, Painter};

const LETTERS: &str = "abcdefghijklmnopqrstuvwxyz_.,:=()[]{}\"0123456789+-*/#<> ";
const COLUMNS: usize = 20;
/// In characters.
pub const LONGEST_COMMAND: usize = 10_000;
const LINES: i32 = 6;
/// The most lines of the command that show.
const FIELD_LINES: usize = 5;

pub struct PromptScreen {
    entry: Entry,
    /// How many commands back the line was recalled from.
    recalled: usize,
    /// How many lines of output have been scrolled past.
    scrolled: usize,
}

impl PromptScreen {
    pub fn new() -> Self {
        Self {
            entry: Entry::new("", LONGEST_COMMAND + 1, LETTERS, COLUMNS),
            recalled: 0,
            scrolled: 0,
        }
    }

    fn field_lines(&self) -> i32 {
        self.entry.text.split('\n').take(FIELD_LINES).count() as i32
    }

    /// The panel, and the grid of letters, which has no height while a keyboard is in use.
    fn layout(&self, console: &ConsoleState) -> (Area, Area) {
        let height =
            if console.device == Device::Keyboard { 0 } else { self.entry.grid_height() + 2 };
        let panel_height = 21 + (LINES + self.field_lines()) * LINE + 5 + height;
        let panel = Area::new(2, 222 - panel_height, 252, panel_height);
        (panel, Area::new(panel.x + 6, panel.bottom() - height - 1, 240, height))
    }
}

impl Screen for PromptScreen {
    fn place(&self) -> Place {
        Place::Prompt
    }

    fn top_edge(&self, console: &ConsoleState) -> i32 {
        self.layout(console).0.y
    }

    fn listening(&self) -> Listening {
        Listening::Text
    }

    fn handle(&mut self, nav: &Nav, console: &mut ConsoleState) -> Outcome {
        let (panel, grid) = self.layout(console);
        let by_keys = console.device == Device::Keyboard;
        let too_long = &console.fill("A command may have {} characters", &[&LONGEST_COMMAND]);
        let Some(play) = console.play.as_mut().filter(|_| !panel.is_closed_by(nav)) else {
            return Outcome::Close;
        };
        let commands = &play.journal.commands;
        match *nav {
            Nav::Up | Nav::Down if by_keys => {
                let way = if *nav == Nav::Up { 1 } else { -1 };
                self.recalled = self.recalled.saturating_add_signed(way).min(commands.len());
                self.entry
                    .set(commands.get(commands.len() - self.recalled).map_or("", String::as_str));
            }
            Nav::Page(way) => {
                self.scrolled = self.scrolled.saturating_add_signed(-way as isize * 3)
            }
            Nav::Wheel(notches) => {
                self.scrolled = self.scrolled.saturating_add_signed(notches as isize)
            }
            _ if self.entry.handle(nav, grid, by_keys) == Edit::Finished => {
                let command = &self.entry.text;
                if command.chars().count() > LONGEST_COMMAND {
                    play.journal.add(too_long, BAD);
                } else if !play.run_command(command) {
                    self.entry.set(&format!("{command}\n"));
                    return Outcome::Stay;
                }
                *self = Self::new();
            }
            _ => {}
        }
        Outcome::Stay
    }

    fn draw(&mut self, painter: &mut Painter, console: &ConsoleState) {
        let Some(play) = &console.play else { return };
        let (panel, grid) = self.layout(console);
        painter.panel(panel, SHADE, Icon::Prompt, console.say("Prompt"));
        let output = Area::new(panel.x + 6, panel.y + 20, panel.width - 12, LINES * LINE);
        let wanted = self.scrolled + LINES as usize;
        let lines = play.journal.last_lines(wanted, output.width);
        self.scrolled -= (wanted - lines.len()).min(self.scrolled);
        for (index, (line, color)) in lines.iter().take(LINES as usize).enumerate() {
            painter.text(line, output.x, output.y + index as i32 * LINE, *color);
        }
        if lines.is_empty() {
            let help = if play.game.edition().is_some_and(|edition| edition.build.is_some()) {
                console.say("Type self to see the state, or a path in it such as bats[0].x")
            } else {
                console.say("Type an expression or a statement. Globals and file-level locals are in reach.")
            };
            painter.paragraph(help, output, SOFT);
        }
        let field = Area::new(
            panel.x + 3,
            output.bottom() + 1,
            panel.width - 6,
            self.field_lines() * LINE + 2,
        );
        painter.round(field, PANEL);
        painter.icon(Icon::Right, field.x + 1, field.y + 4, ACCENT);
        let last_line = field.bottom() - LINE - 1;
        for (line, up) in self.entry.text.rsplit('\n').zip(0..).take(FIELD_LINES).skip(1) {
            painter.text_within(line, field.x + 10, last_line - up * LINE, field.width - 14, TEXT);
        }
        self.entry.draw_text(painter, field.x + 10, last_line, field.width - 12);
        if grid.height > 0 {
            self.entry.draw_grid(painter, grid);
        }
    }
}
