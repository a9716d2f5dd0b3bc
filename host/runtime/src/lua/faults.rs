//! Lua's errors, put in the author's terms: their file, their line, their names.

use cartwheel_core::{Fault, Files, did_you_mean};

use super::load::Code;
use super::vm::{Frame, Lua, Raised, Val};
use super::{api_names, sandbox};
use crate::text;

/// The most lines in a fault's stack.
const STACK_LIMIT: usize = 16;
const CALLBACKS: [&str; 4] = ["_update", "_draw", "_init", "_inspect"];
/// Parts of standard Lua that the sandbox leaves out.
const LEFT_OUT: [&str; 6] = ["os", "io", "debug", "package", "dofile", "loadfile"];

/// Splits `NAME:LINE: rest`.
fn split_place(message: &str) -> Option<(&str, u32, &str)> {
    let (place, rest) = message.split_once(": ")?;
    let (name, line) = place.rsplit_once(':')?;
    Some((name, line.parse().ok()?, rest))
}

/// A compiler's message as a fault.
pub fn syntax(file: &str, message: &str) -> Fault {
    match split_place(message) {
        Some((_, line, cause)) => Fault::at(file, line, cause),
        None => Fault::in_file(file, message),
    }
}

/// The fault for an error that came out of a cart's code.
pub fn explain(lua: Lua, files: &Files, raised: Raised) -> Fault {
    let code = lua.host::<Code>();
    let frames: Vec<_> =
        raised.frames.iter().filter_map(|f| Some((f.chunk.strip_prefix('@')?, f))).collect();
    // Lua shortens a long path to its end.
    let own_file = |name: &str| match name.strip_prefix("...") {
        Some(end) => files.paths().find(|path| path.ends_with(end)),
        None => files.paths().find(|&path| path == name),
    };
    let is_console = |name: &str| {
        name == &sandbox::PRELUDE[1..] || name == "prompt" || code.outlines.contains_key(name)
    };

    // An error that is raised again gathers places; the last is where it began. A place within the
    // console or its SDK is no use, so the innermost call from the cart stands for it.
    let caller = frames.iter().find(|(file, _)| files.get(file).is_some());
    let (mut place, mut cause) =
        (caller.map(|(file, frame)| (*file, frame.line)), &*raised.message);
    while let Some((name, line, rest)) = split_place(cause) {
        match own_file(name) {
            Some(file) => place = Some((file, line)),
            None if is_console(name) => {}
            None => break,
        }
        cause = rest;
    }

    let source_line = place.and_then(|(file, line)| {
        let source = text::decode(file, files.get(file)?).ok()?;
        Some(source.lines().nth(line.checked_sub(1)? as usize)?.to_owned())
    });
    let message = match cause {
        _ if cause.contains("stack overflow") => {
            "stack overflow: calls are nested too deeply; look for endless recursion".into()
        }
        "" => "an error was raised with no message".into(),
        _ => format!(
            "{cause}{}",
            hint(lua, cause, &source_line.unwrap_or_default()).unwrap_or_default()
        ),
    };
    let fault = match place {
        Some((file, line)) => Fault::at(file, line, message),
        None => Fault::new(message),
    };
    Fault { stack: stack(&code, &frames), ..fault }
}

fn stack(code: &Code, frames: &[(&str, &Frame)]) -> Vec<String> {
    let describe = |&(file, frame): &(&str, &Frame)| {
        let written =
            code.outlines.get(file).and_then(|outline| outline.functions.get(&frame.lines));
        let name = written.map(|function| &function.name).filter(|name| !name.is_empty());
        match name.or(frame.name.as_ref()) {
            Some(name) => format!("{file}:{}: in {name}", frame.line),
            None if written.is_none() && frame.lines.0 == 1 => {
                format!("{file}:{}: at the top level", frame.line)
            }
            None => format!("{file}:{}: in a function", frame.line),
        }
    };
    let lines: Vec<_> = frames.iter().map(describe).collect();
    let runs = lines.chunk_by(|a, b| a == b).map(|run| match run.len() {
        1 => run[0].clone(),
        _ => format!("{} (again and again)", run[0]),
    });
    runs.take(STACK_LIMIT).collect()
}

fn field_names<'a>(table: Val) -> impl Iterator<Item = &'a str> {
    table.sorted_entries().into_iter().filter_map(|(key, _)| key.as_str())
}

/// For "attempt to call a nil value (field 'rectfill')" and its kin: the name that was meant.
fn hint(lua: Lua, cause: &str, source_line: &str) -> Option<String> {
    let (kind, name) = cause.split_once("a nil value (")?.1.strip_suffix("')")?.split_once(" '")?;
    let globals = sandbox::globals(lua);
    if kind == "global" {
        if LEFT_OUT.contains(&name) {
            return Some(format!(
                "; carts have no \"{name}\": they reach no files, clock or network"
            ));
        }
        let is_it = |full: &String| full.split_once('.').is_some_and(|(_, short)| short == name);
        let in_library = api_names().into_iter().find(is_it);
        let hint = in_library.map(|full| format!("; did you mean \"{full}\"?"));
        return hint.or_else(|| Some(did_you_mean(name, field_names(globals))));
    }
    let before = source_line.split_once(&format!(".{name}")).filter(|_| kind == "field")?.0;
    let library = before.rsplit(|c: char| c != '_' && !c.is_ascii_alphanumeric()).next()?;
    let hint = did_you_mean(name, field_names(lua.get_field(globals, library)));
    Some(hint.replacen('"', &format!("\"{library}."), 1))
}

/// Refuses a cart that would do nothing because a callback is missing or misnamed.
pub fn check_callbacks(lua: Lua, main: &str) -> Result<(), Fault> {
    let (code, globals) = (lua.host::<Code>(), sandbox::globals(lua));
    let fault = |function: Val, message: String| match function
        .is_lua_function()
        .then(|| lua.origin(function))
    {
        Some(origin) if origin.chunk.starts_with('@') => {
            Fault::at(&origin.chunk[1..], origin.lines.0, message)
        }
        _ => Fault::in_file(main, message),
    };
    let keepers = lua.items(lua.registry().field("locals"));
    let locals =
        keepers.flat_map(|keeper| lua.upvalues(keeper)).map(|upvalue| lua.upvalue(upvalue));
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
