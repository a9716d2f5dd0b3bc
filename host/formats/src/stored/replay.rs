//! The replay file.
//!
//! Its bytes are [`MAGIC`], the version (4 bytes), an XXH3 hash of the rest (8 bytes) and the
//! unpacked size (4 bytes), all little-endian. Then comes an LZ4 block that holds CBOR.

use cartwheel_core::Replay;
use xxhash_rust::xxh3::xxh3_64;

use super::migrations;
use super::replay_types::StoredReplay;

/// What every replay starts with.
pub const MAGIC: &[u8] = b"CARTWHEEL REPLAY\n";
/// The version that is written, and the newest that can be read.
const VERSION: u32 = 2;
/// The most that a replay may unpack to, in bytes.
pub const REPLAY_LIMIT: usize = 256 << 20;
/// No session runs this long, so sums of frame numbers cannot overflow.
const FRAME_LIMIT: u64 = 1 << 40;

/// The file's bytes, or why no file that could be opened can hold it.
pub fn encode(replay: &Replay) -> Result<Vec<u8>, String> {
    let refuse = |why: &str| Err(format!("the replay would be too large to open: {why}"));
    if replay.log.is_abridged {
        return refuse("the files saved during this game came to more than 128 MiB");
    }
    let body = body_of(replay);
    if body.len() > REPLAY_LIMIT {
        return refuse("it unpacks to more than 256 MiB");
    }
    Ok(wrap(VERSION, &body))
}

/// Reads a file's bytes, or says what is wrong with them.
pub fn decode(bytes: &[u8]) -> Result<Replay, String> {
    let (version, body) = unwrap(bytes)?;
    let stored = match version {
        1 => migrations::replay_from_version_1(&body),
        VERSION => ciborium::from_reader::<StoredReplay, _>(&body[..]).ok(),
        _ => None,
    };
    let stored = stored.ok_or_else(|| damaged("its contents are not those of a replay"))?;
    let replay = Replay::from(stored);
    let start = replay.log.first;
    let starts_well = start == 0 || replay.checkpoint.is_some() && start < FRAME_LIMIT;
    if !starts_well || !replay.log.events.is_sorted_by_key(|(frame, _)| *frame) {
        return Err(damaged("its frames are out of order"));
    }
    replay.final_files().ok_or_else(|| damaged("its edits do not fit its files"))?;
    Ok(replay)
}

fn body_of(replay: &Replay) -> Vec<u8> {
    let mut body = Vec::new();
    ciborium::into_writer(&StoredReplay::from(replay.clone()), &mut body)
        .expect("plain data always fits in a Vec");
    body
}

fn wrap(version: u32, body: &[u8]) -> Vec<u8> {
    let packed = lz4_flex::compress_prepend_size(body);
    [MAGIC, &version.to_le_bytes(), &xxh3_64(&packed).to_le_bytes(), &packed].concat()
}

/// The version, and the CBOR.
fn unwrap(bytes: &[u8]) -> Result<(u32, Vec<u8>), String> {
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
    let body = lz4_flex::decompress(block, size).map_err(|error| damaged(&error.to_string()))?;
    Ok((version, body))
}

fn damaged(cause: &str) -> String {
    format!("the replay is damaged: {cause}")
}

#[cfg(test)]
mod tests {
    use cartwheel_core::Random;

    use super::*;

    const SAMPLES: [&[u8]; 2] = [
        include_bytes!("../../../../tests/samples/replay-1.replay"),
        include_bytes!("../../../../tests/samples/replay-1-checkpoint.replay"),
    ];

    #[test]
    fn a_replay_comes_back_whole_and_any_cut_or_flipped_byte_is_refused() {
        for sample in SAMPLES {
            let replay = decode(sample).unwrap();
            let bytes = encode(&replay).unwrap();
            assert_eq!(decode(&bytes), Ok(replay));
            for index in 0..bytes.len() {
                assert!(decode(&bytes[..index]).is_err());
                let mut flipped = bytes.clone();
                flipped[index] ^= 0x40;
                assert!(decode(&flipped).is_err());
            }
        }
    }

    #[test]
    fn scrambled_contents_under_a_good_hash_give_a_message_or_a_usable_replay() {
        let newest = (VERSION, body_of(&decode(SAMPLES[0]).unwrap()));
        let mut random = Random::new(1);
        for (version, body) in [unwrap(SAMPLES[0]).unwrap(), newest] {
            for _ in 0..2500 {
                let mut body = body.clone();
                for _ in 0..random.between(1, 4) {
                    let index = random.between(0, body.len() as i64 - 1) as usize;
                    body[index] = random.bits() as u8;
                }
                match decode(&wrap(version, &body)) {
                    Ok(replay) => assert!(replay.final_files().is_some()),
                    Err(why) => assert!(why.starts_with("the replay is damaged"), "{why}"),
                }
            }
        }
    }
}
