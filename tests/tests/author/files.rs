//! Files as people save, name, move and zip them.

use std::fs;

use cartwheel_tests::{Desk, Ran, Running, repository};

use crate::new::{contents, copy_wick};
use crate::zips::zip;

const CART: [(&str, &str); 6] = [
    (
        "main.lua",
        "local words = require('words')\n\
         audio.music('tune')\n\
         print(#words, rules.speed, rules.motto, input.label('a'), sys.translate('Play'))\n\
         function _draw() gfx.text(words, rules.speed, 8, 3) end\n",
    ),
    ("words.lua", "-- é\nreturn [[\n贪吃蛇\né]]\n"),
    ("rules.toml", "# Vitesse, é.\nspeed = 8\nmotto = \"\"\"\nà\nb\"\"\"\n"),
    ("cart.toml", "title = \"é\"\n[buttons]\na = { keys = [\"j\"] }\n"),
    ("sounds.toml", "[music.tune]\ntracks = [\"\"\"\nc d\ne f\"\"\"]\n"),
    ("lang/zh.toml", "# é\nPlay = \"开始\"\n"),
];

/// The text as different editors save it.
fn saved_forms(text: &str) -> [(&'static str, Vec<u8>); 7] {
    let crlf = text.replace('\n', "\r\n");
    let marked = format!("\u{feff}{crlf}");
    [
        ("mark", format!("\u{feff}{text}").into()),
        ("CRLF", crlf.into()),
        ("CR", text.replace('\n', "\r").into()),
        ("no last line end", text.trim_end().into()),
        ("UTF-16 LE", marked.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("UTF-16 BE", marked.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ("mark and CRLF", marked.into()),
    ]
}

fn run(desk: &Desk) -> Ran {
    desk.run("run . --headless --frames 5 --language zh --screenshot .out.png --wav .out.wav")
}

/// What the cart in the folder prints, shows and plays.
fn outcome(desk: &Desk) -> (String, Vec<u8>, Vec<u8>) {
    (run(desk).ok().out, desk.read(".out.png"), desk.read(".out.wav"))
}

#[test]
fn marks_line_ends_and_utf16_give_the_same_game() {
    let desk = Desk::with(&CART);
    let plain = outcome(&desk);
    assert_eq!(plain.0, "12\t8\tà\nb\tJ\t开始\n");
    for form in 0..7 {
        for (path, text) in CART.iter() {
            desk.write(path, &saved_forms(text)[form].1);
        }
        assert!(outcome(&desk) == plain, "{}", saved_forms("")[form].0);
    }
}

#[test]
fn marks_line_ends_and_utf16_give_the_same_line_numbers() {
    for (path, text) in CART {
        let desk = Desk::with(&CART);
        let line = text.lines().count() + 2;
        for (_, bytes) in saved_forms(&format!("{text}\n= 1\n")) {
            desk.write(path, bytes);
            run(&desk).fails(1, &format!("{path}:{line}: "));
        }
    }
}

#[test]
fn another_encoding_is_refused_at_its_first_strange_line() {
    for (path, bytes, line) in [
        ("rules.toml", &b"speed = 8\nmotto = \"caf\xe9\""[..], 2),
        ("words.lua", b"\n\nreturn '\xcc\xb0\xb3\xd4\xc9\xdf'", 3),
        ("cart.toml", b"a\0p\0i\0=\x001\0", 1),
    ] {
        let desk = Desk::with(&CART);
        desk.write(path, bytes);
        run(&desk)
            .fails(1, &format!("{path}:{line}: this is not UTF-8 text; save the file as UTF-8"));
    }
}

#[test]
fn a_slip_in_a_rule_is_refused_with_its_line_and_cause() {
    let desk = Desk::with(&[("main.lua", "function _draw() end")]);
    for (value, cause) in [
        ("1,5", "write decimals with a point"),
        ("-0,5 # slow", "write decimals with a point"),
        (".5", "write 0.5"),
        ("08", "cannot start with 0"),
        ("\"8\"", "remove the quotes"),
        ("'1.5'", "remove the quotes"),
        ("\"false\"", "remove the quotes"),
        ("True", "true or false, in lower case"),
        ("FALSE", "true or false, in lower case"),
        ("\u{a0}\"fast\"", "special space"),
        ("[1，2]", "full-width punctuation"),
        ("“fast”", "straight quotes"),
    ] {
        desk.write("rules.toml", format!("# Help.\n\nspeed = {value}\n"));
        assert!(run(&desk).fails(1, cause).err.starts_with("rules.toml:3: "), "{value}");
    }
    desk.write("rules.toml", "speed = 1\n[presets.fast]\nspeed = \"2\"");
    run(&desk).fails(1, "rules.toml:3: speed must be a number");
}

#[test]
fn digits_are_text_where_the_rule_says_so() {
    let rules = "a = \"42\"\nb = \"2\"\nc = \"007\"\n\
                 [limits]\na = { text = true }\nb = { choices = [\"2\", \"many\"] }";
    let code = "print(type(rules.a), type(rules.b), rules.c) function _draw() end";
    let desk = Desk::with(&[("main.lua", code), ("rules.toml", rules)]);
    assert_eq!(run(&desk).ok().out, "string\tstring\t007\n");
}

#[test]
fn a_whole_number_is_the_same_with_or_without_a_point() {
    let code = "function _draw() print(rules.size .. ' ' .. rules.size // 3, rules.list[1]) end";
    let desk = Desk::with(&[("main.lua", code)]);
    for (written, other) in [("8", "8.0"), ("8.0", "8")] {
        let rules = |size| format!("size = {size}\nlist = [{size}]\n[presets.p]\nsize = {other}");
        desk.write("rules.toml", rules(written));
        for flags in ["", "--preset p", &format!("--set size={other}")] {
            let ran = desk.run(&format!("run . --headless --frames 1 {flags}")).ok();
            assert_eq!(ran.out, "8 2\t8\n");
        }
        let edit = format!("assert(console.edit('rules.toml', [==[{}]==]))", rules(other));
        assert_eq!(desk.script(".", &format!("{edit} console.step()")).ok().out, "8 2\t8\n");
    }
    desk.write("rules.toml", "size = 8\nlist = [8]");
    assert_eq!(desk.run("run . --headless --frames 1 --set size=7.5").ok().out, "7.5 2.0\t8\n");
}

#[test]
fn a_folder_with_spaces_and_other_scripts_runs_reloads_and_saves() {
    let folder = "My Games/贪吃蛇 é";
    let code = |word| {
        format!("function _update() save.write('word', '{word}') print(save.read('word')) end")
    };
    let desk = Desk::new();
    let main = format!("{folder}/main.lua");
    desk.write(&main, code("before"));
    let mut console = Running::start(&mut desk.command(&["run", folder, "--headless", "--watch"]));
    console.prints("before");
    desk.write(&main, code("之后"));
    console.prints("之后");
    assert_eq!(console.interrupt(), Some(0));
    desk.write(&main, "function _update() print(save.read('word')) end");
    let again = Ran::of(&mut desk.command(&["run", folder, "--headless", "--frames", "1"]));
    assert_eq!(again.ok().out, "之后\n");
}

#[test]
fn a_name_in_the_wrong_case_is_answered_with_the_real_one() {
    let picture = fs::read(repository("sdk/templates/lua/sprites.png")).unwrap();
    for (real, code) in [
        ("Hero.PNG", "gfx.image('hero.png')"),
        ("Art/hero.png", "gfx.image('art/hero.png')"),
        ("Bat.lua", "require('bat')"),
        ("Rules.toml", ""),
        ("Sounds.toml", ""),
        ("CART.TOML", ""),
    ] {
        let desk = Desk::with(&[("main.lua", &format!("{code} function _draw() end"))]);
        desk.write(real, if real.ends_with(['G', 'g']) { &picture[..] } else { b"" });
        run(&desk).fails(1, real);
    }
    run(&Desk::with(&[("Main.lua", "")])).fails(1, "it is named \"Main.lua\"");
}

#[test]
fn a_high_score_outlasts_an_edit_a_move_and_packing() {
    let desk = Desk::new();
    desk.run("new old-name").ok();
    let set = "function _update() save.write('best', 41) scores.submit(42) end";
    desk.write("old-name/main.lua", set);
    desk.run("run ./old-name --headless --frames 1").ok();

    let show = "function _update() print(save.read('best'), scores.top()[1].value) end";
    desk.write("old-name/main.lua", show);
    fs::create_dir(desk.path("far")).unwrap();
    fs::rename(desk.path("old-name"), desk.path("far/new-name")).unwrap();
    desk.run("pack far/new-name -o other.cart").ok();
    for cart in ["far/new-name", "other.cart"] {
        assert_eq!(desk.run(&format!("run {cart} --headless --frames 1")).ok().out, "41\t42\n");
    }
}

#[test]
fn a_file_managers_zip_plays_like_a_pack() {
    let desk = Desk::new();
    copy_wick(&desk, "cart");
    let play = "console.hold('right') console.step(60) print(console.hash())";
    let expected = desk.script("./cart", play).ok().out;
    let files = contents(&desk.path("cart"));
    let litter: [(&str, &[u8]); 4] = [
        ("My Game é/", b""),
        ("My Game é/.DS_Store", b"\0"),
        ("My Game é/art/Thumbs.db", b"\0"),
        ("__MACOSX/My Game é/._main.lua", b"\0"),
    ];
    for (name, folder, separator, extra) in [
        ("flat.zip", "", "/", &[][..]),
        ("finder.zip", "My Game é/", "/", &litter[..]),
        ("windows.ZIP", "game/", "\\", &[][..]),
        ("renamed.cart", "games/v2/", "/", &[][..]),
    ] {
        let paths = files.keys().map(|path| format!("{folder}{path}").replace('/', separator));
        let paths: Vec<_> = paths.collect();
        let entries = paths.iter().zip(files.values()).map(|(path, bytes)| (&**path, &**bytes));
        desk.write(name, zip(&extra.iter().copied().chain(entries).collect::<Vec<_>>()));
        assert_eq!(desk.script(name, play).ok().out, expected, "{name}");
    }
}

#[test]
fn a_lone_file_takes_in_the_neighbours_that_it_names_and_no_others() {
    let main = "require '_util' require('level' .. 1) fruit = 'apple' function _draw() end";
    let neighbours = ["_util.lua", "level1.lua", "a.png", "diary.txt"];
    let desk = Desk::with(&[("game.lua", main)]);
    for name in neighbours.iter() {
        desk.write(name, "");
    }
    let source = cartwheel_tests::cart_at(desk.path("game.lua"));
    let files = source.read().unwrap();
    assert_eq!(Vec::from_iter(files.paths()), ["_util.lua", "game.lua", "level1.lua"]);
}
