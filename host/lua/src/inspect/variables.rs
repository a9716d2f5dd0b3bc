//! The top of the tree: globals, file-level locals and modules, and how the prompt reaches each.

use std::collections::BTreeSet;

use cartwheel_core::Edition;
use cartwheel_core::inspection::{COUNT_LIMIT, Key};
use cartwheel_sdk::Value;

use super::{Entry, Place, key_of, spelling};
use crate::graph::Graph;
use crate::vm::{Lua, Val};
use crate::{package, prompt, world};

pub struct Variables<'a> {
    pub lua: &'a Lua,
    pub globals: Val<'a>,
    /// A cart that loads too much to record has none, and then no locals are in reach.
    initial: Option<&'a Graph<'a>>,
    edition: &'a Edition,
}

impl<'a> Variables<'a> {
    pub fn new(lua: &'a Lua, initial: Option<&'a Graph<'a>>, edition: &'a Edition) -> Self {
        Self { lua, globals: world::globals(lua), initial, edition }
    }

    pub fn main(&self) -> &'a str {
        &self.edition.main
    }

    /// The main file's locals and the cart's own globals, then its other files, then the functions.
    pub(super) fn at_top(&self) -> Vec<Entry<'a>> {
        let template = self.lua.registry().field("template");
        let mut entries = self.locals(self.main());
        for (key, value) in self.globals.sorted_entries() {
            // Each load has its own copy of the console's tables, so those go by their names.
            let given = self.lua.get(template, key);
            let is_given = given == value || given.is_table() && value.is_table();
            if !is_given && key.as_str() != Some("package") {
                entries.push(self.global(key, value));
            }
        }
        let modules = world::current(self.lua).field("modules").sorted_entries();
        entries.extend(modules.into_iter().filter_map(|(file, _)| self.file(file.as_str()?)));
        sorted(entries)
    }

    pub(super) fn of_file(&self, file: &str) -> Vec<Entry<'a>> {
        let mut entries = self.locals(file);
        // Most modules return one of their locals, which need not be listed twice.
        let module = self.module(file).filter(|module| {
            let is_module = |entry: &Entry| value_of(entry) == value_of(module);
            value_of(module) != Val::from(true) && !entries.iter().any(is_module)
        });
        entries.extend(module);
        sorted(entries)
    }

    /// One of the cart's own files that has been required.
    pub(super) fn file(&self, file: &str) -> Option<Entry<'a>> {
        self.edition.files.peek(file)?;
        let modules = world::current(self.lua).field("modules");
        let file = modules.entries().find_map(|(key, _)| key.as_str().filter(|it| *it == file))?;
        Some(Entry { key: Key::File(file.into()), place: Place::File(file), code: None })
    }

    pub(super) fn module(&self, file: &str) -> Option<Entry<'a>> {
        let value = world::current(self.lua).field("modules").field(file);
        let entry =
            Entry { key: Key::Module, place: Place::Value(value), code: self.loaded(value) };
        (!value.is_nil()).then_some(entry)
    }

    pub(super) fn local(&self, file: &str, name: &str) -> Option<Entry<'a>> {
        let initial = self.initial?;
        let (_, local) = initial.locals_named(name).into_iter().rfind(|(own, _)| *own == file)?;
        let value = self.lua.upvalue(local).1;
        let is_global = || !self.globals.field(name).is_nil();
        let meant = prompt::local_named(initial, self.edition, name, is_global);
        let is_meant = meant.is_some_and(|it| self.lua.variable(it) == self.lua.variable(local));
        // Many modules have a local called `M`, and the prompt reaches only one by that name.
        let code = if is_meant { Some(name.into()) } else { self.loaded(value) };
        Some(Entry { key: Key::Local(name.into()), place: Place::Value(value), code })
    }

    pub(super) fn global(&self, key: Val, value: Val<'a>) -> Entry<'a> {
        let code = match key.as_str().filter(|name| spelling::is_name(name)) {
            Some(name) if !self.is_hidden(name) => Some(name.into()),
            _ => spelling::indexed("_ENV", &key_of(key)),
        };
        Entry { key: key_of(key), place: Place::Value(value), code }
    }

    fn locals(&self, file: &str) -> Vec<Entry<'a>> {
        let all = self.initial.iter().flat_map(|initial| &initial.locals);
        let own = all.filter(|local| *local.file == *file);
        let names: BTreeSet<_> = own.filter_map(|local| local.name.as_str()).collect();
        names.into_iter().filter_map(|name| self.local(file, name)).collect()
    }

    /// Whether a local of the main file hides the global of this name.
    fn is_hidden(&self, name: &str) -> bool {
        let local = |initial| prompt::local_named(initial, self.edition, name, || true);
        self.initial.and_then(local).is_some()
    }

    /// How the prompt reaches a table through `package.loaded`, if it does.
    fn loaded(&self, table: Val) -> Option<String> {
        let [loaded, _] = package::lists(world::current(self.lua));
        let (name, _) = loaded.entries().find(|(_, it)| *it == table && table.is_table())?;
        let is_in_reach = self.globals.field("package").field("loaded") == loaded;
        spelling::indexed("_ENV.package.loaded", &key_of(name)).filter(|_| is_in_reach)
    }
}

fn value_of<'a>(entry: &Entry<'a>) -> Val<'a> {
    if let Place::Value(value) = entry.place { value } else { Val::NIL }
}

/// Whether a value is a function, or a table of nothing else, as most modules are.
fn is_code(value: Val) -> bool {
    let mut fields = value.entries().map(|(_, field)| field).take(COUNT_LIMIT).peekable();
    value.is_function() || fields.peek().is_some() && fields.all(Val::is_function)
}

/// Data by name, then files, then code.
fn sorted(mut entries: Vec<Entry>) -> Vec<Entry> {
    entries.sort_by_cached_key(|entry| {
        let name = match &entry.key {
            Key::Local(name) | Key::File(name) | Key::Plain(Value::Text(name)) => name.as_str(),
            _ => "",
        };
        // Constants are spelt in capitals, and are seldom what somebody has come to look at.
        let is_constant = name.starts_with(char::is_uppercase);
        let is_file = matches!(entry.place, Place::File(_));
        (is_code(value_of(entry)), is_file, is_constant, name.to_owned())
    });
    entries
}
