//! Seeded properties of reloads and snapshots. `.ci/valgrind` runs those on the zoo.

use std::time::Duration;

use cartwheel_core::{Event, Files, Random, Session};
use cartwheel_sdk::{Button, InputFrame};
use cartwheel_tests::{cart_at, repository};

use crate::{edition, start};

const ZOO: &str = "tests/tests/lua/zoo";

fn cart(path: &str) -> Files {
    cart_at(repository(path)).read().unwrap()
}

fn below(random: &mut Random, end: usize) -> usize {
    random.between(0, end as i64 - 1) as usize
}

/// Presses or releases a button now and then.
fn mash(random: &mut Random, input: &mut InputFrame) {
    let button = Button::ALL[below(random, 8)];
    input.set(button, 1, below(random, 3) == 0);
}

fn text(session: &Session, path: &str) -> String {
    String::from_utf8(session.newest().edition.files.get(path).unwrap().to_vec()).unwrap()
}

fn save(session: &mut Session, path: &str, text: &str) -> Option<cartwheel_core::Reloaded> {
    session.edit(edition(&session.newest().edition.files.with(path, text.as_bytes()))).ok()
}

fn frame(session: &Session) -> (u64, u64, u64) {
    (session.frame(), session.screen().checksum(), session.machine().random.clone().bits())
}

fn comments_change_no_frame(path: &str, seeds: u64, frames: usize) {
    let files = cart(path);
    let is_code = |path: &&str| path.ends_with(".lua") && !path.starts_with("tests/");
    let sources: Vec<_> = files.paths().filter(is_code).collect();
    for seed in 0..seeds {
        let mut random = Random::new(seed);
        let mut input = InputFrame::default();
        let [mut plain, mut edited] = [(); 2].map(|()| start(&files, None).unwrap());
        for _ in 0..frames {
            if below(&mut random, 40) == 0 {
                let path = sources[below(&mut random, sources.len())];
                // The zoo draws the line numbers of its errors, so those must not move.
                let comment = if path == "main.lua" { "--[[x]] " } else { "-- x\n" };
                let text = format!("{comment}{}", text(&edited, path));
                let reloaded = save(&mut edited, path, &text).unwrap();
                assert_eq!((reloaded.changes, reloaded.stale), (vec![], vec![]), "seed {seed}");
            }
            mash(&mut random, &mut input);
            assert_eq!(plain.step(&input).is_ok(), edited.step(&input).is_ok(), "seed {seed}");
            assert_eq!(frame(&plain), frame(&edited), "seed {seed}");
        }
        assert!(plain.frame() > frames as u64 / 2);
    }
}

#[test]
fn editing_a_comment_changes_no_later_frame_of_the_zoo() {
    comments_change_no_frame(ZOO, 6, 300);
}

#[test]
fn editing_a_comment_changes_no_later_frame_of_a_shipped_game() {
    comments_change_no_frame("carts/snake", 2, 600);
    comments_change_no_frame("carts/tetris", 1, 600);
}

/// Saves, good and bad, that can be made again and again.
const EDITS: [(&str, &str, &str); 6] = [
    ("main.lua", "STRIDE <const> = ", "STRIDE <const> = 1 + "),
    ("beast.lua", "stride * ", "stride * 1.1 * "),
    ("keeper.lua", "return day() + ", "return day() + 1 + "),
    ("visitor.lua", "looks = looks + ", "looks = looks + 1 + "),
    ("keeper.lua", "return keeper", "keeper.rounds = 9 error() return keeper"),
    ("beast.lua", "return Beast", "return ('x'):rep(1 << 30)"),
];

#[test]
fn restoring_a_snapshot_of_the_zoo_and_running_again_gives_the_same_frames() {
    for seed in 0..6 {
        let mut random = Random::new(seed);
        let mut input = InputFrame::default();
        let mut session = start(&cart(ZOO), None).unwrap();
        let mut frames = vec![frame(&session)];
        while frames.len() < 300 {
            match below(&mut random, 60) {
                edit @ 0..6 => {
                    let (path, old, new) = EDITS[edit];
                    let text = text(&session, path).replacen(old, new, 1);
                    let is_unloaded = path == "visitor.lua";
                    assert!(save(&mut session, path, &text).is_some() == (edit < 4) || is_unloaded);
                }
                6 => drop(session.apply(Event::Command("digest = digest // 2".into())).unwrap()),
                7 => {
                    let from = below(&mut random, frames.len());
                    session.seek(from as u64);
                    for expected in &frames[from..] {
                        assert_eq!(frame(&session), *expected, "seed {seed}");
                        session.step_along();
                    }
                }
                8 => {
                    frames.truncate(frames.len().saturating_sub(below(&mut random, 20)).max(1));
                    session.seek(frames.len() as u64 - 1);
                }
                _ => {}
            }
            mash(&mut random, &mut input);
            if session.step(&input).is_ok() {
                frames.push(frame(&session));
            }
            assert_eq!(frame(&session), frames[frames.len() - 1], "seed {seed}");
        }
    }
}

#[test]
fn the_zoo_plays_on_unharmed_after_it_is_halted() {
    let [mut plain, mut halted] =
        [None, Some(Duration::from_secs(1))].map(|time| start(&cart(ZOO), time).unwrap());
    let commands = [
        "coroutine.wrap(function() digest = 0 while true do pcall(keeper.work) end end)()",
        "digest = 0 pcall(table.sort, { 1, 2 }, function() return ('x'):rep(1 << 30) end)",
    ];
    for command in commands {
        assert!(halted.apply(Event::Command(command.into())).is_err());
        for _ in 0..30 {
            for session in [&mut plain, &mut halted] {
                session.step(&InputFrame::default()).unwrap();
            }
            assert_eq!(frame(&plain), frame(&halted));
        }
    }
}

#[test]
fn raising_in_every_frame_for_a_minute_takes_no_more_memory() {
    let main = "function _update() hoard = { hoard, ('x'):rep(1000) } error('again') end";
    let mut session = start(&Files::from_iter([("main.lua", main.as_bytes())]), None).unwrap();
    let mut bytes_after = |frames| {
        for _ in 0..frames {
            assert!(session.step(&InputFrame::default()).is_err());
        }
        (session.cart_bytes(), session.history_bytes())
    };
    assert_eq!(bytes_after(10), bytes_after(3600));
}

#[test]
fn reloads_leave_nothing_behind() {
    let mut session = start(&cart(ZOO), None).unwrap();
    let original = text(&session, "beast.lua");
    let mut bytes_after = |reloads| {
        for n in 0..reloads {
            let renamed =
                original.replace("Beast.new", &format!("Beast.new{n}() end function Beast.new"));
            save(&mut session, "beast.lua", &renamed).unwrap();
        }
        session.cart_bytes()
    };
    let early = bytes_after(150);
    let late = bytes_after(450);
    assert!(late < early + early / 10, "{early} grew to {late}");
}
