//! Gives new bodies to the closures that play has made, and to the calls that coroutines wait in.

use rustc_hash::FxHashMap;

use super::lists::align;
use super::pairing::Pairs;
use crate::code::{Code, Index, Written};
use crate::outline::{Capture, Function, Role, Statement};
use crate::vm::{Lua, Prototype, Upvalue, Val, Waiting};

pub struct Closures<'a> {
    lua: &'a Lua,
    pairs: &'a Pairs<'a>,
    old: &'a Index<'a>,
    new: &'a Index<'a>,
    old_code: &'a Code,
    /// The new code of every function, by its id.
    prototypes: FxHashMap<u32, Prototype<'a>>,
}

impl<'a> Closures<'a> {
    pub fn new(
        lua: &'a Lua,
        pairs: &'a Pairs<'a>,
        old_code: &'a Code,
        [old, new]: [&'a Index<'a>; 2],
    ) -> Self {
        let mut prototypes = FxHashMap::default();
        for chunk in lua.items(lua.registry().field("chunks")).filter_map(Val::prototype) {
            prototypes.extend(chunk.with_inner().into_iter().map(|code| (code.id(), code)));
        }
        Self { lua, pairs, old, new, old_code, prototypes }
    }

    /// The new text of a closure's function, if its file has changed. Even a comment moves its lines.
    fn new_text(&self, closure: Val) -> Option<Written<'a, Function>> {
        let function = self.new.function(closure.prototype()?.id())?;
        let before = self.old_code.outlines.get(function.file);
        before
            .is_none_or(|before| before.text_hash != function.outline.text_hash)
            .then_some(function)
    }

    /// Whether a closure's function has been edited or removed since it was made.
    pub fn has_old_body(&self, closure: Val) -> bool {
        closure.prototype().is_some_and(|code| {
            self.new
                .function(code.id())
                .is_none_or(|function| function.item.identity.label != code.label())
                && code.label() != 0
        })
    }

    /// A closure with the new body and the old one's variables, unless it needs one that is out of reach.
    /// It takes the old one's place in the order of creation.
    pub fn updated(&self, old: Val<'a>) -> Option<Val<'a>> {
        let function = self.new_text(old)?;
        let was = self.old.function(function.item.identity.id);
        let new = self.make(function, |upvalue, name, _| {
            let name = self.pairs.renames.old_name(Role::Local, name);
            // A file-level local is not the variable that has now come to hide it.
            let was_file_level = |was: Written<Function>| {
                was.item
                    .captures
                    .iter()
                    .any(|(known, capture)| known == name && matches!(capture, Capture::File(_)))
            };
            let own = old.upvalues().find(|&own| self.lua.upvalue(own).0 == name);
            self.lua.join(upvalue, own.filter(|_| !was.is_some_and(was_file_level))?);
            Some(())
        })?;
        if let Some(was) = was {
            self.keep_locals_of_later_run(was, old, new);
        }
        self.lua.renumber(new, old.serial());
        Some(new)
    }

    /// A cart can run a module again. A closure from such a run has file-level locals of its own, and
    /// must not be given those of the first run.
    fn keep_locals_of_later_run(&self, was: Written<Function>, old: Val<'a>, new: Val<'a>) {
        let name_of = |upvalue| self.lua.upvalue(upvalue).0;
        for (name, capture) in &was.item.captures {
            if let Capture::File(namesakes) = capture
                && let Some(own) = old.upvalues().find(|&own| name_of(own) == name)
                && self.pairs.old.node(self.lua.variable(own)).is_none()
                && self.pairs.old.local(was.file, name, *namesakes).is_some()
                && let Some(upvalue) = new.upvalues().find(|&upvalue| {
                    self.pairs.renames.old_name(Role::Local, name_of(upvalue)) == name
                })
            {
                self.lua.join(upvalue, own);
            }
        }
    }

    /// A closure for a field that an edit has added to a constructor. It may capture the object.
    pub fn for_object(&self, id: u32, variable: Option<usize>, object: Val<'a>) -> Option<Val<'a>> {
        self.make(self.new.function(id)?, |upvalue, _, captured| {
            (variable == Some(captured)).then(|| self.lua.set_upvalue(upvalue, object))
        })
    }

    /// A closure that has the file-level locals that it uses. `supply` gives it any other variable.
    fn make(
        &self,
        function: Written<'a, Function>,
        supply: impl Fn(Upvalue<'a>, &str, usize) -> Option<()>,
    ) -> Option<Val<'a>> {
        let closure = self.lua.closure(*self.prototypes.get(&function.item.identity.id)?);
        for upvalue in closure.upvalues() {
            let (name, _) = self.lua.upvalue(upvalue);
            match function.item.captures.iter().find(|(known, _)| known == name) {
                // This is the scratch load's variable, and rewiring will exchange it for the game's.
                Some((_, Capture::File(namesakes))) => {
                    self.lua.join(
                        upvalue,
                        self.pairs.new.local(function.file, name, *namesakes)?.upvalue()?,
                    );
                }
                Some((_, Capture::Inner(variable))) => supply(upvalue, name, *variable)?,
                None => {
                    self.lua.set_upvalue(upvalue, self.pairs.old.nodes[0].object.field("globals"))
                }
            }
        }
        Some(closure)
    }

    /// Lets a waiting call go on in its function's new body, if the call that it waits in is surely still
    /// there. `successor` is what has taken the place of its closure.
    pub fn move_waiting(&self, call: &Waiting<'a>, successor: Val<'a>) -> Option<()> {
        let function = self.new_text(call.function)?.item;
        let old = call.function.prototype()?;
        let is_same_function =
            successor != call.function && successor.prototype()?.id() == old.id();
        let closure = if is_same_function { successor } else { self.updated(call.function)? };
        let new = closure.prototype()?;

        let number = old.calls().iter().position(|&instruction| instruction == call.instruction);
        let (instruction, is_unchanged) = match number {
            Some(number) if old.label() == new.label() => (*new.calls().get(number)?, true),
            // It waits in a metamethod or an iterator, which has no place in the source.
            None if old.label() == new.label() => (call.instruction, true),
            number => {
                let was = self
                    .old
                    .function(old.id())
                    .filter(|was| was.item.identity.label == old.label())?;
                let (number, is_unchanged) =
                    self.same_call(&was.item.statements, &function.statements, number?)?;
                (*new.calls().get(number)?, is_unchanged)
            }
        };
        let (before, after) = (old.locals_at(call.instruction), new.locals_at(instruction));
        let has_same_locals = before.len() == after.len()
            && before.iter().zip(&after).all(|(old, new)| self.pairs.renames.agree(old, new));
        (has_same_locals && self.lua.move_waiting(call, closure, instruction, is_unchanged))
            .then_some(())
    }

    /// The number of an old call among the new ones, and whether its statement is unchanged.
    fn same_call(
        &self,
        old: &[Statement],
        new: &[Statement],
        number: usize,
    ) -> Option<(usize, bool)> {
        let calls_before = |statements: &[Statement], at: usize| -> usize {
            statements[..at].iter().map(|statement| statement.callees.len()).sum()
        };
        let mut seen = 0;
        let at = old.iter().position(|statement| {
            seen += statement.callees.len();
            seen > number
        })?;
        let has_same_calls = |a: &Statement, b: &Statement| {
            a.callees.len() == b.callees.len()
                && a.callees
                    .iter()
                    .zip(&b.callees)
                    .all(|(old, new)| self.pairs.renames.agree(old, new))
        };
        let hashes = |statements: &[Statement]| -> Vec<u64> {
            statements.iter().map(|one| one.hash.into()).collect()
        };
        let likeness = |a: usize, b: usize| match old[a].hash == new[b].hash {
            true => 4.0,
            false => f32::from(!old[a].callees.is_empty() && has_same_calls(&old[a], &new[b])),
        };
        let pairs = align(&hashes(old), &hashes(new), likeness);
        let &(_, partner) = pairs.iter().find(|(a, _)| *a == at)?;

        let is_unchanged = old[at].hash == new[partner].hash;
        if !is_unchanged {
            // An edited statement is the same one only if no other like it has come or gone.
            let same: Vec<_> = pairs.iter().filter(|(a, b)| old[*a].hash == new[*b].hash).collect();
            let gone = (0..old.len()).filter(|a| {
                old[*a].callees == old[at].callees && same.iter().all(|pair| pair.0 != *a)
            });
            let come = (0..new.len()).filter(|b| {
                has_same_calls(&old[at], &new[*b]) && same.iter().all(|pair| pair.1 != *b)
            });
            if !has_same_calls(&old[at], &new[partner]) || gone.count() != come.count() {
                return None;
            }
        }
        Some((calls_before(new, partner) + number - calls_before(old, at), is_unchanged))
    }
}
