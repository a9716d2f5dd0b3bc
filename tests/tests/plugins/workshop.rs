//! A Rust cart in a scratch folder, and a console that builds it cheaply.

use std::fs;
use std::ops::Deref;
use std::path::Path;
use std::process::Command;
use std::sync::Once;

use cartwheel_tests::{Desk, Ran, Running, repository};

/// A cart that counts its frames. Tests put code where the capitals are.
pub const COUNTER: &str = r#"use cartwheel_sdk::prelude::*;

#[derive(Default, Serialize, Deserialize)]
struct Game {
    count: i64,
    spare: Option<u8>,
    // FIELDS
}

impl Cart for Game {
    // JOBS
    fn init(_console: &Console) -> Self {
        Self { spare: Some(7), ..Self::default() }
    }

    fn update(&mut self, _console: &Console) {
        self.count += 1;
        // UPDATE
    }

    fn draw(&self, Console { gfx, .. }: &Console) {
        gfx.clear(1);
        gfx.text(self.count, 10, 10, 3);
        // DRAW
    }
}

fn main() {
    cartwheel_sdk::run::<Game>()
}
"#;

/// `change(old, new, ...)` edits `src/main.rs`, and returns what `console.edit` does.
const PRELUDE: &str = "function change(...) local text, words = console.read('src/main.rs'), {...} \
    for i = 1, #words, 2 do local from, to = text:find(words[i], 1, true) \
    text = text:sub(1, assert(from, words[i]) - 1) .. words[i + 1] .. text:sub(to + 1) end \
    return console.edit('src/main.rs', text) end ";

/// The line of [`COUNTER`] that holds this text.
pub fn line_of(text: &str) -> usize {
    1 + COUNTER.lines().position(|line| line.contains(text)).unwrap()
}

/// [`COUNTER`], with code at the end of its `update`.
pub fn updating(code: &str) -> String {
    COUNTER.replace("// UPDATE", &format!("{code} // UPDATE"))
}

/// A scratch folder whose `cart` is built in the shared target folder.
pub struct Workshop(Desk);

impl Deref for Workshop {
    type Target = Desk;

    fn deref(&self) -> &Desk {
        &self.0
    }
}

impl Workshop {
    pub fn empty() -> Self {
        Self(Desk::new())
    }

    /// A cart that uses the repository's SDK, which is so compiled once for all tests. Each test
    /// has a package name of its own.
    pub fn new(package: &str, main: &str) -> Self {
        let shop = Self::empty();
        let sdk = repository("sdk");
        let manifest = format!(
            "[package]\nname = \"{package}\"\nedition = \"2024\"\n[workspace]\n[dependencies]\n\
             cartwheel-sdk.path = {sdk:?}\nserde = {{ version = \"1\", features = [\"derive\"] }}\n"
        );
        shop.write("cart/Cargo.toml", manifest);
        shop.write("cart/src/main.rs", main);
        shop
    }

    /// Copies a folder of the repository, but for what cargo and the console left there.
    pub fn copy(&self, from: &str, to: &str) {
        for entry in fs::read_dir(repository(from)).unwrap().flatten() {
            let name = entry.file_name().into_string().unwrap();
            let (from, to) = (format!("{from}/{name}"), format!("{to}/{name}"));
            match name.as_str() {
                "target" | ".cartwheel" => {}
                _ if entry.path().is_dir() => self.copy(&from, &to),
                _ => self.write(&to, fs::read(entry.path()).unwrap()),
            }
        }
    }

    /// Saves a file with one piece of text replaced.
    pub fn change(&self, path: &str, old: &str, new: &str) {
        let text = String::from_utf8(self.read(path)).unwrap();
        assert!(text.contains(old), "{path} has no {old:?}");
        self.write(path, text.replacen(old, new, 1));
    }

    /// The console. The arguments are split at spaces.
    pub fn console(&self, args: &str) -> Command {
        let mut command = self.command(&Vec::from_iter(args.split_whitespace()));
        command.env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("plugins"));
        command.env("CARGO_PROFILE_DEV_OPT_LEVEL", "0").env("CARGO_PROFILE_DEV_DEBUG", "false");
        command
    }

    pub fn run(&self, args: &str) -> Ran {
        Ran::of(&mut self.console(args))
    }

    /// Runs a script on `cart`, with more of `run`'s flags.
    pub fn script(&self, flags: &str, script: &str) -> Ran {
        self.write("script.lua", format!("{PRELUDE}{script}"));
        self.run(&format!("run cart --headless --script script.lua {flags}"))
    }

    /// Plays a cart live. The dependencies are compiled first, since that may take any time.
    pub fn watch(&self, cart: &str) -> Running {
        static WARM: Once = Once::new();
        WARM.call_once(|| _ = Self::new("warm", COUNTER).script("", ""));
        Running::start(&mut self.console(&format!("run {cart} --headless --watch")))
    }
}
