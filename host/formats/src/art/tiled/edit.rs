//! The changes that an editor can make to a map, and the text of a new one.

use std::fmt::Display;

use cartwheel_core::Fault;
use cartwheel_core::gfx::MapFile;
use cartwheel_sdk::gfx::{Cell, Grid, Rect};
use quick_xml::escape::escape;

use super::MapDocument;
use super::cell_writer::{CellWriter, csv};
use super::element::{Element, Span};
use super::splices::Splices;

/// A picture that is cut into tiles.
pub struct NewTileset<'a> {
    /// The picture's path in the cart.
    pub path: &'a str,
    /// The picture's width and height.
    pub size: (i32, i32),
    /// A tile's width and height.
    pub tile: (i32, i32),
}

/// An object, in the coordinates of Tiled's files.
pub struct NewObject {
    /// What it is.
    pub kind: ObjectKind,
    /// Its `x` and `y`.
    pub position: [f64; 2],
    /// Its width and height. A point has none.
    pub size: [f64; 2],
}

/// The kinds of object that can be added.
#[derive(Clone, Copy)]
pub enum ObjectKind {
    /// A rectangle.
    Rectangle,
    /// A point.
    Point,
    /// A picture of a tile.
    Tile(Cell),
}

/// One change to a map, of as few bytes as it can be. Layers and objects are given by their indexes
/// before the change. It may add only one of them.
pub struct MapEdit<'a> {
    document: &'a MapDocument,
    layers: Vec<&'a Element>,
    splices: Splices<'a>,
}

impl<'a> MapEdit<'a> {
    /// A change of nothing, so far.
    pub fn new(document: &'a MapDocument) -> Self {
        Self { document, layers: document.layers(), splices: Splices::new(&document.text) }
    }

    /// The whole file, with the change made.
    pub fn finish(self) -> Vec<u8> {
        (self.document.mark.to_owned() + &self.splices.apply()).into_bytes()
    }

    /// Writes the cells that differ between two grids of a tile layer.
    pub fn set_cells(&mut self, layer: usize, before: &Grid, after: &Grid) -> Result<(), Fault> {
        let map = &self.document.root;
        CellWriter { splices: &mut self.splices, map, layer: self.layers[layer], before, after }
            .write()
    }

    /// Adds empty cells to the right of a finite map and below it, until it has this size.
    pub fn grow(&mut self, map: &MapFile, width: i32, height: i32) -> Result<(), Fault> {
        self.splices.set(&self.document.root.span, "width", width);
        self.splices.set(&self.document.root.span, "height", height);
        let area = Rect { x: 0, y: 0, width, height };
        for (index, layer) in map.layers.iter().enumerate() {
            if let Some(grid) = &layer.grid {
                self.set_cells(index, grid, &Grid::from_fn(area, |x, y| grid.get(x, y)))?;
            }
        }
        Ok(())
    }

    /// Adds a tileset whose tiles are numbered after all the others.
    pub fn add_tileset(&mut self, map: &MapFile, tileset: &NewTileset) {
        let root = &self.document.root;
        let after_empty = map.tilesets.last().map_or(0, |(first, _)| *first);
        let xml = tileset.xml(&root.file, map.last_tile().max(after_empty) + 1);
        // Tiled must read a tileset before the layers that use it.
        match self.layers.first() {
            Some(layer) => self.splices.insert_before(layer, &xml),
            None => self.splices.append(root, &xml),
        }
    }

    /// Adds an empty tile layer above all the others.
    pub fn add_tile_layer(&mut self, name: &str) -> Result<(), Fault> {
        let root = &self.document.root;
        let id = self.take_id("nextlayerid", self.layers.clone());
        let size = (root.number("width")?.unwrap_or(0), root.number("height")?.unwrap_or(0));
        self.splices.append(root, &tile_layer(id, name, size, self.document.is_infinite()));
        Ok(())
    }

    /// Adds an empty object layer above all the others.
    pub fn add_object_layer(&mut self, name: &str) {
        let id = self.take_id("nextlayerid", self.layers.clone());
        self.splices.append(&self.document.root, &object_layer(id, name));
    }

    /// Sets an attribute of a layer.
    pub fn set_layer(&mut self, layer: usize, attribute: &str, value: impl Display) {
        self.splices.set(&self.layers[layer].span, attribute, value);
    }

    /// Removes a layer, or a group and all that is in it.
    pub fn remove_layer(&mut self, layer: usize) {
        self.splices.remove(self.layers[layer]);
    }

    /// Adds an object after the others of its layer.
    pub fn add_object(&mut self, layer: usize, object: &NewObject) {
        let id = self.take_object_id();
        let [x, y] = object.position;
        let [width, height] = object.size;
        let position = format!("x=\"{x}\" y=\"{y}\"");
        let size = format!("width=\"{width}\" height=\"{height}\"");
        let rest = match object.kind {
            ObjectKind::Rectangle => format!("{position} {size}/>"),
            ObjectKind::Point => format!("{position}>\n <point/>\n</object>"),
            ObjectKind::Tile(cell) => format!("gid=\"{}\" {position} {size}/>", cell.0),
        };
        self.splices.append(self.layers[layer], &format!("<object id=\"{id}\" {rest}"));
    }

    /// Adds a copy of an object just after it, with a new id and position.
    pub fn copy_object(&mut self, layer: usize, index: usize, [x, y]: [f64; 2]) {
        let Some(object) = self.object(layer, index) else { return };
        let Span { whole, content } = object.span.clone();
        let span = Span {
            whole: 0..whole.len(),
            content: content.start - whole.start..content.end - whole.start,
        };
        let mut copy = Splices::new(&self.document.text[whole]);
        copy.set(&span, "id", self.take_object_id());
        copy.set(&span, "x", x);
        copy.set(&span, "y", y);
        self.splices.insert_after(object, &copy.apply());
    }

    /// Sets an attribute of an object.
    pub fn set_object(&mut self, layer: usize, index: usize, attribute: &str, value: impl Display) {
        if let Some(object) = self.object(layer, index) {
            self.splices.set(&object.span, attribute, value);
        }
    }

    /// Sets an object's class, under the name that it has for that. Every Tiled reads `type`.
    pub fn set_class(&mut self, layer: usize, index: usize, class: &str) {
        let Some(object) = self.object(layer, index) else { return };
        let has_class = object.get("class").is_some();
        if has_class {
            self.splices.set(&object.span, "class", class);
        }
        if !has_class || object.get("type").is_some() {
            self.splices.set(&object.span, "type", class);
        }
    }

    /// Removes an object. Its id is not used again.
    pub fn remove_object(&mut self, layer: usize, index: usize) {
        if let Some(object) = self.object(layer, index) {
            self.splices.remove(object);
        }
    }

    fn object(&self, layer: usize, index: usize) -> Option<&'a Element> {
        self.layers[layer].children.iter().filter(|child| child.name == "object").nth(index)
    }

    fn take_object_id(&mut self) -> u64 {
        let objects = self.layers.iter().copied().flat_map(|layer| layer.children_named("object"));
        self.take_id("nextobjectid", objects.collect())
    }

    /// Gives the next id, and moves the map's counter on. The counter may be missing, or behind the ids
    /// that `owners` have.
    fn take_id(&mut self, counter: &str, owners: Vec<&Element>) -> u64 {
        let root = &self.document.root;
        let number = |element: &Element, name: &str| {
            element.number::<u32>(name).ok().flatten().map_or(0, u64::from)
        };
        let highest = owners.iter().map(|owner| number(owner, "id")).max().unwrap_or(0);
        let id = number(root, counter).max(highest + 1);
        self.splices.set(&root.span, counter, id + 1);
        id
    }
}

impl NewTileset<'_> {
    fn xml(&self, map_path: &str, first_tile: u32) -> String {
        let (width, height) = self.size;
        let (tile_width, tile_height) = self.tile;
        let columns = width / tile_width;
        let count = columns * (height / tile_height);
        let file = self.path.rsplit('/').next().unwrap_or_default();
        let name = escape(file.rsplit_once('.').map_or(file, |(stem, _)| stem));
        let source = escape(relative(map_path, self.path));
        format!(
            "<tileset firstgid=\"{first_tile}\" name=\"{name}\" tilewidth=\"{tile_width}\" \
             tileheight=\"{tile_height}\" tilecount=\"{count}\" columns=\"{columns}\">\n \
             <image source=\"{source}\" width=\"{width}\" height=\"{height}\"/>\n</tileset>"
        )
    }
}

/// The file of an empty map at `path`, with a tile layer `ground` and an object layer `things`.
pub fn new_map(path: &str, tileset: &NewTileset, (width, height): (i32, i32)) -> Vec<u8> {
    let (tile_width, tile_height) = tileset.tile;
    let start = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<map version=\"1.8\" orientation=\"orthogonal\" \
         renderorder=\"right-down\" width=\"{width}\" height=\"{height}\" tilewidth=\"{tile_width}\" \
         tileheight=\"{tile_height}\" infinite=\"0\" nextlayerid=\"3\" nextobjectid=\"1\">"
    );
    let parts = [
        tileset.xml(path, 1),
        tile_layer(1, "ground", (width, height), false),
        object_layer(2, "things"),
    ];
    format!("{start}{}\n</map>\n", Splices::new("").lines(&parts.join("\n"), " ")).into_bytes()
}

fn tile_layer(id: u64, name: &str, (width, height): (i32, i32), is_infinite: bool) -> String {
    let data = if is_infinite {
        "<data encoding=\"csv\"/>".to_owned()
    } else {
        let cells = vec![0; width as usize * height as usize];
        format!("<data encoding=\"csv\">\n{}\n </data>", csv(&cells, width))
    };
    let name = escape(name);
    format!(
        "<layer id=\"{id}\" name=\"{name}\" width=\"{width}\" height=\"{height}\">\n {data}\n</layer>"
    )
}

fn object_layer(id: u64, name: &str) -> String {
    format!("<objectgroup id=\"{id}\" name=\"{}\"/>", escape(name))
}

/// How the file at `from` names the one at `to`.
fn relative(from: &str, to: &str) -> String {
    let mut folders: Vec<&str> = from.split('/').collect();
    folders.pop();
    let parts: Vec<&str> = to.split('/').collect();
    let shared = folders.iter().zip(&parts).take_while(|(own, other)| own == other).count();
    "../".repeat(folders.len() - shared) + &parts[shared..].join("/")
}
