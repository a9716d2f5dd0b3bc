//! `gfx`: lines and triangles that take their colours from an image or a map.

use super::{Coord, Gfx, Map};
use crate::calls::Call;
use crate::gfx::{ImageId, TextureId, TextureOptions};

/// An image, a map or a map's layer, as a texture: `Texture::from(map).wrap()`.
#[derive(Clone, Debug)]
pub struct Texture {
    id: TextureId,
    options: TextureOptions,
}

impl From<ImageId> for Texture {
    fn from(image: ImageId) -> Self {
        Self { id: TextureId::Image(image), options: TextureOptions::default() }
    }
}

impl From<Map<'_>> for Texture {
    fn from(map: Map) -> Self {
        Self {
            id: TextureId::Map(map.id),
            options: TextureOptions { wrap: false, layer: map.named() },
        }
    }
}

impl Texture {
    /// Repeated for ever, in place of being transparent outside its edges.
    pub fn wrap(mut self) -> Self {
        self.options.wrap = true;
        self
    }
}

impl Gfx<'_> {
    /// Draws a line in a texture's colours. Each end is (x, y, u, v): a pixel of the target, and the
    /// point in the texture's pixels that shows there.
    #[track_caller]
    pub fn textured_line(
        &self,
        texture: impl Into<Texture>,
        ends: [(impl Coord, impl Coord, f64, f64); 2],
    ) {
        let Texture { id, options } = texture.into();
        let [(x0, y0, u0, v0), (x1, y1, u1, v1)] = ends.map(in_pixels);
        self.link.tell(Call::TexturedLine(id, x0, y0, x1, y1, u0, v0, u1, v1, options));
    }

    /// Fills a triangle with a texture. Each corner is (x, y, u, v).
    #[track_caller]
    pub fn textured_triangle(
        &self,
        texture: impl Into<Texture>,
        corners: [(impl Coord, impl Coord, f64, f64); 3],
    ) {
        let Texture { id, options } = texture.into();
        let [(x0, y0, u0, v0), (x1, y1, u1, v1), (x2, y2, u2, v2)] = corners.map(in_pixels);
        self.link.tell(Call::TexturedTriangle(
            id, x0, y0, u0, v0, x1, y1, u1, v1, x2, y2, u2, v2, options,
        ));
    }
}

fn in_pixels((x, y, u, v): (impl Coord, impl Coord, f64, f64)) -> (i32, i32, f64, f64) {
    (x.pixel(), y.pixel(), u, v)
}
