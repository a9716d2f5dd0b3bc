//! A session becomes a replay, and a replay's beginning becomes a session.

use std::sync::Arc;

use super::runner::Runner;
use super::{Clock, NotStarted, Session};
use crate::log::{Log, LogPart, LogPosition};
use crate::{CONSOLE_VERSION, Checkpoint, Edition, Event, Files, PictureUse, Player};
use crate::{Program, RecordedCode, Replay, Setup, State};

/// Where a replay of the session would begin: at the start, or after a Rust cart's last rebuild.
pub(super) struct Origin {
    files: Files,
    setup: Setup,
    checkpoint: Option<Checkpoint>,
    pub start: LogPosition,
}

impl Origin {
    pub fn first(runner: &Runner) -> Self {
        Self {
            files: runner.machine.edition.files.clone(),
            setup: runner.setup.clone(),
            checkpoint: None,
            start: LogPosition::default(),
        }
    }

    pub fn here(runner: &mut Runner, events: usize) -> Self {
        let program = runner.program.snapshot().export().map(|export| export());
        let state = State::of(&runner.machine, program.unwrap_or_default());
        Self {
            files: runner.machine.edition.files.clone(),
            setup: state.setup,
            checkpoint: Some(state.checkpoint),
            start: LogPosition { frame: state.frame, events },
        }
    }

    pub fn of(replay: &Replay) -> Self {
        Self {
            files: replay.files.clone(),
            setup: replay.setup.clone(),
            checkpoint: replay.checkpoint.clone(),
            start: LogPosition { frame: replay.log.first, events: 0 },
        }
    }
}

impl Session {
    /// The session up to its head. It holds only the files whose paths pass, and names only the
    /// pictures that the cart knows of. The caller adds the [`Session::loaded_pictures`].
    pub fn replay(&self, code: RecordedCode, keep: impl Fn(&str) -> bool) -> Replay {
        let mut replay = self.whole_replay(code);
        for (_, event) in &mut replay.log.events {
            match event {
                Event::Edit(patches, _) => patches.retain(|patch| keep(&patch.path)),
                Event::Player(player) => *player = self.as_cart_knows(player),
                _ => {}
            }
        }
        replay.files = replay.files.only(keep);
        replay.setup.player = self.as_cart_knows(&replay.setup.player);
        replay.failed_input = self.failed_input.clone();
        replay
    }

    /// The session up to its head, with every file: for the player's own use.
    pub fn whole_replay(&self, code: RecordedCode) -> Replay {
        let origin = &self.origin;
        Replay {
            id: self.runner.machine.edition.manifest.id.clone(),
            console: CONSOLE_VERSION.to_owned(),
            code,
            files: origin.files.clone(),
            pictures: Default::default(),
            setup: origin.setup.clone(),
            checkpoint: origin.checkpoint.clone(),
            log: self.log_since(origin.start),
            failed_input: None,
        }
    }

    /// Whether the log has changed since [`Session::take_log_changes`].
    pub fn has_log_changes(&self) -> bool {
        self.handed_out != Some(self.log.end())
    }

    /// What brings the [`Session::whole_replay`] of the last call up to date. With `None`, a new one
    /// must take its place.
    pub fn take_log_changes(&mut self) -> Option<LogPart> {
        let start = self.handed_out.replace(self.log.end())?;
        let events_before = start.events.checked_sub(self.origin.start.events)?;
        Some(LogPart { events_before, log: self.log_since(start) })
    }

    fn log_since(&self, start: LogPosition) -> Log {
        self.log.part(start.frame..self.head(), start.events..self.log.events.len())
    }

    /// The names of the player's pictures that the logged frames loaded.
    pub fn loaded_pictures(&self) -> impl Iterator<Item = &str> {
        self.pictures.keys().filter_map(|used| match used {
            PictureUse::Loaded(name) => Some(name.as_str()),
            PictureUse::Listed(_) => None,
        })
    }

    /// Notes what the cart has just learnt of the player's pictures.
    pub(super) fn note_pictures(&mut self, frames_completed: u64) {
        for used in std::mem::take(&mut self.runner.machine.output.pictures) {
            self.pictures.entry(used).or_insert(frames_completed);
        }
    }

    pub(super) fn forget_pictures_after(&mut self, frames_completed: u64) {
        self.pictures.retain(|_, since| *since <= frames_completed);
    }

    /// The player, without the pictures that the cart never heard of.
    fn as_cart_knows(&self, player: &Player) -> Arc<Player> {
        let mut player = player.clone();
        player.pictures.retain(|name| {
            self.pictures.contains_key(&PictureUse::Listed(name.clone()))
                || self.pictures.contains_key(&PictureUse::Loaded(name.clone()))
        });
        Arc::new(player)
    }

    /// A session in the state where a replay begins. The caller feeds it the replay's log.
    pub fn start_replay(
        program: Box<dyn Program>,
        edition: Arc<Edition>,
        replay: &Replay,
        clock: Clock,
    ) -> Result<Self, NotStarted> {
        let Some(checkpoint) = &replay.checkpoint else {
            return Self::start(program, edition, replay.setup.clone(), clock);
        };
        let frame = replay.log.first;
        let state = State { frame, setup: replay.setup.clone(), checkpoint: checkpoint.clone() };
        let mut runner = Runner::new(program, edition.clone(), replay.setup.clone());
        let started = runner.start().and_then(|()| {
            runner.machine = state.machine(edition.clone())?;
            runner.program.import(&checkpoint.state)
        });
        started.map_err(|fault| NotStarted { fault, prints: Vec::new() })?;
        let origin = Origin { files: edition.files.clone(), ..Origin::of(replay) };
        Ok(Self { origin, ..Self::around(runner, Log::starting_at(frame), clock) })
    }
}
