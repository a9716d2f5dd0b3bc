//! TTF and BDF fonts, written here from their specifications, and real ones beside FreeType.

use std::process::Command;

use cartwheel_core::gfx::{Art, FontSource};
use cartwheel_sdk::gfx::Typeface;
use cartwheel_tests::{Ran, step};

use crate::*;

pub const BDF: &str = "STARTFONT 2.1
FONTBOUNDINGBOX 3 4 0 -1
STARTPROPERTIES 1
PIXEL_SIZE 4
ENDPROPERTIES
STARTCHAR L
ENCODING 76
DWIDTH 4 0
BBX 3 3 0 0
BITMAP
80
80
E0
ENDCHAR
STARTCHAR j
ENCODING 106
DWIDTH 2 0
BBX 2 2 -1 -1
BITMAP
40
C0
ENDCHAR
ENDFONT
";

fn words(words: &[i32]) -> Vec<u8> {
    words.iter().flat_map(|&word| (word as u16).to_be_bytes()).collect()
}

/// A font with the same L, in which a pixel is `unit` of the 1,000 in an em. It is moved by `shift`.
fn ttf(unit: i32, shift: i32) -> Vec<u8> {
    let mut glyph = words(&[1, shift, shift, 3 * unit + shift, 3 * unit + shift, 5, 0]);
    glyph.extend([1; 6]);
    glyph.extend(words(&[shift, 0, unit, 0, 2 * unit, 0, shift, 3 * unit, 0, -2 * unit, 0, -unit]));
    let head = [&[1, 0, 0, 0, 0, 0, 0x5F0F, 0x3CF5, 0, 1000][..], &[0; 17]].concat();
    let hhea = [&[1, 0, 3 * unit, -unit][..], &[0; 13], &[2]].concat();
    let tables = [
        (b"cmap", words(&[0, 1, 3, 1, 0, 12, 6, 12, 0, 76, 1, 1])),
        (b"glyf", glyph.clone()),
        (b"head", words(&head)),
        (b"hhea", words(&hhea)),
        (b"hmtx", words(&[0, 0, 4 * unit, shift])),
        (b"loca", words(&[0, 0, glyph.len() as i32 / 2])),
        (b"maxp", words(&[0, 0x5000, 2])),
    ];
    let mut file = words(&[1, 0, tables.len() as i32, 0, 0, 0]);
    let mut contents = Vec::new();
    for (tag, table) in &tables {
        let start = 12 + 16 * tables.len() + contents.len();
        file.extend([&tag[..], &words(&[0, 0, 0, start as i32, 0, table.len() as i32])].concat());
        contents.extend(table);
    }
    [file, contents].concat()
}

fn face(bytes: &[u8], size: Option<i32>) -> Result<Arc<Typeface>, String> {
    match library(&[("a.ttf", bytes)]).font("a.ttf", size).map_err(|fault| fault.to_string())? {
        FontSource::File(face, _) => Ok(face),
        FontSource::Sheet(_) => panic!("it is no picture"),
    }
}

fn shape(face: &Typeface, letter: char) -> String {
    let pixel = |x, y| if face.is_inked(letter, x, y) { '#' } else { '.' };
    let row = |y| String::from_iter((0..face.advance(letter)).map(|x| pixel(x, y)));
    Vec::from_iter((0..face.height()).map(row)).join("/")
}

const L: &str = "#.../#.../###./....";

#[test]
fn a_bdf_letter_stands_on_its_baseline_and_is_never_cut() {
    for text in [BDF.to_owned(), format!("\u{feff}{}", BDF.replace('\n', "\r\n"))] {
        let face = face(text.as_bytes(), None).unwrap();
        assert_eq!([shape(&face, 'L'), shape(&face, 'j')], [L, ".../.../.#./##."]);
        assert!(!face.has('x'));
    }
    assert_eq!(face(BDF.as_bytes(), Some(8)).unwrap().advance('L'), 8);
}

#[test]
fn a_pixel_font_is_crisp_at_the_size_that_it_was_drawn_for() {
    // The em is 8 pixels, 12, and no whole number. The last font is half a pixel off the grid.
    for (unit, shift) in [(125, 0), (83, 0), (96, 0), (100, 50)] {
        assert_eq!(shape(&face(&ttf(unit, shift), None).unwrap(), 'L'), L, "{unit}");
    }
    let double = shape(&face(&ttf(125, 0), Some(16)).unwrap(), 'L');
    assert_eq!(double, "##....../".repeat(4) + "######../######../......../........");
}

#[test]
fn a_saved_font_shows_in_the_same_game_and_a_damaged_one_is_refused() {
    let main = "local font = gfx.font('a.bdf') \
        function _draw() gfx.clear(0) gfx.text('L', 0, 0, 3, { font = font }) end";
    let mut game = cart(main, &[("a.bdf", BDF.as_bytes())]);
    assert_eq!(game.screen().screen().pixels()[..2], [3, 0]);
    game.edit("a.bdf", BDF.replacen("80", "40", 1).as_bytes()).unwrap();
    let fault = game.edit("a.bdf", BDF.replacen("80", "zz", 1).as_bytes()).unwrap_err();
    assert_eq!(fault.to_string(), "a.bdf:11: the font is damaged at \"zz\"");
    step(&mut game, 1);
    assert_eq!(game.screen().screen().pixels()[..2], [0, 3]);
}

#[test]
fn a_damaged_font_never_panics() {
    for whole in [ttf(125, 0), BDF.trim_end().into()] {
        let messages: Vec<_> =
            damaged(&whole).filter_map(|bytes| face(&bytes, None).err()).collect();
        assert!(messages.len() >= whole.len(), "every cut file is refused");
        assert!(messages.iter().all(|message| message.starts_with("a.ttf")));
    }
    assert_refused(face(&ttf(125, 0), Some(0)), "size must be from 1 to 128, not 0");
}

#[test]
#[ignore = "needs otf2bdf and Debian's pixel fonts"]
fn real_pixel_fonts_are_at_their_own_size_and_as_freetype_draws_them() {
    for (path, size) in
        [("truetype/misaki/misaki_gothic.ttf", "8"), ("opentype/unifont/unifont.otf", "16")]
    {
        let path = format!("/usr/share/fonts/{path}");
        let letters = ["-l", "33_126 12354_12400"];
        let bdf = Ran::of(
            Command::new("otf2bdf").args(["-n", "-r", "72", "-p", size]).args(letters).arg(&path),
        );
        let expected = face(bdf.out.as_bytes(), None).unwrap();
        let own = face(&std::fs::read(&path).unwrap(), None).unwrap();
        for letter in ('!'..='~').chain('あ'..'ば') {
            let ink = |face: &Typeface| {
                let shape = shape(face, letter);
                let rows = shape.split('/').map(|row| row.trim_end_matches('.'));
                Vec::from_iter(rows).join("/").trim_matches('/').to_owned()
            };
            assert_eq!(ink(&own), ink(&expected), "{letter} of {path}");
        }
    }
}
