//! Lines, shapes and fills.

use cartwheel_sdk::gfx::Canvas;

use super::document::Document;
use super::pixels::{Point, overlap, points, spanning};
use crate::ui::Area;

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Line,
    Rectangle,
    FilledRectangle,
    Ellipse,
    FilledEllipse,
}

/// What one stroke paints with, and where it may.
#[derive(Clone, Copy)]
pub struct Brush {
    pub value: u32,
    /// The side of its square tip.
    pub size: i32,
    pub clip: Area,
}

/// The pixels that the tip of a brush covers when it is moved over an area.
pub fn under_tip(area: Area, size: i32) -> Area {
    let before = (size - 1) / 2;
    Area::new(area.x - before, area.y - before, area.width + size - 1, area.height + size - 1)
}

impl Brush {
    /// The part of the picture that a shape between two points can change.
    pub fn reach(self, from: Point, to: Point) -> Area {
        overlap(under_tip(spanning(from, to), self.size), self.clip).unwrap_or_default()
    }

    pub fn draw(self, document: &mut Document, shape: Shape, from: Point, to: Point) {
        let reach = self.reach(from, to);
        if reach.width == 0 {
            return;
        }
        // The game's rasteriser draws a mask, so a shape here has the pixels that it would have there.
        let mut mask = Canvas::new(reach.width, reach.height);
        let Area { x, y, width, height } = spanning(from, to);
        let is_filled = matches!(shape, Shape::FilledRectangle | Shape::FilledEllipse);
        let tip = under_tip(Area::new(0, 0, 1, 1), if is_filled { 1 } else { self.size });
        for (right, down) in points(tip) {
            mask.camera(reach.x - right, reach.y - down);
            match shape {
                Shape::Line => mask.line(from.0, from.1, to.0, to.1, 1),
                Shape::Rectangle => mask.rect(x, y, width, height, 1),
                Shape::FilledRectangle => mask.rect_fill(x, y, width, height, 1),
                Shape::Ellipse => mask.ellipse(x, y, width, height, 1),
                Shape::FilledEllipse => mask.ellipse_fill(x, y, width, height, 1),
            }
        }
        for ((x, y), &mark) in points(reach).zip(mask.pixels()) {
            if mark != 0
                && document.get(x, y).is_some_and(|old| !document.are_alike(old, self.value))
            {
                document.set(x, y, self.value);
            }
        }
    }

    /// Fills the patch of one colour that holds a point, joined by sides.
    pub fn flood(self, document: &mut Document, start: Point) {
        let Some(old) = document.get(start.0, start.1) else { return };
        if document.are_alike(old, self.value) {
            return;
        }
        let is_open = |document: &Document, x, y| {
            self.clip.holds(x, y)
                && document.get(x, y).is_some_and(|it| document.are_alike(it, old))
        };
        let mut seeds = vec![start];
        while let Some((mut x, y)) = seeds.pop() {
            if !is_open(document, x, y) {
                continue;
            }
            while is_open(document, x - 1, y) {
                x -= 1;
            }
            // Fill this run, and leave one seed in each run that touches it from above or below.
            let left = x;
            while is_open(document, x, y) {
                document.set(x, y, self.value);
                for row in [y - 1, y + 1] {
                    if is_open(document, x, row) && (x == left || !is_open(document, x - 1, row)) {
                        seeds.push((x, row));
                    }
                }
                x += 1;
            }
        }
    }
}
