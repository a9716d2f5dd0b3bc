//! One version of a cart's files, held in memory.
//!
//! Carts read only this, never the disk. So no path can leave the cart, names match alike on every
//! system, and the past keeps the files that it had.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, PoisonError};

use crate::did_you_mean;

/// The most that a cart's files may hold together, in bytes.
pub const CART_LIMIT: usize = 64 << 20;

/// A cart's files by path, with `/` between folders. Clones share their contents.
#[derive(Clone, Debug, Default)]
pub struct Files {
    contents: Arc<BTreeMap<String, Arc<[u8]>>>,
    reads: Option<Reads>,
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
        Self { contents: self.contents.clone(), reads: Some(reads.clone()) }
    }

    /// The file at exactly this path.
    pub fn get(&self, path: &str) -> Option<&Arc<[u8]>> {
        let bytes = self.peek(path)?;
        if let Some(reads) = &self.reads {
            reads.add(path);
        }
        Some(bytes)
    }

    /// As [`Files::get`], for the console's own bookkeeping. It does not count as a read.
    pub fn peek(&self, path: &str) -> Option<&Arc<[u8]>> {
        self.contents.get(path)
    }

    /// The file that a cart asked for, or a message that says why it cannot have it.
    pub fn read(&self, path: &str) -> Result<&Arc<[u8]>, String> {
        let inside = Self::normalise(path)?;
        self.get(&inside).ok_or_else(|| {
            match self.paths().find(|real| real.to_lowercase() == inside.to_lowercase()) {
                Some(real) => format!("no file \"{path}\": it is named \"{real}\""),
                None => format!("no file \"{path}\"{}", did_you_mean(&inside, self.paths())),
            }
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
        let mut files = self.clone();
        Arc::make_mut(&mut files.contents).insert(path.to_owned(), bytes.into());
        files
    }

    /// These files, with all of `others` added or put in their place.
    pub fn with_all(&self, others: &Self) -> Self {
        let mut files = self.clone();
        let contents = Arc::make_mut(&mut files.contents);
        for (path, bytes) in others.iter() {
            contents.insert(path.to_owned(), bytes.clone());
        }
        files
    }

    /// Only the files whose paths pass.
    pub fn only(&self, keep: impl Fn(&str) -> bool) -> Self {
        self.iter().filter(|(path, _)| keep(path)).map(|(path, b)| (path, b.clone())).collect()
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

impl<P: Into<String>, B: Into<Arc<[u8]>>> FromIterator<(P, B)> for Files {
    fn from_iter<I: IntoIterator<Item = (P, B)>>(files: I) -> Self {
        let contents = files.into_iter().map(|(path, bytes)| (path.into(), bytes.into()));
        Self { contents: Arc::new(contents.collect()), reads: None }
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
    fn a_name_in_the_wrong_case_is_answered_with_the_real_one() {
        let files = Files::from_iter([("Hero.PNG", &b"x"[..])]);
        assert_eq!(
            files.read("hero.png").unwrap_err(),
            "no file \"hero.png\": it is named \"Hero.PNG\""
        );
    }
}
