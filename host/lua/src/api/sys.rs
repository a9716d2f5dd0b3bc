//! `rules`, and the calls of `sys` and `scores` that Lua spells in its own way.

use cartwheel_core::Machine;
use cartwheel_sdk::Value;

use crate::args::Arg;
use crate::vm::{Binding, Call, Held, Lua, Result, ToLua, Val};

pub const BINDINGS: &[Binding] = &[
    Binding::quick("sys.frame", |_, machine| Ok(machine.frame)),
    Binding::new("sys.preset", preset),
    Binding::new("sys.menu_choice", |_, machine| Ok(machine.input.now().menu_choice)),
    Binding::new("sys.dropped_picture", |_, machine| {
        Ok(machine.input.now().dropped_picture.clone())
    }),
    Binding::new("scores.top", top),
];

fn preset(call: &Call, machine: &mut Machine) -> Result<Held> {
    if let Some(name) = call.arg(1, "name").optional(Arg::str)? {
        machine.set_preset(name)?;
    }
    Ok(call.hold(&*machine.rules.choice().preset))
}

fn top(call: &Call, machine: &mut Machine) -> Result<Held> {
    let [mode, preset] = call.arg(1, "options").options(["mode", "preset"])?;
    let mode = mode.optional(Arg::str)?.unwrap_or_default();
    let rows = machine.top_scores(mode, preset.optional(Arg::str)?).iter().map(|score| {
        call.record(&[
            ("name", call.string(&score.name)),
            ("value", Value::number(score.value).to_lua(call)),
            ("marked", score.marked.into()),
        ])
    });
    Ok(call.hold(rows.collect::<Vec<_>>()))
}

/// The `rules` table. It is empty, and asks the machine each time; a list or table comes as a copy.
pub fn rules_table(lua: &Lua) -> Val<'_> {
    let read = Binding::quick("rules", |call, machine| {
        Ok(call.hold(machine.rules.read(call.arg(2, "name").str()?)?))
    });
    let assign = Binding::new("rules", |_, _| -> Result {
        Err("they are read-only; edit rules.toml, or call sys.set_rule".into())
    });
    let all = Binding::new("rules", |call, _| {
        Ok((call.hold(next_rule(call)), call.hold(call.value(1)), Val::NIL))
    });
    let metatable = lua.record(&[
        ("__index", read.to_lua(lua)),
        ("__newindex", assign.to_lua(lua)),
        ("__pairs", all.to_lua(lua)),
        ("__metatable", lua.string("rules")),
    ]);
    let rules = lua.table(0, 0);
    lua.set_metatable(rules, metatable);
    rules
}

/// The iterator of `pairs(rules)`.
fn next_rule(lua: &Lua) -> Val<'_> {
    let next = Binding::new("rules", |call, machine| {
        let book = machine.rules.book().clone();
        let after = call.value(2).as_str();
        let names = book.rules.iter().map(|rule| rule.name.as_str());
        let Some(name) = names.filter(|&name| Some(name) > after).min() else {
            return Ok((None, None));
        };
        Ok((Some(call.hold(name)), Some(call.hold(machine.rules.read(name)?))))
    });
    next.to_lua(lua)
}
