//! The tools for an object layer.

use cartwheel_sdk::gfx::Cell;

use super::desk::Desk;
use super::geometry::{Axes, Bounds, Vector};
use super::object::{Object, ObjectIndex, Shape};
use super::palette::Palette;
use super::view::{View, has_left_start, pointer_in_view};
use super::{SHELF, VIEW, glyphs, object_fields, tool_column, tool_place};
use crate::ui::Area;
use crate::ui::theme::*;
use crate::workshop::glyphs as shared;
use crate::workshop::ui::Ui;

/// How near to an object a press must be, in the screen's pixels.
const REACH: f64 = 4.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum Tool {
    #[default]
    Select,
    Rectangle,
    Point,
    Tile,
    Pan,
}

enum Drag {
    /// These hold the selected object as it was when the drag began.
    Move(Object),
    Resize(Object),
    Add,
    Pan,
}

#[derive(Default)]
pub struct ObjectTools {
    tool: Tool,
    is_free: bool,
    pub selected: Option<ObjectIndex>,
    drag: Option<Drag>,
    has_moved: bool,
    /// What the drag has made so far. It shows in place of the selected object, if there is one.
    pub draft: Option<Object>,
}

impl ObjectTools {
    pub fn interrupt(&mut self) {
        self.selected = None;
        self.drag = None;
        self.draft = None;
    }

    pub fn frame(&mut self, ui: &mut Ui, desk: &mut Desk, palette: &mut Palette) {
        let tools = [
            (Tool::Select, glyphs::ARROW, ui.say("Select, move and resize objects")),
            (Tool::Rectangle, glyphs::BOX, ui.say("Add a rectangle")),
            (Tool::Point, glyphs::POINT, ui.say("Add a point")),
            (Tool::Tile, glyphs::STAMP, ui.say("Add a tile as an object")),
            (Tool::Pan, shared::PAN, ui.say("Move the view (right drag)")),
        ];
        tool_column(ui, &tools, &mut self.tool);
        let tip = ui.say("Snap objects to the grid");
        self.is_free ^= ui.icon_button(tool_place(7), glyphs::MAGNET, tip, !self.is_free);

        self.selected = self.selected.filter(|own| own.layer == desk.viewpoint.layer);
        self.draft = None;
        if ui.drags(VIEW) && !ui.pointer.is_other_button {
            if ui.pointer.pressed {
                self.drag = Some(self.begin(ui, desk));
                self.has_moved = false;
            }
            self.follow(ui, desk, palette);
        } else {
            self.drag = None;
        }

        if self.tool == Tool::Tile {
            palette.frame(ui, desk);
        } else {
            self.shelf(ui, desk);
        }
    }

    fn object(&self, desk: &Desk) -> Option<Object> {
        let ObjectIndex { layer, index } = self.selected?;
        desk.version.objects.get(layer)?.get(index).cloned()
    }

    fn begin(&mut self, ui: &Ui, desk: &mut Desk) -> Drag {
        match self.tool {
            Tool::Pan => return Drag::Pan,
            Tool::Select => {}
            _ => {
                self.selected = None;
                return Drag::Add;
            }
        }
        let view = desk.viewpoint.view;
        let (x, y) = ui.pointer.at;
        let axes = Axes::of(&desk.version.map, desk.viewpoint.layer);
        if let Some(object) = self.object(desk)
            && handle_area(&object, &axes, view).is_some_and(|area| area.holds(x, y))
        {
            return Drag::Resize(object);
        }
        self.selected = object_at(desk, view.map_point((x, y)));
        if let Some(found) = self.selected {
            desk.viewpoint.layer = found.layer;
        }
        self.object(desk).map_or(Drag::Pan, Drag::Move)
    }

    fn follow(&mut self, ui: &mut Ui, desk: &mut Desk, palette: &Palette) {
        let layer = desk.viewpoint.layer;
        let axes = Axes::of(&desk.version.map, layer);
        let pixel = pointer_in_view(ui);
        self.has_moved |= has_left_start(ui);
        let start = desk.viewpoint.view.map_point(ui.pointer.start);
        let here = if self.has_moved { desk.viewpoint.view.map_point(pixel) } else { start };
        let step = if self.is_free { Vector::new(1.0, 1.0) } else { axes.cell };

        self.draft = match &self.drag {
            Some(Drag::Move(object)) => Some(object.moved(here - start, step, &axes)),
            Some(Drag::Resize(object)) if self.has_moved => {
                Some(object.resized(here - start, step, &axes))
            }
            Some(Drag::Add) => self.new_object(desk, palette, [start, here], step),
            Some(Drag::Pan) => return desk.viewpoint.view.pan(ui),
            _ => None,
        };
        let Some(draft) = &self.draft else { return };
        if let Some((old, ObjectIndex { index, .. })) = self.object(desk).zip(self.selected) {
            if old != *draft && (ui.pointer.released || desk.saves_at_once()) {
                save_place(desk, index, &old, draft);
            }
        } else if ui.pointer.released && desk.change(|edit| edit.add_object(layer, &draft.to_new()))
        {
            let index = desk.version.objects[layer].len() - 1;
            self.selected = Some(ObjectIndex { layer, index });
        }
    }

    /// What the tool adds for a drag between two points of the map.
    fn new_object(
        &self,
        desk: &Desk,
        palette: &Palette,
        points: [Vector; 2],
        step: Vector,
    ) -> Option<Object> {
        let map = &desk.version.map;
        let axes = Axes::of(map, desk.viewpoint.layer);
        let floor = |at: f64, step: f64| (at / step).floor() * step;
        let [start, here] = points.map(|point| axes.position(point).with(step, floor));
        let object = match self.tool {
            Tool::Point => {
                // A point snaps to the corners and the middles of cells.
                let step = (step * 0.5).with(Vector::new(1.0, 1.0), f64::max);
                let position = (axes.position(points[1]) + step * 0.5).with(step, floor);
                Object { position, shape: Shape::Point, ..Object::default() }
            }
            Tool::Tile => {
                let cell = palette.brush.get(0, 0);
                let size = Vector::of(map.tile(cell.tile())?.size);
                // An object cannot be flipped diagonally.
                let [flip_x, flip_y, _] = cell.flips();
                let cell = Cell::new(cell.tile(), [flip_x, flip_y, false]);
                // It stands at the foot of its cell.
                let foot = Vector::new(2.0 * axes.anchor.x * step.x, step.y);
                let shape = Shape::Tile { cell, anchor: axes.anchor };
                Object { position: here + foot, size, shape, ..Object::default() }
            }
            _ => {
                let bounds = Bounds::around(&[start, here]);
                let size = if self.has_moved { bounds.size() + step } else { axes.cell };
                Object { position: bounds.least, size, ..Object::default() }
            }
        };
        Some(object)
    }

    /// The selected object's fields and buttons, or else how to use the tool.
    fn shelf(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let Some((object, at)) = self.object(desk).zip(self.selected) else {
            let text = match self.tool {
                Tool::Rectangle => ui.say("Drag on the map to add a rectangle."),
                Tool::Point => ui.say("Click on the map to add a point."),
                _ => ui.say("Click an object to select it, or add one with the tools at the left."),
            };
            ui.painter.paragraph(text, SHELF.inset(5), SOFT);
            return;
        };
        object_fields::show(ui, desk, self.draft.as_ref().unwrap_or(&object), at);

        let button = |row: i32| Area::new(235, SHELF.y + 3 + 17 * row, 18, 15);
        let tip = ui.say("Copy the object (Ctrl+D)");
        if ui.icon_button(button(0), shared::COPY, tip, false) || ui.shortcut("d") {
            let axes = Axes::of(&desk.version.map, at.layer);
            let position = [object.position.x + axes.cell.x, object.position.y];
            if desk.change(|edit| edit.copy_object(at.layer, at.index, position)) {
                self.selected = Some(ObjectIndex { index: at.index + 1, ..at });
                self.tool = Tool::Select;
            }
        }
        if ui.icon_button(button(1), shared::BIN, ui.say("Delete the object"), false)
            && desk.change(|edit| edit.remove_object(at.layer, at.index))
        {
            self.selected = None;
        }
    }

    pub fn shows_handle(&self) -> bool {
        self.tool == Tool::Select
    }
}

/// Saves those of an object's position and size that have changed.
fn save_place(desk: &mut Desk, index: usize, old: &Object, new: &Object) {
    let layer = desk.viewpoint.layer;
    // An object that takes its size from its tile needs both sides once it has one.
    let is_resized = old.size != new.size;
    desk.change(|edit| {
        for (attribute, value, has_changed) in [
            ("x", new.position.x, new.position.x != old.position.x),
            ("y", new.position.y, new.position.y != old.position.y),
            ("width", new.size.x, is_resized),
            ("height", new.size.y, is_resized),
        ] {
            if has_changed {
                edit.set_object(layer, index, attribute, value as f32);
            }
        }
    });
}

/// The smallest object at a point of the map. One of the chosen layer comes before any other.
fn object_at(desk: &Desk, point: Vector) -> Option<ObjectIndex> {
    let margin = REACH / desk.viewpoint.view.scale();
    let mut found = Vec::new();
    for (layer, objects) in desk.version.objects.iter().enumerate() {
        if !desk.is_shown(layer) || desk.version.lock(layer).is_some() {
            continue;
        }
        let axes = Axes::of(&desk.version.map, layer);
        for (index, object) in objects.iter().enumerate().rev() {
            let bounds = Bounds::around(&object.outline(&axes));
            if bounds.is_near(point, margin) {
                // A thin object is easy to miss, but a wide one must not take its neighbour's press.
                let size = bounds.size();
                let is_beside = size.x.min(size.y) > margin && !bounds.is_near(point, 0.0);
                let rank = (layer != desk.viewpoint.layer, is_beside, (size.x * size.y) as u64);
                found.push((rank, ObjectIndex { layer, index }));
            }
        }
    }
    found.into_iter().min_by_key(|(rank, _)| *rank).map(|(_, object)| object)
}

/// Where a press resizes an object. Most of it is outside, so that a small object can still be moved.
pub fn handle_area(object: &Object, axes: &Axes, view: View) -> Option<Area> {
    let (x, y) = view.screen_point(object.handle(axes)?);
    Some(Area::new(x - 3, y - 3, 12, 12))
}
