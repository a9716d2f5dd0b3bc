//! Tilesets in palette entries, and the sharing of the palette between them.
//!
//! A tile is converted when a map first needs it, once for all the maps that share its tileset. So
//! when there are too many colours, the entries can go to the tiles that are in use.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use cartwheel_sdk::gfx::{Image, MapId};

use super::colors::{Histogram, Mapping, Style};
use super::palette::{Matches, used_by};
use super::{Gfx, MapFile, TileSheet};

/// A sheet's digest, and the style that it is drawn in.
pub(super) type SheetKey = (u64, Style);
pub(super) type Sheets = BTreeMap<SheetKey, Arc<SheetSlot>>;

#[derive(Clone, Default)]
pub(super) struct SheetSlot {
    /// The tiles that have been converted, by their ids.
    pub tiles: BTreeMap<u32, Arc<Image>>,
    /// It only grows, so a colour has one entry in all the tiles, whenever they were converted.
    pub mapping: Mapping,
    pub matches: Matches,
    /// Whether the colours of its other tiles keep their entries, until something else needs them.
    pub is_reserving: bool,
    /// Whether the load in progress has asked for it.
    pub claimed: bool,
}

/// A tile that is to be drawn, and in how many cells.
#[derive(Clone, Copy)]
pub(super) struct TileUse<'a> {
    pub sheet: &'a TileSheet,
    pub id: u32,
    pub style: Style,
    pub count: u32,
}

impl TileSheet {
    /// The style to draw it in. One with no partial alpha needs no second copy for blending.
    pub(super) fn style(&self, tint: u32, blends: bool) -> Style {
        let keeps_alpha = blends && self.pictures.iter().any(|picture| picture.has_partial_alpha());
        Style { tint, keeps_alpha }
    }
}

impl SheetSlot {
    pub fn convert(&mut self, sheet: &TileSheet, id: u32, style: Style) {
        let Some(tile) = sheet.tiles.get(id as usize) else { return };
        let image = tile.part.map(|(picture, part)| {
            self.mapping.image(&sheet.pictures[picture], part, tile.size, style)
        });
        self.tiles.insert(id, Arc::new(image.unwrap_or_default()));
    }
}

impl Gfx {
    /// Begins to hold a map's sheets. If all their colours fit, each gets its entry now.
    pub(super) fn open_sheets(&mut self, path: &str, file: &MapFile) {
        let is_loading = self.loaded.is_none();
        let mut new = Vec::new();
        for sheet in file.sheets() {
            // An edit to what loading sets may have changed the entries that its colours should have.
            let key = (sheet.digest, Style::PLAIN);
            let is_current = self.sheets.get(&key).is_some_and(|slot| {
                !is_loading || slot.claimed || self.palette.still_gives(&slot.matches)
            });
            if !is_current {
                Arc::make_mut(&mut self.sheets).retain(|(digest, _), _| *digest != sheet.digest);
                new.push(sheet);
            }
            if !is_current || (is_loading && !self.sheets[&key].claimed) {
                self.sheet_mut(key).claimed = is_loading;
            }
        }

        let mut palette = (*self.palette).clone();
        let mut slots = Vec::new();
        for sheet in new {
            let mut slot =
                SheetSlot { is_reserving: true, claimed: is_loading, ..SheetSlot::default() };
            for picture in &sheet.pictures {
                let colors = Histogram::of(picture, Style::PLAIN);
                if !palette.has_room_for(&colors) {
                    return self.note_crowding(path);
                }
                slot.mapping.0.extend(palette.admit(&colors).0);
            }
            slot.matches = palette.matches(&slot.mapping, &slot.matches);
            slots.push(((sheet.digest, Style::PLAIN), Arc::new(slot)));
        }
        // Blending needs free entries more than unused tiles do.
        if !slots.is_empty() && !file.layers.iter().any(|layer| layer.blends()) {
            self.palette = Arc::new(palette);
            Arc::make_mut(&mut self.sheets).extend(slots);
        }
    }

    /// Converts tiles now if their colours fit. Otherwise they wait until they are drawn, which
    /// leaves the free entries to any sprites that are loaded next.
    pub(super) fn convert_if_room(&mut self, path: &str, uses: &[TileUse]) {
        let colors = self.colors_to_admit(uses);
        if self.make_room(path, &colors) {
            self.convert(uses, &colors);
        }
    }

    /// Converts tiles of a map that is about to be drawn.
    pub(super) fn convert_to_draw(&mut self, id: MapId, uses: &[TileUse]) {
        let path = self.maps[id.0 as usize].path.clone();
        let mut colors = self.colors_to_admit(uses);
        // The map keeps its own colours unless it has just come into sight.
        let was_shown = self.shown_maps.last_frame.contains(&id).then_some(id);
        if !self.make_room(&path, &colors) && self.empty_idle_sheets(was_shown.as_slice()) {
            colors = self.new_colors(uses);
        }
        self.convert(uses, &colors);
    }

    /// A tile's pixels, if it has been converted.
    pub(super) fn converted(&self, tile: &TileUse) -> Option<&Arc<Image>> {
        self.sheets.get(&(tile.sheet.digest, tile.style))?.tiles.get(&tile.id)
    }

    /// The new colours of these tiles. If they do not fit, reservations end first. The tiles may have
    /// counted on reserved entries themselves, so their colours are then gathered again.
    fn colors_to_admit(&mut self, uses: &[TileUse]) -> Histogram {
        let colors = self.new_colors(uses);
        if self.palette.has_room_for(&colors) {
            return colors;
        }
        self.end_reservations();
        self.new_colors(uses)
    }

    /// The colours of these tiles that their sheets have no entries for.
    fn new_colors(&self, uses: &[TileUse]) -> Histogram {
        let mut colors = Histogram::default();
        let nothing = Mapping::default();
        for tile in uses.iter().filter(|tile| self.converted(tile).is_none()) {
            let TileUse { sheet, id, style, count } = *tile;
            if let Some((picture, part)) = sheet.tiles[id as usize].part {
                let known = self.sheets.get(&(sheet.digest, style)).map(|slot| &slot.mapping);
                colors.add(&sheet.pictures[picture], part, style, count, known.unwrap_or(&nothing));
            }
        }
        colors
    }

    fn convert(&mut self, uses: &[TileUse], colors: &Histogram) {
        let admitted = match colors.counts.is_empty() {
            true => Mapping::default(),
            false => Arc::make_mut(&mut self.palette).admit(colors),
        };
        let palette = self.palette.clone();
        let mut extended = BTreeSet::new();
        for tile in uses {
            if self.converted(tile).is_some() {
                continue;
            }
            let key = (tile.sheet.digest, tile.style);
            let slot = self.sheet_mut(key);
            if extended.insert(key) {
                for (&rgb, &index) in &admitted.0 {
                    slot.mapping.0.entry(rgb).or_insert(index);
                }
                slot.matches = palette.matches(&admitted, &slot.matches);
            }
            slot.convert(tile.sheet, tile.id, tile.style);
        }
    }

    pub(super) fn sheet_mut(&mut self, key: SheetKey) -> &mut SheetSlot {
        Arc::make_mut(Arc::make_mut(&mut self.sheets).entry(key).or_default())
    }

    /// Says whether the palette can hold the colours of the file at `path`. If need be, it first takes
    /// back the entries of tiles that nothing uses.
    pub(super) fn make_room(&mut self, path: &str, colors: &Histogram) -> bool {
        if !self.palette.has_room_for(colors) {
            self.end_reservations();
        }
        let has_room = self.palette.has_room_for(colors);
        if !has_room {
            self.note_crowding(path);
        }
        has_room
    }

    pub(super) fn end_reservations(&mut self) {
        if self.sheets.values().any(|slot| slot.is_reserving) {
            for slot in Arc::make_mut(&mut self.sheets).values_mut() {
                Arc::make_mut(slot).is_reserving = false;
            }
            self.free_unused_colors();
        }
    }

    /// Frees the colours of the maps that this frame has not drawn, apart from those that are `kept`.
    /// It says whether there were any.
    pub(super) fn empty_idle_sheets(&mut self, kept: &[MapId]) -> bool {
        let mut busy = BTreeSet::new();
        for id in self.shown_maps.this_frame.iter().chain(kept) {
            busy.extend(self.maps[id.0 as usize].file.sheets().map(|sheet| sheet.digest));
        }
        let mut has_emptied = false;
        for ((digest, _), slot) in Arc::make_mut(&mut self.sheets) {
            if !busy.contains(digest) && !slot.tiles.is_empty() {
                *slot = Arc::new(SheetSlot { claimed: slot.claimed, ..SheetSlot::default() });
                has_emptied = true;
            }
        }
        if has_emptied {
            self.looks.clear();
            self.free_unused_colors();
        }
        has_emptied
    }

    /// Lets go of the sheets that no map has any more, and says whether there were any.
    pub(super) fn drop_unused_sheets(&mut self) -> bool {
        let sheets = self.maps.iter().flat_map(|map| map.file.sheets());
        let used: BTreeSet<u64> = sheets.map(|sheet| sheet.digest).collect();
        let count = self.sheets.len();
        Arc::make_mut(&mut self.sheets).retain(|(digest, _), _| used.contains(digest));
        self.sheets.len() < count
    }

    /// Frees the entries that were taken for art, and that no image or tile has any more.
    pub(super) fn free_unused_colors(&mut self) {
        let target = self.parked.as_ref().map(|_| self.canvas.image());
        let images =
            self.images.iter().flat_map(|slot| [Some(&slot.image), slot.with_alpha.as_ref()]);
        let tiles = self.sheets.values().flat_map(|slot| slot.tiles.values());
        let mut used = used_by(images.flatten().chain(tiles).map(|image| &**image).chain(target));
        for slot in self.sheets.values().filter(|slot| slot.is_reserving) {
            for &(_, index) in slot.matches.iter() {
                used[usize::from(index)] = true;
            }
        }
        let palette = Arc::make_mut(&mut self.palette);
        palette.free_unused(&used);

        let is_held = |index: u8| {
            used[usize::from(index)] || palette.entries[usize::from(index)].color().is_some()
        };
        for slot in Arc::make_mut(&mut self.sheets).values_mut() {
            if !slot.mapping.0.values().all(|&index| is_held(index)) {
                let slot = Arc::make_mut(slot);
                slot.mapping.0.retain(|_, index| is_held(*index));
                slot.matches =
                    slot.matches.iter().copied().filter(|pair| is_held(pair.1)).collect();
            }
        }
    }

    fn note_crowding(&mut self, path: &str) {
        if !self.crowded.contains(path) {
            Arc::make_mut(&mut self.crowded).insert(path.to_owned());
        }
    }

    /// The pictures and maps that had more colours than the palette had room for.
    pub fn crowded_files(&self) -> &BTreeSet<String> {
        &self.crowded
    }
}
