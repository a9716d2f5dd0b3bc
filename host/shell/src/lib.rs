//! Everything that the player sees of the console, with no window in it: events go in, and each
//! frame gives a picture and some sound.
//!
//! At the bottom is a *stage*: the launcher, a game or a replay. *Screens* open over it, and while
//! one is open a game or replay stands still, though a loop plays on under the rules panel. That panel
//! can also dock beside the picture, and then the game goes on.

#![forbid(unsafe_code)]

mod action;
mod captures;
mod commands;
mod compose;
mod console;
mod dock;
mod files;
mod flashes;
mod front_end;
mod input;
mod launcher;
mod pacer;
mod picture;
mod play;
mod recent;
mod routing;
mod screens;
mod settings;
mod start;
mod ui;
mod viewer;
mod watching;
mod words;
mod workshop;

use cartwheel_core::audio::{Pcm, SoundFrame};
use cartwheel_core::gfx::Gfx;
use cartwheel_core::pad::{MAX_PADS, Rumble};
use cartwheel_core::{Request, Session};
use cartwheel_runtime::cart::Source;
use cartwheel_runtime::game::{Game, Opening, Options};

pub use front_end::{FrontEnd, Recorder, Terminal};
pub use input::{Event, MouseButton};
pub use launcher::{cover, icon, icon_of};
pub use pacer::Pacer;
pub use picture::Picture;
pub use screens::Place;
pub use settings::{Settings, View};
pub use start::{Start, StartError};
pub use words::Language;

use action::Action;
use captures::Captures;
use console::ConsoleState;
use flashes::Damper;
use launcher::Launcher;
use routing::Inbox;
use screens::{ConsentScreen, ContinueScreen, ErrorScreen, Listening, NameScreen, Screen};
use ui::{Area, Chime, Painter};
use viewer::Viewer;
use watching::SetAside;
use workshop::Workshop;

/// The width of the rules panel beside the picture. The two fit a display of 1280 pixels at three times.
pub const SIDE_WIDTH: i32 = 168;

/// Frames between two looks for changed settings, so that dragging a slider is not many writes.
const SAVE_EVERY: u32 = 15;

/// What lies under the screens.
enum Stage {
    Launcher(Box<Launcher>),
    /// The game is in the [`ConsoleState`], where screens can reach it.
    Game,
    Replay(Box<Viewer>),
}

impl Stage {
    /// The running cart's own picture.
    fn screen<'a>(&'a self, console: &'a ConsoleState) -> Option<&'a Gfx> {
        match self {
            Self::Replay(viewer) => Some(viewer.screen()),
            _ => console.game().map(Game::screen),
        }
    }
}

/// The console as its player sees it.
pub struct Shell {
    console: ConsoleState,
    stage: Stage,
    /// The open screens, the top one last.
    screens: Vec<Box<dyn Screen>>,
    /// The rules panel, while it is beside a game that has the keys.
    dock: Option<Box<dyn Screen>>,
    /// It is made when it is first opened, and lasts as long as the game.
    workshop: Option<Box<Workshop>>,
    /// What was showing before a score's replay.
    set_aside: Option<SetAside>,
    has_room: bool,
    inbox: Inbox,
    captures: Captures,
    /// Writes the files that the command line asked for.
    recorder: Option<Box<dyn Recorder>>,
    damper: Damper,
    painter: Painter,
    picture: Picture,
    side_painter: Painter,
    side: Picture,
    /// Frames since the console started.
    time: u32,
    wants_file: bool,
    finished: bool,
}

impl Shell {
    /// A console that shows `start`.
    pub fn new(start: Start, front_end: FrontEnd) -> Result<Self, StartError> {
        let FrontEnd { catalog, home, language, is_page, terminal, recorder } = front_end;
        let mut console = ConsoleState::new(home, catalog, language, terminal);
        console.is_page = is_page;
        let opens_workshop = matches!(start, Start::Workshop(_));
        let stage = match start {
            Start::Launcher => {
                console.chimes.play(Chime::Boot);
                Stage::Launcher(Box::new(Launcher::new(&console)))
            }
            Start::Game { source, options, has_launcher } => {
                console.has_launcher = has_launcher;
                console.open_game(source, *options).map_err(StartError::BadOption)?;
                Stage::Game
            }
            Start::Workshop(source) => {
                let options = Options { opening: Opening::Continue(None), ..Options::default() };
                console.open_game(source, options).map_err(StartError::BadOption)?;
                Stage::Game
            }
            Start::Replay { file, cart } => {
                let viewer = Viewer::open(&file, cart.as_ref(), &console);
                Stage::Replay(Box::new(viewer.map_err(StartError::BadReplay)?))
            }
        };
        let mut shell = Self {
            console,
            stage,
            screens: Vec::new(),
            dock: None,
            workshop: None,
            set_aside: None,
            has_room: false,
            inbox: Inbox::default(),
            captures: Captures::default(),
            recorder,
            damper: Damper::default(),
            painter: Painter::new(Area::SCREEN),
            picture: Picture::screen(),
            side_painter: Painter::new(Area::SIDE),
            side: Picture::blank(Area::SIDE.width, Area::SIDE.height),
            time: 0,
            wants_file: false,
            finished: false,
        };
        if opens_workshop {
            shell.toggle_workshop();
        }
        Ok(shell)
    }

    /// Runs a sixtieth of a second, and gives its sound unless all is silent.
    pub fn tick(&mut self) -> Option<Pcm> {
        self.time = self.time.wrapping_add(1);
        if let Stage::Launcher(launcher) = &mut self.stage {
            launcher.refresh(&self.console);
        }
        self.take_events();
        if let Some(screen) = self.screens.last_mut() {
            let outcome = screen.tick(&mut self.console);
            self.follow(outcome);
        }
        self.tick_workshop();
        let covered = !self.screens.is_empty();
        let place = self.place();
        let sound = match &mut self.stage {
            Stage::Launcher(launcher) => {
                launcher.tick(&self.console);
                None
            }
            Stage::Game => {
                let is_looping = self.console.game().is_some_and(Game::is_looping);
                self.console.tick_game(covered && !(is_looping && place == Place::Rules))
            }
            Stage::Replay(viewer) => viewer.tick(covered, &self.console),
        };
        self.follow_game();
        self.console.tick_rumbles(!self.screens.is_empty());
        self.tend_dock();
        self.captures.tick(&mut self.console);
        self.console.notices.tick();
        if self.time.is_multiple_of(SAVE_EVERY) {
            self.console.save_settings();
        }
        self.record(sound.as_ref());
        self.compose();
        self.console.mix(sound)
    }

    /// What to show.
    pub fn picture(&self) -> &Picture {
        &self.picture
    }

    /// What to show to the right of that, if anything.
    pub fn side(&self) -> Option<&Picture> {
        match self.open_workshop() {
            Some(workshop) => workshop.is_docked.then(|| workshop.picture()),
            None => self.console.is_docked.then_some(&self.side),
        }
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

    /// The session of the game or replay.
    pub fn session(&self) -> Option<&Session> {
        match &self.stage {
            Stage::Replay(viewer) => Some(viewer.session()),
            _ => self.console.session(),
        }
    }

    /// Whether what is typed now is taken as text, so that a device with no keys should show some.
    pub fn wants_text(&self) -> bool {
        match (self.screens.last(), &self.console.play) {
            _ if self.open_workshop().is_some_and(Workshop::takes_text) => true,
            (Some(screen), _) => screen.listening() == Listening::Text,
            (None, Some(play)) => play.takes_text(),
            (None, None) => false,
        }
    }

    /// Whether F12 would open or close the workshop.
    pub fn offers_workshop(&self) -> bool {
        cfg!(feature = "workshop") && self.console.play.is_some() && self.console.offers().tools
    }

    /// Whether the workshop is open, beside the game or over it.
    pub fn shows_workshop(&self) -> bool {
        self.open_workshop().is_some()
    }

    /// Opens or closes the workshop.
    pub fn show_workshop(&mut self, is_shown: bool) {
        if is_shown != self.shows_workshop() {
            self.act(Action::Workshop);
        }
    }

    /// Ends the game, and goes on with this cart's newest one.
    pub fn continue_cart(&mut self, cart: Source) {
        self.play(cart, Options { opening: Opening::Continue(None), ..Options::default() });
    }

    /// Goes on with the game in a copy of its cart, among the player's own.
    pub fn continue_in_copy(&mut self) {
        self.play_in_copy();
    }

    /// Starts the game again, as F5 does.
    pub fn restart_game(&mut self) {
        self.act(Action::Restart);
    }

    /// Ends the game, and shows the launcher.
    pub fn show_launcher(&mut self) {
        self.act(Action::Launcher);
    }

    /// Whether the player has asked to open a file since the last call.
    pub fn take_file_request(&mut self) -> bool {
        std::mem::take(&mut self.wants_file)
    }

    /// The query of a link to this page, if the player has asked for one since the last call.
    pub fn take_link_request(&mut self) -> Option<Vec<(&'static str, String)>> {
        self.console.link_request.take()
    }

    /// How each pad should shake from now on, if that has changed since the last call. No frames means
    /// that it should stop.
    pub fn take_rumbles(&mut self) -> [Option<Rumble>; MAX_PADS] {
        self.console.pad_state.take_orders()
    }

    /// The player's settings.
    pub fn settings(&self) -> &Settings {
        &self.console.settings
    }

    /// What the window should look like.
    pub fn view(&self) -> View {
        self.console.settings.view()
    }

    /// Sends all of the game to storage now, because play has stopped or the console may be about to.
    pub fn keep_game(&mut self) {
        if let Some(game) = self.console.game_mut() {
            game.keep_now();
        }
    }

    /// Whether the player has quit.
    pub fn is_finished(&self) -> bool {
        self.finished
    }

    /// Ends the game, and returns when all that was to be saved has been. It says whether the
    /// recorder wrote all of its files.
    pub fn finish(mut self) -> bool {
        self.leave_stage();
        self.captures.finish(&mut self.console);
        self.console.close_settings();
        self.recorder.is_none_or(|mut recorder| recorder.finish())
    }

    /// Gives the recorder a frame that was played, or a silent one while play runs backwards.
    fn record(&mut self, sound: Option<&SoundFrame>) {
        let Some(recorder) = &mut self.recorder else { return };
        let Some(screen) = self.stage.screen(&self.console) else { return };
        let is_rewinding = self.console.play.as_ref().is_some_and(|play| play.rewinding.is_some());
        match sound {
            Some(sound) => recorder.frame(screen, sound),
            None if is_rewinding => recorder.frame(screen, &SoundFrame::default()),
            None => {}
        }
    }

    /// Opens and closes the screens that the game itself calls for.
    fn follow_game(&mut self) {
        let Some(play) = &mut self.console.play else { return };
        if self.screens.is_empty() && play.game.take_consent_request() {
            let screen = ConsentScreen::during_play(play.game.source().clone());
            return self.open(Box::new(screen));
        }
        if let Some(request) = play.game.take_request().filter(|_| self.screens.is_empty()) {
            return match request {
                Request::Pause => self.act(Action::Pause),
                Request::Scores(contest) => self.show_scores(&contest),
                Request::Medals => self.act(Action::Medals),
                Request::Daily(is_chosen) => self.act(Action::Daily(is_chosen)),
            };
        }
        let shown = self.screens.iter().position(|screen| screen.place() == Place::Continue);
        match (shown, play.is_opening()) {
            (None, true) if self.screens.is_empty() => {
                let screen = ContinueScreen::new(&play.game);
                return self.open(Box::new(screen));
            }
            (Some(index), false) => {
                self.screens.remove(index);
                return self.inbox.screen_changed(&mut self.console);
            }
            _ => {}
        }
        let stopped = play.is_stopped();
        let wants_name = play.wants_name();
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
