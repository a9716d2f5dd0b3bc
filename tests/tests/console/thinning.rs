//! Which snapshots history keeps. The clock is a count of what a made-up program has run.

use std::cell::Cell;
use std::sync::Arc;
use std::time::Duration;

use cartwheel_core::{
    Cause, Edition, Export, Fault, Machine, Program, ProgramSnapshot, Reloaded, Session, Setup,
};
use cartwheel_sdk::{InputFrame, Value};

const TEN_MINUTES: u64 = 36_000;

thread_local! {
    static NOW: Cell<Duration> = const { Cell::new(Duration::ZERO) };
    /// What the next frame takes, on top of its own time.
    static STALL: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

/// Thinks for the first 30 frames in every 200, and holds 2 MiB while it does.
struct Thinker {
    is_thinking: bool,
}

fn thinks(frame: u64) -> bool {
    frame % 200 < 30
}

struct Size(usize);

impl ProgramSnapshot for Size {
    fn bytes(&self) -> usize {
        self.0
    }

    fn export(&self) -> Option<Export> {
        None
    }
}

impl Program for Thinker {
    fn eval(&mut self, _: &mut Machine, _: &str) -> Result<String, Fault> {
        Ok(String::new())
    }

    fn start(&mut self, _: &mut Machine) -> Result<(), Fault> {
        Ok(())
    }

    fn frame(&mut self, machine: &mut Machine) -> Result<(), Fault> {
        self.is_thinking = thinks(machine.frame);
        let took = Duration::from_micros(if self.is_thinking { 4000 } else { 150 });
        NOW.set(NOW.get() + took + STALL.take());
        Ok(())
    }

    fn snapshot(&mut self) -> Box<dyn ProgramSnapshot> {
        Box::new(Size(if self.is_thinking { 2 << 20 } else { 50 << 10 }))
    }

    fn restore(&mut self, _: &dyn ProgramSnapshot) {}

    fn reload(&mut self, _: &mut Machine, _: Cause) -> Result<Reloaded, Fault> {
        Ok(Reloaded::default())
    }

    fn load(&mut self, _: &Arc<Edition>, _: &[u8]) -> Result<(), Fault> {
        Ok(())
    }

    fn held_images(&mut self, _: &mut Machine, _: &[u32]) -> Result<Vec<u32>, Fault> {
        Ok(Vec::new())
    }

    fn inspect(&mut self, _: &mut Machine) -> Result<Value, Fault> {
        Ok(Value::Nil)
    }
}

fn played(frames: u64) -> Session {
    let game = cartwheel_tests::game(&[("main.lua", "function _draw() end")]);
    let edition = Arc::new(game.edition().unwrap().clone());
    let program = Box::new(Thinker { is_thinking: false });
    let mut session = Session::start(program, edition, Setup::default(), || NOW.get()).unwrap();
    for _ in 0..frames {
        session.step(&InputFrame::default()).unwrap();
    }
    session
}

/// The longest seek to a frame with no thinking, among frames all over the session.
fn longest_quiet_seek(session: &mut Session) -> Duration {
    let quiet = (0..session.head()).step_by(97).filter(|&frame| !thinks(frame));
    let seek = |frame| {
        let began = NOW.get();
        session.seek(frame + 1);
        NOW.get() - began
    };
    quiet.map(seek).max().unwrap()
}

#[test]
fn large_searches_leave_every_quiet_frame_near_and_history_within_its_memory() {
    let mut session = played(TEN_MINUTES);
    assert_eq!(session.reach(), 0..=TEN_MINUTES);
    assert!(session.history_bytes() <= 58 << 20);
    assert!(longest_quiet_seek(&mut session) <= Duration::from_millis(50));
}

#[test]
fn a_stall_during_a_rewind_costs_no_snapshots() {
    let mut session = played(TEN_MINUTES / 10);
    for frame in (10..30).rev().map(|step| step * 53) {
        STALL.set(Duration::from_secs(5));
        session.seek(frame);
    }
    STALL.take();
    assert!(longest_quiet_seek(&mut session) <= Duration::from_millis(50));
}
