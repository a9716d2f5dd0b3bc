//! The console's own sounds, and the workshop's previews.

use cartwheel_core::audio::{
    Audio, FRAME_SAMPLES, Part, SoundBank, SoundFrame, Stereo, Track, Tune,
};
use cartwheel_sdk::PlayOptions;
use cartwheel_sdk::sound::MusicOptions;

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
    pub preview: Preview,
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
        Self { bank, audio: Audio::new(), preview: Preview::default() }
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

    /// The game's sound for this frame with the console's own added, unless there is neither.
    pub fn add_to(&mut self, mut sound: Option<SoundFrame>) -> Option<SoundFrame> {
        if self.audio.busy_channels() > 0 {
            add(&mut sound.get_or_insert_default().effects, &self.audio.render().effects);
        }
        self.preview.add_to(&mut sound);
        sound
    }
}

/// The name of the one sound in a preview's bank.
const PREVIEW: &str = "preview";
/// Frames for which the game's music stays silent after a preview, so that it does not come and go
/// between one note and the next.
const HUSH_FRAMES: u32 = 120;
/// How far the game's music fades in one sample: out in 50 ms, and back in half a second.
const FADE_OUT: f32 = 1.0 / (3 * FRAME_SAMPLES) as f32;
const FADE_IN: f32 = 1.0 / (30 * FRAME_SAMPLES) as f32;

/// Plays what is being edited. It is no part of the game's state, or of a recording.
#[derive(Default)]
pub struct Preview {
    audio: Audio,
    /// Whether the editor has been shown in this frame.
    is_attended: bool,
    hush_frames: u32,
    /// How much of the game's music is taken away, from 0 to 1.
    hush: f32,
}

impl Preview {
    /// A preview stops in the first frame in which this is not called, so none outlives its editor.
    pub fn attend(&mut self) {
        self.is_attended = true;
    }

    /// Plays an effect in place of the last one.
    pub fn play_effect(&mut self, parts: Vec<Part>) {
        let mut bank = SoundBank::default();
        if bank.add_effect(PREVIEW, parts).is_ok() {
            _ = self.audio.stop(&bank, None);
            _ = self.audio.play(&bank, PREVIEW, PlayOptions::default());
        }
    }

    /// Plays a tune from a number of samples into it.
    pub fn play_tune(&mut self, tune: &Tune, position: f64) {
        self.stop();
        _ = self.audio.music(&bank_of(tune), Some(PREVIEW), MusicOptions::default());
        self.audio.seek_music(position);
    }

    /// If a tune is playing, this version of it goes on from the same place.
    pub fn change_tune(&mut self, tune: &Tune) {
        if self.position().is_some() {
            self.audio.refresh(&bank_of(tune));
        }
    }

    /// The samples that the tune has played, if one is playing.
    pub fn position(&self) -> Option<f64> {
        self.audio.music_position()
    }

    pub fn is_playing(&self) -> bool {
        self.audio.busy_channels() > 0
    }

    pub fn stop(&mut self) {
        let nothing = SoundBank::default();
        _ = self.audio.stop(&nothing, None);
        _ = self.audio.music(&nothing, None, MusicOptions::default());
    }

    fn add_to(&mut self, sound: &mut Option<SoundFrame>) {
        if !std::mem::take(&mut self.is_attended) && self.hush_frames > 0 {
            self.stop();
            self.hush_frames = 1;
        }
        if self.is_playing() {
            self.hush_frames = HUSH_FRAMES;
        }
        if self.hush_frames == 0 && self.hush == 0.0 {
            return;
        }
        self.hush_frames = self.hush_frames.saturating_sub(1);
        let sound = sound.get_or_insert_default();
        let change = if self.hush_frames > 0 { FADE_OUT } else { -FADE_IN };
        for sample in &mut sound.music {
            self.hush = (self.hush + change).clamp(0.0, 1.0);
            *sample = sample.map(|side| side * (1.0 - self.hush));
        }
        // A tune counts as an effect here, so that a player who has turned the music off hears it.
        let preview = self.audio.render();
        add(&mut sound.effects, &preview.effects);
        add(&mut sound.effects, &preview.music);
    }
}

fn bank_of(tune: &Tune) -> SoundBank {
    let mut bank = SoundBank::default();
    // The tune comes from another bank, so it is within the limits.
    _ = bank.add_tune(PREVIEW, tune.clone());
    bank
}

fn add(mix: &mut [Stereo], samples: &[Stereo]) {
    for (mixed, sample) in mix.as_flattened_mut().iter_mut().zip(samples.as_flattened()) {
        *mixed += sample;
    }
}
