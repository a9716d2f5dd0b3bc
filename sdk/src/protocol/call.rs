//! Every call of the cart API, as a value.

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::console::{RecordOptions, ScoreOptions};
use crate::gfx::{
    BlitOptions, Cell, Color, FontOptions, ImageId, ImageOptions, MapId, MapOptions, TextOptions,
};
use crate::sound::{PlayOptions, ToneOptions};
use crate::{Button, Value};

/// The side of the square that [`Call::GetBlock`] reads, in pixels.
pub const BLOCK_SIDE: i32 = 16;
/// How many numbers [`Call::RandomAhead`] gives.
pub const RANDOM_AHEAD: usize = 128;

/// What a call does, which decides whether a plugin must wait for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// It has no result, and may change what `gfx.get` gives.
    Draw,
    /// It has no result, and may change the answer to a lookup.
    Setting,
    /// It has no result, and changes nothing that a plugin remembers.
    Command,
    /// It has a result that stays the same until the cart's files, rules or player change, or
    /// the cart changes that very thing.
    Lookup,
    /// It has a result, which must be asked for each time.
    Query,
}

macro_rules! calls {
    ($($effect:ident { $($name:literal $variant:ident $(($($argument:ty),*))?;)* })*) => {
        /// One call of the cart API, with its arguments in the API's order.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub enum Call {
            $($(#[doc = $name] $variant $(($($argument),*))?,)*)*
        }

        impl Call {
            /// The call's name, for messages.
            pub fn name(&self) -> &'static str {
                match self {
                    $($(Self::$variant { .. } => $name,)*)*
                }
            }

            /// What the call does.
            pub fn effect(&self) -> Effect {
                match self {
                    $($(Self::$variant { .. })|* => Effect::$effect,)*
                }
            }
        }
    };
}

calls! {
    Draw {
        "gfx.clear" Clear(Color);
        "gfx.erase" Erase;
        "gfx.pixel" Pixel(i32, i32, Color);
        "gfx.line" Line(i32, i32, i32, i32, Color);
        "gfx.rect" Rect(i32, i32, i32, i32, Color);
        "gfx.rect_fill" RectFill(i32, i32, i32, i32, Color);
        "gfx.circle" Circle(i32, i32, i32, Color);
        "gfx.circle_fill" CircleFill(i32, i32, i32, Color);
        "gfx.ellipse" Ellipse(i32, i32, i32, i32, Color);
        "gfx.ellipse_fill" EllipseFill(i32, i32, i32, i32, Color);
        "gfx.triangle" Triangle([(i32, i32); 3], Color);
        "gfx.triangle_fill" TriangleFill([(i32, i32); 3], Color);
        "gfx.flood" Flood(i32, i32, Color);
        "gfx.text" Text(String, i32, i32, Color, TextOptions);
        "gfx.blit" Blit(ImageId, i32, i32, BlitOptions);
        "gfx.sprite" Sprite(ImageId, i32, i32, i32, BlitOptions);
        "gfx.map" Map(MapId, i32, i32, MapOptions);
        "gfx.tile" Tile(MapId, u32, i32, i32, BlitOptions);
        "gfx.camera" Camera(i32, i32);
        "gfx.target" Target(Option<ImageId>);
    }
    Setting {
        "input.players" Players(usize);
        "sys.new_game" NewGame;
        "sys.preset" SetPreset(String);
        "sys.set_rule" SetRule(String, Value);
    }
    Command {
        "gfx.clip" Clip(Option<[i32; 4]>);
        "gfx.dither" Dither(f32);
        "gfx.pattern" Pattern(u16);
        "gfx.swap" Swap(Option<(Color, Color)>);
        "gfx.palette" SetPalette(Color, u32);
        "gfx.fade" Fade(f32);
        "map.set" MapSet(MapId, i32, i32, Cell, Option<String>);
        "map.reset" MapReset(MapId);
        "input.key" CheckKey(String);
        "input.text_mode" TextMode(bool);
        "audio.play" Play(String, PlayOptions);
        "audio.tone" Tone(f64, u32, ToneOptions);
        "audio.stop" Stop(Option<String>);
        "audio.music" Music(Option<String>);
        "save.write" SaveWrite(String, Value);
        "scores.mark" Mark;
        "sys.menu" Menu(Vec<String>);
        "random.seed" RandomSeed(u64);
        "jobs.cancel" JobCancel(u64);
        "print" Print(String);
    }
    Lookup {
        "gfx.text_size" TextSize(String, TextOptions);
        "gfx.color" Color(u32);
        "gfx.image" Image(String, ImageOptions);
        "gfx.image_from" ImageFrom(String, Vec<(char, Color)>, ImageOptions);
        "gfx.image_info" ImageInfo(ImageId);
        "gfx.image_tag" ImageTag(ImageId, String);
        "gfx.image_tags" ImageTags(ImageId);
        "gfx.image_durations" ImageDurations(ImageId);
        "gfx.font" Font(String, FontOptions);
        "gfx.picture" Picture(String);
        "gfx.tilemap" Tilemap(String);
        "map.info" MapInfo(MapId);
        "map.layers" MapLayers(MapId);
        "map.objects" MapObjects(MapId, Option<String>);
        "map.properties" MapProperties(MapId, Option<String>);
        "map.tile_properties" TileProperties(MapId, u32);
        "map.get" MapGet(MapId, i32, i32, Option<String>);
        "input.label" Label(Button, usize);
        "rules" Rule(String);
        "rules.names" RuleNames;
        "rules.chosen" Chosen(String);
        "rules.choices" Choices(String);
        "sys.presets" Presets;
        "sys.preset" Preset;
        "sys.language" Language;
        "sys.translate" Translate(String);
        "sys.reduced_flashing" ReducedFlashing;
        "sys.pictures" Pictures;
    }
    Query {
        "gfx.get" Get(i32, i32);
        "gfx.get" GetBlock(i32, i32);
        "gfx.palette" Palette(Color);
        "gfx.new_image" NewImage(i32, i32, ImageOptions);
        "gfx.image_frame" ImageFrame(ImageId, Option<String>, u64);
        "save.read" SaveRead(String);
        "save.record" SaveRecord(String, Value, RecordOptions);
        "scores.submit" Submit(f64, ScoreOptions);
        "scores.top" Top(String, Option<String>);
        "scores.marked" Marked;
        "random" RandomBits;
        "random" RandomAhead;
        "jobs.start" JobStart(ByteBuf);
        "jobs.take" JobTake(u64);
    }
}
