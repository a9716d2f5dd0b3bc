//! Continue and Earlier games, and every act that might cost the game in progress.

use cartwheel_core::Files;
use cartwheel_core::pad::PadEvent;
use cartwheel_formats::{pack, stored};
use cartwheel_runtime::game::{Opening, Options};
use cartwheel_runtime::platform::Storage;
use cartwheel_shell::{Event, Place, Start};

use crate::desk::MemoryDesk;
use crate::rig::{Rig, probe_desk};

/// The probe, with a game of this length in which something was pressed.
pub fn in_mid_game(desk: MemoryDesk, frames: u32) -> Rig {
    let mut rig = Rig::on(desk);
    rig.keys("z");
    rig.tick(frames - 3);
    rig
}

fn from_launcher(desk: MemoryDesk) -> Rig {
    let mut rig = Rig::launcher(desk);
    rig.keys("enter");
    rig
}

#[test]
fn the_launcher_opens_on_continue_and_the_game_waits_a_second_before_it_runs() {
    let mut rig = from_launcher(in_mid_game(probe_desk(), 400).quit());
    assert_eq!(rig.shell.place(), Place::Continue);
    rig.sees("Played for 0:06, just now");
    rig.keys("enter");
    rig.await_text("Get ready");
    rig.tick(50);
    assert_eq!(
        (rig.x(), rig.get("presses"), rig.get("marked")),
        (400, "a1".into(), "false".into())
    );
    rig.tick(20);
    assert!(rig.x() > 400);
}

#[test]
fn new_game_is_beside_it_and_earlier_games_leads_back() {
    let mut rig = from_launcher(in_mid_game(probe_desk(), 400).quit());
    rig.keys("right enter z");
    assert!(rig.shell.place() == Place::Game && rig.x() < 10);
    rig.tick(120);
    rig.keys("escape");
    let left_at = rig.x();
    for (length, x) in [("0:06", 400), ("0:02", left_at)] {
        rig.choose(&["More", "Earlier games"]);
        rig.click(length);
        rig.await_text("Get ready");
        assert_eq!(rig.x(), x);
        rig.keys("escape");
    }
}

#[test]
fn the_wait_for_a_game_with_no_cache_can_be_cancelled() {
    let desk = in_mid_game(probe_desk(), 3000).quit();
    let games = "data/probe/games";
    for file in desk.storage.list(games).iter().filter(|file| file.ends_with("cache")) {
        desk.storage.remove(&format!("{games}/{file}")).unwrap();
    }
    let mut rig = from_launcher(desk);
    rig.keys("enter");
    rig.tick(5);
    rig.click("Cancel");
    rig.sees("New game");
    rig.click("Continue");
    rig.tick(1000);
    assert!(rig.x() > 3000);
}

#[test]
fn an_upgraded_game_opens_on_new_game_and_can_still_be_continued() {
    let desk = MemoryDesk::default();
    let open = |version: u32| {
        let code =
            format!("function _draw() end function _inspect() return {{ x = {version} }} end");
        desk.write(
            "a.cart",
            pack::write(&Files::from_iter([("main.lua", code.as_bytes())])).unwrap(),
        );
        let options = Box::new(Options::default().asking_unless_chosen());
        Rig::start(
            desk.clone(),
            Start::Game { source: desk.cart("a.cart"), options, has_launcher: false },
        )
    };
    let mut rig = open(1);
    rig.keys("z");
    rig.quit();

    let mut rig = open(2);
    rig.sees("older version");
    rig.keys("enter");
    assert_eq!(rig.x(), 2);
    rig.quit();
    let mut rig = open(2);
    rig.keys("left enter");
    rig.await_text("Restart for the new");
    assert_eq!(rig.x(), 1);
}

/// The longest of the probe's kept games, continued.
fn longest_game(desk: MemoryDesk) -> Rig {
    let source = desk.cart("carts/probe");
    let start = |opening| {
        let options = Box::new(Options { opening, ..Options::default() });
        Rig::start(
            desk.clone(),
            Start::Game { source: source.clone(), options, has_launcher: true },
        )
    };
    let games = start(Opening::Ask).shell.game().unwrap().earlier_games();
    let longest =
        games.into_iter().max_by_key(|game| game.summary.frames).expect("no game is kept");
    let mut rig = start(Opening::Continue(Some(longest.name)));
    rig.until(|rig| rig.shell.session().is_some());
    rig
}

#[test]
fn no_act_loses_the_game() {
    let keys = "escape backspace tab f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 p";
    let rows = ["Resume", "Restart", "Rules", "Settings", "Quit to the launcher"];
    let tools = [
        "Earlier games",
        "Timeline",
        "Quit",
        "Screenshot",
        "Save GIF",
        "Save replay",
        "Back up saves",
        "Speed",
        "Loop",
        "Overlay",
        "Prompt",
    ];
    let dropped =
        ["other.lua", "broken.lua", "carts/probe", "a.replay", "a.saves", "a.png", "none"];
    let saves = [
        ("main.lua", "x ="),
        ("main.lua", "function _update() error('no') end"),
        ("main.lua", ""),
        ("rules.toml", "speed ="),
        ("cart.toml", "id = 'another'"),
        ("Cargo.toml", ""),
    ];

    type Act<'a> = Box<dyn Fn(&mut Rig) + 'a>;
    let mut acts: Vec<(String, Act)> = Vec::new();
    for key in keys.split(' ') {
        acts.push((key.into(), Box::new(|rig| rig.keys(key))));
    }
    for row in rows.into_iter().chain(tools) {
        let act = move |rig: &mut Rig| {
            rig.keys("escape");
            if tools.contains(&row) {
                rig.click("More");
            }
            rig.click(row);
            // Whatever has opened is then used, without looking.
            rig.keys("left left enter down right enter");
        };
        acts.push((row.into(), Box::new(act)));
    }
    for path in dropped {
        acts.push((path.into(), Box::new(|rig| rig.send(Event::Dropped(path.into())))));
    }
    for (file, text) in saves {
        let act = move |rig: &mut Rig| {
            rig.desk.write(&format!("carts/probe/{file}"), text);
            rig.tick(60);
            rig.keys("enter enter f5");
        };
        acts.push((format!("{file}: {text}"), Box::new(act)));
    }
    acts.push(("many restarts".into(), Box::new(|rig| rig.keys(&["f5 z"; 12].join(" ")))));
    acts.push(("close".into(), Box::new(|rig| rig.send(Event::Quit))));
    acts.push(("leave".into(), Box::new(Rig::leave)));
    acts.push((
        "unplug".into(),
        Box::new(|rig| rig.send(Event::Pad(PadEvent::Disconnected { pad: 0 }))),
    ));
    let rewind = |rig: &mut Rig| {
        rig.hold("backspace");
        rig.tick(300);
        rig.release("backspace");
    };
    acts.push(("play on from long ago".into(), Box::new(rewind)));

    for (name, act) in acts {
        let mut rig = in_mid_game(probe_desk(), 1000);
        let game = rig.shell.game().unwrap();
        rig.desk.write("a.replay", stored::replay::encode(&game.replay().unwrap()).unwrap());
        rig.desk.write("a.saves", game.backup().encode());
        rig.desk.write("a.png", rig.shell.picture().to_png());
        rig.desk.write("other.lua", "function _draw() end");
        rig.desk.write("broken.lua", "x =");
        act(&mut rig);
        rig.tick(10);
        let desk = rig.quit();

        // An author would undo a bad save. A short rewind may have cost a second.
        let mended = probe_desk();
        let mut rig = longest_game(MemoryDesk { storage: desk.storage, ..mended });
        assert!(rig.frame() >= 900 && rig.get("presses").starts_with("a1"), "{name}");
    }
}
