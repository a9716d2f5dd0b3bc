//! Reads a cart's translations, `lang/LANGUAGE.toml`.

use std::collections::BTreeMap;

use cartwheel_core::{Choice, Fault, Files, RuleBook, RuleText, Translation};

use super::document::{Document, Field};

/// Every translation, by language.
pub fn read(files: &Files) -> Result<BTreeMap<String, Translation>, Fault> {
    let mut translations = BTreeMap::new();
    for path in files.paths() {
        if let Some(language) = language_of(path) {
            translations.insert(language.to_owned(), translation(&Document::read(files, path)?)?);
        }
    }
    Ok(translations)
}

/// The language that a file is read as, if it is a translation.
pub(super) fn language_of(path: &str) -> Option<&str> {
    path.strip_prefix("lang/")?.strip_suffix(".toml")
}

/// Adds the lines of a translation that no player will see to `slips`.
pub(super) fn note_slips(
    document: &Document,
    book: &RuleBook,
    slips: &mut Vec<Fault>,
) -> Result<(), Fault> {
    let empty = |field: Field| {
        let message = format!("\"{}\" is empty, so the English text shows", field.name);
        (field.item.as_str() == Some("")).then(|| field.fault(message))
    };
    for field in document.fields() {
        if !is_rules_section(field) {
            slips.extend(empty(field));
            continue;
        }
        for rule in field.fields()? {
            if let Err(why) = Choice::default().rule_at(book, rule.name) {
                slips.push(rule.fault(why));
            }
            slips.extend(rule.fields()?.into_iter().filter_map(empty));
        }
    }
    Ok(())
}

fn translation(document: &Document) -> Result<Translation, Fault> {
    let mut translation = Translation::default();
    for field in document.fields() {
        if is_rules_section(field) {
            for rule in field.fields()? {
                translation.rules.insert(rule.name.to_owned(), rule_text(rule)?);
            }
        } else if let Some(text) = translated(field)? {
            translation.text.insert(field.name.to_owned(), text);
        }
    }
    Ok(translation)
}

/// The word "rules" can be translated too.
fn is_rules_section(field: Field) -> bool {
    field.name == "rules" && field.item.is_table_like()
}

fn rule_text(rule: Field) -> Result<RuleText, Fault> {
    let mut text = RuleText::default();
    for field in rule.fields()? {
        match field.name {
            "label" => text.label = translated(field)?,
            "help" => text.help = translated(field)?,
            _ => return Err(field.unknown(&["label", "help"])),
        }
    }
    Ok(text)
}

/// Translators leave a line empty until they get to it.
fn translated(field: Field) -> Result<Option<String>, Fault> {
    Ok(Some(field.text()?).filter(|text| !text.is_empty()))
}
