//! The drawing calls, each passed on to the target's canvas.

use std::sync::Arc;

use cartwheel_sdk::gfx::{BlitOptions, Canvas, Color, ImageId, Ink, LineOptions, Rect};

use super::Gfx;

/// The most corners that a polygon may have.
pub const CORNER_LIMIT: usize = 4096;

macro_rules! forward {
    ($($name:ident($($argument:ident: $kind:ty),*);)*) => {$(
        #[doc = concat!("[`Canvas::", stringify!($name), "`], on the target.")]
        #[inline]
        pub fn $name(&mut self, $($argument: $kind),*) {
            self.canvas.$name($($argument),*);
        }
    )*};
}

/// The same for calls whose last argument is a colour.
macro_rules! shapes {
    ($($name:ident($($argument:ident: $kind:ty),*);)*) => {$(
        #[doc = concat!("[`Canvas::", stringify!($name), "`], on the target.")]
        #[inline]
        pub fn $name(&mut self, $($argument: $kind,)* ink: impl Into<Ink>) {
            self.draw_in(ink.into(), move |gfx, color| gfx.canvas.$name($($argument,)* color));
        }
    )*};
}

impl Gfx {
    forward! {
        camera(x: i32, y: i32);
        clip(x: i32, y: i32, width: i32, height: i32);
        reset_clip();
        swap(from: Color, to: Color);
        reset_swaps();
        pattern(bits: u16);
        dither(share: f32);
        shift_rows(offsets: &[i32], top: i32);
    }

    shapes! {
        pixel(x: i32, y: i32);
        rect(x: i32, y: i32, width: i32, height: i32);
        rect_fill(x: i32, y: i32, width: i32, height: i32);
        circle(x: i32, y: i32, radius: i32);
        circle_fill(x: i32, y: i32, radius: i32);
        ellipse(x: i32, y: i32, width: i32, height: i32);
        ellipse_fill(x: i32, y: i32, width: i32, height: i32);
        triangle(corners: [(i32, i32); 3]);
        triangle_fill(corners: [(i32, i32); 3]);
        flood(x: i32, y: i32);
    }

    /// Does some drawing on the canvas, under the blend if there is one.
    #[inline(always)]
    pub(super) fn draw<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let blend = self.blend;
        if let Some(blend) = blend {
            self.begin_blend(blend, None);
        }
        let result = work(self);
        if blend.is_some() {
            self.end_blend();
        }
        result
    }

    /// The same in one colour, which may be the one that erases.
    #[inline(always)]
    pub(super) fn draw_in(&mut self, ink: Ink, work: impl Fn(&mut Self, Color) + Copy) {
        match ink.0 {
            Some(color) if self.blend.is_none() => work(self, color),
            _ => self.draw_specially(ink, &{ work }),
        }
    }

    #[cold]
    fn draw_specially(&mut self, ink: Ink, work: &dyn Fn(&mut Self, Color)) {
        // The screen cannot be transparent.
        if ink.0.is_some() || self.parked.is_some() {
            self.canvas.set_erasing(ink.0.is_none());
            self.draw(|gfx| work(gfx, ink.0.unwrap_or(0)));
            self.canvas.set_erasing(false);
        }
    }

    /// The same for an image.
    #[inline(always)]
    pub(super) fn draw_with(&mut self, options: &BlitOptions, work: impl FnOnce(&mut Self)) {
        if !options.erase || self.parked.is_some() {
            self.draw(work);
        }
    }

    /// [`Canvas::line_with`], on the target.
    #[inline]
    pub fn line(&mut self, ends: [(i32, i32); 2], ink: Ink, options: &LineOptions) {
        self.draw_in(ink, |gfx, color| gfx.canvas.line_with(ends, color, options));
    }

    /// [`Canvas::polygon_fill`] or [`Canvas::polygon`], on the target.
    pub fn polygon(&mut self, corners: &[(i32, i32)], ink: Ink, fills: bool) -> Result<(), String> {
        if corners.len() > CORNER_LIMIT {
            return Err(format!("a polygon may have {CORNER_LIMIT} corners"));
        }
        self.draw_in(ink, |gfx, color| match fills {
            true => gfx.canvas.polygon_fill(corners, color),
            false => gfx.canvas.polygon(corners, color),
        });
        Ok(())
    }

    /// Fills the whole target, whatever the clip, swaps, pattern and blend.
    #[inline]
    pub fn clear(&mut self, ink: impl Into<Ink>) {
        match ink.into().0 {
            Some(color) => self.canvas.clear(color),
            None => self.erase(),
        }
    }

    /// Makes an image target transparent, or the screen colour 0.
    pub fn erase(&mut self) {
        if self.parked.is_some() { self.canvas.erase() } else { self.canvas.clear(0) }
    }

    /// [`Canvas::get`], on the target.
    #[inline]
    pub fn get(&self, x: i32, y: i32) -> Option<Color> {
        self.canvas.get(x, y)
    }

    /// Draws an image, or the first frame of an animation.
    #[inline(always)]
    pub fn blit(
        &mut self,
        id: ImageId,
        x: i32,
        y: i32,
        options: &BlitOptions,
    ) -> Result<(), String> {
        let blends = self.prepare_to_blit(id, options.erase)?;
        self.draw_with(options, |gfx| {
            let slot = &gfx.images[id.0 as usize];
            if slot.is_animated() {
                gfx.canvas.sprite(slot.pixels(blends), 1, x, y, options);
            } else {
                gfx.canvas.blit(slot.pixels(blends), x, y, options);
            }
        });
        Ok(())
    }

    /// Draws one cell of a sheet or frame of an animation, counted from 1.
    #[inline]
    pub fn sprite(
        &mut self,
        id: ImageId,
        index: i32,
        x: i32,
        y: i32,
        options: &BlitOptions,
    ) -> Result<(), String> {
        let blends = self.prepare_to_blit(id, options.erase)?;
        let cells = self.images[id.0 as usize].info.cells;
        if !(1..=cells).contains(&index) {
            let hint = if cells == 1 { "; to cut it up, load it with the option cell" } else { "" };
            return Err(format!("index {index} is not from 1 to {cells}, the image's cells{hint}"));
        }
        self.draw_with(options, |gfx| {
            gfx.canvas.sprite(gfx.images[id.0 as usize].pixels(blends), index, x, y, options);
        });
        Ok(())
    }

    /// [`Canvas::nine_slice`], on the target.
    pub fn nine_slice(&mut self, id: ImageId, area: Rect, border: i32) -> Result<(), String> {
        let blends = self.prepare_to_blit(id, false)?;
        let info = self.images[id.0 as usize].info;
        let most = (info.cell_width.min(info.cell_height) - 1) / 2;
        if !(0..=most).contains(&border) {
            return Err(format!(
                "the border must be from 0 to {most}, to leave this image a middle, not {border}"
            ));
        }
        self.draw(|gfx| {
            gfx.canvas.nine_slice(gfx.images[id.0 as usize].pixels(blends), area, border)
        });
        Ok(())
    }

    /// Copies the screen to the top left of an image, which may be the target.
    pub fn copy_screen(&mut self, id: ImageId) -> Result<(), String> {
        if let Some((_, screen)) = self.parked.as_ref().filter(|_| self.is_target(id)) {
            let pen = self.canvas.pen().clone();
            let mut image = self.canvas.image().clone();
            image.paste(screen.image());
            self.canvas = Canvas::from_image(image);
            self.canvas.set_pen(&pen);
            return Ok(());
        }
        self.prepare(id)?;
        let screen = self.parked.as_ref().map_or(&self.canvas, |(_, screen)| screen);
        let slot = &mut Arc::make_mut(&mut self.images)[id.0 as usize];
        slot.begin_drawing(self.frame);
        Arc::make_mut(&mut slot.image).paste(screen.image());
        Ok(())
    }

    /// Sends drawing to an image, or back to the screen. An image starts with no camera or clip,
    /// and the screen gets its own back; swaps, the pattern and the blend carry over.
    pub fn target(&mut self, id: Option<ImageId>) -> Result<(), String> {
        id.map(|id| self.slot(id)).transpose()?;
        self.target_screen();
        let Some(id) = id else { return Ok(()) };
        self.prepare(id)?;
        let slot = &mut Arc::make_mut(&mut self.images)[id.0 as usize];
        slot.begin_drawing(self.frame);
        let mut canvas = Canvas::from_image(Arc::unwrap_or_clone(std::mem::take(&mut slot.image)));
        canvas.set_brush(self.canvas.pen());
        self.parked = Some((id, std::mem::replace(&mut self.canvas, canvas)));
        Ok(())
    }

    pub(crate) fn target_screen(&mut self) {
        if let Some((id, mut screen)) = self.parked.take() {
            screen.set_brush(self.canvas.pen());
            let image = std::mem::replace(&mut self.canvas, screen).into_image();
            Arc::make_mut(&mut self.images)[id.0 as usize].image = Arc::new(image);
        }
    }

    #[inline]
    pub(super) fn is_target(&self, id: ImageId) -> bool {
        self.parked.as_ref().is_some_and(|(target, _)| *target == id)
    }

    /// [`prepare`](Self::prepare), and says whether the image will be blended.
    #[inline(always)]
    fn prepare_to_blit(&mut self, id: ImageId, erases: bool) -> Result<bool, String> {
        self.prepare(id)?;
        let blends = self.blend.is_some() && !erases;
        if blends && self.images[id.0 as usize].lacks_alpha() {
            self.add_alpha(id);
        }
        Ok(blends)
    }

    /// Checks that an image can be drawn, and that it has its colours.
    #[inline(always)]
    pub(super) fn prepare(&mut self, id: ImageId) -> Result<(), String> {
        let slot = self.slot(id)?;
        if slot.is_photo() || slot.is_asleep() {
            self.show(id);
        }
        if self.is_target(id) { Err("an image cannot be drawn into itself".into()) } else { Ok(()) }
    }
}
