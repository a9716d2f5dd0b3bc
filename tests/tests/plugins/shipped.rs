//! The Rust carts that are linked into the console.

use cartwheel_tests::{Ran, repository};

use crate::workshop::Workshop;

const CARTS: [&str; 2] = ["connect-four", "gomoku"];

/// Seeded presses and clicks, with every frame's screen printed.
const MONKEY: &str = r#"
    local buttons = { "left", "right", "up", "down", "a", "a", "a", "left", "right", "a" }
    local most = 0
    console.tap("a")
    for turn = 1, 150 do
      if turn % 9 == 0 then console.mouse(math.random(255), math.random(223)) end
      console.tap(buttons[math.random(#buttons)])
      for _ = 1, 5 do console.step() print(console.hash()) end
      most = math.max(most, #console.inspect().moves)
    end
    assert(most >= 6, most)
"#;

#[test]
fn a_folder_with_a_shipped_carts_source_plays_without_cargo() {
    for id in CARTS {
        let shop = Workshop::empty();
        let mut console = shop.console("run --headless --frames 5");
        console.arg(repository("carts").join(id)).env_remove("CARGO").env("PATH", shop.path(""));
        assert_eq!(Ran::of(&mut console).ok().err, "");
    }
}

#[test]
#[ignore = "runs cargo"]
fn a_copy_builds_outside_the_checkout_and_gives_the_linked_carts_frames_and_samples() {
    for id in CARTS {
        let shop = Workshop::empty();
        shop.write("monkey.lua", MONKEY);
        shop.run(&format!("new cart --from {id}")).ok();
        let [linked, plugin] = [id, "./cart"].map(|cart| {
            let flags = "--headless --script monkey.lua --set opponent=easy --wav out.wav";
            (shop.run(&format!("run {cart} {flags}")).ok(), shop.read("out.wav"))
        });
        assert!(!linked.0.err.contains("building") && plugin.0.err.contains("building"));
        assert_eq!(linked.0.out.lines().count(), 750);
        assert!(linked.0.out == plugin.0.out && linked.1 == plugin.1, "{id} differs as a plugin");
    }
}

#[test]
#[ignore = "runs cargo"]
fn in_a_checkout_a_linked_game_goes_on_as_a_plugin_when_its_source_is_saved() {
    let shop = Workshop::empty();
    shop.write("Cargo.toml", "[workspace]\nresolver = '3'\nmembers = ['sdk', 'carts/gomoku']\n");
    shop.copy("sdk", "sdk");
    shop.copy("carts/gomoku", "carts/gomoku");
    let console = shop.watch("carts/gomoku");
    console.says("started");
    assert_eq!(console.err().len(), 1, "it needed no build");

    let report = r#"self.age += 1; println!("age {} frame {}", self.age, sys.frame() + 1);"#;
    shop.change("carts/gomoku/src/lib.rs", "self.age += 1;", report);
    let first = console.prints("age");
    let words: Vec<_> = first.split(' ').collect();
    assert!(words[1] == words[3] && words[1] != "1", "{first}");
}
