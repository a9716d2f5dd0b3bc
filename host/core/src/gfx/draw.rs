//! The drawing calls, each passed on to the target's canvas.

use std::sync::Arc;

use cartwheel_sdk::gfx::{BlitOptions, Canvas, Color, ImageId};

use super::Gfx;

macro_rules! forward {
    ($($name:ident($($argument:ident: $kind:ty),*);)*) => {$(
        #[doc = concat!("[`Canvas::", stringify!($name), "`], on the target.")]
        #[inline]
        pub fn $name(&mut self, $($argument: $kind),*) {
            self.canvas.$name($($argument),*);
        }
    )*};
}

impl Gfx {
    forward! {
        clear(color: Color);
        pixel(x: i32, y: i32, color: Color);
        line(x0: i32, y0: i32, x1: i32, y1: i32, color: Color);
        rect(x: i32, y: i32, width: i32, height: i32, color: Color);
        rect_fill(x: i32, y: i32, width: i32, height: i32, color: Color);
        circle(x: i32, y: i32, radius: i32, color: Color);
        circle_fill(x: i32, y: i32, radius: i32, color: Color);
        ellipse(x: i32, y: i32, width: i32, height: i32, color: Color);
        ellipse_fill(x: i32, y: i32, width: i32, height: i32, color: Color);
        triangle(corners: [(i32, i32); 3], color: Color);
        triangle_fill(corners: [(i32, i32); 3], color: Color);
        flood(x: i32, y: i32, color: Color);
        camera(x: i32, y: i32);
        clip(x: i32, y: i32, width: i32, height: i32);
        reset_clip();
        swap(from: Color, to: Color);
        reset_swaps();
        pattern(bits: u16);
        dither(share: f32);
    }

    /// Makes an image target transparent, or the screen colour 0.
    pub fn erase(&mut self) {
        if self.parked.is_some() { self.canvas.erase() } else { self.canvas.clear(0) }
    }

    /// [`Canvas::get`], on the target.
    pub fn get(&self, x: i32, y: i32) -> Option<Color> {
        self.canvas.get(x, y)
    }

    /// Draws an image, or the first frame of an Aseprite file.
    #[inline]
    pub fn blit(
        &mut self,
        id: ImageId,
        x: i32,
        y: i32,
        options: &BlitOptions,
    ) -> Result<(), String> {
        self.prepare(id)?;
        let slot = &self.images[id.0 as usize];
        if slot.is_animated() {
            self.canvas.sprite(&slot.image, 1, x, y, options);
        } else {
            self.canvas.blit(&slot.image, x, y, options);
        }
        Ok(())
    }

    /// Draws one cell of a sheet or frame of an Aseprite file, counted from 1.
    pub fn sprite(
        &mut self,
        id: ImageId,
        index: i32,
        x: i32,
        y: i32,
        options: &BlitOptions,
    ) -> Result<(), String> {
        self.prepare(id)?;
        let image = &self.images[id.0 as usize].image;
        if !(1..=image.cells()).contains(&index) {
            return Err(format!(
                "index {index} is not from 1 to {}, the image's cells",
                image.cells()
            ));
        }
        self.canvas.sprite(image, index, x, y, options);
        Ok(())
    }

    /// Sends drawing to an image, or back to the screen. An image starts with no camera or clip,
    /// and the screen gets its own back; swaps and the pattern carry over.
    pub fn target(&mut self, id: Option<ImageId>) -> Result<(), String> {
        id.map(|id| self.slot(id)).transpose()?;
        self.target_screen();
        let Some(id) = id else { return Ok(()) };
        self.prepare(id)?;
        let slot = &mut Arc::make_mut(&mut self.images)[id.0 as usize];
        slot.drawn_into = Some(self.frame);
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

    pub(super) fn is_target(&self, id: ImageId) -> bool {
        self.parked.as_ref().is_some_and(|(target, _)| *target == id)
    }

    /// Checks that an image can be drawn, and that it has its colours.
    #[inline]
    fn prepare(&mut self, id: ImageId) -> Result<(), String> {
        let slot = self.slot(id)?;
        if slot.is_photo() || slot.is_asleep() {
            self.show(id);
        }
        if self.is_target(id) { Err("an image cannot be drawn into itself".into()) } else { Ok(()) }
    }
}
