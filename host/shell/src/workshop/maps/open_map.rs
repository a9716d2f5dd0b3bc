//! The map that is being edited. It is read by the console's own reader, again after every change.

use std::rc::Rc;
use std::sync::Arc;

use cartwheel_core::gfx::{Art, MapFile};
use cartwheel_core::{Fault, Files};
use cartwheel_formats::art::Library;
use cartwheel_formats::art::tiled::{LayerNotes, MapDocument, MapEdit, Unwritable};

use super::geometry::Axes;
use super::object::Object;
use crate::workshop::files::Bytes;
use crate::workshop::project::Project;

/// A larger map takes too long to write and read in every frame, so it is saved when a drag ends.
const QUICK_CELLS: usize = 1 << 17;
const QUICK_BYTES: usize = 1 << 19;

#[derive(Clone, Copy, PartialEq)]
pub enum LayerKind {
    Tiles,
    Objects,
    Picture,
    Group,
}

/// A map as it was at one moment.
pub struct Version {
    pub path: String,
    pub library: Library,
    /// It is copied whenever the brush moves, so its objects are kept apart.
    pub map: Arc<MapFile>,
    pub document: Result<MapDocument, Unwritable>,
    /// Each layer's objects.
    pub objects: Vec<Vec<Object>>,
    /// What only the document says of each layer. It is empty if the map is read-only.
    notes: Vec<LayerNotes>,
    /// Whether it can be saved all through a drag.
    pub is_quick: bool,
}

impl Version {
    fn read(path: &str, bytes: &Bytes, files: &Files) -> Result<Rc<Self>, Fault> {
        let library = Library::for_maps(files.with(path, bytes.clone()));
        let mut map = Arc::unwrap_or_clone(library.map(path)?);
        let document = MapDocument::parse(path, bytes);
        let notes = document.as_ref().map(MapDocument::layer_notes).unwrap_or_default();
        let mut objects = Vec::new();
        for index in 0..map.layers.len() {
            let axes = Axes::of(&map, index);
            let mut own = notes.get(index).into_iter().flat_map(|notes| &notes.positions).copied();
            let values = std::mem::take(&mut map.layers[index].objects);
            let read = |value| Object::read(value, own.next(), &axes);
            objects.push(values.iter().map(read).collect());
        }
        let grids = map.layers.iter().filter(|layer| layer.grid.is_some()).count();
        let cells = grids * map.area.width as usize * map.area.height as usize;
        Ok(Rc::new(Self {
            path: path.into(),
            notes,
            is_quick: cells <= QUICK_CELLS && bytes.len() <= QUICK_BYTES,
            library,
            map: Arc::new(map),
            document,
            objects,
        }))
    }

    pub fn kind(&self, layer: usize) -> LayerKind {
        let own = &self.map.layers[layer];
        // The console reads an empty object layer and an empty group alike.
        let holds_objects = self.notes.get(layer).is_some_and(|notes| notes.holds_objects);
        if own.grid.is_some() {
            LayerKind::Tiles
        } else if holds_objects || !self.objects[layer].is_empty() {
            LayerKind::Objects
        } else if own.picture.is_some() {
            LayerKind::Picture
        } else {
            LayerKind::Group
        }
    }

    pub fn is_infinite(&self) -> bool {
        self.document.as_ref().is_ok_and(MapDocument::is_infinite)
    }

    /// The layer or group whose padlock keeps a layer from being changed.
    pub fn lock(&self, layer: usize) -> Option<usize> {
        self.lineage(layer)
            .find(|&index| self.notes.get(index).is_some_and(|notes| notes.is_locked))
    }

    /// A layer and then the groups that it is in.
    pub fn lineage(&self, layer: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(layer), |&index| self.map.layers[index].group)
    }
}

pub struct OpenMap {
    pub path: String,
    bytes: Bytes,
    /// The cart's files when it was read. Its tilesets and pictures are among them.
    files: Files,
    pub version: Result<Rc<Version>, Fault>,
}

impl OpenMap {
    pub fn open(project: &mut Project, path: &str) -> Option<Self> {
        let bytes = project.read(path)?;
        let files = project.game().files().clone();
        let version = Version::read(path, &bytes, &files);
        Some(Self { path: path.into(), bytes, files, version })
    }

    /// Whether its file has been changed by anything else, such as an undo or Tiled.
    pub fn is_replaced(&self, project: &mut Project) -> bool {
        project.read(&self.path).is_none_or(|bytes| !Arc::ptr_eq(&bytes, &self.bytes))
    }

    /// Reads the map again if another of the cart's files has changed, since it may be a tileset.
    pub fn follow_cart(&mut self, project: &Project) {
        let files = project.game().files();
        if files.changed_since(&self.files).iter().any(|path| *path != self.path) {
            self.version = Version::read(&self.path, &self.bytes, files);
        }
        self.files = files.clone();
    }

    /// Makes a change and saves it, unless the console could not read the result. It says whether it did.
    pub fn change(
        &mut self,
        project: &mut Project,
        work: impl FnOnce(&mut MapEdit) -> Result<(), Fault>,
    ) -> bool {
        let Ok(Version { document: Ok(document), .. }) = self.version.as_deref() else {
            return false;
        };
        let mut edit = MapEdit::new(document);
        let result = work(&mut edit);
        let bytes: Bytes = edit.finish().into();
        if result.is_ok() && bytes == self.bytes {
            return true;
        }
        match result.and_then(|()| Version::read(&self.path, &bytes, &self.files)) {
            Ok(version) if project.save(&self.path, bytes.clone()) => {
                self.bytes = bytes;
                self.version = Ok(version);
                true
            }
            Ok(_) => false,
            Err(fault) => {
                let text = project.console.fill("The map was not changed: {}", &[&fault.message]);
                project.console.warn(text);
                false
            }
        }
    }
}
