//! Pictures and maps as they come from files: decoded, but not yet given palette entries.

use std::sync::Arc;

use cartwheel_sdk::Value;
use cartwheel_sdk::gfx::{Grid, Rect};

use crate::{Blocks, Fault};

/// One version of a cart's art. Asking twice gives the same answer, and is cheap the second time.
pub trait Art: Send + Sync {
    /// The picture at `path`; of an Aseprite file, only `layer` if one is named. A fault names no
    /// file if the file does not exist.
    fn picture(&self, path: &str, layer: Option<&str>) -> Result<Arc<Picture>, Fault>;

    /// The Tiled map at `path`. A fault names no file if the map does not exist.
    fn map(&self, path: &str) -> Result<Arc<MapFile>, Fault>;

    /// One of the player's own pictures, at the screen's size and in at most 64 colours.
    fn photo(&self, name: &str) -> Result<Arc<Picture>, String>;

    /// Whether [`photo`](Self::photo) has yet to decode this one, which can take seconds.
    fn is_photo_unread(&self, name: &str) -> bool;

    /// Adds every picture and map that has been decoded.
    fn list_blocks(&self, blocks: &mut Blocks);
}

/// A picture in true colour.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    width: i32,
    pixels: Vec<u32>,
    animation: Option<Animation>,
    digest: u64,
}

/// The frames of an Aseprite file. Its picture holds them top to bottom.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Animation {
    /// How long each frame shows, in milliseconds.
    pub durations: Vec<u32>,
    /// Its named runs of frames.
    pub tags: Vec<Tag>,
}

/// A named run of frames.
#[derive(Clone, Debug, PartialEq)]
pub struct Tag {
    /// Its name.
    pub name: String,
    /// Its first frame, counted from 1.
    pub first: u32,
    /// Its last frame.
    pub last: u32,
    /// The order in which they play.
    pub direction: Direction,
    /// How many passes it plays before it holds its final frame; 0 for ever.
    pub repeats: u32,
}

/// The order in which a tag's frames play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Direction {
    /// First to last.
    Forward,
    /// Last to first.
    Reverse,
    /// First to last and back.
    PingPong,
    /// Last to first and back.
    PingPongReverse,
}

impl Picture {
    /// The pixel that is not drawn.
    pub const TRANSPARENT: u32 = u32::MAX;

    /// A picture from rows of four bytes a pixel. Alpha under 128 is transparent.
    pub fn from_rgba(width: u32, rgba: &[u8], animation: Option<Animation>) -> Self {
        let pixel = |&[r, g, b, alpha]: &[u8; 4]| {
            if alpha < 128 { Self::TRANSPARENT } else { u32::from_be_bytes([0, r, g, b]) }
        };
        let mut digest = xxhash_rust::xxh3::Xxh3::new();
        digest.update(format!("{width} {animation:?}").as_bytes());
        digest.update(rgba);
        let pixels = rgba.as_chunks().0.iter().map(pixel).collect();
        Self { width: width.max(1) as i32, pixels, animation, digest: digest.digest() }
    }

    /// The rows as four bytes a pixel.
    pub fn to_rgba(&self) -> Vec<u8> {
        let bytes =
            |&rgb: &u32| if rgb == Self::TRANSPARENT { 0 } else { rgb << 8 | 0xFF }.to_be_bytes();
        self.pixels.iter().flat_map(bytes).collect()
    }

    /// The width in pixels.
    pub fn width(&self) -> i32 {
        self.width
    }

    /// The height in pixels, of all its frames together.
    pub fn height(&self) -> i32 {
        self.pixels.len() as i32 / self.width
    }

    /// The whole picture as a rectangle.
    pub fn bounds(&self) -> Rect {
        Rect { x: 0, y: 0, width: self.width, height: self.height() }
    }

    /// Every pixel in reading order, as 0xRRGGBB or [`Self::TRANSPARENT`].
    pub fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    /// The pixel at (x, y), unless it is transparent or outside.
    pub fn get(&self, x: i32, y: i32) -> Option<u32> {
        let inside = (0..self.width).contains(&x) && y >= 0;
        let at = inside.then(|| y as usize * self.width as usize + x as usize)?;
        self.pixels.get(at).copied().filter(|&pixel| pixel != Self::TRANSPARENT)
    }

    /// Its frames, if it came from Aseprite.
    pub fn animation(&self) -> Option<&Animation> {
        self.animation.as_ref()
    }

    /// A number that changes when the picture does.
    pub fn digest(&self) -> u64 {
        self.digest
    }
}

impl Animation {
    /// The frame, counted from 1, that shows `time` milliseconds after `tag` began. With no tag,
    /// all frames loop.
    pub fn frame_at(&self, tag: Option<&Tag>, time: u64) -> u32 {
        let all = (1, self.durations.len() as u32, Direction::Forward, 0);
        let (first, last, direction, repeats) =
            tag.map_or(all, |tag| (tag.first, tag.last, tag.direction, tag.repeats));
        let cycle: Vec<u32> = match direction {
            Direction::Forward => (first..=last).collect(),
            Direction::Reverse => (first..=last).rev().collect(),
            Direction::PingPong => (first..=last).chain((first + 1..last).rev()).collect(),
            Direction::PingPongReverse => (first..=last).rev().chain(first + 1..last).collect(),
        };
        let duration = |frame: u32| {
            self.durations.get((frame as usize).wrapping_sub(1)).map_or(0, |&ms| u64::from(ms))
        };
        let total = cycle.iter().map(|&frame| duration(frame)).sum::<u64>().max(1);
        let mut end = 0;
        let within = cycle.iter().position(|&frame| {
            end += duration(frame);
            time % total < end
        });
        let count = cycle.len().max(1) as u64;
        let step = (time / total).saturating_mul(count).saturating_add(within.unwrap_or(0) as u64);
        // Each way of a ping-pong is one pass, and the two share the frame where they turn.
        let last_step = match (u64::from(repeats), direction) {
            (0, _) => u64::MAX,
            (passes, Direction::PingPong | Direction::PingPongReverse) => {
                passes * u64::from(last.saturating_sub(first))
            }
            (passes, _) => passes * count - 1,
        };
        cycle.get((step.min(last_step) % count) as usize).copied().unwrap_or(first)
    }
}

/// A Tiled map with everything that it refers to.
#[derive(Clone, Debug, Default)]
pub struct MapFile {
    /// The cells that it covers. Only an infinite map starts anywhere but (0, 0).
    pub area: Rect,
    /// The width and height of a cell, in pixels.
    pub cell: (i32, i32),
    /// The point, in pixels, at which parallax moves no layer when it is in the middle of the view.
    pub parallax_origin: [f64; 2],
    /// Its tiles, from number 1 on.
    pub tiles: Vec<TileSource>,
    /// Its layers, bottom first, each group before its contents.
    pub layers: Vec<Layer>,
    /// Its custom properties.
    pub properties: Value,
    /// A number that changes when the map or any file behind it does.
    pub digest: u64,
}

/// Where one tile comes from.
#[derive(Clone, Debug, Default)]
pub struct TileSource {
    /// The picture and the part of it. A tileset may skip numbers, which have none.
    pub part: Option<(Arc<Picture>, Rect)>,
    /// How far it is moved from its cell, in pixels.
    pub offset: (i32, i32),
    /// The tiles shown in its place, each with its time in milliseconds.
    pub animation: Vec<(u32, u32)>,
    /// Its custom properties, and its `class`; nil if it has none.
    pub properties: Value,
}

/// One layer of a map: tiles, objects, a picture, or a group of others.
#[derive(Clone, Debug, Default)]
pub struct Layer {
    /// Its own name.
    pub name: String,
    /// The index of the group that it is in.
    pub group: Option<usize>,
    /// Whether its own eye is open. A hidden group hides its contents too.
    pub visible: bool,
    /// How far it is moved, its groups' offsets included, in pixels.
    pub offset: (i32, i32),
    /// The share of the view's movement that it follows, across and down: 1 less its parallax factor.
    pub lag: [f64; 2],
    /// Whether its picture repeats across, and down.
    pub repeats: [bool; 2],
    /// A tile layer's cells.
    pub grid: Option<Arc<Grid>>,
    /// An image layer's picture.
    pub picture: Option<Arc<Picture>>,
    /// An object layer's objects, as carts see them.
    pub objects: Vec<Value>,
    /// Its custom properties.
    pub properties: Value,
}
