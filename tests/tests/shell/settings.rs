//! Settings, their file, and the console's two languages.

use std::collections::BTreeSet;
use std::path::Path;

use cartwheel_runtime::platform::Storage;
use cartwheel_shell::{FrontEnd, Language, Shell, Start, View};
use cartwheel_tests::repository;

use crate::rig::{Rig, probe_desk};

fn open_settings(rig: &mut Rig) {
    rig.keys("escape");
    rig.click("Settings");
}

#[test]
fn settings_reach_the_cart_and_the_window_and_last() {
    let mut rig = Rig::probe();
    open_settings(&mut rig);
    rig.keys("enter down left down left left down right down enter down enter down enter");
    rig.sees("减少闪烁");
    assert_eq!([rig.get("language"), rig.get("calm")], ["zh", "true"]);

    let mut rig = Rig::on(rig.quit());
    assert_eq!([rig.get("language"), rig.get("calm")], ["zh", "true"]);
    assert_eq!(rig.shell.view(), View { scale: 4, fullscreen: true, crt: true });
    assert_eq!((rig.shell.settings().music_volume, rig.shell.settings().effects_volume), (9, 8));
}

#[test]
fn each_volume_scales_its_own_sound() {
    let peak = |sound: &str, keys: &str| {
        let desk = probe_desk();
        desk.write("carts/probe/sounds.toml", "[music.hum]\ntracks = ['t60 o4 a1']");
        let mut rig = Rig::on(desk);
        open_settings(&mut rig);
        rig.keys(keys);
        rig.keys("escape escape");
        rig.tick(60);
        rig.eval(sound);
        let samples = (0..20).filter_map(|_| rig.shell.tick()).flatten().flatten();
        f64::from(samples.max().unwrap())
    };
    let half = ["down left left left left left", "down down left left left left left"];
    for (own, sound) in ["audio.music('hum')", "audio.tone(440, 60)"].into_iter().enumerate() {
        let ratio = peak(sound, half[own]) / peak(sound, half[1 - own]);
        assert!((ratio - 0.25).abs() < 0.01, "{sound}: {ratio}");
    }
}

#[test]
fn reduced_flashing_damps_a_strobe_and_leaves_movement_sharp() {
    let mut rig = Rig::probe();
    open_settings(&mut rig);
    rig.keys("up up enter escape escape");
    rig.tick(10);
    let x = rig.x() as i32;
    assert_eq!([x - 1, x].map(|x| rig.shell.picture().rgb(x, 0)), [0xe8434b, 0xfbf7ee]);

    rig.eval("function _draw() gfx.clear(sys.frame() % 2 * 3) end");
    let reds = [(); 60].map(|()| {
        rig.tick(1);
        rig.shell.picture().rgb(100, 100) >> 16
    });
    assert!(reds.windows(2).all(|two| two[0].abs_diff(two[1]) <= 7), "{reds:?}");
}

#[test]
fn two_consoles_keep_each_others_changes() {
    let mut first = Rig::probe();
    let front_end = FrontEnd { language: Language::Chinese, ..first.desk.front_end() };
    let mut second = Shell::new(Start::Launcher, front_end).unwrap();
    open_settings(&mut first);
    first.keys("up up up enter");
    let desk = first.quit();
    second.send(crate::rig::down("f11"));
    second.tick();
    assert!(second.finish());
    let rig = Rig::on(desk);
    assert_eq!(rig.shell.view(), View { scale: 3, fullscreen: true, crt: true });
    assert_eq!(rig.shell.settings().language, Language::Chinese);
}

#[test]
fn the_first_format_of_the_settings_still_opens() {
    let desk = probe_desk();
    desk.write("home/settings", std::fs::read(repository("tests/samples/settings-1")).unwrap());
    let mut rig = Rig::on(desk);
    let settings = rig.shell.settings();
    assert_eq!((settings.music_volume, settings.effects_volume), (7, 4));
    assert_eq!(settings.view(), View { scale: 2, fullscreen: true, crt: true });
    assert_eq!((settings.language, settings.reduced_flashing), (Language::Chinese, true));
    assert_eq!(settings.last_cart, "tetris");
    assert!(settings.trusted.iter().eq(["/games/native"]));
    rig.keys("i j");
    assert_eq!(rig.get("presses"), "up1 x1");
}

#[test]
fn a_newer_file_is_left_untouched_and_a_damaged_one_is_set_aside() {
    let newer = "cartwheel settings 99 0\nwho knows";
    for (bytes, kept_as, said) in
        [(newer, "settings", "newer"), ("junk", "settings.damaged-1", "damaged")]
    {
        let desk = probe_desk();
        desk.write("home/settings", bytes);
        let mut rig = Rig::on(desk);
        rig.sees(said);
        rig.keys("f11");
        assert_eq!(rig.quit().read(&format!("home/{kept_as}")), bytes.as_bytes());
    }
}

#[test]
fn a_file_that_is_damaged_or_removed_during_play_gets_every_setting_back() {
    for (junk, changes_more) in [(Some("junk"), true), (Some(""), false), (None, true)] {
        let mut rig = Rig::probe();
        rig.keys("f11");
        let mut rig = Rig::on(rig.quit());
        match junk {
            Some(junk) => rig.desk.write("home/settings", junk),
            None => rig.desk.storage.rename("settings", "elsewhere").unwrap(),
        }
        if changes_more {
            open_settings(&mut rig);
            rig.keys("down left");
            rig.tick(30);
        }
        let held = rig.shell.settings().clone();
        assert!(held.fullscreen && (held.music_volume < 10) == changes_more);
        let rig = Rig::on(rig.quit());
        assert_eq!(*rig.shell.settings(), held);
        assert_eq!(rig.desk.storage.size("settings.damaged-1").is_some(), junk.is_some());
    }
}

/// The source of the shell, run together.
fn source(folder: &Path) -> String {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths
        .map(
            |path| {
                if path.is_dir() { source(&path) } else { std::fs::read_to_string(path).unwrap() }
            },
        )
        .collect()
}

#[test]
fn all_the_consoles_text_has_chinese_and_none_is_left_over() {
    let source = source(&repository("host/shell/src"));
    let read =
        |folder| std::fs::read_to_string(repository(&format!("host/shell/{folder}/zh.toml")));
    let mut table = read("assets".to_owned()).unwrap();
    for editor in [".", "inspector", "maps", "sound", "sprites"] {
        table += &read(format!("src/workshop/{editor}")).unwrap();
    }
    let pairs = table.lines().filter_map(|line| line.strip_prefix('"')?.split_once("\" = \""));
    let mut known = BTreeSet::new();
    for (english, chinese) in pairs {
        assert!(source.contains(&format!("\"{english}\"")), "{english:?} is not used");
        assert_eq!(english.matches("{}").count(), chinese.matches("{}").count(), "{english}");
        known.insert(english);
    }
    let calls = [".say(", ".fill("].into_iter().flat_map(|call| source.split(call).skip(1));
    for english in calls.filter_map(|rest| rest.trim_start().strip_prefix('"')?.split('"').next()) {
        assert!(known.contains(english), "{english:?} has no translation");
    }
}

#[test]
fn a_change_that_could_not_be_written_is_written_with_the_next() {
    let mut rig = Rig::probe();
    rig.desk.storage.set_full(true);
    open_settings(&mut rig);
    rig.keys("down left");
    rig.await_text("cannot be written");
    rig.desk.storage.set_full(false);
    rig.keys("down left left");
    let rig = Rig::on(rig.quit());
    assert_eq!((rig.shell.settings().music_volume, rig.shell.settings().effects_volume), (9, 8));
}
