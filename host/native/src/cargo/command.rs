//! Runs cargo on a cart, and turns what it says into a program or a fault.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::sync::mpsc::Sender;
use std::thread;

use cartwheel_core::{Fault, Files};
use cartwheel_runtime::rust::within_cart;
use serde::Deserialize;
use tempfile::TempPath;

use super::package::{Package, resolve};
use crate::spawn;

/// The most errors listed under the first one.
const MORE_ERRORS: usize = 8;

/// The parts that we read of a line of `--message-format=json`.
#[derive(Deserialize)]
struct Line {
    message: Option<Diagnostic>,
    executable: Option<PathBuf>,
}

/// Something that cargo compiled, or found that it need not.
#[derive(Deserialize)]
pub(super) struct Artifact {
    pub package_id: String,
    pub manifest_path: PathBuf,
    pub filenames: Vec<PathBuf>,
    #[serde(rename = "fresh")]
    pub reused: bool,
}

#[derive(Deserialize)]
struct Diagnostic {
    level: String,
    message: String,
    spans: Vec<Span>,
    children: Vec<Diagnostic>,
}

#[derive(Deserialize)]
struct Span {
    file_name: String,
    line_start: u32,
    is_primary: bool,
    label: Option<String>,
    suggested_replacement: Option<String>,
    expansion: Option<Box<Expansion>>,
}

#[derive(Deserialize)]
struct Expansion {
    span: Span,
}

/// What one run of cargo gave.
pub(super) struct CargoResult {
    /// Those that it got to, even if it then failed.
    pub artifacts: Vec<Artifact>,
    pub warnings: Vec<Fault>,
    pub program: Result<PathBuf, Fault>,
}

/// Builds a package, whose files are `files`. What the author should know goes to `news`.
pub(super) fn build(
    package: &Package,
    files: &Files,
    news: &Sender<String>,
) -> Result<CargoResult, Fault> {
    let mut arguments = vec!["build", "--message-format=json"];
    arguments.extend(package.default_run.iter().flat_map(|name| ["--bin", name]));
    if !package.has_debug_info {
        // A panic's stack needs the lines of the cart's own crates.
        arguments.extend(["--config", "profile.dev.debug='line-tables-only'"]);
        arguments.extend(["--config", "profile.dev.package.'*'.debug=false"]);
    }
    // Offline first: it is faster, and works on a train. Cargo prints no JSON if it could not
    // even start compiling, which is when a download may help.
    let mut output = run(package, &[&arguments[..], &["--offline"]].concat(), news)?;
    if !output.status.success() && output.stdout.is_empty() {
        output = run(package, &arguments, news)?;
    }
    let text = String::from_utf8_lossy(&output.stdout);
    let artifacts = text.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
    let mut warnings = Vec::new();
    let mut errors = Vec::new();
    let mut programs = Vec::new();
    for line in text.lines().filter_map(|line| serde_json::from_str::<Line>(line).ok()) {
        match line.message {
            Some(said) if said.level == "error" => errors.push(fault(said, package, files)),
            Some(said) if said.level == "warning" => warnings.push(fault(said, package, files)),
            _ => programs.extend(line.executable),
        }
    }
    warnings.retain(|warning| files.peek(&warning.file).is_some());
    warnings.truncate(MORE_ERRORS);
    Ok(CargoResult { artifacts, warnings, program: program(&output, errors, programs) })
}

/// Removes all that cargo has made of these packages.
pub(super) fn clean(
    package: &Package,
    ids: &BTreeSet<&str>,
    news: &Sender<String>,
) -> Result<(), Fault> {
    let mut arguments = vec!["clean", "--offline"];
    arguments.extend(ids.iter().flat_map(|id| ["--package", id]));
    let output = run(package, &arguments, news)?;
    if output.status.success() { Ok(()) } else { Err(cargo_fault(&output.stderr)) }
}

/// The path of the program that a build made, or its errors.
fn program(
    output: &Output,
    mut errors: Vec<Fault>,
    programs: Vec<PathBuf>,
) -> Result<PathBuf, Fault> {
    if !output.status.success() {
        errors.sort_by_key(|error| error.line.is_none());
        let mut errors = errors.into_iter();
        let first = errors.next().unwrap_or_else(|| cargo_fault(&output.stderr));
        let more = errors.filter(|error| error.line.is_some()).take(MORE_ERRORS);
        let stack = first.stack.into_iter().chain(more.map(|error| error.to_string())).collect();
        return Err(Fault { stack, ..first });
    }
    match <[_; 1]>::try_from(programs) {
        Ok([program]) => Ok(program),
        Err(programs) => Err(Fault::in_file(
            "Cargo.toml",
            format!(
                "this builds {} programs; a cart needs one, or `default-run` to say which it is",
                programs.len()
            ),
        )),
    }
}

fn run(package: &Package, arguments: &[&str], news: &Sender<String>) -> Result<Output, Fault> {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.args(arguments).args(["--color=never", "--manifest-path=Cargo.toml"]);
    cargo.envs(package.target.iter().map(|target| ("CARGO_TARGET_DIR", target)));
    cargo
        .current_dir(&package.folder)
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    spawn::end_with_thread(&mut cargo);
    cargo.spawn().and_then(|cargo| wait_for(cargo, news)).map_err(|error| {
        let message = match error.kind() {
            io::ErrorKind::NotFound => "this cart is written in Rust, and `cargo` was not found; \
                                        install Rust from https://rustup.rs"
                .to_owned(),
            _ => format!("cargo cannot be started: {error}"),
        };
        Fault::in_file("Cargo.toml", message)
    })
}

/// Collects cargo's output, and passes on at once that it has to wait for another cargo.
fn wait_for(mut cargo: Child, news: &Sender<String>) -> io::Result<Output> {
    let stderr = cargo.stderr.take().ok_or_else(|| io::Error::other("a pipe is missing"))?;
    thread::scope(|scope| {
        let reader = scope.spawn(|| {
            let mut all = Vec::new();
            for line in BufReader::new(stderr).split(b'\n').map_while(Result::ok) {
                // The lock on the package cache is held only for moments.
                if line.trim_ascii().starts_with(b"Blocking") && line.ends_with(b"directory") {
                    _ = news
                        .send("waiting for another cargo, which is using the target folder".into());
                }
                all.extend(line.into_iter().chain([b'\n']));
            }
            all
        });
        let output = cargo.wait_with_output()?;
        Ok(Output { stderr: reader.join().unwrap_or_default(), ..output })
    })
}

fn fault(error: Diagnostic, package: &Package, files: &Files) -> Fault {
    let Some(primary) = error.spans.iter().find(|span| span.is_primary) else {
        // The linker's own words are in a note.
        let notes = error.children.iter().map(|note| format!("note: {:.300}", note.message));
        return Fault { stack: notes.collect(), ..Fault::new(error.message) };
    };
    let message = match &primary.label {
        Some(label) if !error.message.contains(label) => format!("{}: {label}", error.message),
        _ => error.message.clone(),
    };
    // An error inside another crate's macro is shown where the cart used the macro.
    let mut uses =
        std::iter::successors(Some(primary), |span| Some(&span.expansion.as_ref()?.span));
    let path = |span: &Span| resolve(&package.folder, &span.file_name);
    let own = uses.find_map(|span| Some((within_cart(files, &path(span))?, span.line_start)));
    let (file, line) = own.unwrap_or_else(|| (path(primary), primary.line_start));
    let help = error.children.iter().find(|child| child.level == "help").map(advice);
    Fault { stack: Vec::from_iter(help), ..Fault::at(file, line, message) }
}

/// The compiler's advice, with the code that it suggests if that is one piece.
fn advice(help: &Diagnostic) -> String {
    let code = help.spans.first().filter(|_| help.spans.len() == 1);
    match code.and_then(|span| span.suggested_replacement.as_deref()).map(str::trim) {
        Some(code) if !code.is_empty() => format!("help: {}: `{code}`", help.message),
        _ => format!("help: {}", help.message),
    }
}

/// An error from cargo itself, such as a dependency that does not exist.
fn cargo_fault(stderr: &[u8]) -> Fault {
    let text = String::from_utf8_lossy(stderr);
    let error = text.split_once("error: ").map_or(&*text, |(_, error)| error);
    let words: Vec<_> = error.split_whitespace().take(80).collect();
    Fault::in_file("Cargo.toml", format!("cargo failed: {}", words.join(" ")))
}

/// Copies a program into `folder`, where the next build will not overwrite it.
pub(super) fn keep(program: &Path, folder: &Path) -> io::Result<TempPath> {
    fs::create_dir_all(folder)?;
    let mut copy = tempfile::Builder::new()
        .prefix("build-")
        .suffix(std::env::consts::EXE_SUFFIX)
        .tempfile_in(folder)?;
    let mut original = File::open(program)?;
    io::copy(&mut original, &mut copy)?;
    copy.as_file().set_permissions(original.metadata()?.permissions())?;
    Ok(copy.into_temp_path())
}
