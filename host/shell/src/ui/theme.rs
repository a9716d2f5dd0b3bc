//! The colours by their use. Text on `PANEL` or `SELECTED` has a contrast of 4.5:1 or more.

use cartwheel_sdk::gfx::{Color, color};

pub const PANEL: Color = color::BLUE - 2;
pub const SELECTED: Color = color::BLUE - 1;
pub const EDGE: Color = color::BLUE;
pub const TEXT: Color = color::WHITE;
pub const SOFT: Color = color::BLUE + 1;
pub const DIM: Color = color::GREY;
pub const ACCENT: Color = color::YELLOW;
pub const GOOD: Color = color::GREEN + 1;
/// Edits on the timeline.
pub const MARK: Color = color::PURPLE + 1;
pub const BAD: Color = color::RED + 1;
pub const BAD_PANEL: Color = color::RED - 2;
pub const BAD_EDGE: Color = color::RED;
pub const INK: Color = color::BLACK;
pub const SLATE: Color = color::SLATE;
/// Not a colour: the picture below shows through, darkened.
pub const SHADE: Color = 254;
/// Not a colour: the picture below shows through.
pub const CLEAR: Color = 255;
