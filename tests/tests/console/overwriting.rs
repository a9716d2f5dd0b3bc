//! Which files a command may write over.

use std::fs;

use cartwheel_tests::{Desk, repository};

const CART: &str = "print('started') function _draw() gfx.clear(sys.frame()) end";
const RUN: &str = "run game --headless --frames 2";

fn desk() -> Desk {
    Desk::with(&[("game/main.lua", CART)])
}

/// Fails unless the command is refused before the cart starts, and leaves the file as it was.
#[track_caller]
fn refused(desk: &Desk, args: &str, file: &str, why: &str) {
    let before = desk.read(file);
    assert_eq!(desk.run(args).fails(1, why).out, "");
    assert!(desk.read(file) == before, "{args}");
}

fn names(desk: &Desk, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(desk.path(folder)).unwrap();
    let mut names: Vec<_> =
        entries.map(|e| e.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn each_command_replaces_its_own_kind_of_file_and_no_other_unless_forced() {
    let desk = desk();
    let mut commands =
        ["--record", "--screenshot", "--gif", "--wav"].map(|flag| format!("{RUN} {flag}")).to_vec();
    commands.extend(["pack game -o".into(), "export game -o".into()]);
    for (index, command) in commands.iter().enumerate() {
        // The name says nothing: only the contents do.
        let file = format!("{index}.zip");
        desk.write(&file, "");
        desk.run(&format!("{command} {file}")).ok();
        desk.run(&format!("{command} {file}")).ok();
        for other in commands.iter().filter(|other| *other != command) {
            refused(&desk, &format!("{other} {file}"), &file, "exists, and is not");
        }
        desk.write("mine.zip", "my notes");
        refused(&desk, &format!("{command} mine.zip"), "mine.zip", "--force");
        desk.run(&format!("{command} mine.zip --force")).ok();
        assert!(desk.read("mine.zip") == desk.read(&file));
    }
}

#[test]
fn a_picture_sound_or_zip_from_another_program_is_no_earlier_output() {
    let desk = desk();
    image::RgbImage::new(640, 480).save(desk.path("photo.png")).unwrap();
    refused(&desk, &format!("{RUN} --screenshot photo.png"), "photo.png", "not a screenshot");

    let sample_format = hound::SampleFormat::Int;
    let spec =
        hound::WavSpec { channels: 1, sample_rate: 44_100, bits_per_sample: 16, sample_format };
    let mut song = hound::WavWriter::create(desk.path("song.wav"), spec).unwrap();
    song.write_sample(1).unwrap();
    song.finalize().unwrap();
    refused(&desk, &format!("{RUN} --wav song.wav"), "song.wav", "not a WAV file that");

    zip::ZipWriter::new(fs::File::create(desk.path("backup.zip")).unwrap()).finish().unwrap();
    refused(&desk, "pack game -o backup.zip", "backup.zip", "not a pack");
}

#[test]
fn what_the_first_release_wrote_is_an_earlier_output() {
    let desk = desk();
    let mut replaced = 0;
    for entry in fs::read_dir(repository("tests/samples")).unwrap() {
        let path = entry.unwrap().path();
        let args = match path.extension().and_then(|extension| extension.to_str()) {
            Some("replay") => format!("{RUN} --record old.cart"),
            Some("cart") => "pack game -o old.cart".to_owned(),
            _ => continue,
        };
        fs::copy(&path, desk.path("old.cart")).unwrap();
        desk.run(&args).ok();
        replaced += 1;
    }
    assert!(replaced >= 2);
}

#[test]
fn outputs_in_the_carts_folder_are_replaced_until_the_cart_uses_them() {
    let desk = desk();
    let flags = "--screenshot game/shot1.png --wav game/theme.wav --record game/tests/a.replay";
    desk.run(&format!("{RUN} {flags}")).ok();
    desk.run(&format!("{RUN} {flags}")).ok();
    desk.run("pack game -o game.cart").ok();

    // The picture is loaded only at a level that this run never reaches.
    let later = "function load_level(n) return gfx.image('shot' .. n .. '.png') end";
    desk.write("game/main.lua", format!("{CART} {later}"));
    desk.write("game/sounds.toml", "[effects]\ntheme = { file = 'theme.wav' }");
    for command in [RUN, "replay game/tests/a.replay --headless", "run game.cart", "run game"] {
        for (flag, file) in [("--screenshot", "game/shot1.png"), ("--wav", "game/theme.wav")] {
            refused(&desk, &format!("{command} {flag} {file}"), file, "the cart's own files");
        }
    }
    desk.run("run game --headless --frames 60 --wav game/theme.wav --force").ok();
    assert_eq!(hound::WavReader::open(desk.path("game/theme.wav")).unwrap().duration(), 44_100);
}

#[test]
fn what_the_command_reads_is_never_replaced_by_any_of_its_names() {
    let desk = desk();
    desk.write("game/rules.toml", "");
    desk.write("empty.lua", "");
    desk.run(&format!("{RUN} --record a.replay")).ok();
    for (args, file) in [
        (format!("{RUN} --record game/main.lua"), "game/main.lua"),
        (format!("{RUN} --gif game/new/../main.lua"), "game/main.lua"),
        (format!("{RUN} --wav game/rules.toml"), "game/rules.toml"),
        ("run game --headless --script empty.lua --record ./empty.lua".into(), "empty.lua"),
        ("replay a.replay --headless --gif a.replay".into(), "a.replay"),
    ] {
        refused(&desk, &args, file, "give another name");
    }
    desk.run("pack game -o game.cart").ok();
    refused(&desk, "pack game.cart -o game.cart", "game.cart", "the cart's own files");
    assert_eq!(names(&desk, "game"), ["main.lua", "rules.toml"]);
}

#[test]
fn two_outputs_cannot_share_a_name() {
    let desk = desk();
    for flags in ["--gif out --wav ./out", "--record a/../out --screenshot out --force"] {
        desk.run(&format!("{RUN} {flags}")).fails(1, "two outputs have this name");
    }
    assert_eq!(names(&desk, ""), ["game"]);
}

#[test]
fn the_players_data_is_no_place_for_an_output() {
    let desk = desk();
    for file in ["home/settings", "home/data/game/save"] {
        desk.run(&format!("{RUN} --record {file}")).fails(1, "the player's data");
    }
    let flags = "--screenshot home/pictures/sky.png --gif home/captures/a.gif";
    desk.run(&format!("{RUN} {flags}")).ok();
    refused(&desk, &format!("{RUN} {flags}"), "home/pictures/sky.png", "the player's pictures");
}

#[test]
fn a_run_that_fails_before_its_first_frame_leaves_earlier_files_whole() {
    let desk = desk();
    let flags = "--gif out/a.gif --wav out/a.wav --screenshot out/a.png --record out/a.replay";
    desk.run(&format!("{RUN} {flags}")).ok();
    let read = || ["gif", "wav", "png", "replay"].map(|kind| desk.read(&format!("out/a.{kind}")));
    let before = read();

    desk.write("bad.lua", "x = = 1");
    for script in ["bad.lua", "missing.lua"] {
        desk.run(&format!("run game --headless --script {script} {flags}")).fails(1, script);
    }
    let unwritable = format!("{RUN} --gif out/a.gif --record bad.lua/x");
    desk.run(&unwritable).fails(1, "bad.lua/x: cannot be written");
    assert!(read() == before);

    // Only the replay is worth having of a fault in the first frame.
    desk.write("game/main.lua", "function _draw() error('boom') end");
    desk.run(&format!("{RUN} {flags}")).fails(1, "boom");
    assert!(read()[..3] == before[..3]);
    desk.run("replay out/a.replay --headless").fails(1, "boom");
    assert_eq!(names(&desk, "out"), ["a.gif", "a.png", "a.replay", "a.wav"]);
}

#[test]
fn a_scripts_screenshot_follows_the_same_rules() {
    let desk = desk();
    desk.write("game/shots.lua", "console.step() console.screenshot('game/shot.png')");
    for _ in 0..2 {
        desk.run("run game --headless --script game/shots.lua").ok();
    }
    desk.script("game", "console.screenshot('game/main.lua')").fails(1, "the cart's own files");
    desk.script("game", "console.screenshot('script.lua')").fails(1, "the command reads");
    assert_eq!(desk.read("game/main.lua"), CART.as_bytes());
}

#[test]
fn a_tests_pictures_go_into_one_folder_that_is_no_part_of_the_cart() {
    let desk = desk();
    desk.run(&format!("{RUN} --screenshot mine.png")).ok();
    let mine = desk.read("mine.png");
    let test = format!(
        "for _, path in ipairs({{ 'mine.png', '../../../mine.png', [[{}]], 'level/1.png' }}) do
           console.screenshot(path)
         end",
        desk.path("mine.png").display()
    );
    desk.write("game/tests/look.lua", test);
    desk.run("pack game -o before.cart").ok();
    for _ in 0..2 {
        desk.run("test game").fails(0, "screenshots");
    }
    assert!(desk.read("mine.png") == mine);
    assert_eq!(names(&desk, "game/.cartwheel/screenshots"), ["level", "mine.png"]);
    desk.run("pack game -o after.cart").ok();
    assert!(desk.read("before.cart") == desk.read("after.cart"));
    desk.run("test after.cart").fails(1, "may not write files");
}

#[cfg(unix)]
#[test]
fn a_link_that_came_with_a_cart_leads_no_tests_picture_elsewhere() {
    for (link, target) in [
        (".cartwheel", "mine"),
        (".cartwheel/screenshots", "mine"),
        (".cartwheel/screenshots/sub", "mine"),
        (".cartwheel/screenshots/sub/a.png", "mine/a.png"),
    ] {
        let desk = desk();
        desk.write("game/tests/look.lua", "console.screenshot('sub/a.png')");
        desk.write("mine/a.png", "");
        let link = desk.path("game").join(link);
        fs::create_dir_all(link.parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(desk.path(target), link).unwrap();
        desk.run("test game --force").fails(1, "is a link");
        assert!(names(&desk, "mine") == ["a.png"] && desk.read("mine/a.png").is_empty());
    }
}

#[cfg(unix)]
#[test]
fn a_link_counts_as_its_file_and_a_draft_takes_nobodys_name() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let desk = desk();
    symlink("game/main.lua", desk.path("link.replay")).unwrap();
    refused(&desk, &format!("{RUN} --record link.replay"), "game/main.lua", "the cart's own");

    desk.run(&format!("{RUN} --screenshot game/old/v2.png")).ok();
    symlink("old/v2.png", desk.path("game/title.png")).unwrap();
    desk.write("game/title.lua", "return gfx.image('title.png')");
    let args = format!("{RUN} --screenshot game/old/v2.png");
    refused(&desk, &args, "game/old/v2.png", "the cart's own");

    symlink("game/main.lua", desk.path(".a.png.new")).unwrap();
    desk.run(&format!("{RUN} --screenshot a.png --gif /dev/null --record /dev/null")).ok();
    assert_eq!(desk.read("game/main.lua"), CART.as_bytes());
    let mode = |file| fs::metadata(desk.path(file)).unwrap().permissions().mode();
    assert_eq!(mode("a.png"), mode("game/main.lua"));
}
