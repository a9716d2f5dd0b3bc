//! A replay being run again: its log is fed to a new session, and every frame is compared.

mod editions;

use std::path::Path;

use cartwheel_core::audio::SoundFrame;
use cartwheel_core::text::cause;
use cartwheel_core::{CONSOLE_VERSION, Cache, Checksum, Event, Fault, Replay, Session};
use cartwheel_formats::paths::is_recorded;
use cartwheel_formats::stored::replay;
use cartwheel_formats::stored::replay::REPLAY_LIMIT;
use cartwheel_sdk::Value;

use crate::cart::Source;
use crate::catalog::Catalog;
use crate::platform::Platform;
pub(crate) use editions::Editions;

/// A replay that is being played.
pub struct Playback {
    replay: Replay,
    editions: Editions,
    session: Session,
    /// The frame that it started at.
    first_frame: u64,
    /// How many of the replay's events have happened.
    events: usize,
    /// Whether a frame may have another picture, so long as its game is the same.
    may_redraw: bool,
    ended: bool,
    first_difference: Option<u64>,
    first_redrawn: Option<u64>,
    fault: Option<Fault>,
    prints: Vec<String>,
}

pub(crate) fn read_replay(path: &Path, platform: &Platform) -> Result<Replay, Fault> {
    let refuse = |why| Fault::in_file(path.display().to_string(), why);
    let bytes = platform.store.read(path, REPLAY_LIMIT).map_err(|error| refuse(cause(&error)))?;
    replay::decode(&bytes).map_err(refuse)
}

impl Playback {
    /// Starts the replay in a file, as [`Playback::start`] does.
    pub fn open(path: &Path, cart: Option<&Source>, catalog: &Catalog) -> Result<Self, Fault> {
        let replay = read_replay(path, &catalog.platform)?;
        Self::start(replay, cart, catalog).map_err(|fault| fault.or_in(path.display().to_string()))
    }

    /// Starts a replay on its own files, or against `cart`. A Rust cart's code comes from `cart`,
    /// which is built if need be, or else from the console's own carts.
    pub fn start(replay: Replay, cart: Option<&Source>, catalog: &Catalog) -> Result<Self, Fault> {
        let editions = Editions::new(&replay, cart, catalog)?;
        // Only the console can be to blame for the picture if the cart and its game are the same.
        let may_redraw = replay.console != CONSOLE_VERSION && !editions.is_edited;
        Ok(Self { may_redraw, ..Self::resume(replay, editions, None, &catalog.platform)? })
    }

    /// Starts a replay that play will go on from, at its beginning or at a cache. Only a cache has to
    /// draw the same pictures, since they are the proof of it.
    pub(crate) fn resume(
        replay: Replay,
        mut editions: Editions,
        cache: Option<&Cache>,
        platform: &Platform,
    ) -> Result<Self, Fault> {
        let events = cache.map_or(0, |cache| cache.events);
        let edition = editions.after(&replay.log.events[..events])?;
        let clocks = platform.clocks;
        let program = platform.kind_of(&edition.files).program(clocks.processor);
        let mut session = match cache {
            Some(cache) => {
                Session::start_from_cache(program, edition, &replay, cache, clocks.elapsed)?
            }
            None => Session::start_replay(program, edition, &replay, clocks.elapsed)
                .map_err(|failed| failed.fault)?,
        };
        Ok(Self {
            prints: session.take_output().prints,
            replay,
            editions,
            first_frame: session.frame(),
            session,
            events,
            may_redraw: cache.is_none(),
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

    /// Plays to the end, and gives the replay with the pictures that were drawn this time. It refuses if
    /// the game itself has gone another way, in the replay called `name`.
    pub fn record_again(mut self, name: &str) -> Result<Replay, Vec<Fault>> {
        self.may_redraw = true;
        // A replay of format 1 cannot tell another picture from another game, so it is taken on trust.
        if self.replay.log.checksums.iter().all(|checksum| checksum.game.is_none()) {
            while self.step().is_some() {}
            self.first_difference = None;
        }
        self.run_to_first_difference();
        let problems = self.problems(name);
        if !problems.is_empty() {
            return Err(problems);
        }
        let reads = &self.editions.reads;
        let edition = &self.session.newest().edition;
        let kind = self.editions.source.platform.kind_of(&edition.files);
        let code = kind.recorded_code(edition, reads);
        let replay = self.session.replay(code, |path| is_recorded(path) && reads.contains(path));
        Ok(Replay { pictures: self.replay.pictures, ..replay })
    }

    /// Moves to a frame that has already been played.
    pub fn seek(&mut self, frame: u64) {
        self.session.seek(frame);
    }

    /// The session as far as it has been played.
    pub fn session(&self) -> &Session {
        &self.session
    }

    /// The same, to play on from.
    pub(crate) fn into_session(self) -> Session {
        self.session
    }

    /// How much has been played, from 0 to 1.
    pub(crate) fn progress(&self) -> f32 {
        let frames = self.replay.log.frames().end - self.first_frame;
        (self.session.frame() - self.first_frame) as f32 / frames.max(1) as f32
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
        if self.may_redraw && recorded.game == played.game {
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
                    self.editions.patch(patches)?;
                    self.session.edit_as_recorded(self.editions.current()?, *effects)?
                }
                other => self.session.apply(other.clone())?,
            };
        }
        Ok(())
    }
}
