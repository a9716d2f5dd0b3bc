//! Reads statements and functions.

use std::ops::Range;

use super::parser::{Block, OpenFunction, Parser, Place};
use super::rewrite::{Mark, MarkKind};
use super::*;

impl Parser<'_> {
    /// Reads up to the end of a block or file.
    pub(super) fn statements(&mut self) {
        while !matches!(self.peek(0), "" | "end" | "else" | "elseif" | "until") {
            self.statement();
        }
    }

    fn statement(&mut self) {
        let start = self.at;
        let keywords = ["local", "return", "if", "for", "while", "repeat", "do", "goto", "::"];
        if keywords.contains(&self.peek(0)) {
            if self.open.len() == 1 && self.function().blocks.is_empty() {
                self.keep_locals(self.tokens[start].start);
            }
        } else if !matches!(self.peek(0), ";" | "break" | "function") {
            self.assignment_or_call();
            return self.end_statement(start);
        }
        match self.next() {
            "local" => self.local(start),
            "function" => self.function_statement(start),
            "return" => self.return_statement(),
            "if" => return self.if_statement(start),
            "for" | "while" | "do" | "repeat" => return self.loop_or_block(start),
            "goto" => {
                self.next();
                self.doubt_the_rest();
            }
            "::" => self.at += 2,
            _ => {}
        }
        self.end_statement(start);
    }

    fn end_statement(&mut self, start: usize) {
        let callees = std::mem::take(&mut self.function().callees);
        if let Some(function) = self.function().index {
            let hash = self.hash(start..self.at, 0);
            self.outline.functions[function].statements.push(Statement { hash, callees });
        }
    }

    /// Runs `read` in a block of its own.
    fn block(&mut self, block: Block, read: impl FnOnce(&mut Self)) {
        let scope = self.scope.len();
        self.function().blocks.push(block);
        read(self);
        self.scope.truncate(scope);
        let function = self.function();
        function.blocks.pop();
        let depth = function.blocks.len();
        function.builders.retain_mut(|builder| {
            builder.sites.retain(|(_, within)| *within <= depth);
            !builder.sites.is_empty()
        });
    }

    fn if_statement(&mut self, mut start: usize) {
        let first = start;
        while self.tokens[start].text != "end" {
            if self.tokens[start].text != "else" {
                self.expression(&Place::default());
                self.next();
            }
            self.end_statement(start);
            // An `else` is told from another by the conditions before it.
            let head = if self.tokens[start].text == "else" { first } else { start };
            self.block(Block { branch: Some(head..self.at), is_loop: false }, Self::statements);
            start = self.at;
            self.next();
        }
        self.end_statement(start);
    }

    fn loop_or_block(&mut self, start: usize) {
        let keyword = self.tokens[start].text;
        let mut names = Vec::new();
        if keyword == "for" {
            names.push(self.new_name());
            while self.next() == "," {
                names.push(self.new_name());
            }
        }
        if matches!(keyword, "for" | "while") {
            self.expressions(&[]);
            self.next();
        }
        self.end_statement(start);
        self.block(Block { branch: None, is_loop: keyword != "do" }, |parser| {
            for name in names {
                parser.declare(name, 0, None);
            }
            parser.statements();
            let start = parser.at;
            if parser.next() == "until" {
                parser.expression(&Place::default());
            }
            parser.end_statement(start);
        });
    }

    fn return_statement(&mut self) {
        if !matches!(self.peek(0), "" | ";" | "end" | "else" | "elseif" | "until") {
            for value in self.expressions(&[]) {
                // It may also be `setmetatable(object, Class)` or `object:init()`, which are passes.
                if let Some(builder) = self.builder_of(&value) {
                    let (site, _) = self.function().builders[builder].sites[0];
                    self.outline.rewrite.returned.push(site);
                }
            }
        }
        self.doubt_the_rest();
    }

    fn local(&mut self, start: usize) {
        let line = self.tokens[start].line;
        if self.take("function") {
            let place = Place { tokens: self.at..self.at + 1, position: 0 };
            let name = self.new_name();
            self.declare(name, line, None);
            self.function_body(&place, line, false);
            return;
        }
        let mut places = Vec::new();
        while places.is_empty() || self.take(",") {
            places.push(Place { tokens: self.at..self.at + 1, position: 0 });
            self.new_name();
            if self.peek(0) == "<" {
                // A file-level constant would leave no variable for an edit to change.
                if self.peek(1) == "const"
                    && self.open.len() == 1
                    && self.function().blocks.is_empty()
                {
                    self.erase(self.at..self.at + 3);
                }
                self.at += 3;
            }
        }
        let mut values =
            if self.take("=") { self.expressions(&places) } else { Vec::new() }.into_iter();
        for place in places {
            let token = self.tokens[place.tokens.start];
            let value = values.next();
            let variable = self.declare(token.text, token.line, value.clone());
            if let Some(value) = value {
                self.follow_object(token.text, variable, &value, start..self.at);
            }
        }
    }

    /// Starts a builder for a variable that this statement has set, if that may be to a new object.
    fn follow_object(
        &mut self,
        name: &str,
        variable: Option<usize>,
        value: &Expr,
        statement: Range<usize>,
    ) {
        let offset = self.end_of(statement.end - 1);
        let site = match (constructor_in(value), value) {
            (Some(site), _) => site,
            (None, Expr::Apply(operator, _))
                if variable.is_some() && (operator == "(" || operator == "or") =>
            {
                let before = self.tokens[statement.start].start;
                let Some(site) = self.add_site(SiteKind::Result, statement, word_hash(name)) else {
                    return;
                };
                self.marks.push(Mark { offset: before, kind: MarkKind::Before, site });
                site
            }
            _ => return,
        };
        self.start_builder(name, variable, site);
        if variable.is_some() {
            self.marks.push(Mark { offset, kind: MarkKind::After(name.to_owned()), site });
        }
    }

    fn assignment_or_call(&mut self) {
        let start = self.at;
        let mut targets = Vec::new();
        let mut places = Vec::new();
        while targets.is_empty() || self.take(",") {
            let first = self.at;
            targets.push(self.suffixed_expression());
            places.push(Place { tokens: first..self.at, position: 0 });
        }
        if !self.take("=") {
            return;
        }
        let mut values = self.expressions(&places).into_iter();
        for (position, target) in targets.into_iter().enumerate() {
            let value =
                values.next().unwrap_or_else(|| Expr::Opaque(self.hash(start..self.at, position)));
            self.assign(target, value, start);
        }
    }

    fn assign(&mut self, target: Expr, value: Expr, start: usize) {
        let (name, variable) = match target {
            Expr::Local(variable) => {
                self.outline.variables[variable].value = None;
                (self.outline.variables[variable].name.clone(), Some(variable))
            }
            Expr::Global(ref name) | Expr::FileLocal(ref name, _) => (name.clone(), None),
            Expr::Field(object, key) => {
                if let Some(builder) = self.builder_of(&object) {
                    let line = self.tokens[start].line;
                    let assignment =
                        Assignment { key: Key::Name(key), value, line, is_uncertain: false };
                    self.add_step(builder, Step::Assign(assignment), start..self.at);
                }
                return;
            }
            _ => return,
        };
        // In `self = setmetatable(self, Class)` or `self = self or {}`, it may still be the same object.
        let is_same =
            |operand: &Expr| matches!(operand, Expr::Local(other) if variable == Some(*other));
        if let Some(builder) = self.builder_of(&target) {
            if matches!(&value, Expr::Apply(operator, operands) if operator == "(" && operands.get(1).is_some_and(is_same))
            {
                return;
            }
            self.function().builders.remove(builder);
        }
        // A mark can only be given a local of its own function.
        let level = self.open.len() - 1;
        let is_own = self
            .scope
            .iter()
            .rfind(|local| local.name == name)
            .is_some_and(|local| local.level == level);
        if variable.is_none() || is_own {
            self.follow_object(&name, variable, &value, start..self.at);
        }
    }

    fn function_statement(&mut self, start: usize) {
        let mut target = self.name();
        let mut is_method = false;
        while matches!(self.peek(0), "." | ":") {
            is_method = self.next() == ":";
            target = Expr::Field(Box::new(target), self.field_name());
        }
        let place = Place { tokens: start + 1..self.at, position: 0 };
        let function = self.function_body(&place, self.tokens[start].line, is_method);
        self.assign(target, function, start);
    }

    /// Reads from the parameters to the `end`.
    pub(super) fn function_body(&mut self, place: &Place, line: u32, is_method: bool) -> Expr {
        let start = self.at;
        let index = self.outline.functions.len();
        let name_tokens = self.tokens[place.tokens.clone()].iter().filter(|_| place.position == 0);
        let name = name_tokens.map(|token| token.text).collect();
        let parent = self.function().index;
        self.outline.functions.push(Function { name, line, parent, ..Function::default() });
        self.outline.rewrite.prototypes.push(Some(index));
        self.open.push(OpenFunction { index: Some(index), ..OpenFunction::default() });
        let scope = self.scope.len();

        let mut parameters = Vec::from_iter(is_method.then_some("self"));
        while self.next() != ")" {
            match self.peek(0) {
                ")" => {}
                "..." => self.at += 1,
                _ => parameters.push(self.new_name()),
            }
        }
        for (position, name) in parameters.into_iter().enumerate() {
            let variable = self.declare(name, line, None);
            if position == 0
                && let Some(site) = self.add_site(SiteKind::Parameter, start..start + 1, 0)
            {
                self.start_builder(name, variable, site);
                let offset = self.end_of(self.at - 1);
                self.marks.push(Mark { offset, kind: MarkKind::After(name.to_owned()), site });
            }
        }
        self.statements();
        self.next();

        self.scope.truncate(scope);
        self.open.pop();
        self.outline.functions[index].identity = Identity {
            label: self.hash(start..self.at, is_method.into()),
            context: self.hash(place.tokens.clone(), place.position),
            tokens: start..self.at,
            ..Identity::default()
        };
        Expr::Function(index)
    }
}

/// The table constructor whose table is the value of an expression.
fn constructor_in(value: &Expr) -> Option<usize> {
    match value {
        Expr::Table(site) => Some(*site),
        Expr::Apply(operator, operands) if operator == "(" => match &operands[..] {
            [Expr::Global(name) | Expr::FileLocal(name, _), Expr::Table(site), ..]
                if name == "setmetatable" =>
            {
                Some(*site)
            }
            _ => None,
        },
        _ => None,
    }
}
