//! Tilesets, and the tiles that they give a map.

use std::collections::BTreeMap;
use std::sync::Arc;

use cartwheel_core::Fault;
use cartwheel_core::common::digest;
use cartwheel_core::gfx::{Picture, TileSheet, TileSource};
use cartwheel_sdk::gfx::{Cell, MAX_IMAGE_SIDE, Rect};

use super::budget::too_many_tiles;
use super::element::Element;
use super::objects;
use super::properties::{self, Properties};
use super::sources::Sources;

/// The most tilesets in a map.
const TILESET_LIMIT: usize = 4096;

pub struct Tileset {
    pub name: String,
    /// The point of a tile object that its position names, as shares of its width and height. If
    /// there is none, it depends on the map.
    pub anchor: Option<(f32, f32)>,
    /// What tile objects inherit, by the ids of the tiles that have any.
    pub inherited: BTreeMap<u32, Inherited>,
    pub sheet: Arc<TileSheet>,
    /// A number that changes when it or its pictures do.
    pub digest: u64,
}

#[derive(Default)]
pub struct Inherited {
    pub class: String,
    pub properties: Properties,
}

/// A tileset in a map, which numbers its tiles from `first_tile` on.
pub struct NumberedTileset {
    pub first_tile: u32,
    pub tileset: Arc<Tileset>,
}

/// Takes the `<tileset>` elements out of a map or template, and reads them, in the order of their
/// numbers. `cell` is the size of the map's cells.
pub fn take_all(
    owner: &mut Element,
    cell: (i32, i32),
    sources: &mut Sources,
) -> Result<Vec<NumberedTileset>, Fault> {
    let mut tilesets = Vec::new();
    for mut element in owner.children.extract_if(.., |child| child.name == "tileset") {
        if tilesets.len() == TILESET_LIMIT {
            return Err(element.fault(format!("there are more than {TILESET_LIMIT} tilesets")));
        }
        let first_tile = element.within("firstgid", 1..=Cell::TILE_LIMIT as i32)? as u32;
        let tileset = match element.get("source").filter(|source| !source.is_empty()) {
            Some(source) => {
                let path = element.resolve(source)?;
                sources.tileset(digest((&path, cell)), |sources| {
                    read(&sources.read(&path, "tileset", Some(&element))?, cell, sources)
                })?
            }
            None => {
                // Maps in one folder often embed the same tileset, each under numbers of its own.
                element.attributes.retain(|(name, _)| name != "firstgid");
                let key = digest((element.resolve(".")?, &element, cell));
                sources.tileset(key, |sources| read(&element, cell, sources))?
            }
        };
        if first_tile - 1 + tileset.sheet.tiles.len() as u32 > Cell::TILE_LIMIT {
            return Err(too_many_tiles(&element));
        }
        tilesets.push(NumberedTileset { first_tile, tileset });
    }
    tilesets.sort_by_key(|tileset| tileset.first_tile);
    Ok(tilesets)
}

/// A sheet whose only tile is a whole picture.
pub fn single(picture: Arc<Picture>) -> TileSheet {
    let part = first_frame(&picture);
    let size = (part.width, part.height);
    finish(vec![TileSource { part: Some((0, part)), size, ..TileSource::default() }], vec![picture])
}

fn finish(tiles: Vec<TileSource>, pictures: Vec<Arc<Picture>>) -> TileSheet {
    let parts: Vec<_> = tiles.iter().map(|tile| (tile.part, tile.size)).collect();
    let contents: Vec<_> = pictures.iter().map(|picture| picture.digest()).collect();
    TileSheet { tiles, pictures, digest: digest((parts, contents)) }
}

fn first_frame(picture: &Picture) -> Rect {
    let frames = picture.animation().map_or(1, |animation| animation.durations.len() as i32);
    Rect { height: picture.height() / frames, ..picture.bounds() }
}

fn read(element: &Element, cell: (i32, i32), sources: &mut Sources) -> Result<Tileset, Fault> {
    let mut tiles = Vec::new();
    let mut pictures = Pictures::default();
    if let Some(image) = element.image() {
        let picture = sources.picture(image)?;
        tiles = cut_up(element, &picture, sources)?;
        pictures.index_of(picture);
        // The picture may have shrunk since the file counted its tiles.
        let noted = element.number("tilecount")?.filter(|&count| count < Cell::TILE_LIMIT as usize);
        let lost = noted.unwrap_or(0usize).saturating_sub(tiles.len());
        sources.budget.spend_tiles(element, lost)?;
        tiles.resize_with(tiles.len() + lost, TileSource::default);
    }

    let mut inherited = BTreeMap::<u32, Inherited>::new();
    for own in element.children_named("tile") {
        let id: u32 = own.required("id")?;
        let mut animation = Vec::new();
        for frame in own.child("animation").iter().flat_map(|list| list.children_named("frame")) {
            animation.push((frame.required("tileid")?, frame.required("duration")?));
        }
        // A collection of images may skip ids, and a sheet may have lost the tiles that these name.
        let highest = animation.iter().map(|step| step.0).fold(id, u32::max);
        let more = (highest.min(Cell::TILE_LIMIT) as usize + 1).saturating_sub(tiles.len());
        sources.budget.spend_tiles(own, more)?;
        if highest >= Cell::TILE_LIMIT {
            return Err(too_many_tiles(own));
        }
        tiles.resize_with(tiles.len() + more, TileSource::default);

        let tile = &mut tiles[id as usize];
        tile.animation.extend(animation);
        if let Some(image) = own.image() {
            let picture = sources.picture(image)?;
            tile.part = own_part(own, &picture)?.map(|part| (pictures.index_of(picture), part));
        }
        let inherited = inherited.entry(id).or_default();
        inherited.class += own.class().unwrap_or_default();
        inherited.properties.extend(properties::read(own)?);
    }

    let offset = match element.child("tileoffset") {
        Some(offset) => (offset.number("x")?.unwrap_or(0), offset.number("y")?.unwrap_or(0)),
        None => (0, 0),
    };
    for tile in &mut tiles {
        place(tile, element, cell, offset);
        sources.budget.spend_pixels(element, tile.size)?;
    }
    for (&id, Inherited { class, properties }) in &inherited {
        if !properties.is_empty() || !class.is_empty() {
            tiles[id as usize].properties = properties::table(properties.clone(), class);
        }
    }
    for own in element.children_named("tile") {
        if let Some(shapes) = own.child("objectgroup") {
            let tile = &mut tiles[own.required::<usize>("id")?];
            tile.shapes = objects::read_shapes(shapes, tile, element, sources)?;
        }
    }

    Ok(Tileset {
        name: element.get("name").unwrap_or_default().to_owned(),
        anchor: read_anchor(element)?,
        inherited,
        sheet: Arc::new(finish(tiles, pictures.list)),
        digest: digest((element, sources.digest)),
    })
}

/// A tileset's pictures, each once.
#[derive(Default)]
struct Pictures {
    list: Vec<Arc<Picture>>,
    indexes: BTreeMap<u64, usize>,
}

impl Pictures {
    fn index_of(&mut self, picture: Arc<Picture>) -> usize {
        *self.indexes.entry(picture.digest()).or_insert_with(|| {
            self.list.push(picture);
            self.list.len() - 1
        })
    }
}

/// The tiles of a sheet. As in Tiled, the picture decides how many there are, whatever the file notes.
fn cut_up(
    tileset: &Element,
    picture: &Picture,
    sources: &mut Sources,
) -> Result<Vec<TileSource>, Fault> {
    let width = tileset.within("tilewidth", 1..=MAX_IMAGE_SIDE)?;
    let height = tileset.within("tileheight", 1..=MAX_IMAGE_SIDE)?;
    let margin = tileset.number::<u16>("margin")?.map_or(0, i32::from);
    let spacing = tileset.number::<u16>("spacing")?.map_or(0, i32::from);
    let starts =
        |length: i32, tile: i32| (margin..length - tile + 1).step_by((tile + spacing) as usize);
    let (columns, rows) = (starts(picture.width(), width), starts(picture.height(), height));
    sources.budget.spend_tiles(tileset, columns.len() * rows.len())?;

    let mut tiles = Vec::new();
    for y in rows {
        for x in columns.clone() {
            let part = Some((0, Rect { x, y, width, height }));
            tiles.push(TileSource { part, ..TileSource::default() });
        }
    }
    Ok(tiles)
}

/// The part of its own picture that a tile of a collection shows, if the picture still holds it.
fn own_part(tile: &Element, picture: &Picture) -> Result<Option<Rect>, Fault> {
    let whole = first_frame(picture);
    let part = Rect {
        x: tile.number("x")?.unwrap_or(0),
        y: tile.number("y")?.unwrap_or(0),
        width: tile.number("width")?.unwrap_or(whole.width),
        height: tile.number("height")?.unwrap_or(whole.height),
    };
    let fits = |start: i32, size: i32, end: i32| start >= 0 && size > 0 && size <= end - start;
    let is_held = fits(part.x, part.width, whole.width) && fits(part.y, part.height, whole.height);
    Ok(is_held.then_some(part))
}

/// Gives a tile the size that it is drawn at, and its offset from its cell.
fn place(tile: &mut TileSource, tileset: &Element, cell: (i32, i32), offset: (i32, i32)) {
    let Some((_, part)) = tile.part else { return };
    tile.size = (part.width, part.height);
    tile.offset = offset;
    if tileset.get("tilerendersize") != Some("grid") {
        return;
    }
    let mut scale = (cell.0 as f32 / part.width as f32, cell.1 as f32 / part.height as f32);
    if tileset.get("fillmode") == Some("preserve-aspect-fit") {
        scale = (scale.0.min(scale.1), scale.0.min(scale.1));
    }
    let scaled = |length: i32, scale: f32| (length as f32 * scale).round() as i32;
    tile.size = (scaled(part.width, scale.0).max(1), scaled(part.height, scale.1).max(1));
    // A tile that keeps its shape is centred in its cell.
    tile.offset = (
        scaled(offset.0, scale.0).saturating_add((cell.0 - tile.size.0) / 2),
        scaled(offset.1, scale.1).saturating_sub((cell.1 - tile.size.1) / 2),
    );
}

fn read_anchor(tileset: &Element) -> Result<Option<(f32, f32)>, Fault> {
    Ok(Some(match tileset.get("objectalignment").unwrap_or("unspecified") {
        "unspecified" => return Ok(None),
        "topleft" => (0.0, 0.0),
        "top" => (0.5, 0.0),
        "topright" => (1.0, 0.0),
        "left" => (0.0, 0.5),
        "center" => (0.5, 0.5),
        "right" => (1.0, 0.5),
        "bottomleft" => (0.0, 1.0),
        "bottom" => (0.5, 1.0),
        "bottomright" => (1.0, 1.0),
        _ => return Err(tileset.bad_attribute("objectalignment")),
    }))
}
