//! Points in a map, and the way between its pixels and the coordinates that its file gives objects.

use std::ops::{Add, Mul, Sub};

use cartwheel_core::gfx::MapFile;
use cartwheel_sdk::gfx::{Orientation, Rect};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vector {
    pub x: f64,
    pub y: f64,
}

impl Vector {
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    pub fn of((x, y): (i32, i32)) -> Self {
        Self::new(x.into(), y.into())
    }

    /// The pixel that holds it.
    pub fn pixel(self) -> (i32, i32) {
        (self.x.floor() as i32, self.y.floor() as i32)
    }

    /// What `work` makes of the two x's, and of the two y's.
    pub fn with(self, other: Self, work: impl Fn(f64, f64) -> f64) -> Self {
        Self::new(work(self.x, other.x), work(self.y, other.y))
    }

    /// Turned clockwise about zero, by an angle in radians.
    pub fn turned(self, angle: f64) -> Self {
        let (sin, cos) = angle.sin_cos();
        Self::new(self.x * cos - self.y * sin, self.x * sin + self.y * cos)
    }
}

impl Add for Vector {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vector {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Vector {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// The box around some points.
#[derive(Clone, Copy, Default)]
pub struct Bounds {
    pub least: Vector,
    pub most: Vector,
}

impl Bounds {
    pub fn around(points: &[Vector]) -> Self {
        let extreme = |pick: fn(f64, f64) -> f64| {
            points.iter().copied().reduce(|so_far, point| so_far.with(point, pick))
        };
        Self {
            least: extreme(f64::min).unwrap_or_default(),
            most: extreme(f64::max).unwrap_or_default(),
        }
    }

    /// The pixels that a map's cells cover.
    pub fn of_map(map: &MapFile) -> Self {
        let Rect { x, y, width, height } = map.area;
        let mut points = Vec::new();
        for column in [x, x + (width - 1).max(0)] {
            for row in [y, y + (height - 1).max(0)] {
                let (left, top) = map.layout.corner(column.into(), row.into());
                let corner = Vector::new(left as f64, top as f64);
                points.extend([corner, corner + Vector::of(map.layout.cell)]);
            }
        }
        Self::around(&points)
    }

    pub fn size(self) -> Vector {
        self.most - self.least
    }

    pub fn is_near(self, point: Vector, margin: f64) -> bool {
        (self.least.x - margin..=self.most.x + margin).contains(&point.x)
            && (self.least.y - margin..=self.most.y + margin).contains(&point.y)
    }
}

/// The axes of one layer's objects, in the map's pixels. They slant in an isometric or oblique map.
#[derive(Clone, Copy)]
pub struct Axes {
    origin: Vector,
    across: Vector,
    down: Vector,
    /// The size of a cell along them.
    pub cell: Vector,
    /// Which point of a tile object its position names, unless its tileset says otherwise.
    pub anchor: Vector,
}

impl Axes {
    pub fn of(map: &MapFile, layer: usize) -> Self {
        let cell = Vector::of(map.layout.cell);
        let mut axes = Self {
            origin: Vector::of(map.layers[layer].offset),
            across: Vector::new(1.0, 0.0),
            down: Vector::new(0.0, 1.0),
            cell,
            anchor: Vector::new(0.0, 1.0),
        };
        match map.layout.orientation {
            Orientation::Orthogonal { skew, .. } => {
                axes.across.y = f64::from(skew.1) / cell.x;
                axes.down.x = f64::from(skew.0) / cell.y;
            }
            // Along both axes, one cell counts as the height of a tile.
            Orientation::Isometric { rows } => {
                axes.origin.x += (f64::from(rows) * cell.x / 2.0).floor();
                axes.across = Vector::new(cell.x / cell.y / 2.0, 0.5);
                axes.down = Vector::new(-axes.across.x, 0.5);
                axes.cell.x = cell.y;
                axes.anchor.x = 0.5;
            }
            Orientation::Staggered { .. } => {}
        }
        axes
    }

    /// A distance along the axes, as one in the map's pixels.
    pub fn project(&self, distance: Vector) -> Vector {
        self.across * distance.x + self.down * distance.y
    }

    pub fn unproject(&self, pixels: Vector) -> Vector {
        let Self { across, down, .. } = *self;
        let x = pixels.x * down.y - pixels.y * down.x;
        let y = pixels.y * across.x - pixels.x * across.y;
        Vector::new(x, y) * (across.x * down.y - across.y * down.x).recip()
    }

    /// Where a position from the file is in the map.
    pub fn point(&self, position: Vector) -> Vector {
        self.origin + self.project(position)
    }

    /// The position that the file gives a point of the map.
    pub fn position(&self, point: Vector) -> Vector {
        self.unproject(point - self.origin)
    }
}
