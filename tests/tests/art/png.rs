//! PNG files in every form, and the palette entries that they take.

use cartwheel_core::gfx::Art;
use cartwheel_sdk::gfx::{DEFAULT_PALETTE, ImageOptions, color_distance};

use crate::*;

const GREY: u8 = 0;
const RGB: u8 = 2;
const INDEXED: u8 = 3;
const GREY_ALPHA: u8 = 4;
const RGBA: u8 = 6;
const SIZE: (usize, usize) = (11, 9);
/// Each pass of Adam7: its first column and row, and its steps.
const PASSES: [[usize; 4]; 7] = [
    [0, 0, 8, 8],
    [4, 0, 8, 8],
    [0, 4, 4, 8],
    [2, 0, 4, 4],
    [0, 2, 2, 4],
    [1, 0, 2, 2],
    [0, 1, 1, 2],
];

/// The picture has four levels of grey, which two bits can hold. Level 1 is transparent.
fn level(x: usize, y: usize) -> u32 {
    ((x * x + 3 * y + x * y) % 4) as u32
}

fn chunk(kind: &[u8; 4], body: &[u8]) -> Vec<u8> {
    let mut crc = flate2::Crc::new();
    let named = [kind, body].concat();
    crc.update(&named);
    [&(body.len() as u32).to_be_bytes()[..], &named, &crc.sum().to_be_bytes()].concat()
}

fn file(size: (usize, usize), form: [u8; 3], extra: &[u8], rows: &[u8]) -> Vec<u8> {
    let [width, height] = [size.0, size.1].map(|side| (side as u32).to_be_bytes());
    let header = chunk(
        b"IHDR",
        &[width, height]
            .concat()
            .into_iter()
            .chain([form[1], form[0], 0, 0, form[2]])
            .collect::<Vec<_>>(),
    );
    [b"\x89PNG\r\n\x1a\n", &header[..], extra, &chunk(b"IDAT", &zlib(rows)), &chunk(b"IEND", &[])]
        .concat()
}

fn encoded(kind: u8, depth: u8, interlaced: bool) -> Vec<u8> {
    let most = (1 << depth) - 1;
    let samples = |level: u32| {
        let grey = level * most / 3;
        let alpha = if level == 1 { 0 } else { most };
        match kind {
            GREY => vec![grey],
            RGB => vec![grey; 3],
            INDEXED => vec![3 - level],
            GREY_ALPHA => vec![grey, alpha],
            _ => vec![grey, grey, grey, alpha],
        }
    };
    let mut rows = Vec::new();
    for &[left, top, across, down] in if interlaced { &PASSES[..] } else { &[[0, 0, 1, 1]] } {
        for y in (top..SIZE.1).step_by(down) {
            let row = (left..SIZE.0).step_by(across).flat_map(|x| samples(level(x, y)));
            let bits: Vec<u8> = row
                .flat_map(|sample| (0..depth).rev().map(move |bit| (sample >> bit & 1) as u8))
                .collect();
            let byte =
                |bits: &[u8]| bits.iter().enumerate().map(|(at, bit)| bit << (7 - at)).sum::<u8>();
            rows.extend([0].into_iter().chain(bits.chunks(8).map(byte)));
        }
    }
    let key = ((most / 3) as u16).to_be_bytes();
    let extra = match kind {
        GREY => chunk(b"tRNS", &key),
        RGB => chunk(b"tRNS", &key.repeat(3)),
        INDEXED => {
            let palette = [255, 170, 85, 0].map(|grey| [grey; 3]);
            [chunk(b"PLTE", palette.as_flattened()), chunk(b"tRNS", &[255, 255, 0])].concat()
        }
        _ => Vec::new(),
    };
    file(SIZE, [kind, depth, interlaced.into()], &extra, &rows)
}

#[test]
fn one_picture_in_every_form_gives_the_same_pixels() {
    let color = |x, y| [0, PAPER, 0xAA_AAAA, 0xFF_FFFF][level(x, y) as usize];
    let expected: Vec<u32> =
        (0..SIZE.1).flat_map(|y| (0..SIZE.0).map(move |x| color(x, y))).collect();
    let forms: [(u8, &[u8]); 5] = [
        (GREY, &[2, 4, 8, 16]),
        (INDEXED, &[2, 4, 8]),
        (RGB, &[8, 16]),
        (GREY_ALPHA, &[8, 16]),
        (RGBA, &[8, 16]),
    ];
    for (kind, depths) in forms {
        for (&depth, interlaced) in depths.iter().flat_map(|depth| [(depth, false), (depth, true)])
        {
            let pixels = drawn(&encoded(kind, depth, interlaced), None, 1).unwrap();
            assert_eq!(pixels, expected, "type {kind}, {depth} bits, interlaced: {interlaced}");
        }
    }
}

#[test]
fn alpha_under_128_is_transparent() {
    let bytes = encode_png(2, 1, &[9, 9, 9, 127, 9, 9, 9, 128]);
    assert_eq!(drawn(&bytes, None, 1).unwrap(), [PAPER, 0x09_0909]);
}

#[test]
fn new_colours_take_entries_from_255_down_but_none_that_the_cart_set() {
    let art =
        library(&[("a.png", &png_of(4, &[0x01_0101, DEFAULT_PALETTE[6], 0x02_0202, 0x01_0101]))]);
    let mut gfx = Gfx::new();
    gfx.set_palette(254, 0xAB_CDEF);
    let image = gfx.image(&art, "a.png", &ImageOptions::default()).unwrap();
    gfx.blit(image, 0, 0, &BlitOptions::default()).unwrap();
    assert_eq!(gfx.screen().pixels()[..4], [255, 6, 253, 255]);
    assert_eq!(gfx.palette(254), 0xAB_CDEF);
}

#[test]
fn with_a_few_colours_too_many_each_is_drawn_in_a_neighbour() {
    let mut colors: Vec<u32> = (0..224).map(|step| 0x80_0100 + step).collect();
    colors.extend([0x80_0205, DEFAULT_PALETTE[18] + 1]);
    let pixels = drawn(&png_of(226, &colors), None, 1).unwrap();
    let errors: Vec<u32> =
        pixels.iter().zip(&colors).map(|(a, b)| color_distance(*a, *b)).collect();
    assert_eq!((errors.iter().max(), errors.iter().sum()), (Some(&1), 2));
}

#[test]
fn a_file_that_is_no_png_or_is_too_large_is_refused_with_the_cause() {
    let refused = |bytes: &[u8], words| assert_refused(drawn(bytes, None, 1), words);
    refused(b"", "hero: it is not a PNG, Aseprite, GIF, JPEG or BMP file");
    refused(b"GIF89a", "hero: the picture is damaged");
    refused(b"qoif", "hero: QOI files are not supported; save it as PNG");
    refused(&encoded(RGB, 8, false)[..80], "hero: the picture is damaged");
    refused(&file((4097, 1), [GREY, 8, 0], &[], &[]), "4096x4096 pixels, not 4097x1");
    refused(&file((60_000, 60_000), [RGBA, 16, 0], &[], &[]), "not 60000x60000");
}

#[test]
fn an_indexed_png_keeps_its_indexes_at_every_depth() {
    for (depth, interlaced) in [(2, false), (4, true), (8, false)] {
        let bytes = encoded(INDEXED, depth, interlaced);
        let mut gfx = Gfx::new();
        let options = ImageOptions { indexed: true, ..ImageOptions::default() };
        let image = gfx.image(&library(&[("a", &bytes)]), "a", &options).unwrap();
        gfx.clear(9);
        gfx.blit(image, 0, 0, &BlitOptions::default()).unwrap();
        for (x, y) in (0..SIZE.0 * SIZE.1).map(|at| (at % SIZE.0, at / SIZE.0)) {
            let index = if level(x, y) == 1 { 9 } else { 3 - level(x, y) as u8 };
            assert_eq!(gfx.get(x as i32, y as i32), Some(index), "depth {depth} at {x}, {y}");
        }
        let plain = library(&[("b", &encoded(RGB, 8, false))]);
        assert_refused(gfx.image(&plain, "b", &options), "b: it is not an indexed picture");
    }
}

#[test]
fn a_damaged_png_is_refused_or_drawn_right() {
    let bytes = encoded(INDEXED, 2, true);
    let whole = drawn(&bytes, None, 1).unwrap();
    for bytes in damaged(&bytes) {
        match drawn(&bytes, None, 1) {
            // A decoder may pass over a damaged chunk that is not critical, such as transparency.
            Ok(pixels) => assert!(pixels.iter().zip(&whole).all(|(a, b)| a == b || *b == PAPER)),
            Err(message) => assert!(message.starts_with("hero: "), "{message}"),
        }
    }
}

#[test]
fn small_files_cannot_unpack_without_end() {
    let bytes = file((4096, 4096), [GREY, 1, 0], &[], &vec![0; 4096 * 513]);
    let names = ["a", "b", "c", "d", "e", "f", "g"];
    let art = library(&names.map(|name| (name, &bytes[..])));
    let [fitting @ .., last] = names
        .map(|name| art.picture(name, &ImageOptions::default()).map_err(|fault| fault.to_string()));
    assert!(fitting.iter().all(Result::is_ok));
    assert_refused(last, "g: a cart's art may hold 100663296 pixels and cells in all");
}
