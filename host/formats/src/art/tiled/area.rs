//! Rectangles of cells.

use cartwheel_sdk::gfx::Rect;

/// The cells from one corner to another, both included.
pub fn between(first: (i32, i32), second: (i32, i32)) -> Rect {
    Rect {
        x: first.0.min(second.0),
        y: first.1.min(second.1),
        width: (first.0 - second.0).abs() + 1,
        height: (first.1 - second.1).abs() + 1,
    }
}

/// Whether a cell is in an area.
pub fn holds(area: Rect, (x, y): (i32, i32)) -> bool {
    (area.x..area.x + area.width).contains(&x) && (area.y..area.y + area.height).contains(&y)
}

/// The column and row of each cell of an area, in reading order.
pub fn cells_of(area: Rect) -> impl Iterator<Item = (i32, i32)> {
    let row = move |y| (area.x..area.x + area.width).map(move |x| (x, y));
    (area.y..area.y + area.height).flat_map(row)
}

/// The smallest rectangle that holds both.
pub fn union(a: Rect, b: Rect) -> Rect {
    let x = a.x.min(b.x);
    let y = a.y.min(b.y);
    let right = (a.x + a.width).max(b.x + b.width);
    let bottom = (a.y + a.height).max(b.y + b.height);
    Rect { x, y, width: right - x, height: bottom - y }
}

/// Whether they have a cell in common.
pub fn overlap(a: Rect, b: Rect) -> bool {
    a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height
}
