//! Orthogonal Tiled maps. `survey` checks each file and takes out its cells, and the `tiled` crate
//! reads the rest.

mod cells;
mod objects;
mod survey;

use std::collections::BTreeMap;
use std::io::{self, Cursor};
use std::path::Path;
use std::sync::Arc;

use cartwheel_core::gfx::{Art, Layer, MapFile, Picture, TileSource};
use cartwheel_core::{Fault, Files};
use cartwheel_sdk::Value;
use cartwheel_sdk::gfx::{Grid, MAX_IMAGE_SIDE, Rect};
use tiled::{LayerType, Loader, RenderOrder, ResourceReader, Tileset};

use super::{Library, digest};
use survey::{Survey, TILE_LIMIT};

/// The most pixels in all of a map's tiles and image layers together.
const PIXEL_LIMIT: i64 = 2 * (MAX_IMAGE_SIDE as i64).pow(2);

pub(super) fn load(library: &Library, path: &str) -> Result<MapFile, Fault> {
    let source = Source {
        files: &library.files,
        map: path,
        reads: BTreeMap::new(),
        survey: None,
        fault: None,
    };
    let mut loader = Loader::with_reader(source);
    let loaded = loader.load_tmx_map(path);
    let (_, source) = loader.into_inner();
    let map = loaded
        .map_err(|error| source.fault.unwrap_or_else(|| Fault::in_file(path, error.to_string())))?;
    let survey = source.survey.unwrap_or_default();
    let (area, grids) = cells::grids(&survey, path)?;

    let texts: Vec<_> = source.reads.keys().map(|path| library.files.get(path)).collect();
    let cell = (map.tile_width as i32, map.tile_height as i32);
    let properties = objects::properties(&map.properties, "");
    let (parallax_origin, digest) = (survey.parallax_origin, digest(texts));
    let file = MapFile { area, cell, parallax_origin, properties, digest, ..MapFile::default() };
    let mut builder =
        Builder { library, path, file, grids: grids.into_iter(), pixels: 0, firsts: Vec::new() };
    for (tileset, &first) in map.tilesets().iter().zip(&survey.first_tiles) {
        builder.tileset(tileset, first)?;
    }
    for layer in map.layers() {
        builder.layer(layer, None)?;
    }

    let file = builder.file;
    cells::check_tiles(&survey, &file.tiles, path)?;
    let fits = |part: &Rect| (part.width, part.height) == cell;
    let overlaps =
        file.tiles.iter().any(|tile| tile.part.as_ref().is_some_and(|(_, part)| !fits(part)));
    if overlaps && map.render_order != RenderOrder::RightDown {
        let order = map.render_order;
        return Err(Fault::in_file(
            path,
            format!("render order {order} is not supported for tiles larger than a cell"),
        ));
    }
    Ok(file)
}

/// Gives the `tiled` crate the cart's files, and nothing else.
struct Source<'a> {
    files: &'a Files,
    map: &'a str,
    reads: BTreeMap<String, usize>,
    /// What was taken out of the map's own file.
    survey: Option<Survey>,
    fault: Option<Fault>,
}

impl Source<'_> {
    fn read(&mut self, path: &str) -> Result<String, Fault> {
        // The crate reads a file once for each way that its path is spelt, unless it is in a cycle.
        const SPELLINGS: usize = 8;
        let from_map = |cause: String| Fault::in_file(self.map, cause);
        let path = Files::normalise(path).map_err(from_map)?;
        let bytes = self.files.read(&path).map_err(from_map)?;
        let reads = self.reads.entry(path.clone()).or_default();
        *reads += 1;
        if *reads > SPELLINGS {
            return Err(Fault::in_file(path, "it refers to itself"));
        }
        let (survey, rest) = survey::survey(&path, &cartwheel_core::text::decode(&path, bytes)?)?;
        self.survey.get_or_insert(survey);
        Ok(rest)
    }
}

impl ResourceReader for Source<'_> {
    type Resource = Cursor<String>;
    type Error = io::Error;

    fn read_from(&mut self, path: &Path) -> io::Result<Self::Resource> {
        self.read(&path.to_string_lossy()).map(Cursor::new).map_err(|fault| {
            self.fault = Some(fault.clone());
            io::Error::other(fault)
        })
    }
}

struct Builder<'a> {
    library: &'a Library,
    path: &'a str,
    file: MapFile,
    /// The cells of the tile layers still to come.
    grids: std::vec::IntoIter<Grid>,
    pixels: i64,
    /// Each tileset's name and the number of its first tile.
    firsts: Vec<(String, u32)>,
}

impl Builder<'_> {
    fn fault(&self, cause: String) -> Fault {
        Fault::in_file(self.path, cause)
    }

    fn picture(&mut self, image: &tiled::Image) -> Result<Arc<Picture>, Fault> {
        let loaded = self.library.picture(&image.source.to_string_lossy(), None);
        let picture = loaded.map_err(|fault| {
            if fault.file.is_empty() { self.fault(fault.message) } else { fault }
        })?;
        self.file.digest = digest((self.file.digest, picture.digest()));
        let Some(key) = image.transparent_colour else { return Ok(picture) };
        let mut rgba = picture.to_rgba();
        for pixel in rgba.as_chunks_mut().0 {
            if *pixel == [key.red, key.green, key.blue, 0xFF] {
                *pixel = [0; 4];
            }
        }
        Ok(Arc::new(Picture::from_rgba(picture.width() as u32, &rgba, None)))
    }

    fn spend(&mut self, width: i32, height: i32) -> Result<(), Fault> {
        self.pixels += i64::from(width) * i64::from(height);
        if self.pixels > PIXEL_LIMIT {
            return Err(
                self.fault(format!("its tiles and images hold more than {PIXEL_LIMIT} pixels"))
            );
        }
        Ok(())
    }

    fn tileset(&mut self, tileset: &Tileset, first: u32) -> Result<(), Fault> {
        self.firsts.push((tileset.name.clone(), first));
        let sheet = tileset.image.as_ref().map(|image| self.picture(image)).transpose()?;
        let number = |id: u32| id.saturating_add(first);
        // The crate keeps tiles in a hash map, and the digest depends on their order.
        for (id, tile) in tileset.tiles().collect::<BTreeMap<_, _>>() {
            if !(1..=TILE_LIMIT).contains(&number(id)) {
                return Err(
                    self.fault(format!("its tiles must be numbered from 1 to {TILE_LIMIT}"))
                );
            }
            let part = match (&tile.image, &sheet) {
                (Some(image), _) => {
                    let picture = self.picture(image)?;
                    let whole = (0, 0, picture.width(), picture.height());
                    let (x, y, width, height) =
                        tile.image_rect.as_ref().map_or(whole, |r| (r.x, r.y, r.width, r.height));
                    Some((picture, Rect { x, y, width, height }))
                }
                (None, Some(sheet)) => Some((sheet.clone(), place_in_sheet(tileset, id))),
                (None, None) => None,
            };
            // A tile that its picture no longer holds is refused where a layer uses it.
            let part = part.filter(|(picture, part)| {
                let within =
                    |start: i32, size: i32, end: i32| start >= 0 && size > 0 && size <= end - start;
                within(part.x, part.width, picture.width())
                    && within(part.y, part.height, picture.height())
            });
            if let Some((_, part)) = part {
                self.spend(part.width, part.height)?;
            }
            let steps = tile.animation.iter().flatten();
            let is_bare = tile.properties.is_empty() && tile.user_type.is_empty();
            let (tiles, index) = (&mut self.file.tiles, number(id) as usize - 1);
            tiles.resize_with(tiles.len().max(index + 1), TileSource::default);
            tiles[index] = TileSource {
                part,
                offset: (tileset.offset_x, tileset.offset_y),
                animation: steps.map(|step| (number(step.tile_id), step.duration)).collect(),
                properties: if is_bare {
                    Value::Nil
                } else {
                    objects::properties(&tile.properties, &tile.user_type)
                },
            };
        }
        Ok(())
    }

    fn layer(&mut self, source: tiled::Layer, group: Option<usize>) -> Result<(), Fault> {
        let outer = group.map_or((0, 0), |index| self.file.layers[index].offset);
        let moved = |outer: i32, own: f32| outer.saturating_add(own.round() as i32);
        let [across, down] = group.map_or([0.0; 2], |index| self.file.layers[index].lag);
        let lag = |outer: f64, factor: f32| 1.0 - (1.0 - outer) * f64::from(factor);
        let mut layer = Layer {
            lag: [lag(across, source.parallax_x), lag(down, source.parallax_y)],
            name: source.name.clone(),
            group,
            visible: source.visible,
            offset: (moved(outer.0, source.offset_x), moved(outer.1, source.offset_y)),
            properties: objects::properties(&source.properties, &source.user_type),
            ..Layer::default()
        };
        match source.layer_type() {
            LayerType::Tiles(_) => layer.grid = self.grids.next().map(Arc::new),
            LayerType::Objects(list) => {
                let objects =
                    list.objects().map(|object| objects::object(&object, &layer, &self.firsts));
                layer.objects = objects.collect();
            }
            LayerType::Image(content) => {
                layer.repeats = [content.repeat_x, content.repeat_y];
                layer.picture =
                    content.image.as_ref().map(|image| self.picture(image)).transpose()?;
                if let Some(picture) = &layer.picture {
                    self.spend(picture.width(), picture.height())?;
                }
            }
            LayerType::Group(contents) => {
                let index = self.file.layers.len();
                self.file.layers.push(layer);
                return contents.layers().try_for_each(|inner| self.layer(inner, Some(index)));
            }
        }
        self.file.layers.push(layer);
        Ok(())
    }
}

fn place_in_sheet(tileset: &Tileset, id: u32) -> Rect {
    let start = |index: u32, size: u32| {
        let start = u64::from(index) * (u64::from(size) + u64::from(tileset.spacing))
            + u64::from(tileset.margin);
        i32::try_from(start).unwrap_or(i32::MAX)
    };
    let (columns, width, height) =
        (tileset.columns.max(1), tileset.tile_width, tileset.tile_height);
    Rect {
        x: start(id % columns, width),
        y: start(id / columns, height),
        width: width as i32,
        height: height as i32,
    }
}
