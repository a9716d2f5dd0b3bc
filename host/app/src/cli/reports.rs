//! The commands whose result is a report: `list`, `test` and `check`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use cartwheel_core::{Fault, Replay};
use cartwheel_formats::stored;
use cartwheel_native::outputs;
use cartwheel_native::overwrite::OverwriteGuard;
use cartwheel_runtime::cart::Source;
use cartwheel_runtime::catalog::Catalog;
use cartwheel_testing::{check, script};

use crate::failure::{CommandError, Done};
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
        let id = &listing.manifest.id;
        let title = &listing.manifest.title;
        let about = match &listing.fault {
            None => listing.manifest.description.clone(),
            Some(fault) => format!("broken: {fault}"),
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
pub fn test(source: &Source, options: &script::TestOptions, guard: &mut OverwriteGuard) -> Done {
    let mut passed = 0;
    let mut failed = 0;
    script::run_tests(source, options, guard, &mut |outcome| {
        let verdict = if outcome.faults.is_empty() {
            passed += 1;
            "ok  "
        } else {
            failed += 1;
            "FAIL"
        };
        for line in &outcome.prints {
            out(line);
        }
        match &outcome.name {
            Some(name) => out(format_args!("{verdict} {}: {name}", outcome.file)),
            None => out(format_args!("{verdict} {}", outcome.file)),
        }
        for fault in &outcome.faults {
            terminal::fault(fault);
        }
        for path in &outcome.screenshots {
            terminal::say(format_args!("saved {}", path.display()));
        }
        if terminal::is_pipe_closed() {
            stop::die_of_closed_pipe();
        }
    })?;
    if passed + failed == 0 && !options.only.is_empty() {
        return Err(Fault::new(format!("no test's name contains {:?}", options.only)).into());
    }
    if passed + failed == 0 {
        terminal::say("this cart has no tests: add tests/NAME.lua, or record tests/NAME.replay");
    }
    out(format_args!("{passed} passed, {failed} failed"));
    if failed == 0 { Ok(()) } else { Err(CommandError::Reported) }
}

/// One line for the files and one a preset. Play stops at the first preset that fails.
pub fn check(source: &Source, seed: u64) -> Done {
    let edition = check::files(source).map_err(|faults| {
        out("FAIL files");
        for fault in &faults {
            terminal::fault(fault);
        }
        CommandError::Reported
    })?;
    out("ok   files");
    let mut warned = BTreeSet::new();
    for preset in edition.rules.preset_names() {
        if terminal::is_pipe_closed() {
            break;
        }
        let crowded = match check::play(source, preset, seed) {
            Ok(crowded) => crowded,
            Err(failure) => {
                out(format_args!("FAIL preset {preset}"));
                terminal::fault(&failure.fault);
                if let Some(replay) = failure.replay {
                    out(format_args!("the replay is in {}", leave(&replay)?.display()));
                }
                return Err(CommandError::Reported);
            }
        };
        for path in crowded.into_iter().filter(|path| warned.insert(path.clone())) {
            out(format_args!(
                "warning: {path}: it has more colours than the palette has room for, so some may be \
                 drawn in near ones"
            ));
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
    let bytes = stored::replay::encode(replay).map_err(Fault::new)?;
    let write = |folder: &Path| {
        let path = outputs::free_path(folder, &format!("{}-check", replay.id), "replay");
        outputs::save(&path, &bytes).map(|()| path)
    };
    write(Path::new("")).or_else(|_| write(&std::env::temp_dir()))
}
