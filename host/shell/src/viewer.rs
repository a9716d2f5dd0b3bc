//! A replay in the window: it plays, pauses, steps and seeks, and says where it first differs.

use std::path::Path;
use std::time::Duration;

use cartwheel_core::audio::SoundFrame;
use cartwheel_core::gfx::Gfx;
use cartwheel_core::{CONSOLE_VERSION, Clock, Fault, RecordedCode, Replay, Run, Session, text};
use cartwheel_runtime::cart::Source;
use cartwheel_runtime::playback::Playback;
use cartwheel_sdk::gfx::HEIGHT;

use crate::action::Action;
use crate::console::ConsoleState;
use crate::input::Nav;
use crate::play::{Tape, draw_fault, rewind_stride};
use crate::screens::Outcome;
use crate::ui::theme::*;
use crate::ui::{Area, Hints, Icon, Painter, Timebar, clock};

const PANEL_AREA: Area = Area::new(2, 190, 252, 32);
const BAR: Area = Area::new(2, 191, 252, Timebar::HEIGHT);
/// Frames that the controls stay after the last touch, while the replay plays.
const CONTROLS_STAY: u32 = 150;
/// How long each frame may spend getting to a place that has not been played yet.
const SEEK_SLICE: Duration = Duration::from_millis(12);

pub struct Viewer {
    playback: Playback,
    name: String,
    /// The frame that it is shown from. A score's run may begin late in its session.
    first_frame: u64,
    /// Whether it was opened from a score table, which Back returns to.
    is_of_score: bool,
    pub tape: Tape,
    /// For how many frames rewind has been held.
    pub rewinding: Option<u32>,
    paused: bool,
    /// The frame that the player has asked for, until it is reached.
    target: Option<u64>,
    /// Frames since the player touched anything.
    idle: u32,
    /// How many of the replay's problems have been told.
    told: usize,
    has_reached_end: bool,
    dragging: bool,
    hints: Hints,
}

impl Viewer {
    pub fn open(file: &Path, cart: Option<&Source>, console: &ConsoleState) -> Result<Self, Fault> {
        Ok(Self::new(Playback::open(file, cart, &console.catalog)?, file.display().to_string()))
    }

    /// Shows one run of a session, which made a score in `cart`.
    pub fn of_score(
        replay: Replay,
        run: Run,
        cart: &Source,
        console: &ConsoleState,
    ) -> Result<Self, Fault> {
        // A replay holds its Lua, but not its Rust.
        let needs_cart = matches!(replay.code, RecordedCode::Rust { .. }) && !cart.is_built_in;
        let frames = replay.log.frames();
        let first_frame = run.first_frame.clamp(frames.start, frames.end);
        let playback = Playback::start(replay, needs_cart.then_some(cart), &console.catalog)?;
        let viewer = Self::new(playback, "the score's replay".into());
        Ok(Self { first_frame, is_of_score: true, target: Some(first_frame), ..viewer })
    }

    fn new(playback: Playback, name: String) -> Self {
        Self {
            first_frame: playback.replay().log.first,
            playback,
            name,
            is_of_score: false,
            tape: Tape::new(),
            rewinding: None,
            paused: false,
            target: None,
            idle: 0,
            told: 0,
            has_reached_end: false,
            dragging: false,
            hints: Hints::default(),
        }
    }

    pub fn session(&self) -> &Session {
        self.playback.session()
    }

    pub fn screen(&self) -> &Gfx {
        self.playback.session().screen()
    }

    /// Whether a frame has differed, or the cart has faulted.
    pub fn has_problems(&self) -> bool {
        !self.playback.problems(&self.name).is_empty()
    }

    pub fn restart(&mut self) {
        self.target = Some(0);
        self.paused = false;
        self.idle = 0;
    }

    pub fn handle(&mut self, nav: &Nav) -> Outcome {
        let nav = if self.shows_controls() { self.hints.resolve(nav) } else { nav.clone() };
        let bar = self.bar();
        if let Nav::Click(x, y) = nav {
            self.dragging = self.shows_controls() && BAR.holds(x, y) && x > BAR.x + 14;
        }
        let at = self.target.unwrap_or(bar.cursor);
        let stride = if self.paused { 1 } else { 60 };
        self.idle = 0;
        match nav {
            Nav::Back if self.is_of_score => return Outcome::Close,
            Nav::Back => return Outcome::Do(Action::Pause),
            Nav::Click(x, _) | Nav::Drag(x, _) if self.dragging => {
                self.target = Some(bar.frame_at(x, BAR))
            }
            Nav::Confirm | Nav::Click(..) if self.is_at_end() => self.restart(),
            Nav::Confirm | Nav::Click(..) => self.paused ^= true,
            Nav::Left => self.target = Some(at.saturating_sub(stride)),
            Nav::Right => self.target = Some(at + stride),
            Nav::Page(way) => self.target = Some(at.saturating_add_signed(i64::from(way) * 600)),
            _ => {}
        }
        Outcome::Stay
    }

    pub fn tick(&mut self, covered: bool, console: &ConsoleState) -> Option<SoundFrame> {
        self.idle = self.idle.saturating_add(1);
        if let Some(frames) = &mut self.rewinding {
            *frames += 1;
            let back = self.playback.session().frame().saturating_sub(rewind_stride(*frames));
            self.target = Some(back);
            self.idle = 0;
        }
        let mut sound = None;
        if let Some(target) = self.target {
            self.approach(target, console.catalog.platform.clocks.elapsed);
        } else if !covered && !self.paused {
            let frames = (0..self.tape.frames_due()).filter_map(|_| self.playback.step()).collect();
            sound = self.tape.play(frames);
        }
        for line in self.playback.take_prints() {
            console.terminal.print(&line);
        }
        let problems = self.playback.problems(&self.name);
        for problem in problems.iter().skip(self.told) {
            console.terminal.tell(&problem.with_stack());
        }
        self.told = problems.len();
        if !self.has_reached_end && self.is_at_end() {
            self.has_reached_end = true;
            if problems.is_empty() {
                console.terminal.tell(&self.playback.verdict(&self.name));
            }
        }
        sound
    }

    /// Draws the controls and any problem, and gives the top of what it took at the bottom.
    pub fn draw(&mut self, painter: &mut Painter, console: &ConsoleState) -> i32 {
        let bar = self.bar();
        let mut bottom = HEIGHT;
        if self.shows_controls() {
            let (icon, confirm) = match self.paused {
                _ if self.is_at_end() => (Icon::Tick, console.say("Again")),
                true => (Icon::Pause, console.say("Play")),
                false => (Icon::Play, console.say("Pause")),
            };
            let seek = if self.paused { console.say("Step") } else { console.say("Seek") };
            painter.plate(PANEL_AREA, PANEL, EDGE);
            bar.draw(painter, BAR, icon, &clock(bar.cursor.saturating_sub(*bar.frames.start())));
            let back = if self.is_of_score { console.say("Back") } else { console.say("Menu") };
            let hints = [(Nav::Right, seek), (Nav::Confirm, confirm), (Nav::Back, back)];
            self.hints.draw(painter, &hints, console.device, Area { y: BAR.bottom(), ..BAR });
            bottom = PANEL_AREA.y;
        }
        if self.playback.session().frame() < self.first_frame {
            bottom =
                painter.chip(Icon::Forward, console.say("Finding the start of this game"), bottom);
        }
        let is_reached = |frame: &u64| *frame <= bar.cursor;
        if let Some(frame) = self.playback.first_difference().filter(is_reached) {
            let version = &self.playback.replay().console;
            if version != CONSOLE_VERSION {
                let text = console.fill("Recorded by version {}", &[version]);
                bottom = painter.chip(Icon::Warning, &text, bottom);
            }
            let text = console.fill("Frame {} differs from the recording", &[&frame]);
            bottom = painter.chip(Icon::Warning, &text, bottom);
        } else if let Some(frame) = self.playback.first_redrawn().filter(is_reached) {
            let text = console.fill("Frame {} looks different in this version", &[&frame]);
            bottom = painter.chip(Icon::Warning, &text, bottom);
        }
        if let Some(fault) = self.playback.fault().filter(|_| self.is_at_end()) {
            let file = self.playback.session().newest().edition.files.get(&fault.file);
            let source = file.and_then(|bytes| text::decode(&fault.file, bytes).ok());
            draw_fault(painter, fault, source.as_deref(), console.say("Stopped"));
        }
        self.tape.draw(painter, bottom)
    }

    fn approach(&mut self, target: u64, now: Clock) {
        // The screen is blank until the first frame has been drawn.
        let target = target.max(self.first_frame).max(1);
        self.playback.seek(target);
        let began = now();
        while self.playback.session().frame() < target && self.playback.step().is_some() {
            if now() - began > SEEK_SLICE {
                return;
            }
        }
        self.target = None;
    }

    fn bar(&self) -> Timebar {
        let frames = self.playback.replay().log.frames();
        let session = self.playback.session();
        Timebar {
            frames: self.first_frame..=frames.end,
            cursor: session.frame().max(self.first_frame),
            edits: session.edits().collect(),
        }
    }

    fn is_at_end(&self) -> bool {
        let session = self.playback.session();
        let faulted = self.playback.fault().is_some() && session.frame() == session.head();
        faulted || session.frame() >= self.playback.replay().log.frames().end
    }

    fn shows_controls(&self) -> bool {
        self.paused || self.idle < CONTROLS_STAY || self.is_at_end()
    }
}
