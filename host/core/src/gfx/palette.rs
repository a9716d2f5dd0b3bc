//! The 256 palette entries, and who holds each.

use std::collections::HashMap;
use std::sync::Arc;

use cartwheel_sdk::gfx::{Color, DEFAULT_PALETTE, Image, Rect, Swatches, color_distance};

use super::Picture;

/// Past this many colours in one picture, each is rounded to five bits a channel before its
/// nearest entry is sought, which bounds the time that a noisy picture takes.
const EXACT_COLORS: usize = 1 << 15;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Entry {
    /// The default colour, or the one that the entry was taken for.
    pub given: Option<u32>,
    /// What the cart has set it to.
    pub set: Option<u32>,
    /// What loading had set it to.
    pub loaded: Option<u32>,
    /// What it shows when it is free. A freed colour stays, since the screen may still hold it.
    pub last: u32,
    /// The live game has set it, so a scratch load may not take it.
    pub reserved: bool,
    /// `gfx.color` gave it out, so it stays though no image uses it.
    pub kept_by_load: bool,
    pub kept_by_play: bool,
    /// A blend has put a colour in `last`. The entry is still free, but is the last to be taken.
    pub borrowed: bool,
}

impl Entry {
    fn color(&self) -> Option<u32> {
        self.set.or(self.given)
    }

    fn is_free(&self) -> bool {
        self.color().is_none() && !self.reserved
    }

    pub fn is_spare(&self) -> bool {
        self.is_free() && !self.borrowed
    }
}

/// Which entries something uses.
pub(super) type Used = [bool; 256];

/// The entries that the pixels of these images have.
pub(super) fn used_by<'a>(images: impl Iterator<Item = &'a Image>) -> Used {
    let mut used = [false; 256];
    for image in images {
        for &pixel in image.pixels() {
            used[usize::from(pixel)] = true;
        }
    }
    used
}

/// The colours of some art that got an entry of just that colour, each with its entry.
pub(super) type Matches = Arc<[(u32, Color)]>;

#[derive(Clone)]
pub(super) struct Palette {
    pub entries: [Entry; 256],
}

impl Palette {
    pub fn new() -> Self {
        let entry =
            |index| Entry { given: DEFAULT_PALETTE.get(index).copied(), ..Entry::default() };
        Self { entries: std::array::from_fn(entry) }
    }

    pub fn rgb(&self, index: Color) -> u32 {
        let entry = &self.entries[usize::from(index)];
        entry.color().unwrap_or(entry.last)
    }

    pub fn set(&mut self, index: Color, rgb: u32) {
        let entry = &mut self.entries[usize::from(index)];
        entry.set = Some(rgb);
        entry.borrowed = false;
    }

    pub fn swatches(&self) -> Swatches {
        Swatches {
            rgb: std::array::from_fn(|index| self.rgb(index as Color)),
            is_usable: self.entries.map(|entry| entry.color().is_some() || entry.borrowed),
            is_spare: self.entries.map(|entry| entry.is_spare()),
        }
    }

    pub fn free_count(&self) -> usize {
        self.entries.iter().filter(|entry| entry.is_free()).count()
    }

    /// An entry for `rgb` that stays until a load no longer asks for it.
    pub fn keep(&mut self, rgb: u32, loading: bool) -> Color {
        let index = self.take(rgb);
        let entry = &mut self.entries[usize::from(index)];
        *(if loading { &mut entry.kept_by_load } else { &mut entry.kept_by_play }) = true;
        index
    }

    fn take(&mut self, rgb: u32) -> Color {
        if let Some(index) = self.entries.iter().position(|entry| entry.color() == Some(rgb)) {
            return index as Color;
        }
        // Blended pixels that still use a borrowed entry will change colour, so by as little as can be.
        let least_missed = || {
            let free = (0..256).filter(|&index| self.entries[index].is_free());
            free.min_by_key(|&index| color_distance(rgb, self.entries[index].last))
        };
        let Some(index) = self.entries.iter().rposition(Entry::is_spare).or_else(least_missed)
        else {
            return self.nearest(rgb);
        };
        self.entries[index] = Entry { given: Some(rgb), last: rgb, ..Entry::default() };
        index as Color
    }

    fn nearest(&self, rgb: u32) -> Color {
        let distances = self
            .entries
            .iter()
            .zip(0..=255)
            .filter_map(|(entry, index)| Some((color_distance(rgb, entry.color()?), index)));
        distances.min().map_or(0, |(_, index)| index)
    }

    /// Finds entries for the colours of `picture`, in reading order. If they cannot all have one,
    /// the commonest go first.
    pub fn admit(&mut self, picture: &Picture) -> Mapping {
        let mut seen = HashMap::<u32, (usize, usize)>::new();
        for run in picture.pixels().chunk_by(u32::eq) {
            if run[0] != Picture::TRANSPARENT {
                let order = seen.len();
                let rough = Mapping::rounded(run[0]);
                let exact = order < EXACT_COLORS || seen.contains_key(&run[0]);
                seen.entry(if exact { run[0] } else { rough }).or_insert((order, 0)).1 += run.len();
            }
        }
        let crowded = seen.len() > self.free_count();
        let mut colors: Vec<_> = seen.into_iter().collect();
        colors.sort_by_key(|&(_, (order, count))| (crowded.then(|| usize::MAX - count), order));
        Mapping(colors.into_iter().map(|(rgb, _)| (rgb, self.take(rgb))).collect())
    }

    /// What `mappings` matched exactly.
    pub fn matches<'a>(&self, mappings: impl IntoIterator<Item = &'a Mapping>) -> Matches {
        let pairs = mappings.into_iter().flat_map(|mapping| &mapping.0);
        pairs
            .map(|(&rgb, &index)| (rgb, index))
            .filter(|&(rgb, index)| self.rgb(index) == rgb)
            .collect()
    }

    /// Whether art would get the same entries if it were loaded now. It would not after an edit to
    /// what loading sets before it.
    pub fn still_gives(&self, matches: &Matches) -> bool {
        let defaults = &self.entries[..DEFAULT_PALETTE.len()];
        matches.iter().all(|&(rgb, index)| {
            let earlier =
                defaults.iter().take(index.into()).any(|entry| entry.color() == Some(rgb));
            !earlier && self.entries[usize::from(index)].color() == Some(rgb)
        })
    }

    /// Frees the entries that were taken for images and are no longer `used`.
    pub fn free_unused(&mut self, used: &Used) {
        for (entry, used) in self.entries.iter_mut().zip(used).skip(DEFAULT_PALETTE.len()) {
            if !(*used || entry.kept_by_load || entry.kept_by_play || entry.set.is_some()) {
                entry.given = None;
            }
        }
    }

    pub fn finish_load(&mut self) {
        for entry in self.entries.iter_mut() {
            entry.loaded = entry.set;
        }
    }

    /// The palette for a scratch load: the same colours in the same entries, before any was set.
    pub fn scratch(&self) -> Self {
        let unset = |entry: Entry| Entry {
            set: None,
            loaded: None,
            reserved: entry.set.is_some(),
            kept_by_load: false,
            ..entry
        };
        Self { entries: self.entries.map(unset) }
    }

    /// Takes what a scratch load set differently from the last load, and the entries that it took.
    pub fn merge(&mut self, scratch: &Self) {
        for (live, new) in self.entries.iter_mut().zip(&scratch.entries) {
            let set = if new.loaded == live.loaded { live.set } else { new.loaded };
            *live = Entry { set, reserved: false, ..*new };
        }
    }
}

/// The entry for each colour of one picture.
pub(super) struct Mapping(HashMap<u32, Color>);

impl Mapping {
    fn rounded(rgb: u32) -> u32 {
        rgb & 0xF8_F8F8 | 0x04_0404
    }

    /// Part of the picture that this mapping was made for, in palette entries.
    pub fn image(&self, picture: &Picture, part: Rect) -> Image {
        let mut last = (Picture::TRANSPARENT, None);
        Image::from_fn(part.width, part.height, |x, y| {
            let rgb = picture.get(part.x + x, part.y + y)?;
            if rgb != last.0 {
                last = (rgb, self.0.get(&rgb).or_else(|| self.0.get(&Self::rounded(rgb))).copied());
            }
            last.1
        })
    }

    /// The whole of that picture.
    pub fn whole(&self, picture: &Picture) -> Image {
        self.image(picture, picture.bounds())
    }
}
