//! The replay file: one session, with all that is needed to run it again.
//!
//! Its bytes are [`MAGIC`], the version (4 bytes), an XXH3 hash of the rest (8 bytes), the unpacked
//! size (4 bytes), all little-endian, and then an LZ4 block that holds a [`Replay`] as CBOR.

use std::collections::BTreeMap;

use cartwheel_sdk::{Input, InputFrame, Value};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use xxhash_rust::xxh3::xxh3_64;

use crate::log::{Event, Log, Patch};
use crate::{CART_LIMIT, Files, Jobs, Random, Setup};

/// What every replay starts with.
pub const MAGIC: &[u8] = b"CARTWHEEL REPLAY\n";
/// The version that is written, and the newest that can be read.
pub const VERSION: u32 = 1;
/// The most that a replay may unpack to, in bytes.
pub const REPLAY_LIMIT: usize = 256 << 20;

/// A recorded session.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    /// The cart's id.
    pub id: String,
    /// The Lua file that is loaded first.
    pub main: String,
    /// Whether the cart is in Rust. Its code is then not here.
    pub rust: bool,
    pub(crate) files: BTreeMap<String, ByteBuf>,
    /// The player's own pictures that the cart showed, as the runtime encodes them.
    pub pictures: ByteBuf,
    /// The seed, rules, save data, scores and settings at the start.
    pub setup: Setup,
    pub(crate) checkpoint: Option<Checkpoint>,
    /// Input, events and checksums.
    pub log: Log,
    /// The input of a last frame that faulted.
    pub failed_input: Option<InputFrame>,
}

/// The state of a Rust cart and its machine just after a rebuild.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Checkpoint {
    pub state: ByteBuf,
    pub gfx: ByteBuf,
    pub tune: Option<String>,
    pub input: Input,
    pub random: Random,
    pub rules: BTreeMap<String, Value>,
    pub jobs: Jobs,
    pub players: usize,
    pub text_mode: bool,
    pub menu: Vec<String>,
}

impl Replay {
    /// The cart's files at the start.
    pub fn files(&self) -> Files {
        self.files.iter().map(|(path, bytes)| (path, bytes.as_slice())).collect()
    }

    /// The cart's files after the last edit, unless the edits do not fit the files or outgrow a cart.
    pub fn final_files(&self) -> Option<Files> {
        let size = |files: &Files| files.iter().map(|(_, bytes)| bytes.len()).sum::<usize>();
        self.log.events().iter().try_fold(self.files(), |files, (_, event)| match event {
            Event::Edit(patches) => Patch::apply(patches, &files).filter(|f| size(f) <= CART_LIMIT),
            _ => Some(files),
        })
    }

    /// The file's bytes.
    pub fn encode(&self) -> Vec<u8> {
        let mut body = Vec::new();
        ciborium::into_writer(self, &mut body).expect("plain data always fits in a Vec");
        Self::wrap(&body)
    }

    /// Reads a file's bytes, or says what is wrong with them.
    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        let damaged = |cause: &str| format!("the replay is damaged: {cause}");
        let cut_short = || damaged("it is cut short");
        let rest = bytes.strip_prefix(MAGIC).ok_or("this is not a Cartwheel replay")?;
        let (version, rest) = rest.split_first_chunk().ok_or_else(cut_short)?;
        let version = u32::from_le_bytes(*version);
        if version > VERSION {
            return Err(format!(
                "the replay is from a newer Cartwheel (format {version}; this one reads {VERSION})"
            ));
        }
        let (hash, packed) = rest.split_first_chunk().ok_or_else(cut_short)?;
        if u64::from_le_bytes(*hash) != xxh3_64(packed) {
            return Err(damaged("it is cut short or was altered"));
        }
        let (size, block) = packed.split_first_chunk().ok_or_else(cut_short)?;
        let size = u32::from_le_bytes(*size) as usize;
        if size > REPLAY_LIMIT {
            return Err("the replay unpacks to more than 256 MiB".into());
        }
        let body = lz4_flex::decompress(block, size).map_err(|e| damaged(&e.to_string()))?;
        let replay: Self = ciborium::from_reader(&body[..])
            .map_err(|_| damaged("its contents are not those of a replay"))?;
        let start = replay.log.frames().start;
        let starts_well = start == 0 || replay.checkpoint.is_some() && start < 1 << 40;
        if !starts_well || !replay.log.events().is_sorted_by_key(|(frame, _)| *frame) {
            return Err(damaged("its frames are out of order"));
        }
        replay.final_files().ok_or_else(|| damaged("its edits do not fit its files"))?;
        Ok(replay)
    }

    fn wrap(body: &[u8]) -> Vec<u8> {
        let packed = lz4_flex::compress_prepend_size(body);
        [MAGIC, &VERSION.to_le_bytes(), &xxh3_64(&packed).to_le_bytes(), &packed].concat()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> Replay {
        let files = Files::from_iter([("main.lua", &b"function _draw() end"[..])]);
        let edited = files.with("main.lua", &b"function _update() end"[..]);
        let mut log = Log::default();
        log.push_frame(&InputFrame { text: "hi".into(), ..InputFrame::default() }, 7);
        log.push_event(Event::Edit(Patch::between(&files, &edited)));
        log.push_event(Event::Command("x = 1".into()));
        log.push_frame(&InputFrame::default(), 8);
        Replay {
            id: "sample".into(),
            main: "main.lua".into(),
            rust: false,
            files: files.iter().map(|(path, b)| (path.into(), b.to_vec().into())).collect(),
            pictures: ByteBuf::new(),
            setup: Setup::default(),
            checkpoint: None,
            log,
            failed_input: None,
        }
    }

    #[test]
    fn a_replay_comes_back_whole_and_any_cut_or_flipped_byte_is_refused() {
        let bytes = sample().encode();
        assert_eq!(Replay::decode(&bytes), Ok(sample()));
        for index in 0..bytes.len() {
            assert!(Replay::decode(&bytes[..index]).is_err());
            let mut flipped = bytes.clone();
            flipped[index] ^= 0x40;
            assert!(Replay::decode(&flipped).is_err());
        }
    }

    /// `FUZZ_ROUNDS` makes this a long run.
    #[test]
    fn scrambled_contents_under_a_good_hash_give_a_message_or_a_usable_replay() {
        let mut body = Vec::new();
        ciborium::into_writer(&sample(), &mut body).unwrap();
        let mut random = Random::new(1);
        for _ in 0..std::env::var("FUZZ_ROUNDS").map_or(5000, |rounds| rounds.parse().unwrap()) {
            let mut body = body.clone();
            for _ in 0..random.between(1, 4) {
                let index = random.between(0, body.len() as i64 - 1) as usize;
                body[index] = random.bits() as u8;
            }
            match Replay::decode(&Replay::wrap(&body)) {
                Ok(replay) => assert!(replay.final_files().is_some()),
                Err(message) => assert!(message.starts_with("the replay is damaged"), "{message}"),
            }
        }
    }
}
