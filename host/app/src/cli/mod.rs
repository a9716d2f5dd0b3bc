//! The command line: from arguments to a command, and from its result to an exit status.

mod args;
mod reports;

use std::process::ExitCode;
use std::sync::Once;

use cartwheel_core::text::cause;
use cartwheel_core::{Fault, Player};
use cartwheel_runtime::cart::Source;
use cartwheel_runtime::catalog::Catalog;
use cartwheel_runtime::game::{Mode, Notice, Options};
use cartwheel_runtime::overwrite::OverwriteGuard;
use cartwheel_runtime::playback::Playback;
use cartwheel_runtime::storage::Home;
use clap::Parser;

use crate::author::Starter;
use crate::capture::Recording;
use crate::shell::Start;
use crate::{author, headless, shipped, stop, terminal, window};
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
    /// The status that a script or the argument parser chose.
    Status(u8),
    /// A signal cut the run short.
    Signal(i32),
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
        None => parse().and_then(execute),
        Some(Ok(source)) => {
            parse().and_then(|cli: ExportedCli| run(source, cli.flags, false, cli.force))
        }
        Some(Err(fault)) => Err(fault.into()),
    };
    conclude(done).into()
}

/// Tells why a command failed, and gives its exit status. A command that was cut short by a signal or
/// a closed pipe ends here, as other programs do.
pub fn conclude(done: Done) -> u8 {
    terminal::flush();
    let status = match done {
        Ok(()) => 0,
        Err(Failure::Reported) => 1,
        Err(Failure::Fault(fault)) => {
            terminal::fault(&fault);
            1
        }
        Err(Failure::Usage(message)) => {
            terminal::say(format_args!("error: {message}"));
            2
        }
        Err(Failure::Status(status)) => status,
        Err(Failure::Signal(signal)) => stop::die_of(signal),
    };
    match terminal::output_error() {
        None => status,
        Some(_) if terminal::is_pipe_closed() => stop::die_of_closed_pipe(),
        Some(error) => {
            terminal::say(format_args!("standard output cannot be written: {}", cause(error)));
            status.max(1)
        }
    }
}

/// Reads the arguments. clap's own way to show the help would succeed even on a full disk.
fn parse<Arguments: Parser>() -> Result<Arguments, Failure> {
    Arguments::try_parse().map_err(|message| {
        let printed = message.print();
        if !message.use_stderr() {
            terminal::note_output(printed);
        }
        Failure::Status(message.exit_code() as u8)
    })
}

fn execute(Cli { command, force }: Cli) -> Done {
    let catalog = shipped::catalog(&Home::of_user());
    match command {
        None => window::run(Start::Launcher),
        Some(Command::List) => {
            reports::list(&catalog);
            Ok(())
        }
        Some(Command::Run { cart, flags }) => run(catalog.find(&cart)?, flags, true, force),
        Some(Command::Check { cart, seed }) => reports::check(&warn(catalog.find(&cart)?), seed),
        Some(Command::Test { cart }) => {
            let source = warn(catalog.find(&cart)?);
            reports::test(&source, &mut guard(Some(&source), force))
        }
        Some(Command::Replay(flags)) => replay(flags, &catalog, force),
        Some(Command::New { dir, rust, from }) => {
            let starter = match from {
                Some(cart) => Starter::From(catalog.find(&cart)?),
                None if rust => Starter::Rust,
                None => Starter::Lua,
            };
            tell(author::new(&dir, &starter, force))
        }
        Some(Command::Pack { cart, output }) => {
            let source = catalog.find(&cart)?;
            tell(author::pack(&source, &output, &mut guard(Some(&source), force)))
        }
        Some(Command::Export { cart, output }) => {
            let source = catalog.find(&cart)?;
            tell(author::export(&source, &output, &mut guard(Some(&source), force)))
        }
    }
}

fn tell(report: Result<String, Fault>) -> Done {
    terminal::out(report?);
    Ok(())
}

fn run(source: Source, flags: RunFlags, has_launcher: bool, force: bool) -> Done {
    let recording = Recording { replay: flags.record.clone(), ..recording(flags.captures.clone()) };
    let mut guard = guard(Some(&source), force);
    if let Some(script) = &flags.script {
        guard.protect(script);
    }
    recording.claim(&mut guard)?;
    // An earlier recording in the cart's folder must not count towards the cart's size.
    let stray_wav = recording.wav.clone().filter(|wav| wav.exists() && !guard.is_read_by_cart(wav));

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
        outputs: stray_wav.into_iter().collect(),
    };
    if flags.headless {
        return headless::run(source, options, &flags, recording, &mut guard);
    }
    window::run(Start::Game { source, options: Box::new(options), recording, has_launcher })
}

fn replay(flags: ReplayFlags, catalog: &Catalog, force: bool) -> Done {
    let cart = flags.cart.as_deref().map(|cart| catalog.find(cart).map(warn)).transpose()?;
    let recording = recording(flags.captures);
    let mut guard = guard(cart.as_ref(), force);
    guard.protect(&flags.file);
    recording.claim(&mut guard)?;
    if flags.headless {
        let playback = Playback::open(&flags.file, cart.as_ref(), catalog)?;
        let name = flags.file.display().to_string();
        return headless::replay(playback, &name, recording);
    }
    window::run(Start::Replay { file: flags.file, cart, recording })
}

fn guard(cart: Option<&Source>, force: bool) -> OverwriteGuard {
    OverwriteGuard::new(cart, Home::of_user(), force)
}

/// Makes a command say so, once, if it has to wait for cargo.
fn warn(source: Source) -> Source {
    static SAID: Once = Once::new();
    let before_build = || SAID.call_once(|| terminal::notice(&Notice::Building));
    Source { before_build, ..source }
}

fn recording(CaptureFlags { screenshot, gif, wav }: CaptureFlags) -> Recording {
    Recording { replay: None, screenshot, gif, wav }
}
