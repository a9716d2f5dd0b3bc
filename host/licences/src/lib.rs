//! Asks cargo which crates go into a program, and gathers their licences.

use std::collections::{BTreeSet, HashMap};
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

/// Names a file with the licence of a C runtime that is linked in, as MinGW's is.
pub const RUNTIME_VARIABLE: &str = "CARTWHEEL_RUNTIME_LICENCE";

/// The licences of everything in one of Cartwheel's own packages, which `selection` names as it would
/// to cargo. It needs Cartwheel's source.
pub fn of_console(target: &str, selection: &[&str]) -> io::Result<String> {
    let read = fs::read_to_string;
    let crates = Crates::ask(workspace(), target)?;
    let mut text = section("Cartwheel", &read(workspace().join("LICENSE"))?);
    text += &section("The Chinese font", &read(workspace().join("sdk/fonts/LICENSE-unicode"))?);
    text += &section("Lua", &lua_licence(crates.folder("lua-src v")?)?);
    text += &section(
        "Rust's standard library",
        "Copyright (c) The Rust Project Contributors. It has the MIT licence, as Cartwheel does above.\n",
    );
    if target.contains("linux") {
        text += &section("SDL_GameControllerDB", &read(pad_database()?.join("LICENSE"))?);
    }
    if let Some(path) = env::var_os(RUNTIME_VARIABLE).filter(|_| target.ends_with("windows-gnu")) {
        text += &section("The C runtime", &read(path.into())?);
    }
    Ok(text + &crates.licences(&[selection, &["--target", target]].concat())?)
}

/// The licences of the crates that the package in `folder` is built with, on this system.
pub fn of_package(folder: &Path) -> io::Result<String> {
    Crates::ask(folder, "host-tuple")?.licences(&[])
}

/// The folder of SDL's database of pads, within the source of gilrs.
///
/// gilrs cannot be compiled on Linux without a `-dev` package. So cargo is asked about a system where
/// it is a dependency, and needs few others.
pub fn pad_database() -> io::Result<PathBuf> {
    let crates = Crates::ask(workspace(), "x86_64-unknown-illumos")?;
    Ok(crates.folder("gilrs v")?.join("SDL_GameControllerDB"))
}

/// The crates that a package or workspace uses on one system.
struct Crates {
    home: PathBuf,
    /// Each one's source, by a name such as `serde v1.0.0`.
    folders: Vec<(String, PathBuf)>,
}

impl Crates {
    fn ask(home: &Path, target: &str) -> io::Result<Self> {
        let json = cargo(home, &["metadata", "--format-version=1", "--filter-platform", target])?;
        let metadata: serde_json::Value = serde_json::from_str(&json)?;
        let mut folders = Vec::new();
        for package in metadata["packages"].as_array().into_iter().flatten() {
            let field = |name| package[name].as_str().unwrap_or_default();
            let folder = Path::new(field("manifest_path")).with_file_name("");
            folders.push((format!("{} v{}", field("name"), field("version")), folder));
        }
        Ok(Self { home: home.to_owned(), folders })
    }

    /// The source of the first crate whose name starts so.
    fn folder(&self, start: &str) -> io::Result<&Path> {
        let found = self.folders.iter().find(|(name, _)| name.starts_with(start));
        let missing = || io::Error::other(format!("cargo has no source for {start}"));
        Ok(&found.ok_or_else(missing)?.1)
    }

    /// The licences of the crates that are compiled in. Each text is given once.
    fn licences(&self, selection: &[&str]) -> io::Result<String> {
        let tree =
            ["tree", "--edges=normal,no-proc-macro", "--prefix=none", "--format={p}|{l}|{r}"];
        let tree = cargo(&self.home, &[&tree, selection].concat())?;
        let lines: BTreeSet<_> = tree.lines().map(|line| line.trim_end_matches(" (*)")).collect();

        let mut all = String::new();
        let mut first_under = HashMap::new();
        for line in lines {
            let [name, licence, repository] = line.split('|').collect::<Vec<_>>()[..] else {
                continue;
            };
            // A crate that is not from a registry has its place in brackets. One in a folder is our own.
            let (name, place) = name.split_once(" (").unwrap_or((name, "://"));
            if !place.contains("://") {
                continue;
            }
            all += &section(name, &format!("Licence: {licence}\nSource: {repository}\n"));
            let folder = self.folder(name)?;
            for path in licence_files(folder, 2) {
                let text = String::from_utf8_lossy(&fs::read(&path)?).replace('\r', "");
                let words: String = text.split_whitespace().collect();
                if is_passed_over(licence, &words) {
                    continue;
                }
                let file = path.strip_prefix(folder).unwrap_or(&path).display();
                let _ = match first_under.get(&words) {
                    Some(first) => write!(all, "\n---- {file}\nThe same text as under {first}.\n"),
                    None => write!(all, "\n---- {file}\n{text}"),
                };
                first_under.entry(words).or_insert(name);
            }
        }
        Ok(all)
    }
}

/// Where there is a choice, a short licence is taken. The GPL is given only for a crate that names no
/// other, since C libraries ship it as an alternative. `words` is a licence's text
/// without its spaces.
fn is_passed_over(expression: &str, words: &str) -> bool {
    let is_choice = expression.contains(" OR ") || expression.contains('/');
    let is_long = words.starts_with("ApacheLicense") || words.starts_with("CreativeCommons");
    let is_bound_by_gpl = expression.contains("GPL") && !is_choice;
    is_choice && is_long || words.starts_with("GNUGENERAL") && !is_bound_by_gpl
}

fn licence_files(folder: &Path, depth: u32) -> BTreeSet<PathBuf> {
    let mut files = BTreeSet::new();
    for path in fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_licence =
            ["licence", "license", "copying", "notice"].iter().any(|it| name.contains(it));
        if path.is_dir() && depth > 1 {
            files.extend(licence_files(&path, depth - 1));
        } else if path.is_file() && is_licence && !name.ends_with(".rs") {
            files.insert(path);
        }
    }
    files
}

/// Lua's licence is the comment that closes its main header.
fn lua_licence(lua_src: &Path) -> io::Result<String> {
    let mut folders = fs::read_dir(lua_src)?.flatten();
    let lua = folders.find(|entry| entry.file_name().to_string_lossy().starts_with("lua-5.4"));
    let header = fs::read_to_string(lua.ok_or(io::ErrorKind::NotFound)?.path().join("lua.h"))?;
    let lines = header.lines().skip_while(|line| !line.starts_with("* Copyright (C)"));
    let lines = lines.take_while(|line| !line.starts_with("***"));
    Ok(lines.map(|line| line.trim_start_matches(['*', ' ']).to_owned() + "\n").collect())
}

fn section(heading: &str, text: &str) -> String {
    format!("\n======== {heading}\n{text}")
}

fn workspace() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))
}

fn cargo(folder: &Path, arguments: &[&str]) -> io::Result<String> {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    let output = cargo.args(arguments).arg("--color=never").current_dir(folder).output()?;
    if !output.status.success() {
        return Err(io::Error::other(String::from_utf8_lossy(&output.stderr)));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
