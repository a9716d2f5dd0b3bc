//! The machine, its session and its history. No files, clock, window or unsafe code.

#![forbid(unsafe_code)]

mod fault;
mod files;
mod jobs;
pub mod keys;
mod player;
mod random;
pub mod rules;
pub mod save;
pub mod scores;

pub use fault::{Fault, did_you_mean};
pub use files::{CART_LIMIT, Files};
pub use jobs::{JobId, Jobs};
pub use player::Player;
pub use random::Random;
pub use rules::{Choice, Rule, RuleBook, Rules};
pub use save::SaveData;
pub use scores::{Contest, Score, Scores};
pub mod audio;
