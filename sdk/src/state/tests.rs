//! What is kept, added and dropped when a cart's types change.

use std::collections::{BTreeMap, VecDeque};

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

/// A warning is its error.
pub(super) fn adopt<T: Serialize + DeserializeOwned>(
    bytes: &[u8],
    initial: &T,
) -> Result<T, String> {
    let old = OldState { bytes: bytes.to_vec().into(), ..OldState::default() };
    let (state, carried) = super::adopt(&old, initial, |_| {})?;
    carried.warnings.into_iter().next().map_or(Ok(state), Err)
}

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
    assert!(
        error.starts_with("`Game.phase` has started again") && error.contains("`Title`"),
        "{error}"
    );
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

/// Carries a state over as the console does, with what earlier rebuilds have set aside.
fn rebuild<Old, New>(old: &Old, before: &Carried, initial: New) -> (New, Carried)
where
    Old: Serialize + DeserializeOwned,
    New: Serialize + DeserializeOwned,
{
    let bytes = store(old).unwrap();
    let enums = decode(&enums::<Old>(&bytes).unwrap()).unwrap();
    let set_aside = decode(&encode(&before.set_aside).unwrap()).unwrap();
    super::adopt(&OldState { bytes: bytes.into(), enums, set_aside }, &initial, |_| {}).unwrap()
}

#[test]
fn a_field_or_variant_that_is_renamed_in_its_place_keeps_its_value() {
    build!(before {
        pub struct Game { pub coins: u8, pub mode: Mode, pub count: u8, pub bats: Vec<Bat> }
        pub struct Bat { pub hp: u8, pub age: u8 }
        pub enum Mode { Title, Playing { level: u8 }, Over }
    });
    build!(after {
        pub struct Game { pub gold: u8, pub mode: Mode, pub speed: f32, pub bats: Vec<Bat>, pub added: u8 }
        pub struct Bat { pub health: u8, pub size: f32 }
        pub enum Mode { Title, Running { stage: u8 }, Over }
    });
    let mode = before::Mode::Playing { level: 4 };
    let old = before::Game { coins: 7, mode, count: 9, bats: vec![before::Bat { hp: 3, age: 8 }] };
    let initial =
        after::Game { gold: 0, mode: after::Mode::Title, speed: 1.5, bats: vec![], added: 2 };
    let (game, carried) = rebuild(&old, &Carried::default(), initial);
    let mode = after::Mode::Running { stage: 4 };
    let bats = vec![after::Bat { health: 3, size: 0.0 }];
    assert_eq!(game, after::Game { gold: 7, mode, speed: 1.5, bats, added: 2 });
    assert_eq!(
        Vec::from_iter(carried.renames),
        ["Playing to Running", "coins to gold", "hp to health", "level to stage"]
    );
}

#[test]
fn a_variant_that_is_removed_does_not_become_its_neighbour() {
    build!(before { pub struct Game { pub mode: Mode } pub enum Mode { Title, Playing, Over } });
    build!(after { pub struct Game { pub mode: Mode } pub enum Mode { Title, Over } });
    let old = before::Game { mode: before::Mode::Playing };
    let (game, carried) =
        rebuild(&old, &Carried::default(), after::Game { mode: after::Mode::Title });
    assert_eq!((game.mode, carried.warnings.len()), (after::Mode::Title, 1));
}

#[test]
fn what_fits_of_another_type_is_kept_by_position() {
    build!(before {
        pub struct Game { pub at: (i8, i8), pub to: Pos, pub grown: [u8; 2], pub cut: [u8; 3], pub on: bool, pub flag: u8, pub x: f32 }
        pub struct Pos { pub x: i8, pub y: i8 }
    });
    build!(after {
        pub struct Game { pub at: Pos, pub to: (i8, i8), pub grown: [u8; 3], pub cut: [u8; 2], pub on: u8, pub flag: bool, pub x: i64 }
        pub struct Pos { pub x: i8, pub y: i8, pub z: i8 }
    });
    let to = before::Pos { x: 3, y: 4 };
    let old =
        before::Game { at: (1, 2), to, grown: [5, 6], cut: [7, 8, 9], on: true, flag: 1, x: -2.0 };
    let at = after::Pos { x: 0, y: 0, z: 9 };
    let initial =
        after::Game { at, to: (0, 0), grown: [1, 2, 3], cut: [0, 0], on: 0, flag: false, x: 0 };
    let at = after::Pos { x: 1, y: 2, z: 9 };
    let expected =
        after::Game { at, to: (3, 4), grown: [5, 6, 3], cut: [7, 8], on: 1, flag: true, x: -2 };
    assert_eq!(adopt(&store(&old).unwrap(), &initial), Ok(expected));
}

#[test]
fn a_field_that_does_not_fit_or_is_removed_returns_when_the_edit_is_undone() {
    build!(before {
        pub struct Game { pub gone: u8, pub score: u8, pub coins: u8, pub bats: Vec<Bat> }
        pub struct Bat { pub x: u8, pub name: String }
    });
    build!(after {
        pub struct Game { pub score: u8, pub coins: bool, pub bats: Vec<Bat> }
        pub struct Bat { pub x: u8, pub name: u8 }
    });
    let bats =
        |count| Vec::from_iter((0..count).map(|x| before::Bat { x, name: format!("bat {x}") }));
    let old = before::Game { gone: 4, score: 5, coins: 7, bats: bats(200) };
    let (mut game, carried) =
        rebuild(&old, &Carried::default(), after::Game { score: 0, coins: true, bats: vec![] });
    assert_eq!(
        (game.score, game.coins, &game.bats[199]),
        (5, true, &after::Bat { x: 199, name: 0 })
    );
    let named: Vec<_> =
        carried.warnings.iter().filter_map(|warning| warning.split('`').nth(1)).collect();
    assert_eq!(named, ["Bat.name", "Game.coins"]);

    game.score = 6;
    let (mut game, carried) =
        rebuild(&game, &carried, after::Game { score: 0, coins: false, bats: vec![] });
    assert!(game.coins && carried.warnings.is_empty());
    let initial = || before::Game { gone: 0, score: 0, coins: 0, bats: vec![] };
    let (back, undone) = rebuild(&game, &carried, initial());
    assert_eq!((back, undone), (before::Game { score: 6, ..old }, Carried::default()));

    // Once the list has changed, its items cannot be told apart.
    game.bats.remove(0);
    assert_eq!(
        rebuild(&game, &carried, initial()).0.bats[0],
        before::Bat { x: 1, name: String::new() }
    );
}

#[test]
fn migrate_reshapes_the_old_state_and_spoils_nothing_else() {
    build!(before { pub struct Game { pub moves: Vec<i32>, pub odd: (Option<Option<u8>>, u128) } });
    build!(after {
        pub struct Game { pub moves: Vec<Move>, pub odd: (Option<Option<u8>>, u128) }
        pub struct Move { pub column: i32 }
    });
    let odd = (Some(None), u128::MAX);
    let old = OldState {
        bytes: store(&before::Game { moves: vec![3], odd }).unwrap().into(),
        ..OldState::default()
    };
    let migrate = |old: &mut Value| {
        let Some(Value::List(moves)) = old.field_mut("moves") else { return };
        moves[0] = Value::Table(vec![(Value::Text("column".into()), moves[0].clone())]);
    };
    let (game, _) =
        super::adopt(&old, &after::Game { moves: vec![], odd: (None, 0) }, migrate).unwrap();
    assert_eq!(game, after::Game { moves: vec![after::Move { column: 3 }], odd });
}
