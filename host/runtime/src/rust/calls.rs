//! Applies a Rust cart's calls to the machine. The handlers are made from `sdk/api`.

use cartwheel_core::{Machine, Random, Record, Rule, keys};
use cartwheel_sdk::Value;
use cartwheel_sdk::gfx::Rect;
use cartwheel_sdk::protocol::{BLOCK_SIDE, Call, RANDOM_AHEAD, to_value};

/// The most values that a rule's range offers to a menu.
const CHOICE_LIMIT: usize = 1000;

/// The call's result, or a message that names the call and says why it was refused.
pub fn apply(call: Call, machine: Option<&mut Machine>) -> Result<Value, String> {
    let name = call.effect().name;
    let result = machine
        .ok_or_else(|| "called outside a frame".to_owned())
        .and_then(|machine| run(call, machine));
    result.map_err(|cause| format!("{name}: {cause}"))
}

include!(concat!(env!("OUT_DIR"), "/handlers.rs"));

fn block(machine: &Machine, left: i32, top: i32) -> Value {
    let mut colors = Vec::new();
    for y in 0..BLOCK_SIDE {
        for x in 0..BLOCK_SIDE {
            let color = machine.gfx.get(left.saturating_add(x), top.saturating_add(y));
            colors.push(color.map_or(Value::Nil, |color| Value::Int(color.into())));
        }
    }
    Value::List(colors)
}

fn random_ahead(machine: &Machine) -> Value {
    let mut copy = machine.random.clone();
    Value::List((0..RANDOM_AHEAD).map(|_| Value::Int(copy.bits() as i64)).collect())
}

fn choices(rule: &Rule) -> Vec<Value> {
    let limit = &rule.limit;
    match (&rule.default, limit.min.zip(limit.max)) {
        _ if !limit.choices.is_empty() => limit.choices.clone(),
        (Value::Bool(_), _) => vec![Value::Bool(false), Value::Bool(true)],
        (_, Some((min, max))) => {
            let step = limit.step.unwrap_or(1.0);
            // Rounding keeps steps such as 0.1 equal to the numbers that a file would hold.
            let steps = (0..CHOICE_LIMIT).map(|n| ((min + n as f64 * step) * 1e9).round() / 1e9);
            steps.take_while(|value| *value <= max).map(Value::number).collect()
        }
        (only, None) => vec![only.clone()],
    }
}
