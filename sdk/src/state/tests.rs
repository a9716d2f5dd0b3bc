//! What is kept, added and dropped when a cart's types change.

use std::collections::{BTreeMap, VecDeque};

use serde::{Deserialize, Serialize};

use super::*;

/// Declares serde types in a module of their own, as one build of a cart would have them.
macro_rules! build {
    ($name:ident { $($item:item)* }) => {
        mod $name {
            use super::*;
            $(#[derive(Debug, PartialEq, Serialize, Deserialize)] $item)*
        }
    };
}

build!(old {
    pub struct Game { pub score: u64, pub gone: bool, pub bats: Vec<Bat>, pub phase: Phase }
    pub struct Bat { pub x: i32, pub gone: String }
    pub enum Phase { Title, Playing { level: u8 } }
});

build!(new {
    pub struct Game { pub lives: u8, pub score: u64, pub bats: Vec<Bat>, pub phase: Phase }
    #[serde(deny_unknown_fields)]
    pub struct Bat { pub x: f32, pub wing: Wing }
    pub struct Wing { pub at: [i8; 2], pub name: String, pub mood: Phase, pub tag: Option<u8> }
    pub enum Phase { Intro, Playing { level: u8, seen: BTreeMap<u8, bool> } }
});

fn stored(phase: old::Phase) -> Vec<u8> {
    let bats = vec![old::Bat { x: 7, gone: "x".into() }];
    store(&old::Game { score: u64::MAX, gone: true, bats, phase }).unwrap()
}

fn five() -> u8 {
    5
}

fn initial() -> new::Game {
    new::Game { lives: 3, score: 0, bats: Vec::new(), phase: new::Phase::Intro }
}

#[test]
fn fields_are_added_and_dropped_at_any_depth() {
    let game = adopt(&stored(old::Phase::Playing { level: 4 }), &initial()).unwrap();
    let wing = new::Wing { at: [0, 0], name: String::new(), mood: new::Phase::Intro, tag: None };
    let phase = new::Phase::Playing { level: 4, seen: BTreeMap::new() };
    let bats = vec![new::Bat { x: 7.0, wing }];
    assert_eq!(game, new::Game { lives: 3, score: u64::MAX, bats, phase });
}

/// Wherever an item can be.
type Places<T> = (
    Vec<T>,
    VecDeque<Option<T>>,
    Option<Vec<Vec<T>>>,
    BTreeMap<u8, T>,
    Vec<Result<T, ()>>,
    Vec<(u8, [T; 1])>,
);

#[test]
fn an_item_never_gets_an_added_field_from_another_item() {
    build!(before {
        pub struct Game { pub places: Places<Foe> }
        pub struct Foe { pub x: u8 }
    });
    build!(after {
        pub struct Game { pub places: Places<Foe> }
        pub struct Foe { pub x: u8, pub health: u16, #[serde(default = "five")] pub speed: u8 }
    });
    fn places<T>(foe: impl Fn() -> T) -> Places<T> {
        let queue = VecDeque::from([Some(foe())]);
        let map = BTreeMap::from([(0, foe())]);
        (vec![foe()], queue, Some(vec![vec![foe()]]), map, vec![Ok(foe())], vec![(0, [foe()])])
    }
    let minions = store(&before::Game { places: places(|| before::Foe { x: 2 }) }).unwrap();
    let bosses = after::Game { places: places(|| after::Foe { x: 1, health: 999, speed: 9 }) };
    let game = adopt(&minions, &bosses).unwrap();
    assert_eq!(game.places, places(|| after::Foe { x: 2, health: 0, speed: five() }));
}

#[test]
fn an_arrays_items_get_only_what_all_the_initial_ones_share_and_other_places_get_their_own() {
    build!(before { pub struct Ship { pub x: u8 } });
    build!(after { pub struct Ship { pub x: u8, pub lives: u8, pub color: u8 } });
    let old = |x| before::Ship { x };
    let new = |x, lives, color| after::Ship { x, lives, color };
    let saved = store(&([old(20), old(10)], (old(30), Some(old(40))))).unwrap();
    let initial = ([new(1, 3, 7), new(2, 3, 8)], (new(3, 4, 5), Some(new(4, 6, 7))));
    let expected = ([new(20, 3, 0), new(10, 3, 0)], (new(30, 4, 5), Some(new(40, 6, 7))));
    assert_eq!(adopt(&saved, &initial), Ok(expected));
}

#[test]
fn types_and_variants_with_the_same_fields_each_have_their_own_defaults() {
    build!(before { pub enum Foe { Bat {}, Rat {} } pub struct Pet {} });
    build!(after {
        pub enum Foe { Bat { health: u8 }, Rat { #[serde(default = "five")] health: u8 } }
        pub struct Pet { #[serde(default = "five")] pub health: u8 }
    });
    let saved = store(&([before::Foe::Bat {}, before::Foe::Rat {}], [before::Pet {}])).unwrap();
    let foes = vec![after::Foe::Bat { health: 0 }, after::Foe::Rat { health: 5 }];
    assert_eq!(adopt(&saved, &(vec![], vec![])), Ok((foes, vec![after::Pet { health: 5 }])));
}

#[test]
fn what_cannot_be_kept_is_named() {
    let error = adopt(&stored(old::Phase::Title), &initial()).unwrap_err();
    assert!(error.starts_with("`phase`: unknown variant `Title`"), "{error}");
}

#[test]
fn serde_attributes_for_renames_and_defaults_are_honoured() {
    build!(renamed {
        pub struct Game { #[serde(alias = "score")] pub points: u64, pub bats: Vec<Bat> }
        pub struct Bat { #[serde(default = "five")] pub health: u8 }
    });
    let initial = renamed::Game { points: 0, bats: Vec::new() };
    let game = adopt(&stored(old::Phase::Title), &initial).unwrap();
    assert_eq!((game.points, game.bats[0].health), (u64::MAX, five()));
}

#[test]
fn every_kind_of_serde_data_comes_back_exactly() {
    build!(kinds {
        pub enum Shape { Unit, Wrap(f32), Pair(i8, char), Named { on: bool } }
        #[serde(tag = "kind")]
        pub enum Tagged { One { x: i64 } }
    });
    use kinds::*;
    let shapes = [Shape::Unit, Shape::Wrap(0.1), Shape::Pair(-3, '贪'), Shape::Named { on: true }];
    let map = BTreeMap::from([((1, 2), Some(0.1f64)), ((3, 4), None)]);
    let data = (shapes, Tagged::One { x: i64::MIN }, map, u128::MAX, i128::MIN, ());
    let bytes = store(&data).unwrap();
    assert_eq!(Ok(data), load(&bytes));
}

#[test]
fn the_largest_whole_numbers_survive_being_stored_as_a_value() {
    for number in [u64::MAX - 1, 1 << 63, 7] {
        assert_eq!(from_value(&to_value(&number).unwrap()), Ok(number));
    }
    assert!(from_value::<u64>(&crate::Value::Text("7".into())).is_err());
}
