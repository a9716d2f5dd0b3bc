//! One picture's pixels and colours, and their way to and from its file.

use std::collections::HashMap;
use std::sync::Arc;

use cartwheel_core::gfx::Picture;
use cartwheel_formats::art::decode_once;
use cartwheel_formats::png_file::{self, Bitmap, Effort, Obstacle};
use cartwheel_sdk::gfx::{ImageOptions, MAX_IMAGE_SIDE, color_distance};

use super::pixels::{self, Size, points};
use crate::ui::Area;
use crate::workshop::files::Bytes;
use crate::workshop::project::Project;

pub const OPAQUE: u32 = 0xFF00_0000;
const MOST_COLORS: usize = 256;
/// A picture of more pixels takes too long to save in each frame of a stroke.
const LIVE_LIMIT: usize = 512 * 512;

/// What a tool paints with.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Paint {
    /// As 0xAARRGGBB.
    pub color: u32,
    /// The entry to use in an indexed picture, if it has this colour. Several entries may have it.
    pub entry: Option<usize>,
}

impl Paint {
    pub const TRANSPARENT: Self = Self::of(0);

    pub const fn of(color: u32) -> Self {
        Self { color, entry: None }
    }
}

/// How far the pixels have got on their way to the file.
#[derive(Clone, Copy, PartialEq)]
enum Progress {
    Saved,
    Changed,
    /// Saved in the middle of a stroke, with little compression.
    Drafted,
    /// The cart cannot be changed, and the player is being offered a copy of it.
    Refused,
}

pub struct Document {
    pub path: String,
    /// The file as it was last read or saved.
    bytes: Bytes,
    /// Change it only through the methods, which note that it needs saving.
    pub bitmap: Bitmap,
    /// Why it is read-only.
    pub obstacle: Option<Obstacle>,
    /// The size of a frame, if the file has frames.
    pub frame: Option<Size>,
    /// The cart's palette, if the cart loads the picture by its indexes. Those then show in its colours.
    pub cart_colors: Vec<u32>,
    /// The colours of a picture that has no palette, up to [`MOST_COLORS`].
    colors: Vec<u32>,
    /// Whether a colour has had to be replaced, because the palette had no room for it.
    pub lacked_room: bool,
    progress: Progress,
}

impl Document {
    pub fn open(path: &str, bytes: Bytes) -> Result<Self, String> {
        let mut obstacle = None;
        let mut frame = None;
        let bitmap = match png_file::read(&bytes) {
            Ok(bitmap) => bitmap,
            Err(why) => {
                let picture = decode_once(&bytes, &ImageOptions::default())?;
                obstacle = Some(why);
                frame = picture.animation().map(|animation| {
                    let frames = animation.durations.len().max(1) as i32;
                    Size::new(picture.width(), picture.height() / frames)
                });
                as_sheet(&picture, frame.unwrap_or(Size::new(picture.width(), picture.height())))
            }
        };
        let mut document = Self {
            path: path.into(),
            bytes,
            bitmap,
            obstacle,
            frame,
            cart_colors: Vec::new(),
            colors: Vec::new(),
            lacked_room: false,
            progress: Progress::Saved,
        };
        document.list_colors();
        document.colors.sort_by_key(|&color| color_distance(color, 0));
        Ok(document)
    }

    /// Whether there is a change that has yet to reach the file, and still may.
    pub fn has_unsaved_change(&self, project: &Project) -> bool {
        match self.progress {
            Progress::Changed => true,
            Progress::Refused => project.files.was_refused || can_write(project),
            Progress::Saved | Progress::Drafted => false,
        }
    }

    /// Whether the pixels are those of this file.
    pub fn is_from(&mut self, bytes: &Bytes) -> bool {
        let is_same = Arc::ptr_eq(&self.bytes, bytes) || self.bytes == *bytes;
        if is_same {
            // The next comparison is then of addresses alone.
            self.bytes = bytes.clone();
        }
        is_same && self.progress != Progress::Refused
    }

    pub fn save(&mut self, project: &mut Project, is_in_stroke: bool) {
        let is_small = self.bitmap.pixels.len() <= LIVE_LIMIT;
        let is_due = match self.progress {
            Progress::Saved => false,
            Progress::Changed => !is_in_stroke || is_small && can_write(project),
            Progress::Drafted => !is_in_stroke,
            Progress::Refused => can_write(project),
        };
        if !is_due || self.obstacle.is_some() {
            return;
        }
        let effort = if is_in_stroke { Effort::Quick } else { effort_for(&self.bitmap) };
        let bytes: Bytes = png_file::write(&self.bitmap, &self.bytes, effort).into();
        if !project.save(&self.path, bytes.clone()) {
            self.progress = Progress::Refused;
            return;
        }
        self.bytes = bytes;
        self.progress = if is_in_stroke { Progress::Drafted } else { Progress::Saved };
        if is_small && !is_in_stroke {
            self.list_colors();
        }
    }

    pub fn size(&self) -> Size {
        Size::of(&self.bitmap)
    }

    pub fn bounds(&self) -> Area {
        self.size().at(0, 0)
    }

    pub fn is_indexed(&self) -> bool {
        !self.bitmap.palette.is_empty()
    }

    /// A pixel's value: an index or a colour.
    pub fn get(&self, x: i32, y: i32) -> Option<u32> {
        pixels::pixel(&self.bitmap, x, y)
    }

    pub fn set(&mut self, x: i32, y: i32, value: u32) {
        let Some(at) = pixels::offset(&self.bitmap, x, y) else { return };
        if self.bitmap.pixels[at] != value {
            self.bitmap.pixels[at] = value;
            self.progress = Progress::Changed;
        }
    }

    /// Replaces the pixels from (x, y) on.
    pub fn put(&mut self, x: i32, y: i32, part: &Bitmap) {
        for ((x, y), &value) in points(Size::of(part).at(x, y)).zip(&part.pixels) {
            self.set(x, y, value);
        }
    }

    /// Adds transparent pixels at the right and the bottom.
    pub fn enlarge(&mut self, size: Size) {
        if size == self.size() {
            return;
        }
        let blank = self.value_of(Paint::TRANSPARENT);
        let larger = pixels::from_fn(size, |x, y| self.get(x, y).unwrap_or(blank));
        self.bitmap = Bitmap { palette: std::mem::take(&mut self.bitmap.palette), ..larger };
        self.progress = Progress::Changed;
    }

    /// The colour that a value shows as, as 0xAARRGGBB.
    pub fn color(&self, value: u32) -> u32 {
        let Some(&own) = self.bitmap.palette.get(value as usize) else { return value };
        self.cart_colors.get(value as usize).map_or(own, |color| own & OPAQUE | color & !OPAQUE)
    }

    pub fn is_transparent(&self, value: u32) -> bool {
        self.color(value) & OPAQUE == 0
    }

    pub fn is_blank(&self, area: Area) -> bool {
        points(area).filter_map(|(x, y)| self.get(x, y)).all(|value| self.is_transparent(value))
    }

    /// Transparent pixels can differ in the colour that they hide, but the player sees no difference.
    pub fn are_alike(&self, first: u32, second: u32) -> bool {
        first == second || self.is_transparent(first) && self.is_transparent(second)
    }

    pub fn paint_of(&self, value: u32) -> Paint {
        Paint { color: self.color(value), entry: self.is_indexed().then_some(value as usize) }
    }

    /// Its palette if it has one, and otherwise the colours that it has had.
    pub fn own_paints(&self) -> Vec<Paint> {
        let entries = 0..self.bitmap.palette.len() as u32;
        entries.chain(self.colors.iter().copied()).map(|value| self.paint_of(value)).collect()
    }

    /// The value that a paint has in this picture. An indexed one may gain an entry for it.
    pub fn value_of(&mut self, paint: Paint) -> u32 {
        if !self.is_indexed() {
            return paint.color;
        }
        loop {
            let count = self.bitmap.palette.len();
            let mut entries = paint.entry.into_iter().chain(0..count);
            let has_color = |&entry: &usize| {
                let color = self.color(entry as u32);
                entry < count && (color == paint.color || (color | paint.color) & OPAQUE == 0)
            };
            if let Some(entry) = entries.find(has_color) {
                return entry as u32;
            }
            if count == MOST_COLORS {
                return self.value_in_full_palette(paint.color);
            }
            // An entry that the cart has a colour for will show in that colour, so it can be no other.
            self.bitmap.palette.push(self.cart_colors.get(count).copied().unwrap_or(paint.color));
        }
    }

    /// Many programs pad a palette to 256 entries by repeating one colour. A new colour takes such an
    /// entry if no pixel uses it, and is otherwise replaced by the nearest.
    fn value_in_full_palette(&mut self, color: u32) -> u32 {
        let palette = &self.bitmap.palette;
        if !self.lacked_room {
            let mut is_used = [false; MOST_COLORS];
            for &index in &self.bitmap.pixels {
                is_used[index as usize] = true;
            }
            let is_padding =
                |&entry: &usize| !is_used[entry] && palette[entry] == palette[entry - 1];
            if let Some(entry) = (self.cart_colors.len().max(1)..MOST_COLORS).rfind(is_padding) {
                self.bitmap.palette[entry] = color;
                return entry as u32;
            }
        }
        self.lacked_room = true;
        let distance = |&entry: &u32| {
            let other = self.color(entry);
            color_distance(color, other) + 4 * (color >> 24).abs_diff(other >> 24).pow(2)
        };
        (0..MOST_COLORS as u32).min_by_key(distance).unwrap_or(0)
    }

    /// Gives some of its pixels their palette, so that they mean the same in another picture.
    pub fn export(&self, part: Bitmap) -> Bitmap {
        let entries = 0..self.bitmap.palette.len() as u32;
        Bitmap { palette: entries.map(|entry| self.color(entry)).collect(), ..part }
    }

    /// Exported pixels, as values of this picture.
    pub fn import(&mut self, part: &Bitmap) -> Bitmap {
        let mut known = HashMap::new();
        let convert = |&value: &u32| {
            let paint = match part.palette.get(value as usize) {
                Some(&color) => Paint { color, entry: Some(value as usize) },
                None => Paint::of(value),
            };
            if !self.is_indexed() {
                return paint.color;
            }
            *known.entry(paint).or_insert_with(|| self.value_of(paint))
        };
        Bitmap { pixels: part.pixels.iter().map(convert).collect(), palette: Vec::new(), ..*part }
    }

    /// Adds new colours at the end, so that no swatch moves from under the player's finger.
    fn list_colors(&mut self) {
        if self.is_indexed() {
            return;
        }
        // A vast picture is not searched to its end.
        for run in self.bitmap.pixels.chunk_by(u32::eq).take(LIVE_LIMIT) {
            if self.colors.len() == MOST_COLORS {
                break;
            }
            if run[0] & OPAQUE != 0 && !self.colors.contains(&run[0]) {
                self.colors.push(run[0]);
            }
        }
    }
}

pub fn can_write(project: &Project) -> bool {
    project.game().source().folder().is_some()
}

pub fn effort_for(bitmap: &Bitmap) -> Effort {
    if bitmap.pixels.len() <= LIVE_LIMIT { Effort::Thorough } else { Effort::Quick }
}

/// The decoders put frames one under another, and a sheet has them side by side.
fn as_sheet(picture: &Picture, frame: Size) -> Bitmap {
    let frames = picture.height() / frame.height;
    let columns = frames.min(MAX_IMAGE_SIDE / frame.width);
    let rows = (frames + columns - 1) / columns;
    pixels::from_fn(Size::new(columns * frame.width, rows * frame.height), |x, y| {
        let index = y / frame.height * columns + x / frame.width;
        let at = (index * frame.height + y % frame.height) * frame.width + x % frame.width;
        picture.pixels().get(at as usize).copied().unwrap_or(0)
    })
}
