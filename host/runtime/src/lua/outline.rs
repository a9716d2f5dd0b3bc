//! What reloading needs to know about a Lua file that the compiler does not tell.
//!
//! Only source that Lua has accepted is outlined, so tokens and block depth are enough: no parser.

use std::ops::Range;

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

/// The name by which an instrumented file reports its locals.
const KEEP: &str = "__cartwheel_keep";

/// A file's functions and words.
#[derive(Default)]
pub struct Outline {
    /// Each function by its first and last lines. Those that share both count as one.
    pub functions: FxHashMap<(u32, u32), Function>,
    /// How often each name and each string occurs, by its hash.
    words: FxHashMap<u64, u32>,
}

/// A function as it is written.
pub struct Function {
    /// Such as `Bat:update`; empty if it has none.
    pub name: String,
    /// A hash of its parameters and body, blind to spacing and comments.
    pub text: u64,
    /// Whether it is inside another function.
    pub nested: bool,
}

struct Token<'a> {
    text: &'a str,
    start: usize,
    line: u32,
}

impl Token<'_> {
    fn is_word(&self) -> bool {
        self.text.starts_with(|c: char| c == '_' || c.is_ascii_alphabetic())
    }
}

/// The length of the long bracket, such as `[==[ ... ]==]`, that `text` begins with.
fn long_bracket(text: &str) -> Option<usize> {
    let level = text.strip_prefix('[')?.bytes().take_while(|&byte| byte == b'=').count();
    let body = text[1 + level..].strip_prefix('[')?;
    let close = format!("]{}]", "=".repeat(level));
    Some(body.find(&close).map_or(text.len(), |end| end + 2 * close.len()))
}

fn quoted(bytes: &[u8]) -> usize {
    let mut end = 1;
    while end < bytes.len() && bytes[end] != bytes[0] {
        end += if bytes[end] == b'\\' { 2 } else { 1 };
    }
    bytes.len().min(end + 1)
}

/// Words, strings and single marks. A number may come apart, which does no harm here.
fn tokens(source: &str) -> Vec<Token<'_>> {
    let is_letter = |byte: &u8| *byte == b'_' || byte.is_ascii_alphanumeric();
    let (mut tokens, mut start, mut line) = (Vec::new(), 0, 1);
    while let Some(first) = source[start..].chars().next() {
        let rest = &source[start..];
        let comment = rest.strip_prefix("--");
        let length = match (first, comment) {
            (_, Some(body)) => 2 + long_bracket(body).or(body.find('\n')).unwrap_or(body.len()),
            ('"' | '\'', _) => quoted(rest.as_bytes()),
            ('[', _) => long_bracket(rest).unwrap_or(1),
            (':', _) if rest.starts_with("::") => 2,
            _ => rest.bytes().take_while(is_letter).count().max(first.len_utf8()),
        };
        let text = &rest[..length];
        if comment.is_none() && !first.is_whitespace() {
            tokens.push(Token { text, start, line });
        }
        line += text.bytes().filter(|&byte| byte == b'\n').count() as u32;
        start += length;
    }
    tokens
}

/// The names in a piece of Lua.
pub fn names(source: &str) -> impl Iterator<Item = &str> {
    tokens(source).into_iter().filter(Token::is_word).map(|token| token.text)
}

/// The name in `function a.b:c(` or `a.b = function(`, where `keyword` is at `function`.
fn function_name(tokens: &[Token], keyword: usize, parameters: usize) -> String {
    let mut name = keyword + 1..parameters;
    if name.is_empty()
        && keyword >= 2
        && tokens[keyword - 1].text == "="
        && tokens[keyword - 2].is_word()
    {
        name = keyword - 2..keyword - 1;
        while name.start >= 2
            && tokens[name.start - 1].text == "."
            && tokens[name.start - 2].is_word()
        {
            name.start -= 2;
        }
    }
    tokens[name].iter().map(|token| token.text).collect()
}

/// The names that the `local` statement at the start of `tokens` declares, and where it says
/// `<const>`.
fn declared<'a>(tokens: &[Token<'a>]) -> (Vec<&'a str>, Vec<Range<usize>>) {
    let text = |at: usize| tokens.get(at).map_or("", |token| token.text);
    if text(1) == "function" {
        return (vec![text(2)], Vec::new());
    }
    let (mut names, mut constants, mut at) = (Vec::new(), Vec::new(), 0);
    while at == 0 || text(at) == "," {
        names.push(text(at + 1));
        at += 2;
        if text(at) == "<" {
            if text(at + 1) == "const" {
                let span = |token: &Token| token.start..token.start + token.text.len();
                constants.extend(tokens.iter().skip(at).take(3).map(span));
            }
            at += 3;
        }
    }
    (names, constants)
}

impl Outline {
    /// Outlines a file, and rewrites it so that its file-level locals can be found.
    ///
    /// The new source takes a function `keep` and returns the file's top level. That passes `keep`
    /// a closure over the locals of each file-level `local`, before anything can shadow them or
    /// return. They lose `<const>`, which would leave no variable. Every line keeps its number.
    pub fn of(source: &str) -> (Self, String) {
        let tokens = tokens(source);
        let hashes: Vec<_> =
            tokens.iter().flat_map(|t| xxh3_64(t.text.as_bytes()).to_le_bytes()).collect();
        let mut outline = Self::default();
        let mut rewritten = format!("local {KEEP} = ... return function(...) ");
        let (mut copied, mut waiting) = (0, Vec::new());
        let keep = |names: &[&str]| format!(";{KEEP}(function() return {} end);", names.join(","));
        // For each open block, where it began if it is a function.
        let mut blocks: Vec<Option<usize>> = Vec::new();

        for (at, token) in tokens.iter().enumerate() {
            if token.is_word() || token.text.starts_with(['"', '\'']) {
                let word = token.text.trim_matches(['"', '\'']);
                *outline.words.entry(xxh3_64(word.as_bytes())).or_default() += 1;
            }
            let begins_statement = matches!(
                token.text,
                "local" | "return" | "if" | "for" | "while" | "repeat" | "do" | "goto" | "::"
            );
            if blocks.is_empty() && begins_statement && !waiting.is_empty() {
                rewritten += &source[copied..token.start];
                rewritten += &keep(&std::mem::take(&mut waiting));
                copied = token.start;
            }
            match token.text {
                "local" if blocks.is_empty() => {
                    let constants;
                    (waiting, constants) = declared(&tokens[at..]);
                    for span in constants {
                        rewritten += &source[copied..span.start];
                        rewritten.push(' ');
                        copied = span.end;
                    }
                }
                "function" => blocks.push(Some(at)),
                "do" | "if" | "repeat" => blocks.push(None),
                "end" | "until" => {
                    let Some(Some(keyword)) = blocks.pop() else { continue };
                    let parameters = (keyword..at).find(|&at| tokens[at].text == "(").unwrap_or(at);
                    let function = Function {
                        name: function_name(&tokens, keyword, parameters),
                        text: xxh3_64(&hashes[parameters * 8..at * 8]),
                        nested: blocks.iter().any(Option::is_some),
                    };
                    outline.add((tokens[keyword].line, token.line), function);
                }
                _ => {}
            }
        }
        rewritten += &source[copied..];
        rewritten.push('\n');
        if !waiting.is_empty() {
            rewritten += &keep(&waiting);
        }
        (outline, rewritten + " end")
    }

    fn add(&mut self, lines: (u32, u32), mut function: Function) {
        if let Some(other) = self.functions.remove(&lines) {
            function.text = function.text.wrapping_add(other.text);
        }
        self.functions.insert(lines, function);
    }

    /// How often a name, or a string with exactly this text, occurs outside comments.
    pub fn mentions(&self, word: &str) -> u32 {
        self.words.get(&xxh3_64(word.as_bytes())).copied().unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kept(source: &str) -> Vec<String> {
        let rewritten = Outline::of(source).1;
        let calls = rewritten.split("_keep(function() return ").skip(1);
        calls.map(|call| call.split(" end").next().unwrap().to_owned()).collect()
    }

    #[test]
    fn only_file_level_locals_are_kept() {
        let source = "local a, b <const> = 1, 2 do local c end local function f() local d end
            repeat local e until e -- local g\n x = 'local h' .. [=[ ]] local i ]=] local a";
        assert_eq!(kept(source), ["a,b", "f", "a"]);
        assert!(!Outline::of(source).1.contains("const"));
    }

    #[test]
    fn a_function_s_hash_ignores_comments_spacing_and_its_name() {
        let text = |source| Outline::of(source).0.functions.values().next().unwrap().text;
        assert_eq!(
            text("function f(a) return a end"),
            text("\ng = function(a) --[[x]]\nreturn a end")
        );
        assert_ne!(text("function f(a) return a end"), text("function f(a) return -a end"));
    }

    #[test]
    fn functions_have_the_names_that_they_were_written_with() {
        let outline =
            Outline::of("function A.b:c() end\nlocal function d() end\nM.e = function() end").0;
        assert_eq!(
            [1, 2, 3].map(|line| &outline.functions[&(line, line)].name),
            ["A.b:c", "d", "M.e"]
        );
    }
}
