//! Tilesets, and the tiles that they give a map.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use cartwheel_core::Fault;
use cartwheel_core::gfx::{Picture, TileSource};
use cartwheel_sdk::gfx::{MAX_IMAGE_SIDE, Rect};

use super::budget::TILE_LIMIT;
use super::element::Element;
use super::properties::{self, Properties};
use super::sources::Sources;

/// The most tilesets in a map. Each tile object looks through them all.
const TILESET_LIMIT: usize = 4096;
/// About the memory that a tile's record and a step of its animation take.
const TILE_BYTES: usize = 128;
const STEP_BYTES: usize = 8;

/// A tileset as its file describes it. Its pictures are not loaded yet.
pub struct Tileset {
    pub name: String,
    pub tile_width: i32,
    pub tile_height: i32,
    /// The point of a tile object that its position names, as shares of its width and height.
    pub anchor: (f32, f32),
    /// The tiles that have more to them than a place in the sheet, by their id.
    pub tiles: BTreeMap<u32, Tile>,
    /// The `<tileset>`, without those tiles.
    element: Element,
}

pub struct Tile {
    pub class: String,
    pub properties: Properties,
    /// The id of each tile that is shown in its place, and for how many milliseconds.
    animation: Vec<(u32, u32)>,
    element: Element,
}

/// A tileset in a map, which numbers its tiles from `first_tile` on.
pub struct NumberedTileset {
    pub first_tile: u32,
    pub tileset: Rc<Tileset>,
}

/// The tilesets that have files of their own, by path. Many templates may share one.
pub type TilesetFiles = BTreeMap<String, Rc<Tileset>>;

/// Takes the `<tileset>` elements out of a map or template, and reads them.
pub fn take_all(
    owner: &mut Element,
    files: &mut TilesetFiles,
    sources: &mut Sources,
) -> Result<Vec<NumberedTileset>, Fault> {
    let mut tilesets = Vec::new();
    for element in owner.children.extract_if(.., |child| child.name == "tileset") {
        if tilesets.len() == TILESET_LIMIT {
            return Err(element.fault(format!("there are more than {TILESET_LIMIT} tilesets")));
        }
        let first_tile = element.within("firstgid", 1..=TILE_LIMIT)? as u32;
        let tileset = match element.get("source") {
            None => Rc::new(Tileset::read(element)?),
            Some(source) => {
                let path = element.resolve(source)?;
                if !files.contains_key(&path) {
                    let root = sources.read(&path, "tileset", Some(&element))?;
                    files.insert(path.clone(), Rc::new(Tileset::read(root)?));
                }
                files[&path].clone()
            }
        };
        tilesets.push(NumberedTileset { first_tile, tileset });
    }
    Ok(tilesets)
}

impl Tileset {
    fn read(mut element: Element) -> Result<Self, Fault> {
        element.refuse_unless("tilerendersize", &["tile"], "scaling tiles to the grid")?;
        let mut tiles = BTreeMap::new();
        for tile in element.children.extract_if(.., |child| child.name == "tile") {
            tiles.insert(tile.required("id")?, Tile::read(tile)?);
        }
        // A collection of images gives the size of its largest tile, which is 0 if it is empty.
        let smallest = if element.child("image").is_some() { 1 } else { 0 };
        Ok(Self {
            name: element.get("name").unwrap_or_default().to_owned(),
            tile_width: element.within("tilewidth", smallest..=MAX_IMAGE_SIDE)?,
            tile_height: element.within("tileheight", smallest..=MAX_IMAGE_SIDE)?,
            anchor: read_anchor(&element)?,
            tiles,
            element,
        })
    }
}

fn read_anchor(tileset: &Element) -> Result<(f32, f32), Fault> {
    Ok(match tileset.get("objectalignment").unwrap_or("unspecified") {
        "topleft" => (0.0, 0.0),
        "top" => (0.5, 0.0),
        "topright" => (1.0, 0.0),
        "left" => (0.0, 0.5),
        "center" => (0.5, 0.5),
        "right" => (1.0, 0.5),
        "bottomleft" | "unspecified" => (0.0, 1.0),
        "bottom" => (0.5, 1.0),
        "bottomright" => (1.0, 1.0),
        _ => return Err(tileset.bad_attribute("objectalignment")),
    })
}

impl Tile {
    fn read(element: Element) -> Result<Self, Fault> {
        let mut animation = Vec::new();
        if let Some(frames) = element.child("animation") {
            for frame in frames.children_named("frame") {
                animation.push((frame.required("tileid")?, frame.required("duration")?));
            }
        }
        Ok(Self {
            class: element.class().unwrap_or_default().to_owned(),
            properties: properties::read(&element)?,
            animation,
            element,
        })
    }

    /// About the memory that a copy of its class, properties and animation takes.
    pub fn size(&self) -> usize {
        self.class.len() + properties::size(&self.properties) + self.animation.len() * STEP_BYTES
    }

    /// The tile's own picture and the part of it to show, if it is one of a collection of images.
    fn own_part(&self, sources: &mut Sources) -> Result<Option<(Arc<Picture>, Rect)>, Fault> {
        let Some(image) = self.element.child("image") else { return Ok(None) };
        let picture = sources.picture(image)?;
        let whole_width = image.number("width")?.unwrap_or(picture.width());
        let whole_height = image.number("height")?.unwrap_or(picture.height());
        let part = Rect {
            x: self.element.number("x")?.unwrap_or(0),
            y: self.element.number("y")?.unwrap_or(0),
            width: self.element.number("width")?.unwrap_or(whole_width),
            height: self.element.number("height")?.unwrap_or(whole_height),
        };
        Ok(Some((picture, part)))
    }
}

/// One picture that is cut into rows of tiles.
struct Sheet {
    picture: Arc<Picture>,
    tile_width: i32,
    tile_height: i32,
    margin: u32,
    spacing: u32,
    columns: u32,
    tile_count: u32,
}

impl Sheet {
    /// The tileset's sheet, unless it is a collection of images.
    fn load(tileset: &Tileset, sources: &mut Sources) -> Result<Option<Self>, Fault> {
        let Tileset { element, tile_width, tile_height, .. } = tileset;
        let Some(image) = element.child("image") else { return Ok(None) };
        let picture = sources.picture(image)?;
        let margin: u32 = element.number("margin")?.unwrap_or(0);
        let spacing: u32 = element.number("spacing")?.unwrap_or(0);

        // Older versions of Tiled do not write the counts, and work them out like this. The cells
        // were numbered for the width that the file notes, even if the picture has grown since.
        let tiles_along = |length: i32, tile: i32| {
            let room = i64::from(length) - i64::from(margin) + i64::from(spacing);
            (room / (i64::from(tile) + i64::from(spacing))).max(0) as u32
        };
        let noted_width = image.number("width")?.filter(|&width| width > 0);
        let width = noted_width.unwrap_or(picture.width());
        let columns = element.number("columns")?.unwrap_or(tiles_along(width, *tile_width)).max(1);
        let rows = tiles_along(picture.height(), *tile_height);
        let tile_count = element.number("tilecount")?.unwrap_or(columns.saturating_mul(rows));

        Ok(Some(Self {
            picture,
            tile_width: *tile_width,
            tile_height: *tile_height,
            margin,
            spacing,
            columns,
            tile_count,
        }))
    }

    fn part(&self, id: u32) -> (Arc<Picture>, Rect) {
        let start = |index: u32, size: i32| {
            let step = size as u64 + u64::from(self.spacing);
            let start = u64::from(index) * step + u64::from(self.margin);
            i32::try_from(start).unwrap_or(i32::MAX)
        };
        let part = Rect {
            x: start(id % self.columns, self.tile_width),
            y: start(id / self.columns, self.tile_height),
            width: self.tile_width,
            height: self.tile_height,
        };
        (self.picture.clone(), part)
    }
}

impl NumberedTileset {
    /// Loads the pictures, and puts each tile at its place in `tiles`, which starts at number 1.
    pub fn add_tiles(
        &self,
        tiles: &mut Vec<TileSource>,
        sources: &mut Sources,
    ) -> Result<(), Fault> {
        let tileset = &*self.tileset;
        let element = &tileset.element;
        let sheet = Sheet::load(tileset, sources)?;
        let offset = match element.child("tileoffset") {
            Some(offset) => (offset.number("x")?.unwrap_or(0), offset.number("y")?.unwrap_or(0)),
            None => (0, 0),
        };

        // A sheet's ids run from 0 with no gaps. A collection has only the ids that it lists.
        let sheet_count = sheet.as_ref().map_or(0, |sheet| sheet.tile_count);
        let listed = tileset.tiles.range(sheet_count..).map(|(&id, _)| id);
        for id in (0..sheet_count).chain(listed) {
            let number = self.number(id) as usize;
            if number > TILE_LIMIT as usize {
                return Err(element.fault(format!("tiles must be numbered from 1 to {TILE_LIMIT}")));
            }
            sources.budget.spend_bytes(element, TILE_BYTES)?;
            let mut source = TileSource { offset, ..TileSource::default() };
            if let Some(tile) = tileset.tiles.get(&id) {
                sources.budget.spend_bytes(element, tile.size())?;
                source.part = tile.own_part(sources)?;
                for &(id, duration) in &tile.animation {
                    source.animation.push((self.number(id), duration));
                }
                if !tile.properties.is_empty() || !tile.class.is_empty() {
                    source.properties = properties::table(tile.properties.clone(), &tile.class);
                }
            }
            if source.part.is_none() {
                source.part = sheet.as_ref().map(|sheet| sheet.part(id));
            }
            // A tile that its picture no longer holds is refused only where a layer uses it.
            source.part = source.part.filter(|(picture, part)| holds(picture, *part));

            if let Some((_, part)) = source.part {
                sources.budget.spend_pixels(element, part)?;
            }
            if tiles.len() < number {
                tiles.resize_with(number, TileSource::default);
            }
            tiles[number - 1] = source;
        }
        Ok(())
    }

    /// The map's number for the tile with this id.
    fn number(&self, id: u32) -> u32 {
        self.first_tile.saturating_add(id)
    }
}

fn holds(picture: &Picture, part: Rect) -> bool {
    let fits = |start: i32, size: i32, end: i32| start >= 0 && size > 0 && size <= end - start;
    fits(part.x, part.width, picture.width()) && fits(part.y, part.height, picture.height())
}
