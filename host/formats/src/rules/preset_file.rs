//! A preset as a file of its own, which one player gives to another.
//!
//! It reads like a section of `[presets]`, with one more line that says what it is for.

use cartwheel_core::{Choice, Fault, Files, Manifest, RuleBook};
use cartwheel_sdk::Value;
use toml_edit::Key;

use super::presets::EXTENDS;
use super::setting_text;
use crate::document::{Document, Field};

const HEADER: &str = "cartwheel";
const VERSION: i64 = 1;
const NAME_LIMIT: usize = 32;

/// A preset's file, as it was found.
#[derive(Clone, Debug, PartialEq)]
pub struct PresetFile {
    /// The file's own name, for messages.
    file: String,
    files: Files,
    /// What the preset is called.
    pub name: String,
    /// The id of the cart that it is for, if it says.
    pub cart: Option<String>,
}

impl PresetFile {
    /// The most bytes that such a file may have.
    pub const BYTE_LIMIT: usize = 256 << 10;

    /// Reads as much of a file as can be read without its cart.
    pub fn read(file: &str, bytes: &[u8]) -> Result<Self, Fault> {
        let files = Files::from_iter([(file, bytes)]);
        let document = Document::read(&files, file)?;
        let stem = file.rsplit('/').next().unwrap_or(file).trim_end_matches(".toml");
        let mut preset = Self { file: file.to_owned(), files, name: stem.to_owned(), cart: None };
        let header = document.fields().into_iter().find(|field| field.name == HEADER);
        let mut fields = header.map_or(Ok(Vec::new()), |header| header.fields())?;
        // A newer file should be told that it is too new, not that its new fields are unknown.
        fields.sort_by_key(|field| field.name != "version");
        for field in fields {
            match field.name {
                "version" if field.number()? > VERSION as f64 => {
                    return Err(field.fault("this preset is from a newer Cartwheel"));
                }
                "version" => {}
                "cart" => preset.cart = Some(field.text()?),
                "name" => preset.name = field.text()?,
                _ => return Err(field.unknown(&["version", "cart", "name"])),
            }
        }
        let letters = preset.name.trim().chars().filter(|letter| !letter.is_control());
        preset.name = letters.take(NAME_LIMIT).collect();
        Ok(preset)
    }

    /// The rules that it stands for, if all of them fit the cart.
    pub fn choice(&self, manifest: &Manifest, book: &RuleBook) -> Result<Choice, Fault> {
        // With no declared id, a cart goes by its folder's name, which differs from player to player.
        if let Some(cart) = self.cart.as_ref().filter(|_| manifest.declares_id)
            && *cart != manifest.id
        {
            let message = format!("this preset is for {cart}, not {}", manifest.id);
            return Err(Fault::in_file(&self.file, message));
        }
        let document = Document::read(&self.files, &self.file)?;
        let mut fields = document.fields();
        if fields.is_empty() {
            return Err(Fault::in_file(&self.file, "there is no preset in this file"));
        }
        fields.retain(|field| field.name != HEADER);
        let mut choice = Choice::default();
        if let Some(place) = fields.iter().position(|field| field.name == EXTENDS) {
            let link = fields.remove(place);
            choice = choice.with_preset(book, &link.text()?).map_err(|why| link.fault(why))?;
        }
        for field in fields {
            set(&mut choice, field, field.name, book)?;
        }
        Ok(choice)
    }

    /// The text of the file for a choice of rules.
    pub fn write(name: &str, manifest: &Manifest, choice: &Choice) -> String {
        let quoted = |text: &str| setting_text(&Value::Text(text.to_owned()));
        let mut text =
            String::from("# A Cartwheel preset. Drop this file on the game to play it.\n");
        text += &format!(
            "{HEADER} = {{ version = {VERSION}, cart = {}, name = {} }}\n{EXTENDS} = {}\n",
            quoted(&manifest.id),
            quoted(name),
            quoted(&choice.preset),
        );
        for (path, value) in &choice.overrides {
            text += &format!("{} = {}\n", Key::new(path), setting_text(value));
        }
        text
    }
}

fn set(choice: &mut Choice, field: Field, path: &str, book: &RuleBook) -> Result<(), Fault> {
    if !field.is_written_by_field() {
        return choice.set(book, path, field.value()?).map_err(|why| field.fault(why));
    }
    choice.rule_at(book, path).map_err(|why| field.fault(why))?;
    for inner in field.fields()? {
        set(choice, inner, &format!("{path}.{}", inner.name), book)?;
    }
    Ok(())
}
