//! The console's half of the playground. The other half is `host/web/playground`, whose `orders.ts` has
//! the same lists of orders and news.
//!
//! The page keeps the player's carts, and puts their files into the store. An order names a cart by its
//! path in the page, such as `own/bees`, or by its id if it is built in.

mod sharing;
mod starting;

use std::path::Path;
use std::sync::Arc;

use cartwheel_core::Fault;
use cartwheel_formats::manifest::Identity;
use cartwheel_formats::paths::CARGO_MANIFEST;
use cartwheel_runtime::cart::Source;
use cartwheel_runtime::catalog::{Catalog, Listing};
use cartwheel_shell::{Language, Shell};
use serde::{Deserialize, Serialize};

use crate::page::{self, Request};
use crate::store::PageStore;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    /// Sets the file at this path to the bytes that follow.
    Put(String),
    Remove(String),
    /// Asks for [`News::Listed`] about this cart, and then about each one in the launcher.
    List(String),
    /// Writes a copy of a cart into a new folder. Without an identity it keeps the one that it has.
    Create {
        from: String,
        folder: String,
        identity: Option<Identity>,
    },
    /// Goes on with this cart's newest game.
    Open(String),
    /// Goes on with the game in progress, in a copy of its cart.
    Copy {},
    Restart {},
    Launcher {},
    Workshop(bool),
    /// Asks for [`News::Pack`].
    Pack(String),
    /// Asks for [`News::Page`].
    Page(String),
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub enum News<'a> {
    /// The game in progress is not what it was, or there is none.
    Playing(Option<&'a Playing>),
    /// The bytes are the cart's cover, as a PNG.
    Listed { cart: &'a str, title: &'a str, description: &'a str, is_lua: bool },
    /// The bytes are a pack. If its cart does not load, this says why.
    Pack { fault: Option<String> },
    /// The bytes are the files for a page, which is to show this title and cover.
    Page { title: &'a str, cover: Vec<u8> },
    /// The order was not carried out, for this reason.
    Refused(String),
}

/// What the playground shows of the game in progress.
#[derive(PartialEq, Serialize)]
pub struct Playing {
    cart: String,
    title: String,
    is_lua: bool,
    /// Why the last edit was not taken, and what has stopped the game.
    problems: Vec<Problem>,
}

#[derive(PartialEq, Serialize)]
struct Problem {
    file: String,
    line: Option<u32>,
    message: String,
    stack: Vec<String>,
}

impl Problem {
    fn of(fault: &Fault) -> Self {
        Self {
            file: fault.file.clone(),
            line: fault.line.filter(|_| !fault.is_in_old_code()),
            message: fault.message.clone(),
            stack: fault.stack.clone(),
        }
    }
}

pub struct Playground {
    catalog: Catalog,
    store: Arc<PageStore>,
    /// Whether the page has a playground, as its first order shows. An exported game has none.
    is_in_use: bool,
    /// What the page was last told.
    playing: Option<Playing>,
}

impl Playground {
    pub fn new(catalog: Catalog, store: Arc<PageStore>) -> Self {
        Self { catalog, store, is_in_use: false, playing: None }
    }

    pub fn obey(&mut self, order: Order, bytes: &[u8], shell: &mut Shell) {
        self.is_in_use = true;
        if let Err(fault) = self.carry_out(order, bytes, shell) {
            tell(News::Refused(fault.to_string()), &[]);
        }
    }

    /// Tells the page about the game, if there is anything new to tell.
    pub fn report(&mut self, shell: &mut Shell) {
        if !self.is_in_use {
            return;
        }
        let playing = shell.game().map(|game| {
            let mut problems: Vec<_> =
                game.load_error().into_iter().chain(game.fault()).map(Problem::of).collect();
            problems.dedup();
            let title = game.edition().map_or(&game.source().name, |cart| &cart.manifest.title);
            Playing {
                cart: self.name_of(game.source()),
                title: title.clone(),
                is_lua: game.files().peek(CARGO_MANIFEST).is_none(),
                problems,
            }
        });
        if playing != self.playing {
            tell(News::Playing(playing.as_ref()), &[]);
            self.playing = playing;
        }
    }

    fn carry_out(&self, order: Order, bytes: &[u8], shell: &mut Shell) -> Result<(), Fault> {
        match order {
            Order::Put(path) => self.store.put(Path::new(&path), bytes),
            Order::Remove(path) => self.store.remove(Path::new(&path)),
            Order::List(first) => {
                let first = Listing::of(self.find(&first)?);
                for listing in [first].into_iter().chain(self.catalog.list()) {
                    self.tell_of(&listing, shell.settings().language);
                }
            }
            Order::Create { from, folder, identity } => {
                starting::create(&self.find(&from)?, Path::new(&folder), identity.as_ref())?;
            }
            Order::Open(cart) => shell.continue_cart(self.find(&cart)?),
            Order::Copy {} => shell.continue_in_copy(),
            Order::Restart {} => shell.restart_game(),
            Order::Launcher {} => shell.show_launcher(),
            Order::Workshop(is_shown) => shell.show_workshop(is_shown),
            Order::Pack(cart) => sharing::send_pack(&self.find(&cart)?)?,
            Order::Page(cart) => sharing::send_page(&self.find(&cart)?)?,
        }
        Ok(())
    }

    fn find(&self, cart: &str) -> Result<Source, Fault> {
        self.catalog.shipped(cart).map_or_else(|| self.catalog.at(Path::new(cart)), Ok)
    }

    fn name_of(&self, source: &Source) -> String {
        let path = source.path().and_then(|path| path.strip_prefix(&self.store.root).ok());
        path.map_or(source.name.clone(), |path| path.to_string_lossy().into_owned())
    }

    fn tell_of(&self, listing: &Listing, language: Language) {
        let translation = listing.translations.get(language.code()).cloned().unwrap_or_default();
        let package = listing.source.read_only(&[CARGO_MANIFEST]).unwrap_or_default();
        let news = News::Listed {
            cart: &self.name_of(&listing.source),
            title: translation.translate(&listing.manifest.title),
            description: translation.translate(&listing.manifest.description),
            is_lua: package.peek(CARGO_MANIFEST).is_none(),
        };
        tell(news, &cover_png(listing.cover.as_deref()));
    }
}

fn tell(news: News, bytes: &[u8]) {
    page::ask(Request::Playground(news), bytes);
}

/// A cart's cover, or the console's icon if the file is missing or is no picture.
fn cover_png(file: Option<&[u8]>) -> Vec<u8> {
    file.and_then(cartwheel_shell::cover).unwrap_or_else(cartwheel_shell::icon).to_png()
}
