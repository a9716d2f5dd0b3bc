//! TTF and OTF fonts. `skrifa` gives their outlines, and a pixel is inked if its centre is inside one.

use std::collections::BTreeMap;

use cartwheel_core::gfx::LETTER_LIMIT;
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{DrawSettings, Engine, HintingInstance, HintingOptions, OutlinePen, Target};
use skrifa::raw::TableProvider;
use skrifa::{FontRef, GlyphId, MetadataProvider};

use super::{LETTER_COUNT_LIMIT, Letter, Letters};

/// The size of a font that was not drawn on a grid of pixels.
const DEFAULT_SIZE: f32 = 16.0;
/// How many straight edges stand for a curve.
const CURVE_STEPS: u8 = 6;
/// The most edges in all of a font's letters, each counted once for every row of its letter.
const WORK_LIMIT: usize = 1 << 30;
const LIMIT: f32 = LETTER_LIMIT as f32;

type Point = [f32; 2];

pub fn read(bytes: &[u8], size: Option<i32>) -> Result<Letters, String> {
    let damaged = |error: &dyn std::fmt::Display| format!("the font is damaged: {error}");
    let font = FontRef::from_index(bytes, 0).map_err(|error| damaged(&error))?;
    let mut tables = font.table_directory().table_records().iter();
    if tables.any(|table| font.table_data(table.tag()).is_none() && table.length() > 0) {
        return Err(damaged(&"it ends too soon"));
    }
    let glyphs = font.outline_glyphs();
    let glyph_ids = glyph_ids(&font);
    let grid_size = grid_size(&font, &glyph_ids);
    let size = Size::new(size.map(|size| size as f32).or(grid_size).unwrap_or(DEFAULT_SIZE));
    let location = LocationRef::default();
    // Hints help an ordinary font at a small size. They can only spoil a pixel font.
    let options = HintingOptions { engine: Engine::Interpreter, target: Target::Mono };
    let hints = HintingInstance::new(&glyphs, size, location, options).ok();
    let hints = hints.filter(|_| grid_size.is_none());

    let metrics = font.metrics(size, location);
    let advances = font.glyph_metrics(size, location);
    let pixels = |length: f32| length.round().clamp(-4.0 * LIMIT, 4.0 * LIMIT) as i32;
    let mut letters = Letters {
        ascent: pixels(metrics.ascent),
        descent: pixels(metrics.descent.abs()),
        ..Letters::default()
    };
    let mut work = 0;
    for (code, id) in glyph_ids {
        let (Some(letter), Some(glyph)) = (char::from_u32(code), glyphs.get(id)) else { continue };
        let settings = match &hints {
            Some(hints) => DrawSettings::hinted(hints, false),
            None => DrawSettings::unhinted(size, location),
        };
        let mut outline = Outline::default();
        // Many fonts have a broken glyph or two, which then show as boxes.
        let Ok(drawn) = glyph.draw(settings, &mut outline) else { continue };
        let advance =
            drawn.advance_width.filter(|_| hints.is_some()).or(advances.advance_width(id));
        let mut letter = outline.place(letter, pixels(advance.unwrap_or(0.0)));
        letters.make_room(letter.width, letter.height)?;
        work += outline.edges.len() * letter.height.max(1) as usize;
        if work > WORK_LIMIT {
            return Err("the font's outlines are too intricate".into());
        }
        outline.fill(&mut letter);
        letters.list.push(letter);
    }
    Ok(letters)
}

/// The code of each letter, and its glyph.
fn glyph_ids(font: &FontRef) -> Vec<(u32, GlyphId)> {
    let charmap = font.charmap();
    let mut ids = Vec::from_iter(charmap.mappings().take(LETTER_COUNT_LIMIT + 1));
    // A symbol font keeps its letters in a private block.
    for (code, _) in ids.iter_mut().filter(|(code, _)| charmap.is_symbol() && code >> 8 == 0xF0) {
        *code &= 0xFF;
    }
    // An old font may have only a table for the Mac's character set, which agrees with ASCII.
    if let (true, Ok(table)) = (ids.is_empty(), font.cmap()) {
        ids.extend((0x20..0x7F).filter_map(|code: u32| Some((code, table.map_codepoint(code)?))));
    }
    ids
}

/// The size at which a pixel font's corners lie on whole pixels. Other fonts have none.
fn grid_size(font: &FontRef, ids: &[(u32, GlyphId)]) -> Option<f32> {
    // How often each distance from a letter's left or bottom edge occurs, in the font's own units.
    let mut distances = BTreeMap::<u32, usize>::new();
    let glyphs = font.outline_glyphs();
    let alphabet = ids.iter().filter(|(code, _)| *code >= u32::from('0'));
    for glyph in alphabet.take(75).filter_map(|(_, id)| glyphs.get(*id)) {
        let mut outline = Outline::default();
        glyph.draw(Size::unscaled(), &mut outline).ok();
        let [least, _] = outline.bounds();
        for [point, _] in &outline.edges {
            for axis in 0..2 {
                *distances.entry((point[axis] - least[axis]).round() as u32).or_default() += 1;
            }
        }
    }
    distances.remove(&0);
    let total: usize = distances.values().sum();
    let em = f32::from(font.metrics(Size::unscaled(), LocationRef::default()).units_per_em);
    let fits = |size: f32| {
        let is_whole = |distance: u32| {
            let pixels = distance as f32 * size / em;
            (pixels - pixels.round()).abs() <= 0.1 && pixels >= 0.5
        };
        let whole = distances.iter().filter(|(distance, _)| is_whole(**distance));
        total > 0 && 10 * whole.map(|(_, count)| count).sum::<usize>() >= 9 * total
    };

    // Most have a whole number of pixels to the em. In the rest, a pixel is one of the shortest distances.
    let whole = (3..=LETTER_LIMIT / 2).map(|size| size as f32).find(|&size| fits(size));
    let shortest = distances.keys().take(16).rev().map(|&unit| em / unit as f32);
    let other = shortest.filter(|size| (3.0..=LIMIT / 2.0).contains(size)).find(|&size| fits(size));
    match (whole, other) {
        (Some(whole), Some(other)) if other < whole - 1.0 => Some(other),
        _ => whole.or(other),
    }
}

/// A letter's outline as straight edges, with y upwards.
#[derive(Default)]
struct Outline {
    edges: Vec<[Point; 2]>,
    start: Point,
    pen: Point,
}

impl Outline {
    /// Its least and greatest corners.
    fn bounds(&self) -> [Point; 2] {
        let first = self.edges.first().map_or([0.0; 2], |edge| edge[0]);
        let mut bounds = [first; 2];
        for [point, _] in &self.edges {
            bounds[0] = [bounds[0][0].min(point[0]), bounds[0][1].min(point[1])];
            bounds[1] = [bounds[1][0].max(point[0]), bounds[1][1].max(point[1])];
        }
        bounds
    }

    /// The box for its pixels, with no ink yet. Some pixel fonts lie half a pixel off the grid, or have
    /// dots that are a little too large, so the outline is first centred on whole pixels.
    fn place(&mut self, letter: char, advance: i32) -> Letter {
        let [least, greatest] = self.bounds();
        let shift = [0, 1].map(|axis| {
            let length = greatest[axis] - least[axis];
            let start = least[axis] + (length - length.round().max(1.0)) / 2.0;
            // The nudge sends every letter of such a font the same way.
            (start - 0.05).round() - start
        });
        for point in self.edges.as_flattened_mut() {
            *point = [point[0] + shift[0], point[1] + shift[1]];
        }
        let pixel = |at: f32| at.round().clamp(-2.0 * LIMIT, 2.0 * LIMIT) as i32;
        let [[left, bottom], [right, top]] = self.bounds().map(|corner| corner.map(pixel));
        Letter {
            letter,
            advance,
            left,
            top,
            width: right - left,
            height: top - bottom,
            ink: Vec::new(),
        }
    }

    /// Inks each pixel whose centre the outline winds around.
    fn fill(&self, letter: &mut Letter) {
        for row in 0..letter.height {
            let y = (letter.top - row) as f32 - 0.5;
            // How the winding number changes at each column.
            let mut changes = vec![0; letter.width as usize + 1];
            for [from, to] in self.edges.iter().filter(|[from, to]| (from[1] <= y) != (to[1] <= y))
            {
                let x = from[0] + (to[0] - from[0]) * (y - from[1]) / (to[1] - from[1]);
                let column = (x - letter.left as f32).round() as usize;
                changes[column.min(letter.width as usize)] += if from[1] < to[1] { 1 } else { -1 };
            }
            let mut winding = 0;
            for change in &changes[..letter.width as usize] {
                winding += change;
                letter.ink.push(winding != 0);
            }
        }
    }

    /// Follows a Bézier curve from the pen through its control points.
    fn curve<const N: usize>(&mut self, points: [Point; N]) {
        for step in 1..=CURVE_STEPS {
            let share = f32::from(step) / f32::from(CURVE_STEPS);
            let mut points = points;
            for count in (1..N).rev() {
                for at in 0..count {
                    let (from, to) = (points[at], points[at + 1]);
                    points[at] = [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share);
                }
            }
            self.line_to(points[0][0], points[0][1]);
        }
    }
}

impl OutlinePen for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.start = [x, y];
        self.pen = [x, y];
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.edges.push([self.pen, [x, y]]);
        self.pen = [x, y];
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.curve([self.pen, [cx, cy], [x, y]]);
    }

    fn curve_to(&mut self, cx0: f32, cy0: f32, cx1: f32, cy1: f32, x: f32, y: f32) {
        self.curve([self.pen, [cx0, cy0], [cx1, cy1], [x, y]]);
    }

    fn close(&mut self) {
        self.line_to(self.start[0], self.start[1]);
    }
}
