//! Images: rectangles of palette indexes, some of them transparent, cut into equal cells.

use serde::{Deserialize, Serialize};

use super::Color;

/// The greatest width or height of an image, in pixels.
pub const MAX_IMAGE_SIDE: i32 = 4096;

/// A rectangle of pixels or cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Rect {
    /// Its leftmost column.
    pub x: i32,
    /// Its top row.
    pub y: i32,
    /// How many columns it has.
    pub width: i32,
    /// How many rows it has.
    pub height: i32,
}

/// A picture in palette indexes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Image {
    pub(super) width: i32,
    pub(super) height: i32,
    pub(super) pixels: Vec<Color>,
    /// 0xFF for an opaque pixel and 0 for a transparent one, so that a row blends without
    /// branches. Empty when every pixel is opaque. See `with_alpha` for the values between.
    pub(super) mask: Vec<u8>,
    cell: (i32, i32),
}

impl Image {
    /// Refuses a size outside 1×1 to 4096×4096.
    pub fn check_size(width: i64, height: i64) -> Result<(), String> {
        let sides = 1..=i64::from(MAX_IMAGE_SIDE);
        if sides.contains(&width) && sides.contains(&height) {
            return Ok(());
        }
        let max = MAX_IMAGE_SIDE;
        Err(format!("an image must be from 1x1 to {max}x{max} pixels, not {width}x{height}"))
    }

    /// Refuses a cell that does not fit in an image of this size.
    pub fn check_cell((w, h): (i32, i32), (width, height): (i32, i32)) -> Result<(), String> {
        if (1..=w).contains(&width) && (1..=h).contains(&height) {
            return Ok(());
        }
        Err(format!("a cell of {width}x{height} does not fit an image of {w}x{h}"))
    }

    /// A transparent image.
    pub fn new(width: i32, height: i32) -> Result<Self, String> {
        Self::check_size(width.into(), height.into())?;
        Ok(Self::from_fn(width, height, |_, _| None))
    }

    /// An image whose pixel at (x, y) is `pixel(x, y)`, asked in reading order. `None` is
    /// transparent.
    pub fn from_fn(
        width: i32,
        height: i32,
        mut pixel: impl FnMut(i32, i32) -> Option<Color>,
    ) -> Self {
        let (width, height) = (width.max(0), height.max(0));
        let count = width as usize * height as usize;
        let mut pixels = Vec::with_capacity(count);
        let mut mask = Vec::with_capacity(count);
        for y in 0..height {
            for x in 0..width {
                let color = pixel(x, y);
                pixels.push(color.unwrap_or(0));
                mask.push(if color.is_some() { 0xFF } else { 0 });
            }
        }
        if !mask.contains(&0) {
            mask = Vec::new();
        }
        Self { width, height, pixels, mask, cell: (width, height) }
    }

    /// The same image with an alpha for each pixel in reading order. Draw it only with a blender,
    /// and never into it.
    pub fn with_alpha(mut self, mut alpha: Vec<u8>) -> Self {
        alpha.resize(self.pixels.len(), 0);
        self.mask = alpha;
        self
    }

    /// An opaque image of whole rows of `width` pixels.
    pub fn from_pixels(width: i32, mut pixels: Vec<Color>) -> Self {
        let width = width.max(1);
        let height = pixels.len() as i32 / width;
        pixels.truncate((width * height) as usize);
        Self { width, height, pixels, mask: Vec::new(), cell: (width, height) }
    }

    /// An image from rows of characters, with `colors` giving each one's colour. Indentation and
    /// blank lines at the ends are dropped. `.` and the space are transparent unless listed.
    pub fn from_text(text: &str, colors: &[(char, Color)]) -> Result<Self, String> {
        let lines: Vec<&str> = text.lines().map(str::trim_end).collect();
        let first = lines.iter().position(|line| !line.is_empty()).ok_or("the text has no rows")?;
        let last = lines.iter().rposition(|line| !line.is_empty()).unwrap_or(first);
        let lines = &lines[first..=last];
        let indent = |line: &&str| line.len() - line.trim_start_matches([' ', '\t']).len();
        let indent = lines.iter().filter(|line| !line.is_empty()).map(indent).min().unwrap_or(0);
        let rows = || lines.iter().map(|line| line.get(indent..).unwrap_or("").chars());
        let width = rows().map(Iterator::count).max().unwrap_or(0);
        Self::check_size(width as i64, lines.len() as i64)?;

        let mut pixels = vec![None; width * lines.len()];
        for (y, row) in rows().enumerate() {
            for (x, letter) in row.enumerate() {
                let color = colors.iter().find(|entry| entry.0 == letter).map(|entry| entry.1);
                if color.is_none() && !matches!(letter, '.' | ' ') {
                    return Err(format!("row {} has {letter:?}, which has no colour", y + 1));
                }
                pixels[y * width + x] = color;
            }
        }
        let at = |x, y| pixels[y as usize * width + x as usize];
        Ok(Self::from_fn(width as i32, lines.len() as i32, at))
    }

    /// The same image as a sheet of cells. What is left over at the right and bottom is no cell.
    pub fn with_cell(mut self, width: i32, height: i32) -> Result<Self, String> {
        Self::check_cell((self.width, self.height), (width, height))?;
        self.cell = (width, height);
        Ok(self)
    }

    /// The width in pixels.
    pub fn width(&self) -> i32 {
        self.width
    }

    /// The height in pixels.
    pub fn height(&self) -> i32 {
        self.height
    }

    /// The whole image as a rectangle.
    pub fn bounds(&self) -> Rect {
        Rect { x: 0, y: 0, width: self.width, height: self.height }
    }

    /// The width and height of a cell: the whole image unless it is a sheet.
    pub fn cell_size(&self) -> (i32, i32) {
        self.cell
    }

    /// How many cells there are.
    pub fn cells(&self) -> i32 {
        (self.width / self.cell.0.max(1)) * (self.height / self.cell.1.max(1))
    }

    /// Where cell `index` is, counted from 1 in reading order.
    pub fn cell(&self, index: i32) -> Option<Rect> {
        let (width, height) = self.cell;
        let columns = (self.width as u32).checked_div(width as u32)?;
        let before = u32::try_from(index).ok()?.checked_sub(1)?;
        let x = before.checked_rem(columns)? as i32 * width;
        let y = i64::from(before / columns) * i64::from(height);
        let fits = height > 0 && y + i64::from(height) <= self.height.into();
        fits.then_some(Rect { x, y: y as i32, width, height })
    }

    /// The colour at (x, y), or `None` if it is transparent or outside.
    #[inline]
    pub fn get(&self, x: i32, y: i32) -> Option<Color> {
        if !(0..self.width).contains(&x) || !(0..self.height).contains(&y) {
            return None;
        }
        let at = y as usize * self.width as usize + x as usize;
        (self.mask.get(at) != Some(&0)).then(|| self.pixels[at])
    }

    /// Copies the pixels of an opaque image to its top left, as far as they fit.
    pub fn paste(&mut self, opaque: &Image) {
        let width = self.width.min(opaque.width) as usize;
        for y in 0..self.height.min(opaque.height) as usize {
            let to = y * self.width as usize;
            self.pixels[to..to + width]
                .copy_from_slice(&opaque.pixels[y * opaque.width as usize..][..width]);
            if let Some(mask) = self.mask.get_mut(to..to + width) {
                mask.fill(0xFF);
            }
        }
        if self.width <= opaque.width && self.height <= opaque.height {
            self.mask.clear();
        }
    }

    /// The colour and mask at an index in reading order.
    #[inline(always)]
    pub(super) fn texel(&self, at: usize) -> (Color, u8) {
        (self.pixels[at], self.mask.get(at).copied().unwrap_or(0xFF))
    }

    /// Every pixel in reading order. Transparent ones are 0.
    pub fn pixels(&self) -> &[Color] {
        &self.pixels
    }
}
