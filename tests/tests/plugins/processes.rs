//! No plugin outlives the console, or its own use.

use std::fs;

use cartwheel_tests::{Running, eventually};

use crate::history::thinker;
use crate::workshop::{COUNTER, Workshop, updating};

/// Code that says which process runs it.
fn say_id(who: &str) -> String {
    format!(r#"eprintln!("{who} {{}}", std::process::id());"#)
}

fn id(console: &Running, who: &str) -> String {
    console.says(who).rsplit(' ').next().unwrap().to_owned()
}

/// A process that has ended stays listed until its new parent collects it.
fn is_running(id: &str) -> bool {
    fs::read_to_string(format!("/proc/{id}/stat")).is_ok_and(|stat| !stat.contains(") Z "))
}

#[track_caller]
fn assert_ends(id: &str) {
    assert!(eventually(|| (!is_running(id)).then_some(())).is_some(), "{id} is still running");
}

#[test]
#[ignore = "runs cargo"]
fn killing_the_console_ends_the_cart_and_its_endless_job() {
    let source = thinker(&format!("{} loop {{ std::hint::spin_loop() }}", say_id("thinker")));
    let source =
        source.replace("// DRAW", &format!("if self.count == 1 {{ {} }}", say_id("player")));
    let shop = Workshop::new("killed", &source);
    let console = shop.watch("cart");
    let ids = [id(&console, "player"), id(&console, "thinker")];
    assert!(ids[0] != ids[1] && ids.iter().all(|id| is_running(id)));
    drop(console);
    for id in ids.iter() {
        assert_ends(id);
    }
}

#[test]
#[ignore = "runs cargo"]
fn killing_the_console_ends_a_program_that_never_reads_its_input() {
    let stuck = format!("fn main() {{ {} loop {{ std::thread::park() }} }}", say_id("sleeper"));
    let shop = Workshop::new("deaf", &stuck);
    let console = shop.watch("cart");
    let id = id(&console, "sleeper");
    drop(console);
    assert_ends(&id);
}

#[test]
#[ignore = "runs cargo"]
fn a_replaced_or_looping_plugin_is_ended_and_a_quit_leaves_no_copy_of_it() {
    let say_path = r#"eprintln!("{}", std::env::args().next().unwrap());"#;
    let main = format!("fn main() {{ {} {say_path}", say_id("early"));
    let shop = Workshop::new("replaced", &COUNTER.replace("fn main() {", &main));
    let mut console = shop.watch("cart");
    let (first, copy) = (id(&console, "early"), console.says("cartwheel-builds"));
    console.says("started");

    shop.write("cart/src/main.rs", updating(&format!("{} loop {{}}", say_id("spinner"))));
    let second = id(&console, "spinner");
    console.says("endless loop");
    assert_ends(&first);
    assert_ends(&second);

    assert!(fs::exists(&copy).unwrap(), "history needs the first build");
    console.interrupt();
    assert!(!fs::exists(&copy).unwrap());
}
