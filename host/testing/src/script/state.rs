//! One script's Lua state: its globals, its modules and its errors.

use std::cell::RefCell;
use std::path::Path;

use cartwheel_core::{Fault, Files, text};
use cartwheel_sdk::Value;
use mlua::chunk::ChunkMode;
use mlua::{Function, IntoLua, Lua, LuaOptions, MultiValue, StdLib, Table};

use super::console::{NAMES, Raise, TestConsole};
use super::values;

/// How many calls an error's stack lists.
const STACK_LIMIT: usize = 12;

/// A script, and where its modules are.
pub(super) struct Script<'a> {
    pub name: &'a str,
    pub bytes: &'a [u8],
    /// The cart's files.
    pub files: &'a Files,
    /// The folder of a person's own script. A cart's tests have none, and reach no files.
    pub beside: Option<&'a Path>,
    /// Only the tests run whose names contain this.
    pub only: &'a str,
}

/// Takes the name of a test, or none for a script that has no tests, and its result.
type Report<'a> = &'a mut dyn FnMut(Option<&str>, Result<(), Fault>);

impl Script<'_> {
    /// Runs the top level, and then each test on a fresh console.
    pub fn run(&self, console: &mut TestConsole, report: Report) -> Result<(), Fault> {
        let ran = cartwheel_lua::with_script_state(|lua| self.run_in(lua, console, report));
        ran.unwrap_or_else(|| {
            Err(Fault::in_file(self.name, "the system has no memory for this script"))
        })
    }

    fn run_in(&self, lua: &Lua, console: &mut TestConsole, report: Report) -> Result<(), Fault> {
        console.trusted = self.beside.is_some();
        if console.trusted {
            lua.load_std_libs(StdLib::IO | StdLib::OS).map_err(broken)?;
            console.halt.install(lua, console.observer.is_recording()).map_err(broken)?;
        }
        let chunk = compile(lua, self.name, self.bytes)?;
        let console = RefCell::new(console);
        let caught = RefCell::new(None);
        let ran = lua.scope(|scope| {
            let host = lua.create_table()?;
            host.set("names", NAMES)?;
            host.set("path", cartwheel_lua::DEFAULT_PATH)?;
            host.set("config", cartwheel_lua::PACKAGE_CONFIG)?;
            host.set("trusted", self.beside.is_some())?;
            let call = |lua: &Lua, (name, args): (String, MultiValue)| {
                call(lua, &mut console.borrow_mut(), &name, &args)
            };
            host.set("call", scope.create_function(call)?)?;
            let print = |_: &Lua, line: mlua::BString| {
                console.borrow_mut().observer.print(&String::from_utf8_lossy(&line));
                Ok(())
            };
            host.set("print", scope.create_function(print)?)?;
            let module = |lua: &Lua, (name, path): (mlua::Value, String)| {
                let found = self.module(lua, &path, &name.to_string()?);
                Ok((found.clone().ok(), found.err().map(|fault| fault.to_string())))
            };
            host.set("module", scope.create_function(module)?)?;
            let tests: Table = lua.load(include_str!("prelude.lua")).set_name("=").call(host)?;

            let handler = scope.create_function(|lua, error: mlua::Value| {
                let mut fault = fault(lua, &error, console.borrow_mut().raised.take());
                let frames = console.borrow().frames_played();
                fault.stack.extend(frames.map(|frames| format!("at frame {frames}")));
                caught.replace(Some(fault));
                Ok(())
            })?;
            let xpcall: Function = lua.globals().get("xpcall")?;
            let seed: Function = lua.globals().get::<Table>("math")?.get("randomseed")?;
            let attempt = |body: Function| {
                seed.call::<()>(0)?;
                let passed: bool = xpcall.call((body, &handler))?;
                // Lua calls no handler when memory runs out.
                let unseen = || Fault::in_file(self.name, "the script ran out of memory");
                mlua::Result::Ok(if passed {
                    Ok(())
                } else {
                    Err(caught.take().unwrap_or_else(unseen))
                })
            };

            let top_level = attempt(chunk)?;
            if top_level.is_err() || tests.is_empty() {
                if top_level.is_err() || self.only.is_empty() {
                    report(None, top_level);
                }
                return Ok(());
            }
            for test in tests.sequence_values::<Table>() {
                let test = test?;
                let name: String = test.get("name")?;
                if name.contains(self.only) {
                    console.borrow_mut().reset();
                    report(Some(&name), attempt(test.get("body")?)?);
                }
            }
            Ok(())
        });
        ran.map_err(|error| Fault { file: self.name.to_owned(), ..broken(error) })
    }

    /// A module of the cart, of the SDK, or from beside the script.
    fn module(&self, lua: &Lua, search_path: &str, name: &str) -> Result<Function, Fault> {
        let sdk = cartwheel_lua::sdk_modules();
        match cartwheel_lua::find_module(self.files, &sdk, search_path, name) {
            Ok((path, bytes)) => compile(lua, &path, bytes),
            Err(why) => {
                let path = format!("{}.lua", name.replace('.', "/"));
                let beside = self.beside.and_then(|folder| std::fs::read(folder.join(&path)).ok());
                compile(lua, &path, &beside.ok_or_else(|| Fault::new(format!("require: {why}")))?)
            }
        }
    }
}

/// Compiles a Lua file without running it.
pub(crate) fn check_syntax(path: &str, bytes: &[u8]) -> Result<(), Fault> {
    let lua = Lua::new_with(StdLib::NONE, LuaOptions::new()).map_err(broken)?;
    compile(&lua, path, bytes).map(drop)
}

fn compile(lua: &Lua, path: &str, bytes: &[u8]) -> Result<Function, Fault> {
    let mut source = text::decode(path, bytes)?;
    if source.starts_with('#') {
        source.insert_str(0, "--");
    }
    let chunk = lua.load(source).set_name(format!("@{path}")).set_mode(ChunkMode::Text);
    chunk.into_function().map_err(|error| match error {
        mlua::Error::SyntaxError { message, .. } => cartwheel_lua::syntax_fault(path, &message),
        other => broken(other),
    })
}

/// Answers `host.call` with a status, and then the results or the message.
fn call(
    lua: &Lua,
    console: &mut TestConsole,
    name: &str,
    args: &MultiValue,
) -> mlua::Result<MultiValue> {
    let args: Result<Vec<_>, _> = args.iter().map(|arg| values::from_lua(arg, 0)).collect();
    let (status, results) = match args.map_err(Raise::Usage).and_then(|a| console.call(name, &a)) {
        Ok(results) => ("ok", results),
        Err(Raise::Usage(message)) => ("usage", vec![Value::Text(message)]),
        Err(Raise::Cart(fault)) => ("cart", vec![Value::Text(fault.to_string())]),
    };
    let results = results.iter().map(|value| values::to_lua(lua, value));
    std::iter::once(status.into_lua(lua)).chain(results).collect()
}

/// An error that nothing caught, with its place. `raised` is the cart's last fault.
fn fault(lua: &Lua, error: &mlua::Value, raised: Option<Fault>) -> Fault {
    let message = error.to_string().unwrap_or_else(|_| "an error that has no text".to_owned());
    let place = |level| {
        lua.inspect_stack(level, |call| {
            let file = call.source().source?.strip_prefix('@')?.to_owned();
            let name = call.names().name.map_or("the script".into(), |name| name.into_owned());
            Some((file, call.current_line()? as u32, name))
        })
    };
    let calls: Vec<_> = (1..200).map_while(place).flatten().take(STACK_LIMIT).collect();
    let mut fault = raised.filter(|fault| fault.to_string() == message).unwrap_or_else(|| {
        // Lua shortens a long file name to its end.
        let known = |(end, line, cause): (&str, u32, &str)| {
            let call = calls.iter().find(|call| call.0.ends_with(end.trim_start_matches("...")))?;
            Some(Fault::at(&call.0, line, cause))
        };
        cartwheel_lua::split_place(&message).and_then(known).unwrap_or_else(|| {
            match calls.first() {
                Some((file, line, _)) => Fault::at(file, *line, &message),
                None => Fault::new(&message),
            }
        })
    });
    let others =
        calls.iter().filter(|(file, line, _)| (file, Some(*line)) != (&fault.file, fault.line));
    let others: Vec<_> =
        others.map(|(file, line, name)| format!("{file}:{line}: in {name}")).collect();
    fault.stack.extend(others);
    fault
}

fn broken(error: mlua::Error) -> Fault {
    Fault::new(error.to_string())
}
