//! Maps behind handles: their live cells, and what a cart can ask of them.

use std::collections::HashMap;
use std::sync::Arc;

use cartwheel_sdk::Value;
use cartwheel_sdk::gfx::{BlitOptions, Cell, Grid, Image, MapId, MapOptions, Rect, Tile, Tileset};

use super::images::milliseconds;
use super::palette::{Matches, Palette};
use super::{Art, Gfx, Layer, MapFile, MapInfo, Picture};
use crate::{Files, suggest_or_list};

/// The most pixels that drawing a map once may cover: over 4,000 screens.
const OVERDRAW_LIMIT: i64 = 1 << 28;
/// What one copy of a repeating picture counts for, in those pixels.
const BLIT_COST: i64 = 64;

/// The cells of each of a map's layers; `None` for a layer that is not of tiles.
pub(super) type Grids = Vec<Option<Arc<Grid>>>;

#[derive(Clone)]
pub(super) struct MapSlot {
    pub path: String,
    pub file: Arc<MapFile>,
    pub look: Arc<Look>,
    pub grids: Grids,
    /// The cells as the last load left them.
    pub loaded: Grids,
    /// The frame in which a cell was last changed.
    pub changed: Option<u64>,
    /// Whether the load in progress has asked for it.
    pub claimed: bool,
}

/// A map's pictures, in palette entries.
pub(super) struct Look {
    pub tileset: Tileset,
    /// The picture of each layer that has one.
    pub pictures: Vec<Option<Image>>,
    pub matches: Matches,
}

impl Look {
    pub fn new(file: &MapFile, palette: &mut Palette) -> Self {
        let mut mappings = HashMap::new();
        let look = Self::from_fn(file, |picture, part| {
            let mapping = mappings.entry(picture.digest());
            mapping.or_insert_with(|| palette.admit(picture)).image(picture, part)
        });
        Self { matches: palette.matches(mappings.values()), ..look }
    }

    /// Asks `convert` for each tile and then each image layer.
    pub fn from_fn(file: &MapFile, mut convert: impl FnMut(&Picture, Rect) -> Image) -> Self {
        let tiles = file.tiles.iter().map(|source| {
            let image = source.part.as_ref().map(|(picture, part)| convert(picture, *part));
            let animation = source.animation.clone();
            Tile { image: image.unwrap_or_default(), offset: source.offset, animation }
        });
        let tileset = Tileset::new(tiles.collect(), file.cell.0, file.cell.1);
        let pictures = file.layers.iter().map(|layer| layer.picture.as_ref());
        let pictures =
            pictures.map(|picture| picture.map(|picture| convert(picture, picture.bounds())));
        Self { tileset, pictures: pictures.collect(), matches: Matches::default() }
    }

    pub fn images(&self) -> impl Iterator<Item = &Image> {
        self.tileset.tiles().iter().map(|tile| &tile.image).chain(self.pictures.iter().flatten())
    }
}

impl MapFile {
    pub(super) fn grids(&self) -> Grids {
        self.layers.iter().map(|layer| layer.grid.clone()).collect()
    }

    /// A layer's name after those of its groups, as in `world/ground`.
    pub fn layer_path(&self, index: usize) -> String {
        let mut names: Vec<&str> = self.lineage(index).map(|(_, layer)| &*layer.name).collect();
        names.reverse();
        names.join("/")
    }

    /// A layer and then the groups that it is in, innermost first.
    fn lineage(&self, index: usize) -> impl Iterator<Item = (usize, &Layer)> {
        let indexes = std::iter::successors(Some(index), |&index| self.layers[index].group);
        indexes.map(|index| (index, &self.layers[index]))
    }

    /// The layers that are drawn, bottom first: all that are visible, or one by name even if it is hidden.
    pub(super) fn shown(
        &self,
        name: Option<&str>,
    ) -> Result<impl Iterator<Item = (usize, &Layer)>, String> {
        let chosen = name.map(|name| self.find(name)).transpose()?;
        Ok(self.layers.iter().enumerate().filter(move |&(index, _)| {
            let stop =
                self.lineage(index).find(|(at, layer)| Some(*at) == chosen || !layer.visible);
            stop.map(|(at, _)| at) == chosen
        }))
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

    fn find(&self, name: &str) -> Result<usize, String> {
        let by_name = self.layers.iter().position(|layer| layer.name == name);
        let by_path = || (0..self.layers.len()).find(|&index| self.layer_path(index) == name);
        by_name.or_else(by_path).ok_or_else(|| {
            let names = self.layers.iter().map(|layer| &layer.name);
            format!("no layer \"{name}\"{}", suggest_or_list(name, "layers", names))
        })
    }

    fn tile_layer(&self, name: Option<&str>) -> Result<usize, String> {
        let Some(name) = name else {
            let first = self.layers.iter().position(|layer| layer.grid.is_some());
            return first.ok_or_else(|| "the map has no tile layer".into());
        };
        let index = self.find(name)?;
        self.layers[index]
            .grid
            .as_ref()
            .map(|_| index)
            .ok_or_else(|| format!("layer \"{name}\" is not a tile layer"))
    }

    fn check_tile(&self, tile: u32) -> Result<(), String> {
        if tile as usize <= self.tiles.len() {
            return Ok(());
        }
        Err(format!("tile {tile} is not from 0 to {}, the map's tiles", self.tiles.len()))
    }
}

impl MapSlot {
    pub fn bytes(&self) -> usize {
        let cells = |grid: &Arc<Grid>| grid.area().width as usize * grid.area().height as usize;
        self.grids.iter().flatten().map(cells).sum::<usize>() * size_of::<Cell>()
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

pub(super) fn slot(maps: &[MapSlot], id: MapId) -> Result<&MapSlot, String> {
    maps.get(id.0 as usize).ok_or_else(|| "no such map".into())
}

impl Gfx {
    /// The Tiled map at `path`. The same path gives the same map.
    pub fn tilemap(&mut self, art: &dyn Art, path: &str) -> Result<MapId, String> {
        let file = art.map(path).map_err(|fault| fault.to_string())?;
        let path = Files::normalise(path)?;
        let known = self.maps.iter().position(|slot| slot.path == path);
        let index = known.unwrap_or(self.maps.len());
        let loading = self.loaded.is_none();
        let is_current = self.maps.get(index).is_some_and(|slot| {
            let settled = !loading || slot.claimed || self.palette.still_gives(&slot.look.matches);
            settled && slot.file.digest == file.digest
        });
        if !is_current {
            let look = Arc::new(Look::new(&file, Arc::make_mut(&mut self.palette)));
            let maps = Arc::make_mut(&mut self.maps);
            if known.is_some() {
                maps[index].update(file, look);
            } else {
                let grids = file.grids();
                let loaded = file.grids();
                maps.push(MapSlot {
                    path,
                    file,
                    look,
                    grids,
                    loaded,
                    changed: None,
                    claimed: false,
                });
            }
        }
        if loading {
            Arc::make_mut(&mut self.maps)[index].claimed = true;
        }
        Ok(MapId(index as u32))
    }

    /// Draws a map's visible layers with its cell (0, 0) at (x, y). A layer named in `options` is
    /// drawn even if it is hidden.
    pub fn map(&mut self, id: MapId, x: i32, y: i32, options: &MapOptions) -> Result<(), String> {
        self.draw(|gfx| gfx.draw_map(id, x, y, options))
    }

    fn draw_map(&mut self, id: MapId, x: i32, y: i32, options: &MapOptions) -> Result<(), String> {
        let MapSlot { file, look, grids, .. } = slot(&self.maps, id)?;
        let time = milliseconds(self.frame);
        let mut allowance = OVERDRAW_LIMIT;
        let view = self.canvas.view();
        for (index, layer) in file.shown(options.layer.as_deref())? {
            let (x, y) = file.place(layer, (x, y), view);
            if let Some(grid) = &grids[index] {
                self.canvas.tiles(grid, &look.tileset, (x, y), time, &mut allowance);
            } else if let Some(picture) = &look.pictures[index] {
                let [across, down] = layer.repeats;
                for y in copies(y, picture.height(), down.then_some((view.y, view.height))) {
                    for x in copies(x, picture.width(), across.then_some((view.x, view.width))) {
                        self.canvas.blit(picture, x, y, &BlitOptions::default());
                        allowance -= BLIT_COST;
                    }
                }
            }
            if allowance < 0 {
                return Err(format!(
                    "its tiles overlap to cover more than {OVERDRAW_LIMIT} pixels"
                ));
            }
        }
        Ok(())
    }

    /// Draws one of a map's tiles with its top left at (x, y). Tile 0 draws nothing.
    pub fn tile(
        &mut self,
        id: MapId,
        tile: u32,
        x: i32,
        y: i32,
        options: &BlitOptions,
    ) -> Result<(), String> {
        slot(&self.maps, id)?.file.check_tile(tile)?;
        self.draw_with(options, |gfx| {
            let tileset = &gfx.maps[id.0 as usize].look.tileset;
            if let Some(tile) = tileset.shown(tile, milliseconds(gfx.frame)) {
                gfx.canvas.blit(&tile.image, x, y, options);
            }
        });
        Ok(())
    }

    /// A map's size.
    pub fn map_info(&self, id: MapId) -> Result<MapInfo, String> {
        let MapFile { area, cell: (cell_width, cell_height), .. } = *slot(&self.maps, id)?.file;
        let left = area.x;
        let top = area.y;
        let width = area.width;
        let height = area.height;
        Ok(MapInfo { left, top, width, height, cell_width, cell_height })
    }

    /// One cell of `layer`, or of the bottom tile layer. Outside the map it is empty.
    pub fn map_get(&self, id: MapId, x: i32, y: i32, layer: Option<&str>) -> Result<Cell, String> {
        let slot = slot(&self.maps, id)?;
        let grid = slot.grids[slot.file.tile_layer(layer)?].as_ref();
        Ok(grid.map_or(Cell(0), |grid| grid.get(x, y)))
    }

    /// Changes one cell of `layer`, or of the bottom tile layer. Outside the map it does nothing.
    pub fn map_set(
        &mut self,
        id: MapId,
        x: i32,
        y: i32,
        cell: Cell,
        layer: Option<&str>,
    ) -> Result<(), String> {
        let file = &slot(&self.maps, id)?.file;
        file.check_tile(cell.tile())?;
        let index = file.tile_layer(layer)?;
        let slot = &mut Arc::make_mut(&mut self.maps)[id.0 as usize];
        if let Some(grid) = slot.grids[index].as_mut().filter(|grid| grid.get(x, y) != cell) {
            Arc::make_mut(grid).set(x, y, cell);
            slot.changed = Some(self.frame);
        }
        Ok(())
    }

    /// Puts every cell back as the file has it.
    pub fn map_reset(&mut self, id: MapId) -> Result<(), String> {
        let grids = slot(&self.maps, id)?.file.grids();
        Arc::make_mut(&mut self.maps)[id.0 as usize].grids = grids;
        Ok(())
    }

    /// The names of a map's layers and groups, bottom first.
    pub fn map_layers(&self, id: MapId) -> Result<Vec<String>, String> {
        Ok(slot(&self.maps, id)?.file.layers.iter().map(|layer| layer.name.clone()).collect())
    }

    /// A map's path, and the digest of its file.
    pub(crate) fn map_file(&self, id: MapId) -> Result<(&str, u64), String> {
        slot(&self.maps, id).map(|slot| (slot.path.as_str(), slot.file.digest))
    }

    /// The objects of one layer or group, or of the whole map, as a list.
    pub fn map_objects(&self, id: MapId, layer: Option<&str>) -> Result<Value, String> {
        let file = &slot(&self.maps, id)?.file;
        let chosen = layer.map(|name| file.find(name)).transpose()?;
        let within =
            |index| chosen.is_none() || file.lineage(index).any(|(at, _)| Some(at) == chosen);
        let layers = file.layers.iter().enumerate().filter(|(index, _)| within(*index));
        Ok(Value::List(layers.flat_map(|(_, layer)| layer.objects.clone()).collect()))
    }

    /// The custom properties of one layer, or of the map itself, as a table.
    pub fn map_properties(&self, id: MapId, layer: Option<&str>) -> Result<Value, String> {
        let file = &slot(&self.maps, id)?.file;
        let index = layer.map(|name| file.find(name)).transpose()?;
        Ok(index.map_or(&file.properties, |index| &file.layers[index].properties).clone())
    }

    /// The custom properties and `class` of a tile, as a table. Tile 0 has none.
    pub fn tile_properties(&self, id: MapId, tile: u32) -> Result<Value, String> {
        let file = &slot(&self.maps, id)?.file;
        file.check_tile(tile)?;
        let source = file.tiles.get((tile as usize).wrapping_sub(1));
        let properties =
            source.map(|source| &source.properties).filter(|value| **value != Value::Nil);
        Ok(properties.cloned().unwrap_or(Value::Table(Vec::new())))
    }
}
