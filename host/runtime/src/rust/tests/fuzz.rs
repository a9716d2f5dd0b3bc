//! Seeded property tests of what a plugin can send. Set `PROPTEST_CASES` for a longer run.

use cartwheel_sdk::protocol::wire::{Piece, Pieces};
use cartwheel_sdk::protocol::{FromPlugin, wire};
use ciborium::Value as Tree;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::{new_machine, valid_calls};
use crate::rust::calls;

/// Every number, text and boolean in a tree.
fn leaves(tree: &mut Tree) -> Vec<&mut Tree> {
    match tree {
        Tree::Array(items) => items.iter_mut().flat_map(leaves).collect(),
        Tree::Map(entries) => entries.iter_mut().flat_map(|(_, value)| leaves(value)).collect(),
        leaf => vec![leaf],
    }
}

/// An awkward value of the same type as `leaf`.
fn awkward(leaf: &Tree, pick: Index) -> Tree {
    const WHOLE: [i128; 12] = [
        0,
        1,
        -1,
        2,
        255,
        4096,
        70_000,
        (1 << 31) - 1,
        -(1 << 31),
        1 << 30,
        (1 << 32) - 1,
        1 << 63,
    ];
    const REAL: [f64; 9] = [0.0, -1.0, 1e-30, 0.5, 4096.0, 1e9, 3e38, f64::INFINITY, f64::NAN];
    const TEXT: [&str; 7] = ["", "\0", "../x", "好\n\u{301}", "level.tmx", "sheet.png", "things"];
    match leaf {
        Tree::Integer(_) => (*pick.get(&WHOLE)).into(),
        Tree::Float(_) => (*pick.get(&REAL)).into(),
        Tree::Text(_) => (*pick.get(&TEXT)).into(),
        Tree::Bool(on) => (!on).into(),
        other => other.clone(),
    }
}

/// Does with a stream what the console would, and counts the calls that were accepted.
fn receive(stream: &[u8]) -> usize {
    let mut machine = new_machine();
    let mut pieces = Pieces::new(stream);
    let mut accepted = 0;
    while let Ok(Some(piece)) = pieces.read() {
        let Piece::Message(body) = piece else { continue };
        let Ok(FromPlugin::Calls(batch)) = wire::decode(&body) else { continue };
        for call in batch {
            let name = call.effect().name;
            match calls::apply(call, Some(&mut machine)) {
                Ok(_) => accepted += 1,
                Err(refusal) => assert!(refusal.starts_with(name), "{refusal}"),
            }
        }
    }
    machine.gfx.end_frame();
    machine.audio.render();
    accepted
}

fn messages() -> Vec<Tree> {
    let batch = |call| Tree::serialized(&FromPlugin::Calls(vec![call])).unwrap();
    valid_calls().into_iter().map(batch).collect()
}

fn stream(messages: &[Tree]) -> Vec<u8> {
    messages.iter().flat_map(|message| wire::frame(&wire::encode(message).unwrap())).collect()
}

#[test]
fn the_calls_that_are_bent_are_valid_to_begin_with() {
    assert_eq!(receive(&stream(&messages())), valid_calls().len());
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn calls_with_awkward_arguments_are_applied_or_refused_by_name(
        changes in prop::collection::vec(any::<(Index, Index)>(), 1..120),
    ) {
        let mut messages = messages();
        let mut leaves: Vec<_> = messages.iter_mut().flat_map(leaves).collect();
        for (place, pick) in changes {
            let leaf = place.get_mut(&mut leaves);
            **leaf = awkward(leaf, pick);
        }
        prop_assert!(receive(&stream(&messages)) > 0);
    }

    #[test]
    fn damage_to_a_stream_spares_the_messages_before_it(
        whole in 0..60usize,
        damage in prop::collection::vec(
            (any::<Index>(), prop_oneof![any::<u8>(), select(&[0xFF, 0x9B, 0x7B, 0x9F, 0][..])]),
            1..12,
        ),
        end in any::<Index>(),
    ) {
        let messages = messages();
        let mut rest = stream(&messages[whole..]);
        for (place, byte) in damage {
            *place.get_mut(&mut rest) = byte;
        }
        rest.truncate(end.index(rest.len() + 1));
        prop_assert!(receive(&[stream(&messages[..whole]), rest].concat()) >= whole);
    }
}

#[test]
fn a_message_that_claims_to_be_huge_or_nests_for_ever_is_an_error() {
    let calls = [&[0xA1, 0x65][..], b"Calls"].concat();
    let endless_list = [&calls[..], &[0x9B], &[0x7F; 8]].concat();
    let write = [&calls[..], &[0x81, 0xA1, 0x69], b"SaveWrite", &[0x82, 0x60]].concat();
    assert!(wire::decode::<FromPlugin>(&endless_list).is_err());
    let deep = wire::decode::<FromPlugin>(&[write, vec![0x81; 100_000]].concat());
    assert_eq!(deep.unwrap_err(), "the data nests too deeply");
    let too_long = Pieces::new(&[wire::MARK, 0xFF, 0xFF, 0xFF, 0xFF][..]).read();
    assert!(too_long.unwrap_err().to_string().contains("over the limit"));
}
