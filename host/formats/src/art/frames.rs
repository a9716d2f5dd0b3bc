//! The limits on an animated picture.

use cartwheel_sdk::gfx::{Image, MAX_IMAGE_SIDE};

const FRAME_LIMIT: usize = 4096;
/// The most pixels in all frames together.
const PIXEL_LIMIT: usize = (MAX_IMAGE_SIDE * MAX_IMAGE_SIDE) as usize;
/// The most pixels that may be painted to make those frames.
pub const PAINT_LIMIT: u64 = 4 * PIXEL_LIMIT as u64;

pub fn check_size(frames: usize, width: usize, height: usize) -> Result<(), String> {
    Image::check_size(width as i64, height as i64)?;
    let most_frames = FRAME_LIMIT.min(PIXEL_LIMIT / (width * height));
    if !(1..=most_frames).contains(&frames) {
        return Err(format!(
            "it has {frames} frames of {width}x{height}; the limit is {FRAME_LIMIT} frames, with \
             as many pixels together as {MAX_IMAGE_SIDE}x{MAX_IMAGE_SIDE}"
        ));
    }
    Ok(())
}
