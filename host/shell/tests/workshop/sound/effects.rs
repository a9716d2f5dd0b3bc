//! Making and shaping effects, and hearing them.

use super::*;

const BEEP: &str = "[effects]\nbeep = \"t60 @3 o4 a\"  # For menus.\n";

#[test]
fn an_empty_cart_gets_an_effect_that_its_code_can_play() {
    let mut rig = Rig::open("Sound", &[("main.lua", SILENT_GAME.as_bytes())]);
    rig.click("Coin");
    rig.answer("");
    assert!(file(&rig).contains("\n[effects]\ncoin = \"t"), "{}", file(&rig));
    rig.sees("audio.play(\"coin\")");
    assert!(pitch(&mut rig) > 0);

    rig.tick(200);
    hears(&mut rig, 0);
    rig.write("main.lua", b"function _update() audio.play('coin', { loop = true }) end");
    assert!(pitch(&mut rig) > 0);
}

#[test]
fn the_first_effect_can_be_undone() {
    let mut rig = Rig::open("Sound", &[("main.lua", SILENT_GAME.as_bytes())]);
    rig.click("Jump");
    rig.answer("hop");
    rig.shortcut("z");
    assert!(!file(&rig).contains("hop ="));
    rig.sees("your first effect");
    rig.shortcut("y");
    rig.sees("audio.play(\"hop\")");
}

#[test]
fn a_slider_is_heard_at_once_and_reaches_the_running_game() {
    let game = "function _update() audio.play('beep', { loop = true }) end";
    let mut rig = open_with(SILENT_GAME, BEEP);
    let (x, y) = rig.find("Higher or lower, in semitones");
    rig.drag(&[(x + 21, y)]);
    assert_eq!(file(&rig), BEEP.replace("@3 ", "@3 k12 "));
    hears(&mut rig, 880);

    rig.click("Sprites");
    rig.write("main.lua", game.as_bytes());
    hears(&mut rig, 880);
}

#[test]
fn a_drag_of_a_slider_is_one_step_to_undo() {
    let mut rig = open_with(SILENT_GAME, BEEP);
    let (x, y) = rig.find("How far each note glides up or down");
    rig.drag(&[(x, y), (x + 10, y), (x + 30, y), (x + 200, y)]);
    assert_eq!(file(&rig), BEEP.replace("@3 ", "@3 @s48 "));
    rig.shortcut("z");
    assert_eq!(file(&rig), BEEP);
}

#[test]
fn a_wave_changes_only_the_chosen_track() {
    let sounds = "[effects]\nboom = ['@5 o3 c', '@3 o2 c']\n";
    let mut rig = open_with(SILENT_GAME, sounds);
    rig.click("Track 2");
    rig.click("Saw");
    assert_eq!(file(&rig), sounds.replace("@3", "@4"));
}

#[test]
fn chance_always_gives_a_new_sound_that_can_be_heard() {
    let mut rig = open_with(SILENT_GAME, BEEP);
    for button in ["Randomise", "Mutate", "Mutate"].repeat(12) {
        let before = file(&rig);
        rig.click(button);
        assert_ne!(file(&rig), before);
        assert!(file(&rig).ends_with("\"  # For menus.\n"));
        assert!(listen(&mut rig, 12).iter().any(|sample| *sample > 500), "{}", file(&rig));
    }
}

#[test]
fn every_preset_can_be_added_beside_the_others() {
    let mut rig = open_with(SILENT_GAME, BEEP);
    for preset in ["Jump", "Coin", "Hit", "Laser", "Explosion", "Bonus", "Blip", "Lose", "Jump"] {
        rig.click("New effect");
        rig.click(preset);
        rig.answer("");
    }
    let sounds = rig.shell.game().unwrap().edition().unwrap().sounds.clone();
    assert_eq!(sounds.effect_names().count(), 10);
    assert!(sounds.effect("jump_2").is_ok());
    assert!(file(&rig).starts_with(BEEP));
}

#[test]
fn a_name_that_is_taken_is_refused() {
    let mut rig = open_with(SILENT_GAME, BEEP);
    rig.click("New effect");
    rig.click("Hit");
    rig.answer("beep");
    rig.sees("There is a sound of that name");
    assert_eq!(file(&rig), BEEP);
}

#[test]
fn the_games_music_gives_way_to_a_preview_and_keeps_its_place() {
    let game = "function _update() audio.music('drone') end";
    let sounds = format!("{BEEP}[music.drone]\ntracks = ['t10 q8 @3 o3 a1']\n");
    let mut rig = open_with(game, &sounds);
    hears(&mut rig, 220);
    let beat = |rig: &Rig| rig.shell.session().unwrap().machine().audio.beat();
    let before = beat(&rig);

    rig.click("Listen");
    rig.tick(4);
    hears(&mut rig, 440);
    rig.tick(220);
    hears(&mut rig, 220);
    assert!(beat(&rig) > before + 0.6);
}
