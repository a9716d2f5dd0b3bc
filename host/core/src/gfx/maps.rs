//! Maps behind handles: their live cells, and what a cart can ask of them.

use std::sync::Arc;

use cartwheel_sdk::Value;
use cartwheel_sdk::gfx::{Cell, Grid, MapId};

use super::{Art, Gfx, MapFile, MapInfo, TileSource};
use crate::Files;

/// History keeps a snapshot about this often, in frames.
const SECOND: u64 = 60;

/// The cells of each of a map's layers; `None` for a layer that is not of tiles.
pub(super) type Grids = Vec<Option<Arc<Grid>>>;

#[derive(Clone)]
pub(super) struct MapSlot {
    pub path: String,
    pub file: Arc<MapFile>,
    pub grids: Grids,
    /// The cells as the last load left them.
    pub loaded: Grids,
    /// The frame in which a cell was last changed.
    changed: u64,
    /// About how many were changed in the second before that.
    changes: u64,
}

impl MapFile {
    pub(super) fn grids(&self) -> Grids {
        self.layers.iter().map(|layer| layer.grid.clone()).collect()
    }
}

impl MapSlot {
    pub fn new(path: String, file: Arc<MapFile>) -> Self {
        Self { path, grids: file.grids(), loaded: file.grids(), file, changed: 0, changes: 0 }
    }

    /// About how many cells were changed in the second before `frame`.
    fn recent_changes(&self, frame: u64) -> u64 {
        let age = frame.saturating_sub(self.changed).min(SECOND);
        (self.changes * (SECOND - age)).div_ceil(SECOND)
    }

    /// About the memory that its cells do not share with those of a second before `frame`.
    pub fn changed_bytes(&self, frame: u64) -> usize {
        let changes = self.recent_changes(frame) as usize;
        let grids = self.grids.iter().flatten().filter(|_| changes > 0);
        grids.map(|grid| grid.bytes_after(changes)).sum()
    }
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
        let is_current = known.is_some_and(|index| self.maps[index].file.digest == file.digest);
        if known.is_none() {
            Arc::make_mut(&mut self.maps).push(MapSlot::new(path, file));
        } else if !is_current {
            Arc::make_mut(&mut self.maps)[index].update(file);
        }
        if !is_current || self.loaded.is_none() {
            self.give_colors(index);
        }
        Ok(MapId(index as u32))
    }

    /// Gives a map that has just been loaded its palette entries, as far as there is room.
    pub(super) fn give_colors(&mut self, index: usize) {
        let map = self.maps[index].clone();
        self.looks.clear();
        self.open_sheets(&map.path, &map.file);
        self.convert_if_room(&map.path, &map.uses(&[], false));
    }

    /// The paths of the maps that the last frame drew, and then of all in the order that they were loaded.
    pub fn map_paths(&self) -> impl Iterator<Item = &str> {
        let shown = self.shown_maps.last_frame.iter().map(|id| &self.maps[id.0 as usize]);
        shown.chain(self.maps.iter()).map(|map| map.path.as_str())
    }

    /// A map's size.
    pub fn map_info(&self, id: MapId) -> Result<MapInfo, String> {
        let MapFile { area, layout, .. } = *slot(&self.maps, id)?.file;
        let (cell_width, cell_height) = layout.cell;
        let left = area.x;
        let top = area.y;
        let width = area.width;
        let height = area.height;
        Ok(MapInfo { left, top, width, height, cell_width, cell_height })
    }

    /// A number that changes when a map's file, or any file behind it, does.
    pub fn map_checksum(&self, id: MapId) -> Result<u32, String> {
        Ok(slot(&self.maps, id)?.file.digest as u32)
    }

    /// The top left of the box around a cell, in the map's pixels.
    pub fn map_position(&self, id: MapId, column: i32, row: i32) -> Result<(i64, i64), String> {
        Ok(slot(&self.maps, id)?.file.layout.corner(column.into(), row.into()))
    }

    /// The column and row of the cell that holds one of the map's pixels.
    pub fn map_cell_at(&self, id: MapId, x: i32, y: i32) -> Result<(i64, i64), String> {
        Ok(slot(&self.maps, id)?.file.layout.cell_at(x.into(), y.into()))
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
        let Some(grid) = slot.grids[index].as_mut().filter(|grid| grid.get(x, y) != cell) else {
            return Ok(());
        };
        let old = grid.get(x, y).tile();
        let is_new_tile = !grid.counts().contains_key(&cell.tile());
        if Arc::make_mut(grid).set(x, y, cell) {
            if is_new_tile || !grid.counts().contains_key(&old) {
                self.looks.forget(id);
            }
            slot.changes = slot.recent_changes(self.frame) + 1;
            slot.changed = self.frame;
        }
        Ok(())
    }

    /// Puts every cell back as the file has it.
    pub fn map_reset(&mut self, id: MapId) -> Result<(), String> {
        let grids = slot(&self.maps, id)?.file.grids();
        Arc::make_mut(&mut self.maps)[id.0 as usize].grids = grids;
        self.looks.forget(id);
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
        let properties = self.tile_source(id, tile)?.map(|source| &source.properties);
        Ok(properties
            .filter(|value| **value != Value::Nil)
            .cloned()
            .unwrap_or(Value::Table(Vec::new())))
    }

    /// The collision shapes of a tile, as a list of objects.
    pub fn tile_shapes(&self, id: MapId, tile: u32) -> Result<Value, String> {
        let shapes = self.tile_source(id, tile)?.map(|source| source.shapes.clone());
        Ok(Value::List(shapes.unwrap_or_default()))
    }

    fn tile_source(&self, id: MapId, tile: u32) -> Result<Option<&TileSource>, String> {
        let file = &slot(&self.maps, id)?.file;
        file.check_tile(tile)?;
        Ok(file.tile(tile))
    }
}
