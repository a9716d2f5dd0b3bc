//! What the rules panel remembers while it is closed, and the changes that it can take back.

use std::collections::BTreeSet;

use cartwheel_core::{Choice, Fault};
use cartwheel_runtime::game::Game;

use crate::console::ConsoleState;
use crate::ui::Chime;

const UNDO_LIMIT: usize = 200;

#[derive(Default)]
pub struct PanelMemory {
    pub search: String,
    /// The headings that the player has opened or shut.
    pub toggled: BTreeSet<String>,
    /// The rules before and after each change, oldest first.
    changes: Vec<(Choice, Choice)>,
    /// The rule that is being dragged or stepped. All of that is one change.
    pub adjusting: Option<String>,
}

impl PanelMemory {
    pub fn can_undo(&self) -> bool {
        !self.changes.is_empty()
    }
}

/// Changes the game's rules and shows the result. Says whether that worked.
pub fn edit_rules(
    console: &mut ConsoleState,
    adjusting: Option<&str>,
    change: impl FnOnce(&mut Game) -> Result<(), Fault>,
) -> bool {
    let Some(play) = &mut console.play else { return false };
    let choice = |game: &Game| game.rules().map(|rules| rules.whole_choice().clone());
    let before = choice(&play.game);
    let result = change(&mut play.game);
    if let (Some(before), Some(after)) = (before, choice(&play.game))
        && before != after
    {
        let memory = &mut play.panel;
        let goes_on = adjusting.is_some() && memory.adjusting.as_deref() == adjusting;
        match memory.changes.last_mut().filter(|_| goes_on) {
            Some((_, last)) => last.take_changes(&before, &after),
            None => memory.changes.push((before, after)),
        }
        memory.changes.drain(..memory.changes.len().saturating_sub(UNDO_LIMIT));
        memory.adjusting = adjusting.map(String::from);
        play.game.preview();
    }
    result.map_err(|fault| console.warn(fault.to_string())).is_ok()
}

/// Takes back the last change.
pub fn undo(console: &mut ConsoleState) {
    let Some(play) = &mut console.play else { return };
    play.panel.adjusting = None;
    let Some((before, after)) = play.panel.changes.pop() else {
        return console.chimes.play(Chime::Refuse);
    };
    let result = play.game.undo_rules(&before, &after);
    play.game.preview();
    match result {
        Ok(()) => console.chimes.play(Chime::Back),
        Err(fault) => console.warn(fault.to_string()),
    }
}
