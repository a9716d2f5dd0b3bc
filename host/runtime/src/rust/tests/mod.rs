//! Tests of every call that a Rust cart can make.

mod fuzz;
mod pipe;

use std::collections::HashSet;
use std::sync::{Arc, LazyLock};

use cartwheel_core::{Edition, Files, Machine, Setup};
use cartwheel_sdk::gfx::{
    BlendMode, Cell, FontOptions, ImageId, Ink, LineOptions, MapId, MapOptions,
};
use cartwheel_sdk::gfx::{TRANSPARENT, TextureId, TextureOptions};
use cartwheel_sdk::prelude::{BlitOptions, Button, Font, ImageOptions, ScoreOptions, TextOptions};
use cartwheel_sdk::protocol::Call::{self, *};
use cartwheel_sdk::{MusicOptions, PlayOptions, ToneOptions, Value};
use include_dir::{Dir, include_dir};

use crate::cart::Source;
use crate::memory::{self, MemoryCarts};

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../tests/carts/twins/shared");

static EDITION: LazyLock<Arc<Edition>> = LazyLock::new(|| {
    let files = ASSETS.files().map(|file| (file.path().to_string_lossy(), file.contents()));
    let files = Files::from_iter(files).with("Cargo.toml", &b""[..]);
    let source = Source::memory(&memory::platform(MemoryCarts::default()), "fuzz", files.clone());
    Arc::new(source.edition(files, Arc::default()).unwrap())
});

fn new_machine() -> Machine {
    Machine::new(EDITION.clone(), &Setup::default())
}

/// How many of [`valid_calls`] make the handles that the others use.
const LOADING_CALLS: usize = 6;

/// Every call, in an order in which each is accepted. Those that change something change just what
/// the others ask about.
#[rustfmt::skip]
fn valid_calls() -> Vec<Call> {
    let sheet = ImageId(0);
    let walker = ImageId(1);
    let letter = ImageId(3);
    let map = MapId(0);
    let text = |text: &str| text.to_owned();
    let cells = ImageOptions::cell(8, 8);
    let blit = BlitOptions::default();
    let fancy = TextOptions::CENTER.wrap(30).outline(1).shadow(2).font(Font::Small);
    let letters = FontOptions { cell: Some((8, 8)), chars: Some(text("ab")), proportional: true };
    let ink = Ink(Some(3));
    let corners = vec![(1, 2), (30, 4), (9, 9), (5, 60)];
    let wrapped = TextureOptions { wrap: true, layer: None };
    let walls = Some(text("walls"));
    vec![
        Image(text("sheet.png"), cells.clone()), Image(text("walker.aseprite"), Default::default()),
        Tilemap(text("level.tmx")), Call::Font(text("sheet.png"), (letters, None)), NewImage(16, 8, cells),
        ImageFrom(text("a."), vec![('a', 3)], Default::default()), Picture(text("a.png")),
        Camera(1, 2), ResetCamera, Clip(1, 2, 200, 200), ResetClip,
        Target(Some(ImageId(2))), Clear(ink), Erase, Target(Some(letter)),
        Pixel(0, 0, TRANSPARENT), Target(None),
        Pixel(1, 2, ink), Line(1, 2, 3, 4, ink, LineOptions::width(2.5)), Rect(1, 2, 3, 4, ink),
        RectFill(1, 2, 3, 4, ink), Circle(1, 2, 3, ink), CircleFill(1, 2, 3, ink),
        Ellipse(1, 2, 3, 4, ink), EllipseFill(1, 2, 3, 4, ink), Flood(1, 2, ink),
        Triangle(1, 2, 30, 4, 5, 60, ink), TriangleFill(1, 2, 30, 4, 5, 60, ink),
        Polygon(corners.clone(), ink), PolygonFill(corners, ink), ShiftRows(vec![1, 2, 3], 1),
        Text(text("a 好"), 1, 2, ink, fancy), TextSize(text("a b"), fancy),
        Blend(Some(BlendMode::Add), 0.5), NineSlice(sheet, 1, 2, 30, 20, 2), CopyScreen(letter),
        TexturedLine(TextureId::Map(map), 1, 2, 30, 4, 0.0, 1.0, 50.0, 9.0, wrapped.clone()),
        TexturedTriangle(TextureId::Image(sheet), 1, 2, 0.0, 0.0, 30, 4, 9.0, 0.0, 5, 60, 0.0, 9.0, wrapped),
        Blit(sheet, 1, 2, blit.source(1, 2, 9, 9).origin(1.0, 2.0).stretch(2.0, 3.0).angle(1.0)),
        Dither(0.5), Pattern(7), Fade(0.5), Swap(1, 2), ResetSwaps,
        Blit(sheet, 1, 2, blit.angle(1.0).tint(1)), Sprite(sheet, 1, 2, 3, blit.scale(2.0)),
        Map(map, 1, 2, MapOptions { layer: walls.clone() }), Tile(map, 1, 2, 3, blit),
        MapSet(map, 1, 0, Cell(5), walls.clone()), MapGet(map, 1, 0, walls), MapReset(map),
        MapInfo(map), MapChecksum(map), MapLayers(map), MapObjects(map, None), MapProperties(map, None),
        MapTileProperties(map, 2), MapTileShapes(map, 2), MapPosition(map, 1, 2), MapCellAt(map, 9, 9),
        ImageSlices(walker), ImageSlice(walker, text("feet"), 1), ImageChecksum(walker),
        ReadPalette(text("sheet.png")),
        SetPalette(1, 0x123456), Palette(1), Color(0x123456),
        Get(1, 2), GetBlock(0, 16), ImageInfo(sheet), ImageTags(walker), ImageDurations(walker),
        ImageTag(walker, text("walk")), ImageFrame(walker, Some(text("walk")), 9),
        AudioPlay(text("blip"), PlayOptions::default()), AudioTone(440.0, 5, ToneOptions::default()),
        AudioStop(Some(text("hum"))), AudioMusic(Some(text("tune")), MusicOptions::default().fade(9).volume(0.5)),
        AudioTrackVolume(1, 0.5, 9), AudioTempo(1.5), AudioBeat, InputRumble(0.5, 9, 1),
        InputPlayers(2), InputLabel(Button::Left, 1), InputKey(text("a")), InputTextMode(true),
        InputConsoleLabel(text("pause")), InputUseEscape, SysPause,
        SysMenu(vec![text("a")]), SysSetPreset(text("fast")), SysPreset, SysPresets, SysNewGame,
        SysSetRule(text("width"), Value::Int(30)), RulesGet(text("width")), RulesGet(text("speed")),
        RulesChosen(text("width")), RulesChoices(text("width")), RulesNames,
        SysLanguage, SysTranslate(text("a")), SysReducedFlashing, SysPictures,
        SaveWrite(text("a"), Value::Int(1)), SaveRead(text("a")),
        SaveRecord(text("a"), Value::Int(2), Default::default()),
        ScoresSubmit(1.0, ScoreOptions::default()), ScoresTop(text(""), None), ScoresMark, ScoresMarked,
        ScoresShow(None), ScoresAwardMedal(text("early")), ScoresHasMedal(text("early")),
        ScoresShowMedals, SysDaily, SysChooseDaily(true),
        RandomSeed(1), RandomBits, RandomAhead,
        JobsStart(vec![1].into()), JobsTake(1), JobsCancel(1), Print(text("a")),
    ]
}

#[test]
fn the_valid_calls_are_of_every_kind() {
    let kinds: HashSet<_> = valid_calls().iter().map(|call| call.effect().name).collect();
    assert_eq!(kinds.len(), Call::KINDS, "add the new call to `valid_calls`");
}
