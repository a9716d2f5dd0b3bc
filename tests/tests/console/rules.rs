//! Rules as the file, the presets, the command line and the panel change them.

use cartwheel_native::home_at;
use cartwheel_runtime::game::{Game, Options, Setting};
use cartwheel_sdk::Value::{self, Int};
use cartwheel_tests::{Desk, cart_at, game, step};

use crate::{RULES, walker};

fn open(desk: &Desk, options: Options) -> Game {
    let options = Options { home: home_at(desk.path("home")), ..options };
    Game::open(cart_at(desk.path("walker")), options).unwrap()
}

fn rule(game: &Game, name: &str) -> Value {
    game.rules().unwrap().get(name).unwrap().clone()
}

fn edit(game: &mut Game, from: &str, to: &str) -> Vec<String> {
    game.take_notices();
    let _ = game.edit("rules.toml", RULES.replacen(from, to, 1).as_bytes());
    game.take_notices().iter().map(ToString::to_string).collect()
}

#[test]
fn a_rule_just_edited_takes_effect_or_the_notice_says_what_overrides_it() {
    let set = vec![("speed".into(), Setting::Typed("7".into()))];
    let mut game = open(&walker(), Options { set, ..Options::default() });
    assert_eq!(edit(&mut game, "speed = 1", "speed = 2"), ["speed = 2 (was 7)"]);
    game.set_preset("fast").unwrap();
    assert_eq!(
        edit(&mut game, "speed = 1", "speed = 3"),
        ["speed was edited, but the preset \"fast\" overrides it"]
    );
    assert_eq!(rule(&game, "speed"), Int(5));
}

#[test]
fn the_notice_for_a_table_names_the_field_that_changed() {
    let mut game =
        game(&[("main.lua", "_draw = print"), ("rules.toml", "t = { a = { b = 1 }, c = 2 }")]);
    game.edit("rules.toml", b"t = { a = { b = 3 }, c = 2 }").unwrap();
    assert_eq!(game.take_notices()[0].to_string(), "t.a.b = 3 (was 1)");
}

#[test]
fn a_restart_rule_waits_and_says_so() {
    let mut game = open(&walker(), Options::default());
    let notices = edit(&mut game, "width = 10", "width = 12");
    assert_eq!(notices, ["width = 12 (was 10); applies at the next game or restart"]);
    step(&mut game, 1);
    assert_eq!(rule(&game, "width"), Int(10));
    game.restart();
    assert_eq!(rule(&game, "width"), Int(12));
}

#[test]
fn a_bad_file_keeps_the_old_rules_and_names_line_and_cause() {
    for (from, to, message) in [
        ("speed = 1", "speed = 10", "rules.toml:2: speed must be at most 9, not 10"),
        ("speed = 1", "speed = \"2\"", "rules.toml:2: speed must be a number"),
        ("speed = 1", "speed = nan", "rules.toml:2: "),
        ("\"red\"", "\"green\"", "rules.toml:4: tint must be one of \"red\", \"blue\""),
        ("speed = 5", "dash = 5", "rules.toml:12: no rule \"dash\"; a new rule goes at the top"),
        ("speed = 5", "sped = 5", "rules.toml:12: no rule \"sped\"; did you mean \"speed\"?"),
        ("restart =", "restrat =", "rules.toml:8: "),
    ] {
        let mut game = open(&walker(), Options::default());
        let notices = edit(&mut game, from, to);
        assert!(notices.len() == 1 && notices[0].starts_with(message), "{notices:?}");
        step(&mut game, 1);
        assert!(game.load_error().is_some() && rule(&game, "speed") == Int(1));
        edit(&mut game, "", "");
        assert_eq!(game.load_error(), None);
    }
}

#[test]
fn the_panels_changes_are_remembered_and_the_command_lines_are_not() {
    let desk = walker();
    let set = vec![("width".into(), Setting::Typed("20".into()))];
    let mut game = open(&desk, Options { set, ..Options::default() });
    game.set_rule("speed", Int(4)).unwrap();
    game.set_rule("tint", Value::Text("blue".into())).unwrap();
    game.save_own_preset("mine").unwrap();
    drop(game);

    let mut game = open(&desk, Options::default());
    assert_eq!((rule(&game, "speed"), rule(&game, "width")), (Int(4), Int(10)));
    assert!(game.take_notices()[0].to_string().ends_with("speed = 4"));
    game.set_preset("fast").unwrap();
    assert_eq!((rule(&game, "speed"), rule(&game, "tint")), (Int(5), Value::Text("blue".into())));
    game.reset_rules().unwrap();
    assert_eq!(rule(&game, "tint"), Value::Text("red".into()));
    drop(game);

    assert_eq!(rule(&open(&desk, Options::default()), "speed"), Int(5));
    let own = open(&desk, Options { preset: Some("mine".into()), ..Options::default() });
    assert_eq!((rule(&own, "speed"), rule(&own, "width")), (Int(4), Int(20)));
}

#[test]
fn writing_back_changes_the_values_and_nothing_else() {
    let desk = walker();
    let mut game = open(&desk, Options::default());
    game.set_rule("speed", Int(3)).unwrap();
    game.write_rules().unwrap();
    assert_eq!(
        desk.read("walker/rules.toml"),
        RULES.replacen("speed = 1", "speed = 3", 1).as_bytes()
    );
    assert!(game.rules().unwrap().choice().overrides.is_empty() && rule(&game, "speed") == Int(3));
}

#[test]
fn a_score_is_marked_by_rewind_rules_or_code_but_not_by_a_preference() {
    const CART: &str = "function _update() if sys.frame() == 20 then scores.submit(7) end end";
    let marked = |meddle: fn(&mut Game)| {
        let mut game = game(&[("main.lua", CART), ("rules.toml", RULES)]);
        step(&mut game, 10);
        meddle(&mut game);
        step(&mut game, 15);
        game.scores().top("", "default")[0].marked
    };
    assert!(!marked(|_| {}));
    assert!(!marked(|game| game.set_rule("tint", Value::Text("blue".into())).unwrap()));
    assert!(marked(|game| game.rewind(2)));
    assert!(marked(|game| game.set_rule("speed", Int(2)).unwrap()));
    assert!(marked(|game| game.edit("main.lua", format!("{CART} x = 1").as_bytes()).unwrap()));
    assert!(marked(|game| game.eval("x = 1").unwrap()));
}
