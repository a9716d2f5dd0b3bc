//! The sound, track and note that are being worked on, and what the controls ask to be done to them.

use std::rc::Rc;

use cartwheel_formats::sounds::writer::{Change, Kind};

use super::library::Sound;
use super::score::{BEAT, Note, Parameter, Refusal, Score, Settings, Ticks};

pub struct Selection {
    pub sound: Rc<Sound>,
    /// The sound as it was when the button went down. A drag edits this afresh in each frame, so what
    /// it passes over on its way is not harmed.
    pub before_drag: Rc<Sound>,
    pub track: usize,
    /// When the chosen note starts.
    pub note_start: Option<Ticks>,
    /// What to save at the end of this frame.
    pub edit: Option<Result<Change, Refusal>>,
    /// Whether the effect, or a tune's chosen note, is waiting to be played.
    pub wants_hearing: bool,
}

impl Selection {
    pub fn new(sound: Sound) -> Self {
        let sound = Rc::new(sound);
        let before_drag = sound.clone();
        Self { sound, before_drag, track: 0, note_start: None, edit: None, wants_hearing: false }
    }

    /// The chosen track. A recording has none.
    pub fn score(&self) -> &Score {
        &self.sound.scores[self.track]
    }

    pub fn score_before_drag(&self) -> &Score {
        &self.before_drag.scores[self.track]
    }

    /// The note whose settings the controls show.
    pub fn note(&self) -> Note {
        self.note_in(self.score())
    }

    /// The chosen note. With none chosen, it is the one that is most typical of the sound.
    fn note_in(&self, score: &Score) -> Note {
        let chosen = self.note_start.and_then(|start| score.notes_in(start..start + 1).first());
        let typical = match self.sound.kind {
            Kind::Effect => score.notes.iter().max_by_key(|note| note.length),
            Kind::Tune => score.notes.first(),
        };
        chosen.or(typical).copied().unwrap_or_else(|| score.new_note(0, BEAT))
    }

    /// What a control shows for a parameter.
    pub fn value(&self, parameter: Parameter) -> f64 {
        self.value_in(&self.sound, parameter)
    }

    fn value_in(&self, sound: &Sound, parameter: Parameter) -> f64 {
        let score = &sound.scores[self.track];
        let loudest = || score.notes.iter().map(|note| note.settings[parameter]).reduce(f64::max);
        match parameter {
            Parameter::Tempo => sound.scores[0].new_note(0, BEAT).settings[parameter],
            Parameter::Volume => loudest().unwrap_or(self.note_in(score).settings[parameter]),
            _ => self.note_in(score).settings[parameter],
        }
    }

    pub fn set_value(&mut self, parameter: Parameter, value: f64) {
        let before = self.value_in(&self.before_drag, parameter);
        match parameter {
            Parameter::Tempo => self.edit_all(|score| score.scaled(parameter, value / before)),
            Parameter::Volume if before > 0.0 => {
                self.edit_track(self.score_before_drag().scaled(parameter, value / before));
            }
            _ => self.edit_settings(|settings| settings.with(parameter, value)),
        }
        self.wants_hearing = true;
    }

    pub fn edit_settings(&mut self, change: impl FnOnce(Settings) -> Settings) {
        let score = self.score_before_drag();
        let old = self.note_in(score).settings;
        self.edit_track(score.with_settings(&old, &change(old)));
        self.wants_hearing = true;
    }

    /// Asks for the chosen track to be replaced.
    pub fn edit_track(&mut self, edited: Result<Score, Refusal>) {
        let mut texts: Vec<_> = self.sound.scores.iter().map(|score| score.text.clone()).collect();
        self.edit = Some(edited.map(|score| {
            texts[self.track] = score.text;
            Change::SetTracks(texts)
        }));
    }

    pub fn edit_all(&mut self, edit: impl Fn(&Score) -> Result<Score, Refusal>) {
        let texts = self.before_drag.scores.iter().map(|score| Ok(edit(score)?.text));
        self.edit = Some(texts.collect::<Result<_, _>>().map(Change::SetTracks));
    }

    /// Makes the sound so many bars long. A shorter track that loops under the others is left to loop.
    pub fn set_bars(&mut self, bars: Ticks) {
        let old = self.sound.length();
        let new = bars * self.score().bar;
        self.edit_all(|score| match score.length == old || score.length > new {
            true => score.resized(new),
            false => Ok(score.clone()),
        });
    }
}
