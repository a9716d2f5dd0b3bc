//! What reloading needs to know about a Lua file that the compiler does not tell.
//!
//! Only source that Lua has accepted is outlined, so the parser (`statements`, `expressions`) checks
//! nothing. `identity` gives each function and site the id that it had before an edit, and `rewrite`
//! prepares the source and its compiled code.

mod expressions;
mod identity;
mod parser;
mod rewrite;
mod statements;

use std::ops::Range;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

pub use identity::Ids;

/// One version of a file.
#[derive(Default, Serialize, Deserialize)]
pub struct Outline {
    /// A hash of its exact text.
    pub text_hash: u64,
    /// A hash that is blind to spacing and comments.
    pub digest: u64,
    /// In the order of their `function` keywords.
    pub functions: Vec<Function>,
    pub sites: Vec<Site>,
    /// Every local that is not file-level.
    pub variables: Vec<Variable>,
    /// The file-level locals, with their lines.
    pub locals: Vec<(String, u32)>,
    /// A hash of each token.
    pub tokens: Vec<u32>,
    /// The first token of each line that has one, with that line.
    lines: Vec<(usize, u32)>,
    /// The tokens at which each name is used.
    pub names: FxHashMap<(Role, String), Vec<usize>>,
    /// How often each name and each string occurs, by its hash.
    words: FxHashMap<u32, u32>,
    rewrite: rewrite::Rewrite,
    /// The functions and sites that edits have removed, in case they return.
    retired: Vec<Identity>,
}

/// What a name is used as.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Role {
    Field,
    Global,
    Local,
}

/// What a function or site is known by, from one version of its file to the next.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Identity {
    /// It lasts through edits. A site that is past the limit has 0.
    pub id: u32,
    /// A hash of its tokens. It is never 0.
    pub label: u32,
    /// A hash of its name, or of where it stands.
    context: u32,
    /// Only things of one kind can pair. A function's is 0.
    kind: u8,
    tokens: Range<usize>,
}

/// A function as it is written.
#[derive(Default, Serialize, Deserialize)]
pub struct Function {
    pub identity: Identity,
    /// Such as `Bat:update`; empty if it has none.
    pub name: String,
    /// The line on which it begins.
    pub line: u32,
    /// The function that it is inside.
    pub parent: Option<usize>,
    /// The locals from outside it that it uses.
    pub captures: Vec<(String, Capture)>,
    pub statements: Vec<Statement>,
}

/// Where a captured local is declared.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Capture {
    /// At file level, after this many others of the same name.
    File(usize),
    /// In a function or block. It is this one of [`Outline::variables`].
    Inner(usize),
}

/// A simple statement, or the line that opens or closes a block.
#[derive(Serialize, Deserialize)]
pub struct Statement {
    pub hash: u32,
    /// The last name in each function that it calls, such as `yield`, in the order of the calls.
    pub callees: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Variable {
    pub name: String,
    /// What it is declared with, if nothing else is ever assigned to it.
    pub value: Option<Expr>,
}

/// Code within a function that gives a new object its starting values: a table constructor, and any
/// assignments to the fields of a variable that holds the object.
#[derive(Serialize, Deserialize)]
pub struct Site {
    pub identity: Identity,
    pub kind: SiteKind,
    pub line: u32,
    pub function: usize,
    /// The variable that holds the object, if that is a local.
    pub variable: Option<usize>,
    pub steps: Vec<Step>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum SiteKind {
    /// It begins with a table constructor.
    Table,
    /// It begins with a call, whose result may be a new object.
    Result,
    /// Its object is the function's first parameter, which may be a new one.
    Parameter,
    /// It is a branch of an `if` within this other site.
    Branch(usize),
}

#[derive(Serialize, Deserialize)]
pub enum Step {
    Assign(Assignment),
    /// The object is handed to a function with this last name.
    Pass(String),
    /// This site may run here.
    Branch(usize),
}

#[derive(Serialize, Deserialize)]
pub struct Assignment {
    pub key: Key,
    pub value: Expr,
    pub line: u32,
    /// Whether something before it may return or wait, so that it need not have run.
    pub is_uncertain: bool,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Key {
    Name(String),
    Item(i64),
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Expr {
    /// `nil`, a boolean, a number or a string, as it is written.
    Literal(String),
    Global(String),
    /// A file-level local, after this many others of the same name.
    FileLocal(String, usize),
    /// One of [`Outline::variables`].
    Local(usize),
    Field(Box<Expr>, String),
    /// An operator with its operands. `[` indexes, and `(` calls the first.
    Apply(String, Vec<Expr>),
    /// One of [`Outline::sites`].
    Table(usize),
    /// One of [`Outline::functions`].
    Function(usize),
    /// Anything else, by a hash of its tokens.
    Opaque(u32),
}

fn word_hash(word: &str) -> u32 {
    xxh3_64(word.as_bytes()) as u32
}

impl Outline {
    /// Outlines a file. Its functions and sites keep the ids that they have in `previous`.
    pub fn of(source: &str, previous: Option<&Self>, ids: &mut Ids) -> Self {
        let mut outline = parser::Parser::parse(source);
        outline.text_hash = xxh3_64(source.as_bytes());
        identity::assign(&mut outline, previous, ids);
        outline
    }

    pub fn is_of(&self, source: &str) -> bool {
        self.text_hash == xxh3_64(source.as_bytes())
    }

    /// How often a name, or a string with exactly this text, occurs outside comments.
    pub fn mentions(&self, word: &str) -> u32 {
        self.words.get(&word_hash(word)).copied().unwrap_or(0)
    }

    pub fn uses(&self, role: Role, name: &str) -> bool {
        self.names.contains_key(&(role, name.to_owned()))
    }

    /// The function with this label that is nearest to a line.
    pub fn function(&self, label: u32, line: u32) -> Option<&Function> {
        let alike = self.functions.iter().filter(|function| function.identity.label == label);
        alike.min_by_key(|function| function.line.abs_diff(line))
    }

    /// The line at which it first differs from an older version.
    pub fn first_edited_line(&self, older: &Self) -> u32 {
        let same = self.tokens.iter().zip(&older.tokens).take_while(|(a, b)| a == b).count();
        let lines = &self.lines[..self.lines.partition_point(|(first, _)| *first <= same)];
        lines.last().map_or(1, |(_, line)| *line)
    }
}

impl Function {
    /// Such as `update`, for `Bat:update`.
    pub fn last_name(&self) -> &str {
        self.name.rsplit(['.', ':']).next().unwrap_or_default()
    }

    /// Whether it has a name that class libraries give to constructors.
    pub fn is_constructor(&self) -> bool {
        let names = ["new", "init", "initialize", "initialise", "constructor"];
        names.contains(&self.last_name().trim_matches('_'))
    }
}

impl Site {
    pub fn assignments(&self) -> impl Iterator<Item = &Assignment> {
        self.steps.iter().filter_map(|step| match step {
            Step::Assign(assignment) => Some(assignment),
            _ => None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outline(source: &str) -> Outline {
        Outline::of(source, None, &mut Ids::default())
    }

    #[test]
    fn only_file_level_locals_are_kept() {
        let source = "local a, b <const> = 1, 2 do local c end local function f() local d end
            repeat local e until e -- local g\n x = 'local h' .. [=[ ]] local i ]=] local a";
        let rewritten = outline(source).rewritten(source);
        let calls = rewritten.split("_keep(function() return ").skip(1);
        let kept: Vec<_> = calls.map(|call| call.split(" end").next().unwrap()).collect();
        assert_eq!(kept, ["a,b", "f", "a"]);
        assert!(!rewritten.contains("const"));
    }

    #[test]
    fn a_function_s_label_ignores_comments_spacing_quotes_and_its_name() {
        let label = |source| outline(source).functions[0].identity.label;
        assert_eq!(label("function f(a) g'a' end"), label("\nh = function(a) --[[x]]\ng\"a\" end"));
        assert_ne!(label("function f(a) return a end"), label("function f(a) return -a end"));
        assert_ne!(label("function f(a) return a end"), label("function f(a) return 'a' end"));
        assert_ne!(label("function t.f() end"), label("function t:f() end"));
    }

    #[test]
    fn functions_have_the_names_that_they_were_written_with() {
        let source = "function A.b:c() end local function d() end x = y M.e = function() end
            t = {f = function() g(function() end) end}";
        let names: Vec<_> = outline(source).functions.into_iter().map(|f| f.name).collect();
        assert_eq!(names, ["A.b:c", "d", "M.e", "f", ""]);
    }
}
