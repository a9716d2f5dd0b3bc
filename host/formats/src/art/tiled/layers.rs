//! A map's layers: of tiles, of objects, of one picture, and groups of others.

use std::collections::BTreeSet;
use std::sync::Arc;

use cartwheel_core::Fault;
use cartwheel_core::gfx::{Layer, MapFile, tinted};
use cartwheel_sdk::gfx::Formula;

use super::element::{Element, parse_color};
use super::objects::ObjectReader;
use super::sources::Sources;
use super::{cells, properties, tilesets};
use crate::art::blend::BlendMode;

const WHITE: u32 = 0xFF_FFFF;
const MODES: [(&str, BlendMode); 12] = [
    ("add", BlendMode::Addition),
    ("multiply", BlendMode::Multiply),
    ("screen", BlendMode::Screen),
    ("overlay", BlendMode::Overlay),
    ("darken", BlendMode::Darken),
    ("lighten", BlendMode::Lighten),
    ("color-dodge", BlendMode::ColorDodge),
    ("color-burn", BlendMode::ColorBurn),
    ("hard-light", BlendMode::HardLight),
    ("soft-light", BlendMode::SoftLight),
    ("difference", BlendMode::Difference),
    ("exclusion", BlendMode::Exclusion),
];

/// Adds layers to a map that has its area and its tilesets.
pub struct LayerReader<'a, 'library> {
    map: &'a mut MapFile,
    root: &'a Element,
    objects: &'a mut ObjectReader,
    sources: &'a mut Sources<'library>,
    /// Each tint and tile that the layers so far use together.
    tinted_tiles: BTreeSet<(u32, u32)>,
}

impl<'a, 'library> LayerReader<'a, 'library> {
    pub fn new(
        map: &'a mut MapFile,
        root: &'a Element,
        objects: &'a mut ObjectReader,
        sources: &'a mut Sources<'library>,
    ) -> Self {
        Self { map, root, objects, sources, tinted_tiles: BTreeSet::new() }
    }

    /// Reads the layers in `parent`, which is the map or else the layer with the index `group`.
    pub fn read_all(&mut self, parent: &Element, group: Option<usize>) -> Result<(), Fault> {
        for element in parent.children.iter().filter(|child| child.is_layer()) {
            let kind = element.name.as_str();
            let mut layer = self.read_common(element, group)?;
            match kind {
                "layer" => self.read_cells(element, &mut layer)?,
                "objectgroup" => {
                    layer.objects = self.objects.read_all(element, &layer, self.sources)?
                }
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
        // Offsets add up through groups. Parallax factors, opacity and tints multiply.
        let no_group = Layer { opacity: 1.0, tint: WHITE, ..Layer::default() };
        let outer = group.map_or(&no_group, |index| &self.map.layers[index]);
        let offset = |name, old_name, outer: i32| -> Result<i32, Fault> {
            let mut own: Option<f32> = element.number(name)?;
            // Before Tiled 0.15, an image layer had a position in place of an offset.
            if element.name == "imagelayer" && own.is_none() {
                own = element.number(old_name)?;
            }
            Ok(outer.saturating_add(own.unwrap_or(0.0).round() as i32))
        };
        let lag = |name, outer: f64| -> Result<f64, Fault> {
            let factor: f32 = element.number(name)?.unwrap_or(1.0);
            Ok(1.0 - (1.0 - outer) * f64::from(factor))
        };
        let (tint_alpha, tint) = match element.get("tintcolor") {
            None | Some("") => (u8::MAX, WHITE),
            Some(text) => parse_color(text).ok_or_else(|| element.bad_attribute("tintcolor"))?,
        };
        let opacity: f32 = element.number("opacity")?.unwrap_or(1.0);
        let opacity = if opacity < 1.0 { opacity.max(0.0) } else { 1.0 };

        let class = element.class().unwrap_or_default();
        Ok(Layer {
            name: element.get("name").unwrap_or_default().to_owned(),
            group,
            visible: element.flag("visible")?.unwrap_or(true),
            offset: (
                offset("offsetx", "x", outer.offset.0)?,
                offset("offsety", "y", outer.offset.1)?,
            ),
            lag: [lag("parallaxx", outer.lag[0])?, lag("parallaxy", outer.lag[1])?],
            opacity: outer.opacity * opacity * (f32::from(tint_alpha) / 255.0),
            tint: tinted(tint, outer.tint),
            formula: read_formula(element)?,
            properties: properties::table(properties::read(element)?, class),
            ..Layer::default()
        })
    }

    fn read_cells(&mut self, element: &Element, layer: &mut Layer) -> Result<(), Fault> {
        let grid = cells::grid(element, self.root, self.map)?;
        for &number in grid.counts().keys().filter(|&&number| number != 0) {
            let tile = self.map.tile(number).filter(|tile| tile.part.is_some());
            match tile.map(|tile| tile.size) {
                // A tinted tile is a copy of its own.
                Some(size)
                    if layer.tint != WHITE && self.tinted_tiles.insert((layer.tint, number)) =>
                {
                    self.sources.budget.spend_pixels(element, size)?;
                }
                Some(_) => {}
                None => {
                    let cause =
                        format!("the layer uses tile {number}, which no tileset's picture holds");
                    // Tiled opens a map whose picture has lost some tiles, and marks their cells.
                    if self.map.sheet_of(number).is_none() || number > self.map.last_tile() {
                        return Err(element.fault(cause));
                    }
                    self.map.missing_tile.get_or_insert(element.fault(cause));
                }
            }
        }
        layer.grid = Some(Arc::new(grid));
        Ok(())
    }

    fn read_image(&mut self, element: &Element, layer: &mut Layer) -> Result<(), Fault> {
        layer.repeats =
            [element.flag("repeatx")?.unwrap_or(false), element.flag("repeaty")?.unwrap_or(false)];
        if let Some(image) = element.image() {
            let sheet = tilesets::single(self.sources.picture(image)?);
            if self.sources.is_first_copy(sheet.digest, layer.tint) {
                self.sources.budget.spend_pixels(image, sheet.tiles[0].size)?;
            }
            layer.picture = Some(Arc::new(sheet));
        }
        Ok(())
    }
}

fn read_formula(layer: &Element) -> Result<Option<Formula>, Fault> {
    let Some(own) = layer.get("mode").filter(|mode| *mode != "normal") else { return Ok(None) };
    let mode = MODES.into_iter().find(|(name, _)| *name == own);
    let (name, mode) = mode.ok_or_else(|| layer.bad_attribute("mode"))?;
    Ok(mode.formula().map(|channel| Formula { name, channel }))
}
