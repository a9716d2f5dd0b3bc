//! The pixels of a line: one at a time, or as where its run begins and ends in each row.
//!
//! Each step along a line's longer axis takes the nearest pixel, and a tie goes to the one further
//! from its top end. Setting out from any point costs the same, so clipping is free.

use std::ops::Range;

use super::Pen;
use super::write::overlap;

/// A point of the canvas, after the camera has placed it.
pub(super) type Point = (i64, i64);

/// `(start + n * step) / divisor`, rounded down, for n = 0, 1, 2 and so on.
///
/// It is a fixed-point number with 64 bits of fraction, rounded up. The error that it gathers in
/// crossing a canvas is less than `1 / divisor`, so every result is exact.
#[derive(Clone, Copy)]
pub(super) struct Stepper {
    value: i128,
    step: i128,
}

impl Stepper {
    /// The divisor must be positive.
    #[inline(always)]
    pub fn new(start: i128, step: i64, divisor: i64) -> Self {
        const SMALL: i64 = 1 << 16;
        let is_small = |number: i64| (-SMALL..SMALL).contains(&number);
        match i64::try_from(start) {
            Ok(start) if is_small(start) && is_small(step) && is_small(divisor) => {
                // One division serves for both. Its rounding must raise a result of either sign.
                let reciprocal = i128::from(u64::MAX / divisor as u64);
                let fixed = |number: i64| i128::from(number) * reciprocal + i128::from(SMALL);
                Self { value: fixed(start), step: fixed(step) }
            }
            _ => Self { value: ratio(start, divisor), step: ratio(step.into(), divisor) },
        }
    }

    #[inline(always)]
    pub fn take(&mut self) -> i64 {
        let whole = (self.value >> 64) as i64;
        self.value += self.step;
        whole
    }
}

/// A quotient that is far off any canvas is held to where sums with it cannot overflow.
#[cold]
fn ratio(number: i128, divisor: i64) -> i128 {
    let divisor = i128::from(divisor);
    let whole = number.div_euclid(divisor).clamp(-1 << 60, 1 << 60);
    (whole << 64) + (number.rem_euclid(divisor) << 64) / divisor + 1
}

/// One side of a line's runs of pixels, from some row downwards.
#[derive(Clone, Copy)]
pub(super) struct Side {
    columns: Stepper,
    /// A shallow line's first and last runs are cut short at its ends.
    pub limit: i64,
}

impl Side {
    /// The first column of each run, or the column after each. `y` is a row of the line.
    #[inline(always)]
    pub fn new(top: Point, bottom: Point, y: i64, is_left: bool) -> Self {
        let across = (bottom.0 - top.0).abs();
        let down = bottom.1 - top.1;
        let goes_left = bottom.0 < top.0;
        let limit = if is_left { top.0.min(bottom.0) } else { top.0.max(bottom.0) + 1 };
        // Distances from the top end are in units of `1 / (2 * down)` pixels. A steep line has one
        // pixel in each row. A shallow one's run goes from half a row before to half a row after.
        let offset = match (across <= down, is_left == goes_left) {
            (true, false) => down,
            (true, true) => 3 * down,
            (false, false) => 2 * down - 1 - across,
            (false, true) => 2 * down - 1 + across,
        };
        let distance = i128::from(2 * (y - top.1)) * i128::from(across) + i128::from(offset);
        let mut columns = match (down, goes_left) {
            (0, _) => Stepper { value: i128::from(limit - top.0) << 64, step: 0 },
            (_, false) => Stepper::new(distance, 2 * across, 2 * down),
            (_, true) => Stepper::new(i128::from(4 * down - 1) - distance, -2 * across, 2 * down),
        };
        columns.value += i128::from(top.0) << 64;
        Self { columns, limit }
    }

    /// The next run's first column, of a left side.
    #[inline(always)]
    pub fn take_start(&mut self) -> i64 {
        self.columns.take().max(self.limit)
    }

    /// The column after the next run, of a right side.
    #[inline(always)]
    pub fn take_end(&mut self) -> i64 {
        self.columns.take().min(self.limit)
    }
}

/// The pixels of a line that are inside the clip, from its top end.
pub(super) struct Dots {
    /// Which of the line's pixels they are, counted from 0 at the top end.
    pub steps: Range<i64>,
    /// The number of the last pixel of the whole line.
    pub length: i64,
    is_shallow: bool,
    /// The first one's place on the longer axis, and which way that goes.
    along: i64,
    direction: i64,
    /// Their places on the shorter axis.
    aside: Stepper,
}

impl Dots {
    #[inline(always)]
    pub fn new(top: Point, bottom: Point, pen: &Pen) -> Self {
        let across = (bottom.0 - top.0).abs();
        let down = bottom.1 - top.1;
        // How far from the top end the clip is, in the line's own direction on each axis.
        let rows = pen.rows.start - top.1..pen.rows.end - top.1;
        let (sign, columns) = match bottom.0 >= top.0 {
            true => (1, pen.columns.start - top.0..pen.columns.end - top.0),
            false => (-1, top.0 + 1 - pen.columns.end..top.0 + 1 - pen.columns.start),
        };
        let is_shallow = across > down;
        let (length, drift) = if is_shallow { (across, down) } else { (down, across) };
        let (along, aside) = if is_shallow { (columns, rows) } else { (rows, columns) };
        let mut steps = overlap(along, &(0..length + 1));
        if aside.start > 0 || aside.end <= drift {
            let step_at = |aside| first_step_aside(aside, length, drift);
            steps = overlap(step_at(aside.start)..step_at(aside.end), &steps);
        }

        let passed = i128::from(2 * steps.start) * i128::from(drift);
        let divisor = (2 * length).max(1);
        let mut aside = match is_shallow || sign > 0 {
            true => Stepper::new(i128::from(length) + passed, 2 * drift, divisor),
            false => Stepper::new(i128::from(length - 1) - passed, -2 * drift, divisor),
        };
        let (along, direction, beside) =
            if is_shallow { (top.0, sign, top.1) } else { (top.1, 1, top.0) };
        aside.value += i128::from(beside) << 64;
        Self { along: along + direction * steps.start, steps, length, is_shallow, direction, aside }
    }

    /// Calls `draw` with the x and y of each.
    #[inline(always)]
    pub fn each(mut self, mut draw: impl FnMut(usize, usize)) {
        if self.is_shallow {
            for _ in self.steps {
                draw(self.along as usize, self.aside.take() as usize);
                self.along += self.direction;
            }
        } else {
            for y in self.along..self.along + self.steps.end - self.steps.start {
                draw(self.aside.take() as usize, y as usize);
            }
        }
    }
}

/// The first step at which a line has moved at least this far along its shorter axis.
#[inline(always)]
fn first_step_aside(aside: i64, length: i64, drift: i64) -> i64 {
    if aside <= 0 {
        0
    } else if aside > drift {
        length + 1
    } else {
        let halves = i128::from(2 * aside - 1) * i128::from(length);
        Stepper::new(halves + i128::from(2 * drift - 1), 0, 2 * drift).take()
    }
}

/// The two ends of a line, the upper one first.
#[inline(always)]
pub(super) fn downwards(a: Point, b: Point) -> (Point, Point) {
    if a.1 <= b.1 { (a, b) } else { (b, a) }
}
