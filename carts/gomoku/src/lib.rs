//! Gomoku: five in a row. This file moves between the screens.

pub mod board;
mod daily;
mod game;
mod inspect;
mod layout;
mod medals;
mod menus;
mod music;
pub mod opponent;
mod view;

use cartwheel_sdk::kit::{Cursor, CursorEvent, MenuEvent, MenuState, ui};
use cartwheel_sdk::prelude::*;

use board::{Outcome, Stone};
use game::{Game, Settings};
use opponent::advice::Advise;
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
            menus::LEAVE_DAILY => console.sys.choose_daily(false),
            menus::RECORDS if console.sys.daily().is_some() => {
                console.scores.show(daily::OPPONENT.name())
            }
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
                self.game.stop_jobs(console);
                self.show(Screen::Title);
            }
        }
    }

    fn start_game(&mut self, console: &Console, if_alternating: Stone) {
        console.sys.new_game();
        console.audio.play("gong");
        let yours = game::chosen_stone(console).unwrap_or(if_alternating);
        self.game.stop_jobs(console);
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

    fn update_title(&mut self, console: &Console) {
        let Console { audio, scores, sys, .. } = console;
        audio.tempo(1.0);
        audio.music_with("title", MusicOptions::default().fade(30));
        if let Some(MenuEvent::Picked(action)) =
            menus::title(console).update(&mut self.menu, console)
        {
            self.act(console, action);
        } else if menus::MEDALS.pressed(console) {
            scores.show_medals();
        } else if menus::DAILY.pressed(console) && sys.daily().is_none() {
            sys.choose_daily(true);
        }
    }

    fn update_help(&mut self, console: &Console) {
        let clicked = console.input.pressed(Button::MouseLeft);
        if ui::went_back(console) || clicked || ui::confirmed(console) {
            console.audio.play("change");
            self.screen = Screen::Title;
        }
    }

    /// Picks whose table the console is to show.
    fn update_records(&mut self, console: &Console) {
        let Console { audio, input, scores, .. } = console;
        let event = self.tab.update(console, &view::CARDS);
        match event {
            Some(CursorEvent::Moved) => audio.play("step"),
            Some(CursorEvent::Picked) => {
                scores.show(Opponent::LEVELS[self.tab.column as usize].name())
            }
            None => {}
        }
        // The first release had tabs where the names are, and its replays expect a click there to
        // stay on this page and any other click to leave it.
        let on_name = view::NAMES.cell_at(input.mouse()).is_some();
        let clicked = input.pressed(Button::MouseLeft) && !on_name;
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
            let table = ScoreOptions { mode: opponent.name().into(), lowest: true, time: false };
            self.rank = console.scores.submit_with(self.game.your_stones() as f64, table);
            medals::award_for_win(console, &self.game);
        }
    }
}

impl Cart for Gomoku {
    const JOBS: &[JobKind] = &[JobKind::of::<Think>(), JobKind::of::<Advise>()];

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
            Screen::Title => self.update_title(console),
            Screen::Help => self.update_help(console),
            Screen::Records => self.update_records(console),
            Screen::Playing => {
                music::follow(console, &self.game);
                self.game.update(console);
                if self.game.outcome.is_some() {
                    audio.stop_music();
                    audio.tempo(1.0);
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
        inspect::Inspected::of(self)
    }
}
