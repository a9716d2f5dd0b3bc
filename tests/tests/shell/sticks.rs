//! Pads' sticks and motors.

use cartwheel_core::pad::{PadButton, PadEvent, Rumble};
use cartwheel_sdk::{Side, Stick};
use cartwheel_shell::Event;

use crate::desk::MemoryDesk;
use crate::rig::Rig;

const CART: &str = r#"
function _draw() end
function _inspect()
  return { first = table.concat({ input.stick() }, " "), second = table.concat({ input.stick(2) }, " ") }
end"#;

fn rig() -> Rig {
    let mut rig = Rig::on(MemoryDesk::with(&[("carts/probe/main.lua", CART)]));
    rig.plug(0);
    rig.plug(1);
    rig
}

/// The frames that a pad is told to shake for, at each time that it is told.
fn orders(rig: &mut Rig, pad: usize, frames: u32) -> Vec<u32> {
    let mut orders = Vec::new();
    for _ in 0..frames {
        orders.extend(rig.shell.take_rumbles()[pad].map(|rumble| rumble.frames));
        rig.tick(1);
    }
    orders
}

#[test]
fn any_pads_stick_steers_one_player_and_each_steers_its_own_of_several() {
    let mut rig = rig();
    rig.send(Event::Pad(PadEvent::Stick { pad: 1, side: Side::Left, stick: Stick(25, -50) }));
    assert_eq!([rig.get("first"), rig.get("second")], ["0.25 -0.5", "0.0 0.0"]);
    rig.eval("input.players(2)");
    assert_eq!([rig.get("first"), rig.get("second")], ["0.0 0.0", "0.25 -0.5"]);
}

#[test]
fn only_the_pad_in_hand_shakes() {
    let mut rig = rig();
    rig.pad(1, &[PadButton::South]);
    rig.eval("input.rumble(0.5, 10)");
    assert_eq!(
        rig.shell.take_rumbles(),
        [None, Some(Rumble { strength: 0.5, frames: 10 }), None, None]
    );
    rig.keys("z");
    rig.eval("input.rumble(0.5, 10)");
    assert_eq!(rig.shell.take_rumbles(), [None; 4]);
}

#[test]
fn a_long_rumble_is_renewed_and_stops_with_the_game_and_a_rewind_does_not_repeat_it() {
    let mut rig = rig();
    rig.eval("input.players(2)");
    rig.eval("input.rumble(1, 100, 2)");
    assert_eq!(orders(&mut rig, 1, 120), [60, 60, 60, 30]);
    rig.eval("input.rumble(1, 9999, 2)");
    rig.keys("escape");
    assert_eq!(orders(&mut rig, 1, 40), [0]);
    rig.keys("escape");
    rig.hold("backspace");
    assert_eq!(orders(&mut rig, 1, 150), [0; 0]);
}
