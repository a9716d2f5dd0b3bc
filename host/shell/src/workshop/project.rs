//! The cart, as an editor sees it.

use std::collections::BTreeSet;

use cartwheel_core::Files;
use cartwheel_formats::paths::{belongs, extension};
use cartwheel_runtime::game::Game;

use super::files::{Bytes, OpenFiles, Step};
use crate::console::ConsoleState;

pub struct Project<'a> {
    pub console: &'a mut ConsoleState,
    pub(super) files: &'a mut OpenFiles,
}

impl Project<'_> {
    pub fn game(&self) -> &Game {
        self.console.game().expect("the workshop is open only beside a game")
    }

    /// The paths of the cart's files that have one of these extensions, in order.
    pub fn paths(&self, extensions: &[&str]) -> Vec<String> {
        let all: BTreeSet<&str> = self.game().files().paths().chain(self.files.paths()).collect();
        let wanted = all.into_iter().filter(|path| extensions.contains(&extension(path).as_str()));
        wanted.map(String::from).collect()
    }

    /// A file as it is now. Call it in every frame: an undo or another program may have changed it.
    /// Until then it gives the same `Arc`, and after [`Project::save`] the one that was saved.
    pub fn read(&mut self, path: &str) -> Option<Bytes> {
        self.files.read(self.console.game()?, path)
    }

    /// Changes a file that was read in this frame, or makes a new one. It may be called in every frame of
    /// a drag, which is then one step to undo. It says false if the cart cannot be changed, and the
    /// player is then offered a copy.
    pub fn save(&mut self, path: &str, bytes: Bytes) -> bool {
        self.console.game().is_some_and(|game| self.files.save(game, path, bytes))
    }

    /// The path for a new file that the player has named, or why it cannot have that name.
    pub fn new_path(&mut self, name: &str, kind: &str) -> Result<String, String> {
        let name = name.trim();
        let name = if extension(name) == kind { name.into() } else { format!("{name}.{kind}") };
        let is_plain = |part: &str| {
            !part.starts_with('.') && !part.contains(['<', '>', ':', '"', '|', '?', '*'])
        };
        let path = Files::normalise(&name).ok().filter(|path| path.split('/').all(is_plain));
        let Some(path) = path.filter(|path| belongs(path, false)) else {
            return Err(self.console.say("A file cannot have that name").into());
        };
        // Some systems ignore case.
        let is_taken =
            self.paths(&[kind]).iter().any(|other| Files::folded(other) == Files::folded(&path));
        if is_taken || self.read(&path).is_some() {
            return Err(self.console.say("There is a file of that name").into());
        }
        Ok(path)
    }

    pub fn can_step(&self, path: &str, step: Step) -> bool {
        self.files.can_step(path, step)
    }

    pub fn step(&mut self, path: &str, step: Step) {
        self.files.step(path, step);
    }
}
