//! The files that a run was asked to leave: `--record`, `--screenshot`, `--gif` and `--wav`.

use std::fs::File;
use std::io;
use std::io::{BufWriter, ErrorKind};
use std::path::{Path, PathBuf};

use cartwheel_core::audio::SoundFrame;
use cartwheel_core::gfx::Gfx;
use cartwheel_core::{Fault, Replay};
use cartwheel_formats::gif::GifWriter;
use cartwheel_native::Draft;
use cartwheel_native::outputs;
use cartwheel_native::outputs::unwritten;
use cartwheel_native::overwrite::{OutputKind, OverwriteGuard};
use cartwheel_runtime::cart::Source;
use cartwheel_runtime::game::Game;
use cartwheel_sdk::gfx::{HEIGHT, WIDTH};
use cartwheel_shell::Recorder;

use super::WavWriter;
use super::parts::Parts;
use crate::terminal;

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

impl Recording {
    /// Whether any file is wanted.
    pub fn is_wanted(&self) -> bool {
        [&self.replay, &self.screenshot, &self.gif, &self.wav].iter().any(|path| path.is_some())
    }

    /// Refuses the run if one of its files would replace something that it must not.
    pub fn claim(&self, guard: &mut OverwriteGuard) -> Result<(), Fault> {
        for (path, kind) in [
            (&self.wav, OutputKind::Wav),
            (&self.gif, OutputKind::Gif),
            (&self.screenshot, OutputKind::Screenshot),
            (&self.replay, OutputKind::Replay),
        ] {
            if let Some(path) = path {
                guard.claim(path, kind)?;
            }
        }
        Ok(())
    }
}

/// Writes a [`Recording`]. It tells of each file that it cannot write, and goes on with the others.
pub struct FileRecorder {
    parts: Option<Parts>,
    /// The cart that the run was started on.
    cart: Option<Source>,
    screenshot: Option<PathBuf>,
    gif: Option<Stream<GifWriter<BufWriter<File>>>>,
    wav: Option<Stream<WavWriter>>,
    rgba: Vec<u8>,
    has_frames: bool,
    /// Whether the run failed before its first frame. It then has nothing better than earlier files.
    is_false_start: bool,
    has_failed: bool,
}

impl FileRecorder {
    /// Prepares to record a run of `cart`. No earlier file is touched yet.
    pub fn open(paths: Recording, cart: Option<&Source>) -> Result<Self, Fault> {
        // These two are written at the end, which is too late to learn that they cannot be.
        for path in paths.replay.iter().chain(&paths.screenshot) {
            outputs::draft(path)?;
        }
        Ok(Self {
            parts: paths.replay.map(Parts::new),
            cart: cart.cloned(),
            screenshot: paths.screenshot,
            gif: Stream::open(paths.gif, |path| {
                GifWriter::new(BufWriter::new(File::create(path)?))
            })?,
            wav: Stream::open(paths.wav, |path| WavWriter::create(path))?,
            rgba: vec![0; WIDTH as usize * HEIGHT as usize * 4],
            has_frames: false,
            is_false_start: false,
            has_failed: false,
        })
    }

    fn save_screenshot(&mut self, screen: &Gfx) {
        if let Some(path) = self.screenshot.as_ref().filter(|path| !self.spares(path)) {
            self.note(outputs::save_screenshot(screen, path));
        }
    }

    /// Whether the earlier file at this path is to stay. If so, the person is told.
    fn spares(&self, path: &Path) -> bool {
        let stays = self.is_false_start && path.metadata().is_ok_and(|about| about.len() > 0);
        if stays {
            terminal::say(format_args!("{}: left as it was, as no frame ran", path.display()));
        }
        stays
    }

    fn note(&mut self, written: Result<(), Fault>) {
        if let Err(fault) = written {
            terminal::fault(&fault);
            self.has_failed = true;
        }
    }
}

impl Recorder for FileRecorder {
    fn frame(&mut self, screen: &Gfx, sound: &SoundFrame) {
        self.has_frames = true;
        if let Some(gif) = &mut self.gif {
            screen.write_rgba(&mut self.rgba);
            gif.write(|writer| writer.write(&self.rgba));
        }
        if let Some(wav) = &mut self.wav {
            wav.write(|writer| writer.write(&sound.mix(1.0, 1.0)));
        }
    }

    fn part_so_far(&self, game: &Game) -> Option<Replay> {
        let has_played = game.session()?.head() > 0 || game.fault().is_some();
        if self.parts.is_some() && has_played { game.replay() } else { None }
    }

    /// The name that was given goes to the last session of the cart that was named, so that a test is
    /// never replaced by a replay of another game.
    fn add_part(&mut self, game: &Game, replay: &Replay) {
        let Some(parts) = &mut self.parts else { return };
        let played = game.source();
        let is_named = |cart: &Source| cart.name == played.name && cart.path() == played.path();
        let written = if self.cart.as_ref().is_some_and(is_named) {
            parts.write_as_last(replay)
        } else {
            parts.write_numbered(replay)
        };
        self.note(written);
    }

    fn end_game(&mut self, game: &Game, failed: bool) {
        let has_faulted = game.fault().is_some();
        self.is_false_start = !self.has_frames && (failed || has_faulted);
        if let Some(path) = self.parts.as_ref().map(|parts| parts.path().to_owned()) {
            match game.replay() {
                // A fault in the first frame is worth a replay, which shows it again.
                Some(_) if !has_faulted && self.spares(&path) => {}
                Some(replay) => self.add_part(game, &replay),
                None if self.has_frames => {}
                None => {
                    let name = path.display().to_string();
                    self.note(Err(Fault::in_file(name, "the cart never started")));
                }
            }
        }
        if game.session().is_some() || !self.has_frames {
            self.save_screenshot(game.screen());
        }
    }

    fn end_replay(&mut self, screen: &Gfx, failed: bool) {
        self.is_false_start = !self.has_frames && failed;
        self.save_screenshot(screen);
    }

    fn finish(&mut self) -> bool {
        if let Some(gif) = self.gif.take().filter(|gif| !self.spares(&gif.path)) {
            self.note(gif.finish(GifWriter::finish));
        }
        if let Some(wav) = self.wav.take().filter(|wav| !self.spares(&wav.path)) {
            self.note(wav.finish(WavWriter::finish));
        }
        !self.has_failed
    }
}

/// A file that grows with the run. It is a draft until the end, so a run that fails to write it
/// leaves the earlier file whole.
struct Stream<Writer> {
    path: PathBuf,
    writer: Writer,
    draft: Draft,
    /// The write that failed. Nothing is written after it.
    error: Option<io::Error>,
}

impl<Writer> Stream<Writer> {
    fn open(
        path: Option<PathBuf>,
        create: fn(&Path) -> io::Result<Writer>,
    ) -> Result<Option<Self>, Fault> {
        let Some(path) = path else { return Ok(None) };
        let draft = outputs::draft(&path)?;
        let writer = create(draft.path()).map_err(|error| unwritten(&path, &error))?;
        Ok(Some(Self { path, writer, draft, error: None }))
    }

    fn write(&mut self, write: impl FnOnce(&mut Writer) -> io::Result<()>) {
        if self.error.is_none() {
            self.error = write(&mut self.writer).err();
        }
    }

    fn finish(self, finish: fn(Writer) -> io::Result<()>) -> Result<(), Fault> {
        let commit = || finish(self.writer).and_then(|()| self.draft.commit());
        let written = match self.error {
            None => commit(),
            // A file that has reached its format's limit is good as far as it goes.
            Some(error) if error.kind() == ErrorKind::InvalidInput => commit().and(Err(error)),
            Some(error) => Err(error),
        };
        written.map_err(|error| unwritten(&self.path, &error))
    }
}
