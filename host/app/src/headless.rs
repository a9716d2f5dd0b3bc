//! Runs with no window: a number of frames, a script, a watched folder or a replay.

use std::path::PathBuf;
use std::time::Instant;

use cartwheel_core::Replay;
use cartwheel_core::audio::SoundFrame;
use cartwheel_core::gfx::Gfx;
use cartwheel_native::overwrite::OverwriteGuard;
use cartwheel_runtime::cart::Source;
use cartwheel_runtime::game::{Game, Notice, Options};
use cartwheel_runtime::playback::Playback;
use cartwheel_sdk::InputFrame;
use cartwheel_shell::{Pacer, Recorder};
use cartwheel_testing::script::{self, Observer};

use crate::capture::{FileRecorder, Recording};
use crate::failure::{CommandError, Done};
use crate::{stop, terminal};

/// What makes a game's frames run.
#[derive(PartialEq)]
pub enum Driver {
    /// This many, at full speed and with no input.
    Frames(u64),
    /// A test script.
    Script(PathBuf),
    /// The clock, until the process is told to stop.
    Watch,
}

/// `cartwheel run --headless`. Its files are written even if the cart faults or the run is stopped.
pub fn run(
    source: Source,
    options: Options,
    driver: &Driver,
    recording: Recording,
    guard: &mut OverwriteGuard,
) -> Done {
    let mut game = Game::open(source, options.clone()).map_err(CommandError::Usage)?;
    let is_recording = recording.is_wanted();
    stop::catch_signals(if is_recording { stop::PATIENCE } else { stop::SHORT_PATIENCE });
    drain(&mut game);
    if game.session().is_none() && *driver != Driver::Watch {
        return Err(CommandError::Reported);
    }
    let mut outlet =
        Outlet { recorder: FileRecorder::open(recording, Some(game.source()))?, is_recording };
    let mut script_status = Ok(0);
    match driver {
        Driver::Script(path) => {
            script_status =
                script::run(path, &mut game, options, &mut outlet, guard, stop::is_requested);
        }
        Driver::Frames(frames) => {
            for _ in 0..*frames {
                if stop::is_requested() || !outlet.step(&mut game) {
                    break;
                }
            }
        }
        Driver::Watch => watch(&mut game, &mut outlet),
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
    if let Some(signal) = stop::signal().filter(|_| *driver != Driver::Watch) {
        return Err(CommandError::Signal(signal));
    }
    // A script may have expected its cart's fault.
    let has_faulted = game.fault().is_some() && !matches!(driver, Driver::Script(_));
    match script_status {
        Ok(0) if is_written && !has_faulted => Ok(()),
        Ok(0) | Err(_) => Err(CommandError::Reported),
        Ok(status) => Err(CommandError::Status(status)),
    }
}

/// `cartwheel replay --headless`, of the replay called `name`.
pub fn replay(mut playback: Playback, name: &str, recording: Recording) -> Done {
    stop::catch_signals(stop::PATIENCE);
    let mut recorder = FileRecorder::open(recording, None)?;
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
        return Err(CommandError::Signal(signal));
    }
    if has_failed || !is_written {
        return Err(CommandError::Reported);
    }
    terminal::say(playback.verdict(name));
    Ok(())
}

/// Plays in real time until the process is told to stop.
fn watch(game: &mut Game, outlet: &mut Outlet) {
    let mut pacer = Pacer::default();
    let began = Instant::now();
    while !stop::is_requested() {
        for _ in 0..pacer.frames_on_waking(began.elapsed()) {
            game.poll();
            outlet.step(game);
        }
        std::thread::park_timeout(pacer.next_frame().saturating_sub(began.elapsed()));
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
    recorder: FileRecorder,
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
