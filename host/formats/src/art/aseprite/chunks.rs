//! The chunks of an Aseprite file that hold no pixels: palettes, tags and slices.

use cartwheel_core::gfx::{Direction, SliceKeys, Tag};
use cartwheel_sdk::console::Slice;
use cartwheel_sdk::gfx::Rect;

use super::reader::{DAMAGED, Reader};
use crate::art::blend::Rgba;

/// A palette can be longer, but a pixel is one byte. Entries past its end are transparent.
pub type Palette = Vec<Rgba>;

fn set(palette: &mut Palette, index: u32, color: Rgba) {
    palette.resize(256, [0; 4]);
    if let Some(entry) = palette.get_mut(index as usize) {
        *entry = color;
    }
}

/// Changes some entries of the palette.
pub fn read_palette(mut chunk: Reader, palette: &mut Palette) -> Result<(), String> {
    const HAS_NAME: u16 = 1;

    chunk.skip(4)?; // The size of the whole palette.
    let first = chunk.dword()?;
    let last = chunk.dword()?;
    chunk.skip(8)?;
    for index in first..=last.min(255) {
        let flags = chunk.word()?;
        set(palette, index, chunk.array()?);
        if flags & HAS_NAME != 0 {
            chunk.string()?;
        }
    }
    Ok(())
}

/// The same without alpha, which is all that some files have.
pub fn read_old_palette(
    mut chunk: Reader,
    is_six_bit: bool,
    palette: &mut Palette,
) -> Result<(), String> {
    let widen = |value: u8| if is_six_bit { value << 2 | value >> 4 } else { value };
    let mut first = 0;
    for _ in 0..chunk.word()? {
        first += u32::from(chunk.byte()?);
        let count = match chunk.byte()? {
            0 => 256,
            count => u32::from(count),
        };
        for index in first..first + count {
            let [red, green, blue] = chunk.array()?.map(widen);
            set(palette, index, [red, green, blue, 255]);
        }
    }
    Ok(())
}

/// A tag can outlast frames that were deleted, and then ends with the last one.
pub fn read_tags(mut chunk: Reader, frame_count: u32) -> Result<Vec<Tag>, String> {
    let count = chunk.word()?;
    chunk.skip(8)?;
    let mut tags = Vec::new();
    for _ in 0..count {
        // The file counts frames from 0, and carts count them from 1.
        let first = frame_count.min(u32::from(chunk.word()?) + 1);
        let last = (u32::from(chunk.word()?) + 1).clamp(first, frame_count);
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

/// A slice, stretched as the sprite's pixels are.
pub fn read_slice(mut chunk: Reader, stretch: (usize, usize)) -> Result<SliceKeys, String> {
    const HAS_CENTER: u32 = 1;
    const HAS_PIVOT: u32 = 2;
    let point = |chunk: &mut Reader| -> Result<(i32, i32), String> {
        let (x, y) = (chunk.dword()? as i32, chunk.dword()? as i32);
        Ok((x.saturating_mul(stretch.0 as i32), y.saturating_mul(stretch.1 as i32)))
    };
    let rect = |chunk: &mut Reader| -> Result<Rect, String> {
        let ((x, y), (width, height)) = (point(chunk)?, point(chunk)?);
        Ok(Rect { x, y, width, height })
    };

    let count = chunk.dword()?;
    let flags = chunk.dword()?;
    chunk.skip(4)?;
    let name = chunk.string()?;
    let mut keys = Vec::new();
    for _ in 0..count {
        let frame = chunk.dword()?.saturating_add(1);
        let Rect { x, y, width, height } = rect(&mut chunk)?;
        let center = (flags & HAS_CENTER != 0).then(|| rect(&mut chunk)).transpose()?;
        let pivot = (flags & HAS_PIVOT != 0).then(|| point(&mut chunk)).transpose()?;
        let (pivot_x, pivot_y) = pivot.unzip();
        let slice = Slice { x, y, width, height, center, pivot_x, pivot_y };
        // A slice with no size is hidden.
        keys.push((frame, (width > 0 && height > 0).then_some(slice)));
    }
    Ok(SliceKeys { name, keys })
}
