//! Whose data it is: no cart changes another's, and a cart keeps its own wherever it goes.

use std::fs;

use cartwheel_tests::{Desk, Ran, repository};

/// A cart that prints how often it has been played. `tag` makes its code differ from another's.
fn counter(tag: &str) -> String {
    format!(
        "-- {tag}\nlocal runs = (save.read('runs') or 0) + 1 print(runs, #scores.top())\n\
         function _update() save.write('runs', runs) scores.submit(runs) end"
    )
}

/// Plays a cart for a frame, and gives the number of this run.
#[track_caller]
fn play(desk: &Desk, cart: &str) -> usize {
    let out = desk.run(&format!("run {cart} --headless --frames 1")).ok().out;
    let (runs, scores) = out.trim().split_once('\t').unwrap();
    let runs: usize = runs.parse().unwrap();
    assert_eq!(scores, (runs - 1).min(5).to_string(), "the scores go with the saves");
    runs
}

fn rename(desk: &Desk, from: &str, to: &str) {
    fs::create_dir_all(desk.path(to).parent().unwrap()).unwrap();
    fs::rename(desk.path(from), desk.path(to)).unwrap();
}

/// The data that the first release kept for this id: `it` in its save data.
fn first_release_data(desk: &Desk, id: &str) {
    let save = fs::read(repository("tests/samples/save-1")).unwrap();
    desk.write(&format!("home/data/{id}/save"), save);
}

const READER: &str = "print(save.read('it') ~= nil) function _update() save.write('it', nil) end";

#[test]
fn two_folders_of_one_name_each_have_their_own_data_even_with_the_same_code() {
    let desk = Desk::with(&[("a/game/main.lua", &counter("")), ("b/game/main.lua", &counter(""))]);
    let runs = ["a/game", "a/game", "b/game", "a/game", "b/game"].map(|cart| play(&desk, cart));
    assert_eq!(runs, [1, 2, 1, 3, 2]);
}

#[test]
fn data_follows_a_folder_that_is_renamed_edited_or_moved_to_another_disk() {
    let desk = Desk::with(&[("game/main.lua", &counter("first"))]);
    assert_eq!(play(&desk, "game"), 1);
    rename(&desk, "game", "far/other");
    assert_eq!(play(&desk, "far/other"), 2);
    desk.write("far/other/main.lua", counter("edited"));
    rename(&desk, "far/other", "third");
    assert_eq!(play(&desk, "third/main.lua"), 3);
    // Between disks, a move is a copy and a deletion.
    desk.write("usb/fourth/main.lua", desk.read("third/main.lua"));
    fs::remove_dir_all(desk.path("third")).unwrap();
    assert_eq!(play(&desk, "usb/fourth"), 4);
    desk.write("usb/fourth/cart.toml", "id = 'named-at-last'");
    assert_eq!(play(&desk, "usb/fourth"), 5);
}

#[test]
fn data_follows_a_lone_file_that_an_editor_replaces_and_that_is_then_renamed() {
    let desk = Desk::with(&[("game.lua", &counter("first"))]);
    assert_eq!(play(&desk, "game.lua"), 1);
    rename(&desk, "game.lua", "game.lua~");
    desk.write("game.lua", counter("edited"));
    assert_eq!(play(&desk, "game.lua"), 2);
    rename(&desk, "game.lua", "snake.lua");
    assert_eq!(play(&desk, "snake.lua"), 3);
}

#[test]
fn a_new_cart_in_the_place_of_a_renamed_one_does_not_take_its_data() {
    for (first, main, second) in [("game", "game/main.lua", "old"), ("a.lua", "a.lua", "b.lua")] {
        let desk = Desk::with(&[(main, &counter("old"))]);
        assert_eq!([play(&desk, first), play(&desk, first)], [1, 2]);
        rename(&desk, first, second);
        desk.write(main, counter("new"));
        assert_eq!([first, second, first].map(|cart| play(&desk, cart)), [1, 3, 2]);
    }
}

#[test]
fn a_folder_that_is_replaced_goes_on_from_a_copy_and_the_old_one_keeps_its_own() {
    let desk = Desk::with(&[("game/main.lua", &counter("old"))]);
    assert_eq!(play(&desk, "game"), 1);
    rename(&desk, "game", "attic/game");
    desk.write("game/main.lua", counter("new"));
    assert_eq!(["game", "game", "attic/game"].map(|cart| play(&desk, cart)), [2, 3, 2]);
}

#[test]
fn a_deleted_carts_data_does_not_go_to_a_stranger_of_the_same_name() {
    let desk = Desk::with(&[("a/game/main.lua", &counter("one"))]);
    assert_eq!(play(&desk, "a/game"), 1);
    fs::remove_dir_all(desk.path("a")).unwrap();
    desk.write("b/game/main.lua", counter("two"));
    assert_eq!(play(&desk, "b/game"), 1);
}

#[test]
fn a_cart_that_declares_a_taken_id_starts_from_a_copy_of_the_last_played() {
    let desk = Desk::new();
    for version in ["v1", "v2", "v3"] {
        desk.write(&format!("{version}/main.lua"), counter(version));
        desk.write(&format!("{version}/cart.toml"), "id = 'quest'");
    }
    assert_eq!(play(&desk, "v1"), 1);
    let ran = desk.run("run v2 --headless --frames 1").fails(0, "starts from a copy");
    assert_eq!(ran.out, "2\t1\n");
    assert_eq!(desk.run("run v2 --headless --frames 1").ok().err, "");
    assert_eq!(["v2", "v1", "v3", "v2"].map(|cart| play(&desk, cart)), [4, 2, 3, 5]);
}

#[test]
fn the_copy_includes_remembered_rules() {
    let cart = "print(rules.speed) function _update() sys.set_rule('speed', rules.speed + 1) end";
    let desk = Desk::with(&[("cart/main.lua", cart), ("cart/rules.toml", "speed = 1")]);
    desk.run("run cart --headless --frames 2").ok();
    desk.run("pack cart -o game.cart").ok();
    assert_eq!(desk.run("run game.cart --headless --frames 5").ok().out, "3\n");
    assert_eq!(desk.run("run cart --headless --frames 0").ok().out, "3\n");
}

#[test]
fn no_file_pack_or_program_can_change_a_built_in_games_data() {
    let desk = Desk::with(&[
        ("klotski.lua", READER),
        ("fake/main.lua", READER),
        ("fake/cart.toml", "id = 'klotski'"),
    ]);
    first_release_data(&desk, "klotski");
    let before = desk.read("home/data/klotski/save");
    desk.run("pack fake -o fake.cart").ok();
    desk.run("export fake -o program").ok();

    let mut program = std::process::Command::new(desk.path("program"));
    program.args(["--headless", "--frames", "1"]).env("CARTWHEEL_HOME", desk.path("home"));
    assert_eq!(Ran::of(&mut program).fails(0, "starts from a copy").out, "true\n");
    assert_eq!(desk.run("run klotski.lua --headless --frames 1").ok().out, "false\n");
    desk.run("run fake.cart --headless --frames 1").ok();

    desk.run("run klotski --headless --frames 0").ok();
    assert_eq!(desk.read("home/data/klotski/save"), before);
    assert!(desk.path("home/data/klotski/owner").exists());
}

#[test]
fn the_first_releases_data_goes_to_the_first_cart_that_opens_it() {
    let reader = "print(save.read('it') ~= nil) function _draw() end";
    let desk = Desk::with(&[("a/game/main.lua", reader), ("b/game/main.lua", reader)]);
    first_release_data(&desk, "game");
    let has_data = |cart| desk.run(&format!("run {cart} --headless --frames 1")).ok().out;
    assert_eq!(["b/game", "a/game", "b/game"].map(has_data), ["true\n", "false\n", "true\n"]);
}

#[test]
fn a_damaged_note_of_the_owner_loses_no_data() {
    let desk =
        Desk::with(&[("a/game/main.lua", &counter("a")), ("b/game/main.lua", &counter("b"))]);
    assert_eq!(["a/game", "b/game", "b/game"].map(|cart| play(&desk, cart)), [1, 1, 2]);
    desk.write("home/data/game~2/owner", "junk");
    assert_eq!(["b/game", "a/game"].map(|cart| play(&desk, cart)), [3, 2]);
}

#[test]
fn in_a_checkout_a_shipped_carts_folder_is_the_built_in_cart() {
    let desk = Desk::with(&[
        ("host/app/Cargo.toml", ""),
        ("carts/snake/main.lua", READER),
        ("carts/snake/cart.toml", "id = 'snake'\ntitle = 'Edited'"),
    ]);
    first_release_data(&desk, "snake");
    let list = desk.run("list").ok().out;
    assert_eq!(list.lines().filter(|line| line.starts_with("snake ")).count(), 1, "{list}");
    assert!(list.contains("Edited"), "{list}");
    let ran = desk.run("run snake --headless --frames 1").ok();
    assert_eq!((ran.out.as_str(), ran.err.as_str()), ("true\n", ""));
    assert_eq!(desk.run("run carts/snake --headless --frames 0").ok().out, "false\n");
    assert!(!desk.path("home/data/snake~2").exists());
}
