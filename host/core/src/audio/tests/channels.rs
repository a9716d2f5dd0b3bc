//! Who gets a channel, and what skipping, stopping and reloading do.

use super::*;

const LOOPING: PlayOptions = PlayOptions { pitch: 1.0, volume: 1.0, pan: 0.0, looping: true };

fn pitched(pitch: f64) -> PlayOptions {
    PlayOptions { pitch, ..Default::default() }
}

#[test]
fn skipping_reaches_the_same_state_and_sound_as_rendering() {
    let mut bank = bank(&["@v30,6,0 l16 c e g", "@5 c8 r"], &[("zap", "@s-12 c8")]);
    let ramp = Clip { channels: vec![(0..5000).collect()] };
    bank.add_effect("clip", vec![Part::Clip(Arc::new(ramp))]).unwrap();
    let mut skipped = playing(&bank);
    let mut rendered = skipped.clone();
    for frame in 0..300 {
        for audio in [&mut skipped, &mut rendered] {
            match frame % 37 {
                0..9 => audio.play(&bank, "zap", pitched(1.1)).unwrap(),
                12 => audio.play(&bank, "clip", pitched(0.7)).unwrap(),
                15 => audio.play(&bank, "clip", LOOPING).unwrap(),
                20 => audio.tone(300.0, 4, ToneOptions::default()).unwrap(),
                30 => audio.stop(&bank, None).unwrap(),
                _ => {}
            }
        }
        assert_eq!(skipped.clone().render(), rendered.render());
        skipped.skip();
        assert_eq!(skipped, rendered);
    }
}

#[test]
fn effects_never_take_the_musics_channels() {
    let bank = bank(&["c", "e", "g", "b", "d"], &[("zap", "c1")]);
    let mut quiet = playing(&bank);
    let mut busy = playing(&bank);
    for frame in 0..20 {
        busy.play(&bank, "zap", PlayOptions::default()).unwrap();
        assert_eq!(busy.busy_channels(), (6 + frame).min(CHANNELS));
        assert_eq!(busy.render().music, quiet.render().music);
    }
}

#[test]
fn a_looping_effect_outlasts_newer_ones_and_does_not_pile_up() {
    let bank = bank(&["r"; 5], &[("hum", "q8 a1"), ("zap", "r8")]);
    let mut audio = playing(&bank);
    let mut alone = Audio::new();
    alone.play(&bank, "hum", LOOPING).unwrap();
    for frame in 0..30 {
        if frame < 3 {
            audio.play(&bank, "hum", LOOPING).unwrap();
        }
        audio.play(&bank, "zap", PlayOptions::default()).unwrap();
        assert_eq!(audio.render(), alone.render());
    }
    audio.stop(&bank, Some("hum")).unwrap();
    assert_eq!(audio.busy_channels(), 7);
}

#[test]
fn pitch_and_volume_are_ratios() {
    let bank = bank(&["r"], &[("beep", "a")]);
    let mut audio = Audio::new();
    audio.play(&bank, "beep", PlayOptions { volume: 0.5, ..pitched(1.5) }).unwrap();
    let samples = record(&mut audio, 20);
    assert_near(hz(&samples), 660.0, 0.001);
    assert_near(peak(&samples), peak(&sound("a", 20)) / 2.0, 0.01);
    assert!(audio.play(&bank, "beep", pitched(f64::NAN)).unwrap_err().contains("pitch must be"));
    assert!(audio.tone(0.0, 1, ToneOptions::default()).unwrap_err().contains("frequency"));
}

#[test]
fn a_jingle_plays_once_however_often_it_is_named() {
    let mut bank = SoundBank::default();
    bank.add_tune("tune", Tune::new(parts(&["c8"]), false)).unwrap();
    let mut audio = Audio::new();
    for frame in 0..40 {
        audio.music(&bank, Some("tune"), MusicOptions::default()).unwrap();
        assert_eq!(peak(&record(&mut audio, 1)) > 0.0, frame < 14, "frame {frame}");
    }
    assert_eq!(audio.busy_channels(), 0);
}

#[test]
fn an_edited_tune_goes_on_from_the_same_place() {
    let mut audio = playing(&bank(&["c d e f"], &[]));
    for _ in 0..120 + 65 {
        audio.skip();
    }
    let before = audio.clone();
    audio.refresh(&bank(&["c d e f"], &[("new", "c")]));
    assert_eq!(audio, before);

    for edit in ["c d a f", "t60 c d a f", "c d a f g"] {
        let mut audio = before.clone();
        audio.refresh(&bank(&[edit], &[]));
        assert_near(hz(&record(&mut audio, 10)[FRAME_SAMPLES..]), 440.0, 0.001);
    }
    audio.refresh(&SoundBank::default());
    assert_eq!((audio.current_tune(), audio.busy_channels()), (None, 0));
}

#[test]
fn a_wrong_name_offers_the_right_one_and_changes_nothing() {
    let bank = bank(&["c"], &[("explode", "c"), ("eat", "c")]);
    let mut audio = playing(&bank);
    let error = audio.play(&bank, "explod", PlayOptions::default()).unwrap_err();
    assert!(error.contains("did you mean") && error.contains("explode"), "{error}");
    assert!(audio.stop(&bank, Some("eet")).unwrap_err().contains("eat"));
    assert!(
        audio
            .music(&bank, Some("tunes"), MusicOptions::default())
            .unwrap_err()
            .contains("did you mean")
    );
    assert!(
        audio
            .music(&bank, Some("eat"), MusicOptions::default())
            .unwrap_err()
            .contains("audio.play")
    );
    assert_eq!(audio, playing(&bank));
}
