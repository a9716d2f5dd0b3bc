//! A file that can grow, and that can be read up to wherever it was cut short.
//!
//! It is the line `cartwheel KIND VERSION`, and then records. A record is its length (4 bytes), a hash
//! (8 bytes) and an LZ4 block of CBOR that begins with its unpacked size (4 bytes), all little-endian.
//! The hash is the XXH3 of the block, seeded with the hash before it, so it stands for the whole file
//! up to there.

use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::Unreadable;

/// Bytes to be written to such a file.
#[derive(Default)]
pub struct Records {
    /// What has been added since these were last taken.
    pub bytes: Vec<u8>,
    /// The hash of the last record.
    pub hash: u64,
}

impl Records {
    /// The start of a new file.
    pub(super) fn begin(kind: &str, version: u32) -> Self {
        Self { bytes: format!("cartwheel {kind} {version}\n").into(), hash: 0 }
    }

    pub(super) fn add(&mut self, value: &impl Serialize) {
        let mut body = Vec::new();
        ciborium::into_writer(value, &mut body).expect("plain data always fits in a Vec");
        let block = lz4_flex::compress_prepend_size(&body);
        self.hash = xxh3_64_with_seed(&block, self.hash);
        self.bytes.extend((block.len() as u32).to_le_bytes());
        self.bytes.extend(self.hash.to_le_bytes());
        self.bytes.extend(block);
    }
}

pub(super) struct Reader<'a> {
    /// What follows the last record that was read.
    pub rest: &'a [u8],
    /// That record's hash.
    pub hash: u64,
}

impl<'a> Reader<'a> {
    pub fn open(bytes: &'a [u8], kind: &str, version: u32) -> Result<Self, Unreadable> {
        let rest = bytes.strip_prefix(format!("cartwheel {kind} ").as_bytes());
        let mut parts = rest.ok_or(Unreadable::Damaged)?.splitn(2, |byte| *byte == b'\n');
        let found = String::from_utf8_lossy(parts.next().unwrap_or_default()).parse();
        match (found, parts.next()) {
            (Ok(found), Some(rest)) if found == version => Ok(Self { rest, hash: 0 }),
            (Ok(found), Some(_)) if found > version => Err(Unreadable::Newer(found)),
            _ => Err(Unreadable::Damaged),
        }
    }

    /// The next record, unless the file ends or is damaged there.
    pub fn read<T: DeserializeOwned>(&mut self) -> Option<T> {
        ciborium::from_reader(&self.read_body()?[..]).ok()
    }

    fn read_body(&mut self) -> Option<Vec<u8>> {
        let (length, rest) = self.rest.split_first_chunk()?;
        let (hash, rest) = rest.split_first_chunk()?;
        let (block, rest) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
        let hash = u64::from_le_bytes(*hash);
        if hash != xxh3_64_with_seed(block, self.hash) {
            return None;
        }
        *self = Self { rest, hash };
        lz4_flex::decompress_size_prepended(block).ok()
    }
}
