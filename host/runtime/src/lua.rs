//! Lua as a kind of cart.

use cartwheel_core::{Clock, Edition, Files, Program, Reads, RecordedCode};
use cartwheel_formats::paths::extension;
use cartwheel_lua::LuaProgram;
pub use cartwheel_lua::literal;

use crate::platform::{BuildSetup, CartKind, Compiler};

/// Carts that are written in Lua.
pub struct LuaKind;

impl CartKind for LuaKind {
    fn name(&self) -> &'static str {
        "Lua"
    }

    fn recognises(&self, files: &Files) -> bool {
        files.paths().any(|path| extension(path) == "lua")
    }

    fn entry<'a>(&self, main: &'a str) -> &'a str {
        main
    }

    fn compiler(&self, _: BuildSetup) -> Option<Box<dyn Compiler>> {
        None
    }

    fn program(&self, clock: Clock) -> Box<dyn Program> {
        Box::new(LuaProgram::new(clock))
    }

    fn recorded_code(&self, edition: &Edition, reads: &Reads) -> RecordedCode {
        let modules = edition.modules.only(|path| reads.contains(path));
        RecordedCode::Lua { main: edition.main.clone(), modules }
    }
}
