//! `cartwheel pack` and `cartwheel export`.

use std::path::Path;

use cartwheel_core::{Fault, Files};
use cartwheel_formats::paths::CARGO_MANIFEST;
use cartwheel_native::outputs;
use cartwheel_native::overwrite::{OutputKind, OverwriteGuard};
use cartwheel_runtime::cart::Source;
use cartwheel_runtime::sharing::tried_pack;

use super::{program, web};

/// Writes a cart as a pack, and returns what to tell its author.
pub fn pack(source: &Source, output: &Path, guard: &mut OverwriteGuard) -> Result<String, Fault> {
    guard.check(output, OutputKind::Pack)?;
    let (pack, files) = tried_pack(source)?;
    outputs::save(output, &pack.bytes)?;
    Ok(report(output, pack.bytes.len(), files.paths(), &pack.private_replays))
}

/// Writes a page or a program that plays a cart, and returns what to tell its author. `player` is the
/// console to make a program from.
pub fn export(
    source: &Source,
    output: &Path,
    player: Option<&Path>,
    guard: &mut OverwriteGuard,
) -> Result<String, Fault> {
    match (web::is_for_browser(output), player) {
        (true, None) => web::export(source, output, guard),
        (true, Some(_)) => Err(Fault::new("a page needs no --player; that is for a program")),
        (false, _) => program::export(source, output, player, guard),
    }
}

pub(super) fn is_rust(files: &Files) -> bool {
    files.peek(CARGO_MANIFEST).is_some()
}

/// Lists what is about to be shared, so that the author sees a file that should not be there.
pub(super) fn report<'a>(
    output: &Path,
    size: usize,
    paths: impl Iterator<Item = &'a str>,
    private_replays: &[String],
) -> String {
    let mut report =
        format!("Wrote {} ({} KiB), which holds:", output.display(), size.div_ceil(1024));
    for path in paths {
        report += &format!("\n  {}", path.replace('\n', "\\n"));
    }
    for path in private_replays {
        report += &format!("\nLeft out {path}, which may hold your save data, scores or pictures");
    }
    report
}
