//! What a cart with a kept game opens on: Continue or New game, and then any wait for that game.

use cartwheel_runtime::game::Game;

use super::earlier::{age, length};
use super::{Outcome, Place, Screen};
use crate::action::Action;
use crate::console::ConsoleState;
use crate::input::Nav;
use crate::ui::theme::*;
use crate::ui::{Area, ButtonRow, Chime, Hints, Icon, LINE, Painter};

const CONTINUE: usize = 0;
const NEW_GAME: usize = 1;

pub struct ContinueScreen {
    is_upgraded: bool,
    buttons: ButtonRow,
    hints: Hints,
}

impl ContinueScreen {
    pub fn new(game: &Game) -> Self {
        let is_upgraded = game.offered_game().is_some_and(|kept| game.is_upgraded_since(kept));
        let buttons = ButtonRow { chosen: if is_upgraded { NEW_GAME } else { CONTINUE } };
        Self { is_upgraded, buttons, hints: Hints::default() }
    }

    /// It lies along the top, where it hides the least of most games.
    fn panel(&self) -> Area {
        let height = 40 + if self.is_upgraded { LINE } else { 0 };
        Area::new(20, 6, 216, height)
    }

    fn button_line(&self) -> Area {
        Area { y: self.panel().bottom() - 20, ..self.panel() }
    }
}

fn labels(console: &ConsoleState) -> [(Icon, &str); 2] {
    [(Icon::Play, console.say("Continue")), (Icon::Restart, console.say("New game"))]
}

impl Screen for ContinueScreen {
    fn place(&self) -> Place {
        Place::Continue
    }

    fn handle(&mut self, nav: &Nav, console: &mut ConsoleState) -> Outcome {
        if let Some(game) = console.game_mut().filter(|game| !game.is_asking()) {
            if self.hints.resolve(nav) == Nav::Back {
                game.cancel_opening();
            }
            return Outcome::Stay;
        }
        let before = self.buttons.chosen;
        match self.buttons.handle(nav, &labels(console), self.button_line()) {
            Some(CONTINUE) => {
                console.chimes.play(Chime::Confirm);
                if let Some(game) = console.game_mut() {
                    game.accept_offer();
                }
            }
            Some(_) => return Outcome::Do(Action::Restart),
            None if *nav == Nav::Back => return Outcome::Do(Action::Pause),
            None if self.buttons.chosen != before => console.chimes.play(Chime::Move),
            None => {}
        }
        Outcome::Stay
    }

    fn draw(&mut self, painter: &mut Painter, console: &ConsoleState) {
        let Some(game) = console.game() else { return };
        let panel = self.panel();
        let middle = panel.x + panel.width / 2;
        painter.plate(panel, PANEL, EDGE);
        if let Some(progress) = game.opening_progress() {
            painter.centred(
                console.say("Playing the game up to where it was"),
                middle,
                panel.y + 3,
                TEXT,
            );
            let bar = Area::new(panel.x + 10, panel.bottom() - 22, panel.width - 20, 4);
            painter.fill(bar, SLATE);
            painter.fill(Area { width: (bar.width as f32 * progress) as i32, ..bar }, ACCENT);
            let line = Area { y: panel.bottom() - 15, ..panel };
            self.hints.draw(painter, &[(Nav::Back, console.say("Cancel"))], console.device, line);
        } else if let Some(kept) = game.offered_game() {
            let about = console
                .fill("Played for {}, {}", &[&length(kept.summary.frames), &age(kept, console)]);
            painter.centred(&about, middle, panel.y + 4, SOFT);
            if self.is_upgraded {
                let note = console.say("That was in an older version.");
                painter.centred(note, middle, panel.y + 4 + LINE, ACCENT);
            }
            self.buttons.draw(painter, &labels(console), self.button_line());
        }
    }
}
