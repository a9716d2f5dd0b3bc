//! The machine, its session and its history. No files, clock, window or unsafe code.

#![forbid(unsafe_code)]

pub mod audio;
mod blocks;
pub mod common;
mod edition;
mod fault;
mod files;
pub mod gfx;
pub mod inspection;
mod jobs;
pub mod keys;
mod log;
mod machine;
pub mod pad;
mod patch;
mod player;
mod program;
mod random;
mod readings;
mod replay;
pub mod rules;
pub mod save;
pub mod scores;
mod scoring;
mod session;
mod stale;
mod state;
pub mod text;

pub use blocks::Blocks;
pub use edition::{
    Build, ButtonSetup, Edition, Manifest, Medal, Offers, PreviewStep, Progress, RuleText,
    Translation,
};
pub use fault::{Fault, did_you_mean, suggest_or_list};
pub use files::{CART_LIMIT, Files, Reads};
pub use jobs::{JobId, Jobs};
pub use log::{Checksum, EditEffects, Event, Log, LogPart, LogPosition};
pub use machine::{Machine, Output, Request, Setup};
pub use patch::Patch;
pub use player::{PictureUse, Player};
pub use program::{Cause, Export, Program, ProgramSnapshot, Reloaded};
pub use random::Random;
pub use replay::{CONSOLE_VERSION, Pictures, RecordedCode, Replay};
pub use rules::{Choice, Rule, RuleBook, Rules};
pub use save::{Record, SaveData};
pub use scores::{Contest, Run, Score, Scores};
pub use session::{Cache, Clock, NotStarted, PendingCache, Session};
pub use stale::{Since, Stale};
pub use state::{Checkpoint, State};
