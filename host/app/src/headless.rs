//! Runs with no window: a number of frames, a script, a watched folder or a replay.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use cartwheel_core::audio::SoundFrame;
use cartwheel_core::gfx::Gfx;
use cartwheel_core::{Fault, Replay};
use cartwheel_runtime::cart::{Source, cause};
use cartwheel_runtime::catalog::Catalog;
use cartwheel_runtime::game::{Game, Notice, Options};
use cartwheel_runtime::playback::Playback;
use cartwheel_runtime::script::{self, Observer};
use cartwheel_runtime::storage;
use cartwheel_sdk::InputFrame;
use cartwheel_sdk::gfx::{HEIGHT, WIDTH};

use crate::capture::{GifWriter, WavWriter};
use crate::cli::{CaptureFlags, Done, Failure, ReplayFlags, RunFlags};
use crate::terminal;

const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);
/// A watched run that falls this far behind does not catch up.
const LONGEST_LAG: Duration = Duration::from_millis(100);

/// `cartwheel run --headless`. Its files are written even if the cart faults.
pub fn run(source: Source, options: Options, flags: &RunFlags) -> Done {
    let mut game = Game::open(source, options.clone()).map_err(Failure::Usage)?;
    let mut outlet = Outlet::open(&flags.captures)?;
    outlet.drain(&mut game);
    let (game, result) = match (&flags.script, flags.frames) {
        _ if game.session().is_none() && !flags.watch => return Err(Failure::Reported),
        (Some(path), _) => {
            let (game, result) = script::run(path, game, options, &mut outlet);
            (game, result.map_err(Failure::Fault))
        }
        (None, frames) => {
            match frames {
                Some(frames) => _ = (0..frames).all(|_| outlet.step(&mut game)),
                None => watch(&mut game, &mut outlet),
            }
            let result = if game.fault().is_some() { Err(Failure::Reported) } else { Ok(()) };
            (Some(game), result)
        }
    };
    let Some(mut game) = game else { return result };
    game.close();
    outlet.drain(&mut game);
    let replay = flags.record.as_ref().and_then(|path| Some((path, game.replay()?)));
    let recorded = replay.map_or(Ok(()), |(path, replay)| storage::save(path, &replay.encode()));
    let captured = outlet.finish(game.screen());
    report([recorded, captured].into_iter().filter_map(Result::err)).and(result)
}

/// `cartwheel replay --headless`.
pub fn replay(
    replay: Replay,
    cart: Option<&Source>,
    catalog: &Catalog,
    flags: &ReplayFlags,
) -> Done {
    let name = flags.file.display().to_string();
    let mut playback =
        Playback::start(replay, cart, catalog).map_err(|fault| match fault.file.as_str() {
            "" => Fault { file: name.clone(), ..fault },
            _ => fault,
        })?;
    let mut outlet = Outlet::open(&flags.captures)?;
    loop {
        let sound = playback.step();
        playback.take_prints().iter().for_each(terminal::out);
        let Some(sound) = sound else { break };
        outlet.frame(playback.session().screen(), &sound);
    }
    let captured = outlet.finish(playback.session().screen());
    report(playback.problems(&name).into_iter().chain(captured.err()))?;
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
    let mut due = Instant::now();
    while !stopped.load(Ordering::Relaxed) {
        game.poll();
        outlet.step(game);
        due = if due.elapsed() > LONGEST_LAG { Instant::now() } else { due + FRAME };
        std::thread::sleep(due.saturating_duration_since(Instant::now()));
    }
}

fn report(faults: impl Iterator<Item = Fault>) -> Done {
    if faults.inspect(terminal::fault).count() == 0 { Ok(()) } else { Err(Failure::Reported) }
}

/// Where a run's text, pictures and sound go.
struct Outlet {
    paths: CaptureFlags,
    gif: Option<GifWriter>,
    wav: Option<WavWriter>,
    rgba: Vec<u8>,
    /// The first write that failed. The run goes on without its captures.
    failed: Option<Fault>,
}

impl Outlet {
    fn open(paths: &CaptureFlags) -> Result<Self, Fault> {
        fn create<T>(path: &Path, create: fn(&Path) -> std::io::Result<T>) -> Result<T, Fault> {
            let made = path.parent().map_or(Ok(()), std::fs::create_dir_all);
            made.and_then(|()| create(path)).map_err(|error| unwritten(Some(path), &error))
        }
        Ok(Self {
            gif: paths
                .gif
                .as_ref()
                .map(|path| create(path, |p| GifWriter::create(p)))
                .transpose()?,
            wav: paths
                .wav
                .as_ref()
                .map(|path| create(path, |p| WavWriter::create(p)))
                .transpose()?,
            rgba: vec![0; WIDTH as usize * HEIGHT as usize * 4],
            paths: paths.clone(),
            failed: None,
        })
    }

    /// Runs a frame with no input, and says whether there was one.
    fn step(&mut self, game: &mut Game) -> bool {
        let sound = game.step(&InputFrame::default());
        self.drain(game);
        sound.inspect(|sound| self.frame(game.screen(), sound)).is_some()
    }

    fn drain(&mut self, game: &mut Game) {
        game.take_prints().iter().for_each(terminal::out);
        game.take_notices().iter().for_each(terminal::notice);
    }

    fn write(&mut self, screen: &Gfx, sound: &SoundFrame) -> Result<(), Fault> {
        if let Some(gif) = &mut self.gif {
            screen.write_rgba(&mut self.rgba);
            gif.write(&self.rgba).map_err(|error| unwritten(self.paths.gif.as_deref(), &error))?;
        }
        let wav = self.wav.as_mut().map_or(Ok(()), |wav| wav.write(&sound.mix(1.0, 1.0)));
        wav.map_err(|error| unwritten(self.paths.wav.as_deref(), &error))
    }

    fn finish(self, screen: &Gfx) -> Result<(), Fault> {
        let paths = &self.paths;
        let gif = self.gif.map_or(Ok(()), GifWriter::finish);
        let wav = self.wav.map_or(Ok(()), WavWriter::finish);
        paths.screenshot.iter().try_for_each(|path| storage::save_screenshot(screen, path))?;
        self.failed.map_or(Ok(()), Err)?;
        gif.map_err(|error| unwritten(paths.gif.as_deref(), &error))?;
        wav.map_err(|error| unwritten(paths.wav.as_deref(), &error))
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
        if self.failed.is_none() {
            self.failed = self.write(screen, sound).err();
        }
    }
}

fn unwritten(path: Option<&Path>, error: &std::io::Error) -> Fault {
    let file = path.map(|path| path.display().to_string()).unwrap_or_default();
    Fault::in_file(file, format!("cannot be written: {}", cause(error)))
}
