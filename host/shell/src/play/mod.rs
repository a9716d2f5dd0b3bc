//! A game in the window: its input, its speed, and whether it runs, rewinds, loops or waits.

mod corner;
mod journal;
mod news;
mod overlay;
mod status;
mod tape;

use cartwheel_core::audio::SoundFrame;
use cartwheel_runtime::game::Game;
use cartwheel_sdk::Button;

use crate::input::{Bindings, Control, Device, HeldInput};
use crate::screens::PanelMemory;
use crate::ui::theme;
use corner::Corner;
use journal::Journal;
use overlay::Overlay;

pub use status::{draw_fault, history_bar};
pub use tape::{Tape, rewind_stride};

/// How many frames a loop has.
const LOOP_FRAMES: u64 = 5 * 60;
/// Frames from a new score to the question of its name, so that the player sees how the run ended.
const NAME_DELAY: u32 = 45;
/// How long a game that has been continued stands still, so that the player can take it in.
const READY_FRAMES: u32 = 60;
/// A click this soon after the window got the focus is the one that gave it.
const FOCUS_CLICK: u32 = 12;
/// A loss of focus shorter than this is the desktop handing it over, not the player leaving.
const FOCUS_BLINK: u32 = 3;

pub struct Play {
    pub game: Game,
    pub held: HeldInput,
    pub bindings: Bindings,
    pub tape: Tape,
    pub journal: Journal,
    pub overlay: Overlay,
    pub corner: Corner,
    pub panel: PanelMemory,
    /// For how many frames rewind has been held.
    pub rewinding: Option<u32>,
    focused: bool,
    /// Frames since the focus came or went.
    focus_age: u32,
    /// Whether play stopped when the focus went, and waits for a button.
    frozen: bool,
    /// Frames until a game that has been continued runs by itself.
    ready_in: u32,
    /// Whether the game has had a session yet.
    has_begun: bool,
    /// Frames that a score has waited for its name.
    unnamed_for: u32,
    /// For how many more frames a reload is the workshop's own, which is no news.
    expects_reload_for: u32,
}

impl Play {
    pub fn new(game: Game) -> Self {
        Self {
            game,
            held: HeldInput::default(),
            bindings: Bindings::default(),
            tape: Tape::new(),
            journal: Journal::default(),
            overlay: Overlay::default(),
            corner: Corner::default(),
            panel: PanelMemory::default(),
            rewinding: None,
            focused: true,
            focus_age: FOCUS_CLICK,
            frozen: false,
            ready_in: 0,
            has_begun: false,
            unnamed_for: 0,
            expects_reload_for: 0,
        }
    }

    /// Whether the game takes the player's input, if no screen covers it.
    pub fn is_live(&self) -> bool {
        self.can_run() && !self.is_frozen() && self.rewinding.is_none() && !self.game.is_looping()
    }

    pub fn is_frozen(&self) -> bool {
        (self.frozen || self.ready_in > 0) && !self.game.is_looping()
    }

    /// Whether the player is being offered a kept game, or is waiting for one.
    pub fn is_opening(&self) -> bool {
        self.game.is_asking() || self.game.opening_progress().is_some()
    }

    /// Whether there is a fault to show. While a first build runs, the last one is out of date.
    pub fn is_stopped(&self) -> bool {
        let is_waiting =
            self.game.session().is_none() && self.game.is_building() || self.is_opening();
        self.game.fault().is_some() && !is_waiting
    }

    pub fn takes_text(&self) -> bool {
        self.is_live() && self.game.session().is_some_and(|session| session.machine().text_mode)
    }

    pub fn wants_name(&self) -> bool {
        self.game.pending_score().is_some() && self.unnamed_for >= NAME_DELAY && self.is_live()
    }

    /// Takes a press that is not the console's. Of those that end a freeze only directions reach
    /// the game: the player may need to steer at once, but does not mean to drop a piece.
    pub fn press(&mut self, control: Control, only_types: bool) {
        let button = self.bindings.button(&control).map(|(button, _)| button);
        // The next game must not start before the score of the last one has its name.
        let confirms = matches!(button, Some(Button::A | Button::MouseLeft))
            || control == Control::Key("enter".into());
        if confirms && self.game.pending_score().is_some() {
            return;
        }
        if self.is_frozen() {
            if control.device() == Device::Mouse && (!self.focused || self.focus_age < FOCUS_CLICK)
            {
                return;
            }
            self.thaw();
            if !matches!(button, Some(Button::Up | Button::Down | Button::Left | Button::Right)) {
                return;
            }
        }
        self.held.press(control, only_types);
    }

    pub fn focus(&mut self, focused: bool) {
        self.focused = focused;
        self.focus_age = 0;
        if !focused {
            self.game.keep_now();
        }
    }

    /// Notes that the workshop has saved a file.
    pub fn expect_reload(&mut self) {
        self.expects_reload_for = 60;
    }

    /// Stops play until the next button.
    pub fn freeze(&mut self) {
        self.frozen = true;
    }

    /// Shows the first frame in place of the blank screen that comes before it.
    pub fn show_start(&mut self) {
        if self.game.session().is_some_and(|session| session.frame() == 0) {
            self.game.preview();
        }
    }

    /// Ends a freeze. A pad can do so while another window has the keyboard.
    pub fn thaw(&mut self) {
        self.frozen = false;
        self.ready_in = 0;
        self.focused = true;
    }

    /// Starts or ends loop mode.
    pub fn toggle_loop(&mut self) {
        if self.game.is_looping() {
            self.game.stop_loop()
        } else {
            self.game.start_loop(LOOP_FRAMES)
        }
    }

    /// Runs one live frame, with whatever is held.
    pub fn step_once(&mut self) -> Option<SoundFrame> {
        let text_mode = self.game.session()?.machine().text_mode;
        let input = self.held.take(&self.bindings, text_mode);
        let now = self.game.source().platform.clocks.elapsed;
        let began = now();
        let sound = self.game.step(&input);
        self.overlay.record(now() - began);
        sound
    }

    /// Tells the cart of a dropped picture. To drop one the player has left the window, so a game
    /// that stands still for that runs one frame to take it.
    pub fn give_picture(&mut self, name: String, covered: bool) {
        self.held.next.dropped_picture = Some(name);
        let at_head = self.game.session().is_some_and(|session| session.frame() == session.head());
        if (covered || self.is_frozen()) && at_head && self.can_run() && !self.game.is_looping() {
            self.step_once();
        }
    }

    /// Runs a command from the prompt, unless it is unfinished, and says whether it was dealt with. An
    /// empty last line finishes any command.
    pub fn run_command(&mut self, command: &str) -> bool {
        if command.trim().is_empty() {
            return true;
        }
        let result = self.game.eval(command);
        let is_unfinished =
            result.as_ref().is_err_and(|fault| fault.message.ends_with("near <eof>"));
        if is_unfinished && !command.ends_with('\n') {
            return false;
        }
        let command = command.trim_end();
        self.journal.commands.retain(|earlier| earlier != command);
        self.journal.commands.push(command.into());
        for line in command.lines() {
            self.journal.add(&format!("> {line}"), theme::ACCENT);
        }
        if let Err(fault) = result {
            self.journal.add(&fault.to_string(), theme::BAD);
        }
        self.game.preview();
        true
    }

    /// Runs a sixtieth of a second. If the game stands still and has `changed`, that is shown.
    pub fn tick(&mut self, covered: bool, changed: bool) -> Option<SoundFrame> {
        self.corner.tick();
        self.expects_reload_for = self.expects_reload_for.saturating_sub(1);
        self.ready_in = self.ready_in.saturating_sub(1);
        if let Some(session) = self.game.session().filter(|_| !self.has_begun) {
            self.has_begun = true;
            self.ready_in = if session.frame() > 0 { READY_FRAMES } else { 0 };
        }
        self.focus_age = self.focus_age.saturating_add(1);
        self.frozen |= !self.focused && self.focus_age >= FOCUS_BLINK && self.pauses_unfocused();
        self.unnamed_for =
            self.game.pending_score().map_or(0, |_| self.unnamed_for.saturating_add(1));
        if let Some(frames) = &mut self.rewinding {
            *frames += 1;
            self.game.rewind(rewind_stride(*frames));
            self.show_start();
            return None;
        }
        if covered || self.is_frozen() || !self.can_run() {
            if changed {
                self.game.preview();
            }
            return None;
        }
        let frames = (0..self.tape.frames_due()).filter_map(|_| self.step()).collect();
        self.tape.play(frames)
    }

    fn step(&mut self) -> Option<SoundFrame> {
        if self.game.is_looping() {
            return self.game.step_loop();
        }
        if self.tape.is_slow() {
            self.game.mark();
        }
        self.step_once()
    }

    fn can_run(&self) -> bool {
        self.game.session().is_some() && self.game.fault().is_none()
    }

    fn pauses_unfocused(&self) -> bool {
        self.game.edition().is_some_and(|edition| edition.manifest.pause_unfocused)
    }
}
