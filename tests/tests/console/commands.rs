//! Exit statuses, the two output streams, and how a cart is named.

use cartwheel_tests::{Desk, Ran};

use crate::walker;

const COUNTER: &str = "function _update() print(sys.frame(), math.random(1000000)) end";

#[test]
fn wrong_usage_exits_2_and_says_what_is_right() {
    let desk = walker();
    for (args, message) in [
        ("run", "CART"),
        ("frobnicate", "frobnicate"),
        ("run walker --headless", "--frames"),
        ("run walker --frames 1", "--headless"),
        ("run walker --headless --frames 1 --watch", "cannot be used with"),
        ("run walker --headless --frames many", "many"),
        ("run walker --headless --frames 1 --set speed", "RULE=VALUE"),
        ("run walker --headless --frames 1 --set sped=2", "did you mean \"speed\""),
        ("run walker --headless --frames 1 --set speed=10", "at most 9"),
        ("run walker --headless --frames 1 --preset slow", "default, fast"),
    ] {
        assert_eq!(desk.run(args).fails(2, message).out, "");
    }
}

#[test]
fn with_no_display_the_window_exits_1_and_points_to_headless() {
    Desk::new().run("").fails(1, "--headless");
    Desk::new().run("run snake").fails(1, "--headless");
}

#[test]
fn a_missing_cart_exits_1_and_offers_a_near_name() {
    Desk::new().run("run snak --headless --frames 1").fails(1, "did you mean \"snake\"");
    Desk::new().run("run ./nowhere --headless --frames 1").fails(1, "./nowhere: no such file");
}

#[test]
fn frames_run_with_seed_0_unless_told() {
    let desk = Desk::with(&[("count.lua", COUNTER)]);
    let run =
        |flags: &str| desk.run(&format!("run count.lua --headless --frames 3 {flags}")).ok().out;
    let frames: Vec<_> = run("").lines().map(|line| line[..1].to_owned()).collect();
    assert_eq!(frames, ["0", "1", "2"]);
    assert_eq!(run(""), run("--seed 0"));
    assert_ne!(run(""), run("--seed 1"));
}

#[test]
fn a_fault_exits_1_with_file_and_line_and_the_screenshot_is_of_the_last_good_frame() {
    let code = "function _draw()\n gfx.palette(1, 0x102030 + sys.frame())\n gfx.clear(1)\n \
                assert(sys.frame() < 4, 'boom')\nend";
    let desk = Desk::with(&[("main.lua", code)]);
    let ran = desk.run("run . --headless --frames 9 --screenshot shots/last.png").fails(1, "boom");
    assert!(ran.err.starts_with("main.lua:4: boom"), "{ran:?}");
    let shot = image::load_from_memory(&desk.read("shots/last.png")).unwrap().into_rgb8();
    assert_eq!((shot.dimensions(), shot.get_pixel(9, 9).0), ((256, 224), [0x10, 0x20, 0x33]));
}

#[test]
fn the_wav_lasts_as_long_as_the_frames() {
    let desk = Desk::with(&[(
        "main.lua",
        "function _init() audio.tone(440, 30) end function _draw() end",
    )]);
    desk.run("run . --headless --frames 120 --wav out.wav --gif out.gif").ok();
    let mut wav = hound::WavReader::open(desk.path("out.wav")).unwrap();
    assert_eq!((wav.spec().bits_per_sample, wav.duration()), (16, wav.spec().sample_rate * 2));
    assert!(wav.samples::<i16>().any(|sample| sample.unwrap() > 1000));
    assert!(desk.read("out.gif").starts_with(b"GIF89a"));
}

#[test]
fn a_file_that_cannot_be_written_is_named() {
    let desk = walker();
    for flag in ["--screenshot", "--wav", "--gif", "--record"] {
        let args = format!("run walker --headless --frames 1 {flag} walker/main.lua/out");
        desk.run(&args).fails(1, "walker/main.lua/out: cannot be written");
    }
}

#[test]
fn a_carts_text_sends_no_control_codes_to_the_terminal() {
    let desk = Desk::with(&[
        ("carts/loud/main.lua", r#"print("\27[2Ja\u{9b}\7") error("\27]0;title\7")"#),
        ("carts/loud/cart.toml", r#"title = "\u001b[31mRed""#),
        ("carts/loud/tests/t.lua", r#"test("\27[1m", function() error("\27[1m") end)"#),
    ]);
    for args in ["run loud --headless --frames 1", "list", "test loud", "check loud"] {
        let Ran { out, err, .. } = desk.run(args);
        let text = out + &err;
        assert!(text.contains("\\u{1b}"), "{args}: {text}");
        assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{args}: {text:?}");
    }
}

#[test]
fn the_list_shows_a_broken_cart_with_its_error_and_harms_no_other() {
    let desk = Desk::with(&[
        ("carts/bad/main.lua", COUNTER),
        ("carts/bad/cart.toml", "id = \"bad\"\ntitle = oops"),
        ("home/carts/mine.lua", COUNTER),
    ]);
    let out = desk.run("list").ok().out;
    let line =
        |id| out.lines().find(|line| line.starts_with(id)).unwrap_or_else(|| panic!("{out}"));
    assert!(line("bad ").contains("cart.toml:2: "));
    assert!(line("snake ").contains("Snake") && !line("mine ").contains("broken"));
}

#[cfg(unix)]
#[test]
fn a_link_out_of_the_cart_is_not_followed() {
    let desk = Desk::with(&[
        ("cart/main.lua", "require 'a.secret'"),
        ("outside/secret.lua", "print('out')"),
    ]);
    std::os::unix::fs::symlink(desk.path("outside"), desk.path("cart/a")).unwrap();
    assert_eq!(desk.run("run cart --headless --frames 1").fails(1, "main.lua:1: ").out, "");
    std::os::unix::fs::symlink(desk.path("outside/secret.lua"), desk.path("cart/b.lua")).unwrap();
    desk.run("run cart --headless --frames 1").fails(1, "b.lua: this is a link to a file outside");
}
