//! The console as its player sees it, driven with no window on a platform in memory.

mod authoring;
mod captures;
mod controls;
mod daily;
mod desk;
mod exported;
mod faults;
mod history;
mod input;
mod kept;
mod launcher;
mod medals;
mod panel;
mod panel_beside;
mod pictures;
mod presets;
mod recordings;
mod rig;
mod score_replays;
mod scores;
mod settings;
mod sticks;
