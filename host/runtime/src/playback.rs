//! A replay being run again: its log is fed to a new session, and every frame is compared.

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use cartwheel_core::audio::SoundFrame;
use cartwheel_core::replay::REPLAY_LIMIT;
use cartwheel_core::{Build, Edition, Event, Fault, Files, Patch, Replay, Session};

use crate::art::Photos;
use crate::cart::{Source, is_recorded};
use crate::catalog::Catalog;
use crate::game::{clock, program};
use crate::rust::is_rust;
use crate::text::cause;

/// A replay that is being played.
pub struct Playback {
    replay: Replay,
    editions: Editions,
    session: Session,
    /// How many of the replay's events have happened.
    events: usize,
    ended: bool,
    first_difference: Option<u64>,
    fault: Option<Fault>,
    prints: Vec<String>,
}

/// The replay in a file.
fn read(path: &Path) -> Result<Replay, Fault> {
    let mut bytes = Vec::new();
    let file = std::fs::File::open(path);
    let read = file.and_then(|file| file.take(REPLAY_LIMIT as u64).read_to_end(&mut bytes));
    let replay = read.map_err(|error| cause(&error)).and_then(|_| Replay::decode(&bytes));
    replay.map_err(Fault::new)
}

impl Playback {
    /// Starts the replay in a file, as [`Playback::start`] does.
    pub fn open(path: &Path, cart: Option<&Source>, catalog: &Catalog) -> Result<Self, Fault> {
        let started = read(path).and_then(|replay| Self::start(replay, cart, catalog));
        started.map_err(|fault| fault.or_in(path.display().to_string()))
    }

    /// Starts a replay on its own files, or against `cart`. A Rust cart's code comes from `cart`,
    /// which is built if need be, or else from the console's own carts.
    pub fn start(replay: Replay, cart: Option<&Source>, catalog: &Catalog) -> Result<Self, Fault> {
        let editions = Editions::new(&replay, cart, catalog)?;
        let edition = editions.current()?;
        let started = Session::start_replay(program(&edition), edition, &replay, clock);
        let mut session = started.map_err(|failed| failed.fault)?;
        Ok(Self {
            prints: session.take_output().prints,
            replay,
            editions,
            session,
            events: 0,
            ended: false,
            first_difference: None,
            fault: None,
        })
    }

    /// Runs the next frame. There is none after the last, or after a fault.
    pub fn step(&mut self) -> Option<SoundFrame> {
        if self.session.frame() < self.replay.log.frames().end
            && let Some(sound) = self.session.step_along()
        {
            return Some(sound);
        }
        if self.ended {
            return None;
        }
        let result = self.run_next_frame();
        self.prints.extend(self.session.take_output().prints);
        let sound = result.map_err(|fault| self.fault = Some(fault)).ok().flatten();
        self.ended = sound.is_none();
        sound
    }

    /// Runs until a frame differs, or the replay ends.
    pub fn run_to_first_difference(&mut self) {
        while self.step().is_some() && self.first_difference.is_none() {}
    }

    /// Moves to a frame that has already been played.
    pub fn seek(&mut self, frame: u64) {
        self.session.seek(frame);
    }

    /// The session as far as it has been played.
    pub fn session(&self) -> &Session {
        &self.session
    }

    /// The replay.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// The first frame so far that is not as it was recorded, as `sys.frame()` counts.
    pub fn first_difference(&self) -> Option<u64> {
        self.first_difference
    }

    /// The cart's fault that ended the replay.
    pub fn fault(&self) -> Option<&Fault> {
        self.fault.as_ref()
    }

    /// What has gone wrong so far: a frame that differs, in the replay called `name`, and a fault.
    pub fn problems(&self, name: &str) -> Vec<Fault> {
        let differs =
            |frame| Fault::in_file(name, format!("frame {frame} differs from the recording"));
        self.first_difference.map(differs).into_iter().chain(self.fault.clone()).collect()
    }

    /// The lines printed since the last call.
    pub fn take_prints(&mut self) -> Vec<String> {
        std::mem::take(&mut self.prints)
    }

    fn run_next_frame(&mut self) -> Result<Option<SoundFrame>, Fault> {
        let (log, frame) = (&self.replay.log, self.session.frame());
        let Some(recorded) = log.checksum(frame) else {
            self.apply_events(frame)?;
            // The frame that faulted was never completed, so it is tried and then taken back.
            if let Some(input) = &self.replay.failed_input {
                self.session.step(input)?;
                self.session.seek(frame);
            }
            return Ok(None);
        };
        let input = log.input(frame);
        let sound = self.apply_events(frame).and_then(|()| self.session.step(&input));
        if sound.is_err() || self.session.log().checksum(frame) != Some(recorded) {
            self.first_difference.get_or_insert(frame);
        }
        sound.map(Some)
    }

    fn apply_events(&mut self, frame: u64) -> Result<(), Fault> {
        let due = self.replay.log.events()[self.events..].iter().take_while(|(at, _)| *at <= frame);
        for (_, event) in due {
            self.events += 1;
            match event {
                Event::Edit(patches) => self.session.edit(self.editions.after(patches)?)?,
                other => self.session.apply(other.clone())?,
            };
        }
        Ok(())
    }
}

/// The editions that a replay goes through.
struct Editions {
    source: Source,
    main: String,
    photos: Arc<Photos>,
    build: Option<Build>,
    /// The recorded files, after the edits so far and after all of them.
    recorded: Files,
    last: Files,
    /// The cart's files that the recording never had. Each stands in for the last recorded version
    /// of itself, so that a session's own edits still happen and lead to today's cart.
    newer: Files,
    /// The files that the recording ended with and the cart no longer has.
    removed: Vec<String>,
}

impl Editions {
    fn new(replay: &Replay, cart: Option<&Source>, catalog: &Catalog) -> Result<Self, Fault> {
        let (recorded, last) = (replay.files(), replay.final_files().unwrap_or_default());
        let (source, main) = match cart {
            Some(cart) => (cart.clone(), cart.main()),
            None if replay.rust => (shipped(replay, catalog)?, replay.main.clone()),
            None => (Source::memory(&replay.id, Files::default()), replay.main.clone()),
        };
        let files = source.read()?;
        let build = is_rust(&files).then(|| {
            let mut compiler = source.compiler();
            compiler.request(&files);
            compiler.poll(true).unwrap_or_else(|| Err(Fault::new("the build was lost")))
        });
        let mut newer = files.only(|path| cart.is_some() || !is_recorded(path));
        let mut version = recorded.clone();
        let edits = replay.log.events().iter().filter_map(|(_, event)| match event {
            Event::Edit(patches) => Some(&patches[..]),
            _ => None,
        });
        for patches in std::iter::once(&[][..]).chain(edits) {
            version = Patch::apply(patches, &version).unwrap_or_default();
            newer = newer.only(|path| !is_recorded(path) || version.get(path) != files.get(path));
        }
        let gone = |path: &&str| cart.is_some() && files.get(path).is_none();
        let was_added = |path: &&str| recorded.get(path).is_none();
        let removed =
            last.paths().filter(gone).filter(|p| !was_added(p)).map(str::to_owned).collect();
        let used = ciborium::from_reader(&replay.pictures[..]).unwrap_or_default();
        let photos = Arc::new(Photos::from_used(used));
        Ok(Self { source, main, photos, build: build.transpose()?, recorded, last, newer, removed })
    }

    fn after(&mut self, patches: &[Patch]) -> Result<Arc<Edition>, Fault> {
        let damaged = || Fault::new("the replay is damaged: its edits do not fit its files");
        self.recorded = Patch::apply(patches, &self.recorded).ok_or_else(damaged)?;
        self.current()
    }

    fn current(&self) -> Result<Arc<Edition>, Fault> {
        let is_last = |path: &str| self.recorded.get(path) == self.last.get(path);
        let is_gone = |path: &str| self.removed.iter().any(|gone| gone == path) && is_last(path);
        let recorded = self.recorded.iter().filter(|(path, _)| is_recorded(path) && !is_gone(path));
        let newer = self.newer.iter().filter(|(path, _)| !is_recorded(path) || is_last(path));
        let files = recorded.chain(newer).map(|(path, bytes)| (path, bytes.clone())).collect();
        let edition = self.source.edition_from(self.main.clone(), files, self.photos.clone())?;
        Ok(Arc::new(Edition { build: self.build.clone(), ..edition }))
    }
}

fn shipped(replay: &Replay, catalog: &Catalog) -> Result<Source, Fault> {
    catalog.shipped(&replay.id).ok_or_else(|| {
        Fault::new(format!(
            "this is a replay of the Rust cart \"{}\", and holds no native code; name the cart's \
             folder with --cart",
            replay.id
        ))
    })
}
