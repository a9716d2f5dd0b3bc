//! A session: one cart from its start, with its history. The window, headless runs, tests and
//! replays all advance through [`Session::step`].
//!
//! The *head* is the newest frame. The *cursor*, [`Session::frame`], is the one being shown.

mod caching;
mod changes;
mod history;
mod looking;
mod looping;
mod recording;
mod redo;
mod runner;
mod searching;
mod timing;
mod travel;
mod undo;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use cartwheel_sdk::{InputFrame, Value};

use crate::audio::SoundFrame;
use crate::gfx::Gfx;
use crate::log::{Event, Log, LogPosition};
use crate::{Edition, Fault, Machine, Output, PictureUse, Program, Setup};
pub use caching::{Cache, PendingCache};
use history::{History, Snapshot};
use looping::Loop;
use recording::Origin;
use runner::Runner;
use searching::Search;
use timing::{Costs, Timing};
use undo::BeforeEdit;

/// The time since some fixed moment. It only spaces the snapshots; no frame depends on it.
pub type Clock = fn() -> Duration;

/// A running cart that can be edited, rewound and recorded.
pub struct Session {
    runner: Runner,
    log: Log,
    history: History,
    needs_thinning: bool,
    /// How many of the log's events the runner has had; `None` once its state has left the log.
    events: Option<usize>,
    /// The time that the frames up to the cursor took to run.
    timing: Timing,
    costs: Costs,
    clock: Clock,
    /// While the cursor is away from the head: the machine there, with any changes made since.
    newest: Option<Machine>,
    /// The frame before which the player last chose rules.
    rules_chosen_at: u64,
    looping: Option<Loop>,
    /// A search of history that is not finished.
    search: Option<Search>,
    /// A frame that was run and rolled back, to show an edit while play is frozen.
    preview: Option<Gfx>,
    /// The input of a frame that faulted at the head.
    failed_input: Option<InputFrame>,
    /// The state before each of the last few edits, if no frame has run since.
    before_edits: Vec<BeforeEdit>,
    /// The first frame that came out otherwise when it was run again, until that has been told.
    drift: Option<u64>,
    /// What the cart has learnt of the player's pictures, each with the frames completed by then.
    pictures: BTreeMap<PictureUse, u64>,
    origin: Origin,
    /// How much of the log is as it was when it was last handed out. `None` if it must be taken whole.
    handed_out: Option<LogPosition>,
    output: Output,
}

/// Why a cart did not start, and what it printed before that.
#[derive(Debug)]
pub struct NotStarted {
    /// The cause.
    pub fault: Fault,
    /// The printed lines.
    pub prints: Vec<String>,
}

impl Session {
    /// Loads a cart and runs its `_init`.
    pub fn start(
        program: Box<dyn Program>,
        edition: Arc<Edition>,
        setup: Setup,
        clock: Clock,
    ) -> Result<Self, NotStarted> {
        let mut runner = Runner::new(program, edition, setup);
        match runner.start() {
            Ok(()) => Ok(Self::around(runner, Log::default(), clock)),
            Err(fault) => Err(NotStarted { fault, prints: runner.machine.output.prints }),
        }
    }

    /// A session whose runner is at the end of `log`.
    fn around(mut runner: Runner, log: Log, clock: Clock) -> Self {
        let mut output = std::mem::take(&mut runner.machine.output);
        let pictures = std::mem::take(&mut output.pictures);
        let first = Snapshot {
            state: runner.capture(),
            events: log.events.len(),
            timing: Timing::default(),
            pinned: true,
            replaced_bytes: 0,
        };
        Self {
            history: History::new(first),
            needs_thinning: false,
            events: Some(log.events.len()),
            log,
            timing: Timing::default(),
            costs: Costs::default(),
            clock,
            newest: None,
            rules_chosen_at: 0,
            looping: None,
            search: None,
            preview: None,
            failed_input: None,
            before_edits: Vec::new(),
            drift: None,
            pictures: pictures.into_iter().map(|used| (used, 0)).collect(),
            origin: Origin::first(&runner),
            handed_out: None,
            output,
            runner,
        }
    }

    /// Runs one live frame. From the past, this first drops the future. After a fault the session
    /// is at its last complete frame.
    pub fn step(&mut self, input: &InputFrame) -> Result<SoundFrame, Fault> {
        self.resume()?;
        self.preview = None;
        if self.failed_input.is_some() {
            self.forget_pictures_after(self.frame());
        }
        let began = (self.clock)();
        let next = self.frame() + 1;
        let result = self.runner.frame(input);
        // A replay tries a frame that faulted too, so it needs that frame's pictures.
        self.note_pictures(next);
        self.failed_input = result.is_err().then(|| input.clone());
        self.conclude(result)?;
        self.before_edits.clear();
        self.timing.add_frame((self.clock)().saturating_sub(began));
        let sound = self.runner.machine.audio.render();
        self.log.push_frame(input, self.runner.checksum());
        self.tend_history();
        Ok(sound)
    }

    /// Logs the answers of finished jobs; with `wait`, of all jobs. Call it before a live frame.
    pub fn collect_answers(&mut self, wait: bool) -> Result<(), Fault> {
        self.resume()?;
        for (id, answer) in self.runner.program.work(&self.runner.machine.jobs, wait)? {
            self.apply(Event::Answer(id, answer))?;
        }
        Ok(())
    }

    /// A copy of what the cart's `_inspect` returns. Nothing that it does is kept.
    pub fn inspect(&mut self) -> Result<Value, Fault> {
        let before = self.runner.program.snapshot();
        let mut machine = self.runner.machine.clone();
        let result = self.runner.program.inspect(&mut machine);
        self.runner.program.restore(&*before);
        self.output.prints.append(&mut machine.output.prints);
        result
    }

    /// The input of the frame at the cursor, if that frame has faulted.
    pub fn failed_input(&self) -> Option<&InputFrame> {
        self.failed_input.as_ref().filter(|_| self.frame() == self.head())
    }

    /// The machine at the cursor.
    pub fn machine(&self) -> &Machine {
        &self.runner.machine
    }

    /// The machine whose edition, rules and scores are the newest, wherever the cursor is.
    pub fn newest(&self) -> &Machine {
        self.newest.as_ref().unwrap_or(&self.runner.machine)
    }

    /// What to show.
    pub fn screen(&self) -> &Gfx {
        self.preview.as_ref().unwrap_or(&self.runner.machine.gfx)
    }

    /// Frames completed at the cursor.
    pub fn frame(&self) -> u64 {
        self.runner.machine.frame
    }

    /// Frames completed at the head.
    pub fn head(&self) -> u64 {
        self.log.frames().end
    }

    /// The session's input, events and checksums.
    pub fn log(&self) -> &Log {
        &self.log
    }

    /// The time that the frames up to the cursor took to run.
    pub fn running_time(&self) -> Duration {
        self.timing.spent
    }

    /// The memory that snapshots hold, in bytes.
    pub fn history_bytes(&self) -> usize {
        self.history.bytes()
    }

    /// The memory that the cart's own state holds, in bytes.
    pub fn cart_bytes(&self) -> usize {
        self.runner.program.memory()
    }

    /// What live frames have printed, saved and scored since the last call.
    pub fn take_output(&mut self) -> Output {
        std::mem::take(&mut self.output)
    }

    /// Ends a live step or change. On a fault it is undone, and only its printed lines get out.
    fn conclude<T>(&mut self, result: Result<T, Fault>) -> Result<T, Fault> {
        if result.is_ok() {
            self.note_pictures(self.frame());
        }
        let mut output = std::mem::take(&mut self.runner.machine.output);
        self.output.prints.append(&mut output.prints);
        if result.is_ok() {
            self.output.take_saves(&mut output);
            self.output.scores.append(&mut output.scores);
            self.output.uses_escape |= output.uses_escape;
            self.output.medals.append(&mut output.medals);
            self.output.withheld_medals.append(&mut output.withheld_medals);
            self.output.request = output.request.or(self.output.request.take());
            self.output.rumbles = output.rumbles;
        } else {
            self.events = None;
            self.travel(self.head());
            // A fault tends to come again, and should not cost the same walk each time.
            self.keep(false);
        }
        result
    }

    /// Takes a snapshot if one is due. The rest of its work is left to the next frames, so that no
    /// frame is much longer than the others.
    fn tend_history(&mut self) {
        let began = (self.clock)();
        if std::mem::take(&mut self.needs_thinning) {
            self.history.thin(self.frame(), self.head());
        } else {
            self.runner.program.tidy();
        }
        self.costs.add_put_off(self.timing, (self.clock)().saturating_sub(began));
        if self.snapshot_is_due() {
            self.snapshot(false);
            self.needs_thinning = true;
        }
    }

    /// A computer player's search can fill memory with garbage. So a snapshot is taken as soon as the
    /// search ends, and history can then drop those that were taken during it.
    fn snapshot_is_due(&self) -> bool {
        // After a quick frame, the snapshots taken among slow frames do not count.
        let counts = |snapshot: &&Snapshot| self.timing.is_slow || !snapshot.timing.is_slow;
        let Some(last) = self.history.back_from(self.frame()).find(counts) else { return true };
        let spent = self.timing.spent.saturating_sub(last.timing.spent);
        self.costs.is_due(self.timing, self.frame() - last.state.frame(), spent)
    }

    /// Takes a snapshot at the cursor, and makes room for it.
    fn keep(&mut self, pinned: bool) {
        self.snapshot(pinned);
        self.history.thin(self.frame(), self.head());
    }

    fn snapshot(&mut self, pinned: bool) {
        let Some(events) = self.events else { return };
        let began = (self.clock)();
        let state = self.runner.capture();
        self.costs.note(self.timing, (self.clock)().saturating_sub(began));
        let timing = self.timing;
        self.history.insert(Snapshot { state, events, timing, pinned, replaced_bytes: 0 });
    }
}
