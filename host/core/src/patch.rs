//! The change that a save made to one file.

use std::sync::Arc;

use crate::Files;

/// Any edit of these kinds of file changes nearly all of their bytes.
const MEDIA: [&str; 8] = ["png", "jpg", "jpeg", "bmp", "ase", "aseprite", "wav", "ogg"];

/// The change to one file. Only the part that differs is kept, so a long session stays small.
#[derive(Clone, Debug, PartialEq)]
pub struct Patch {
    /// The file.
    pub path: String,
    /// How many bytes stay at the start and at the end.
    pub kept: (usize, usize),
    /// What goes between them; `None` if the file was removed.
    pub middle: Option<Arc<[u8]>>,
}

fn is_media(path: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, kind)| MEDIA.contains(&kind.to_lowercase().as_str()))
}

impl Patch {
    /// The patches that turn one version into another.
    pub fn between(old: &Files, new: &Files) -> Vec<Self> {
        let patch = |path: String| {
            let Some(after) = new.peek(&path).filter(|_| !is_media(&path)) else {
                return Self { middle: new.peek(&path).cloned(), path, kept: (0, 0) };
            };
            let before = old.peek(&path).map_or(&[][..], |bytes| bytes);
            let start = before.iter().zip(after.iter()).take_while(|(a, b)| a == b).count();
            let ends = before[start..].iter().rev().zip(after[start..].iter().rev());
            let end = ends.take_while(|(a, b)| a == b).count();
            let middle = Some(after[start..after.len() - end].into());
            Self { path, kept: (start, end), middle }
        };
        new.changed_since(old).into_iter().map(patch).collect()
    }

    /// The files after the patches, or `None` if the patches were not made for them.
    pub fn apply(patches: &[Self], files: &Files) -> Option<Files> {
        let mut files = files.clone();
        for Self { path, kept: (start, end), middle } in patches {
            let Some(middle) = middle else {
                files = files.only(|other| other != path);
                continue;
            };
            if (*start, *end) == (0, 0) {
                files = files.with(path, middle.clone());
                continue;
            }
            let before = files.peek(path).map_or(&[][..], |bytes| bytes);
            let (head, rest) = before.split_at_checked(*start)?;
            let tail = &rest[rest.len().checked_sub(*end)?..];
            files = files.with(path, [head, middle, tail].concat());
        }
        Some(files)
    }

    /// Whether it holds a whole picture or recording, and so needs no patch that came before it.
    pub(crate) fn replaces_media(&self) -> bool {
        self.kept == (0, 0) && self.middle.is_some() && is_media(&self.path)
    }

    pub(crate) fn bytes(&self) -> usize {
        self.middle.as_ref().map_or(0, |middle| middle.len())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn files() -> impl Strategy<Value = Files> {
        prop::collection::btree_map("[abc]", prop::collection::vec(0..2u8, 0..8), 0..3)
            .prop_map(Files::from_iter)
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: prop::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn patches_turn_any_version_into_any_other(old in files(), new in files()) {
            prop_assert_eq!(Patch::apply(&Patch::between(&old, &new), &old), Some(new));
        }
    }
}
