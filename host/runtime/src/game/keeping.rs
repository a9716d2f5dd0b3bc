//! Keeps the game in progress, and lists those that were kept before.

use cartwheel_core::{RecordedCode, Session};

use super::{Game, Notice};
use crate::kept::{Keeper, KeptGame, OpenFile};

impl Game {
    /// Sends all of the game to the disk without waiting for its turn, since play has stopped.
    pub fn keep_now(&mut self) {
        self.keep(true);
    }

    /// Whether this run keeps its games.
    pub fn keeps_games(&self) -> bool {
        self.options.keeps_games() && self.data.claim.is_some()
    }

    /// The cart's other kept games, the one to continue first. It waits for the disk.
    pub fn earlier_games(&mut self) -> Vec<KeptGame> {
        self.keep_now();
        if let Some(keeper) = &mut self.keeper {
            keeper.wait();
        }
        let current = self.keeper.as_ref().and_then(Keeper::name);
        let mut games = self.data.games().map(|folder| folder.list()).unwrap_or_default();
        games.retain(|game| Some(game.name.as_str()) != current);
        games
    }

    /// Ends the session, and goes on with this one. It is kept in `file`, or else as a new game.
    pub(super) fn replace_session(&mut self, session: Session, file: Option<OpenFile>) {
        self.keep_now();
        let folder = self.data.games().filter(|_| self.options.keeps_games());
        if folder.is_some() && self.keeper.is_none() {
            let platform = &self.source.platform;
            self.keeper = Some(Keeper::start(platform, self.photos.clone(), self.reads.clone()));
        }
        if let Some(keeper) = &mut self.keeper {
            keeper.follow(&session, folder, file);
        }
        self.session = Some(session);
    }

    pub(super) fn keep(&mut self, is_final: bool) {
        let (Some(keeper), Some(session)) = (&mut self.keeper, &mut self.session) else { return };
        keeper.tend(session, is_final, |session| {
            let edition = &session.newest().edition;
            match self.source.platform.kind_of(&edition.files).recorded_code(edition, &self.reads) {
                // The cart may yet load any of the SDK's modules.
                RecordedCode::Lua { main, .. } => {
                    RecordedCode::Lua { main, modules: edition.modules.clone() }
                }
                rust => rust,
            }
        });
    }

    /// Takes in what came of keeping the game.
    pub(super) fn hear_from_keeper(&mut self) {
        let Some(keeper) = &mut self.keeper else { return };
        self.notices.extend(keeper.take_messages().into_iter().map(Notice::Storage));
        // A mark would end a rewind or a loop, so it waits for play.
        let is_at_head =
            self.session.as_ref().is_some_and(|session| session.frame() == session.head());
        if is_at_head && keeper.take_overtaking() {
            self.mark();
        }
    }
}
