//! Erasing, copying the screen and textures, from Lua, and what each new call says of bad input.

use crate::*;

const MAP: &str = r#"<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
    <tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="2" columns="2">
    <image source="t.png" width="16" height="8"/>
    <tile id="1"><animation><frame tileid="1" duration="10"/><frame tileid="0" duration="999"/></animation></tile>
    </tileset>
    <layer name="ground" width="2" height="1"><data encoding="csv">1,2</data></layer>
    <layer name="top" width="2" height="1" visible="0"><data encoding="csv">2147483649,0</data></layer></map>"#;

fn with_map(draw: &str) -> Game {
    let tiles: Vec<u32> = (0..128).map(|index| 0x10_0000 + index).collect();
    let main = format!(
        "local map, image = gfx.tilemap('m.tmx'), gfx.image('t.png')\nfunction _draw() {draw} end"
    );
    cart(&main, &[("m.tmx", MAP.as_bytes()), ("t.png", &png_of(16, &tiles))])
}

fn row(game: &Game, width: usize) -> &[u8] {
    &game.screen().screen().pixels()[..width]
}

#[test]
fn the_transparent_colour_erases_an_image_and_leaves_the_screen_alone() {
    let game = cart(
        r##"local layer, dot = gfx.new_image(6, 1), gfx.image_from("#", { ["#"] = 9 })
        function _draw()
          gfx.clear(1)
          gfx.target(layer)
          gfx.clear(6)
          gfx.line(1, 0, 2, 0, gfx.TRANSPARENT)
          gfx.blit(dot, 4, 0, { tint = gfx.TRANSPARENT })
          gfx.pixel(2, 0, 7)
          gfx.target()
          gfx.blit(layer, 0, 0)
          gfx.rect_fill(0, 0, 9, 9, gfx.TRANSPARENT)
          gfx.blit(dot, 0, 0, { tint = gfx.TRANSPARENT })
        end"##,
        &[],
    );
    assert_eq!(row(&game, 7), [6, 1, 7, 6, 1, 6, 1]);
}

#[test]
fn the_screen_is_copied_whatever_the_target_and_the_settings() {
    for target in ["", "copy", "gfx.new_image(1, 1)"] {
        let main = format!(
            "local copy = gfx.new_image(3, 300)
            function _draw()
              gfx.pixel(1, 0, 6) gfx.target({target}) gfx.camera(5, 5) gfx.dither(0)
              gfx.copy_screen(copy)
              gfx.target() gfx.camera() gfx.dither() gfx.clear(2) gfx.blit(copy, 1, 0)
            end"
        );
        assert_eq!(row(&cart(&main, &[]), 5), [2, 0, 6, 0, 2], "{target}");
    }
}

#[test]
fn a_map_as_a_texture_shows_what_drawing_it_does_as_it_animates_and_changes() {
    for layer in ["nil", "'top'"] {
        let start = format!(
            "gfx.clear(0) local options = {{ layer = {layer} }} if sys.frame() == 2 then map:set(0, 0, 0) end"
        );
        let mut drawn = with_map(&format!("{start} gfx.map(map, 0, 0, options)"));
        let lines =
            "for y = 0, 20 do gfx.textured_line(map, 0, y, 30, y, 0, y, 30, y, options) end";
        let mut textured = with_map(&format!("{start} {lines}"));
        for _ in 0..4 {
            assert_ne!(drawn.screen().rgb(1, 1) + drawn.screen().rgb(9, 1), 0);
            assert_eq!(shown(textured.screen(), 32, 10), shown(drawn.screen(), 32, 10));
            cartwheel_tests::step(&mut drawn, 1);
            cartwheel_tests::step(&mut textured, 1);
        }
    }
}

#[test]
fn a_texture_repeats_only_if_it_wraps() {
    let colors = |options| {
        let game =
            with_map(&format!("gfx.textured_line(image, 0, 0, 2, 0, -1, 0, 17, 0, {options})"));
        shown(game.screen(), 3, 1)
    };
    assert_eq!(colors("nil"), [0, 0x10_0008, 0]);
    assert_eq!(colors("{ wrap = true }"), [0x10_000F, 0x10_0008, 0x10_0001]);
}

#[test]
fn bad_input_is_refused_with_its_line_and_cause() {
    for (call, cause) in [
        ("gfx.blend('over')", "argument 1 (mode) must be \"mix\" or"),
        ("gfx.blend('mix', 0/0)", "argument 2 (amount) must be a number"),
        ("gfx.pixel(0, 0, -1)", "a colour from 0 to 255"),
        ("gfx.polygon({ 1, 2, 3 }, 1)", "3 numbers, but each x needs a y"),
        ("gfx.polygon_fill({ 1, 2, 0/0, 4 }, 1)", "item 3 of the list must be a number"),
        ("gfx.polygon({ ('x'):rep(9000):byte(1, -1) }, 1)", "may have 4096 corners"),
        ("gfx.shift_rows({ 1, 'a' })", "item 2 of the list"),
        ("gfx.line(0, 0, 1, 1, 1, { width = -1 })", "option width must be a finite number"),
        ("gfx.line(0, 0, 1, 1, 1, { widht = 2 })", "did you mean \"width\""),
        ("gfx.blit(image, 0, 0, { source = { 1, 2, 3 } })", "a list of 4 numbers"),
        (
            "gfx.blit(image, 0, 0, { source = { x = 1, y = 2, w = 3, h = 4 } })",
            "a list of 4 numbers",
        ),
        ("gfx.blit(image, 0, 0, { origin = { 1, 1/0 } })", "a list of 2 numbers, {x, y}"),
        ("gfx.blit(image, 0, 0, { scale_y = -1, tint = 999, angle = 1/0 })", "option scale_y must"),
        ("gfx.nine_slice(image, 0, 0, 9, 9, 4)", "the border must be from 0 to 3"),
        ("gfx.textured_line(3, 0, 0, 1, 1, 0, 0, 1, 1)", "must be an image or a map, not 3"),
        ("gfx.textured_line(map, 0, 0, 1, 1, 0, 1/0, 1, 1)", "argument 7 (v0) must be"),
        ("gfx.textured_line(map, 0, 0, 1, 1, 0, 0, 1, 1, { layer = 'tpo' })", "no layer \"tpo\""),
        ("gfx.target(image) gfx.textured_line(image, 0, 0, 1, 1, 0, 0, 1, 1)", "drawn into itself"),
        ("audio.tempo(9)", "from 0.25 to 4, not 9"),
        ("audio.track_volume(0, 1)", "from 1 to 5, not 0"),
        ("input.stick(1, 'middle')", "must be \"left\" or \"right\""),
        ("input.rumble(1, -1)", "must be 0 or more"),
    ] {
        let mut game = with_map(&format!("print(select(2, pcall(function() {call} end)))"));
        let message = game.take_prints().concat();
        assert!(
            message.starts_with("main.lua:2: ") && message.contains(cause),
            "{call}: {message}"
        );
    }
}
