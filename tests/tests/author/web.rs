//! What `cartwheel export` and `cartwheel site` put in a page. `host/web/tests` plays the pages.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use cartwheel_formats::pack;
use cartwheel_sdk::protocol::wire;
use cartwheel_tests::Desk;
use flate2::read::GzDecoder;
use serde_bytes::ByteBuf;

const CODE: &str = "function _draw() end";

/// The carts' files in a page, by path.
fn held(page: &[u8]) -> BTreeMap<String, ByteBuf> {
    let (_, element) = std::str::from_utf8(page).unwrap().split_once("id=\"files\"").unwrap();
    let text = element.split(['>', '<']).nth(1).unwrap();
    let mut bytes = Vec::new();
    let gzipped = BASE64_STANDARD.decode(text.trim()).unwrap();
    GzDecoder::new(&gzipped[..]).read_to_end(&mut bytes).unwrap();
    let files: Vec<(String, ByteBuf)> = wire::decode(&bytes).unwrap();
    files.into_iter().filter(|(path, _)| path != "player/build").collect()
}

#[test]
fn a_page_holds_and_lists_only_what_the_game_needs_and_its_licence() {
    let desk = Desk::with(&[
        ("game/main.lua", CODE),
        ("game/art/LICENSE.txt", "CC0"),
        ("game/notes/to do.txt", "private"),
        ("game/tests/play.lua", "-- the solution"),
        ("game/.env", "secret"),
    ]);
    let out = desk.run("export ./game -o out/game.HTML").ok().out;
    let listed: Vec<_> = out.lines().skip(1).collect();
    assert_eq!(listed, ["  art/LICENSE.txt", "  cart.toml", "  main.lua"]);
    let page = desk.read("out/game.HTML");
    let files = held(&page);
    assert_eq!(
        Vec::from_iter(files.keys()),
        ["game/art/LICENSE.txt", "game/cart.toml", "game/main.lua"]
    );
    assert_eq!(files["game/main.lua"][..], *CODE.as_bytes());
    let text = String::from_utf8(page).unwrap();
    assert!(text.contains("<title>game</title>") && text.contains("Lua.org, PUC-Rio"));
}

#[test]
fn a_zip_has_the_same_page_at_its_top() {
    let desk = Desk::with(&[("game.lua", CODE)]);
    desk.run("export game.lua -o game.html").ok();
    desk.run("export game.lua -o game.zip").ok();
    let mut zip = zip::ZipArchive::new(Cursor::new(desk.read("game.zip"))).unwrap();
    let mut page = Vec::new();
    zip.by_name("index.html").unwrap().read_to_end(&mut page).unwrap();
    assert!(zip.len() == 1 && page == desk.read("game.html"));
}

#[test]
fn a_page_replaces_only_an_earlier_page() {
    let desk = Desk::with(&[("game.lua", CODE), ("blog/index.html", "<p>Mine")]);
    desk.run("pack game.lua -o pack.zip").ok();
    for command in ["export game.lua -o a.html", "export game.lua -o a.zip", "site -o site"] {
        desk.run(command).ok();
        desk.run(command).ok();
    }
    for command in
        ["export game.lua -o blog/index.html", "site -o blog", "export game.lua -o pack.zip"]
    {
        desk.run(command).fails(1, "this file exists, and is not");
    }
    desk.run("pack game.lua -o a.zip").fails(1, "is not a pack");
    desk.run("site -o game.lua").fails(1, "cannot be written");
    assert_eq!(desk.read("blog/index.html"), b"<p>Mine");
    desk.run("site -o blog --force").ok();
}

#[test]
fn a_cart_that_a_page_could_not_play_is_refused_with_the_reason() {
    let desk = Desk::with(&[("broken.lua", "\nlocal x = = 1")]);
    desk.run("new native --rust").ok();
    for command in ["export -o out/index.html", "export -o out/game.zip", "site -o out"] {
        desk.run(&format!("{command} ./native")).fails(1, "a page cannot hold this Rust cart");
        desk.run(&format!("{command} broken.lua")).fails(1, "broken.lua:2:");
    }
    assert!(!desk.path("out").exists() && !desk.path("native/target").exists());
}

#[test]
fn a_shipped_rust_game_is_exported_with_its_source_and_no_tools() {
    let desk = Desk::new();
    desk.run("export connect-four -o game.html").ok();
    let files = held(&desk.read("game.html"));
    assert!(files.contains_key("game/rules.toml") && files.contains_key("game/art/logo.png"));
    assert!(files.contains_key("shipped/connect-four/src/lib.rs"));
    assert!(!files.keys().any(|path| path.ends_with(".py") || path.contains("/tests/")));
}

#[test]
fn a_site_has_every_built_in_game_and_only_the_carts_that_are_named() {
    let desk = Desk::with(&[
        ("one.lua", CODE),
        ("two/main.lua", CODE),
        ("two/cart.toml", "id = '../two'"),
        ("carts/unnamed.lua", CODE),
        ("home/carts/private.lua", CODE),
        ("twin/one.lua", CODE),
    ]);
    desk.run("site -o site one.lua ./two snake").ok();
    let files = held(&desk.read("site/index.html"));
    for cart in cartwheel::shipped::carts() {
        assert!(files.contains_key(&format!("shipped/{}/cart.toml", cart.id)), "{}", cart.id);
    }
    let packs: Vec<_> = files.keys().filter(|path| !path.starts_with("shipped/")).collect();
    assert_eq!(packs, ["carts/+2e++2e++2f+two.cart", "carts/one.cart"]);
    let one = pack::read(Cursor::new(&files["carts/one.cart"][..])).unwrap();
    assert_eq!(**one.get("main.lua").unwrap(), *CODE.as_bytes());
    desk.run("site -o site one.lua twin/one.lua").fails(1, "has the id \"one\" too");
}

#[test]
fn a_site_has_the_manual_and_does_not_write_it_over_other_files() {
    let desk = Desk::with(&[("blog/manual/manual.css", "mine")]);
    desk.run("site -o blog").fails(1, "is not a manual that the console wrote");
    assert_eq!(desk.read("blog/manual/manual.css"), b"mine");
    assert!(!desk.path("blog/index.html").exists());

    desk.run("site -o site").ok();
    desk.run("site -o site").ok();
    let page = String::from_utf8(desk.read("site/manual/api/shapes.html")).unwrap();
    assert!(page.contains(r#"<a href="../api.html" aria-current="page">"#));
    assert!(page.contains(r#"href="../../index.html#example=gfx.circle&amp;from=sample&amp;"#));
    desk.write("site/manual/tutorial.html", "<p>Mine");
    desk.run("site -o site").fails(1, "tutorial.html: this file exists, and is not");
}
