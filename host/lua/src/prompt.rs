//! Running a line from the prompt in the live game.

use cartwheel_core::{Edition, Fault, Files};

use super::code::Code;
use super::graph::Graph;
use super::vm::{Lua, Upvalue};
use super::{failed, faults, tokens, world};

/// The file-level local that a name in a command means, if any. The main file's locals come first,
/// then globals, then the locals of the cart's other files.
fn local_named<'lua>(
    lua: &Lua,
    initial: &Graph<'lua>,
    files: &Files,
    main: &str,
    name: &str,
) -> Option<Upvalue<'lua>> {
    let locals = initial.locals_named(name);
    // Of several with one name in the main file, the last hides the others.
    if let Some(&(_, local)) = locals.iter().rfind(|(file, _)| *file == main) {
        return Some(local);
    }
    if !lua.get_field(world::globals(lua), name).is_nil() {
        return None;
    }
    locals.iter().find(|(file, _)| files.get(file).is_some()).map(|&(_, local)| local)
}

/// Runs an expression or some statements, and returns the results as text. A command `at_fault` also
/// sees the locals of the function that has failed, and is not run unless it uses one.
pub fn run(
    lua: &mut Lua,
    edition: &Edition,
    command: &str,
    at_fault: bool,
) -> Result<Option<String>, Fault> {
    let Edition { files, main, .. } = edition;
    let compile = |lua: &Lua, source: &str| match lua.compile(
        source.as_bytes(),
        world::PROMPT,
        world::globals(lua),
    ) {
        Ok(function) => Ok(lua.hold(function)),
        Err(message) => Err(Fault::new(faults::syntax("", &message).message)),
    };
    let command = command.trim().trim_start_matches('=');
    let mut body = format!("return {command}");
    let as_expression = compile(lua, &body);
    if let Err(fault) = &as_expression {
        // If it is no statement either, that is the error to show, unless it is half an expression.
        let is_unfinished = fault.message.ends_with("near <eof>");
        compile(lua, command).map_err(|other| if is_unfinished { fault.clone() } else { other })?;
        body = command.to_owned();
    }

    let initial = lua.host::<Code>().initial.clone();
    let initial = initial.as_deref();
    let mut names: Vec<_> = tokens::names(command).collect();
    names.sort_unstable();
    names.dedup();
    let mut failed = if at_fault { failed::names(lua) } else { Vec::new() };
    failed.retain(|(name, _)| names.contains(&name.as_str()));
    let is_failed = |name: &str| failed.iter().any(|(local, _)| local == name);
    names.retain(|name| {
        !is_failed(name)
            && initial.is_some_and(|initial| {
                local_named(lua, initial.graph(lua), files, main, name).is_some()
            })
    });

    // The command becomes a closure over stand-ins, which are then joined to the real variables.
    let mut declarations: String = names.iter().map(|name| format!("local {name} ")).collect();
    for (name, index) in &failed {
        declarations += &format!("local {name} = (...)[{index}] ");
    }
    let maker = compile(lua, &format!("{declarations}return function(...) {body}\nend"))?;
    let values = lua.hold(failed::list(lua));
    let closure =
        lua.call(maker, &[values]).map_err(|raised| faults::explain(lua, files, raised))?;
    if at_fault && !lua.read(closure).upvalues().any(|upvalue| is_failed(lua.upvalue(upvalue).0)) {
        return Ok(None);
    }
    if let Some(initial) = initial {
        for upvalue in lua.read(closure).upvalues() {
            let (name, _) = lua.upvalue(upvalue);
            if names.contains(&name)
                && let Some(local) = local_named(lua, initial.graph(lua), files, main, name)
            {
                lua.join(upvalue, local);
            }
        }
    }

    let run_command = lua.hold(world::service(lua, "run_command"));
    let shown =
        lua.call(run_command, &[closure]).map_err(|raised| faults::explain(lua, files, raised))?;
    if at_fault && as_expression.is_err() {
        return Ok(Some("(the frame that failed can only be read, so nothing has changed)".into()));
    }
    Ok(Some(String::from_utf8_lossy(lua.read(shown).as_bytes().unwrap_or_default()).into()))
}
