//! WAV and Ogg files, and `sounds.toml`, saved while the game runs.

use std::fs;

use cartwheel_tests::{Desk, repository};

/// The samples of a WAV file that the console wrote.
/// The left side.
pub fn samples(desk: &Desk, path: &str) -> Vec<i16> {
    let reader = hound::WavReader::open(desk.path(path)).unwrap();
    let channels = reader.spec().channels.into();
    reader.into_samples().step_by(channels).map(Result::unwrap).collect()
}

/// A quarter of a second of a sine.
fn write_sine(desk: &Desk, path: &str, hz: f64) {
    let sample_format = hound::SampleFormat::Int;
    let spec =
        hound::WavSpec { channels: 1, sample_rate: 48_000, bits_per_sample: 16, sample_format };
    let mut writer = hound::WavWriter::create(desk.path(path), spec).unwrap();
    for index in 0..12_000 {
        let angle = std::f64::consts::TAU * hz * f64::from(index) / 48_000.0;
        writer.write_sample((angle.sin() * 9000.0) as i16).unwrap();
    }
    writer.finalize().unwrap();
}

/// The pitch of half a second, from its upward crossings of zero.
fn hz(half_second: &[i16]) -> usize {
    2 * half_second.windows(2).filter(|pair| pair[0] < 0 && pair[1] >= 0).count()
}

#[test]
fn the_music_follows_each_save_and_plays_on_through_a_damaged_one() {
    let desk = Desk::with(&[
        ("cart/main.lua", "function _init() audio.music('tune') end function _draw() end"),
        ("cart/sounds.toml", "[music.tune]\nfile = 'tune.wav'"),
    ]);
    write_sine(&desk, "cart/tune.wav", 200.0);
    write_sine(&desk, "higher.wav", 1000.0);
    fs::copy(repository("host/formats/src/sounds/a440.ogg"), desk.path("cart/a440.ogg")).unwrap();
    let script = r#"
        local higher = io.open("higher.wav", "rb"):read("a")
        console.step(30)
        assert(console.edit("tune.wav", higher))
        console.step(30)
        print(console.edit("tune.wav", higher:sub(1, 5000)))
        console.step(30)
        assert(console.edit("sounds.toml", "[music.tune]\nfile = 'a440.ogg'"))
        console.step(30)
        assert(console.edit("sounds.toml", "[music.tune]\ntracks = ['@3 q8 t30 o5 a1']"))
        console.step(30)"#;
    desk.write("script.lua", script);
    let ran = desk.run("run ./cart --headless --script script.lua --wav out.wav").ok();
    assert!(ran.out.starts_with("false\tsounds.toml:2: ") && ran.out.contains("ends too soon"));
    let pitches: Vec<_> = samples(&desk, "out.wav").chunks(22_050).map(hz).collect();
    assert_eq!(pitches.len(), 5);
    for (pitch, expected) in pitches.iter().zip([200, 1000, 1000, 440, 880]) {
        assert!(pitch.abs_diff(expected) <= 8, "{pitches:?}");
    }
}
