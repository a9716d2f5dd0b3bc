//! Kept games: no quit, kill, restart or mishap loses the game in progress.

mod choosing;
mod commands;
mod computer;
mod damage;
mod kills;
mod rust;
mod samples;
mod versions;
