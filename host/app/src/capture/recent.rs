//! The last ten seconds of the screen, compressed, and ready to be saved as a GIF.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;
use std::thread::JoinHandle;
use std::{io, thread};

use cartwheel_formats::gif::GifWriter;

const FRAMES: usize = 10 * 60;

/// A ring of the newest frames.
#[derive(Default)]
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

    /// Saves the frames held now, on a thread of its own. Join it before the program ends.
    pub fn save_gif(&self, path: impl Into<PathBuf>) -> JoinHandle<io::Result<()>> {
        let (frames, path) = (self.frames.clone(), path.into());
        thread::spawn(move || {
            let mut gif = GifWriter::new(io::BufWriter::new(std::fs::File::create(path)?))?;
            for packed in frames {
                gif.write(
                    &lz4_flex::decompress_size_prepended(&packed).map_err(io::Error::other)?,
                )?;
            }
            gif.finish()
        })
    }
}
