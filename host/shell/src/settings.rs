//! The player's settings, which last from one run of the console to the next.

use std::collections::{BTreeMap, BTreeSet};

use cartwheel_core::Player;
use cartwheel_formats::stored::{Format, StoredSettings};
use cartwheel_runtime::cart::Source;
use cartwheel_runtime::data;
use cartwheel_runtime::platform::Home;

use crate::input::Remap;
use crate::words::Language;

/// The top of the volume scale.
pub const LOUDEST: u8 = 10;
/// The largest scale that the settings screen offers.
pub const LARGEST_SCALE: u32 = 8;

/// Everything that the player has chosen.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// From 0 to 10.
    pub music_volume: u8,
    /// From 0 to 10.
    pub effects_volume: u8,
    /// Window pixels to each of the console's, where the desktop has room.
    pub scale: u32,
    /// Whether the window fills the display.
    pub fullscreen: bool,
    /// Whether the picture has scan lines.
    pub crt: bool,
    /// Whether flashes are softened, and carts asked to tone them down.
    pub reduced_flashing: bool,
    /// The language of the console and of carts.
    pub language: Language,
    /// The cart that was last chosen in the launcher: its id or, if it has a twin, its path.
    pub last_cart: String,
    /// The folders of the Rust carts that the player has agreed to build.
    pub trusted: BTreeSet<String>,
    /// The remapping for all carts.
    pub(super) controls: Remap,
    /// The remapping for single carts, by id.
    pub(super) cart_controls: BTreeMap<String, Remap>,
}

impl Format for Settings {
    const KIND: &str = "settings";
    const VERSION: u32 = 1;
    type Stored = StoredSettings;

    fn to_stored(&self) -> StoredSettings {
        let remaps = self.cart_controls.iter().map(|(id, remap)| (id.clone(), remap.to_stored()));
        StoredSettings {
            music_volume: self.music_volume,
            effects_volume: self.effects_volume,
            scale: self.scale,
            fullscreen: self.fullscreen,
            crt: self.crt,
            reduced_flashing: self.reduced_flashing,
            language: self.language.code().into(),
            last_cart: self.last_cart.clone(),
            trusted: self.trusted.clone(),
            controls: self.controls.to_stored(),
            cart_controls: remaps.collect(),
        }
    }

    fn from_stored(stored: StoredSettings) -> Self {
        let remaps = stored.cart_controls.into_iter();
        Self {
            music_volume: stored.music_volume,
            effects_volume: stored.effects_volume,
            scale: stored.scale,
            fullscreen: stored.fullscreen,
            crt: stored.crt,
            reduced_flashing: stored.reduced_flashing,
            language: Language::from_code(&stored.language),
            last_cart: stored.last_cart,
            trusted: stored.trusted,
            controls: Remap::from_stored(stored.controls),
            cart_controls: remaps.map(|(id, remap)| (id, Remap::from_stored(remap))).collect(),
        }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            music_volume: LOUDEST,
            effects_volume: LOUDEST,
            scale: 3,
            fullscreen: false,
            crt: false,
            reduced_flashing: false,
            language: Language::default(),
            last_cart: String::new(),
            trusted: BTreeSet::new(),
            controls: Remap::default(),
            cart_controls: BTreeMap::new(),
        }
    }
}

/// The settings that the window carries out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    /// Window pixels to each of the console's.
    pub scale: u32,
    /// Whether the window fills the display.
    pub fullscreen: bool,
    /// Whether the picture has scan lines.
    pub crt: bool,
}

impl Settings {
    /// What the window should look like.
    pub fn view(&self) -> View {
        View {
            scale: self.scale.clamp(1, LARGEST_SCALE),
            fullscreen: self.fullscreen,
            crt: self.crt,
        }
    }

    /// The music's and the effects' ratios of amplitude. Squared, so that steps sound even.
    pub(super) fn gains(&self) -> (f32, f32) {
        let gain = |volume: u8| (f32::from(volume.min(LOUDEST)) / f32::from(LOUDEST)).powi(2);
        (gain(self.music_volume), gain(self.effects_volume))
    }

    /// What carts may know of these.
    pub(super) fn player(&self) -> Player {
        let language = self.language.code().into();
        Player { language, reduced_flashing: self.reduced_flashing, ..Player::default() }
    }

    /// Whether the player has agreed to build what is in this cart's folder.
    pub(super) fn trusts(&self, cart: &Source) -> bool {
        cart.path().is_some_and(|folder| self.trusted.contains(&*folder.to_string_lossy()))
    }

    /// Takes whatever differs between `old` and `new`, and keeps the rest, which another console
    /// may have changed.
    fn take_changes(&mut self, old: &Self, new: &Self) {
        macro_rules! take {
            ($($field:ident),*) => {
                let Self { $($field,)* trusted, cart_controls } = new;
                $(if *$field != old.$field {
                    self.$field.clone_from($field);
                })*
                self.trusted.extend(trusted.iter().cloned());
                let changed = |(id, remap): &(&String, &Remap)| old.cart_controls.get(*id) != Some(*remap);
                for (id, remap) in cart_controls.iter().filter(changed) {
                    self.cart_controls.insert(id.clone(), remap.clone());
                }
            };
        }
        take!(
            music_volume,
            effects_volume,
            scale,
            fullscreen,
            crt,
            reduced_flashing,
            language,
            last_cart,
            controls
        );
    }
}

/// The file that keeps the settings.
pub(super) struct SettingsFile {
    home: Home,
    /// The settings as they were when last read or written.
    stored: Settings,
    /// The language that stands in until the file is first written.
    suggested: Option<Language>,
    /// Settings that could not be written. They are tried again with the next change.
    failed: Option<Settings>,
}

impl SettingsFile {
    /// Reads the settings. With no file they are the defaults in `language`; with one that cannot
    /// be used, a message comes too.
    pub fn open(home: &Home, language: Language) -> (Self, Settings, Option<String>) {
        let mut file = Self {
            home: home.clone(),
            stored: Settings::default(),
            suggested: Some(language),
            failed: None,
        };
        let mut warning = None;
        if let Some(storage) = home.storage()
            && storage.size(Settings::KIND).is_some()
        {
            match data::load(&**storage, Settings::KIND) {
                Ok(stored) => {
                    file.stored = stored;
                    file.suggested = None;
                }
                Err(why) => warning = Some(why),
            }
        }
        let settings = file.untouched();
        (file, settings, warning)
    }

    /// The settings as they are if the player has changed nothing since the last write.
    fn untouched(&self) -> Settings {
        let language = self.suggested.unwrap_or(self.stored.language);
        Settings { language, ..self.stored.clone() }
    }

    /// Writes what has changed, if anything has, and returns a message if that went wrong.
    pub fn save(&mut self, settings: &Settings) -> Option<String> {
        let is_new = *settings != self.untouched() && self.failed.as_ref() != Some(settings);
        if is_new { self.write(settings) } else { None }
    }

    /// As [`SettingsFile::save`], for the last time. A file that has been damaged is written again.
    pub fn close(&mut self, settings: &Settings) -> Option<String> {
        let is_damaged = data::is_damaged::<Settings>(&**self.home.storage()?, Settings::KIND);
        if is_damaged { self.write(settings) } else { self.save(settings) }
    }

    fn write(&mut self, settings: &Settings) -> Option<String> {
        let storage = &**self.home.storage()?;
        let saved = data::update(storage, Settings::KIND, &mut self.stored.clone(), |file| {
            file.take_changes(&self.stored, settings);
        });
        self.failed = saved.is_err().then(|| settings.clone());
        if saved.is_ok() {
            self.stored = settings.clone();
            self.suggested = None;
        }
        saved.unwrap_or_else(Some)
    }
}
