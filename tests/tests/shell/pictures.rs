//! A reference picture of each game and each of the console's screens, in `tests/pictures`.
//!
//! They only detect change. After one that is meant, run these tests with `CARTWHEEL_BLESS=1` and look
//! at the new pictures.

use std::fs;
use std::path::Path;

use cartwheel_runtime::game::Options;
use cartwheel_shell::{Event, FrontEnd, Picture, Place, Start};
use cartwheel_tests::repository;

use crate::desk::MemoryDesk;
use crate::rig::{PROBE, Rig, probe_desk};

#[track_caller]
fn assert_looks(rig: &Rig, place: Place, name: &str) {
    assert_eq!(rig.shell.place(), place);
    assert_picture(rig, &repository(&format!("tests/pictures/{name}.png")), name);
}

#[track_caller]
fn assert_picture(rig: &Rig, reference: &Path, name: &str) {
    let mut picture = rig.shell.picture().clone();
    if let Some(side) = rig.shell.side() {
        picture = picture.resized(picture.width + side.width, picture.height);
        picture.paste(rig.shell.picture(), 0, 0);
        picture.paste(side, rig.shell.picture().width, 0);
    }
    if std::env::var_os("CARTWHEEL_BLESS").is_some() {
        fs::write(reference, picture.to_png()).unwrap();
    }
    if Picture::from_png(&fs::read(reference).unwrap()).unwrap().rgba != picture.rgba {
        let drawn = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png"));
        fs::write(&drawn, picture.to_png()).unwrap();
        panic!("{} differs from {}", drawn.display(), reference.display());
    }
}

/// Starts a shipped game, and checks its title and then its picture after these keys. Each key is
/// followed by half a second of play.
fn check_game(id: &str, keys: &str) {
    let mut rig = title_of(id);
    assert_looks(&rig, Place::Game, &format!("{id}-title"));
    play(&mut rig, keys);
    assert_looks(&rig, Place::Game, id);
}

fn title_of(id: &str) -> Rig {
    let desk = MemoryDesk::default();
    let source = desk.shipped().shipped(id).unwrap();
    let options = Box::new(Options { seed: Some(1), ..Options::default() });
    let mut rig = Rig::start(desk, Start::Game { source, options, has_launcher: true });
    rig.tick(90);
    rig
}

fn play(rig: &mut Rig, keys: &str) {
    for key in keys.split(' ') {
        rig.keys(key);
        rig.tick(30);
    }
}

const SNAKE_KEYS: &str = "enter right up right";

/// A game of Snake, with its pause menu open.
fn paused() -> Rig {
    let mut rig = title_of("snake");
    play(&mut rig, SNAKE_KEYS);
    rig.keys("escape");
    rig
}

fn check_pause_item(item: &str, place: Place, name: &str) {
    let mut rig = paused();
    rig.click(item);
    assert_looks(&rig, place, name);
}

#[test]
fn skyskiff() {
    check_game("skyskiff", "enter x x x x x x");
}

#[test]
fn snake() {
    check_game("snake", SNAKE_KEYS);
}

#[test]
fn tetris() {
    check_game("tetris", "enter down down down down left left space right right space up space");
}

#[test]
fn wick() {
    check_game("wick", "enter right z");
}

#[test]
fn connect_four() {
    check_game("connect-four", "enter enter down down left enter down down");
}

#[test]
fn gomoku() {
    check_game("gomoku", "enter enter up up enter left left");
}

#[test]
fn reversi() {
    check_game("reversi", "enter enter up up up");
}

#[test]
fn sliding_puzzle() {
    check_game("sliding-puzzle", "enter up left down");
}

#[test]
fn klotski() {
    check_game("klotski", "enter enter down");
}

#[test]
fn launcher() {
    let desk = MemoryDesk::default();
    let front_end = FrontEnd { catalog: desk.shipped(), ..desk.front_end() };
    let mut rig = Rig::start_with(desk, Start::Launcher, front_end);
    rig.tick(90);
    assert_looks(&rig, Place::Launcher, "launcher");
}

#[test]
fn launcher_with_twins() {
    let desk = probe_desk();
    desk.write("carts/probe copy/main.lua", "function _draw() gfx.clear(18) end");
    desk.write("carts/probe copy/cart.toml", "title = 'Probe'");
    let mut rig = Rig::launcher(desk);
    play(&mut rig, "right");
    assert_looks(&rig, Place::Launcher, "launcher-twins");
}

#[test]
fn pause_menu() {
    assert_looks(&paused(), Place::Pause, "pause");
}

#[test]
fn rules_panel() {
    check_pause_item("Rules", Place::Rules, "rules");
}

#[test]
fn rules_panel_beside_the_game_in_both_languages() {
    let mut rig = title_of("tetris");
    play(&mut rig, "enter left left space right right space");
    rig.send(Event::Room(true));
    rig.keys("tab down down down right right");
    assert_looks(&rig, Place::Rules, "rules-beside");
    rig.keys("escape escape");
    rig.choose(&["Settings", "English"]);
    rig.keys("escape escape f5");
    rig.tick(90);
    rig.keys("tab");
    assert_looks(&rig, Place::Rules, "rules-beside-zh");
}

#[test]
fn workshop() {
    let source = cartwheel_tests::cart_at(repository("carts/wick"));
    let options = Box::new(Options { seed: Some(1), ..Options::default() });
    let start = Start::Game { source, options, has_launcher: true };
    let mut rig = Rig::start(MemoryDesk::default(), start);
    rig.send(Event::Room(true));
    play(&mut rig, "z right f12");
    for tab in ["Sprites", "Maps", "Sound", "Inspect"] {
        rig.click(tab);
        rig.tick(30);
        assert_looks(&rig, Place::Game, &format!("workshop-{}", tab.to_lowercase()));
    }
}

#[test]
fn controls() {
    let mut rig = paused();
    rig.keys("f1");
    assert_looks(&rig, Place::Controls, "controls");
}

#[test]
fn settings_in_both_languages() {
    let mut rig = paused();
    rig.click("Settings");
    assert_looks(&rig, Place::Settings, "settings");
    rig.keys("enter");
    assert_looks(&rig, Place::Settings, "settings-zh");
}

#[test]
fn more() {
    check_pause_item("More", Place::More, "more");
}

#[test]
fn timeline() {
    let mut rig = paused();
    rig.keys("backspace left left");
    assert_looks(&rig, Place::Timeline, "timeline");
}

#[test]
fn prompt() {
    let mut rig = paused();
    rig.keys("escape f4");
    rig.type_in("6 * 7");
    rig.keys("enter");
    assert_looks(&rig, Place::Prompt, "prompt");
}

#[test]
fn name_entry_and_scores() {
    let mut rig = Rig::probe();
    rig.eval("scores.submit(1200)");
    rig.tick(60);
    rig.type_in("Red");
    assert_looks(&rig, Place::Name, "name");
    rig.keys("enter escape");
    rig.choose(&["More", "High scores"]);
    assert_looks(&rig, Place::Scores, "scores");
}

#[test]
fn error_screen() {
    let desk = probe_desk();
    desk.write(
        "carts/probe/main.lua",
        PROBE.replace(
            "rules.speed
",
            "rules.sped
",
        ),
    );
    assert_looks(&Rig::on(desk), Place::Error, "error");
}

#[test]
fn consent() {
    let mut rig = Rig::launcher(MemoryDesk::with(&[("carts/native/Cargo.toml", "")]));
    rig.keys("enter");
    assert_looks(&rig, Place::Consent, "consent");
}

#[test]
fn replay_viewer() {
    let mut rig = paused();
    rig.keys("f7");
    let desk = rig.quit();
    desk.write("snake.replay", desk.read("home/captures/snake-1.replay"));
    let file = desk.path("snake.replay");
    let mut rig = Rig::start(desk, Start::Replay { file, cart: None });
    rig.tick(140);
    assert_looks(&rig, Place::Replay, "replay");
}

#[test]
fn kept_games() {
    let mut rig = title_of("tetris");
    for keys in ["z space space", "z left space right right space space"] {
        play(&mut rig, keys);
        rig.tick(120);
        rig.keys("f5");
    }
    rig.keys("escape");
    rig.choose(&["More", "Earlier games"]);
    assert_looks(&rig, Place::EarlierGames, "earlier-games");

    let desk = rig.quit();
    let source = desk.shipped().shipped("tetris").unwrap();
    let options = Box::new(Options::default().asking_unless_chosen());
    let rig = Rig::start(desk, Start::Game { source, options, has_launcher: true });
    assert_looks(&rig, Place::Continue, "continue");
}

#[test]
fn each_short_example_looks_as_its_picture_does() {
    for name in ["blending", "images", "polygons", "textures", "music", "sticks", "modules"] {
        let folder = repository(&format!("examples/{name}"));
        let source = cartwheel_tests::cart_at(&folder);
        let options = Box::new(Options { seed: Some(1), ..Options::default() });
        let mut rig =
            Rig::start(MemoryDesk::default(), Start::Game { source, options, has_launcher: false });
        rig.tick(100);
        rig.keys("z");
        rig.hold("right");
        rig.tick(40);
        assert_eq!(rig.shell.place(), Place::Game, "{}", rig.text());
        assert_picture(&rig, &repository(&format!("examples/pictures/{name}.png")), name);
    }
}
