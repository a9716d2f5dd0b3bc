//! `save` and `scores`: what outlasts a session.

use cartwheel_core::{Machine, Record};
use cartwheel_sdk::Value;

use crate::args::Arg;
use crate::data::to_value;
use crate::vm::{Binding, Call, Held, Result, ToLua};

pub const BINDINGS: &[Binding] = &[
    Binding::new("save.read", |call, machine| {
        Ok(call.hold(machine.save.read(call.arg(1, "key").str()?)))
    }),
    Binding::new("save.write", |call, machine| {
        Ok(machine.save_write(call.arg(1, "key").str()?, to_value(call.value(2), "value", 1)?)?)
    }),
    Binding::new("save.record", record),
    Binding::new("scores.submit", submit),
    Binding::new("scores.top", top),
    Binding::new("scores.marked", |_, machine| Ok(machine.marked)),
    Binding::new("scores.mark", |_, machine| {
        machine.marked = true;
        Ok(())
    }),
];

fn record(call: &Call, machine: &mut Machine) -> Result<Held> {
    let key = call.arg(1, "key").str()?;
    let number = call.arg(2, "value");
    let value = match number.value.as_int() {
        Some(whole) => Value::Int(whole),
        None => Value::Float(number.number()?),
    };
    let [lowest] = call.arg(3, "options").options(["lowest"])?;
    let best = machine.save_record(key, Record { value, lowest: lowest.flag()? })?;
    Ok(call.hold(best))
}

fn submit(call: &Call, machine: &mut Machine) -> Result<Option<usize>> {
    let value = call.arg(1, "value").number()?;
    let [mode, lowest, time] = call.arg(2, "options").options(["mode", "lowest", "time"])?;
    let mode = mode.optional(Arg::str)?.unwrap_or_default();
    Ok(machine.submit_score(value, mode, lowest.flag()?, time.flag()?)?)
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
