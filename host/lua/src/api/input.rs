//! This frame's buttons, sticks, keys, mouse and typed text. A Rust cart reads its own copy of them.

use cartwheel_core::{Machine, keys};
use cartwheel_sdk::{Button, Input, Side};

use super::read;
use crate::vm::{Binding, Call, Result};

pub const BINDINGS: &[Binding] = &[
    Binding::quick("input.down", |call, machine| ask(call, machine, Input::down)),
    Binding::quick("input.pressed", |call, machine| ask(call, machine, Input::pressed)),
    Binding::quick("input.released", |call, machine| ask(call, machine, Input::released)),
    Binding::quick("input.repeated", |call, machine| ask(call, machine, Input::repeated)),
    Binding::quick("input.stick", |call, machine| {
        let player = call.arg(1, "player").optional(read::player)?.unwrap_or(1);
        let side = call.arg(2, "side").optional(|side| side.choice(&Side::NAMED))?;
        Ok(machine.input.stick(side.unwrap_or(Side::Left), player))
    }),
    Binding::quick("input.key_down", |call, machine| Ok(machine.input.key_down(key(call)?))),
    Binding::quick("input.key_pressed", |call, machine| Ok(machine.input.key_pressed(key(call)?))),
    Binding::quick("input.mouse", |_, machine| {
        let now = machine.input.now();
        Ok((now.mouse.0, now.mouse.1, now.wheel))
    }),
    Binding::new("input.text", |_, machine| Ok(machine.input.now().text.clone())),
];

fn ask(
    call: &Call,
    machine: &Machine,
    question: fn(&Input, Button, usize) -> bool,
) -> Result<bool> {
    let button = read::button(call.arg(1, "button"))?;
    let player = call.arg(2, "player").optional(read::player)?.unwrap_or(1);
    Ok(question(&machine.input, button, player))
}

fn key(call: &Call) -> Result<&str> {
    let name = call.arg(1, "key").str()?;
    keys::check(name)?;
    Ok(name)
}
