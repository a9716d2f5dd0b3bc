//! The stored form of the graphics in a replay's checkpoint or a kept game.
//!
//! The names of these fields are in people's files. The machine's own types can change freely,
//! because they are only ever stored through these.

use std::ops::Range;

use cartwheel_sdk::gfx::{Blend, BlendMode, Canvas, FontOptions, Image, ImageOptions, Pen};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::ImageInfo;
use super::palette::Entry;
use super::slot::Origin;

pub(super) const DAMAGED: &str = "the stored graphics are damaged";

/// What [`Gfx::export`](super::Gfx::export) gives.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredGfx {
    pub(super) screen: StoredImage,
    pub(super) pen: StoredPen,
    pub(super) palette: Vec<StoredEntry>,
    pub(super) fade: f32,
    #[serde(default)]
    pub(super) blend: StoredBlend,
    pub(super) frame: u64,
    pub(super) images: Vec<StoredSlot>,
    pub(super) maps: Vec<StoredMap>,
    /// The first release had no shared sheets. It stored each map's tiles, which are now made again.
    pub(super) sheets: Option<Vec<StoredSheet>>,
    /// The maps that the last frame drew.
    #[serde(default)]
    pub(super) shown_maps: Vec<u32>,
    pub(super) fonts: Vec<(String, StoredFontOptions)>,
    /// The first release did not store this.
    pub(super) last_load: Option<StoredLoad>,
}

/// What a reload compares with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct StoredLoad {
    pub pen: StoredPen,
    pub fade: f32,
    #[serde(default)]
    pub blend: StoredBlend,
    pub images: Vec<StoredImageLoad>,
    pub maps: Vec<StoredMapLoad>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct StoredImageLoad {
    pub matches: Vec<(u32, u8)>,
    pub shown: Option<u64>,
    pub loaded: Option<u64>,
    pub successor: Option<u32>,
    pub is_dropped: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct StoredMapLoad {
    pub changes: Vec<StoredCell>,
}

/// A cell that differs from the file: its layer, x, y and value.
pub(super) type StoredCell = (usize, i32, i32, u32);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct StoredSlot {
    pub origin: StoredOrigin,
    pub image: StoredImage,
    pub info: StoredInfo,
    pub drawn_into: Option<u64>,
    /// The colours of the copy for blending. Its alpha is the picture's.
    pub with_alpha: Option<StoredImage>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct StoredMap {
    pub path: String,
    pub changes: Vec<StoredCell>,
}

/// A tileset or image layer in one style. Its tiles are made again from their entries.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct StoredSheet {
    /// The first map that has it, and its place among that map's sheets.
    pub map: usize,
    pub place: usize,
    pub tint: u32,
    pub keeps_alpha: bool,
    pub tiles: Vec<u32>,
    pub entries: Vec<(u32, u8)>,
    pub matches: Vec<(u32, u8)>,
    pub is_reserving: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct StoredImage {
    width: i32,
    cell: (i32, i32),
    /// Two bytes a pixel: whether it is opaque, and its colour.
    pixels: ByteBuf,
}

impl StoredImage {
    pub fn new(image: &Image) -> Self {
        let mut pixels = ByteBuf::new();
        for y in 0..image.height() {
            for x in 0..image.width() {
                pixels.extend(image.get(x, y).map_or([0, 0], |color| [1, color]));
            }
        }
        Self { width: image.width(), cell: image.cell_size(), pixels }
    }

    pub fn image(&self) -> Result<Image, String> {
        let (pixels, _) = self.pixels.as_chunks::<2>();
        if pixels.is_empty() {
            return Ok(Image::default());
        }
        let height = (pixels.len() as i32).checked_div(self.width).ok_or(DAMAGED)?;
        let image = Image::from_fn(self.width, height, |x, y| {
            let [opaque, color] = pixels[(y * self.width + x) as usize];
            (opaque != 0).then_some(color)
        });
        image.with_cell(self.cell.0, self.cell.1).map_err(|_| DAMAGED.into())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct StoredPen {
    camera: (i32, i32),
    columns: Range<i32>,
    rows: Range<i32>,
    swaps: Vec<u8>,
    pattern: u16,
}

impl StoredPen {
    pub fn new(pen: &Pen) -> Self {
        let clip = pen.clip();
        Self {
            camera: pen.camera(),
            columns: clip.x..clip.x + clip.width,
            rows: clip.y..clip.y + clip.height,
            swaps: pen.swaps().to_vec(),
            pattern: pen.pattern(),
        }
    }

    pub fn apply(&self, canvas: &mut Canvas) {
        let width = self.columns.end.saturating_sub(self.columns.start);
        let height = self.rows.end.saturating_sub(self.rows.start);
        canvas.clip(self.columns.start, self.rows.start, width, height);
        canvas.camera(self.camera.0, self.camera.1);
        canvas.pattern(self.pattern);
        for (from, &to) in (0..=255).zip(&self.swaps) {
            canvas.swap(from, to);
        }
    }
}

/// A mode's name, and its amount.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct StoredBlend(Option<(String, f32)>);

impl StoredBlend {
    pub fn new(blend: Option<Blend>) -> Self {
        Self(blend.map(|blend| (BlendMode::NAMED[blend.mode as usize].0.into(), blend.amount)))
    }

    pub fn blend(&self) -> Option<Blend> {
        let (name, amount) = self.0.as_ref()?;
        let (_, mode) = BlendMode::NAMED.into_iter().find(|(known, _)| known == name)?;
        Some(Blend { mode, amount: *amount })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct StoredEntry {
    given: Option<u32>,
    base: Option<u32>,
    set: Option<u32>,
    loaded: Option<u32>,
    last: u32,
    kept_by_load: bool,
    kept_by_play: bool,
    #[serde(default)]
    borrowed: bool,
}

impl From<Entry> for StoredEntry {
    fn from(entry: Entry) -> Self {
        let Entry {
            given,
            base,
            set,
            loaded,
            last,
            reserved: _,
            kept_by_load,
            kept_by_play,
            borrowed,
        } = entry;
        Self { given, base, set, loaded, last, kept_by_load, kept_by_play, borrowed }
    }
}

impl From<StoredEntry> for Entry {
    fn from(entry: StoredEntry) -> Self {
        let StoredEntry { given, base, set, loaded, last, kept_by_load, kept_by_play, borrowed } =
            entry;
        // Entries are reserved only during a scratch load.
        Self {
            given,
            base,
            set,
            loaded,
            last,
            reserved: false,
            kept_by_load,
            kept_by_play,
            borrowed,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum StoredOrigin {
    File(String, StoredImageOptions),
    Photo(String),
    Text(u64),
    Blank,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct StoredImageOptions {
    cell: Option<(i32, i32)>,
    layer: Option<String>,
    #[serde(default)]
    indexed: bool,
}

impl From<&Origin> for StoredOrigin {
    fn from(origin: &Origin) -> Self {
        match origin.clone() {
            Origin::File(path, ImageOptions { cell, layer, indexed }) => {
                Self::File(path, StoredImageOptions { cell, layer, indexed })
            }
            Origin::Photo(name) => Self::Photo(name),
            Origin::Text(digest) => Self::Text(digest),
            Origin::Blank => Self::Blank,
        }
    }
}

impl From<StoredOrigin> for Origin {
    fn from(origin: StoredOrigin) -> Self {
        match origin {
            StoredOrigin::File(path, StoredImageOptions { cell, layer, indexed }) => {
                Self::File(path, ImageOptions { cell, layer, indexed })
            }
            StoredOrigin::Photo(name) => Self::Photo(name),
            StoredOrigin::Text(digest) => Self::Text(digest),
            StoredOrigin::Blank => Self::Blank,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct StoredInfo {
    width: i32,
    height: i32,
    cells: i32,
    cell_width: i32,
    cell_height: i32,
}

impl From<ImageInfo> for StoredInfo {
    fn from(ImageInfo { width, height, cells, cell_width, cell_height }: ImageInfo) -> Self {
        Self { width, height, cells, cell_width, cell_height }
    }
}

impl From<StoredInfo> for ImageInfo {
    fn from(StoredInfo { width, height, cells, cell_width, cell_height }: StoredInfo) -> Self {
        Self { width, height, cells, cell_width, cell_height }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct StoredFontOptions {
    cell: Option<(i32, i32)>,
    chars: Option<String>,
    proportional: bool,
    size: Option<i32>,
}

impl StoredFontOptions {
    pub fn new(options: &FontOptions, size: Option<i32>) -> Self {
        let FontOptions { cell, chars, proportional } = options.clone();
        Self { cell, chars, proportional, size }
    }

    pub fn options(self) -> (FontOptions, Option<i32>) {
        let Self { cell, chars, proportional, size } = self;
        (FontOptions { cell, chars, proportional }, size)
    }
}
