//! Earlier positions of a game, for taking moves back.

use serde::{Deserialize, Serialize};

/// A stack of earlier positions. Keep it in the cart's state.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Undo<T>(Vec<T>);

impl<T> Default for Undo<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Clone> Undo<T> {
    /// Remembers the position before a move.
    pub fn push(&mut self, position: &T) {
        self.0.push(position.clone());
    }

    /// Takes back one move, and says whether there was one.
    pub fn undo(&mut self, position: &mut T) -> bool {
        self.undo_until(position, |_| true)
    }

    /// Takes back moves to the latest position that is `wanted`, such as one where a person is to
    /// move. If there is none, nothing changes.
    pub fn undo_until(&mut self, position: &mut T, wanted: impl Fn(&T) -> bool) -> bool {
        let Some(index) = self.0.iter().rposition(wanted) else { return false };
        *position = self.0.swap_remove(index);
        self.0.truncate(index);
        true
    }

    /// Whether there is nothing to take back.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Forgets every position.
    pub fn clear(&mut self) {
        self.0.clear();
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn undoing_skips_unwanted_positions_and_changes_nothing_if_none_is_wanted() {
        let mut undo = super::Undo::default();
        let mut position = 5;
        for earlier in 1..5 {
            undo.push(&earlier);
        }
        assert!(undo.undo_until(&mut position, |earlier| earlier % 2 == 1));
        assert!(!undo.undo_until(&mut position, |earlier| *earlier > 2));
        assert_eq!(position, 3);
        assert!(undo.undo(&mut position));
        assert_eq!(position, 2);
    }
}
