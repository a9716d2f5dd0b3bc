//! Reads the `[presets]` of `rules.toml`.

use std::collections::BTreeMap;

use cartwheel_core::rules::{DEFAULT_PRESET, Preset};
use cartwheel_core::{Fault, RuleBook, suggest_or_list};
use cartwheel_sdk::Value;

use super::rule_named;
use crate::document::Field;

/// The key that names the preset to start from, unless the cart has a rule of that name.
pub(super) const EXTENDS: &str = "extends";
/// How many presets may stand on one another.
const DEPTH_LIMIT: usize = 32;

/// Every preset, each with the values of the one that it extends under its own.
pub(super) fn read(
    sections: &[Field],
    book: &RuleBook,
    slips: &mut Vec<Fault>,
) -> Result<Vec<Preset>, Fault> {
    let by_name: BTreeMap<&str, Field> = sections.iter().map(|it| (it.name, *it)).collect();
    if let Some(section) = by_name.get(DEFAULT_PRESET) {
        return Err(section.fault("the default preset is the top of the file; pick another name"));
    }
    let mut done = BTreeMap::from([(
        DEFAULT_PRESET,
        Preset { name: DEFAULT_PRESET.to_owned(), ..Preset::default() },
    )]);
    for section in sections {
        // A preset may extend one further down the file, so its line is read from the far end.
        let mut parent = DEFAULT_PRESET;
        for ancestor in line_of(*section, &by_name, book)?.into_iter().rev() {
            if !done.contains_key(ancestor.name) {
                done.insert(ancestor.name, preset(ancestor, &done[parent], book, slips)?);
            }
            parent = ancestor.name;
        }
    }
    Ok(sections.iter().filter_map(|section| done.remove(section.name)).collect())
}

/// A preset, the one that it extends, and so on.
fn line_of<'a>(
    section: Field<'a>,
    by_name: &BTreeMap<&str, Field<'a>>,
    book: &RuleBook,
) -> Result<Vec<Field<'a>>, Fault> {
    let mut line = vec![section];
    loop {
        let fields = line[line.len() - 1].fields()?;
        let Some(link) = fields.iter().find(|field| is_link(field, book)) else { return Ok(line) };
        let name = link.text()?;
        if name == DEFAULT_PRESET {
            return Ok(line);
        }
        let Some(parent) = by_name.get(name.as_str()) else {
            let hint = suggest_or_list(&name, "presets", by_name.keys());
            return Err(link.fault(format!("no preset \"{name}\"{hint}")));
        };
        if let Some(start) = line.iter().position(|earlier| earlier.name == name) {
            let ring: Vec<_> = line[start..].iter().map(|preset| preset.name).collect();
            let ring = ring.join(" extends ");
            return Err(link.fault(format!("these presets go round: {ring} extends {name}")));
        }
        if line.len() == DEPTH_LIMIT {
            return Err(link.fault(format!("at most {DEPTH_LIMIT} presets may extend one another")));
        }
        line.push(*parent);
    }
}

fn is_link(field: &Field, book: &RuleBook) -> bool {
    field.name == EXTENDS && book.find(EXTENDS).is_none()
}

fn preset(
    section: Field,
    parent: &Preset,
    book: &RuleBook,
    slips: &mut Vec<Fault>,
) -> Result<Preset, Fault> {
    let mut values = parent.values.clone();
    for field in section.fields()?.into_iter().filter(|field| !is_link(field, book)) {
        let rule = rule_named(&field, field.name, book)?;
        let mut value = values.get(&rule.name).unwrap_or(&rule.default).clone();
        // A key in quotes, such as "hero.speed", names a field too.
        let old = rule.field(&value, field.name).map_err(|why| field.fault(why))?.default;
        rule.set_part(&mut value, field.name, merge(&old, field, field.name, slips)?);
        values.insert(rule.name.clone(), rule.admit(value).map_err(|why| field.fault(why))?);
    }
    Ok(Preset { name: section.name.to_owned(), extends: parent.name.clone(), values })
}

/// What a preset's `field` makes of `base`, the value of the rule or rule's field at `path`.
fn merge(base: &Value, field: Field, path: &str, slips: &mut Vec<Fault>) -> Result<Value, Fault> {
    if !field.is_written_by_field() {
        return field.value();
    }
    let known = match base {
        Value::Table(known) => known.as_slice(),
        _ => &[],
    };
    let mut merged = known.to_vec();
    for part in field.fields()? {
        let name = part.name;
        match known.iter().position(|(key, _)| key.as_str() == Some(name)) {
            Some(at) => merged[at].1 = merge(&known[at].1, part, &format!("{path}.{name}"), slips)?,
            None => {
                let names = known.iter().filter_map(|(key, _)| key.as_str());
                let hint = suggest_or_list(name, "fields", names);
                slips.push(part.fault(format!("{path} has no field \"{name}\"{hint}")));
                merged.push((Value::Text(name.to_owned()), part.value()?));
            }
        }
    }
    Ok(Value::Table(merged))
}
