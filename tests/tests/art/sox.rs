//! Recordings in each format, beside what `sox` decodes of them.

use std::process::Command;

use cartwheel_core::audio::Part;
use cartwheel_formats::sounds;
use cartwheel_tests::{Desk, Ran};

use crate::*;

fn sox(desk: &Desk, arguments: &str) {
    Ran::of(Command::new("sox").args(arguments.split_whitespace()).current_dir(desk.path(""))).ok();
}

#[test]
#[ignore = "needs sox"]
fn every_format_sounds_as_sox_decodes_it() {
    let desk = Desk::new();
    for (options, name) in [
        ("-b 16", "a.flac"),
        ("-b 24", "b.flac"),
        ("-b 8", "c.flac"),
        ("-b 16", "a.aiff"),
        ("-C 128", "a.mp3"),
        ("-C -4.2", "b.mp3"),
        ("-C 3", "a.ogg"),
        ("-e u-law", "a.wav"),
        ("-e a-law", "b.wav"),
        ("-e ima-adpcm", "c.wav"),
        ("-e ms-adpcm", "d.wav"),
        ("-e float", "e.wav"),
    ] {
        for channels in [1, 2] {
            sox(
                &desk,
                &format!(
                    "-n -r 44100 -c {channels} {options} {name} synth 1 sine 200-3000 sine 900 vol 0.5"
                ),
            );
            sox(&desk, &format!("-D {name} -b 16 -e signed -L decoded.raw remix {channels}"));
            let raw = desk.read("decoded.raw");
            let expected: Vec<i16> =
                raw.as_chunks().0.iter().map(|pair| i16::from_le_bytes(*pair)).collect();

            let list = format!("[effects]\nx = {{ file = '{name}' }}");
            let files =
                Files::from_iter([("sounds.toml", list.into_bytes()), (name, desk.read(name))]);
            let bank = sounds::load(&files).unwrap();
            let [Part::Clip(clip)] = &bank.effect("x").unwrap().1[..] else { panic!("no clip") };
            let own = clip.channel(channels - 1);
            assert!(
                own.len() >= 44_100 && own.len().abs_diff(expected.len()) <= 3 * 1152,
                "{name}: {}",
                own.len()
            );

            // Unlike `sox`, the console drops the header and the silence that an MP3 begins with.
            let error = |delay: usize| {
                let pairs = own[2000..40_000].iter().zip(&expected[2000 + delay..]);
                pairs.map(|(own, expected)| own.abs_diff(*expected)).max().unwrap()
            };
            let least = [0, 1105, 1105 + 1152].map(error).into_iter().min().unwrap();
            // Decoders of ADPCM round its steps in two ways.
            let tolerance = if options.contains("adpcm") { 128 } else { 16 };
            assert!(
                least <= tolerance,
                "{name} in {channels} channels is off by {least} of 32,768"
            );
        }
    }
}
