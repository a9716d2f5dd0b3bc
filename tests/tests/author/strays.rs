//! Files of kinds that a cart can read, but that may only be lying in its folder.

use std::io::Cursor;

use cartwheel_formats::art::encode_png;
use cartwheel_formats::pack;
use cartwheel_tests::Desk;

const MAP: &str = r#"{ "width": 1, "height": 1, "tilewidth": 1, "tileheight": 1,
    "tilesets": [{ "firstgid": 1, "source": "..\/art\/tiles.json" }], "layers": [] }"#;
const TILESET: &str = r#"{ "tilewidth": 1, "tileheight": 1, "image": "tiles.png" }"#;

fn desk() -> Desk {
    let desk = Desk::with(&[
        (
            "game/main.lua",
            "print(gfx.tilemap('maps/level' .. 1 .. '.json').width) function _draw() end",
        ),
        ("game/cart.toml", "palette = 'colours.hex'"),
        ("game/colours.hex", "102030"),
        ("game/maps/level1.json", MAP),
        ("game/maps/level2.json", MAP),
        ("game/art/tiles.json", TILESET),
        ("game/secrets.json", "{}"),
        ("game/song.mp3", "not for sharing"),
        ("game/demo.gif", "damaged"),
        ("game/fonts/spare.ttf", "damaged"),
    ]);
    desk.write("game/art/tiles.png", encode_png(1, 1, &[9; 4]));
    desk
}

#[test]
fn a_pack_holds_only_those_that_a_string_could_name() {
    let desk = desk();
    desk.run("check game").ok();
    desk.run("pack game -o game.cart").ok();
    let packed = pack::read(Cursor::new(desk.read("game.cart"))).unwrap();
    let expected = "art/tiles.json art/tiles.png cart.toml colours.hex main.lua maps/level1.json maps/level2.json";
    assert_eq!(Vec::from_iter(packed.paths()).join(" "), expected);
    assert_eq!(desk.run("run game.cart --headless --frames 1").ok().out, "1\n");
}

#[test]
fn a_vast_one_does_not_take_the_cart_past_its_limit() {
    let desk = desk();
    std::fs::File::create(desk.path("game/master.flac")).unwrap().set_len(100 << 20).unwrap();
    assert_eq!(desk.run("run game --headless --frames 1").ok().out, "1\n");
    desk.write("game/sounds.toml", "[music.theme]\nfile = 'master.flac'");
    desk.run("run game --headless --frames 1")
        .fails(1, "master.flac: with this file the cart is larger");
}
