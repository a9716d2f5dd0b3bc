//! Tiled's objects and templates, as the plain data that carts get.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use cartwheel_core::Fault;
use cartwheel_core::gfx::{Layer, TileSource};
use cartwheel_sdk::Value;
use cartwheel_sdk::gfx::{Cell, CellLayout, MAX_IMAGE_SIDE, Orientation};

use super::element::Element;
use super::properties::{self, Properties, number};
use super::sources::Sources;
use super::tilesets::{self, NumberedTileset, Tileset};

/// About the memory that an object's table and the table of one point take.
const OBJECT_BYTES: usize = 1024;
const POINT_BYTES: usize = 192;

/// An object, with all that it takes from its template.
#[derive(Clone, Default)]
struct Object {
    id: u32,
    name: String,
    class: String,
    x: f32,
    y: f32,
    width: f32,
    height: f32,
    /// Clockwise, in degrees.
    rotation: f32,
    hidden: bool,
    shape: Shape,
    tile: Option<ObjectTile>,
    properties: Properties,
}

#[derive(Clone, Default)]
enum Shape {
    #[default]
    Rect,
    Ellipse,
    Capsule,
    Point,
    Polyline(Vec<(f32, f32)>),
    Polygon(Vec<(f32, f32)>),
    Text(String),
}

/// The tile that a tile object shows.
#[derive(Clone)]
struct ObjectTile {
    tileset: Arc<Tileset>,
    /// Its id in that tileset.
    id: u32,
    /// Its number in the map. A template may use a tileset that the map lacks.
    number: Option<i64>,
    flip_x: bool,
    flip_y: bool,
}

/// Reads the objects of one map, or the collision shapes of one tile.
pub struct ObjectReader {
    tilesets: Vec<NumberedTileset>,
    layout: CellLayout,
    /// How much the objects are stretched, across and down.
    scale: (f32, f32),
    /// The templates so far, by path.
    templates: BTreeMap<String, Object>,
    /// The numbers of the tiles that the objects so far show.
    pub tiles: BTreeSet<u32>,
}

/// The collision shapes in `group`, placed from the top left of their tile as it is drawn.
pub fn read_shapes(
    group: &Element,
    tile: &TileSource,
    tileset: &Element,
    sources: &mut Sources,
) -> Result<Vec<Value>, Fault> {
    let mut reader = ObjectReader::new(Vec::new(), CellLayout::orthogonal(1, 1));
    let mut layer = Layer::default();
    if let Some((_, part)) = tile.part {
        reader.scale =
            (tile.size.0 as f32 / part.width as f32, tile.size.1 as f32 / part.height as f32);
    }
    // In an isometric tileset, shapes are drawn on one diamond at the foot of the tile.
    if let Some(grid) =
        tileset.child("grid").filter(|grid| grid.get("orientation") == Some("isometric"))
    {
        let cell =
            (grid.within("width", 1..=MAX_IMAGE_SIDE)?, grid.within("height", 1..=MAX_IMAGE_SIDE)?);
        reader.layout = CellLayout { cell, orientation: Orientation::Isometric { rows: 1 } };
        layer.offset.1 = tile.part.map_or(0, |(_, part)| part.height - cell.1);
    }
    reader.read_all(group, &layer, sources)
}

impl ObjectReader {
    /// A reader for a map with these tilesets.
    pub fn new(tilesets: Vec<NumberedTileset>, layout: CellLayout) -> Self {
        Self {
            tilesets,
            layout,
            scale: (1.0, 1.0),
            templates: BTreeMap::new(),
            tiles: BTreeSet::new(),
        }
    }

    /// The objects of an `<objectgroup>`, as `map:objects` gives them.
    pub fn read_all(
        &mut self,
        group: &Element,
        layer: &Layer,
        sources: &mut Sources,
    ) -> Result<Vec<Value>, Fault> {
        let mut objects = Vec::new();
        for element in group.children_named("object") {
            let template = self.template(element, sources)?;
            // The template was copied whole, even if the object overrides all of it.
            let copied = template.as_ref().map_or(0, Object::size);
            let mut object = Object::read(element, template, &self.tilesets)?;
            sources.budget.spend_bytes(element, object.size().max(copied) + layer.name.len())?;
            self.place(&mut object, layer);
            objects.push(object.into_value(layer));
        }
        Ok(objects)
    }

    /// Moves an object from Tiled's coordinates to pixels, with `x` and `y` at its top left.
    fn place(&mut self, object: &mut Object, layer: &Layer) {
        if let Shape::Polyline(points) | Shape::Polygon(points) = &mut object.shape {
            for point in points {
                *point = self.project(*point);
            }
        }
        let (x, y) = self.project((object.x, object.y));
        object.x = x + layer.offset.0 as f32;
        object.y = y + layer.offset.1 as f32 * self.scale.1;
        object.width *= self.scale.0;
        object.height *= self.scale.1;

        let mut anchor = (0.0, 1.0);
        if let Orientation::Isometric { rows } = self.layout.orientation {
            object.x += (i64::from(rows) * i64::from(self.layout.cell.0) / 2) as f32 * self.scale.0;
            anchor = (0.5, 1.0);
        }
        if let Some(tile) = object.tile.clone() {
            self.tiles.extend(tile.number.and_then(|number| u32::try_from(number).ok()));
            object.inherit_from_tile(&tile, tile.tileset.anchor.unwrap_or(anchor));
        }
    }

    /// A distance along the map's columns and rows, as one across and down the screen.
    fn project(&self, (x, y): (f32, f32)) -> (f32, f32) {
        let (width, height) = (self.layout.cell.0 as f32, self.layout.cell.1 as f32);
        let (x, y) = match self.layout.orientation {
            // Along both axes, one cell counts as the height of a tile.
            Orientation::Isometric { .. } => ((x - y) * width / (2.0 * height), (x + y) / 2.0),
            Orientation::Orthogonal { skew, .. } => {
                (x + y * skew.0 as f32 / height, y + x * skew.1 as f32 / width)
            }
            Orientation::Staggered { .. } => (x, y),
        };
        (x * self.scale.0, y * self.scale.1)
    }

    /// The template that an object is made from, if any.
    fn template(
        &mut self,
        object: &Element,
        sources: &mut Sources,
    ) -> Result<Option<Object>, Fault> {
        let Some(source) = object.get("template").filter(|path| !path.is_empty()) else {
            return Ok(None);
        };
        let path = object.resolve(source)?;
        if let Some(template) = self.templates.get(&path) {
            return Ok(Some(template.clone()));
        }

        let mut root = sources.read(&path, "template", Some(object))?;
        // A collision shape shows no tile, and reading its tileset could lead back to this template.
        let own_tilesets = match self.tilesets.is_empty() {
            true => Vec::new(),
            false => tilesets::take_all(&mut root, self.layout.cell, sources)?,
        };
        let element = root.child("object").ok_or_else(|| root.fault("it holds no object"))?;
        if element.get("template").is_some() {
            return Err(element.fault("a template made from a template is not supported"));
        }
        let mut template = Object::read(element, None, &own_tilesets)?;

        // A template numbers its tiles for itself, so look for the same tileset in the map.
        if let Some(tile) = &mut template.tile {
            let same = self.tilesets.iter().find(|own| Arc::ptr_eq(&own.tileset, &tile.tileset));
            let in_map =
                same.or(self.tilesets.iter().find(|own| own.tileset.name == tile.tileset.name));
            tile.number = in_map.map(|own| i64::from(own.first_tile) + i64::from(tile.id));
        }
        self.templates.insert(path, template.clone());
        Ok(Some(template))
    }
}

impl Object {
    fn read(
        element: &Element,
        template: Option<Self>,
        tilesets: &[NumberedTileset],
    ) -> Result<Self, Fault> {
        let class = element.class();
        let inherited = template.unwrap_or_default();

        let mut properties = inherited.properties;
        properties.extend(properties::read(element)?);
        let own_tile = element.number("gid")?.and_then(|bits| find_tile(Cell(bits), tilesets));
        let mut object = Self {
            id: element.number("id")?.unwrap_or(0),
            name: element.get("name").map_or(inherited.name, str::to_owned),
            class: class.map_or(inherited.class, str::to_owned),
            x: element.number("x")?.unwrap_or(0.0),
            y: element.number("y")?.unwrap_or(0.0),
            width: element.number("width")?.unwrap_or(inherited.width),
            height: element.number("height")?.unwrap_or(inherited.height),
            rotation: element.number("rotation")?.unwrap_or(inherited.rotation),
            hidden: element.flag("visible")?.map_or(inherited.hidden, |visible| !visible),
            shape: read_shape(element)?.unwrap_or(inherited.shape),
            tile: own_tile.or(inherited.tile),
            properties,
        };
        if matches!(object.shape, Shape::Point | Shape::Polyline(_) | Shape::Polygon(_)) {
            object.width = 0.0;
            object.height = 0.0;
        }
        Ok(object)
    }

    /// About the memory that it takes as a table.
    fn size(&self) -> usize {
        let mut size = OBJECT_BYTES + self.name.len() + self.class.len();
        size += properties::size(&self.properties);
        size += match &self.shape {
            Shape::Polyline(points) | Shape::Polygon(points) => points.len() * POINT_BYTES,
            Shape::Text(text) => text.len(),
            _ => 0,
        };
        if let Some(ObjectTile { tileset, id, .. }) = &self.tile {
            size += tileset
                .sheet
                .tiles
                .get(*id as usize)
                .map_or(0, |tile| properties::value_size(&tile.properties));
        }
        size
    }

    fn into_value(self, layer: &Layer) -> Value {
        let mut fields = Properties::new();
        let mut set = |name: &str, value| fields.insert(name.to_owned(), value);

        let mut shape_name = self.shape.name();
        match &self.shape {
            Shape::Polyline(points) | Shape::Polygon(points) => {
                set("points", Value::List(points.iter().map(point_value).collect()));
            }
            Shape::Text(text) => {
                set("text", Value::Text(text.clone()));
            }
            _ => {}
        }

        if let Some(tile) = self.tile {
            shape_name = "tile";
            set("tile", tile.number.map_or(Value::Nil, Value::Int));
            set("flip_x", Value::Bool(tile.flip_x));
            set("flip_y", Value::Bool(tile.flip_y));
        }

        set("id", Value::Int(self.id.into()));
        set("name", Value::Text(self.name));
        set("class", Value::Text(self.class));
        set("layer", Value::Text(layer.name.clone()));
        set("shape", Value::Text(shape_name.to_owned()));
        set("x", number(self.x));
        set("y", number(self.y));
        set("width", number(self.width));
        set("height", number(self.height));
        set("angle", Value::number(f64::from(self.rotation).to_radians()));
        set("visible", Value::Bool(!self.hidden));
        set("properties", properties::table(self.properties, ""));
        properties::table(fields, "")
    }

    /// Gives a tile object its tile's size, class and properties, unless it has its own, and moves
    /// its position from the `anchor` to its top left.
    fn inherit_from_tile(
        &mut self,
        ObjectTile { tileset, id, .. }: &ObjectTile,
        anchor: (f32, f32),
    ) {
        if let Some(tile) = tileset.sheet.tiles.get(*id as usize)
            && (self.width, self.height) == (0.0, 0.0)
        {
            self.width = tile.size.0 as f32;
            self.height = tile.size.1 as f32;
        }
        self.x -= anchor.0 * self.width;
        self.y -= anchor.1 * self.height;

        let Some(tile) = tileset.inherited.get(id) else { return };
        if self.class.is_empty() {
            self.class = tile.class.clone();
        }
        for (name, value) in &tile.properties {
            self.properties.entry(name.clone()).or_insert_with(|| value.clone());
        }
    }
}

impl Shape {
    fn name(&self) -> &'static str {
        match self {
            Self::Rect => "rect",
            Self::Ellipse => "ellipse",
            Self::Capsule => "capsule",
            Self::Point => "point",
            Self::Polyline(_) => "polyline",
            Self::Polygon(_) => "polygon",
            Self::Text(_) => "text",
        }
    }
}

/// The shape that an object names. With none, it has its template's or is a rectangle.
fn read_shape(object: &Element) -> Result<Option<Shape>, Fault> {
    let mut shape = None;
    for child in &object.children {
        shape = Some(match child.name.as_str() {
            "ellipse" => Shape::Ellipse,
            "capsule" => Shape::Capsule,
            "point" => Shape::Point,
            "polyline" => Shape::Polyline(read_points(child)?),
            "polygon" => Shape::Polygon(read_points(child)?),
            "text" => Shape::Text(child.text.clone()),
            _ => continue,
        });
    }
    Ok(shape)
}

/// Points that are written as in `points="0,0 8,0 8,4.5"`.
fn read_points(shape: &Element) -> Result<Vec<(f32, f32)>, Fault> {
    let parse = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        Some((x.parse().ok()?, y.parse().ok()?))
    };
    let mut points = Vec::new();
    for pair in shape.get("points").unwrap_or_default().split_whitespace() {
        let Some(point) = parse(pair) else {
            return Err(shape.fault(format!("\"{pair:.40}\" is not a point")));
        };
        points.push(point);
    }
    Ok(points)
}

fn point_value(&(x, y): &(f32, f32)) -> Value {
    let field = |name: &str, value| (Value::Text(name.to_owned()), number(value));
    Value::Table(vec![field("x", x), field("y", y)])
}

fn find_tile(cell: Cell, tilesets: &[NumberedTileset]) -> Option<ObjectTile> {
    let number = cell.tile();
    let owner =
        tilesets[..tilesets.partition_point(|tileset| tileset.first_tile <= number)].last()?;
    let [flip_x, flip_y, _] = cell.flips();
    Some(ObjectTile {
        tileset: owner.tileset.clone(),
        id: number - owner.first_tile,
        number: Some(number.into()),
        flip_x,
        flip_y,
    })
}
