//! Finds the console that an exported program is a copy of.

use std::path::{Path, PathBuf};
use std::{env, fs};

use cartwheel_core::text::cause;
use cartwheel_core::{CONSOLE_VERSION, Fault};
use cartwheel_native::overwrite::PROGRAM_MARK;

use super::system::System;

/// Every console holds these bytes, since it looks for them in others. Only the same version is sure
/// to read what this one writes.
const MARK: &str = concat!("\0This is Cartwheel ", env!("CARGO_PKG_VERSION"), "\0");
/// No console is as large as this.
const SIZE_LIMIT: u64 = 1 << 30;

pub struct Player {
    pub path: PathBuf,
    pub system: System,
    pub bytes: Vec<u8>,
    pub is_this_console: bool,
}

impl Player {
    /// The console that was named, or else one for the system that was asked for, or else this one.
    pub fn choose(asked: Option<System>, named: Option<&Path>) -> Result<Self, Fault> {
        let this = env::current_exe()
            .and_then(dunce::canonicalize)
            .map_err(|error| Fault::new(format!("cannot find the console: {}", cause(&error))))?;
        let read = |path: &Path| Self::read(path, &this);
        match (asked, named) {
            (_, Some(path)) => {
                let player = read(path)?;
                if let Some(asked) = asked.filter(|asked| *asked != player.system) {
                    let why =
                        format!("this is for {}, but the name asks for {asked}", player.system);
                    return Err(Fault::in_file(path.display().to_string(), why));
                }
                Ok(player)
            }
            (Some(system), None) if system != System::THIS => {
                let folder = this.with_file_name("players");
                let entries = fs::read_dir(&folder).into_iter().flatten().flatten();
                let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
                paths.sort();
                let mut players = paths.iter().filter_map(|path| read(path).ok());
                players
                    .find(|player| player.system == system)
                    .ok_or_else(|| missing(system, &folder))
            }
            _ => read(&this),
        }
    }

    fn read(path: &Path, this_console: &Path) -> Result<Self, Fault> {
        let refuse = |why: &str| Fault::in_file(path.display().to_string(), why);
        let about = fs::metadata(path).map_err(|error| refuse(&cause(&error)))?;
        let not_a_console = || {
            refuse(&format!("this is not the program `cartwheel` of Cartwheel {CONSOLE_VERSION}"))
        };
        if !about.is_file() || about.len() > SIZE_LIMIT {
            return Err(not_a_console());
        }
        let bytes = fs::read(path).map_err(|error| refuse(&cause(&error)))?;
        let system = System::of_program(&bytes).ok_or_else(not_a_console)?;
        memchr::memmem::find(&bytes, std::hint::black_box(MARK).as_bytes())
            .ok_or_else(not_a_console)?;
        if bytes.ends_with(PROGRAM_MARK) || super::windows::is_exported(&bytes) {
            return Err(refuse("this is an exported game; give a console"));
        }
        let is_this_console = dunce::canonicalize(path).is_ok_and(|path| path == this_console);
        Ok(Self { path: path.to_owned(), system, bytes, is_this_console })
    }
}

fn missing(system: System, folder: &Path) -> Fault {
    Fault::new(format!(
        "a program for {system} is made from the {system} console, and {} has none of this version.\n\
         Take `cartwheel` from the release archive of Cartwheel {CONSOLE_VERSION} for {system}, or build \
         it there with `cargo build --release`. Put it in that folder, or name it with --player FILE",
        folder.display()
    ))
}
