//! `sys`, random numbers and jobs.

use std::marker::PhantomData;

use serde::Serialize;
use serde_bytes::ByteBuf;

use super::{Link, or_raise};
use crate::calls::{Call, FrameInput};
use crate::{Job, JobKind, Pending, job, state};

/// The frame count, presets, the player's settings and the pause menu.
#[derive(Clone, Copy)]
pub struct Sys<'a> {
    pub(super) link: Link<'a>,
    pub(super) now: &'a FrameInput,
}

impl<'a> Sys<'a> {
    /// Frames completed.
    pub fn frame(&self) -> u64 {
        self.now.frame
    }

    /// Sets a rule, which the console remembers. A `restart` rule waits for [`Sys::new_game`].
    #[track_caller]
    pub fn set_rule(&self, name: &str, value: impl Serialize) {
        let value = or_raise("sys.set_rule", state::to_value(&value));
        self.link.tell(Call::SysSetRule(name.into(), value));
    }

    /// Sets the cart's own items in the pause menu.
    #[track_caller]
    pub fn menu(&self, labels: &[impl AsRef<str>]) {
        self.link.tell(Call::SysMenu(labels.iter().map(|label| label.as_ref().into()).collect()));
    }

    /// The item that was picked this frame, counted from 1.
    pub fn menu_choice(&self) -> Option<usize> {
        self.now.input.now().menu_choice
    }

    /// The name of a picture that was dropped on the window this frame.
    pub fn dropped_picture(&self) -> Option<&'a str> {
        self.now.input.now().dropped_picture.as_deref()
    }
}

/// The machine's seeded generator. It gives the numbers that `math.random` would.
#[derive(Clone, Copy)]
pub struct Random<'a> {
    pub(super) link: Link<'a>,
}

impl Random<'_> {
    /// 64 random bits, such as a seed for a job.
    #[track_caller]
    pub fn bits(&self) -> u64 {
        self.link.value(Call::RandomBits).as_i64().unwrap_or(0) as u64
    }

    /// A number from 0 up to, but not including, 1.
    #[track_caller]
    pub fn float(&self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// A whole number from `low` to `high`, both included.
    #[track_caller]
    pub fn between(&self, low: i32, high: i32) -> i32 {
        if low > high {
            or_raise("random.between", Err(format!("there is no number from {low} to {high}")))
        }
        let count = u128::from(high.abs_diff(low)) + 1;
        low.wrapping_add(((u128::from(self.bits()) * count) >> 64) as i32)
    }
}

/// Starts [`Job`]s and collects their answers.
#[derive(Clone, Copy)]
pub struct Jobs<'a> {
    pub(super) link: Link<'a>,
    pub(super) kinds: &'static [JobKind],
}

impl Jobs<'_> {
    /// Starts a job. Frames go on while it runs.
    #[track_caller]
    pub fn start<J: Job>(&self, job: &J) -> Pending<J> {
        let request = or_raise("jobs.start", job::request(self.kinds, job));
        Pending { id: self.link.ask(Call::JobsStart(request.into())), job: PhantomData }
    }

    /// The job's answer if it has come, which also empties `pending`.
    #[track_caller]
    pub fn take<J: Job>(&self, pending: &mut Option<Pending<J>>) -> Option<J::Output> {
        let answer: Option<ByteBuf> = self.link.ask(Call::JobsTake(pending.as_ref()?.id));
        let output = or_raise("jobs.take", state::load(&answer?));
        *pending = None;
        Some(output)
    }

    /// Gives up on the job, if there is one, and empties `pending`.
    #[track_caller]
    pub fn cancel<J: Job>(&self, pending: &mut Option<Pending<J>>) {
        if let Some(Pending { id, .. }) = pending.take() {
            self.link.tell(Call::JobsCancel(id));
        }
    }
}
