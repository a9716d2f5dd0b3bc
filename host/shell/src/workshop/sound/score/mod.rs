//! A track of MML as notes in time, which can be edited without disturbing the rest of its text.

mod edits;
mod lengths;
mod rewrite;
mod settings;
mod writer;

use std::ops::Range;

use cartwheel_core::audio::mml::{self, Command, Length, Symbol, Token};
use cartwheel_core::audio::{MmlError, Track};

pub use lengths::{BEAT, Ticks, WHOLE};
pub use settings::{Parameter, Settings};

/// The most notes and rests in a track whose notes can be edited. A drag rewrites it in every frame.
const STEP_LIMIT: usize = 8000;

/// Why an edit cannot be made.
#[derive(Clone, Debug, PartialEq)]
pub enum Refusal {
    /// The track has a length that is no whole number of ticks.
    OddLengths,
    TooLong,
    /// MML has no way to say just what the edit asks for.
    Unwritable,
    /// The result would be refused by the console, for this reason.
    Invalid(String),
}

impl From<MmlError> for Refusal {
    fn from(error: MmlError) -> Self {
        Self::Invalid(error.message)
    }
}

/// All that the commands so far have set.
#[derive(Clone, Copy, PartialEq)]
struct State {
    settings: Settings,
    octave: i32,
    default_length: Length,
}

/// One written note or rest, in one pass of its repeats.
#[derive(Clone)]
struct Step {
    start: Ticks,
    length: Ticks,
    /// Its start in seconds.
    time: f64,
    /// A rest has none.
    key: Option<i32>,
    /// Whether `&` joins it to the step before.
    is_tied: bool,
    state: State,
    /// How its length is written, unless an edit has changed that.
    written: Option<Length>,
    /// Where it is in the text.
    source: Range<usize>,
}

/// A note as it is heard: steps that are tied count as one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Note {
    pub start: Ticks,
    pub length: Ticks,
    /// Semitones above the C of octave 0, after transposition.
    pub key: i32,
    pub settings: Settings,
    /// Whether it is slurred from the note before, and to the note after.
    pub is_slurred: bool,
    pub slurs_on: bool,
}

#[derive(Clone)]
pub struct Score {
    pub text: String,
    pub notes: Vec<Note>,
    pub length: Ticks,
    /// MML has no time signature, so this is a guess from the bar lines.
    pub bar: Ticks,
    /// Whether all its notes are noise.
    pub is_drums: bool,
    /// Why its notes cannot be edited, if they cannot.
    pub read_only: Option<Refusal>,
    tokens: Vec<Token>,
    /// There is at least one.
    steps: Vec<Step>,
}

impl Default for State {
    fn default() -> Self {
        let default_length = Length { division: Some(4), dots: 0 };
        Self { settings: Settings::default(), octave: 4, default_length }
    }
}

impl State {
    fn obey(&mut self, command: Command) {
        match command {
            Command::Octave(octave) => self.octave = octave,
            Command::OctaveBy(octaves) => self.octave += octaves,
            Command::DefaultLength(length) => self.default_length = length,
            _ => _ = self.settings.obey(command),
        }
    }

    /// The key of the note `c`.
    fn c(&self) -> i32 {
        self.octave * 12 + self.settings[Parameter::Transpose] as i32
    }

    fn seconds_per_tick(&self) -> f64 {
        60.0 / self.settings[Parameter::Tempo] / BEAT as f64
    }
}

impl Step {
    fn end(&self) -> Ticks {
        self.start + self.length
    }
}

impl Note {
    pub fn end(&self) -> Ticks {
        self.start + self.length
    }

    /// MML for a short sample of the note.
    pub fn sample(&self) -> String {
        let settings = self.settings.with(Parameter::Tempo, 180.0);
        let settings = settings.with(Parameter::Transpose, f64::from(self.key.rem_euclid(12)));
        let octave = self.key.div_euclid(12).clamp(0, 9);
        format!("{}o{octave} c", settings.commands_from(&Settings::default()))
    }
}

impl Score {
    pub fn parse(text: String) -> Result<Self, Refusal> {
        // The console's own compiler decides what is valid.
        Track::parse(&text)?;
        let tokens = mml::tokens(&text).collect::<Result<Vec<_>, _>>()?;
        let mut steps: Vec<Step> = Vec::new();
        let mut state = State::default();
        let mut is_tied = false;
        let mut read_only = None;
        for (offset, command) in mml::parse(&text)? {
            let last = steps.last();
            is_tied |= matches!(command, Command::Tie | Command::Extend(_));
            let (key, length) = match command {
                Command::Note(semitone, length) => (Some(state.c() + semitone), length),
                Command::Rest(length) => (None, length),
                Command::Extend(length) => (last.and_then(|last| last.key), length),
                _ => {
                    state.obey(command);
                    continue;
                }
            };
            let ticks = lengths::ticks_of(length, state.default_length);
            if ticks.fract() != 0.0 {
                read_only = Some(Refusal::OddLengths);
            }
            let token = &tokens[tokens.partition_point(|token| token.span.start < offset)];
            steps.push(Step {
                start: last.map_or(0, Step::end),
                length: ticks.round() as Ticks,
                time: last
                    .map_or(0.0, |it| it.time + it.length as f64 * it.state.seconds_per_tick()),
                key,
                is_tied: std::mem::take(&mut is_tied),
                state,
                written: Some(length),
                source: token.span.clone(),
            });
        }

        let notes = notes_of(&steps);
        let is_drums = match notes.is_empty() {
            true => steps[0].state.settings.is_noise(),
            false => notes.iter().all(|note| note.settings.is_noise()),
        };
        Ok(Self {
            length: steps.last().map_or(0, Step::end),
            bar: guess_bar(&text, &steps),
            read_only: read_only.or((steps.len() > STEP_LIMIT).then_some(Refusal::TooLong)),
            is_drums,
            text,
            notes,
            tokens,
            steps,
        })
    }

    /// The notes that sound at some time in a range.
    pub fn notes_in(&self, range: Range<Ticks>) -> &[Note] {
        let first = self.notes.partition_point(|note| note.end() <= range.start);
        let count = self.notes[first..].partition_point(|note| note.start < range.end);
        &self.notes[first..][..count]
    }

    /// The `c` that would be heard if it were written at this time.
    pub fn new_note(&self, start: Ticks, length: Ticks) -> Note {
        let state = self.step_at(start).state;
        let settings = state.settings;
        Note { start, length, key: state.c(), settings, is_slurred: false, slurs_on: false }
    }

    pub fn seconds_at(&self, ticks: Ticks) -> f64 {
        let step = self.step_at(ticks);
        step.time + (ticks - step.start) as f64 * step.state.seconds_per_tick()
    }

    pub fn ticks_at(&self, seconds: f64) -> Ticks {
        let begun = self.steps.partition_point(|step| step.time <= seconds);
        let step = &self.steps[begun.saturating_sub(1)];
        step.start + ((seconds - step.time) / step.state.seconds_per_tick()) as Ticks
    }

    fn step_at(&self, ticks: Ticks) -> &Step {
        &self.steps[self.index_at(ticks)]
    }

    /// Which step holds a time, or is nearest to it.
    fn index_at(&self, ticks: Ticks) -> usize {
        self.steps.partition_point(|step| step.start <= ticks).saturating_sub(1)
    }

    /// The score of an edited version of the text.
    fn with_text(&self, text: String) -> Result<Self, Refusal> {
        Ok(Self { bar: self.bar, ..Self::parse(text)? })
    }
}

fn notes_of(steps: &[Step]) -> Vec<Note> {
    let mut notes: Vec<Note> = Vec::new();
    for step in steps {
        let Some(key) = step.key else { continue };
        let Step { start, length, state: State { settings, .. }, .. } = *step;
        let mut is_slurred = false;
        if let Some(last) = notes.last_mut().filter(|last| step.is_tied && last.end() == start) {
            if last.key == key && last.settings.placed_at(&settings) == settings {
                last.length += length;
                continue;
            }
            last.slurs_on = true;
            is_slurred = true;
        }
        notes.push(Note { start, length, key, settings, is_slurred, slurs_on: false });
    }
    notes
}

/// A bar has four beats, unless the first bar line fits only a waltz.
fn guess_bar(text: &str, steps: &[Step]) -> Ticks {
    let waltz = 3 * BEAT;
    let after_line = text.find('|').and_then(|at| steps.iter().find(|it| it.source.start > at));
    match after_line {
        Some(step) if step.start % waltz == 0 && step.start % WHOLE != 0 => waltz,
        _ => WHOLE,
    }
}

/// Whether a token takes time.
fn is_step(token: &Token) -> bool {
    matches!(
        token.symbol,
        Symbol::Command(Command::Note(..) | Command::Rest(_) | Command::Extend(_))
    )
}
