//! Files that the player drops on the console or opens, and backups of a game's data.

use std::path::Path;

use cartwheel_core::Fault;
use cartwheel_formats::stored::Backup;
use cartwheel_runtime::game::{Game, Opening, Options, read_preset};

use crate::captures::Captures;
use crate::screens::edit_rules;
use crate::ui::Tone;
use crate::viewer::Viewer;
use crate::{Shell, Stage};

/// Dropping one of these plays the cart that it is in.
const CART_FILES: [&str; 4] = ["cart.toml", "Cargo.toml", "rules.toml", "sounds.toml"];

impl Shell {
    /// A picture, preset or backup goes to the game, a replay is shown, and anything else is played as a
    /// cart. An exported game plays nothing else, since there would be no way back to it.
    pub(super) fn take_dropped(&mut self, path: &Path) {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_cart = self.console.catalog.platform.store.is_folder(path)
            || matches!(&*extension, "cart" | "zip" | "lua" | "toml");
        let plays_others = self.console.has_launcher;
        let name = path.file_name().unwrap_or_default();
        let is_preset = extension == "toml" && !CART_FILES.iter().any(|file| name == *file);
        let taken = if extension == Backup::EXTENSION {
            self.restore(path)
        } else if is_preset {
            self.take_preset(path)
        } else if plays_others && extension == "replay" {
            self.watch(path)
        } else if plays_others && is_cart || self.console.play.is_none() {
            self.play_dropped(path)
        } else {
            self.add_picture(path)
        };
        if let Err(fault) = taken {
            self.console.warn(fault.to_string());
        }
    }

    fn play_dropped(&mut self, path: &Path) -> Result<(), Fault> {
        let cart = self.console.catalog.at(path)?;
        // A cart that cannot start must not end the game in progress. A Rust cart is not built to see.
        let needs_build = cart.needs_build(&cart.load()?.files);
        if self.console.session().is_some() && !needs_build {
            let trial = Game::open(cart.clone(), Options::default()).map_err(Fault::new)?;
            if let Some(fault) = trial.fault() {
                return Err(fault.clone());
            }
        }
        self.play(cart, Options { opening: Opening::Ask, ..Options::default() });
        Ok(())
    }

    /// Plays a friend's preset in the game in progress. At the launcher, it starts that game.
    fn take_preset(&mut self, path: &Path) -> Result<(), Fault> {
        let file = read_preset(&*self.console.catalog.platform.store, path)?;
        let refuse = |why: &str| {
            Fault::in_file(&*path.file_name().unwrap_or_default().to_string_lossy(), why)
        };
        if let (Stage::Launcher(_), Some(id)) = (&self.stage, &file.cart) {
            let cart = self.console.catalog.find_id(id)?;
            let edition = cart.load()?;
            file.choice(&edition.manifest, &edition.rules)?;
            self.play(cart, Options::default());
        }
        let no_game = || refuse(self.console.say("Start the game first, then open its preset"));
        let edition = &self.console.machine().ok_or_else(no_game)?.edition;
        let choice = file.choice(&edition.manifest, &edition.rules)?;
        let offers = self.console.offers();
        let sets_hidden =
            choice.overrides.keys().any(|path| choice.sets_hidden(&edition.rules, path));
        if !offers.rules || sets_hidden && !offers.tools {
            return Err(refuse(self.console.say("This game does not let those rules be changed")));
        }
        let mut name = file.name;
        let is_taken = edit_rules(&mut self.console, None, |game| {
            name = game.adopt_preset(&name, &choice)?;
            Ok(())
        });
        if is_taken {
            self.console
                .notices
                .show(Tone::Done, self.console.fill("Playing the preset {}", &[&name]));
        }
        Ok(())
    }

    fn add_picture(&mut self, path: &Path) -> Result<(), Fault> {
        let Some(play) = &mut self.console.play else { return Ok(()) };
        let name = play.game.import_picture(path).map_err(Fault::new)?;
        let text = self.console.settings.language.fill("Added the picture {}", &[&name]);
        self.console.notices.show(Tone::Done, text);
        play.give_picture(name, !self.screens.is_empty());
        Ok(())
    }

    fn watch(&mut self, replay: &Path) -> Result<(), Fault> {
        let viewer = Viewer::open(replay, None, &self.console)?;
        self.leave_stage();
        self.stage = Stage::Replay(Box::new(viewer));
        Ok(())
    }

    /// Saves the game's data among the captures, and says whether that worked.
    pub(super) fn back_up(&mut self) -> bool {
        let Some(game) = self.console.game() else { return false };
        let bytes = game.backup().encode();
        Captures::save(&mut self.console, Backup::EXTENSION, &bytes)
    }

    fn restore(&mut self, path: &Path) -> Result<(), Fault> {
        let Some(game) = self.console.game() else {
            return Err(Fault::new(self.console.say("Start the game first, then open its saves")));
        };
        let backup = game.read_backup(path)?;
        // The file may be an older one than the player thinks, so what it replaces is kept.
        if game.is_replaced_by(&backup) && !self.back_up() {
            return Ok(());
        }
        if let Some(game) = self.console.game_mut() {
            game.restore(&backup);
        }
        let text = self.console.say("Saves loaded. Some games show them after a restart.");
        self.console.notices.show(Tone::Done, text.to_owned());
        Ok(())
    }
}
