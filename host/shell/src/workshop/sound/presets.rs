//! Effects and instruments to start from.

use cartwheel_core::Random;

use super::score::{Parameter, Settings, Ticks, WHOLE};

/// A kind of effect. Each `{low:high}` in its recipe becomes a random number, so no two are alike.
pub struct Preset {
    pub name: &'static str,
    recipe: &'static str,
}

pub const PRESETS: [Preset; 8] = [
    Preset {
        name: "Jump",
        recipe: "t{150:240} @{0:2} v11 @e0,{160:260},20,30 @s{9:19} k{-5:7} o4 c8",
    },
    Preset {
        name: "Coin",
        recipe: "t{170:260} @{0:2} v10 q8 @e0,{200:320},0,40 k{-4:5} o5 b16 & >e4",
    },
    Preset {
        name: "Hit",
        recipe: "t{160:240} @{4:5} v13 @e0,{90:170},0,20 @s{-36:-16} k{-7:7} o4 c8",
    },
    Preset {
        name: "Laser",
        recipe: "t{130:220} @{0:2} v10 @e0,{150:260},10,20 @s{-40:-18} k{-6:9} o6 c8",
    },
    Preset {
        name: "Explosion",
        recipe: "t{110:160} @5 v14 @e0,{450:800},0,80 @s{-30:-10} k{-9:5} o3 c2",
    },
    Preset {
        name: "Bonus",
        recipe: "t{150:230} @{0:2} v10 @e0,{90:200},40,80 k{-5:5} o5 l32 c e g >c e g8",
    },
    Preset { name: "Blip", recipe: "t{160:300} @{0:3} v11 @e0,{40:90},30,15 k{-7:12} o5 c16" },
    Preset {
        name: "Lose",
        recipe: "t{130:190} @{1:3} v12 @e4,240,50,120 @v{20:60},7,100 @s-1 k{-5:5} o4 l8 g f+ f e4.",
    },
];

/// The notes of a random effect.
const FIGURES: [&str; 7] = ["c8", "c4", "c4", "c16 g8", "g16 c8", "l32 c e g >c8", "l32 [c g]4"];

pub struct Instrument {
    pub name: &'static str,
    pub settings: &'static str,
    /// What else a new track of it starts with.
    opening: &'static str,
}

pub const LEAD: &Instrument = &INSTRUMENTS[0];
pub const BASS: &Instrument = &INSTRUMENTS[1];
pub const DRUMS: &Instrument = &INSTRUMENTS[2];

pub const INSTRUMENTS: [Instrument; 9] = [
    Instrument { name: "Lead", settings: "@1 @e4,160,55,60 @v14,6,200", opening: "v8 o5" },
    Instrument { name: "Bass", settings: "@3 q6", opening: "v11 o3" },
    Instrument { name: "Drums", settings: "@5 @e0,70,0,20", opening: "" },
    Instrument { name: "Square", settings: "@2", opening: "v6 o4" },
    Instrument { name: "Pluck", settings: "@0 q8 @e2,300,0,140", opening: "v8 o4" },
    Instrument { name: "Flute", settings: "@3 q8 @e60,300,75,160 @v22,5,240", opening: "v11 o5" },
    Instrument { name: "Brass", settings: "@4 @e30,200,65,100 @v20,6,200", opening: "v7 o4" },
    Instrument { name: "Bell", settings: "@3 q8 @e0,700,0,400", opening: "v10 o6" },
    Instrument { name: "Strings", settings: "@4 q8 @e180,400,70,300 @v12,5,0", opening: "v5 o4" },
];

impl Preset {
    pub fn roll(&self, random: &mut Random) -> String {
        follow(self.recipe, random)
    }
}

impl Instrument {
    /// These settings with this instrument's tone. The volume, pan and echo stay.
    pub fn applied_to(&self, settings: Settings) -> Settings {
        settings.after("q7 @e0,0,100,10 @v0").after(self.settings)
    }

    /// A silent track of so many bars.
    pub fn new_track(&self, tempo: f64, bar: Ticks, bars: Ticks) -> String {
        let rests = vec![if bar == WHOLE { "r1" } else { "r2." }; bars as usize];
        let lines: Vec<_> = rests.chunks(4).map(|line| line.join(" | ")).collect();
        let opening = format!("t{tempo} {} {}", self.settings, self.opening);
        format!("{} l8\n  {}", opening.trim_end(), lines.join(" |\n  "))
    }
}

/// Any effect at all, within limits that keep it short and audible.
pub fn random_effect(random: &mut Random) -> String {
    let mut recipe = String::from("t{110:280} @{0:5} v11 @e{0:20},{80:420},{0:50},{10:160}");
    for extra in ["@v{30:400},{5:30},0", "@s{-30:24}", "@s{-12:12}", "@d{50:160},{15:40}"] {
        if random.between(0, 2) == 0 && !recipe.contains(&extra[..2]) {
            recipe += &format!(" {extra}");
        }
    }
    let figure = FIGURES[random.between(0, FIGURES.len() as i64 - 1) as usize];
    follow(&format!("{recipe} k{{-6:6}} o{{3:6}} {figure}"), random)
}

/// Settings that sound a little different. What is turned off stays off.
pub fn mutated(mut settings: Settings, random: &mut Random) -> Settings {
    use Parameter::*;
    let limits = [
        (Attack, 10_000.0),
        (Decay, 10_000.0),
        (Sustain, 100.0),
        (Release, 10_000.0),
        (VibratoDepth, 1200.0),
        (Slide, 96.0),
    ];
    for (parameter, most) in limits {
        let value = settings[parameter] * (0.75 + 0.55 * random.float());
        settings = settings.with(parameter, value.round().clamp(-most, most));
    }
    // The pitch always moves, so that every press is heard to do something.
    let step = [-2.0, -1.0, 1.0, 2.0][random.between(0, 3) as usize];
    settings.with(Transpose, (settings[Transpose] + step).clamp(-48.0, 48.0))
}

fn follow(recipe: &str, random: &mut Random) -> String {
    let mut text = String::new();
    for part in recipe.split(['{', '}']) {
        match part.split_once(':').map(|(low, high)| (low.parse(), high.parse())) {
            Some((Ok(low), Ok(high))) => text += &random.between(low, high).to_string(),
            _ => text += part,
        }
    }
    text
}
