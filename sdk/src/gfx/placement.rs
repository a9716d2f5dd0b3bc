//! Where the options of a blit put an image.

use std::ops::Range;

use super::write::{length, overlap};
use super::{BlitOptions, Rect};

/// One axis of the part that `source` asks for.
struct Cut {
    size: i64,
    /// As much of it as lies inside the cell. The rest is transparent, but still takes its room.
    shown: Range<i64>,
    /// The room before what shows, once it is flipped.
    skipped: i64,
    /// The origin, from the start of that room.
    origin: Option<f64>,
}

/// The part of the image that shows, and how it was cut across and down.
#[inline(always)]
fn cut(cell: Rect, options: &BlitOptions) -> (Rect, [Cut; 2]) {
    let source = options.source.unwrap_or(Rect { x: 0, y: 0, ..cell });
    let axis = |start: i32, size: i32, cell_size: i32, flip: bool, origin: Option<f32>| {
        let (start, size) = (i64::from(start), i64::from(size));
        let shown = overlap(start..start + size, &(0..cell_size.into()));
        let skipped = if flip { start + size - shown.end } else { shown.start - start };
        let origin = origin.map(f64::from).map(|it| if flip { size as f64 - it } else { it });
        Cut { size, shown, skipped, origin }
    };
    let x = axis(source.x, source.width, cell.width, options.flip_x, options.origin.map(|it| it.0));
    let y =
        axis(source.y, source.height, cell.height, options.flip_y, options.origin.map(|it| it.1));
    let part = Rect {
        x: cell.x + x.shown.start as i32,
        y: cell.y + y.shown.start as i32,
        width: length(&x.shown) as i32,
        height: length(&y.shown) as i32,
    };
    (part, [x, y])
}

/// For an image that is neither scaled nor turned: the part that shows, and where its top left goes.
#[inline(always)]
pub(super) fn upright(cell: Rect, at: (i64, i64), options: &BlitOptions) -> (Rect, (i64, i64)) {
    let (part, [x, y]) = cut(cell, options);
    let start = |at: i64, cut: Cut| {
        // An origin that is no number puts the image far away.
        let shift = cut.origin.map_or(0, |origin| {
            if origin.abs() < 1e15 { (origin + 0.5).floor() as i64 } else { 1 << 50 }
        });
        at + cut.skipped - shift
    };
    (part, (start(at.0, x), start(at.1, y)))
}

/// Where an image goes that is scaled or turned. Each pair is for x and then y.
pub(super) struct Placement {
    /// What is drawn. It lies inside the image.
    pub part: Rect,
    pub scale: [f64; 2],
    /// The point of the canvas that it turns about.
    pub pivot: [f64; 2],
    /// How far that is from its top left, once it is flipped and scaled.
    pub origin: [f64; 2],
}

impl Placement {
    /// `None` if there is nothing to draw.
    pub fn new(cell: Rect, at: (i64, i64), options: &BlitOptions) -> Option<Self> {
        let (part, cuts) = cut(cell, options);
        let scale =
            [options.scale_x, options.scale_y].map(|it| f64::from(options.scale) * f64::from(it));
        let mut placement =
            Self { part, scale, pivot: [at.0 as f64, at.1 as f64], origin: [0.0; 2] };
        for (axis, cut) in cuts.into_iter().enumerate() {
            let origin = &mut placement.origin[axis];
            if let Some(given) = cut.origin {
                *origin = given * scale[axis];
            } else if options.angle != 0.0 {
                *origin = cut.size as f64 * scale[axis] / 2.0;
                placement.pivot[axis] += *origin;
            }
            *origin -= cut.skipped as f64 * scale[axis];
            if cut.shown.is_empty() || !(scale[axis] > 0.0 && (scale[axis] + *origin).is_finite()) {
                return None;
            }
        }
        (options.scale > 0.0 && options.angle.is_finite()).then_some(placement)
    }

    /// The width or height of the part.
    pub fn size(&self, axis: usize) -> f64 {
        f64::from([self.part.width, self.part.height][axis])
    }
}

/// The pixels of the clip from a little before `low` to a little after `high`.
pub(super) fn around(low: f64, high: f64, clip: &Range<i64>) -> Range<i64> {
    overlap((low - 1.0) as i64..(high + 2.0) as i64, clip)
}
