//! Reads an Aseprite file's chunks, as its specification (`docs/ase-file-specs.md` in Aseprite's
//! source) lays them out. Pixels stay packed, so a vast file is refused before it takes memory.

use std::collections::BTreeMap;

use cartwheel_core::gfx::{Direction, Tag};
use cartwheel_sdk::gfx::{Image, MAX_IMAGE_SIDE};

use super::blend::{BlendMode, Rgba};
use super::reader::{DAMAGED, Reader};

const FRAME_LIMIT: usize = 4096;
const LAYER_LIMIT: usize = 1024;
/// The most pixels in all frames together.
const FRAME_PIXEL_LIMIT: usize = (MAX_IMAGE_SIDE * MAX_IMAGE_SIDE) as usize;
/// The most pixels in all cels and tiles together.
const CEL_PIXEL_LIMIT: u64 = 4 * FRAME_PIXEL_LIMIT as u64;

#[derive(Default)]
pub struct Sprite<'a> {
    pub width: usize,
    pub height: usize,
    /// 4 for RGBA, 2 for grey with alpha, and 1 for an index into the palette.
    pub bytes_per_pixel: usize,
    pub palette: BTreeMap<u8, Rgba>,
    pub transparent_index: u8,
    /// Bottom first, each group before its contents.
    pub layers: Vec<Layer>,
    pub frames: Vec<Frame<'a>>,
    pub tags: Vec<Tag>,
    pub tilesets: BTreeMap<u32, Tileset<'a>>,
    /// The header's flags, which say what else in the file is valid.
    flags: u32,
    /// The pixels in the cels and tiles so far, for the limit.
    cel_pixels: u64,
}

pub struct Layer {
    pub name: String,
    /// How many groups are around it, and the index of the nearest.
    depth: u16,
    pub group: Option<usize>,
    pub visible: bool,
    pub is_background: bool,
    pub mode: BlendMode,
    pub opacity: u8,
    /// The id of a tilemap layer's tileset.
    tileset: Option<u32>,
}

pub struct Frame<'a> {
    /// In milliseconds.
    pub duration: u32,
    /// By the index of their layer.
    pub cels: BTreeMap<usize, Cel<'a>>,
}

/// What one layer holds in one frame.
#[derive(Clone, Copy)]
pub struct Cel<'a> {
    pub layer: usize,
    pub z_index: i32,
    pub x: i32,
    pub y: i32,
    pub opacity: u8,
    /// In pixels, or for a tilemap in tiles.
    pub width: usize,
    pub height: usize,
    pub kind: CelKind,
    pub data: &'a [u8],
}

#[derive(Clone, Copy)]
pub enum CelKind {
    Raw,
    Compressed,
    Tilemap { tileset: u32, masks: TileMasks },
}

/// Which bits of a tilemap's cell mean what.
#[derive(Clone, Copy)]
pub struct TileMasks {
    pub index: u32,
    pub flip_x: u32,
    pub flip_y: u32,
    pub flip_diagonal: u32,
}

pub struct Tileset<'a> {
    pub tile_width: usize,
    pub tile_height: usize,
    pub tile_count: usize,
    /// The tiles, one under another, compressed.
    pub data: &'a [u8],
}

impl<'a> Sprite<'a> {
    pub fn read(bytes: &'a [u8]) -> Result<Self, String> {
        let mut file = Reader::new(bytes);
        let mut header = Reader::new(file.bytes(128)?);
        header.skip(6)?; // The file's size and magic number.
        let frame_count = usize::from(header.word()?);
        let width = usize::from(header.word()?);
        let height = usize::from(header.word()?);
        check_size(frame_count, width, height)?;
        let bytes_per_pixel = match header.word()? {
            bits @ (8 | 16 | 32) => usize::from(bits / 8),
            _ => return Err(DAMAGED.into()),
        };
        let flags = header.dword()?;
        header.skip(10)?;
        let transparent_index = header.byte()?;

        let mut sprite =
            Self { width, height, bytes_per_pixel, transparent_index, flags, ..Self::default() };
        for _ in 0..frame_count {
            sprite.read_frame(file.block()?)?;
        }
        if let Some(tag) = sprite.tags.iter().find(|tag| !is_within(tag, frame_count)) {
            return Err(format!("tag \"{}\" names frames that do not exist", tag.name));
        }
        Ok(sprite)
    }

    fn read_frame(&mut self, mut frame: Reader<'a>) -> Result<(), String> {
        const MAGIC: u16 = 0xF1FA;
        const OLD_PALETTE: u16 = 0x0004;
        const OLD_SIX_BIT_PALETTE: u16 = 0x0011;
        const LAYER: u16 = 0x2004;
        const CEL: u16 = 0x2005;
        const TAGS: u16 = 0x2018;
        const PALETTE: u16 = 0x2019;
        const TILESET: u16 = 0x2023;

        if frame.word()? != MAGIC {
            return Err(DAMAGED.into());
        }
        let old_chunk_count = frame.word()?;
        let duration = frame.word()?.into();
        frame.skip(2)?;
        let chunk_count = match frame.dword()? {
            0 => old_chunk_count.into(),
            count => count,
        };

        let mut cels = BTreeMap::new();
        for _ in 0..chunk_count {
            let mut chunk = frame.block()?;
            match chunk.word()? {
                LAYER => self.read_layer(chunk)?,
                CEL => {
                    if let Some(cel) = self.read_cel(chunk)? {
                        self.count_cel(&cel)?;
                        cels.insert(cel.layer, cel);
                    }
                }
                TAGS if self.frames.is_empty() => self.tags = read_tags(chunk)?,
                TILESET => self.read_tileset(chunk)?,
                PALETTE => self.palette = read_palette(chunk)?,
                kind @ (OLD_PALETTE | OLD_SIX_BIT_PALETTE) if self.palette.is_empty() => {
                    self.palette = read_old_palette(chunk, kind == OLD_SIX_BIT_PALETTE)?;
                }
                // This includes a colour profile: colours are taken as stored, as from a PNG.
                _ => {}
            }
        }
        self.frames.push(Frame { duration, cels });
        Ok(())
    }

    fn read_layer(&mut self, mut chunk: Reader) -> Result<(), String> {
        // The header's flags.
        const LAYERS_HAVE_OPACITY: u32 = 1;
        const GROUPS_BLEND: u32 = 2;
        // The layer's flags.
        const VISIBLE: u16 = 1;
        const BACKGROUND: u16 = 8;
        const REFERENCE: u16 = 64;
        // The kinds of layer.
        const GROUP: u16 = 1;
        const TILEMAP: u16 = 2;

        if self.layers.len() == LAYER_LIMIT {
            return Err(format!("it has more than {LAYER_LIMIT} layers"));
        }
        let flags = chunk.word()?;
        let kind = chunk.word()?;
        let depth = chunk.word()?;
        chunk.skip(4)?;
        let mode = BlendMode::from_number(chunk.word()?).ok_or(DAMAGED)?;
        let opacity = chunk.byte()?;
        chunk.skip(3)?;
        let name = chunk.string()?;
        let tileset = if kind == TILEMAP { Some(chunk.dword()?) } else { None };

        let is_plain = mode == BlendMode::Normal && opacity == 255;
        if kind == GROUP && self.flags & GROUPS_BLEND != 0 && !is_plain {
            return Err(format!(
                "group \"{name}\": a group's opacity or blend mode is not supported"
            ));
        }
        self.layers.push(Layer {
            name,
            depth,
            group: self.layers.iter().rposition(|earlier| earlier.depth < depth),
            // Aseprite leaves reference layers out of what it exports.
            visible: flags & VISIBLE != 0 && flags & REFERENCE == 0,
            is_background: flags & BACKGROUND != 0,
            mode,
            opacity: if self.flags & LAYERS_HAVE_OPACITY != 0 { opacity } else { 255 },
            tileset,
        });
        Ok(())
    }

    /// The cel, or `None` if it is a link to an empty one.
    fn read_cel(&self, mut chunk: Reader<'a>) -> Result<Option<Cel<'a>>, String> {
        const RAW: u16 = 0;
        const LINKED: u16 = 1;
        const COMPRESSED: u16 = 2;
        const TILEMAP: u16 = 3;

        let layer = usize::from(chunk.word()?);
        let tileset = self.layers.get(layer).ok_or(DAMAGED)?.tileset;
        let x = chunk.short()?.into();
        let y = chunk.short()?.into();
        let opacity = chunk.byte()?;
        let kind = chunk.word()?;
        let z_index = chunk.short()?.into();
        chunk.skip(5)?;

        if kind == LINKED {
            // Linked cels share all but their z-index, and the first of them holds the data.
            let earlier = self.frames.get(usize::from(chunk.word()?)).ok_or(DAMAGED)?;
            return Ok(earlier.cels.get(&layer).map(|cel| Cel { z_index, ..*cel }));
        }
        let width = chunk.word()?.into();
        let height = chunk.word()?.into();
        let kind = match (kind, tileset) {
            (RAW, _) => CelKind::Raw,
            (COMPRESSED, _) => CelKind::Compressed,
            (TILEMAP, Some(tileset)) => {
                CelKind::Tilemap { tileset, masks: read_tile_masks(&mut chunk)? }
            }
            _ => return Err(DAMAGED.into()),
        };
        Ok(Some(Cel { layer, z_index, x, y, opacity, width, height, kind, data: chunk.rest() }))
    }

    fn read_tileset(&mut self, mut chunk: Reader<'a>) -> Result<(), String> {
        const LINKS_TO_FILE: u32 = 1;
        const HOLDS_TILES: u32 = 2;

        let id = chunk.dword()?;
        let flags = chunk.dword()?;
        let tile_count = chunk.dword()? as usize;
        let tile_width = usize::from(chunk.word()?);
        let tile_height = usize::from(chunk.word()?);
        chunk.skip(16)?;
        let name = chunk.string()?;
        if flags & HOLDS_TILES == 0 {
            return Err(format!("tileset \"{name}\": an external tileset is not supported"));
        }
        if flags & LINKS_TO_FILE != 0 {
            chunk.skip(8)?;
        }
        if tile_width == 0 || tile_height == 0 {
            return Err(DAMAGED.into());
        }
        chunk.skip(4)?; // The length of the data, which fills the rest of the chunk.

        self.count_pixels(tile_count as u64 * (tile_width * tile_height) as u64)?;
        let tileset = Tileset { tile_width, tile_height, tile_count, data: chunk.rest() };
        self.tilesets.insert(id, tileset);
        Ok(())
    }

    /// Counts the work of painting a cel. A linked cel is painted again, so it counts again.
    fn count_cel(&mut self, cel: &Cel) -> Result<(), String> {
        let mut pixels = (cel.width * cel.height) as u64;
        if let CelKind::Tilemap { tileset, .. } = cel.kind {
            let tileset = self.tilesets.get(&tileset).ok_or(DAMAGED)?;
            pixels *= (tileset.tile_width * tileset.tile_height) as u64;
        }
        // A long stream can unpack to very few pixels, and still takes time to read.
        self.count_pixels(pixels.max(cel.data.len() as u64 / 16))
    }

    fn count_pixels(&mut self, pixels: u64) -> Result<(), String> {
        self.cel_pixels = self.cel_pixels.saturating_add(pixels);
        if self.cel_pixels > CEL_PIXEL_LIMIT {
            return Err(format!("its layers hold more than {CEL_PIXEL_LIMIT} pixels"));
        }
        Ok(())
    }
}

fn check_size(frames: usize, width: usize, height: usize) -> Result<(), String> {
    Image::check_size(width as i64, height as i64)?;
    let most_frames = FRAME_LIMIT.min(FRAME_PIXEL_LIMIT / (width * height));
    if !(1..=most_frames).contains(&frames) {
        return Err(format!(
            "it has {frames} frames of {width}x{height}; the limit is {FRAME_LIMIT} frames, with \
             as many pixels together as {MAX_IMAGE_SIDE}x{MAX_IMAGE_SIDE}"
        ));
    }
    Ok(())
}

fn is_within(tag: &Tag, frame_count: usize) -> bool {
    tag.first <= tag.last && tag.last as usize <= frame_count
}

fn read_tile_masks(chunk: &mut Reader) -> Result<TileMasks, String> {
    let bits_per_cell = chunk.word()?;
    if bits_per_cell != 32 {
        return Err(DAMAGED.into());
    }
    let masks = TileMasks {
        index: chunk.dword()?,
        flip_x: chunk.dword()?,
        flip_y: chunk.dword()?,
        flip_diagonal: chunk.dword()?,
    };
    chunk.skip(10)?;
    Ok(masks)
}

fn read_tags(mut chunk: Reader) -> Result<Vec<Tag>, String> {
    let count = chunk.word()?;
    chunk.skip(8)?;
    let mut tags = Vec::new();
    for _ in 0..count {
        // The file counts frames from 0, and carts count them from 1.
        let first = u32::from(chunk.word()?) + 1;
        let last = u32::from(chunk.word()?) + 1;
        let direction = match chunk.byte()? {
            0 => Direction::Forward,
            1 => Direction::Reverse,
            2 => Direction::PingPong,
            3 => Direction::PingPongReverse,
            _ => return Err(DAMAGED.into()),
        };
        let repeats = chunk.word()?.into();
        chunk.skip(10)?;
        tags.push(Tag { name: chunk.string()?, first, last, direction, repeats });
    }
    Ok(tags)
}

fn read_palette(mut chunk: Reader) -> Result<BTreeMap<u8, Rgba>, String> {
    const HAS_NAME: u16 = 1;

    chunk.skip(4)?; // The size of the whole palette.
    let first = chunk.dword()?;
    let last = chunk.dword()?;
    chunk.skip(8)?;
    let mut palette = BTreeMap::new();
    // A palette can be longer, but a pixel is one byte.
    for index in first..=last.min(255) {
        let flags = chunk.word()?;
        palette.insert(index as u8, chunk.array()?);
        if flags & HAS_NAME != 0 {
            chunk.string()?;
        }
    }
    Ok(palette)
}

/// The palette without alpha, which is all that some files have.
fn read_old_palette(mut chunk: Reader, is_six_bit: bool) -> Result<BTreeMap<u8, Rgba>, String> {
    let widen = |value: u8| if is_six_bit { value << 2 | value >> 4 } else { value };
    let mut palette = BTreeMap::new();
    let mut first = 0;
    for _ in 0..chunk.word()? {
        first += u32::from(chunk.byte()?);
        let count = match chunk.byte()? {
            0 => 256,
            count => u32::from(count),
        };
        for index in first..first + count {
            let [red, green, blue] = chunk.array()?.map(widen);
            if let Ok(index) = u8::try_from(index) {
                palette.insert(index, [red, green, blue, 255]);
            }
        }
    }
    Ok(palette)
}
