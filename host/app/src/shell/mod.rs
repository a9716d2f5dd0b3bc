//! Everything that the player sees of the console, with no window in it: events go in, and each
//! frame gives a picture and some sound.
//!
//! At the bottom is a *stage*: the launcher, a game or a replay. *Screens* open over it, and while
//! one is open a game or replay stands still, though a loop plays on under the rules panel.

mod action;
mod captures;
mod commands;
mod compose;
mod console;
mod flashes;
mod input;
mod launcher;
mod pacer;
mod picture;
mod play;
mod routing;
mod screens;
mod settings;
mod start;
mod ui;
mod viewer;
mod words;

use cartwheel_core::audio::{FRAME_SAMPLES, SoundFrame};
use cartwheel_core::gfx::Gfx;
use cartwheel_runtime::catalog::Catalog;
use cartwheel_runtime::game::Game;
use cartwheel_runtime::storage::Home;

pub use cartwheel_devices::{PadButton, PadEvent};
pub use input::{Event, MouseButton};
pub use launcher::icon;
pub use pacer::Pacer;
pub use picture::Picture;
pub use screens::Place;
pub use settings::{Settings, View};
pub use start::Start;
pub use words::Language;

use crate::Failure;
use crate::capture::Recorder;
use captures::Captures;
use console::Console;
use flashes::Damper;
use launcher::Launcher;
use routing::Inbox;
use screens::{ConsentScreen, ErrorScreen, NameScreen, Screen};
use ui::{Chime, Painter};
use viewer::Viewer;

/// The stack of a thread that runs carts: as much as the main thread has on Linux.
pub const STACK_BYTES: usize = 8 << 20;
/// Frames between two looks for changed settings, so that dragging a slider is not many writes.
const SAVE_EVERY: u32 = 15;

/// What lies under the screens.
enum Stage {
    Launcher(Box<Launcher>),
    /// The game is in the [`Console`], where screens can reach it.
    Game,
    Replay(Box<Viewer>),
}

impl Stage {
    /// The running cart's own picture.
    fn screen<'a>(&'a self, console: &'a Console) -> Option<&'a Gfx> {
        match self {
            Self::Replay(viewer) => Some(viewer.screen()),
            _ => console.game().map(Game::screen),
        }
    }
}

/// The console as its player sees it.
pub struct Shell {
    console: Console,
    stage: Stage,
    /// The open screens, the top one last.
    screens: Vec<Box<dyn Screen>>,
    inbox: Inbox,
    captures: Captures,
    /// Writes the files that the command line asked for.
    recorder: Recorder,
    damper: Damper,
    painter: Painter,
    picture: Picture,
    /// Frames since the console started.
    time: u32,
    finished: bool,
}

impl Shell {
    /// A console that shows `start`. It speaks `language` until the settings name one.
    pub fn new(
        start: Start,
        home: Home,
        catalog: Catalog,
        language: Language,
    ) -> Result<Self, Failure> {
        let mut console = Console::new(home, catalog, language);
        let (stage, recorder) = start.begin(&mut console)?;
        if matches!(stage, Stage::Launcher(_)) {
            console.chimes.play(Chime::Boot);
        }
        Ok(Self {
            console,
            stage,
            screens: Vec::new(),
            inbox: Inbox::default(),
            captures: Captures::default(),
            recorder,
            damper: Damper::default(),
            painter: Painter::new(),
            picture: Picture::screen(),
            time: 0,
            finished: false,
        })
    }

    /// Runs a sixtieth of a second, and gives its sound unless all is silent.
    pub fn tick(&mut self) -> Option<[i16; FRAME_SAMPLES]> {
        self.time = self.time.wrapping_add(1);
        if let Stage::Launcher(launcher) = &mut self.stage {
            launcher.refresh(&self.console);
        }
        self.take_events();
        if let Some(screen) = self.screens.last_mut() {
            let outcome = screen.tick(&mut self.console);
            self.follow(outcome);
        }
        let (covered, place) = (!self.screens.is_empty(), self.place());
        let sound = match &mut self.stage {
            Stage::Launcher(launcher) => {
                launcher.tick(&self.console);
                None
            }
            Stage::Game => {
                let is_looping = self.console.game().is_some_and(Game::is_looping);
                self.console.tick_game(covered && !(is_looping && place == Place::Rules))
            }
            Stage::Replay(viewer) => viewer.tick(covered),
        };
        self.follow_game();
        self.captures.tick(&mut self.console);
        self.console.notices.tick();
        if self.time.is_multiple_of(SAVE_EVERY) {
            self.console.save_settings();
        }
        if let Some(screen) = self.stage.screen(&self.console) {
            match &sound {
                Some(sound) => self.recorder.frame(screen, sound),
                None if self.console.play.as_ref().is_some_and(|play| play.rewinding.is_some()) => {
                    self.recorder.frame(screen, &SoundFrame::default());
                }
                None => {}
            }
        }
        self.compose();
        self.console.mix(sound)
    }

    /// What to show.
    pub fn picture(&self) -> &Picture {
        &self.picture
    }

    /// Every line of the console's own text in the picture, and the middle of each.
    pub fn text(&self) -> &[(String, (i32, i32))] {
        &self.painter.written
    }

    /// What has the player's input.
    pub fn place(&self) -> Place {
        match (self.screens.last(), &self.stage) {
            (Some(screen), _) => screen.place(),
            (None, Stage::Launcher(_)) => Place::Launcher,
            (None, Stage::Game) => Place::Game,
            (None, Stage::Replay(_)) => Place::Replay,
        }
    }

    /// The game being played.
    pub fn game(&mut self) -> Option<&mut Game> {
        self.console.game_mut()
    }

    /// The player's settings.
    pub fn settings(&self) -> &Settings {
        &self.console.settings
    }

    /// What the window should look like.
    pub fn view(&self) -> View {
        self.console.settings.view()
    }

    /// Whether the player has quit.
    pub fn is_finished(&self) -> bool {
        self.finished
    }

    /// Ends the game, and returns when all that was to be saved has been.
    pub fn finish(mut self) -> Result<(), Failure> {
        self.leave_stage();
        self.captures.finish(&mut self.console);
        self.console.close_settings();
        if self.recorder.finish() { Ok(()) } else { Err(Failure::Reported) }
    }

    /// Opens and closes the screens that the game itself calls for.
    fn follow_game(&mut self) {
        let Some(play) = &mut self.console.play else { return };
        if self.screens.is_empty() && play.game.take_consent_request() {
            let screen = ConsentScreen::during_play(play.game.source().clone());
            return self.open(Box::new(screen));
        }
        let (stopped, wants_name) = (play.is_stopped(), play.wants_name());
        let shown = self.screens.iter().position(|screen| screen.place() == Place::Error);
        match shown {
            Some(index) if !stopped => drop(self.screens.remove(index)),
            None if stopped && self.screens.is_empty() => {
                self.console.chimes.play(Chime::Refuse);
                self.open(Box::new(ErrorScreen::default()));
            }
            None if wants_name && self.screens.is_empty() => {
                if let Some(screen) = NameScreen::new(&self.console) {
                    self.open(Box::new(screen));
                }
            }
            _ => {}
        }
    }
}
