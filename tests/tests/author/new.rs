//! `cartwheel new`.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use cartwheel_tests::{Desk, Ran, repository};

pub fn copy_wick(desk: &Desk, folder: &str) {
    desk.run(&format!("new {folder} --from wick")).ok();
}

/// Every file under a folder.
pub fn contents(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        if entry.file_type().unwrap().is_dir() {
            let inner = contents(&entry.path()).into_iter();
            files.extend(inner.map(|(path, bytes)| (format!("{name}/{path}"), bytes)));
        } else {
            files.insert(name, fs::read(entry.path()).unwrap_or_default());
        }
    }
    files
}

fn toml(desk: &Desk, path: &str) -> toml_edit::DocumentMut {
    String::from_utf8(desk.read(path)).unwrap().parse().unwrap()
}

fn field(desk: &Desk, cart: &str, name: &str) -> String {
    toml(desk, &format!("{cart}/cart.toml"))[name].as_str().unwrap().to_owned()
}

#[test]
fn a_new_cart_passes_its_tests_and_the_check_and_is_heard() {
    let desk = Desk::new();
    assert!(desk.run("new games/busy-bee").ok().out.ends_with("cartwheel run games/busy-bee\n"));
    assert_eq!(field(&desk, "games/busy-bee", "title"), "Busy Bee");
    assert!(desk.run("test games/busy-bee").ok().out.ends_with("3 passed, 0 failed\n"));
    desk.run("check games/busy-bee").ok();
    desk.run("run games/busy-bee --headless --frames 30 --wav bee.wav").ok();
    assert!(crate::recordings::samples(&desk, "bee.wav").iter().any(|sample| *sample > 2000));
}

#[test]
fn a_new_cart_has_all_of_the_template_and_what_its_editor_settings_name() {
    let desk = Desk::new();
    desk.run("new a").ok();
    let made = contents(&desk.path("a"));
    for (original, prefix) in [
        ("sdk/templates/lua", ""),
        ("sdk/templates/editor", ""),
        ("sdk/stubs", ".cartwheel/stubs/"),
        ("sdk/lua", ".cartwheel/lua/"),
    ] {
        for (path, bytes) in contents(&repository(original)) {
            assert!(made[&format!("{prefix}{path}")] == bytes || path == "cart.toml", "{path}");
        }
    }
    let settings: serde_json::Value = serde_json::from_slice(&made[".luarc.json"]).unwrap();
    let libraries = serde_json::json!([".cartwheel/stubs", ".cartwheel/lua"]);
    assert_eq!(settings["workspace.library"], libraries);
}

#[test]
fn carts_with_one_name_get_different_ids_and_any_name_gives_a_cart_that_runs() {
    let desk = Desk::new();
    let mut ids = Vec::new();
    for folder in ["a/snake", "b/snake", "My Games/贪吃蛇 é", "c/it's {{id}}", "d/---", "e/../f"]
    {
        Ran::of(&mut desk.command(&["new", folder])).ok();
        Ran::of(&mut desk.command(&["run", folder, "--headless", "--frames", "1"])).ok();
        let id = field(&desk, folder, "id");
        assert!(id != "snake" && !ids.contains(&id), "{id}");
        ids.push(id);
    }
    assert_eq!(field(&desk, "My Games/贪吃蛇 é", "title"), "贪吃蛇 É");
}

#[test]
fn new_changes_nothing_in_a_folder_that_has_one_of_the_files() {
    for (taken, flags) in [
        ("main.lua", ""),
        ("tests/game.lua", ""),
        ("tests", ""),
        ("Cargo.toml", ""),
        ("main.lua", "--rust"),
        ("src/main.rs", "--rust"),
        ("rules.toml", "--from snake"),
    ] {
        let desk = Desk::with(&[(&format!("mine/{taken}"), "precious")]);
        desk.run(&format!("new mine {flags}")).fails(1, taken.rsplit('/').next().unwrap());
        assert_eq!(
            contents(&desk.path("mine")),
            BTreeMap::from([(taken.to_owned(), b"precious".to_vec())])
        );
        assert_eq!(fs::read_dir(desk.path("mine")).unwrap().count(), 1);
    }
    let desk = Desk::with(&[("file", "precious")]);
    desk.run("new file").fails(1, "file: cannot be made: a file has this name already");
    desk.run("new other --from nothing").fails(1, "nothing: no cart");
    desk.run("new other --from snake --rust").fails(2, "cannot be used with");
    assert!(!desk.path("other").exists());
}

#[cfg(unix)]
#[test]
fn new_does_not_write_through_a_link() {
    let desk = Desk::with(&[("mine/notes.txt", "")]);
    std::os::unix::fs::symlink(desk.path("elsewhere"), desk.path("mine/main.lua")).unwrap();
    desk.run("new mine").fails(1, "already exists");
    assert!(!desk.path("elsewhere").exists());
}

#[test]
fn new_in_a_fresh_repository_keeps_its_readme() {
    let desk = Desk::with(&[("repo/README.md", "mine"), ("repo/.luarc.json", "{}")]);
    let made = Ran::of(desk.command(&["new", "."]).current_dir(desk.path("repo"))).ok();
    assert!(made.out.contains("Kept your README.md"));
    assert_eq!(desk.read("repo/README.md"), b"mine");
    assert_eq!(desk.read("repo/.luarc.json"), b"{}");
    assert_eq!(field(&desk, "repo", "title"), "Repo");
}

#[test]
fn a_copy_of_a_shipped_cart_plays_the_same_under_its_own_id() {
    let desk = Desk::new();
    desk.run("new worm --from snake").ok();
    let play = "console.step(5) console.tap('a') console.step(90) print(console.hash())";
    assert_eq!(desk.script("./worm", play).ok().out, desk.script("snake", play).ok().out);
    assert!(field(&desk, "worm", "id").starts_with("worm-"));
    assert!(desk.path("worm/tests").is_dir() && desk.path("worm/.luarc.json").is_file());
}

#[test]
fn a_copy_of_a_lone_file_or_a_pack_is_a_folder_that_shares_no_save_data() {
    let counter = "save.write('runs', (save.read('runs') or 0) + 1) print(save.read('runs'))
                   function _draw() end";
    let desk = Desk::with(&[("count.lua", counter), ("diary.txt", "private")]);
    desk.run("pack count.lua -o count.cart").ok();
    desk.run("new one --from count.lua").ok();
    desk.run("new two --from count.cart").ok();
    let runs = ["count.lua", "count.cart", "./one", "./two"]
        .map(|cart| desk.run(&format!("run {cart} --headless --frames 1")).ok().out);
    assert_eq!(runs, ["1\n", "2\n", "1\n", "1\n"]);
    assert!(!desk.path("one/diary.txt").exists());
}

#[test]
fn a_new_or_copied_rust_cart_names_nothing_outside_its_folder() {
    let desk = Desk::new();
    for (cart, flags) in [("fresh", "--rust"), ("copied", "--from gomoku")] {
        desk.run(&format!("new {cart} {flags}")).ok();
        let manifest = toml(&desk, &format!("{cart}/Cargo.toml"));
        let sdk = manifest["dependencies"]["cartwheel-sdk"]["path"].as_str().unwrap();
        assert!(!sdk.contains("..") && manifest.contains_key("workspace"));
        assert!(desk.path(&format!("{cart}/{sdk}/src/lib.rs")).is_file());
        assert!(field(&desk, cart, "id").starts_with(&format!("{cart}-")));
    }
}

#[cfg(unix)]
#[test]
fn the_command_that_new_prints_names_the_folder_in_a_shell() {
    for name in ["cash $5", "it's \"mine\"", "a`b`!", "back\\slash", "-x/y", "~/z", "*", "蜜蜂"] {
        let desk = Desk::new();
        let out = cartwheel_tests::Ran::of(&mut desk.command(&["new", "--", name])).ok().out;
        let command = out.split_once("Play it with: cartwheel").unwrap().1.trim_end();
        let mut shell = std::process::Command::new("sh");
        shell.arg("-c").arg(format!("\"$0\" {command} --headless --frames 1"));
        shell.arg(cartwheel_tests::console()).current_dir(desk.path(""));
        cartwheel_tests::Ran::of(&mut shell).ok();
    }
}

#[test]
fn force_replaces_the_carts_files_and_still_keeps_the_readme() {
    let desk = Desk::with(&[("mine/main.lua", "old"), ("mine/README.md", "my notes")]);
    desk.run("new mine").fails(1, "--force");
    desk.run("new mine --rust --force").fails(1, "main.lua: this already exists");
    desk.run("new mine --force").ok();
    desk.run("test ./mine").ok();
    assert_eq!(desk.read("mine/README.md"), b"my notes");
}
