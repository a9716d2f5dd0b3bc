//! Connect Four. This file moves between the screens and keeps the match score.

mod analysis;
pub mod board;
mod game;
mod inspect;
mod layout;
mod medals;
mod menus;
mod motion;
pub mod moves;
mod music;
pub mod opponent;
pub mod puzzles;
pub mod review;
mod screen;
pub mod solver;
mod view;

use cartwheel_sdk::kit::{MenuEvent, MenuState, ui};
use cartwheel_sdk::prelude::*;

use board::{Outcome, Player};
use game::Game;
use menus::Bar;
use opponent::exact::Analyse;
use opponent::{Opponent, Think};
use puzzles::attempt::{Attempt, Judge, Stage};
use puzzles::daily;
use puzzles::picker::{self, Picker};
use review::Review;
use review::assess::Assess;
use screen::Screen;

/// The frame of an ending at which the last disc has landed, and the winning line starts to light.
const LANDED_FRAME: u32 = 22;
/// Frames between one disc of that line lighting up and the next.
const LINK_FRAMES: u32 = 5;
/// The frame of an ending at which its jingle plays.
const FANFARE_FRAME: u32 = 44;

/// The cart.
#[derive(Serialize, Deserialize)]
pub struct ConnectFour {
    screen: Screen,
    menu: MenuState,
    game: Game,
    /// The match so far, without the game on the board.
    earlier: Tally,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Tally {
    /// Red's, then yellow's.
    wins: [u32; 2],
    draws: u32,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Starts {
    Red,
    Yellow,
    Alternate,
}

impl ConnectFour {
    /// The match score. It is worked out, so that undoing a win takes its point back too.
    fn tally(&self) -> Tally {
        let mut tally = self.earlier;
        match self.game.outcome {
            Some(Outcome::Won(winner, _)) => tally.wins[winner as usize] += 1,
            Some(Outcome::Draw) => tally.draws += 1,
            None => {}
        }
        tally
    }

    /// The bar of the table, once it takes input.
    fn bar(&self) -> Option<Bar> {
        match self.game.outcome {
            Some(_) => ui::ready(self.game.age).then(Bar::result),
            None => Some(Bar::playing(self.game.board.is_standard())),
        }
    }

    /// The search knows only drops, so it cannot review a game with other kinds of move.
    fn can_review(&self) -> bool {
        let Game { outcome, age, board, .. } = &self.game;
        outcome.is_some() && ui::ready(*age) && board.has_only_drops()
    }

    fn show(&mut self, console: &Console, screen: Screen) {
        self.game.stop_jobs(console);
        self.screen.stop_jobs(console);
        self.screen = screen;
    }

    fn act(&mut self, console: &Console, action: &str) {
        let Console { audio, scores, sys, .. } = console;
        match action {
            menus::PLAY => {
                self.earlier = Tally::default();
                self.start_game(console, Player::Red);
            }
            menus::PLAY_AGAIN | menus::NEW_GAME => {
                let old = self.game.board.clone();
                self.earlier = self.tally();
                self.start_game(console, old.player_after(0).other());
                if old.shape() == self.game.board.shape() {
                    let opening = self.game.board.moves().len();
                    for disc in old.discs().skip(opening) {
                        self.game.motion.spill(disc);
                    }
                    audio.play("spill");
                }
            }
            menus::PERFECT | menus::ANALYSIS => {
                let is_analysis = action == menus::ANALYSIS;
                sys.set_preset("standard");
                sys.set_rule(
                    "opponent",
                    if is_analysis { Opponent::Human } else { Opponent::Perfect },
                );
                sys.set_rule("analysis", is_analysis);
                self.act(console, menus::PLAY);
            }
            menus::UNDO => self.game.take_back(console, self.game.board.moves().len()),
            menus::HOW_TO_PLAY => self.show(console, Screen::Help),
            menus::PUZZLES => {
                let number = self.screen.attempt().map(|attempt| attempt.number);
                self.show(console, Screen::Picker(Picker::open(console, number)));
            }
            menus::MEDALS => scores.show_medals(),
            menus::HIGH_SCORES => scores.show(daily::MODE),
            menus::DAILY => sys.choose_daily(true),
            menus::LEAVE_DAILY => sys.choose_daily(false),
            menus::GIVE_UP => self.show(console, Screen::Daily(Box::default())),
            _ => {
                self.show(console, Screen::Title);
                self.menu = MenuState::default();
                audio.play("back");
            }
        }
    }

    /// Starts one of the picker's puzzles. After the last there is only the picker.
    fn start_puzzle(&mut self, console: &Console, number: usize) {
        console.audio.play("pick");
        let screen = match puzzles::GRADED.get(number) {
            Some(puzzle) => Screen::Puzzle(Box::new(Attempt::new(puzzle, number))),
            None => Screen::Picker(Picker::open(console, None)),
        };
        console.sys.new_game();
        self.show(console, screen);
    }

    fn start_game(&mut self, console: &Console, if_alternating: Player) {
        console.sys.new_game();
        let first = match console.rules.get("starts") {
            Starts::Red => Player::Red,
            Starts::Yellow => Player::Yellow,
            Starts::Alternate => if_alternating,
        };
        self.show(console, Screen::Table);
        self.game = Game::new(console, first);
    }

    fn update_screen(&mut self, console: &Console) {
        match &mut self.screen {
            Screen::Title => self.update_title(console),
            Screen::Help => {
                let clicked = console.input.pressed(Button::MouseLeft);
                if ui::went_back(console) || clicked || ui::confirmed(console) {
                    console.audio.play("back");
                    self.show(console, Screen::Title);
                }
            }
            Screen::Table => self.update_table(console),
            Screen::Review(review) => {
                let action = review.update(console);
                medals::during_review(console, &self.game, review);
                match action {
                    Some(menus::RETRY) => self.game.take_back(console, review.shown),
                    Some(_) => console.audio.play("back"),
                    None => return,
                }
                self.show(console, Screen::Table);
            }
            Screen::Picker(picker) => match (picker.update(console), picker.chosen()) {
                (Some(menus::SOLVE), number) => self.start_puzzle(console, number),
                (Some(action), _) => self.act(console, action),
                (None, _) => {}
            },
            Screen::Puzzle(attempt) => {
                let was_solved = attempt.stage == Stage::Solved;
                let action = attempt.update(console);
                if attempt.stage == Stage::Solved && !was_solved {
                    let solved = picker::save_solved(console, attempt);
                    medals::after_puzzle(console, attempt, solved);
                }
                match (action, attempt.number) {
                    (Some(menus::NEXT), number) => self.start_puzzle(console, number + 1),
                    (Some(action), _) => self.act(console, action),
                    (None, _) => {}
                }
            }
            Screen::Daily(daily) => {
                if let Some(action) = daily.update(console) {
                    self.act(console, action);
                }
            }
        }
    }

    fn update_title(&mut self, console: &Console) {
        if let Some(MenuEvent::Picked(action)) = menus::TITLE.update(&mut self.menu, console) {
            self.act(console, action);
        } else if let Some(shortcut) = menus::TITLE_SHORTCUTS.iter().find(|it| it.pressed(console))
        {
            console.audio.play("pick");
            self.act(console, shortcut.label);
        }
    }

    fn update_table(&mut self, console: &Console) {
        let playing = self.game.outcome.is_none();
        let action = self.bar().and_then(|bar| bar.update(console));
        let kind = moves::KINDS.iter().position(|kind| Some(kind.name) == action);
        match action {
            _ if kind.is_some() => self.game.update(console, kind),
            Some(action) if action != menus::ANALYSIS => self.act(console, action),
            None if self.can_review() && menus::REVIEW.pressed(console) => {
                console.audio.play("analyse");
                self.show(console, Screen::Review(Box::new(Review::of(&self.game.board))));
            }
            action => {
                // The button works on any board, to say why there is no analysis there.
                if action.is_some() || playing && console.input.anyone().pressed(Button::X) {
                    self.game.toggle_analysis(console);
                }
                self.game.update(console, None);
            }
        }
        if self.game.age == LANDED_FRAME {
            medals::after_game(console, &self.game);
        }
    }
}

impl Cart for ConnectFour {
    const JOBS: &[JobKind] = &[
        JobKind::of::<Think>(),
        JobKind::of::<Analyse>(),
        JobKind::of::<Assess>(),
        JobKind::of::<Judge>(),
    ];

    fn init(console: &Console) -> Self {
        let is_daily = console.sys.daily().is_some();
        Self {
            screen: if is_daily { Screen::Daily(Box::default()) } else { Screen::Title },
            menu: MenuState::default(),
            game: Game::new(console, Player::Red),
            earlier: Tally::default(),
        }
    }

    fn update(&mut self, console: &Console) {
        let sys = console.sys;
        let items = self.screen.pause_items();
        match sys.menu_choice().and_then(|choice| items.get(choice.checked_sub(1)?)) {
            Some(action) => self.act(console, action),
            None => self.update_screen(console),
        }
        let labels = self.screen.pause_items().iter().map(|label| sys.translate(label));
        sys.menu(&labels.collect::<Vec<_>>());
        music::play(self, console);
    }

    fn draw(&self, console: &Console) {
        view::draw(self, console);
    }

    fn inspect(&self) -> impl Serialize {
        inspect::Inspected::of(self)
    }
}

/// Bits that look random and depend only on `seed`: the output step of SplitMix64.
fn scatter(seed: u64) -> u64 {
    let mut bits = seed.wrapping_add(0x9E37_79B9_7F4A_7C15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ (bits >> 31)
}
