//! What games repeat: menus, buttons, panels, hints, a board cursor, undo, jobs that follow the game,
//! paths and translation. It is the Rust side of Lua's `cartwheel.*` modules, and uses only the
//! public API.

mod cursor;
mod menu;
mod path;
mod question;
mod shortcut;
pub mod translate;
pub mod ui;
mod undo;

pub use cursor::{BoardArea, Cursor, CursorEvent};
pub use menu::{Menu, MenuEvent, MenuItem, MenuSounds, MenuState};
pub use path::{GridCell, Terrain};
pub use question::Question;
pub use shortcut::Shortcut;
pub use ui::Style;
pub use undo::Undo;
