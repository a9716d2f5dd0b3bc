//! Finds slips: things that an author wrote in a cart's TOML files, but that can do nothing.
//!
//! A cart with slips loads and plays. Only `cartwheel check` fails it.

use cartwheel_core::{Fault, Files, Player};
use cartwheel_sdk::Button;

use super::document::{Document, Field};
use super::language;
use crate::paths::affects_play;
use crate::{rules, sounds};

const MANIFEST: &str = "cart.toml";

/// Every slip in a cart, or else the fault that keeps its files from loading.
pub fn find(files: &Files) -> Result<Vec<Fault>, Fault> {
    let mut slips = Vec::new();
    note_manifest_slips(&Document::read(files, MANIFEST)?, &mut slips)?;
    let book = rules::read_noting_slips(files, &mut slips)?;
    sounds::load_noting_slips(files, &mut slips)?;
    for path in files.paths() {
        match language::language_of(path) {
            Some(code) if Player::LANGUAGES.contains(&code) => {
                language::note_slips(&Document::read(files, path)?, &book, &mut slips)?;
            }
            Some(_) => {
                let known = Player::LANGUAGES.map(|code| format!("lang/{code}.toml")).join(" and ");
                let message = format!("no player will see this; the console reads only {known}");
                slips.push(Fault::in_file(path, message));
            }
            None => slips.extend(misnamed(path, files)),
        }
    }
    Ok(slips)
}

fn note_manifest_slips(document: &Document, slips: &mut Vec<Fault>) -> Result<(), Fault> {
    let blank = |field: Field| {
        let is_blank = field.item.as_str().is_some_and(|text| text.trim().is_empty());
        is_blank.then(|| field.fault(format!("{} is empty; fill it in or remove it", field.name)))
    };
    for field in document.fields() {
        if field.name == "title" {
            slips.extend(blank(field));
        }
        if field.name != "buttons" {
            continue;
        }
        for button in field.fields()? {
            let is_mouse =
                matches!(Button::named(button.name), Some(Button::MouseLeft | Button::MouseRight));
            for setting in button.fields()? {
                slips.extend(blank(setting));
                if is_mouse && setting.name.starts_with("keys") {
                    slips.push(setting.fault(format!("no key can work {}", button.name)));
                }
            }
        }
    }
    Ok(())
}

/// The complaint about a file whose name is nearly that of one which the cart lacks.
fn misnamed(path: &str, files: &Files) -> Option<Fault> {
    // Notepad adds `.txt` to a name, and Windows hides it.
    let lower = path.to_lowercase();
    let name = lower.strip_suffix(".txt").unwrap_or(&lower);
    if !name.ends_with(".toml") || !affects_play(name) {
        return None;
    }
    let stem = name.rsplit('/').next()?.split(['.', '-', '_']).next()?;
    let meant = if Player::LANGUAGES.contains(&stem) {
        format!("lang/{stem}.toml")
    } else {
        let mut known = [MANIFEST, rules::PATH, sounds::FILE].into_iter();
        known.find(|known| strsim::osa_distance(name, known) <= 1)?.to_owned()
    };
    let message = format!("the console does not read this file; did you mean \"{meant}\"?");
    files.get(&meant).is_none().then(|| Fault::in_file(path, message))
}
