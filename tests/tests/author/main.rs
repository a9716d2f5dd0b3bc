//! The author's kit: the API's description, new carts, sharing, files as people save them, and the
//! manual's code.

mod api;
mod files;
mod limits;
mod manual;
mod new;
mod packs;
mod recipes;
mod recordings;
mod share;
mod strays;
mod web;
mod zips;
