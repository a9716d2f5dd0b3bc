//! `cartwheel new`: writes a cart's folder, and over no file unless it is forced to.

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{fs, io};

use cartwheel_core::text::cause;
use cartwheel_core::{Fault, Files};
use cartwheel_formats::manifest::Identity;
use cartwheel_formats::paths::MAIN;
use cartwheel_native::{cargo, outputs};
use cartwheel_runtime::cart::Source;

use super::starter;
use crate::embedded::{LUA_TEMPLATE, SAMPLE_CART};

/// What a new cart is made from.
pub enum Starter {
    /// The Lua template.
    Lua,
    /// The Rust template.
    Rust,
    /// The cart that the manual's examples run in.
    Sample,
    /// Another cart.
    From(Box<Source>),
}

/// Makes a cart in `folder`, and returns what to tell its author. If it fails, nothing is left.
pub fn new(folder: &Path, from: &Starter, force: bool) -> Result<String, Fault> {
    let identity = identity(folder);
    let files = match from {
        Starter::Lua => starter::lua(LUA_TEMPLATE, &identity)?,
        Starter::Sample => starter::lua(SAMPLE_CART, &identity)?,
        Starter::Rust => starter::rust(&identity),
        Starter::From(source) => starter::copy(source, &identity)?,
    };
    let is_taken = |path: &&str| folder.join(path).symlink_metadata().is_ok();
    let refuse = |path: &str, advice: &str| {
        let message = format!("this already exists, so nothing was written; {advice}");
        Err(Fault::in_file(folder.join(path).display().to_string(), message))
    };
    // Either kind of cart would be spoilt by having the other kind's files around it.
    for path in [MAIN, "Cargo.toml"] {
        if is_taken(&path) && files.get(path).is_none() {
            return refuse(path, "choose another folder");
        }
    }
    let (kept, in_the_way): (Vec<_>, Vec<_>) =
        files.paths().filter(is_taken).partition(|path| is_extra(path));
    // The main file says most plainly that a cart is there already.
    if !force && let Some(path) = in_the_way.iter().min_by_key(|path| **path != MAIN) {
        return refuse(path, "choose another folder, or add --force");
    }

    // What is replaced cannot be put back, so that comes last.
    let mut made = Vec::new();
    let written = write_all(folder, &files.only(|path| !is_taken(&path)), &mut made)
        .and_then(|()| replace_all(folder, &files.only(|path| in_the_way.contains(&path))));
    if written.is_err() {
        for path in made.iter().rev() {
            _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
        }
    }
    written?;

    let mut report = format!("Made \"{}\" in {}\n", identity.title, folder.display());
    for path in kept.iter().filter(|path| !path.starts_with(".cartwheel/")) {
        report += &format!("Kept your {path}\n");
    }
    if let Some(advice) = files.peek("Cargo.toml").and_then(|_| cargo::workspace_advice(folder)) {
        report += &format!("{advice}\n");
    }
    Ok(report + &format!("Play it with: cartwheel run {}", as_argument(folder)))
}

/// Whether a cart can do without this file. A fresh repository often has its own already.
fn is_extra(path: &str) -> bool {
    path.starts_with('.') || path == "README.md" || path.starts_with("LICEN")
}

/// A title from the folder's name, and an id that no other cart has.
fn identity(folder: &Path) -> Identity {
    let full = dunce::canonicalize(folder).unwrap_or_else(|_| folder.to_owned());
    let name = full.file_name().unwrap_or_default().to_string_lossy();
    let capital = |word: &str| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    let words = name.split([' ', '-', '_']).filter(|word| !word.is_empty());
    let title = words.map(capital).collect::<Vec<_>>().join(" ");

    let plain = name.to_lowercase();
    let words = plain.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let stem: String = words.collect::<Vec<_>>().join("-").chars().take(32).collect();
    let random = RandomState::new().hash_one(SystemTime::now()) as u32;
    Identity {
        id: format!("{}-{random:08x}", if stem.is_empty() { "cart" } else { &stem }),
        title: if title.is_empty() { "Untitled".into() } else { title },
    }
}

/// The folder as it is typed after `cartwheel run`, where a bare word would be taken for an id and
/// a leading dash for a flag.
fn as_argument(folder: &Path) -> String {
    let mut text = folder.display().to_string();
    let is_bare = !text.contains(['/', '\\']) && !text.starts_with('.');
    if is_bare || text.starts_with('-') {
        text.insert_str(0, "./");
    }
    if cfg!(windows) {
        // Its shells have no escapes in common, but no file's name there can hold a double quote.
        return format!("\"{text}\"");
    }
    shlex::try_quote(&text).expect("a folder that exists has no NUL in its name").into_owned()
}

fn replace_all(folder: &Path, files: &Files) -> Result<(), Fault> {
    for (path, bytes) in files.iter() {
        outputs::save(&folder.join(path), bytes)?;
    }
    Ok(())
}

/// Writes new files, and lists in `made` every file and folder that it creates.
fn write_all(folder: &Path, files: &Files, made: &mut Vec<PathBuf>) -> Result<(), Fault> {
    for (path, bytes) in files.iter() {
        let path = folder.join(path);
        let missing =
            path.ancestors().skip(1).take_while(|dir| !dir.as_os_str().is_empty() && !dir.is_dir());
        for dir in missing.collect::<Vec<_>>().into_iter().rev() {
            // `a/..` comes to exist when `a` does.
            if !dir.is_dir() {
                fs::create_dir(dir).map_err(|error| cannot_make(dir, &error))?;
                made.push(dir.to_owned());
            }
        }
        let mut file = File::create_new(&path).map_err(|error| cannot_make(&path, &error))?;
        made.push(path.clone());
        file.write_all(bytes).map_err(|error| cannot_make(&path, &error))?;
    }
    Ok(())
}

fn cannot_make(path: &Path, error: &io::Error) -> Fault {
    let why = match error.kind() {
        io::ErrorKind::AlreadyExists => "a file has this name already".to_owned(),
        _ => cause(error),
    };
    Fault::in_file(path.display().to_string(), format!("cannot be made: {why}"))
}
