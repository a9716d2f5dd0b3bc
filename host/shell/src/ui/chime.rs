//! The console's own sounds.

use cartwheel_core::audio::{Audio, Part, SoundBank, SoundFrame, Track};
use cartwheel_sdk::PlayOptions;

use super::Change;

/// A sound of the console's screens.
#[derive(Clone, Copy, Debug)]
pub enum Chime {
    Boot,
    Move,
    Slide,
    Insert,
    Confirm,
    Back,
    Refuse,
    Shutter,
    Medal,
}

/// Each chime's MML, in the order of [`Chime`].
const SCORES: [&[&str]; 9] = [
    &["t200 @1 @e2,120,30,160 o5 l16 c e g > d8 c4", "t200 @3 @e2,200,40,200 o3 l8 c g > c4"],
    &["t240 @3 v9 @e0,30,0,10 o6 e32"],
    &["t240 @5 v7 @e0,14,0,5 o7 c64 r32 o6 c64", "t240 @3 v11 @e0,30,0,10 r32. o4 g32"],
    &["t220 @5 v9 @e0,40,0,10 o4 c32", "t220 @1 @e0,90,20,90 r16 o5 l32 g > c e g8"],
    &["t240 @1 v8 @e0,60,20,30 o5 l32 g > c16"],
    &["t240 @1 v7 @e0,60,20,30 o5 l32 g c16"],
    &["t200 @4 v8 @e0,80,40,30 o3 l16 e- < b-8"],
    &["t240 @5 v9 @e0,25,0,10 o7 c32 r32 o6 c16"],
    &["t190 @1 v9 @e0,90,40,140 o6 l16 c e g > c4", "t190 @3 v10 @e0,120,50,160 o4 l16 g > c e g4"],
];

/// Plays chimes on a synth of their own, apart from any cart's.
pub struct Chimes {
    bank: SoundBank,
    audio: Audio,
}

impl Chimes {
    pub fn new() -> Self {
        let mut bank = SoundBank::default();
        for (index, score) in SCORES.iter().enumerate() {
            let part =
                |mml: &&str| Part::Track(Track::parse(mml).expect("a chime is valid MML").into());
            let parts = score.iter().map(part).collect();
            bank.add_effect(&index.to_string(), parts).expect("a chime has few parts");
        }
        Self { bank, audio: Audio::new() }
    }

    /// The sound of a change to a row. A slide has none.
    pub fn play_change(&mut self, change: Change) {
        match change {
            Change::Confirm => self.play(Chime::Confirm),
            Change::Step(_) => self.play(Chime::Move),
            Change::Slide(_) => {}
        }
    }

    pub fn play(&mut self, chime: Chime) {
        let played =
            self.audio.play(&self.bank, &(chime as usize).to_string(), PlayOptions::default());
        played.expect("every chime has a score");
    }

    /// This frame's sound, unless there is none.
    pub fn render(&mut self) -> Option<SoundFrame> {
        (self.audio.busy_channels() > 0).then(|| self.audio.render())
    }
}
