//! Aseprite files. `asefile` draws the frames, after a pass over the chunks has refused what it
//! would misdraw or allocate without bound.

use std::io::{self, Read};

use asefile::{AnimationDirection, AsepriteFile};
use cartwheel_core::gfx::{Animation, Direction, Picture, Tag};
use cartwheel_core::suggest_or_list;
use cartwheel_sdk::gfx::{Image, MAX_IMAGE_SIDE};
use flate2::read::ZlibDecoder;

use crate::guard::guarded;

const DAMAGED: &str = "the Aseprite file is damaged";
/// The most pixels in all frames together.
const FRAME_PIXELS: usize = (MAX_IMAGE_SIDE * MAX_IMAGE_SIDE) as usize;
/// The most pixels in all cels and tiles together.
const CEL_PIXELS: usize = 4 * FRAME_PIXELS;
const LAYER_LIMIT: usize = 1024;

const HEADER: usize = 128;
const FRAME_HEADER: usize = 16;
const CHUNK_HEADER: usize = 6;

const LAYER: usize = 0x2004;
const CEL: usize = 0x2005;
const COLOR_PROFILE: usize = 0x2007;
const EXTERNAL_FILES: usize = 0x2008;
const UNUSED: u16 = 0x2017;
const TAGS: usize = 0x2018;
const TILESET: usize = 0x2023;

pub(super) fn is_aseprite(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&[0xE0, 0xA5])
}

/// Every frame, top to bottom: of the visible layers, or of the layer or group named `only`.
pub(super) fn decode(bytes: &[u8], only: Option<&str>) -> Result<Picture, String> {
    let mut survey = Survey { bytes: bytes.to_vec(), ..Survey::default() };
    survey.walk()?;
    if let Some(name) = only {
        survey.show_only(name)?;
    }
    guarded(|| draw(&survey.bytes)).unwrap_or_else(|| Err(DAMAGED.into()))
}

fn draw(bytes: &[u8]) -> Result<Picture, String> {
    let file = AsepriteFile::read(bytes).map_err(|error| format!("cannot read it: {error}"))?;
    let frames = || (0..file.num_frames()).map(|index| file.frame(index));
    let tags = (0..file.num_tags()).map(|index| file.tag(index)).map(|tag| Tag {
        name: tag.name().into(),
        first: tag.from_frame() + 1,
        last: tag.to_frame() + 1,
        direction: match tag.animation_direction() {
            AnimationDirection::Forward => Direction::Forward,
            AnimationDirection::Reverse => Direction::Reverse,
            AnimationDirection::PingPong => Direction::PingPong,
        },
        repeats: tag.repeat().map_or(0, u32::from),
    });
    let durations = frames().map(|frame| frame.duration()).collect();
    let animation = Animation { durations, tags: tags.collect() };
    let rgba = frames().map(|frame| frame.image().into_raw()).collect::<Vec<_>>().concat();
    Ok(Picture::from_rgba(file.width() as u32, &rgba, Some(animation)))
}

/// The little-endian number of `size` bytes at `at`.
fn number(bytes: &[u8], at: usize, size: usize) -> Result<usize, String> {
    let field = bytes.get(at..at + size).ok_or(DAMAGED)?;
    Ok(field.iter().rev().fold(0, |number, &byte| number << 8 | usize::from(byte)))
}

/// The text at `at`, and where it ends.
fn text(bytes: &[u8], at: usize) -> Result<(String, usize), String> {
    let end = at + 2 + number(bytes, at, 2)?;
    Ok((String::from_utf8_lossy(bytes.get(at + 2..end).ok_or(DAMAGED)?).into(), end))
}

/// Unpacks into `out`, and checks that there are just `size` bytes.
fn unpack(packed: Option<&[u8]>, size: usize, out: &mut impl io::Write) -> Result<(), String> {
    let mut bounded = ZlibDecoder::new(packed.ok_or(DAMAGED)?).take(size as u64 + 1);
    let copied = io::copy(&mut bounded, out).ok();
    if copied == Some(size as u64) { Ok(()) } else { Err(DAMAGED.into()) }
}

struct Layer {
    name: String,
    depth: usize,
    /// Where the byte with its visible bit is.
    flags_at: usize,
    /// The pixels in its largest cel so far.
    largest_cel: usize,
}

/// A copy of the file, checked and adjusted chunk by chunk. The offsets are those of Aseprite's
/// file specification.
#[derive(Default)]
struct Survey {
    bytes: Vec<u8>,
    frames: usize,
    pixel_size: usize,
    layers: Vec<Layer>,
    largest_tile: usize,
    cel_pixels: usize,
}

impl Survey {
    fn walk(&mut self) -> Result<(), String> {
        let field = |at| number(&self.bytes, at, 2);
        let (frames, width, height, depth) = (field(6)?, field(8)?, field(10)?, field(12)?);
        Image::check_size(width as i64, height as i64)?;
        if !(1..=FRAME_PIXELS / (width * height)).contains(&frames) || frames > 4096 {
            let side = MAX_IMAGE_SIDE;
            return Err(format!(
                "it has {frames} frames of {width}x{height}; the limit is 4096 frames, with as \
                 many pixels together as {side}x{side}"
            ));
        }
        (self.frames, self.pixel_size) = (frames, depth / 8);

        let mut at = HEADER;
        for _ in 0..frames {
            let (old_count, count) =
                (number(&self.bytes, at + 6, 2)?, number(&self.bytes, at + 12, 4)?);
            at += FRAME_HEADER;
            for _ in 0..if count == 0 { old_count } else { count } {
                let (size, kind) = (number(&self.bytes, at, 4)?, number(&self.bytes, at + 4, 2)?);
                let body = self.bytes.get(at + CHUNK_HEADER..at + size).ok_or(DAMAGED)?.to_vec();
                match kind {
                    LAYER => self.layer(&body, at + CHUNK_HEADER)?,
                    CEL => self.cel(&body)?,
                    TAGS => self.tags(&body)?,
                    TILESET => self.tileset(&body)?,
                    EXTERNAL_FILES if number(&body, 0, 4)? > body.len() => {
                        return Err(DAMAGED.into());
                    }
                    // Colours are taken as they are stored, as they are from a PNG.
                    COLOR_PROFILE => {
                        self.bytes[at + 4..at + 6].copy_from_slice(&UNUSED.to_le_bytes())
                    }
                    _ => {}
                }
                at += size;
            }
        }
        Ok(())
    }

    fn layer(&mut self, body: &[u8], at: usize) -> Result<(), String> {
        const REFERENCE: usize = 64;
        const HAS_OPACITY: usize = 1;
        const GROUPS_BLEND: usize = 2;
        let (name, _) = text(body, 16)?;
        let (is_group, file_flags) = (number(body, 2, 2)? == 1, number(&self.bytes, 14, 4)?);
        let is_normal = (number(body, 10, 2)?, number(body, 12, 1)?) == (0, 255);
        if is_group && file_flags & GROUPS_BLEND != 0 && !is_normal {
            return Err(format!(
                "group \"{name}\": a group's opacity or blend mode is not supported"
            ));
        }
        if file_flags & HAS_OPACITY == 0 {
            self.bytes[at + 12] = 255;
        }
        // Aseprite leaves reference layers out of what it exports.
        if number(body, 0, 2)? & REFERENCE != 0 {
            self.bytes[at] &= !1;
        }
        if self.layers.len() == LAYER_LIMIT {
            return Err(format!("it has more than {LAYER_LIMIT} layers"));
        }
        self.layers.push(Layer { name, depth: number(body, 4, 2)?, flags_at: at, largest_cel: 0 });
        Ok(())
    }

    fn cel(&mut self, body: &[u8]) -> Result<(), String> {
        const LINKED: usize = 1;
        const COMPRESSED: usize = 2;
        const TILEMAP: usize = 3;
        let layer = number(body, 0, 2)?;
        let name = self.layers.get(layer).ok_or(DAMAGED)?.name.clone();
        let refuse = |feature| Err(format!("layer \"{name}\": {feature} is not supported"));
        let kind = number(body, 7, 2)?;
        if number(body, 9, 2)? != 0 {
            return refuse("a cel's z-index");
        }
        if kind == LINKED {
            return self.spend(self.layers[layer].largest_cel);
        }
        let area = number(body, 16, 2)? * number(body, 18, 2)?;
        let pixels =
            area.saturating_mul(if kind == TILEMAP { self.largest_tile.max(1) } else { 1 });
        self.layers[layer].largest_cel = self.layers[layer].largest_cel.max(pixels);
        self.spend(pixels)?;
        if kind == COMPRESSED {
            unpack(body.get(20..), area * self.pixel_size, &mut io::sink())?;
        } else if kind == TILEMAP {
            let (number_bits, mut tiles) = (number(body, 22, 4)? as u32, Vec::new());
            unpack(body.get(48..), area * 4, &mut tiles)?;
            if tiles.as_chunks().0.iter().any(|&tile| u32::from_le_bytes(tile) & !number_bits != 0)
            {
                return refuse("a flipped tile");
            }
        }
        Ok(())
    }

    fn tags(&self, body: &[u8]) -> Result<(), String> {
        const PING_PONG_REVERSE: usize = 3;
        let mut at = 10;
        for _ in 0..number(body, 0, 2)? {
            let ((name, end), last) = (text(body, at + 17)?, number(body, at + 2, 2)?);
            if number(body, at + 4, 1)? == PING_PONG_REVERSE {
                return Err(format!("tag \"{name}\": ping-pong reverse is not supported"));
            }
            if number(body, at, 2)? > last || last >= self.frames {
                return Err(format!("tag \"{name}\" names frames that do not exist"));
            }
            at = end;
        }
        Ok(())
    }

    fn tileset(&mut self, body: &[u8]) -> Result<(), String> {
        const EXTERNAL: usize = 1;
        let (name, end) = text(body, 32)?;
        if number(body, 4, 4)? & EXTERNAL != 0 {
            return Err(format!("tileset \"{name}\": an external tileset is not supported"));
        }
        let tile = number(body, 12, 2)? * number(body, 14, 2)?;
        let pixels = tile.saturating_mul(number(body, 8, 4)?);
        self.largest_tile = self.largest_tile.max(tile);
        self.spend(pixels)?;
        unpack(body.get(end + 4..), pixels * self.pixel_size, &mut io::sink())
    }

    fn spend(&mut self, pixels: usize) -> Result<(), String> {
        self.cel_pixels = self.cel_pixels.saturating_add(pixels);
        if self.cel_pixels > CEL_PIXELS {
            return Err(format!("its layers hold more than {CEL_PIXELS} pixels"));
        }
        Ok(())
    }

    /// Shows one layer and the groups around it, leaves its contents alone, and hides the rest.
    fn show_only(&mut self, name: &str) -> Result<(), String> {
        let names = || self.layers.iter().map(|layer| &layer.name);
        let Some(chosen) = names().position(|own| own == name) else {
            return Err(format!("no layer \"{name}\"{}", suggest_or_list(name, "layers", names())));
        };
        let (before, after) = self.layers.split_at(chosen + 1);
        let mut depth = usize::MAX;
        for layer in before.iter().rev() {
            let flags = &mut self.bytes[layer.flags_at];
            *flags = *flags & !1 | u8::from(layer.depth < depth);
            depth = depth.min(layer.depth);
        }
        for layer in after.iter().skip_while(|layer| layer.depth > before[chosen].depth) {
            self.bytes[layer.flags_at] &= !1;
        }
        Ok(())
    }
}
