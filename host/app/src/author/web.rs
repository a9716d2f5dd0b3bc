//! `cartwheel export` for a browser, and `cartwheel site`.

use std::collections::BTreeMap;
use std::path::Path;

use cartwheel_core::{Fault, Files};
use cartwheel_formats::pack;
use cartwheel_formats::paths::{CARGO_MANIFEST, extension};
use cartwheel_native::outputs;
use cartwheel_native::overwrite::{OutputKind, OverwriteGuard, PAGE_ZIP_COMMENT};
use cartwheel_runtime::cart::pack::stand_alone;
use cartwheel_runtime::cart::{Source, without_strays};
use cartwheel_runtime::rust::sources;
use cartwheel_runtime::sharing::{loaded, needed_for_play, tried_pack};

use super::page::Page;
use super::share::{is_rust, report};
use crate::embedded::MANUAL;

const NO_RUST: &str = "a page cannot hold this Rust cart: it has no compiler, so the only Rust that \
                       it runs is that of the console's own games. Export it as a program instead";

/// Whether a file of this name is a page, or a zip of one.
pub(super) fn is_for_browser(output: &Path) -> bool {
    matches!(extension(&output.to_string_lossy()).as_str(), "html" | "htm" | "zip")
}

/// Writes a page that plays a cart, and returns what to tell its author.
pub(super) fn export(
    source: &Source,
    output: &Path,
    guard: &mut OverwriteGuard,
) -> Result<String, Fault> {
    let is_zip = extension(&output.to_string_lossy()) == "zip";
    guard.check(output, if is_zip { OutputKind::PageZip } else { OutputKind::Page })?;
    let files = played_files(source)?;
    let edition = loaded(source, &files)?;

    let mut page = Page::default();
    page.add_folder("game", &files);
    page.offers_tools = edition.manifest.export.tools;
    if is_rust(&files) {
        // The player tells which linked game to run by comparing its source.
        let code = sources(&files);
        for cart in source.shipped.iter().filter(|cart| sources(&cart.files) == code) {
            page.add_folder(&format!("shipped/{}", cart.id), &code);
        }
    }
    let cover = edition.manifest.cover.as_ref().and_then(|path| files.read(path).ok());
    let cover =
        cover.and_then(|file| cartwheel_shell::cover(file)).unwrap_or_else(cartwheel_shell::icon);
    let mut bytes = page.finish(&edition.manifest.title, &cover);
    if is_zip {
        bytes = pack::zip(&Files::from_iter([("index.html", bytes)]), PAGE_ZIP_COMMENT)?;
    }
    outputs::save(output, &bytes)?;
    Ok(report(output, bytes.len(), files.paths(), &[]))
}

/// Writes a launcher with the built-in games, these carts and the playground, and the manual beside
/// it. Returns what to tell its author.
pub fn site(
    built_in: &[Source],
    named: &[Source],
    folder: &Path,
    guard: &mut OverwriteGuard,
) -> Result<String, Fault> {
    let output = folder.join("index.html");
    guard.check(&output, OutputKind::Page)?;
    let manual = folder.join("manual");
    guard.check_manual(&manual)?;
    for (path, _) in MANUAL.iter().filter(|(path, _)| extension(path) == "html") {
        guard.check(&manual.join(path), OutputKind::Page)?;
    }
    let mut page = Page::default();
    let mut listed = Vec::new();
    for game in built_in {
        // Within Cartwheel's own source, a built-in game's folder stands for the game.
        let edited = named.iter().find(|cart| cart.is_built_in && cart.name == game.name);
        page.add_folder(&format!("shipped/{}", game.name), &played_files(edited.unwrap_or(game))?);
        listed.push(game.name.clone());
    }

    // A pack's name tells its saves apart, so it comes from the id and stays the same in each build.
    let mut packs = BTreeMap::new();
    for cart in named.iter().filter(|cart| !cart.is_built_in) {
        let in_cart = |fault: Fault| Fault::new(format!("{}: {fault}", shown(cart)));
        let files = played_files(cart).map_err(in_cart)?;
        if is_rust(&files) {
            let why = "a site has this game's Rust code already. Export a page of its own for it";
            return Err(in_cart(Fault::new(why)));
        }
        let id = cart.manifest(&files)?.id;
        if let Some(other) = packs.insert(id.clone(), cart) {
            let why = format!("{} has the id \"{id}\" too; give each its own", shown(other));
            return Err(in_cart(Fault::in_file("cart.toml", why)));
        }
        page.add(format!("carts/{}.cart", file_name(&id)), &pack::write(&files)?);
        listed.extend(files.paths().map(|path| format!("{id}/{path}")));
    }
    let bytes = page.finish("Cartwheel", &cartwheel_shell::icon());
    outputs::save(&output, &bytes)?;
    // The index comes first, since the next run knows the folder by it.
    let (index, others): (Vec<_>, Vec<_>) =
        MANUAL.iter().partition(|(path, _)| *path == "index.html");
    for (path, bytes) in index.into_iter().chain(others) {
        outputs::save(&manual.join(path), bytes)?;
    }
    let report = report(&output, bytes.len(), listed.iter().map(String::as_str), &[]);
    Ok(format!("{report}\nWrote the manual in {}", manual.display()))
}

/// The files that the cart needs to play. For a built-in Rust game, its source says which that is.
pub(super) fn played_files(source: &Source) -> Result<Files, Fault> {
    let mut files = source.read()?;
    if !is_rust(&files) {
        (_, files) = tried_pack(source)?;
    } else if source.needs_build(&files) {
        return Err(Fault::in_file(CARGO_MANIFEST, NO_RUST));
    } else {
        files = stand_alone(source, &without_strays(&files))?;
    }
    Ok(needed_for_play(&files).with_all(&sources(&files)))
}

fn shown(cart: &Source) -> String {
    let name = cart.path().and_then(Path::file_name);
    name.map_or(cart.name.clone(), |name| name.to_string_lossy().into_owned())
}

/// An id can be any text, such as `../x`. Different ids get different names.
fn file_name(id: &str) -> String {
    let mut name = String::new();
    for letter in id.chars() {
        if letter.is_alphanumeric() || "-_".contains(letter) {
            name.push(letter);
        } else {
            name += &format!("+{:x}+", u32::from(letter));
        }
    }
    name
}
