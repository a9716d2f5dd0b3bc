//! Reads `cart.toml`.

use cartwheel_core::{ButtonSetup, Fault, Files, Machine, Manifest, Offers, keys};
use cartwheel_core::{Medal, PreviewStep, Progress};
use toml_edit::{DocumentMut, Item};

use super::document::{Document, Field};

/// The newest version of the cart API, and of the formats of a cart's own files.
pub const API: i64 = 2;

const PATH: &str = "cart.toml";
const NAMES: &[&str] = &[
    "id",
    "title",
    "description",
    "author",
    "cover",
    "palette",
    "api",
    "pause_unfocused",
    "buttons",
    "export",
    "preview",
    "progress",
    "daily",
    "ask_name_once",
    "medals",
];
/// How long a tap in a `preview` lasts, in frames, and the most steps that one may have.
const TAP_FRAMES: u32 = 12;
const PREVIEW_LIMIT: usize = 1000;
const MEDAL_LIMIT: usize = 256;

/// The manifest. `name` stands in for a missing id or title.
pub fn read(files: &Files, name: &str) -> Result<Manifest, Fault> {
    let document = Document::read(files, "cart.toml")?;
    let mut fields = document.fields();
    // A newer cart should be told that it is too new, not that its new fields are unknown.
    fields.sort_by_key(|field| field.name != "api");
    let mut manifest = Manifest { id: name.into(), title: name.into(), ..Manifest::default() };
    manifest.cover = files.peek("cover.png").map(|_| "cover.png".into());
    for field in fields {
        match field.name {
            "api" => check_api(field)?,
            "id" if field.text()?.trim().is_empty() => return Err(field.fault("id is empty")),
            "id" => {
                manifest.id = field.text()?;
                manifest.declares_id = true;
            }
            "title" => manifest.title = field.text()?,
            "description" => manifest.description = field.text()?,
            "author" => manifest.author = field.text()?,
            "cover" => manifest.cover = Some(field.text()?),
            "palette" => manifest.palette = Some(field.text()?),
            "pause_unfocused" => manifest.pause_unfocused = field.boolean()?,
            "buttons" => {
                for field in field.fields()? {
                    let button = Machine::button(field.name).map_err(|why| field.fault(why))?;
                    manifest.buttons.insert(button, button_setup(field)?);
                }
            }
            "export" => manifest.export = offers(field)?,
            "preview" => manifest.preview = preview(field)?,
            "progress" => manifest.progress = Some(progress(field)?),
            "daily" => manifest.has_daily = field.boolean()?,
            "ask_name_once" => manifest.asks_name_once = field.boolean()?,
            "medals" => manifest.medals = medals(field)?,
            _ => return Err(field.unknown(NAMES)),
        }
    }
    Ok(manifest)
}

fn check_api(field: Field) -> Result<(), Fault> {
    match field.value()?.as_i64() {
        Some(1..=API) => Ok(()),
        Some(api) if api > API => Err(field
            .fault(format!("this cart needs a newer Cartwheel (api {api}; this one has {API})"))),
        _ => Err(field.expected("a whole number from 1, with no quotes")),
    }
}

fn offers(table: Field) -> Result<Offers, Fault> {
    let mut offers = Offers::default();
    for field in table.fields()? {
        match field.name {
            "tools" => offers.tools = field.boolean()?,
            "rules" => offers.rules = field.boolean()?,
            "rewind" => offers.rewind = field.boolean()?,
            _ => return Err(field.unknown(&["tools", "rules", "rewind"])),
        }
    }
    Ok(offers)
}

/// Reads words such as `a 30 left*3 +b 60 -b`: buttons to tap, hold or release, and frames to wait.
fn preview(field: Field) -> Result<Vec<PreviewStep>, Fault> {
    let button = |name: &str| Machine::button(name).map_err(|why| field.fault(why));
    let mut steps = Vec::new();
    let mut held = Vec::new();
    for word in field.text()?.split_whitespace() {
        if let Ok(frames) = word.parse() {
            steps.push(PreviewStep { button: None, held: held.clone(), frames });
        } else if let Some(name) = word.strip_prefix(['+', '-']) {
            let changed = button(name)?;
            held.retain(|other| *other != changed);
            if word.starts_with('+') {
                held.push(changed);
            }
        } else {
            let (name, count) = word.split_once('*').unwrap_or((word, "1"));
            let tap =
                PreviewStep { button: Some(button(name)?), held: held.clone(), frames: TAP_FRAMES };
            let no_count =
                |_| field.fault(format!("{word}: write a count after *, as in {name}*3"));
            let count = count.parse::<usize>().map_err(no_count)?.min(PREVIEW_LIMIT + 1);
            steps.resize(steps.len() + count, tap);
        }
        if steps.len() > PREVIEW_LIMIT {
            return Err(field.fault(format!("a preview may have {PREVIEW_LIMIT} taps and waits")));
        }
    }
    Ok(steps)
}

fn progress(table: Field) -> Result<Progress, Fault> {
    let mut progress = Progress::default();
    for field in table.fields()? {
        match field.name {
            "key" => progress.key = field.text()?,
            "label" => progress.label = field.text()?,
            "total" => progress.total = field.number()? as u32,
            _ => return Err(field.unknown(&["key", "label", "total"])),
        }
    }
    if progress.key.is_empty() || progress.total == 0 {
        return Err(table.fault("progress needs a key, and a total of 1 or more"));
    }
    Ok(progress)
}

fn medals(table: Field) -> Result<Vec<Medal>, Fault> {
    let mut medals = Vec::new();
    for entry in table.fields()? {
        let mut medal = Medal { id: entry.name.into(), ..Medal::default() };
        for field in entry.fields()? {
            match field.name {
                "title" => medal.title = field.text()?,
                "description" => medal.description = field.text()?,
                _ => return Err(field.unknown(&["title", "description"])),
            }
        }
        if medal.title.trim().is_empty() {
            return Err(entry.fault(format!("the medal {} needs a title", entry.name)));
        }
        if medals.len() == MEDAL_LIMIT {
            return Err(entry.fault(format!("a cart may have {MEDAL_LIMIT} medals")));
        }
        medals.push(medal);
    }
    Ok(medals)
}

/// What tells a new cart from every other.
#[derive(serde::Deserialize)]
pub struct Identity {
    /// Its id.
    pub id: String,
    /// Its title.
    pub title: String,
}

/// The files, with another id and title in `cart.toml`. Its comments stay.
pub fn renamed(files: &Files, identity: &Identity) -> Result<Files, Fault> {
    let text = cartwheel_core::text::decode(PATH, files.read(PATH).map_err(Fault::new)?)?;
    let parsed = text.parse::<DocumentMut>();
    let mut manifest = parsed.map_err(|error| Fault::in_file(PATH, error.message()))?;
    for (name, text) in [("id", &identity.id), ("title", &identity.title)] {
        let mut new = toml_edit::Value::from(text);
        if let Some(old) = manifest.get(name).and_then(Item::as_value) {
            *new.decor_mut() = old.decor().clone();
        }
        manifest[name] = Item::Value(new);
    }
    Ok(files.with(PATH, manifest.to_string().into_bytes()))
}

fn button_setup(button: Field) -> Result<ButtonSetup, Fault> {
    let mut setup = ButtonSetup::default();
    for field in button.fields()? {
        match field.name {
            "label" => setup.label = Some(field.text()?),
            "keys" => setup.keys[0] = Some(key_names(field)?),
            "keys1" => setup.keys[1] = Some(key_names(field)?),
            "keys2" => setup.keys[2] = Some(key_names(field)?),
            _ => return Err(field.unknown(&["label", "keys", "keys1", "keys2"])),
        }
    }
    Ok(setup)
}

fn key_names(field: Field) -> Result<Vec<String>, Fault> {
    let name = |key: &cartwheel_sdk::Value| {
        let name =
            key.as_str().ok_or_else(|| field.expected("a list of key names"))?.to_lowercase();
        keys::check(&name).map_err(|why| field.fault(why))?;
        if keys::RESERVED.contains(&name.as_str()) {
            return Err(field.fault(format!("the key \"{name}\" belongs to the console")));
        }
        Ok(name)
    };
    field.list()?.iter().map(name).collect()
}
