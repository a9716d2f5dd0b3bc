//! The author's kit: the API's description, new carts, sharing, files as people save them, and the
//! manual's code.

mod api;
mod files;
mod limits;
mod manual;
mod new;
mod packs;
#[cfg(target_os = "linux")]
mod programs;
mod recipes;
mod recordings;
mod share;
mod strays;
mod web;
mod zips;
