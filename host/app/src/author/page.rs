//! A web page that holds the player and some carts. `host/web` has the player's source, and its
//! `player.rs` says what each path in the page means.

use std::io::Write;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use cartwheel_core::Files;
use cartwheel_core::common::digest;
use cartwheel_formats::needs_large_decoders;
use cartwheel_sdk::protocol::wire;
use cartwheel_shell::Picture;
use flate2::Compression;
use flate2::write::GzEncoder;
use serde_bytes::ByteBuf;

const LUA_TEMPLATE: &str = include_str!(concat!(env!("WEB_PLAYER"), "/lua.html"));
const FULL_TEMPLATE: &str = include_str!(concat!(env!("WEB_PLAYER"), "/full.html"));
/// This one also has the playground.
const SITE_TEMPLATE: &str = include_str!(concat!(env!("WEB_PLAYER"), "/site.html"));
const LUA_PLAYER: &[u8] = include_bytes!(concat!(env!("WEB_PLAYER"), "/lua.wasm.xz"));
/// This one also has the shipped Rust games, the workshop and the largest decoders.
const FULL_PLAYER: &[u8] = include_bytes!(concat!(env!("WEB_PLAYER"), "/full.wasm.xz"));

/// The files for a page, by their paths in it. Built-in games are listed in the order of their files.
#[derive(Default)]
pub(super) struct Page {
    files: Vec<(String, ByteBuf)>,
    /// Whether its game lets the player open the workshop.
    pub offers_tools: bool,
}

impl Page {
    pub fn add(&mut self, path: String, bytes: &[u8]) {
        self.files.push((path, ByteBuf::from(bytes)));
    }

    pub fn add_folder(&mut self, folder: &str, files: &Files) {
        for (path, bytes) in files.iter() {
            self.add(format!("{folder}/{path}"), bytes);
        }
    }

    /// The page's HTML. It shows the title and the cover until the console starts.
    pub fn finish(mut self, title: &str, cover: &Picture) -> Vec<u8> {
        let holds = |folder| self.files.iter().any(|(path, _)| path.starts_with(folder));
        let needs_decoders =
            self.files.iter().any(|(path, bytes)| needs_large_decoders(path, bytes));
        let (kind, template, player) = if !holds("game/") {
            ("site", SITE_TEMPLATE, FULL_PLAYER)
        } else if holds("shipped/") || needs_decoders || self.offers_tools {
            ("game", FULL_TEMPLATE, FULL_PLAYER)
        } else {
            ("game", LUA_TEMPLATE, LUA_PLAYER)
        };
        self.add("player/build".into(), &wire::encode(&digest(player)).expect("it is a number"));
        let cover = format!("data:image/png;base64,{}", BASE64_STANDARD.encode(cover.to_png()));

        let files = wire::encode(&self.files).expect("files are plain data");
        let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
        let gzipped = encoder.write_all(&files).and_then(|()| encoder.finish());
        template
            .replace("{{kind}}", kind)
            .replace("{{cover}}", &cover)
            .replace("{{title}}", &escape(title))
            .replace("{{player}}", &BASE64_STANDARD.encode(player))
            .replace("{{files}}", &BASE64_STANDARD.encode(gzipped.expect("memory can be written")))
            .into_bytes()
    }
}

/// Text that is neither markup nor one of the template's blanks.
pub(super) fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for letter in text.chars() {
        if "<>&\"'{".contains(letter) || letter.is_ascii_control() {
            escaped += &format!("&#{};", u32::from(letter));
        } else {
            escaped.push(letter);
        }
    }
    escaped
}
