//! Reads an Aseprite file's chunks, as its specification (`docs/ase-file-specs.md` in Aseprite's
//! source) lays them out. Pixels stay packed, so a vast file is refused before it takes memory.

use std::collections::BTreeMap;

use cartwheel_core::gfx::{SliceKeys, Tag};

use super::chunks::{Palette, read_old_palette, read_palette, read_slice, read_tags};
use super::reader::{DAMAGED, Reader};
use crate::art::blend::BlendMode;
use crate::art::frames::{PAINT_LIMIT, check_size};

const LAYER_LIMIT: usize = 1024;

#[derive(Default)]
pub struct Sprite<'a> {
    pub width: usize,
    pub height: usize,
    /// 4 for RGBA, 2 for grey with alpha, and 1 for an index into the palette.
    pub bytes_per_pixel: usize,
    /// How many pixels wide and high each of its own pixels is shown.
    pub stretch: (usize, usize),
    pub transparent_index: u8,
    /// Bottom first, each group before its contents.
    pub layers: Vec<Layer>,
    pub frames: Vec<Frame<'a>>,
    pub tags: Vec<Tag>,
    pub slices: Vec<SliceKeys>,
    pub tilesets: BTreeMap<u32, Tileset<'a>>,
    /// The header's flags, which say what else in the file is valid.
    flags: u32,
    frame_count: usize,
    /// The old kind of palette chunk counts only until one of the new kind comes.
    has_new_palette: bool,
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
    /// Whether it is a group whose layers are merged before they are laid on those below.
    pub is_isolated: bool,
    pub mode: BlendMode,
    pub opacity: u8,
    /// The id of a tilemap layer's tileset.
    tileset: Option<u32>,
}

pub struct Frame<'a> {
    /// In milliseconds.
    pub duration: u32,
    pub palette: Palette,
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
        let bytes_per_pixel = match header.word()? {
            bits @ (8 | 16 | 32) => usize::from(bits / 8),
            _ => return Err(DAMAGED.into()),
        };
        let flags = header.dword()?;
        let default_duration = header.word()?;
        header.skip(8)?;
        let transparent_index = header.byte()?;
        header.skip(5)?;
        let stretch = match (usize::from(header.byte()?), usize::from(header.byte()?)) {
            (0, _) | (_, 0) => (1, 1),
            (wide, high) => ((wide / high).max(1), (high / wide).max(1)),
        };
        check_size(frame_count, width * stretch.0, height * stretch.1)?;

        let mut sprite = Self {
            width,
            height,
            bytes_per_pixel,
            stretch,
            transparent_index,
            flags,
            frame_count,
            ..Self::default()
        };
        for _ in 0..frame_count {
            sprite.read_frame(file.block()?, default_duration)?;
        }
        Ok(sprite)
    }

    fn read_frame(&mut self, mut frame: Reader<'a>, default_duration: u16) -> Result<(), String> {
        const MAGIC: u16 = 0xF1FA;
        const OLD_PALETTE: u16 = 0x0004;
        const OLD_SIX_BIT_PALETTE: u16 = 0x0011;
        const LAYER: u16 = 0x2004;
        const CEL: u16 = 0x2005;
        const TAGS: u16 = 0x2018;
        const PALETTE: u16 = 0x2019;
        const SLICE: u16 = 0x2022;
        const TILESET: u16 = 0x2023;

        if frame.word()? != MAGIC {
            return Err(DAMAGED.into());
        }
        let old_chunk_count = frame.word()?;
        let duration = match frame.word()? {
            0 => default_duration.into(),
            own => own.into(),
        };
        frame.skip(2)?;
        let chunk_count = match frame.dword()? {
            0 => old_chunk_count.into(),
            count => count,
        };

        let mut cels = BTreeMap::new();
        let mut palette = self.frames.last().map(|last| last.palette.clone()).unwrap_or_default();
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
                TAGS if self.frames.is_empty() => {
                    self.tags = read_tags(chunk, self.frame_count as u32)?
                }
                TILESET => self.read_tileset(chunk)?,
                SLICE => self.slices.push(read_slice(chunk, self.stretch)?),
                PALETTE => {
                    read_palette(chunk, &mut palette)?;
                    self.has_new_palette = true;
                }
                kind @ (OLD_PALETTE | OLD_SIX_BIT_PALETTE) if !self.has_new_palette => {
                    read_old_palette(chunk, kind == OLD_SIX_BIT_PALETTE, &mut palette)?;
                }
                // This includes a colour profile: colours are taken as stored, as from a PNG.
                _ => {}
            }
        }
        self.frames.push(Frame { duration, palette, cels });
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

        // Merging a group first changes nothing if it and its layers are plain.
        let groups_blend = self.flags & GROUPS_BLEND != 0;
        let is_plain = mode == BlendMode::Normal && opacity == 255;
        let group = self.layers.iter().rposition(|earlier| earlier.depth < depth);
        if let Some(group) = group.filter(|_| groups_blend && mode != BlendMode::Normal) {
            self.layers[group].is_isolated = true;
        }
        self.layers.push(Layer {
            name,
            depth,
            group,
            is_isolated: kind == GROUP && groups_blend && !is_plain,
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
        if self.cel_pixels > PAINT_LIMIT {
            return Err(format!("its layers hold more than {PAINT_LIMIT} pixels"));
        }
        Ok(())
    }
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
