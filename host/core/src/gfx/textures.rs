//! Images and maps as the textures of lines and triangles.

use cartwheel_sdk::gfx::{
    Canvas, PlacedLayer, Rect, Texture, TextureId, TextureLayer, TextureOptions, Vertex,
};

use super::Gfx;
use super::images::milliseconds;
use super::maps::{self, MapSlot};

/// Each pixel looks at every cell whose tile could reach it, so tiles may not reach far.
const REACH_LIMIT: i64 = 8;

impl Gfx {
    /// [`Canvas::textured_line`], on the target.
    pub fn textured_line(
        &mut self,
        id: TextureId,
        ends: [Vertex; 2],
        options: &TextureOptions,
    ) -> Result<(), String> {
        self.draw_texture(id, options, &|canvas, texture| canvas.textured_line(texture, ends))
    }

    /// [`Canvas::textured_triangle`], on the target.
    pub fn textured_triangle(
        &mut self,
        id: TextureId,
        corners: [Vertex; 3],
        options: &TextureOptions,
    ) -> Result<(), String> {
        self.draw_texture(id, options, &|canvas, texture| {
            canvas.textured_triangle(texture, corners)
        })
    }

    fn draw_texture(
        &mut self,
        id: TextureId,
        options: &TextureOptions,
        work: &dyn Fn(&mut Canvas, &Texture),
    ) -> Result<(), String> {
        let wraps = options.wrap;
        match id {
            TextureId::Image(_) if options.layer.is_some() => Err("only a map has layers".into()),
            TextureId::Image(id) => {
                self.prepare(id)?;
                self.draw(|gfx| {
                    let slot = &gfx.images[id.0 as usize];
                    let area =
                        Rect { x: 0, y: 0, width: slot.info.width, height: slot.info.height };
                    let layers = &[(TextureLayer::Image(&slot.image, [false; 2]), (0, 0))];
                    work(&mut gfx.canvas, &Texture { area, wraps, layers });
                });
                Ok(())
            }
            TextureId::Map(id) => self.draw(|gfx| {
                let map = maps::slot(&gfx.maps, id)?;
                let layers =
                    &map.texture_layers(options.layer.as_deref(), milliseconds(gfx.frame))?;
                let area = map.pixel_area().ok_or("the map is too large to be a texture")?;
                work(&mut gfx.canvas, &Texture { area, wraps, layers });
                Ok(())
            }),
        }
    }
}

impl MapSlot {
    fn pixel_area(&self) -> Option<Rect> {
        let (area, (width, height)) = (self.file.area, self.file.cell);
        Some(Rect {
            x: area.x.checked_mul(width)?,
            y: area.y.checked_mul(height)?,
            width: area.width.checked_mul(width)?,
            height: area.height.checked_mul(height)?,
        })
    }

    /// The layers that `gfx.map` would draw. A texture has no view, so they have no parallax.
    fn texture_layers(
        &self,
        name: Option<&str>,
        time: u64,
    ) -> Result<Vec<PlacedLayer<'_>>, String> {
        let mut layers = Vec::with_capacity(self.grids.len());
        for (index, layer) in self.file.shown(name)? {
            if let Some(grid) = &self.grids[index] {
                if self.look.tileset.reach(grid) > REACH_LIMIT {
                    return Err(format!(
                        "layer \"{}\" has a tile that reaches over {REACH_LIMIT} cells past its own",
                        layer.name
                    ));
                }
                layers.push((TextureLayer::Tiles(grid, &self.look.tileset, time), layer.offset));
            } else if let Some(picture) = &self.look.pictures[index] {
                layers.push((TextureLayer::Image(picture, layer.repeats), layer.offset));
            }
        }
        Ok(layers)
    }
}
