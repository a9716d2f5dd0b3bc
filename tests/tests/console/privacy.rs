//! Replays and packs hold what the cart needs, and nothing else of their maker's.

use std::fs;

use cartwheel_core::{Event, RecordedCode, Replay};
use cartwheel_formats::stored;
use cartwheel_tests::{Desk, repository};

fn picture() -> Vec<u8> {
    fs::read(repository("carts/snake/cover.png")).unwrap()
}

/// Records a script's session, and checks that its replay plays.
fn record(desk: &Desk, cart: &str, script: &str) -> Replay {
    desk.write(".script.lua", script);
    desk.run(&format!("run {cart} --headless --script .script.lua --record a.replay")).ok();
    desk.run("replay a.replay --headless").fails(0, "frames match");
    stored::replay::decode(&desk.read("a.replay")).unwrap()
}

fn packed(desk: &Desk, cart: &str) -> Vec<String> {
    desk.run(&format!("pack {cart} -o .a.cart")).ok();
    cartwheel_tests::cart_at(desk.path(".a.cart"))
        .read()
        .unwrap()
        .paths()
        .map(str::to_owned)
        .collect()
}

/// A desktop with a person's things on it, and some Lua under this name.
fn desktop(name: &str, code: &str) -> Desk {
    let desk = Desk::with(&[(&format!("Desktop/{name}"), code)]);
    for path in ["Music/song.ogg", "Music/list.txt", "notes.txt", "Work/payroll.lua", "score.md"] {
        desk.write(&format!("Desktop/{path}"), "private");
    }
    for path in ["Music/cover.png", "Photos/1.png", "holiday.png", "Music on the beach.png"] {
        desk.write(&format!("Desktop/{path}"), picture());
    }
    desk
}

#[test]
fn words_that_a_lone_file_draws_take_nothing_in() {
    let code = r#"-- "holiday.png" is not used.
        local words = { "Music: on", "Music", "Work", "notes", "score", "P" .. 1, "", "Photos" }
        function _draw() gfx.text(("%s: %d"):format(words[1], 1), 0, 0, 3) end"#;
    for name in ["game.lua", "main.lua"] {
        let desk = desktop(name, code);
        let cart = format!("Desktop/{name}");
        assert_eq!(packed(&desk, &cart), ["cart.toml", "main.lua"]);
        assert_eq!(Vec::from_iter(record(&desk, &cart, "console.step()").files.paths()), [name]);
    }
}

#[test]
fn a_lone_file_takes_what_its_strings_name_whole_or_begin() {
    let code = r#"
        local folder, kind = "art", "bat"
        gfx.image("./hero.png")
        gfx.image("level" .. 1 .. ".png")
        gfx.image(folder .. "/" .. kind .. ".png")
        gfx.image(("tiles/set%02d.png"):format(7))
        require("enemies." .. kind)
        require([[lib]])
        function _draw() end"#;
    let desk = desktop("game.lua", code);
    for path in ["hero.png", "level1.png", "art/bat.png", "tiles/set07.png", "boss.png"] {
        desk.write(&format!("Desktop/{path}"), picture());
    }
    desk.write("Desktop/levels of pay.png", picture());
    desk.write("Desktop/enemies/bat.lua", "gfx.image('boss.png')");
    desk.write("Desktop/lib/init.lua", "");
    let expected = "art/bat.png boss.png cart.toml enemies/bat.lua hero.png level1.png \
                    lib/init.lua main.lua tiles/set07.png";
    assert_eq!(packed(&desk, "Desktop/game.lua").join(" "), expected);
}

#[test]
fn a_lone_file_takes_in_what_its_maps_name() {
    let desk = desktop("game.lua", "gfx.tilemap('maps/coast.tmx') function _draw() end");
    let art = [
        "art/backdrops/coast-far.png",
        "art/backdrops/coast-near.png",
        "art/backdrops/coast-sky.png",
        "art/tiles.png",
    ];
    let maps = ["maps/coast.tmx", "maps/tiles.tsx"];
    for path in art.iter().chain(&maps).chain(&["art/wick.aseprite"]) {
        let bytes = fs::read(repository(&format!("carts/wick/{path}"))).unwrap();
        desk.write(&format!("Desktop/{path}"), bytes);
    }
    let expected = [&art[..], &["cart.toml", "main.lua"], &maps].concat();
    assert_eq!(packed(&desk, "Desktop/game.lua"), expected);
}

#[test]
fn a_replay_holds_only_the_files_and_modules_that_the_session_read() {
    let code = r#"
        require("cartwheel.timer")
        function _update()
          if input.pressed("a") then gfx.image("holiday.png") end
          if input.pressed("b") then gfx.image("Photos/1.png") end
        end"#;
    let desk = desktop("main.lua", code);
    desk.write("Desktop/cover.png", picture());
    let replay = record(&desk, "Desktop", "console.tap('a')");
    assert_eq!(Vec::from_iter(replay.files.paths()), ["holiday.png", "main.lua"]);
    let RecordedCode::Lua { modules, .. } = replay.code else { panic!("it is a Lua cart") };
    assert_eq!(Vec::from_iter(modules.paths()), ["cartwheel/timer.lua"]);
}

#[test]
fn saving_a_file_that_the_cart_never_reads_is_not_recorded_but_its_effects_are() {
    let desk = desktop("main.lua", "function _draw() gfx.clear(scores.marked() and 6 or 1) end");
    let script = "console.step() console.edit('Work/payroll.lua', 'raise = 1') console.step()
                  assert(console.pixel(0, 0) == 6)";
    assert_eq!(record(&desk, "Desktop", script).edits().flatten().count(), 0);
}

const ALBUM: &str = r#"
    function _update()
      if input.pressed("a") then shown = gfx.picture("a.png") end
      if input.pressed("b") then shown = gfx.picture("b.png") end
      if input.pressed("x") then count = #sys.pictures() end
      if input.pressed("y") then error(gfx.picture("c.png").width) end
    end
    function _draw()
      gfx.clear(count or 0)
      if shown then gfx.blit(shown, 0, 0) end
    end"#;

fn album() -> Desk {
    let desk = Desk::with(&[("cart/main.lua", ALBUM)]);
    for name in ["a.png", "b.png", "c.png"] {
        desk.write(&format!("home/pictures/{name}"), picture());
    }
    desk
}

/// The pictures that a replay names, and those that it holds.
fn pictures_in(replay: &Replay) -> (String, String) {
    let later = |(_, event): &(u64, Event)| matches!(event, Event::Player(_));
    assert!(!replay.log.events.iter().any(later));
    let held = Vec::from_iter(replay.pictures.keys().cloned());
    (replay.setup.player.pictures.join(" "), held.join(" "))
}

#[test]
fn a_replay_names_and_holds_only_the_pictures_that_its_frames_asked_for() {
    for (script, named, held) in [
        ("console.step(3)", "", ""),
        ("console.tap('b')", "b.png", "b.png"),
        ("console.tap('a') console.restart() console.tap('b')", "b.png", "b.png"),
        ("console.tap('b') console.tap('a') console.rewind(2) console.step()", "b.png", "b.png"),
        ("console.tap('x') console.rewind(2) console.step()", "", ""),
        ("assert(not pcall(console.tap, 'y')) console.step()", "", ""),
        ("console.tap('x') console.tap('a')", "a.png b.png c.png", "a.png"),
    ] {
        let replay = record(&album(), "cart", script);
        assert_eq!(pictures_in(&replay), (named.into(), held.into()), "{script}");
    }
}

#[test]
fn a_replay_holds_the_picture_of_the_frame_that_faulted() {
    let desk = album();
    desk.write("script.lua", "console.tap('y')");
    desk.run("run cart --headless --script script.lua --record a.replay").fails(1, "256");
    desk.run("replay a.replay --headless").fails(1, "256");
}

#[test]
fn a_pack_keeps_a_recorded_test_unless_it_holds_the_authors_data() {
    let cart = "function _update() save.write('diary', 'secret') end";
    let desk = Desk::with(&[("cart/main.lua", cart)]);
    for name in ["fresh", "played-before"] {
        desk.run(&format!("run cart --headless --frames 2 --record cart/tests/{name}.replay")).ok();
    }
    assert_eq!(packed(&desk, "cart"), ["cart.toml", "main.lua", "tests/fresh.replay"]);
    let out = desk.run("pack cart -o b.cart").ok().out;
    assert!(out.contains("Left out tests/played-before.replay"), "{out}");
    assert!(desk.run("test b.cart").ok().out.ends_with("1 passed, 0 failed\n"));
}
