//! Writes a tile layer's cells back, in the encoding and the chunks that the layer has.

use std::io::{self, Write};
use std::ops::Range;

use base64::prelude::{BASE64_STANDARD, Engine};
use cartwheel_core::Fault;
use cartwheel_sdk::gfx::{Grid, Rect};
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use quick_xml::Reader;
use quick_xml::events::Event;

use super::area::{cells_of, holds, overlap, union};
use super::budget::Budget;
use super::cells::{self, Chunk};
use super::element::{Element, Span};
use super::splices::Splices;

/// The side of the chunks that Tiled makes, unless the map says otherwise.
const CHUNK_SIDE: i32 = 16;

/// A change to one layer. `after` may cover more cells than `before`.
pub struct CellWriter<'a, 'text> {
    pub splices: &'a mut Splices<'text>,
    pub map: &'a Element,
    pub layer: &'a Element,
    pub before: &'a Grid,
    pub after: &'a Grid,
}

impl CellWriter<'_, '_> {
    pub fn write(&mut self) -> Result<(), Fault> {
        let chunks = cells::chunks(self.layer, self.map)?;
        let is_infinite = cells::is_infinite(self.map);
        let is_chunked = chunks.first().map_or(is_infinite, |first| first.holder.name == "chunk");
        if !is_chunked {
            return self.write_whole(&chunks);
        }
        if !is_infinite {
            self.grow()?;
        }
        for chunk in &chunks {
            if cells_of(chunk.area).any(|point| self.differs(point)) {
                self.rewrite(chunk, chunk.area)?;
            }
        }
        self.add_chunks(&chunks)
    }

    /// Writes a layer whose cells are in one piece, or that has none yet.
    fn write_whole(&mut self, chunks: &[Chunk]) -> Result<(), Fault> {
        let area = self.grow()?;
        for chunk in chunks {
            self.rewrite(chunk, area)?;
        }
        if chunks.is_empty() {
            self.add_to_data(&self.encode_new(area)?);
        }
        Ok(())
    }

    /// Makes the layer's size take in all the new cells, and gives its area.
    fn grow(&mut self) -> Result<Rect, Fault> {
        let old = cells::read_area(self.layer, self.map)?;
        let new = union(old, self.after.area());
        Budget::default().spend_cells(self.layer, new)?;
        let span = &self.layer.span;
        if (new.x, new.y) != (old.x, old.y) {
            self.splices.set(span, "x", new.x);
            self.splices.set(span, "y", new.y);
        }
        if new != old {
            self.splices.set(span, "width", new.width);
            self.splices.set(span, "height", new.height);
        }
        Ok(new)
    }

    fn differs(&self, (x, y): (i32, i32)) -> bool {
        self.before.get(x, y) != self.after.get(x, y)
    }

    /// Writes the changed cells of a chunk, which is to cover `area`.
    fn rewrite(&mut self, chunk: &Chunk, area: Rect) -> Result<(), Fault> {
        let old = cells::decode(chunk).map_err(|cause| chunk.holder.fault(cause))?;
        // The other cells come from the file, which may have bits and cells that the console leaves out.
        let cell = |(x, y)| {
            if self.differs((x, y)) || !holds(chunk.area, (x, y)) {
                return self.after.get(x, y).0;
            }
            let index = (y - chunk.area.y) * chunk.area.width + x - chunk.area.x;
            old.get(index as usize).copied().unwrap_or(0)
        };
        let new: Vec<u32> = cells_of(area).map(cell).collect();

        let encoding = chunk.data.get("encoding");
        let found = Content::find(self.splices.text, chunk);
        let is_one_each = found.cells.len() == new.len() && old.len() == new.len();
        if is_one_each && encoding != Some("base64") {
            for (index, span) in found.cells.iter().enumerate() {
                match encoding {
                    _ if old[index] == new[index] => {}
                    None => self.splices.set(span, "gid", new[index]),
                    Some(_) => self.splices.replace(span.whole.clone(), new[index].to_string()),
                }
            }
            return Ok(());
        }

        let encoded = encode(Some(chunk.data), &new, area.width);
        let mut encoded = encoded.map_err(|error| chunk.holder.fault(error.to_string()))?;
        let Some((first, last)) = found.cells.first().zip(found.cells.last()) else {
            self.splices.append(chunk.holder, &encoded);
            return Ok(());
        };
        if encoding.is_none() {
            encoded = encoded.replace('\n', &format!("\n{} ", self.splices.indent(chunk.holder)));
        }
        let range = first.whole.start..last.whole.end;
        let mut text = self.splices.adapted(encoded.trim_start());
        for other in found.others.into_iter().filter(|other| range.contains(&other.start)) {
            text += &self.splices.text[other];
        }
        self.splices.replace(range, text);
        Ok(())
    }

    /// Adds chunks for the changed cells that are in none.
    fn add_chunks(&mut self, chunks: &[Chunk]) -> Result<(), Fault> {
        let usual = Rect { x: 0, y: 0, width: CHUNK_SIDE, height: CHUNK_SIDE };
        let Rect { width, height, .. } = chunks.first().map_or(usual, |chunk| chunk.area);
        let starts = |start: i32, length: i32, step: i32| {
            (start - start.rem_euclid(step)..start + length).step_by(step as usize)
        };
        let all = self.after.area();
        let mut xml = String::new();
        for y in starts(all.y, all.height, height) {
            for x in starts(all.x, all.width, width) {
                let area = Rect { x, y, width, height };
                let mut left: Vec<_> =
                    cells_of(area).filter(|point| self.differs(*point)).collect();
                if left.is_empty() {
                    continue;
                }
                for chunk in chunks.iter().filter(|chunk| overlap(chunk.area, area)) {
                    left.retain(|point| !holds(chunk.area, *point));
                }
                if !left.is_empty() {
                    let size = format!("width=\"{width}\" height=\"{height}\"");
                    let cells = self.encode_new(area)?;
                    xml += &format!("<chunk x=\"{x}\" y=\"{y}\" {size}>\n{cells}\n</chunk>\n");
                }
            }
        }
        if !xml.is_empty() {
            self.add_to_data(&xml);
        }
        Ok(())
    }

    fn encode_new(&self, area: Rect) -> Result<String, Fault> {
        let cells: Vec<u32> = cells_of(area).map(|(x, y)| self.after.get(x, y).0).collect();
        let encoded = encode(self.layer.child("data"), &cells, area.width);
        encoded.map_err(|error| self.layer.fault(error.to_string()))
    }

    fn add_to_data(&mut self, xml: &str) {
        match self.layer.child("data") {
            Some(data) => self.splices.append(data, xml),
            None => {
                self.splices.append(self.layer, &format!("<data encoding=\"csv\">\n{xml}\n</data>"))
            }
        }
    }
}

/// Where things are inside a `<data>` or a `<chunk>`.
#[derive(Default)]
struct Content {
    /// Each number, each `<tile>`, or each run of base64.
    cells: Vec<Span>,
    /// Comments and unknown elements.
    others: Vec<Range<usize>>,
}

impl Content {
    fn find(text: &str, chunk: &Chunk) -> Self {
        let content = chunk.holder.span.content.clone();
        let mut reader = Reader::from_str(&text[content.clone()]);
        let place = |reader: &Reader<&[u8]>| content.start + reader.buffer_position() as usize;
        let mut found = Self::default();
        loop {
            let start = place(&reader);
            let event = reader.read_event();
            let end = place(&reader);
            if let Ok(Event::Start(tag)) = &event {
                // The whole file has been read once, so the end tag is there.
                _ = reader.read_to_end(tag.name());
            }
            let whole = start..place(&reader);
            match event {
                Ok(Event::Eof) | Err(_) => return found,
                Ok(Event::Text(_)) => found.add_words(text, whole),
                Ok(Event::CData(_)) => {
                    found.add_words(text, start + "<![CDATA[".len()..end - "]]>".len());
                }
                Ok(Event::Start(tag) | Event::Empty(tag))
                    if tag.local_name().into_inner() == "tile" =>
                {
                    found.cells.push(Span { whole, content: end..end });
                }
                Ok(_) => found.others.push(whole),
            }
        }
    }

    fn add_words(&mut self, text: &str, range: Range<usize>) {
        let mut at = range.start;
        for word in text[range].split([',', ' ', '\t', '\r', '\n']) {
            if !word.is_empty() {
                self.cells.push(Span { whole: at..at + word.len(), content: at..at });
            }
            at += word.len() + 1;
        }
    }
}

/// Rows of cells as lines of text, in the encoding that `data` names. With no `data` they are CSV.
fn encode(data: Option<&Element>, cells: &[u32], width: i32) -> io::Result<String> {
    let Some(data) = data.filter(|data| data.get("encoding") != Some("csv")) else {
        return Ok(csv(cells, width));
    };
    if data.get("encoding").is_none() {
        let element = |&cell: &u32| match cell {
            0 => "<tile/>".to_owned(),
            _ => format!("<tile gid=\"{cell}\"/>"),
        };
        return Ok(cells.iter().map(element).collect::<Vec<_>>().join("\n"));
    }
    let bytes: Vec<u8> = cells.iter().flat_map(|cell| cell.to_le_bytes()).collect();
    let packed = match data.get("compression") {
        None | Some("") => bytes,
        Some("zlib") => {
            let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
            encoder.write_all(&bytes)?;
            encoder.finish()?
        }
        Some("gzip") => {
            let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
            encoder.write_all(&bytes)?;
            encoder.finish()?
        }
        #[cfg(feature = "large-decoders")]
        Some("zstd") => zstd::bulk::compress(&bytes, zstd::DEFAULT_COMPRESSION_LEVEL)?,
        Some(other) => {
            return Err(io::Error::other(format!("the compression \"{other}\" is not supported")));
        }
    };
    Ok(format!(" {}", BASE64_STANDARD.encode(packed)))
}

pub fn csv(cells: &[u32], width: i32) -> String {
    let line = |row: &[u32]| row.iter().map(u32::to_string).collect::<Vec<_>>().join(",");
    cells.chunks(width.max(1) as usize).map(line).collect::<Vec<_>>().join(",\n")
}
