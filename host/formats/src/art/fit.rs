//! Makes any picture a backdrop: the screen's size, in 64 colours.

use std::collections::HashSet;

use cartwheel_core::gfx::{PHOTO_COLORS, Picture};
use cartwheel_sdk::gfx::{HEIGHT, WIDTH};
use color_quant::NeuQuant;
use image::imageops::{self, FilterType};
use image::{DynamicImage, GenericImageView, ImageFormat, RgbaImage};

use super::bitmap::{self, FORMATS};

const PIXEL_LIMIT: u64 = 64_000_000;
const SCREEN: (u32, u32) = (WIDTH as u32, HEIGHT as u32);
/// A picture whose shorter side is longer than this is thinned to it first, which is quick.
const WORKING_SIDE: u32 = 1024;

/// Scales a picture to cover the screen, and cuts what sticks out equally from both sides.
pub fn fit(bytes: &[u8]) -> Result<(Picture, ImageFormat), String> {
    let format = image::guess_format(bytes).ok().filter(|format| FORMATS.contains(format));
    let format = format.ok_or("it is not a PNG, JPEG or BMP picture")?;
    let (photo, orientation) = bitmap::decode(bytes, format, |width, height| {
        let fits = (1..=PIXEL_LIMIT).contains(&(u64::from(width) * u64::from(height)));
        let limit = PIXEL_LIMIT / 1_000_000;
        fits.then_some(())
            .ok_or(format!("it is {width}x{height}, and the limit is {limit} megapixels"))
    })?;
    let mut photo = thinned(photo);
    photo.apply_orientation(orientation);
    let photo = photo.into_rgba8();

    let width = photo.width().min(share(photo.height(), SCREEN.0, SCREEN.1));
    let height = photo.height().min(share(photo.width(), SCREEN.1, SCREEN.0));
    let (left, top) = ((photo.width() - width) / 2, (photo.height() - height) / 2);
    let middle = imageops::crop_imm(&photo, left, top, width, height);
    let resized = |filter| imageops::resize(&*middle, SCREEN.0, SCREEN.1, filter);

    let mut colors = HashSet::new();
    let is_pixel_art =
        photo.pixels().all(|pixel| !colors.insert(pixel.0) || colors.len() <= PHOTO_COLORS);
    let mut fitted = if is_pixel_art {
        resized(FilterType::Nearest)
    } else {
        reduced(resized(FilterType::Triangle))
    };
    // A replay holds this picture, with each pixel either opaque or transparent.
    for pixel in fitted.pixels_mut() {
        pixel[3] = if pixel[3] < 128 { 0 } else { 255 };
    }
    Ok((Picture::from_rgba(SCREEN.0, &fitted, None), format))
}

fn share(length: u32, part: u32, whole: u32) -> u32 {
    (u64::from(length) * u64::from(part)).div_ceil(whole.into()) as u32
}

fn thinned(photo: DynamicImage) -> DynamicImage {
    let side = photo.width().min(photo.height());
    if side <= WORKING_SIDE {
        return photo;
    }
    let [width, height] = [photo.width(), photo.height()].map(|own| share(own, WORKING_SIDE, side));
    let source = |at: u32| (u64::from(at) * u64::from(side) / u64::from(WORKING_SIDE)) as u32;
    RgbaImage::from_fn(width, height, |x, y| photo.get_pixel(source(x), source(y))).into()
}

/// An ordered dither hides the bands that so few colours would leave in a sky.
fn reduced(mut photo: RgbaImage) -> RgbaImage {
    const EVERY_THIRD_PIXEL: i32 = 3;
    const DITHER: [[i8; 2]; 2] = [[-6, 2], [6, -2]];
    let palette = NeuQuant::new(EVERY_THIRD_PIXEL, PHOTO_COLORS, &photo);
    for (x, y, pixel) in photo.enumerate_pixels_mut() {
        let alpha = pixel[3];
        let shift = DITHER[y as usize % 2][x as usize % 2];
        for channel in pixel.0[..3].iter_mut() {
            *channel = channel.saturating_add_signed(shift);
        }
        palette.map_pixel(&mut pixel.0);
        pixel[3] = alpha;
    }
    photo
}
