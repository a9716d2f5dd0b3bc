//! `cartwheel export` for a desktop: a copy of a console, with a game where its system lets one go.

mod contents;
mod linux;
mod macos;
mod player;
mod system;
mod windows;

use std::path::Path;

use cartwheel_core::Fault;
use cartwheel_native::outputs;
use cartwheel_native::overwrite::{OutputKind, OverwriteGuard};
use cartwheel_runtime::cart::Source;

use super::share::report;
use player::Player;
use system::System;

pub use contents::Contents;

/// Writes a program that plays a cart, and returns what to tell its author.
pub(super) fn export(
    source: &Source,
    output: &Path,
    player: Option<&Path>,
    guard: &mut OverwriteGuard,
) -> Result<String, Fault> {
    let player = Player::choose(System::asked_by(output)?, player)?;
    let output = &player.system.complete_name(output);
    guard.protect(&player.path);
    match player.system {
        System::MacOs => guard.check_app(output)?,
        _ => guard.check(output, OutputKind::Program)?,
    }

    let (contents, private_replays) = Contents::of(source, player.is_this_console)?;
    let manifest = source.manifest(&contents.files)?;
    let icon = cartwheel_shell::icon_of(&manifest, &contents.files);
    let game = contents.encode();
    let size = player.bytes.len() + game.len();
    match player.system {
        System::Linux => save_program(output, &linux::join(player.bytes, &game))?,
        System::Windows => {
            let program = windows::join(player.bytes, game, &manifest, &icon)
                .map_err(|why| Fault::in_file(player.path.display().to_string(), why))?;
            outputs::save(output, &program)?;
        }
        System::MacOs => macos::write(output, &player.bytes, &game, &manifest, &icon)?,
    }

    let mut report = report(output, size, contents.files.paths(), &private_replays);
    if cfg!(windows) && player.system != System::Windows {
        report +=
            "\nWindows cannot mark a file as a program. Do so on its own system, with chmod -R +x";
    }
    Ok(report)
}

fn save_program(path: &Path, bytes: &[u8]) -> Result<(), Fault> {
    outputs::save(path, bytes)?;
    outputs::allow_running(path).map_err(|error| outputs::unwritten(path, &error))
}
