//! A mistake in native code stops the game at its last good frame, like one in Lua.

use crate::workshop::{COUNTER, Workshop, line_of, updating};

/// Code that goes wrong, what the message says, and whether it names the line.
const MISTAKES: [(&str, &str, bool); 11] = [
    (r#"panic!("boom")"#, "panic: boom", true),
    ("_ = vec![0][self.count as usize]", "index out of bounds", true),
    (r#"_console.audio.play("bang")"#, "audio.play: ", true),
    (r#"_ = _console.rules.get::<u8>("mistak")"#, "did you mean \"mistake\"", true),
    (r#"_ = _console.rules.get::<bool>("mistake")"#, "expected a boolean", true),
    ("loop { _console.gfx.pixel(1, 1, 1) }", "endless loop", true),
    ("loop { std::hint::spin_loop() }", "endless loop", false),
    (r#"loop { print!("") }"#, "endless loop", false),
    ("std::process::abort()", "aborted", false),
    ("std::process::exit(3)", "exit status: 3", false),
    ("{ fn down(n: i64) -> i64 { down(n + 1) + 1 } _ = down(0) }", "overflowed its stack", false),
];

#[test]
#[ignore = "runs cargo"]
fn every_fault_undoes_its_half_frame_and_play_goes_on_after_the_fix() {
    let arms = (1..).zip(MISTAKES).map(|(n, (code, ..))| format!("{n} => {code},"));
    let code = format!(
        r#"_console.gfx.clear(9); match _console.rules.get::<u8>("mistake") {{ {} _ => {{}} }}"#,
        String::from_iter(arms)
    );
    let shop = Workshop::new("faults", &updating(&code));
    shop.write("cart/rules.toml", "mistake = 0");
    let script = r#"
        local function stops()
          local frame, screen = console.frame(), console.hash()
          local ok, why = pcall(console.step)
          assert(not ok and console.frame() == frame and console.hash() == screen)
          assert(console.inspect().count == frame)
          return why
        end
        for mistake = 1, LAST do
          assert(console.edit("rules.toml", "mistake = 0"))
          console.step(3)
          assert(console.edit("rules.toml", "mistake = " .. mistake))
          print(stops())
        end
        assert(change("_ = down(0)", "self.count += 100"))
        console.step()
        assert(console.inspect().count == 3 * LAST + 101)
    "#;
    let ran = shop.script("", &script.replace("LAST", &MISTAKES.len().to_string())).ok();
    assert_eq!(ran.out.lines().count(), MISTAKES.len());
    let place = format!("src/main.rs:{}: ", line_of("UPDATE"));
    for (message, (code, cause, placed)) in ran.out.lines().zip(MISTAKES) {
        assert!(message.contains(cause), "{code}: {message}");
        assert!(message.starts_with(&place) || !placed, "{code}: {message}");
    }
}

#[test]
#[ignore = "runs cargo"]
fn a_fault_in_the_init_of_a_new_build_leaves_the_old_one_playing() {
    let script = r#"
        console.step(5)
        local ok, why = change("Some(7)", 'panic!("early")')
        assert(not ok and why:find("^src/main.rs:%d+: panic: early"), why)
        console.step()
        assert(console.inspect().count == 6)
    "#;
    Workshop::new("early", COUNTER).script("", script).ok();
}

#[test]
#[ignore = "runs cargo"]
fn a_cart_that_is_broken_from_the_start_names_its_errors_and_starts_when_fixed() {
    let broken = updating("self.cont = 1;").replace("fn main", "mod other;\nfn main");
    let shop = Workshop::new("broken", &broken);
    shop.write("cart/src/other.rs", "\nconst N: u8 = true;");
    let ran = shop.run("run cart --headless --frames 1").fails(1, "src/other.rs:2: mismatched");
    assert!(ran.err.contains(&format!("src/main.rs:{}: no field `cont`", line_of("UPDATE"))));

    let console = shop.watch("cart");
    console.says("src/other.rs:2");
    shop.write("cart/src/main.rs", updating(r#"println!("count {}", self.count);"#));
    assert_eq!(console.prints("count"), "count 1");
}

#[test]
#[ignore = "runs cargo"]
fn whatever_a_cart_prints_keeps_its_order_and_is_not_repeated_by_a_rewind() {
    let code = r#"print!("ÿ{}", self.count); _console.gfx.get(0, 0); println!("好");
        _console.print("own");
        if self.count == 2 { println!("{}", "x".repeat(20_000)); eprintln!("aside") }"#;
    let script = "console.step(3) console.rewind(1) print(console.inspect().count)";
    let ran = Workshop::new("prints", &updating(code)).script("", script).fails(0, "aside");
    assert_eq!(ran.out, format!("ÿ1好\nown\nÿ2好\nown\n{}\nÿ3好\nown\n2\n", "x".repeat(20_000)));
}

#[test]
#[ignore = "runs cargo"]
fn bytes_that_are_not_the_protocol_are_a_fault() {
    let code = r#"if self.count == 3 {
        _ = std::io::Write::write_all(&mut std::io::stdout(), b"\xFF\x02\0\0\0no\n") }"#;
    let shop = Workshop::new("garbage", &updating(code));
    shop.run("run cart --headless --frames 5").fails(1, "not the console's protocol");
}

#[test]
#[ignore = "runs cargo"]
fn a_panic_in_a_library_names_the_carts_line_and_an_error_in_another_crate_names_that_crate() {
    let main = updating("total(&[200, 200]);") + "fn total(all: &[u8]) -> u8 { all.iter().sum() }";
    let shop = Workshop::new("library", &main);
    let ran = shop.run("run cart --headless --frames 1");
    let last = main.lines().count();
    let stack = format!(
        "\n    src/main.rs:{last}: in total\n    src/main.rs:{}: in update",
        line_of("UPDATE")
    );
    assert!(
        ran.err
            .contains(&format!("src/main.rs:{last}: panic: attempt to add with overflow{stack}")),
        "{}",
        ran.err
    );

    shop.change("cart/Cargo.toml", "[dependencies]", "[dependencies]\nother.path = \"../other\"");
    shop.write("cart/src/lib.rs", "");
    shop.write("other/Cargo.toml", "[package]\nname = \"other\"\nedition = \"2024\"");
    shop.write("other/src/lib.rs", "pub const N: u8 = true;");
    shop.run("run cart --headless --frames 1").fails(1, "other/src/lib.rs:1: mismatched types");
}
