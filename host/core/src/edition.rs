//! One saved version of a cart: its files, and everything that was read from them.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::Arc;

use cartwheel_sdk::Button;

use crate::audio::SoundBank;
use crate::gfx::Art;
use crate::keys::{self, Seat};
use crate::{Blocks, Files, RuleBook};

/// A cart as of one save. Every snapshot holds the edition that it ran with.
#[derive(Clone)]
pub struct Edition {
    /// The cart's files.
    pub files: Files,
    /// The SDK's Lua modules, by paths such as `cartwheel/menu.lua`. A replay brings its own.
    pub modules: Files,
    /// The Lua file that is loaded first: `main.lua`, unless a lone file was run.
    pub main: String,
    /// `cart.toml`.
    pub manifest: Manifest,
    /// `rules.toml`.
    pub rules: Arc<RuleBook>,
    /// The colours of the palette file that `cart.toml` names.
    pub palette: Vec<u32>,
    /// Pictures, maps and fonts.
    pub art: Arc<dyn Art>,
    /// `sounds.toml`.
    pub sounds: Arc<SoundBank>,
    /// `lang/*.toml`, by language.
    pub translations: BTreeMap<String, Translation>,
    /// A Rust cart's compiled code, which only its [`Program`](crate::Program) understands.
    pub build: Option<Build>,
}

/// Compiled code. It lives as long as some edition needs it.
pub type Build = Arc<dyn Any + Send + Sync>;

impl Edition {
    /// Whether both editions run the same compiled code, or none.
    pub fn same_build(&self, other: &Self) -> bool {
        match (&self.build, &other.build) {
            (Some(ours), Some(theirs)) => Arc::ptr_eq(ours, theirs),
            (ours, theirs) => ours.is_none() && theirs.is_none(),
        }
    }

    pub(crate) fn list_blocks(&self, blocks: &mut Blocks) {
        for (_, bytes) in self.files.iter() {
            blocks.add(bytes, bytes.len());
        }
        for clip in self.sounds.clips() {
            blocks.add(clip, clip.channels.len() * size_of_val(clip.channel(0)));
        }
        self.art.list_blocks(blocks);
    }

    /// The cart's English text in another language, or unchanged if it has no translation.
    pub fn translate<'a>(&'a self, language: &str, text: &'a str) -> &'a str {
        self.translations.get(language).map_or(text, |translation| translation.translate(text))
    }
}

/// A cart's text in one language.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Translation {
    /// English text and its translation, which is never empty.
    pub text: BTreeMap<String, String>,
    /// What the rules panel shows for each rule.
    pub rules: BTreeMap<String, RuleText>,
}

impl Translation {
    /// The translation, or the text itself if there is none.
    pub fn translate<'a>(&'a self, text: &'a str) -> &'a str {
        self.text.get(text).map_or(text, String::as_str)
    }
}

/// A rule's name and help text in one language.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RuleText {
    /// Shown in place of the rule's name.
    pub label: Option<String>,
    /// Shown in place of the rule's comment.
    pub help: Option<String>,
}

/// What `cart.toml` says, with its gaps filled.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Manifest {
    /// Names the game, whatever its folder or file is called.
    pub id: String,
    /// Whether `cart.toml` gives the id. Otherwise it is only the name of the folder or file.
    pub declares_id: bool,
    /// The name that players see.
    pub title: String,
    /// A sentence or two for the launcher.
    pub description: String,
    /// Who made it.
    pub author: String,
    /// The path of a 64×56 picture.
    pub cover: Option<String>,
    /// The path of a palette file.
    pub palette: Option<String>,
    /// Whether play freezes when the window loses focus.
    pub pause_unfocused: bool,
    /// The buttons that the cart labels or gives other keys.
    pub buttons: BTreeMap<Button, ButtonSetup>,
    /// What the console offers when the cart has been exported.
    pub export: Offers,
    /// What the launcher presses to show the game being played.
    pub preview: Vec<PreviewStep>,
    /// How far the player has come, for the launcher.
    pub progress: Option<Progress>,
    /// Whether it offers a daily game.
    pub has_daily: bool,
    /// Whether only the first score of a sitting asks for the player's name.
    pub asks_name_once: bool,
    /// What the player can earn, in the file's order.
    pub medals: Vec<Medal>,
}

/// One of a cart's medals.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Medal {
    /// What the cart's code calls it.
    pub id: String,
    /// What the player calls it.
    pub title: String,
    /// How it is earned.
    pub description: String,
}

/// A word of a cart's `preview`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PreviewStep {
    /// The button that is tapped as it begins.
    pub button: Option<Button>,
    /// The buttons that are down all through it.
    pub held: Vec<Button>,
    /// How long it lasts.
    pub frames: u32,
}

/// A number in the save data that counts up to a total.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Progress {
    /// Its key.
    pub key: String,
    /// What is counted.
    pub label: String,
    /// The number when all is done.
    pub total: u32,
}

/// The parts of the console that an exported game may leave out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offers {
    /// The prompt, the overlay and the loop.
    pub tools: bool,
    /// The rules panel and the choice of preset.
    pub rules: bool,
    /// Rewind and the timeline.
    pub rewind: bool,
}

impl Offers {
    /// The whole console.
    pub const ALL: Self = Self { tools: true, rules: true, rewind: true };
}

impl Default for Offers {
    fn default() -> Self {
        Self { tools: false, rules: true, rewind: true }
    }
}

/// A cart's own label and keys for a button.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ButtonSetup {
    /// What the button does.
    pub label: Option<String>,
    /// The keys that replace the console's, for seats 0, 1 and 2.
    pub keys: [Option<Vec<String>>; 3],
}

impl Manifest {
    /// The keys for a button before any remapping. A key that the cart gives to one button is taken
    /// from the others, and from the other player.
    pub fn keys(&self, seat: Seat, button: Button) -> Vec<&str> {
        if let Some(own) = self.buttons.get(&button).and_then(|b| b.keys.get(seat)?.as_ref()) {
            return own.iter().map(String::as_str).collect();
        }
        let sharing = if seat == 0 { 0..1 } else { 1..3 };
        let claimed = self.buttons.values().flat_map(|setup| &setup.keys[sharing.clone()]);
        let claimed: Vec<&str> = claimed.flatten().flatten().map(String::as_str).collect();
        keys::defaults(seat, button).iter().copied().filter(|key| !claimed.contains(key)).collect()
    }
}
