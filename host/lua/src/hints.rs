//! Guesses at what an author meant: a misspelt name, a misnamed callback.

use cartwheel_core::{Fault, Files, did_you_mean, text};

use super::code::Code;
use super::tokens::Tokens;
use super::vm::{Frame, Lua, Val};
use super::{api_names, sdk_modules, tokens, world};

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

fn sdk_file(module: &str) -> String {
    format!("cartwheel/{module}.lua")
}

/// One of the console's libraries, such as `gfx`, or an SDK module that the cart has loaded.
fn library_called<'lua>(lua: &'lua Lua, name: &str) -> Option<Val<'lua>> {
    if lua.get_field(lua.registry().field("template"), name).is_table() {
        return Some(lua.get_field(world::globals(lua), name));
    }
    let module = lua.get_field(world::current(lua).field("modules"), &sdk_file(name));
    module.is_table().then_some(module)
}

fn line_of(files: &Files, path: &str, line: u32) -> Option<String> {
    let source = text::decode(path, files.peek(path)?).ok()?;
    Some(source.lines().nth(line.checked_sub(1)? as usize)?.to_owned())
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
        if !is_called && sdk_modules().peek(&sdk_file(name)).is_some() {
            return Some(format!(
                "; for the SDK's, write local {name} = require(\"cartwheel.{name}\")"
            ));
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
        && let Some(table) = library_called(lua, library)
    {
        let hint = did_you_mean(name, field_names(table));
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

/// For an error that Lua raised inside an SDK module. It names the module's own variables, so this says
/// which of the cart's calls led there, and what that call takes.
pub fn for_module_call(files: &Files, fault: &Fault, frames: &[Frame]) -> Option<String> {
    let paths = frames.iter().map_while(|frame| Some((frame.chunk.strip_prefix('@')?, frame)));
    let (path, called) = paths.take_while(|(path, _)| files.peek(path).is_none()).last()?;
    let definition = line_of(&sdk_modules(), path, called.first_line)?;
    let signature = definition.strip_prefix("function ")?.split_inclusive(')').next()?;
    let name = signature.split_once('(')?.0;
    let is_luas_own = fault.message.starts_with("attempt to") || fault.message.starts_with("bad ");
    let check = is_luas_own.then(|| format!("; check the arguments of {signature}"));
    for_stray_colon(files, fault, name).or(check)
}

/// For `gfx:clear(1)`: the function with this name was called as a method.
pub fn for_stray_colon(files: &Files, fault: &Fault, name: &str) -> Option<String> {
    let (library, function) = name.split_once('.')?;
    let line = line_of(files, &fault.file, fault.line?)?;
    line.contains(&format!("{library}:{function}")).then(|| format!("; write {name}, with a dot"))
}

/// For `"Score " + score`.
pub fn for_added_text(fault: &Fault) -> Option<String> {
    let is_text =
        fault.message.starts_with("attempt to add a ") && fault.message.contains("'string'");
    is_text.then(|| "; Lua joins text with \"..\"".into())
}

/// How often the cart's own files name a global. `menu.update` does not name `update`.
fn global_mentions(code: &Code, files: &Files, name: &str) -> u32 {
    let mut count = 0;
    for (path, outline) in code.outlines.iter() {
        let Some(Ok(source)) = files.peek(path).map(|bytes| text::decode(path, bytes)) else {
            continue;
        };
        let tokens: Vec<_> = Tokens::of(&source).map(|token| token.text).collect();
        let is_field = |three: &&[&str]| {
            three[2] == name && matches!(three[1], "." | ":") && !matches!(three[0], "_G" | "_ENV")
        };
        let fields = tokens.windows(3).filter(is_field).count();
        count += outline.mentions(name).saturating_sub(fields as u32);
    }
    count
}

/// Refuses a cart that would do nothing because a callback is missing or misnamed.
pub fn check_callbacks(lua: &Lua, files: &Files, main: &str) -> Result<(), Fault> {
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
        let is_unused =
            |name: &str| name != "inspect" && (is_idle || global_mentions(&code, files, name) <= 1);
        let meant =
            functions.iter().find(|(name, _)| value.is_nil() && resembles(name) && is_unused(name));
        if let Some(&(name, function)) = meant {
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
