//! Text, and the fonts that a cart makes from font files and sheets of letters.

use std::collections::BTreeMap;
use std::sync::Arc;

use cartwheel_sdk::gfx::{Font, FontId, FontOptions, Ink, TextOptions, Typeface};

use super::art::opaque;
use super::{Art, FontSource, Gfx, Picture};
use crate::Files;

const FONT_LIMIT: usize = 64;
/// The greatest width or height of a letter, in pixels.
pub const LETTER_LIMIT: i32 = 128;
/// The longest text, in bytes. Nothing can interrupt a call, so each must end soon.
const TEXT_LIMIT: usize = 1 << 20;

#[derive(Clone)]
pub(super) struct FontSlot {
    pub path: String,
    pub options: FontOptions,
    pub size: Option<i32>,
    pub digest: u64,
    face: Arc<Typeface>,
}

impl FontSlot {
    /// Follows a change to its file.
    pub fn update(&mut self, source: FontSource) -> Result<(), String> {
        match source {
            FontSource::Sheet(sheet) if sheet.digest() == self.digest => {}
            FontSource::Sheet(sheet) => {
                self.face = Arc::new(typeface(&sheet, &self.options)?);
                self.digest = sheet.digest();
            }
            FontSource::File(..) if self.options != FontOptions::default() => {
                return Err("cell, chars and proportional are only for a sheet of letters".into());
            }
            FontSource::File(face, digest) => {
                self.face = face;
                self.digest = digest;
            }
        }
        Ok(())
    }
}

/// Ink is every opaque pixel or, in a sheet with no transparency, all but its commonest colour.
fn typeface(sheet: &Picture, options: &FontOptions) -> Result<Typeface, String> {
    let (width, height) = options.cell.unwrap_or((8, 8));
    if !(1..=sheet.width()).contains(&width) || !(1..=sheet.height()).contains(&height) {
        let (w, h) = (sheet.width(), sheet.height());
        return Err(format!("a cell of {width}x{height} does not fit a sheet of {w}x{h}"));
    }
    if width.max(height) > LETTER_LIMIT {
        return Err(format!("a letter may be {LETTER_LIMIT} pixels a side, not {width}x{height}"));
    }
    let columns = sheet.width() / width;
    let cells = (columns * (sheet.height() / height)) as usize;
    let letters: Vec<char> = match &options.chars {
        Some(chars) => chars.chars().filter(|&letter| letter != '\n').collect(),
        None => (' '..='~').take(cells).collect(),
    };
    if letters.len() > cells {
        return Err(format!("chars lists {} letters for {cells} cells", letters.len()));
    }
    let mut counts = BTreeMap::<u32, usize>::new();
    if sheet.pixels().iter().all(|&pixel| opaque(pixel).is_some()) {
        let runs = sheet.pixels().chunk_by(u32::eq);
        for run in runs {
            *counts.entry(run[0] & 0xFF_FFFF).or_default() += run.len();
        }
    }
    let paper = counts.into_iter().max_by_key(|entry| entry.1).map(|entry| entry.0);

    let mut face = Typeface::new(height);
    face.add(' ', if options.proportional { (width + 1) / 2 } else { width }, |_, _| false);
    for (index, letter) in (0..).zip(letters) {
        let (left, top) = (index % columns * width, index / columns * height);
        let ink =
            |x, y| x < width && sheet.get(left + x, top + y).is_some_and(|c| Some(c) != paper);
        let inked = |&x: &i32| (0..height).any(|y| ink(x, y));
        match (options.proportional, (0..width).find(inked), (0..width).rfind(inked)) {
            (false, ..) => face.add(letter, width, ink),
            (true, Some(first), Some(last)) => {
                face.add(letter, last - first + 2, |x, y| ink(first + x, y))
            }
            (true, ..) => face.add(letter, (width + 1) / 2, ink),
        }
    }
    Ok(face)
}

#[inline]
fn face_of(fonts: &[FontSlot], font: Font) -> Result<&Typeface, String> {
    match font {
        Font::Custom(id) => {
            fonts.get(id.0 as usize).map(|slot| &*slot.face).ok_or_else(|| "no such font".into())
        }
        built_in => Ok(built_in.typeface()),
    }
}

#[inline]
fn check_length(text: &str) -> Result<(), String> {
    if text.len() > TEXT_LIMIT {
        return Err(format!("the text is {} bytes long, and the limit is 1 MiB", text.len()));
    }
    Ok(())
}

impl Gfx {
    /// A font from the font file or sheet of letters at `path`. The same path, options and size give
    /// the same font.
    pub fn font(
        &mut self,
        art: &dyn Art,
        path: &str,
        options: &FontOptions,
        size: Option<i32>,
    ) -> Result<FontId, String> {
        let source = art.font(path, size).map_err(|fault| fault.to_string())?;
        let path = Files::normalise(path)?;
        let placed = |cause| format!("{path}: {cause}");
        let fonts = Arc::make_mut(&mut self.fonts);
        let known = fonts
            .iter()
            .position(|slot| slot.path == path && slot.options == *options && slot.size == size);
        let index = known.unwrap_or(fonts.len());
        match known {
            Some(index) => fonts[index].update(source).map_err(placed)?,
            None if index >= FONT_LIMIT => {
                return Err(format!("a cart may hold {FONT_LIMIT} fonts"));
            }
            None => {
                let face = Arc::new(Typeface::new(1));
                let mut slot = FontSlot {
                    path: path.clone(),
                    options: options.clone(),
                    size,
                    digest: 0,
                    face,
                };
                slot.update(source).map_err(placed)?;
                fonts.push(slot);
            }
        }
        Ok(FontId(index as u32))
    }

    /// Draws text, with the top of its first row at `y`.
    pub fn text(
        &mut self,
        text: &str,
        x: i32,
        y: i32,
        ink: impl Into<Ink>,
        options: &TextOptions,
    ) -> Result<(), String> {
        check_length(text)?;
        face_of(&self.fonts, options.font)?;
        self.draw_in(ink.into(), |gfx, color| {
            if let Ok(face) = face_of(&gfx.fonts, options.font) {
                gfx.canvas.text_in(face, text, x, y, color, options);
            }
        });
        Ok(())
    }

    /// The width and height of text, without its outline and shadow.
    pub fn text_size(&self, text: &str, options: &TextOptions) -> Result<(i32, i32), String> {
        check_length(text)?;
        Ok(face_of(&self.fonts, options.font)?.text_size(text, options))
    }
}
