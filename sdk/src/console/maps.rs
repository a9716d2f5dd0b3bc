//! `gfx`: Tiled maps.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Coord, Gfx, Link};
use crate::calls::Call;
use crate::gfx::{BlitOptions, Cell, MapId, MapOptions};

/// A map's measurements.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MapInfo {
    /// Its first column: 0, unless the map is infinite.
    pub left: i32,
    /// Its first row.
    pub top: i32,
    /// In cells.
    pub width: i32,
    /// In cells.
    pub height: i32,
    /// In pixels.
    pub cell_width: i32,
    /// In pixels.
    pub cell_height: i32,
}

/// A Tiled map, or one layer of it. The console keeps its changed cells from frame to frame.
#[derive(Clone, Copy)]
pub struct Map<'a> {
    link: Link<'a>,
    pub(super) id: MapId,
    layer: Option<&'a str>,
}

impl<'a> Gfx<'a> {
    /// A Tiled map of the cart.
    #[track_caller]
    pub fn tilemap(&self, path: &str) -> Map<'a> {
        Map { link: self.link, id: self.link.ask(Call::Tilemap(path.into())), layer: None }
    }

    /// Draws a map's visible layers, or the one that [`Map::layer`] named, from its top left.
    #[track_caller]
    pub fn map(&self, map: Map, x: impl Coord, y: impl Coord) {
        self.link.tell(Call::Map(map.id, x.pixel(), y.pixel(), MapOptions { layer: map.named() }));
    }

    /// Draws one of a map's tiles with its top left at (x, y).
    #[track_caller]
    pub fn tile(&self, map: Map, tile: u32, x: impl Coord, y: impl Coord, options: BlitOptions) {
        self.link.tell(Call::Tile(map.id, tile, x.pixel(), y.pixel(), options));
    }
}

impl<'a> Map<'a> {
    /// One layer or group of the map: `map.layer("walls").get(x, y)`.
    pub fn layer(self, name: &'a str) -> Self {
        Self { layer: Some(name), ..self }
    }

    /// The map's measurements.
    #[track_caller]
    pub fn info(&self) -> MapInfo {
        self.link.ask(Call::MapInfo(self.id))
    }

    /// A cell of the layer, or of the bottom tile layer. Outside the map it is empty.
    #[track_caller]
    pub fn get(&self, x: impl Coord, y: impl Coord) -> Cell {
        self.link.ask(Call::MapGet(self.id, x.pixel(), y.pixel(), self.named()))
    }

    /// Changes a cell of the layer, or of the bottom tile layer.
    #[track_caller]
    pub fn set(&self, x: impl Coord, y: impl Coord, cell: Cell) {
        self.link.tell(Call::MapSet(self.id, x.pixel(), y.pixel(), cell, self.named()));
    }

    /// A number that changes when the map's files do, so that what was made from it can be made again.
    #[track_caller]
    pub fn checksum(&self) -> u32 {
        self.link.ask(Call::MapChecksum(self.id))
    }

    /// Puts every cell of every layer back as the file has it.
    #[track_caller]
    pub fn reset(&self) {
        self.link.tell(Call::MapReset(self.id));
    }

    /// The names of the map's layers and groups, bottom first.
    #[track_caller]
    pub fn layers(&self) -> Vec<String> {
        self.link.ask(Call::MapLayers(self.id))
    }

    /// The objects, each read into a struct of the fields that the cart wants.
    #[track_caller]
    pub fn objects<T: DeserializeOwned>(&self) -> Vec<T> {
        self.link.ask(Call::MapObjects(self.id, self.named()))
    }

    /// The custom properties of the layer or map, read into a struct. Those not set are zero.
    #[track_caller]
    pub fn properties<T: DeserializeOwned>(&self) -> T {
        self.link.ask(Call::MapProperties(self.id, self.named()))
    }

    /// The custom properties and `class` of a tile, read into a struct. Those not set are zero.
    #[track_caller]
    pub fn tile_properties<T: DeserializeOwned>(&self, tile: u32) -> T {
        self.link.ask(Call::MapTileProperties(self.id, tile))
    }

    /// The collision shapes of a tile, each read into a struct as an object is.
    #[track_caller]
    pub fn tile_shapes<T: DeserializeOwned>(&self, tile: u32) -> Vec<T> {
        self.link.ask(Call::MapTileShapes(self.id, tile))
    }

    /// The top left of the box around a cell, in the map's pixels.
    #[track_caller]
    pub fn position(&self, column: impl Coord, row: impl Coord) -> (i32, i32) {
        self.link.ask(Call::MapPosition(self.id, column.pixel(), row.pixel()))
    }

    /// The column and row of the cell that holds one of the map's pixels.
    #[track_caller]
    pub fn cell_at(&self, x: impl Coord, y: impl Coord) -> (i32, i32) {
        self.link.ask(Call::MapCellAt(self.id, x.pixel(), y.pixel()))
    }

    pub(super) fn named(&self) -> Option<String> {
        self.layer.map(Into::into)
    }
}
