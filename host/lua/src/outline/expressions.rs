//! Reads expressions.

use super::parser::{Parser, Place};
use super::*;

/// An expression of more tokens than this is kept only as a hash, so that no tree is deep.
const LONGEST: usize = 200;
const UNARY_PRIORITY: u8 = 12;

/// How tightly a binary operator holds what is on its left, and on its right.
fn priority(operator: &str) -> Option<(u8, u8)> {
    Some(match operator {
        "or" => (1, 1),
        "and" => (2, 2),
        "<" | ">" | "<=" | ">=" | "~=" | "==" => (3, 3),
        "|" => (4, 4),
        "~" => (5, 5),
        "&" => (6, 6),
        "<<" | ">>" => (7, 7),
        ".." => (9, 8),
        "+" | "-" => (10, 10),
        "*" | "/" | "//" | "%" => (11, 11),
        "^" => (14, 13),
        _ => return None,
    })
}

fn is_string(token: &str) -> bool {
    token.starts_with(['"', '\'']) || token.len() > 1 && token.starts_with('[')
}

/// The text of a string that has no escapes.
fn plain_string(literal: &str) -> Option<&str> {
    let is_plain = literal.starts_with(['"', '\'']) && !literal.contains('\\');
    is_plain.then(|| &literal[1..literal.len() - 1])
}

impl Parser<'_> {
    /// Reads a list, whose first items are assigned to `places`.
    pub(super) fn expressions(&mut self, places: &[Place]) -> Vec<Expr> {
        let keyword = self.at - 1;
        let mut values = Vec::new();
        while values.is_empty() || self.take(",") {
            let unnamed = Place { tokens: keyword..keyword + 1, position: values.len() + 1 };
            values.push(self.expression(places.get(values.len()).unwrap_or(&unnamed)));
        }
        values
    }

    pub(super) fn expression(&mut self, place: &Place) -> Expr {
        self.operand_above(0, place)
    }

    fn operand_above(&mut self, limit: u8, place: &Place) -> Expr {
        let start = self.at;
        let mut left = if matches!(self.peek(0), "not" | "-" | "~" | "#") {
            Expr::Apply(self.next().into(), vec![self.operand_above(UNARY_PRIORITY, place)])
        } else {
            self.simple_expression(place)
        };
        while let Some((_, right)) = priority(self.peek(0)).filter(|(left, _)| *left > limit) {
            let operator = self.next().into();
            let operands = vec![left, self.operand_above(right, place)];
            left = self.shortened(Expr::Apply(operator, operands), start);
        }
        left
    }

    /// An expression that began at `start`, or a hash if it has grown too long.
    fn shortened(&self, expression: Expr, start: usize) -> Expr {
        if self.at - start <= LONGEST {
            return expression;
        }
        // Only what has been added is hashed, or a long chain would be hashed again at every link.
        match &expression {
            Expr::Apply(_, operands) if let Expr::Opaque(before) = operands[0] => {
                Expr::Opaque(self.hash(start.max(self.at - LONGEST)..self.at, before as usize))
            }
            // It still tells which table it is.
            Expr::Apply(_, operands)
                if matches!(operands[..], [Expr::Global(_), Expr::Table(_), ..]) =>
            {
                expression
            }
            _ => Expr::Opaque(self.hash(start..self.at, 0)),
        }
    }

    fn simple_expression(&mut self, place: &Place) -> Expr {
        let token = self.peek(0);
        let is_number = token.trim_start_matches('.').starts_with(|c: char| c.is_ascii_digit());
        match token {
            "{" => self.table(place),
            "function" => {
                self.next();
                self.function_body(place, self.tokens[self.at - 1].line, false)
            }
            "..." => Expr::Opaque(word_hash(self.next())),
            "nil" | "true" | "false" => Expr::Literal(self.next().into()),
            _ if is_number || is_string(token) => Expr::Literal(self.next().into()),
            _ => self.suffixed_expression(),
        }
    }

    /// Reads a variable's name.
    pub(super) fn name(&mut self) -> Expr {
        let name = self.next();
        let declared = self.resolve(name);
        self.note_name(if declared.is_some() { Role::Local } else { Role::Global }, name);
        match declared {
            Some(Capture::File(namesakes)) => Expr::FileLocal(name.into(), namesakes),
            Some(Capture::Inner(variable)) => Expr::Local(variable),
            None if self.resolve("_ENV").is_some() => Expr::Opaque(word_hash(name)),
            None => Expr::Global(name.into()),
        }
    }

    pub(super) fn field_name(&mut self) -> String {
        let name = self.next();
        self.note_name(Role::Field, name);
        name.into()
    }

    /// Reads what is between square brackets, and gives the name if it is as in `["speed"]`.
    fn index(&mut self) -> Result<String, Expr> {
        self.next();
        let name = plain_string(self.peek(0)).filter(|_| self.peek(1) == "]");
        let index = self.expression(&Place::default());
        if let Some(name) = name {
            self.note_name(Role::Field, name);
        }
        self.next();
        name.map(str::to_owned).ok_or(index)
    }

    pub(super) fn suffixed_expression(&mut self) -> Expr {
        let start = self.at;
        let mut value = if self.take("(") {
            let inner = self.expression(&Place::default());
            self.next();
            inner
        } else {
            self.name()
        };
        loop {
            let longer = match self.peek(0) {
                "." => {
                    self.next();
                    Expr::Field(Box::new(value), self.field_name())
                }
                "[" => match self.index() {
                    Ok(name) => Expr::Field(Box::new(value), name),
                    Err(index) => Expr::Apply("[".into(), vec![value, index]),
                },
                ":" => {
                    self.next();
                    let method = Expr::Field(Box::new(value.clone()), self.field_name());
                    self.call(vec![method, value], start)
                }
                token if matches!(token, "(" | "{") || is_string(token) => {
                    self.call(vec![value], start)
                }
                _ => return value,
            };
            value = self.shortened(longer, start);
        }
    }

    /// Reads a call's arguments. `operands` has the function, and for a method its object.
    fn call(&mut self, mut operands: Vec<Expr>, start: usize) -> Expr {
        let callee = self.tokens[self.at - 1].text;
        let mut place = Place { tokens: self.at - 1..self.at, position: 1 };
        if self.take("(") {
            while !self.take(")") && self.at < self.tokens.len() {
                operands.push(self.expression(&place));
                place.position += 1;
                self.take(",");
            }
        } else if self.peek(0) == "{" {
            operands.push(self.table(&place));
        } else {
            operands.push(Expr::Literal(self.next().into()));
        }
        self.function().callees.push(callee.into());
        if let Some(builder) = operands.get(1).and_then(|first| self.builder_of(first)) {
            self.add_step(builder, Step::Pass(callee.into()), start..self.at);
        }
        if ["yield", "wait", "sleep"].iter().any(|word| callee.contains(word)) {
            self.doubt_the_rest();
        }
        Expr::Apply("(".into(), operands)
    }

    fn table(&mut self, place: &Place) -> Expr {
        let start = self.at;
        let context = self.hash(place.tokens.clone(), place.position);
        let site = self.add_site(SiteKind::Table, start..start + 1, context);
        self.next();
        let mut items = 0;
        while !self.take("}") && self.at < self.tokens.len() {
            let first = self.at;
            let key = if self.peek(0) == "[" {
                match self.index() {
                    Ok(name) => Some(Key::Name(name)),
                    Err(Expr::Literal(number)) => number.parse().ok().map(Key::Item),
                    Err(_) => None,
                }
            } else if self.peek(1) == "=" {
                Some(Key::Name(self.field_name()))
            } else {
                items += 1;
                Some(Key::Item(items))
            };
            let named = Place { tokens: first..self.at, position: 0 };
            let place = if self.take("=") {
                named
            } else {
                Place { position: usize::MAX, ..place.clone() }
            };
            let value = self.expression(&place);
            if let (Some(site), Some(key)) = (site, key) {
                let assignment =
                    Assignment { key, value, line: self.tokens[first].line, is_uncertain: false };
                self.outline.sites[site].steps.push(Step::Assign(assignment));
            }
            let _ = self.take(",") || self.take(";");
        }
        let Some(site) = site else { return Expr::Opaque(word_hash("{")) };
        self.outline.sites[site].identity.label = self.hash(start..self.at, 0);
        self.outline.sites[site].identity.tokens = start..self.at;
        Expr::Table(site)
    }
}
