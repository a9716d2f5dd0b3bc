//! The tools for tiles, the palette and the view.

use cartwheel_shell::{Event, MouseButton};

use super::*;

#[test]
fn a_stroke_shows_in_the_game_before_it_ends_and_is_one_step_to_undo() {
    let mut rig = open(map_of(&ground(&[])));
    rig.drag(&[tile(2)]);
    rig.point(cell(1, 1));
    rig.send(Event::Mouse { button: MouseButton::Left, down: true });
    rig.point(cell(5, 1));
    rig.tick(20);
    assert_eq!(in_game(&rig, 3, 1), COLORS[1]);
    rig.point(cell(5, 2));
    rig.send(Event::Mouse { button: MouseButton::Left, down: false });
    let drawn = map_of(&ground(&["", "022222", "000002"]));
    assert_eq!(saved(&rig), drawn);

    rig.shortcut("z");
    assert_eq!(saved(&rig), map_of(&ground(&[])));
    assert_eq!(in_game(&rig, 3, 1), 0);
    rig.shortcut("y");
    assert_eq!(saved(&rig), drawn);
}

#[test]
fn the_brush_shows_under_the_pointer_without_being_saved() {
    let mut rig = open(map_of(&ground(&[])));
    rig.point(cell(2, 2));
    assert_eq!(in_view(&rig, cell(2, 2)), COLORS[0]);
    assert_eq!(saved(&rig), map_of(&ground(&[])));
}

#[test]
fn a_large_brush_is_laid_side_by_side_and_stops_at_the_edge() {
    let mut rig = open(map_of(&ground(&[])));
    rig.drag(&[tile(1), tile(4)]);
    rig.drag(&[cell(3, 1), cell(7, 1)]);
    assert_eq!(saved(&rig), map_of(&ground(&["", "00012121", "00034343"])));
}

#[test]
fn a_brush_is_flipped_and_turned_as_a_whole() {
    for (button, second, white) in [
        ("Flip the brush across", (0, 0), (31, 0)),
        ("Flip the brush upside down", (1, 0), (0, 15)),
        ("Turn the brush", (0, 1), (15, 0)),
    ] {
        let mut rig = open(map_of(&ground(&[])));
        rig.drag(&[tile(1), tile(2)]);
        rig.click(button);
        rig.drag(&[cell(0, 0)]);
        assert_eq!(in_game(&rig, second.0, second.1), COLORS[1], "{button}");
        assert_eq!(rig.game_rgb(white.0, white.1), WHITE, "{button}");
    }
}

#[test]
fn rectangles_fills_and_erasing_change_just_their_cells() {
    let mut rig = open(map_of(&ground(&["0001", "0001", "111"])));
    rig.drag(&[tile(3)]);
    rig.click("Fill with tiles");
    rig.drag(&[cell(0, 0)]);
    rig.click("Draw a rectangle of tiles");
    rig.drag(&[cell(7, 5), cell(0, 0), cell(5, 4)]);
    rig.click("Erase tiles");
    rig.drag(&[cell(3, 0)]);
    assert_eq!(saved(&rig), map_of(&ground(&["333", "3331", "111", "", "00000333", "00000333"])));

    rig.click("Fill with tiles");
    rig.click("An empty brush, to erase with any tool");
    rig.drag(&[cell(6, 4)]);
    assert_eq!(saved(&rig), map_of(&ground(&["333", "3331", "111"])));
}

#[test]
fn a_brush_picked_from_the_map_leaves_cells_under_its_gaps() {
    let mut rig = open(map_of(&ground(&["2", "34", "", "1111"])));
    rig.click("Pick a brush from the map (right click)");
    rig.drag(&[cell(0, 0), cell(1, 1)]);
    rig.drag(&[cell(2, 3)]);
    rig.drag_with(MouseButton::Right, &[cell(1, 1)]);
    rig.drag(&[cell(7, 0)]);
    assert_eq!(saved(&rig), map_of(&ground(&["20000004", "34", "", "1121", "0034"])));
}

#[test]
fn strokes_land_under_the_pointer_after_zooming_and_panning() {
    let mut rig = open(map_of(&ground(&[])));
    rig.point(cell(2, 2));
    rig.send(Event::Wheel(1));
    let (x, y) = cell(2, 2);
    rig.drag(&[(x + 32, y)]);
    rig.click("Move the view (right drag)");
    rig.drag(&[(x, y), (x, y - 32)]);
    rig.click("Draw tiles");
    rig.drag(&[(x, y)]);
    assert_eq!(saved(&rig), map_of(&ground(&["", "", "0001", "001"])));
}

#[test]
fn an_isometric_map_is_drawn_on_by_its_diamonds() {
    let isometric = |rows| map_of(&ground(rows)).replace("orthogonal", "isometric");
    let mut rig = open(isometric(&[]));
    // The map is 112 pixels each way, and its first diamond is at the top, 48 from the left.
    rig.drag(&[(80 + 48, 40 + 8)]);
    rig.drag(&[(80 + 48 + 16, 40 + 8 + 16)]);
    assert_eq!(saved(&rig), isometric(&["101"]));
}

#[test]
fn the_view_follows_a_change_to_the_picture() {
    let mut rig = open(map_of(&ground(&["1"])));
    rig.write("tiles.png", &tiles_png([0x12_3456; 4]));
    assert_eq!(in_view(&rig, cell(0, 0)), 0x12_3456);
    assert_eq!(in_view(&rig, tile(2)), 0x12_3456);
}

#[test]
fn a_second_tileset_is_numbered_after_the_first() {
    let mut rig = open(map_of(&ground(&[])));
    rig.write("art/more.png", &tiles_png([0x12_3456; 4]));
    rig.click("Choose or add a tileset");
    rig.click("Add a tileset...");
    rig.click("tiles.png");
    rig.click("art/more.png");
    rig.click("Add the tileset");
    rig.drag(&[tile(2)]);
    rig.drag(&[cell(0, 0)]);
    let added = r#"<tileset firstgid="5" name="more" tilewidth="16" tileheight="16" tilecount="4" columns="2">
  <image source="art/more.png" width="32" height="32"/>
 </tileset>"#;
    assert_eq!(saved(&rig), map_of(&format!("{added}\n {}", ground(&["6"]))));
    assert_eq!(in_game(&rig, 0, 0), 0x12_3456);
}
