//! GIF files. Each frame is laid over what the one before left.

use cartwheel_core::gfx::{Animation, Picture};
use gif::{DecodeOptions, DisposalMethod};

use super::bitmap::damaged;
use super::frames::{PAINT_LIMIT, check_size};

/// Browsers show a frame that asks for less than 20 ms for this long instead.
const DEFAULT_DURATION: u32 = 100;

/// A pixel's red, green, blue and alpha, and then its index.
type Pixel = [u8; 5];

pub(super) fn is_gif(bytes: &[u8]) -> bool {
    bytes.starts_with(b"GIF8")
}

/// Every frame, top to bottom.
pub(super) fn decode(bytes: &[u8], keeps_indexes: bool) -> Result<Picture, String> {
    let mut options = DecodeOptions::new();
    options.allow_unknown_blocks(true);
    let mut decoder = options.read_info(bytes).map_err(damaged)?;
    let (width, height) = (usize::from(decoder.width()), usize::from(decoder.height()));
    check_size(1, width, height)?;
    let shared_palette = decoder.global_palette().unwrap_or_default().to_vec();

    let mut canvas: Vec<Pixel> = vec![[0; 5]; width * height];
    let mut frames = Vec::new();
    let mut durations = Vec::new();
    let mut painted = 0;
    while let Some(frame) = decoder.read_next_frame().map_err(damaged)? {
        check_size(durations.len() + 1, width, height)?;
        painted += frame.buffer.len() as u64;
        if painted > PAINT_LIMIT {
            return Err(format!("its frames hold more than {PAINT_LIMIT} pixels"));
        }
        let start = frames.len();
        frames.extend_from_slice(&canvas);
        durations.push(if frame.delay < 2 {
            DEFAULT_DURATION
        } else {
            10 * u32::from(frame.delay)
        });

        let palette = frame.palette.as_ref().unwrap_or(&shared_palette).as_chunks::<3>().0;
        let rows = frame.buffer.chunks(usize::from(frame.width).max(1));
        for (y, row) in (usize::from(frame.top)..height).zip(rows) {
            for (x, &index) in (usize::from(frame.left)..width).zip(row) {
                let at = y * width + x;
                if frame.transparent != Some(index) {
                    let [red, green, blue] =
                        palette.get(usize::from(index)).copied().unwrap_or([0; 3]);
                    frames[start + at] = [red, green, blue, u8::MAX, index];
                }
                match frame.dispose {
                    DisposalMethod::Any | DisposalMethod::Keep => canvas[at] = frames[start + at],
                    DisposalMethod::Background => canvas[at] = [0; 5],
                    DisposalMethod::Previous => {}
                }
            }
        }
    }
    if frames.is_empty() {
        return Err(damaged("it has no frames"));
    }

    let rgba: Vec<u8> = frames.iter().flat_map(|pixel| &pixel[..4]).copied().collect();
    let animation = Animation { durations, ..Animation::default() };
    let picture = Picture::from_rgba(width as u32, &rgba, Some(animation));
    if keeps_indexes {
        return Ok(picture.with_indexes(frames.iter().map(|pixel| pixel[4]).collect()));
    }
    Ok(picture)
}
