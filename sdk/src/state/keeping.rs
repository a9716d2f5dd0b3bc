//! Tests that a state comes back as it was, or is refused by name.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt::Debug;
use std::rc::{Rc, Weak};
use std::sync::atomic::AtomicU32;
use std::sync::{Arc, Mutex};

use super::tests::adopt;
use super::*;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Game<T> {
    thing: T,
}

#[track_caller]
fn assert_kept<T: Debug + PartialEq + Serialize + DeserializeOwned>(thing: T) {
    let game = Game { thing };
    assert_eq!(load(&store(&game).unwrap()), Ok(game));
}

#[track_caller]
fn assert_refused<T: Serialize + DeserializeOwned>(thing: T, words: &str) {
    let error = store(&Game { thing }).unwrap_err();
    assert!(error.starts_with("`thing") && error.contains(words) && error.len() < 300, "{error}");
}

#[test]
fn a_some_that_holds_nothing_is_not_none() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Marker;
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Wrapped(Option<u8>);

    assert_kept([None, Some(None), Some(Some(None)), Some(Some(Some(3)))]);
    assert_kept((Some(()), None::<()>, Some(Marker), Some(Wrapped(None)), Some(Value::Nil)));
    assert_kept(BTreeMap::from([(None, 1), (Some(None), 2), (Some(Some(0)), 3)]));
}

#[test]
fn odd_numbers_keys_and_orders_are_kept() {
    assert_kept((u128::MAX, i128::MIN, -(1i128 << 64), f64::INFINITY, f32::MIN_POSITIVE));
    assert_kept(BTreeMap::from([((true, 'é', vec![1]), ()), ((false, '\0', vec![]), ())]));
    assert_kept(HashMap::<_, _>::from_iter((0..99).map(|n| (n, HashSet::<i32>::from_iter(0..n)))));

    let floats = [f64::NAN, -f64::NAN, -0.0];
    let back: [f64; 3] = load(&store(&floats).unwrap()).unwrap();
    assert_eq!(back.map(f64::to_bits), floats.map(f64::to_bits));
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Sparse {
    #[serde(default = "seven", skip_serializing_if = "Option::is_none")]
    target: Option<u8>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    queue: Vec<u8>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    alive: bool,
}

fn seven() -> Option<u8> {
    Some(7)
}

#[test]
fn a_field_that_is_skipped_when_empty_stays_empty_through_a_rebuild() {
    let empty = || Sparse { target: None, queue: Vec::new(), alive: false };
    assert_kept(empty());
    let initial = Sparse { target: Some(1), queue: vec![2], alive: true };
    assert_eq!(adopt(&store(&empty()).unwrap(), &initial), Ok(empty()));
    assert_eq!(plain(&show(&empty()).unwrap()), Ok(Value::Table(Vec::new())));
}

#[test]
fn a_skipped_field_whose_value_cannot_be_known_is_refused() {
    #[derive(Serialize, Deserialize)]
    struct Hero {
        #[serde(default, skip_serializing_if = "is_dead")]
        health: i32,
        #[serde(skip_serializing_if = "Clone::clone")]
        visible: bool,
    }
    fn is_dead(health: &i32) -> bool {
        *health <= 0
    }
    assert_refused(Hero { health: -4, visible: false }, "thing.health`: `skip_serializing_if`");
    assert_refused(Hero { health: 4, visible: true }, "thing.visible`");
}

#[test]
fn shared_values_that_can_change_are_refused() {
    #[derive(Serialize, Deserialize)]
    struct Door {
        open: Cell<bool>,
    }
    fn twice<T: Clone>(value: T) -> (T, Vec<Option<Box<T>>>) {
        (value.clone(), vec![Some(Box::new(value))])
    }
    assert_refused(twice(Rc::new(RefCell::new(vec![1]))), "may be shared");
    assert_refused(twice(Rc::new(Door { open: Cell::new(true) })), "may be shared");
    assert_refused(twice(Arc::new(Mutex::new(1))), "may be shared");
    assert_refused(twice(Arc::new(AtomicU32::new(1))), "may be shared");
    let score = Rc::new(Cell::new(1));
    assert_refused(vec![score; 2], "may be shared");
    assert_refused(Weak::<u8>::new(), "`Weak`");

    assert_kept(twice(Rc::new(String::from("a name"))));
    assert_kept([1, 2].map(|n| Rc::new(RefCell::new(n))));
}

#[test]
fn whatever_is_not_refused_as_too_deep_comes_back() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Node {
        next: Option<Box<Node>>,
        note: Option<Option<u8>>,
    }
    fn chain(length: usize) -> Node {
        let next = (length > 1).then(|| Box::new(chain(length - 1)));
        Node { next, note: Some(None) }
    }
    assert_kept(chain(254));
    assert_refused(chain(255), "more than 256 levels");
    assert_refused(chain(400), "thing.next.next");
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Loose {
    Small(u8),
    Large(u32),
    Name(String),
    Point { x: u8 },
    Pair { x: u8, y: u8 },
}

#[test]
fn an_untagged_variant_that_would_become_another_is_refused() {
    assert_kept([Loose::Small(1), Loose::Large(999), Loose::Name("a".into())]);
    assert_refused(Loose::Large(1), "Loose` would come back changed");
    assert_refused(Loose::Pair { x: 1, y: 2 }, "would come back changed");
}

#[test]
fn a_large_state_is_refused_as_soon_as_it_would_change() {
    let mut game = (vec![0u8; 10_000], Vec::new());
    let mut store = Store::default();
    store.store(&game).unwrap();
    game.1.push(Loose::Large(999));
    store.store(&game).unwrap();
    game.1.push(Loose::Large(1));
    assert!(store.store(&game).unwrap_err().contains("Loose"));
}

#[test]
fn flattened_and_half_skipped_fields_are_kept_or_refused() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Flat<T> {
        #[serde(flatten)]
        inner: T,
    }
    #[derive(Serialize, Deserialize)]
    struct Forgetful {
        #[serde(skip_deserializing)]
        lives: u8,
    }
    assert_kept(Flat { inner: Game { thing: [Some(None), None, Some(Some(1))] } });
    assert_refused(Flat { inner: Game { thing: u128::MAX } }, "u128");
    assert_refused(Flat { inner: Sparse { target: None, queue: vec![1], alive: true } }, "changed");
    assert_refused(Forgetful { lives: 3 }, "thing.lives`");
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Phase {
    Title,
    Playing { level: u8 },
    Over(i8, f32),
}

#[test]
fn the_first_releases_bytes_are_read() {
    let bytes = b"\xA1\x65thing\x85\x83\x65Title\xA1\x67Playing\xA1\x65level\x04\
                  \xA1\x64Over\x82\x22\xF9\x3E\x00\xF6\x07\xC2\x49\x01\0\0\0\0\0\0\0\0\
                  \xA1\x65queue\x81\x01";
    let expected = || {
        let phases = vec![Phase::Title, Phase::Playing { level: 4 }, Phase::Over(-3, 1.5)];
        let sparse = Sparse { target: seven(), queue: vec![1], alive: false };
        Game { thing: (phases, None::<Option<u8>>, Some(Some(7u8)), 1u128 << 64, sparse) }
    };
    assert_eq!(load(bytes), Ok(expected()));
    assert_eq!(adopt(bytes, &expected()), Ok(expected()));
}

#[test]
fn the_tags_are_part_of_the_stored_format() {
    let bytes = b"\x9F\xD9\xCA\x01\xF6\
                  \xBF\x66target\xD9\xCA\x02\xF6\x65queue\x9F\x01\xFF\x65alive\xF5\xFF\xFF";
    let state = (Some(None::<u8>), Sparse { target: None, queue: vec![1], alive: true });
    assert_eq!(store(&state).unwrap(), bytes);
    assert_eq!(load(bytes), Ok(state));
}
