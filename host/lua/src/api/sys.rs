//! `sys` and `rules`: the session, the cart's rules and the player's settings.

use cartwheel_core::Machine;

use crate::args::Arg;
use crate::data::to_value;
use crate::vm::{Binding, Call, Held, Lua, Result, ToLua, Val};

pub const BINDINGS: &[Binding] = &[
    Binding::quick("sys.frame", |_, machine| Ok(machine.frame)),
    Binding::new("sys.new_game", |_, machine| {
        machine.new_game();
        Ok(())
    }),
    Binding::new("sys.presets", |call, machine| Ok(call.hold(machine.rules.book().preset_names()))),
    Binding::new("sys.preset", preset),
    Binding::new("sys.set_rule", |call, machine| {
        Ok(machine.set_rule(call.arg(1, "name").str()?, to_value(call.value(2), "value", 1)?)?)
    }),
    Binding::new("sys.menu", menu),
    Binding::new("sys.menu_choice", |_, machine| Ok(machine.input.now().menu_choice)),
    Binding::quick("sys.language", |call, machine| Ok(call.hold(&*machine.player.language))),
    Binding::quick("sys.translate", |call, machine| {
        Ok(call.hold(machine.translate(call.arg(1, "text").str()?)))
    }),
    Binding::quick("sys.reduced_flashing", |_, machine| Ok(machine.player.reduced_flashing)),
    Binding::new("sys.pictures", |_, machine| Ok(machine.list_pictures())),
    Binding::new("sys.dropped_picture", |_, machine| {
        Ok(machine.input.now().dropped_picture.clone())
    }),
];

fn preset(call: &Call, machine: &mut Machine) -> Result<Held> {
    if let Some(name) = call.arg(1, "name").optional(Arg::str)? {
        machine.set_preset(name)?;
    }
    Ok(call.hold(&*machine.rules.choice().preset))
}

fn menu(call: &Call, machine: &mut Machine) -> Result {
    let labels = call.arg(1, "labels");
    let read = |label: Val| {
        label.as_str().map(str::to_owned).ok_or_else(|| labels.must_be("a list of strings"))
    };
    // A few more than a menu may have are enough for the machine to refuse.
    let items = call.items(labels.optional(Arg::table)?.unwrap_or_default()).take(64);
    Ok(machine.set_menu(items.map(read).collect::<Result<_>>()?)?)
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
