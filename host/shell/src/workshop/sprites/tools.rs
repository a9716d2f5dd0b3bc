//! What each tool does as the pointer goes down, moves and comes up on the picture.

use cartwheel_formats::png_file::Bitmap;
use cartwheel_sdk::gfx::{DEFAULT_PALETTE, color};

use super::document::{OPAQUE, Paint};
use super::pixels::{Point, crop, overlap, spanning};
use super::selection::Selection;
use super::shapes::{Brush, Shape};
use super::sheet::Sheet;
use crate::ui::Area;
use crate::workshop::pointer::Pointer;

/// A finger that is meant to tap can slip by this many pixels.
const SLIP: i32 = 2;

#[derive(Clone, Copy, PartialEq)]
pub enum Tool {
    Pencil,
    Eraser,
    Fill,
    Shape(Shape),
    Picker,
    Select,
    Move,
    Pan,
}

impl Tool {
    pub fn uses_color(self) -> bool {
        matches!(self, Self::Pencil | Self::Fill | Self::Shape(_))
    }

    pub fn changes_pixels(self) -> bool {
        self.uses_color() || matches!(self, Self::Eraser | Self::Move)
    }

    pub fn has_size(self) -> bool {
        use Shape::{Ellipse, Line, Rectangle};
        matches!(self, Self::Pencil | Self::Eraser | Self::Shape(Line | Rectangle | Ellipse))
    }
}

/// What the player has in hand. It stays the same from one picture to the next.
pub struct Toolbox {
    pub tool: Tool,
    /// The last tool that painted in colour, which choosing a colour goes back to.
    painting_tool: Tool,
    pub brush_size: i32,
    pub paint: Paint,
    pub clipboard: Option<Bitmap>,
}

impl Default for Toolbox {
    fn default() -> Self {
        Self {
            tool: Tool::Pencil,
            painting_tool: Tool::Pencil,
            brush_size: 1,
            paint: Paint::of(OPAQUE | DEFAULT_PALETTE[usize::from(color::WHITE)]),
            clipboard: None,
        }
    }
}

impl Toolbox {
    pub fn take_tool(&mut self, tool: Tool) {
        self.tool = tool;
        if tool.uses_color() {
            self.painting_tool = tool;
        }
    }

    pub fn take_paint(&mut self, paint: Paint) {
        self.paint = paint;
        self.tool = self.painting_tool;
    }
}

/// A drag on the picture. Its points are the picture's pixels.
pub struct Stroke {
    pub start: Point,
    pub last: Point,
    /// Whether the pointer has gone too far for this to be a tap.
    has_moved: bool,
    action: Action,
}

enum Action {
    Freehand(Brush),
    /// The shape is drawn afresh whenever its end moves, so what it covers is kept.
    Shape {
        shape: Shape,
        brush: Brush,
        covered: Area,
        under: Bitmap,
    },
    Fill(Brush),
    Pick,
    Select,
    /// Moves the selection, which began in this area.
    Move(Area),
    Pan,
}

impl Sheet {
    /// The tool that the left button has just now.
    pub fn tool_in_use(&self, toolbox: &Toolbox) -> Tool {
        let is_locked = self.document.obstacle.is_some() && toolbox.tool.changes_pixels();
        if self.is_overview || is_locked { Tool::Pan } else { toolbox.tool }
    }

    /// Takes one frame of a drag on the canvas.
    pub fn drag(&mut self, pointer: Pointer, toolbox: &mut Toolbox) {
        let at = self.view.pixel_at(pointer.at);
        if pointer.pressed {
            let tool = if pointer.is_other_button { Tool::Pan } else { self.tool_in_use(toolbox) };
            let action = self.begin(tool, toolbox, at);
            self.stroke = Some(Stroke { start: at, last: at, has_moved: false, action });
        }
        let Some(mut stroke) = self.stroke.take() else { return };
        let slip = spanning(pointer.start, pointer.at);
        stroke.has_moved |= slip.width.max(slip.height) > SLIP + 1;

        if matches!(stroke.action, Action::Pan) {
            let Pointer { at, before, .. } = pointer;
            self.view.pan(at.0 - before.0, at.1 - before.1, self.document.bounds());
        } else if pointer.pressed || at != stroke.last {
            self.extend(&mut stroke, toolbox, at);
            stroke.last = at;
        }
        if !pointer.released {
            self.stroke = Some(stroke);
        } else if matches!(stroke.action, Action::Pick) {
            toolbox.take_paint(toolbox.paint);
        } else if !stroke.has_moved && stroke.start == stroke.last {
            self.tap(&stroke, toolbox, pointer.is_other_button);
        }
    }

    fn begin(&mut self, tool: Tool, toolbox: &Toolbox, at: Point) -> Action {
        let selected = self.selection.as_ref().map(|selection| selection.area);
        let grabbed = selected.filter(|area| area.holds(at.0, at.1));
        if !self.stays_in_cell && tool != Tool::Pan {
            self.chosen = self.cells.number_at(at).unwrap_or(self.chosen);
        }
        let mut brush = |paint| {
            // Painting fixes floating pixels in place, and painting elsewhere ends the selection.
            let inside = grabbed.and_then(|area| overlap(area, self.document.bounds()));
            self.selection = inside.map(Selection::new);
            let value = self.document.value_of(paint);
            Brush { value, size: toolbox.brush_size, clip: self.paintable() }
        };
        match tool {
            Tool::Pencil => Action::Freehand(brush(toolbox.paint)),
            Tool::Eraser => Action::Freehand(brush(Paint::TRANSPARENT)),
            Tool::Fill => Action::Fill(brush(toolbox.paint)),
            Tool::Shape(shape) => Action::Shape {
                shape,
                brush: brush(toolbox.paint),
                covered: Area::default(),
                under: Bitmap::default(),
            },
            Tool::Picker => Action::Pick,
            Tool::Select if self.document.obstacle.is_some() => Action::Select,
            Tool::Select => grabbed.map_or(Action::Select, Action::Move),
            Tool::Move => {
                let cell = self.cell();
                Action::Move(self.selection.get_or_insert(Selection::new(cell)).area)
            }
            Tool::Pan => Action::Pan,
        }
    }

    fn extend(&mut self, stroke: &mut Stroke, toolbox: &mut Toolbox, at: Point) {
        let document = &mut self.document;
        let start = stroke.start;
        match &mut stroke.action {
            Action::Freehand(brush) => brush.draw(document, Shape::Line, stroke.last, at),
            Action::Shape { shape, brush, covered, under } => {
                document.put(covered.x, covered.y, under);
                *covered = brush.reach(start, at);
                *under = crop(&document.bitmap, *covered);
                brush.draw(document, *shape, start, at);
            }
            Action::Fill(brush) => brush.flood(document, start),
            Action::Pick => {
                if let Some(value) = document.get(at.0, at.1) {
                    toolbox.paint = document.paint_of(value);
                }
            }
            Action::Select => {
                let area = overlap(spanning(start, at), document.bounds());
                self.selection = area.map(Selection::new);
            }
            Action::Move(from) => {
                if let Some(selection) = &mut self.selection {
                    selection.move_to(document, from.x + at.0 - start.0, from.y + at.1 - start.1);
                }
            }
            Action::Pan => {}
        }
    }

    fn tap(&mut self, stroke: &Stroke, toolbox: &mut Toolbox, is_other_button: bool) {
        let (x, y) = stroke.start;
        let cell = self.cells.number_at(stroke.start);
        match stroke.action {
            Action::Pan if is_other_button && !self.is_overview => {
                if let Some(value) = self.document.get(x, y) {
                    toolbox.take_paint(self.document.paint_of(value));
                }
            }
            Action::Select => self.selection = None,
            Action::Move(area) if !area.holds(x, y) => self.selection = None,
            // A tap on a darkened cell paints nothing, and goes to that cell.
            _ if self.is_overview || self.stays_in_cell && !self.paintable().holds(x, y) => {
                if let Some(number) = cell {
                    self.choose(number);
                }
            }
            _ => {}
        }
    }
}
