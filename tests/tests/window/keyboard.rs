//! Focus and keyboard layouts.

use cartwheel_tests::{Desk, Display};

use crate::{Console, display};

fn display_with(layout: &str) -> Display {
    let display = display();
    // Xvfb takes its layout from the device that last typed.
    display.run("xdotool key Shift_L");
    display.run(&format!("setxkbmap {layout}"));
    display
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn no_quick_tap_is_lost_and_a_key_let_go_elsewhere_is_up() {
    let console = Console::probe(display());
    console.display.run("xdotool key --delay 0 --repeat 20 z");
    console.display.run("xdotool keydown Left");
    console.process.prints("left pressed");
    assert_eq!(
        console.process.out().iter().filter(|line| line.starts_with("a pressed")).count(),
        20
    );

    console
        .display
        .run(&format!("xdotool mousemove 1200 900 windowfocus {}", console.display.root()));
    console.process.prints("left released");
    console.display.run("xdotool keyup Left");
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap"]
fn on_azerty_and_russian_keyboards_keys_go_by_their_place() {
    // These X11 key codes are where a US keyboard has W, Z and I.
    let w = 25;
    let z = 52;
    let i = 31;
    for (layout, z_label, i_label) in [("fr", "W", "I"), ("ru", "Я", "Ш")] {
        let console = Console::probe(display_with(layout));
        console.display.run(&format!("xdotool key {w} {z}"));
        console.process.prints("up released");
        console.process.prints(&format!("a pressed\t{z_label}\t"));
        console.display.run(&format!("xdotool key F1 Down Down Down Return {i} F1 {i}"));
        console.process.prints(&format!("down pressed\t{i_label}\t"));
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap"]
fn dead_keys_and_alt_gr_type_what_they_do_elsewhere() {
    let cart = "typed = '' input.text_mode(true) print('ready') function _draw() end \
                function _update() typed = typed .. input.text() print(typed) end";
    let desk = Desk::with(&[("main.lua", cart)]);
    let console = Console::open(display_with("fr"), desk, &["run", "main.lua"]);
    console.process.prints("ready");
    // By X11's codes: 34 is the dead ^, and with Shift the dead ¨. 26 is E, 65 Space, 50 Shift and
    // 108 AltGr.
    console.display.run("xdotool key 34 26 50+34 50+26 34 65 108+26 26");
    console.process.prints("êË^€e");
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap"]
fn a_key_that_the_layout_makes_an_arrow_is_one_until_it_is_let_go() {
    let console = Console::probe(display());
    // The layout is changed while the console runs. On Neo, 94 turns the key where a US keyboard has S
    // into Left.
    console.display.run("xdotool key Shift_L");
    console.display.run("setxkbmap de neo");
    console.display.run("xdotool keydown 94 keydown 39 keyup 94 keyup 39 key 39");
    console.process.prints("down released");
    let lines = console.process.out();
    let mut seen: Vec<_> = lines.iter().filter_map(|line| line.split('\t').next()).collect();
    seen.sort();
    assert_eq!(seen, ["down pressed", "down released", "left pressed", "left released", "ready"]);
}
