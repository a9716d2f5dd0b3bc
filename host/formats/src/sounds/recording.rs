//! Decodes WAV and Ogg Vorbis files into clips, and remembers those still in use.
//!
//! Each error is the rest of a sentence that begins with the file's name.

use std::sync::{Arc, Mutex, Weak};

use cartwheel_core::audio::Clip;
use cartwheel_core::common::lock;

use super::mono::Mono;
use super::resample::resample;
use super::{vorbis, wav};
use crate::guard::guarded;

struct Decoded {
    file: Arc<[u8]>,
    clip: Weak<Clip>,
}

static DECODED: Mutex<Vec<Decoded>> = Mutex::new(Vec::new());

/// The clip in a file, whose format is told by its contents.
pub fn load(file: &Arc<[u8]>) -> Result<Arc<Clip>, String> {
    lock(&DECODED).retain(|known| known.clip.strong_count() > 0);
    let same = |known: &&Decoded| known.file == *file;
    if let Some(clip) = lock(&DECODED).iter().filter(same).find_map(|known| known.clip.upgrade()) {
        return Ok(clip);
    }
    // A decoder's bug on a strange file must not end the game in progress.
    let mono = guarded(|| decode(file)).ok_or("is damaged")??;
    let clip = Arc::new(Clip { samples: resample(mono.samples, mono.rate) });
    lock(&DECODED).push(Decoded { file: file.clone(), clip: Arc::downgrade(&clip) });
    Ok(clip)
}

fn decode(file: &[u8]) -> Result<Mono, String> {
    if file.starts_with(b"RIFF") {
        wav::decode(file)
    } else if file.starts_with(b"OggS") {
        vorbis::decode(file)
    } else {
        Err("is not a WAV or Ogg Vorbis file".into())
    }
}
