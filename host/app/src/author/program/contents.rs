//! What an exported program carries. Only the console that it is joined to reads this, and that is of
//! the same version, so the form needs no version of its own.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use cartwheel_core::text::cause;
use cartwheel_core::{Fault, Files};
use cartwheel_formats::paths::CARGO_MANIFEST;
use cartwheel_native::cargo::build_to_share;
use cartwheel_runtime::cart::pack::stand_alone;
use cartwheel_runtime::cart::{Location, Source, without_strays};
use cartwheel_runtime::catalog::Catalog;
use cartwheel_runtime::game::{Game, Mode, Options};
use cartwheel_runtime::rust::source_hash;
use cartwheel_runtime::sharing::{is_licence, loaded, needed_for_play, tried_pack};
use cartwheel_sdk::protocol::wire;
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde_bytes::ByteBuf;

#[cfg(target_os = "linux")]
use super::linux::own_game;
#[cfg(target_os = "macos")]
use super::macos::own_game;
#[cfg(windows)]
use super::windows::own_game;
use crate::author::share::is_rust;
use crate::author::web::played_files;
use crate::shipped;

const OTHER_SYSTEM: &str = "a Rust cart can be exported only with the console that builds it. For \
                            another system, run `cartwheel export` there";
/// Where the licences of a Rust cart's crates go among its files.
const CRATE_LICENCES: &str = "LICENCES-OF-CRATES.txt";

/// A game's files and, for a Rust cart that is not built in, its program.
pub struct Contents {
    pub(super) files: Files,
    plugin: Option<ByteBuf>,
}

impl Contents {
    /// A cart that has been seen to load, and the replays that were left out of it.
    pub(super) fn of(
        source: &Source,
        is_for_this_console: bool,
    ) -> Result<(Self, Vec<String>), Fault> {
        let files = source.read()?;
        if !is_rust(&files) {
            let (pack, files) = tried_pack(source)?;
            return Ok((Self { files, plugin: None }, pack.private_replays));
        }
        let Some(folder) = source.folder().filter(|_| source.needs_build(&files)) else {
            let files = played_files(source)?;
            loaded(source, &files)?;
            return Ok((Self { files, plugin: None }, Vec::new()));
        };
        if !is_for_this_console {
            return Err(Fault::in_file(CARGO_MANIFEST, OTHER_SYSTEM));
        }
        Ok((Self::of_built(source, folder, &files)?, Vec::new()))
    }

    fn of_built(source: &Source, folder: &Path, files: &Files) -> Result<Self, Fault> {
        // This also refuses a build that nobody has agreed to.
        let options = Options { mode: Mode::Scripted, ..Options::default() };
        if let Some(fault) = Game::open(source.clone(), options).map_err(Fault::new)?.fault() {
            return Err(fault.clone());
        }
        let built = build_to_share(folder, files)?;
        // The source stays behind. Its hash still tells one version of the game from another.
        let note = format!("# This cart is built into its program: {:016x}\n", source_hash(files));
        let files = needed_for_play(&stand_alone(source, &without_strays(files))?)
            .with(CARGO_MANIFEST, note.into_bytes())
            .with(CRATE_LICENCES, built.licences.into_bytes());
        Ok(Self { files, plugin: Some(built.program.into()) })
    }

    pub(super) fn encode(&self) -> Vec<u8> {
        let files: Vec<_> =
            self.files.iter().map(|(path, it)| (path, ByteBuf::from(&**it))).collect();
        let plain = wire::encode(&(files, &self.plugin)).expect("files are plain data");
        let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
        encoder.write_all(&plain).and_then(|()| encoder.finish()).expect("memory can be written")
    }

    fn decode(bytes: &[u8]) -> Result<Self, String> {
        let mut plain = Vec::new();
        GzDecoder::new(bytes).read_to_end(&mut plain).map_err(|error| cause(&error))?;
        let (files, plugin): (Vec<(String, ByteBuf)>, _) =
            wire::decode(&plain).map_err(|error| error.to_string())?;
        let files = files.into_iter().map(|(path, bytes)| (path, bytes.into_vec())).collect();
        Ok(Self { files, plugin })
    }

    /// What this program was exported with, if it was.
    pub fn of_this_program() -> Option<Result<Self, Fault>> {
        let program = this_program();
        let contents = Self::decode(&own_game(&program)?);
        let name = program.display().to_string();
        Some(contents.map_err(|why| Fault::in_file(name, format!("the game is damaged: {why}"))))
    }

    /// The game's own licences, and those of all that is in the console.
    pub fn licences(&self) -> String {
        let mut text = String::new();
        for (path, bytes) in self.files.iter().filter(|(path, _)| is_licence(path)) {
            text += &format!("\n======== {path}\n{}", String::from_utf8_lossy(bytes));
        }
        text.replace('\r', "") + cartwheel_native::LICENCES
    }

    pub fn into_source(self) -> Result<Source, Fault> {
        let platform = match &self.plugin {
            Some(plugin) => cartwheel_native::platform_with_plugin(plugin)?,
            None => cartwheel_native::platform(),
        };
        let program = this_program();
        let name = program.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let source = Source::new(&platform, name, Location::Program(program, self.files));
        // The built-in carts' data is not this program's, whatever its id.
        Ok(Catalog::new(platform, shipped::carts(), Vec::new()).adopt(source))
    }
}

fn this_program() -> PathBuf {
    std::env::current_exe().unwrap_or_default()
}
