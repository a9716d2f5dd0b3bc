//! A cart and its machine between two frames, in a form that a file can hold.

use std::collections::BTreeMap;
use std::sync::Arc;

use cartwheel_sdk::{Input, Value};

use crate::audio::{Audio, StoredMusic};
use crate::gfx::{Gfx, StoredGfx};
use crate::{Edition, Fault, Jobs, Machine, Random, Setup};

/// A cart and its machine at one moment.
#[derive(Clone, Debug, PartialEq)]
pub struct State {
    /// Frames completed.
    pub frame: u64,
    /// The rules, save data, scores and settings at that moment.
    pub setup: Setup,
    /// The rest.
    pub checkpoint: Checkpoint,
}

/// What a [`Setup`] leaves out of a game in progress.
#[derive(Clone, Debug, PartialEq)]
pub struct Checkpoint {
    /// From [`ProgramSnapshot::export`](crate::ProgramSnapshot::export).
    pub state: Vec<u8>,
    /// From [`Gfx::export`].
    pub gfx: StoredGfx,
    /// The tune that was playing, and where it was.
    pub music: StoredMusic,
    /// What was held, and for how long.
    pub input: Input,
    /// The generator.
    pub random: Random,
    /// The rules in force, which a waiting change keeps from being those that were chosen.
    pub rules: BTreeMap<String, Value>,
    /// The jobs that were under way.
    pub jobs: Jobs,
    /// How many people were playing at once.
    pub players: usize,
    /// Whether keys only typed.
    pub text_mode: bool,
    /// The cart's pause-menu items.
    pub menu: Vec<String>,
    /// Whether the run's score was not marked.
    pub is_clean: bool,
    /// The frame in which that run began.
    pub run_began: u64,
}

impl State {
    pub(crate) fn of(machine: &Machine, program: Vec<u8>) -> Self {
        let rules = machine.rules.in_force().map(|(rule, v)| (rule.name.clone(), v.clone()));
        let checkpoint = Checkpoint {
            state: program,
            gfx: machine.gfx.export(),
            music: machine.audio.stored_music(),
            input: machine.input.clone(),
            random: machine.random.clone(),
            rules: rules.collect(),
            jobs: machine.jobs.clone(),
            players: machine.players,
            text_mode: machine.text_mode,
            menu: machine.menu.clone(),
            is_clean: !machine.marked,
            run_began: machine.run_began,
        };
        let setup = Setup {
            seed: machine.seed,
            daily: machine.daily,
            choice: machine.rules.whole_choice().clone(),
            save: machine.save.clone(),
            scores: machine.scores.clone(),
            player: machine.player.clone(),
        };
        Self { frame: machine.frame, setup, checkpoint }
    }

    pub(crate) fn machine(&self, edition: Arc<Edition>) -> Result<Machine, Fault> {
        let checkpoint = &self.checkpoint;
        let mut machine = Machine {
            gfx: Gfx::import(checkpoint.gfx.clone(), &*edition.art).map_err(Fault::new)?,
            audio: Audio::with_music(&checkpoint.music, &edition.sounds),
            input: checkpoint.input.clone(),
            random: checkpoint.random.clone(),
            jobs: checkpoint.jobs.clone(),
            frame: self.frame,
            players: checkpoint.players,
            text_mode: checkpoint.text_mode,
            menu: checkpoint.menu.clone(),
            marked: !checkpoint.is_clean,
            run_began: checkpoint.run_began,
            ..Machine::new(edition.clone(), &self.setup)
        };
        machine.rules.resume(&checkpoint.rules);
        Ok(machine)
    }
}
