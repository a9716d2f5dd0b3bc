//! Writing the panel's rules into `rules.toml`.

use cartwheel_core::Fault;
use cartwheel_runtime::game::{Game, Options};
use cartwheel_sdk::Value;
use cartwheel_tests::{Desk, cart_at};

fn open(rules: &[u8]) -> (Desk, Game) {
    let desk = Desk::with(&[("cart/main.lua", "function _draw() end")]);
    desk.write("cart/rules.toml", rules);
    let game = Game::open(cart_at(desk.path("cart")), Options::default()).unwrap();
    assert_eq!(game.fault(), None);
    (desk, game)
}

/// The file after these Lua calls have changed the rules, in which `set` is `sys.set_rule`.
fn written(rules: &[u8], calls: &str) -> Result<Vec<u8>, Fault> {
    let (desk, mut game) = open(rules);
    game.eval(&format!("local set = sys.set_rule {calls}")).unwrap();
    let result = game.write_rules();
    let file = desk.read("cart/rules.toml");
    assert!(result.is_ok() || file == rules);
    result.map(|()| file)
}

#[track_caller]
fn assert_writes(before: &str, calls: &str, after: &str) {
    let file = written(before.as_bytes(), calls).unwrap();
    assert_eq!(String::from_utf8(file).unwrap(), after);
}

#[test]
fn dotted_keys_tables_and_lists_keep_their_places_and_comments() {
    let before = "# Hero.\nhero.speed = 1 # slow\nlives = 0x03\n# High.\nhero.jump = 4.0\n\
                  waves = [\n  1, # first\n  2,\n]\ngun = { rate=1, aim.x = 2 }\n\n\
                  # Boss.\n[boss] # big\nhp = 9\n# Arm.\n[boss.arm]\nreach = 2 # far\n\
                  [[foes]]\nhp = 1 # weak\n[[foes]]\nhp = 2";
    for (calls, from, to) in [
        ("set('lives', 5)", "0x03", "5"),
        ("set('hero', { jump = 4, speed = 2.5 })", "speed = 1", "speed = 2.5"),
        ("set('hero', { jump = 4, speed = 1, run = true })", "4.0", "4.0\nhero.run = true"),
        ("set('hero', { speed = 1 })", "hero.jump = 4.0\n", ""),
        ("set('waves', { 7, 2 })", "1, # first", "7, # first"),
        ("set('gun', { rate = 1, aim = { x = 3 } })", "x = 2", "x = 3"),
        ("set('boss', { hp = 9, arm = { reach = 3 } })", "reach = 2", "reach = 3"),
        ("set('boss', { hp = 9, arm = { reach = 2 }, ['a b'] = 1 })", "= 9", "= 9\n\"a b\" = 1"),
        ("set('boss', { hp = 9 })", "[boss.arm]\nreach = 2 # far\n", ""),
        ("set('foes', { { hp = 1 }, { hp = 5 } })", "hp = 2", "hp = 5"),
    ] {
        assert_writes(before, calls, &before.replacen(from, to, 1));
    }
}

#[test]
fn a_preset_gains_only_what_differs_however_it_is_written() {
    let top = "lives = 3\nhero = { speed = 1, jump = 4 }\n";
    let calls = "sys.preset('p') set('lives', 5) set('hero', { speed = 2, jump = 4 })";
    for (before, after) in [
        ("[presets.p] # p\n[presets.q]", "[presets.p] # p\nhero.speed = 2\nlives = 5\n[presets.q]"),
        ("[presets.p]\nhero.speed = 9\n", "[presets.p]\nhero.speed = 2\nlives = 5\n"),
        ("[presets]\np.lives = 1 # one", "[presets]\np.lives = 5 # one\np.hero.speed = 2"),
        ("[presets]\np = {}", "[presets]\np = { hero.speed = 2, lives = 5 }"),
        ("presets.p = { hero.speed = 9 }", "presets.p = { hero.speed = 2, lives = 5 }"),
        (
            "[presets.p.hero]\njump = 4\n",
            "[presets.p.hero]\njump = 4\nspeed = 2\n\n[presets.p]\nlives = 5\n",
        ),
    ] {
        assert_writes(&format!("{top}{before}"), calls, &format!("{top}{after}"));
    }
    assert_writes(
        &format!("{top}[presets.p]\nhero.jump = 9\n"),
        "sys.preset('p') set('hero', { speed = 2 })",
        &format!("{top}[presets.p]\nhero = {{ speed = 2 }}\n"),
    );
}

#[test]
fn text_that_looks_like_a_number_is_declared_as_text() {
    for (limits, declared) in [
        ("", "\n[limits]\nname = { text = true }\n"),
        ("[limits]\n", "[limits]\nname = { text = true }\n"),
        ("[limits]\nname = { restart = true }", "[limits]\nname = { restart = true, text = true }"),
        ("[limits.name]\ntext = false", "[limits.name]\ntext = true"),
        ("limits.name.restart = true", "limits.name.restart = true\nlimits.name.text = true"),
        ("[limits]\nname = { text = true }", "[limits]\nname = { text = true }"),
    ] {
        for text in ["42", "TRUE", " 1.5"] {
            assert_writes(
                &format!("name = 'Bo' # who\n{limits}"),
                &format!("set('name', '{text}')"),
                &format!("name = \"{text}\" # who\n{declared}"),
            );
        }
    }
}

#[test]
fn the_encoding_and_line_ends_stay() {
    let forms: [fn(&str) -> Vec<u8>; 5] = [
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| text.replace('\n', "\r").into(),
        |text| text.replace('\n', "\r\n").replacen("\r\n", "\n", 1).into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for save in forms {
        let before = save("# 速度 é\na = 1\nb = 2\n[presets.p]\na = 3\n");
        let after = save("# 速度 é\na = 1\nb = 2\n[presets.p]\na = 4\nb = 5\n");
        assert_eq!(written(&before, "sys.preset('p') set('a', 4) set('b', 5)"), Ok(after));
    }
}

#[test]
fn a_file_that_is_being_saved_is_left_alone() {
    let rules = "speed = 1\nlives = 3\n";
    let (desk, mut game) = open(rules.as_bytes());
    game.set_rule("speed", Value::Int(2)).unwrap();
    for length in 0..rules.len() {
        desk.write("cart/rules.toml", &rules[..length]);
        assert!(game.write_rules().unwrap_err().message.contains("another program"));
        assert_eq!(desk.read("cart/rules.toml"), rules.as_bytes()[..length]);
    }
    desk.write("cart/rules.toml", rules);
    game.write_rules().unwrap();
    assert_eq!(desk.read("cart/rules.toml"), b"speed = 2\nlives = 3\n");
}

#[test]
fn a_value_that_toml_cannot_hold_is_refused() {
    for calls in ["set('t', { [5] = 1 })", "set('s', '\\xff')"] {
        let fault = written(b"t = { a = 1 }\ns = 'x'", calls).unwrap_err();
        assert!(fault.message.contains("cannot be written"), "{fault}");
    }
}
