//! What reloading needs to know about a Lua file that the compiler does not tell.
//!
//! Only source that Lua has accepted is outlined, so tokens and block depth are enough: no parser.

use std::ops::Range;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::tokens::{Token, Tokens};

/// The name by which an instrumented file reports its locals.
const KEEP: &str = "__cartwheel_keep";

/// A file's functions, locals and words.
#[derive(Default, Serialize, Deserialize)]
pub struct Outline {
    /// In the order of their `function` keywords.
    pub functions: Vec<Function>,
    /// The file-level locals, with their lines.
    pub locals: Vec<(String, u32)>,
    /// A hash of the whole file, blind to spacing and comments.
    pub digest: u64,
    /// How often each name and each string occurs, by its hash.
    words: FxHashMap<u64, u32>,
}

/// A function as it is written.
#[derive(Serialize, Deserialize)]
pub struct Function {
    /// Such as `Bat:update`; empty if it has none.
    pub name: String,
    /// The line on which it begins.
    pub line: u32,
    /// A hash of its parameters and body, blind to spacing and comments. It is never 0.
    pub label: u32,
    /// Whether it is inside another function.
    pub nested: bool,
}

/// A file, rewritten so that its file-level locals can be found.
///
/// It takes a function `keep` and returns the file's top level. That passes `keep` a closure over
/// the locals of each file-level `local`, before anything can shadow them or return. They lose
/// `<const>`, which would leave no variable. Every line keeps its number.
pub struct Rewritten {
    pub source: String,
    /// The label of each function in it; 0 for those that were added.
    pub labels: Vec<u32>,
}

/// One pass over a file.
struct Reader<'a> {
    source: &'a str,
    outline: Outline,
    rewritten: Rewritten,
    /// How much of the source has been copied.
    copied: usize,
    /// Locals that have been declared, and not yet passed to `keep`.
    waiting: Vec<&'a str>,
    /// For each open block, whether it is a function.
    blocks: Vec<bool>,
    functions: Vec<OpenFunction>,
    /// Where the latest name, such as `a.b`, is.
    name: Range<usize>,
    /// The two tokens before this one, the nearer first.
    before: [&'a str; 2],
}

struct OpenFunction {
    /// Its position in `Outline::functions`.
    outline_at: usize,
    /// Its position in `Rewritten::labels`.
    label_at: usize,
    /// The hash of its tokens so far; `None` until its parameters.
    hash: Option<u64>,
}

impl Outline {
    /// Outlines and rewrites a file.
    pub fn of(source: &str) -> (Self, Rewritten) {
        let start = format!("local {KEEP} = ... return function(...) ");
        let mut reader = Reader {
            source,
            outline: Self::default(),
            rewritten: Rewritten { source: start, labels: vec![0] },
            copied: 0,
            waiting: Vec::new(),
            blocks: Vec::new(),
            functions: Vec::new(),
            name: 0..0,
            before: [""; 2],
        };
        let mut tokens = Tokens::of(source);
        while let Some(token) = tokens.next() {
            reader.read(token, &tokens);
        }
        reader.copy_up_to(source.len());
        reader.rewritten.source.push('\n');
        reader.keep_locals(source.len());
        reader.rewritten.source.push_str(" end");
        (reader.outline, reader.rewritten)
    }

    /// How often a name, or a string with exactly this text, occurs outside comments.
    pub fn mentions(&self, word: &str) -> u32 {
        self.words.get(&xxh3_64(word.as_bytes())).copied().unwrap_or(0)
    }

    /// The function with this label that is nearest to a line.
    pub fn function(&self, label: u32, line: u32) -> Option<&Function> {
        let alike = self.functions.iter().filter(|function| function.label == label);
        alike.min_by_key(|function| function.line.abs_diff(line))
    }
}

impl<'a> Reader<'a> {
    fn read(&mut self, token: Token<'a>, rest: &Tokens<'a>) {
        let is_string = token.text.starts_with(['"', '\'']);
        let word = xxh3_64(token.text.trim_matches(['"', '\'']).as_bytes());
        if token.is_word() || is_string {
            *self.outline.words.entry(word).or_default() += 1;
        }
        self.outline.digest = xxh3_64_with_seed(&word.to_le_bytes(), self.outline.digest);
        self.add_to_function(token, word.wrapping_add(is_string.into()));

        let begins_statement = matches!(
            token.text,
            "local" | "return" | "if" | "for" | "while" | "repeat" | "do" | "goto" | "::"
        );
        if begins_statement && self.blocks.is_empty() {
            self.keep_locals(token.start);
        }
        match token.text {
            "local" if self.blocks.is_empty() => self.declare(rest.clone()),
            "function" => self.open_function(token.line),
            "do" | "if" | "repeat" => self.blocks.push(false),
            "end" | "until" => self.close_block(),
            _ if token.is_word() => {
                let start = if self.before[0] == "." { self.name.start } else { token.start };
                self.name = start..token.start + token.text.len();
            }
            _ => {}
        }
        self.before = [token.text, self.before[0]];
    }

    fn add_to_function(&mut self, token: Token, word: u64) {
        let Some(open) = self.functions.last_mut() else { return };
        let function = &mut self.outline.functions[open.outline_at];
        match &mut open.hash {
            Some(hash) => *hash = xxh3_64_with_seed(&word.to_le_bytes(), *hash),
            None if token.text == "(" => open.hash = Some(function.name.contains(':').into()),
            None => function.name += token.text,
        }
    }

    fn open_function(&mut self, line: u32) {
        let is_assigned =
            self.before[0] == "=" && self.source[..self.name.end].ends_with(self.before[1]);
        let name = if is_assigned { &self.source[self.name.clone()] } else { "" };
        let outline_at = self.outline.functions.len();
        let label_at = self.rewritten.labels.len();
        let nested = !self.functions.is_empty();
        self.outline.functions.push(Function { name: name.to_owned(), line, label: 0, nested });
        self.rewritten.labels.push(0);
        self.functions.push(OpenFunction { outline_at, label_at, hash: None });
        self.blocks.push(true);
    }

    fn close_block(&mut self) {
        if self.blocks.pop() == Some(true)
            && let Some(OpenFunction { outline_at, label_at, hash: Some(hash) }) =
                self.functions.pop()
        {
            let label = (hash as u32).max(1);
            self.outline.functions[outline_at].label = label;
            self.rewritten.labels[label_at] = label;
            if let Some(OpenFunction { hash: Some(outer), .. }) = self.functions.last_mut() {
                *outer = outer.wrapping_add(hash);
            }
        }
    }

    /// Notes the names that follow a file-level `local`, and drops their `<const>`.
    fn declare(&mut self, tokens: Tokens<'a>) {
        let mut tokens = tokens.peekable();
        let is_function = tokens.next_if(|token| token.text == "function").is_some();
        while let Some(name) = tokens.next() {
            self.waiting.push(name.text);
            self.outline.locals.push((name.text.to_owned(), name.line));
            if let Some(open) = tokens.next_if(|token| token.text == "<")
                && let (Some(attribute), Some(close)) = (tokens.next(), tokens.next())
                && attribute.text == "const"
            {
                for token in [open, attribute, close] {
                    self.copy_up_to(token.start);
                    self.rewritten.source.push(' ');
                    self.copied += token.text.len();
                }
            }
            if is_function || tokens.next_if(|token| token.text == ",").is_none() {
                return;
            }
        }
    }

    fn keep_locals(&mut self, offset: usize) {
        if !self.waiting.is_empty() {
            self.copy_up_to(offset);
            let names = std::mem::take(&mut self.waiting).join(",");
            self.rewritten.source += &format!(";{KEEP}(function() return {names} end);");
            self.rewritten.labels.push(0);
        }
    }

    fn copy_up_to(&mut self, offset: usize) {
        self.rewritten.source += &self.source[self.copied..offset];
        self.copied = offset;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kept(source: &str) -> Vec<String> {
        let rewritten = Outline::of(source).1.source;
        let calls = rewritten.split("_keep(function() return ").skip(1);
        calls.map(|call| call.split(" end").next().unwrap().to_owned()).collect()
    }

    #[test]
    fn only_file_level_locals_are_kept() {
        let source = "local a, b <const> = 1, 2 do local c end local function f() local d end
            repeat local e until e -- local g\n x = 'local h' .. [=[ ]] local i ]=] local a";
        assert_eq!(kept(source), ["a,b", "f", "a"]);
        assert!(!Outline::of(source).1.source.contains("const"));
    }

    #[test]
    fn a_function_s_label_ignores_comments_spacing_quotes_and_its_name() {
        let label = |source| Outline::of(source).0.functions[0].label;
        assert_eq!(label("function f(a) g'a' end"), label("\nh = function(a) --[[x]]\ng\"a\" end"));
        assert_ne!(label("function f(a) return a end"), label("function f(a) return -a end"));
        assert_ne!(label("function t.f() end"), label("function t:f() end"));
    }

    #[test]
    fn functions_have_the_names_that_they_were_written_with() {
        let source = "function A.b:c() end local function d() end x = y M.e = function() end
            t = {f = function() g(function() end) end}";
        let names: Vec<_> = Outline::of(source).0.functions.into_iter().map(|f| f.name).collect();
        assert_eq!(names, ["A.b:c", "d", "M.e", "f", ""]);
    }
}
