//! Reads a Lua argument as one of the types in `sdk/api/types.toml`. Each function is named for its
//! type.

use cartwheel_core::Machine;
use cartwheel_sdk::console::{RecordOptions, ScoreOptions};
use cartwheel_sdk::gfx::{
    Align, BlitOptions, Cell, Color, Font, FontId, FontOptions, ImageId, ImageOptions, MapId,
    MapOptions, TextOptions,
};
use cartwheel_sdk::{Button, PlayOptions, ToneOptions, Value};

use super::handles::{FONT, IMAGE, MAP};
use crate::args::{Arg, describe};
use crate::data::to_value;
use crate::vm::Result;

pub use self::{coord as whole, number as score};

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

pub fn play_options(arg: Arg) -> Result<PlayOptions> {
    let [pitch, volume, looping] = arg.options(["pitch", "volume", "loop"])?;
    let usual = PlayOptions::default();
    Ok(PlayOptions {
        pitch: pitch.optional(number)?.unwrap_or(usual.pitch),
        volume: volume.optional(number)?.unwrap_or(usual.volume),
        looping: looping.flag()?,
    })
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
    let [flip_x, flip_y, size, angle, tint] =
        arg.options(["flip_x", "flip_y", "scale", "angle", "tint"])?;
    // Whole turns go first, while the number still has all its digits.
    let turn = angle.optional(number)?.map_or(0.0, |angle| angle % std::f64::consts::TAU);
    if turn.is_nan() {
        return Err(angle.must_be("a finite number"));
    }
    Ok(BlitOptions {
        flip_x: flip_x.flag()?,
        flip_y: flip_y.flag()?,
        scale: scale(size)?,
        angle: turn as f32,
        tint: tint.optional(color)?,
    })
}

pub fn font_options(arg: Arg) -> Result<FontOptions> {
    let [size, chars, proportional] = arg.options(["cell", "chars", "proportional"])?;
    Ok(FontOptions {
        cell: size.optional(cell)?,
        chars: chars.optional(string)?.map(str::to_owned),
        proportional: proportional.flag()?,
    })
}

pub fn image_options(arg: Arg) -> Result<ImageOptions> {
    let [size, layer] = arg.options(["cell", "layer"])?;
    Ok(ImageOptions {
        cell: size.optional(cell)?,
        layer: layer.optional(string)?.map(str::to_owned),
    })
}

pub fn sheet_options(arg: Arg) -> Result<ImageOptions> {
    let [size] = arg.options(["cell"])?;
    Ok(ImageOptions { cell: size.optional(cell)?, layer: None })
}

pub fn map_options(arg: Arg) -> Result<MapOptions> {
    let [layer] = arg.options(["layer"])?;
    Ok(MapOptions { layer: layer.optional(string)?.map(str::to_owned) })
}

pub fn text_options(arg: Arg) -> Result<TextOptions> {
    const ALIGNS: [(&str, Align); 3] =
        [("left", Align::Left), ("center", Align::Center), ("right", Align::Right)];
    let [face, align, size, wrap, outline, shadow] =
        arg.options(["font", "align", "scale", "wrap", "outline", "shadow"])?;
    Ok(TextOptions {
        font: face.optional(font)?.unwrap_or_default(),
        align: align.optional(|align| align.choice(&ALIGNS))?.unwrap_or_default(),
        scale: scale(size)?,
        wrap: wrap.optional(coord)?,
        outline: outline.optional(color)?,
        shadow: shadow.optional(color)?,
    })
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
