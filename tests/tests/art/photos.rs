//! The player's own pictures.

use cartwheel_native::{home_at, platform};
use std::collections::HashSet;
use std::fs;

use image::{ImageFormat, Rgb, RgbImage};
use tempfile::{TempDir, tempdir};

use crate::*;

fn encoded(picture: &RgbImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    picture.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// Red grows to the right and green downwards.
fn gradient(width: u32, height: u32, blue: u8) -> RgbImage {
    RgbImage::from_fn(width, height, |x, y| {
        Rgb([(x * 255 / width) as u8, (y * 255 / height) as u8, blue])
    })
}

/// A home whose `pictures` folder holds these files.
fn folder_of(files: &[(&str, Vec<u8>)]) -> (TempDir, Arc<Photos>) {
    let folder = tempdir().unwrap();
    fs::create_dir(folder.path().join("pictures")).unwrap();
    for (name, bytes) in files {
        fs::write(folder.path().join("pictures").join(name), bytes).unwrap();
    }
    let photos = Arc::new(Photos::new(home_at(folder.path())));
    (folder, photos)
}

fn show(gfx: &mut Gfx, photos: &Arc<Photos>, name: &str) -> Result<Vec<u32>, String> {
    let image = gfx.picture(&Library::new(Files::default(), photos.clone()), name)?;
    gfx.blit(image, 0, 0, &BlitOptions::default())?;
    gfx.end_frame();
    Ok(shown(gfx, 256, 224))
}

/// The mean distance, a channel, from a gradient that fills the screen.
fn error(pixels: &[u32], blue: u8) -> usize {
    let expected = gradient(256, 224, blue);
    let channels = pixels.iter().flat_map(|rgb| rgb.to_be_bytes().into_iter().skip(1));
    let sum: usize = channels.zip(expected.iter()).map(|(a, &b)| usize::from(a.abs_diff(b))).sum();
    sum / expected.len()
}

#[test]
fn png_jpeg_and_bmp_of_any_size_fill_the_screen_in_64_colours() {
    let files = [
        ("a.PNG", encoded(&gradient(64, 56, 9), ImageFormat::Png)),
        ("b.jpeg", encoded(&gradient(1280, 1120, 9), ImageFormat::Jpeg)),
        ("假期 é.bmp", encoded(&gradient(320, 280, 9), ImageFormat::Bmp)),
    ];
    let (_folder, photos) = folder_of(&files);
    assert_eq!(photos.names(), ["a.PNG", "b.jpeg", "假期 é.bmp"]);
    for (name, _) in files {
        let pixels = show(&mut blank_screen(), &photos, name).unwrap();
        assert!((48..=64).contains(&pixels.iter().collect::<HashSet<_>>().len()), "{name}");
        assert!(error(&pixels, 9) < 8, "{name}: {}", error(&pixels, 9));
    }
}

#[test]
fn pixel_art_keeps_its_colours_and_its_shape() {
    let (_folder, photos) = folder_of(&[("wide.png", png_of(4, &[1, 2, 3, 4]))]);
    let pixels = show(&mut blank_screen(), &photos, "wide.png").unwrap();
    assert_eq!(pixels, [[2; 128], [3; 128]].concat().repeat(224));
}

#[test]
fn a_game_can_leaf_through_more_pictures_than_the_palette_holds() {
    let blues = [0, 60, 120, 180, 240, 0];
    let names = blues.map(|blue| format!("{blue}.bmp"));
    let files =
        (0..5).map(|at| (&*names[at], encoded(&gradient(64, 56, blues[at]), ImageFormat::Bmp)));
    let (_folder, photos) = folder_of(&files.collect::<Vec<_>>());
    let mut gfx = blank_screen();
    let own = gfx.color(0xFE_DCBA);
    for (name, blue) in names.iter().zip(blues) {
        assert!(error(&show(&mut gfx, &photos, name).unwrap(), blue) < 8, "{name}");
    }
    assert_eq!(gfx.palette(own), 0xFE_DCBA);
}

#[test]
fn a_file_that_is_no_picture_gets_a_message() {
    let cut = png_of(2, &[1, 2])[..40].to_vec();
    let (folder, photos) =
        folder_of(&[("cut.png", cut), ("text.jpg", b"hello".into()), ("notes.txt", Vec::new())]);
    assert_eq!(photos.names(), ["cut.png", "text.jpg"]);
    assert_refused(show(&mut Gfx::new(), &photos, "cut.png"), "cut.png: the picture is damaged");
    assert_refused(
        show(&mut Gfx::new(), &photos, "text.jpg"),
        "text.jpg: it is not a PNG, JPEG or BMP",
    );
    assert_refused(
        photos.import(&*platform().store, &folder.path().join("pictures/notes.txt")),
        "notes.txt: it is not a PNG",
    );
    assert_refused(photos.import(&*platform().store, folder.path()), "it is not a file");
}

#[test]
fn a_cart_reaches_only_the_listed_names() {
    let (folder, photos) = folder_of(&[]);
    fs::write(folder.path().join("private.png"), png_of(1, &[1])).unwrap();
    for name in ["../private.png", folder.path().join("private.png").to_str().unwrap()] {
        assert_refused(show(&mut Gfx::new(), &photos, name), "no picture");
    }
}

#[test]
fn a_dropped_picture_is_kept_and_replaces_no_other() {
    let (folder, photos) = folder_of(&[("cat.png", png_of(1, &[1]))]);
    let (elsewhere, _) = folder_of(&[("cat.png", png_of(1, &[2]))]);
    for _ in 0..2 {
        assert_eq!(
            photos.import(&*platform().store, &elsewhere.path().join("pictures/cat.png")).unwrap(),
            "cat-2.png"
        );
    }
    let next_run = Arc::new(Photos::new(home_at(folder.path())));
    assert_eq!(show(&mut Gfx::new(), &next_run, "cat.png").unwrap()[0], 1);
    assert_eq!(show(&mut Gfx::new(), &next_run, "cat-2.png").unwrap()[0], 2);
}

#[test]
fn a_picture_put_in_the_folder_later_is_listed_last() {
    let (folder, photos) = folder_of(&[("b.png", png_of(1, &[1]))]);
    assert_eq!(photos.names(), ["b.png"]);
    fs::write(folder.path().join("pictures/a.png"), png_of(1, &[2])).unwrap();
    assert_eq!(photos.names(), ["b.png", "a.png"]);
}

#[test]
fn a_replay_shows_the_same_picture_without_the_folder() {
    let (folder, photos) = folder_of(&[("a.bmp", encoded(&gradient(64, 56, 9), ImageFormat::Bmp))]);
    let played = show(&mut Gfx::new(), &photos, "a.bmp").unwrap();
    drop(folder);
    let recorded = Arc::new(Photos::default());
    recorded.remember(&photos.record(["a.bmp"]));
    assert_eq!(show(&mut Gfx::new(), &recorded, "a.bmp").unwrap(), played);
}

#[test]
fn a_photo_is_turned_the_way_its_camera_was_held() {
    let jpeg = encoded(&gradient(64, 56, 9), ImageFormat::Jpeg);
    // An Exif block whose one entry is orientation 3: upside down.
    let exif =
        b"\xFF\xE1\0\x22Exif\0\0MM\0\x2A\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x03\0\0\0\0\0\0";
    let (_folder, photos) = folder_of(&[("a.jpg", [&jpeg[..2], exif, &jpeg[2..]].concat())]);
    let mut pixels = show(&mut blank_screen(), &photos, "a.jpg").unwrap();
    pixels.reverse();
    assert!(error(&pixels, 9) < 8);
}
