//! Graphics as bytes, for a replay that starts in the middle of a game.
//!
//! Pixels and cells are stored. What files give (frames, tags, objects, fonts) is read from the
//! cart again, and what only a reload needs is left out.

use std::sync::Arc;

use cartwheel_sdk::gfx::{Canvas, Cell, Grid, HEIGHT, WIDTH};

use super::images::IMAGE_PIXEL_LIMIT;
use super::maps::{Look, MapSlot};
use super::palette::{Entry, Palette};
use super::slot::{ImageSlot, Origin};
use super::stored::{DAMAGED, StoredGfx, StoredImage, StoredMap, StoredPen, StoredSlot};
use super::{Art, Gfx};

const VERSION: u8 = 1;

fn changes(slot: &MapSlot) -> Vec<(usize, i32, i32, u32)> {
    let mut changes = Vec::new();
    for (layer, (live, file)) in slot.grids.iter().zip(slot.file.grids()).enumerate() {
        let Some((live, file)) = live.as_ref().zip(file) else { continue };
        let area = file.area();
        for y in area.y..area.y + area.height {
            let differing =
                (area.x..area.x + area.width).filter(|&x| live.get(x, y) != file.get(x, y));
            changes.extend(differing.map(|x| (layer, x, y, live.get(x, y).0)));
        }
    }
    changes
}

impl Gfx {
    /// Everything that later frames can depend on, between frames.
    pub fn export(&self) -> Vec<u8> {
        let image = |slot: &ImageSlot| StoredSlot {
            origin: (&slot.origin).into(),
            image: StoredImage::new(&slot.image),
            info: slot.info.into(),
            drawn_into: slot.drawn_into,
        };
        let map = |slot: &MapSlot| StoredMap {
            path: slot.path.clone(),
            images: slot
                .look
                .images()
                .filter(|image| image.width() > 0)
                .map(StoredImage::new)
                .collect(),
            changes: changes(slot),
        };
        let stored = StoredGfx {
            screen: StoredImage::new(self.screen().image()),
            pen: StoredPen::new(self.screen().pen()),
            palette: self.palette.entries.map(Into::into).into(),
            fade: self.fade,
            frame: self.frame,
            images: self.images.iter().map(image).collect(),
            maps: self.maps.iter().map(map).collect(),
            fonts: self
                .fonts
                .iter()
                .map(|slot| (slot.path.clone(), (&slot.options).into()))
                .collect(),
        };
        let mut plain = Vec::new();
        ciborium::into_writer(&stored, &mut plain).expect("plain data can be written to memory");
        [&[VERSION][..], &lz4_flex::compress_prepend_size(&plain)].concat()
    }

    /// What [`export`](Self::export) stored, given the same cart's art.
    pub fn import(bytes: &[u8], art: &dyn Art) -> Result<Self, String> {
        let stored = read(bytes)?;
        let screen = stored.screen.image()?;
        if (screen.width(), screen.height()) != (WIDTH, HEIGHT) {
            return Err(DAMAGED.into());
        }
        let mut gfx =
            Self { canvas: Canvas::from_image(screen), frame: stored.frame, ..Self::new() };
        stored.pen.apply(&mut gfx.canvas);
        gfx.fade(stored.fade);
        for StoredSlot { origin, image, info, drawn_into } in stored.images {
            let origin = Origin::from(origin);
            let picture = match &origin {
                Origin::File(path, options) => art.picture(path, options.layer.as_deref()).ok(),
                Origin::Photo(name) => art.photo(name).ok(),
                Origin::Text(_) | Origin::Blank => None,
            };
            let slot = ImageSlot::new(origin, image.image()?, picture);
            Arc::make_mut(&mut gfx.images).push(ImageSlot {
                info: info.into(),
                drawn_into,
                ..slot
            });
        }
        for StoredMap { path, images, changes } in stored.maps {
            let id = gfx.tilemap(art, &path)?;
            let slot = &mut Arc::make_mut(&mut gfx.maps)[id.0 as usize];
            let images = images.iter().map(StoredImage::image).collect::<Result<Vec<_>, _>>()?;
            let mut images = images.into_iter();
            slot.look =
                Arc::new(Look::from_fn(&slot.file, |_, _| images.next().unwrap_or_default()));
            for (layer, x, y, cell) in changes {
                let grid: Option<&mut Arc<Grid>> =
                    slot.grids.get_mut(layer).and_then(Option::as_mut);
                Arc::make_mut(grid.ok_or(DAMAGED)?).set(x, y, Cell(cell));
            }
        }
        for (path, options) in stored.fonts {
            gfx.font(art, &path, &options.into())?;
        }
        let entries: Vec<Entry> = stored.palette.into_iter().map(Entry::from).collect();
        gfx.palette = Arc::new(Palette { entries: entries.try_into().map_err(|_| DAMAGED)? });
        gfx.finish_load();
        Ok(gfx)
    }
}

fn read(bytes: &[u8]) -> Result<StoredGfx, String> {
    let packed = match bytes {
        [VERSION, packed @ ..] => packed,
        [newer, ..] if *newer > VERSION => {
            return Err("the stored graphics are from a newer Cartwheel".into());
        }
        _ => return Err(DAMAGED.into()),
    };
    let (size, packed) = lz4_flex::block::uncompressed_size(packed).map_err(|_| DAMAGED)?;
    let plain = (size <= 8 * IMAGE_PIXEL_LIMIT).then(|| lz4_flex::decompress(packed, size).ok());
    ciborium::from_reader(&plain.flatten().ok_or(DAMAGED)?[..]).map_err(|_| DAMAGED.into())
}
