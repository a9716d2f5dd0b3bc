//! The launcher, the pause menu, and files dropped on the window.

use cartwheel_core::Files;
use cartwheel_core::pad::PadButton;
use cartwheel_runtime::cart::pack;
use cartwheel_runtime::platform::Storage;
use cartwheel_sdk::gfx::DEFAULT_PALETTE;
use cartwheel_shell::{Event, Picture, Place, Start};

use crate::desk::MemoryDesk;
use crate::rig::{Rig, probe_desk};

/// The platform in memory has no cargo, so a build that is tried ends with this.
const BUILD_TRIED: &str = "cannot build Rust";

fn three_carts() -> MemoryDesk {
    MemoryDesk::with(&[
        ("carts/a/main.lua", "function _draw() gfx.clear(sys.frame() < 5 and 6 or 18) end"),
        ("carts/a/cart.toml", "title = 'Apple'\ndescription = 'It ripens.'"),
        ("carts/b/main.lua", "function _draw() save.write('seen', true) gfx.clear(14) end"),
        ("carts/c/main.lua", "function _draw() gfx.clear(26) end"),
    ])
}

fn playing(rig: &mut Rig) -> String {
    rig.shell.game().unwrap().edition().unwrap().manifest.id.clone()
}

#[test]
fn the_chosen_cart_plays_in_the_preview_and_leaves_no_data() {
    let mut rig = Rig::launcher(three_carts());
    rig.sees("Apple");
    rig.sees("It ripens.");
    rig.until(|rig| rig.shell.picture().rgb(70, 80) == DEFAULT_PALETTE[18]);
    rig.keys("right");
    rig.until(|rig| rig.shell.picture().rgb(70, 80) == DEFAULT_PALETTE[14]);
    assert_eq!(rig.quit().storage.list(""), ["settings"]);
}

#[test]
fn a_cart_is_chosen_by_keys_pad_or_mouse_and_the_choice_is_remembered() {
    let mut rig = Rig::launcher(three_carts());
    rig.keys("right enter");
    assert_eq!(playing(&mut rig), "b");

    let mut rig = Rig::launcher(rig.quit());
    rig.pad(0, &[PadButton::Right, PadButton::South]);
    assert_eq!(playing(&mut rig), "c");

    let mut rig = Rig::launcher(rig.quit());
    rig.click_at((128, 180));
    rig.click("Play");
    assert_eq!(playing(&mut rig), "b");
}

#[test]
fn a_new_cart_appears_without_a_restart() {
    let mut rig = Rig::launcher(three_carts());
    rig.keys("right");
    rig.desk.write("carts/aa/main.lua", "function _draw() end");
    rig.await_text("3/4");
    rig.keys("left enter");
    assert_eq!(playing(&mut rig), "aa");
}

#[test]
fn a_broken_cart_is_listed_with_its_error_and_harms_no_other() {
    let desk = three_carts();
    desk.write("carts/a/cart.toml", "title = ");
    desk.write("carts/b/main.lua", "\nlocal = 1");
    desk.write("carts/bb/main.lua", "while true do end");
    let mut rig = Rig::launcher(desk);
    rig.sees("cart.toml:1:");
    rig.keys("right");
    rig.await_text("main.lua:2:");
    rig.keys("right");
    rig.tick(20);
    rig.keys("right enter");
    assert_eq!((rig.shell.place(), playing(&mut rig)), (Place::Game, "c".into()));
}

#[test]
fn a_rust_cart_is_built_only_with_consent_which_is_asked_once() {
    let desk = MemoryDesk::with(&[
        ("carts/native/Cargo.toml", "[package"),
        ("carts/native/src/main.rs", ""),
    ]);
    let mut rig = Rig::launcher(desk);
    rig.tick(30);
    rig.sees("Not built yet");
    rig.keys("enter");
    assert_eq!(rig.shell.place(), Place::Consent);
    rig.keys("enter");
    assert!(rig.shell.place() == Place::Launcher && rig.shell.settings().trusted.is_empty());

    rig.keys("enter down enter");
    rig.await_text(BUILD_TRIED);
    let mut rig = Rig::launcher(rig.quit());
    rig.keys("enter");
    rig.await_text(BUILD_TRIED);
}

#[test]
fn the_pause_menu_stops_play_and_offers_restart_the_launcher_and_quit() {
    let mut rig = Rig::probe();
    rig.eval("sys.menu({ 'Hint', 'Give up' })");
    rig.keys("p");
    let x = rig.x();
    rig.tick(30);
    assert_eq!(rig.x(), x);
    rig.click("Give up");
    assert_eq!((rig.shell.place(), rig.get("choice")), (Place::Game, "2".into()));

    rig.keys("escape");
    rig.choose(&["More", "Restart"]);
    assert!(rig.frame() <= 2);
    rig.keys("escape");
    rig.click("Quit to the launcher");
    assert_eq!(rig.shell.place(), Place::Launcher);
    rig.keys("escape up enter");
    assert!(rig.shell.is_finished());
}

#[test]
fn a_dropped_pack_plays_and_a_damaged_one_costs_nothing() {
    let mut rig = Rig::probe();
    rig.desk.write("bad.cart", "PK no zip");
    rig.send(Event::Dropped(rig.desk.path("bad.cart")));
    rig.sees("bad.cart");
    assert_eq!((playing(&mut rig), rig.frame()), ("probe".into(), 2));

    let snake = rig.desk.shipped().shipped("snake").unwrap();
    rig.desk.write("good.cart", pack::write(&snake).unwrap().bytes);
    rig.send(Event::Dropped(rig.desk.path("good.cart")));
    assert_eq!((rig.shell.place(), playing(&mut rig)), (Place::Game, "snake".into()));
}

#[test]
fn a_dropped_picture_reaches_the_cart_and_another_file_gets_a_message() {
    let mut rig = Rig::on(probe_desk());
    rig.desk.write("notes.png", "no picture");
    rig.send(Event::Dropped(rig.desk.path("notes.png")));
    rig.sees("notes.png:");
    assert_eq!(rig.get("dropped"), "nil");

    rig.desk.write("view.png", Picture::screen().to_png());
    rig.send(Event::Dropped(rig.desk.path("view.png")));
    assert_eq!(rig.get("dropped"), "view.png");
    assert_eq!(rig.desk.read("home/pictures/view.png"), rig.desk.read("view.png"));
}

#[test]
fn a_lua_cart_that_turns_into_rust_during_play_is_not_built_unasked() {
    let mut rig = Rig::launcher(probe_desk());
    rig.keys("enter");
    rig.desk.write("carts/probe/Cargo.toml", "[package]\nname = 'probe'");
    rig.await_text("Build this Rust cart?");
    // These are the keys that would agree, but the player is still playing.
    rig.keys("down enter");
    assert_eq!(rig.shell.place(), Place::Consent);
    let frame = rig.frame();
    rig.tick(60);
    rig.click("Not now");
    assert_eq!(rig.shell.place(), Place::Game);
    assert!(rig.frame() >= frame && rig.shell.settings().trusted.is_empty());
    assert!(!rig.desk.terminal.0.borrow().contains(BUILD_TRIED));
}

#[test]
fn a_rust_cart_that_was_named_by_its_id_is_built_once_the_player_agrees() {
    let desk = MemoryDesk::with(&[("carts/native/Cargo.toml", "[package")]);
    let source = desk.catalog().find("native").unwrap();
    let mut rig = Rig::play(desk, source);
    rig.tick(60);
    assert_eq!(rig.shell.place(), Place::Consent);
    rig.click("Trust this folder and build");
    rig.await_text(BUILD_TRIED);
}

#[test]
fn twins_are_told_apart_and_the_one_last_chosen_is_remembered() {
    let desk = probe_desk();
    for file in ["main.lua", "rules.toml", "cart.toml"] {
        desk.write(&format!("carts/probe copy/{file}"), desk.read(&format!("carts/probe/{file}")));
    }
    let mut rig = Rig::launcher(desk);
    rig.sees("1/2");
    rig.keys("right");
    rig.sees("probe copy");
    rig.keys("enter escape");
    rig.click("Quit to the launcher");
    rig.sees("probe copy");
}

#[test]
fn an_exported_game_is_not_ended_by_a_dropped_cart() {
    let desk = probe_desk();
    desk.write("other.lua", "function _draw() end");
    let source = desk.cart("carts/probe");
    let start = Start::Game { source, options: Box::default(), has_launcher: false };
    assert_eq!(start.title(), "Probe");
    let mut rig = Rig::start(desk, start);
    rig.send(Event::Dropped(rig.desk.path("other.lua")));
    assert_eq!(rig.get("mood"), "calm");
}

#[test]
fn a_dropped_cart_that_cannot_start_leaves_the_game_playing() {
    let broken = Files::from_iter([("main.lua", &b"\nlocal x = = 1"[..])]);
    for (name, bytes, cause) in [
        ("library.lua", b"return {}".to_vec(), "needs a function called _update or _draw"),
        (
            "fails.lua",
            b"function _init() error('no') end function _draw() end".to_vec(),
            "fails.lua:1",
        ),
        ("broken.zip", cartwheel_formats::pack::write(&broken).unwrap(), "main.lua:2"),
    ] {
        let mut rig = Rig::probe();
        rig.desk.write(name, bytes);
        rig.tick(50);
        let before = rig.x();
        rig.send(Event::Dropped(rig.desk.path(name)));
        rig.sees(cause);
        assert_eq!((rig.shell.place(), rig.x()), (Place::Game, before + 1));
    }
}

#[test]
fn every_shipped_game_is_previewed_in_play_and_has_one_short_pause_menu() {
    let desk = MemoryDesk::default();
    for listing in desk.shipped().list() {
        let id = &listing.manifest.id;
        let mut rig = Rig::shipped(desk.clone(), id);
        let mut pressed = listing.manifest.preview.iter().map(|step| step.button);
        assert!(pressed.any(|button| button == Some(cartwheel_sdk::Button::A)), "{id}");
        rig.keys("enter v escape");
        assert_eq!(rig.get("state"), "playing", "{id}");
        let mut rows: Vec<_> = rig.shell.text().iter().map(|(_, (_, y))| *y).collect();
        rows.dedup();
        assert!(rows.len() <= 9, "{id} has a title and more than eight rows: {}", rig.text());
    }
}

#[test]
fn a_preview_presses_what_the_cart_asks_for() {
    let desk = MemoryDesk::with(&[
        (
            "carts/a/main.lua",
            "n = 0 function _draw() n = n + (input.pressed('x') and 1 or 0) gfx.clear(n) end",
        ),
        ("carts/a/cart.toml", "preview = '5 x*6 300'"),
    ]);
    Rig::launcher(desk).until(|rig| rig.shell.picture().rgb(70, 80) == DEFAULT_PALETTE[6]);
}

#[test]
fn a_preview_holds_a_button_until_it_lets_go() {
    let main = "n = 0 function _draw()
        n = n + (input.down('b') and 1 or 0)
        gfx.clear(input.down('y') and n or 0) end";
    // Two frames of waiting, a tap of 12 frames and three more make 17.
    let manifest = "preview = '+b 2 x 3 -b 5 +y 300'";
    let desk = MemoryDesk::with(&[("carts/a/main.lua", main), ("carts/a/cart.toml", manifest)]);
    Rig::launcher(desk).until(|rig| rig.shell.picture().rgb(70, 80) == DEFAULT_PALETTE[17]);
}

#[test]
fn the_shelf_shows_a_carts_best_score_progress_and_game_to_continue() {
    let desk = probe_desk();
    desk.write("carts/probe/cart.toml", "progress = { key = 'won', label = 'Levels', total = 8 }");
    let mut rig = Rig::on(desk);
    rig.keys("left");
    rig.eval("save.write('won', 3) scores.submit(120)");
    rig.tick(70);
    let rig = Rig::launcher(rig.quit());
    rig.sees("120 Best 3/8 Levels 0:00 Continue");
}
