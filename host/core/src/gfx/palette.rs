//! The 256 palette entries, and who holds each.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::Arc;

use cartwheel_sdk::gfx::{Color, DEFAULT_PALETTE, Image, Swatches, color_distance};

use super::colors::{Histogram, Mapping};
use super::quantize;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Entry {
    /// The default colour, or the one that the entry was taken for.
    pub given: Option<u32>,
    /// What the cart's palette file gives it.
    pub base: Option<u32>,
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
    pub fn color(&self) -> Option<u32> {
        self.set.or(self.base).or(self.given)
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

    /// Gives the entries from 0 up the colours of a palette file, and says whether that changed any.
    pub fn set_base(&mut self, colors: &[u32]) -> bool {
        let mut has_changed = false;
        for (index, entry) in self.entries.iter_mut().enumerate() {
            let base = colors.get(index).copied();
            if entry.base != base {
                has_changed = true;
                entry.base = base;
                entry.given = DEFAULT_PALETTE.get(index).copied();
                entry.borrowed = false;
            }
        }
        has_changed
    }

    /// Gives an entry a colour, unless it has one.
    pub fn offer(&mut self, index: Color, rgb: u32) {
        let entry = &mut self.entries[usize::from(index)];
        if entry.is_free() {
            *entry = Entry { given: Some(rgb), last: rgb, ..Entry::default() };
        }
    }

    /// The first entry that has this colour.
    pub fn find(&self, rgb: u32) -> Option<Color> {
        self.entries.iter().position(|entry| entry.color() == Some(rgb)).map(|index| index as Color)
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
        if let Some(index) = self.find(rgb) {
            return index;
        }
        // Blended pixels that still use a borrowed entry will change colour, so by as little as can be.
        let least_missed = || {
            let free = (0..256).filter(|&index| self.entries[index].is_free());
            free.min_by_key(|&index| color_distance(rgb, self.entries[index].last))
        };
        let Some(index) = self.entries.iter().rposition(Entry::is_spare).or_else(least_missed)
        else {
            let (indexes, colors) = self.held();
            return indexes.get(quantize::nearest(rgb, &colors).1).copied().unwrap_or(0);
        };
        self.offer(index as Color, rgb);
        index as Color
    }

    /// Whether each of these colours has an entry, or can have one.
    pub fn has_room_for(&self, wanted: &Histogram) -> bool {
        if wanted.counts.len() > self.entries.len() {
            return false;
        }
        let missing = wanted.counts.iter().filter(|(rgb, _)| self.find(*rgb).is_none());
        missing.count() <= self.free_count()
    }

    /// Finds entries for some colours. If they cannot all have one, the free entries go to the
    /// colours that stand best for them all.
    pub fn admit(&mut self, wanted: &Histogram) -> Mapping {
        let room = self.free_count();
        if self.has_room_for(wanted) {
            let mut counts = wanted.counts.clone();
            // Entries go in reading order, but in a nearly full palette the commonest colours lead.
            if counts.len() > room {
                counts.sort_by_key(|&(_, count)| Reverse(count));
            }
            return Mapping(counts.into_iter().map(|(rgb, _)| (rgb, self.take(rgb))).collect());
        }
        for rgb in quantize::choose(&wanted.counts, &self.held().1, room) {
            self.take(rgb);
        }
        let (indexes, colors) = self.held();
        let nearest = |rgb| indexes.get(quantize::nearest(rgb, &colors).1).copied().unwrap_or(0);
        Mapping(wanted.counts.iter().map(|&(rgb, _)| (rgb, nearest(rgb))).collect())
    }

    /// The entries that have colours, and those colours.
    fn held(&self) -> (Vec<Color>, Vec<u32>) {
        let entries = (0..=Color::MAX).zip(&self.entries);
        entries.filter_map(|(index, entry)| Some((index, entry.color()?))).unzip()
    }

    /// What `mapping` matched exactly, added to `earlier`.
    pub fn matches(&self, mapping: &Mapping, earlier: &Matches) -> Matches {
        let pairs = mapping.0.iter().map(|(&rgb, &index)| (rgb, index));
        let exact = pairs.filter(|&(rgb, index)| self.rgb(index) == rgb);
        BTreeSet::from_iter(exact.chain(earlier.iter().copied())).into_iter().collect()
    }

    /// Whether art would get the same entries if it were loaded now. It would not after an edit to
    /// what loading sets before it.
    pub fn still_gives(&self, matches: &Matches) -> bool {
        let from_file = self.entries.iter().take_while(|entry| entry.base.is_some()).count();
        let defaults = &self.entries[..DEFAULT_PALETTE.len().max(from_file)];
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
