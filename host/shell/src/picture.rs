//! Full-colour pictures: the screen that the shell hands out, covers and previews.

use cartwheel_core::gfx;
use cartwheel_core::gfx::Gfx;
use cartwheel_formats::art::{decode_picture, encode_png};
use cartwheel_formats::stored::kept::Summary;
use cartwheel_runtime::kept::KeptGame;
use cartwheel_sdk::gfx::{HEIGHT, WIDTH};

/// Pixels in reading order, four bytes each.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    /// The width in pixels.
    pub width: i32,
    /// The height in pixels.
    pub height: i32,
    /// Red, green, blue and alpha of each pixel.
    pub rgba: Vec<u8>,
}

impl Picture {
    /// A blank picture the size of the console's screen.
    pub fn screen() -> Self {
        Self::blank(WIDTH, HEIGHT)
    }

    pub(super) fn blank(width: i32, height: i32) -> Self {
        Self { width, height, rgba: vec![0; (width * height * 4) as usize] }
    }

    /// A cart's screen.
    pub fn of(screen: &Gfx) -> Self {
        let mut picture = Self::screen();
        screen.write_rgba(&mut picture.rgba);
        picture
    }

    /// A kept game's last screen, if that has been kept.
    pub(super) fn of_kept(game: &KeptGame) -> Option<Self> {
        let Summary { pixels, colors, .. } = &game.summary;
        let mut rgba = Vec::with_capacity(4 * pixels.len());
        for &pixel in pixels.iter() {
            rgba.extend((colors.get(usize::from(pixel))? << 8 | 0xFF).to_be_bytes());
        }
        (pixels.len() as i32 == WIDTH * HEIGHT).then_some(Self {
            width: WIDTH,
            height: HEIGHT,
            rgba,
        })
    }

    /// One of a cart's pictures.
    pub fn from_art(art: &gfx::Picture) -> Self {
        Self { width: art.width(), height: art.height(), rgba: art.to_rgba() }
    }

    /// Reads a PNG file.
    pub fn from_png(bytes: &[u8]) -> Result<Self, String> {
        decode_picture(bytes).map(|art| Self::from_art(&art))
    }

    /// The picture as a PNG file.
    pub fn to_png(&self) -> Vec<u8> {
        encode_png(self.width as u32, self.height as u32, &self.rgba)
    }

    /// The colour at a point inside the picture, as 0xRRGGBB.
    pub fn rgb(&self, x: i32, y: i32) -> u32 {
        let [red, green, blue, _] = self.at(x, y);
        u32::from_be_bytes([0, red, green, blue])
    }

    /// The picture at half its size. Each pixel is the mean of four, so thin lines survive.
    pub fn halved(&self) -> Self {
        Self::from_fn(self.width / 2, self.height / 2, |x, y| {
            let four = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(i, j)| self.at(x * 2 + i, y * 2 + j));
            [0, 1, 2, 3]
                .map(|part| (four.iter().map(|p| u16::from(p[part])).sum::<u16>() / 4) as u8)
        })
    }

    /// The picture stretched to a size, without blending.
    pub fn resized(&self, width: i32, height: i32) -> Self {
        Self::from_fn(width, height, |x, y| {
            self.at(x * self.width / width, y * self.height / height)
        })
    }

    /// A strip down the middle of the picture.
    pub(super) fn middle(&self, width: i32) -> Self {
        Self::from_fn(width, self.height, |x, y| self.at(x + (self.width - width) / 2, y))
    }

    /// Copies `other` in with its top left at (x, y). What falls outside is left out.
    pub fn paste(&mut self, other: &Self, x: i32, y: i32) {
        let (left, right) = (x.max(0), (x + other.width).min(self.width));
        let length = (right - left).max(0) as usize * 4;
        for row in (y.max(0)..(y + other.height).min(self.height)).filter(|_| length > 0) {
            let (to, from) = (self.offset(left, row), other.offset(left - x, row - y));
            self.rgba[to..to + length].copy_from_slice(&other.rgba[from..from + length]);
        }
    }

    pub(super) fn at(&self, x: i32, y: i32) -> [u8; 4] {
        self.rgba.as_chunks().0[(y * self.width + x) as usize]
    }

    fn offset(&self, x: i32, y: i32) -> usize {
        (y * self.width + x) as usize * 4
    }

    fn from_fn(width: i32, height: i32, pixel: impl Fn(i32, i32) -> [u8; 4]) -> Self {
        let mut rgba = Vec::with_capacity((width * height * 4) as usize);
        for y in 0..height {
            for x in 0..width {
                rgba.extend_from_slice(&pixel(x, y));
            }
        }
        Self { width, height, rgba }
    }
}
