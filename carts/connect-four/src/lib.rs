//! Connect Four. This file moves between the screens and keeps the match score.

mod analysis;
pub mod board;
mod game;
mod inspect;
mod layout;
mod menus;
mod motion;
pub mod moves;
pub mod opponent;
mod question;
pub mod solver;
mod view;

use cartwheel_sdk::kit::{MenuEvent, MenuState, ui};
use cartwheel_sdk::prelude::*;

use board::{Outcome, Player};
use game::Game;
use menus::Bar;
use opponent::Think;
use opponent::exact::Analyse;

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

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Screen {
    Title,
    Help,
    Table,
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

    fn act(&mut self, console: &Console, action: &str) {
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
                    console.audio.play("spill");
                }
            }
            menus::UNDO => self.game.take_back(console),
            menus::HOW_TO_PLAY => self.screen = Screen::Help,
            _ => {
                self.game.stop_jobs(console);
                self.screen = Screen::Title;
                self.menu = MenuState::default();
                console.audio.play("back");
            }
        }
    }

    fn start_game(&mut self, console: &Console, if_alternating: Player) {
        console.sys.new_game();
        let first = match console.rules.get("starts") {
            Starts::Red => Player::Red,
            Starts::Yellow => Player::Yellow,
            Starts::Alternate => if_alternating,
        };
        self.game.stop_jobs(console);
        self.screen = Screen::Table;
        self.game = Game::new(console, first);
    }

    fn update_table(&mut self, console: &Console) {
        let playing = self.game.outcome.is_none();
        let action = self.bar().and_then(|bar| bar.update(console));
        let kind = moves::KINDS.iter().position(|kind| Some(kind.name) == action);
        match action {
            _ if kind.is_some() => self.game.update(console, kind),
            Some(action) if action != menus::ANALYSIS => self.act(console, action),
            action => {
                // The button works on any board, to say why there is no analysis there.
                if action.is_some() || playing && console.input.anyone().pressed(Button::X) {
                    self.game.toggle_analysis(console);
                }
                self.game.update(console, None);
            }
        }
    }

    fn play_music(&self, Console { audio, .. }: &Console) {
        let Game { outcome, age, .. } = &self.game;
        match outcome {
            _ if self.screen != Screen::Table => audio.music("title"),
            None => audio.music("play"),
            Some(_) if *age < FANFARE_FRAME => audio.stop_music(),
            Some(Outcome::Draw) => audio.music("draw"),
            Some(Outcome::Won(winner, _)) if self.game.is_computer(*winner) => audio.music("lose"),
            Some(Outcome::Won(..)) => audio.music("win"),
        }
        if let (Screen::Table, Some(Outcome::Won(_, cells))) = (self.screen, outcome)
            && let Some(since) = age.checked_sub(LANDED_FRAME)
            && since.is_multiple_of(LINK_FRAMES)
            && since / LINK_FRAMES < cells.len() as u32
        {
            let pitch = 1.0 + f64::from(since / LINK_FRAMES) / 4.0;
            audio.play_with("link", PlayOptions::default().pitch(pitch));
        }
    }
}

impl Cart for ConnectFour {
    const JOBS: &[JobKind] = &[JobKind::of::<Think>(), JobKind::of::<Analyse>()];

    fn init(console: &Console) -> Self {
        let game = Game::new(console, Player::Red);
        Self { screen: Screen::Title, menu: MenuState::default(), game, earlier: Tally::default() }
    }

    fn update(&mut self, console: &Console) {
        let sys = console.sys;
        let chosen = sys.menu_choice().and_then(|choice| menus::PAUSE.get(choice.checked_sub(1)?));
        match (self.screen, chosen) {
            (Screen::Table, Some(action)) => self.act(console, action),
            (Screen::Table, None) => self.update_table(console),
            (Screen::Title, _) => {
                if let Some(MenuEvent::Picked(action)) =
                    menus::TITLE.update(&mut self.menu, console)
                {
                    self.act(console, action);
                }
            }
            (Screen::Help, _) => {
                let clicked = console.input.pressed(Button::MouseLeft);
                if ui::went_back(console) || clicked || ui::confirmed(console) {
                    console.audio.play("back");
                    self.screen = Screen::Title;
                }
            }
        }
        let pause_items = if self.screen == Screen::Table { &menus::PAUSE[..] } else { &[] };
        sys.menu(&pause_items.iter().map(|label| sys.translate(label)).collect::<Vec<_>>());
        self.play_music(console);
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
