//! JPEG files.

use image::metadata::Orientation;
use image::{DynamicImage, RgbImage};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::{bytestream::ZCursor, colorspace::ColorSpace, options::DecoderOptions};

use super::bitmap::damaged;

pub(super) fn decode(
    bytes: &[u8],
    check: fn(u32, u32) -> Result<(), String>,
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
