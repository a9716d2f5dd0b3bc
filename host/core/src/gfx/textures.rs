//! Images and maps as the textures of lines and triangles.

use cartwheel_sdk::gfx::{
    Canvas, PlacedLayer, Rect, Texture, TextureId, TextureLayer, TextureOptions, Vertex,
};

use super::Gfx;
use super::images::milliseconds;
use super::map_drawing::Look;
use super::maps::MapSlot;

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
            TextureId::Map(id) => {
                let shown = self.prepare_layers(id, options.layer.as_deref(), false)?;
                self.draw(|gfx| {
                    let map = &gfx.maps[id.0 as usize];
                    let looks = gfx.looks.of(id, false);
                    let layers = &map.texture_layers(&shown, looks, milliseconds(gfx.frame))?;
                    let area = map.pixel_area().ok_or("the map is too large to be a texture")?;
                    work(&mut gfx.canvas, &Texture { area, wraps, layers });
                    Ok(())
                })
            }
        }
    }
}

impl MapSlot {
    fn pixel_area(&self) -> Option<Rect> {
        let (area, (width, height)) = (self.file.area, self.file.layout.cell);
        Some(Rect {
            x: area.x.checked_mul(width)?,
            y: area.y.checked_mul(height)?,
            width: area.width.checked_mul(width)?,
            height: area.height.checked_mul(height)?,
        })
    }

    /// A texture has no view, so its layers have no parallax.
    fn texture_layers<'a>(
        &'a self,
        shown: &[usize],
        looks: &'a [Option<Look>],
        time: u64,
    ) -> Result<Vec<PlacedLayer<'a>>, String> {
        if !self.file.layout.is_rectangular() {
            return Err("only an orthogonal map can be a texture".into());
        }
        let mut layers = Vec::with_capacity(shown.len());
        for &index in shown {
            let layer = &self.file.layers[index];
            match (&looks[index], &self.grids[index]) {
                (Some(Look::Tiles(tileset)), _) if tileset.reach() > REACH_LIMIT => {
                    return Err(format!(
                        "layer \"{}\" has a tile that reaches over {REACH_LIMIT} cells past its own",
                        layer.name
                    ));
                }
                (Some(Look::Tiles(tileset)), Some(grid)) => {
                    layers.push((TextureLayer::Tiles(grid, tileset, time), layer.offset));
                }
                (Some(Look::Picture(picture)), _) => {
                    layers.push((TextureLayer::Image(picture, layer.repeats), layer.offset));
                }
                _ => {}
            }
        }
        Ok(layers)
    }
}
