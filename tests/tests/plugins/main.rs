//! Rust carts, built by cargo and run as plugins by the real console.
//!
//! Each test costs at least one build, so most are `#[ignore]`d. They share one target folder.

mod building;
#[cfg(target_os = "linux")]
mod exporting;
mod faults;
mod freshness;
mod history;
mod linked;
#[cfg(target_os = "linux")]
mod processes;
mod reloading;
mod shipped;
mod state;
#[cfg(target_os = "linux")]
mod time;
mod twins;
mod workshop;
