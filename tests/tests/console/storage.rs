//! The player's data is never lost: not to a kill, a full disk, a second console or damage.

use std::fs;
use std::time::Duration;

use cartwheel_core::Random;
use cartwheel_tests::{Desk, Ran, eventually};

const SAVE: &str = "home/data/cart/save";
const READER: &str =
    "print(save.read('n')) function _update() save.write('n', (save.read('n') or 0) + 1) end";

fn counter() -> Desk {
    let desk = Desk::with(&[("cart/main.lua", READER)]);
    desk.run("run cart --headless --frames 3").ok();
    desk
}

#[test]
fn data_comes_back_whole_when_nested_sparse_or_mixed_and_after_the_cart_has_moved() {
    let cart = r#"
        local old = save.read("it")
        if old then print(old[1], old[9], old.a.b[2], old[2.5], old.raw == "\255\0", math.type(old.f)) end
        function _update() save.write("it", { 1, [9] = true, [2.5] = "x", a = { b = { 3, 4 } }, raw = "\255\0", f = 2.0 }) end"#;
    let desk = Desk::with(&[("cart/main.lua", cart), ("cart/cart.toml", "id = '../Odd 名'")]);
    desk.run("run cart --headless --frames 1").ok();
    fs::rename(desk.path("cart"), desk.path("moved")).unwrap();
    assert_eq!(
        desk.run("run moved --headless --frames 1").ok().out,
        "1\ttrue\t4\tx\ttrue\tfloat\n"
    );
    assert_eq!(fs::read_dir(desk.path("home")).unwrap().count(), 1);
}

#[test]
fn data_reaches_the_disk_while_the_game_runs() {
    let desk = Desk::with(&[(
        "cart/main.lua",
        "print(save.read('k')) function _update() save.write('k', 7) end",
    )]);
    let console = desk.start("run cart --headless --watch");
    eventually(|| desk.path(SAVE).exists().then_some(())).unwrap();
    drop(console);
    assert_eq!(desk.run("run cart --headless --frames 0").ok().out, "7\n");
}

#[test]
fn without_the_variable_a_scripted_run_leaves_the_players_folder_alone() {
    let desk = Desk::with(&[("cart/main.lua", READER)]);
    let mut command = desk.command(&["run", "cart", "--headless", "--frames", "3"]);
    command.env_remove("CARTWHEEL_HOME").env("HOME", desk.path("user")).env_remove("XDG_DATA_HOME");
    assert_eq!(Ran::of(&mut command).ok().out, "nil\n");
    assert!(!desk.path("user").exists());
}

#[test]
fn two_hundred_kills_during_saving_leave_the_old_data_or_the_new() {
    let cart = r#"
        local n, a, b = save.read("n") or 0, save.read("a") or "", save.read("b") or ""
        print(n, a == b and #a == (n == 0 and 0 or 400000 + n))
        function _update()
          local text = ("x"):rep(400001 + n)
          save.write("n", n + 1) save.write("a", text) save.write("b", text)
        end"#;
    let desk = Desk::with(&[("cart/main.lua", cart)]);
    let draft = desk.path("home/data/cart/.save.new");
    let mut random = Random::new(1);
    let mut newest = 0;
    let mut cut_short = 0;
    for _ in 0..200 {
        let _ = fs::remove_file(&draft);
        let mut console = desk.start("run cart --headless --frames 1");
        while !draft.exists() && console.child.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        std::thread::sleep(Duration::from_micros(random.between(-1500, 1500).max(0) as u64));
        let _ = (console.child.kill(), console.child.wait());
        cut_short += usize::from(draft.exists());
        let line = console.prints("\t");
        let count: u64 = line.strip_suffix("\ttrue").expect("whole data").parse().unwrap();
        assert!((count == newest || count == newest + 1) && console.err().is_empty(), "{line}");
        newest = count;
    }
    assert!(cut_short > 0, "no kill came during a write");
    assert!(desk.run("run cart --headless --frames 0").ok().out.ends_with("\ttrue\n"));
}

#[test]
fn a_write_that_fails_is_told_and_the_old_data_stays() {
    let desk = counter();
    desk.write("home/data/cart/.save.new/in-the-way", "");
    desk.run("run cart --headless --frames 5").fails(0, "save: the file cannot be written: ");
    assert_eq!(desk.run("run cart --headless --frames 0").ok().out, "3\n");
}

#[cfg(unix)]
#[test]
fn a_read_only_folder_is_read_and_the_game_plays_on() {
    use std::os::unix::fs::MetadataExt;
    use std::os::unix::process::CommandExt;
    use std::process::Command;

    let desk = counter();
    let chmod = |mode| {
        assert!(
            Command::new("chmod").args(["-R", mode]).arg(desk.path("")).status().unwrap().success()
        )
    };
    fs::copy(cartwheel_tests::console(), desk.path("console")).unwrap();
    chmod("a+rX,a-w");
    let mut command = Command::new(desk.path("console"));
    command.args(["run", "cart", "--headless", "--frames", "5"]).current_dir(desk.path(""));
    if fs::metadata(desk.path("")).unwrap().uid() == 0 {
        // Nothing is read-only to root.
        command.uid(65534);
    }
    command.env("CARTWHEEL_HOME", desk.path("home"));
    // The copy is busy for as long as another test's new process still holds it open.
    eventually(|| command.output().ok()).unwrap();
    let ran = Ran::of(&mut command);
    chmod("u+w");
    assert_eq!(ran.fails(0, "cannot be written: permission denied").out, "3\n");
}

#[test]
fn two_consoles_at_once_keep_each_others_keys_and_scores() {
    let cart = r#"
        local top = scores.top()
        print(save.read("k1"), save.read("k2"), #top)
        function _update()
          save.write("k" .. rules.who, true)
          if sys.frame() == 0 then scores.submit(rules.who) end
          if sys.frame() == 40 then print("played") end
        end"#;
    let desk = Desk::with(&[("cart/main.lua", cart), ("cart/rules.toml", "who = 0")]);
    let mut consoles =
        [1, 2].map(|who| desk.start(&format!("run cart --headless --watch --set who={who}")));
    for console in consoles.iter() {
        drop(console.prints("played"));
    }
    for console in consoles.iter_mut() {
        assert_eq!(console.interrupt(), Some(0));
    }
    assert_eq!(desk.run("run cart --headless --frames 0").ok().out, "true\ttrue\t2\n");
}

#[test]
fn a_damaged_file_is_set_aside_and_never_overwritten() {
    let desk = counter();
    for number in 1..=2 {
        let mut bytes = desk.read(SAVE);
        *bytes.last_mut().unwrap() ^= number;
        desk.write(SAVE, &bytes);
        assert_eq!(
            desk.run("run cart --headless --frames 3").fails(0, "was set aside").out,
            "nil\n"
        );
        assert_eq!(desk.read(&format!("{SAVE}.damaged-{number}")), bytes);
    }
}

#[test]
fn a_file_from_a_newer_version_is_refused_and_left_untouched() {
    let cart = "function _update() save.write('a', 1) scores.submit(1) sys.set_rule('r', 2) end";
    let desk = Desk::with(&[("cart/main.lua", cart), ("cart/rules.toml", "r = 1")]);
    for kind in ["save", "scores", "rules"] {
        let path = format!("home/data/cart/{kind}");
        let newer = format!("cartwheel {kind} 99 0 more\n?");
        desk.write(&path, &newer);
        desk.run("run cart --headless --frames 1")
            .fails(0, &format!("{kind}: this is from a newer"));
        assert_eq!(desk.read(&path), newer.as_bytes());
    }
}

#[test]
fn a_file_that_is_damaged_during_play_gets_back_all_that_the_console_holds() {
    let cart = r#"
        print(save.read("old"), save.read("new"), #scores.top(), rules.speed)
        function _update()
          if input.pressed("a") then save.write("old", 1) scores.submit(1) sys.set_rule("speed", 2) end
          if input.pressed("b") then save.write("new", 2) end
        end"#;
    for (then, expected) in [("console.tap('b')", "1\t2\t1\t2\n"), ("", "1\tnil\t1\t2\n")] {
        let desk = Desk::with(&[("cart/main.lua", cart), ("cart/rules.toml", "speed = 1")]);
        desk.script("cart", "console.tap('a')").ok();
        let damage = "for _, name in ipairs({ 'save', 'scores', 'rules' }) do
                        io.open('home/data/cart/' .. name, 'w'):close()
                      end";
        desk.script("cart", &format!("{damage} {then}")).fails(0, "was set aside");
        assert_eq!(desk.run("run cart --headless --frames 0").ok().out, expected);
    }
}
