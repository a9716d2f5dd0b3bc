//! Watching a score's replay. The game or the launcher waits meanwhile, with its screens still open.

use crate::play::Play;
use crate::screens::Screen;
use crate::viewer::Viewer;
use crate::{Shell, Stage};

pub(super) struct SetAside {
    stage: Stage,
    play: Option<Play>,
    screens: Vec<Box<dyn Screen>>,
    dock: Option<Box<dyn Screen>>,
}

impl Shell {
    pub(super) fn start_watching(&mut self, viewer: Box<Viewer>) {
        self.set_aside = Some(SetAside {
            stage: std::mem::replace(&mut self.stage, Stage::Replay(viewer)),
            play: self.console.play.take(),
            screens: std::mem::take(&mut self.screens),
            dock: self.dock.take(),
        });
        self.inbox.screen_changed(&mut self.console);
    }

    /// Brings back what was set aside, if anything was.
    pub(super) fn stop_watching(&mut self) {
        let Some(SetAside { stage, play, screens, dock }) = self.set_aside.take() else { return };
        self.close_down_to(0);
        self.stage = stage;
        self.console.play = play;
        self.screens = screens;
        self.dock = dock;
        // The language or the controls may have been changed meanwhile.
        self.console.player_outdated = true;
        self.inbox.screen_changed(&mut self.console);
    }
}
