//! Blending: the setting, and the palette entries that blends borrow.
//!
//! The screen is indexed, so a blended colour needs an entry. It borrows a free one. Art and
//! `gfx.color` always come first, and can take such an entry back.

use std::sync::Arc;

use cartwheel_sdk::gfx::{Blend, BlendMode, Blender, Formula};

use super::Gfx;
use super::palette::{Palette, used_by};

/// With fewer spare entries than this, a frame ends by freeing those that blends no longer use.
const FEW_SPARE: usize = 64;
/// About how many pixels that search may look at in a frame.
const PIXELS_A_FRAME: usize = 1 << 19;

/// The blender that was last used, and the palette that it knows. It is no part of the state: a copy
/// starts with none, and draws the same pixels.
#[derive(Default)]
pub(super) struct BlendCache {
    blender: Option<Box<Blender>>,
    /// While the cache shares the palette, any change to it makes a new one.
    palette: Option<Arc<Palette>>,
}

impl Clone for BlendCache {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Gfx {
    /// Blends all drawing from now on, or with `None` stops.
    pub fn blend(&mut self, mode: Option<BlendMode>, amount: f32) -> Result<(), String> {
        if amount.is_nan() {
            return Err("the amount must be a number, not NaN".into());
        }
        self.blend = mode.map(|mode| Blend { mode, amount: amount.clamp(0.0, 1.0) });
        Ok(())
    }

    /// Gives the canvas a blender for one call.
    #[inline(never)]
    pub(super) fn begin_blend(&mut self, blend: Blend, formula: Option<Formula>) {
        self.has_blended = true;
        let BlendCache { blender, palette } = &mut self.blend_cache;
        let new = || Box::new(Blender::new(blend, self.palette.swatches()));
        let mut blender = blender.take().unwrap_or_else(new);
        if !palette.as_ref().is_some_and(|known| Arc::ptr_eq(known, &self.palette)) {
            blender.set_swatches(self.palette.swatches());
            *palette = Some(self.palette.clone());
        }
        blender.set_blend(blend, formula);
        self.canvas.set_blender(Some(blender));
    }

    #[inline(never)]
    pub(super) fn end_blend(&mut self) {
        let Some(mut blender) = self.canvas.set_blender(None) else { return };
        for (index, rgb) in blender.take_borrowed() {
            let entry = &mut Arc::make_mut(&mut self.palette).entries[usize::from(index)];
            entry.last = rgb;
            entry.borrowed = true;
        }
        self.blend_cache.blender = Some(blender);
    }

    /// If this frame's blends ran out of entries, frees those of the maps that are out of sight.
    pub(super) fn make_room_for_blends(&mut self) {
        let has_blended = std::mem::take(&mut self.has_blended);
        if has_blended && !self.palette.entries.iter().any(|entry| entry.is_spare()) {
            self.end_reservations();
            self.empty_idle_sheets(&self.shown_maps.last_frame.clone());
        }
    }

    /// If entries are running short, frees the borrowed ones that no pixel has any more.
    pub(super) fn return_borrowed_colors(&mut self) {
        let entries = &self.palette.entries;
        if !entries.iter().any(|entry| entry.borrowed)
            || entries.iter().filter(|entry| entry.is_spare()).count() >= FEW_SPARE
        {
            return;
        }
        let drawn = self.images.iter().filter(|slot| slot.drawn_into.is_some());
        let images = drawn.map(|slot| &*slot.image).chain([self.canvas.image()]);
        let area: usize = images.clone().map(|image| image.pixels().len()).sum();
        if !self.frame.is_multiple_of(area.div_ceil(PIXELS_A_FRAME) as u64) {
            return;
        }
        let used = used_by(images);
        for (entry, used) in Arc::make_mut(&mut self.palette).entries.iter_mut().zip(used) {
            entry.borrowed &= used;
        }
    }
}
