//! What the tools and dialogs work on: an open map, its chosen layer, and the view of it.

use std::collections::BTreeMap;
use std::rc::Rc;

use cartwheel_core::Fault;
use cartwheel_core::gfx::Layer;
use cartwheel_formats::art::tiled::MapEdit;

use super::dialog::Dialog;
use super::open_map::{OpenMap, Version};
use super::picture::CellFinder;
use super::view::View;
use crate::workshop::project::Project;

/// How a map is being looked at. None of it is saved.
pub struct Viewpoint {
    pub view: View,
    pub cells: CellFinder,
    /// The chosen layer. It is out of range only if the map has none.
    pub layer: usize,
    /// The layers that have been shown or hidden here, by index and name.
    eyes: BTreeMap<(usize, String), bool>,
}

impl Viewpoint {
    pub fn of(version: &Version) -> Self {
        let layers = &version.map.layers;
        let is_ready = |index: usize| {
            version.lock(index).is_none() && version.lineage(index).all(|own| layers[own].visible)
        };
        let top_tiles =
            (0..layers.len()).rfind(|&index| layers[index].grid.is_some() && is_ready(index));
        Self {
            view: View::of(&version.map),
            cells: CellFinder::default(),
            layer: top_tiles.unwrap_or(layers.len().saturating_sub(1)),
            eyes: BTreeMap::new(),
        }
    }
}

/// One frame's work on a map.
pub struct Desk<'a, 'project> {
    pub project: &'a mut Project<'project>,
    pub file: &'a mut OpenMap,
    pub version: Rc<Version>,
    pub viewpoint: &'a mut Viewpoint,
    pub dialog: &'a mut Option<Dialog>,
}

impl Desk<'_, '_> {
    pub fn layer(&self) -> Option<&Layer> {
        self.version.map.layers.get(self.viewpoint.layer)
    }

    /// Whether a layer's own eye is open.
    pub fn eye(&self, index: usize) -> bool {
        let layer = &self.version.map.layers[index];
        self.viewpoint.eyes.get(&(index, layer.name.clone())).copied().unwrap_or(layer.visible)
    }

    pub fn set_eye(&mut self, index: usize, is_open: bool) {
        self.viewpoint.eyes.insert((index, self.version.map.layers[index].name.clone()), is_open);
    }

    pub fn is_shown(&self, layer: usize) -> bool {
        self.version.lineage(layer).all(|index| self.eye(index))
    }

    /// Whether a drag is saved as it goes. A cart with no folder asks about a copy, so that waits too.
    pub fn saves_at_once(&self) -> bool {
        self.version.is_quick && self.project.game().source().folder().is_some()
    }

    /// Makes a change and saves it, and says whether it could.
    pub fn try_change(&mut self, work: impl FnOnce(&mut MapEdit) -> Result<(), Fault>) -> bool {
        let is_saved = self.file.change(self.project, work);
        if let Ok(version) = &self.file.version {
            self.version = version.clone();
        }
        self.keep_layer();
        is_saved
    }

    /// The same, for a change that has no faults of its own.
    pub fn change(&mut self, work: impl FnOnce(&mut MapEdit)) -> bool {
        self.try_change(|edit| {
            work(edit);
            Ok(())
        })
    }

    /// Chooses the top layer if the chosen one has gone.
    pub fn keep_layer(&mut self) {
        let top = self.version.map.layers.len().saturating_sub(1);
        self.viewpoint.layer = self.viewpoint.layer.min(top);
    }
}
