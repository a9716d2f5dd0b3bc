//! Sees that a build is of the sources as they are now.
//!
//! Cargo goes by modification times, so it misses a file that was replaced by an older one. And in a
//! shared target folder it takes two packages of one name for each other. So the console notes what
//! each build was made from, and has cargo forget whatever it reuses that the note cannot vouch for.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;
use std::time::SystemTime;

use cartwheel_core::{Fault, Files};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::command::{self, Artifact, CargoResult};
use super::package::{Package, SDK_FOLDER};

/// Where the note is, within the folder that cargo runs in.
const NOTE: &str = ".cartwheel/last-build.json";
/// More than two runs are needed only while a cart of the same name is being built.
const MAX_RUNS: usize = 5;

#[derive(Default, Serialize, Deserialize)]
struct Note {
    /// The hash of each of the cart's files. A build script or a macro may read any of them.
    hashes: BTreeMap<String, u64>,
    /// When each file that cargo made from them was written.
    outputs: BTreeMap<PathBuf, SystemTime>,
}

/// Builds the `package` of the cart in `folder`, and returns the program's path.
pub(super) fn build(
    folder: &Path,
    package: &Package,
    files: &Files,
    news: &Sender<String>,
) -> Result<PathBuf, Fault> {
    let note_path = package.folder.join(NOTE);
    let mut hashes = BTreeMap::new();
    for (path, bytes) in files.iter() {
        hashes.insert(path.to_owned(), xxh3_64(bytes));
    }
    let mut trusted = trusted_outputs(&package.folder, &hashes);
    let began = SystemTime::now();

    for _ in 0..MAX_RUNS {
        let CargoResult { mut artifacts, warnings, program } =
            command::build(package, files, news)?;
        artifacts.retain(|artifact| is_own(artifact, folder));
        let mut outputs = BTreeMap::new();
        let mut doubted = BTreeSet::new();
        for artifact in &artifacts {
            for path in &artifact.filenames {
                let written = modified(path);
                if written.is_none() || (artifact.reused && trusted.get(path) != written.as_ref()) {
                    doubted.insert(artifact.package_id.as_str());
                }
                outputs.extend(written.map(|time| (path.clone(), time)));
            }
        }
        if doubted.is_empty() {
            // Cargo notices an ordinary save during a build, though it is older than the note.
            for (path, hash) in &mut hashes {
                let path = package.folder.join(path);
                if modified(&path) > Some(began) {
                    *hash = xxh3_64(&fs::read(path).unwrap_or_default());
                }
            }
            // Without the note, the next build is only slower.
            _ = write(&note_path, &Note { hashes, outputs });
            for warning in warnings.iter().filter(|_| program.is_ok()) {
                _ = news.send(warning.to_string());
            }
            return program;
        }
        command::clean(package, &doubted, news)?;
        trusted = outputs;
        // Only what is compiled from now on can be trusted in a package that was cleaned.
        for artifact in artifacts.iter().filter(|one| doubted.contains(one.package_id.as_str())) {
            trusted.retain(|path, _| !artifact.filenames.contains(path));
        }
    }
    let cause = "another package of this name keeps replacing the build in the target folder";
    Err(Fault::in_file("Cargo.toml", cause))
}

/// Drops the note on a build whose sources changed, and changed back, while cargo read them.
pub(super) fn forget(folder: &Path) {
    _ = fs::remove_file(folder.join(NOTE));
}

/// What cargo may reuse from the last build: nothing, if a file has changed without becoming newer.
fn trusted_outputs(
    package: &Path,
    hashes: &BTreeMap<String, u64>,
) -> BTreeMap<PathBuf, SystemTime> {
    let note_path = package.join(NOTE);
    let bytes = fs::read(&note_path).unwrap_or_default();
    let note: Note = serde_json::from_slice(&bytes).unwrap_or_default();
    let built = modified(&note_path);
    for (path, old_hash) in &note.hashes {
        // Cargo writes the lock file itself, and goes by its content.
        let changed = path != "Cargo.lock" && hashes.get(path).is_some_and(|hash| hash != old_hash);
        if changed && modified(&package.join(path)) <= built {
            return BTreeMap::new();
        }
    }
    note.outputs
}

/// Whether the cart's author wrote the package. The console keeps its copy of the SDK current.
fn is_own(artifact: &Artifact, folder: &Path) -> bool {
    let real = |path: &Path| dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let manifest = real(&artifact.manifest_path);
    let folder = real(folder);
    manifest.starts_with(&folder) && !manifest.ends_with(Path::new(SDK_FOLDER).join("Cargo.toml"))
}

fn write(path: &Path, note: &Note) -> std::io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    fs::write(path, serde_json::to_vec(note)?)
}

pub(super) fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).and_then(|file| file.modified()).ok()
}
