//! The files that a run was asked to leave: `--record`, `--screenshot`, `--gif` and `--wav`.

use std::io;
use std::path::{Path, PathBuf};

use cartwheel_core::audio::SoundFrame;
use cartwheel_core::gfx::Gfx;
use cartwheel_core::{Fault, Replay};
use cartwheel_runtime::storage;
use cartwheel_runtime::text::cause;
use cartwheel_sdk::gfx::{HEIGHT, WIDTH};

use super::{GifWriter, WavWriter};

/// Where each file goes, if it is wanted.
#[derive(Clone, Debug, Default)]
pub struct Recording {
    /// The session.
    pub replay: Option<PathBuf>,
    /// The last frame.
    pub screenshot: Option<PathBuf>,
    /// Every frame.
    pub gif: Option<PathBuf>,
    /// The sound.
    pub wav: Option<PathBuf>,
}

/// Writes a [`Recording`].
pub struct Recorder {
    paths: Recording,
    gif: Option<GifWriter>,
    wav: Option<WavWriter>,
    rgba: Vec<u8>,
    /// The first write that failed. The run goes on without its GIF and WAV.
    failed: Option<Fault>,
}

impl Recorder {
    /// Creates the files that are written as the run goes.
    pub fn open(paths: Recording) -> Result<Self, Fault> {
        fn create<T>(path: &Path, create: fn(&Path) -> io::Result<T>) -> Result<T, Fault> {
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
            paths,
            failed: None,
        })
    }

    /// Adds a sixtieth of a second.
    pub fn frame(&mut self, screen: &Gfx, sound: &SoundFrame) {
        if self.failed.is_none() {
            self.failed = self.write(screen, sound).err();
        }
    }

    /// Completes every file that it can, and says what kept it from the others.
    pub fn finish(self, screen: &Gfx, replay: impl FnOnce() -> Option<Replay>) -> Vec<Fault> {
        let paths = &self.paths;
        let gif = self.gif.map(|gif| gif.finish().map_err(|e| unwritten(paths.gif.as_deref(), &e)));
        let wav = self.wav.map(|wav| wav.finish().map_err(|e| unwritten(paths.wav.as_deref(), &e)));
        let shot = paths.screenshot.as_ref().map(|path| storage::save_screenshot(screen, path));
        let replay = paths.replay.as_ref().map(|path| {
            let none = || Fault::in_file(path.display().to_string(), "the cart never started");
            storage::save(path, &replay().ok_or_else(none)?.encode())
        });
        let unfinished = [replay, shot, gif, wav].into_iter().flatten().filter_map(Result::err);
        let mut faults: Vec<_> = unfinished.collect();
        if let Some(failed) = self.failed {
            faults.retain(|fault| fault.file != failed.file);
            faults.push(failed);
        }
        faults
    }

    fn write(&mut self, screen: &Gfx, sound: &SoundFrame) -> Result<(), Fault> {
        if let Some(gif) = &mut self.gif {
            screen.write_rgba(&mut self.rgba);
            gif.write(&self.rgba).map_err(|error| unwritten(self.paths.gif.as_deref(), &error))?;
        }
        let wav = self.wav.as_mut().map_or(Ok(()), |wav| wav.write(&sound.mix(1.0, 1.0)));
        wav.map_err(|error| unwritten(self.paths.wav.as_deref(), &error))
    }
}

fn unwritten(path: Option<&Path>, error: &io::Error) -> Fault {
    let file = path.map(|path| path.display().to_string()).unwrap_or_default();
    Fault::in_file(file, format!("cannot be written: {}", cause(error)))
}
