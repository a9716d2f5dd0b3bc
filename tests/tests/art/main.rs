//! Art files, from their bytes to the pixels on the screen.

mod aseprite;
mod blending;
mod calls;
mod effects;
mod fonts;
mod formats;
mod json;
mod layouts;
mod live;
mod palette;
mod photos;
mod png;
mod rasterizer;
mod references;
mod sox;
mod tmx;

use std::sync::Arc;

use cartwheel_core::Files;
use cartwheel_core::gfx::Gfx;
use cartwheel_formats::art::{Library, encode_png};
use cartwheel_runtime::game::{Game, Options};
use cartwheel_runtime::photos::Photos;
use cartwheel_sdk::gfx::{BlitOptions, ImageOptions};
use cartwheel_tests::cart_of;

/// The colour of a screen that nothing has been drawn on. No test's picture has it.
const PAPER: u32 = 0x12_3457;

fn library(files: &[(&str, &[u8])]) -> Library {
    Library::new(Files::from_iter(files.iter().copied()), Arc::new(Photos::default()))
}

/// A game of a Lua cart and its art, after one frame.
fn cart(main: &str, art: &[(&str, &[u8])]) -> Game {
    let files = Files::from_iter(art.iter().copied()).with("main.lua", main.as_bytes());
    let mut game = Game::open(cart_of("test", files), Options::default()).unwrap();
    cartwheel_tests::step(&mut game, 1);
    game
}

fn blank_screen() -> Gfx {
    let mut gfx = Gfx::new();
    gfx.set_palette(0, PAPER);
    gfx
}

/// The top left of the screen, in reading order.
fn shown(gfx: &Gfx, width: i32, height: i32) -> Vec<u32> {
    (0..height).flat_map(|y| (0..width).map(move |x| gfx.rgb(x, y))).collect()
}

/// What the screen shows of one frame of a picture file.
fn drawn(bytes: &[u8], layer: Option<&str>, frame: i32) -> Result<Vec<u32>, String> {
    let art = library(&[("hero", bytes)]);
    let mut gfx = blank_screen();
    let options = ImageOptions { layer: layer.map(Into::into), ..ImageOptions::default() };
    let image = gfx.image(&art, "hero", &options)?;
    gfx.sprite(image, frame, 0, 0, &BlitOptions::default())?;
    let info = gfx.image_info(image)?;
    Ok(shown(&gfx, info.width, info.height))
}

/// Four bytes for each colour, with `PAPER` transparent.
fn rgba(colors: &[u32]) -> Vec<u8> {
    let bytes = |&rgb: &u32| if rgb == PAPER { [0; 4] } else { (rgb << 8 | 0xFF).to_be_bytes() };
    colors.iter().flat_map(bytes).collect()
}

fn png_of(width: usize, colors: &[u32]) -> Vec<u8> {
    encode_png(width as u32, (colors.len() / width) as u32, &rgba(colors))
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut encoder, bytes).unwrap();
    encoder.finish().unwrap()
}

/// Each way of cutting `bytes` short, and of spoiling one byte.
fn damaged(bytes: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let spoilt = move |at: usize, byte: u8| [&bytes[..at], &[byte], &bytes[at + 1..]].concat();
    (0..bytes.len()).flat_map(move |at| [bytes[..at].to_vec(), spoilt(at, 0xFF), spoilt(at, b'9')])
}

#[track_caller]
fn assert_refused<T>(result: Result<T, String>, words: &str) {
    let message = result.err().unwrap_or_else(|| panic!("not refused: {words}"));
    assert!(message.contains(words), "{message:?} lacks {words:?}");
}
