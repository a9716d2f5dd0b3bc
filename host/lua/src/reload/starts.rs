//! Works out the starting values that a recipe gives, under the old code or the new, without running any.
//!
//! A variable has the value that loading gave it, unless play has changed that. Whatever cannot be known
//! becomes a hash of its expression, which is enough to tell whether an edit has changed it.

use std::cell::Cell;
use std::collections::BTreeMap;

use cartwheel_core::Rules;
use cartwheel_core::common::digest;
use cartwheel_sdk::Value;

use super::operators;
use super::pairing::Pairs;
use crate::code::{Index, Written};
use crate::graph::{Graph, Node};
use crate::outline::{Capture, Expr, Key, Role, Site, SiteKind, Step};
use crate::vm::{Lua, Val};

/// How deep an expression is followed, through the locals that it uses.
const DEPTH_LIMIT: u32 = 100;
/// How many parts of one expression are looked at.
const WORK_LIMIT: u32 = 2000;

#[derive(Clone, Copy)]
pub enum Start<'a> {
    Value(Val<'a>),
    /// A rule that is a table, or a part of one.
    Rule(&'a Value),
    /// The object itself.
    Own,
    /// A new table from the site with this id.
    Table(u32),
    /// A new closure of the function with this id, and the variable from which it captures the object.
    Function(u32, Option<usize>),
    Unknown(u64),
}

/// One field's starting value.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    pub start: Start<'a>,
    pub site: u32,
    /// Whether its assignment may not have run, or its value rests on a clue.
    pub is_uncertain: bool,
    /// Whether it was worked out from today's rules, which need not be those of the time.
    pub uses_rule: bool,
}

pub type Fields<'a> = BTreeMap<Key, Field<'a>>;

/// A parameter that a constructor copied into a field, such as `kind`. While the object still has that,
/// `KINDS[kind].speed` can be worked out.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Clue<'a> {
    pub site: u32,
    pub variable: &'a str,
    pub key: &'a Key,
    pub value: Val<'a>,
}

/// The code and initial values of the old load, or of the new.
pub struct Version<'a> {
    pub lua: &'a Lua,
    pub pairs: &'a Pairs<'a>,
    pub rules: &'a Rules,
    pub is_new: bool,
    pub index: &'a Index<'a>,
    /// The other version's.
    pub other: &'a Index<'a>,
}

/// One run through a recipe's sites.
struct Run<'a, 'r> {
    version: &'r Version<'a>,
    clues: &'r [Clue<'a>],
    /// The sites that have yet to be run.
    waiting: Vec<u32>,
    fields: Fields<'a>,
    used_clue: Cell<bool>,
    used_rule: Cell<bool>,
    work: Cell<u32>,
}

impl<'a> Version<'a> {
    /// The fields that these sites give an object, by their new names.
    pub fn fields(&self, sites: &[u32], clues: &[Clue<'a>]) -> Fields<'a> {
        let mut run = Run {
            version: self,
            clues,
            waiting: sites.to_vec(),
            fields: Fields::new(),
            used_clue: Cell::default(),
            used_rule: Cell::default(),
            work: Cell::default(),
        };
        while !run.waiting.is_empty() {
            let id = run.waiting.remove(0);
            // A branch that an edit has deleted is gone with its fields. Any other site that only one
            // version has counts as unchanged.
            let is_branch = |site: &Written<Site>| matches!(site.item.kind, SiteKind::Branch(_));
            if let (Some(site), Some(_)) = (self.index.site(id), self.other.site(id)) {
                run.site(site, false);
            } else if let Some(site) =
                self.index.site(id).filter(|site| !self.is_new && is_branch(site))
            {
                run.site(site, false);
            }
        }
        run.fields
    }

    /// The fields of a table that has just been made at a site.
    pub fn fresh_fields(&self, id: u32) -> Fields<'a> {
        Version { other: self.index, ..*self }.fields(&[id], &[])
    }

    /// A number that is the same in both versions unless an edit has changed the value.
    pub fn hash(&self, start: Start<'a>) -> u64 {
        match start {
            Start::Value(value) => match value.as_bytes() {
                Some(bytes) => digest(bytes),
                None if value.is_collectable() => digest((1, self.pairs.live(value).serial())),
                None => value.fingerprint(),
            },
            Start::Rule(value) => digest(value.to_string()),
            Start::Own => digest(2),
            Start::Table(id) => digest((3, id)),
            Start::Function(id, _) => digest((4, id)),
            Start::Unknown(hash) => hash,
        }
    }

    /// The same for an operand, whose table or function no edit of its own will reach.
    fn operand_hash(&self, start: Start<'a>) -> u64 {
        match start {
            Start::Table(id) => {
                let fields = self.fresh_fields(id);
                digest(
                    fields
                        .iter()
                        .map(|(key, field)| (key, self.operand_hash(field.start)))
                        .collect::<Vec<_>>(),
                )
            }
            other => self.hash(other),
        }
    }

    fn graph(&self) -> &'a Graph<'a> {
        if self.is_new { self.pairs.new } else { self.pairs.old }
    }

    /// A name at one of this version's sites, as the new one has it. A file may keep a name that another
    /// has changed.
    fn new_name<'n>(&'n self, role: Role, name: &'n str, site: Written<Site>) -> &'n str {
        let is_kept = || {
            self.other.site(site.item.identity.id).is_some_and(|new| new.outline.uses(role, name))
        };
        let new_name = self.pairs.renames.new_name(role, name);
        if self.is_new || new_name == name || is_kept() { name } else { new_name }
    }

    /// The game's node for one of this version's, if it has one.
    fn live_node(&self, node: &'a Node<'a>) -> Option<&'a Node<'a>> {
        if self.is_new { self.pairs.old_of(node.object) } else { Some(node) }
    }

    fn file_local(&self, file: &str, name: &str, namesakes: usize) -> Option<Val<'a>> {
        let node = self.graph().local(file, name, namesakes)?;
        let has_changed = |live: &Node<'a>| {
            live.upvalue().is_some_and(|way| self.lua.upvalue(way).1 != live.link)
        };
        (!self.live_node(node).is_some_and(has_changed)).then_some(node.link)
    }

    /// A field of a loaded table, unless play has changed it.
    fn loaded_field(&self, mut table: Val<'a>, key: Val<'a>) -> Option<Val<'a>> {
        for _ in 0..DEPTH_LIMIT {
            let node = self.graph().node(table).filter(|node| node.is_table())?;
            if let Some(live) = self.live_node(node) {
                let key = if self.is_new { self.pairs.old_key(live, node, key) } else { key };
                if self.lua.get(live.object, key) != live.field(key).unwrap_or_default() {
                    return None;
                }
            }
            match node.field(key) {
                None if !node.link.is_nil() => {
                    table = self.graph().node(node.link)?.field(self.lua.string("__index"))?;
                }
                value => return Some(value.unwrap_or_default()),
            }
        }
        None
    }

    fn rule(&self, value: &'a Value) -> Start<'a> {
        Start::Value(match value {
            Value::Nil => Val::NIL,
            Value::Bool(on) => (*on).into(),
            Value::Int(number) => (*number).into(),
            Value::Float(number) => (*number).into(),
            Value::Text(text) => self.lua.string(text),
            _ => return Start::Rule(value),
        })
    }
}

impl<'a> Run<'a, '_> {
    /// Takes a site's steps. With `is_unknown`, nothing tells whether the object would have come this way.
    fn site(&mut self, site: Written<'a, Site>, is_unknown: bool) {
        let version = self.version;
        for step in &site.item.steps {
            match step {
                Step::Assign(assignment) => {
                    self.used_clue.set(false);
                    self.used_rule.set(false);
                    self.work.set(0);
                    // A clue proves nothing about its own field.
                    let clues = std::mem::take(&mut self.clues);
                    if clues.iter().all(|clue| *clue.key != assignment.key) {
                        self.clues = clues;
                    }
                    let mut start = self.evaluate(&assignment.value, site, 0);
                    self.clues = clues;
                    if is_unknown {
                        start =
                            Start::Unknown(digest((site.item.identity.label, version.hash(start))));
                    }
                    let key = match &assignment.key {
                        Key::Name(name) => {
                            Key::Name(version.new_name(Role::Field, name, site).into())
                        }
                        item => item.clone(),
                    };
                    let is_uncertain = assignment.is_uncertain || self.used_clue.get();
                    let uses_rule = self.used_rule.get();
                    self.fields.insert(
                        key,
                        Field { start, site: site.item.identity.id, is_uncertain, uses_rule },
                    );
                }
                Step::Pass(callee) => self.pass(callee, site.item),
                Step::Branch(branch) => {
                    let branch = Written { item: &site.outline.sites[*branch], ..site };
                    let id = branch.item.identity.id;
                    let has_run = self.waiting.extract_if(.., |waiting| *waiting == id).count() > 0;
                    if has_run || is_unknown || version.is_new && version.other.site(id).is_none() {
                        self.site(branch, !has_run);
                    }
                }
            }
        }
    }

    /// Runs the site that the object went to here, such as a base class's constructor. The order matters,
    /// because whichever assigns a field last decides it.
    fn pass(&mut self, callee: &str, from: &Site) {
        let Version { index, other, .. } = self.version;
        let Some(next) = self
            .waiting
            .first()
            .filter(|id| other.site(**id).is_some())
            .and_then(|id| index.site(*id))
        else {
            return;
        };
        let name = next.outline.functions[next.item.function].last_name();
        let is_named_elsewhere =
            from.steps.iter().any(|step| matches!(step, Step::Pass(other) if other == name));
        if next.item.kind == SiteKind::Parameter
            && (callee == name || !is_named_elsewhere && callee != "setmetatable")
        {
            self.waiting.remove(0);
            self.site(next, false);
        }
    }

    fn evaluate(&self, expression: &'a Expr, site: Written<'a, Site>, depth: u32) -> Start<'a> {
        let version = self.version;
        let known = |value: Option<Val<'a>>, hash| value.map_or(Start::Unknown(hash), Start::Value);
        self.work.set(self.work.get() + 1);
        match expression {
            _ if depth > DEPTH_LIMIT || self.work.get() > WORK_LIMIT => Start::Unknown(0),
            Expr::Literal(text) => known(operators::literal(version.lua, text), digest(text)),
            Expr::Global(name) => {
                let globals = version.graph().nodes[0].object.field("globals");
                let value = version.loaded_field(globals, version.lua.string(name));
                known(value, digest(version.new_name(Role::Global, name, site)))
            }
            Expr::FileLocal(name, namesakes) => {
                let value = version.file_local(site.file, name, *namesakes);
                known(value, digest(version.new_name(Role::Local, name, site)))
            }
            Expr::Local(variable) if site.item.variable == Some(*variable) => Start::Own,
            Expr::Local(variable) => {
                let variable = &site.outline.variables[*variable];
                let id = site.item.identity.id;
                let clue = self
                    .clues
                    .iter()
                    .find(|clue| clue.site == id && clue.variable == variable.name);
                match (
                    variable.value.as_ref().map(|value| self.evaluate(value, site, depth + 1)),
                    clue,
                ) {
                    (Some(Start::Unknown(_)) | None, Some(clue)) => {
                        self.used_clue.set(true);
                        let partner = version.pairs.new_of(clue.value).filter(|_| version.is_new);
                        Start::Value(partner.map_or(clue.value, |node| node.object))
                    }
                    (Some(start), _) => start,
                    (None, None) => {
                        Start::Unknown(digest(version.new_name(Role::Local, &variable.name, site)))
                    }
                }
            }
            Expr::Field(object, name) => {
                let new_name = version.new_name(Role::Field, name, site);
                match self.evaluate(object, site, depth + 1) {
                    Start::Own => {
                        match self.fields.get(&Key::Name(new_name.into())).map(|field| field.start)
                        {
                            Some(start @ (Start::Value(_) | Start::Unknown(_))) => start,
                            _ => Start::Unknown(digest(new_name)),
                        }
                    }
                    object => {
                        let found = self.index(object, version.lua.string(name));
                        found.unwrap_or(Start::Unknown(digest((version.hash(object), new_name))))
                    }
                }
            }
            Expr::Apply(operator, operands) => {
                let operands: Vec<_> = operands
                    .iter()
                    .map(|operand| self.evaluate(operand, site, depth + 1))
                    .collect();
                let found = match (operator.as_str(), &operands[..]) {
                    ("[", &[object, Start::Value(key)]) => self.index(object, key),
                    _ => operators::apply(version.lua, operator, &operands),
                };
                let hashes = || {
                    operands.iter().map(|start| version.operand_hash(*start)).collect::<Vec<_>>()
                };
                found.unwrap_or_else(|| Start::Unknown(digest((operator, hashes()))))
            }
            Expr::Table(index) => Start::Table(site.outline.sites[*index].identity.id),
            Expr::Function(index) => {
                let function = &site.outline.functions[*index];
                let is_captured = |own: &usize| {
                    function.captures.iter().any(|(_, capture)| matches!(capture, Capture::Inner(variable) if variable == own))
                };
                Start::Function(function.identity.id, site.item.variable.filter(is_captured))
            }
            Expr::Opaque(hash) => Start::Unknown((*hash).into()),
        }
    }

    fn index(&self, object: Start<'a>, key: Val<'a>) -> Option<Start<'a>> {
        let version = self.version;
        let rule = match object {
            Start::Rule(rule) => rule.field(key.as_str()?),
            Start::Value(table)
                if table.metatable().field("__metatable").as_str() == Some("rules") =>
            {
                version.rules.get(key.as_str()?)?
            }
            Start::Value(table) => return version.loaded_field(table, key).map(Start::Value),
            _ => return None,
        };
        self.used_rule.set(true);
        Some(version.rule(rule))
    }
}
