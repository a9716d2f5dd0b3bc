//! The tools for objects.

use super::*;

fn things(objects: &[&str]) -> String {
    let lines: String = objects.iter().map(|object| format!("\n  {object}")).collect();
    map_of(&format!("<objectgroup id=\"2\" name=\"things\">{lines}\n </objectgroup>"))
}

fn counted_to(next_id: u32, map: String) -> String {
    map.replace("nextobjectid=\"20\"", &format!("nextobjectid=\"{next_id}\""))
}

#[test]
fn objects_are_added_on_the_grid_with_the_next_ids() {
    let mut rig = open(map_of(r#"<objectgroup id="2" name="things"/>"#));
    rig.click("Add a rectangle");
    rig.drag(&[cell(3, 2), cell(1, 1)]);
    rig.click("Add a point");
    rig.drag(&[pixel(70, 33)]);
    rig.click("Add a tile as an object");
    rig.drag(&[tile(3)]);
    rig.drag(&[cell(6, 4)]);
    let added = things(&[
        r#"<object id="20" x="16" y="16" width="48" height="32"/>"#,
        "<object id=\"21\" x=\"72\" y=\"32\">\n   <point/>\n  </object>",
        r#"<object id="22" gid="3" x="96" y="80" width="16" height="16"/>"#,
    ]);
    assert_eq!(saved(&rig), counted_to(23, added));
    assert_eq!(in_view(&rig, cell(6, 4)), COLORS[2]);
}

#[test]
fn an_object_that_is_given_a_class_and_moved_shows_in_the_game() {
    let mut rig =
        open(things(&[r#"<object id="1" x='0' y = "3.5" width="16" height="16" odd="x=1"/>"#]));
    rig.drag(&[cell(0, 0)]);
    rig.click("Class");
    rig.answer("coin");
    rig.click("Name");
    rig.answer("\"first\"");
    rig.drag(&[cell(0, 0), pixel(43, 10)]);
    let moved = r#"<object id="1" x='32' y = "3.5" width="16" height="16" odd="x=1" type="coin" name="&quot;first&quot;"/>"#;
    assert_eq!(saved(&rig), things(&[moved]));
    assert_eq!(in_game(&rig, 2, 0), COLORS[3]);

    rig.click("Snap objects to the grid");
    rig.drag(&[cell(2, 0), pixel(45, 8)]);
    assert_eq!(saved(&rig), things(&[&moved.replace("32", "37")]));
}

#[test]
fn a_class_keeps_the_attribute_that_it_has() {
    let object =
        |class: &str| things(&[&format!(r#"<object id="1" class="{class}" x="8" y="8"/>"#)]);
    let mut rig = open(object("gem"));
    rig.drag(&[cell(0, 0)]);
    rig.click("Class");
    rig.answer("coin");
    assert_eq!(saved(&rig), object("coin"));
}

#[test]
fn a_resized_tile_keeps_its_top_left() {
    let mut rig = open(things(&[r#"<object id="1" gid="2" x="16" y="32"/>"#]));
    rig.drag(&[cell(1, 1)]);
    rig.drag(&[pixel(32, 32), pixel(50, 50), pixel(63, 49)]);
    assert_eq!(
        saved(&rig),
        things(&[r#"<object id="1" gid="2" x="16" y="48" width="48" height="32"/>"#])
    );
    assert_eq!(in_view(&rig, cell(3, 2)), COLORS[1]);
}

#[test]
fn a_copy_keeps_properties_and_takes_an_id_that_is_free() {
    let object = |id: u32, x: u32| {
        format!(
            r#"<object id="{id}" x="{x}" y="0" width="16" height="16"><properties><property name="a" value="b"/></properties></object>"#
        )
    };
    // The counter is behind the ids.
    let mut rig = open(things(&[&object(30, 0)]));
    rig.drag(&[cell(0, 0)]);
    rig.click("Copy the object (Ctrl+D)");
    assert_eq!(saved(&rig), counted_to(32, things(&[&object(30, 0), &object(31, 16)])));
    rig.drag(&[cell(0, 0)]);
    rig.click("Delete the object");
    assert_eq!(saved(&rig), counted_to(32, things(&[&object(31, 16)])));
}

#[test]
fn a_small_object_is_selected_before_a_large_one_around_it() {
    let small = r#"<object id="1" x="16" y="16" width="16" height="16"/>"#;
    let large = r#"<object id="2" x="0" y="0"><polygon points="0,0 96,0 96,80"/></object>"#;
    let mut rig = open(things(&[small, large]));
    rig.drag(&[cell(1, 1)]);
    rig.click("Delete the object");
    assert_eq!(saved(&rig), things(&[large]));
}

#[test]
fn an_isometric_object_moves_along_the_columns_and_rows() {
    let isometric = |x: u32| {
        let object = format!(r#"<object id="1" x="{x}" y="0" width="16" height="16"/>"#);
        things(&[&object]).replace("orthogonal", "isometric")
    };
    let mut rig = open(isometric(0));
    rig.drag(&[(128, 48), (128 + 16, 48 + 16)]);
    assert_eq!(saved(&rig), isometric(32));
}
