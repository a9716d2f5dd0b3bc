//! Runs with no window: a number of frames, a script, a watched folder or a replay.

use std::time::Instant;

use cartwheel_core::Replay;
use cartwheel_core::audio::SoundFrame;
use cartwheel_core::gfx::Gfx;
use cartwheel_runtime::cart::Source;
use cartwheel_runtime::game::{Game, Notice, Options};
use cartwheel_runtime::overwrite::OverwriteGuard;
use cartwheel_runtime::playback::Playback;
use cartwheel_runtime::script::{self, Observer};
use cartwheel_sdk::InputFrame;

use crate::capture::{Recorder, Recording};
use crate::cli::{Done, Failure, RunFlags};
use crate::shell::Pacer;
use crate::{stop, terminal};

/// `cartwheel run --headless`. Its files are written even if the cart faults or the run is stopped.
pub fn run(
    source: Source,
    options: Options,
    flags: &RunFlags,
    recording: Recording,
    guard: &mut OverwriteGuard,
) -> Done {
    let mut game = Game::open(source, options.clone()).map_err(Failure::Usage)?;
    let is_recording = recording.is_wanted();
    stop::catch_signals(if is_recording { stop::PATIENCE } else { stop::SHORT_PATIENCE });
    drain(&mut game);
    if game.session().is_none() && !flags.watch {
        return Err(Failure::Reported);
    }
    let mut outlet =
        Outlet { recorder: Recorder::open(recording, Some(game.source()))?, is_recording };
    let mut script_status = Ok(0);
    if let Some(path) = &flags.script {
        script_status =
            script::run(path, &mut game, options, &mut outlet, guard, stop::is_requested);
    } else if let Some(frames) = flags.frames {
        for _ in 0..frames {
            if stop::is_requested() || !outlet.step(&mut game) {
                break;
            }
        }
    } else {
        watch(&mut game, &mut outlet);
    }
    if let Err(fault) = &script_status {
        terminal::fault(fault);
    }

    let mut recorder = outlet.recorder;
    let is_written = stop::while_writing(|| {
        game.close();
        recorder.end_game(&game, script_status != Ok(0) || stop::is_requested());
        recorder.finish()
    });
    drain(&mut game);

    // A signal is how `--watch` is meant to end, but any other run has been cut short.
    if let Some(signal) = stop::signal().filter(|_| !flags.watch) {
        return Err(Failure::Signal(signal));
    }
    // A script may have expected its cart's fault.
    let has_faulted = game.fault().is_some() && flags.script.is_none();
    match script_status {
        Ok(0) if is_written && !has_faulted => Ok(()),
        Ok(0) | Err(_) => Err(Failure::Reported),
        Ok(status) => Err(Failure::Status(status)),
    }
}

/// `cartwheel replay --headless`, of the replay called `name`.
pub fn replay(mut playback: Playback, name: &str, recording: Recording) -> Done {
    stop::catch_signals(stop::PATIENCE);
    let mut recorder = Recorder::open(recording, None)?;
    while !stop::is_requested() {
        let sound = playback.step();
        for line in playback.take_prints() {
            terminal::out(line);
        }
        let Some(sound) = sound else { break };
        recorder.frame(playback.session().screen(), &sound);
    }
    let problems = playback.problems(name);
    for problem in &problems {
        terminal::fault(problem);
    }
    let has_failed = !problems.is_empty() || stop::is_requested();
    let is_written = stop::while_writing(|| {
        recorder.end_replay(playback.session().screen(), has_failed);
        recorder.finish()
    });
    if let Some(signal) = stop::signal() {
        return Err(Failure::Signal(signal));
    }
    if has_failed || !is_written {
        return Err(Failure::Reported);
    }
    let frames = playback.replay().log.frames();
    match playback.redrawn_notice(name) {
        Some(notice) => terminal::say(notice),
        None => {
            terminal::say(format_args!("{name}: all {} frames match", frames.end - frames.start))
        }
    }
    Ok(())
}

/// Plays in real time until the process is told to stop.
fn watch(game: &mut Game, outlet: &mut Outlet) {
    let mut pacer = Pacer::default();
    let began = Instant::now();
    while !stop::is_requested() {
        for _ in 0..pacer.frames_due(began.elapsed()) {
            game.poll();
            outlet.step(game);
        }
        std::thread::sleep(pacer.next_frame().saturating_sub(began.elapsed()));
        terminal::look_for_closed_pipe();
    }
}

fn drain(game: &mut Game) {
    for line in game.take_prints() {
        terminal::out(line);
    }
    for notice in game.take_notices() {
        terminal::notice(&notice);
    }
}

/// Sends a run's text to the terminal, and its frames to the recorder.
struct Outlet {
    recorder: Recorder,
    is_recording: bool,
}

impl Outlet {
    /// Runs a frame with no input, and says whether there was one.
    fn step(&mut self, game: &mut Game) -> bool {
        let sound = game.step(&InputFrame::default());
        drain(game);
        sound.inspect(|sound| self.recorder.frame(game.screen(), sound)).is_some()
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
        self.recorder.frame(screen, sound);
    }

    fn is_recording(&self) -> bool {
        self.is_recording
    }

    fn before_restart(&mut self, game: &Game) -> Option<Replay> {
        self.recorder.part_so_far(game)
    }

    fn after_restart(&mut self, game: &Game, ended: &Replay) {
        self.recorder.add_part(game, ended);
    }
}
