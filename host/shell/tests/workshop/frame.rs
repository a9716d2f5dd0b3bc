//! The workshop's place beside the game, whichever editor it shows.

use cartwheel_sdk::Value;
use cartwheel_shell::{Event, MouseButton, Place};

use crate::rig::Rig;

const MAIN: &str = "presses, clicks = 0, 0 function _draw() gfx.clear(6) end \
    function _update() \
      if input.pressed('a') or input.pressed('x') then presses = presses + 1 end \
      if input.pressed('mouse_left') then clicks = clicks + 1 end \
    end \
    function _inspect() return { presses, clicks } end";
const RED: u32 = 0xe8434b;

fn open(manifest: &str) -> Rig {
    Rig::open("Sprites", &[("main.lua", MAIN.as_bytes()), ("cart.toml", manifest.as_bytes())])
}

fn presses_and_clicks(rig: &mut Rig) -> Value {
    rig.shell.game().unwrap().inspect().unwrap()
}

fn frame(rig: &Rig) -> u64 {
    rig.shell.session().unwrap().frame()
}

#[test]
fn the_game_goes_on_with_the_keys_and_its_own_clicks() {
    let mut rig = open("");
    let before = frame(&rig);
    rig.point((100, 150));
    rig.send(Event::Mouse { button: MouseButton::Left, down: true });
    rig.key("z");
    rig.send(Event::Mouse { button: MouseButton::Left, down: false });
    assert_eq!(frame(&rig), before + 10);
    rig.shortcut("z");
    rig.drag(&[(-100, 100)]);
    assert_eq!(presses_and_clicks(&mut rig).to_string(), "[1, 1]");
}

#[test]
fn the_game_can_be_held_still() {
    let mut rig = open("");
    rig.click("Hold the game still");
    let held = frame(&rig);
    rig.tick(10);
    assert_eq!(frame(&rig), held);
    rig.click("Hold the game still");
    assert!(frame(&rig) > held);
}

#[test]
fn f12_closes_and_opens_it_and_it_takes_turns_with_the_rules_panel() {
    let mut rig = open("");
    let mut width_after = |key| {
        rig.key(key);
        rig.shell.side().map(|side| side.width)
    };
    let widths = ["f12", "f12", "tab", "f12"].map(&mut width_after);
    assert_eq!(widths, [None, Some(256), Some(168), Some(256)]);
    assert_eq!(rig.shell.place(), Place::Game);
}

#[test]
fn a_cart_that_binds_f12_keeps_it_and_the_pause_menu_opens_the_workshop() {
    let mut rig = open("buttons.x.keys = ['f12']");
    rig.click("Close (F12)");
    rig.key("f12");
    assert_eq!(presses_and_clicks(&mut rig).to_string(), "[1, 0]");
    assert!(rig.shell.side().is_none());
    rig.key("escape");
    rig.click("More");
    rig.click("Workshop");
    assert!(rig.shell.side().is_some());
}

#[test]
fn with_no_room_it_lies_over_the_game_until_escape() {
    let mut rig = open("");
    rig.send(Event::Room(false));
    assert!(rig.shell.side().is_none());
    assert_ne!(rig.game_rgb(128, 220), RED);
    rig.click("Maps");
    assert_eq!(presses_and_clicks(&mut rig).to_string(), "[0, 0]");
    rig.key("escape");
    assert_eq!((rig.game_rgb(128, 220), rig.shell.place()), (RED, Place::Game));
}
