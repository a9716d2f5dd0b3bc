//! Seeded property tests of what a plugin can send. Set `PROPTEST_CASES` for a longer run.

use std::sync::{Arc, LazyLock};

use cartwheel_core::{Edition, Files, Machine, Setup};
use cartwheel_sdk::gfx::{Cell, FontOptions, ImageId, MapId, MapOptions};
use cartwheel_sdk::prelude::{BlitOptions, Button, Font, ImageOptions, ScoreOptions, TextOptions};
use cartwheel_sdk::protocol::Call::*;
use cartwheel_sdk::protocol::wire::{Piece, Pieces};
use cartwheel_sdk::protocol::{Call, FromPlugin, wire};
use cartwheel_sdk::{PlayOptions, ToneOptions, Value};
use ciborium::Value as Tree;
use include_dir::{Dir, include_dir};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::calls;
use crate::cart::Source;
use crate::memory::{self, MemoryCarts};

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../tests/carts/twins/shared");

static EDITION: LazyLock<Arc<Edition>> = LazyLock::new(|| {
    let files = ASSETS.files().map(|file| (file.path().to_string_lossy(), file.contents()));
    let files = Files::from_iter(files).with("Cargo.toml", &b""[..]);
    let source = Source::memory(&memory::platform(MemoryCarts::default()), "fuzz", files.clone());
    Arc::new(source.edition(files, Arc::default()).unwrap())
});

/// Every call that takes an argument, in an order in which each is accepted.
#[rustfmt::skip]
fn valid_calls() -> Vec<Call> {
    let (sheet, walker, map, blit) = (ImageId(0), ImageId(1), MapId(0), BlitOptions::default());
    let (text, cells) = (|text: &str| text.to_owned(), ImageOptions::cell(8, 8));
    let fancy = TextOptions::CENTER.wrap(30).outline(1).shadow(2).font(Font::Small);
    let letters = FontOptions { cell: Some((8, 8)), chars: Some(text("ab")), proportional: true };
    let (corners, walls) = ([(1, 2), (30, 4), (5, 60)], Some(text("walls")));
    vec![
        Image(text("sheet.png"), cells.clone()), Image(text("walker.aseprite"), Default::default()),
        Tilemap(text("level.tmx")), Call::Font(text("sheet.png"), letters), NewImage(16, 8, cells),
        ImageFrom(text("a."), vec![('a', 3)], Default::default()), Picture(text("a.png")),
        Camera(1, 2), Clip(Some([1, 2, 200, 200])), Target(Some(ImageId(2))), Clear(1), Target(None),
        Pixel(1, 2, 3), Line(1, 2, 3, 4, 5), Rect(1, 2, 3, 4, 5), RectFill(1, 2, 3, 4, 5),
        Circle(1, 2, 3, 4), CircleFill(1, 2, 3, 4), Ellipse(1, 2, 3, 4, 5), Flood(1, 2, 3),
        EllipseFill(1, 2, 3, 4, 5), Triangle(corners, 1), TriangleFill(corners, 1), Dither(0.5),
        Text(text("a 好"), 1, 2, 3, fancy), TextSize(text("a b"), fancy), Pattern(7), Fade(0.5),
        Blit(sheet, 1, 2, blit.angle(1.0).tint(1)), Sprite(sheet, 1, 2, 3, blit.scale(2.0)),
        Map(map, 1, 2, MapOptions { layer: walls.clone() }), Tile(map, 1, 2, 3, blit),
        MapSet(map, 1, 0, Cell(2), walls.clone()), MapGet(map, 1, 0, walls), MapReset(map),
        MapInfo(map), MapLayers(map), MapObjects(map, None), MapProperties(map, None),
        TileProperties(map, 2), Swap(Some((1, 2))), SetPalette(1, 2), Palette(1), Color(1),
        Get(1, 2), GetBlock(0, 16), ImageInfo(sheet), ImageTags(walker), ImageDurations(walker),
        ImageTag(walker, text("walk")), ImageFrame(walker, Some(text("walk")), 9),
        Play(text("blip"), PlayOptions::default()), Tone(440.0, 5, ToneOptions::default()),
        Stop(Some(text("hum"))), Music(Some(text("tune"))), Players(2), Label(Button::A, 1),
        CheckKey(text("a")), TextMode(true), Menu(vec![text("a")]), SetPreset(text("fast")),
        SetRule(text("width"), Value::Int(3)), Rule(text("width")), Chosen(text("width")),
        Choices(text("width")), Translate(text("a")), SaveWrite(text("a"), Value::Int(1)),
        SaveRead(text("a")), Submit(1.0, ScoreOptions::default()), Top(text("a"), None),
        SaveRecord(text("b"), Value::Int(1), Default::default()),
        RandomSeed(1), JobStart(vec![1].into()), JobTake(1), JobCancel(1), Print(text("a")),
    ]
}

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
    let mut machine = Machine::new(EDITION.clone(), &Setup::default());
    let (mut pieces, mut accepted) = (Pieces::new(stream), 0);
    while let Ok(Some(piece)) = pieces.read() {
        let Piece::Message(body) = piece else { continue };
        let Ok(FromPlugin::Calls(batch)) = wire::decode(&body) else { continue };
        for call in batch {
            let name = call.name();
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
        damage.iter().for_each(|(place, byte)| *place.get_mut(&mut rest) = *byte);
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
