//! One version of a cart's files, held in memory.
//!
//! Carts read only this, never the disk. So no path can leave the cart, names match alike on every
//! system, and the past keeps the files that it had.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use unicode_normalization::char::decompose_canonical;

use crate::did_you_mean;

/// The most that a cart's files may hold together, in bytes.
pub const CART_LIMIT: usize = 64 << 20;
/// How many paths on each side of a missing one, in alphabetical order, are tried as what was meant.
const NEIGHBOURS: usize = 64;

/// A cart's files by path, with `/` between folders. Clones share their contents.
#[derive(Clone, Debug, Default)]
pub struct Files {
    contents: Arc<BTreeMap<String, Arc<[u8]>>>,
    reads: Option<Reads>,
    /// The links to folders outside the cart, each ending with `/`. They only explain a missing file.
    outside_links: Arc<Vec<String>>,
    /// Whether they are from a zip that has names in some encoding other than UTF-8.
    has_legacy_names: bool,
    /// Each path by its folded form, once a file has been missed.
    by_folded_path: Arc<OnceLock<BTreeMap<String, String>>>,
}

/// The paths that have been read, so that a replay can leave out every other file. Clones share
/// one list.
#[derive(Clone, Debug, Default)]
pub struct Reads(Arc<Mutex<BTreeSet<String>>>);

impl Reads {
    /// Whether the file at this path has been read.
    pub fn contains(&self, path: &str) -> bool {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).contains(path)
    }

    /// Every path that has been read.
    pub fn paths(&self) -> Vec<String> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).iter().cloned().collect()
    }

    /// Notes that a file has been read.
    pub fn add(&self, path: &str) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).insert(path.to_owned());
    }
}

impl PartialEq for Files {
    fn eq(&self, other: &Self) -> bool {
        self.contents == other.contents
    }
}

impl Files {
    /// The same files, with every [`Files::get`] and [`Files::read`] noted in `reads`.
    pub fn noting_reads(&self, reads: &Reads) -> Self {
        Self { reads: Some(reads.clone()), ..self.clone() }
    }

    /// The same files, from a folder that has these links to folders outside it.
    pub fn with_outside_links(self, links: Vec<String>) -> Self {
        Self { outside_links: links.into(), ..self }
    }

    /// The same files, from a zip that has names in some encoding other than UTF-8.
    pub fn with_legacy_names(self) -> Self {
        Self { has_legacy_names: true, ..self }
    }

    /// A path in lower case, with its accents apart from their letters.
    pub fn folded(path: &str) -> String {
        decomposed(&path.to_lowercase())
    }

    /// The file at this path. An accent may be a character of its own, as in names from a Mac.
    pub fn get(&self, path: &str) -> Option<&Arc<[u8]>> {
        let mut path = path;
        if !path.is_ascii() && self.peek(path).is_none() {
            let real = self.by_folded_path().get(&Self::folded(path))?;
            path = Some(real).filter(|real| decomposed(real) == decomposed(path))?;
        }
        let bytes = self.peek(path)?;
        if let Some(reads) = &self.reads {
            reads.add(path);
        }
        Some(bytes)
    }

    /// The file at exactly this path, for the console's own bookkeeping. It does not count as a read.
    pub fn peek(&self, path: &str) -> Option<&Arc<[u8]>> {
        self.contents.get(path)
    }

    /// The file that a cart asked for, or a message that says why it cannot have it.
    pub fn read(&self, path: &str) -> Result<&Arc<[u8]>, String> {
        let inside = Self::normalise(path)?;
        self.get(&inside).ok_or_else(|| {
            let cause = self.why_missing(&inside);
            let cause = cause.unwrap_or_else(|| did_you_mean(&inside, self.near(&inside)));
            format!("no file \"{path}\"{cause}")
        })
    }

    /// The end of a message about a missing file, if there is more to say than that it is missing.
    pub fn why_missing(&self, path: &str) -> Option<String> {
        if let Some(link) = self.outside_links.iter().find(|link| path.starts_with(*link)) {
            let link = link.trim_end_matches('/');
            return Some(format!(": \"{link}\" is a link to a folder outside the cart"));
        }
        if self.has_legacy_names && !path.is_ascii() {
            return Some(
                ": the zip has names in a legacy encoding; zip it again with UTF-8 names".into(),
            );
        }
        let real = self.by_folded_path().get(&Self::folded(path))?;
        Some(format!(": it is named \"{real}\""))
    }

    /// The paths around this one. A cart may try for thousands of files that are not there, so each
    /// miss cannot look at every path.
    pub fn near(&self, path: &str) -> Vec<&str> {
        let lower = Self::folded(path);
        let before = self.by_folded_path().range(..lower.clone()).rev().take(NEIGHBOURS);
        let after = self.by_folded_path().range(lower..).take(NEIGHBOURS);
        let mut paths: Vec<_> = before.map(|(_, real)| real.as_str()).collect();
        paths.reverse();
        paths.extend(after.map(|(_, real)| real.as_str()));
        paths
    }

    fn by_folded_path(&self) -> &BTreeMap<String, String> {
        self.by_folded_path.get_or_init(|| {
            let mut paths = BTreeMap::new();
            for path in self.paths() {
                paths.insert(Self::folded(path), path.to_owned());
            }
            paths
        })
    }

    /// A path with `.`, `..` and backslashes resolved, unless it leaves the cart.
    pub fn normalise(path: &str) -> Result<String, String> {
        let outside = || format!("\"{path}\" is outside the cart");
        if path.starts_with(['/', '\\']) || path.as_bytes().get(1) == Some(&b':') {
            return Err(outside());
        }
        let mut parts = Vec::new();
        for part in path.split(['/', '\\']) {
            match part {
                "" | "." => {}
                ".." => _ = parts.pop().ok_or_else(outside)?,
                name => parts.push(name),
            }
        }
        Ok(parts.join("/"))
    }

    /// Every path, in order.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.contents.keys().map(String::as_str)
    }

    /// Every path with its contents, in order.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Arc<[u8]>)> {
        self.contents.iter().map(|(path, bytes)| (path.as_str(), bytes))
    }

    /// These files, with one added or replaced.
    pub fn with(&self, path: &str, bytes: impl Into<Arc<[u8]>>) -> Self {
        let mut files = Self { by_folded_path: Arc::default(), ..self.clone() };
        Arc::make_mut(&mut files.contents).insert(path.to_owned(), bytes.into());
        files
    }

    /// These files, with all of `others` added or put in their place.
    pub fn with_all(&self, others: &Self) -> Self {
        let mut files = Self { by_folded_path: Arc::default(), ..self.clone() };
        let contents = Arc::make_mut(&mut files.contents);
        for (path, bytes) in others.iter() {
            contents.insert(path.to_owned(), bytes.clone());
        }
        files
    }

    /// Only the files whose paths pass.
    pub fn only(&self, keep: impl Fn(&str) -> bool) -> Self {
        let kept = self.iter().filter(|(path, _)| keep(path)).map(|(path, b)| (path, b.clone()));
        Self {
            outside_links: self.outside_links.clone(),
            has_legacy_names: self.has_legacy_names,
            ..kept.collect()
        }
    }

    /// The paths that were added, changed or removed since an older version.
    pub fn changed_since(&self, older: &Self) -> Vec<String> {
        let removed = older.paths().filter(|path| self.peek(path).is_none());
        let written = self.iter().filter(|(path, bytes)| {
            !older.peek(path).is_some_and(|old| Arc::ptr_eq(old, bytes) || old == *bytes)
        });
        written.map(|(path, _)| path).chain(removed).map(str::to_owned).collect()
    }
}

/// Text with each accent as a character of its own.
fn decomposed(text: &str) -> String {
    let mut parts = String::new();
    for letter in text.chars() {
        decompose_canonical(letter, |part| parts.push(part));
    }
    parts
}

impl<P: Into<String>, B: Into<Arc<[u8]>>> FromIterator<(P, B)> for Files {
    fn from_iter<I: IntoIterator<Item = (P, B)>>(files: I) -> Self {
        let contents = files.into_iter().map(|(path, bytes)| (path.into(), bytes.into()));
        Self { contents: Arc::new(contents.collect()), ..Self::default() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_path_leaves_the_cart() {
        let files = Files::from_iter([("art/Hero.PNG", &b"x"[..])]);
        for path in ["../x", "art/../../x", "/etc/passwd", "C:\\x", "\\\\host\\x", "..\\x"] {
            assert!(files.read(path).unwrap_err().contains("outside the cart"), "{path}");
        }
        assert!(files.read("./maps/../art\\Hero.PNG").is_ok());
    }

    #[test]
    fn a_slip_is_answered_among_thousands_of_files_and_after_one_is_added() {
        let files: Files = (0..5000).map(|n| (format!("Art/room{n}.png"), &b"x"[..])).collect();
        assert_eq!(files.near("art/room2500.pgn").len(), 2 * NEIGHBOURS);
        let message = files.read("Art/room2500.pgn").unwrap_err();
        assert!(message.ends_with("did you mean \"Art/room2500.png\"?"), "{message}");
        let message = files.with("New.png", &b"x"[..]).read("new.png").unwrap_err();
        assert!(message.ends_with("it is named \"New.png\""), "{message}");
    }

    #[test]
    fn a_name_in_the_wrong_case_is_answered_with_the_real_one() {
        let files = Files::from_iter([("Hero.PNG", &b"x"[..])]);
        assert_eq!(
            files.read("hero.png").unwrap_err(),
            "no file \"hero.png\": it is named \"Hero.PNG\""
        );
    }
}
