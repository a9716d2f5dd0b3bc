//! The blend modes of Aseprite's and Tiled's layers. The formulas are those of the W3C's "Compositing
//! and Blending", rounded as Aseprite rounds them, so that a frame has the colours that it would export.

pub type Rgba = [u8; 4];

#[derive(Clone, Copy, PartialEq)]
pub enum BlendMode {
    Normal,
    Multiply,
    Screen,
    Overlay,
    Darken,
    Lighten,
    ColorDodge,
    ColorBurn,
    HardLight,
    SoftLight,
    Difference,
    Exclusion,
    Hue,
    Saturation,
    Color,
    Luminosity,
    Addition,
    Subtract,
    Divide,
}

impl BlendMode {
    /// The mode that a file means by this number.
    pub fn from_number(number: u16) -> Option<Self> {
        use BlendMode::*;
        #[rustfmt::skip]
        let modes = [
            Normal, Multiply, Screen, Overlay, Darken, Lighten, ColorDodge, ColorBurn, HardLight,
            SoftLight, Difference, Exclusion, Hue, Saturation, Color, Luminosity, Addition,
            Subtract, Divide,
        ];
        modes.get(usize::from(number)).copied()
    }

    /// `source` laid on `backdrop`, at an opacity from 0 to 255.
    pub fn blend(self, backdrop: Rgba, source: Rgba, opacity: i32) -> Rgba {
        let plain = over(backdrop, source, opacity);
        if self == Self::Normal || backdrop[3] == 0 {
            return plain;
        }
        let [red, green, blue] = self.mix(backdrop, source);
        let mixed = over(backdrop, [red, green, blue, source[3]], opacity);

        // A mode acts only as far as there is something underneath. Aseprite fades it in twice: by
        // the backdrop's alpha, and then by the alpha that the two pixels share.
        let backdrop_alpha = i32::from(backdrop[3]);
        let shared_alpha = multiply(backdrop_alpha, multiply(source[3].into(), opacity));
        fade(fade(plain, mixed, backdrop_alpha), mixed, shared_alpha)
    }

    /// What the mode makes of one channel, below and above. The others need all three channels.
    pub fn formula(self) -> Option<fn(i32, i32) -> i32> {
        Some(match self {
            Self::Normal => |_, above| above,
            Self::Multiply => multiply,
            Self::Screen => screen,
            Self::Overlay => |below, above| hard_light(above, below),
            Self::Darken => i32::min,
            Self::Lighten => i32::max,
            Self::ColorDodge => |below, above| divide(below, 255 - above),
            Self::ColorBurn => |below, above| 255 - divide(255 - below, above),
            Self::HardLight => hard_light,
            Self::SoftLight => soft_light,
            Self::Difference => |below, above| (below - above).abs(),
            Self::Exclusion => |below, above| below + above - 2 * multiply(below, above),
            Self::Addition => |below, above| (below + above).min(255),
            Self::Subtract => |below, above| (below - above).max(0),
            Self::Divide => divide,
            Self::Hue | Self::Saturation | Self::Color | Self::Luminosity => return None,
        })
    }

    /// The colour that the mode makes of two opaque ones.
    fn mix(self, backdrop: Rgba, source: Rgba) -> [u8; 3] {
        if let Some(formula) = self.formula() {
            return [0, 1, 2].map(|at| formula(backdrop[at].into(), source[at].into()) as u8);
        }
        let below = fractions(backdrop);
        let above = fractions(source);
        match self {
            Self::Hue => with_luminosity(with_saturation(above, below), below),
            Self::Saturation => with_luminosity(with_saturation(below, above), below),
            Self::Color => with_luminosity(above, below),
            _ => with_luminosity(below, above),
        }
    }
}

/// Ordinary alpha compositing.
fn over(backdrop: Rgba, source: Rgba, opacity: i32) -> Rgba {
    let source_alpha = multiply(source[3].into(), opacity);
    let backdrop_alpha = i32::from(backdrop[3]);
    if backdrop_alpha == 0 || source_alpha == 255 {
        return [source[0], source[1], source[2], source_alpha as u8];
    }
    let alpha = source_alpha + backdrop_alpha - multiply(backdrop_alpha, source_alpha);
    let channel = |index: usize| {
        let below = i32::from(backdrop[index]);
        let above = i32::from(source[index]);
        (below + (above - below) * source_alpha / alpha) as u8
    };
    [channel(0), channel(1), channel(2), alpha as u8]
}

/// The colour that is `share` 255ths of the way from one to another.
fn fade(from: Rgba, to: Rgba, share: i32) -> Rgba {
    std::array::from_fn(|channel| {
        let (from, to) = (i32::from(from[channel]), i32::from(to[channel]));
        (from + multiply(to - from, share)) as u8
    })
}

/// `a * b / 255`, rounded.
pub fn multiply(a: i32, b: i32) -> i32 {
    let product = a * b + 128;
    (product + (product >> 8)) >> 8
}

/// `a * 255 / b`, rounded, and at most 255.
fn divide(a: i32, b: i32) -> i32 {
    if a == 0 {
        0
    } else if a >= b {
        255
    } else {
        (a * 255 + b / 2) / b
    }
}

fn screen(below: i32, above: i32) -> i32 {
    below + above - multiply(below, above)
}

fn hard_light(below: i32, above: i32) -> i32 {
    if above < 128 { multiply(below, 2 * above) } else { screen(below, 2 * above - 255) }
}

fn soft_light(below: i32, above: i32) -> i32 {
    let below = f64::from(below) / 255.0;
    let above = f64::from(above) / 255.0;
    let mixed = if above <= 0.5 {
        below - (1.0 - 2.0 * above) * below * (1.0 - below)
    } else {
        let lightest = if below <= 0.25 {
            ((16.0 * below - 12.0) * below + 4.0) * below
        } else {
            below.sqrt()
        };
        below + (2.0 * above - 1.0) * (lightest - below)
    };
    (mixed * 255.0 + 0.5) as i32
}

/// Red, green and blue, from 0 to 1.
type Fractions = [f64; 3];

fn fractions([red, green, blue, _]: Rgba) -> Fractions {
    [red, green, blue].map(|channel| f64::from(channel) / 255.0)
}

fn luminosity([red, green, blue]: Fractions) -> f64 {
    0.3 * red + 0.59 * green + 0.11 * blue
}

fn lowest([red, green, blue]: Fractions) -> f64 {
    red.min(green).min(blue)
}

fn highest([red, green, blue]: Fractions) -> f64 {
    red.max(green).max(blue)
}

/// `color`, made as bright as `model`.
fn with_luminosity(color: Fractions, model: Fractions) -> [u8; 3] {
    let shift = luminosity(model) - luminosity(color);
    let mut color = color.map(|channel| channel + shift);

    // If a channel is now out of range, move all three towards the grey that is as bright.
    let grey = luminosity(color);
    let low = lowest(color);
    let high = highest(color);
    if low < 0.0 {
        color = color.map(|channel| grey + (channel - grey) * grey / (grey - low));
    }
    if high > 1.0 {
        color = color.map(|channel| grey + (channel - grey) * (1.0 - grey) / (high - grey));
    }
    color.map(|channel| (channel * 255.0) as u8)
}

/// `color`, made as saturated as `model`.
fn with_saturation(mut color: Fractions, model: Fractions) -> Fractions {
    let saturation = highest(model) - lowest(model);
    let [low, middle, high] = rank_channels(color);
    let range = color[high] - color[low];
    if range > 0.0 {
        color[middle] = (color[middle] - color[low]) * saturation / range;
        color[high] = saturation;
    } else {
        color[middle] = 0.0;
        color[high] = 0.0;
    }
    color[low] = 0.0;
    color
}

/// The indexes of the lowest, middle and highest channel. Where two are equal, Aseprite may name
/// one of them twice and leave the other as it is. That shows in its pictures, so this is no sort.
fn rank_channels([red, green, blue]: Fractions) -> [usize; 3] {
    const RED: usize = 0;
    const GREEN: usize = 1;
    const BLUE: usize = 2;
    let lower = if green < blue { GREEN } else { BLUE };
    let higher = if green > blue { GREEN } else { BLUE };
    let low = if red < green.min(blue) { RED } else { lower };
    let high = if red > green.max(blue) { RED } else { higher };
    let middle = match (red > green, green > blue) {
        (true, true) | (false, false) => GREEN,
        (true, false) if red > blue => BLUE,
        (false, true) if blue > red => BLUE,
        _ => RED,
    };
    [low, middle, high]
}
