//! Tells which of the files in a cart's folder the cart could read.
//!
//! Running the cart would not tell, since a picture may be loaded only at the last level. So this
//! looks at the cart's text. A name can be put together, as in `"level" .. n .. ".png"`, and a file
//! counts as used if its name could be.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use cartwheel_core::{Files, text};
use cartwheel_formats::paths::{CARGO_MANIFEST, affects_play, extension};

/// What a cart's text says about the files that it reads.
pub(super) struct FileUse {
    folder: PathBuf,
    /// The cart's code, settings and maps, in lower case and without comment lines.
    text: String,
    /// Each run of letters in that text.
    words: HashSet<String>,
    /// The files that the cart reaches through links: where each really is, and the cart's name for it.
    links: Vec<(PathBuf, String)>,
}

impl FileUse {
    /// Reads the cart's `files`, which are in `folder`.
    pub fn new(folder: &Path, files: &Files) -> Self {
        let mut text = String::new();
        let mut links = Vec::new();
        for (name, bytes) in files.iter() {
            let path = folder.join(name);
            if let Ok(real) = dunce::canonicalize(&path)
                && real != path
            {
                links.push((real, name.to_owned()));
            }
            // Rust code can include a text file.
            let is_included = files.peek(CARGO_MANIFEST).is_some() && extension(name) == "txt";
            if !affects_play(name) && !is_included {
                continue;
            }
            let Ok(source) = text::decode(name, bytes) else { continue };
            // A script that lies in the folder names the pictures that it writes.
            if source.lines().any(takes_screenshot) {
                continue;
            }
            // A map names its pictures from its own folder, so that folder is a known word too.
            for line in source.lines().chain([name]).filter(|line| !is_comment(line)) {
                text += &line.to_lowercase();
                text.push('\n');
            }
        }
        let words = words(&text).map(str::to_owned).collect();
        Self { folder: folder.to_owned(), text, words, links }
    }

    /// Whether the cart could read the file at this path, which has no links in it.
    pub fn reads(&self, file: &Path) -> bool {
        if self.links.iter().any(|(real, name)| real == file && self.could_name(name)) {
            return true;
        }
        let Ok(inside) = file.strip_prefix(&self.folder) else { return false };
        let name = inside.to_string_lossy().replace('\\', "/");
        let is_hidden = name.split('/').any(|part| part.starts_with('.'));
        !is_hidden && self.could_name(&name)
    }

    fn could_name(&self, name: &str) -> bool {
        let name = name.to_lowercase();
        let kind = extension(&name);
        match kind.as_str() {
            "lua" | "toml" | "rs" => return true,
            "" | "replay" | "cart" | "zip" | "exe" => return false,
            _ if name == "cover.png" => return true,
            _ => {}
        }
        // However a name is put together, some string holds its end. The rest has to be made of
        // numbers, and of words that the cart knows.
        for (offset, _) in self.text.match_indices(&kind) {
            let (before, after) = self.text.split_at(offset + kind.len());
            if !after.starts_with(char::is_alphanumeric)
                && let Some(rest) = name.strip_suffix(fixed_ending(before))
                && words(rest).all(|word| self.knows(word))
            {
                return true;
            }
        }
        false
    }

    /// Whether this is one of the cart's words, or two of them joined.
    fn knows(&self, word: &str) -> bool {
        let is_pair = |(middle, _)| {
            self.words.contains(&word[..middle]) && self.words.contains(&word[middle..])
        };
        self.words.contains(word) || word.char_indices().any(is_pair)
    }
}

/// The piece of a file's name at the end of `text`: `hero.png` of `"art/hero.png`, and `_big.png` of
/// `"level%02d_big.png`.
fn fixed_ending(text: &str) -> &str {
    // No file's name is longer, and a map's data can be one very long word.
    const LONGEST_NAME: usize = 255;
    let text = &text[text.ceil_char_boundary(text.len().saturating_sub(LONGEST_NAME))..];
    let before = text.trim_end_matches(|c: char| c.is_alphanumeric() || "._-".contains(c));
    let ending = &text[before.len()..];
    if before.ends_with('%') {
        // A placeholder ends with its first letter, or is the digit of a capture in `gsub`.
        let rest = ending.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-');
        return rest.strip_prefix(char::is_alphabetic).unwrap_or(rest);
    }
    ending
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty())
}

fn takes_screenshot(line: &str) -> bool {
    let code = line.split("--").next().unwrap_or(line);
    code.contains("console.screenshot")
}

fn is_comment(line: &str) -> bool {
    // Code can follow the end of a long comment on its line.
    let line = line.trim_start();
    ["--", "# ", "//"].iter().any(|mark| line.starts_with(mark)) && !line.contains("]]")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reads(code: &str, name: &str) -> bool {
        let files = Files::from_iter([("main.lua", code.as_bytes())]);
        FileUse::new(Path::new("cart"), &files).reads(&Path::new("cart").join(name))
    }

    #[test]
    fn a_name_is_found_however_it_is_put_together() {
        for (code, name) in [
            ("gfx.image('Title.PNG')", "Title.PNG"),
            ("gfx.image[[art\\my title.png]]", "art/my title.png"),
            ("gfx.image('level' .. n .. '.png')", "level12.png"),
            ("gfx.image(('art/%s_big.png'):format('boss'))", "art/boss_big.png"),
            ("gfx.image(('room%02d.png'):format(n))", "room07.png"),
            ("for name in pairs({ title = 1 }) do load(name .. '.' .. 'png') end", "title.png"),
            ("gfx.image('sky' .. pick('day', 'night') .. '.png')", "skynight.png"),
            ("gfx.image('title.png') -- from console.screenshot", "title.png"),
            ("gfx.image('背景.png')", "背景.png"),
        ] {
            assert!(reads(code, name), "{code}");
        }
    }

    #[test]
    fn a_word_that_only_looks_like_the_name_is_no_use_of_it() {
        for (code, name) in [
            ("audio.play('shot') gfx.image('hero.png')", "shot.png"),
            ("gfx.image('big-shot.png')", "shot.png"),
            ("gfx.image('level' .. n .. '.png')", "shot.png"),
            ("gfx.image('hero.png')", "shots/hero.png"),
            ("-- Made with --screenshot shot.png", "shot.png"),
            ("console.screenshot('shot.png')", "shot.png"),
            ("local out = enemies[1].wave", "out.wav"),
        ] {
            assert!(!reads(code, name), "{code}");
        }
    }
}
