//! `cartwheel test`: a cart's `tests/*.lua`, and the replays under `tests`.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use cartwheel_core::Fault;
use cartwheel_formats::paths::extension;
use cartwheel_formats::rules::{self, PresetFile};
use cartwheel_formats::stored::replay;

use super::Observer;
use super::console::TestConsole;
use super::state::Script;
use cartwheel_native::outputs;
use cartwheel_native::overwrite::OverwriteGuard;
use cartwheel_runtime::cart::Source;
use cartwheel_runtime::catalog::Catalog;
use cartwheel_runtime::game::{Game, Options};
use cartwheel_runtime::playback::Playback;

const PINNED_RULES: &str = "tests/rules.toml";

/// The flags of `cartwheel test`.
#[derive(Default)]
pub struct TestOptions {
    /// Only the tests run whose names contain this, or whose files' names do.
    pub only: String,
    /// Whether a replay that differs only in its pictures is recorded again.
    pub accept: bool,
}

/// What came of one test.
pub struct TestResult {
    /// The script or replay.
    pub file: String,
    /// The test's name; none for a replay, or a script with no `test` in it.
    pub name: Option<String>,
    /// What went wrong. It is empty if the test passed.
    pub faults: Vec<Fault>,
    /// What the test and the cart printed.
    pub prints: Vec<String>,
    /// The pictures that the test saved.
    pub screenshots: Vec<PathBuf>,
}

/// What the running test has given out so far.
#[derive(Default)]
struct TestOutput {
    prints: RefCell<Vec<String>>,
    screenshots: RefCell<Vec<PathBuf>>,
}

impl Observer for &TestOutput {
    fn print(&mut self, line: &str) {
        self.prints.borrow_mut().push(line.to_owned());
    }

    fn screenshot(&mut self, path: &Path) {
        self.screenshots.borrow_mut().push(path.to_owned());
    }
}

/// Runs all of a cart's tests in the order of their files' names, and reports each as it ends.
pub fn run_tests(
    source: &Source,
    options: &TestOptions,
    guard: &mut OverwriteGuard,
    report: &mut dyn FnMut(TestResult),
) -> Result<(), Fault> {
    // A cart that does not start would fail every test in the same way, so that is told once.
    let mut game = Game::open(source.clone(), Options::default()).map_err(Fault::new)?;
    game.fault().cloned().map_or(Ok(()), Err)?;
    game.take_prints();
    let files = game.files().clone();
    let pinned_rules = pinned_rules(&game)?;
    let output = TestOutput::default();
    for (path, bytes) in files.iter() {
        let Some(within) = path.strip_prefix("tests/") else { continue };
        let only = if within.contains(&options.only) { "" } else { &options.only };
        let mut report = |name: Option<&str>, faults| {
            let file = path.to_owned();
            let name = name.map(str::to_owned);
            report(TestResult {
                file,
                name,
                faults,
                prints: output.prints.take(),
                screenshots: output.screenshots.take(),
            });
        };
        match extension(path).as_str() {
            "lua" if !within.contains('/') => {
                let mut observer = &output;
                let mut console =
                    TestConsole::new(&mut game, Options::default(), &mut observer, guard);
                console.pinned_rules.clone_from(&pinned_rules);
                console.reset();
                let script = Script { name: path, bytes, files: &files, beside: None, only };
                let ran = script.run(&mut console, &mut |name, result| {
                    report(name, result.err().into_iter().collect());
                });
                ran.unwrap_or_else(|fault| report(None, vec![fault]));
            }
            "replay" if only.is_empty() => {
                let mut faults = verify(source, path, bytes).unwrap_or_else(|fault| vec![fault]);
                if options.accept && !faults.is_empty() {
                    faults = accept(source, path, bytes).err().unwrap_or_default();
                    if faults.is_empty() {
                        (&output).print(&format!("recorded the pictures of {path} again"));
                    }
                }
                report(None, faults);
            }
            _ => {}
        }
    }
    Ok(())
}

/// The cart's `rules.toml` with the values that its tests depend on, if it lists any.
fn pinned_rules(game: &Game) -> Result<Option<Vec<u8>>, Fault> {
    let (Some(bytes), Some(edition)) = (game.files().get(PINNED_RULES), game.edition()) else {
        return Ok(None);
    };
    let choice =
        PresetFile::read(PINNED_RULES, bytes)?.choice(&edition.manifest, &edition.rules)?;
    rules::write(game.files(), &choice).map(Some)
}

fn start(source: &Source, path: &str, bytes: &[u8]) -> Result<Playback, Fault> {
    let replay = replay::decode(bytes).map_err(|why| Fault::in_file(path, why))?;
    let started = Playback::start(replay, Some(source), &Catalog::empty(&source.platform));
    started.map_err(|fault| fault.or_in(path))
}

fn accept(source: &Source, path: &str, bytes: &[u8]) -> Result<(), Vec<Fault>> {
    let refuse = |why: String| vec![Fault::in_file(path, why)];
    let replay = start(source, path, bytes).map_err(|fault| vec![fault])?.record_again(path)?;
    let folder =
        source.folder().ok_or_else(|| refuse("this cart's files cannot be changed".into()))?;
    let bytes = replay::encode(&replay).map_err(refuse)?;
    outputs::save(&folder.join(path), &bytes).map_err(|fault| vec![fault])
}

fn verify(source: &Source, path: &str, bytes: &[u8]) -> Result<Vec<Fault>, Fault> {
    let mut playback = start(source, path, bytes)?;
    playback.run_to_first_difference();
    // A test is of the pictures too, whichever console drew them.
    Ok(playback.redrawn_notice(path).into_iter().chain(playback.problems(path)).collect())
}
