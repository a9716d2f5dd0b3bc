//! Which files a cart's strings could name.
//!
//! A lone Lua file may lie among a person's other things, and a cart's folder may hold stray music or
//! data. Those must not end up in its packs. So such a file counts only if one of the cart's strings
//! could name it: whole, or as the start of a path that the code completes, as in `"level" .. n`.

use std::collections::BTreeSet;

use cartwheel_core::{Files, text};
use cartwheel_formats::paths::{extension, is_map, is_sound, must_be_named};

/// A longer string in a map is its cells.
const PATH_LIMIT: usize = 1024;

/// A cart's files, without those that have to be named and are not.
pub fn without_strays(files: &Files) -> Files {
    let mut strays = BTreeSet::from_iter(files.paths().filter(|path| must_be_named(path)));
    if strays.is_empty() {
        return files.clone();
    }
    let mut mentions = Mentions::default();
    let mut unread = Vec::from_iter(files.paths().filter(|path| !must_be_named(path)));
    // A map that is named can name more.
    while !unread.is_empty() {
        for path in unread {
            mentions.read(path, files.peek(path).map_or(&[], |bytes| bytes));
        }
        unread = strays.extract_if(.., |path| mentions.could_name(path)).collect();
    }
    files.only(|path| !strays.contains(path))
}

/// The strings in a cart's code, settings and maps. All are folded to lower case, so that a file in the
/// wrong case is found and the error can name it.
#[derive(Default)]
pub(super) struct Mentions {
    strings: BTreeSet<String>,
    /// The strings that the code is seen to add to.
    continued: BTreeSet<String>,
}

impl Mentions {
    /// Takes in the strings of one of the cart's files.
    pub fn read(&mut self, path: &str, bytes: &[u8]) {
        let kind = extension(path);
        if !matches!(kind.as_str(), "lua" | "rs" | "toml") && !is_map(path) {
            return;
        }
        let Ok(text) = text::decode(path, bytes) else { return };
        match kind.as_str() {
            "lua" => {
                for literal in cartwheel_lua::string_literals(&text) {
                    self.add(literal.text, literal.is_continued);
                }
            }
            "toml" => self.add_toml(&toml::Value::Table(text.parse().unwrap_or_default())),
            // The braces of a `format!` stand for what a `%s` does.
            "rs" => {
                for string in
                    text.replace("\\\"", "").replace("'\"'", "").split('"').skip(1).step_by(2)
                {
                    match string.split_once('{').zip(string.rsplit_once('}')) {
                        Some(((start, _), (_, end))) => self.add(&format!("{start}%s{end}"), false),
                        None => self.add(string, false),
                    }
                }
            }
            _ => self.add_tiled(path, &text),
        }
    }

    /// Tiled quotes every path, and starts it from the file's own folder.
    fn add_tiled(&mut self, path: &str, text: &str) {
        let is_json = text.trim_start().starts_with(['{', '[']);
        let text =
            if is_json { text.replace("\\\\", "/").replace("\\\"", "") } else { text.into() };
        for value in text.split('"').skip(1).step_by(2).filter(|value| value.len() <= PATH_LIMIT) {
            let value = match is_json {
                true => serde_json::from_str(&format!("\"{value}\"")).ok(),
                false => quick_xml::escape::unescape(value).ok().map(String::from),
            };
            let Some(value) = value.filter(|value| value.parse::<f64>().is_err()) else { continue };
            self.add(&value, false);
            if let Ok(beside) = Files::normalise(&format!("{path}/../{value}")) {
                self.strings.insert(Files::folded(&beside));
            }
        }
    }

    fn add_toml(&mut self, value: &toml::Value) {
        let inner: Vec<_> = match value {
            toml::Value::String(text) => return self.add(text, false),
            toml::Value::Array(items) => items.iter().collect(),
            toml::Value::Table(fields) => fields.values().collect(),
            _ => return,
        };
        for value in inner {
            self.add_toml(value);
        }
    }

    fn add(&mut self, string: &str, is_continued: bool) {
        let string = Files::folded(string).replace("\\\\", "/").replace('\\', "/");
        let string = string.trim_start_matches("./");
        // A format such as `level%02d.tmx` is a start that is continued, and an end.
        if let (Some((start, _)), Some((_, last))) =
            (string.split_once('%'), string.rsplit_once('%'))
        {
            let end = last.trim_start_matches(|c: char| !c.is_alphabetic()).get(1..);
            self.add(start, true);
            self.add(end.unwrap_or_default(), false);
        }
        // A module's name has dots where its path has slashes.
        for form in [string.to_owned(), string.replace('.', "/")] {
            if is_continued || form.ends_with('/') {
                self.continued.insert(form.clone());
            }
            self.strings.insert(form);
        }
    }

    /// Whether the cart could name the file at this path.
    pub fn could_name(&self, path: &str) -> bool {
        let path = Files::folded(path);
        let kind = extension(&path);
        let is_translation = path.strip_prefix("lang/").is_some_and(|name| !name.contains('/'));
        match kind.as_str() {
            "toml" => {
                is_translation || ["cart.toml", "rules.toml", "sounds.toml"].contains(&&*path)
            }
            // Only `sounds.toml` names recordings, and it names them whole.
            _ if is_sound(&path) => self.strings.contains(&path),
            // No call reads these.
            "" | "md" | "txt" | "replay" => false,
            _ if self.strings.contains(&path) => true,
            // `require` supplies the end of the name itself.
            "lua" => self.starts_of(&path).any(|(start, rest)| {
                self.continued.contains(start) || !rest.contains('/') || rest == "/init.lua"
            }),
            // Either another string supplies the end, or the start is continued within its folder.
            _ => self.starts_of(&path).any(|(start, rest)| {
                let end = rest.len().saturating_sub(kind.len());
                let mut ends = rest.char_indices().take_while(|(at, _)| *at <= end);
                ends.any(|(at, _)| self.strings.contains(&rest[at..]))
                    || self.continued.contains(start) && !rest.contains('/')
            }),
        }
    }

    /// Whether the cart could name anything under this folder, whose path ends with `/`.
    pub fn could_enter(&self, folder: &str) -> bool {
        let folder = Files::folded(folder);
        let next = self.strings.range(folder.clone()..).next();
        folder == "lang/"
            || next.is_some_and(|string| string.starts_with(&folder))
            || self.starts_of(&folder).next().is_some()
    }

    /// Each string that the path starts with, and the rest of the path. A string does not count if
    /// it stops in the middle of a word: `"P" .. player` does not name `Photos`.
    fn starts_of<'a>(&'a self, path: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
        let splits = path.char_indices().skip(1).map(|(at, _)| path.split_at(at));
        splits.filter(|(start, rest)| {
            let splits_word =
                start.ends_with(char::is_alphabetic) && rest.starts_with(char::is_alphabetic);
            !splits_word && self.strings.contains(*start)
        })
    }
}
