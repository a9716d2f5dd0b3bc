//! PNG, JPEG and BMP files.

use std::fmt::Display;
use std::io::Cursor;

use cartwheel_core::gfx::Picture;
use cartwheel_sdk::gfx::Image;
use image::codecs::bmp::BmpDecoder;
use image::codecs::png::PngEncoder;
use image::metadata::Orientation;
use image::{
    DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder, ImageFormat, ImageReader,
};

use crate::guard::guarded;

pub const FORMATS: [ImageFormat; 3] = [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Bmp];
pub(super) const NOT_INDEXED: &str = "it is not an indexed picture";

/// A PNG, JPEG or BMP of any colour type and depth, up to 4096×4096.
pub fn decode_picture(bytes: &[u8]) -> Result<Picture, String> {
    let (mut image, orientation) = decode(bytes, format_of(bytes)?, check_size)?;
    image.apply_orientation(orientation);
    let rgba = image.into_rgba8();
    Ok(Picture::from_rgba(rgba.width(), &rgba, None))
}

/// The same for an indexed PNG or BMP, with its indexes.
pub(super) fn decode_indexed(bytes: &[u8]) -> Result<Picture, String> {
    let picture = decode_picture(bytes)?;
    let indexes = guarded(|| match format_of(bytes)? {
        ImageFormat::Png => png_indexes(bytes),
        ImageFormat::Bmp => bmp_indexes(bytes),
        _ => Err(NOT_INDEXED.into()),
    });
    Ok(picture.with_indexes(indexes.unwrap_or(Err(NOT_INDEXED.into()))?))
}

/// The colours in an indexed PNG's own palette, as 0xRRGGBB.
pub(super) fn png_palette(bytes: &[u8]) -> Option<Vec<u32>> {
    let reader = png::Decoder::new(Cursor::new(bytes)).read_info().ok()?;
    let info = reader.info();
    let colors = info.palette.as_ref().filter(|_| info.color_type == png::ColorType::Indexed)?;
    Some(colors.as_chunks().0.iter().map(|&[r, g, b]| u32::from_be_bytes([0, r, g, b])).collect())
}

fn png_indexes(bytes: &[u8]) -> Result<Vec<u8>, String> {
    let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().map_err(damaged)?;
    if reader.info().color_type != png::ColorType::Indexed {
        return Err(NOT_INDEXED.into());
    }
    let mut rows = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let frame = reader.next_frame(&mut rows).map_err(damaged)?;
    // Indexes of 1, 2 or 4 bits are packed into bytes, the first one highest.
    let bits = frame.bit_depth as usize;
    let mut indexes = Vec::new();
    for row in rows.chunks(frame.line_size) {
        for start in (0..frame.width as usize * bits).step_by(bits) {
            indexes.push(row[start / 8] << (start % 8) >> (8 - bits));
        }
    }
    Ok(indexes)
}

fn bmp_indexes(bytes: &[u8]) -> Result<Vec<u8>, String> {
    let mut decoder = BmpDecoder::new(Cursor::new(bytes)).map_err(damaged)?;
    decoder.get_palette().ok_or(NOT_INDEXED)?;
    decoder.set_indexed_color(true);
    let mut indexes = vec![0; decoder.total_bytes() as usize];
    decoder.read_image(&mut indexes).map_err(damaged)?;
    Ok(indexes)
}

fn format_of(bytes: &[u8]) -> Result<ImageFormat, String> {
    match image::guess_format(bytes) {
        Ok(format) if FORMATS.contains(&format) => Ok(format),
        Ok(other) => {
            let name = format!("{other:?}").to_uppercase();
            Err(format!("{name} files are not supported; save it as PNG"))
        }
        Err(_) => Err("it is not a PNG, Aseprite, GIF, JPEG or BMP file".into()),
    }
}

fn check_size(width: u32, height: u32) -> Result<(), String> {
    Image::check_size(width.into(), height.into())
}

/// A PNG file of `width * height` pixels, given as four bytes each.
///
/// # Panics
/// If `rgba` has another length, or the picture is empty.
pub fn encode_png(width: u32, height: u32, rgba: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let written =
        PngEncoder::new(&mut bytes).write_image(rgba, width, height, ExtendedColorType::Rgba8);
    written.expect("a picture with pixels can be written to memory");
    bytes
}

/// Decodes a file, and says which way up its camera was. `check` sees its size before any room is
/// taken for its pixels.
pub(super) fn decode(
    bytes: &[u8],
    format: ImageFormat,
    check: fn(u32, u32) -> Result<(), String>,
) -> Result<(DynamicImage, Orientation), String> {
    let decoded = guarded(|| {
        #[cfg(feature = "large-decoders")]
        if format == ImageFormat::Jpeg {
            return super::jpeg::decode(bytes, check);
        }
        let reader = ImageReader::with_format(Cursor::new(bytes), format);
        let mut decoder = reader.into_decoder().map_err(damaged)?;
        let (width, height) = decoder.dimensions();
        check(width, height)?;
        let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
        Ok((DynamicImage::from_decoder(decoder).map_err(damaged)?, orientation))
    });
    decoded.unwrap_or_else(|| Err("the picture is damaged".into()))
}

pub(super) fn damaged(error: impl Display) -> String {
    format!("the picture is damaged: {error}")
}
