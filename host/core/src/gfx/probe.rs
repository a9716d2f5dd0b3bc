//! Finds out whether a drawing call has written one pixel of the screen.
//!
//! The rasteriser keeps no record, and a call may draw the colour that was already there. So a call
//! that leaves the pixel as it was is repeated under conditions where a write must show.

use std::sync::Arc;

use cartwheel_sdk::gfx::{Blend, Canvas, Color, Pen};

use super::Gfx;
use super::blending::BlendCache;
use super::palette::Palette;

/// What a call's effect on a pixel depends on.
#[derive(Clone, Copy, PartialEq)]
pub enum Stroke {
    /// No other pixel.
    Plain,
    /// The colours between it and the start of the fill.
    Flood,
    /// The rest of its row.
    Shift,
}

/// Watches one pixel through one call.
pub struct Probe {
    x: i32,
    y: i32,
    stroke: Stroke,
    /// The pixel's colour before the call.
    color: Color,
    /// For a stroke that is not plain, the other screen: first the one from before the call, and
    /// then, while the call is repeated on that, the real one.
    canvas: Option<Canvas>,
}

/// What repeating a call disturbs.
pub struct Repeat {
    probe: Probe,
    pen: Pen,
    palette: Arc<Palette>,
    blend: Option<Blend>,
}

impl Gfx {
    /// Call it before a drawing call. It gives nothing if the call cannot reach the pixel.
    pub fn probe(&self, x: i32, y: i32, stroke: Stroke) -> Option<Probe> {
        let color = self.canvas.image().get(x, y).filter(|_| self.parked.is_none())?;
        let canvas = (stroke != Stroke::Plain).then(|| self.canvas.clone());
        Some(Probe { x, y, stroke, color, canvas })
    }

    /// Whether the pixel has another colour than when the probe was set.
    pub fn has_changed(&self, probe: &Probe) -> bool {
        self.canvas.image().get(probe.x, probe.y) != Some(probe.color)
    }

    /// Gets ready to repeat a call that has not changed the pixel.
    pub fn begin_repeat(&mut self, mut probe: Probe) -> Repeat {
        if let Some(canvas) = &mut probe.canvas {
            std::mem::swap(&mut self.canvas, canvas);
        }
        let Probe { x, y, stroke, color, .. } = probe;
        let pen = self.canvas.pen().clone();
        let blend = self.blend;
        if stroke == Stroke::Flood {
            // Marking the pixel would stop the fill short of it, so the ink is changed instead.
            self.blend = None;
            for from in 0..=Color::MAX {
                self.canvas.swap(from, marker(color));
            }
        } else {
            self.put(x, y, marker(color), &pen);
        }
        if stroke == Stroke::Plain {
            // Nothing else may be blended twice.
            let clip = pen.clip();
            let is_inside = (clip.x..clip.x + clip.width).contains(&x)
                && (clip.y..clip.y + clip.height).contains(&y);
            self.canvas.clip(x, y, i32::from(is_inside), 1);
        }
        Repeat { probe, pen, palette: self.palette.clone(), blend }
    }

    /// Undoes all that repeating the call did, and says whether it wrote the pixel.
    pub fn end_repeat(&mut self, repeat: Repeat) -> bool {
        let Probe { x, y, stroke, color, canvas } = repeat.probe;
        let unwritten = if stroke == Stroke::Flood { color } else { marker(color) };
        let is_written = self.canvas.image().get(x, y) != Some(unwritten);
        match canvas {
            Some(real) => self.canvas = real,
            None => self.put(x, y, color, &repeat.pen),
        }
        self.blend = repeat.blend;
        // A blend with the marker may have borrowed a palette entry.
        if !Arc::ptr_eq(&self.palette, &repeat.palette) {
            self.palette = repeat.palette;
            self.blend_cache = BlendCache::default();
        }
        is_written
    }

    /// Sets a pixel whatever the pen, and then takes this one.
    fn put(&mut self, x: i32, y: i32, color: Color, pen: &Pen) {
        self.canvas.camera(0, 0);
        self.canvas.reset_clip();
        self.canvas.reset_swaps();
        self.canvas.pattern(u16::MAX);
        self.canvas.pixel(x, y, color);
        self.canvas.set_pen(pen);
    }
}

/// Any colour but this one.
fn marker(color: Color) -> Color {
    color ^ 1
}
