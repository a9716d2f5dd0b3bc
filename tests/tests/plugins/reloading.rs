//! Saving a Rust cart while it plays.

use cartwheel_tests::eventually;

use crate::workshop::{COUNTER, Workshop, line_of, updating};

const MAIN: &str = "cart/src/main.rs";

#[test]
fn a_live_game_goes_on_through_a_rebuild_a_compiler_error_and_a_panic() {
    let shop = Workshop::new("live", &updating(r#"println!("one {}", self.count);"#));
    let console = shop.watch("cart");
    console.prints("one 3");

    shop.change(MAIN, "self.count += 1", "self.count += 1.5");
    console.says(&format!("src/main.rs:{}: cannot add-assign", line_of("+= 1")));
    let played = console.out().len();
    console.prints(&format!("one {}", played + 3));

    shop.write(MAIN, updating(r#"assert!(self.count < 0, "no {}", self.count);"#));
    let panic = console.says(&format!("src/main.rs:{}: panic: no ", line_of("UPDATE")));
    shop.write(MAIN, updating(r#"println!("two {}", self.count);"#));
    let resumed = console.prints("two");
    assert_eq!(panic.rsplit(' ').next(), resumed.strip_prefix("two "));

    // No frame was lost or run twice.
    for (count, line) in (1..).zip(console.out()) {
        assert_eq!(line[4..].parse(), Ok(count));
    }
}

#[test]
#[ignore = "runs cargo"]
fn play_goes_on_while_cargo_works_and_the_last_save_wins() {
    let shop = Workshop::new("background", &updating(r#"println!("one {}", self.count);"#));
    let console = shop.watch("cart");
    console.prints("one 1");

    // The build script holds the build up until the test lets it go.
    let began = shop.path("began");
    let gate = shop.path("gate");
    let wait = format!(
        "fn main() {{ std::fs::write({began:?}, \"\").unwrap(); \
         while !std::fs::exists({gate:?}).unwrap() && std::fs::exists({began:?}).unwrap() {{ \
         std::thread::sleep(std::time::Duration::from_millis(10)) }} }}"
    );
    shop.write("cart/build.rs", wait);
    eventually(|| began.exists().then_some(())).unwrap();
    shop.change(MAIN, "one", "two");
    console.prints(&format!("one {}", console.out().len() + 20));
    shop.change(MAIN, "two", "six");
    console.prints(&format!("one {}", console.out().len() + 20));
    shop.write("gate", "");
    console.prints("six");
    assert!(!console.out().iter().any(|line| line.starts_with("two")));
}

#[test]
#[ignore = "runs cargo"]
fn added_fields_take_their_initial_value_and_removed_ones_are_dropped() {
    let script = r#"
        console.step(5)
        assert(console.inspect().spare == 7)
        assert(change("spare: Option<u8>", "lives: u8, trail: Vec<i32>", "spare: Some(7)", "lives: 3"))
        console.step()
        local game = console.inspect()
        assert(game.count == 6 and game.lives == 3 and #game.trail == 0 and game.spare == nil)
    "#;
    let shop = Workshop::new("fields", COUNTER);
    shop.script("", script).ok();
    assert_eq!(shop.read(MAIN), COUNTER.as_bytes());
    // What the script built is not taken for the cart on the disk.
    shop.script("", "assert(console.inspect().spare == 7)").ok();
}

#[test]
#[ignore = "runs cargo"]
fn a_field_that_does_not_fit_starts_again_alone_and_returns_when_that_is_undone() {
    let script = r#"
        local first = console.read("src/main.rs")
        assert(change("self.count += 1", "self.count += 1; self.spare = Some(9)"))
        console.step(5)
        assert(console.edit("src/main.rs", first))
        assert(change("Option<u8>", "String", "Some(7)", '"new".into()'))
        console.step()
        assert(console.inspect().count == 6 and console.inspect().spare == "new")
        assert(console.edit("src/main.rs", first))
        assert(console.inspect().count == 6 and console.inspect().spare == 9)
    "#;
    let ran = Workshop::new("misfit", COUNTER).script("", script).ok();
    assert!(ran.err.contains(".spare` has started again"), "{}", ran.err);
}

#[test]
#[ignore = "runs cargo"]
fn rules_reload_while_the_code_does_not_compile_and_warnings_show() {
    let script = r#"
        assert(not change("self.count += 1", "self.count += 1.5"))
        assert(console.edit("rules.toml", "speed = 2"))
        console.step()
        assert(rules.speed == 2 and console.inspect().count == 1)
        assert(change("self.count += 1.5", "let unused = 1; self.count += 10"))
        console.step()
        assert(rules.speed == 2 and console.inspect().count == 11)
    "#;
    let shop = Workshop::new("broken", COUNTER);
    shop.write("cart/rules.toml", "speed = 1");
    let ran = shop.script("", script).ok();
    assert!(
        ran.err.contains(&format!("warning: src/main.rs:{}: unused variable", line_of("+= 1"))),
        "{}",
        ran.err
    );
}

#[test]
#[ignore = "runs cargo"]
fn a_member_crate_and_any_file_that_a_build_reads_can_be_edited_beside_a_second_program() {
    let code = r#"macro_rules! text { ($name:literal) => { include_str!(concat!($name, ".txt")) } }
        println!("{} {}", text!("level"), part::WORD);"#;
    let shop = Workshop::new("parts", &updating(code));
    shop.change("cart/Cargo.toml", "[workspace]", "default-run = \"parts\"\n[workspace]");
    shop.change("cart/Cargo.toml", "[dependencies]", "[dependencies]\npart.path = \"part\"");
    shop.write("cart/part/Cargo.toml", "[package]\nname = \"part\"\nedition = \"2024\"");
    shop.write("cart/part/src/lib.rs", "pub const WORD: &str = \"a\";");
    shop.write("cart/src/bin/tool.rs", "fn main() {}");
    shop.write("cart/src/level.txt", "one");
    let script = r#"
        console.step()
        assert(console.edit("src/level.txt", "two"))
        console.step()
        assert(console.edit("part/src/lib.rs", 'pub const WORD: &str = "b";'))
        console.step()
    "#;
    assert_eq!(shop.script("", script).ok().out, "one a\ntwo a\ntwo b\n");
}

#[test]
#[ignore = "runs cargo"]
fn rules_pictures_and_sounds_reload_with_no_build() {
    let report = r#"let Console { gfx, rules, audio, .. } = _console;
        gfx.blit(gfx.image("dot.png"), 0, 0);
        let speed: i32 = rules.get("speed");
        if speed == 3 { audio.play("added") }
        println!("speed {speed} dot {:06x} at {}", gfx.palette(gfx.get(0, 0).unwrap()), self.count);"#;
    let shop = Workshop::new("assets", &updating(report));
    let paint = |rgb| {
        image::RgbImage::from_pixel(1, 1, image::Rgb(rgb)).save(shop.path("cart/dot.png")).unwrap()
    };
    paint([1, 2, 3]);
    shop.write("cart/rules.toml", "speed = 1");
    let console = shop.watch("cart");
    console.prints("speed 1 dot 010203");

    shop.write("cart/rules.toml", "speed = 2");
    console.prints("speed 2 dot 010203");
    paint([4, 5, 6]);
    console.prints("speed 2 dot 040506");
    shop.write("cart/rules.toml", "speed = 3");
    console.says("audio.play");
    shop.write("cart/sounds.toml", "effects.added = 'c'");
    console.prints("speed 3 dot 040506");

    assert_eq!(console.err().iter().filter(|line| line.contains("building")).count(), 1);
    assert_eq!(console.out().iter().filter(|line| line.ends_with("at 1")).count(), 1);
}

#[test]
#[ignore = "runs cargo"]
fn an_old_file_that_is_moved_back_is_built() {
    let shop = Workshop::new("moved", &updating(r#"println!("new {}", self.count);"#));
    shop.write("backup.rs", updating(r#"println!("old {}", self.count);"#));
    let console = shop.watch("cart");
    console.prints("new 1");
    std::fs::rename(shop.path("backup.rs"), shop.path(MAIN)).unwrap();
    assert_ne!(console.prints("old"), "old 1");
}

#[test]
#[ignore = "runs cargo"]
fn a_kept_game_waits_for_a_build_and_its_state_goes_to_the_new_code() {
    let printing = updating(r#"println!("{}", self.count);"#);
    let shop = Workshop::new("kept", &printing);
    let run = || shop.run("run cart --headless --continue --frames 2");
    assert_eq!([run().ok().out, run().ok().out], ["1\n2\n", "3\n4\n"]);
    shop.change(MAIN, "+= 1", "+= 1.5");
    run().fails(1, "cannot add-assign");
    shop.write(MAIN, printing.replace("+= 1", "+= 10").replace("// FIELDS", "lives: u8,"));
    assert_eq!([run().ok().out, run().ok().out], ["14\n24\n", "34\n44\n"]);
}

#[test]
#[ignore = "runs cargo"]
fn images_that_rebuilds_drop_are_freed() {
    let main = COUNTER
        .replace("// FIELDS", "canvas: Option<ImageId>,")
        .replace("spare: Some(7),", "canvas: Some(_console.gfx.new_image(4000, 4096)),")
        .replace("// DRAW", "gfx.blit(self.canvas.unwrap(), 0, 0);");
    let script =
        "for side = 4000, 4004 do assert(change(side .. ',', side + 1 .. ',')) console.step() end";
    Workshop::new("images", &main).script("", script).ok();
}
