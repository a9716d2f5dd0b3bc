//! PNG files as an editor needs them: read exactly, and written back with their other chunks.
//!
//! The game's own decoder will not do, because it drops the colour of a transparent pixel.

use std::io::Cursor;

use cartwheel_sdk::gfx::Image;
use image::metadata::Orientation;
use png::chunk::ChunkType;
use png::{BitDepth, ColorType, Decoder, DeflateCompression, Encoder, Filter, Transformations};

use crate::guard::guarded;

const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
/// The bit of the header's colour type that is set unless the picture is grey.
const HAS_COLOR: u8 = 2;
/// The bit that is set if each pixel has an alpha.
const HAS_ALPHA: u8 = 4;

/// A picture's pixels as its file has them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bitmap {
    /// The width in pixels.
    pub width: i32,
    /// The height in pixels.
    pub height: i32,
    /// In reading order: indexes if there is a palette, and otherwise colours as 0xAARRGGBB.
    pub pixels: Vec<u32>,
    /// Up to 256 colours as 0xAARRGGBB. It is empty unless the picture is indexed.
    pub palette: Vec<u32>,
}

/// Why a file could not be written back whole.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Obstacle {
    /// It is another kind of file.
    NotPng,
    /// It has 16 bits a channel.
    SixteenBit,
    /// It has more frames than one.
    Animated,
    /// It says that it is to be shown turned or mirrored.
    Turned,
    /// It has a profile for greys, which a picture in colour may not have.
    GreyProfile,
    /// Some of it cannot be read.
    Damaged,
}

/// How hard to compress.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effort {
    /// For a large picture, or a version that will soon be replaced.
    Quick,
    /// For a small file.
    Thorough,
}

struct Chunk<'a> {
    kind: &'a [u8; 4],
    data: &'a [u8],
    /// With its length, kind and checksum.
    whole: &'a [u8],
}

/// A file cut into its chunks.
#[derive(Default)]
struct Chunks<'a> {
    all: Vec<Chunk<'a>>,
    /// What follows the last chunk. Some programs keep their own data there.
    tail: &'a [u8],
    bit_depth: u8,
    color_type: u8,
}

impl<'a> Chunks<'a> {
    fn of(bytes: &'a [u8]) -> Option<Self> {
        let mut rest = bytes.strip_prefix(SIGNATURE)?;
        let mut all: Vec<Chunk> = Vec::new();
        while all.last().is_none_or(|chunk| chunk.kind != b"IEND") {
            let length = u32::from_be_bytes(*rest.first_chunk()?) as usize;
            let whole = rest.split_off(..length.checked_add(12)?)?;
            all.push(Chunk { kind: whole[4..].first_chunk()?, data: &whole[8..][..length], whole });
        }
        let header = all[0].data;
        Some(Self { all, tail: rest, bit_depth: *header.get(8)?, color_type: *header.get(9)? })
    }

    fn get(&self, kind: &[u8; 4]) -> Option<&'a [u8]> {
        self.all.iter().find(|chunk| chunk.kind == kind).map(|chunk| chunk.data)
    }

    fn is_grey(&self) -> bool {
        self.color_type & HAS_COLOR == 0
    }
}

/// Reads a file, unless [`write()`] would lose some of it.
pub fn read(bytes: &[u8]) -> Result<Bitmap, Obstacle> {
    if !bytes.starts_with(SIGNATURE) {
        return Err(Obstacle::NotPng);
    }
    let chunks = Chunks::of(bytes).ok_or(Obstacle::Damaged)?;
    let orientation = chunks.get(b"eXIf").and_then(Orientation::from_exif_chunk);
    if chunks.bit_depth == 16 {
        Err(Obstacle::SixteenBit)
    } else if chunks.get(b"acTL").is_some() {
        Err(Obstacle::Animated)
    } else if orientation.is_some_and(|turn| turn != Orientation::NoTransforms) {
        Err(Obstacle::Turned)
    } else if chunks.is_grey() && chunks.get(b"iCCP").is_some() {
        Err(Obstacle::GreyProfile)
    } else {
        guarded(|| decode(bytes, &chunks)).flatten().ok_or(Obstacle::Damaged)
    }
}

fn decode(bytes: &[u8], chunks: &Chunks) -> Option<Bitmap> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    let is_indexed = chunks.color_type == ColorType::Indexed as u8;
    if !is_indexed {
        decoder.set_transformations(Transformations::EXPAND);
    }
    let mut reader = decoder.read_info().ok()?;
    let (width, height) = reader.info().size();
    Image::check_size(width.into(), height.into()).ok()?;
    let mut rows = vec![0; reader.output_buffer_size()?];
    let frame = reader.next_frame(&mut rows).ok()?;

    let mut bitmap = Bitmap { width: width as i32, height: height as i32, ..Bitmap::default() };
    if !is_indexed {
        let color = |samples: &[u8]| match *samples {
            [grey] => u32::from_be_bytes([0xFF, grey, grey, grey]),
            [grey, alpha] => u32::from_be_bytes([alpha, grey, grey, grey]),
            [red, green, blue] => u32::from_be_bytes([0xFF, red, green, blue]),
            _ => u32::from_be_bytes([samples[3], samples[0], samples[1], samples[2]]),
        };
        bitmap.pixels = rows.chunks_exact(frame.color_type.samples()).map(color).collect();
        return Some(bitmap);
    }

    let alphas = reader.info().trns.as_deref().unwrap_or_default();
    let colors = reader.info().palette.as_deref()?.as_chunks().0;
    for (index, &[red, green, blue]) in colors.iter().enumerate().take(256) {
        let alpha = alphas.get(index).copied().unwrap_or(0xFF);
        bitmap.palette.push(u32::from_be_bytes([alpha, red, green, blue]));
    }
    // Indexes of 1, 2 or 4 bits are packed into bytes, the first one highest.
    let bits = frame.bit_depth as usize;
    for row in rows.chunks(frame.line_size) {
        for start in (0..width as usize * bits).step_by(bits) {
            bitmap.pixels.push((row[start / 8] << (start % 8) >> (8 - bits)).into());
        }
    }
    let entries = bitmap.palette.len() as u32;
    bitmap.pixels.iter().all(|&index| index < entries).then_some(bitmap)
}

/// A file of these pixels, with all else that `earlier` holds. That is the file that they were read
/// from, or nothing for a new one.
///
/// # Panics
/// If the bitmap is empty, or has too many or too few pixels for its size.
pub fn write(bitmap: &Bitmap, earlier: &[u8], effort: Effort) -> Vec<u8> {
    let earlier = Chunks::of(earlier).unwrap_or_default();
    let encoded = encode(bitmap, &earlier, effort).expect("a bitmap can be written to memory");
    if earlier.all.is_empty() {
        return encoded;
    }
    let mut fresh = Chunks::of(&encoded).expect("the encoder writes whole chunks").all;

    // Each fresh chunk takes the place of the earlier one of its kind, since their order matters.
    let mut bytes = SIGNATURE.to_vec();
    for chunk in &earlier.all {
        let replacements: &[&[u8; 4]] = match chunk.kind {
            b"PLTE" if !bitmap.palette.is_empty() => &[b"PLTE", b"tRNS"],
            b"IHDR" | b"IDAT" | b"sBIT" | b"bKGD" => &[chunk.kind],
            // These describe the earlier pixels, or where they lay in the file.
            b"tRNS" | b"hIST" | b"iDOT" => &[],
            _ => {
                bytes.extend(chunk.whole);
                continue;
            }
        };
        for new in fresh.extract_if(.., |new| replacements.contains(&new.kind)) {
            bytes.extend(new.whole);
        }
    }
    bytes.extend(earlier.tail);
    bytes
}

/// A file of only the chunks that depend on the pixels and on how they are stored.
fn encode(
    bitmap: &Bitmap,
    earlier: &Chunks,
    effort: Effort,
) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, bitmap.width as u32, bitmap.height as u32);
    encoder.set_deflate_compression(DeflateCompression::Level(match effort {
        Effort::Quick => 2,
        Effort::Thorough => 6,
    }));
    // Pixel art repeats exactly, and filters hide that from the compressor.
    encoder.set_filter(Filter::NoFilter);

    let is_opaque = |color: &u32| color >> 24 == 0xFF;
    let rgb = |color: &u32| [16, 8, 0].map(|shift| (color >> shift) as u8);
    let has_alpha = bitmap.palette.is_empty()
        && (earlier.color_type & HAS_ALPHA != 0 || !bitmap.pixels.iter().all(is_opaque));
    let rows: Vec<u8> = if has_alpha {
        encoder.set_color(ColorType::Rgba);
        bitmap.pixels.iter().flat_map(|color| color.rotate_left(8).to_be_bytes()).collect()
    } else if bitmap.palette.is_empty() {
        encoder.set_color(ColorType::Rgb);
        bitmap.pixels.iter().flat_map(rgb).collect()
    } else {
        let is_enough =
            |&bits: &u8| bits >= earlier.bit_depth && bitmap.palette.len() <= 1_usize << bits;
        let bits = [1, 2, 4].into_iter().find(is_enough).unwrap_or(8);
        encoder.set_color(ColorType::Indexed);
        encoder.set_depth(BitDepth::from_u8(bits).unwrap_or(BitDepth::Eight));
        encoder.set_palette(Vec::from_iter(bitmap.palette.iter().flat_map(rgb)));
        if let Some(last) = bitmap.palette.iter().rposition(|color| !is_opaque(color)) {
            let alphas = bitmap.palette[..=last].iter().map(|color| (color >> 24) as u8);
            encoder.set_trns(Vec::from_iter(alphas));
        }
        packed_indexes(bitmap, bits.into())
    };

    let mut writer = encoder.write_header()?;
    if let Some(bits) = earlier.get(b"sBIT") {
        writer.write_chunk(ChunkType(*b"sBIT"), &significant_bits(bits, has_alpha))?;
    }
    if let Some(color) = earlier.get(b"bKGD") {
        writer.write_chunk(ChunkType(*b"bKGD"), &background(color, earlier))?;
    }
    writer.write_image_data(&rows)?;
    writer.finish()?;
    Ok(bytes)
}

fn packed_indexes(bitmap: &Bitmap, bits: usize) -> Vec<u8> {
    let mut rows = Vec::new();
    for row in bitmap.pixels.chunks(bitmap.width as usize) {
        for group in row.chunks(8 / bits) {
            let shifted = group.iter().zip(1..).map(|(index, place)| index << (8 - bits * place));
            rows.push(shifted.sum::<u32>() as u8);
        }
    }
    rows
}

/// An `sBIT` chunk has a number for each channel, and the picture may have gained channels.
fn significant_bits(earlier: &[u8], has_alpha: bool) -> Vec<u8> {
    let mut bits = match *earlier {
        [grey] => vec![grey; 3],
        [grey, alpha] => vec![grey, grey, grey, alpha],
        _ => earlier.to_vec(),
    };
    bits.resize(if has_alpha { 4 } else { 3 }, 8);
    bits
}

/// A grey picture is written in colour, so its `bKGD` chunk must be too.
fn background(color: &[u8], earlier: &Chunks) -> Vec<u8> {
    match *color {
        [_, grey] if earlier.is_grey() => {
            let white = (1_u32 << earlier.bit_depth.clamp(1, 8)) - 1;
            [0, (u32::from(grey) * 255 / white) as u8].repeat(3)
        }
        _ => color.to_vec(),
    }
}
