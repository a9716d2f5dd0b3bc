//! The machine, its session and its history. No files, clock, window or unsafe code.

#![forbid(unsafe_code)]

pub mod audio;
pub mod common;
mod edition;
mod fault;
mod files;
pub mod gfx;
mod jobs;
pub mod keys;
mod log;
mod machine;
pub mod pad;
mod player;
mod program;
mod random;
mod replay;
pub mod rules;
pub mod save;
pub mod scores;
mod session;
pub mod text;

pub use edition::{Build, ButtonSetup, Edition, Manifest, Offers, RuleText, Translation};
pub use fault::{Fault, did_you_mean, suggest_or_list};
pub use files::{CART_LIMIT, Files, Reads};
pub use jobs::{JobId, Jobs};
pub use log::{Checksum, EditEffects, Event, Log, Patch};
pub use machine::{Machine, Output, Setup};
pub use player::{PictureUse, Player};
pub use program::{Cause, Program, ProgramSnapshot, Reloaded};
pub use random::Random;
pub use replay::{CONSOLE_VERSION, Checkpoint, RecordedCode, Replay};
pub use rules::{Choice, Rule, RuleBook, Rules};
pub use save::{Record, SaveData};
pub use scores::{Contest, Score, Scores};
pub use session::{Clock, NotStarted, Session};
