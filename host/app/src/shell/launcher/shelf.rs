//! The carts on offer. A thread reads them, and reads them again whenever their folders change.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, SystemTime};
use std::{fs, thread};

use cartwheel_core::{Edition, Fault, Manifest, Translation};
use cartwheel_runtime::cart::Source;
use cartwheel_runtime::catalog::{Catalog, Listing};

use super::scenery::COVER;
use crate::shell::{Language, Picture, STACK_BYTES};

const LOOK_EVERY: Duration = Duration::from_millis(500);

/// What the launcher knows of a cart.
pub struct Cartridge {
    pub source: Source,
    pub manifest: Manifest,
    pub cover: Option<Picture>,
    /// Why it does not play.
    pub fault: Option<Fault>,
    pub needs_build: bool,
    /// Whether another cart on the shelf has the same id or title.
    pub has_twin: bool,
    translations: BTreeMap<String, Translation>,
}

impl Cartridge {
    fn of(listing: Listing) -> Self {
        let edition = listing.edition.as_deref();
        Self {
            cover: edition.ok().and_then(cover),
            translations: edition.map(|edition| edition.translations.clone()).unwrap_or_default(),
            fault: listing.edition.err(),
            source: listing.source,
            manifest: listing.manifest,
            needs_build: listing.needs_build,
            has_twin: listing.has_twin,
        }
    }

    /// What finds this cart on the shelf again.
    pub fn key(&self) -> String {
        match self.source.path() {
            Some(path) if self.has_twin && !self.source.is_built_in => {
                path.to_string_lossy().into()
            }
            _ => self.manifest.id.clone(),
        }
    }

    /// The cart's English text in a language.
    pub fn say<'a>(&'a self, language: Language, text: &'a str) -> &'a str {
        self.translations.get(language.code()).map_or(text, |words| words.translate(text))
    }
}

fn cover(edition: &Edition) -> Option<Picture> {
    let art = edition.art.picture(edition.manifest.cover.as_ref()?, None).ok()?;
    Some(Picture::from_art(&art).resized(COVER.0, COVER.1))
}

/// The source of fresh lists. Dropping it ends its thread.
pub struct Shelf {
    lists: Receiver<Vec<Cartridge>>,
    has_listed: bool,
    _watching: Sender<()>,
}

impl Shelf {
    pub fn watch(catalog: Catalog) -> Self {
        let ((sender, lists), (watching, dropped)) = (mpsc::channel(), mpsc::channel());
        let watch = move || {
            let mut known = None;
            loop {
                let now = Some(stamps(&catalog));
                if now != known {
                    known = now;
                    let _ = sender.send(catalog.list().into_iter().map(Cartridge::of).collect());
                }
                if dropped.recv_timeout(LOOK_EVERY) != Err(RecvTimeoutError::Timeout) {
                    return;
                }
            }
        };
        let _ = thread::Builder::new().name("shelf".into()).stack_size(STACK_BYTES).spawn(watch);
        Self { lists, has_listed: false, _watching: watching }
    }

    /// The carts, if they have changed. The first call waits for them.
    pub fn news(&mut self) -> Option<Vec<Cartridge>> {
        if std::mem::replace(&mut self.has_listed, true) {
            self.lists.try_iter().last()
        } else {
            self.lists.recv().ok()
        }
    }
}

/// When each cart, and each thing at the top of its folder, last changed.
fn stamps(catalog: &Catalog) -> Vec<(PathBuf, Option<(SystemTime, u64)>)> {
    let stamp = |path: &Path| fs::metadata(path).and_then(|m| Ok((m.modified()?, m.len()))).ok();
    let with_contents = |cart: PathBuf| {
        let entries = fs::read_dir(&cart).into_iter().flatten().flatten();
        entries.map(|entry| entry.path()).chain([cart])
    };
    let paths = catalog.paths().into_iter().flat_map(with_contents);
    paths.map(|path| (stamp(&path), path)).map(|(stamp, path)| (path, stamp)).collect()
}
