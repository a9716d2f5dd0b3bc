//! Graphics under reload: what the game changed is kept, and what was edited wins.

use std::sync::Arc;

use cartwheel_sdk::gfx::{Canvas, Image, ImageId};

use super::colors::Style;
use super::maps::{Grids, MapSlot};
use super::slot::{ImageSlot, Origin, digest};
use super::{Art, Gfx, Loaded, MapFile};
use crate::Fault;

/// To learn which images a cart holds takes a walk over its whole state, so a few small ones can wait.
const FEW_IMAGES: usize = 64;
const FEW_PIXELS: usize = 1 << 18;

impl Gfx {
    /// Ends loading, and records what it made for the next reload to compare with. It does nothing
    /// the second time.
    pub fn finish_load(&mut self) {
        if self.loaded.is_some() {
            return;
        }
        self.target_screen();
        self.loaded = Some(Arc::new(Loaded {
            pen: self.canvas.pen().clone(),
            fade: self.fade,
            blend: self.blend,
        }));
        Arc::make_mut(&mut self.palette).finish_load();
        for slot in Arc::make_mut(&mut self.images) {
            slot.loaded = (std::mem::take(&mut slot.claimed) && !slot.is_photo()).then(|| {
                match &slot.picture {
                    // The file itself is followed by `refresh`, so only what loading drew on it counts.
                    Some(_) if slot.drawn_into.is_none() => 0,
                    _ => digest(&slot.image),
                }
            });
        }
        for slot in Arc::make_mut(&mut self.maps) {
            slot.loaded = slot.grids.clone();
        }
        for slot in Arc::make_mut(&mut self.sheets).values_mut().filter(|slot| slot.claimed) {
            Arc::make_mut(slot).claimed = false;
        }
    }

    /// Graphics for a scratch load. The same path or content gets the same handle, and the same
    /// colour the same entry, as here. Nothing done there touches this one.
    pub fn scratch(&self) -> Gfx {
        let mut scratch = self.clone();
        scratch.target_screen();
        for slot in Arc::make_mut(&mut scratch.maps) {
            slot.grids = slot.file.grids();
        }
        let palette = Arc::new(self.palette.scratch());
        Gfx { canvas: Canvas::default(), palette, fade: 0.0, blend: None, loaded: None, ..scratch }
    }

    /// Takes whatever `scratch` loaded differently from the last load, and keeps the rest. Between
    /// [`scratch`](Self::scratch) and this call, nothing here may change.
    pub fn merge(&mut self, mut scratch: Gfx) {
        self.finish_load();
        scratch.finish_load();
        if let (Some(old), Some(new)) = (&self.loaded, &scratch.loaded) {
            if old.pen != new.pen {
                self.canvas.set_pen(&new.pen);
            }
            if old.fade != new.fade {
                self.fade = new.fade;
            }
            if old.blend != new.blend {
                self.blend = new.blend;
            }
        }
        self.loaded = scratch.loaded;
        Arc::make_mut(&mut self.palette).merge(&scratch.palette);
        merge_images(Arc::make_mut(&mut self.images), &scratch.images);
        let mut maps = Arc::unwrap_or_clone(scratch.maps);
        for (new, live) in maps.iter_mut().zip(self.maps.iter()) {
            new.grids = merge_cells(&live.file, &live.loaded, &live.grids, &new.file, &new.loaded);
        }
        self.maps = Arc::new(maps);
        self.sheets = scratch.sheets;
        self.looks.clear();
        self.fonts = scratch.fonts;
        self.drop_unused_sheets();
        self.free_unused_colors();
    }

    /// Follows changed files: images, maps and fonts change under the same handles, and colours
    /// that nothing uses any more are freed. What was made from a file that is now gone stays as it
    /// is, and so does what no longer fits the options that it was asked for with: the result says why.
    /// After a fault, nothing has changed.
    pub fn refresh(&mut self, art: &dyn Art) -> Result<Vec<Fault>, Fault> {
        let mut misfits = Vec::new();
        let mut next = self.clone();
        next.target_screen();
        let mut changed_images = Vec::new();
        let mut changed_maps = Vec::new();
        for (index, slot) in Arc::make_mut(&mut next.images).iter_mut().enumerate() {
            if let Origin::File(path, options) = &slot.origin
                && let Some(picture) = if_present(art.picture(path, options))?
                && !slot.is_from(&picture)
            {
                match ImageSlot::from_picture(slot.origin.clone(), picture) {
                    Ok(new) => {
                        *slot = ImageSlot { loaded: slot.loaded.map(|_| 0), ..new };
                        changed_images.push(index);
                    }
                    Err(cause) => misfits.push(Fault::in_file(path, cause)),
                }
            }
        }
        for (index, slot) in Arc::make_mut(&mut next.maps).iter_mut().enumerate() {
            if let Some(file) = if_present(art.map(&slot.path))?
                && file.digest != slot.file.digest
            {
                slot.update(file);
                changed_maps.push(index);
            }
        }
        for slot in Arc::make_mut(&mut next.fonts) {
            if let Some(source) = if_present(art.font(&slot.path, slot.size))? {
                misfits.extend(
                    slot.update(source).err().map(|cause| Fault::in_file(&slot.path, cause)),
                );
            }
        }
        // The old pixels go first, so that the new ones can have their entries.
        if next.drop_unused_sheets() || !changed_images.is_empty() {
            next.free_unused_colors();
        }
        for index in changed_images {
            next.convert_image(index, Style::PLAIN);
        }
        for index in changed_maps {
            next.give_colors(index);
        }
        *self = next;
        Ok(misfits)
    }

    /// Sets the entries from 0 up, as the cart's palette file has them. Art whose colours have moved
    /// finds them again when it is next drawn.
    pub fn set_base_palette(&mut self, colors: &[u32]) {
        if !Arc::make_mut(&mut self.palette).set_base(colors) {
            return;
        }
        let palette = self.palette.scratch();
        for slot in Arc::make_mut(&mut self.images) {
            if !palette.still_gives(&slot.matches) {
                slot.sleep();
            }
        }
        Arc::make_mut(&mut self.sheets).retain(|_, slot| palette.still_gives(&slot.matches));
        self.looks.clear();
        self.free_unused_colors();
    }

    /// The images that edits have dropped and that could be made again, once they are worth freeing.
    pub(crate) fn dropped_images(&self) -> Vec<u32> {
        let mut dropped = Vec::new();
        let mut pixels = 0;
        for (number, slot) in (0..).zip(self.images.iter()) {
            // A file's image can be asked for again by its path, with whatever was drawn into it.
            if slot.is_dropped && (slot.picture.is_none() || slot.drawn_into.is_none()) {
                dropped.push(number);
                pixels += slot.area();
            }
        }
        if dropped.len() < FEW_IMAGES && pixels < FEW_PIXELS {
            dropped.clear();
        }
        dropped
    }

    /// Frees those of the dropped images that are not `held`.
    pub(crate) fn free_images(&mut self, dropped: &[u32], held: &[u32]) {
        let images = Arc::make_mut(&mut self.images);
        // A successor is always newer, so going forwards frees a whole chain.
        for number in dropped.iter().filter(|number| !held.contains(number)) {
            if images.iter().all(|slot| slot.successor != Some(ImageId(*number))) {
                images[*number as usize] = ImageSlot::new(Origin::Blank, Image::default(), None);
            }
        }
        self.free_unused_colors();
    }
}

impl MapSlot {
    /// Follows a change to the map's files.
    pub fn update(&mut self, file: Arc<MapFile>) {
        let old = self.file.grids();
        let new = file.grids();
        self.grids = merge_cells(&self.file, &old, &self.grids, &file, &new);
        self.loaded = merge_cells(&self.file, &old, &self.loaded, &file, &new);
        self.file = file;
    }
}

fn if_present<T>(loaded: Result<T, Fault>) -> Result<Option<T>, Fault> {
    match loaded {
        Err(fault) if fault.file.is_empty() => Ok(None),
        other => other.map(Some),
    }
}

fn merge_images(live: &mut Vec<ImageSlot>, scratch: &[ImageSlot]) {
    let known = live.len();
    live.extend_from_slice(scratch.get(known..).unwrap_or_default());
    let is_made = |slot: &ImageSlot| slot.picture.is_none() && slot.loaded.is_some();
    let mut added: Vec<usize> =
        (known..scratch.len()).filter(|&at| is_made(&scratch[at])).collect();
    let mut dropped = false;
    for (old, new) in live.iter_mut().zip(scratch).take(known) {
        // Objects made in play may still hold an image whose text was edited.
        if is_made(old)
            && new.loaded.is_none()
            && let Some(at) = added.iter().position(|&at| scratch[at].info == old.info)
        {
            old.successor = Some(ImageId(added.remove(at) as u32));
        }
        let refiled = new.picture.as_ref().is_some_and(|picture| !old.is_from(picture));
        let redrawn = new.loaded.is_some() && new.loaded != old.loaded.or(Some(0));
        let is_dropped = new.loaded.is_none() && (old.loaded.is_some() || old.is_dropped);
        let untouched = old.picture.is_some() && old.drawn_into.is_none();
        if old.loaded.is_some() && new.loaded.is_none() && untouched {
            // Loading no longer asks for it, though play may still hold it.
            old.sleep();
            dropped = true;
        } else if refiled || redrawn || untouched {
            *old = new.clone();
        }
        old.loaded = new.loaded;
        old.is_dropped = is_dropped;
    }
    if dropped {
        // The new pictures got their entries before the dropped ones let theirs go.
        for slot in &mut live[known..] {
            slot.sleep();
        }
    }
    // A successor is always newer, so going backwards passes pixels down a whole chain.
    for index in (0..live.len()).rev() {
        if let Some(successor) = live[index].successor {
            live[index].image = live[successor.0 as usize].image.clone();
        }
    }
}

/// The `new` cells, but the `live` ones wherever `new` agrees with `old`. Layers pair by name, or
/// by place if one was renamed.
fn merge_cells(before: &MapFile, old: &Grids, live: &Grids, after: &MapFile, new: &Grids) -> Grids {
    let paths = |file: &MapFile| (0..file.layers.len()).map(|at| file.layer_path(at)).collect();
    let (old_paths, new_paths): (Vec<String>, Vec<String>) = (paths(before), paths(after));
    let partner = |index: usize| {
        let path = &new_paths[index];
        let namesakes = new_paths[..index].iter().filter(|other| *other == path).count();
        let by_name = (0..old_paths.len()).filter(|&at| old_paths[at] == *path).nth(namesakes);
        by_name.or(old_paths.get(index).filter(|old| !new_paths.contains(old)).map(|_| index))
    };
    let merged = new.iter().enumerate().map(|(index, new)| {
        let new = new.as_ref()?;
        let pair = partner(index).and_then(|at| old[at].as_ref().zip(live[at].as_ref()));
        let mut merged = new.clone();
        if let Some((old, live)) = pair {
            for (x, y, cell) in live.changes_from(old) {
                if new.get(x, y) == old.get(x, y) {
                    Arc::make_mut(&mut merged).set(x, y, cell);
                }
            }
        }
        Some(merged)
    });
    merged.collect()
}
