//! The command line: from arguments to a command, and from its result to an exit status.

mod args;
mod reports;

use std::process::ExitCode;
use std::sync::Once;

use cartwheel_core::{Fault, Player};
use cartwheel_runtime::cart::Source;
use cartwheel_runtime::catalog::Catalog;
use cartwheel_runtime::game::{Mode, Notice, Options};
use cartwheel_runtime::playback::Playback;
use cartwheel_runtime::storage::Home;
use clap::Parser;

use crate::author::{self, Starter};
use crate::capture::Recording;
use crate::shell::Start;
use crate::{headless, shipped, terminal, window};
use args::{Cli, Command, ExportedCli};

pub use args::{CaptureFlags, ReplayFlags, RunFlags};

/// Why a command did not succeed.
#[derive(Debug)]
pub enum Failure {
    /// A fault in a cart or file: status 1.
    Fault(Fault),
    /// The same, when it has already been told.
    Reported,
    /// Wrong usage: status 2.
    Usage(String),
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

/// What a command comes to.
pub type Done = Result<(), Failure>;

/// Runs the command that the program's arguments name.
pub fn main() -> ExitCode {
    let done = match author::exported_cart() {
        None => execute(Cli::parse().command),
        Some(Ok(source)) => run(source, ExportedCli::parse().flags, false),
        Some(Err(fault)) => Err(fault.into()),
    };
    match done {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Reported) => ExitCode::FAILURE,
        Err(Failure::Fault(fault)) => {
            terminal::fault(&fault);
            ExitCode::FAILURE
        }
        Err(Failure::Usage(message)) => {
            terminal::say(format_args!("error: {message}"));
            ExitCode::from(2)
        }
    }
}

fn execute(command: Option<Command>) -> Done {
    let catalog = shipped::catalog(&Home::of_user());
    match command {
        None => window::run(Start::Launcher),
        Some(Command::List) => {
            reports::list(&catalog);
            Ok(())
        }
        Some(Command::Run { cart, flags }) => run(catalog.find(&cart)?, flags, true),
        Some(Command::Check { cart, seed }) => reports::check(&warn(catalog.find(&cart)?), seed),
        Some(Command::Test { cart }) => reports::test(&warn(catalog.find(&cart)?)),
        Some(Command::Replay(flags)) => replay(flags, &catalog),
        Some(Command::New { dir, rust, from }) => {
            let starter = match from {
                Some(cart) => Starter::From(catalog.find(&cart)?),
                None if rust => Starter::Rust,
                None => Starter::Lua,
            };
            tell(author::new(&dir, &starter))
        }
        Some(Command::Pack { cart, output }) => tell(author::pack(&catalog.find(&cart)?, &output)),
        Some(Command::Export { cart, output }) => {
            tell(author::export(&catalog.find(&cart)?, &output))
        }
    }
}

fn tell(report: Result<String, Fault>) -> Done {
    report?.lines().for_each(terminal::out);
    Ok(())
}

fn run(source: Source, flags: RunFlags, has_launcher: bool) -> Done {
    let scripted = flags.headless && !flags.watch;
    let source = if scripted { warn(source) } else { source };
    let mut player = Player::default();
    player.language = flags.language.clone().unwrap_or(player.language);
    let options = Options {
        mode: if scripted { Mode::Scripted } else { Mode::Live },
        home: if scripted { Home::from_variable() } else { Home::of_user() },
        seed: flags.seed,
        preset: flags.preset.clone(),
        set: flags.set.clone(),
        player,
        outputs: flags.captures.wav.iter().cloned().collect(),
    };
    let recording = Recording { replay: flags.record.clone(), ..recording(flags.captures.clone()) };
    if flags.headless {
        return headless::run(source, options, &flags, recording);
    }
    window::run(Start::Game { source, options: Box::new(options), recording, has_launcher })
}

fn replay(flags: ReplayFlags, catalog: &Catalog) -> Done {
    let cart = flags.cart.as_deref().map(|cart| catalog.find(cart).map(warn)).transpose()?;
    if flags.headless {
        let playback = Playback::open(&flags.file, cart.as_ref(), catalog)?;
        let name = flags.file.display().to_string();
        return headless::replay(playback, &name, recording(flags.captures));
    }
    window::run(Start::Replay { file: flags.file, cart, recording: recording(flags.captures) })
}

/// Makes a command say so, once, if it has to wait for cargo.
fn warn(source: Source) -> Source {
    static SAID: Once = Once::new();
    let before_build = || {
        SAID.call_once(|| terminal::notice(&Notice::Building));
        Ok(())
    };
    Source { before_build, ..source }
}

fn recording(CaptureFlags { screenshot, gif, wav }: CaptureFlags) -> Recording {
    Recording { replay: None, screenshot, gif, wav }
}
