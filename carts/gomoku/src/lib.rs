//! Gomoku: five in a row. This file moves between the screens.

pub mod board;
mod game;
mod layout;
mod menus;
pub mod opponent;
mod view;

use cartwheel_sdk::kit::{Cursor, CursorEvent, MenuEvent, MenuState, ui};
use cartwheel_sdk::prelude::*;

use board::{Outcome, Point, Stone};
use game::{Game, Settings};
use opponent::{Opponent, Think};

/// Frames between one stone of the winning row lighting up and the next.
const LINK_FRAMES: u32 = 4;
/// The frame of the ending at which its jingle plays and its menu opens.
const VERDICT_FRAME: u32 = 28;

/// The cart.
#[derive(Serialize, Deserialize)]
pub struct Gomoku {
    screen: Screen,
    /// Frames since the screen was shown.
    age: u32,
    menu: MenuState,
    /// Picks the level whose records show.
    tab: Cursor,
    game: Game,
    /// Games won in this match by the first player and by the second.
    wins: [u32; 2],
    /// Where the last win stands among the records.
    rank: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Screen {
    Title,
    Help,
    Records,
    Playing,
    Result,
}

impl Gomoku {
    fn show(&mut self, screen: Screen) {
        self.screen = screen;
        self.age = 0;
        // A side page returns to the row that opened it.
        if !matches!(screen, Screen::Help | Screen::Records) {
            self.menu = MenuState::default();
        }
    }

    fn act(&mut self, console: &Console, action: &str) {
        match action {
            menus::PLAY => {
                self.wins = [0, 0];
                self.start_game(console, Stone::Black);
            }
            menus::PLAY_AGAIN | menus::NEW_GAME => {
                self.start_game(console, self.game.yours.other())
            }
            menus::HOW_TO_PLAY => self.show(Screen::Help),
            menus::RECORDS => {
                let opponent = Settings::read(console).opponent;
                let level = Opponent::LEVELS.iter().position(|level| *level == opponent);
                self.tab = Cursor::at(level.unwrap_or(0) as i32, 0);
                self.show(Screen::Records);
            }
            menus::UNDO => {
                // If the earlier position is an ending too, the next frame counts it.
                if let (Screen::Result, Some(winner)) = (self.screen, self.winning_player()) {
                    self.wins[winner] -= 1;
                }
                self.game.take_back(console);
                self.screen = Screen::Playing;
            }
            _ => {
                self.game.stop_thinking(console);
                self.show(Screen::Title);
            }
        }
    }

    fn start_game(&mut self, console: &Console, if_alternating: Stone) {
        console.sys.new_game();
        console.audio.play("gong");
        let yours = game::chosen_stone(console).unwrap_or(if_alternating);
        self.game.stop_thinking(console);
        self.game = Game::new(console, yours);
        self.show(Screen::Playing);
    }

    /// The index into `wins` of whoever has won the game.
    fn winning_player(&self) -> Option<usize> {
        let Some(Outcome::Won(winner, _)) = self.game.outcome else { return None };
        Some(usize::from(winner != self.game.yours))
    }

    fn end_game(&mut self) {
        if let Some(player) = self.winning_player() {
            self.wins[player] += 1;
        }
        self.rank = None;
        self.show(Screen::Result);
    }

    fn update_page(&mut self, console: &Console) {
        let Console { audio, input, .. } = console;
        let has_tabs = self.screen == Screen::Records;
        if has_tabs && self.tab.update(console, &view::TABS) == Some(CursorEvent::Moved) {
            audio.play("step");
        }
        let on_tab = has_tabs && view::TABS.cell_at(input.mouse()).is_some();
        let clicked = input.pressed(Button::MouseLeft) && !on_tab;
        if ui::went_back(console) || clicked || ui::confirmed(console) {
            audio.play("change");
            self.screen = Screen::Title;
        }
    }

    fn update_result(&mut self, console: &Console) {
        self.game.age += 1;
        if let Some(Outcome::Won(_, row)) = &self.game.outcome
            && self.age.is_multiple_of(LINK_FRAMES)
            && (self.age / LINK_FRAMES) as usize <= row.len()
        {
            let pitch = 1.0 + f64::from(self.age / LINK_FRAMES - 1) / 4.0;
            console.audio.play_with("link", PlayOptions::default().pitch(pitch));
        }
        if self.age == VERDICT_FRAME {
            self.give_verdict(console);
        }
        if self.age > VERDICT_FRAME
            && let Some(MenuEvent::Picked(action)) =
                view::result_menu(&self.game).update(&mut self.menu, console)
        {
            self.act(console, action);
        }
    }

    fn give_verdict(&mut self, console: &Console) {
        let opponent = Settings::read(console).opponent;
        let winner = self.winning_player();
        let computer = opponent != Opponent::Human;
        console.audio.music(match winner {
            None => "draw",
            Some(1) if computer => "lose",
            Some(_) => "win",
        });
        if computer && winner == Some(0) && self.game.fair_against == Some(opponent) {
            let yours =
                self.game.board.stones().iter().filter(|(_, stone)| *stone == self.game.yours);
            let table = ScoreOptions { mode: opponent.name().into(), lowest: true, time: false };
            self.rank = console.scores.submit_with(yours.count() as f64, table);
        }
    }
}

impl Cart for Gomoku {
    const JOBS: &[JobKind] = &[JobKind::of::<Think>()];

    fn init(console: &Console) -> Self {
        let game = Game::new(console, Stone::Black);
        let menu = MenuState::default();
        Self {
            screen: Screen::Title,
            age: 0,
            menu,
            tab: Cursor::default(),
            game,
            wins: [0, 0],
            rank: None,
        }
    }

    fn update(&mut self, console: &Console) {
        let Console { audio, sys, .. } = console;
        self.age += 1;
        let in_game = matches!(self.screen, Screen::Playing | Screen::Result);
        let pause_items = if in_game { &menus::PAUSE[..] } else { &[] };
        sys.menu(&pause_items.iter().map(|label| sys.translate(label)).collect::<Vec<_>>());
        if let Some(action) =
            sys.menu_choice().and_then(|choice| pause_items.get(choice.checked_sub(1)?))
        {
            return self.act(console, action);
        }
        match self.screen {
            Screen::Title => {
                audio.music("title");
                if let Some(MenuEvent::Picked(action)) =
                    menus::TITLE.update(&mut self.menu, console)
                {
                    self.act(console, action);
                }
            }
            Screen::Help | Screen::Records => self.update_page(console),
            Screen::Playing => {
                audio.music("play");
                self.game.update(console);
                if self.game.outcome.is_some() {
                    audio.stop_music();
                    self.end_game();
                }
            }
            Screen::Result => self.update_result(console),
        }
    }

    fn draw(&self, console: &Console) {
        view::draw(self, console);
    }

    fn inspect(&self) -> impl Serialize {
        let Game { board, cursor, outcome, yours, .. } = &self.game;
        let number = |stone: Stone| stone as u8 + 1;
        let (state, winner) = match (self.screen, outcome) {
            (Screen::Playing, _) => ("playing", None),
            (Screen::Result, Some(Outcome::Won(winner, _))) => ("won", Some(number(*winner))),
            (Screen::Result, _) => ("draw", None),
            _ => ("title", None),
        };
        Inspected {
            state,
            width: board.size(),
            height: board.size(),
            moves: board.stones().iter().map(|(point, _)| Cell::from(*point)).collect(),
            cursor: Cell::from((cursor.column, cursor.row)),
            turn: number(board.turn()),
            you: number(*yours),
            winner,
            wins: self.wins,
            rank: self.rank,
        }
    }
}

/// What test scripts see. Black is 1 and white is 2.
#[derive(Serialize)]
struct Inspected {
    state: &'static str,
    width: i32,
    height: i32,
    moves: Vec<Cell>,
    cursor: Cell,
    turn: u8,
    you: u8,
    winner: Option<u8>,
    wins: [u32; 2],
    rank: Option<usize>,
}

/// A point, counted from 1.
#[derive(Serialize)]
struct Cell {
    x: i32,
    y: i32,
}

impl From<Point> for Cell {
    fn from((x, y): Point) -> Self {
        Self { x: x + 1, y: y + 1 }
    }
}
