//! The parts of `math` that would differ between runs or systems.

use cartwheel_core::{Machine, Random};

use crate::lua::vm::{Binding, Call, Result, Val};

macro_rules! unary {
    ($name:literal, $function:path) => {
        Binding::quick($name, |call, _| Ok($function(float(call, 1)?)))
    };
}

pub const BINDINGS: &[Binding] = &[
    Binding::quick("math.random", random),
    Binding::quick("math.randomseed", random_seed),
    Binding::quick("math.atan", |call, _| {
        Ok(libm::atan2(float(call, 1)?, if call.value(2).is_nil() { 1.0 } else { float(call, 2)? }))
    }),
    Binding::quick("math.log", log),
    Binding::quick("math.pow", |call, _| Ok(libm::pow(float(call, 1)?, float(call, 2)?))),
    unary!("math.sin", libm::sin),
    unary!("math.cos", libm::cos),
    unary!("math.tan", libm::tan),
    unary!("math.asin", libm::asin),
    unary!("math.acos", libm::acos),
    unary!("math.sinh", libm::sinh),
    unary!("math.cosh", libm::cosh),
    unary!("math.tanh", libm::tanh),
    unary!("math.exp", libm::exp),
    unary!("math.log10", libm::log10),
];

/// Any number, NaN included, as in standard Lua.
#[inline]
fn float(call: &Call, position: usize) -> Result<f64> {
    call.value(position).as_number().ok_or_else(|| call.arg(position, "x").must_be("a number"))
}

fn log(call: &Call, _: &mut Machine) -> Result<f64> {
    let x = float(call, 1)?;
    if call.value(2).is_nil() {
        return Ok(libm::log(x));
    }
    Ok(match float(call, 2)? {
        2.0 => libm::log2(x),
        10.0 => libm::log10(x),
        base => libm::log(x) / libm::log(base),
    })
}

fn random(call: &Call, machine: &mut Machine) -> Result<Val> {
    let (low, high) = match call.count() {
        0 => return Ok(machine.random.float().into()),
        1 => match call.arg(1, "highest").integer()? {
            0 => (i64::MIN, i64::MAX),
            high => (1, high),
        },
        _ => (call.arg(1, "lowest").integer()?, call.arg(2, "highest").integer()?),
    };
    if low > high {
        return Err(format!("the interval from {low} to {high} is empty").into());
    }
    Ok(machine.random.between(low, high).into())
}

/// With no seed it does nothing: the console has already chosen one, and recorded it.
fn random_seed(call: &Call, machine: &mut Machine) -> Result {
    let seed = call.arg(1, "seed");
    if !seed.is_nil() {
        let bits = seed
            .integer()
            .map(|whole| whole as u64)
            .or_else(|_| seed.number().map(f64::to_bits))?;
        machine.random = Random::new(bits);
    }
    Ok(())
}
