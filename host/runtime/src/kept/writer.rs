//! Writes kept games. It runs in the background.
//!
//! No console locks a game while it plays, since a browser cannot. Instead the writer has its own copy
//! of the whole game, and remembers how long the file was. If the file is now another length, some other
//! console has played on from it or dropped it, and this game goes on in a new file.

use std::io;
use std::sync::Arc;

use cartwheel_core::gfx::Gfx;
use cartwheel_core::text::cause;
use cartwheel_core::{Files, LogPart, PendingCache, Pictures, Replay};
use cartwheel_formats::stored::kept::{
    self, CACHE, GAME, KeptCache, Records, STATE, SUMMARY, Summary,
};

use super::folder::{BYTE_LIMIT, Folder, OpenFile, files_hash, is_played};
use crate::photos::Photos;

/// The least time between two writes of a summary, in microseconds.
const SUMMARY_INTERVAL: u64 = 5_000_000;
/// How many games that have ended may wait for room on the disk.
const WAITING_LIMIT: usize = 5;

pub(super) enum Request {
    /// Ends the game before, and begins a new one.
    Begin(Folder, Box<Replay>),
    /// Ends the game before, and goes on with this one.
    Continue(Folder, Box<OpenFile>),
    /// Adds to the game's log.
    Extend(LogPart),
    /// Takes the place of the game's log.
    Replace(Box<Replay>),
    /// Says how the game stands. One follows each change to the log.
    Describe(Box<Description>),
}

pub(super) struct Description {
    /// Microseconds since 1970.
    pub time: u64,
    pub screen: Gfx,
    pub files: Files,
    /// The player's pictures that the cart has loaded.
    pub pictures: Vec<String>,
    /// A new cache, with the files that the cart has read.
    pub cache: Option<(PendingCache, Vec<String>)>,
    /// A Rust cart's latest state.
    pub state: Option<PendingCache>,
    /// Whether play has stopped, so that the summary must not wait.
    pub is_final: bool,
}

#[derive(Default)]
pub(super) struct Reply {
    /// The name of the game in progress, once it has a file.
    pub name: Option<String>,
    /// Why something has yet to be written.
    pub failure: Option<String>,
    /// Whether another console had played on from the moment that this one continued.
    pub was_overtaken: bool,
    /// The size of the cache, if one was written.
    pub cache_bytes: Option<usize>,
}

pub(super) struct Writer {
    photos: Arc<Photos>,
    build: Option<u64>,
    /// The game in progress comes last. Any before it have ended, and are not yet on the disk.
    games: Vec<Game>,
}

struct Game {
    folder: Folder,
    replay: Replay,
    /// The name and length of its file, once it has one.
    file: Option<(String, u64)>,
    /// What is to be appended, or `None` if the file must be written whole.
    records: Option<Records>,
    description: Option<Box<Description>>,
    /// The files that `summary` has the hash of.
    files: Files,
    summary: Summary,
    /// The time in the summary on the disk.
    summary_written_at: u64,
    /// Whether older games have yet to make room for it.
    needs_room: bool,
}

impl Writer {
    pub fn new(photos: Arc<Photos>, build: Option<u64>) -> Self {
        Self { photos, build, games: Vec::new() }
    }

    pub fn write(&mut self, requests: Vec<Request>) -> Reply {
        for request in requests {
            self.take(request);
        }
        let mut reply = Reply::default();
        let count = self.games.len();
        for (index, mut game) in std::mem::take(&mut self.games).into_iter().enumerate() {
            let has_ended = index + 1 < count;
            let written = game.write(has_ended, self.build, &mut reply);
            if let Err(error) = &written {
                let folder = game.folder.storage.path(&game.folder.path);
                let cause = cause(error);
                reply.failure =
                    Some(format!("{}: the game cannot be kept: {cause}", folder.display()));
            }
            reply.name = game.file.as_ref().map(|(name, _)| name.clone());
            if !has_ended || written.is_err() && count - index <= WAITING_LIMIT {
                self.games.push(game);
            }
        }
        reply
    }

    fn take(&mut self, request: Request) {
        match (request, self.games.last_mut()) {
            (Request::Begin(folder, replay), _) => self.games.push(Game::new(folder, *replay)),
            (Request::Continue(folder, file), _) => {
                let records = Records { bytes: Vec::new(), hash: file.log.hash() };
                let was_played = folder.summary(&file.name).is_ok_and(|summary| summary.is_played);
                let mut game = Game {
                    file: Some((file.name, file.length)),
                    // Nothing could be read after the broken record that a kill may have left.
                    records: file.log.is_whole.then_some(records),
                    ..Game::new(folder, file.log.replay)
                };
                game.summary.is_played |= was_played;
                self.games.push(game);
            }
            (Request::Extend(part), Some(game)) => game.extend(part, Pictures::new()),
            (Request::Replace(replay), Some(game)) => {
                game.summary.is_played |= is_played(&replay.log);
                game.replay = *replay;
                game.records = None;
                game.description = None;
            }
            (Request::Describe(description), Some(game)) => {
                game.describe(description, &self.photos)
            }
            (_, None) => {}
        }
    }
}

impl Game {
    fn new(folder: Folder, replay: Replay) -> Self {
        let is_played = is_played(&replay.log);
        Self {
            folder,
            replay,
            file: None,
            records: None,
            description: None,
            files: Files::default(),
            summary: Summary { is_played, ..Summary::default() },
            summary_written_at: 0,
            needs_room: true,
        }
    }

    fn extend(&mut self, part: LogPart, pictures: Pictures) {
        if !self.summary.is_played && is_played(&part.log) {
            self.summary.is_played = true;
            self.needs_room = true;
        }
        if let Some(waiting) = &mut self.description {
            waiting.cache.take_if(|(cache, _)| !cache.position.is_within(part.start()));
        }
        if let Some(records) = &mut self.records {
            records.add_part(part.clone(), pictures.clone());
        }
        self.replay.log.splice(part);
        self.replay.pictures.extend(pictures);
    }

    fn describe(&mut self, mut description: Box<Description>, photos: &Photos) {
        description.pictures.retain(|name| !self.replay.pictures.contains_key(name));
        if !description.pictures.is_empty() {
            let end = self.replay.log.end();
            let log = self.replay.log.part(end.frame..end.frame, 0..0);
            let pictures = photos.record(description.pictures.iter().map(String::as_str));
            self.extend(LogPart { events_before: end.events, log }, pictures);
        }
        if let Some(older) = self.description.take() {
            description.cache = description.cache.or(older.cache);
            description.state = description.state.or(older.state);
            description.is_final |= older.is_final;
        }
        self.description = Some(description);
    }

    /// Writes all that is waiting. After an error, whatever is left waits for the next call.
    fn write(&mut self, has_ended: bool, build: Option<u64>, reply: &mut Reply) -> io::Result<()> {
        let Some(mut description) = self.description.take() else { return Ok(()) };
        description.is_final |= has_ended;
        let written = self.write_files(&mut description, build, reply);
        if written.is_err() {
            self.description = Some(description);
        }
        written
    }

    fn write_files(
        &mut self,
        description: &mut Description,
        build: Option<u64>,
        reply: &mut Reply,
    ) -> io::Result<()> {
        let folder = self.folder.clone();
        let storage = &folder.storage;
        let _lock = storage.lock(&format!("{}/games", folder.path))?;
        let (name, log_hash) = self.write_log(description.time, reply)?;

        let is_due = description.time.abs_diff(self.summary_written_at) >= SUMMARY_INTERVAL;
        if is_due || description.is_final || self.needs_room {
            self.summarise(description);
            storage.replace(&folder.key(&name, SUMMARY), &self.summary.encode())?;
            self.summary_written_at = description.time;
        }
        // Only now is it safe to drop a game, since the one that takes its place is on the disk.
        if std::mem::take(&mut self.needs_room) {
            folder.make_room(&name, &self.summary);
        }
        if let Some(state) = description.state.take() {
            storage
                .replace(&folder.key(&name, STATE), &kept::encode_state(state.finish().state))?;
        }
        if let (Some((cache, reads)), Some(build)) = (description.cache.take(), build) {
            let bytes = KeptCache { log_hash, reads, cache: cache.finish() }.encode(build);
            reply.cache_bytes = Some(bytes.len());
            // Without its cache, a game only takes longer to continue.
            let _ = storage.replace(&folder.key(&name, CACHE), &bytes);
        }
        Ok(())
    }

    /// Brings the log's file up to date, and gives its name and last hash.
    fn write_log(&mut self, time: u64, reply: &mut Reply) -> io::Result<(String, u64)> {
        let storage = &self.folder.storage;
        let size = |name: &str| storage.size(&self.folder.key(name, GAME));
        if let Some((name, _)) = self.file.take_if(|(name, length)| size(name) != Some(*length)) {
            reply.was_overtaken |= size(&name).is_some();
            self.summary_written_at = 0;
        }

        if let (Some((name, length)), Some(records)) = (&mut self.file, &mut self.records) {
            if !records.bytes.is_empty() {
                let longer = check_length(*length + records.bytes.len() as u64)?;
                storage.append(&self.folder.key(name, GAME), &records.bytes)?;
                records.bytes.clear();
                *length = longer;
            }
            return Ok((name.clone(), records.hash));
        }

        let name = match &self.file {
            Some((name, _)) => name.clone(),
            None => (time..)
                .map(|time| time.to_string())
                .find(|name| size(name).is_none())
                .unwrap_or_default(),
        };
        self.records = None;
        let Records { bytes, hash } = Records::of_game(&self.replay);
        let length = check_length(bytes.len() as u64)?;
        storage.replace(&self.folder.key(&name, GAME), &bytes)?;
        self.file = Some((name.clone(), length));
        self.records = Some(Records { bytes: Vec::new(), hash });
        Ok((name, hash))
    }

    fn summarise(&mut self, description: &Description) {
        if self.summary.played_at == 0 {
            // A clock that has been set back must not hide the newest game behind older ones.
            let others = self.folder.list().into_iter().map(|game| game.summary.played_at);
            self.summary.played_at = others.max().unwrap_or(0).saturating_add(1);
        }
        if self.files != description.files {
            self.files = description.files.clone();
            self.summary.files_hash = files_hash(&self.files);
        }
        self.summary.played_at = self.summary.played_at.max(description.time);
        self.summary.frames = self.replay.log.frames().end;
        self.summary.pixels = description.screen.screen().pixels().to_vec().into();
        self.summary.colors = description.screen.colors().into();
    }
}

fn check_length(length: u64) -> io::Result<u64> {
    if length > BYTE_LIMIT {
        return Err(io::Error::other(format!("it has grown past {} MiB", BYTE_LIMIT >> 20)));
    }
    Ok(length)
}
