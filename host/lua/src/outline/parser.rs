//! The parser's state: its tokens, the names in scope, and the functions and sites that are open.

use std::ops::Range;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::rewrite::{Mark, MarkKind};
use super::*;
use crate::tokens::{Token, Tokens};

pub(super) struct Parser<'a> {
    pub tokens: Vec<Token<'a>>,
    /// The next token.
    pub at: usize,
    pub outline: Outline,
    pub scope: Vec<Local<'a>>,
    /// The file's top level, and then each function that the parser is inside.
    pub open: Vec<OpenFunction>,
    /// File-level locals that have been declared, and not yet handed to the console.
    pub unkept: Vec<&'a str>,
    pub marks: Vec<Mark>,
}

pub(super) struct Local<'a> {
    pub name: &'a str,
    pub declared: Capture,
    /// The position in `Parser::open` of the function that declares it.
    pub level: usize,
}

#[derive(Default)]
pub(super) struct OpenFunction {
    /// Its position in `Outline::functions`. The top level has none.
    pub index: Option<usize>,
    /// The calls in the statement that is being read.
    pub callees: Vec<String>,
    pub blocks: Vec<Block>,
    pub builders: Vec<Builder>,
}

pub(super) struct Block {
    /// The tokens that open it, if it is a branch of an `if`.
    pub branch: Option<Range<usize>>,
    pub is_loop: bool,
}

/// A variable whose object may be a new one, so that assignments to its fields belong to a site.
pub(super) struct Builder {
    pub name: String,
    pub variable: Option<usize>,
    /// Its site, and then those of the open branches that have one, each with its depth in blocks.
    pub sites: Vec<(usize, usize)>,
    pub is_uncertain: bool,
}

/// Where an expression stands: the tokens of the name that it is given, or of the function that gets it.
#[derive(Clone, Default)]
pub(super) struct Place {
    pub tokens: Range<usize>,
    /// Which argument or item it is, from 1. With 0, it is assigned to the name.
    pub position: usize,
}

impl<'a> Parser<'a> {
    pub fn parse(source: &'a str) -> Outline {
        let mut parser = Self {
            tokens: Tokens::of(source).collect(),
            at: 0,
            outline: Outline::default(),
            scope: Vec::new(),
            open: vec![OpenFunction::default()],
            unkept: Vec::new(),
            marks: Vec::new(),
        };
        parser.hash_tokens();
        parser.statements();
        parser.keep_locals(source.len());
        parser.place_marks();
        parser.outline
    }

    fn hash_tokens(&mut self) {
        let outline = &mut self.outline;
        for (index, token) in self.tokens.iter().enumerate() {
            let is_string = token.text.starts_with(['"', '\'']);
            let word = word_hash(if is_string {
                &token.text[1..token.text.len() - 1]
            } else {
                token.text
            });
            if token.is_word() || is_string {
                *outline.words.entry(word).or_default() += 1;
            }
            let hash = word.wrapping_add(is_string.into());
            outline.tokens.push(hash);
            outline.digest = xxh3_64_with_seed(&hash.to_le_bytes(), outline.digest);
            if outline.lines.last().is_none_or(|(_, line)| *line != token.line) {
                outline.lines.push((index, token.line));
            }
        }
    }

    /// The text of a token that is this far ahead, or nothing at the end.
    pub fn peek(&self, ahead: usize) -> &'a str {
        self.tokens.get(self.at + ahead).map_or("", |token| token.text)
    }

    pub fn next(&mut self) -> &'a str {
        let text = self.peek(0);
        self.at = self.tokens.len().min(self.at + 1);
        text
    }

    pub fn take(&mut self, text: &str) -> bool {
        let is_next = self.peek(0) == text;
        self.at += usize::from(is_next);
        is_next
    }

    /// The offset just after a token.
    pub fn end_of(&self, token: usize) -> usize {
        self.tokens[token].start + self.tokens[token].text.len()
    }

    pub fn hash(&self, tokens: Range<usize>, seed: usize) -> u32 {
        let mut hash = seed as u64;
        for &token in &self.outline.tokens[tokens] {
            hash = (hash ^ u64::from(token)).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29);
        }
        ((hash ^ hash >> 32) as u32).max(1)
    }

    pub fn function(&mut self) -> &mut OpenFunction {
        self.open.last_mut().expect("the top level is never closed")
    }

    /// Notes a use of the name that has just been read.
    pub fn note_name(&mut self, role: Role, name: &str) {
        self.outline.names.entry((role, name.to_owned())).or_default().push(self.at - 1);
    }

    /// Reads the name of a local that is being declared.
    pub fn new_name(&mut self) -> &'a str {
        let name = self.next();
        self.note_name(Role::Local, name);
        name
    }

    /// Brings a local into scope, and gives its variable unless it is a file-level one.
    pub fn declare(&mut self, name: &'a str, line: u32, value: Option<Expr>) -> Option<usize> {
        let level = self.open.len() - 1;
        let declared = if level == 0 && self.function().blocks.is_empty() {
            let namesakes = self.scope.iter().filter(|local| local.name == name).count();
            self.outline.locals.push((name.to_owned(), line));
            self.unkept.push(name);
            Capture::File(namesakes)
        } else {
            // A table or function in a local is one object, which later statements may change.
            let value = value.filter(|value| !matches!(value, Expr::Table(_) | Expr::Function(_)));
            self.outline.variables.push(Variable { name: name.to_owned(), value });
            Capture::Inner(self.outline.variables.len() - 1)
        };
        self.scope.push(Local { name, declared, level });
        if let Capture::Inner(variable) = declared { Some(variable) } else { None }
    }

    /// Where a local is declared. Every function between there and here captures it.
    pub fn resolve(&mut self, name: &str) -> Option<Capture> {
        let &Local { declared, level, .. } = self.scope.iter().rfind(|local| local.name == name)?;
        for index in self.open[level + 1..].iter().filter_map(|open| open.index) {
            let captures = &mut self.outline.functions[index].captures;
            if captures.iter().all(|(known, _)| known != name) {
                captures.push((name.to_owned(), declared));
            }
        }
        Some(declared)
    }

    /// Adds a site with no steps yet, unless this is the top level, which only loading runs.
    pub fn add_site(
        &mut self,
        kind: SiteKind,
        tokens: Range<usize>,
        context: u32,
    ) -> Option<usize> {
        let function = self.function().index?;
        let number = match kind {
            SiteKind::Table => 1,
            SiteKind::Result => 2,
            SiteKind::Parameter => 3,
            SiteKind::Branch(_) => 4,
        };
        let line = self.tokens[tokens.start].line;
        let identity =
            Identity { id: 0, label: self.hash(tokens.clone(), 0), context, kind: number, tokens };
        self.outline.sites.push(Site {
            identity,
            kind,
            line,
            function,
            variable: None,
            steps: Vec::new(),
        });
        Some(self.outline.sites.len() - 1)
    }

    /// From here to the end of the block, assignments to this variable's fields belong to `site`.
    pub fn start_builder(&mut self, name: &str, variable: Option<usize>, site: usize) {
        self.outline.sites[site].variable = variable;
        let function = self.function();
        let sites = vec![(site, function.blocks.len())];
        function.builders.push(Builder {
            name: name.to_owned(),
            variable,
            sites,
            is_uncertain: false,
        });
    }

    /// The builder of the variable that an expression is, by its position among this function's.
    pub fn builder_of(&mut self, expression: &Expr) -> Option<usize> {
        self.function().builders.iter().rposition(|builder| match expression {
            Expr::Local(variable) => builder.variable == Some(*variable),
            Expr::Global(name) | Expr::FileLocal(name, _) => {
                builder.variable.is_none() && builder.name == *name
            }
            _ => false,
        })
    }

    /// Adds a step to a builder's site, or to that of the branch that the parser is in.
    pub fn add_step(&mut self, builder: usize, mut step: Step, tokens: Range<usize>) {
        let function = self.function();
        let Builder { ref name, variable, ref sites, is_uncertain } = function.builders[builder];
        let name = name.clone();
        let (mut site, depth) = sites[sites.len() - 1];
        let blocks = &function.blocks[depth..];
        let branches: Vec<_> = (depth + 1..)
            .zip(blocks)
            .filter_map(|(depth, block)| Some((depth, block.branch.clone()?)))
            .collect();
        // Nothing notes how often a loop ran, and a mark needs its object in a local.
        let is_untracked =
            blocks.iter().any(|block| block.is_loop) || variable.is_none() && !branches.is_empty();

        if let Step::Assign(assignment) = &mut step {
            assignment.is_uncertain = is_uncertain;
            if is_untracked {
                assignment.value = Expr::Opaque(self.hash(tokens, 0));
            }
        }
        for (depth, head) in
            branches.into_iter().filter(|_| !is_untracked && matches!(step, Step::Assign(_)))
        {
            let context = self.hash(
                head.start..head.start + 1,
                self.outline.sites[site].identity.context as usize,
            );
            let offset = self.end_of(head.end - 1);
            let Some(branch) = self.add_site(SiteKind::Branch(site), head, context) else { return };
            self.outline.sites[branch].variable = variable;
            self.outline.sites[site].steps.push(Step::Branch(branch));
            self.marks.push(Mark { offset, kind: MarkKind::After(name.clone()), site: branch });
            self.function().builders[builder].sites.push((branch, depth));
            site = branch;
        }
        self.outline.sites[site].steps.push(step);
    }

    /// Notes that the statements after this one may not have run yet, or at all.
    pub fn doubt_the_rest(&mut self) {
        for builder in &mut self.function().builders {
            builder.is_uncertain = true;
        }
    }
}
