//! Choosing, hiding, adding and unlocking layers.

use super::*;

const LAYERS: &str = "Choose, hide or add layers";

#[test]
fn a_layer_in_a_group_is_drawn_on_where_it_shows() {
    let grouped = |rows| {
        let top = ground(&[]).replace("ground", "top");
        map_of(&format!("<group name=\"world\" offsetx=\"16\">{}</group>{top}", ground(rows)))
    };
    let mut rig = open(grouped(&[]));
    rig.click(LAYERS);
    rig.click("ground");
    rig.drag(&[cell(3, 0)]);
    assert_eq!(saved(&rig), grouped(&["001"]));
    assert_eq!(in_game(&rig, 3, 0), COLORS[0]);
}

#[test]
fn a_hidden_layer_is_hidden_only_in_the_editor_and_is_not_drawn_on() {
    let map = map_of(&ground(&["2"]));
    let mut rig = open(&map);
    rig.click(LAYERS);
    rig.click("Hide ground while editing");
    rig.click("Cancel");
    rig.drag(&[cell(1, 1)]);
    assert_ne!(in_view(&rig, cell(0, 0)), COLORS[1]);
    assert_eq!(in_game(&rig, 0, 0), COLORS[1]);
    assert_eq!(saved(&rig), map);
    rig.click("Show the layer");
    assert_eq!(in_view(&rig, cell(0, 0)), COLORS[1]);
}

#[test]
fn a_locked_layer_must_be_unlocked() {
    let locked = |rows, lock: u8| {
        map_of(&ground(rows)).replace("\"ground\"", &format!("\"ground\" locked=\"{lock}\""))
    };
    let mut rig = open(locked(&[], 1));
    rig.drag(&[cell(0, 0)]);
    rig.click("Unlock the layer");
    rig.drag(&[cell(1, 0)]);
    assert_eq!(saved(&rig), locked(&["01"], 0));
}

#[test]
fn new_layers_take_the_next_ids_and_go_on_top() {
    let mut rig = open(map_of(&ground(&["1"])));
    rig.click(LAYERS);
    rig.click("+ Tiles");
    rig.answer("a <b> & c");
    rig.drag(&[tile(2)]);
    rig.drag(&[cell(0, 0)]);
    assert_eq!(in_game(&rig, 0, 0), COLORS[1]);
    rig.click(LAYERS);
    rig.click("+ Objects");
    rig.answer("");
    let text = saved(&rig);
    assert!(text.contains(r#" <layer id="7" name="a &lt;b&gt; &amp; c" width="8" height="6">"#));
    assert!(text.ends_with(" </layer>\n <objectgroup id=\"8\" name=\"objects1\"/>\n</map>\n"));
    assert!(text.contains(r#"nextlayerid="9""#));
}

#[test]
fn layers_are_renamed_and_deleted_down_to_none() {
    let mut rig = open(map_of(&ground(&["1"])));
    rig.click(LAYERS);
    rig.click("Rename the chosen layer");
    rig.answer("地面");
    assert_eq!(saved(&rig), map_of(&ground(&["1"])).replace("ground", "地面"));
    rig.click(LAYERS);
    rig.click("Delete the chosen layer");
    rig.drag(&[cell(0, 0)]);
    assert_eq!(saved(&rig), map_of("").replace("\n \n", "\n"));
    rig.shortcut("z");
    assert_eq!(in_game(&rig, 0, 0), COLORS[0]);
}
