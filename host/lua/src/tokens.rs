//! Lua source as words, numbers, strings and operators.

const PAIRS: [&str; 9] = ["::", "..", "==", "~=", "<=", ">=", "<<", ">>", "//"];

/// One token, with its place.
#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub text: &'a str,
    /// Its offset in bytes.
    pub start: usize,
    pub line: u32,
}

impl Token<'_> {
    /// Whether it is a name or a keyword.
    pub fn is_word(&self) -> bool {
        self.text.starts_with(|c: char| c == '_' || c.is_ascii_alphabetic())
    }
}

/// The tokens of some source, without its comments.
#[derive(Clone)]
pub struct Tokens<'a> {
    source: &'a str,
    start: usize,
    line: u32,
}

impl<'a> Tokens<'a> {
    pub fn of(source: &'a str) -> Self {
        Self { source, start: 0, line: 1 }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let is_letter = |byte: &u8| *byte == b'_' || byte.is_ascii_alphanumeric();
        loop {
            let rest = &self.source[self.start..];
            let first = rest.chars().next()?;
            let comment = rest.strip_prefix("--");
            let length = match (first, comment) {
                (_, Some(body)) => {
                    2 + long_bracket(body).or_else(|| body.find('\n')).unwrap_or(body.len())
                }
                ('"' | '\'', _) => quoted(rest.as_bytes()),
                ('[', _) => long_bracket(rest).unwrap_or(1),
                _ if rest
                    .strip_prefix('.')
                    .unwrap_or(rest)
                    .starts_with(|c: char| c.is_ascii_digit()) =>
                {
                    numeral(rest.as_bytes())
                }
                _ if rest.starts_with("...") => 3,
                _ if PAIRS.iter().any(|pair| rest.starts_with(pair)) => 2,
                _ => rest.bytes().take_while(is_letter).count().max(first.len_utf8()),
            };
            let token = Token { text: &rest[..length], start: self.start, line: self.line };
            self.line += token.text.bytes().filter(|&byte| byte == b'\n').count() as u32;
            self.start += length;
            if comment.is_none() && !first.is_whitespace() {
                return Some(token);
            }
        }
    }
}

/// The names in a piece of Lua.
pub fn names(source: &str) -> impl Iterator<Item = &str> {
    Tokens::of(source).filter(Token::is_word).map(|token| token.text)
}

/// A string in Lua source.
pub struct StringLiteral<'a> {
    /// What is between its quotes or brackets. Escapes are left as they are written.
    pub text: &'a str,
    /// Whether `..` follows it.
    pub is_continued: bool,
}

/// The strings in a piece of Lua.
pub fn string_literals(source: &str) -> Vec<StringLiteral<'_>> {
    let mut literals = Vec::new();
    for token in Tokens::of(source) {
        let delimiter = match token.text.as_bytes() {
            [b'"' | b'\'', ..] => 1,
            [b'[', rest @ ..] => 2 + rest.iter().take_while(|&&byte| byte == b'=').count(),
            _ => continue,
        };
        // This passes over a lone `[`, which is no string.
        if let Some(text) = token.text.get(delimiter..token.text.len().saturating_sub(delimiter)) {
            let after = &source[token.start + token.text.len()..];
            literals
                .push(StringLiteral { text, is_continued: after.trim_start().starts_with("..") });
        }
    }
    literals
}

/// The length of the long bracket, such as `[==[ ... ]==]`, that `text` begins with.
fn long_bracket(text: &str) -> Option<usize> {
    let level = text.strip_prefix('[')?.bytes().take_while(|&byte| byte == b'=').count();
    let body = text[1 + level..].strip_prefix('[')?;
    let close = format!("]{}]", "=".repeat(level));
    Some(body.find(&close).map_or(text.len(), |end| end + 2 * close.len()))
}

fn numeral(bytes: &[u8]) -> usize {
    let exponent =
        if bytes.get(1).is_some_and(|x| x.eq_ignore_ascii_case(&b'x')) { b'p' } else { b'e' };
    let continues = |pair: &[u8]| match pair[1] {
        b'+' | b'-' => pair[0].eq_ignore_ascii_case(&exponent),
        byte => byte == b'.' || byte.is_ascii_alphanumeric(),
    };
    1 + bytes.windows(2).take_while(|pair| continues(pair)).count()
}

fn quoted(bytes: &[u8]) -> usize {
    let mut end = 1;
    while end < bytes.len() && bytes[end] != bytes[0] {
        end += if bytes[end] == b'\\' { 2 } else { 1 };
    }
    bytes.len().min(end + 1)
}
