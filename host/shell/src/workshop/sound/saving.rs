//! Keeps the editor and `sounds.toml` in step.

use std::rc::Rc;
use std::sync::Arc;

use cartwheel_formats::sounds::FILE;
use cartwheel_formats::sounds::writer::{self, Change};

use super::SoundEditor;
use super::library::{Library, files_with};
use super::menus::Dialog;
use super::score::Refusal;
use crate::workshop::files::Bytes;
use crate::workshop::project::Project;

/// What a new `sounds.toml` starts as.
const NEW_FILE: &str =
    "# The cart's effects and tunes. Edit them here, or in the workshop (F12).\n";

impl SoundEditor {
    /// Reads the file again if another program has changed it.
    pub(super) fn follow_file(&mut self, project: &mut Project, may_retry: bool) {
        let bytes = project.read(FILE);
        let is_same =
            bytes.as_ref().map(Arc::as_ptr) == self.library.bytes.as_ref().map(Arc::as_ptr);
        if !is_same || may_retry && self.library.fault.is_some() {
            // A drag or a menu that began on the old version must not write that back.
            self.roll.let_go();
            self.dialog = self.dialog.take().filter(|it| matches!(it, Dialog::Name { .. }));
            self.take_library(Library::read(project, bytes), project);
            if let Some(selection) = &mut self.selection {
                selection.before_drag = selection.sound.clone();
            }
        }
    }

    /// Shows a new version of the file, and keeps the place in it if that is still there.
    pub(super) fn take_library(&mut self, library: Library, project: &mut Project) {
        self.library = library;
        if self.library.fault.is_some() {
            return project.console.chimes.preview.stop();
        }
        match (self.library.sound(self.kind, self.name()), &mut self.selection) {
            (Some(sound), Some(selection)) if sound.name == selection.sound.name => {
                project.console.chimes.preview.change_tune(&sound.tune);
                selection.track = selection.track.min(sound.scores.len().saturating_sub(1));
                let has_other_tracks = sound.scores.len() != selection.sound.scores.len();
                selection.sound = Rc::new(sound);
                if has_other_tracks {
                    selection.before_drag = selection.sound.clone();
                }
            }
            _ => self.open(self.kind, "", project),
        }
    }

    pub(super) fn add_sound(&mut self, name: &str, changes: &[Change], project: &mut Project) {
        if changes.iter().all(|change| self.save(name, change, project)) {
            self.open(self.kind, name, project);
            self.hear_effect();
        }
    }

    pub(super) fn save_edit(&mut self, project: &mut Project) {
        let Some(selection) = &mut self.selection else { return };
        let name = selection.sound.name.clone();
        let count = selection.sound.scores.len();
        match selection.edit.take() {
            Some(Ok(change)) if self.save(&name, &change, project) => {
                match change {
                    Change::AddTrack(_) => self.choose_track(count),
                    Change::RemoveTrack(track) => self.choose_track(track.saturating_sub(1)),
                    _ => {}
                }
                if change != Change::Delete {
                    self.hear_effect();
                }
            }
            Some(Ok(_)) => self.roll.let_go(),
            Some(Err(refusal)) => self.refusal = Some(refusal),
            None => {}
        }
    }

    /// Saves a change if the console would take the result, and says whether it did.
    fn save(&mut self, name: &str, change: &Change, project: &mut Project) -> bool {
        let old: Bytes = self.library.bytes.clone().unwrap_or_else(|| NEW_FILE.as_bytes().into());
        let library = writer::write(&files_with(project, Some(&old)), self.kind, name, change)
            .map(|new| Library::read(project, Some(new.into())))
            .unwrap_or_else(Library::refused);
        self.refusal = library.fault.as_ref().map(|fault| Refusal::Invalid(fault.message.clone()));
        let Some(new) = library.bytes.clone().filter(|_| self.refusal.is_none()) else {
            return false;
        };
        // A new file is saved without the sound first, so that undo has something to go back to.
        let is_saved =
            (self.library.bytes.is_some() || project.save(FILE, old)) && project.save(FILE, new);
        if is_saved {
            self.take_library(library, project);
        }
        is_saved
    }
}
