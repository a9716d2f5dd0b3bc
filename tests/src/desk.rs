//! A scratch folder, and commands that are run in it.

use std::ffi::OsStr;
use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use tempfile::TempDir;

use crate::Running;

/// A scratch folder. The console runs there with no display, and keeps its data in `home`.
pub struct Desk(TempDir);

impl Desk {
    /// An empty folder.
    #[allow(clippy::new_without_default)]
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A folder that holds these files.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let desk = Self::new();
        for (path, text) in files.iter() {
            desk.write(path, text);
        }
        desk
    }

    /// A path within the folder.
    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    /// Writes a file, and makes its folder if need be.
    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), bytes).unwrap();
    }

    /// A file's bytes.
    pub fn read(&self, path: &str) -> Vec<u8> {
        fs::read(self.path(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    /// The console, ready to run in the folder.
    pub fn command(&self, args: &[impl AsRef<OsStr>]) -> Command {
        let mut command = Command::new(crate::console());
        command.args(args).current_dir(self.0.path()).env("CARTWHEEL_HOME", self.path("home"));
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    /// Runs the console to its end. The arguments are split at spaces.
    pub fn run(&self, args: &str) -> Ran {
        Ran::of(&mut self.command(&args.split_whitespace().collect::<Vec<_>>()))
    }

    /// Runs a test script on a cart.
    pub fn script(&self, cart: impl AsRef<OsStr>, script: &str) -> Ran {
        self.write("script.lua", script);
        Ran::of(self.command(&["run"]).arg(cart).args(["--headless", "--script", "script.lua"]))
    }

    /// Starts the console in the background. The arguments are split at spaces.
    pub fn start(&self, args: &str) -> Running {
        Running::start(&mut self.command(&args.split_whitespace().collect::<Vec<_>>()))
    }
}

/// A finished command.
#[derive(Debug)]
pub struct Ran {
    /// Its exit status; none if a signal ended it.
    pub status: Option<i32>,
    /// Its standard output.
    pub out: String,
    /// Its standard error.
    pub err: String,
}

impl Ran {
    /// Runs a command to its end.
    pub fn of(command: &mut Command) -> Self {
        let Output { status, stdout, stderr } = command.output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self { status: status.code(), out: text(&stdout), err: text(&stderr) }
    }

    /// Fails unless the command succeeded.
    #[track_caller]
    pub fn ok(self) -> Self {
        self.fails(0, "")
    }

    /// Fails unless the command ended with this status and said this on standard error.
    #[track_caller]
    pub fn fails(self, status: i32, message: &str) -> Self {
        assert!(
            self.status == Some(status)
                && self.err.contains(message)
                && !self.err.contains("RUST_BACKTRACE"),
            "expected status {status} and {message:?}, got {:?}\n--- out\n{}--- err\n{}",
            self.status,
            self.out,
            self.err
        );
        self
    }
}
