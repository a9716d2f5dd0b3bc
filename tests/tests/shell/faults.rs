//! Finding out why a game has stopped, and getting it going again.

use cartwheel_formats::stored::replay;
use cartwheel_runtime::playback::Playback;
use cartwheel_shell::{Event, Place};

use crate::rig::{Rig, probe_desk};

fn playing(main: &str) -> Rig {
    let desk = probe_desk();
    desk.write("carts/probe/main.lua", main);
    let mut rig = Rig::on(desk);
    rig.tick(10);
    rig
}

/// A game that has stopped because `b` was pressed.
fn stopped_by_a_press() -> Rig {
    let mut rig = playing(
        "local x = 0
         local function hit(foe, damage) x = x + foe.health * damage end
         function _update() if input.pressed('b') then hit({ hp = 3 }, 2) end end
         function _inspect() return { x = x } end",
    );
    rig.keys("x");
    rig.tick(60);
    assert_eq!(rig.shell.place(), Place::Error);
    rig
}

fn assert_replays(rig: &mut Rig) {
    let bytes = replay::encode(&rig.shell.game().unwrap().replay().unwrap()).unwrap();
    let mut playback =
        Playback::start(replay::decode(&bytes).unwrap(), None, &rig.desk.catalog()).unwrap();
    playback.run_to_first_difference();
    assert_eq!(playback.problems("replay"), []);
    assert_eq!(playback.inspect(), rig.shell.game().unwrap().inspect());
}

fn save_and_wait(rig: &mut Rig, from: &str, to: &str) {
    let before = rig.shell.game().unwrap().files().clone();
    let text = str::from_utf8(before.get("main.lua").unwrap()).unwrap();
    assert!(text.contains(from));
    rig.desk.write("carts/probe/main.lua", text.replacen(from, to, 1));
    rig.until(|rig| *rig.shell.game().unwrap().files() != before);
    rig.tick(3);
}

#[test]
fn the_error_screen_shows_the_locals_and_the_prompt_reads_them() {
    let mut rig = stopped_by_a_press();
    rig.sees("foe = {hp = 3},  damage = 2");
    rig.keys("f4");
    rig.type_in("foe.hp * damage + x");
    rig.keys("enter");
    rig.sees("> foe.hp * damage + x 6");
    rig.type_in("foe.hp = 1");
    rig.keys("enter");
    rig.sees("can only be read");
}

#[test]
fn a_frame_that_faulted_is_tried_again_with_its_own_input() {
    let mut rig = stopped_by_a_press();
    let frame = rig.frame();
    save_and_wait(&mut rig, "local x", "-- No fix.\nlocal x");
    assert_eq!((rig.shell.place(), rig.frame()), (Place::Error, frame));
    assert!(!rig.text().contains("Reloaded"));
    save_and_wait(&mut rig, "foe.health", "foe.hp");
    assert_eq!((rig.shell.place(), rig.x()), (Place::Game, 6));
    assert_replays(&mut rig);
}

#[test]
fn a_fault_that_survives_its_fix_offers_a_redo_which_keeps_the_old_game() {
    let mut rig = playing(
        "local x, script = 0, nil
         local function boss() for _ = 1, 100 do coroutine.yield() x = x + 1 end error('late') end
         function _update() if sys.frame() > 5 then script = script or coroutine.wrap(boss) script() end end
         function _inspect() return { x = x } end",
    );
    rig.keys("z");
    rig.tick(200);
    let frame = rig.frame();
    let fixed = "while true do local step = 2 coroutine.yield() x = x + step end";
    save_and_wait(
        &mut rig,
        "for _ = 1, 100 do coroutine.yield() x = x + 1 end error('late')",
        fixed,
    );
    rig.sees("Old code is still running");
    assert!(!rig.text().contains("local step"));
    rig.tick(60);
    rig.click("Redo");
    assert_eq!(rig.shell.place(), Place::Game);
    assert!(rig.frame() > frame);
    assert_eq!(rig.x(), 2 * (rig.frame() - 7));
    let game = rig.shell.game().unwrap();
    assert!(game.session().unwrap().machine().marked);
    assert_eq!(Vec::from_iter(game.earlier_games().iter().map(|old| old.summary.frames)), [frame]);
    assert_replays(&mut rig);
}

#[test]
fn a_redo_that_the_new_code_cannot_finish_changes_nothing() {
    let mut rig = playing(
        "local x, bat = 0, nil
         function _update() x = x + 1 bat = bat or { hp = 1 } end
         function _inspect() return { x = x } end",
    );
    save_and_wait(&mut rig, "hp = 1 }", "hp = 1, born = x } assert(x ~= 5)");
    rig.sees("Stale until you redo (Shift+F5): main.lua:2: field born");
    rig.hold("left_shift");
    rig.keys("f5");
    rig.release("left_shift");
    rig.sees("Not redone. main.lua:2: assertion failed");
    assert_eq!((rig.shell.place(), rig.x()), (Place::Game, rig.frame()));
    assert_replays(&mut rig);
}

#[test]
fn a_slip_that_is_undone_and_a_saved_readme_are_replayed() {
    let mut rig = playing(
        "local hero
         function _init() hero = { x = 0 } end
         function _update() hero.x = hero.x + 1 gfx.clear(hero.x % 7) end
         function _inspect() return hero end",
    );
    rig.desk.write("carts/probe/README.md", "Notes.");
    save_and_wait(&mut rig, "hero = {", "heor = {");
    assert_eq!(rig.shell.place(), Place::Error);
    save_and_wait(&mut rig, "heor = {", "hero = {");
    assert_eq!((rig.shell.place(), rig.x()), (Place::Game, rig.frame()));
    assert_replays(&mut rig);
}

#[test]
fn a_notice_names_an_added_rule_and_preset() {
    let mut rig = Rig::probe();
    rig.save("rules.toml", "speed = 1", "jump = 2\npresets.calm.speed = 1\nspeed = 1");
    rig.await_text("added rule jump, added preset calm");
}

#[test]
fn the_prompt_takes_several_lines_and_pasted_text() {
    let mut rig =
        playing("local x = 0 function _update() end function _inspect() return { x = x } end");
    rig.keys("f4");
    for line in ["for i = 1, 3 do", "x = x + i", "end"] {
        assert_eq!(rig.x(), 0);
        rig.type_in(line);
        rig.keys("enter");
    }
    assert_eq!(rig.x(), 6);
    rig.send(Event::Paste("local n = 10 -- Ten.\r\n\tx = x * n\r\n".into()));
    rig.keys("enter");
    assert_eq!(rig.x(), 60);
    rig.send(Event::Paste("x = 1 ".repeat(2000)));
    rig.keys("enter");
    rig.sees("A command may have 10000 characters");
    assert_eq!(rig.x(), 60);
}
