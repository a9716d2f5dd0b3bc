//! The files of a kept game, each made of [`Records`].
//!
//! | Kind | Holds |
//! |---|---|
//! | `game` | A replay with no frames, and then its log, a part to a record |
//! | `summary` | What a list of games shows. All but the picture can be worked out from `game` |
//! | `state` | A Rust cart's latest state, for when its code has changed |
//! | `cache` | A recent moment, which only the same build reads. It has no promise of lasting |

use cartwheel_core::{Cache, Checksum, Log, LogPart, LogPosition, Pictures, Replay, State};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::Unreadable;
use super::records::Reader;
pub use super::records::Records;
use super::replay_types::*;

/// The kind of the log's file, and its extension.
pub const GAME: &str = "game";
/// The same for a [`Summary`].
pub const SUMMARY: &str = "summary";
/// The same for a [`State`].
pub const STATE: &str = "state";
/// The same for a [`KeptCache`].
pub const CACHE: &str = "cache";

/// The version of every kind that is written, and the newest that can be read.
const VERSION: u32 = 1;
/// A whole log is written in parts of this many frames, so that a cut loses little more than its end.
const PART_FRAMES: u64 = 60;

#[derive(Serialize, Deserialize)]
struct StoredStart {
    replay: StoredReplay,
    is_abridged: bool,
}

#[derive(Serialize, Deserialize)]
struct StoredPart {
    first_frame: u64,
    events_before: usize,
    inputs: Vec<(u64, StoredInput)>,
    events: Vec<(u64, StoredEvent)>,
    /// For each frame, the picture's and then the game's, as four little-endian bytes each.
    checksums: ByteBuf,
    /// Those that the cart has loaded since the part before.
    pictures: StoredPictures,
}

/// A `game` file that has been read.
pub struct KeptLog {
    /// The game, as far as the file is whole.
    pub replay: Replay,
    /// Whether the file ends with a whole record.
    pub is_whole: bool,
    /// The hash of each record, and where in the log it begins.
    records: Vec<(u64, LogPosition)>,
}

impl KeptLog {
    /// Reads a file's bytes, up to any cut or damage after its first record.
    pub fn decode(bytes: &[u8]) -> Result<Self, Unreadable> {
        let mut reader = Reader::open(bytes, GAME, VERSION)?;
        let start: StoredStart = reader.read().ok_or(Unreadable::Damaged)?;
        let mut replay = Replay::from(start.replay);
        replay.log.is_abridged = start.is_abridged;
        let mut records = vec![(reader.hash, replay.log.end())];
        let mut is_whole = true;
        while is_whole && !reader.rest.is_empty() {
            is_whole = false;
            let Some(part) = reader.read::<StoredPart>() else { break };
            let (part, pictures) = part.load();
            let start = part.start();
            if replay.log.splice(part) {
                replay.pictures.extend(pictures);
                records.push((reader.hash, start));
                is_whole = true;
            }
        }
        Ok(Self { replay, is_whole, records })
    }

    /// The hash of its last record.
    pub fn hash(&self) -> u64 {
        self.records.last().map_or(0, |(hash, _)| *hash)
    }

    /// Whether a cache is of a moment in this game, which no rewind has dropped since.
    pub fn holds(&self, kept: &KeptCache) -> bool {
        let moment = LogPosition { frame: kept.cache.state.frame, events: kept.cache.events };
        let written = self.records.iter().position(|(hash, _)| *hash == kept.log_hash);
        written.is_some_and(|index| {
            self.records[index + 1..].iter().all(|(_, start)| moment.is_within(*start))
        })
    }
}

impl StoredPart {
    fn load(self) -> (LogPart, Pictures) {
        let mut checksums = Vec::new();
        for [picture, game] in self.checksums.as_chunks::<4>().0.as_chunks().0 {
            let game = Some(u32::from_le_bytes(*game));
            checksums.push(Checksum { picture: u32::from_le_bytes(*picture), game });
        }
        let log = Log {
            first: self.first_frame,
            inputs: convert_all(self.inputs),
            events: convert_all(self.events),
            checksums,
            is_abridged: false,
        };
        (LogPart { events_before: self.events_before, log }, load_pictures(self.pictures))
    }
}

impl Records {
    /// A whole `game` file.
    pub fn of_game(replay: &Replay) -> Self {
        let log = &replay.log;
        let mut records = Self::begin(GAME, VERSION);
        let start = Replay { log: log.part(log.first..log.first, 0..0), ..replay.clone() };
        records.add(&StoredStart { replay: start.into(), is_abridged: log.is_abridged });

        let end = log.end();
        let mut from = LogPosition { frame: log.first, events: 0 };
        while from != end {
            let frame = end.frame.min(from.frame + PART_FRAMES);
            let to =
                LogPosition { frame, events: log.events.partition_point(|(at, _)| *at <= frame) };
            let part = log.part(from.frame..to.frame, from.events..to.events);
            records.add_part(LogPart { events_before: from.events, log: part }, Pictures::new());
            from = to;
        }
        records
    }

    /// Adds to a `game` file.
    pub fn add_part(&mut self, LogPart { events_before, log }: LogPart, pictures: Pictures) {
        let mut checksums = ByteBuf::new();
        for checksum in &log.checksums {
            checksums.extend(checksum.picture.to_le_bytes());
            checksums.extend(checksum.game.unwrap_or_default().to_le_bytes());
        }
        self.add(&StoredPart {
            first_frame: log.first,
            events_before,
            inputs: convert_all(log.inputs),
            events: convert_all(log.events),
            checksums,
            pictures: store_pictures(pictures),
        });
    }
}

/// What a list shows of a kept game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    /// When it was last played, in microseconds since 1970.
    pub played_at: u64,
    /// How long it is.
    pub frames: u64,
    /// Whether anything was pressed in it.
    pub is_played: bool,
    /// A hash of the files that it last ran with.
    pub files_hash: u64,
    /// Its last screen, a palette index to a pixel. It may be empty.
    pub pixels: ByteBuf,
    /// That screen's palette, as 0xRRGGBB.
    pub colors: Vec<u32>,
}

impl Summary {
    /// The file's bytes.
    pub fn encode(&self) -> Vec<u8> {
        encode_one(SUMMARY, self)
    }

    /// Reads a file's bytes.
    pub fn decode(bytes: &[u8]) -> Result<Self, Unreadable> {
        decode_one(SUMMARY, bytes)
    }
}

#[derive(Serialize, Deserialize)]
struct StoredState {
    frame: u64,
    setup: StoredSetup,
    checkpoint: StoredCheckpoint,
}

impl From<State> for StoredState {
    fn from(State { frame, setup, checkpoint }: State) -> Self {
        Self { frame, setup: setup.into(), checkpoint: checkpoint.into() }
    }
}

impl From<StoredState> for State {
    fn from(StoredState { frame, setup, checkpoint }: StoredState) -> Self {
        Self { frame, setup: setup.into(), checkpoint: checkpoint.into() }
    }
}

/// The bytes of a `state` file.
pub fn encode_state(state: State) -> Vec<u8> {
    encode_one(STATE, &StoredState::from(state))
}

/// Reads a `state` file's bytes.
pub fn decode_state(bytes: &[u8]) -> Result<State, Unreadable> {
    decode_one::<StoredState>(STATE, bytes).map(State::from)
}

/// What a `cache` file holds.
pub struct KeptCache {
    /// The hash of the log's last record when it was written.
    pub log_hash: u64,
    /// The files that the cart had read, which a replay of the game must hold.
    pub reads: Vec<String>,
    /// The moment itself.
    pub cache: Cache,
}

#[derive(Serialize, Deserialize)]
struct StoredCache {
    log_hash: u64,
    reads: Vec<String>,
    events: usize,
    state: StoredState,
    details: ByteBuf,
}

impl KeptCache {
    /// The file's bytes. Its first record names the build.
    pub fn encode(self, build: u64) -> Vec<u8> {
        let Self { log_hash, reads, cache: Cache { events, state, details } } = self;
        let mut records = Records::begin(CACHE, VERSION);
        records.add(&build);
        let details = details.into();
        records.add(&StoredCache { log_hash, reads, events, state: state.into(), details });
        records.bytes
    }

    /// Reads a file's bytes, if they are whole and this build wrote them.
    pub fn decode(bytes: &[u8], build: u64) -> Option<Self> {
        let mut reader = Reader::open(bytes, CACHE, VERSION).ok()?;
        reader.read().filter(|writer: &u64| *writer == build)?;
        let StoredCache { log_hash, reads, events, state, details } = reader.read()?;
        let cache = Cache { events, state: state.into(), details: details.into_vec() };
        Some(Self { log_hash, reads, cache })
    }
}

fn encode_one(kind: &str, value: &impl Serialize) -> Vec<u8> {
    let mut records = Records::begin(kind, VERSION);
    records.add(value);
    records.bytes
}

fn decode_one<T: DeserializeOwned>(kind: &str, bytes: &[u8]) -> Result<T, Unreadable> {
    Reader::open(bytes, kind, VERSION)?.read().ok_or(Unreadable::Damaged)
}
