//! Decodes sound files into clips, and remembers those still in use.
//!
//! Each error is the rest of a sentence that begins with the file's name.

use std::sync::{Arc, Mutex, Weak};

use cartwheel_core::audio::Clip;
use cartwheel_core::common::lock;

use super::decoded::Decoded;
use super::resample::resample;
use super::wav;
#[cfg(feature = "large-decoders")]
use super::{compressed, vorbis};
use crate::guard::guarded;

struct Known {
    file: Arc<[u8]>,
    clip: Weak<Clip>,
}

static KNOWN: Mutex<Vec<Known>> = Mutex::new(Vec::new());

/// The clip in a file, whose format is told by its contents.
pub fn load(file: &Arc<[u8]>) -> Result<Arc<Clip>, String> {
    lock(&KNOWN).retain(|known| known.clip.strong_count() > 0);
    let same = |known: &&Known| known.file == *file;
    if let Some(clip) = lock(&KNOWN).iter().filter(same).find_map(|known| known.clip.upgrade()) {
        return Ok(clip);
    }
    // A decoder's bug on a strange file must not end the game in progress.
    let decoded = guarded(|| decode(file)).ok_or("is damaged")??;
    let Decoded { mut channels, rate } = decoded;
    // Many a stereo file has the same sound on both sides.
    channels.dedup();
    let channels = channels.into_iter().map(|samples| resample(samples, rate)).collect();
    let clip = Arc::new(Clip { channels });
    lock(&KNOWN).push(Known { file: file.clone(), clip: Arc::downgrade(&clip) });
    Ok(clip)
}

fn decode(file: &Arc<[u8]>) -> Result<Decoded, String> {
    #[cfg(feature = "large-decoders")]
    if vorbis::is_vorbis(file) {
        return vorbis::decode(file);
    } else if !wav::is_plain(file) {
        return compressed::decode(file);
    }
    wav::decode(file)
}
