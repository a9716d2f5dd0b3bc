//! The colours that some art needs, and the palette entries that they were given.

use std::collections::HashMap;

use cartwheel_sdk::gfx::{Color, Image, Rect};

use super::Picture;
use super::art::OPAQUE_ENOUGH;

/// Past this many colours, each new one is rounded to five bits a channel, which bounds the time that
/// a noisy picture takes.
const EXACT_COLORS: usize = 1 << 15;
/// So many equal pixels in a row are a flat area, whose colour stays exact for longer.
const FLAT_RUN: usize = 8;

/// How a picture's pixels are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Style {
    /// What the colours are multiplied by.
    pub tint: u32,
    /// Whether partial alpha is kept, for blending.
    pub keeps_alpha: bool,
}

impl Style {
    pub const PLAIN: Self = Self { tint: 0xFF_FFFF, keeps_alpha: false };

    /// A pixel's colour, unless it is not drawn.
    fn color(self, pixel: u32) -> Option<u32> {
        let least_alpha = if self.keeps_alpha { 1 } else { OPAQUE_ENOUGH };
        (pixel >> 24 >= least_alpha.into()).then(|| tinted(pixel, self.tint))
    }
}

/// Two colours multiplied together, as 0xRRGGBB.
pub fn tinted(rgb: u32, tint: u32) -> u32 {
    let channel = |shift: u32| ((rgb >> shift & 0xFF) * (tint >> shift & 0xFF) + 127) / 255;
    channel(16) << 16 | channel(8) << 8 | channel(0)
}

fn rounded(rgb: u32) -> u32 {
    rgb & 0xF8_F8F8 | 0x04_0404
}

/// Colours in the order that they were met, each with a count of its pixels.
#[derive(Default)]
pub(super) struct Histogram {
    pub counts: Vec<(u32, u64)>,
    places: HashMap<u32, usize>,
}

impl Histogram {
    pub fn of(picture: &Picture, style: Style) -> Self {
        let mut histogram = Self::default();
        histogram.add(picture, picture.bounds(), style, 1, &Mapping::default());
        histogram
    }

    /// Counts the pixels of a part that is drawn so many `times`, apart from colours that are `known`.
    pub fn add(
        &mut self,
        picture: &Picture,
        part: Rect,
        style: Style,
        times: u32,
        known: &Mapping,
    ) {
        for y in 0..part.height {
            for run in picture.row(part, y).chunk_by(u32::eq) {
                let Some(mut rgb) = style.color(run[0]) else { continue };
                if known.0.contains_key(&rgb) {
                    continue;
                }
                let limit = if run.len() < FLAT_RUN { EXACT_COLORS } else { 2 * EXACT_COLORS };
                if self.counts.len() >= limit && !self.places.contains_key(&rgb) {
                    rgb = rounded(rgb);
                }
                let place = *self.places.entry(rgb).or_insert(self.counts.len());
                if place == self.counts.len() {
                    self.counts.push((rgb, 0));
                }
                self.counts[place].1 += run.len() as u64 * u64::from(times);
            }
        }
    }
}

/// The entry for each of some colours. It may hold only the nearest colour that there was room for.
#[derive(Clone, Default)]
pub(super) struct Mapping(pub HashMap<u32, Color>);

impl Mapping {
    /// Part of a picture in palette entries, stretched to a size.
    pub fn image(&self, picture: &Picture, part: Rect, size: (i32, i32), style: Style) -> Image {
        let source = |at: i32, drawn: i32, own: i32| match drawn == own {
            true => at,
            false => (2 * at + 1) * own / (2 * drawn),
        };
        let mut alpha = Vec::new();
        let mut last = (0, None);
        let image = Image::from_fn(size.0, size.1, |x, y| {
            let row = picture.row(part, source(y, size.1, part.height));
            let pixel = row[source(x, size.0, part.width) as usize];
            if pixel != last.0 {
                last = (pixel, style.color(pixel).and_then(|rgb| self.entry(rgb)));
            }
            if style.keeps_alpha {
                alpha.push((pixel >> 24) as u8);
            }
            last.1
        });
        if style.keeps_alpha { image.with_alpha(alpha) } else { image }
    }

    fn entry(&self, rgb: u32) -> Option<Color> {
        self.0.get(&rgb).or_else(|| self.0.get(&rounded(rgb))).copied()
    }
}
