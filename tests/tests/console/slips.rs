//! Presets of table rules, and slips that `check` names in a cart that still plays.

use cartwheel_tests::{Desk, game};

const MAIN: &str = "function _draw() end";
const RULES: &str = "speed = 1\nhero = { jump = 4, gun = { rate = 1, reach = 2 } }\n";

#[test]
fn a_preset_merges_by_field_unless_it_uses_braces() {
    for (preset, hero) in [
        ("[presets.p]\nhero.jump = 5", "{ jump = 5, gun = { rate = 1, reach = 2 } }"),
        ("[presets.p]\nhero.gun.rate = 5", "{ jump = 4, gun = { rate = 5, reach = 2 } }"),
        ("[presets.p.hero.gun]\nreach = 5", "{ jump = 4, gun = { rate = 1, reach = 5 } }"),
        ("[presets]\np = { hero.gun.rate = 5 }", "{ jump = 4, gun = { rate = 5, reach = 2 } }"),
        ("[presets.p]\nhero.gun = { ammo = 5 }", "{ jump = 4, gun = { ammo = 5 } }"),
        ("[presets.p]\nhero = { gun.rate = 5 }", "{ gun = { rate = 5 } }"),
    ] {
        let rules = format!("expected = {hero}\n{RULES}{preset}");
        let mut game = game(&[("main.lua", MAIN), ("rules.toml", &rules)]);
        game.set_preset("p").unwrap();
        let rules = game.rules().unwrap();
        assert_eq!(rules.get("hero"), rules.get("expected"), "{preset}");
    }
}

#[test]
fn a_slip_fails_check_by_name_but_the_cart_plays() {
    for (path, text, message) in [
        ("rules.toml", "[limit]\nspeed = { min = 1 }", ":3: this makes a rule named \"limit\""),
        ("rules.toml", "[limts.speed]\nmax = 3", "did you mean [limits]?"),
        ("rules.toml", "[preset.hard]\nspeed = 2", "did you mean [presets]?"),
        ("rules.toml", "[Presets.hard]", "did you mean [presets]?"),
        ("rules.toml", "[preset]\nspeed = 2", "did you mean [presets]?"),
        ("rules.toml", "[presets.p]\nhero.jmp = 2", ":4: hero has no field \"jmp\"; did you mean"),
        ("rules.toml", "[presets.p.hero]\ngun.x = 2", "hero.gun has no field \"x\"; the fields"),
        ("rules.toml", "[presets.p]\nhero.jump.x = 2", "hero.jump has no field \"x\""),
        ("rules.toml", "[limits]\nspeed = { text = true }", ":4: speed is marked as text"),
        ("rules.toml", "[limits]\nspeed = { choices = [] }", "no choices"),
        ("rules.toml", "[limits]\nspeed = { choices = [1, '2'] }", "can never be picked"),
        ("rules.toml", "[limits]\nspeed = { max = 3, choices = [1, 5] }", "at most 3, not 5"),
        ("lang/zh-CN.toml", "Play = '玩'", "lang/zh-CN.toml: no player will see this"),
        ("lang/zh.toml", "\nPlay = ''", "lang/zh.toml:2: \"Play\" is empty"),
        ("lang/zh.toml", "[rules]\nspeed = { help = '' }", ":2: \"help\" is empty"),
        ("lang/zh.toml", "[rules]\nsped = { label = '速' }", ":2: no rule \"sped\"; did you mean"),
        ("langs/zh.toml", "Play = '玩'", "did you mean \"lang/zh.toml\"?"),
        ("sound.toml", "", "did you mean \"sounds.toml\"?"),
        ("cart.toml.txt", "", "did you mean \"cart.toml\"?"),
        ("sounds.toml", "[effects]\na = 'c e t200'", "sounds.toml:2: this setting has no note"),
        ("cart.toml", "title = ' '", "cart.toml:1: title is empty"),
        ("cart.toml", "[buttons]\na = { label = '' }", "cart.toml:2: label is empty"),
        ("cart.toml", "[buttons]\nmouse_left = { keys = ['j'] }", "no key can work mouse_left"),
    ] {
        let desk = Desk::with(&[("cart/main.lua", MAIN), ("cart/rules.toml", RULES)]);
        let above = if path == "rules.toml" { RULES } else { "" };
        desk.write(&format!("cart/{path}"), format!("{above}{text}"));
        desk.run("check ./cart").fails(1, message);
        desk.run("run ./cart --headless --frames 1").ok();
    }
}

#[test]
fn rules_with_names_like_the_sections_are_no_slips() {
    let rules = "speed = 1\npreset = 'a'\n[limit]\nlives = 3\n[lights.lamp]\nreach = 3\n\
                 [presents]\nspeed = 2\n[speed_limits.town]\nmax = 30";
    Desk::with(&[("cart/main.lua", MAIN), ("cart/rules.toml", rules)]).run("check ./cart").ok();
}

#[test]
fn an_empty_translation_shows_the_english() {
    let code = "print(sys.translate('Play'), sys.translate('Quit')) function _draw() end";
    let desk = Desk::with(&[("main.lua", code), ("lang/zh.toml", "Play = ''\nQuit = '退出'")]);
    assert_eq!(desk.run("run . --headless --frames 1 --language zh").ok().out, "Play\t退出\n");
}
