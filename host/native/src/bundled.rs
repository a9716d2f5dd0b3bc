//! The Rust cart that an exported program carries, ready built.

use std::sync::{Arc, OnceLock};
use std::{fs, io};

use cartwheel_core::text::cause;
use cartwheel_core::{Build, Fault, Files};
use cartwheel_runtime::lua::LuaKind;
use cartwheel_runtime::platform::{Compiler, Platform};
use cartwheel_runtime::rust::{RustKind, build_of, sources};
use tempfile::TempPath;
use xxhash_rust::xxh3::xxh3_64;

use crate::home::cache_folder;
use crate::outputs::allow_running;
use crate::plugin::PluginCode;

static BUILD: OnceLock<Build> = OnceLock::new();

/// This computer, with no cargo. Every Rust cart runs as this program.
pub fn platform_with_plugin(program: &[u8]) -> Result<Platform, Fault> {
    const RUST: RustKind = RustKind { compiler: |_| Box::new(Bundled) };
    let program = unpack(program).map_err(|error| {
        Fault::new(format!("the game cannot be unpacked into the cache folder: {}", cause(&error)))
    })?;
    BUILD.get_or_init(|| build_of(PluginCode { program: Arc::new(program), package: "".into() }));
    Ok(Platform { kinds: &[&RUST, &LuaKind], ..crate::platform() })
}

/// A system runs only files, and may not allow those in its temporary folder. So the program goes into
/// the cache, where every run of the game finds the same copy.
fn unpack(program: &[u8]) -> io::Result<TempPath> {
    let folder = cache_folder().ok_or(io::ErrorKind::NotFound)?.join("games");
    let path = folder.join(format!("{:016x}{}", xxh3_64(program), std::env::consts::EXE_SUFFIX));
    if !fs::read(&path).is_ok_and(|unpacked| unpacked == program) {
        fs::create_dir_all(folder)?;
        crate::write_atomically(&path, program)?;
    }
    allow_running(&path)?;
    let mut kept = TempPath::try_from_path(path)?;
    kept.disable_cleanup(true);
    Ok(kept)
}

struct Bundled;

impl Compiler for Bundled {
    fn ready(&self, _: &Files) -> Option<Build> {
        BUILD.get().cloned()
    }

    fn sources(&self, files: &Files) -> Files {
        sources(files)
    }

    fn build(&mut self, files: &Files, _wait: bool) -> Option<Result<Build, Fault>> {
        self.ready(files).map(Ok)
    }
}
