//! GIF, JPEG and BMP files as images, and kinds of file that are not supported.

use std::io::Cursor;

use gif::{DisposalMethod, Encoder, Frame};
use image::{ImageFormat, RgbImage};

use crate::*;

/// Three frames of 3×1 pixels, in the colours 1 to 3 at the indexes 41 to 43.
fn animated() -> Vec<u8> {
    let palette: Vec<u8> = (0..64u8).flat_map(|index| [0, 0, index.saturating_sub(40)]).collect();
    let mut encoder = Encoder::new(Vec::new(), 3, 1, &palette).unwrap();
    for (left, indexes, dispose, delay) in [
        (0, &[41, 41, 0][..], DisposalMethod::Keep, 5),
        (1, &[42], DisposalMethod::Previous, 0),
        (0, &[43, 0], DisposalMethod::Background, 20),
        (2, &[42], DisposalMethod::Keep, 20),
    ] {
        let frame = Frame::from_indexed_pixels(indexes.len() as u16, 1, indexes, Some(0));
        encoder.write_frame(&Frame { left, dispose, delay, ..frame }).unwrap();
    }
    encoder.into_inner().unwrap()
}

#[test]
fn the_frames_of_a_gif_are_cells_each_over_what_the_last_one_left() {
    let frames = [1, 2, 3, 4].map(|frame| drawn(&animated(), None, frame).unwrap());
    assert_eq!(frames, [[1, 1, PAPER], [1, 2, PAPER], [3, 1, PAPER], [PAPER, PAPER, 2]]);
    let main = "local a = gfx.image('a.gif', { indexed = true }) gfx.sprite(a, 2, 0, 0) \
        print(a.cells, a.height, a:duration(1), a:duration(2), a:frame(nil, 9), gfx.get(1, 0), gfx.palette(42)) \
        function _draw() end";
    assert_eq!(cart(main, &[("a.gif", &animated())]).take_prints(), ["4\t1\t50\t100\t3\t42\t2"]);
}

#[test]
fn a_damaged_gif_never_panics() {
    let whole = animated();
    let messages: Vec<_> =
        damaged(&whole).filter_map(|bytes| drawn(&bytes, None, 1).err()).collect();
    assert!(messages.len() >= whole.len() - 1, "every file that is cut within a frame is refused");
    assert!(messages.iter().all(|message| message.starts_with("hero: ")));
}

#[test]
fn bmp_and_jpeg_files_are_images() {
    for (format, tolerance) in [(ImageFormat::Bmp, 0), (ImageFormat::Jpeg, 12)] {
        let mut file = Cursor::new(Vec::new());
        RgbImage::from_pixel(9, 3, [0x30, 0x90, 0xC0].into()).write_to(&mut file, format).unwrap();
        let pixels = drawn(file.get_ref(), None, 1).unwrap();
        assert_eq!(pixels.len(), 27);
        assert!(
            pixels
                .iter()
                .all(|&rgb| cartwheel_sdk::gfx::color_distance(rgb, 0x30_90C0) <= tolerance)
        );
    }
}

#[test]
fn another_kind_of_file_is_named_with_what_to_use_instead() {
    let art = library(&[("hero.png", &png_of(1, &[1]))]);
    let mut gfx = Gfx::new();
    let words =
        "\"world.ldtk\": .ldtk files are not supported; export it from LDtk as Tiled TMX files";
    assert_refused(gfx.tilemap(&art, "world.ldtk"), words);
    let mut image = |path| gfx.image(&art, path, &ImageOptions::default());
    assert_refused(image("hero.psd"), ".psd files are not supported; export it as PNG");
    assert_refused(image("hero.pgn"), "did you mean \"hero.png\"");
    assert_refused(
        gfx.font(&art, "a.woff2", &Default::default(), None),
        "use a TTF, OTF or BDF font",
    );
}
