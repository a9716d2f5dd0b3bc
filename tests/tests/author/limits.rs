//! Each of a cart's limits, tried under a cap on memory and processor time.

#![cfg(target_os = "linux")]

use std::process::Command;

use cartwheel_formats::art::encode_png;
use cartwheel_tests::{Desk, Ran};

use crate::zips::zip;

/// Runs one frame of a cart with 1 GB of address space and this many seconds.
fn capped(desk: &Desk, cart: &str, seconds: u32) -> Ran {
    let script = format!(
        "ulimit -v 1000000; ulimit -t {seconds}; exec \"$0\" run {cart} --headless --frames 1"
    );
    let mut shell = Command::new("sh");
    Ran::of(shell.args(["-c", &script]).arg(cartwheel_tests::console()).current_dir(desk.path("")))
}

#[test]
fn a_frame_that_passes_a_limit_is_stopped_with_the_cause() {
    let bodies = [
        ("while true do end", "main.lua:2: over the time limit of 1 s"),
        ("('a'):rep(99):find(('a-'):rep(30) .. 'b')", "main.lua:2: over the time limit of 1 s"),
        ("local t = {} while true do t[#t + 1] = {} end", "keeps growing"),
        ("local s = 'x' while true do s = s .. s end", "main.lua:2: out of memory"),
        ("for i = 1, 1e9 do _G[i] = coroutine.wrap(print) end", "keeps growing"),
        ("local s = ('x'):rep(1e6) while true do print(s) end", "main.lua:2: over the time limit"),
        ("save.write('a', ('x'):rep(1 << 24))", "1 MiB"),
        ("local t = { 1 } for _ = 1, 60 do t = { t, t } end save.write('a', t)", "1 MiB"),
        ("local t = {} for _ = 1, 65 do t = { t } end save.write('a', t)", "64"),
        ("gfx.new_image(4097, 1)", "4096"),
        ("for _ = 1, 1000 do gfx.new_image(4096, 4096) end", "main.lua:2: gfx.new_image"),
    ];
    for (body, message) in bodies {
        let desk = Desk::with(&[("main.lua", &format!("function _update()\n{body}\nend"))]);
        capped(&desk, "main.lua", 4).fails(1, "main.lua:2: ").fails(1, message);
    }
}

#[test]
fn endless_loading_is_stopped() {
    let desk = Desk::with(&[("main.lua", "function _init()\nwhile true do end\nend")]);
    capped(&desk, "main.lua", 8).fails(1, "main.lua:2: over the time limit of 5 s");
}

#[test]
fn a_picture_that_is_too_large_is_refused_from_its_header() {
    let desk = Desk::with(&[("cart/main.lua", "gfx.image('a.png')")]);
    let mut png = encode_png(1, 1, &[0; 4]);
    png[16..24].copy_from_slice([60_000u32.to_be_bytes(); 2].as_flattened());
    let mut checksum = flate2::Crc::new();
    checksum.update(&png[12..29]);
    png[29..33].copy_from_slice(&checksum.sum().to_be_bytes());
    desk.write("cart/a.png", png);
    capped(&desk, "./cart", 4).fails(1, "a.png").fails(1, "4096");
}

#[test]
fn a_folder_or_pack_that_is_too_large_is_refused() {
    let desk = Desk::with(&[("cart/main.lua", "function _draw() end")]);
    std::fs::File::create(desk.path("cart/a.png")).unwrap().set_len(4 << 30).unwrap();
    capped(&desk, "./cart", 4).fails(1, "a.png: with this file the cart is larger than 64 MiB");
    desk.write("a.cart", zip(&[("main.lua", b""), ("a.png", &vec![0; 65 << 20])]));
    capped(&desk, "a.cart", 4).fails(1, "more than 64 MiB");
}

#[test]
fn a_toml_file_is_read_up_to_its_limit_and_refused_past_it() {
    let desk = Desk::with(&[("cart/main.lua", "print(rules.r100000) function _draw() end")]);
    let rules: String = (0..700_000).map(|n| format!("r{n:06} = 12345\n")).collect();
    desk.write("cart/rules.toml", &rules[..2 << 20]);
    assert_eq!(capped(&desk, "./cart", 20).ok().out, "12345\n");
    desk.write("cart/rules.toml", rules);
    capped(&desk, "./cart", 4).fails(1, "rules.toml: a TOML file may hold 2 MiB");
}

#[test]
fn what_other_tools_keep_in_the_folder_does_not_count() {
    let desk = Desk::with(&[
        ("cart/main.lua", "function _draw() end"),
        ("cart/web/node_modules/a.png", ""),
        ("cart/out/CACHEDIR.TAG", "Signature: 8a477f597d28d172789f06886806bc55"),
    ]);
    for path in ["cart/web/node_modules/a.png", "cart/out/a.png"] {
        std::fs::File::create(desk.path(path)).unwrap().set_len(1 << 30).unwrap();
    }
    capped(&desk, "./cart", 4).ok();
}

#[test]
fn a_linked_folder_loads_if_it_is_inside_the_cart_and_is_named_if_not() {
    let desk = Desk::with(&[
        ("cart/main.lua", "print((require 'lib.name')) function _draw() end"),
        ("cart/vendor/v2/name.lua", "return 'inside'"),
        ("private/name.lua", "return 'outside'"),
    ]);
    let links = [
        ("cart/lib", "vendor/v2"),
        ("cart/away", "../private"),
        ("cart/vendor/v2/up", "../.."),
        ("cart/vendor/v2/again", "../../lib"),
    ];
    for (link, target) in links {
        std::os::unix::fs::symlink(target, desk.path(link)).unwrap();
    }
    assert_eq!(capped(&desk, "./cart", 4).ok().out, "inside\n");
    for code in ["require 'away.name'", "gfx.image 'away/a.png'"] {
        desk.write("cart/main.lua", code);
        capped(&desk, "./cart", 4).fails(1, "\"away\" is a link to a folder outside the cart");
    }
}
