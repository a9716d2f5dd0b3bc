//! The commands and their flags.

use std::path::PathBuf;

use cartwheel_core::Player;
use cartwheel_runtime::game::Setting;
use clap::{ArgGroup, Args, Parser, Subcommand};

const ABOUT_CART: &str = "CART is a cart's id, a folder, a .lua file or a .cart pack.\n\
                          With no command, the launcher opens.";
const ABOUT_FORCE: &str = "Write over a file that the command would refuse to replace";

/// A fantasy console where nothing you do costs you the game in progress.
#[derive(Parser)]
#[command(name = "cartwheel", bin_name = "cartwheel", version, after_help = ABOUT_CART)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// Print the licences of all that the console is made with
    #[arg(long, exclusive = true)]
    pub licences: bool,
    #[arg(long, global = true, help = ABOUT_FORCE)]
    pub force: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// List the carts that the launcher offers
    List,
    /// Play a cart, and reload it when its files are saved
    Run {
        /// A cart's id, a folder, a .lua file or a .cart pack
        cart: String,
        #[command(flatten)]
        flags: RunFlags,
    },
    /// Play a cart with the workshop open, to draw, map, compose and inspect
    Edit {
        /// A cart's id, a folder, a .lua file or a .cart pack
        cart: String,
    },
    /// Make a cart in a folder: a small game to change, or a copy of another
    New {
        /// The folder; no file in it is overwritten without --force
        dir: PathBuf,
        /// Write it in Rust, not Lua
        #[arg(long, conflicts_with = "from")]
        rust: bool,
        /// Copy this cart. "sample" is the one that the manual's examples run in
        #[arg(long, value_name = "CART")]
        from: Option<String>,
    },
    /// Validate a cart's files, play it at random and prove that it is deterministic
    Check {
        /// A cart's id, a folder, a .lua file or a .cart pack
        cart: String,
        /// Seed the cart and the random input
        #[arg(long, value_name = "N", default_value_t = 0)]
        seed: u64,
    },
    /// Run a cart's tests/*.lua and verify the replays in its tests folder
    Test {
        /// A cart's id, a folder, a .lua file or a .cart pack
        cart: String,
        /// Run only the tests whose names, or whose files' names, contain this
        #[arg(long, value_name = "TEXT")]
        only: Option<String>,
        /// Record a replay's pictures again, if nothing else in it differs
        #[arg(long)]
        accept: bool,
    },
    /// Play a recorded session, and name the first frame that differs
    Replay(ReplayFlags),
    /// Write a Lua cart as one file that any Cartwheel plays
    Pack {
        /// A cart's id, a folder, a .lua file or a .cart pack
        cart: String,
        /// The pack to write
        #[arg(short, long, value_name = "FILE.cart", value_parser = pack_name)]
        output: PathBuf,
    },
    /// Write a cart as a web page or a program, which needs no Cartwheel
    Export {
        /// A cart's id, a folder, a .lua file or a .cart pack
        cart: String,
        /// A page (game.html), a zip of one for itch.io (game.zip), or a program: game.exe,
        /// game.app, game.linux, or any other name for this system
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
        /// Make the program from this console, for the system that it is built for
        #[arg(long, value_name = "FILE")]
        player: Option<PathBuf>,
    },
    /// Write a web site with the built-in games, any carts that are named, the playground and the manual
    Site {
        /// More carts to list
        #[arg(value_name = "CART")]
        carts: Vec<String>,
        /// The folder to write the site in
        #[arg(short, long, value_name = "DIR")]
        output: PathBuf,
    },
}

/// A game made with Cartwheel.
#[derive(Parser)]
#[command(name = "cartwheel", version)]
pub struct ExportedCli {
    #[command(flatten)]
    pub flags: RunFlags,
    /// Print the licences of the game and of all that it is made with
    #[arg(long)]
    pub licences: bool,
    #[arg(long, help = ABOUT_FORCE)]
    pub force: bool,
}

#[derive(Args)]
#[command(group(ArgGroup::new("driver").requires("headless")))]
pub struct RunFlags {
    /// Start with this preset, or with one that was saved as a file
    #[arg(long, value_name = "NAME|FILE.toml")]
    pub preset: Option<String>,
    /// Override a rule, or a field such as hero.speed; may be repeated
    #[arg(long, value_name = "RULE=VALUE", value_parser = setting)]
    pub set: Vec<(String, Setting)>,
    /// Seed the random generator
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Play today's daily game
    #[arg(long, conflicts_with_all = ["seed", "preset", "continues", "from"])]
    pub daily: bool,
    /// Go on with the newest kept game, or start one
    #[arg(long = "continue", conflicts_with = "from")]
    pub continues: bool,
    /// Take over from a replay
    #[arg(long, value_name = "FILE.replay", conflicts_with = "seed")]
    pub from: Option<PathBuf>,
    /// The replay's frame to take over at, if not its last
    #[arg(long, value_name = "FRAME", requires = "from")]
    pub at: Option<u64>,
    /// Write the session as a replay
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Open no window; needs --frames, --script or --watch
    #[arg(long, requires = "driver")]
    pub headless: bool,
    /// Run this many frames at full speed
    #[arg(long, value_name = "N", group = "driver")]
    pub frames: Option<u64>,
    /// Let a test script drive the cart
    #[arg(long, value_name = "FILE.lua", group = "driver")]
    pub script: Option<PathBuf>,
    /// Run at 60 frames a second and reload, until stopped
    #[arg(long, group = "driver")]
    pub watch: bool,
    /// The cart's language in a headless run
    #[arg(long, value_name = "CODE", requires = "headless", value_parser = Player::LANGUAGES)]
    pub language: Option<String>,
    #[command(flatten)]
    pub captures: CaptureFlags,
}

#[derive(Args)]
pub struct ReplayFlags {
    /// The replay
    pub file: PathBuf,
    /// Run it against this cart, in place of the files that it holds
    #[arg(long)]
    pub cart: Option<String>,
    /// Open no window, and run at full speed
    #[arg(long)]
    pub headless: bool,
    #[command(flatten)]
    pub captures: CaptureFlags,
}

#[derive(Args, Clone, Default)]
pub struct CaptureFlags {
    /// Save the last frame
    #[arg(long, value_name = "FILE.png")]
    pub screenshot: Option<PathBuf>,
    /// Save the whole run as a GIF
    #[arg(long, value_name = "FILE")]
    pub gif: Option<PathBuf>,
    /// Save the sound as 16-bit PCM
    #[arg(long, value_name = "FILE")]
    pub wav: Option<PathBuf>,
}

fn pack_name(text: &str) -> Result<PathBuf, &'static str> {
    let known = [".cart", ".zip"].iter().any(|end| text.to_lowercase().ends_with(end));
    if known { Ok(text.into()) } else { Err("a pack's name must end in .cart") }
}

fn setting(text: &str) -> Result<(String, Setting), String> {
    let (name, value) =
        text.split_once('=').ok_or("write it as RULE=VALUE, such as walls=false")?;
    Ok((name.trim().to_owned(), Setting::Typed(value.to_owned())))
}
