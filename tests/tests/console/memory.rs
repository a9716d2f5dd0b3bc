//! Edits that must not fill memory.

use cartwheel_core::Random;
use cartwheel_formats::art::encode_png;
use cartwheel_formats::stored::replay;
use cartwheel_native::home_at;
use cartwheel_runtime::game::{Game, Opening, Options};
use cartwheel_tests::{Desk, cart_at, game, step};

const SHOWS_PICTURE: &str =
    "local art = gfx.image('art.png') function _draw() gfx.blit(art, 0, 0) end";

fn picture(side: u32, shade: u8) -> Vec<u8> {
    encode_png(side, side, &[shade, 0, 0, 255].repeat((side * side) as usize))
}

#[test]
fn history_counts_the_pictures_that_edits_have_replaced() {
    let desk = Desk::with(&[("cart/main.lua", SHOWS_PICTURE)]);
    desk.write("cart/art.png", picture(1024, 0));
    let mut game = Game::open(cart_at(desk.path("cart")), Options::default()).unwrap();
    for shade in 1..=20 {
        step(&mut game, 10);
        game.edit("art.png", &picture(1024, shade)).unwrap();
    }
    // Each version takes 4 MiB decoded and 2 MiB as an image, and edits may have 32 MiB. So five fit.
    let session = game.session().unwrap();
    assert!((30 << 20..32 << 20).contains(&session.history_bytes()));
    assert_eq!(*session.reach().start(), 150);
    game.rewind(1000);
    step(&mut game, 1);
    assert_eq!(game.screen().rgb(0, 0), 20 << 16);
}

#[test]
fn a_game_whose_saves_outgrow_a_replay_says_so_and_is_still_kept() {
    let desk = Desk::with(&[("cart/main.lua", SHOWS_PICTURE)]);
    desk.write("cart/art.png", picture(8, 0));
    let opening = Opening::Continue(None);
    let options = Options { opening, home: home_at(desk.path("home")), ..Options::default() };
    let mut game = Game::open(cart_at(desk.path("cart")), options.clone()).unwrap();
    for shade in 1..=14 {
        assert_eq!(replay::encode(&game.replay().unwrap()).is_ok(), shade <= 13);
        // What follows the end of a PNG file is no part of its picture.
        let mut padded = picture(8, shade);
        padded.resize(10 << 20, Random::new(shade.into()).bits() as u8);
        game.edit("art.png", &padded).unwrap();
        desk.write("cart/art.png", padded);
        step(&mut game, 10);
    }
    let refusal = replay::encode(&game.replay().unwrap()).unwrap_err();
    assert!(refusal.contains("too large to open") && refusal.contains("128 MiB"), "{refusal}");
    game.close();

    let mut source = cart_at(desk.path("cart"));
    for build in [source.platform.build, None] {
        source.platform.build = build;
        let mut game = Game::open(source.clone(), options.clone()).unwrap();
        assert_eq!(game.take_notices(), []);
        assert_eq!((game.session().unwrap().frame(), game.screen().rgb(0, 0)), (140, 14 << 16));
    }
}

#[test]
fn an_image_that_an_edit_drops_is_freed_unless_the_game_holds_it() {
    let code = |side: u32| {
        format!(
            "local canvas = gfx.new_image({side}, 4096)
             gfx.target(canvas) gfx.clear({side} % 32) gfx.target()
             function _update() first = first or table.pack(canvas) end
             function _draw() gfx.blit(first[1], 0, 0) gfx.blit(canvas, 1, 0) end"
        )
    };
    let mut game = game(&[("main.lua", &code(4001))]);
    for side in 4002..4020 {
        step(&mut game, 1);
        game.edit("main.lua", code(side).as_bytes()).unwrap();
    }
    step(&mut game, 1);
    assert_eq!(game.screen().screen().pixels()[..2], [(4001 % 32) as u8, (4019 % 32) as u8]);
}

#[test]
fn small_images_that_edits_drop_do_not_use_up_the_count() {
    let code = |side: u32| {
        format!(
            "tiles = {{}} for i = 1, 500 do tiles[i] = gfx.new_image({side}, 1) end function _draw() end"
        )
    };
    let mut game = game(&[("main.lua", &code(1))]);
    for side in 2..12 {
        game.edit("main.lua", code(side).as_bytes()).unwrap();
    }
    game.eval("tiles[500].width").unwrap();
    assert_eq!(game.take_prints(), ["11"]);
}
