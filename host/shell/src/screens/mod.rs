//! The screens that open over a game or the launcher. Only the top one is drawn and takes input.

mod consent;
mod continuing;
mod controls;
mod earlier;
mod error;
mod medals;
mod menu;
mod naming;
mod pause;
mod prompt;
mod records;
mod rules;
mod scores;
mod settings;
mod text;
mod timeline;

pub use consent::ConsentScreen;
pub use continuing::ContinueScreen;
pub use controls::ControlsPage;
pub use earlier::{EarlierScreen, length};
pub use error::ErrorScreen;
pub use medals::MedalsScreen;
pub use menu::Menu;
pub use naming::NameScreen;
pub use pause::{MorePage, PausePage};
pub use prompt::{LONGEST_COMMAND, PromptScreen};
pub use records::Records;
pub use rules::{PanelMemory, RulesPanel, edit_rules};
pub use scores::{ScoresScreen, score_text};
pub use settings::SettingsPage;
pub use timeline::TimelineScreen;

use cartwheel_runtime::cart::Source;
use cartwheel_runtime::game::Opening;
use cartwheel_sdk::gfx::HEIGHT;

use crate::action::Action;
use crate::console::ConsoleState;
use crate::input::Nav;
use crate::picture::Picture;
use crate::ui::{Area, Painter};
use crate::viewer::Viewer;

/// Which part of the console has the player's input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Place {
    Launcher,
    Game,
    Replay,
    Pause,
    More,
    Rules,
    Controls,
    Settings,
    Scores,
    Medals,
    Name,
    Text,
    Timeline,
    Prompt,
    Error,
    Consent,
    Continue,
    EarlierGames,
}

/// How a screen wants its presses.
#[derive(Clone, Copy, PartialEq)]
pub enum Listening {
    /// As commands. The console's keys work too.
    Commands,
    /// As text, with arrows, Enter and Esc.
    Text,
    /// As they are.
    Raw,
}

/// What a screen wants done next.
pub enum Outcome {
    Stay,
    Close,
    Open(Box<dyn Screen>),
    Do(Action),
    /// Play this cart, once the player has agreed to any build that it needs.
    Play(Box<Source>, Opening),
    /// The same, in today's daily game.
    PlayDaily(Box<Source>),
    /// Show a replay, and come back to everything as it is now.
    Watch(Box<Viewer>),
}

pub trait Screen {
    fn place(&self) -> Place;

    fn handle(&mut self, nav: &Nav, console: &mut ConsoleState) -> Outcome;

    fn draw(&mut self, painter: &mut Painter, console: &ConsoleState);

    /// The top of the part of the screen that notices must not cover.
    fn top_edge(&self, _console: &ConsoleState) -> i32 {
        HEIGHT
    }

    /// A full-colour picture to lay under the screen, which shows through wherever that is clear.
    fn inset(&self) -> Option<(&Picture, Area)> {
        None
    }

    /// Called once a frame.
    fn tick(&mut self, _console: &mut ConsoleState) -> Outcome {
        Outcome::Stay
    }

    /// Called when the screen goes, for whatever reason.
    fn closing(&mut self, _console: &mut ConsoleState) {}

    fn listening(&self) -> Listening {
        Listening::Commands
    }
}

impl Place {
    /// Whether the picture below is darkened. It is not where the player is watching it change.
    pub(super) fn shades(self) -> bool {
        !matches!(self, Self::Rules | Self::Name | Self::Timeline | Self::Prompt | Self::Continue)
    }
}
