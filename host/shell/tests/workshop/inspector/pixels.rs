//! Finding the line that drew a pixel.

use cartwheel_sdk::gfx::{HEIGHT, WIDTH};
use cartwheel_shell::Event;

use super::*;

#[track_caller]
fn line_of(rig: &mut Rig, x: i32, y: i32) -> Option<u32> {
    let call = game(rig).drawn_by(x, y).unwrap()?;
    assert_eq!(call.file, "main.lua");
    Some(call.line)
}

const MAP: &str = r#"<map orientation="orthogonal" width="2" height="1" tilewidth="2" tileheight="2">
<tileset firstgid="1" tilewidth="2" tileheight="2" tilecount="1" columns="1">
<image source="tile.png" width="2" height="2"/></tileset>
<layer name="a" width="2" height="1"><data encoding="csv">0,1</data></layer></map>"#;

/// Each is drawn in white, near the top left.
const CALLS: &[&str] = &[
    "gfx.pixel(2, 2, white)",
    "gfx.line(0, 0, 7, 5, white)",
    "gfx.rect(1, 1, 5, 5, white)",
    "gfx.camera(100, 50) gfx.rect_fill(101, 52, 3, 2, white)",
    "gfx.clip(2, 1, 3, 3) gfx.circle_fill(3, 3, 9, white)",
    "gfx.dither(0.5) gfx.ellipse_fill(0, 0, 7, 5, white)",
    "gfx.circle(3, 3, 2, white)",
    "gfx.ellipse(0, 0, 7, 5, white)",
    "gfx.triangle(0, 0, 7, 0, 0, 5, white)",
    "gfx.swap(1, white) gfx.triangle_fill(0, 0, 7, 0, 0, 5, 1)",
    "gfx.polygon({ 0, 0, 7, 0, 0, 5 }, white)",
    "gfx.polygon_fill({ 0, 0, 7, 0, 0, 5 }, white)",
    "gfx.clip(1, 1, 4, 3) gfx.flood(2, 2, white)",
    "gfx.text('o', 0, -4, white)",
    "gfx.blit(ring, 1, 1)",
    "gfx.sprite(ring, 1, 1, 1, { scale = 2 })",
    "gfx.nine_slice(ring, 0, 0, 7, 5, 1)",
    "gfx.map(map, 1, 1)",
    "gfx.tile(map, 1, 3, 2)",
    "gfx.textured_line(ring, 0, 1, 7, 4, 0, 1, 3, 1)",
    "gfx.textured_triangle(ring, 0, 0, 0, 0, 7, 0, 3, 0, 0, 5, 0, 3)",
    "gfx.blend('mix') gfx.rect_fill(1, 1, 3, 3, white)",
];

#[test]
fn a_call_is_found_for_just_its_pixels_whatever_was_under_them() {
    let mut tile = cartwheel_shell::Picture::screen().resized(2, 2);
    tile.rgba.fill(0xff);
    let tile = tile.to_png();
    let pixels: Vec<_> = (0..6).flat_map(|y| (0..8).map(move |x| (x, y))).collect();
    for call in CALLS {
        let main = format!(
            "map, white, paper = gfx.tilemap('map.tmx'), gfx.color(0xFFFFFF), 0
            ring = gfx.image_from('###\\n#.#\\n###', {{ ['#'] = white }})
            function _draw() gfx.clear(paper)
              {call}
              gfx.camera() gfx.clip() gfx.swap() gfx.dither(1) gfx.blend() end"
        );
        let files =
            [("main.lua", main.as_bytes()), ("map.tmx", MAP.as_bytes()), ("tile.png", &tile)];
        let mut rig = Rig::open("Inspect", &files);
        // On black, the picture itself says which pixels the call draws.
        let screen = session(&rig).screen().screen().image();
        let line = |&(x, y): &(i32, i32)| Some(if screen.get(x, y) == Some(0) { 3 } else { 4 });
        let expected: Vec<_> = pixels.iter().map(line).collect();
        assert!(expected.contains(&Some(3)) && expected.contains(&Some(4)), "{call}");
        for paper in ["0", "white"] {
            game(&mut rig).evaluate(&format!("paper = {paper}")).unwrap();
            rig.tick(1);
            let found: Vec<_> = pixels.iter().map(|&(x, y)| line_of(&mut rig, x, y)).collect();
            assert_eq!(found, expected, "{call} on {paper}");
        }
    }
}

#[test]
fn a_pixel_left_from_long_ago_is_found() {
    let mut rig = open(
        "function _init() gfx.pixel(1, 1, 7) end
        function _draw()
          if sys.frame() == 20 then gfx.pixel(2, 2, 7) gfx.pixel(3, 3, 7) end
          if sys.frame() == 150 then gfx.pixel(3, 3, 7) end
        end",
    );
    run_to(&mut rig, 400);
    let lines = [0, 1, 2, 3, -1].map(|at| line_of(&mut rig, at, at));
    assert_eq!(lines, [None, Some(1), Some(3), Some(4), None]);
    assert_eq!(line_of(&mut rig, WIDTH, HEIGHT), None);
    game(&mut rig).seek(150);
    assert_eq!(line_of(&mut rig, 3, 3), Some(3));
    assert_eq!(session(&rig).frame(), 150);
}

#[test]
fn the_carts_own_line_is_named() {
    let mut rig = open(
        "local ui, dot = require 'cartwheel.ui', gfx.pixel
        local painter = coroutine.wrap(function()
          while true do dot(50, 50, 7) coroutine.yield() end
        end)
        local image = gfx.new_image(99, 99)
        function _draw()
          ui.plate(0, 0, 20, 20, 7)
          painter()
          gfx.target(image) gfx.rect_fill(0, 0, 9, 9, 7) gfx.target()
          gfx.blit(image, 100, 100)
          pcall(gfx.rect_fill, 0, 0, 99, 99, 'no colour')
          gfx.pixel(0, 200, 7)
          gfx.shift_rows({ 5 }, 200)
          return ui.plate(200, 200, 9, 9, 7)
        end",
    );
    let pixels = [(5, 5), (50, 50), (104, 104), (5, 200), (204, 204)];
    assert_eq!(pixels.map(|(x, y)| line_of(&mut rig, x, y)), [7, 3, 10, 13, 6].map(Some));
    game(&mut rig).evaluate("gfx.pixel(5, 5, 7)").unwrap();
    assert_eq!(game(&mut rig).drawn_by(5, 5).unwrap().unwrap().file, "prompt");
}

#[test]
fn tracing_does_not_disturb_a_cart_that_reads_the_screen() {
    let mut rig = open(
        "function _draw()
          gfx.clear(0) gfx.blend('add') gfx.rect_fill(0, 0, 9, 9, 0) gfx.rect_fill(9, 9, 9, 9, 7)
          gfx.blend()
          local seen = gfx.get(1, 1) .. ' ' .. gfx.get(10, 10)
          first = first or seen
          if seen == first then gfx.pixel(1, 1, 3) end
        end",
    );
    run_to(&mut rig, 100);
    assert_eq!(line_of(&mut rig, 1, 1), Some(6));
}

const HOUSE: &str = "local function wall(x)
  gfx.rect_fill(x, 40,
    10, 10, 7)
end
function _draw()
  gfx.clear(0)
  wall(40)
  if input.down('mouse_left') then clicked = true end
end";

#[test]
fn a_click_on_the_game_shows_the_line_and_does_not_reach_the_game() {
    let mut rig = open(HOUSE);
    rig.click("Pixels");
    rig.drag(&[(45 - WIDTH, 45)]);
    wait_for_search(&mut rig);
    rig.sees("main.lua:2");
    rig.sees("gfx.rect_fill(x, 40, 10, 10, 7)");
    rig.sees("from main.lua:7");
    assert_eq!(value(&mut rig, "clicked"), Value::Nil);

    // While the game is held still, an edit shows a frame that is not in history.
    rig.write("main.lua", format!("\n{}", HOUSE.replace("wall(40)", "wall(90)")).as_bytes());
    rig.drag(&[(95 - WIDTH, 45)]);
    wait_for_search(&mut rig);
    rig.sees("main.lua:3");
}

#[test]
fn over_the_game_a_pixel_is_chosen_in_the_inspectors_own_picture() {
    let mut rig = open(HOUSE);
    rig.send(Event::Room(false));
    rig.click("Pixels");
    // The picture is at half size, with its corner at (4, 36).
    rig.drag(&[(4 + 20 - WIDTH, 36 + 20)]);
    wait_for_search(&mut rig);
    rig.sees("Pixel 40, 40");
    rig.sees("main.lua:2");
    // This is one pixel to the left in the magnifier.
    rig.drag(&[(184 - WIDTH, 92)]);
    wait_for_search(&mut rig);
    rig.sees("Pixel 39, 40");
    rig.sees("gfx.clear(0)");
}
