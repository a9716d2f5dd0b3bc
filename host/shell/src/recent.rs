//! The last ten seconds of the screen, compressed, and ready to be saved as a GIF.

use std::collections::VecDeque;
use std::io;
use std::sync::Arc;

use cartwheel_formats::gif::GifWriter;

const FRAMES: usize = 10 * 60;

/// A ring of the newest frames.
#[derive(Clone, Default)]
pub struct Recent {
    /// LZ4 blocks, oldest first. A run of equal frames shares one.
    frames: VecDeque<Arc<[u8]>>,
    /// The newest frame, uncompressed.
    newest: Vec<u8>,
}

impl Recent {
    /// Adds a 256×224 RGBA frame, and forgets the one from ten seconds before.
    pub fn push(&mut self, rgba: &[u8]) {
        let packed = match self.frames.back() {
            Some(same) if self.newest == rgba => same.clone(),
            _ => {
                rgba.clone_into(&mut self.newest);
                lz4_flex::compress_prepend_size(rgba).into()
            }
        };
        if self.frames.len() == FRAMES {
            self.frames.pop_front();
        }
        self.frames.push_back(packed);
    }

    /// Forgets every frame.
    pub fn clear(&mut self) {
        self.frames.clear();
    }

    /// The frames as a GIF file.
    pub fn to_gif(&self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut gif = GifWriter::new(&mut bytes)?;
        for packed in &self.frames {
            gif.write(&lz4_flex::decompress_size_prepended(packed).map_err(io::Error::other)?)?;
        }
        gif.finish()?;
        Ok(bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_newest_frames_are_held_and_equal_ones_share_their_memory() {
        let mut recent = Recent::default();
        for frame in 0..FRAMES + 100 {
            recent.push(&[(frame / 10) as u8; 64]);
        }
        let unpack = |index: usize| lz4_flex::decompress_size_prepended(&recent.frames[index]);
        assert_eq!(recent.frames.len(), FRAMES);
        assert_eq!(unpack(0).unwrap(), [10; 64]);
        assert_eq!(unpack(FRAMES - 1).unwrap(), [69; 64]);
        assert!(Arc::ptr_eq(&recent.frames[0], &recent.frames[9]));
    }
}
