//! The command line: from arguments to a command, and from its result to an exit status.

mod args;
mod reports;

use std::process::ExitCode;
use std::sync::Once;

use cartwheel_core::{Fault, Player};
use cartwheel_native::overwrite::OverwriteGuard;
use cartwheel_native::{home_from_variable, home_of_user, platform};
use cartwheel_runtime::cart::Source;
use cartwheel_runtime::catalog::Catalog;
use cartwheel_runtime::game::{Day, Mode, Notice, Opening, Options, read_preset};
use cartwheel_runtime::playback::Playback;
use cartwheel_shell::Start;
use cartwheel_testing::script::TestOptions;
use clap::Parser;

use crate::author::{Contents, Starter};
use crate::capture::Recording;
use crate::failure::{CommandError, Done, conclude};
use crate::headless::Driver;
use crate::{author, headless, shipped, terminal, window};
use args::{CaptureFlags, Cli, Command, ExportedCli, ReplayFlags, RunFlags};

/// Runs the command that the program's arguments name.
pub fn main() -> ExitCode {
    let done = match Contents::of_this_program() {
        None => parse().and_then(execute),
        Some(contents) => run_exported(contents),
    };
    conclude(done).into()
}

fn run_exported(contents: Result<Contents, Fault>) -> Done {
    #[cfg(windows)]
    terminal::windows::attach_to_parent();
    let contents = contents?;
    let cli: ExportedCli = parse()?;
    if cli.licences {
        return tell(Ok(contents.licences()));
    }
    run(contents.into_source()?, cli.flags, false, cli.force)
}

/// Reads the arguments. clap's own way to show the help would succeed even on a full disk.
fn parse<Arguments: Parser>() -> Result<Arguments, CommandError> {
    Arguments::try_parse().map_err(|message| {
        let printed = message.print();
        if !message.use_stderr() {
            terminal::note_output(printed);
        }
        CommandError::Status(message.exit_code() as u8)
    })
}

fn execute(Cli { command, licences, force }: Cli) -> Done {
    let catalog = shipped::catalog(&home_of_user());
    match command {
        None if licences => tell(Ok(cartwheel_native::LICENCES.into())),
        None => window::run(Start::Launcher, Recording::default()),
        Some(Command::List) => {
            reports::list(&catalog);
            Ok(())
        }
        Some(Command::Run { cart, flags }) => run(catalog.find(&cart)?, flags, true, force),
        Some(Command::Edit { cart }) => {
            window::run(Start::Workshop(catalog.find(&cart)?), Recording::default())
        }
        Some(Command::Check { cart, seed }) => reports::check(&warn(catalog.find(&cart)?), seed),
        Some(Command::Test { cart, only, accept }) => {
            let source = warn(catalog.find(&cart)?);
            let options = TestOptions { only: only.unwrap_or_default(), accept };
            reports::test(&source, &options, &mut guard(Some(&source), force))
        }
        Some(Command::Replay(flags)) => replay(flags, &catalog, force),
        Some(Command::New { dir, rust, from }) => {
            let starter = match from {
                // A cart of the author's own that has this name comes first.
                Some(cart) if cart == "sample" && catalog.find(&cart).is_err() => Starter::Sample,
                Some(cart) => Starter::From(catalog.find(&cart)?.into()),
                None if rust => Starter::Rust,
                None => Starter::Lua,
            };
            tell(author::new(&dir, &starter, force))
        }
        Some(Command::Pack { cart, output }) => {
            let source = catalog.find(&cart)?;
            tell(author::pack(&source, &output, &mut guard(Some(&source), force)))
        }
        Some(Command::Export { cart, output, player }) => {
            let source = warn(catalog.find(&cart)?);
            let mut guard = guard(Some(&source), force);
            tell(author::export(&source, &output, player.as_deref(), &mut guard))
        }
        Some(Command::Site { carts, output }) => {
            let named = carts.iter().map(|cart| catalog.find(cart));
            let named = named.collect::<Result<Vec<_>, _>>()?;
            let built_in: Vec<_> =
                shipped::carts().iter().filter_map(|cart| catalog.shipped(cart.id)).collect();
            tell(author::site(&built_in, &named, &output, &mut guard(None, force)))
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
    for input in flags.script.iter().chain(&flags.from) {
        guard.protect(input);
    }
    recording.claim(&mut guard)?;
    // An earlier recording in the cart's folder must not count towards the cart's size.
    let stray_wav = recording.wav.clone().filter(|wav| wav.exists() && !guard.is_read_by_cart(wav));

    let scripted = flags.headless && !flags.watch;
    let source = if scripted { warn(source) } else { source };
    let mut player = Player::default();
    player.language = flags.language.clone().unwrap_or(player.language);
    let opening = match flags.from {
        Some(replay) => Opening::TakeOver { replay, frame: flags.at },
        None if flags.continues => Opening::Continue(None),
        None => Opening::New,
    };
    let is_file = |preset: &&String| preset.to_lowercase().ends_with(".toml");
    let preset_file = match flags.preset.as_ref().filter(is_file) {
        Some(path) => Some(read_preset(&*source.platform.store, path.as_ref())?),
        None => None,
    };
    let options = Options {
        opening,
        mode: if scripted { Mode::Scripted } else { Mode::Live },
        home: if scripted { home_from_variable() } else { home_of_user() },
        seed: flags.seed,
        daily: flags.daily.then_some(Day::Today),
        preset: flags.preset.clone().filter(|_| preset_file.is_none()),
        preset_file,
        set: flags.set.clone(),
        player,
        outputs: stray_wav.into_iter().collect(),
    };
    if flags.headless {
        let driver = match (flags.script, flags.frames) {
            (Some(script), _) => Driver::Script(script),
            (None, Some(frames)) => Driver::Frames(frames),
            (None, None) => Driver::Watch,
        };
        return headless::run(source, options, &driver, recording, &mut guard);
    }
    let options = if has_launcher { options } else { options.asking_unless_chosen() };
    window::run(Start::Game { source, options: Box::new(options), has_launcher }, recording)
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
    window::run(Start::Replay { file: flags.file, cart }, recording)
}

fn guard(cart: Option<&Source>, force: bool) -> OverwriteGuard {
    OverwriteGuard::new(&platform(), cart, home_of_user(), force)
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
