//! The parts of Lua that a starting value can be worked out with. None has an effect, or can fail.

use std::cmp::Ordering;

use super::starts::Start;
use crate::vm::{Lua, Val};

type Function = fn(f64) -> f64;

const MATH: [(&str, Function); 5] = [
    ("sqrt", f64::sqrt),
    ("sin", libm::sin),
    ("cos", libm::cos),
    ("rad", |degrees| degrees * (std::f64::consts::PI / 180.0)),
    ("deg", |radians| radians * (180.0 / std::f64::consts::PI)),
];

/// The value of `nil`, a boolean, a number, or a string with only the commonest escapes.
pub fn literal<'a>(lua: &'a Lua, text: &str) -> Option<Val<'a>> {
    match text.as_bytes() {
        b"nil" => Some(Val::NIL),
        b"true" => Some(true.into()),
        b"false" => Some(false.into()),
        [b'"' | b'\'', inner @ .., _] => {
            let mut bytes = Vec::new();
            let mut rest = inner.iter().copied();
            while let Some(byte) = rest.next() {
                bytes.push(match (byte, byte == b'\\') {
                    (plain, false) => plain,
                    _ => match rest.next()? {
                        b'n' => b'\n',
                        b't' => b'\t',
                        quoted @ (b'\\' | b'"' | b'\'') => quoted,
                        _ => return None,
                    },
                });
            }
            Some(lua.string(bytes))
        }
        _ => lua.text_as_number(lua.string(text)),
    }
}

fn is_true(value: Val) -> bool {
    !value.is_nil() && value.as_bool() != Some(false)
}

pub fn apply<'a>(lua: &'a Lua, operator: &str, operands: &[Start<'a>]) -> Option<Start<'a>> {
    if let ("and" | "or", &[Start::Value(left), right]) = (operator, operands) {
        return Some(if is_true(left) == (operator == "and") { right } else { Start::Value(left) });
    }
    let mut values = Vec::new();
    for operand in operands {
        let Start::Value(value) = operand else { return None };
        values.push(*value);
    }
    let text = |value: Val<'a>| {
        value.as_bytes().or_else(|| value.as_number().map(|_| lua.number_text(value).as_bytes()))
    };
    Some(Start::Value(match (operator, &values[..]) {
        ("(", &[function, ref arguments @ ..]) => call(lua, function, arguments)?,
        ("not", &[value]) => (!is_true(value)).into(),
        ("#", &[value]) => (value.as_bytes()?.len() as i64).into(),
        ("..", &[left, right]) => lua.string([text(left)?, text(right)?].concat()),
        ("==" | "~=", &[left, right]) if !left.is_table() || !right.is_table() => {
            let is_equal = order(left, right).map_or(left == right, Ordering::is_eq);
            (is_equal == (operator == "==")).into()
        }
        ("<", &[left, right]) => order(left, right)?.is_lt().into(),
        ("<=", &[left, right]) => order(left, right)?.is_le().into(),
        (">", &[left, right]) => order(left, right)?.is_gt().into(),
        (">=", &[left, right]) => order(left, right)?.is_ge().into(),
        _ => lua.arithmetic(operator, &values)?,
    }))
}

fn order(left: Val, right: Val) -> Option<Ordering> {
    match (left.as_int(), right.as_int()) {
        (Some(left), Some(right)) => Some(left.cmp(&right)),
        _ => left.as_number()?.partial_cmp(&right.as_number()?),
    }
}

/// Calls one of the functions of `math` that always give the same answer.
fn call<'a>(lua: &'a Lua, function: Val<'a>, arguments: &[Val<'a>]) -> Option<Val<'a>> {
    let math = lua.get_field(lua.registry().field("template"), "math");
    let is = |name| function.is_function() && math.field(name) == function;
    let first = *arguments.first()?;
    let number = first.as_number()?;
    if is("min") || is("max") {
        let wanted = if is("min") { Ordering::Less } else { Ordering::Greater };
        return arguments.iter().try_fold(first, |best, &next| {
            Some(if order(next, best)? == wanted { next } else { best })
        });
    }
    if is("abs") {
        return Some(
            first.as_int().map_or(number.abs().into(), |whole| whole.wrapping_abs().into()),
        );
    }
    if is("floor") || is("ceil") {
        let rounded = if is("floor") { number.floor() } else { number.ceil() };
        let whole = first.as_int().or((rounded.abs() < 1e18).then_some(rounded as i64));
        return whole.map(Val::from);
    }
    MATH.iter().find(|(name, _)| is(name)).map(|(_, apply)| apply(number).into())
}
