//! The rules panel where there is room for it beside the game.

use cartwheel_core::pad::PadButton;
use cartwheel_shell::{Event, MouseButton, Picture, Place};

use crate::desk::MemoryDesk;
use crate::rig::Rig;

fn roomy(mut rig: Rig) -> Rig {
    rig.send(Event::Room(true));
    rig
}

#[test]
fn the_whole_picture_stays_in_view_and_tab_moves_the_keys() {
    let mut rig = roomy(Rig::probe());
    rig.keys("tab down right");
    let own = Picture::of(rig.shell.game().unwrap().screen());
    assert!(*rig.shell.picture() == own && rig.shell.side().is_some());
    let x = rig.x();
    rig.tick(10);
    assert_eq!((rig.x(), rig.get("presses")), (x, "".into()));

    rig.keys("tab left");
    assert_eq!(
        (rig.x(), rig.get("presses"), rig.get("speed")),
        (x + 8, "left1".into(), "2".into())
    );
    assert!(rig.shell.side().is_some());
    rig.keys("tab escape");
    assert!(rig.shell.side().is_none() && rig.shell.place() == Place::Game);
}

#[test]
fn one_hand_plays_tetris_while_the_other_drags_its_width() {
    let mut rig = roomy(Rig::shipped(MemoryDesk::default(), "tetris"));
    rig.keys("enter tab");
    let (x, y) = rig.find("Width");
    rig.send(Event::MouseAt(x, y));
    rig.send(Event::Mouse { button: MouseButton::Left, down: true });
    rig.sees("Press a button to play on");
    rig.keys("left");
    for (step, width) in [(1, "11"), (2, "12"), (3, "13")] {
        rig.send(Event::MouseAt(x + 15 * step, y));
        rig.keys("space");
        assert_eq!([rig.get("width"), rig.get("pieces")], [width.into(), step.to_string()]);
    }
    rig.send(Event::Mouse { button: MouseButton::Left, down: false });
    rig.click("Undo");
    assert_eq!([rig.get("width"), rig.get("pieces")], ["10", "3"]);
}

#[test]
fn clicks_on_the_panel_never_reach_the_game() {
    let mut rig = roomy(Rig::probe());
    rig.keys("tab tab");
    rig.click("Wrap");
    assert_eq!([rig.get("wrap"), rig.get("presses")], ["true", ""]);
    rig.click_at((100, 100));
    assert_eq!(rig.get("presses"), "mouse_left1");
}

#[test]
fn it_lies_over_the_game_for_a_pad_alone_or_when_the_room_goes() {
    let mut rig = roomy(Rig::probe());
    rig.pad(0, &[PadButton::Start, PadButton::Down, PadButton::Down, PadButton::South]);
    assert!(rig.shell.place() == Place::Rules && rig.shell.side().is_none());

    let mut rig = roomy(Rig::probe());
    rig.keys("tab tab");
    rig.send(Event::Room(false));
    assert!(rig.shell.place() == Place::Rules && rig.shell.side().is_none());
}
