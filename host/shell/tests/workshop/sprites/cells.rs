use super::*;

#[test]
fn a_cell_has_the_number_that_the_game_draws_it_by() {
    let mut rig = open_blank();
    rig.click("Next cell");
    rig.point((-9, 0));
    rig.sees("gfx.sprite(sheet, 2, x, y)");
    rig.drag(&[at(0, 0)]);
    assert_eq!(rig.game_rgb(16, 100), WHITE & 0xFF_FFFF);

    rig.click("Show the whole sheet");
    rig.click("5");
    rig.sees("5 / 6");
    rig.drag(&[at(0, 0)]);
    assert_eq!(pixel(&rig, 16, 16), WHITE);
    assert_eq!(painted_count(&rig), 2);
}

#[test]
fn a_tap_on_a_neighbouring_cell_goes_there_and_paints_nothing() {
    let mut rig = open_blank();
    rig.click("Zoom out (wheel)");
    rig.drag(&[(155, 100)]);
    rig.sees("2 / 6");
    assert_eq!(painted_count(&rig), 0);
}

#[test]
fn the_cell_size_follows_the_code_until_the_player_sets_it() {
    let mut rig = open_blank();
    rig.sees("16x16");
    rig.write("main.lua", MAIN.replace("cell = 16", "cell = { 3 * 4, 8 }").as_bytes());
    rig.sees("12x8");
    rig.write("main.lua", MAIN.as_bytes());
    rig.sees("16x16");

    rig.click("Size of a cell");
    rig.click("Another size...");
    rig.answer("24x320");
    rig.sees("From 1x1 to 48x32");
    rig.key("backspace");
    rig.key("enter");
    rig.sees("1 / 2");
    rig.click("Use it in your game");
    rig.sees("{ 24, 32 }");
}

#[test]
fn a_tileset_gives_its_picture_cells() {
    let tileset = r#"<tileset name="t" tilewidth="12" tileheight="10" tilecount="12" columns="4">
        <image source="../art/tiles.png" width="48" height="30"/></tileset>"#;
    let files = [
        ("main.lua", "function _draw() end".as_bytes()),
        ("maps/t.tsx", tileset.as_bytes()),
        ("art/tiles.png", &png(48, 30, |_, _| RED)),
    ];
    Rig::open("Sprites", &files).sees("12x10");
}

#[test]
fn the_preview_plays_the_cells_that_were_dragged_across() {
    let mut rig = open(&png(48, 32, |x, y| 0xFF00_0001 + y / 16 * 3 + x / 16));
    rig.drag(&[rig.find(&thumbnail(2)), rig.find(&thumbnail(4))]);
    let played = |rig: &mut Rig| {
        let mut cells = Vec::new();
        for _ in 0..4 {
            cells.push(shown(rig, rig.find("Preview")));
            rig.tick(10);
        }
        cells
    };
    assert_eq!(played(&mut rig), [2, 3, 4, 2]);

    choose_cell(&mut rig, 3);
    rig.click("To 4");
    assert_eq!(played(&mut rig), [2, 3, 2, 3]);
    rig.click("Play the animation");
    assert_eq!(played(&mut rig), [3; 4]);
}

#[test]
fn the_preview_leaves_out_the_empty_cells_at_the_end() {
    let mut rig = open(&png(48, 32, |x, y| if x < 20 && y < 16 { RED } else { 0 }));
    rig.click("Play the animation");
    rig.sees("To 2");
}

#[test]
fn a_sheet_grows_around_its_pixels_and_never_shrinks() {
    let mut rig = open(&png(48, 32, |_, _| RED));
    rig.click("Add cells");
    rig.click("Add a row, to make 48x48");
    rig.sees("1 / 9");
    assert_art(&rig, 46, 31, "rr ..");

    rig.click("Make the picture larger");
    rig.click("Another size...");
    rig.answer("64x4");
    rig.sees("From 48x48 to 4096x4096");
    rig.answer("8");
    assert_art(&rig, 46, 31, "rr.. ....");

    choose_cell(&mut rig, 12);
    rig.shortcut("z");
    rig.shortcut("z");
    rig.sees("6 / 6");
}
