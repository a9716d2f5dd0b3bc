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

    game.eval("local t = save.read('it') print(t[1], t[9], t.a.b[2], t.f, t.raw:byte(1, 2))")
        .unwrap();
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
