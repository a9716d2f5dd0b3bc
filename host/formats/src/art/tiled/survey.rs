//! A first pass over a Tiled file. It refuses, with a line number, what would be misdrawn or is too
//! large, and takes out the cells, which the `tiled` crate would unpack without bound.

use std::collections::BTreeMap;
use std::path::Path;

use cartwheel_core::{Fault, Files};
use cartwheel_sdk::gfx::{Cell, MAX_IMAGE_SIDE, Rect};
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::cells::{self, CELL_LIMIT};

/// The highest tile number.
pub const TILE_LIMIT: u32 = 1 << 18;
const DEPTH_LIMIT: usize = 32;

/// What the first pass took from a map.
#[derive(Default)]
pub struct Survey {
    /// The map's own width and height, or `None` if it is infinite.
    pub size: Option<(i32, i32)>,
    /// In pixels. The `tiled` crate does not read it.
    pub parallax_origin: [f64; 2],
    /// The number of each tileset's first tile.
    pub first_tiles: Vec<u32>,
    /// The cells of each tile layer, in the file's order.
    pub layers: Vec<Vec<Chunk>>,
}

/// A rectangle of cells: a whole layer, unless the map is infinite.
pub struct Chunk {
    pub line: u32,
    pub area: Rect,
    pub cells: Vec<Cell>,
}

/// An element's name and attributes.
struct Element {
    name: String,
    attributes: BTreeMap<String, String>,
}

impl Element {
    fn new(start: &BytesStart) -> Result<Self, quick_xml::Error> {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let attributes = start.attributes().map(|attribute| {
            let attribute = attribute?;
            Ok((text(attribute.key.0), text(&attribute.value)))
        });
        Ok(Self {
            name: text(start.name().0),
            attributes: attributes.collect::<Result<_, quick_xml::Error>>()?,
        })
    }

    fn get(&self, name: &str) -> Option<&str> {
        self.attributes.get(name).map(String::as_str)
    }

    /// A whole number within `min..=max`; `min` if it is not given and `min` is 0.
    fn number(&self, name: &str, min: i64, max: i64) -> Result<i64, String> {
        let text = self.get(name).unwrap_or(if min == 0 { "0" } else { "" });
        let number = text.parse().ok().filter(|number| (min..=max).contains(number));
        number.ok_or_else(|| {
            format!("{name} of <{}> must be from {min} to {max}, not \"{text}\"", self.name)
        })
    }

    fn area(&self) -> Result<Rect, String> {
        let limit = CELL_LIMIT as i64;
        let start = |name| self.get(name).map_or(Ok(0), |_| self.number(name, -limit, limit));
        let (width, height) = (self.number("width", 1, limit)?, self.number("height", 1, limit)?);
        Ok(Rect {
            x: start("x")? as i32,
            y: start("y")? as i32,
            width: width as i32,
            height: height as i32,
        })
    }

    /// Refuses a picture, tileset or template that lies outside the cart. `path` is this file's.
    fn check_source(&self, path: &str) -> Result<(), String> {
        let Some(source) = self.get("source").or(self.get("template")) else { return Ok(()) };
        let joined = Path::new(path).with_file_name(source);
        Files::normalise(&joined.to_string_lossy()).map(drop).map_err(|_| {
            format!("\"{source}\" is outside the cart; copy it in, and point Tiled at the copy")
        })
    }

    /// Refuses `feature` unless `attribute` is absent or has one of the `plain` values.
    fn allow(&self, attribute: &str, plain: &[&str], feature: &str) -> Result<(), String> {
        let same = |a: &str, b: &str| {
            a.eq_ignore_ascii_case(b) || a.parse::<f64>().is_ok_and(|a| b.parse() == Ok(a))
        };
        let Some(value) =
            self.get(attribute).filter(|value| !plain.iter().any(|plain| same(value, plain)))
        else {
            return Ok(());
        };
        let owner = self.get("name").map_or_else(String::new, |name| format!("\"{name}\": "));
        Err(format!("{owner}{feature} is not supported ({attribute}=\"{value}\")"))
    }
}

#[derive(Default)]
struct Walk {
    survey: Survey,
    open: Vec<Element>,
    /// The `<data>` or `<chunk>` being read, and its text so far.
    chunk: Option<(Chunk, String)>,
    cell_count: usize,
}

/// What `text` holds, and the text without its `<data>` elements.
pub fn survey(path: &str, text: &str) -> Result<(Survey, String), Fault> {
    if text.trim_start().starts_with('{') {
        return Err(Fault::in_file(
            path,
            "Tiled's JSON format is not supported; save it as TMX or TSX",
        ));
    }
    let mut reader = Reader::from_str(text);
    reader.expand_empty_elements(true);
    let (mut walk, mut rest, mut line) = (Walk::default(), String::new(), 1);
    loop {
        let (start, was_in_data) = (reader.buffer_position(), walk.is_in("data"));
        let at = |cause: String| Fault::at(path, line, cause);
        let bad_xml = |error: quick_xml::Error| at(format!("the XML is damaged: {error}"));
        match reader.read_event().map_err(bad_xml)? {
            Event::Start(start) => {
                let element = Element::new(&start).map_err(bad_xml)?;
                element.check_source(path).and_then(|()| walk.enter(element, line)).map_err(at)?
            }
            Event::End(_) => walk.leave().map_err(|(line, cause)| Fault::at(path, line, cause))?,
            Event::Text(text) => walk.text(&text),
            Event::CData(text) => walk.text(&text),
            Event::Eof => match walk.open.last() {
                Some(open) => return Err(at(format!("the file ends inside <{}>", open.name))),
                None => return Ok((walk.survey, rest)),
            },
            _ => {}
        }
        let read = text.get(start..reader.buffer_position()).unwrap_or_default();
        line += read.matches('\n').count() as u32;
        if !was_in_data && !walk.is_in("data") {
            rest.push_str(read);
        }
    }
}

impl Walk {
    fn is_in(&self, name: &str) -> bool {
        self.open.iter().any(|element| element.name == name)
    }

    fn enter(&mut self, element: Element, line: u32) -> Result<(), String> {
        if self.open.len() == DEPTH_LIMIT {
            return Err(format!("elements are nested more than {DEPTH_LIMIT} deep"));
        }
        let parent = self.open.last();
        let tile_size = || {
            let side = |name| element.number(name, 1, MAX_IMAGE_SIDE.into());
            side("tilewidth").and(side("tileheight"))
        };
        match (parent.map_or("", |parent| &parent.name), &*element.name) {
            ("", "map") => {
                element.allow("orientation", &["orthogonal"], "a map that is not orthogonal")?;
                tile_size()?;
                let origin = |name| element.get(name).and_then(|text| text.parse().ok());
                self.survey.parallax_origin =
                    ["parallaxoriginx", "parallaxoriginy"].map(|name| origin(name).unwrap_or(0.0));
                if element.get("infinite") != Some("1") {
                    self.survey.size = Some(element.area().map(|area| (area.width, area.height))?);
                }
            }
            (parent, "tileset") => {
                if parent == "map" {
                    self.survey
                        .first_tiles
                        .push(element.number("firstgid", 1, TILE_LIMIT.into())? as u32);
                }
                if element.get("source").is_none() {
                    element.allow("tilerendersize", &["tile"], "scaling tiles to the grid")?;
                    element.number("tilecount", 0, TILE_LIMIT.into()).and(tile_size())?;
                }
            }
            ("map" | "group", kind @ ("layer" | "group" | "imagelayer")) => {
                element.allow("opacity", &["1"], "layer opacity").map_err(|refusal| {
                    refusal + "; set it to 1, and draw the layer under gfx.dither"
                })?;
                element.allow("tintcolor", &["#ffffff", "#ffffffff"], "a layer's tint")?;
                element.allow("mode", &["normal"], "a blend mode")?;
                if kind == "layer" {
                    self.survey.layers.push(Vec::new());
                }
            }
            ("layer", "data") if self.survey.size.is_some() => {
                self.begin(parent.map_or_else(|| element.area(), Element::area)?, line)?;
            }
            ("data", "chunk") => self.begin(element.area()?, line)?,
            ("data" | "chunk", "tile") => {
                let cell = Cell(element.number("gid", 0, u32::MAX.into())? as u32);
                self.chunk.iter_mut().for_each(|(chunk, _)| chunk.cells.push(cell));
            }
            ("image", "data") => return Err("an embedded image is not supported".into()),
            ("template", "object") => {
                element.allow("template", &[], "a template made from a template")?
            }
            _ => {}
        }
        self.open.push(element);
        Ok(())
    }

    fn begin(&mut self, area: Rect, line: u32) -> Result<(), String> {
        self.cell_count += area.width as usize * area.height as usize;
        cells::check_count(self.cell_count)?;
        self.chunk = Some((Chunk { line, area, cells: Vec::new() }, String::new()));
        Ok(())
    }

    fn text(&mut self, bytes: &[u8]) {
        if let Some((_, text)) = &mut self.chunk {
            text.push_str(&String::from_utf8_lossy(bytes));
        }
    }

    fn leave(&mut self) -> Result<(), (u32, String)> {
        let ends_cells =
            self.open.last().is_some_and(|last| matches!(&*last.name, "data" | "chunk"));
        let data = self.open.iter().rfind(|element| element.name == "data");
        if let Some(data) = data
            && let Some((mut chunk, text)) = self.chunk.take_if(|_| ends_cells)
        {
            let decoded =
                cells::decode(&mut chunk, &text, data.get("encoding"), data.get("compression"));
            decoded.map_err(|cause| (chunk.line, cause))?;
            self.survey
                .layers
                .last_mut()
                .into_iter()
                .zip([chunk])
                .for_each(|(layer, chunk)| layer.push(chunk));
        }
        self.open.pop();
        Ok(())
    }
}
