//! Recordings of play: WAV and GIF files, and the last ten seconds kept ready to save.

mod parts;
mod recent;
mod recorder;
mod wav;

pub use recent::Recent;
pub use recorder::{Recorder, Recording};
pub use wav::WavWriter;
