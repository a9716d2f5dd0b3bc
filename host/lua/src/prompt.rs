//! Running a line from the prompt in the live game.

use cartwheel_core::{Edition, Fault};

use super::code::Code;
use super::graph::Graph;
use super::vm::{Held, Lua, Upvalue};
use super::{failed, faults, tokens, world};

/// The file-level local that a name in a command means, if any. The main file's locals come first,
/// then globals, then the locals of the cart's other files.
pub fn local_named<'lua>(
    initial: &Graph<'lua>,
    edition: &Edition,
    name: &str,
    is_global: impl FnOnce() -> bool,
) -> Option<Upvalue<'lua>> {
    let Edition { files, main, .. } = edition;
    let locals = initial.locals_named(name);
    // Of several with one name in the main file, the last hides the others.
    if let Some(&(_, local)) = locals.iter().rfind(|(file, _)| *file == main) {
        return Some(local);
    }
    if is_global() {
        return None;
    }
    locals.iter().find(|(file, _)| files.get(file).is_some()).map(|&(_, local)| local)
}

/// A command that is ready to run.
struct Command {
    closure: Held,
    is_expression: bool,
}

/// Runs an expression or some statements, and returns the results as text. A command `at_fault` also
/// sees the locals of the function that has failed, and is not run unless it uses one.
pub fn run(
    lua: &mut Lua,
    edition: &Edition,
    command: &str,
    at_fault: bool,
) -> Result<Option<String>, Fault> {
    let Some(command) = prepare(lua, edition, command, at_fault)? else { return Ok(None) };
    let run_command = lua.hold(world::service(lua, "run_command"));
    let shown = lua
        .call(run_command, &[command.closure])
        .map_err(|raised| faults::explain(lua, &edition.files, raised))?;
    if at_fault && !command.is_expression {
        return Ok(Some("(the frame that failed can only be read, so nothing has changed)".into()));
    }
    Ok(Some(String::from_utf8_lossy(lua.read(shown).as_bytes().unwrap_or_default()).into()))
}

/// The same, but it returns the results as `table.pack` does.
pub fn pack(
    lua: &mut Lua,
    edition: &Edition,
    command: &str,
    at_fault: bool,
) -> Result<Option<Held>, Fault> {
    let Some(command) = prepare(lua, edition, command, at_fault)? else { return Ok(None) };
    // This is not in the prelude, where it would shift the serial numbers that old replays have seen.
    let template = lua.registry().field("template");
    let packer = lua.compile(b"return table.pack((...)())", world::PRELUDE, template);
    let packer = lua.hold(packer.expect("it compiles"));
    let results = lua.call(packer, &[command.closure]);
    results.map(Some).map_err(|raised| faults::explain(lua, &edition.files, raised))
}

fn prepare(
    lua: &mut Lua,
    edition: &Edition,
    command: &str,
    at_fault: bool,
) -> Result<Option<Command>, Fault> {
    let files = &edition.files;
    let is_global = |lua: &Lua, name: &str| !lua.get_field(world::globals(lua), name).is_nil();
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
                local_named(initial.graph(lua), edition, name, || is_global(lua, name)).is_some()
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
                && let Some(local) =
                    local_named(initial.graph(lua), edition, name, || is_global(lua, name))
            {
                lua.join(upvalue, local);
            }
        }
    }
    Ok(Some(Command { closure, is_expression: as_expression.is_ok() }))
}
