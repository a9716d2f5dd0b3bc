//! PNG, JPEG and BMP files.

use std::fmt::Display;
use std::io::Cursor;

use cartwheel_core::gfx::Picture;
use cartwheel_sdk::gfx::Image;
use image::codecs::png::PngEncoder;
use image::metadata::Orientation;
use image::{
    DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder, ImageFormat, ImageReader, RgbImage,
};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::{bytestream::ZCursor, colorspace::ColorSpace, options::DecoderOptions};

use crate::guard::guarded;

/// A PNG of any colour type and depth, up to 4096×4096.
pub fn decode_png(bytes: &[u8]) -> Result<Picture, String> {
    match image::guess_format(bytes) {
        Ok(ImageFormat::Png) => {}
        Ok(other) => {
            let name = format!("{other:?}").to_uppercase();
            return Err(format!("{name} files are not supported; save it as PNG"));
        }
        Err(_) => return Err("it is not a PNG or Aseprite file".into()),
    }
    let check = |width: u32, height: u32| Image::check_size(width.into(), height.into());
    let rgba = decode(bytes, ImageFormat::Png, check)?.0.into_rgba8();
    Ok(Picture::from_rgba(rgba.width(), &rgba, None))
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
    check: impl Fn(u32, u32) -> Result<(), String>,
) -> Result<(DynamicImage, Orientation), String> {
    let decoded = guarded(|| {
        if format == ImageFormat::Jpeg {
            return decode_jpeg(bytes, check);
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

fn decode_jpeg(
    bytes: &[u8],
    check: impl Fn(u32, u32) -> Result<(), String>,
) -> Result<(DynamicImage, Orientation), String> {
    let options = DecoderOptions::default()
        .set_strict_mode(false)
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX)
        .jpeg_set_out_colorspace(ColorSpace::RGB);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.decode_headers().map_err(damaged)?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    check(width as u32, height as u32)?;
    let orientation = decoder.exif().and_then(|exif| Orientation::from_exif_chunk(exif));
    let pixels =
        RgbImage::from_raw(width as u32, height as u32, decoder.decode().map_err(damaged)?);
    let pixels = pixels.ok_or_else(|| damaged("it has too few pixels"))?;
    Ok((pixels.into(), orientation.unwrap_or(Orientation::NoTransforms)))
}

fn damaged(error: impl Display) -> String {
    format!("the picture is damaged: {error}")
}
