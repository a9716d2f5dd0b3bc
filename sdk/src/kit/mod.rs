//! What games repeat: menus, panels, hints, a board cursor, undo, paths and translation. It is the Rust
//! side of Lua's `cartwheel.*` modules, and uses only the public API.

mod cursor;
mod menu;
mod path;
pub mod translate;
pub mod ui;
mod undo;

pub use cursor::{BoardArea, Cursor, CursorEvent};
pub use menu::{Menu, MenuEvent, MenuItem, MenuSounds, MenuState};
pub use path::{GridCell, Terrain};
pub use ui::Style;
pub use undo::Undo;
