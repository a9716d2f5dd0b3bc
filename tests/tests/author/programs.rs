//! Exported programs: which system they are for, and what they carry. `window/wine.rs` runs those for
//! Windows.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use cartwheel_core::CONSOLE_VERSION;
use cartwheel_shell::Picture;
use cartwheel_tests::{Desk, Ran, console};

use crate::share::program;

const GAME: [(&str, &str); 3] = [
    ("game/main.lua", "function _draw() end"),
    ("game/cart.toml", "id = 'cat & mouse'\ntitle = 'Cat & <Mouse>'"),
    ("game/LICENSE", "Do as you like with this game."),
];

/// What `export` needs to see in a file to take it for a console.
fn console_for(magic: &[u8], version: &str) -> Vec<u8> {
    [magic, format!("code\0This is Cartwheel {version}\0more").as_bytes()].concat()
}

fn mac_console() -> Vec<u8> {
    console_for(&[0xcf, 0xfa, 0xed, 0xfe], CONSOLE_VERSION)
}

#[test]
fn a_name_for_a_system_with_no_console_is_refused_with_the_way_to_get_one() {
    let desk = Desk::with(&GAME);
    for (name, system) in [("a.exe", "Windows"), ("a.EXE", "Windows"), ("a.app/", "macOS")] {
        let ran = desk.run(&format!("export game -o {name}")).fails(1, "--player FILE");
        assert!(ran.err.contains(&format!("archive of Cartwheel {CONSOLE_VERSION} for {system}")));
        assert!(!desk.path(name).exists());
    }
    desk.run("export game -o a.apk").fails(1, "cannot write a .apk");
}

#[test]
fn a_player_must_be_a_console_of_this_version_for_the_system_that_is_named() {
    let desk = Desk::with(&GAME);
    desk.run("export game -o exported").ok();
    desk.write("mac", mac_console());
    desk.write("old", console_for(b"\x7fELF", "0.1.0"));
    desk.write("cut.exe", console_for(b"MZ", CONSOLE_VERSION));
    for (args, message) in [
        ("-o a --player none", "none: "),
        ("-o a --player game", "game: this is not the program"),
        ("-o a --player game/main.lua", "main.lua: this is not the program"),
        ("-o a --player old", "old: this is not the program"),
        ("-o a --player exported", "exported: this is an exported game"),
        ("-o a --player cut.exe", "cut.exe: no game can be put in this console"),
        ("-o a.exe --player mac", "mac: this is for macOS, but the name asks for Windows"),
        ("-o a.html --player mac", "a page needs no --player"),
    ] {
        desk.run(&format!("export game {args}")).fails(1, message);
    }
    assert!(["a", "a.exe", "a.html"].iter().all(|name| !desk.path(name).exists()));
}

#[test]
fn an_app_is_made_from_the_console_in_players_and_has_the_games_title_and_icon() {
    let desk = Desk::with(&GAME);
    let cover = Picture { width: 64, height: 56, rgba: [9, 99, 199, 255].repeat(64 * 56) };
    desk.write("game/cover.png", cover.to_png());
    desk.write("release/players/README", "not a console");
    desk.write("release/players/whatever", mac_console());
    // A copy that another test's child process still had open could not be run.
    assert!(
        Command::new("cp").arg(console()).arg(desk.path("release")).status().unwrap().success()
    );
    let mut export = Command::new(desk.path("release/console"));
    export.args(["export", "game", "-o", "Cat.app"]).current_dir(desk.path(""));
    Ran::of(export.env("CARTWHEEL_HOME", desk.path("home"))).ok();

    assert_eq!(desk.read("Cat.app/Contents/MacOS/game"), mac_console());
    let mode = fs::metadata(desk.path("Cat.app/Contents/MacOS/game")).unwrap().permissions().mode();
    assert_eq!(mode & 0o100, 0o100);
    let list = String::from_utf8(desk.read("Cat.app/Contents/Info.plist")).unwrap();
    assert!(list.contains("<string>Cat &#38; &#60;Mouse&#62;</string>"), "{list}");
    assert!(list.contains("<string>games.cartwheel.cat---mouse</string>"), "{list}");

    let icns = desk.read("Cat.app/Contents/Resources/game.icns");
    let length = |at: usize| u32::from_be_bytes(icns[at + 4..at + 8].try_into().unwrap()) as usize;
    assert_eq!((&icns[..4], length(0), &icns[8..12]), (&b"icns"[..], icns.len(), &b"ic07"[..]));
    let icon = Picture::from_png(&icns[16..8 + length(8)]).unwrap();
    assert_eq!((icon.width, icon.height, icon.rgb(64, 64)), (128, 128, 0x0963c7));
}

#[test]
fn an_app_replaces_an_earlier_export_and_no_other_folder() {
    let desk = Desk::with(&GAME);
    desk.write("mac", mac_console());
    desk.run("export game -o cat-1.0 --player mac").ok();
    desk.write("cat-1.0.app/Contents/_CodeSignature/CodeResources", "of the earlier game");
    desk.run("export game -o cat-1.0.app/ --player mac").ok();
    assert!(!desk.path("cat-1.0.app/Contents/_CodeSignature").exists());

    desk.write("Other.app/Contents/Info.plist", "another's");
    desk.run("export game -o Other.app --player mac").fails(1, "is not an exported game");
    assert_eq!(desk.read("Other.app/Contents/Info.plist"), b"another's");
}

#[test]
fn a_program_carries_its_own_licence_and_those_of_all_that_is_in_it() {
    let desk = Desk::with(&GAME);
    desk.run("export game -o cat").ok();
    let text = Ran::of(&mut program(&desk, "cat", "--licences")).ok().out;
    for words in ["Do as you like", "PUC-Rio", "SDL_GameControllerDB", "miniquad v", "serde v"] {
        assert!(text.contains(words), "no {words}");
    }
    assert!(!text.contains("proptest"), "only tests use that");
}

#[test]
fn a_built_in_rust_game_exports_for_any_system_and_another_only_for_this_one() {
    let desk = Desk::new();
    desk.write("mac", mac_console());
    desk.run("export gomoku -o five.app --player mac").ok();
    desk.run("export gomoku -o five").ok();
    let mut five = program(&desk, "five", "--headless --frames 30 --screenshot exported.png");
    Ran::of(five.env("PATH", "").env_remove("CARGO")).ok();
    desk.run("run gomoku --headless --frames 30 --screenshot built-in.png").ok();
    assert!(desk.read("exported.png") == desk.read("built-in.png"));

    desk.run("new native --rust").ok();
    desk.run("export ./native -o a.app --player mac")
        .fails(1, "only with the console that builds it");
}
