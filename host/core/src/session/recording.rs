//! A session becomes a replay, and a replay's beginning becomes a session.

use std::sync::Arc;

use super::runner::Runner;
use super::{Clock, NotStarted, Session};
use crate::gfx::Gfx;
use crate::{CONSOLE_VERSION, Checkpoint, Edition, Event, Fault, Files, PictureUse, Player};
use crate::{Program, RecordedCode, Replay, Setup};

/// Where a replay of the session would begin: at the start, or after a Rust cart's last rebuild.
pub(super) struct Origin {
    files: Files,
    setup: Setup,
    checkpoint: Option<Checkpoint>,
    frame: u64,
    events: usize,
}

impl Origin {
    pub fn first(runner: &Runner) -> Self {
        let files = runner.machine.edition.files.clone();
        let frame = runner.machine.frame;
        Self { files, setup: runner.setup.clone(), checkpoint: None, frame, events: 0 }
    }

    pub fn here(runner: &mut Runner, events: usize) -> Self {
        let machine = &runner.machine;
        let rules = machine.rules.in_force().map(|(rule, v)| (rule.name.clone(), v.clone()));
        let checkpoint = Checkpoint {
            state: runner.program.export().unwrap_or_default(),
            gfx: machine.gfx.export(),
            tune: machine.audio.current_tune().map(str::to_owned),
            input: machine.input.clone(),
            random: machine.random.clone(),
            rules: rules.collect(),
            jobs: machine.jobs.clone(),
            players: machine.players,
            text_mode: machine.text_mode,
            menu: machine.menu.clone(),
        };
        let setup = Setup {
            seed: runner.setup.seed,
            choice: machine.rules.whole_choice().clone(),
            save: machine.save.clone(),
            scores: machine.scores.clone(),
            player: machine.player.clone(),
        };
        Self { setup, checkpoint: Some(checkpoint), events, ..Self::first(runner) }
    }
}

impl Session {
    /// The session up to its head. It holds only the files whose paths pass, and names only the
    /// pictures that the cart knows of. The caller adds the [`Session::loaded_pictures`].
    pub fn replay(&self, code: RecordedCode, keep: impl Fn(&str) -> bool) -> Replay {
        let origin = &self.origin;
        let mut log = self.log.tail(origin.frame, origin.events);
        for (_, event) in &mut log.events {
            match event {
                Event::Edit(patches, _) => patches.retain(|patch| keep(&patch.path)),
                Event::Player(player) => *player = self.as_cart_knows(player),
                _ => {}
            }
        }
        Replay {
            id: self.runner.machine.edition.manifest.id.clone(),
            console: CONSOLE_VERSION.to_owned(),
            code,
            files: origin.files.only(keep),
            pictures: Default::default(),
            setup: Setup {
                player: self.as_cart_knows(&origin.setup.player),
                ..origin.setup.clone()
            },
            checkpoint: origin.checkpoint.clone(),
            log,
            failed_input: self.failed_input.clone(),
        }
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
        let mut runner = Runner::new(program, edition, replay.setup.clone());
        let started = runner.start().and_then(|()| enter(&mut runner, checkpoint, replay));
        started.map_err(|fault| NotStarted { fault, prints: Vec::new() })?;
        Ok(Self::around(runner, clock))
    }
}

fn enter(runner: &mut Runner, checkpoint: &Checkpoint, replay: &Replay) -> Result<(), Fault> {
    let loaded = &runner.machine;
    let mut machine = crate::Machine {
        gfx: Gfx::import(&checkpoint.gfx, &*loaded.edition.art).map_err(Fault::new)?,
        input: checkpoint.input.clone(),
        random: checkpoint.random.clone(),
        jobs: checkpoint.jobs.clone(),
        frame: replay.log.frames().start,
        players: checkpoint.players,
        text_mode: checkpoint.text_mode,
        menu: checkpoint.menu.clone(),
        marked: true,
        ..crate::Machine::new(loaded.edition.clone(), &replay.setup)
    };
    machine.rules.resume(&checkpoint.rules);
    machine.audio.music(&machine.edition.sounds, checkpoint.tune.as_deref()).map_err(Fault::new)?;
    runner.machine = machine;
    runner.program.import(&checkpoint.state)
}
