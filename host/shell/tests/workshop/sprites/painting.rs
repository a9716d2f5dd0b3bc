use cartwheel_shell::{Event, MouseButton};

use super::*;

#[test]
fn a_fast_stroke_has_no_gaps_and_is_one_step_to_undo() {
    let mut rig = open_blank();
    let before = rig.read("sheet.png");
    rig.drag(&[at(0, 0), at(3, 3), at(5, 3)]);
    assert_art(&rig, 0, 0, "#...... .#..... ..#.... ...###.");
    assert_eq!(rig.game_rgb(2, 102), WHITE & 0xFF_FFFF);

    rig.shortcut("z");
    assert_eq!(rig.read("sheet.png"), before);
    assert_eq!(rig.game_rgb(2, 102), BACKDROP);
    rig.shortcut("y");
    assert_eq!(painted_count(&rig), 6);
}

#[test]
fn the_game_shows_a_stroke_before_it_ends() {
    let mut rig = open_blank();
    rig.click(RED_SWATCH);
    rig.point(at(1, 1));
    rig.send(Event::Mouse { button: MouseButton::Left, down: true });
    rig.point(at(6, 1));
    rig.tick(12);
    assert_eq!(rig.game_rgb(4, 101), RED & 0xFF_FFFF);
}

#[test]
fn the_brush_size_is_the_pencils_and_the_erasers() {
    let mut rig = open_blank();
    rig.click("Brush size 3");
    rig.drag(&[at(1, 1), at(3, 1)]);
    rig.click("Eraser");
    rig.click("Brush size 2");
    rig.drag(&[at(2, 1)]);
    assert_art(&rig, 0, 0, "#####. ##..#. ##..#. ......");
}

#[test]
fn a_shape_leaves_only_its_last_outline() {
    for (tool, art) in [
        ("Line", "#..... .#.... ..#... ...#.. ....#. ......"),
        ("Rectangle", "#####. #...#. #...#. #...#. #####. ......"),
        ("Filled rectangle", "#####. #####. #####. #####. #####. ......"),
        ("Ellipse", ".###.. #...#. #...#. #...#. .###.. ......"),
        ("Filled ellipse", ".###.. #####. #####. #####. .###.. ......"),
    ] {
        let mut rig = open_blank();
        rig.click(tool);
        rig.drag(&[at(0, 0), at(12, 9), at(2, 14), at(4, 4)]);
        assert_art(&rig, 0, 0, art);
        assert_eq!(painted_count(&rig), art.matches('#').count(), "{tool}");
    }
}

#[test]
fn a_fill_stops_at_other_colours_and_at_the_cell() {
    let mut rig = open_blank();
    rig.click("Ellipse");
    rig.drag(&[at(0, 0), at(4, 4)]);
    rig.click("Fill");
    rig.click(RED_SWATCH);
    rig.drag(&[at(9, 9)]);
    assert_art(&rig, 0, 0, ".###rr #...#r #...#r #...#r r###rr");
    assert_art(&rig, 14, 15, "rr. ...");
}

#[test]
fn a_stroke_leaves_its_cell_only_when_allowed() {
    let mut rig = open_blank();
    rig.drag(&[at(14, 0), at(18, 0)]);
    rig.click("Paint only inside the cell");
    rig.drag(&[at(14, 1), at(18, 1)]);
    assert_art(&rig, 13, 0, ".##.... .#####.");
}

#[test]
fn the_picker_takes_a_colour_with_its_alpha_and_gives_the_tool_back() {
    let mut rig = open(&png(48, 32, |x, _| if x == 0 { 0x8012_3456 } else { 0 }));
    rig.click("Pick a colour (right click)");
    rig.drag(&[at(0, 5)]);
    rig.drag(&[at(3, 3)]);
    assert_eq!(pixel(&rig, 3, 3), 0x8012_3456);

    rig.drag_with(MouseButton::Right, &[at(9, 9)]);
    rig.drag(&[at(3, 3)]);
    assert_eq!(pixel(&rig, 3, 3), 0);
    rig.click("Picture colour: 12345680");
    rig.drag(&[at(4, 4)]);
    assert_eq!(pixel(&rig, 4, 4), 0x8012_3456);
}

#[test]
fn a_colour_can_be_mixed_or_typed() {
    let mut rig = open_blank();
    rig.click("Mix a colour");
    let (x, y) = rig.find("Green");
    rig.drag(&[(x, y), (0, y)]);
    rig.click("Done");
    rig.drag(&[at(0, 0)]);
    assert_eq!(pixel(&rig, 0, 0), 0xFFFB_00EE);

    rig.click("Mix a colour");
    rig.click("Type a colour");
    rig.answer("12345");
    rig.sees("Write it like ff8800");
    rig.answer("6");
    rig.drag(&[at(1, 0)]);
    assert_eq!(rig.game_rgb(1, 100), 0x123456);
}

#[test]
fn the_carts_own_palette_has_pages() {
    let palette: String = (0..40).map(|entry| format!("0000{entry:02}\n")).collect();
    let files = [
        ("main.lua", MAIN.as_bytes()),
        ("cart.toml", b"palette = \"colours.hex\""),
        ("colours.hex", palette.as_bytes()),
        ("sheet.png", &png(48, 32, |_, _| 0)),
    ];
    let mut rig = Rig::open("Sprites", &files);
    rig.click("More colours");
    rig.click("Cart colour 39: 000039");
    rig.drag(&[at(0, 0)]);
    assert_eq!(pixel(&rig, 0, 0), 0xFF00_0039);
}

#[test]
fn the_pencil_follows_zooming_and_panning() {
    let mut rig = open_blank();
    rig.click("Drag the view (right button)");
    rig.drag(&[at(5, 5), at(7, 6)]);
    rig.click("Pencil");
    rig.drag(&[at(2, 1)]);
    assert_art(&rig, 0, 0, "#. ..");

    // The wheel keeps the pixel under the pointer where it is.
    rig.point(at(12, 11));
    rig.send(Event::Wheel(3));
    let (x, y) = at(12, 11);
    rig.drag(&[(x, y), (x + 16, y)]);
    assert_art(&rig, 9, 10, ".##.");
}
