//! The commands whose result is a report: `list`, `test` and `check`.

use std::path::{Path, PathBuf};

use cartwheel_core::{Fault, Replay};
use cartwheel_formats::stored;
use cartwheel_runtime::cart::Source;
use cartwheel_runtime::catalog::Catalog;
use cartwheel_runtime::overwrite::OverwriteGuard;
use cartwheel_runtime::{check, script, storage};

use super::{Done, Failure};
use crate::terminal::out;
use crate::{stop, terminal};

/// One line a cart: its id, its title, and its description or its error. Twins say where they are.
pub fn list(catalog: &Catalog) {
    let listings = catalog.list();
    let widest = |width: fn(&cartwheel_core::Manifest) -> usize| {
        listings.iter().map(|listing| width(&listing.manifest)).max().unwrap_or(0).min(32)
    };
    let ids = widest(|manifest| manifest.id.chars().count());
    let titles = widest(|manifest| manifest.title.chars().count());
    for listing in &listings {
        let (id, title) = (&listing.manifest.id, &listing.manifest.title);
        let about = match &listing.edition {
            Ok(_) => listing.manifest.description.clone(),
            Err(fault) => format!("broken: {fault}"),
        };
        let place = match listing.source.path() {
            _ if !listing.has_twin => String::new(),
            Some(path) if !listing.source.is_built_in => format!("({}) ", path.display()),
            _ => "(built in) ".to_owned(),
        };
        out(format!("{id:ids$}  {title:titles$}  {place}{about}").replace('\n', " ").trim_end());
    }
}

/// One line a test, the causes of failures on standard error, and the totals.
pub fn test(source: &Source, guard: &mut OverwriteGuard) -> Done {
    let (mut passed, mut failed) = (0, 0);
    script::run_tests(source, guard, &mut |outcome| {
        let verdict = if outcome.faults.is_empty() { "ok  " } else { "FAIL" };
        *if outcome.faults.is_empty() { &mut passed } else { &mut failed } += 1;
        outcome.prints.iter().for_each(out);
        match &outcome.name {
            Some(name) => out(format_args!("{verdict} {}: {name}", outcome.file)),
            None => out(format_args!("{verdict} {}", outcome.file)),
        }
        outcome.faults.iter().for_each(terminal::fault);
        for path in &outcome.screenshots {
            terminal::say(format_args!("saved {}", path.display()));
        }
        if terminal::is_pipe_closed() {
            stop::die_of_closed_pipe();
        }
    })?;
    if passed + failed == 0 {
        terminal::say("this cart has no tests: add tests/NAME.lua, or record tests/NAME.replay");
    }
    out(format_args!("{passed} passed, {failed} failed"));
    if failed == 0 { Ok(()) } else { Err(Failure::Reported) }
}

/// One line for the files and one a preset. Play stops at the first preset that fails.
pub fn check(source: &Source, seed: u64) -> Done {
    let edition = check::files(source).map_err(|faults| {
        out("FAIL files");
        faults.iter().for_each(terminal::fault);
        Failure::Reported
    })?;
    out("ok   files");
    for preset in edition.rules.preset_names() {
        if terminal::is_pipe_closed() {
            break;
        }
        if let Err(failure) = check::play(source, preset, seed) {
            out(format_args!("FAIL preset {preset}"));
            terminal::fault(&failure.fault);
            if let Some(replay) = failure.replay {
                out(format_args!("the replay is in {}", leave(&replay)?.display()));
            }
            return Err(Failure::Reported);
        }
        out(format_args!(
            "ok   preset {preset}: {} random frames, the same each time",
            check::FRAMES
        ));
    }
    Ok(())
}

/// Writes a replay to the current folder or, failing that, the temporary one.
fn leave(replay: &Replay) -> Result<PathBuf, Fault> {
    let write = |folder: &Path| {
        let path = storage::free_path(folder, &format!("{}-check", replay.id), "replay");
        storage::save(&path, &stored::replay::encode(replay)).map(|()| path)
    };
    write(Path::new("")).or_else(|_| write(&std::env::temp_dir()))
}
