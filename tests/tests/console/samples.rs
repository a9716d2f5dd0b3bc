//! Files as each release stored them, in `tests/samples`. They are never made again: a new format
//! adds a sample, and the old ones must still open whole.

use std::sync::Arc;

use cartwheel_core::{Files, Scores};
use cartwheel_formats::stored;
use cartwheel_formats::stored::{Backup, Owner};
use cartwheel_native::home_at;
use cartwheel_runtime::cart::Source;
use cartwheel_runtime::game::{Game, Options};
use cartwheel_runtime::platform::Linked;
use cartwheel_runtime::platform::Shipped;
use cartwheel_runtime::playback::Playback;
use cartwheel_sdk::Value;
use cartwheel_tests::{Desk, Ran, cart_at, cart_of, catalog_of, repository};

#[path = "../../samples/checkpoint/src/main.rs"]
mod checkpoint;

fn replay(name: &str) -> Ran {
    let path = repository(&format!("tests/samples/{name}.replay"));
    Ran::of(Desk::new().command(&["replay", "--headless"]).arg(path))
}

/// Plays a sample to its end in this process.
fn played(name: &str, cart: Option<&Source>) -> Playback {
    let path = repository(&format!("tests/samples/{name}.replay"));
    let catalog = catalog_of(cartwheel::shipped::carts());
    let mut playback = Playback::open(&path, cart, &catalog).unwrap();
    while playback.step().is_some() {}
    assert_eq!(playback.fault(), None);
    playback
}

#[test]
fn version_1_of_save_data_scores_and_remembered_rules_opens_whole() {
    let desk = crate::walker();
    for kind in ["save", "scores", "rules"] {
        let sample = std::fs::read(repository(&format!("tests/samples/{kind}-1"))).unwrap();
        desk.write(&format!("home/data/walker/{kind}"), sample);
    }
    let options = Options { home: home_at(desk.path("home")), ..Options::default() };
    let mut game = Game::open(cart_at(desk.path("walker")), options).unwrap();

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
fn version_2_of_scores_opens_whole() {
    let bytes = std::fs::read(repository("tests/samples/scores-2")).unwrap();
    let scores: Scores = stored::decode(&bytes).unwrap();
    assert_eq!(Vec::from_iter(&scores.medals), ["gold"]);
    let [table] = &scores.tables[..] else { panic!("it has one table") };
    assert_eq!((table.contest.day, table.scores[0].value), (Some(20_818), 12.0));
    assert_eq!(table.scores[0].run.map(|run| run.first_frame), Some(3));
}

#[test]
fn version_1_of_a_backup_opens_whole() {
    let sample = |name| std::fs::read(repository(&format!("tests/samples/{name}"))).unwrap();
    let backup = Backup::decode(&sample("backup-1.saves")).unwrap();
    assert_eq!(backup.id, "walker");
    assert!(backup.save == stored::decode(&sample("save-1")).unwrap());
    assert!(backup.scores == stored::decode(&sample("scores-1")).unwrap());
    assert!(backup.remembered == stored::decode(&sample("rules-1")).unwrap());
}

#[test]
fn version_1_of_a_replay_plays_to_its_end() {
    assert_eq!(replay("replay-1").fails(0, "all 60 frames match").out, "one\n");
}

#[test]
fn a_replay_runs_with_the_modules_of_its_release() {
    // The first release let a box with no height through the wall at 64, and its timer was late at
    // frames 22 and 43.
    let ran = replay("replay-1-modules").fails(0, "all 44 frames match");
    assert_eq!(ran.out, "help\t139\t5 9 13 17 22 26 30 34 38 43\n");
    let ran = replay("replay-2-modules").fails(0, "");
    assert_eq!(ran.out, "help\t64\t5 9 13 17 21 26 30 34 38 42\n");
}

#[test]
fn a_replay_shows_the_players_picture() {
    for name in ["replay-1-photo", "replay-2-photo"] {
        let mut playback = played(name, None);
        assert_eq!(playback.problems(name), []);
        assert_eq!(playback.take_prints(), ["a.png b.png\t256"]);
        assert_eq!(playback.session().screen().hash(), 0xda44_4dbe_adca_b61d);
    }
}

#[test]
fn a_replay_starts_from_every_part_of_its_checkpoint() {
    let files = cart_at(repository("tests/samples/checkpoint")).read().unwrap();
    let files = files.with_all(&Files::from_iter([("Cargo.toml", &b""[..])]));
    let linked = Some(Linked::of::<checkpoint::Game>());
    let shipped = Arc::new([Shipped { id: "checkpoint", files: files.clone(), linked }]);
    let cart = Source { shipped, ..cart_of("checkpoint", files) };
    for name in ["replay-1-checkpoint", "replay-2-checkpoint"] {
        let mut playback = played(name, Some(&cart));
        assert_eq!(playback.problems(name), []);
        // 210 is the job's answer, and the change of the width to 30 is still waiting.
        assert_eq!(playback.take_prints(), ["sum 210, width 10"]);
        assert_eq!(playback.session().screen().hash(), 0x2525_97ce_75cb_9d09);
        let machine = playback.session().machine();
        assert_eq!((machine.frame, machine.players), (45, 2));
        assert_eq!(machine.menu, ["Hint"]);
        assert_eq!(machine.audio.current_tune(), Some("tune"));
        assert_eq!(*machine.save.read("runs"), Value::Int(1));
        assert_eq!(machine.top_scores("", None)[0].value, 12.0);
    }
}

#[test]
fn the_first_releases_board_games_end_with_the_same_moves() {
    let state = played("replay-1-connect-four", None).inspect().unwrap();
    // It was recorded on a copy with a narrower board in its `rules.toml`, against the computer.
    assert_eq!(*state.field("width"), Value::Int(5));
    assert_eq!(format!("{} {}", state.field("moves"), state.field("wins")), "[3, 3] [0, 1]");

    let state = played("replay-1-gomoku", None).inspect().unwrap();
    let moves = state.field("moves").as_list().unwrap().iter();
    let moves: Vec<_> = moves.map(|at| format!("{},{}", at.field("x"), at.field("y"))).collect();
    assert_eq!(moves.join(" "), "7,8 8,9 8,8 9,8 9,7 7,9 8,7 10,7 7,7 11,6");
}

#[test]
fn a_first_release_replay_that_differs_says_who_made_it() {
    let desk = Desk::with(&[("cart/main.lua", "function _draw() end")]);
    let path = repository("tests/samples/replay-1-modules.replay");
    let ran = Ran::of(desk.command(&["replay", "--headless", "--cart", "cart"]).arg(path));
    ran.fails(1, "frame 0 differs from the recording; an earlier version of Cartwheel (0.1.0)");
}

#[test]
fn version_1_of_the_note_of_an_owner_opens_whole() {
    let bytes = std::fs::read(repository("tests/samples/owner-1")).unwrap();
    let owner: Owner = stored::decode(&bytes).unwrap();
    assert_eq!([owner.id, owner.first_id, owner.path], ["renamed", "game", "/games/renamed"]);
    assert!(!owner.declares_id && !owner.built_in);
    assert!(owner.file_id.is_some() && owner.code_hash != 0 && owner.played_at != 0);
}
