//! Opening packs: an old one, and those that must be refused.

use std::io::Cursor;

use cartwheel_formats::pack;
use cartwheel_tests::{Desk, Ran, repository};
use zip::write::SimpleFileOptions;

use crate::zips::{with_field, zip, zip_with};

const MAIN: (&str, &[u8]) = ("main.lua", b"print('ran') function _draw() end");
const FLAGS: usize = 6;
const METHOD: usize = 8;
const CHECKSUM: usize = 14;
const SIZE: usize = 22;

fn assert_refused(bytes: Vec<u8>, cause: &str) {
    let desk = Desk::new();
    desk.write("in/bad.cart", &bytes);
    let ran = desk.run("run in/bad.cart --headless --frames 1").fails(1, cause);
    assert!(ran.err.contains("bad.cart: ") && ran.out.is_empty(), "{ran:?}");
    desk.run("new in/copy --from in/bad.cart").fails(1, cause);
    assert_eq!(Vec::from_iter(crate::new::contents(&desk.path("")).keys()), ["in/bad.cart"]);
}

#[test]
fn a_pack_of_format_1_still_plays_and_passes_its_tests() {
    let desk = Desk::new();
    let sample = repository("tests/samples/pack-1.cart");
    let tested = Ran::of(desk.command(&["test"]).arg(&sample)).ok();
    assert!(tested.out.ends_with("3 passed, 0 failed\n"), "{tested:?}");
    // The bee's yellow body, and the grass.
    let look = "console.step() print(console.pixel(129, 132), console.pixel(0, 223))";
    assert_eq!(desk.script(sample, look).ok().out, "14\t17\n");
}

#[test]
fn a_zip_from_dropbox_or_a_mac_plays_and_a_legacy_name_is_explained() {
    let desk = Desk::new();
    let main = ("main.lua", "print(require 'h\u{e9}ros') function _draw() end".as_bytes());
    desk.write("mac.zip", zip(&[("/", b""), main, ("he\u{301}ros.lua", b"return 'found'")]));
    assert_eq!(desk.run("run mac.zip --headless --frames 1").ok().out, "found\n");

    // The name as Windows writes it in Western Europe.
    let mut legacy = zip(&[main, ("h_ros.lua", b"return 'found'")]);
    for at in 0..legacy.len() {
        if legacy[at..].starts_with(b"h_ros") {
            legacy[at + 1] = 0xE9;
        }
    }
    desk.write("old.zip", legacy);
    desk.run("run old.zip --headless --frames 1")
        .fails(1, "the zip has names in a legacy encoding");
}

#[test]
fn a_path_that_leaves_the_folder_or_a_link_is_refused() {
    for path in ["../x.lua", "a/../../x.lua", "/tmp/x.lua", "..\\x.lua", "C:\\x.lua", "../.hidden"]
    {
        assert_refused(zip(&[MAIN, (path, b"")]), "leaves the pack's folder");
    }
    let linked = zip_with(&[MAIN], |zip| {
        zip.add_symlink("art.png", "../art.png", SimpleFileOptions::default()).unwrap();
    });
    assert_refused(linked, "\"art.png\" is a link");
}

#[test]
fn an_oversized_pack_is_refused_even_if_it_understates_its_size() {
    let zeros = vec![0; 33 << 20];
    assert_refused(zip(&[MAIN, ("a.png", &zeros), ("b.bin", &zeros)]), "more than 64 MiB");
    let huge = zip(&[("a.png", &zeros.repeat(2)), MAIN]);
    let why = pack::read(Cursor::new(with_field(huge, SIZE, &[9, 0, 0, 0]))).unwrap_err();
    assert!(why.contains("64 MiB") || why.contains("damaged: a.png"), "{why}");
}

#[test]
fn a_pack_that_cannot_be_played_is_refused_with_the_cause() {
    let whole = zip(&[MAIN]);
    let newer = zip_with(&[MAIN], |zip| zip.set_comment("Cartwheel pack 2").unwrap());
    for (bytes, cause) in [
        (Vec::new(), "cut short, or is no zip"),
        (b"pico-8 cartridge".into(), "cut short, or is no zip"),
        (whole[..whole.len() - 30].into(), "cut short, or is no zip"),
        (with_field(whole.clone(), CHECKSUM, &[1, 2, 3, 4]), "damaged: main.lua: invalid checksum"),
        (with_field(whole.clone(), FLAGS, &[1]), "has a password"),
        (with_field(whole.clone(), METHOD, &[12]), "compression is not supported"),
        (newer, "from a newer Cartwheel"),
        (zip(&[("notes.txt", b"")]), "holds no main.lua"),
        (zip(&[("game/Main.lua", b"")]), "only \"game/Main.lua\""),
        (zip(&[("a/main.lua", b""), ("bb/main.lua", b"")]), "more than one cart"),
        (zip(&[MAIN, ("Cargo.toml", b""), ("build.rs", b"")]), "native code is not sandboxed"),
    ] {
        assert_refused(bytes, cause);
    }
}

#[test]
fn no_changed_byte_makes_a_pack_give_other_code() {
    let whole = zip(&[MAIN]);
    for (place, bit) in (0..whole.len()).flat_map(|place| [(place, 1), (place, 128)]) {
        let mut changed = whole.clone();
        changed[place] ^= bit;
        if let Ok(files) = pack::read(Cursor::new(changed)) {
            assert_eq!(**files.get(MAIN.0).unwrap(), *MAIN.1, "byte {place}");
        }
    }
}
