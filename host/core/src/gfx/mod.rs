//! The machine's graphics: the screen, its palette, and the images, maps and fonts behind handles.
//!
//! A clone copies the screen and shares the rest until it is changed.

mod animation;
mod art;
mod blending;
mod colors;
mod draw;
mod export;
mod fonts;
mod images;
mod map_drawing;
mod map_file;
mod maps;
mod palette;
mod probe;
mod quantize;
mod reload;
mod sheets;
mod slot;
mod stored;
mod textures;

use std::collections::BTreeSet;
use std::sync::Arc;

use cartwheel_sdk::gfx::{Blend, Canvas, Color, HEIGHT, Image, ImageId, Pen, WIDTH, faded};

pub use animation::{Animation, Direction, SliceKeys, Tag};
pub use art::{Art, FontSource, Picture};
pub use cartwheel_sdk::console::{ImageInfo, MapInfo};
pub use colors::tinted;
pub use draw::CORNER_LIMIT;
pub use fonts::LETTER_LIMIT;
pub use images::{IMAGE_PIXEL_LIMIT, PHOTO_COLORS};
pub use map_file::{Layer, MapFile, TileSheet, TileSource};
pub use probe::{Probe, Repeat, Stroke};
pub use stored::StoredGfx;

use crate::Blocks;
use blending::BlendCache;
use fonts::FontSlot;
use map_drawing::{Looks, ShownMaps};
use maps::MapSlot;
use palette::Palette;
use sheets::Sheets;
use slot::ImageSlot;

/// Everything that drawing reads and changes.
#[derive(Clone)]
pub struct Gfx {
    /// What drawing goes to: the screen, or the image named in `parked`.
    canvas: Canvas,
    /// While an image is the target: that image's handle, and the screen.
    parked: Option<(ImageId, Canvas)>,
    palette: Arc<Palette>,
    fade: f32,
    blend: Option<Blend>,
    blend_cache: BlendCache,
    /// Whether this frame has drawn with a blend.
    has_blended: bool,
    images: Arc<Vec<ImageSlot>>,
    maps: Arc<Vec<MapSlot>>,
    sheets: Arc<Sheets>,
    shown_maps: ShownMaps,
    looks: Looks,
    fonts: Arc<Vec<FontSlot>>,
    /// The files whose colours did not all fit in the palette. Nothing that is drawn depends on this.
    crowded: Arc<BTreeSet<String>>,
    /// Frames ended, which is the clock of animated tiles.
    frame: u64,
    /// `None` while loading.
    loaded: Option<Arc<Loaded>>,
}

/// The settings as loading left them.
struct Loaded {
    /// The screen's.
    pen: Pen,
    fade: f32,
    blend: Option<Blend>,
}

/// A [`Gfx`] with its screen compressed, for history.
#[derive(Clone)]
pub struct PackedGfx {
    rest: Gfx,
    pen: Pen,
    screen: Arc<[u8]>,
    bytes: usize,
}

impl Default for Gfx {
    fn default() -> Self {
        Self::new()
    }
}

impl Gfx {
    /// A black screen and the default palette, ready for a cart to load.
    pub fn new() -> Self {
        Self {
            canvas: Canvas::default(),
            parked: None,
            palette: Arc::new(Palette::new()),
            fade: 0.0,
            blend: None,
            blend_cache: BlendCache::default(),
            has_blended: false,
            images: Arc::default(),
            maps: Arc::default(),
            sheets: Arc::default(),
            shown_maps: ShownMaps::default(),
            looks: Looks::default(),
            fonts: Arc::default(),
            crowded: Arc::default(),
            frame: 0,
            loaded: None,
        }
    }

    /// Ends a frame. The next one starts with the screen as its target.
    pub fn end_frame(&mut self) {
        self.target_screen();
        self.make_room_for_blends();
        self.return_borrowed_colors();
        self.end_frame_of_maps();
        self.frame += 1;
    }

    /// The screen, whatever the target is.
    pub fn screen(&self) -> &Canvas {
        self.parked.as_ref().map_or(&self.canvas, |(_, screen)| screen)
    }

    /// How many pixels the target has.
    pub fn target_area(&self) -> usize {
        self.canvas.pixels().len()
    }

    /// Every palette entry as it shows, with the fade applied, as 0xRRGGBB.
    pub fn colors(&self) -> [u32; 256] {
        std::array::from_fn(|index| faded(self.palette(index as Color), self.fade))
    }

    /// Writes the screen as it shows, four bytes a pixel.
    pub fn write_rgba(&self, out: &mut [u8]) {
        let colors = self.colors().map(|rgb| (rgb << 8 | 0xFF).to_be_bytes());
        for (out, &pixel) in out.as_chunks_mut().0.iter_mut().zip(self.screen().pixels()) {
            *out = colors[usize::from(pixel)];
        }
    }

    /// The colour that shows at (x, y), as 0xRRGGBB. Off the screen it is black.
    pub fn rgb(&self, x: i32, y: i32) -> u32 {
        self.screen().image().get(x, y).map_or(0, |color| faded(self.palette(color), self.fade))
    }

    /// A hash of the colours that show, the same on every system.
    pub fn hash(&self) -> u64 {
        let mut rgba = vec![0; (WIDTH * HEIGHT * 4) as usize];
        self.write_rgba(&mut rgba);
        xxhash_rust::xxh3::xxh3_64(&rgba)
    }

    /// A hash of the screen's indexes and the palette, the same on every system. It is much
    /// quicker than [`hash`](Self::hash), but screens that look alike may differ in it.
    pub fn checksum(&self) -> u64 {
        let palette =
            xxhash_rust::xxh3::xxh3_64(self.colors().map(u32::to_le_bytes).as_flattened());
        xxhash_rust::xxh3::xxh3_64_with_seed(self.screen().pixels(), palette)
    }

    /// Palette entry `index`, as 0xRRGGBB.
    pub fn palette(&self, index: Color) -> u32 {
        self.palette.rgb(index)
    }

    /// Changes a palette entry. No image or `color` will take it after this.
    pub fn set_palette(&mut self, index: Color, rgb: u32) {
        Arc::make_mut(&mut self.palette).set(index, rgb & 0xFF_FFFF);
    }

    /// The entry that holds `rgb`: an existing one, else a new one from 255 down, else the nearest.
    pub fn color(&mut self, rgb: u32) -> Color {
        let rgb = rgb & 0xFF_FFFF;
        if self.palette.find(rgb).is_none() && self.palette.free_count() == 0 {
            self.end_reservations();
        }
        Arc::make_mut(&mut self.palette).keep(rgb, self.loaded.is_none())
    }

    /// Darkens the whole screen as it shows, from 0 (not at all) to 1 (black).
    pub fn fade(&mut self, amount: f32) {
        self.fade = if amount > 0.0 { amount.min(1.0) } else { 0.0 };
    }

    /// Whether nothing has been drawn, made or set since `earlier` was cloned from this.
    pub(crate) fn is_unchanged_since(&self, earlier: &Self) -> bool {
        self.canvas == earlier.canvas
            && self.fade == earlier.fade
            && self.blend == earlier.blend
            && self.palette.entries == earlier.palette.entries
            && Arc::ptr_eq(&self.images, &earlier.images)
            && Arc::ptr_eq(&self.maps, &earlier.maps)
            && Arc::ptr_eq(&self.fonts, &earlier.fonts)
    }

    /// A compact copy, taken between frames.
    pub fn pack(&self) -> PackedGfx {
        let mut rest = self.clone();
        rest.target_screen();
        let screen = std::mem::replace(&mut rest.canvas, Canvas::new(0, 0));
        let packed = lz4_flex::compress(screen.pixels());
        let bytes = size_of::<PackedGfx>() + packed.len() + rest.changed_bytes();
        PackedGfx { rest, pen: screen.pen().clone(), screen: packed.into(), bytes }
    }

    /// The size of the images and maps that changed in the last second. Older ones are shared with
    /// earlier copies.
    fn changed_bytes(&self) -> usize {
        let recent = |changed: Option<u64>| changed.is_some_and(|at| at + 60 >= self.frame);
        let images = self.images.iter().filter(|slot| recent(slot.drawn_into));
        let maps = self.maps.iter().map(|slot| slot.changed_bytes(self.frame));
        images.map(|slot| 2 * slot.area()).chain(maps).sum()
    }
}

impl PackedGfx {
    /// The [`Gfx`] that was packed.
    pub fn unpack(&self) -> Gfx {
        let pixels = lz4_flex::decompress(&self.screen, (WIDTH * HEIGHT) as usize)
            .expect("`pack` compressed one screen");
        let mut canvas = Canvas::from_image(Image::from_pixels(WIDTH, pixels));
        canvas.set_pen(&self.pen);
        Gfx { canvas, ..self.rest.clone() }
    }

    pub(crate) fn list_blocks(&self, blocks: &mut Blocks) {
        // An image has a byte of colour and a byte of mask for each pixel.
        for slot in self.rest.images.iter() {
            for image in slot.with_alpha.iter().chain([&slot.image]) {
                blocks.add(image, 2 * image.pixels().len());
            }
        }
        for image in self.rest.sheets.values().flat_map(|slot| slot.tiles.values()) {
            blocks.add(image, 2 * image.pixels().len());
        }
    }

    /// About how much memory this copy holds alone.
    pub fn bytes(&self) -> usize {
        self.bytes
    }
}
