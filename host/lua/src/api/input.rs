//! `input`: buttons, keys, the mouse and typed text.

use cartwheel_core::{Machine, keys};
use cartwheel_sdk::{Button, Input};

use crate::args::Arg;
use crate::vm::{Binding, Call, Result};

pub const BINDINGS: &[Binding] = &[
    Binding::quick("input.down", |call, machine| ask(call, machine, Input::down)),
    Binding::quick("input.pressed", |call, machine| ask(call, machine, Input::pressed)),
    Binding::quick("input.released", |call, machine| ask(call, machine, Input::released)),
    Binding::quick("input.repeated", |call, machine| ask(call, machine, Input::repeated)),
    Binding::new("input.label", |call, machine| {
        button(call).map(|(button, player)| machine.label(button, player))
    }),
    Binding::quick("input.key_down", |call, machine| Ok(machine.input.key_down(key(call)?))),
    Binding::quick("input.key_pressed", |call, machine| Ok(machine.input.key_pressed(key(call)?))),
    Binding::quick("input.mouse", |_, machine| {
        let now = machine.input.now();
        Ok((now.mouse.0, now.mouse.1, now.wheel))
    }),
    Binding::new("input.text", |_, machine| Ok(machine.input.now().text.clone())),
    Binding::new("input.text_mode", |call, machine| {
        call.arg(1, "on").flag().map(|on| machine.text_mode = on)
    }),
    Binding::new("input.players", |call, machine| {
        Ok(machine.set_players(call.arg(1, "count").integer()?)?)
    }),
];

/// The arguments `button[, player]`.
fn button(call: &Call) -> Result<(Button, usize)> {
    let button = Machine::button(call.arg(1, "button").str()?)?;
    let player = call.arg(2, "player").optional(Arg::integer)?;
    Ok((button, Machine::player_number(player.unwrap_or(1))?))
}

fn ask(
    call: &Call,
    machine: &Machine,
    question: fn(&Input, Button, usize) -> bool,
) -> Result<bool> {
    button(call).map(|(button, player)| question(&machine.input, button, player))
}

fn key(call: &Call) -> Result<&str> {
    let name = call.arg(1, "key").str()?;
    keys::check(name)?;
    Ok(name)
}
