//! Reads the TOML files of `sdk/api`. They are our own files, so a mistake in one is a panic.

use std::sync::LazyLock;

use toml_edit::{DocumentMut, Item, Table};

/// The sections of a Lua cart's API, in the manual's order. A call's place in this order is also
/// its message's number in the protocol of Rust carts.
const CART: [&str; 13] = [
    include_str!("../sections/callbacks.toml"),
    include_str!("../sections/lua.toml"),
    include_str!("../sections/shapes.toml"),
    include_str!("../sections/camera-and-colours.toml"),
    include_str!("../sections/text.toml"),
    include_str!("../sections/images.toml"),
    include_str!("../sections/maps.toml"),
    include_str!("../sections/textures.toml"),
    include_str!("../sections/input.toml"),
    include_str!("../sections/sound.toml"),
    include_str!("../sections/rules.toml"),
    include_str!("../sections/save-data-and-scores.toml"),
    include_str!("../sections/the-console-and-the-player.toml"),
];

static TYPES: LazyLock<DocumentMut> = LazyLock::new(|| parse(include_str!("../types.toml")));

/// A parameter, result, field or value: `player?: player = 1`.
#[derive(Clone)]
pub struct Typed {
    pub name: String,
    /// Whether it may be left out.
    pub optional: bool,
    /// The Rust expression that stands in if it is left out.
    pub default: Option<String>,
    /// Its type in `types.toml`.
    pub type_name: String,
    /// Whether that type is followed by `?`, so that it may be nil.
    pub nullable: bool,
    /// Its LuaCATS type.
    pub kind: String,
}

impl Typed {
    /// Its name, followed by `?` if it may be left out.
    pub(crate) fn marked_name(&self) -> String {
        format!("{}{}", self.name, if self.optional { "?" } else { "" })
    }

    /// One of the things that `types.toml` says of its type.
    pub(crate) fn spelling(&self, key: &str) -> Option<&'static str> {
        TYPES.get(&self.type_name)?.get(key)?.as_str()
    }

    pub(crate) fn is_borrowed(&self) -> bool {
        TYPES.get(&self.type_name).is_some_and(|row| row.get("borrowed").is_some())
    }

    /// Whether Rust has it as an `Option`.
    pub(crate) fn is_option(&self) -> bool {
        self.nullable || self.optional && self.default.is_none()
    }

    /// Its type in a message.
    pub(crate) fn rust(&self) -> String {
        let plain = self.spelling("rust").unwrap_or(&self.type_name);
        if self.is_option() { format!("Option<{plain}>") } else { plain.to_owned() }
    }
}

/// One declaration, with its help text.
pub struct Entry {
    pub name: String,
    pub form: Form,
    /// Its `help` and `lua_help`.
    pub help: String,
    /// A value that has none shares the next entry's.
    pub example: Option<Example>,
    /// What the call does, unless it is bound by hand.
    pub call: Option<Call>,
}

/// The files of an example, each as its path in the cart and its text.
pub struct Example {
    /// The file that shows the entry in use: `main.lua`, or a test script.
    pub main_file: (String, String),
    pub other_files: Vec<(String, String)>,
}

pub enum Form {
    Function { parameters: Vec<Typed>, results: Vec<Typed> },
    Value(String),
}

/// A call whose code is made from the description. `README.md` explains the fields.
#[derive(Clone)]
pub struct Call {
    pub name: String,
    /// The part of its help that is true in Rust too.
    pub help: String,
    /// A method's handle comes first.
    pub parameters: Vec<Typed>,
    pub results: Vec<Typed>,
    pub run: String,
    pub reads: Option<Vec<String>>,
    pub changes: Option<Vec<String>>,
    pub cost: Option<String>,
    pub has_method: bool,
}

impl Call {
    /// Its message: `RectFill` for `gfx.rect_fill`, and `AudioPlay` for `audio.play`.
    pub(crate) fn variant(&self) -> String {
        let words = self.name.trim_start_matches("gfx.").split(['.', ':', '_']);
        words.map(|word| word[..1].to_uppercase() + &word[1..]).collect()
    }

    /// Its message, holding these expressions or types.
    pub(crate) fn message(&self, part: impl Fn(&Typed) -> String) -> String {
        let parts: Vec<String> = self.parameters.iter().map(part).collect();
        if parts.is_empty() {
            self.variant()
        } else {
            format!("{}({})", self.variant(), parts.join(", "))
        }
    }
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

impl Section {
    /// Its entries, in runs that share an example. The last entry of a run holds the example.
    pub(crate) fn groups(&self) -> Vec<&[Entry]> {
        let mut groups = Vec::new();
        for entries in [&self.callbacks, &self.builtins, &self.names] {
            groups.extend(entries.split_inclusive(|entry| entry.example.is_some()));
        }
        groups
    }
}

/// The sections that Lua carts use, in the manual's order.
pub fn cart() -> Vec<Section> {
    CART.into_iter().map(section).collect()
}

/// The sections that test scripts use.
pub fn script() -> Vec<Section> {
    vec![section(include_str!("../sections/test-scripts.toml"))]
}

/// The calls whose Lua bindings are made from the description.
pub(crate) fn lua_calls() -> Vec<Call> {
    calls(cart())
}

/// Every call that a Rust cart can make.
pub(crate) fn rust_calls() -> Vec<Call> {
    [lua_calls(), calls(vec![section(include_str!("../rust.toml"))])].concat()
}

fn calls(sections: Vec<Section>) -> Vec<Call> {
    sections.into_iter().flat_map(|section| section.names).filter_map(|entry| entry.call).collect()
}

fn parse(text: &str) -> DocumentMut {
    text.parse().unwrap_or_else(|error| panic!("sdk/api: {error}"))
}

fn section(file: &str) -> Section {
    let table = parse(file);
    let handles = texts(table.get("handles"));
    let example_path = text(table.get("example_path")).unwrap_or("main.lua".to_owned());
    let entries = |key| {
        let tables = table.get(key).and_then(Item::as_array_of_tables).into_iter().flatten();
        tables.map(|table| entry(table, &handles, &example_path)).collect()
    };
    let mut types = Vec::new();
    for (name, fields) in table.get("types").and_then(Item::as_table).into_iter().flatten() {
        let fields = texts(Some(fields)).into_iter().map(|(field, help)| (typed(&field), help));
        types.push((name.to_owned(), fields.collect()));
    }
    Section {
        title: text(table.get("title")).unwrap_or_default(),
        about: text(table.get("about")).unwrap_or_default(),
        names: entries("name"),
        callbacks: entries("callback"),
        builtins: entries("builtin"),
        aliases: texts(table.get("aliases")),
        handles,
        types,
    }
}

fn text(item: Option<&Item>) -> Option<String> {
    Some(item?.as_str()?.trim_end().replace('\r', ""))
}

/// A table whose values are all text.
fn texts(table: Option<&Item>) -> Vec<(String, String)> {
    let items = table.and_then(Item::as_table).into_iter().flatten();
    items.map(|(key, item)| (key.to_owned(), text(Some(item)).expect(key))).collect()
}

fn words(list: Option<&Item>) -> Option<Vec<String>> {
    Some(list?.as_array()?.iter().filter_map(|word| word.as_str().map(str::to_owned)).collect())
}

fn entry(item: &Table, handles: &[(String, String)], example_path: &str) -> Entry {
    let declaration = &text(item.get("declaration")).expect("every entry has a declaration");
    let shared_help = text(item.get("help")).expect(declaration);
    let help = match text(item.get("lua_help")) {
        Some(lua_help) => format!("{shared_help}\n{lua_help}"),
        None => shared_help.clone(),
    };
    let example = text(item.get("example")).map(|code| Example {
        main_file: (example_path.to_owned(), code),
        other_files: texts(item.get("files")),
    });
    let Some((name, rest)) = declaration.split_once('(') else {
        let Typed { name, kind, .. } = typed(declaration);
        return Entry { name, form: Form::Value(kind), help, example, call: None };
    };
    let (parameters, results) = rest.rsplit_once(')').expect(declaration);
    let parameters = list(parameters);
    let results = list(results.trim_start_matches(" -> "));

    let handle = handles.iter().find(|(handle, _)| name.starts_with(&format!("{handle}:")));
    let handle = handle.map(|(handle, class)| typed(&format!("{handle}: {class}")));
    let call = text(item.get("run")).map(|run| Call {
        name: name.to_owned(),
        help: shared_help,
        has_method: handle.is_none() && item.get("method").and_then(Item::as_bool) != Some(false),
        parameters: handle.into_iter().chain(parameters.clone()).collect(),
        results: results.clone(),
        run,
        reads: words(item.get("reads")),
        changes: words(item.get("changes")),
        cost: text(item.get("cost")),
    });
    let form = Form::Function { parameters, results };
    Entry { name: name.to_owned(), form, help, example, call }
}

/// Splits at the commas that are not inside a type.
fn list(text: &str) -> Vec<Typed> {
    let mut depth = 0;
    let between_items = |letter| {
        depth += i32::from(letter == '<') - i32::from(letter == '>');
        letter == ',' && depth == 0
    };
    text.split(between_items).filter(|item| !item.is_empty()).map(typed).collect()
}

fn typed(text: &str) -> Typed {
    let (name, rest) = text.trim().split_once(": ").unwrap_or_else(|| panic!("no type: {text}"));
    let (written, default) = match rest.split_once(" = ") {
        Some((written, default)) => (written, Some(default)),
        None if name == "options?" => (rest, Some("Default::default()")),
        None => (rest, None),
    };
    let mut typed = Typed {
        name: name.trim_end_matches('?').to_owned(),
        optional: name.ends_with('?'),
        default: default.map(str::to_owned),
        type_name: written.trim_end_matches('?').to_owned(),
        nullable: written.ends_with('?'),
        kind: written.to_owned(),
    };
    if let Some(lua) = typed.spelling("lua") {
        typed.kind = written.replace(&typed.type_name, lua);
    }
    typed
}
