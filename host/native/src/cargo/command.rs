//! Runs cargo on a cart, and turns what it says into a program or a fault.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use cartwheel_core::{Fault, Files};
use cartwheel_runtime::rust::within_cart;
use serde::Deserialize;
use tempfile::TempPath;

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
    pub program: Result<PathBuf, Fault>,
}

/// Builds the package in `folder`, whose files are `files`.
pub(super) fn build(folder: &Path, files: &Files) -> Result<CargoResult, Fault> {
    const BUILD: [&str; 2] = ["build", "--message-format=json"];
    // Offline first: it is faster, and works on a train. Cargo prints no JSON if it could not
    // even start compiling, which is when a download may help.
    let mut output = run(folder, BUILD.into_iter().chain(["--offline"]))?;
    if !output.status.success() && output.stdout.is_empty() {
        output = run(folder, BUILD)?;
    }
    let text = String::from_utf8_lossy(&output.stdout);
    let artifacts = text.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
    Ok(CargoResult { artifacts, program: program(&output, files) })
}

/// Removes all that cargo has made of these packages.
pub(super) fn clean(folder: &Path, package_ids: &BTreeSet<&str>) -> Result<(), Fault> {
    let packages = package_ids.iter().flat_map(|id| ["--package", id]);
    let output = run(folder, ["clean", "--offline"].into_iter().chain(packages))?;
    if output.status.success() { Ok(()) } else { Err(cargo_fault(&output.stderr)) }
}

/// The path of the program that a build made, or its errors.
fn program(output: &Output, files: &Files) -> Result<PathBuf, Fault> {
    let text = String::from_utf8_lossy(&output.stdout);
    let lines = text.lines().filter_map(|line| serde_json::from_str::<Line>(line).ok());
    let mut errors = Vec::new();
    let mut programs = Vec::new();
    for line in lines {
        errors.extend(
            line.message.filter(|said| said.level == "error").map(|error| fault(error, files)),
        );
        programs.extend(line.executable);
    }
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
                "a cart must build one program, from src/main.rs; this builds {}",
                programs.len()
            ),
        )),
    }
}

fn run<'a>(folder: &Path, arguments: impl IntoIterator<Item = &'a str>) -> Result<Output, Fault> {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.args(arguments).args(["--quiet", "--color=never", "--manifest-path=Cargo.toml"]);
    cargo.current_dir(folder).stdin(Stdio::null());
    spawn::end_with_thread(&mut cargo);
    cargo.output().map_err(|error| {
        let message = match error.kind() {
            io::ErrorKind::NotFound => "this cart is written in Rust, and `cargo` was not found; \
                                        install Rust from https://rustup.rs"
                .to_owned(),
            _ => format!("cargo cannot be started: {error}"),
        };
        Fault::in_file("Cargo.toml", message)
    })
}

fn fault(error: Diagnostic, files: &Files) -> Fault {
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
    let own = uses.find_map(|span| Some((within_cart(files, &span.file_name)?, span.line_start)));
    let (file, line) = own.unwrap_or_else(|| (primary.file_name.clone(), primary.line_start));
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
