//! Graphics as plain data, for a kept game, or a replay that starts in the middle of a game.
//!
//! Pixels and cells are stored. What files give (frames, tags, objects, fonts) is read from the
//! cart again.

use std::sync::Arc;

use cartwheel_sdk::gfx::{Canvas, Cell, Grid, HEIGHT, ImageId, WIDTH};

use super::maps::{Grids, Look, MapSlot};
use super::palette::{Entry, Palette};
use super::slot::{ImageSlot, Origin};
use super::stored::*;
use super::{Art, Gfx, Loaded, MapFile};
use crate::common::digest;

fn changes(grids: &Grids, file: &MapFile) -> Vec<StoredCell> {
    let mut changes = Vec::new();
    for (layer, (live, file)) in grids.iter().zip(file.grids()).enumerate() {
        let Some((live, file)) = live.as_ref().zip(file) else { continue };
        if Arc::ptr_eq(live, &file) {
            continue;
        }
        let area = file.area();
        for y in area.y..area.y + area.height {
            let differing =
                (area.x..area.x + area.width).filter(|&x| live.get(x, y) != file.get(x, y));
            changes.extend(differing.map(|x| (layer, x, y, live.get(x, y).0)));
        }
    }
    changes
}

fn changed_grids(file: &MapFile, changes: Vec<StoredCell>) -> Result<Grids, String> {
    let mut grids = file.grids();
    for (layer, x, y, cell) in changes {
        let grid: Option<&mut Arc<Grid>> = grids.get_mut(layer).and_then(Option::as_mut);
        Arc::make_mut(grid.ok_or(DAMAGED)?).set(x, y, Cell(cell));
    }
    Ok(grids)
}

impl Gfx {
    /// A hash of the decoded files that it holds, which [`export`](Self::export) leaves out.
    pub(crate) fn art_digest(&self) -> u64 {
        let pictures =
            self.images.iter().map(|slot| slot.picture.as_ref().map_or(0, |p| p.digest()));
        let maps = self.maps.iter().map(|slot| slot.file.digest);
        let fonts = self.fonts.iter().map(|slot| slot.digest);
        digest(pictures.chain(maps).chain(fonts).collect::<Vec<u64>>())
    }

    /// Everything that later frames can depend on, between frames.
    pub fn export(&self) -> StoredGfx {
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
            changes: changes(&slot.grids, &slot.file),
        };
        StoredGfx {
            screen: StoredImage::new(self.screen().image()),
            pen: StoredPen::new(self.screen().pen()),
            palette: self.palette.entries.map(Into::into).into(),
            fade: self.fade,
            blend: StoredBlend::new(self.blend),
            frame: self.frame,
            images: self.images.iter().map(image).collect(),
            maps: self.maps.iter().map(map).collect(),
            fonts: self
                .fonts
                .iter()
                .map(|slot| (slot.path.clone(), (&slot.options).into()))
                .collect(),
            last_load: self.export_last_load(),
        }
    }

    /// What [`export`](Self::export) stored, given the same cart's art.
    pub fn import(stored: StoredGfx, art: &dyn Art) -> Result<Self, String> {
        let screen = stored.screen.image()?;
        if (screen.width(), screen.height()) != (WIDTH, HEIGHT) {
            return Err(DAMAGED.into());
        }
        let mut gfx =
            Self { canvas: Canvas::from_image(screen), frame: stored.frame, ..Self::new() };
        stored.pen.apply(&mut gfx.canvas);
        gfx.fade(stored.fade);
        gfx.blend = stored.blend.blend();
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
            slot.grids = changed_grids(&slot.file, changes)?;
        }
        for (path, options) in stored.fonts {
            gfx.font(art, &path, &options.into())?;
        }
        gfx.finish_load();
        if let Some(last_load) = stored.last_load {
            gfx.import_last_load(last_load)?;
        }
        let entries: Vec<Entry> = stored.palette.into_iter().map(Entry::from).collect();
        gfx.palette = Arc::new(Palette { entries: entries.try_into().map_err(|_| DAMAGED)? });
        Ok(gfx)
    }

    fn export_last_load(&self) -> Option<StoredLoad> {
        let Loaded { pen, fade, blend } = &**self.loaded.as_ref()?;
        let image = |slot: &ImageSlot| StoredImageLoad {
            matches: slot.matches.to_vec(),
            shown: slot.shown,
            loaded: slot.loaded,
            successor: slot.successor.map(|id| id.0),
            is_dropped: slot.is_dropped,
        };
        let map = |slot: &MapSlot| StoredMapLoad {
            matches: slot.look.matches.to_vec(),
            changes: changes(&slot.loaded, &slot.file),
        };
        Some(StoredLoad {
            pen: StoredPen::new(pen),
            fade: *fade,
            blend: StoredBlend::new(*blend),
            images: self.images.iter().map(image).collect(),
            maps: self.maps.iter().map(map).collect(),
        })
    }

    fn import_last_load(&mut self, stored: StoredLoad) -> Result<(), String> {
        let mut canvas = Canvas::default();
        stored.pen.apply(&mut canvas);
        self.loaded = Some(Arc::new(Loaded {
            pen: canvas.pen().clone(),
            fade: stored.fade,
            blend: stored.blend.blend(),
        }));
        let count = self.images.len() as u32;
        for (slot, image) in Arc::make_mut(&mut self.images).iter_mut().zip(stored.images) {
            slot.matches = image.matches.into();
            slot.shown = image.shown;
            slot.loaded = image.loaded;
            slot.successor = image.successor.filter(|id| *id < count).map(ImageId);
            slot.is_dropped = image.is_dropped;
        }
        for (slot, map) in Arc::make_mut(&mut self.maps).iter_mut().zip(stored.maps) {
            Arc::get_mut(&mut slot.look).ok_or(DAMAGED)?.matches = map.matches.into();
            slot.loaded = changed_grids(&slot.file, map.changes)?;
        }
        Ok(())
    }
}
