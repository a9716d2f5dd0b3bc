//! One of a map's objects: its outline, and what moving or resizing makes of it.

use std::f64::consts::TAU;

use cartwheel_formats::art::tiled::{NewObject, ObjectKind};
use cartwheel_sdk::Value;
use cartwheel_sdk::gfx::Cell;

use super::geometry::{Axes, Vector};

/// The straight lines that stand for an ellipse.
const ELLIPSE_SIDES: u8 = 24;

/// Where an object is in the map.
#[derive(Clone, Copy, PartialEq)]
pub struct ObjectIndex {
    pub layer: usize,
    pub index: usize,
}

#[derive(Clone, Default, PartialEq)]
pub struct Object {
    pub name: String,
    pub class: String,
    /// Its `x` and `y` in the file.
    pub position: Vector,
    pub size: Vector,
    /// Radians clockwise, about its position.
    pub angle: f64,
    pub shape: Shape,
}

#[derive(Clone, Default, PartialEq)]
pub enum Shape {
    #[default]
    Rectangle,
    Ellipse,
    Point,
    /// Points in the map's pixels, from its position. A polygon's last is its first again.
    Lines(Vec<Vector>),
    /// `anchor` is the point that its position names, as shares of its width and height.
    Tile {
        cell: Cell,
        anchor: Vector,
    },
}

impl Object {
    /// An object as the cart sees it. `position` is the file's own, unless the map is read-only.
    pub fn read(value: &Value, position: Option<[f64; 2]>, axes: &Axes) -> Self {
        let number = |of: &Value, name: &str| of.field(name).as_f64().unwrap_or(0.0);
        let point = |of: &Value| Vector::new(number(of, "x"), number(of, "y"));
        let text = |name: &str| value.field(name).as_str().unwrap_or_default().to_owned();
        let flag = |name: &str| value.field(name).as_bool().unwrap_or(false);
        let size = Vector::new(number(value, "width"), number(value, "height"));
        let points = value.field("points").as_list().unwrap_or_default();
        let mut position = position.map(|[x, y]| Vector::new(x, y));

        let shape = match text("shape").as_str() {
            "point" => Shape::Point,
            "ellipse" => Shape::Ellipse,
            "polyline" => Shape::Lines(points.iter().map(point).collect()),
            "polygon" => Shape::Lines(points.iter().chain(points.first()).map(point).collect()),
            "tile" => {
                // The cart is given the top left, so the anchor is how far the position is from that.
                let usual = point(value) + axes.anchor.with(size, |share, side| share * side);
                let own = axes.point(*position.get_or_insert(axes.position(usual)));
                let halves = |length: f64, side: f64| (2.0 * length / side.max(1.0)).round() / 2.0;
                let flips = [flag("flip_x"), flag("flip_y"), false];
                Shape::Tile {
                    cell: Cell::new(number(value, "tile") as u32, flips),
                    anchor: (own - point(value)).with(size, halves),
                }
            }
            _ => Shape::Rectangle,
        };
        Self {
            name: text("name"),
            class: text("class"),
            position: position.unwrap_or(axes.position(point(value))),
            size,
            angle: number(value, "angle"),
            shape,
        }
    }

    /// What to add to the file for it.
    pub fn to_new(&self) -> NewObject {
        let kind = match self.shape {
            Shape::Point => ObjectKind::Point,
            Shape::Tile { cell, .. } => ObjectKind::Tile(cell),
            _ => ObjectKind::Rectangle,
        };
        let position = [self.position.x, self.position.y];
        NewObject { kind, position, size: [self.size.x, self.size.y] }
    }

    /// A point of its box in the map's pixels, given as shares of its width and height.
    pub fn point(&self, share: Vector, axes: &Axes) -> Vector {
        let times = |share: f64, side: f64| share * side;
        let offset = match self.shape {
            // A tile stands upright, however the axes slant.
            Shape::Tile { anchor, .. } => (share - anchor).with(self.size, times),
            _ => axes.project(share.with(self.size, times)),
        };
        axes.point(self.position) + offset.turned(self.angle)
    }

    /// The points to join, in the map's pixels.
    pub fn outline(&self, axes: &Axes) -> Vec<Vector> {
        let origin = axes.point(self.position);
        match &self.shape {
            Shape::Point => vec![origin],
            Shape::Lines(points) if points.is_empty() => vec![origin],
            Shape::Lines(points) => {
                points.iter().map(|point| origin + point.turned(self.angle)).collect()
            }
            Shape::Ellipse => {
                let on_edge = |step: u8| {
                    let turn = TAU * f64::from(step) / f64::from(ELLIPSE_SIDES);
                    self.point(Vector::new(0.5, 0.5) + Vector::new(0.5, 0.0).turned(turn), axes)
                };
                (0..=ELLIPSE_SIDES).map(on_edge).collect()
            }
            Shape::Rectangle | Shape::Tile { .. } => {
                let corners = [(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)];
                corners.map(|corner| self.point(Vector::of(corner), axes)).to_vec()
            }
        }
    }

    /// The corner that resizes it, if it has a size.
    pub fn handle(&self, axes: &Axes) -> Option<Vector> {
        let has_size = !matches!(self.shape, Shape::Point | Shape::Lines(_));
        has_size.then(|| self.point(Vector::new(1.0, 1.0), axes))
    }

    /// Moved by some of the map's pixels, to a whole number of steps.
    pub fn moved(&self, by: Vector, step: Vector, axes: &Axes) -> Self {
        Self { position: stepped(self.position, axes.unproject(by), step), ..self.clone() }
    }

    /// With its handle moved by some of the map's pixels, and the opposite corner where it was.
    pub fn resized(&self, by: Vector, step: Vector, axes: &Axes) -> Self {
        let by = by.turned(-self.angle);
        let by = if matches!(self.shape, Shape::Tile { .. }) { by } else { axes.unproject(by) };
        let least =
            step.with(self.size, |step, side| if side > 0.0 { step.min(side) } else { step });
        let size = stepped(self.size, by, step).with(least, f64::max);
        let mut resized = Self { size, ..self.clone() };
        if let Shape::Tile { anchor, .. } = self.shape {
            let shift = anchor.with(size - self.size, |share, growth| share * growth);
            resized.position = self.position + axes.unproject(shift.turned(self.angle));
        }
        resized
    }
}

/// A sum, rounded to whole steps. An axis that has hardly changed stays as it is, even between two steps.
fn stepped(start: Vector, by: Vector, step: Vector) -> Vector {
    let along = |start: f64, by: f64, step: f64| {
        // Adding zero turns the -0 that rounding can give into 0.
        if by.abs() < step / 2.0 { start } else { ((start + by) / step).round() * step + 0.0 }
    };
    Vector::new(along(start.x, by.x, step.x), along(start.y, by.y, step.y))
}
