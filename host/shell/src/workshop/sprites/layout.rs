//! Where the parts of the sprite editor are.

use crate::ui::Area;
use crate::workshop::BODY;

/// The side of an icon button.
pub const BUTTON: i32 = 14;
/// The top of the row of menus.
pub const MENUS: i32 = BODY.y + 1;
/// Large enough for a cell of 8, 16, 32, 64 or 128 pixels to fill it.
pub const CANVAS: Area = Area::new(32, MENUS + BUTTON + 2, 132, 132);
/// The cells and the animation.
pub const SIDE: Area = Area::new(CANVAS.right() + 3, CANVAS.y, 87, CANVAS.height);
/// The canvas when nothing is beside it.
pub const WIDE_CANVAS: Area = Area { width: SIDE.right() - CANVAS.x, ..CANVAS };
pub const PALETTE: Area = Area { y: CANVAS.bottom() + 3, height: 42, ..WIDE_CANVAS };
