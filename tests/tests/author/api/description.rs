//! Reads `sdk/api/*.toml`.

use toml_edit::{DocumentMut, Item, Table};

/// A parameter, result, field or value: `player?: integer`.
pub struct Typed {
    pub name: String,
    pub optional: bool,
    pub kind: String,
}

/// One declaration, with its help text.
pub struct Entry {
    pub name: String,
    pub form: Form,
    pub help: String,
}

pub enum Form {
    Function { parameters: Vec<Typed>, results: Vec<Typed> },
    Value(String),
}

pub struct Section {
    pub title: String,
    pub about: String,
    /// What the console adds to Lua.
    pub names: Vec<Entry>,
    /// What the cart defines.
    pub callbacks: Vec<Entry>,
    /// What is Lua's own, but works differently here.
    pub builtins: Vec<Entry>,
    /// Each kind of handle, with the name of its type.
    pub handles: Vec<(String, String)>,
    pub aliases: Vec<(String, String)>,
    pub types: Vec<(String, Vec<(Typed, String)>)>,
}

/// The sections that carts use, in the manual's order.
pub fn cart() -> Vec<Section> {
    let mut sections = read(include_str!("../../../../sdk/api/cart.toml"));
    sections.splice(2..2, read(include_str!("../../../../sdk/api/gfx.toml")));
    sections
}

/// The sections that test scripts use.
pub fn script() -> Vec<Section> {
    read(include_str!("../../../../sdk/api/script.toml"))
}

fn read(text: &str) -> Vec<Section> {
    let document: DocumentMut = text.parse().unwrap();
    document["section"].as_array_of_tables().unwrap().iter().map(section).collect()
}

fn section(table: &Table) -> Section {
    let text = |key| table.get(key).and_then(Item::as_str).unwrap_or_default().to_owned();
    let entries = |key| pairs(table.get(key)).into_iter().map(entry).collect();
    let fields = |item| pairs(Some(item)).into_iter().map(|(key, help)| (typed(&key), help));
    let types = table.get("types").and_then(Item::as_table).into_iter().flatten();
    Section {
        title: text("title"),
        about: text("about"),
        names: entries("names"),
        callbacks: entries("callbacks"),
        builtins: entries("builtins"),
        handles: pairs(table.get("handles")),
        aliases: pairs(table.get("aliases")),
        types: types.map(|(name, item)| (name.to_owned(), fields(item).collect())).collect(),
    }
}

fn pairs(item: Option<&Item>) -> Vec<(String, String)> {
    let pairs = item.and_then(Item::as_table).into_iter().flatten();
    pairs.map(|(key, value)| (key.to_owned(), value.as_str().unwrap().to_owned())).collect()
}

fn entry((declaration, help): (String, String)) -> Entry {
    let Some((name, rest)) = declaration.split_once('(') else {
        let Typed { name, kind, .. } = typed(&declaration);
        return Entry { name, form: Form::Value(kind), help };
    };
    let (parameters, results) = rest.split_once(')').unwrap();
    let (parameters, results) = (list(parameters), list(results.trim_start_matches(" -> ")));
    Entry { name: name.to_owned(), form: Form::Function { parameters, results }, help }
}

fn list(text: &str) -> Vec<Typed> {
    let mut depth = 0;
    let between_items = |letter| {
        depth += i32::from(letter == '<') - i32::from(letter == '>');
        letter == ',' && depth == 0
    };
    text.split(between_items).filter(|item| !item.is_empty()).map(typed).collect()
}

fn typed(text: &str) -> Typed {
    let (name, kind) = text.trim().split_once(": ").unwrap_or_else(|| panic!("no type: {text}"));
    let optional = name.ends_with('?');
    Typed { name: name.trim_end_matches('?').to_owned(), optional, kind: kind.to_owned() }
}
