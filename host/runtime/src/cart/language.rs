//! Reads a cart's translations, `lang/LANGUAGE.toml`.

use std::collections::BTreeMap;

use cartwheel_core::{Fault, Files, RuleText, Translation};

use super::document::{Document, Field};

pub(super) fn read(files: &Files) -> Result<BTreeMap<String, Translation>, Fault> {
    let mut translations = BTreeMap::new();
    for path in files.paths() {
        let language = path.strip_prefix("lang/").and_then(|name| name.strip_suffix(".toml"));
        if let Some(language) = language {
            translations.insert(language.to_owned(), translation(&Document::read(files, path)?)?);
        }
    }
    Ok(translations)
}

fn translation(document: &Document) -> Result<Translation, Fault> {
    let mut translation = Translation::default();
    for field in document.fields() {
        if field.name == "rules" && field.item.is_table_like() {
            for rule in field.fields()? {
                translation.rules.insert(rule.name.to_owned(), rule_text(rule)?);
            }
        } else {
            translation.text.insert(field.name.to_owned(), field.text()?);
        }
    }
    Ok(translation)
}

fn rule_text(rule: Field) -> Result<RuleText, Fault> {
    let mut text = RuleText::default();
    for field in rule.fields()? {
        match field.name {
            "label" => text.label = Some(field.text()?),
            "help" => text.help = Some(field.text()?),
            _ => return Err(field.unknown(&["label", "help"])),
        }
    }
    Ok(text)
}
