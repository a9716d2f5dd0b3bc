//! A map as it comes from its files, and how its layers and tiles are found.

use std::sync::Arc;

use cartwheel_sdk::Value;
use cartwheel_sdk::gfx::{CellLayout, Formula, Grid, Rect};

use super::Picture;
use crate::{Fault, suggest_or_list};

/// A Tiled map with everything that it refers to.
#[derive(Clone, Debug)]
pub struct MapFile {
    /// The cells that it covers. Only an infinite map starts anywhere but (0, 0).
    pub area: Rect,
    /// The size and arrangement of its cells.
    pub layout: CellLayout,
    /// The point, in pixels, at which parallax moves no layer when it is in the middle of the view.
    pub parallax_origin: [f64; 2],
    /// Its tilesets in order, each with the number of its first tile.
    pub tilesets: Vec<(u32, Arc<TileSheet>)>,
    /// Its layers, bottom first, each group before its contents.
    pub layers: Vec<Layer>,
    /// The tiles that its objects show.
    pub object_tiles: Vec<u32>,
    /// Its custom properties.
    pub properties: Value,
    /// Names the first cell whose tile has no picture. Such cells draw nothing.
    pub missing_tile: Option<Fault>,
    /// A number that changes when the map or any file behind it does.
    pub digest: u64,
}

/// A tileset. All the maps that use it share one copy.
#[derive(Debug)]
pub struct TileSheet {
    /// Its tiles, by their ids, which count from 0.
    pub tiles: Vec<TileSource>,
    /// The pictures that they are cut from, each once.
    pub pictures: Vec<Arc<Picture>>,
    /// A number that is the same for sheets whose tiles look the same.
    pub digest: u64,
}

/// Where one tile comes from.
#[derive(Clone, Debug, Default)]
pub struct TileSource {
    /// The index of its picture, and the part of that. A tileset may skip ids, which have none.
    pub part: Option<(usize, Rect)>,
    /// The width and height that it is drawn at.
    pub size: (i32, i32),
    /// How far it is moved from its cell, in pixels.
    pub offset: (i32, i32),
    /// The ids of the tiles shown in its place, each with its time in milliseconds.
    pub animation: Vec<(u32, u32)>,
    /// Its custom properties, and its `class`; nil if it has none.
    pub properties: Value,
    /// Its collision shapes, as objects.
    pub shapes: Vec<Value>,
}

/// One layer of a map: tiles, objects, a picture, or a group of others.
#[derive(Clone, Debug, Default)]
pub struct Layer {
    /// Its own name.
    pub name: String,
    /// The index of the group that it is in.
    pub group: Option<usize>,
    /// Whether its own eye is open. A hidden group hides its contents too.
    pub visible: bool,
    /// How far it is moved, its groups' offsets included, in pixels.
    pub offset: (i32, i32),
    /// The share of the view's movement that it follows, across and down: 1 less its parallax factor.
    pub lag: [f64; 2],
    /// Whether its picture repeats across, and down.
    pub repeats: [bool; 2],
    /// From 0 to 1, with its groups' opacity multiplied in.
    pub opacity: f32,
    /// What its colours are multiplied by, as 0xRRGGBB, with its groups' tints multiplied in.
    pub tint: u32,
    /// Its blend mode, unless that is the normal one.
    pub formula: Option<Formula>,
    /// A tile layer's cells.
    pub grid: Option<Arc<Grid>>,
    /// An image layer's picture, as a sheet of one tile.
    pub picture: Option<Arc<TileSheet>>,
    /// An object layer's objects, as carts see them.
    pub objects: Vec<Value>,
    /// Its custom properties.
    pub properties: Value,
}

impl Layer {
    /// Whether what is under it shows through.
    pub(super) fn blends(&self) -> bool {
        self.opacity < 1.0 || self.formula.is_some()
    }
}

impl MapFile {
    /// The sheet that a tile's number falls in, and the tile's id there. It may have no such tile.
    pub fn sheet_of(&self, tile: u32) -> Option<(&Arc<TileSheet>, u32)> {
        let after = self.tilesets.partition_point(|(first, _)| *first <= tile);
        let (first, sheet) = self.tilesets[..after].last()?;
        Some((sheet, tile - first))
    }

    /// The tile with this number.
    pub fn tile(&self, tile: u32) -> Option<&TileSource> {
        let (sheet, id) = self.sheet_of(tile)?;
        sheet.tiles.get(id as usize)
    }

    /// Its tilesets, and then the pictures of its image layers.
    pub(super) fn sheets(&self) -> impl Iterator<Item = &Arc<TileSheet>> {
        let pictures = self.layers.iter().filter_map(|layer| layer.picture.as_ref());
        self.tilesets.iter().map(|(_, sheet)| sheet).chain(pictures)
    }

    /// The highest number that its tilesets give a tile.
    pub fn last_tile(&self) -> u32 {
        self.tilesets.last().map_or(0, |(first, sheet)| first + sheet.tiles.len() as u32 - 1)
    }

    pub(super) fn check_tile(&self, tile: u32) -> Result<(), String> {
        let last = self.last_tile();
        if tile <= last {
            return Ok(());
        }
        Err(format!("tile {tile} is not from 0 to {last}, the map's tiles"))
    }

    /// A layer's name after those of its groups, as in `world/ground`.
    pub fn layer_path(&self, index: usize) -> String {
        let mut names: Vec<&str> = self.lineage(index).map(|(_, layer)| &*layer.name).collect();
        names.reverse();
        names.join("/")
    }

    /// A layer and then the groups that it is in, innermost first.
    pub(super) fn lineage(&self, index: usize) -> impl Iterator<Item = (usize, &Layer)> {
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

    pub(super) fn find(&self, name: &str) -> Result<usize, String> {
        let by_name = self.layers.iter().position(|layer| layer.name == name);
        let by_path = || (0..self.layers.len()).find(|&index| self.layer_path(index) == name);
        by_name.or_else(by_path).ok_or_else(|| {
            let names = self.layers.iter().map(|layer| &layer.name);
            format!("no layer \"{name}\"{}", suggest_or_list(name, "layers", names))
        })
    }

    pub(super) fn tile_layer(&self, name: Option<&str>) -> Result<usize, String> {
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
}
