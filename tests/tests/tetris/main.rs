//! Tetris, where its own tests cannot reach: public data, files on disk, and sound.

mod choices;
mod published;
mod sound;
