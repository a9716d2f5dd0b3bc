//! Size, full screen and drawing.

use std::process::Command;

use cartwheel_tests::{Desk, Display, Running, eventually};

use crate::{Console, PROBE, RED, WHITE, display};

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_window_opens_at_three_times_and_scales_by_whole_numbers() {
    let console = Console::probe(display());
    console.has_size((768, 672));
    console.shows(2, 2, WHITE);
    console.shows(3, 3, RED);

    console.display.run(&format!("xdotool windowsize {} 700 500", console.window));
    // Twice the size is 512 by 448, which leaves borders of 94 and 26.
    for (x, y, rgb) in
        [(93, 100, 0), (94, 26, WHITE), (96, 26, RED), (605, 473, RED), (605, 474, 0)]
    {
        console.shows(x, y, rgb);
    }
    console.display.run(&format!("xdotool mousemove --window {} 115 67 click 1", console.window));
    assert!(console.process.prints("mouse_left pressed").ends_with("\t10\t20\t0"));
    console.process.says("no sound card");
    assert_eq!(console.process.err().len(), 1);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_small_change_is_drawn_in_its_place_and_leaves_the_rest() {
    let console = Console::probe(display());
    for (x, y) in [(255, 223), (9, 200), (100, 5), (7, 7), (200, 100)] {
        console.desk.write("main.lua", PROBE.replace("pixel(0, 0,", &format!("pixel({x}, {y},")));
        console.shows(x * 3, y * 3, WHITE);
        console.shows(x * 3 + 2, y * 3 + 2, WHITE);
    }
    for (x, y) in [(0, 0), (21, 21), (300, 15), (400, 300)] {
        console.shows(x, y, RED);
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_picture_that_never_changes_is_shown_and_a_busy_window_quits() {
    for cart in
        ["gfx.clear(6)", "gfx.clear(6) gfx.rect_fill(0, 9, 256, 224, sys.frame())"].repeat(3)
    {
        let desk = Desk::with(&[("main.lua", &format!("function _draw() {cart} end"))]);
        let mut console = Console::open(display(), desk, &["run", "main.lua"]);
        console.shows(0, 0, RED);
        assert_eq!(console.process.interrupt(), Some(0));
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn on_a_small_screen_the_window_opens_at_what_fits() {
    Console::probe(Display::new(800, 600)).has_size((512, 448));
}

#[test]
#[ignore = "needs Xvfb, xdotool and openbox"]
fn f11_goes_to_full_screen_and_back_and_closing_the_window_quits() {
    let display = display();
    let desk = Desk::with(&[("main.lua", PROBE)]);
    let mut openbox = Command::new("openbox");
    openbox.args(["--sm-disable", "--startup", "echo managing"]).env("HOME", desk.path("home"));
    let manager = Running::start(display.attach(&mut openbox));
    manager.prints("managing");
    let mut console = Console::open(display, desk, &["run", "main.lua"]);
    console.process.prints("ready");
    console.display.run("xdotool key F11");
    console.has_size((1280, 960));
    console.shows(128, 32, WHITE);
    console.display.run("xdotool key F11");
    console.has_size((768, 672));
    console.display.run("xdotool key alt+F4");
    let status = eventually(|| console.process.child.try_wait().unwrap());
    assert_eq!(status.and_then(|status| status.code()), Some(0));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_crt_filter_darkens_every_third_row() {
    let console = Console::probe(display());
    console.display.run("xdotool key Escape Up Up Up Return Up Up Up Return Escape Escape");
    let red = |y| console.display.rgb(console.window, 384, y).unwrap() >> 16;
    assert!(eventually(|| (red(330) > 0xe0 && red(332) < 0xb0).then_some(())).is_some());
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn an_endless_loop_leaves_the_window_alive_and_a_fix_resumes() {
    let console = Console::probe(display());
    console.desk.write("main.lua", PROBE.replace("gfx.clear(6)", "while true do end"));
    console.process.says("main.lua:11:");
    console.shows(384, 30, 0x9c2140);
    console.desk.write("main.lua", PROBE);
    console.shows(384, 30, RED);
    assert_eq!(console.process.out(), ["ready"]);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_window_widens_for_the_rules_panel_and_narrows_again() {
    let console = Console::probe(display());
    console.display.run("xdotool key Tab");
    console.has_size((1272, 672));
    for (x, y, rgb) in [(0, 0, WHITE), (767, 671, RED), (384, 336, RED)] {
        console.shows(x, y, rgb);
    }
    console.display.run("xdotool key Escape");
    console.has_size((768, 672));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn edit_opens_the_workshop_and_a_stroke_reaches_the_file_and_the_game() {
    let cart = "local art = gfx.image('art.png', { cell = 16 }) print('ready') \
                function _draw() gfx.clear(6) gfx.blit(art, 0, 0) end";
    let desk = Desk::with(&[("game/main.lua", cart)]);
    let blank = cartwheel_formats::art::encode_png(48, 32, &[0; 48 * 32 * 4]);
    desk.write("game/art.png", &blank);
    let console = Console::open(Display::new(1600, 900), desk, &["edit", "game"]);
    console.has_size((1536, 672));
    // The picture is at the left once the window has drawn the workshop beside it.
    console.shows(1, 1, RED);
    // The sheet's first pixel is here in the sprite editor.
    let (x, y) = ((256 + 38) * 3, 40 * 3);
    console.display.run(&format!("xdotool mousemove --window {} {x} {y} click 1", console.window));
    console.shows(1, 1, WHITE);
    assert!(console.desk.read("game/art.png") != blank);
    console.display.run("xdotool key ctrl+z");
    console.shows(1, 1, RED);
    assert!(console.desk.read("game/art.png") == blank);
    console.display.run("xdotool key F12");
    console.has_size((768, 672));
}
