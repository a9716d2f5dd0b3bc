//! Tests of `sounds.toml`, its recordings, and the manual's examples.

use super::*;
use cartwheel_core::audio::Audio;
use hound::SampleFormat::{Float, Int};
use proptest::{prelude::*, test_runner::RngSeed};
use std::f64::consts::TAU;

/// `sox -n -r 22050 -c 2 -C 0 --comment "" a440.ogg synth 0.25 sine 440 vol 0.5`
const OGG: &[u8] = include_bytes!("a440.ogg");
/// `sox -n -r 44100 -c 1 -b 16 --comment "" a440.flac synth 0.1 sine 440 vol 0.5`
const FLAC: &[u8] = include_bytes!("a440.flac");
/// The same through `lame -b 64`, which notes how much silence it adds.
const MP3: &[u8] = include_bytes!("a440.mp3");

fn cart(source: &str) -> Files {
    Files::from_iter([(FILE, source.as_bytes())])
}

fn clip(file: &[u8]) -> Result<Arc<Clip>, Fault> {
    let bank = load(&cart("[effects]\nx = { file = 'x.snd' }").with("x.snd", file))?;
    match &bank.effect("x").unwrap().1[..] {
        [Part::Clip(clip)] => Ok(clip.clone()),
        other => panic!("{other:?}"),
    }
}

/// A quarter of a second of a sine at half scale.
fn wav(hz: f64, rate: u32, bits: u16, format: hound::SampleFormat, channels: u16) -> Vec<u8> {
    let spec = hound::WavSpec {
        channels,
        sample_rate: rate,
        bits_per_sample: bits,
        sample_format: format,
    };
    let mut file = std::io::Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut file, spec).unwrap();
    for i in 0..rate / 4 * u32::from(channels) {
        let level = 0.5 * (TAU * hz * f64::from(i / u32::from(channels)) / f64::from(rate)).sin();
        match format {
            Float => writer.write_sample(level as f32),
            Int => writer.write_sample((level * 2f64.powi(i32::from(bits) - 1)).round() as i32),
        }
        .unwrap();
    }
    writer.finalize().unwrap();
    file.into_inner()
}

/// The largest difference from a sine of this amplitude, away from the ends.
fn distance_from_sine(clip: &Clip, hz: f64, amplitude: f64) -> f64 {
    let error = |i: usize| {
        f64::from(clip.channel(0)[i]) / 32768.0 - amplitude * (TAU * hz * i as f64 / 44_100.0).sin()
    };
    (1000..clip.channel(0).len() - 1000).map(error).fold(0.0, |most, error| error.abs().max(most))
}

#[test]
fn every_example_in_the_manual_loads_and_is_heard() {
    let manual = include_str!("../../../../docs/sound.md").replace('\r', "");
    let examples: Vec<_> = manual.split("```toml\n").skip(1).collect();
    assert!(examples.len() >= 3);
    for example in examples {
        let files = cart(example.split("```").next().unwrap());
        let beep = wav(440.0, 8000, 16, Int, 1);
        let bank = load(&files.with("sounds/door.wav", beep).with("sounds/cave.ogg", OGG)).unwrap();
        let assert_heard = |name, start: &dyn Fn(&mut Audio) -> Result<(), String>| {
            let mut audio = Audio::new();
            start(&mut audio).unwrap();
            assert!(
                audio.render().mix(1.0, 1.0).as_flattened().iter().any(|sample| *sample > 100),
                "{name}"
            );
        };
        for name in bank.effect_names() {
            assert_heard(name, &|audio| audio.play(&bank, name, Default::default()));
        }
        for name in bank.tune_names() {
            assert_heard(name, &|audio| audio.music(&bank, Some(name), Default::default()));
        }
    }
}

#[test]
fn lists_play_together_and_a_jingle_does_not_loop() {
    let bank = load(&cart("effects.x = ['c', 'e']\n[music.y]\ntracks = ['c']\nloop = false"));
    let bank = bank.unwrap();
    assert_eq!(bank.effect("x").unwrap().1.len(), 2);
    assert!(!bank.tune("y").unwrap().1.looping);
    assert_eq!(load(&Files::default()), Ok(SoundBank::default()));
}

#[test]
fn every_error_names_the_line_and_the_cause() {
    let many: String = (10..22).map(|n| format!("e{n} = '[[c]999]50'\n")).collect();
    for (source, line, cause) in [
        ("[effects]\na = 'c d x'", 2, "effect \"a\": 'x' is not a note or a command (column 10"),
        (
            "[music.a]\ntracks = ['c', \"\"\"\n c \\\n d\\n\n  v99 e\"\"\"]",
            5,
            "99 (column 3, at \"v99 e\")",
        ),
        ("[effects]\r\n\r\na = 'c", 3, "string"),
        ("\n[efects]", 2, "did you mean \"effects\""),
        ("effects = 3", 1, "must be a table"),
        ("[effects]\na = 3", 2, "a string of notes"),
        ("[effects]\na = ''", 2, "no notes"),
        ("[effects]\na = []", 2, "from 1 to 8 tracks, not 0"),
        ("[effects]\na = [\n'c',\n4]", 4, "must be a string"),
        ("[effects]\na = { file = 'no.wav' }", 2, "no file \"no.wav\""),
        ("[effects]\na = { file = '../a.wav' }", 2, "outside the cart"),
        ("[effects]\na = { file = 'sounds.toml' }", 2, "sounds.toml is not a WAV, Ogg"),
        (
            "[effects]\na = { file = 'a.XM' }",
            2,
            "\"a.XM\": .xm files are not supported; export it as Ogg",
        ),
        ("[music]\na = 'c'", 2, "tune \"a\": write [music.NAME]"),
        ("[music.a]\ntrack = ['c']", 2, "did you mean \"tracks\""),
        ("\n[music.a]\ntracks = ['c']\nfile = 'x'", 2, "either tracks"),
        ("[music.a]\ntracks = ['c']\nloop = 1", 3, "true or false"),
        ("[music.a]\ntracks = ['c','c','c','c','c','c']", 1, "from 1 to 5 tracks, not 6"),
        ("[music.a]\ntracks = ['c']\ntempo = 90", 3, "tempo is for a recording"),
        (&format!("[effects]\n{many}"), 12, "over 500000 commands"),
    ] {
        let fault = load(&cart(source)).unwrap_err();
        assert_eq!((&*fault.file, fault.line), (FILE, Some(line)), "{source}: {fault}");
        assert!(fault.message.contains(cause), "{source}: {fault}");
    }
}

#[test]
fn a_wav_of_any_common_kind_keeps_its_pitch_level_and_length() {
    for (rate, bits, format, channels) in [
        (44_100, 16, Int, 1),
        (8000, 8, Int, 1),
        (32_000, 16, Int, 2),
        (48_000, 24, Int, 2),
        (96_000, 32, Int, 6),
        (192_000, 32, Float, 2),
    ] {
        let clip = clip(&wav(440.0, rate, bits, format, channels)).unwrap();
        assert_eq!(clip.channel(0).len(), 11_025);
        let distance = distance_from_sine(&clip, 440.0, 0.5);
        assert!(distance < if bits == 8 { 0.01 } else { 0.001 }, "{rate} Hz: {distance}");
    }
}

#[test]
fn a_stereo_wav_keeps_its_two_sides() {
    let mut file = raw_wav(1, 4, 16, &[], &[100i16, -7, 200, -8].map(i16::to_le_bytes).concat());
    file[22] = 2;
    assert_eq!(clip(&file).unwrap().channels, [[100, 200], [-7, -8]]);
}

#[test]
fn a_wav_with_notes_in_it_or_with_no_length_is_the_same_sound() {
    let file = wav(440.0, 8000, 16, Int, 1);
    let (head, data) = file.split_at(36);
    let noted = [head, b"LIST\x05\0\0\0INFOx\0", data, b"id3 \0\0\0\0"].concat();
    let piped = [head, b"data\xff\xff\xff\xff", &data[8..]].concat();
    assert_eq!(clip(&noted), clip(&file));
    assert_eq!(clip(&piped), clip(&file));
}

/// A mono WAV at the console's rate, with `extension` at the end of its format chunk.
fn raw_wav(encoding: u16, bytes: u16, bits: u16, extension: &[u8], data: &[u8]) -> Vec<u8> {
    let words = [encoding, 1, 44_100, 0, 0, 0, bytes, bits].map(u16::to_le_bytes).concat();
    let format = [&words, extension].concat();
    let length = |chunk: &[u8]| (chunk.len() as u32).to_le_bytes();
    [b"RIFF\0\0\0\0WAVEfmt ", &length(&format)[..], &format, b"data", &length(data), data].concat()
}

#[test]
fn every_layout_of_a_wav_sounds_as_the_16_bit_file_does() {
    let samples: [i16; 7] = [0, 1, -1, 12_345, -12_345, i16::MAX, i16::MIN];
    let data = |write: fn(i16) -> Vec<u8>| samples.map(write).concat();
    let in_16 = data(|sample| sample.to_le_bytes().into());
    let in_24 = data(|sample| (i32::from(sample) << 8 | 0x10).to_le_bytes()[..3].into());
    let in_32 = data(|sample| (i32::from(sample) << 16 | 0x100).to_le_bytes().into());
    let low_in_32 = data(|sample| (i32::from(sample) << 8 | 1).to_le_bytes().into());
    let doubles = data(|sample| (f64::from(sample) / 32768.0).to_le_bytes().into());
    let valid = |bits: u8| {
        let pcm = b"\x01\0\0\0\0\0\x10\0\x80\0\0\xaa\0\x38\x9b\x71";
        [&[22, 0, bits, 0, 4, 0, 0, 0], &pcm[..]].concat()
    };
    for (name, file) in [
        ("24 in 32", raw_wav(0xfffe, 4, 32, &valid(24), &in_32)),
        ("24 in 32, plain", raw_wav(1, 4, 24, &[], &in_32)),
        ("24 in the low bytes of 32", raw_wav(1, 4, 24, &[], &low_in_32)),
        ("20 in 24", raw_wav(0xfffe, 3, 24, &valid(20), &in_24)),
        ("20 in 24, plain", raw_wav(1, 3, 20, &[], &in_24)),
        ("valid bits left at 0", raw_wav(0xfffe, 2, 16, &valid(0), &in_16)),
        ("an 18-byte format", raw_wav(1, 4, 32, &[0, 0], &in_32)),
        ("a 20-byte format", raw_wav(1, 2, 16, &[2, 0, 0, 0], &in_16)),
        ("64-bit float", raw_wav(3, 8, 64, &[0, 0], &doubles)),
    ] {
        assert_eq!(clip(&file).expect(name).channel(0), samples, "{name}");
    }
}

/// The test Ogg as VLC would end it: with a page that holds one empty packet.
fn ogg_with_an_empty_end() -> Vec<u8> {
    use ogg::PacketWriteEndInfo::{EndPage, EndStream, NormalPacket};
    let mut reader = ogg::PacketReader::new(std::io::Cursor::new(OGG));
    let mut writer = ogg::PacketWriter::new(Vec::new());
    let mut position = 0;
    while let Some(packet) = reader.read_packet().unwrap() {
        position = packet.absgp_page();
        let end = if packet.last_in_page() { EndPage } else { NormalPacket };
        writer.write_packet(packet.data.into(), 1, end, position).unwrap();
    }
    writer.write_packet(Box::default(), 1, EndStream, position).unwrap();
    writer.into_inner()
}

#[test]
fn an_ogg_with_an_empty_last_packet_or_a_tag_is_the_same_sound() {
    let plain = clip(OGG).unwrap();
    assert_eq!(clip(&ogg_with_an_empty_end()).unwrap(), plain);
    assert_eq!(clip(&[OGG, b"TAG", &[0; 125]].concat()).unwrap(), plain);
}

#[test]
fn sound_too_high_for_the_console_is_removed_and_not_aliased() {
    let clip = clip(&wav(30_000.0, 96_000, 16, Int, 1)).unwrap();
    assert!(distance_from_sine(&clip, 0.0, 0.0) < 0.001);
}

#[test]
fn an_ogg_keeps_its_pitch_level_and_length() {
    let clip = clip(OGG).unwrap();
    assert!(clip.channel(0).len().abs_diff(11_025) <= 1, "{clip:?}");
    assert!(distance_from_sine(&clip, 440.0, 0.5) < 0.05);
}

#[test]
fn an_unchanged_recording_is_not_decoded_again() {
    let file = wav(123.0, 8000, 16, Int, 1);
    let first = clip(&file).unwrap();
    assert!(Arc::ptr_eq(&first, &clip(&file).unwrap()));
    assert_ne!(first, clip(&wav(124.0, 8000, 16, Int, 1)).unwrap());
}

#[test]
fn a_recording_cut_short_anywhere_is_refused() {
    for file in [&wav(440.0, 8000, 16, Int, 1), OGG] {
        for length in (4..file.len()).step_by(7) {
            let fault = clip(&file[..length]).unwrap_err();
            assert!(fault.message.contains("x.snd is damaged"), "{length}: {fault}");
        }
    }
}

#[test]
fn recordings_that_are_too_long_or_oddly_encoded_are_refused_by_cause() {
    let refusal = |file: &[u8]| clip(file).unwrap_err().message;
    assert!(refusal(&wav(1.0, 100, 16, Int, 1)).contains("sample rate of 100 Hz"));

    let mut file = wav(440.0, 4000, 8, Int, 1);
    file[40..44].copy_from_slice(&2_400_001_u32.to_le_bytes());
    file.resize(44 + 2_400_001, 128);
    assert!(refusal(&file).contains("longer than 10 minutes"));
    let gsm = 0x31;
    file[20] = gsm;
    assert!(refusal(&file).contains("save it as 16-bit PCM"), "{}", refusal(&file));
    assert!(refusal(&OGG.repeat(2)).contains("several streams"));
}

#[test]
fn flac_and_mp3_give_the_whole_sound_and_no_more() {
    for (file, tolerance) in [(FLAC, 0.001), (MP3, 0.04)] {
        let clip = clip(file).unwrap();
        assert_eq!(clip.channel(0).len(), 4410);
        assert!(distance_from_sine(&clip, 440.0, 0.5) < tolerance);
    }
}

#[test]
fn a_flac_or_mp3_file_that_is_damaged_never_panics_and_a_cut_flac_is_refused() {
    for file in [FLAC, MP3] {
        for at in (0..file.len()).step_by(7) {
            let mut spoilt = file.to_vec();
            spoilt[at] ^= 0xFF;
            for result in [clip(&spoilt), clip(&file[..at])] {
                assert!(result.err().is_none_or(|fault| fault.message.contains("x.snd ")));
            }
            assert!(file == MP3 || clip(&file[..at]).is_err(), "cut at {at}");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn an_ogg_with_a_changed_byte_is_refused(place in 0..OGG.len(), flip in 1..=255_u8) {
        let mut file = OGG.to_vec();
        file[place] ^= flip;
        prop_assert!(clip(&file).is_err());
    }

    #[test]
    fn a_wav_with_a_changed_header_plays_or_is_explained(place in 0..68_usize, byte: u8) {
        let mut file = wav(440.0, 8000, 24, Int, 2);
        file[place] = byte;
        // A bare "is damaged" would mean that the decoder panicked.
        prop_assert!(!clip(&file).is_err_and(|fault| fault.message.ends_with("is damaged")));
    }

    #[test]
    fn a_mistyped_file_is_refused_at_one_of_its_lines_or_takes_over_the_tune(
        slips in prop::collection::vec(
            (any::<prop::sample::Index>(), 0..3_usize, "[a-gorlt0-9@&<>\\[\\].,\"\\\\\n音 -]{0,2}"),
            1..3,
        ),
        frames in 0..2000,
    ) {
        let original = include_str!("../../../../sdk/templates/lua/sounds.toml");
        let mut letters: Vec<char> = original.chars().collect();
        for (place, removed, typed) in slips {
            let place = place.index(letters.len() - removed);
            letters.splice(place..place + removed, typed.chars());
        }
        let source = String::from_iter(letters);
        match load(&cart(&source)) {
            Err(fault) => {
                let lines = 1..=source.lines().count() as u32 + 1;
                prop_assert!(fault.line.is_some_and(|line| lines.contains(&line)), "{fault}");
            }
            Ok(edited) => {
                let mut audio = Audio::new();
                audio.music(&load(&cart(original)).unwrap(), Some("meadow"), Default::default()).unwrap();
                for _ in 0..frames { audio.skip(); }
                audio.refresh(&edited);
                prop_assert_eq!(audio.current_tune().is_some(), edited.tune("meadow").is_ok());
                prop_assert!(audio.render().music.as_flattened().iter().all(|sample| sample.abs() < 2.0));
            }
        }
    }
}
