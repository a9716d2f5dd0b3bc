//! A machine and a program, moved together. This is the pure step: it knows nothing of history.

use std::sync::Arc;

use cartwheel_sdk::InputFrame;

use crate::Scores;
use crate::gfx::{Gfx, PackedGfx};
use crate::log::{Checksum, EditEffects, Event};
use crate::{
    Blocks, Cause, Edition, Export, Fault, Machine, Output, Program, ProgramSnapshot, Reloaded,
    Rules, Setup, Since, Stale,
};

/// The whole state between two frames.
pub(super) struct FrameState {
    /// Its `gfx` is a blank that all states share.
    pub machine: Machine,
    pub gfx: PackedGfx,
    program: Box<dyn ProgramSnapshot>,
}

impl FrameState {
    pub fn frame(&self) -> u64 {
        self.machine.frame
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.gfx.bytes() + self.program.bytes()
    }

    /// The memory in files, art and sounds that it holds, and that an edit has replaced by `later`.
    pub fn bytes_replaced_by(&self, later: &Self) -> usize {
        if Arc::ptr_eq(&self.machine.edition, &later.machine.edition) {
            return 0;
        }
        self.blocks().bytes_not_in(&later.blocks())
    }

    fn blocks(&self) -> Blocks {
        let mut blocks = Blocks::default();
        self.machine.edition.list_blocks(&mut blocks);
        self.gfx.list_blocks(&mut blocks);
        blocks
    }

    pub fn serial(&self) -> u64 {
        self.program.serial()
    }

    pub fn export(&self) -> Option<Export> {
        self.program.export()
    }
}

/// After an `Err` from any method, the state is undefined until an earlier one is restored.
pub(super) struct Runner {
    pub machine: Machine,
    pub program: Box<dyn Program>,
    /// What the first load started from. Every later load starts from it too.
    pub setup: Setup,
    blank: Gfx,
    /// The scores that were last hashed, with their hash. There can be thousands of tables.
    hashed_scores: Option<(Arc<Scores>, u64)>,
}

impl Runner {
    pub fn new(program: Box<dyn Program>, edition: Arc<Edition>, setup: Setup) -> Self {
        let machine = Machine::new(edition, &setup);
        Self { machine, program, setup, blank: Gfx::new(), hashed_scores: None }
    }

    pub fn start(&mut self) -> Result<(), Fault> {
        self.machine.rules.begin_loading();
        self.program.start(&mut self.machine)?;
        let loaded = self.machine.rules.clone();
        self.machine.rules.end_loading(&loaded);
        self.machine.gfx.finish_load();
        // A Lua cart is loaded again after an edit, but a Rust cart's `init` is not.
        let readings = Arc::make_mut(&mut self.machine.readings);
        readings.retain(|_, _| self.machine.edition.build.is_some());
        for reading in readings.values_mut() {
            reading.since = Since::Start;
        }
        Ok(())
    }

    /// Runs one frame, apart from its sound.
    pub fn frame(&mut self, input: &InputFrame) -> Result<(), Fault> {
        let before = self.machine.rules.clone();
        self.machine.input.advance(input);
        self.program.frame(&mut self.machine)?;
        self.machine.gfx.end_frame();
        self.machine.frame += 1;
        self.follow_rules(&before).map(drop)
    }

    /// What a replay or a rewind compares.
    pub fn checksum(&mut self) -> Checksum {
        let machine = &self.machine;
        self.hashed_scores.take_if(|(hashed, _)| !Arc::ptr_eq(hashed, &machine.scores));
        let (_, scores) = self
            .hashed_scores
            .get_or_insert_with(|| (machine.scores.clone(), machine.scores.checksum()));
        let generator = machine.random.clone().bits();
        Checksum {
            picture: (machine.gfx.checksum() ^ generator) as u32,
            game: Some((generator ^ machine.save.checksum() ^ *scores) as u32),
        }
    }

    /// Applies any event but an edit, which needs its edition.
    pub fn apply(&mut self, event: &Event) -> Result<Reloaded, Fault> {
        let before = self.machine.rules.clone();
        let language = self.machine.player.language.clone();
        self.machine.take(event);
        if let Event::Command(command) = event {
            self.eval(command)?;
            self.machine.gfx.end_frame();
        }
        if self.machine.player.language != language {
            // Text that was translated while loading follows the language, as if that were a rule.
            return self
                .load_again(Cause::Rules, self.machine.rules.frozen_at(&self.machine.rules));
        }
        self.follow_rules(&before)
    }

    /// Runs a line from the prompt, and says whether it changed anything. Restore a state after it.
    pub fn try_command(&mut self, command: &str) -> Result<bool, Fault> {
        let machine = self.machine.clone();
        let hash = self.program.hash_state(&mut self.machine)?;
        self.eval(command)?;
        Ok(!self.machine.is_unchanged_since(&machine)
            || self.program.hash_state(&mut self.machine)? != hash)
    }

    fn eval(&mut self, command: &str) -> Result<(), Fault> {
        let answer = self.program.eval(&mut self.machine, command)?;
        if !answer.is_empty() {
            self.machine.print(&answer);
        }
        Ok(())
    }

    /// What moving to another edition would do.
    pub fn effects_of(&self, edition: &Edition) -> EditEffects {
        let old = &self.machine.edition;
        if !edition.same_build(old) {
            return EditEffects { reloads: true, marks: true, ..EditEffects::default() };
        }
        EditEffects::of(edition.files.changed_since(&old.files).iter().map(String::as_str))
    }

    /// Moves to another edition.
    pub fn edit(&mut self, edition: Arc<Edition>, effects: EditEffects) -> Result<Reloaded, Fault> {
        let old = self.machine.clone();
        let was_stale = old.stale_objects();
        self.machine.take_edition(edition.clone());
        self.machine.audio.refresh(&edition.sounds);
        self.machine.marked |= effects.marks;

        let mut misfits = Vec::new();
        if effects.reloads {
            misfits = self.machine.gfx.refresh(&*edition.art)?;
        }
        let mut reloaded = self.load_edited(effects, &old.rules)?;
        self.program.finish_edit(&mut self.machine)?;
        self.machine.gfx.target_screen();

        // Code that is saved with a sheet is taken to have been made to fit it.
        let changed = edition.files.changed_since(&old.edition.files);
        misfits.retain(|misfit| !effects.marks && changed.contains(&misfit.file));
        reloaded
            .warnings
            .extend(misfits.iter().map(|misfit| format!("{misfit}; the old picture stays")));
        let is_news = |stale: &Stale| changed.contains(&stale.file) || !was_stale.contains(stale);
        reloaded.stale.extend(self.machine.stale_objects().into_iter().filter(is_news));
        Ok(reloaded)
    }

    /// Takes the new code under the `old` rules, and then the new rules, because the two kinds of
    /// change merge differently. Code that needs the new rules gets them at once, and if need be also
    /// those that were to wait for the next game.
    fn load_edited(&mut self, effects: EditEffects, old: &Rules) -> Result<Reloaded, Fault> {
        let mut at_launch = self.machine.rules.clone();
        at_launch.apply_waiting();
        let before =
            (effects.reloads && at_launch.changed_since(old).count() > 0).then(|| self.capture());
        let mut result = Ok(Reloaded::default());
        if effects.reloads {
            let cause = if effects.has_assets { Cause::Edit } else { Cause::Code };
            result = self.load_again(cause, self.machine.rules.frozen_at(old));
        }
        let Some(before) = before.filter(|_| result.is_err()) else {
            return result.and_then(|reloaded| self.follow_rules(old).and(Ok(reloaded)));
        };
        for rules in [before.machine.rules.clone(), at_launch] {
            self.restore(&before);
            self.machine.rules = rules.clone();
            result = self.load_again(Cause::Edit, rules.frozen_at(&rules));
            if result.is_ok() {
                break;
            }
        }
        result
    }

    /// All that edits have not reached.
    pub fn stale(&mut self) -> Result<Vec<Stale>, Fault> {
        let mut stale = self.program.stale(&mut self.machine)?;
        stale.extend(self.machine.stale_objects());
        Ok(Stale::grouped(stale))
    }

    pub fn capture(&mut self) -> FrameState {
        let gfx = self.machine.gfx.pack();
        let machine =
            Machine { gfx: self.blank.clone(), output: Output::default(), ..self.machine.clone() };
        FrameState { machine, gfx, program: self.program.snapshot() }
    }

    pub fn restore(&mut self, state: &FrameState) {
        self.machine = Machine { gfx: state.gfx.unpack(), ..state.machine.clone() };
        self.program.restore(&*state.program);
    }

    fn follow_rules(&mut self, before: &Rules) -> Result<Reloaded, Fault> {
        if !self.machine.rules.outdate_loading(before) {
            return Ok(Reloaded::default());
        }
        self.load_again(Cause::Rules, self.machine.rules.frozen_at(&self.machine.rules))
    }

    fn load_again(&mut self, cause: Cause, rules: Rules) -> Result<Reloaded, Fault> {
        let live = &mut self.machine;
        let mut scratch = Machine {
            gfx: live.gfx.scratch(),
            rules,
            player: live.player.clone(),
            ..Machine::new(live.edition.clone(), &self.setup)
        };
        scratch.rules.begin_loading();
        let reloaded = self.program.reload(&mut scratch, cause)?;
        live.output.pictures.append(&mut scratch.output.pictures);
        if reloaded.loaded {
            live.rules.end_loading(&scratch.rules);
            live.gfx.merge(scratch.gfx);
            let dropped = live.gfx.dropped_images();
            if !dropped.is_empty() {
                let held = self.program.held_images(live, &dropped)?;
                live.gfx.free_images(&dropped, &held);
            }
        }
        Ok(reloaded)
    }
}
