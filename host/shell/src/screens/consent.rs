//! Asks before a Rust cart is built, since its code is not sandboxed.

use cartwheel_runtime::cart::Source;
use cartwheel_runtime::game::Opening;

use super::{Outcome, Place, Screen};
use crate::console::ConsoleState;
use crate::input::Nav;
use crate::ui::theme::*;
use crate::ui::{Area, Chime, Icon, LINE, List, Painter, ROW, Response, Row, wrapped};

const PANEL_AREA: Area = Area::centred(228, 152);
const ROWS: Area = Area::new(PANEL_AREA.x + 3, PANEL_AREA.bottom() - 29, 222, 2 * ROW);

/// Frames for which a question that interrupts play takes no answer, since the player is still
/// pressing the game's keys.
const GUARD_FRAMES: u32 = 60;

pub struct ConsentScreen {
    source: Source,
    /// Whether the cart is the game in progress.
    is_playing: bool,
    deaf_for: u32,
    list: List,
}

impl ConsentScreen {
    /// Asks about a cart that the player has chosen.
    pub fn before_play(source: Source) -> Self {
        Self { source, is_playing: false, deaf_for: 0, list: List::new(ROW) }
    }

    /// Asks about the game in progress, which goes on whatever the answer.
    pub fn during_play(source: Source) -> Self {
        Self { source, is_playing: true, deaf_for: GUARD_FRAMES, list: List::new(ROW) }
    }

    fn folder(&self) -> String {
        self.source.path().map(|path| path.to_string_lossy().into_owned()).unwrap_or_default()
    }
}

/// Refusal comes first, so that a second press of Enter agrees to nothing.
fn rows(console: &ConsoleState) -> [Row<()>; 2] {
    [
        Row::button((), Icon::Close, console.say("Not now")),
        Row::button((), Icon::Tick, console.say("Trust this folder and build")),
    ]
}

impl Screen for ConsentScreen {
    fn place(&self) -> Place {
        Place::Consent
    }

    fn handle(&mut self, nav: &Nav, console: &mut ConsoleState) -> Outcome {
        if self.deaf_for > 0 {
            return Outcome::Stay;
        }
        match self.list.handle(nav, &rows(console), ROWS) {
            _ if PANEL_AREA.is_closed_by(nav) => return Outcome::Close,
            Response::Changed(0, _) => return Outcome::Close,
            Response::Changed(..) => {
                console.settings.trusted.insert(self.folder());
                let Some(game) = console.game_mut().filter(|_| self.is_playing) else {
                    return Outcome::Play(Box::new(self.source.clone()), Opening::Ask);
                };
                game.allow_building();
                return Outcome::Close;
            }
            Response::Moved => console.chimes.play(Chime::Move),
            Response::Nothing => {}
        }
        Outcome::Stay
    }

    fn tick(&mut self, _console: &mut ConsoleState) -> Outcome {
        self.deaf_for = self.deaf_for.saturating_sub(1);
        Outcome::Stay
    }

    fn draw(&mut self, painter: &mut Painter, console: &ConsoleState) {
        let area = PANEL_AREA;
        painter.panel(area, PANEL, Icon::Warning, console.say("Build this Rust cart?"));
        let why = console.say(
            "Rust carts are not sandboxed. Building or playing one can do anything that you can on this computer.",
        );
        painter.paragraph(why, Area::new(area.x + 8, area.y + 23, area.width - 16, 4 * LINE), TEXT);
        let well = Area::new(area.x + 6, area.y + 76, area.width - 12, 3 * LINE + 4);
        painter.round(well, SLATE);
        let folder = self.folder();
        let lines = wrapped(&folder, well.width - 8);
        for (index, line) in lines[lines.len().saturating_sub(3)..].iter().enumerate() {
            painter.text(line, well.x + 4, well.y + 2 + index as i32 * LINE, SOFT);
        }
        self.list.draw(painter, &rows(console), ROWS);
    }
}
