//! The console as its player sees it, driven in this process with no window.

mod authoring;
mod captures;
mod controls;
mod history;
mod input;
mod launcher;
mod panel;
mod parts;
mod rig;
mod scores;
mod settings;
