//! Saving files, as editors do, while a game runs.

use std::fs;
use std::io::Write;
use std::thread::sleep;
use std::time::Duration;

use cartwheel_tests::{Desk, Running, eventually};

/// Prints its version when that changes, with how many frames it has counted and how many have run.
fn code(version: &str) -> String {
    format!(
        "local count, shown = 0, nil
         function _update()
           count = count + 1
           save.write('count', count)
           if shown ~= '{version}' then
             shown = '{version}'
             print(shown .. (count == sys.frame() + 1 and ' kept' or ' lost'))
           end
         end"
    )
}

fn watch(files: &[(&str, &str)]) -> (Desk, Running) {
    let desk = Desk::with(files);
    desk.write("cart/main.lua", code("v0"));
    let console = desk.start("run cart --headless --watch");
    console.prints("v0 kept");
    (desk, console)
}

/// Makes one more save and waits for it, so that everything before it has been seen.
#[track_caller]
fn notices_so_far(desk: &Desk, console: &Running) -> Vec<String> {
    sleep(Duration::from_millis(1200));
    desk.write("cart/.draft", "last = true");
    fs::rename(desk.path("cart/.draft"), desk.path("cart/rules.toml")).unwrap();
    console.says("rules.toml");
    console.err().into_iter().filter(|line| !line.contains("rules.toml")).collect()
}

#[test]
fn three_saves_by_renaming_are_three_reloads() {
    let (desk, console) = watch(&[]);
    for version in ["v1", "v2", "v3"] {
        desk.write("cart/main.lua.tmp", code(version));
        fs::rename(desk.path("cart/main.lua.tmp"), desk.path("cart/main.lua")).unwrap();
        console.prints(&format!("{version} kept"));
    }
    let notices = notices_so_far(&desk, &console);
    assert!(
        notices.len() == 3 && notices.iter().all(|n| n.starts_with("reloaded main.lua")),
        "{notices:?}"
    );
}

#[test]
fn renaming_the_old_file_away_first_is_one_reload_and_no_missing_file() {
    let (desk, console) = watch(&[]);
    desk.write("cart/main.lua.new", code("v1"));
    fs::rename(desk.path("cart/main.lua"), desk.path("cart/main.lua~")).unwrap();
    sleep(Duration::from_millis(20));
    fs::rename(desk.path("cart/main.lua.new"), desk.path("cart/main.lua")).unwrap();
    fs::remove_file(desk.path("cart/main.lua~")).unwrap();
    console.prints("v1 kept");
    assert_eq!(notices_so_far(&desk, &console).len(), 1, "{:?}", console.err());
}

#[test]
fn a_file_that_is_truncated_and_written_later_keeps_the_game() {
    let (desk, console) = watch(&[]);
    for (version, wait) in [("v1", 50), ("v2", 900)] {
        desk.write("cart/main.lua", "");
        sleep(Duration::from_millis(wait));
        desk.write("cart/main.lua", code(version));
        console.prints(&format!("{version} kept"));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_file_that_is_written_in_pieces_is_one_reload() {
    let (desk, console) = watch(&[]);
    let text = code("v1");
    // The first piece is good Lua, and loading it would drop `_update`.
    let (first, second) = text.split_at(text.find("function").unwrap());
    let mut file = fs::File::create(desk.path("cart/main.lua")).unwrap();
    file.write_all(first.as_bytes()).unwrap();
    sleep(Duration::from_millis(30));
    file.write_all(second.as_bytes()).unwrap();
    drop(file);
    console.prints("v1 kept");
    assert_eq!(notices_so_far(&desk, &console).len(), 1, "{:?}", console.err());
}

#[test]
fn a_file_that_is_never_closed_loads_in_the_end_and_a_log_holds_up_no_save() {
    let (desk, console) = watch(&[]);
    let mut log = fs::File::create(desk.path("cart/log.txt")).unwrap();
    let mut file = fs::File::create(desk.path("cart/main.lua")).unwrap();
    file.write_all(code("v1").as_bytes()).unwrap();
    let loaded = eventually(|| {
        log.write_all(b"more\n").unwrap();
        console.out().iter().any(|line| line == "v1 kept").then_some(())
    });
    assert!(loaded.is_some(), "{:?}", console.err());
}

#[test]
fn of_two_saves_with_the_same_length_and_time_the_second_wins() {
    let (desk, console) = watch(&[]);
    let time = fs::metadata(desk.path("cart/main.lua")).unwrap().modified().unwrap();
    for version in ["v1", "v2"] {
        desk.write("cart/main.lua", code(version));
        fs::File::options()
            .write(true)
            .open(desk.path("cart/main.lua"))
            .unwrap()
            .set_modified(time)
            .unwrap();
        console.prints(&format!("{version} kept"));
    }
}

#[test]
fn waiting_save_data_captures_and_swap_files_reload_nothing() {
    let desk = Desk::with(&[("cart/main.lua", &code("v0"))]);
    let mut command =
        desk.command(&["run", "cart", "--headless", "--watch", "--wav", "cart/a.wav"]);
    let console = Running::start(command.env("CARTWHEEL_HOME", desk.path("cart/home")));
    console.prints("v0 kept");
    for litter in [".main.lua.swp", "main.lua~", "#main.lua#", ".#main.lua", "4913", "notes.txt"] {
        desk.write(&format!("cart/{litter}"), "not Lua");
    }
    eventually(|| desk.path("cart/home/data/cart/save").exists().then_some(())).unwrap();
    assert_eq!(notices_so_far(&desk, &console), [""; 0]);
}

#[test]
fn a_bare_file_name_reloads_from_inside_its_folder() {
    for name in ["main.lua", "game.lua"] {
        let desk = Desk::with(&[(name, &code("v0"))]);
        let console = desk.start(&format!("run {name} --headless --watch"));
        console.prints("v0 kept");
        desk.write(name, code("v1"));
        console.prints("v1 kept");
    }
}

#[test]
fn a_new_module_in_a_new_folder_loads_and_is_watched() {
    let (desk, console) = watch(&[]);
    desk.write("cart/deep/er/word.lua", "return { get = function() return 'w1' end }");
    let main = code("X").replace("'X'", "word.get()");
    desk.write("cart/main.lua", format!("local word = require 'deep.er.word' {main}"));
    console.prints("w1 kept");
    desk.write("cart/deep/er/word.lua", "return { get = function() return 'w2' end }");
    console.prints("w2 kept");
}

#[test]
fn a_cart_that_is_broken_from_the_start_starts_when_it_is_fixed() {
    for (path, broken, fixed) in
        [("main.lua", "\nx = = 1", &*code("v0")), ("rules.toml", "\nx = = 1", "")]
    {
        let desk = Desk::with(&[("main.lua", &code("v0")), (path, broken)]);
        let console = desk.start("run . --headless --watch");
        console.says(&format!("{path}:2: "));
        desk.write(path, fixed);
        console.prints("v0 kept");
    }
}

#[test]
fn a_fault_is_told_once_and_a_fix_resumes_and_stopping_writes_the_replay() {
    let desk = Desk::with(&[("main.lua", &code("v0"))]);
    let mut console = desk.start("run . --headless --watch --record run.replay");
    console.prints("v0 kept");
    desk.write("main.lua", code("v1").replace("save.write", "save.wrote"));
    console.says("main.lua:4: ");
    sleep(Duration::from_millis(300));
    desk.write("main.lua", code("v2"));
    console.prints("v2 kept");
    assert_eq!(console.err().iter().filter(|line| line.starts_with("main.lua:4: ")).count(), 1);
    assert_eq!(console.interrupt(), Some(0));
    assert_eq!(desk.run("replay run.replay --headless").ok().out, "v0 kept\nv2 kept\n");
}

#[test]
fn a_saved_rule_applies_and_a_bad_file_keeps_the_old_rules() {
    let desk = Desk::with(&[
        ("main.lua", "function _update() print('g' .. rules.g) end"),
        ("rules.toml", "g = 1"),
    ]);
    let console = desk.start("run . --headless --watch");
    console.prints("g1");
    desk.write("rules.toml", "g = 2");
    console.says("g = 2 (was 1)");
    desk.write("rules.toml", "\ng = 2,5");
    console.says("rules.toml:2: ");
    let seen = console.out().len();
    assert_eq!(eventually(|| console.out().get(seen + 5).cloned()).unwrap(), "g2");
}
