//! A replay being run again: its log is fed to a new session, and every frame is compared.

mod editions;

use std::path::Path;

use cartwheel_core::audio::SoundFrame;
use cartwheel_core::text::cause;
use cartwheel_core::{CONSOLE_VERSION, Checksum, Event, Fault, Replay, Session};
use cartwheel_formats::stored::replay;
use cartwheel_formats::stored::replay::REPLAY_LIMIT;
use cartwheel_sdk::Value;

use crate::cart::Source;
use crate::catalog::Catalog;
use editions::Editions;

/// A replay that is being played.
pub struct Playback {
    replay: Replay,
    editions: Editions,
    session: Session,
    /// How many of the replay's events have happened.
    events: usize,
    ended: bool,
    first_difference: Option<u64>,
    first_redrawn: Option<u64>,
    fault: Option<Fault>,
    prints: Vec<String>,
}

impl Playback {
    /// Starts the replay in a file, as [`Playback::start`] does.
    pub fn open(path: &Path, cart: Option<&Source>, catalog: &Catalog) -> Result<Self, Fault> {
        let name = path.display().to_string();
        let bytes = catalog.platform.store.read(path, REPLAY_LIMIT);
        let bytes = bytes.map_err(|error| Fault::in_file(&name, cause(&error)))?;
        let replay = replay::decode(&bytes).map_err(|why| Fault::in_file(&name, why))?;
        Self::start(replay, cart, catalog).map_err(|fault| fault.or_in(name))
    }

    /// Starts a replay on its own files, or against `cart`. A Rust cart's code comes from `cart`,
    /// which is built if need be, or else from the console's own carts.
    pub fn start(replay: Replay, cart: Option<&Source>, catalog: &Catalog) -> Result<Self, Fault> {
        let editions = Editions::new(&replay, cart, catalog)?;
        let edition = editions.current()?;
        let clocks = catalog.platform.clocks;
        let program = catalog.platform.kind_of(&edition.files).program(clocks.processor);
        let started = Session::start_replay(program, edition, &replay, clocks.elapsed);
        let mut session = started.map_err(|failed| failed.fault)?;
        Ok(Self {
            prints: session.take_output().prints,
            replay,
            editions,
            session,
            events: 0,
            ended: false,
            first_difference: None,
            first_redrawn: None,
            fault: None,
        })
    }

    /// Runs the next frame. There is none after the last, or after a fault.
    pub fn step(&mut self) -> Option<SoundFrame> {
        if self.session.frame() < self.replay.log.frames().end
            && let Some(sound) = self.session.step_along()
        {
            return Some(sound);
        }
        if self.ended {
            return None;
        }
        let result = self.run_next_frame();
        self.prints.extend(self.session.take_output().prints);
        let sound = result.map_err(|fault| self.fault = Some(fault)).ok().flatten();
        self.ended = sound.is_none();
        sound
    }

    /// Runs until a frame differs, or the replay ends.
    pub fn run_to_first_difference(&mut self) {
        while self.step().is_some() && self.first_difference.is_none() {}
    }

    /// Moves to a frame that has already been played.
    pub fn seek(&mut self, frame: u64) {
        self.session.seek(frame);
    }

    /// The session as far as it has been played.
    pub fn session(&self) -> &Session {
        &self.session
    }

    /// A copy of what the cart's `_inspect` returns.
    pub fn inspect(&mut self) -> Result<Value, Fault> {
        self.session.inspect()
    }

    /// The replay.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// The first frame so far that is not as it was recorded, as `sys.frame()` counts.
    pub fn first_difference(&self) -> Option<u64> {
        self.first_difference
    }

    /// The first frame so far in which the game is the same, but this version of the console draws
    /// another picture than the version that recorded it.
    pub fn first_redrawn(&self) -> Option<u64> {
        self.first_redrawn
    }

    /// What to say of [`Playback::first_redrawn`], in the replay called `name`.
    pub fn redrawn_notice(&self, name: &str) -> Option<Fault> {
        let frame = self.first_redrawn?;
        let maker = self.maker();
        Some(Fault::in_file(
            name,
            format!("frame {frame} looks different, but the game is the same{maker}"),
        ))
    }

    /// What to say of the replay called `name`, once it has ended with no problem.
    pub fn verdict(&self, name: &str) -> String {
        let frames = self.replay.log.frames();
        match self.redrawn_notice(name) {
            Some(notice) => notice.to_string(),
            None => format!("{name}: all {} frames match", frames.end - frames.start),
        }
    }

    /// The cart's fault that ended the replay.
    pub fn fault(&self) -> Option<&Fault> {
        self.fault.as_ref()
    }

    /// What has gone wrong so far: a frame that differs, in the replay called `name`, and a fault.
    pub fn problems(&self, name: &str) -> Vec<Fault> {
        let mut problems = Vec::new();
        if let Some(frame) = self.first_difference {
            let mut message = format!("frame {frame} differs from the recording{}", self.maker());
            if self.editions.has_other_source {
                message += "; the cart's source has changed since";
            }
            problems.push(Fault::in_file(name, message));
        }
        problems.extend(self.fault.clone());
        problems
    }

    /// The end of a message, if another version of the console made the replay.
    fn maker(&self) -> String {
        let numbers = |version: &str| -> Vec<u32> {
            version.split('.').map(|number| number.parse().unwrap_or(0)).collect()
        };
        let version = &self.replay.console;
        if version == CONSOLE_VERSION {
            return String::new();
        }
        let which =
            if numbers(version) < numbers(CONSOLE_VERSION) { "an earlier" } else { "a later" };
        format!("; {which} version of Cartwheel ({version}) made it")
    }

    /// The lines printed since the last call.
    pub fn take_prints(&mut self) -> Vec<String> {
        std::mem::take(&mut self.prints)
    }

    fn run_next_frame(&mut self) -> Result<Option<SoundFrame>, Fault> {
        let log = &self.replay.log;
        let frame = self.session.frame();
        let Some(recorded) = log.checksum(frame) else {
            self.apply_events(frame)?;
            // The frame that faulted was never completed, so it is tried and then taken back.
            if let Some(input) = &self.replay.failed_input {
                self.session.step(input)?;
                self.session.seek(frame);
            }
            return Ok(None);
        };
        let input = log.input(frame);
        let sound = self.apply_events(frame).and_then(|()| self.session.step(&input));
        match self.session.log().checksum(frame) {
            Some(played) if sound.is_ok() => self.compare(frame, recorded, played),
            _ => _ = self.first_difference.get_or_insert(frame),
        }
        sound.map(Some)
    }

    fn compare(&mut self, frame: u64, recorded: Checksum, played: Checksum) {
        if recorded.picture == played.picture && recorded.game.is_none_or(|_| recorded == played) {
            return;
        }
        // Only the console can be to blame for the picture if the cart and its game are the same.
        let is_redrawn = recorded.game == played.game
            && self.replay.console != CONSOLE_VERSION
            && !self.editions.is_edited;
        if is_redrawn {
            self.first_redrawn.get_or_insert(frame);
        } else {
            self.first_difference.get_or_insert(frame);
        }
    }

    fn apply_events(&mut self, frame: u64) -> Result<(), Fault> {
        let due = self.replay.log.events[self.events..].iter().take_while(|(at, _)| *at <= frame);
        for (_, event) in due {
            self.events += 1;
            match event {
                Event::Edit(patches, effects) => {
                    self.session.edit_as_recorded(self.editions.after(patches)?, *effects)?
                }
                other => self.session.apply(other.clone())?,
            };
        }
        Ok(())
    }
}
