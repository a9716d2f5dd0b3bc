//! Replacing a file in one step, so that it holds the old bytes or the new whenever the power goes.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile};

/// A file that is being written. It takes the place of its target at [`Draft::commit`], and dropping
/// it leaves the target as it was.
pub struct Draft {
    target: PathBuf,
    /// `None` for a device or pipe, which is written to and not replaced.
    hidden: Option<NamedTempFile>,
}

impl Draft {
    /// Starts an empty draft of the file at `path`, or of the file that it links to.
    pub fn create(path: &Path) -> io::Result<Self> {
        // A fixed name could be somebody's own file, a link to one, or another console's draft.
        Self::beside(path, Builder::new().prefix(".cartwheel-draft-"), |draft| {
            File::create_new(draft)
        })
    }

    /// The same for one of the console's own files, whose lock the caller holds. This draft is always
    /// `.NAME.new`, so that one which a kill leaves behind is used again.
    pub(crate) fn under_lock(path: &Path) -> io::Result<Self> {
        let name = format!(".{}.new", path.file_name().unwrap_or_default().display());
        Self::beside(path, Builder::new().prefix(&name).rand_bytes(0), |draft| File::create(draft))
    }

    fn beside(
        path: &Path,
        naming: &Builder,
        open: fn(&Path) -> io::Result<File>,
    ) -> io::Result<Self> {
        if is_device(path) {
            return Ok(Self { target: path.to_owned(), hidden: None });
        }
        let target = dunce::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let hidden = naming.make_in(target.parent().unwrap_or(&target), open)?;
        Ok(Self { target, hidden: Some(hidden) })
    }

    /// Where to write the new contents.
    pub fn path(&self) -> &Path {
        self.hidden.as_ref().map_or(&self.target, NamedTempFile::path)
    }

    /// Writes the whole file, and commits it.
    pub fn save(self, bytes: &[u8]) -> io::Result<()> {
        fs::write(self.path(), bytes)?;
        self.commit()
    }

    /// Puts what has been written in the target's place, with the target's permissions.
    pub fn commit(self) -> io::Result<()> {
        let Some(hidden) = self.hidden else { return Ok(()) };
        if let Ok(old) = fs::metadata(&self.target) {
            hidden.as_file().set_permissions(old.permissions())?;
        }
        hidden.as_file().sync_all()?;
        hidden.persist(&self.target)?;
        Ok(())
    }
}

/// Replaces a file with these bytes, or leaves it as it was.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    Draft::create(path)?.save(bytes)
}

/// Whether a path leads to a device or a pipe, such as `/dev/stdout`.
pub fn is_device(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|about| !about.is_file() && !about.is_dir())
}
