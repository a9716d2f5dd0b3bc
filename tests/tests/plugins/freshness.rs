//! The build that plays is of the sources as they are, whatever their dates.

use std::fs::{self, File};
use std::process::Command;
use std::time::{Duration, SystemTime};

use cartwheel_tests::Ran;

use crate::workshop::{Workshop, updating};

/// A cart that prints a word from each of its program, its library and an included file.
fn wordy(package: &str, words: [&str; 3]) -> Workshop {
    let shop = Workshop::new(package, "");
    write_old(&shop, "src/main.rs", &main(package, words[0]));
    write_old(&shop, "src/lib.rs", &library(words[1]));
    write_old(&shop, "src/word.txt", words[2]);
    shop
}

fn main(package: &str, word: &str) -> String {
    updating(&format!(r#"println!("{word} {{}} {{}}", {package}::WORD, {package}::TEXT);"#))
}

fn library(word: &str) -> String {
    format!("pub const WORD: &str = {word:?}; pub const TEXT: &str = include_str!(\"word.txt\");")
}

fn long_ago() -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000)
}

fn write_old(shop: &Workshop, path: &str, text: &str) {
    shop.write("draft", text);
    File::options().write(true).open(shop.path("draft")).unwrap().set_modified(long_ago()).unwrap();
    fs::rename(shop.path("draft"), shop.path(&format!("cart/{path}"))).unwrap();
}

fn played(shop: &Workshop) -> String {
    shop.run("run cart --headless --frames 1").ok().out.trim().to_owned()
}

#[test]
#[ignore = "runs cargo"]
fn any_source_that_is_replaced_by_an_older_file_is_built_and_keeps_its_date() {
    let shop = wordy("older", ["a", "b", "c"]);
    assert_eq!(played(&shop), "a b c");
    write_old(&shop, "src/main.rs", &main("older", "A"));
    assert_eq!(played(&shop), "A b c");
    write_old(&shop, "src/word.txt", "C");
    assert_eq!(played(&shop), "A b C");

    // Here cargo compiles the program, against a library that it wrongly takes to be current.
    write_old(&shop, "src/lib.rs", &library("B").replace("WORD", "NAME"));
    shop.change("cart/src/main.rs", "WORD", "NAME");
    assert_eq!(played(&shop), "A B C");

    let console = shop.watch("cart");
    console.prints("A B C");
    write_old(&shop, "src/word.txt", "live");
    console.prints("A B live");
    let date = fs::metadata(shop.path("cart/src/word.txt")).unwrap().modified().unwrap();
    assert_eq!(date, long_ago());
}

#[test]
#[ignore = "runs cargo"]
fn a_build_that_the_author_made_by_hand_is_not_taken_for_the_consoles() {
    let shop = wordy("byhand", ["a", "b", "c"]);
    assert_eq!(played(&shop), "a b c");
    shop.write("cart/src/word.txt", "tried");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--offline"]).current_dir(shop.path("cart"));
    cargo.envs(shop.console("").get_envs().filter_map(|(name, value)| Some((name, value?))));
    Ran::of(&mut cargo).ok();
    write_old(&shop, "src/word.txt", "c");
    assert_eq!(played(&shop), "a b c");
}

#[test]
#[ignore = "runs cargo"]
fn two_carts_of_one_name_in_one_target_folder_each_run_their_own_code() {
    let carts = ["first", "second"].map(|word| (word, wordy("namesake", [word; 3])));
    for (word, shop) in carts.iter().chain(&carts) {
        assert_eq!(played(shop), [*word; 3].join(" "));
    }
}

#[test]
#[ignore = "runs cargo"]
fn an_ordinary_save_compiles_only_what_it_changed() {
    let shop = wordy("thrifty", ["a", "b", "c"]);
    let runs = shop.path("runs");
    let count = format!(
        r#"fn main() {{
             println!("cargo::rerun-if-changed=build.rs");
             let runs = std::fs::read_to_string({runs:?}).unwrap_or_default();
             std::fs::write({runs:?}, runs + "x").unwrap();
           }}"#
    );
    shop.write("cart/build.rs", count);
    played(&shop);
    let at_first = shop.read("runs");
    played(&shop);
    shop.write("cart/src/main.rs", main("thrifty", "A"));
    assert_eq!(played(&shop), "A b c");
    assert_eq!(shop.read("runs"), at_first);
}
