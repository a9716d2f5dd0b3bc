//! The fields of table rules, and presets that extend others.

use cartwheel_tests::Desk;

const CART: &str = "function _draw() end
    local hero = rules.hero
    print(hero.speed, hero.jump, hero.hat.size, rules.lives, rules.waves[2])";

const RULES: &str = r#"lives = 3
waves = [1, 2]
hero = { speed = 1, jump = 4, hat = { size = 1 } }
[limits]
"hero.speed" = { min = 1, max = 9 }
hero.hat.size = { max = 3 }
[presets.cascade]
extends = "classic"
hero.speed = 2
[presets.classic]
lives = 1
hero.jump = 7
"#;

fn desk(rules: &str) -> Desk {
    let desk = Desk::new();
    desk.write("cart/main.lua", CART);
    desk.write("cart/rules.toml", rules);
    desk
}

fn run(desk: &Desk, flags: &str) -> cartwheel_tests::Ran {
    desk.run(format!("run ./cart --headless --frames 1 {flags}").trim())
}

#[test]
fn presets_fields_and_files_stand_on_one_another() {
    let desk = desk(RULES);
    desk.write("gift.toml", "extends = 'cascade'\n[hero.hat]\nsize = 3");
    for (flags, values) in [
        ("--set hero.speed=5", "5 4 1 3 2"),
        ("--preset cascade", "2 7 1 1 2"),
        ("--preset cascade --set hero.hat.size=2 --set waves.2=9", "2 7 2 1 9"),
        ("--preset gift.toml --set lives=8", "2 7 3 8 2"),
    ] {
        assert_eq!(run(&desk, flags).ok().out.trim().replace('\t', " "), values, "{flags}");
    }
}

#[test]
fn a_field_is_refused_past_its_limits_or_under_a_wrong_name() {
    for (flags, cause) in [
        ("--set hero.speed=10", "hero.speed must be at most 9, not 10"),
        ("--set hero.jump=high", "hero.jump must be a number"),
        ("--set hero.hat={size=4}", "hero.hat.size must be at most 3"),
        ("--set hero={speed=0}", "hero.speed must be at least 1"),
        ("--set hero.sped=2", "hero has no field \"sped\"; did you mean \"speed\"?"),
        ("--set waves.3=2", "waves has items 1 to 2"),
        ("--set lives.x=2", "lives is a number, and has no fields"),
    ] {
        let ran = run(&desk(RULES), flags);
        assert!(ran.err.contains(cause) && ran.out.is_empty(), "{flags}: {}", ran.err);
    }
}

#[test]
fn a_bad_limit_or_line_of_presets_is_named_with_its_line() {
    for (from, to, cause) in [
        ("hero.speed = 2", "hero.speed = 20", "rules.toml:9: hero.speed must be at most 9"),
        ("\"hero.speed\"", "\"hero.sped\"", "rules.toml:5: hero has no field \"sped\""),
        ("\"classic\"", "\"clasic\"", "rules.toml:8: no preset \"clasic\"; did you mean"),
        (
            "lives = 1",
            "extends = 'cascade'",
            "rules.toml:11: these presets go round: cascade extends classic",
        ),
    ] {
        let ran = run(&desk(&RULES.replace(from, to)), "");
        assert!(ran.err.contains(cause), "{}", ran.err);
    }
}

#[test]
fn a_field_that_was_set_outlasts_an_edit_of_another_and_can_wait_or_be_a_preference() {
    let desk = desk(&RULES.replace("[limits]", "[limits]\nhero.jump = { restart = true }"));
    desk.write("cart/main.lua", "function _draw() end function _inspect() return rules.hero end");
    let script = r#"
        local text = console.read("rules.toml"):gsub("jump = 4", "jump = 6"):gsub("size = 1", "size = 2")
        assert(console.edit("rules.toml", text))
        local hero = console.inspect()
        assert(hero.speed == 5 and hero.jump == 4 and hero.hat.size == 2)
        console.restart()
        assert(console.inspect().jump == 6)
    "#;
    desk.write("edit.lua", script);
    desk.run("run ./cart --headless --script edit.lua --set hero.speed=5").ok();

    desk.write("cart/rules.toml", RULES.replace("max = 3", "preference = true"));
    desk.write("cart/main.lua", "function _draw() print(scores.marked()) end");
    let marked =
        ["hero.hat.size=2", "hero.speed=2"].map(|set| run(&desk, &format!("--set {set}")).ok().out);
    assert_eq!(marked, ["false\n", "true\n"]);
}
