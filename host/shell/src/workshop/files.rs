//! The files that the workshop has read or changed: their history, and their way to the disk.
//!
//! A file is written only if it still holds what the workshop last saw there. Otherwise another program
//! has saved it, and the workshop's version goes beside it under another name.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::sync::Arc;

use cartwheel_core::CART_LIMIT;
use cartwheel_core::text::cause;
use cartwheel_runtime::game::Game;
use cartwheel_runtime::platform::CartStore;

use crate::console::ConsoleState;
use crate::words::Language;

/// Frames between two writes during a drag. Each write is an edit in the game's history.
const DRAG_INTERVAL: u32 = 8;
/// Frames between two tries of a write that failed.
const RETRY_INTERVAL: u32 = 60;
/// The most bytes that one file's undo steps may take.
const HISTORY_LIMIT: usize = 32 << 20;

pub type Bytes = Arc<[u8]>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    Undo,
    Redo,
}

#[derive(Default)]
struct OpenFile {
    /// The game's copy when the disk was last read. When that changes, the disk is read again.
    in_game: Option<Bytes>,
    /// What was last read from the disk, or written to it.
    on_disk: Option<Bytes>,
    /// What the editors see. It is written if it differs.
    newest: Option<Bytes>,
    undo: Vec<Bytes>,
    redo: Vec<Bytes>,
    /// The gesture that last changed it.
    gesture: Option<u32>,
}

#[derive(Default)]
pub struct OpenFiles {
    files: BTreeMap<String, OpenFile>,
    /// Counts the gestures. One lasts while the button is held, and otherwise for a frame.
    gesture: u32,
    was_in_gesture: bool,
    frames_since_write: u32,
    /// The file that cannot be written, and why.
    failure: Option<(String, String)>,
    /// Whether a change was refused because the cart has no folder.
    pub was_refused: bool,
}

impl OpenFiles {
    pub fn read(&mut self, game: &Game, path: &str) -> Option<Bytes> {
        let in_game = game.files().peek(path).cloned();
        let Some(folder) = game.source().folder() else { return in_game };
        let is_new = !self.files.contains_key(path);
        let file = self.files.entry(path.into()).or_default();
        // The game may be a write behind, so only the disk can say what another program has done.
        let is_saved = is_same(&file.newest, &file.on_disk);
        if is_new || is_saved && !is_identical(&in_game, &file.in_game) {
            let store = &*game.source().platform.store;
            let on_disk = read(store, &folder.join(path)).unwrap_or(in_game.clone());
            if !is_same(&on_disk, &file.on_disk) {
                // To undo past another program's save would write over it.
                *file = OpenFile { newest: on_disk.clone(), on_disk, ..OpenFile::default() };
            }
            file.in_game = in_game;
        }
        file.newest.clone()
    }

    pub fn save(&mut self, game: &Game, path: &str, bytes: Bytes) -> bool {
        if game.source().folder().is_none() {
            self.was_refused = true;
            return false;
        }
        // The change was made to what the editor last read, so the disk is not read again here.
        if !self.files.contains_key(path) {
            self.read(game, path);
        }
        let file = self.files.entry(path.into()).or_default();
        let Some(before) = file.newest.replace(bytes.clone()).filter(|before| *before != bytes)
        else {
            return true;
        };
        file.redo.clear();
        if file.gesture.replace(self.gesture) != Some(self.gesture) {
            file.undo.push(before);
        }
        while file.undo.len() > 1
            && file.undo.iter().map(|it| it.len()).sum::<usize>() > HISTORY_LIMIT
        {
            file.undo.remove(0);
        }
        true
    }

    /// The paths of the files that exist, as far as the workshop knows.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.iter().filter(|(_, file)| file.newest.is_some()).map(|(path, _)| path.as_str())
    }

    pub fn can_step(&self, path: &str, step: Step) -> bool {
        self.files.get(path).is_some_and(|file| match step {
            Step::Undo => !file.undo.is_empty(),
            Step::Redo => !file.redo.is_empty(),
        })
    }

    pub fn step(&mut self, path: &str, step: Step) {
        let Some(file) = self.files.get_mut(path) else { return };
        let (from, to) = match step {
            Step::Undo => (&mut file.undo, &mut file.redo),
            Step::Redo => (&mut file.redo, &mut file.undo),
        };
        if let Some(bytes) = from.pop() {
            to.extend(file.newest.replace(bytes));
        }
    }

    /// What the player must know while a file cannot be written.
    pub fn warning(&self, language: Language) -> Option<String> {
        let (path, why) = self.failure.as_ref()?;
        Some(language.fill("Not saved: {} ({})", &[path, why]))
    }

    pub fn begin_frame(&mut self, is_in_gesture: bool) {
        self.gesture += u32::from(!is_in_gesture || !self.was_in_gesture);
    }

    pub fn end_frame(&mut self, console: &mut ConsoleState, is_dragging: bool) {
        self.was_in_gesture = is_dragging;
        self.frames_since_write = self.frames_since_write.saturating_add(1);
        let wait = match (&self.failure, is_dragging) {
            (Some(_), _) => RETRY_INTERVAL,
            (None, true) => DRAG_INTERVAL,
            (None, false) => 0,
        };
        if self.frames_since_write >= wait {
            self.write_all(console);
        }
    }

    /// Writes every file that has changed.
    pub fn write_all(&mut self, console: &mut ConsoleState) {
        let Some(source) = console.game().map(|game| game.source().clone()) else { return };
        let Some(folder) = source.folder() else { return };
        let had_failed = self.failure.take().is_some();
        for (path, file) in &mut self.files {
            if is_same(&file.newest, &file.on_disk) {
                continue;
            }
            self.frames_since_write = 0;
            if let Some(play) = &mut console.play {
                play.expect_reload();
            }
            match file.write(&*source.platform.store, folder, path) {
                Ok(None) => {}
                Ok(Some(other)) => {
                    let text = "Another program changed {}. Your version is {}";
                    console.warn(console.fill(text, &[path, &other]));
                }
                Err(error) => self.failure = Some((path.clone(), cause(&error))),
            }
        }
        if let Some(warning) = self.warning(console.settings.language).filter(|_| !had_failed) {
            console.warn(warning);
        }
    }
}

impl OpenFile {
    /// Writes the newest bytes. If they had to go under another name, it gives that.
    fn write(
        &mut self,
        store: &dyn CartStore,
        folder: &Path,
        path: &str,
    ) -> io::Result<Option<String>> {
        let bytes = self.newest.clone().unwrap_or_default();
        let found = read(store, &folder.join(path))?;
        if is_same(&found, &self.on_disk) {
            store.write(&folder.join(path), &bytes)?;
            self.on_disk = Some(bytes);
            return Ok(None);
        }
        let (stem, extension) = path.rsplit_once('.').unwrap_or((path, ""));
        let mut names = (1..).map(|number| format!("{stem}-workshop-{number}.{extension}"));
        let other = names.find(|name| store.info(&folder.join(name)).is_none()).unwrap_or_default();
        store.write(&folder.join(&other), &bytes)?;
        *self = Self { newest: found.clone(), on_disk: found, ..Self::default() };
        Ok(Some(other))
    }
}

/// A file's bytes, or `None` if there is no such file.
fn read(store: &dyn CartStore, path: &Path) -> io::Result<Option<Bytes>> {
    match store.read(path, CART_LIMIT) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        other => Ok(Some(other?.into())),
    }
}

fn is_identical(first: &Option<Bytes>, second: &Option<Bytes>) -> bool {
    first.as_ref().map(Arc::as_ptr) == second.as_ref().map(Arc::as_ptr)
}

fn is_same(first: &Option<Bytes>, second: &Option<Bytes>) -> bool {
    is_identical(first, second) || first == second
}
