//! Writes the screen to an animated GIF as it is drawn.
//!
//! A GIF counts time in hundredths of a second, and viewers slow down any delay under two. So a
//! picture that would be shown for less gives way to the next, and the running time stays exact.

use std::collections::HashSet;
use std::io::{self, Write};
use std::ops::Range;

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

const WIDTH: usize = cartwheel_sdk::gfx::WIDTH as usize;
const HEIGHT: usize = cartwheel_sdk::gfx::HEIGHT as usize;
/// In hundredths of a second, as are all times here.
const SHORTEST_DELAY: u64 = 2;
/// A still picture is written again after this long, before its 16-bit delay overflows.
const LONGEST_DELAY: u64 = 60_000;
/// NeuQuant's sampling factor, for a picture of more than 256 colours.
const QUANTISER_SPEED: i32 = 10;

type Pixel = [u8; 4];
const TRANSPARENT: Pixel = [0; 4];

/// A looping GIF of the screen. Colours are exact in every picture that has 256 or fewer.
pub struct GifWriter<W: Write> {
    encoder: Encoder<W>,
    /// What a viewer shows after the pictures written so far.
    shown: Vec<Pixel>,
    /// The picture whose delay is not yet known, and when it appears.
    pending: Vec<Pixel>,
    pending_since: u64,
    frames: u64,
}

impl<W: Write> GifWriter<W> {
    /// Starts a GIF in `file`.
    pub fn new(file: W) -> io::Result<Self> {
        let mut encoder = Encoder::new(file, WIDTH as u16, HEIGHT as u16, &[]).map_err(io_error)?;
        encoder.set_repeat(Repeat::Infinite).map_err(io_error)?;
        Ok(Self {
            encoder,
            shown: vec![TRANSPARENT; WIDTH * HEIGHT],
            pending: vec![[0, 0, 0, 255]; WIDTH * HEIGHT],
            pending_since: 0,
            frames: 0,
        })
    }

    /// Appends a sixtieth of a second of a 256×224 RGBA picture. Alpha is ignored.
    pub fn write(&mut self, rgba: &[u8]) -> io::Result<()> {
        if rgba.len() != WIDTH * HEIGHT * 4 {
            return Err(io::Error::other("a GIF frame must be 256×224 RGBA"));
        }
        let picture: Vec<Pixel> =
            rgba.as_chunks().0.iter().map(|&[r, g, b, _]| [r, g, b, 255]).collect();
        let delay = self.pending_delay();
        if delay >= LONGEST_DELAY || (delay >= SHORTEST_DELAY && picture != self.pending) {
            self.write_pending(delay)?;
        }
        self.pending = picture;
        self.frames += 1;
        Ok(())
    }

    /// Writes the last picture and completes the file.
    pub fn finish(mut self) -> io::Result<()> {
        self.write_pending(self.pending_delay().max(SHORTEST_DELAY))?;
        self.encoder.into_inner().map_err(io_error)?.flush()
    }

    fn pending_delay(&self) -> u64 {
        (self.frames * 100 + 30) / 60 - self.pending_since
    }

    fn write_pending(&mut self, delay: u64) -> io::Result<()> {
        let (columns, rows) = self.changed_rectangle();
        let places = rows.clone().flat_map(|y| columns.clone().map(move |x| y * WIDTH + x));
        let changed = |i: usize| Some(self.pending[i]).filter(|pixel| *pixel != self.shown[i]);
        // Unchanged pixels compress best as transparent, but that costs one of the 256 colours.
        let mut pixels: Vec<_> =
            places.clone().map(|i| changed(i).unwrap_or(TRANSPARENT)).collect();
        if !fits_a_palette(&pixels) {
            pixels = places.map(|i| self.pending[i]).collect();
        }
        let (width, height) = (columns.len() as u16, rows.len() as u16);
        let frame = Frame {
            left: columns.start as u16,
            top: rows.start as u16,
            delay: delay as u16,
            dispose: DisposalMethod::Keep,
            ..Frame::from_rgba_speed(width, height, pixels.as_flattened_mut(), QUANTISER_SPEED)
        };
        self.encoder.write_frame(&frame).map_err(io_error)?;

        self.shown.copy_from_slice(&self.pending);
        if !fits_a_palette(&pixels) {
            // The viewer has only approximations, which a later picture must not keep.
            self.shown.fill(TRANSPARENT);
        }
        self.pending_since += delay;
        Ok(())
    }

    /// The columns and rows that differ from what is shown; one pixel if none do.
    fn changed_rectangle(&self) -> (Range<usize>, Range<usize>) {
        let mut left = WIDTH;
        let mut right = 0;
        let mut top = HEIGHT;
        let mut bottom = 0;
        for (i, _) in self.pending.iter().zip(&self.shown).enumerate().filter(|(_, (a, b))| a != b)
        {
            let (x, y) = (i % WIDTH, i / WIDTH);
            left = left.min(x);
            right = right.max(x);
            top = top.min(y);
            bottom = y;
        }
        (left.min(right)..right + 1, top.min(bottom)..bottom + 1)
    }
}

fn fits_a_palette(pixels: &[Pixel]) -> bool {
    let mut colours = HashSet::new();
    pixels.chunk_by(|a, b| a == b).all(|run| !colours.insert(run[0]) || colours.len() <= 256)
}

fn io_error(error: EncodingError) -> io::Error {
    match error {
        EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// One picture as a viewer shows it.
    struct Shown {
        rgba: Vec<u8>,
        delay: u32,
        rectangle: [u16; 4],
    }

    fn view(bytes: &[u8]) -> Vec<Shown> {
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let mut screen = vec![TRANSPARENT; WIDTH * HEIGHT];
        let frames = options.read_info(bytes).unwrap().into_iter();
        let show = |frame: Frame| {
            let rectangle = [frame.left, frame.top, frame.width, frame.height];
            let [left, top, width, _] = rectangle.map(usize::from);
            for (i, pixel) in frame.buffer.as_chunks().0.iter().enumerate() {
                if pixel[3] > 0 {
                    screen[(top + i / width) * WIDTH + left + i % width] = *pixel;
                }
            }
            Shown { rgba: screen.concat(), delay: frame.delay.into(), rectangle }
        };
        frames.map(Result::unwrap).map(show).collect()
    }

    /// A picture whose pixel `i` has the colour numbered `colour(i)`.
    fn picture(colour: impl Fn(usize) -> usize) -> Vec<u8> {
        let pixel = |n: usize| [n as u8, (n >> 8) as u8, 0, 255];
        (0..WIDTH * HEIGHT).map(|i| pixel(colour(i))).collect::<Vec<_>>().into_flattened()
    }

    fn written(pictures: &[Vec<u8>], frames_each: usize) -> Vec<Shown> {
        let mut bytes = Vec::new();
        let mut gif = GifWriter::new(&mut bytes).unwrap();
        for picture in pictures {
            for _ in 0..frames_each {
                gif.write(picture).unwrap();
            }
        }
        gif.finish().unwrap();
        view(&bytes)
    }

    #[test]
    fn constant_motion_keeps_time_with_no_delay_that_viewers_would_slow() {
        let pictures: Vec<_> = (0..120).map(|n| picture(|i| usize::from(i == n))).collect();
        let mut now = 0;
        for shown in written(&pictures, 1) {
            let frame = pictures.iter().position(|picture| *picture == shown.rgba).unwrap();
            assert!((frame as f64 / 0.6 - f64::from(now)).abs() < 2.0, "frame {frame} at {now}");
            assert!((2..=3).contains(&shown.delay));
            now += shown.delay;
        }
        assert_eq!(now, 200);
    }

    #[test]
    fn only_the_changed_rectangle_is_stored_and_a_still_picture_once() {
        let dots = [20 * WIDTH + 14, 22 * WIDTH + 10];
        let pictures = [picture(|_| 0), picture(|i| usize::from(dots.contains(&i)))];
        let stored: Vec<_> =
            written(&pictures, 30).iter().map(|s| (s.rectangle, s.delay)).collect();
        assert_eq!(stored, [([0, 0, 256, 224], 50), ([10, 20, 5, 3], 50)]);
    }

    #[test]
    fn up_to_256_colours_are_exact_even_after_a_picture_with_more() {
        let pictures = [
            picture(|i| i % 256),
            picture(|i| if i % 7 == 0 { i % 256 } else { (i + 1) % 256 }),
            picture(|i| i % 5000),
            picture(|i| if i < 200 { i } else { 0 }),
        ];
        let shown = written(&pictures, 3);
        for index in [0, 1, 3] {
            assert!(shown[index].rgba == pictures[index], "picture {index}");
        }
    }
}
