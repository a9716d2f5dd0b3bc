//! Blends, and the palette entries that they borrow.

use cartwheel_sdk::gfx::BlendMode;
use cartwheel_tests::step;

use crate::*;

/// Many blends in each frame, with colours that have not been seen before.
const BUSY: &str = r#"
    local layer = gfx.new_image(8, 1)
    function _draw()
      local n = sys.frame()
      gfx.blend()
      for x = 0, 31 do gfx.rect_fill(x, 0, 1, 9, x) end
      gfx.blend("mix", (n % 50 + 1) / 51)
      gfx.rect_fill(0, 0, 32, 9, 14 + n // 50)
      if n == 3 then gfx.copy_screen(layer) end
      gfx.blend()
      gfx.blit(layer, 0, 20)
    end"#;

#[test]
fn each_mode_gives_the_colour_that_its_sum_does() {
    for (call, expected) in [
        ("'mix'", 0x80_9050),
        ("'mix', 0.25", 0x60_8878),
        ("'mix', 7", 0xC0_A000),
        ("'add'", 0xA0_D0A0),
        ("'add', 1", 0xFF_FFA0),
        ("'subtract'", 0x00_30A0),
        ("'multiply', 1", 0x30_5000),
        ("'multiply'", 0x38_6850),
        ("", 0xC0_A000),
    ] {
        let draw = "gfx.rect_fill(0, 0, 9, 9, gfx.color(0xC0A000))";
        let main =
            format!("function _draw() gfx.blend({call}) gfx.clear(gfx.color(0x4080A0)) {draw} end");
        assert_eq!(cart(&main, &[]).screen().rgb(0, 0), expected, "{call}");
    }
}

#[test]
fn a_long_fade_stays_close_and_a_blend_in_an_image_keeps_its_colour() {
    let mut game = cart(BUSY, &[]);
    step(&mut game, 3);
    let kept = shown(game.screen(), 8, 1);
    for frame in 4..200 {
        step(&mut game, 1);
        let gfx = game.screen();
        let amount = (frame % 50 + 1) as f32 / 51.0;
        let blend = cartwheel_sdk::gfx::Blend { mode: BlendMode::Mix, amount };
        for x in 0..32 {
            let wanted = blend.apply(gfx.palette(14 + frame / 50), gfx.palette(x));
            assert_eq!(gfx.rgb(x.into(), 0), wanted, "frame {frame}");
        }
        assert_eq!((0..8).map(|x| gfx.rgb(x, 20)).collect::<Vec<_>>(), kept);
    }
}

#[test]
fn art_that_is_loaded_after_blends_have_filled_the_palette_gets_its_own_colours() {
    let colors: Vec<u32> = (0..220).map(|index| 0x01_0203 + index * 0x100).collect();
    let art = library(&[("late.png", &png_of(220, &colors))]);
    let mut gfx = Gfx::new();
    for x in 0..256 {
        gfx.blend(Some(BlendMode::Mix), x as f32 / 256.0).unwrap();
        gfx.pixel(x, 5, 3);
    }
    gfx.blend(None, 0.0).unwrap();
    let image = gfx.image(&art, "late.png", &ImageOptions::default()).unwrap();
    gfx.blit(image, 0, 0, &BlitOptions::default()).unwrap();
    assert_eq!(shown(&gfx, 220, 1), colors);
}

#[test]
fn a_rewind_and_a_stored_copy_blend_as_the_game_did() {
    let mut game = cart(BUSY, &[]);
    let mut sums = vec![game.screen().checksum()];
    for _ in 0..150 {
        step(&mut game, 1);
        sums.push(game.screen().checksum());
    }
    game.rewind(77);
    for sum in &sums[74..] {
        step(&mut game, 1);
        assert_eq!(game.screen().checksum(), *sum);
    }

    let mut gfx = game.screen().clone();
    gfx.blend(Some(BlendMode::Add), 0.3).unwrap();
    let mut copy = Gfx::import(gfx.export(), &library(&[])).unwrap();
    for gfx in [&mut gfx, &mut copy] {
        gfx.rect_fill(0, 0, 99, 99, 26);
    }
    assert_eq!(gfx.checksum(), copy.checksum());
}

#[test]
fn an_edit_of_the_blend_that_loading_sets_takes_effect() {
    let main = "gfx.blend('add', 1) function _draw() gfx.clear(0) gfx.pixel(0, 0, gfx.color(0x204060)) end";
    let mut game = cart(main, &[]);
    game.edit("main.lua", main.replace(", 1)", ", 0.5)").as_bytes()).unwrap();
    step(&mut game, 1);
    assert_eq!(game.screen().rgb(0, 0), 0x10_2030);
}
