//! The built-in fonts, and how lines break.

use std::collections::HashSet;

use cartwheel_sdk::gfx::*;

fn wrapped(text: &str, width: i32) -> Vec<&str> {
    text_lines(text, &TextOptions { wrap: Some(width), ..TextOptions::default() })
}

#[test]
fn the_small_font_is_four_by_six() {
    let small = TextOptions { font: Font::Small, ..TextOptions::default() };
    assert_eq!(text_size("iW.", &small), (12, 6));
    assert_eq!(text_size("a\nbc", &TextOptions { scale: 2.0, ..small }), (16, 24));
}

#[test]
fn every_ascii_letter_has_its_own_shape() {
    for font in [Font::Normal, Font::Small] {
        let shapes = (' '..='~').map(|letter| {
            let mut canvas = Canvas::new(12, 12);
            canvas.text(
                &letter.to_string(),
                0,
                0,
                1,
                &TextOptions { font, ..TextOptions::default() },
            );
            canvas.pixels().to_vec()
        });
        assert_eq!(shapes.collect::<HashSet<_>>().len(), 95, "{font:?}");
    }
}

#[test]
fn the_normal_font_covers_five_scripts() {
    let face = Font::Normal.typeface();
    let ranges = ['À'..='ÿ', 'α'..='ω', 'А'..='я', 'ぁ'..='ん', 'ァ'..='ヶ'];
    for letter in ranges.into_iter().flatten().chain("łőčğЁΩ贪吃蛇俄罗斯方块，。“”！…×→".chars())
    {
        assert!(face.has(letter), "{letter}");
    }
    assert_eq!(text_size("贪吃蛇", &TextOptions::default()), (36, 12));
    assert!(!face.has('🙂') && face.advance('🙂') > 0);
}

#[test]
fn words_wrap_whole_unless_longer_than_a_line() {
    assert_eq!(wrapped("one two  seven", 42), ["one two", "seven"]);
    assert_eq!(wrapped("one-up", 30), ["one-", "up"]);
    assert_eq!(wrapped("aaaaa", 12), ["aa", "aa", "a"]);
    assert_eq!(wrapped("ab\n\nc", -5), ["a", "b", "", "c"]);
}

#[test]
fn chinese_breaks_anywhere_but_around_punctuation() {
    assert_eq!(wrapped("一二三四五", 36), ["一二三", "四五"]);
    assert_eq!(wrapped("一二三，四五", 36), ["一二", "三，四", "五"]);
    assert_eq!(wrapped("一二（三）四", 36), ["一二", "（三）", "四"]);
    assert_eq!(wrapped("一二Enter键", 44), ["一二", "Enter键"]);
}

#[test]
fn no_line_starts_with_closing_punctuation_at_any_width() {
    let text = "按“开始”键，选择《贪吃蛇》！吃掉食物、避开墙壁（和自己）。好玩吗？";
    for width in 36..200 {
        let lines = wrapped(text, width);
        assert_eq!(lines.concat(), text);
        for line in lines {
            assert!(
                !line.starts_with(['，', '。', '、', '！', '？', '）', '》', '”']),
                "{width}: {line}"
            );
            assert!(!line.ends_with(['（', '《', '“']), "{width}: {line}");
            assert!(text_size(line, &TextOptions::default()).0 <= width);
        }
    }
}

const SCALES: [f32; 9] = [0.3, 0.5, 0.7, 1.0, 1.1, 1.25, 1.5, 2.0, 3.3];

#[test]
fn text_fits_its_own_width_and_no_less_at_every_scale() {
    for scale in SCALES {
        for text in ["Game over", "Wait, what?!", "贪吃蛇，开始！", "a b\nlonger row"] {
            let free = TextOptions { scale, ..TextOptions::default() };
            let size = text_size(text, &free);
            assert_eq!(text_size(text, &TextOptions { wrap: Some(size.0), ..free }), size);
            let tight = text_size(text, &TextOptions { wrap: Some(size.0 - 1), ..free });
            assert!(tight.0 < size.0 && tight.1 > size.1, "{text} at {scale}");
        }
    }
}

#[test]
fn punctuation_keeps_its_side_across_spaces_and_in_cut_words_at_every_scale() {
    let text = "Prêt ? ( oui ) « non » Unbelievable! (extraordinarily) 好 ，（ 是 ）so . on";
    for scale in SCALES {
        for room in 50..200 {
            let wrap = (room as f32 * scale) as i32;
            let options = TextOptions { scale, wrap: Some(wrap), ..TextOptions::default() };
            let lines = text_lines(text, &options);
            assert_eq!(lines.concat().replace(' ', ""), text.replace(' ', ""));
            assert!(text_size(text, &options).0 <= wrap);
            for line in lines {
                assert!(!line.starts_with(['?', ')', '»', '!', '，', '）', '.']), "{room}: {line}");
                assert!(!line.ends_with(['(', '«', '（']), "{room}: {line}");
            }
        }
    }
}

#[test]
fn a_row_breaks_after_a_hyphen_but_not_after_a_minus_sign() {
    let width = |text| text_size(text, &TextOptions::default()).0;
    assert_eq!(wrapped("level-100", width("level-10")), ["level-", "100"]);
    assert_eq!(wrapped("score -100", width("score -10")), ["score", "-100"]);
}

#[test]
fn a_row_of_nothing_but_punctuation_is_still_cut_to_fit() {
    assert_eq!(wrapped("！！！！！", 24), ["！！", "！！", "！"]);
}
