//! The drawing calls as a Lua cart makes them, rightly and wrongly.

use cartwheel_native::home_at;
use cartwheel_sdk::InputFrame;
use cartwheel_tests::{Desk, cart_at, cart_of, repository, step};

use crate::tmx::{MAP, layer, tiles, tmx};
use crate::*;

const OBJECTS: &str = r##"
<properties><property name="gravity" type="float" value="0.1"/><property name="sky" type="color" value="#ff102030"/></properties>
<tileset firstgid="3" name="more" tilewidth="2" tileheight="2" tilecount="2" columns="2">
 <image source="../art/tiles.png" width="4" height="2"/>
 <tile id="1" type="coin"><properties><property name="value" type="int" value="5"/></properties></tile>
</tileset>
<objectgroup name="things" offsetx="10">
 <object id="1" name="start &amp; end" type="spawn" x="1.5" y="2"><point/></object>
 <object id="2" gid="2147483652" x="4" y="6" width="2" height="2"/>
 <object id="3" x="1" y="1"><polygon points="0,0 3,1 -1,2"/></object>
 <object id="4" template="door.tx" x="7" y="8"><properties><property name="to" type="object" value="1"/></properties></object>
</objectgroup>"##;
const DOOR: &str = r#"<template><object type="door" width="3" height="4">
<properties><property name="locked" type="bool" value="true"/></properties></object></template>"#;

/// A cart that has one of each kind of file, and runs `code` in its first frame.
fn run(code: &str) -> Game {
    let main = format!(
        r#"local map, hero, sheet = gfx.tilemap("maps/a.tmx"), gfx.image("hero.ase"), gfx.image("art/tiles.png", {{ cell = 2 }})
        function _draw() {code} end"#
    );
    let map = tmx(MAP, &(layer("name=\"ground\"", "1,1073741826") + OBJECTS));
    let files = Files::from_iter([
        ("main.lua", main.into_bytes()),
        ("maps/a.tmx", map.into()),
        ("maps/door.tx", DOOR.into()),
        ("art/tiles.png", tiles()),
        ("hero.ase", aseprite::layered()),
        ("font.png", png_of(8, &[1, 0, 0, 0, 0, 1, 0, 1])),
    ]);
    let mut game = Game::open(cart_of("test", files), Options::default()).unwrap();
    game.step(&InputFrame::default());
    game
}

#[track_caller]
fn printed(code: &str) -> String {
    let mut game = run(code);
    assert_eq!(game.fault(), None);
    game.take_prints().join("\n").replace('\t', " ")
}

#[test]
fn fractions_are_floored() {
    assert_eq!(
        printed(
            "gfx.rect_fill(-0.5, 0.9, 2.9, 1, 6) print(gfx.get(0, 0), gfx.get(1, 0), gfx.get(-1, 0))"
        ),
        "6 0 nil"
    );
}

#[test]
fn an_image_tells_its_size_and_frames() {
    assert_eq!(
        printed("print(sheet.width, sheet.height, sheet.cells, sheet.cell_width)"),
        "4 2 2 2"
    );
    assert_eq!(
        printed("print(hero.width, hero.height, hero.cells, hero:duration(2), hero:frame(nil, 3))"),
        "3 1 2 100 2"
    );
}

#[test]
fn a_map_tells_its_cells_and_properties() {
    assert_eq!(
        printed("print(map.width, map:get(1, 0), map:get(2, 0), map:flips(1, 0, 'ground'))"),
        "2 2 0 false true false"
    );
    assert_eq!(
        printed("map:set(0, 0, 2) print(map:get(0, 0)) map:reset() print(map:get(0, 0))"),
        "2\n1"
    );
    assert_eq!(
        printed("local p = map:properties() print(p.gravity, p.sky == 0x102030)"),
        "0.1 true"
    );
    assert_eq!(
        printed("print(map:tile_properties(4).class, map:tile_properties(0).class)"),
        "coin nil"
    );
}

#[test]
fn objects_have_their_top_left_and_what_their_tile_or_template_gives() {
    let object = |index, fields| {
        printed(&format!("local o = map:objects('things')[{index}] print({fields})"))
    };
    assert_eq!(object(1, "o.name, o.class, o.shape, o.x, o.y"), "start & end spawn point 11.5 2");
    assert_eq!(
        object(2, "o.tile, o.flip_x, o.class, o.properties.value, o.x, o.y"),
        "4 true coin 5 14 4"
    );
    assert_eq!(object(3, "#o.points, o.points[3].x, o.points[3].y"), "3 -1 2");
    assert_eq!(
        object(4, "o.class, o.height, o.properties.locked, o.properties.to"),
        "door 4 true 1"
    );
}

#[test]
fn a_cart_brings_its_own_font() {
    let row = |options| {
        printed(&format!(
            "local font, row = gfx.font('font.png', {{ cell = {{ 4, 1 }}, chars = 'i蛇', {options} }}), ''
            gfx.text('蛇i', 0, 0, 7, {{ font = font }})
            for x = 0, 7 do row = row .. gfx.get(x, 0) end
            print(row, gfx.text_size('蛇i', {{ font = font }}))"
        ))
    };
    assert_eq!(row(""), "07077000 8 1");
    assert_eq!(row("proportional = true"), "70707000 6 1");
}

/// If any of these walked its own size, the frame's time limit or the test's patience would end it.
#[test]
fn huge_drawings_are_clipped() {
    for call in [
        "gfx.circle_fill(0, 0, 1e9, 6)",
        "gfx.ellipse_fill(-1e9, -1e9, 2e9, 2e9, 6)",
        "gfx.rect_fill(-1e9, -1e9, 2e9, 2e9, 6)",
        "gfx.line(-2e9, -2e9, 2e9, 2e9, 6)",
        "gfx.triangle_fill(-2e9, -2e9, 2e9, -2e9, 0, 2e9, 6)",
        "gfx.blit(sheet, 0, 0, { scale = 1e30, tint = 6 })",
        "gfx.text(('H'):rep(1e6), 0, 0, 6, { scale = 1e9, font = 'small', outline = 1 })",
    ] {
        assert_eq!(printed(&format!("{call} print(gfx.get(9, 9))")), "6", "{call}");
    }
}

#[test]
fn a_wrong_argument_is_named_with_its_call() {
    for (call, message) in [
        ("gfx.pixel(0/0, 0, 1)", "gfx.pixel: argument 1 (x) must be a number, not NaN"),
        ("gfx.circle(0, 0, 1/0, 1)", "gfx.circle: argument 3 (radius) must be a number between"),
        ("gfx.line(0, 0, '1', 1, 1)", "gfx.line: argument 3 (x1) must be a number, not \"1\""),
        ("gfx.rect(0, 0, 1, 1)", "gfx.rect: argument 5 (color) must be a number, not nil"),
        ("gfx.clear(256)", "gfx.clear: argument 1 (color) must be a colour from 0 to 255, not 256"),
        ("gfx.text('\\xff', 0, 0, 1)", "gfx.text: argument 1 (text) must be UTF-8 text"),
        ("gfx.text(('x'):rep(2e6), 0, 0, 1)", "gfx.text: the text is 2000000 bytes long"),
        (
            "gfx.text('', 0, 0, 1, { align = 'centre' })",
            "gfx.text: option align must be \"left\" or",
        ),
        ("gfx.blit('hero.png', 0, 0)", "gfx.blit: argument 1 (image) must be an image"),
        ("gfx.blit(map, 0, 0)", "gfx.blit: argument 1 (image) must be an image, not the map"),
        (
            "gfx.blit(hero, 0, 0, { flipx = true })",
            "gfx.blit: no option \"flipx\"; did you mean \"flip_x\"?",
        ),
        ("gfx.blit(hero, 0, 0, { angle = 1/0 })", "gfx.blit: option angle must be a finite number"),
        ("gfx.sprite(sheet, 0, 0, 0)", "gfx.sprite: index 0 is not from 1 to 2"),
        ("gfx.image('Hero.ase')", "gfx.image: no file \"Hero.ase\": it is named \"hero.ase\""),
        (
            "gfx.image('font.png', { cell = 16 })",
            "gfx.image: font.png: a cell of 16x16 does not fit",
        ),
        ("gfx.new_image(5000, 1)", "gfx.new_image: an image must be from 1x1 to 4096x4096 pixels"),
        ("while true do gfx.new_image(1, 1) end", "gfx.new_image: a cart may hold 4096 images"),
        (
            "gfx.target(sheet) gfx.blit(sheet, 0, 0)",
            "gfx.blit: an image cannot be drawn into itself",
        ),
        ("map:set(0, 0, 9)", "map:set: tile 9 is not from 0 to 4"),
        ("map:get(0, 0, 'grund')", "map:get: no layer \"grund\"; did you mean \"ground\"?"),
    ] {
        let fault = run(call).fault().unwrap_or_else(|| panic!("{call} was allowed")).to_string();
        assert!(fault.starts_with(&format!("main.lua:2: {message}")), "{fault}");
    }
}

#[test]
fn a_dropped_picture_reaches_the_cart_and_stays_for_the_next_run() {
    let desk = Desk::new();
    desk.write("cat.png", png_of(1, &[7]));
    desk.write("home/pictures/bad.png", "words");
    let main = "function _draw()
        local image, problem = gfx.picture(sys.dropped_picture() or sys.pictures()[#sys.pictures()])
        if image then gfx.blit(image, 0, 0) else print(problem) end
    end";
    let open = || {
        let source = cart_of("test", Files::from_iter([("main.lua", main.as_bytes())]));
        let mut game =
            Game::open(source, Options { home: home_at(desk.path("home")), ..Options::default() })
                .unwrap();
        step(&mut game, 1);
        game
    };
    let mut game = open();
    assert_eq!(game.take_prints(), ["bad.png: it is not a PNG, JPEG or BMP picture"]);
    let dropped_picture = Some(game.import_picture(&desk.path("cat.png")).unwrap());
    game.step(&InputFrame { dropped_picture, ..InputFrame::default() });
    assert_eq!([game.screen().rgb(255, 223), open().screen().rgb(255, 223)], [7, 7]);
}

#[test]
fn the_benchmark_scenes_cover_the_screen() {
    let open = |set| {
        let source = cart_at(repository("tests/carts/scenes"));
        Game::open(source, Options { set, ..Options::default() }).unwrap()
    };
    let game = open(Vec::new());
    let scenes = &game.rules().unwrap().book().rule("scene").unwrap().limit.choices;
    assert!(scenes.len() > 40);
    for scene in scenes.iter().filter(|scene| !matches!(scene.as_str(), Some("reading" | "life"))) {
        let setting = cartwheel_runtime::game::Setting::Exact(scene.clone());
        let mut game = open(vec![("scene".into(), setting)]);
        step(&mut game, 1);
        let drawn = game.screen().screen().pixels().iter().filter(|&&pixel| pixel != 0).count();
        assert!(drawn > 256 * 224 / 5, "{scene}: {drawn}");
    }
}
