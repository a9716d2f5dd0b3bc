//! What each MML command means, and how bad MML is refused.

use super::*;
use proptest::{prelude::*, test_runner::RngSeed};

#[test]
fn notes_have_their_equal_tempered_pitch() {
    for (text, expected) in [
        ("a", 440.0),
        ("c", 261.626),
        ("C#", 277.183),
        ("c+", 277.183),
        ("b-", 466.164),
        ("c-", 246.942),
        ("o2 a", 110.0),
        ("o4 >> a", 1760.0),
        ("o4 < a", 220.0),
        ("k-2 a", 391.995),
        ("@0 a", 440.0),
        ("@1 a", 440.0),
        ("@3 a", 440.0),
        ("@4 a", 440.0),
    ] {
        assert_near(hz(between(&sound(text, 30), 0.05, 0.4)), expected, 0.0005);
    }
}

#[test]
fn lengths_follow_tempo_dots_ties_and_repeats() {
    for (text, seconds) in [
        ("c", 0.5),
        ("t60 c1", 4.0),
        ("c4. r8..", 0.75 + 0.4375),
        ("l8 c d. | l8. e", 0.25 + 0.375 + 0.375),
        ("c4&c8 d4&8 r4&r4", 2.5),
        ("l12 c d e", 0.5),
        ("[c [d e]3]2 [f]", 8.0),
        ("c t240 c", 0.75),
    ] {
        assert_near(Track::parse(text).unwrap().length, seconds * RATE, 1e-12);
    }
}

#[test]
fn a_tie_makes_one_note_and_a_repeat_obeys_its_commands_again() {
    assert_eq!(sound("q8 a4&a4", 60), sound("q8 a2", 60));
    assert_eq!(sound("o3 l16 [c >]3", 30), sound("l16 o3 c o4 c o5 c", 30));
}

#[test]
fn a_slur_has_no_gap_and_no_new_attack() {
    let slurred = sound("q4 @e0,100,50,0 a4&b4", 60);
    assert_near(peak(between(&slurred, 0.45, 0.49)), peak(between(&slurred, 0.5, 0.55)), 0.02);
    assert_near(hz(between(&slurred, 0.52, 0.7)), 493.883, 0.001);
}

#[test]
fn errors_give_the_place_and_the_cause() {
    for (text, offset, cause) in [
        ("c d x", 4, "'x' is not a note"),
        ("c 音", 2, "'音' is not a note"),
        ("c0", 0, "length must be from 1 to 192, not 0"),
        ("c v16", 2, "from 0 to 15, not 16"),
        ("t99999999999999999999 c", 0, "needs a number from 10 to 999"),
        ("c [d e", 2, "[ has no ]"),
        ("c ]", 2, "] has no ["),
        ("[c]0", 2, "repeat count"),
        ("c4+", 2, "straight after a note"),
        ("@e1,2 c", 0, "attack, decay, sustain and release"),
        ("@6 c", 0, "from 0 to 5"),
        ("[c >]9", 3, "octave 10"),
        ("& c", 0, "note before"),
        ("c &", 2, "note after"),
        ("t120", 0, "no notes or rests"),
        ("[[[[c]999]999]999]999", 9, "over 50000 commands"),
        ("c [[[[v1]999]999]999]999", 12, "over 50000 commands"),
    ] {
        let error = Track::parse(text).unwrap_err();
        assert!(error.offset == offset && error.message.contains(cause), "{text}: {error:?}");
    }
}

#[test]
fn deep_nesting_needs_no_stack() {
    let text = format!("{}c{}", "[".repeat(200_000), "]1".repeat(200_000));
    assert_eq!(Track::parse(&text).unwrap().commands(), 1);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn junk_is_refused_at_a_character_or_plays_within_bounds(
        text in prop_oneof![
            "\\PC{0,20}",
            "[a-grolvqkts@&<>\\[\\]0-9,.+#| -]{0,12}",
            "([a-gr][+-]?(1|7|192)?\\.?|&|o[09]|t(10|999)|q[18]|k-?48|@[0-5]|@s-?96|v15\
             |@v1200,(0\\.1|100),0|@e(0|9999),0,(0|100),(0|9999)|\\[c192\\]9){1,12}",
        ]
    ) {
        if let Err(error) = Track::parse(&text) {
            prop_assert!(text.is_char_boundary(error.offset) && !error.message.is_empty());
        } else {
            let mut audio = playing(&bank(&[&text], &[]));
            for _ in 0..3 {
                prop_assert!(audio.render().music.as_flattened().iter().all(|sample| sample.abs() < 0.7));
            }
        }
    }
}

#[test]
fn settings_inside_a_tie_apply_with_no_gap_and_no_new_attack() {
    for text in ["v15 a2 & v3 a2", "v15 a2 v3 & a2", "v15 a2 v3 &2"] {
        let tied = sound(&format!("q4 @e0,100,50,0 {text}"), 120);
        let loud = peak(between(&tied, 0.9, 0.99));
        assert_near(peak(between(&tied, 1.01, 1.05)), loud / 5.0, 0.02);
    }
    let bent = sound("q8 @3 a2 & @s12 a2", 120);
    assert_near(hz(between(&bent, 0.8, 0.99)), 440.0, 0.001);
    assert_near(hz(between(&bent, 1.48, 1.52)), 622.25, 0.01);
    assert_eq!(sound("q8 a4 & v10 a4", 60), sound("q8 a2", 60));
}

#[test]
fn a_setting_is_idle_only_if_no_note_ever_follows_it() {
    let idle = |text| Track::parse(text).unwrap().idle_setting();
    assert_eq!(idle("c e t200"), Some(4));
    assert_eq!(idle("[c v5]2 @3"), Some(8));
    assert_eq!(idle("[c v5]2"), None);
    assert_eq!(idle("c < a >"), None);
}
