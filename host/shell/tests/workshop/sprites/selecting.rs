use super::*;

/// A sheet with a white hook in its corner, and a red dot at (6, 0).
fn open_hook() -> Rig {
    open(&png(48, 32, |x, y| match (x, y) {
        (0..3, 0) | (0, 1) => WHITE,
        (6, 0) => RED,
        _ => 0,
    }))
}

fn select_hook(rig: &mut Rig) {
    rig.click("Select");
    rig.drag(&[at(0, 0), at(2, 1)]);
}

#[test]
fn what_a_moved_selection_covered_comes_back_when_it_moves_on() {
    let mut rig = open_hook();
    select_hook(&mut rig);
    rig.drag(&[at(0, 0), at(5, 0)]);
    assert_art(&rig, 0, 0, ".....###. .....#...");
    rig.drag(&[at(5, 0), at(5, -3), at(5, 2)]);
    assert_art(&rig, 5, 0, ".r. ... ### #..");
    assert_eq!(rig.game_rgb(0, 100), BACKDROP);

    rig.shortcut("z");
    assert_art(&rig, 0, 0, ".....###. .....#...");
}

#[test]
fn a_selection_flips_and_turns() {
    let mut rig = open_hook();
    let before = saved(&rig, "sheet.png");
    select_hook(&mut rig);
    rig.click("Flip left to right");
    assert_art(&rig, 0, 0, "###...r ..#....");
    rig.click("Flip top to bottom");
    assert_art(&rig, 0, 0, "..#...r ###....");
    rig.click("Turn a quarter");
    assert_art(&rig, 0, 0, "#.. #.. ##.");
    rig.click("Turn a quarter");
    assert_eq!(saved(&rig, "sheet.png"), before);
}

#[test]
fn with_no_selection_commands_take_the_cell() {
    let mut rig = open_hook();
    rig.click("Flip left to right");
    assert_art(&rig, 9, 0, "r...###. ......#.");
    rig.click("Move the selection or the cell");
    rig.drag(&[at(8, 8), at(7, 9)]);
    assert_art(&rig, 8, 0, "........ r...###.");
    rig.click("Clear the selection or the cell");
    assert_eq!(painted_count(&rig), 0);
}

#[test]
fn a_copied_cell_replaces_another() {
    let mut rig = open_hook();
    rig.shortcut("c");
    choose_cell(&mut rig, 2);
    rig.drag(&[at(1, 1)]);
    rig.shortcut("v");
    assert_art(&rig, 16, 0, "###...r #......");
    assert_eq!(rig.game_rgb(22, 100), RED & 0xFF_FFFF);
}

#[test]
fn a_cut_is_pasted_into_another_file_and_moved_into_place() {
    let mut rig = open_hook();
    rig.write("other.png", &png(32, 16, |_, _| RED));
    select_hook(&mut rig);
    rig.click("Cut (Ctrl+X)");
    assert_eq!(painted_count(&rig), 1);

    rig.click("Choose a picture");
    rig.click("other.png");
    rig.click("Paste (Ctrl+V)");
    rig.drag(&[at(0, 0), at(1, 0)]);
    let other = saved(&rig, "other.png");
    assert_eq!(other.pixels[..5], [RED, WHITE, WHITE, WHITE, RED]);
    assert_eq!(other.pixels[32..35], [RED, WHITE, RED]);
}

#[test]
fn painting_stays_in_a_selection_until_it_is_let_go() {
    let mut rig = open_blank();
    select_hook(&mut rig);
    rig.click("Pencil");
    rig.drag(&[at(1, 0), at(5, 0)]);
    rig.click("Select nothing");
    rig.drag(&[at(1, 1), at(5, 1)]);
    assert_art(&rig, 0, 0, ".##.... .#####.");
}
