//! Graphics as plain data, for a kept game, or a replay that starts in the middle of a game.
//!
//! Pixels and cells are stored. What files give (frames, tags, objects, fonts) is read from the
//! cart again.

use std::collections::BTreeMap;
use std::sync::Arc;

use cartwheel_sdk::gfx::{Canvas, Cell, DEFAULT_PALETTE, Grid, HEIGHT, ImageId, MapId, WIDTH};

use super::colors::{Mapping, Style};
use super::maps::{Grids, MapSlot};
use super::palette::{Entry, Palette};
use super::slot::{ImageSlot, Origin};
use super::stored::*;
use super::{Art, Gfx, Loaded, MapFile};
use crate::common::digest;

fn changes(grids: &Grids, file: &MapFile) -> Vec<StoredCell> {
    let mut changes = Vec::new();
    for (layer, (live, file)) in grids.iter().zip(file.grids()).enumerate() {
        let Some((live, file)) = live.as_ref().zip(file) else { continue };
        for (x, y, cell) in live.changes_from(&file) {
            changes.push((layer, x, y, cell.0));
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
            with_alpha: slot.with_alpha.as_deref().map(StoredImage::new),
        };
        let map = |slot: &MapSlot| StoredMap {
            path: slot.path.clone(),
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
            sheets: Some(self.export_sheets()),
            shown_maps: self.shown_maps.last_frame.iter().map(|id| id.0).collect(),
            fonts: self
                .fonts
                .iter()
                .map(|slot| (slot.path.clone(), StoredFontOptions::new(&slot.options, slot.size)))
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
        for StoredSlot { origin, image, info, drawn_into, with_alpha } in stored.images {
            let origin = Origin::from(origin);
            let picture = match &origin {
                Origin::File(path, options) => art.picture(path, options).ok(),
                Origin::Photo(name) => art.photo(name).ok(),
                Origin::Text(_) | Origin::Blank => None,
            };
            let with_alpha = match with_alpha.zip(picture.as_ref()) {
                Some((colors, picture)) => {
                    let alpha = picture.pixels().iter().map(|pixel| (pixel >> 24) as u8);
                    Some(Arc::new(colors.image()?.with_alpha(alpha.collect())))
                }
                None => None,
            };
            let slot = ImageSlot::new(origin, image.image()?, picture);
            Arc::make_mut(&mut gfx.images).push(ImageSlot {
                info: info.into(),
                drawn_into,
                with_alpha,
                ..slot
            });
        }
        for StoredMap { path, changes } in stored.maps {
            let file = art.map(&path).map_err(|fault| fault.to_string())?;
            let grids = changed_grids(&file, changes)?;
            let mut slot = MapSlot::new(path, file);
            slot.grids = grids;
            Arc::make_mut(&mut gfx.maps).push(slot);
        }
        let shown = stored.shown_maps.into_iter().filter(|&id| (id as usize) < gfx.maps.len());
        gfx.shown_maps.last_frame = shown.map(MapId).collect();
        for (path, options) in stored.fonts {
            let (options, size) = options.options();
            gfx.font(art, &path, &options, size)?;
        }
        gfx.finish_load();
        if let Some(last_load) = stored.last_load {
            gfx.import_last_load(last_load)?;
        }
        let entries: Vec<Entry> = stored.palette.into_iter().map(Entry::from).collect();
        gfx.palette = Arc::new(Palette { entries: entries.try_into().map_err(|_| DAMAGED)? });
        match stored.sheets {
            Some(sheets) => gfx.import_sheets(sheets)?,
            None => gfx.migrate_sheets(),
        }
        Ok(gfx)
    }

    fn export_sheets(&self) -> Vec<StoredSheet> {
        // A digest holds only within one build, so a sheet is stored by where it is.
        let mut places = BTreeMap::new();
        for (map, slot) in self.maps.iter().enumerate() {
            for (place, sheet) in slot.file.sheets().enumerate() {
                places.entry(sheet.digest).or_insert((map, place));
            }
        }
        let mut sheets = Vec::new();
        for ((digest, style), slot) in self.sheets.iter() {
            let Some(&(map, place)) = places.get(digest) else { continue };
            let mut entries = Vec::from_iter(slot.mapping.0.clone());
            entries.sort();
            sheets.push(StoredSheet {
                map,
                place,
                tint: style.tint,
                keeps_alpha: style.keeps_alpha,
                tiles: slot.tiles.keys().copied().collect(),
                entries,
                matches: slot.matches.to_vec(),
                is_reserving: slot.is_reserving,
            });
        }
        sheets
    }

    fn import_sheets(&mut self, sheets: Vec<StoredSheet>) -> Result<(), String> {
        for stored in sheets {
            let file = self.maps.get(stored.map).ok_or(DAMAGED)?.file.clone();
            let sheet = file.sheets().nth(stored.place).ok_or(DAMAGED)?;
            let style = Style { tint: stored.tint, keeps_alpha: stored.keeps_alpha };
            let slot = self.sheet_mut((sheet.digest, style));
            slot.mapping = Mapping(stored.entries.into_iter().collect());
            slot.matches = stored.matches.into();
            slot.is_reserving = stored.is_reserving;
            for id in stored.tiles {
                slot.convert(sheet, id, style);
            }
        }
        Ok(())
    }

    /// In the first release every colour of a tileset had its entry from the start. The cart may have
    /// set that entry to another colour since, and the tiles must still have it.
    fn migrate_sheets(&mut self) {
        let mut mapping = Mapping::default();
        for (index, entry) in (0..=255).zip(&self.palette.entries) {
            let is_replaced_default =
                usize::from(index) < DEFAULT_PALETTE.len() && entry.loaded.is_some();
            if let Some(rgb) = entry.given.filter(|_| !is_replaced_default) {
                mapping.0.entry(rgb).or_insert(index);
            }
        }
        for map in self.maps.clone().iter() {
            for sheet in map.file.sheets() {
                self.sheet_mut((sheet.digest, Style::PLAIN)).mapping = mapping.clone();
            }
        }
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
        let map = |slot: &MapSlot| StoredMapLoad { changes: changes(&slot.loaded, &slot.file) };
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
            slot.loaded = changed_grids(&slot.file, map.changes)?;
        }
        Ok(())
    }
}
