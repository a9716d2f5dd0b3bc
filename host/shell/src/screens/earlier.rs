//! Earlier games: the cart's other kept games, each with its last picture.

use cartwheel_runtime::game::Opening;
use cartwheel_runtime::kept::KeptGame;
use cartwheel_sdk::gfx::{HEIGHT, WIDTH};

use super::{Outcome, Place, Screen};
use crate::console::ConsoleState;
use crate::input::Nav;
use crate::picture::Picture;
use crate::ui::theme::*;
use crate::ui::{Area, Chime, Icon, LINE, List, Painter, ROW, Response, Row, Widget};

const PANEL_AREA: Area = Area::centred(250, 154);
const VIEW: Area =
    Area::new(PANEL_AREA.right() - WIDTH / 2 - 5, PANEL_AREA.y + 22, WIDTH / 2, HEIGHT / 2);
const ROWS: Area = Area::new(PANEL_AREA.x + 3, VIEW.y - 1, 111, 6 * ROW);

pub struct EarlierScreen {
    games: Vec<KeptGame>,
    /// Each game's picture at half size, if it has one.
    pictures: Vec<Option<Picture>>,
    list: List,
}

/// How long a game is, such as `12:05` or `1:02:00`.
pub fn length(frames: u64) -> String {
    let seconds = frames / 60;
    match seconds / 3600 {
        0 => format!("{}:{:02}", seconds / 60, seconds % 60),
        hours => format!("{hours}:{:02}:{:02}", seconds / 60 % 60, seconds % 60),
    }
}

/// How long ago a game was last played. That needs no time zone, as a date would.
pub fn age(game: &KeptGame, console: &ConsoleState) -> String {
    let now = (console.catalog.platform.clocks.date)().as_secs();
    let minutes = now.saturating_sub(game.summary.played_at / 1_000_000) / 60;
    match (minutes, minutes / 60) {
        (0, _) => console.say("just now").into(),
        (_, 0) => console.fill("{} min ago", &[&minutes]),
        (_, hours @ ..48) => console.fill("{} h ago", &[&hours]),
        (_, hours) => console.fill("{} days ago", &[&(hours / 24)]),
    }
}

impl EarlierScreen {
    pub fn new(games: Vec<KeptGame>) -> Self {
        let picture = |game| Picture::of_kept(game).as_ref().map(Picture::halved);
        Self { pictures: games.iter().map(picture).collect(), games, list: List::new(ROW) }
    }

    fn rows(&self, console: &ConsoleState) -> Vec<Row<()>> {
        let row =
            |game| Row::new((), age(game, console), Widget::Button(length(game.summary.frames)));
        self.games.iter().map(row).collect()
    }
}

impl Screen for EarlierScreen {
    fn place(&self) -> Place {
        Place::EarlierGames
    }

    fn handle(&mut self, nav: &Nav, console: &mut ConsoleState) -> Outcome {
        if PANEL_AREA.is_closed_by(nav) {
            return Outcome::Close;
        }
        let response = self.list.handle(nav, &self.rows(console), ROWS);
        let is_picked = matches!(response, Response::Changed(..))
            || matches!(*nav, Nav::Click(x, y) if VIEW.holds(x, y));
        match (self.games.get(self.list.cursor), console.game()) {
            (Some(kept), Some(game)) if is_picked => {
                return Outcome::Play(
                    Box::new(game.source().clone()),
                    Opening::Continue(Some(kept.name.clone())),
                );
            }
            _ if matches!(response, Response::Moved) => console.chimes.play(Chime::Move),
            _ => {}
        }
        Outcome::Stay
    }

    fn inset(&self) -> Option<(&Picture, Area)> {
        Some((self.pictures.get(self.list.cursor)?.as_ref()?, VIEW))
    }

    fn draw(&mut self, painter: &mut Painter, console: &ConsoleState) {
        painter.panel(PANEL_AREA, PANEL, Icon::Folder, console.say("Earlier games"));
        let middle = PANEL_AREA.x + PANEL_AREA.width / 2;
        if self.games.is_empty() {
            painter.centred(console.say("There are none yet."), middle, VIEW.y + 42, TEXT);
            let note = console.say("Each game that you leave is kept here.");
            return painter.centred(note, middle, VIEW.y + 44 + LINE, SOFT);
        }
        let rows = self.rows(console);
        self.list.draw(painter, &rows, ROWS);
        painter.round(VIEW.inset(-1), EDGE);
        painter.fill(VIEW, if self.inset().is_some() { CLEAR } else { INK });
        let note = console.say("The game in progress is kept too.");
        painter.centred(note, middle, VIEW.bottom() + 4, SOFT);
    }
}
