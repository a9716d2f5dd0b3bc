//! Loading a cart: its main file, the modules that it requires, then `_init`.

use std::sync::Arc;

use cartwheel_core::{Edition, Fault, Files, Machine, text};

use super::code::{Code, Effects, Module};
use super::graph::Initial;
use super::outline::Outline;
use super::vm::{self, Binding, Call, Held, Lua, Val};
use super::{faults, hints, package, world};

/// The helpers of `require` in `prelude.lua`.
pub const NATIVE: &[(&str, Binding)] = &[
    ("package_lists", Binding::new("", package_lists)),
    ("enter_module", Binding::new("", enter_module)),
    ("keep_module", Binding::new("", keep_module)),
    ("leave_module", Binding::new("", leave_module)),
    ("keep_locals", Binding::new("", keep_locals)),
];

/// Runs the main file and `_init` in a new world, which it enters.
pub fn run_main(lua: &mut Lua, files: &Files, main: &str) -> Result<(), Fault> {
    lua.host::<Code>().preset = lua.machine().rules.choice().preset.clone();
    world::enter(lua, world::new(lua));
    package::install(lua, files);
    lua.set_field(lua.registry(), "locals", lua.table(0, 0));
    lua.set_field(lua.registry(), "chunks", unnumbered_table(lua));
    let bytes = files.read(main).map_err(|message| Fault::in_file(main, message))?;
    let chunk = lua.hold(compile(lua, main, &text::decode(main, bytes)?)?);
    let run_main = lua.hold(world::service(lua, "run_main"));
    lua.call(run_main, &[chunk]).map_err(|raised| faults::explain(lua, files, raised))?;

    let init = lua.get_field(world::globals(lua), "_init");
    if init.is_function() {
        let init = lua.hold(init);
        lua.call(init, &[]).map_err(|raised| faults::explain(lua, files, raised))?;
    }
    let effects = effects(lua.machine());
    lua.host::<Code>().effects = effects;
    hints::check_callbacks(lua, files, main)
}

/// A table of the console's own, which takes no place in the order of creation.
fn unnumbered_table(lua: &Lua) -> Val<'_> {
    let serial = lua.serial();
    let table = lua.table(0, 0);
    lua.set_serial(serial);
    table
}

fn effects(machine: &Machine) -> Effects {
    Effects {
        screen: xxhash_rust::xxh3::xxh3_64(machine.gfx.screen().pixels()),
        music: machine.audio.music_settings(),
        players: machine.players,
        text_mode: machine.text_mode,
        menu: machine.menu.clone(),
    }
}

/// Requires a module that the running game has, as it was first required, unless the edit has
/// dropped it. `is_unedited` says that no file has changed since then, so that an error is not
/// the author's.
pub fn require_again(
    lua: &mut Lua,
    edition: &Edition,
    module: &Module,
    is_unedited: bool,
) -> Result<(), Fault> {
    let files = &edition.files;
    let is_loaded = !lua.get_field(world::current(lua).field("modules"), &module.file).is_nil();
    let is_wanted = module.in_play.is_some() || lua.host::<Code>().mentions(&module.name) > 0;
    if is_loaded || !is_wanted || package::find(lua, edition, &module.name).is_err() {
        return Ok(());
    }
    if let Some((frame, random)) = module.in_play.clone() {
        // Its top level may read these, and must make what it made the first time.
        lua.machine().frame = frame;
        lua.machine().random = random;
    }
    let require = lua.hold(world::service(lua, "require"));
    let name = lua.hold(lua.string(&module.name));
    if let Err(raised) = lua.call(require, &[name]) {
        // A top level that needs the game in progress fails here through no fault of the author's.
        let has_compiled = lua.host::<Code>().outlines.contains_key(&module.file);
        if !(has_compiled && (is_unedited || module.needs_play)) {
            return Err(faults::explain(lua, files, raised));
        }
        lua.host::<Code>().modules.push(Module { needs_play: true, ..module.clone() });
    }
    for again in &mut lua.host::<Code>().modules {
        if again.file == module.file {
            again.in_play.clone_from(&module.in_play);
        }
    }
    Ok(())
}

/// Compiles a file to a function that takes `keep_locals` and returns the file's top level.
fn compile<'lua>(lua: &'lua Lua, file: &str, source: &str) -> Result<Val<'lua>, Fault> {
    // A first line such as `#!/usr/bin/lua` is a comment.
    let source = if source.starts_with('#') { &format!("--{source}") } else { source };
    let compile = |source: &str| {
        let compiled = lua.compile(source.as_bytes(), &format!("@{file}"), world::globals(lua));
        compiled.map_err(|message| faults::syntax(file, &message))
    };
    let mut code = lua.host::<Code>();
    let earlier = code.earlier.remove(file).or_else(|| code.outlines.get(file).cloned());
    let outline = match earlier {
        Some(unchanged) if unchanged.is_of(source) => unchanged,
        earlier => {
            // The author's own text goes first: its errors are the ones to show.
            drop(code);
            compile(source)?;
            code = lua.host::<Code>();
            let outline = Outline::of(source, earlier.as_deref(), &mut code.ids);
            Arc::make_mut(&mut code.recipes).learn(&outline);
            Arc::new(outline)
        }
    };
    code.outlines.insert(file.to_owned(), outline.clone());
    drop(code);
    let chunk = compile(&outline.rewritten(source))?;
    outline.annotate(chunk.prototype().expect("a chunk is a Lua function"));
    // A reload takes the new bodies of closures from here.
    let chunks = lua.registry().field("chunks");
    if chunks.is_table() {
        lua.set(chunks, lua.length(chunks) + 1, chunk);
    }
    Ok(chunk)
}

fn package_lists(call: &Call, _: &mut Machine) -> vm::Result<(Held, Held, Held)> {
    let [loaded, preload] = package::lists(world::current(call));
    Ok((call.hold(loaded), call.hold(preload), call.hold(world::globals(call))))
}

/// For a name that `package.loaded` lacks. Returns what to do, and the value or the compiled file:
///
/// - `"known"`: the file has been loaded under another spelling of its name;
/// - `"again"`: the cart has cleared its entry, to run it again;
/// - `"first"`: it is now the running module, until [`leave_module`].
fn enter_module(call: &Call, machine: &mut Machine) -> vm::Result<(&'static str, Held)> {
    let name =
        call.arg(1, "name").str().map_err(|error| format!("require: {}", error.message()))?;
    let refuse = |cause| format!("require: cannot load \"{name}\": {cause}");
    let (file, bytes) = package::find(call, &machine.edition, name).map_err(refuse)?;
    let known = call.get_field(world::current(call).field("modules"), &file);
    if !known.is_nil() && !call.host::<Code>().modules.iter().any(|module| module.name == name) {
        return Ok(("known", call.hold(known)));
    }
    let running =
        call.host::<Code>().running.iter().map(|module| module.file.clone()).collect::<Vec<_>>();
    if running.contains(&file) || file == machine.edition.main {
        let circle = [machine.edition.main.clone()].into_iter().chain(running).chain([file]);
        let circle = circle.collect::<Vec<_>>().join(" > ");
        return Err(refuse(format!("modules require each other in a circle: {circle}")).into());
    }
    // A fault's text begins with its own file and line, which then take the place of the caller's.
    let source = text::decode(&file, bytes).map_err(|fault| fault.to_string())?;
    let chunk = compile(call, &file, &source).map_err(|fault| fault.to_string())?;
    if !known.is_nil() {
        return Ok(("again", call.hold(chunk)));
    }

    let mut code = call.host::<Code>();
    let in_play = code.initial.is_some().then(|| (machine.frame, machine.random.clone()));
    if code.running.is_empty() {
        code.before =
            code.initial.as_ref().map(|initial| Arc::new(initial.graph(call).before(call)));
        if in_play.is_some() {
            code.unsettled = Some((machine.edition.clone(), machine.rules.clone()));
            machine.rules.load_in_play(true);
        }
    }
    let place = code.modules.len();
    code.running.push(Module { name: name.to_owned(), file, place, in_play, needs_play: false });
    Ok(("first", call.hold(chunk)))
}

/// Stores what the running module returned.
fn keep_module(call: &Call, _: &mut Machine) -> vm::Result<Held> {
    let mut code = call.host::<Code>();
    let module = code.running.last().cloned().ok_or("no module is loading")?;
    let value = call.value(1);
    call.set_field(world::current(call).field("modules"), &module.file, value);
    // Before the modules that it required, so that loading it again requires them in their place.
    code.modules.insert(module.place, module);
    Ok(call.hold(value))
}

/// Runs as a module's top level ends, even by an error. What play has just loaded is recorded.
fn leave_module(call: &Call, machine: &mut Machine) -> vm::Result {
    let mut code = call.host::<Code>();
    code.running.pop();
    if code.running.is_empty()
        && let (Some(before), Some(initial)) = (code.before.take(), code.initial.take())
    {
        machine.rules.load_in_play(false);
        let extended = initial.graph(call).clone().extend(call, &before);
        code.initial = extended.map(|graph| Initial::keep(call, graph));
    }
    Ok(())
}

/// Takes a closure over some file-level locals.
fn keep_locals(call: &Call, _: &mut Machine) -> vm::Result {
    let closure = call.value(1);
    let locals = call.registry().field("locals");
    if closure.is_lua_function() {
        // It is no object of the cart's, so it takes no new place in the order of creation.
        call.renumber(closure, call.host::<Code>().shared + 1);
        call.set(locals, call.length(locals) + 1, closure);
    }
    Ok(())
}
