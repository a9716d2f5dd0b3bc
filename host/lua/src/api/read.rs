//! Reads a Lua argument as one of the types in `sdk/api/types.toml`. Each function is named for its
//! type.

use cartwheel_core::Machine;
use cartwheel_core::gfx::CORNER_LIMIT;
use cartwheel_sdk::console::{RecordOptions, ScoreOptions};
use cartwheel_sdk::gfx::{
    Align, BlendMode, BlitOptions, Cell, Color, Font, FontId, FontOptions, ImageId, ImageOptions,
    Ink, LineOptions, MapId, MapOptions, Rect, TRANSPARENT, TextOptions, TextureId, TextureOptions,
};
use cartwheel_sdk::{Button, MusicOptions, PlayOptions, ToneOptions, Value};

use super::handles::{FONT, IMAGE, MAP};
use crate::args::{Arg, describe};
use crate::data::to_value;
use crate::vm::Result;

pub use self::{coord as whole, number as score};

/// `gfx.TRANSPARENT`. It is far from every colour, so that no slip in a sum erases.
pub const TRANSPARENT_NUMBER: i64 = -1 << 24;

/// A coordinate or size. One beyond `i32` is refused, since holding it to the range would bend a
/// line or move a circle's edge.
#[inline(always)]
pub fn coord(arg: Arg) -> Result<i32> {
    i32::try_from(arg.floor()?).map_err(|_| arg.must_be("a number between -2^31 and 2^31"))
}

/// A palette index. A fraction is floored, so that a colour can be worked out.
#[inline(always)]
pub fn color(arg: Arg) -> Result<Color> {
    Color::try_from(arg.floor()?).map_err(|_| arg.must_be("a colour from 0 to 255"))
}

/// The same, or `gfx.TRANSPARENT`.
#[inline(always)]
pub fn ink(arg: Arg) -> Result<Ink> {
    match arg.floor()? {
        TRANSPARENT_NUMBER => Ok(TRANSPARENT),
        _ => color(arg).map(Ink::from),
    }
}

/// A place in a texture.
#[inline(always)]
pub fn texel(arg: Arg) -> Result<f64> {
    coord(arg)?;
    arg.number()
}

pub fn track(arg: Arg) -> Result<usize> {
    usize::try_from(arg.integer()?).map_err(|_| arg.must_be("a track's number"))
}

pub fn blend_mode(arg: Arg) -> Result<BlendMode> {
    arg.choice(&BlendMode::NAMED)
}

pub fn points(arg: Arg) -> Result<Vec<(i32, i32)>> {
    // One corner more than a polygon may have is enough for the machine to refuse.
    let numbers = coords(arg, 2 * (CORNER_LIMIT + 1))?;
    match numbers.as_chunks() {
        (corners, []) => Ok(corners.iter().map(|&[x, y]| (x, y)).collect()),
        _ => Err(format!("points has {} numbers, but each x needs a y", numbers.len()).into()),
    }
}

/// One for each row of the tallest image, and as many above it.
pub fn offsets(arg: Arg) -> Result<Vec<i32>> {
    const LIMIT: usize = 8192;
    let offsets = coords(arg, LIMIT + 1)?;
    if offsets.len() > LIMIT {
        Err(format!("there may be {LIMIT} offsets").into())
    } else {
        Ok(offsets)
    }
}

/// The first items of a list of coordinates.
fn coords(arg: Arg, most: usize) -> Result<Vec<i32>> {
    let length = arg.call.length(arg.table()?).min(most as i64);
    arg.call.burn(length as usize * 16);
    let mut coords = Vec::with_capacity(length as usize);
    for index in 1..=length {
        let item = arg.call.get(arg.value, index);
        coords.push(coord(arg.with(item)).map_err(|_| {
            format!(
                "item {index} of the list must be a number between -2^31 and 2^31, not {}",
                describe(item)
            )
        })?);
    }
    Ok(coords)
}

pub fn rgb(arg: Arg) -> Result<u32> {
    let rgb = u32::try_from(arg.floor()?).ok().filter(|&rgb| rgb <= 0xFF_FFFF);
    rgb.ok_or_else(|| arg.must_be("a colour from 0x000000 to 0xFFFFFF"))
}

pub fn bits(arg: Arg) -> Result<u16> {
    u16::try_from(arg.integer()?).map_err(|_| arg.must_be("from 0 to 0xFFFF"))
}

pub fn tile(arg: Arg) -> Result<u32> {
    let tile = u32::try_from(arg.integer()?).ok().filter(|&tile| Cell(tile).tile() == tile);
    tile.ok_or_else(|| arg.must_be("a tile's number, or 0"))
}

pub fn player(arg: Arg) -> Result<usize> {
    Ok(Machine::player_number(arg.integer()?)?)
}

pub fn number(arg: Arg) -> Result<f64> {
    arg.number()
}

pub fn share(arg: Arg) -> Result<f32> {
    Ok(arg.number()? as f32)
}

pub fn frames(arg: Arg) -> Result<u32> {
    u32::try_from(arg.floor()?.min(i32::MAX.into())).map_err(|_| arg.must_be("0 or more"))
}

pub fn time(arg: Arg) -> Result<u64> {
    Ok(arg.floor()?.max(0) as u64)
}

/// A number that stays an integer if it is one.
pub fn exact(arg: Arg) -> Result<Value> {
    match arg.value.as_int() {
        Some(whole) => Ok(Value::Int(whole)),
        None => Ok(Value::Float(arg.number()?)),
    }
}

pub fn boolean(arg: Arg) -> Result<bool> {
    arg.flag()
}

#[inline]
pub fn string(arg: Arg<'_>) -> Result<&str> {
    arg.str()
}

#[inline]
pub fn text(arg: Arg<'_>) -> Result<&str> {
    arg.text()
}

pub fn labels(arg: Arg) -> Result<Vec<String>> {
    let mut labels = Vec::new();
    // A few more than a menu may have are enough for the machine to refuse.
    for item in arg.call.items(arg.table()?).take(64) {
        labels.push(item.as_str().ok_or_else(|| arg.must_be("a list of strings"))?.to_owned());
    }
    Ok(labels)
}

/// The colour of each character of `gfx.image_from`.
pub fn legend(arg: Arg) -> Result<Vec<(char, Color)>> {
    let mut colors = Vec::new();
    for (key, value) in arg.table()?.sorted_entries() {
        // A list gives the colours of the digits 1 to 9.
        let Ok(Ok(letter)) = arg.with(key).text().map(str::parse::<char>) else {
            return Err(format!("the key {} of colors is not one character", describe(key)).into());
        };
        let Ok(color) = color(arg.with(value)) else {
            let found = describe(value);
            let message =
                format!("colors[\"{letter}\"] must be a colour from 0 to 255, not {found}");
            return Err(message.into());
        };
        colors.push((letter, color));
    }
    Ok(colors)
}

pub fn any(arg: Arg) -> Result<Value> {
    Ok(to_value(arg.value, "value", 1)?)
}

#[inline]
pub fn button(arg: Arg) -> Result<Button> {
    Ok(Machine::button(arg.str()?)?)
}

#[inline(always)]
pub fn image(arg: Arg) -> Result<ImageId> {
    arg.handle(&IMAGE).map(ImageId)
}

#[inline(always)]
pub fn map(arg: Arg) -> Result<MapId> {
    arg.handle(&MAP).map(MapId)
}

#[inline(always)]
pub fn texture(arg: Arg) -> Result<TextureId> {
    match arg.value.as_handle() {
        Some(handle) if std::ptr::eq(handle.0, &IMAGE) => Ok(TextureId::Image(ImageId(handle.1))),
        Some(handle) if std::ptr::eq(handle.0, &MAP) => Ok(TextureId::Map(MapId(handle.1))),
        _ => Err(arg.must_be("an image or a map")),
    }
}

pub fn play_options(arg: Arg) -> Result<PlayOptions> {
    let [pitch, volume, pan, looping] = arg.options(["pitch", "volume", "pan", "loop"])?;
    let usual = PlayOptions::default();
    Ok(PlayOptions {
        pitch: pitch.optional(number)?.unwrap_or(usual.pitch),
        volume: volume.optional(number)?.unwrap_or(usual.volume),
        pan: pan.optional(number)?.unwrap_or(usual.pan),
        looping: looping.flag()?,
    })
}

pub fn music_options(arg: Arg) -> Result<MusicOptions> {
    let [fade, volume] = arg.options(["fade", "volume"])?;
    Ok(MusicOptions { fade: fade.optional(frames)?.unwrap_or(0), volume: volume.optional(number)? })
}

pub fn line_options(arg: Arg) -> Result<LineOptions> {
    let [width] = arg.options(["width"])?;
    Ok(LineOptions { width: scale(width)? })
}

pub fn texture_options(arg: Arg) -> Result<TextureOptions> {
    let [wrap, layer] = arg.options(["wrap", "layer"])?;
    Ok(TextureOptions { wrap: wrap.flag()?, layer: layer.optional(string)?.map(str::to_owned) })
}

pub fn tone_options(arg: Arg) -> Result<ToneOptions> {
    let [wave, volume] = arg.options(["wave", "volume"])?;
    let usual = ToneOptions::default();
    Ok(ToneOptions {
        wave: wave.optional(string)?.map_or(Ok(usual.wave), str::parse)?,
        volume: volume.optional(number)?.unwrap_or(usual.volume),
    })
}

pub fn blit_options(arg: Arg) -> Result<BlitOptions> {
    const NAMES: [&str; 9] =
        ["flip_x", "flip_y", "scale", "scale_x", "scale_y", "angle", "source", "origin", "tint"];
    let mut options = BlitOptions::default();
    arg.each_option(&NAMES, |name, option| {
        match name {
            b"flip_x" => options.flip_x = option.flag()?,
            b"flip_y" => options.flip_y = option.flag()?,
            b"scale" => options.scale = scale(option)?,
            b"scale_x" => options.scale_x = scale(option)?,
            b"scale_y" => options.scale_y = scale(option)?,
            b"angle" => options.angle = angle(option)?,
            b"source" => {
                let [x, y, width, height] = list(option, "{x, y, width, height}", coord)?;
                options.source = Some(Rect { x, y, width, height });
            }
            b"origin" => {
                options.origin = Some(list(option, "{x, y}", texel)?.map(|it| it as f32).into())
            }
            b"tint" => {
                options.tint = ink(option)?.0;
                options.erase = options.tint.is_none();
            }
            _ => return Ok(false),
        }
        Ok(true)
    })?;
    Ok(options)
}

fn angle(arg: Arg) -> Result<f32> {
    // Whole turns go first, while the number still has all its digits.
    let turn = arg.number()? % std::f64::consts::TAU;
    if turn.is_nan() { Err(arg.must_be("a finite number")) } else { Ok(turn as f32) }
}

/// A list of just so many numbers.
#[inline(always)]
fn list<T: Copy + Default, const N: usize>(
    arg: Arg,
    form: &str,
    read: impl Fn(Arg) -> Result<T>,
) -> Result<[T; N]> {
    let refuse = || format!("option {} must be a list of {N} numbers, {form}", arg.name);
    let mut numbers = [T::default(); N];
    let mut count = 0;
    for (key, value) in arg.value.entries() {
        let place = key
            .as_int()
            .and_then(|index| numbers.get_mut(usize::try_from(index).ok()?.checked_sub(1)?));
        *place.ok_or_else(refuse)? = read(arg.with(value)).map_err(|_| refuse())?;
        count += 1;
    }
    if count == N { Ok(numbers) } else { Err(refuse().into()) }
}

pub fn font_options(arg: Arg) -> Result<(FontOptions, Option<i32>)> {
    let [letter, chars, proportional, size] =
        arg.options(["cell", "chars", "proportional", "size"])?;
    let sheet = FontOptions {
        cell: letter.optional(cell)?,
        chars: chars.optional(string)?.map(str::to_owned),
        proportional: proportional.flag()?,
    };
    Ok((sheet, size.optional(whole)?))
}

pub fn image_options(arg: Arg) -> Result<ImageOptions> {
    let [size, layer, indexed] = arg.options(["cell", "layer", "indexed"])?;
    Ok(ImageOptions {
        cell: size.optional(cell)?,
        layer: layer.optional(string)?.map(str::to_owned),
        indexed: indexed.flag()?,
    })
}

pub fn sheet_options(arg: Arg) -> Result<ImageOptions> {
    let [size] = arg.options(["cell"])?;
    Ok(ImageOptions { cell: size.optional(cell)?, ..ImageOptions::default() })
}

pub fn map_options(arg: Arg) -> Result<MapOptions> {
    let [layer] = arg.options(["layer"])?;
    Ok(MapOptions { layer: layer.optional(string)?.map(str::to_owned) })
}

pub fn text_options(arg: Arg) -> Result<TextOptions> {
    const ALIGNS: [(&str, Align); 3] =
        [("left", Align::Left), ("center", Align::Center), ("right", Align::Right)];
    let mut options = TextOptions::LEFT;
    arg.each_option(&["font", "align", "scale", "wrap", "outline", "shadow"], |name, option| {
        match name {
            b"font" => options.font = font(option)?,
            b"align" => options.align = option.choice(&ALIGNS)?,
            b"scale" => options.scale = scale(option)?,
            b"wrap" => options.wrap = Some(coord(option)?),
            b"outline" => options.outline = Some(color(option)?),
            b"shadow" => options.shadow = Some(color(option)?),
            _ => return Ok(false),
        }
        Ok(true)
    })?;
    Ok(options)
}

pub fn record_options(arg: Arg) -> Result<RecordOptions> {
    let [lowest] = arg.options(["lowest"])?;
    Ok(RecordOptions { lowest: lowest.flag()? })
}

pub fn submit_options(arg: Arg) -> Result<ScoreOptions> {
    let [mode, lowest, time] = arg.options(["mode", "lowest", "time"])?;
    let mode = mode.optional(string)?.unwrap_or_default().to_owned();
    Ok(ScoreOptions { mode, lowest: lowest.flag()?, time: time.flag()? })
}

fn font(arg: Arg) -> Result<Font> {
    match arg.value.as_bytes() {
        Some(b"normal") => Ok(Font::Normal),
        Some(b"small") => Ok(Font::Small),
        _ => match arg.handle(&FONT) {
            Ok(id) => Ok(Font::Custom(FontId(id))),
            Err(_) => Err(arg.must_be("\"normal\", \"small\" or a font")),
        },
    }
}

#[inline]
fn scale(arg: Arg) -> Result<f32> {
    let scale = arg.optional(share)?.unwrap_or(1.0);
    if scale >= 0.0 && scale.is_finite() {
        Ok(scale)
    } else {
        Err(arg.must_be("a finite number, 0 or more"))
    }
}

/// One number for a square, or `{width, height}`.
fn cell(arg: Arg) -> Result<(i32, i32)> {
    let side = |index: i64| {
        let side =
            if arg.value.is_table() { arg.with(arg.call.get(arg.value, index)) } else { arg };
        coord(side).map_err(|_| arg.must_be("a number or {width, height}"))
    };
    Ok((side(1)?, side(2)?))
}
