//! Time in a track, and how a length of it is written.

use cartwheel_core::audio::mml::Length;

/// Time is counted in whole numbers, so that an edit never moves the notes after it.
pub type Ticks = i64;

/// A whole note. It can be halved ten times, and divided by 5, 7 and 9.
pub const WHOLE: Ticks = 1024 * 5 * 7 * 9;
pub const BEAT: Ticks = WHOLE / 4;

const STRAIGHT: [i32; 8] = [1, 2, 4, 8, 16, 32, 64, 128];
const TRIPLETS: [i32; 10] = [1, 2, 3, 4, 6, 12, 24, 48, 96, 192];

/// The ticks in a written length. They are not a whole number for a length such as `11`.
pub fn ticks_of(length: Length, default: Length) -> f64 {
    let dotted = |ticks: f64, dots: u32| ticks * (2.0 - 1.0 / f64::from(1 << dots));
    let plain = |division: Option<i32>| WHOLE as f64 / f64::from(division.unwrap_or(4));
    match length.division {
        Some(_) => dotted(plain(length.division), length.dots),
        None => dotted(dotted(plain(default.division), default.dots), length.dots),
    }
}

/// A length as it is written after a note, where the track's default length can be left out.
pub fn text_of(length: Length, default: Option<Length>) -> String {
    if Some(length) == default {
        return String::new();
    }
    let division = length.division.map(|it| it.to_string()).unwrap_or_default();
    division + &".".repeat(length.dots as usize)
}

/// Written lengths that add up to this many ticks, if there are any. They are the ones that a musician
/// would expect: straight notes if possible, else triplets, and as few as will do.
pub fn spell(ticks: Ticks) -> Option<Vec<Length>> {
    let wholes = (ticks - 1) / WHOLE;
    let rest = ticks - wholes * WHOLE;
    let ending = fewest(rest, STRAIGHT.into_iter(), 1, 5)
        .or_else(|| fewest(rest, TRIPLETS.into_iter(), 0, 5))
        .or_else(|| fewest(rest, 1..=192, 0, 4))?;
    let mut lengths = vec![Length { division: Some(1), dots: 0 }; wholes as usize];
    lengths.extend(ending);
    Some(lengths)
}

fn fewest(
    ticks: Ticks,
    divisions: impl Iterator<Item = i32>,
    most_dots: u32,
    most_lengths: Ticks,
) -> Option<Vec<Length>> {
    // The choices are in order, with the longest first.
    let mut choices = Vec::new();
    for division in divisions.filter(|division| WHOLE % Ticks::from(*division) == 0) {
        for dots in (0..=most_dots).rev() {
            choices.push(Length { division: Some(division), dots });
        }
    }
    (1..=most_lengths).find_map(|count| sum_of(ticks, &choices, count))
}

/// Just `count` of the choices that add up to `ticks`.
fn sum_of(ticks: Ticks, choices: &[Length], count: Ticks) -> Option<Vec<Length>> {
    if count == 0 {
        return (ticks == 0).then(Vec::new);
    }
    for (index, &first) in choices.iter().enumerate() {
        let size = ticks_of(first, first) as Ticks;
        if size * count < ticks {
            break;
        }
        if size <= ticks
            && let Some(mut lengths) = sum_of(ticks - size, &choices[index..], count - 1)
        {
            lengths.insert(0, first);
            return Some(lengths);
        }
    }
    None
}
