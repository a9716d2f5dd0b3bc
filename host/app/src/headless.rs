//! Runs with no window: a number of frames, a script, a watched folder or a replay.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use cartwheel_core::Fault;
use cartwheel_core::audio::SoundFrame;
use cartwheel_core::gfx::Gfx;
use cartwheel_runtime::cart::Source;
use cartwheel_runtime::game::{Game, Notice, Options};
use cartwheel_runtime::playback::Playback;
use cartwheel_runtime::script::{self, Observer};
use cartwheel_sdk::InputFrame;

use crate::capture::{Recorder, Recording};
use crate::cli::{Done, Failure, RunFlags};
use crate::shell::Pacer;
use crate::terminal;

/// `cartwheel run --headless`. Its files are written even if the cart faults.
pub fn run(source: Source, options: Options, flags: &RunFlags, recording: Recording) -> Done {
    let mut game = Game::open(source, options.clone()).map_err(Failure::Usage)?;
    drain(&mut game);
    if game.session().is_none() && !flags.watch {
        return Err(Failure::Reported);
    }
    let mut outlet = Outlet(Recorder::open(recording)?);
    let mut result = Ok(());
    match (&flags.script, flags.frames) {
        (Some(path), _) => result = script::run(path, &mut game, options, &mut outlet),
        (None, Some(frames)) => _ = (0..frames).all(|_| outlet.step(&mut game)),
        (None, None) => watch(&mut game, &mut outlet),
    }
    game.close();
    drain(&mut game);
    report(result.err().into_iter().chain(outlet.0.finish(game.screen(), || game.replay())))?;
    // A script may have expected its cart's fault.
    if game.fault().is_some() && flags.script.is_none() { Err(Failure::Reported) } else { Ok(()) }
}

/// `cartwheel replay --headless`, of the replay called `name`.
pub fn replay(mut playback: Playback, name: &str, recording: Recording) -> Done {
    let mut recorder = Recorder::open(recording)?;
    loop {
        let sound = playback.step();
        playback.take_prints().iter().for_each(terminal::out);
        let Some(sound) = sound else { break };
        recorder.frame(playback.session().screen(), &sound);
    }
    let unwritten = recorder.finish(playback.session().screen(), || None);
    report(playback.problems(name).into_iter().chain(unwritten))?;
    let frames = playback.replay().log.frames();
    terminal::say(format_args!("{name}: all {} frames match", frames.end - frames.start));
    Ok(())
}

/// Plays in real time until the process is told to stop.
fn watch(game: &mut Game, outlet: &mut Outlet) {
    let stopped = Arc::new(AtomicBool::new(false));
    let flag = stopped.clone();
    // Without the handler a signal still ends the run, but its files are not written.
    let _ = ctrlc::set_handler(move || flag.store(true, Ordering::Relaxed));
    let (mut pacer, began) = (Pacer::default(), Instant::now());
    while !stopped.load(Ordering::Relaxed) {
        for _ in 0..pacer.frames_due(began.elapsed()) {
            game.poll();
            outlet.step(game);
        }
        std::thread::sleep(pacer.next_frame().saturating_sub(began.elapsed()));
    }
}

fn drain(game: &mut Game) {
    game.take_prints().iter().for_each(terminal::out);
    game.take_notices().iter().for_each(terminal::notice);
}

fn report(faults: impl Iterator<Item = Fault>) -> Done {
    if faults.inspect(terminal::fault).count() == 0 { Ok(()) } else { Err(Failure::Reported) }
}

/// Sends a run's text to the terminal, and its frames to the recorder.
struct Outlet(Recorder);

impl Outlet {
    /// Runs a frame with no input, and says whether there was one.
    fn step(&mut self, game: &mut Game) -> bool {
        let sound = game.step(&InputFrame::default());
        drain(game);
        sound.inspect(|sound| self.0.frame(game.screen(), sound)).is_some()
    }
}

impl Observer for Outlet {
    fn print(&mut self, line: &str) {
        terminal::out(line);
    }

    fn notice(&mut self, notice: &Notice) {
        terminal::notice(notice);
    }

    fn frame(&mut self, screen: &Gfx, sound: &SoundFrame) {
        self.0.frame(screen, sound);
    }
}
