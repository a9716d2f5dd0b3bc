//! The parts of `math` that would differ between runs or systems. Test scripts have them too.

use cartwheel_core::Random;

use crate::args::Arg;
use crate::vm::{Binding, Call, Result, Val};

macro_rules! unary {
    ($name:literal, $function:path) => {
        Binding::shared($name, |call, _| Ok($function(float(call, 1)?)))
    };
}

pub const BINDINGS: &[Binding] = &[
    Binding::shared("math.random", random),
    Binding::shared("math.randomseed", random_seed),
    Binding::shared("math.atan", |call, _| atan(call)),
    Binding::shared("math.atan2", |call, _| atan(call)),
    Binding::shared("math.log", log),
    Binding::shared("math.pow", |call, _| Ok(libm::pow(float(call, 1)?, float(call, 2)?))),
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

fn atan(call: &Call) -> Result<f64> {
    Ok(libm::atan2(float(call, 1)?, if call.value(2).is_nil() { 1.0 } else { float(call, 2)? }))
}

/// An argument, with a string such as `"1.5"` read as a number, as Lua's own libraries read it.
#[inline(always)]
fn numeric<'a>(call: &'a Call, position: usize, name: &'static str) -> Arg<'a> {
    let arg = call.arg(position, name);
    if arg.value.as_number().is_some() {
        return arg;
    }
    arg.with(call.text_as_number(arg.value).unwrap_or(arg.value))
}

/// Any number, NaN included, as in standard Lua.
#[inline(always)]
fn float(call: &Call, position: usize) -> Result<f64> {
    let x = numeric(call, position, "x");
    x.value.as_number().ok_or_else(|| x.must_be("a number"))
}

fn log(call: &Call, _: &mut Random) -> Result<f64> {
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

fn random(call: &Call, generator: &mut Random) -> Result<Val<'static>> {
    let (low, high) = match call.count() {
        0 => return Ok(generator.float().into()),
        1 => match numeric(call, 1, "highest").integer()? {
            0 => (i64::MIN, i64::MAX),
            high => (1, high),
        },
        2 => (numeric(call, 1, "lowest").integer()?, numeric(call, 2, "highest").integer()?),
        _ => return Err("wrong number of arguments".into()),
    };
    if low > high {
        return Err(format!("the interval from {low} to {high} is empty").into());
    }
    Ok(generator.between(low, high).into())
}

/// Returns its two seeds, of which only the first is used. With no seed it does nothing, and returns
/// nil: the console has already chosen one, and recorded it.
fn random_seed(call: &Call, generator: &mut Random) -> Result<(Option<i64>, Option<i64>)> {
    let seed = numeric(call, 1, "seed");
    if seed.is_nil() {
        return Ok((None, None));
    }
    let first = match seed.integer() {
        Ok(whole) => whole,
        Err(_) => seed.number()?.to_bits() as i64,
    };
    let second = numeric(call, 2, "seed").integer().unwrap_or(0);
    *generator = Random::new(first as u64);
    Ok((Some(first), Some(second)))
}
