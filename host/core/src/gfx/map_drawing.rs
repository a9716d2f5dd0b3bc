//! Drawing maps and their tiles.

use std::collections::HashMap;
use std::sync::Arc;

use cartwheel_sdk::gfx::{
    Blend, BlendMode, BlitOptions, Grid, Image, MapId, MapOptions, Rect, Tile, Tileset,
    animation_step,
};

use super::colors::Style;
use super::images::milliseconds;
use super::maps::{self, MapSlot};
use super::sheets::TileUse;
use super::{Gfx, Layer, MapFile};

/// The most pixels that drawing a map once may cover: over 4,000 screens.
const OVERDRAW_LIMIT: i64 = 1 << 28;
/// What one copy of a repeating picture counts for, in those pixels.
const BLIT_COST: i64 = 64;
/// With more maps than this ready to draw, those that are out of sight are let go.
const READY_MAPS: usize = 8;

/// The maps that have been drawn lately. Those in sight keep their palette entries.
#[derive(Clone, Default)]
pub(super) struct ShownMaps {
    pub this_frame: Vec<MapId>,
    pub last_frame: Vec<MapId>,
}

/// What one layer is drawn with.
pub(super) enum Look {
    Tiles(Tileset),
    Picture(Arc<Image>),
    Nothing,
}

/// The layers that are ready to draw, by their map and whether the cart is blending. It is no part of
/// the state: a copy starts with none, and draws the same pixels.
#[derive(Default)]
pub(super) struct Looks(HashMap<(MapId, bool), Vec<Option<Look>>>);

impl Clone for Looks {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Looks {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn forget(&mut self, id: MapId) {
        self.0.retain(|(own, _), _| *own != id);
    }

    /// Each layer's look, once [`Gfx::prepare_layers`] has been called for it.
    pub fn of(&self, id: MapId, blends: bool) -> &[Option<Look>] {
        self.0.get(&(id, blends)).map_or(&[], Vec::as_slice)
    }
}

impl MapFile {
    /// Adds a tile, and those that its animation shows, each with its number.
    fn add_uses<'a>(&'a self, number: u32, count: u32, style: Style, uses: &mut NumberedUses<'a>) {
        let Some(((sheet, id), tile)) = self.sheet_of(number).zip(self.tile(number)) else {
            return;
        };
        let style = sheet.style(style.tint, style.keeps_alpha);
        for shown in tile.animation.iter().map(|step| step.0).chain([id]) {
            uses.push((number - id + shown, TileUse { sheet, id: shown, style, count }));
        }
    }

    /// Where a layer goes when the map is drawn at (x, y) and `view` shows, as Tiled places it.
    fn place(&self, layer: &Layer, (x, y): (i32, i32), view: Rect) -> (i32, i32) {
        let along = |axis: usize, at: i32, offset: i32, start: i32, length: i32| {
            let middle = f64::from(start) + f64::from(length) / 2.0 - f64::from(at);
            let shift = (layer.lag[axis] * (middle - self.parallax_origin[axis])).round();
            at.saturating_add(offset).saturating_add(shift as i32)
        };
        (
            along(0, x, layer.offset.0, view.x, view.width),
            along(1, y, layer.offset.1, view.y, view.height),
        )
    }
}

type NumberedUses<'a> = Vec<(u32, TileUse<'a>)>;

impl MapSlot {
    fn layer_uses(&self, index: usize, cart_blends: bool) -> NumberedUses<'_> {
        let layer = &self.file.layers[index];
        let style = Style { tint: layer.tint, keeps_alpha: cart_blends || layer.blends() };
        let mut uses = Vec::new();
        if let Some(sheet) = &layer.picture {
            let style = sheet.style(style.tint, style.keeps_alpha);
            uses.push((0, TileUse { sheet, id: 0, style, count: 1 }));
        }
        for (&number, &count) in self.grids[index].iter().flat_map(|grid| grid.counts()) {
            self.file.add_uses(number, count, style, &mut uses);
        }
        uses
    }

    /// The tiles of the visible layers, of those in `more`, and of the objects. They get their colours
    /// together, so that the first to be drawn does not take every entry.
    pub fn uses(&self, more: &[usize], cart_blends: bool) -> Vec<TileUse<'_>> {
        let visible = self.file.shown(None).into_iter().flatten().map(|(index, _)| index);
        let mut layers: Vec<usize> = visible.chain(more.iter().copied()).collect();
        layers.sort();
        layers.dedup();
        let mut uses = Vec::new();
        for index in layers {
            uses.extend(self.layer_uses(index, cart_blends));
        }
        for &number in &self.file.object_tiles {
            self.file.add_uses(number, 1, Style::PLAIN, &mut uses);
        }
        uses.into_iter().map(|(_, tile)| tile).collect()
    }
}

/// Where each copy of a picture starts on one axis: at `at` alone, or all over a start and length.
fn copies(at: i32, size: i32, over: Option<(i32, i32)>) -> impl Iterator<Item = i32> {
    let at = i64::from(at);
    let size = i64::from(size.max(1));
    let places = over.map_or(at..at + 1, |(start, length)| {
        let start = i64::from(start);
        start - (start - at).rem_euclid(size)..start + i64::from(length)
    });
    places.step_by(size as usize).filter_map(|place| place.try_into().ok())
}

impl Gfx {
    /// Draws a map's visible layers with its pixel (0, 0) at (x, y). A layer named in `options` is
    /// drawn even if it is hidden.
    pub fn map(&mut self, id: MapId, x: i32, y: i32, options: &MapOptions) -> Result<(), String> {
        let cart_blends = self.blend.is_some();
        let shown = self.prepare_layers(id, options.layer.as_deref(), cart_blends)?;
        let file = self.maps[id.0 as usize].file.clone();
        let mut allowance = OVERDRAW_LIMIT;
        for index in shown {
            let layer = &file.layers[index];
            if cart_blends || layer.blends() {
                let Blend { mode, amount } =
                    self.blend.unwrap_or(Blend { mode: BlendMode::Mix, amount: 1.0 });
                self.begin_blend(Blend { mode, amount: amount * layer.opacity }, layer.formula);
            }
            self.draw_layer(
                id,
                index,
                file.place(layer, (x, y), self.canvas.view()),
                &mut allowance,
            );
            self.end_blend();
            if allowance < 0 {
                return Err(format!(
                    "its tiles overlap to cover more than {OVERDRAW_LIMIT} pixels"
                ));
            }
        }
        Ok(())
    }

    fn draw_layer(&mut self, id: MapId, index: usize, (x, y): (i32, i32), allowance: &mut i64) {
        let map = &self.maps[id.0 as usize];
        match (&self.looks.of(id, self.blend.is_some())[index], &map.grids[index]) {
            (Some(Look::Tiles(tileset)), Some(grid)) => {
                self.canvas.tiles(grid, tileset, (x, y), milliseconds(self.frame), allowance);
            }
            (Some(Look::Picture(picture)), _) => {
                let view = self.canvas.view();
                let [across, down] = map.file.layers[index].repeats;
                for y in copies(y, picture.height(), down.then_some((view.y, view.height))) {
                    for x in copies(x, picture.width(), across.then_some((view.x, view.width))) {
                        self.canvas.blit(picture, x, y, &BlitOptions::default());
                        *allowance -= BLIT_COST;
                    }
                }
            }
            _ => {}
        }
    }

    /// Makes ready the layers that `name` stands for, and gives their indexes.
    pub(super) fn prepare_layers(
        &mut self,
        id: MapId,
        name: Option<&str>,
        cart_blends: bool,
    ) -> Result<Vec<usize>, String> {
        let layers = maps::slot(&self.maps, id)?.file.shown(name)?;
        let shown: Vec<usize> = layers.map(|(index, _)| index).collect();
        let looks = self.looks.of(id, cart_blends);
        if !shown.iter().all(|&index| matches!(looks.get(index), Some(Some(_)))) {
            let map = self.maps[id.0 as usize].clone();
            self.convert_to_draw(id, &map.uses(&shown, cart_blends));
            for &index in &shown {
                let uses = map.layer_uses(index, cart_blends);
                let look = self.look(&map.file, map.grids[index].as_deref(), uses);
                let looks = self.looks.0.entry((id, cart_blends)).or_default();
                looks.resize_with(map.grids.len(), || None);
                looks[index] = Some(look);
            }
        }
        self.note_shown(id);
        Ok(shown)
    }

    fn look(&self, file: &MapFile, grid: Option<&Grid>, mut uses: NumberedUses) -> Look {
        if grid.is_none() {
            let picture = uses.first().and_then(|(_, picture)| self.converted(picture));
            return picture.cloned().map_or(Look::Nothing, Look::Picture);
        }
        uses.sort_by_key(|(number, _)| *number);
        uses.dedup_by_key(|(number, _)| *number);
        let mut tiles = Vec::new();
        for (number, tile) in uses {
            let source = &tile.sheet.tiles[tile.id as usize];
            let first = number - tile.id;
            let steps = source.animation.iter().map(|&(id, duration)| (first + id, duration));
            let image = self.converted(&tile).cloned().unwrap_or_default();
            tiles.push((number, Tile { image, offset: source.offset, animation: steps.collect() }));
        }
        Look::Tiles(Tileset::new(tiles, file.layout))
    }

    fn note_shown(&mut self, id: MapId) {
        if !self.shown_maps.this_frame.contains(&id) {
            self.shown_maps.this_frame.push(id);
        }
    }

    pub(super) fn end_frame_of_maps(&mut self) {
        let shown = std::mem::take(&mut self.shown_maps.this_frame);
        if self.looks.0.len() > READY_MAPS {
            self.looks.0.retain(|(id, _), _| shown.contains(id));
        }
        self.shown_maps.last_frame = shown;
    }

    /// Draws one of a map's tiles with its top left at (x, y). Tile 0 draws nothing.
    pub fn tile(
        &mut self,
        id: MapId,
        number: u32,
        x: i32,
        y: i32,
        options: &BlitOptions,
    ) -> Result<(), String> {
        let file = maps::slot(&self.maps, id)?.file.clone();
        file.check_tile(number)?;
        let Some(((sheet, own), tile)) = file.sheet_of(number).zip(file.tile(number)) else {
            return Ok(());
        };
        let blends = self.blend.is_some() && !options.erase;
        let shown = TileUse {
            sheet,
            id: animation_step(&tile.animation, milliseconds(self.frame)).unwrap_or(own),
            style: sheet.style(Style::PLAIN.tint, blends),
            count: 1,
        };
        if self.converted(&shown).is_none() {
            let map = self.maps[id.0 as usize].clone();
            // If the map is not in sight yet, its layers may be drawn next, and need entries too.
            let is_in_sight = self.shown_maps.this_frame.contains(&id);
            let mut uses = if is_in_sight { Vec::new() } else { map.uses(&[], false) };
            uses.push(shown);
            self.convert_to_draw(id, &uses);
        }
        self.note_shown(id);
        if let Some(image) = self.converted(&shown).cloned() {
            self.draw_with(options, |gfx| gfx.canvas.blit(&image, x, y, options));
        }
        Ok(())
    }
}
