//! Blending on an indexed canvas: which palette entry one colour gives over another.

use std::array::from_fn;
use std::collections::HashMap;

use bytemuck::cast;
use serde::{Deserialize, Serialize};
use wide::u16x8;

use super::Color;
use super::lanes::{self, Lanes};

/// How a colour combines with the one under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum BlendMode {
    /// Shows through, like glass or fog.
    Mix,
    /// Lightens, like a lamp or a flame.
    Add,
    /// Darkens by the colour.
    Subtract,
    /// Darkens and tints, like a shadow or a filter. White changes nothing.
    Multiply,
}

impl BlendMode {
    /// Each mode, with its name in Lua.
    pub const NAMED: [(&str, Self); 4] = [
        ("mix", Self::Mix),
        ("add", Self::Add),
        ("subtract", Self::Subtract),
        ("multiply", Self::Multiply),
    ];
}

/// A mode, and how much of its effect shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blend {
    /// How the colours combine.
    pub mode: BlendMode,
    /// From 0 to 1.
    pub amount: f32,
}

impl Blend {
    /// What one colour gives over another, all as 0xRRGGBB.
    pub fn apply(self, over: u32, under: u32) -> u32 {
        let over = over.to_be_bytes().map(f32::from);
        let under = under.to_be_bytes().map(f32::from);
        u32::from_be_bytes(from_fn(|channel| {
            let change = match self.mode {
                BlendMode::Mix => over[channel] - under[channel],
                BlendMode::Add => over[channel],
                BlendMode::Subtract => -over[channel],
                BlendMode::Multiply => over[channel] * under[channel] / 255.0 - under[channel],
            };
            // The cast holds the result to 0..=255.
            (under[channel] + change * self.amount + 0.5) as u8
        }))
    }
}

/// A map layer's blend mode. It changes a colour before that is blended.
#[derive(Clone, Copy, Debug)]
pub struct Formula {
    /// Tiled's name for it.
    pub name: &'static str,
    /// What one channel becomes, from its value below and above. All are from 0 to 255.
    pub channel: fn(i32, i32) -> i32,
}

impl PartialEq for Formula {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

/// A palette, as a [`Blender`] needs to know it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Swatches {
    /// What each entry shows, as 0xRRGGBB.
    pub rgb: [u32; 256],
    /// The entries that a blend may give.
    pub is_usable: [bool; 256],
    /// The entries that it may borrow for a colour that the palette lacks.
    pub is_spare: [bool; 256],
}

/// Works out blends, and remembers them. What it remembers never changes an answer.
#[derive(Clone, Debug, PartialEq)]
pub struct Blender {
    blend: Blend,
    formula: Option<Formula>,
    swatches: Swatches,
    borrowed: Vec<(Color, u32)>,
    /// For each pair of colours, the result in the low byte. It counts only if the high byte is `age`,
    /// so that all of them can be forgotten at once.
    results: Box<[u16; 1 << 16]>,
    age: u8,
    /// The results for colours that are partly transparent, by the pair and the alpha.
    partial_results: HashMap<[u8; 3], Color>,
}

impl Blender {
    /// A blender that has worked out nothing yet.
    pub fn new(blend: Blend, swatches: Swatches) -> Self {
        let results = vec![0; 1 << 16].try_into().expect("it has that length");
        Self {
            blend,
            formula: None,
            swatches,
            borrowed: Vec::new(),
            results,
            age: 1,
            partial_results: HashMap::new(),
        }
    }

    /// Changes the mode, amount or formula.
    #[inline]
    pub fn set_blend(&mut self, blend: Blend, formula: Option<Formula>) {
        if self.blend != blend || self.formula != formula {
            self.blend = blend;
            self.formula = formula;
            self.forget();
        }
    }

    /// Follows a change to the palette.
    pub fn set_swatches(&mut self, swatches: Swatches) {
        if self.swatches != swatches {
            self.swatches = swatches;
            self.forget();
        }
    }

    /// The entries that it has borrowed since the last call, each with the colour that it must show.
    #[inline]
    pub fn take_borrowed(&mut self) -> Vec<(Color, u32)> {
        std::mem::take(&mut self.borrowed)
    }

    fn forget(&mut self) {
        if self.age == u8::MAX {
            self.results.fill(0);
            self.age = 0;
        }
        self.age += 1;
        self.partial_results.clear();
    }

    /// The entry for one colour over another.
    #[inline(always)]
    pub(super) fn blend(&mut self, over: Color, under: Color) -> Color {
        let [result, age] = self.results[pair(over, under)].to_le_bytes();
        if age == self.age { result } else { self.work_out(over, under) }
    }

    /// The same for each lane that the mask has. The others are as in `over`.
    #[inline(never)]
    pub(super) fn blend_lanes(&mut self, over: Lanes, under: Lanes, mask: Lanes) -> Lanes {
        let pairs = [Lanes::unpack_low(under, over), Lanes::unpack_high(under, over)];
        // Four at a time in ordinary registers, which is quicker than picking lanes out of a vector.
        let [a, b, c, d]: [u64; 4] = cast(pairs);
        let look_up = |four: u64| {
            let one =
                |shift: u32| u64::from(self.results[usize::from((four >> shift) as u16)]) << shift;
            one(0) | one(16) | one(32) | one(48)
        };
        let known: [u16x8; 2] = cast([look_up(a), look_up(b), look_up(c), look_up(d)]);
        let bytes = |shift: u32| {
            let half = |index: usize| cast((known[index] >> shift) & u16x8::splat(0xFF));
            Lanes::narrow_i16x8(half(0), half(1))
        };
        let is_unknown = bytes(8).simd_eq(Lanes::splat(self.age)) ^ lanes::ALL;
        if (is_unknown & mask).any() {
            return self.work_out_lanes(over, under, mask);
        }
        lanes::select(over, bytes(0), mask)
    }

    #[cold]
    fn work_out_lanes(&mut self, over: Lanes, under: Lanes, mask: Lanes) -> Lanes {
        let [over, under, mask] = [over, under, mask].map(Lanes::to_array);
        Lanes::new(from_fn(|lane| match mask[lane] {
            0 => over[lane],
            _ => self.blend(over[lane], under[lane]),
        }))
    }

    /// The entry for a colour that is partly transparent, over another.
    pub(super) fn blend_partly(&mut self, over: Color, under: Color, alpha: u8) -> Color {
        if let Some(&result) = self.partial_results.get(&[over, under, alpha]) {
            return result;
        }
        if self.partial_results.len() >= self.results.len() {
            self.partial_results.clear();
        }
        let result = self.result(over, under, f32::from(alpha) / 255.0);
        self.partial_results.insert([over, under, alpha], result);
        result
    }

    #[cold]
    fn work_out(&mut self, over: Color, under: Color) -> Color {
        let result = self.result(over, under, 1.0);
        self.results[pair(over, under)] = u16::from_le_bytes([result, self.age]);
        result
    }

    fn result(&mut self, over: Color, under: Color, opacity: f32) -> Color {
        let shown = |color: Color| self.swatches.rgb[usize::from(color)];
        let mut above = shown(over).to_be_bytes();
        if let Some(formula) = self.formula {
            let below = shown(under).to_be_bytes();
            for at in 1..4 {
                above[at] = (formula.channel)(below[at].into(), above[at].into()) as u8;
            }
        }
        let blend = Blend { amount: self.blend.amount * opacity, ..self.blend };
        let rgb = blend.apply(u32::from_be_bytes(above), shown(under));
        // A pixel that does not change keeps its entry, even if another has the same colour.
        let unchanged = [under, over].into_iter().find(|&color| shown(color) == rgb);
        unchanged.unwrap_or_else(|| self.entry_for(rgb))
    }

    /// The entry that has this colour, or else a spare one, or else the nearest.
    fn entry_for(&mut self, rgb: u32) -> Color {
        let swatches = &mut self.swatches;
        // The distance is above the index, so the least of these is the first of the nearest.
        let mut best = u32::MAX;
        for index in 0..256 {
            let score = color_distance(rgb, swatches.rgb[index]) << 8 | index as u32;
            best = best.min(if swatches.is_usable[index] { score } else { u32::MAX });
        }
        let spare = swatches.is_spare.iter().position(|&is_spare| is_spare);
        let Some(index) = spare.filter(|_| best >> 8 > 0) else { return best as Color };

        swatches.rgb[index] = rgb;
        swatches.is_usable[index] = true;
        swatches.is_spare[index] = false;
        let entry = index as Color;
        self.borrowed.push((entry, rgb));
        // A cart can draw in an entry that it never set, and that entry has just changed colour.
        for other in 0..=Color::MAX {
            self.results[pair(entry, other)] = 0;
            self.results[pair(other, entry)] = 0;
        }
        self.partial_results.clear();
        entry
    }
}

#[inline(always)]
fn pair(over: Color, under: Color) -> usize {
    usize::from(u16::from_le_bytes([under, over]))
}

/// The square of the distance between two colours that are 0xRRGGBB.
#[inline]
pub fn color_distance(a: u32, b: u32) -> u32 {
    let difference = |shift: u32| u32::from(((a >> shift) as u8).abs_diff((b >> shift) as u8));
    difference(16).pow(2) + difference(8).pow(2) + difference(0).pow(2)
}
