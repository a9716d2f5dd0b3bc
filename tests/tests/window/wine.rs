//! The Windows build under Wine. `.ci/check-wine` prepares Wine, and names the program in
//! `CARTWHEEL_WINDOWS`.

use std::process::Command;

use cartwheel_tests::{Desk, Display, Ran, Running, drop_uri, eventually, repository};

use crate::{Console, PROBE, RED, WHITE, display};

fn windows_console() -> String {
    std::env::var("CARTWHEEL_WINDOWS").expect("run .ci/check-wine")
}

fn wine(desk: &Desk, program: &str, args: &str) -> Command {
    let mut command = Command::new("wine");
    command.arg(program).args(args.split_whitespace()).current_dir(desk.path(""));
    command.env("CARTWHEEL_HOME", format!("Z:{}", desk.path("home").display()));
    command.env_remove("DISPLAY");
    command
}

/// Ends all that Wine is running. It keeps its display and its settings until then.
fn stop_wine() {
    for flag in ["-k", "-w"] {
        Command::new("wineserver").arg(flag).status().unwrap();
    }
}

/// A window under Openbox, on a desktop of so many dots to an inch. The manager lasts until dropped.
fn open(desk: Desk, program: &str, args: &str, title: &str, dpi: u32) -> (Console, Running) {
    let mut setting = wine(&desk, "reg", "add");
    setting.arg(r"HKCU\Control Panel\Desktop");
    setting.args(format!("/v LogPixels /t REG_DWORD /d {dpi} /f").split(' '));
    Ran::of(&mut setting).ok();
    stop_wine();

    let display = if dpi > 96 { Display::new(1920, 1280) } else { display() };
    let mut openbox = Command::new("openbox");
    openbox.args(["--sm-disable", "--startup", "echo managing"]).env("HOME", desk.path("home"));
    let manager = Running::start(display.attach(&mut openbox));
    manager.prints("managing");
    let process = Running::start(display.attach(&mut wine(&desk, program, args)));
    let window = display.window(title);
    display.run(&format!("xdotool windowactivate --sync {window}"));
    (Console { process, window, desk, display }, manager)
}

fn probe(dpi: u32) -> (Console, Running) {
    let desk = Desk::with(&[("game/main.lua", PROBE)]);
    let opened = open(desk, &windows_console(), "run game", "Cartwheel", dpi);
    opened.0.process.prints("ready");
    opened
}

#[test]
#[ignore = "needs Wine"]
fn slow_wine_the_launcher_starts_a_game_and_keeps_it_when_the_window_closes() {
    let (mut console, _manager) = open(Desk::new(), &windows_console(), "", "Cartwheel", 96);
    console.has_size((768, 672));
    let kept = console.desk.path("home/data/snake/games");
    eventually(|| {
        console.display.run("xdotool key Return sleep 0.5");
        kept.read_dir().ok()?.next()
    })
    .expect("no game was kept")
    .unwrap();
    console.display.run("xdotool key alt+F4");
    assert_eq!(console.process.ends().code(), Some(0));
}

#[test]
#[ignore = "needs Wine"]
fn slow_wine_keys_edits_and_drops_reach_a_still_picture() {
    let (console, _manager) = probe(96);
    console.shows(2, 2, WHITE);
    console.display.run("xdotool key Left");
    console.process.prints("left released");
    console.desk.write("game/main.lua", PROBE.replace("pixel(0, 0,", "pixel(100, 50,"));
    console.shows(300, 150, WHITE);
    console.shows(2, 2, RED);
    assert_eq!(console.process.out().iter().filter(|line| *line == "ready").count(), 1);

    console.desk.write("My é/main.lua", "print('the folder plays') function _draw() end");
    console.desk.write("lone.lua", "print('the file plays') function _draw() end");
    for (name, said) in [("My%20%C3%A9", "the folder plays"), ("lone.lua", "the file plays")] {
        let uri = format!("file://{}{name}", console.desk.path("").display());
        drop_uri(&console.display, console.window, &uri, false);
        console.process.prints(said);
    }
}

#[test]
#[ignore = "needs Wine"]
fn slow_wine_the_window_follows_the_density_and_returns_from_full_screen() {
    for (dpi, scale) in [(120, 4), (168, 5)] {
        let (console, _manager) = probe(dpi);
        let size = (256 * scale as u16, 224 * scale as u16);
        console.has_size(size);
        console.shows(scale - 1, scale - 1, WHITE);
        console.shows(scale, scale, RED);
        console.display.run("xdotool key F11");
        console.has_size((1920, 1280));
        console.display.run("xdotool key F11");
        console.has_size(size);
    }
}

#[test]
#[ignore = "needs Wine"]
fn slow_wine_a_game_exported_on_linux_plays_before_and_after_it_is_signed() {
    let manifest = "title = 'Red Square'";
    let desk = Desk::with(&[("game/main.lua", PROBE), ("game/cart.toml", manifest)]);
    desk.run(&format!("export game -o red-1.0 --player {}", windows_console())).ok();
    let sign = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=Test -keyout key -out cert \
        && osslsigncode sign -certs cert -key key -in red-1.0.exe -out signed.exe \
        && osslsigncode verify -CAfile cert -in signed.exe && objdump -p signed.exe \
        && wrestool --list signed.exe";
    let out = Ran::of(Command::new("sh").args(["-c", sign]).current_dir(desk.path(""))).ok().out;
    assert!(out.contains("(Windows GUI)") && out.contains("group_icon"), "{out}");
    let licences = Ran::of(&mut wine(&desk, "red-1.0.exe", "--licences")).ok().out;
    assert!(licences.contains("PUC-Rio") && licences.contains("gilrs v"));

    let (console, _manager) = open(desk, "signed.exe", "", "Red Square", 96);
    console.shows(2, 2, WHITE);
    let again = format!("export game -o signed.exe --player {}", windows_console());
    console.desk.run(&again).ok();
}

#[test]
#[ignore = "needs Wine"]
fn slow_wine_a_game_exported_on_windows_plays_there_and_on_linux() {
    let desk = Desk::with(&[("game/main.lua", PROBE)]);
    let run = |args: &str| Ran::of(&mut wine(&desk, &windows_console(), args));
    run("export game -o red-1.0").ok();
    assert_eq!(
        Ran::of(&mut wine(&desk, "red-1.0.exe", "--headless --frames 1")).ok().out,
        "ready\n"
    );
    run(&format!("export game -o red.linux --player Z:{}", cartwheel_tests::console().display()))
        .ok();
    let play = "chmod +x red.linux && ./red.linux --headless --frames 1";
    let ran = Ran::of(Command::new("sh").args(["-c", play]).current_dir(desk.path("")));
    assert_eq!(ran.ok().out, "ready\n");

    let said = run("new copy --from gomoku").ok().out + &run("run game/none.lua").fails(1, "").err;
    let manifest = String::from_utf8(desk.read("copy/Cargo.toml")).unwrap();
    assert!(!(said + &manifest).contains(r"\\?\"));
}

#[test]
#[ignore = "needs Wine"]
fn slow_wine_replays_from_linux_match_in_every_frame() {
    let desk = Desk::new();
    let monkey = "local buttons = { 'left', 'right', 'up', 'down', 'a' } console.tap('a') \
        for _ = 1, 150 do console.tap(buttons[math.random(#buttons)]) console.step(4) end";
    desk.write("monkey.lua", monkey);
    let mut replays = vec![format!("Z:{}", repository("tests/samples/replay-1.replay").display())];
    for cart in cartwheel::shipped::carts() {
        let id = cart.id;
        desk.run(&format!("run {id} --headless --script monkey.lua --record {id}.replay")).ok();
        replays.push(format!("{id}.replay"));
    }
    for replay in replays {
        let args = format!("replay {replay} --headless");
        Ran::of(&mut wine(&desk, &windows_console(), &args)).fails(0, "frames match");
    }
}
