//! Orthogonal Tiled maps, as Tiled's "TMX Map Format" describes them.
//!
//! `xml` reads each file into a tree of elements, and is the only module that knows the syntax. The
//! others turn those elements into a [`MapFile`].

mod budget;
mod cells;
mod element;
mod objects;
mod properties;
mod sources;
mod tilesets;
mod xml;

use std::sync::Arc;

use cartwheel_core::gfx::{Art, Layer, MapFile};
use cartwheel_core::{Fault, Files};
use cartwheel_sdk::gfx::MAX_IMAGE_SIDE;

use element::Element;
use objects::ObjectReader;
use sources::Sources;
use tilesets::TilesetFiles;

/// The map at `path` in `files`. Its pictures come from `art`.
pub(super) fn load(files: &Files, art: &dyn Art, path: &str) -> Result<MapFile, Fault> {
    let mut sources = Sources::new(files, art);
    let mut root = sources.read(path, "map", None)?;
    root.refuse_unless("orientation", &["orthogonal"], "a map that is not orthogonal")?;
    let cell_width = root.within("tilewidth", 1..=MAX_IMAGE_SIDE)?;
    let cell_height = root.within("tileheight", 1..=MAX_IMAGE_SIDE)?;
    let mut map = MapFile {
        area: cells::map_area(&root, &mut sources.budget)?,
        cell: (cell_width, cell_height),
        parallax_origin: [
            root.number("parallaxoriginx")?.unwrap_or(0.0),
            root.number("parallaxoriginy")?.unwrap_or(0.0),
        ],
        properties: properties::table(properties::read(&root)?, ""),
        ..MapFile::default()
    };

    let mut tileset_files = TilesetFiles::new();
    let tilesets = tilesets::take_all(&mut root, &mut tileset_files, &mut sources)?;
    for tileset in &tilesets {
        tileset.add_tiles(&mut map.tiles, &mut sources)?;
    }
    check_render_order(&root, &map)?;

    let mut layers = LayerReader {
        map: &mut map,
        is_infinite: cells::is_infinite(&root),
        objects: ObjectReader::new(tilesets, tileset_files),
        sources: &mut sources,
    };
    layers.read_all(&root, None)?;
    map.digest = sources.digest;
    Ok(map)
}

/// Maps are always drawn right-down. The order shows only where tiles can overlap.
fn check_render_order(root: &Element, map: &MapFile) -> Result<(), Fault> {
    let order = root.get("renderorder").unwrap_or("right-down");
    let mut parts = map.tiles.iter().filter_map(|tile| tile.part.as_ref());
    if order != "right-down" && parts.any(|(_, part)| (part.width, part.height) != map.cell) {
        let cause = format!("render order {order} is not supported for tiles larger than a cell");
        return Err(root.fault(cause));
    }
    Ok(())
}

/// Adds layers to a map that has its area and its tiles.
struct LayerReader<'a, 'files> {
    map: &'a mut MapFile,
    is_infinite: bool,
    objects: ObjectReader,
    sources: &'a mut Sources<'files>,
}

impl LayerReader<'_, '_> {
    /// Reads the layers in `parent`, which is the map or else the layer with the index `group`.
    fn read_all(&mut self, parent: &Element, group: Option<usize>) -> Result<(), Fault> {
        for element in &parent.children {
            let kind = element.name.as_str();
            if !matches!(kind, "layer" | "objectgroup" | "imagelayer" | "group") {
                continue;
            }
            // Objects are never drawn, so it does not matter how their layer would look.
            if kind != "objectgroup" {
                check_appearance(element)?;
            }

            let mut layer = self.read_common(element, group)?;
            match kind {
                "layer" => self.read_cells(element, &mut layer)?,
                "objectgroup" => self.read_objects(element, &mut layer)?,
                "imagelayer" => self.read_image(element, &mut layer)?,
                _ => {}
            }
            self.map.layers.push(layer);
            if kind == "group" {
                self.read_all(element, Some(self.map.layers.len() - 1))?;
            }
        }
        Ok(())
    }

    /// What every kind of layer has.
    fn read_common(&self, element: &Element, group: Option<usize>) -> Result<Layer, Fault> {
        // Offsets add up through groups, and parallax factors multiply.
        let outer = group.map(|index| &self.map.layers[index]);
        let outer_offset = outer.map_or((0, 0), |outer| outer.offset);
        let outer_lag = outer.map_or([0.0; 2], |outer| outer.lag);
        let offset = |name, outer: i32| -> Result<i32, Fault> {
            let own: f32 = element.number(name)?.unwrap_or(0.0);
            Ok(outer.saturating_add(own.round() as i32))
        };
        let lag = |name, outer: f64| -> Result<f64, Fault> {
            let factor: f32 = element.number(name)?.unwrap_or(1.0);
            Ok(1.0 - (1.0 - outer) * f64::from(factor))
        };
        let class = element.class().unwrap_or_default();
        Ok(Layer {
            name: element.get("name").unwrap_or_default().to_owned(),
            group,
            visible: element.flag("visible")?.unwrap_or(true),
            offset: (offset("offsetx", outer_offset.0)?, offset("offsety", outer_offset.1)?),
            lag: [lag("parallaxx", outer_lag[0])?, lag("parallaxy", outer_lag[1])?],
            properties: properties::table(properties::read(element)?, class),
            ..Layer::default()
        })
    }

    fn read_cells(&self, element: &Element, layer: &mut Layer) -> Result<(), Fault> {
        let grid = cells::grid(element, self.map.area, self.is_infinite, &self.map.tiles)?;
        layer.grid = Some(Arc::new(grid));
        Ok(())
    }

    fn read_objects(&mut self, element: &Element, layer: &mut Layer) -> Result<(), Fault> {
        for object in element.children_named("object") {
            let object = self.objects.read(object, layer, self.sources)?;
            layer.objects.push(object);
        }
        Ok(())
    }

    fn read_image(&mut self, element: &Element, layer: &mut Layer) -> Result<(), Fault> {
        layer.repeats =
            [element.flag("repeatx")?.unwrap_or(false), element.flag("repeaty")?.unwrap_or(false)];
        // A layer with no picture yet may be saved with an empty source.
        if let Some(image) = element.child("image")
            && image.get("source") != Some("")
        {
            let picture = self.sources.picture(image)?;
            self.sources.budget.spend_pixels(image, picture.bounds())?;
            layer.picture = Some(picture);
        }
        Ok(())
    }
}

/// Refuses a layer that the console would draw differently from Tiled.
fn check_appearance(layer: &Element) -> Result<(), Fault> {
    if layer.number::<f64>("opacity")?.is_some_and(|opacity| opacity != 1.0) {
        let mut fault = layer.unsupported("opacity", "layer opacity");
        fault.message.push_str("; set it to 1, and draw the layer under gfx.dither");
        return Err(fault);
    }
    layer.refuse_unless("tintcolor", &["#ffffff", "#ffffffff"], "a layer's tint")?;
    layer.refuse_unless("mode", &["normal"], "a blend mode")
}
