//! `--record` under a script that restarts its cart.

use cartwheel_tests::Desk;

use crate::walker;

#[track_caller]
fn has_frames(desk: &Desk, file: &str, frames: u32) {
    desk.run(&format!("replay {file} --headless")).fails(0, &format!("all {frames} frames"));
}

#[test]
fn each_restart_of_a_script_leaves_a_part_and_the_last_has_the_name() {
    let restarts = "console.restart({ seed = 4 }) console.step(3)
        assert(not pcall(console.restart, { preset = 'none' }))
        console.step(2) console.restart() console.step(7) console.restart() console.step(9)";
    let tests = "for _, n in ipairs({ 5, 7, 9 }) do test('t', function() console.step(n) end) end";
    for script in [restarts, tests] {
        let desk = walker();
        desk.write("script.lua", script);
        desk.write("a-part-2.replay", "mine");
        desk.run("run walker --headless --script script.lua --record a.replay")
            .fails(0, "a-part-1.replay");
        has_frames(&desk, "a-part-1.replay", 5);
        has_frames(&desk, "a-part-3.replay", 7);
        has_frames(&desk, "a.replay", 9);
        assert!(desk.read("a-part-2.replay") == b"mine" && !desk.path("a-part-4.replay").exists());
    }
}

#[test]
fn os_exit_gives_its_status_once_the_files_are_written() {
    for (argument, status) in [("nil", 0), ("false", 1), ("3", 3)] {
        let desk = walker();
        desk.write(
            "script.lua",
            format!("console.step(6) pcall(os.exit, {argument}) print('late')"),
        );
        let args = "run walker --headless --script script.lua --record a.replay --wav a.wav";
        let ran = desk.run(args).fails(status, "");
        assert_eq!(ran.out + &ran.err, "");
        has_frames(&desk, "a.replay", 6);
        assert_eq!(hound::WavReader::open(desk.path("a.wav")).unwrap().duration(), 4410);
    }
}
