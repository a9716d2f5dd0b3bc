//! The recordings that the command line can ask for.

mod parts;
mod recorder;
mod wav;

pub use recorder::{FileRecorder, Recording};
pub use wav::WavWriter;
