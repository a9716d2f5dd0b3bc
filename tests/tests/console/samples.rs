//! Files as each release stored them, in `tests/samples`. They are never made again: a new format
//! adds a sample, and the old ones must still open whole.

use cartwheel_runtime::cart::Source;
use cartwheel_runtime::game::{Game, Options};
use cartwheel_runtime::storage::Home;
use cartwheel_sdk::Value;
use cartwheel_tests::{Desk, Ran, repository};

#[test]
fn version_1_of_save_data_scores_and_remembered_rules_opens_whole() {
    let desk = crate::walker();
    for kind in ["save", "scores", "rules"] {
        let sample = std::fs::read(repository(&format!("tests/samples/{kind}-1"))).unwrap();
        desk.write(&format!("home/data/walker/{kind}"), sample);
    }
    let options = Options { home: Home::at(desk.path("home")), ..Options::default() };
    let mut game = Game::open(Source::at(&desk.path("walker")).unwrap(), options).unwrap();

    game.eval("local t = save.read('it') print(t[1], t[9], t.a.b[2], t.f, t.raw:byte(1, 2))").unwrap();
    assert_eq!(game.take_prints(), ["one\ttrue\t4\t2.0\t255\t0"]);
    let scores = game.scores().top("sprint", "fast");
    let scores: Vec<_> = scores.iter().map(|s| (s.name.as_str(), s.value, s.marked)).collect();
    assert_eq!(scores, [("AAA", 12.5, false), ("名字", 40.0, true)]);
    let choice = game.rules().unwrap().choice();
    assert_eq!((choice.preset.as_str(), &choice.overrides["speed"]), ("fast", &Value::Int(7)));
    assert_eq!(game.own_presets()["mine"], *choice);
}

#[test]
fn version_1_of_a_replay_plays_to_its_end() {
    let replay = repository("tests/samples/replay-1.replay");
    let ran = Ran::of(Desk::new().command(&["replay", "--headless"]).arg(replay));
    assert_eq!(ran.fails(0, "all 60 frames match").out, "one\n");
}

#[test]
#[ignore]
fn make_samples() {
    use cartwheel_runtime::game::Mode;
    let desk = crate::walker();
    let options = Options { home: Home::at(desk.path("home")), mode: Mode::Live, seed: Some(9), ..Options::default() };
    let mut game = Game::open(Source::at(&desk.path("walker")).unwrap(), options).unwrap();
    game.set_preset("fast").unwrap();
    game.restart();
    let mut input = cartwheel_sdk::InputFrame::default();
    input.set(cartwheel_sdk::Button::Right, 1, true);
    game.edit("main.lua", format!("{} function win(n) scores.submit(n, {{ mode = 'sprint', lowest = true, time = true }}) end", crate::WALKER.replace("steps = steps + 1", "if sys.frame() == 5 and not save.read('it') then win(12.5) end")).as_bytes()).unwrap();
    game.restart();
    (0..20).for_each(|_| drop(game.step(&input).unwrap()));
    game.name_score(Some("AAA"));
    game.eval("save.write('it', { 'one', [9] = true, a = { b = { 3, 4 } }, f = 2.0, raw = '\\255\\0' })").unwrap();
    game.restart();
    (0..20).for_each(|_| drop(game.step(&input).unwrap()));
    game.set_rule("speed", Value::Int(7)).unwrap();
    game.save_own_preset("mine").unwrap();
    game.eval("win(40) print(save.read('it')[1])").unwrap();
    game.name_score(Some("名字"));
    (0..30).for_each(|_| drop(game.step(&input).unwrap()));
    game.rewind(10);
    game.edit("main.lua", crate::WALKER.replace("200), 7", "200), 9").as_bytes()).unwrap();
    game.set_player(cartwheel_core::Player { language: "zh".into(), ..Default::default() });
    (0..20).for_each(|_| drop(game.step(&input).unwrap()));
    std::fs::write(repository("tests/samples/replay-1.replay"), game.replay().unwrap().encode()).unwrap();
    game.close();
    for kind in ["save", "scores", "rules"] {
        std::fs::write(repository(&format!("tests/samples/{kind}-1")), desk.read(&format!("home/data/walker/{kind}"))).unwrap();
    }
}
