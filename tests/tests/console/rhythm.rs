//! Sticks and the beat steer a game, so they must survive rewinds, edits, replays and kept games.

use cartwheel_tests::Desk;

const CART: &str = r#"
local x = 0
function _init() audio.music("tune", { fade = 20 }) audio.tempo(1) end
function _update()
  x = x + input.stick() + select(2, input.stick(2, "right"))
  if input.pressed("a") then audio.play("beep", { pan = 1 }) end
end
function _draw() gfx.pixel(x, audio.beat() * 9, 7) end
function _inspect()
  local across, down = input.stick()
  return { x = x, beat = audio.beat(), stick = across .. " " .. down, right = input.down("right") }
end
"#;

fn desk() -> Desk {
    let sounds = "[effects]\nbeep = 'c'\n[music.tune]\ntracks = ['v0 c d e']";
    Desk::with(&[("cart/main.lua", CART), ("cart/sounds.toml", sounds)])
}

#[test]
fn a_stick_has_a_dead_zone_and_keys_stand_in_for_it() {
    let script = r#"
        local function show() console.step() print(console.inspect().stick, console.inspect().right) end
        for _, x in ipairs({ 0.1, 0.2, 0.4, 1 }) do console.stick(x, 0) show() end
        console.stick(0, 0) console.hold("left") console.hold("down") show()
        print(pcall(console.stick, 2, 0))"#;
    let out = desk().script("./cart", script).ok().out;
    let shown = "0.0 0.0\tfalse\n0.1 0.0\tfalse\n0.4 0.0\tfalse\n1.0 0.0\ttrue\n-1.0 1.0\tfalse\n";
    assert!(out.starts_with(shown) && out.contains("x must be from -1 to 1, not 2"), "{out}");
}

#[test]
fn a_rewind_an_edit_and_a_replay_keep_the_sticks_and_the_beat() {
    let desk = desk();
    desk.write(
        "play.lua",
        r#"console.stick(0.5, 0) console.stick(0, -0.4, 2, "right")
        console.step(100) console.rewind(40)
        print(("%.1f %g"):format(console.inspect().x, console.inspect().beat))
        assert(console.edit("main.lua", (console.read("main.lua"):gsub("tempo%(1%)", "tempo(2)"))))
        console.step(30)
        print(console.inspect().beat)"#,
    );
    let ran = desk.run("run ./cart --headless --script play.lua --record run.replay").ok();
    assert_eq!(ran.out, "6.0 2\n4.0\n");
    desk.run("replay run.replay --headless").ok();
}

#[test]
fn a_kept_game_goes_on_from_the_same_beat() {
    let desk = desk();
    desk.write("play.lua", "console.tap('b') console.step(43) print(console.inspect().beat)");
    let run = || desk.run("run ./cart --headless --continue --script play.lua").ok().out;
    assert_eq!([run(), run()], ["1.5\n", "3.0\n"]);
}

#[test]
fn a_captured_wav_is_stereo() {
    let desk = desk();
    desk.write("play.lua", "console.tap('a') console.step(10)");
    desk.run("run ./cart --headless --script play.lua --wav out.wav").ok();
    let wav = hound::WavReader::open(desk.path("out.wav")).unwrap();
    assert_eq!(wav.spec().channels, 2);
    let samples: Vec<i16> = wav.into_samples().flatten().collect();
    let peak = |side| samples.iter().skip(side).step_by(2).max().unwrap();
    assert!(*peak(0) == 0 && *peak(1) > 5000);
}
