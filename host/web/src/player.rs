//! The console in a page: from the page's files to a running shell.
//!
//! | Path in the page | Holds |
//! |---|---|
//! | `game/...` | The files of an exported game |
//! | `shipped/ID/...` | Those of a built-in game. An exported Rust game has its source here too |
//! | `carts/NAME.cart` | A pack that a site lists |
//! | `player/build` | A hash of this module, for the caches of kept games |

use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use cartwheel_core::pad::Rumble;
use cartwheel_core::{Choice, Files};
use cartwheel_runtime::cart::{Location, Source};
use cartwheel_runtime::catalog::Catalog;
use cartwheel_runtime::game::Options;
use cartwheel_runtime::lua::LuaKind;
use cartwheel_runtime::platform::{CartKind, Home, Platform, Shipped};
use cartwheel_sdk::protocol::wire;
use cartwheel_shell::{Event, FrontEnd, Language, Shell, Start, StartError};
use serde_bytes::ByteBuf;

use crate::jobs::{self, PageTasks};
use crate::link::Link;
use crate::message::{Message, Setup};
use crate::page::{self, BrowserConsole, CLOCKS, Request, View};
#[cfg(feature = "full")]
use crate::playground::Playground;
use crate::storage::PageStorage;
use crate::store::{OWN_CARTS, PageStore};

/// A path in the page, and its bytes.
type File = (String, ByteBuf);

const KINDS: &[&dyn CartKind] = &[
    #[cfg(feature = "full")]
    &cartwheel_runtime::rust::RustKind::LINKED,
    &LuaKind,
];

#[derive(Default)]
pub struct Player {
    running: Option<Running>,
}

struct Running {
    shell: Shell,
    store: Arc<PageStore>,
    /// What the page was last told to show.
    view: Option<View>,
    #[cfg(feature = "full")]
    playground: Playground,
}

impl Player {
    pub fn receive(&mut self, message: Message, bytes: &[u8]) {
        match (message, &mut self.running) {
            (Message::Start(setup), _) => {
                let files: Vec<File> = wire::decode(bytes).expect("the console wrote these files");
                self.running = Some(start(&files, &setup));
            }
            (Message::RunJob(number), _) => jobs::run(number, bytes),
            (Message::JobEnded(ticket), _) => jobs::end(ticket, bytes),
            (Message::JobLost(ticket, why), _) => jobs::finish(ticket, Err(why.into())),
            (_, None) => {}
            (Message::Input(input), Some(running)) => {
                if let Some(event) = input.into_event() {
                    running.shell.send(event);
                }
            }
            (Message::Dropped(name), Some(running)) => {
                let path = Path::new("dropped").join(name);
                running.store.put(&path, bytes);
                running.shell.send(Event::Dropped(path));
            }
            #[cfg(feature = "full")]
            (Message::Playground(order), Some(running)) => {
                running.playground.obey(order, bytes, &mut running.shell);
            }
            (Message::Hidden {}, Some(running)) => running.shell.keep_game(),
            (Message::Inspect {}, Some(running)) => {
                if let Some(session) = running.shell.session() {
                    let hash = format!("{:016x}", session.screen().hash());
                    page::tell(Request::Inspected { frame: session.frame(), hash });
                }
            }
        }
    }

    pub fn tick(&mut self) {
        let Some(running) = &mut self.running else { return };
        let Running { shell, view, .. } = running;
        let samples = shell.tick();
        let samples = samples.as_ref().map_or(&[][..], |samples| samples.as_flattened());
        page::show(&shell.picture().rgba, shell.side(), samples);
        let now = View {
            fullscreen: shell.view().fullscreen,
            crt: shell.view().crt,
            wants_text: shell.wants_text(),
            language: shell.settings().language.code(),
            offers_workshop: shell.offers_workshop(),
            shows_workshop: shell.shows_workshop(),
        };
        if view.replace(now) != Some(now) {
            page::tell(Request::View(now));
        }
        #[cfg(feature = "full")]
        running.playground.report(shell);
        for (pad, rumble) in shell.take_rumbles().into_iter().enumerate() {
            if let Some(Rumble { strength, frames }) = rumble {
                page::tell(Request::Rumble(pad, (strength * 100.0).round() as u32, frames));
            }
        }
        if let Some(query) = shell.take_link_request() {
            page::tell(Request::CopyLink(&query));
        }
        if shell.take_file_request() {
            page::tell(Request::ChooseFile {});
        }
    }
}

fn start(files: &[File], setup: &Setup) -> Running {
    let store = Arc::new(PageStore::new(&setup.address));
    for (path, bytes) in files.iter().filter(|(path, _)| path.starts_with("carts/")) {
        store.put(Path::new(path), bytes);
    }
    let platform = Platform {
        store: store.clone(),
        tasks: Arc::new(PageTasks),
        kinds: KINDS,
        clocks: CLOCKS,
        build: within(files, "player/").peek("build").and_then(|hash| wire::decode(hash).ok()),
    };
    let catalog = Catalog::new(platform, shipped(files), vec!["carts".into(), OWN_CARTS.into()]);
    let game = within(files, "game/");
    let exported = game.paths().next().is_some().then(|| {
        let location = Location::Program(store.root.clone(), game.clone());
        catalog.adopt(Source::new(&catalog.platform, "game".into(), location))
    });

    let home = Home::new(Arc::new(PageStorage::new(setup.has_storage)));
    let open = |start| {
        let front_end = FrontEnd {
            catalog: catalog.clone(),
            home: home.clone(),
            language: Language::of_locale(&setup.locale),
            is_page: true,
            terminal: Rc::new(BrowserConsole),
            recorder: None,
        };
        Shell::new(start, front_end).map_err(|error| match error {
            StartError::BadOption(why) => why,
            StartError::BadReplay(fault) => fault.to_string(),
        })
    };
    // A link that makes no sense is told of, and the page then starts as if it had none.
    let linked = follow(&setup.link, exported.clone(), &catalog).and_then(open);
    let mut shell = linked.unwrap_or_else(|why| {
        let plain = exported.map_or(Start::Launcher, |game| play_alone(game, Options::default()));
        let mut shell = open(plain).expect("with no options, nothing can be refused");
        shell.send(Event::Warning(format!("the link was not followed: {why}")));
        shell
    });
    // A page always opens in its tab, whatever the settings were when it last closed.
    shell.send(Event::Fullscreen(false));
    if !setup.has_storage {
        shell.send(Event::NoStorage);
    }
    Running {
        shell,
        #[cfg(feature = "full")]
        playground: Playground::new(catalog, store.clone()),
        store,
        view: None,
    }
}

/// What the page's address asks the console to show first.
fn follow(link: &Link, exported: Option<Source>, catalog: &Catalog) -> Result<Start, String> {
    if let Some(game) = exported {
        let options = link.options()?;
        if let Ok(edition) = game.load() {
            let offers = edition.manifest.export;
            let mut paths = options.set.iter().map(|(path, _)| path);
            let sets_hidden = paths.any(|path| Choice::default().sets_hidden(&edition.rules, path));
            if !offers.rules && options.chooses_rules() || !offers.tools && sets_hidden {
                return Err("this game's rules cannot be changed".into());
            }
        }
        return Ok(play_alone(game, options));
    }
    let Some(id) = &link.game else { return Ok(Start::Launcher) };
    let source = catalog.find_id(id).map_err(|fault| fault.to_string())?;
    Ok(Start::Game {
        source,
        options: Box::new(link.options()?.asking_unless_chosen()),
        has_launcher: true,
    })
}

fn play_alone(source: Source, options: Options) -> Start {
    Start::Game { source, options: Box::new(options.asking_unless_chosen()), has_launcher: false }
}

/// The built-in games, in the page's order.
fn shipped(files: &[File]) -> Vec<Shipped> {
    let mut carts: Vec<Shipped> = Vec::new();
    for (path, _) in files {
        let Some((id, _)) = path.strip_prefix("shipped/").and_then(|rest| rest.split_once('/'))
        else {
            continue;
        };
        if carts.iter().all(|cart| cart.id != id) {
            let files = within(files, &format!("shipped/{id}/"));
            carts.push(Shipped { id: id.to_owned().leak(), files, linked: jobs::linked(id) });
        }
    }
    carts
}

fn within(files: &[File], folder: &str) -> Files {
    files
        .iter()
        .filter_map(|(path, bytes)| Some((path.strip_prefix(folder)?, &bytes[..])))
        .collect()
}
