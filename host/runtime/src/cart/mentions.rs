//! Which of the files beside a lone Lua file are part of it.
//!
//! A lone file may lie among a person's other things, which must not end up in its packs. So a
//! neighbour counts only if one of the cart's strings could name it: whole, or as the start of a path
//! that the code completes, as in `"level" .. n`.

use std::collections::BTreeSet;

use cartwheel_core::{Files, text};
use cartwheel_formats::paths::extension;

/// The strings in a cart's code, settings and maps. All are in lower case, so that a file in the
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
        if !matches!(kind.as_str(), "lua" | "toml" | "tmx" | "tsx" | "tx") {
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
            _ => {
                // Tiled quotes every value, and its paths start from the file's own folder.
                for value in text.split('"').skip(1).step_by(2) {
                    let value = quick_xml::escape::unescape(value).unwrap_or(value.into());
                    self.add(&value, false);
                    if let Ok(beside) = Files::normalise(&format!("{path}/../{value}")) {
                        self.strings.insert(beside.to_lowercase());
                    }
                }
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
        let string = string.to_lowercase().replace("\\\\", "/").replace('\\', "/");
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
        let path = path.to_lowercase();
        let kind = extension(&path);
        let is_translation = path.strip_prefix("lang/").is_some_and(|name| !name.contains('/'));
        match kind.as_str() {
            "toml" => {
                is_translation || ["cart.toml", "rules.toml", "sounds.toml"].contains(&&*path)
            }
            // Only `sounds.toml` names recordings, and it names them whole.
            "wav" | "ogg" => self.strings.contains(&path),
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
        let folder = folder.to_lowercase();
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
