//! Running a line from the prompt in the live game.

use std::collections::BTreeMap;

use cartwheel_core::{Fault, Files};

use super::code::Code;
use super::vm::{Lua, Upvalue};
use super::{faults, sandbox, tokens};

/// The chunk name of every command.
pub const CHUNK: &str = "=prompt";

/// The file-level locals that a command names. The main file's come first, then globals, then the
/// locals of the cart's other files.
fn locals_named<'a>(
    lua: Lua,
    files: &Files,
    main: &str,
    command: &'a str,
) -> BTreeMap<&'a str, Upvalue> {
    let code = lua.host::<Code>();
    let find = |name: &'a str| {
        let initial = code.initial.as_ref()?;
        let mut locals = initial.locals_named(name).filter(|(file, _)| files.get(file).is_some());
        let in_main = initial.locals_named(name).filter(|(file, _)| *file == main).last();
        let is_global = !lua.get_field(sandbox::globals(lua), name).is_nil();
        Some((name, in_main.or_else(|| locals.next().filter(|_| !is_global))?.1))
    };
    tokens::names(command).filter_map(find).collect()
}

/// Runs an expression or some statements, and returns the results as text.
pub fn run(lua: Lua, files: &Files, main: &str, command: &str) -> Result<String, Fault> {
    let fault = |raised| faults::explain(lua, files, raised);
    let compile = |source: &str| {
        let compiled = lua.compile(source.as_bytes(), CHUNK, sandbox::globals(lua));
        compiled.map_err(|message| Fault::new(faults::syntax("", &message).message))
    };
    let command = command.trim().trim_start_matches('=');
    let expression = format!("return {command}");
    let body = if compile(&expression).is_ok() {
        &expression
    } else {
        compile(command).map(|_| command)?
    };

    // The command becomes a closure over stand-ins, which are then joined to the real variables.
    let locals = locals_named(lua, files, main, command);
    let declarations: String = locals.keys().map(|name| format!("local {name} ")).collect();
    let maker = compile(&format!("{declarations}return function(...) {body}\nend"))?;
    let closure = lua.call(maker, &[]).map_err(fault)?;
    for upvalue in lua.upvalues(closure) {
        if let Some(&local) = locals.get(lua.upvalue(upvalue).0) {
            lua.join(upvalue, local);
        }
    }
    let shown = lua.call(sandbox::service(lua, "run_command"), &[closure]).map_err(fault)?;
    Ok(String::from_utf8_lossy(shown.as_bytes().unwrap_or_default()).into())
}
