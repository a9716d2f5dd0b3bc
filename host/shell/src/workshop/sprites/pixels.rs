//! Sizes, and rectangles of pixels that are copied, flipped and turned.

use std::fmt;

use cartwheel_formats::png_file::Bitmap;

use crate::ui::Area;

pub type Point = (i32, i32);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Size {
    pub width: i32,
    pub height: i32,
}

impl Size {
    pub const fn new(width: i32, height: i32) -> Self {
        Self { width, height }
    }

    pub const fn square(side: i32) -> Self {
        Self::new(side, side)
    }

    pub fn of(bitmap: &Bitmap) -> Self {
        Self::new(bitmap.width, bitmap.height)
    }

    /// Reads `16x24`, `16 24`, or `16` for a square.
    pub fn parse(text: &str) -> Option<Self> {
        let parts = text.split(['x', 'X', '×', '*', ',', ' ']).filter(|part| !part.is_empty());
        let sides: Vec<i32> = parts.map(|part| part.parse().ok()).collect::<Option<_>>()?;
        match sides[..] {
            [side] => Some(Self::square(side)),
            [width, height] => Some(Self::new(width, height)),
            _ => None,
        }
    }

    /// Whether it has any pixels, and is no larger than `other` either way.
    pub fn fits_in(self, other: Self) -> bool {
        (1..=other.width).contains(&self.width) && (1..=other.height).contains(&self.height)
    }

    pub fn at(self, x: i32, y: i32) -> Area {
        Area::new(x, y, self.width, self.height)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}x{}", self.width, self.height)
    }
}

/// The smallest area that holds both points.
pub fn spanning((x0, y0): Point, (x1, y1): Point) -> Area {
    Area::new(x0.min(x1), y0.min(y1), (x1 - x0).abs() + 1, (y1 - y0).abs() + 1)
}

pub fn overlap(first: Area, second: Area) -> Option<Area> {
    let x = first.x.max(second.x);
    let y = first.y.max(second.y);
    let width = first.right().min(second.right()) - x;
    let height = first.bottom().min(second.bottom()) - y;
    (width > 0 && height > 0).then_some(Area::new(x, y, width, height))
}

/// Every point of an area, in reading order.
pub fn points(area: Area) -> impl Iterator<Item = Point> {
    (area.y..area.bottom()).flat_map(move |y| (area.x..area.right()).map(move |x| (x, y)))
}

/// Where a point is among a bitmap's pixels, unless it is outside.
pub fn offset(bitmap: &Bitmap, x: i32, y: i32) -> Option<usize> {
    Size::of(bitmap).at(0, 0).holds(x, y).then(|| (y * bitmap.width + x) as usize)
}

pub fn pixel(bitmap: &Bitmap, x: i32, y: i32) -> Option<u32> {
    offset(bitmap, x, y).map(|at| bitmap.pixels[at])
}

/// A bitmap with no palette of its own.
pub fn from_fn(size: Size, value: impl Fn(i32, i32) -> u32) -> Bitmap {
    let mut pixels = Vec::with_capacity((size.width * size.height) as usize);
    for y in 0..size.height {
        pixels.extend((0..size.width).map(|x| value(x, y)));
    }
    Bitmap { width: size.width, height: size.height, pixels, palette: Vec::new() }
}

/// The pixels in an area, with 0 for any that are outside the bitmap.
pub fn crop(bitmap: &Bitmap, area: Area) -> Bitmap {
    let size = Size::new(area.width, area.height);
    from_fn(size, |x, y| pixel(bitmap, area.x + x, area.y + y).unwrap_or(0))
}

#[derive(Clone, Copy)]
pub enum Transform {
    FlipAcross,
    FlipDown,
    /// A quarter turn clockwise.
    Turn,
}

impl Transform {
    pub fn apply(self, bitmap: &Bitmap) -> Bitmap {
        let Size { width, height } = Size::of(bitmap);
        let at = |x, y| pixel(bitmap, x, y).unwrap_or(0);
        match self {
            Self::FlipAcross => from_fn(Size::of(bitmap), |x, y| at(width - 1 - x, y)),
            Self::FlipDown => from_fn(Size::of(bitmap), |x, y| at(x, height - 1 - y)),
            Self::Turn => from_fn(Size::new(height, width), |x, y| at(y, height - 1 - x)),
        }
    }
}
