//! The level of every effect and tune.

use cartwheel_tests::{Desk, repository};

const SAMPLES_PER_SECOND: usize = 44_100;

/// Plays each of `names` alone through `call`, and checks that it peaks from -12 to -1 dBFS.
fn check_peaks(call: &str, names: &[&str], seconds: usize) {
    let frames = seconds * 60;
    let main = format!(
        r#"local names = {{ "{}" }}
        function _update()
          if sys.frame() % {frames} == 0 then {call}(names[sys.frame() // {frames} + 1]) end
        end"#,
        names.join(r#"", ""#)
    );
    let desk = Desk::with(&[("cart/main.lua", &main), ("cart/sounds.toml", &sounds())]);
    desk.run(&format!("run cart --headless --frames {} --wav out.wav", frames * names.len())).ok();
    let wav = hound::WavReader::open(desk.path("out.wav")).unwrap();
    let length = seconds * SAMPLES_PER_SECOND * usize::from(wav.spec().channels);
    let samples: Vec<i16> = wav.into_samples().map(Result::unwrap).collect();
    assert_eq!(samples.len(), length * names.len());
    for (name, part) in names.iter().zip(samples.chunks(length)) {
        let peak = part.iter().map(|sample| sample.unsigned_abs()).max().unwrap();
        let level = 20.0 * (f64::from(peak) / 32768.0).log10();
        assert!((-12.0..=-1.0).contains(&level), "{name} peaks at {level:.1} dBFS");
    }
}

fn sounds() -> String {
    std::fs::read_to_string(repository("carts/tetris/sounds.toml")).unwrap()
}

#[test]
fn every_effect_peaks_within_the_range() {
    let sounds = sounds();
    let effects = sounds.split("[music.").next().unwrap().lines();
    let names: Vec<_> = effects.filter_map(|line| Some(line.split_once(" = ")?.0)).collect();
    assert!(names.len() >= 8);
    check_peaks("audio.play", &names, 2);
}

#[test]
fn every_tune_peaks_within_the_range() {
    let sounds = sounds();
    let tunes = sounds.lines().filter_map(|line| line.strip_prefix("[music.")?.strip_suffix(']'));
    let names: Vec<_> = tunes.collect();
    assert!(names.len() >= 4);
    check_peaks("audio.music", &names, 80);
}
