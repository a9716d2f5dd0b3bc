//! The graphics within a checkpoint: one byte of version, and then an LZ4 block of CBOR that begins
//! with its unpacked size.

use cartwheel_core::gfx::{IMAGE_PIXEL_LIMIT, StoredGfx};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serializer};
use serde_bytes::ByteBuf;

const VERSION: u8 = 1;

pub fn serialize<S: Serializer>(gfx: &StoredGfx, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_bytes(&encode(gfx))
}

pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<StoredGfx, D::Error> {
    decode(&ByteBuf::deserialize(input)?).ok_or_else(|| Error::custom("the graphics are damaged"))
}

fn encode(gfx: &StoredGfx) -> Vec<u8> {
    let mut plain = Vec::new();
    ciborium::into_writer(gfx, &mut plain).expect("plain data always fits in a Vec");
    [&[VERSION][..], &lz4_flex::compress_prepend_size(&plain)].concat()
}

fn decode(bytes: &[u8]) -> Option<StoredGfx> {
    let (size, block) = lz4_flex::block::uncompressed_size(bytes.strip_prefix(&[VERSION])?).ok()?;
    if size > 8 * IMAGE_PIXEL_LIMIT {
        return None;
    }
    ciborium::from_reader(&lz4_flex::decompress(block, size).ok()?[..]).ok()
}

#[cfg(test)]
mod tests {
    use cartwheel_core::gfx::Gfx;

    use super::*;

    #[test]
    fn graphics_that_are_cut_short_or_of_another_version_are_refused() {
        let gfx = Gfx::new().export();
        let bytes = encode(&gfx);
        assert_eq!(decode(&bytes), Some(gfx));
        assert_eq!(decode(&bytes[..bytes.len() / 2]), None);
        assert_eq!(decode(&[&[VERSION + 1], &bytes[1..]].concat()), None);
    }
}
