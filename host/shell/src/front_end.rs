//! What the shell needs from the program that shows it.

use std::rc::Rc;

use cartwheel_core::Replay;
use cartwheel_core::audio::SoundFrame;
use cartwheel_core::gfx::Gfx;
use cartwheel_runtime::catalog::Catalog;
use cartwheel_runtime::game::Game;
use cartwheel_runtime::platform::Home;

use crate::words::Language;

/// The services of one run of the console.
pub struct FrontEnd {
    /// The carts on offer, and the platform that they run on.
    pub catalog: Catalog,
    /// The player's data.
    pub home: Home,
    /// The language to speak until the settings name one.
    pub language: Language,
    /// Whether it is a web page. A page cannot quit or choose its size, but it can ask for a file.
    pub is_page: bool,
    /// Takes the run's text.
    pub terminal: Rc<dyn Terminal>,
    /// Takes the run's frames and sessions, if they are wanted.
    pub recorder: Option<Box<dyn Recorder>>,
}

/// Where text goes that an author may want to read in full.
pub trait Terminal {
    /// A line that a cart printed.
    fn print(&self, line: &str);

    /// What the console has to tell: a notice, a fault with its stack, or a warning.
    fn tell(&self, text: &str);
}

/// Writes the files that a run was asked to leave.
pub trait Recorder {
    /// Adds a sixtieth of a second.
    fn frame(&mut self, screen: &Gfx, sound: &SoundFrame);

    /// The game's session, if it is being recorded and anything has happened in it. It is taken
    /// before a restart, and given to [`Recorder::add_part`] afterwards.
    fn part_so_far(&self, game: &Game) -> Option<Replay>;

    /// Writes a session of `game` that has ended.
    fn add_part(&mut self, game: &Game, replay: &Replay);

    /// Writes the last session and picture of a game that is over. `failed` is for a failure that is
    /// not the cart's, such as a script's.
    fn end_game(&mut self, game: &Game, failed: bool);

    /// Writes the last picture of a replay that is over.
    fn end_replay(&mut self, screen: &Gfx, failed: bool);

    /// Completes every file, and says whether all of them were written.
    fn finish(&mut self) -> bool;
}
