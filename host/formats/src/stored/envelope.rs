//! The small files in the data folder. Each is the line `cartwheel KIND VERSION HASH`, and then
//! CBOR. The hash is the XXH3 of that CBOR, in hexadecimal.

use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

/// Something that is stored in a file of its own.
pub trait Format: Clone + Default {
    /// One word for what the file holds.
    const KIND: &str;
    /// The version that is written, and the newest that can be read. Raise it with any change that
    /// an older console would misread or drop.
    const VERSION: u32;
    /// Its form in the file.
    type Stored: Serialize + DeserializeOwned;

    /// What to write.
    fn to_stored(&self) -> Self::Stored;

    /// What was read.
    fn from_stored(stored: Self::Stored) -> Self;
}

/// Why a file's bytes cannot be used.
#[derive(Debug, PartialEq, Eq)]
pub enum Unreadable {
    /// They are cut short, altered or of another kind.
    Damaged,
    /// They are in this version of the format, which a newer console wrote.
    Newer(u32),
}

/// The file's bytes.
pub fn encode<T: Format>(value: &T) -> Vec<u8> {
    let mut body = Vec::new();
    ciborium::into_writer(&value.to_stored(), &mut body).expect("plain data always fits in a Vec");
    let header = format!("cartwheel {} {} {:016x}\n", T::KIND, T::VERSION, xxh3_64(&body));
    [header.as_bytes(), &body].concat()
}

/// Reads a file's bytes.
pub fn decode<T: Format>(bytes: &[u8]) -> Result<T, Unreadable> {
    let end = bytes.iter().position(|byte| *byte == b'\n').ok_or(Unreadable::Damaged)?;
    let header = String::from_utf8_lossy(&bytes[..end]);
    let body = &bytes[end + 1..];
    let words: Vec<_> = header.split(' ').collect();
    let ["cartwheel", kind, version, rest @ ..] = &words[..] else {
        return Err(Unreadable::Damaged);
    };
    // A newer version may have another header, so the version is looked at first.
    let version: u32 = version.parse().map_err(|_| Unreadable::Damaged)?;
    if version > T::VERSION {
        return Err(Unreadable::Newer(version));
    }
    if *kind != T::KIND || rest != [format!("{:016x}", xxh3_64(body))] {
        return Err(Unreadable::Damaged);
    }
    ciborium::from_reader(body).map(T::from_stored).map_err(|_| Unreadable::Damaged)
}
