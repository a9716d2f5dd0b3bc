//! Guesses at what an author meant: a misspelt name, a misnamed callback.

use cartwheel_core::{Fault, Files, did_you_mean, text};

use super::code::Code;
use super::vm::{Lua, Val};
use super::{api_names, tokens, world};

const CALLBACKS: [&str; 5] = ["_update", "_draw", "_init", "_inspect", "_reload"];
/// Parts of standard Lua that the sandbox leaves out.
const LEFT_OUT: [&str; 3] = ["io", "dofile", "loadfile"];
/// Names from other consoles, and ours.
const FOREIGN: [(&str, &str); 15] = [
    ("add", "table.insert"),
    ("btn", "input.down"),
    ("btnp", "input.pressed"),
    ("circ", "gfx.circle"),
    ("circfill", "gfx.circle_fill"),
    ("cls", "gfx.clear"),
    ("flr", "math.floor"),
    ("pal", "gfx.swap"),
    ("pget", "gfx.get"),
    ("pix", "gfx.pixel"),
    ("pset", "gfx.pixel"),
    ("rectfill", "gfx.rect_fill"),
    ("rnd", "math.random"),
    ("sfx", "audio.play"),
    ("spr", "gfx.sprite"),
];

fn field_names(table: Val<'_>) -> impl Iterator<Item = &str> {
    table.sorted_entries().into_iter().filter_map(|(key, _)| key.as_str())
}

fn suggest(name: &str) -> String {
    format!("; did you mean \"{name}\"?")
}

/// The kind and name in a message that ends "a TYPE value (KIND 'NAME')".
fn culprit<'a>(fault: &'a Fault, type_name: &str) -> Option<(&'a str, &'a str)> {
    let place = fault.message.split_once(&format!("a {type_name} value ("))?.1;
    place.strip_suffix("')")?.split_once(" '")
}

/// For "attempt to call a nil value (field 'rectfill')" and its kin: the end of a message that
/// says what was probably meant.
pub fn for_nil(lua: &Lua, files: &Files, fault: &Fault) -> Option<String> {
    let (kind, name) = culprit(fault, "nil")?;
    let code = lua.host::<Code>();
    let globals = world::globals(lua);
    let source = text::decode(&fault.file, files.get(&fault.file)?).ok()?;
    let is_called = fault.message.starts_with("attempt to call");

    if kind == "global" {
        let locals = &code.outlines.get(&fault.file)?.locals;
        if let Some((_, line)) = locals.iter().find(|(local, _)| local == name) {
            return Some(format!("; the local \"{name}\" exists only from line {line} on"));
        }
        if name == "debug" {
            return Some("; for traceback, write local debug = require \"debug\"".into());
        }
        if LEFT_OUT.contains(&name) {
            return Some(format!(
                "; carts have no \"{name}\": they reach no files, clock or network"
            ));
        }
        if name == "love" {
            return Some("; here a cart defines _update and _draw, and draws with gfx".into());
        }
        let foreign = FOREIGN.iter().find(|(theirs, _)| *theirs == name);
        let math = field_names(globals.field("math")).map(|name| format!("math.{name}"));
        let is_it = |full: &String| full.split_once('.').is_some_and(|(_, short)| short == name);
        let meant = foreign.map(|(_, ours)| (*ours).to_owned());
        let meant = meant.or_else(|| api_names().into_iter().chain(math).find(is_it));
        if let Some(meant) = meant.filter(|_| is_called) {
            return Some(suggest(&meant));
        }
    } else if kind == "field"
        && let Some(line) = source.lines().nth(fault.line?.checked_sub(1)? as usize)
        && let Some((before, _)) = line.split_once(&format!(".{name}"))
        && let Some(library) =
            before.rsplit(|c: char| c != '_' && !c.is_ascii_alphanumeric()).next()
        && lua.get_field(lua.registry().field("template"), library).is_table()
    {
        let hint = did_you_mean(name, field_names(lua.get_field(globals, library)));
        return Some(hint.replacen('"', &format!("\"{library}."), 1));
    }

    // A name that the cart uses all over is no slip of the finger: its value is really nil.
    if name.len() < 3 || code.mentions(name) > 2 || !matches!(kind, "global" | "field" | "method") {
        return None;
    }
    let sources = code.outlines.keys().filter_map(|file| text::decode(file, files.get(file)?).ok());
    let sources: Vec<_> = sources.collect();
    let written = sources.iter().flat_map(|source| tokens::names(source));
    let known = written.chain(field_names(globals).filter(|_| kind == "global"));
    let lower = name.to_lowercase();
    // A longer name may have more slips in it.
    let most = 1 + name.len() / 7;
    let similar = known.take(1 << 20).filter(|other| {
        *other != name && other.len().abs_diff(name.len()) <= most && other.len() < 64
    });
    let distances =
        similar.map(|other| (strsim::osa_distance(&lower, &other.to_lowercase()), other));
    let near = distances
        .filter(|&(distance, other)| distance <= most && other.len() > 2 && other != "end");
    near.min().map(|(_, other)| suggest(other))
}

/// For "attempt to index a boolean value (upvalue 'hero')": `require` gives `true` for a module that
/// returns nothing.
pub fn for_missing_return(lua: &Lua, files: &Files, fault: &Fault) -> Option<String> {
    let (_, name) = culprit(fault, "boolean")?;
    let source = text::decode(&fault.file, files.get(&fault.file)?).ok()?;
    let code = lua.host::<Code>();
    let values = world::current(lua).field("modules");
    let is_required_as_name = |module: &str| {
        source.lines().filter_map(|line| line.split_once('=')).any(|(target, value)| {
            target.split_whitespace().last() == Some(name)
                && value.split(['"', '\'']).nth(1) == Some(module)
        })
    };
    let module = code.modules.iter().find(|module| {
        lua.get_field(values, &module.file).as_bool().is_some() && is_required_as_name(&module.name)
    })?;
    Some(format!("; {} returns nothing, so end it with a \"return\"", module.file))
}

/// For "image:frame: argument 1 (image) must be an image": a method that was called as a function.
pub fn for_missing_colon(fault: &Fault) -> Option<String> {
    let (class, method) = fault.message.split_once(": argument 1 ")?.0.split_once(':')?;
    Some(format!("; write {class}:{method}, with a colon"))
}

/// Refuses a cart that would do nothing because a callback is missing or misnamed.
pub fn check_callbacks(lua: &Lua, main: &str) -> Result<(), Fault> {
    let code = lua.host::<Code>();
    let globals = world::globals(lua);
    let fault = |function: Val, message: String| match function
        .is_lua_function()
        .then(|| lua.origin(function))
    {
        Some(origin) if origin.chunk.starts_with('@') => {
            Fault::at(&origin.chunk[1..], origin.first_line, message)
        }
        _ => Fault::in_file(main, message),
    };
    let keepers = lua.items(lua.registry().field("locals"));
    let locals = keepers.flat_map(|keeper| keeper.upvalues()).map(|upvalue| lua.upvalue(upvalue));
    let locals = locals.filter(|(name, _)| CALLBACKS.contains(name));
    let named = globals
        .sorted_entries()
        .into_iter()
        .filter_map(|(key, value)| Some((key.as_str()?, value)));
    let functions: Vec<_> =
        named.chain(locals).filter(|(_, value)| value.is_lua_function()).collect();
    let is_idle = globals.field("_update").is_nil() && globals.field("_draw").is_nil();

    for callback in CALLBACKS {
        let value = globals.field(callback);
        if !value.is_nil() && !value.is_function() {
            return Err(Fault::in_file(
                main,
                format!("{callback} must be a function, not a {}", value.type_name()),
            ));
        }
        let resembles = |name: &str| {
            let is_other = name != callback && CALLBACKS.contains(&name);
            let is_typo = name.starts_with('_') && strsim::osa_distance(name, callback) <= 1;
            let plain = name.trim_matches('_').trim_end_matches("60");
            !is_other && (is_typo || plain.eq_ignore_ascii_case(&callback[1..]))
        };
        // A function that the cart calls itself is no mistake, and a helper called `inspect` none.
        let is_unused = |name: &str| name != "inspect" && (is_idle || code.mentions(name) <= 1);
        let meant = functions.iter().find(|(name, _)| resembles(name) && is_unused(name));
        if let Some(&(name, function)) = meant.filter(|_| value.is_nil()) {
            let message = if name == callback {
                format!("{callback} is local, so the console cannot call it; remove \"local\"")
            } else {
                format!("the console never calls \"{name}\"; did you mean \"{callback}\"?")
            };
            return Err(fault(function, message));
        }
    }
    if is_idle {
        return Err(Fault::at(main, 1, "a cart needs a function called _update or _draw"));
    }
    Ok(())
}
