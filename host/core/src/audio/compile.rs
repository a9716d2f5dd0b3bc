//! Turns the commands of MML into a track's timed notes.

use super::SAMPLE_RATE;
use super::mml::{self, Command, Length, MmlError};
use super::note::{Echo, Instrument, Note};
use super::track::{Tempo, Track};

/// The most settings of the echo in a track, since each costs several passes over its notes.
const ECHO_LIMIT: usize = 4;

impl Track {
    /// Compiles one string of MML.
    pub fn parse(text: &str) -> Result<Self, MmlError> {
        let commands = mml::parse(text)?;
        let mut writer = Writer::new();
        for &(offset, command) in &commands {
            writer.obey(command, offset).map_err(|message| MmlError { offset, message })?;
        }
        let (offset, message) = match writer.tie {
            Some(offset) => (offset, "& needs a note after it"),
            None if writer.track.length == 0.0 => (0, "there are no notes or rests"),
            None => {
                let idle_setting = idle_setting(&commands);
                let end = writer.track.find_end();
                return Ok(Self { commands: commands.len(), idle_setting, end, ..writer.track });
            }
        };
        Err(MmlError { offset, message: message.into() })
    }
}

fn idle_setting(commands: &[(usize, Command)]) -> Option<usize> {
    let last_note = commands.iter().rposition(|(_, command)| {
        matches!(command, Command::Note(..) | Command::Rest(_) | Command::Extend(_))
    })?;
    let (heard, after) = commands.split_at(last_note + 1);
    // A setting at the end of a repeat has already done its work, in the passes before the last.
    let furthest_heard = heard.iter().map(|(offset, _)| *offset).max()?;
    let idle = after.iter().find(|(offset, command)| {
        // People close each `<` with a `>` out of habit, even at the end.
        *offset > furthest_heard && !matches!(command, Command::OctaveBy(_))
    });
    idle.map(|(offset, _)| *offset)
}

/// What `&` would lengthen.
#[derive(Clone, Copy, PartialEq)]
enum Last {
    Nothing,
    Rest,
    /// Semitones above the A of 440 Hz.
    Note(i32),
}

/// The settings in force while commands are obeyed.
struct Writer {
    track: Track,
    instrument: Instrument,
    octave: i32,
    transpose: i32,
    tempo: f64,
    /// In whole notes.
    default_length: f64,
    /// The share of a note that is held.
    gate: f64,
    last: Last,
    /// The offset of an `&` that waits for its note.
    tie: Option<usize>,
}

impl Writer {
    fn new() -> Self {
        Self {
            track: Track::default(),
            instrument: Instrument::default(),
            octave: 4,
            transpose: 0,
            tempo: 120.0,
            default_length: 0.25,
            gate: 7.0 / 8.0,
            last: Last::Nothing,
            tie: None,
        }
    }

    fn obey(&mut self, command: Command, offset: usize) -> Result<(), String> {
        match command {
            Command::Note(semitone, length) => {
                self.note((self.octave - 4) * 12 + semitone - 9 + self.transpose, length);
            }
            Command::Rest(length) => self.rest(length),
            Command::Tie | Command::Extend(_) if self.last == Last::Nothing => {
                return Err("& needs a note before it".into());
            }
            Command::Tie => self.tie = Some(offset),
            Command::Extend(length) => {
                self.tie = Some(offset);
                match self.last {
                    Last::Note(key) => self.note(key, length),
                    _ => self.rest(length),
                }
            }
            Command::Octave(octave) => self.octave = octave,
            Command::OctaveBy(step) => {
                self.octave += step;
                if !(0..=9).contains(&self.octave) {
                    return Err(format!(
                        "this reaches octave {}, but octaves go from 0 to 9",
                        self.octave
                    ));
                }
            }
            Command::DefaultLength(length) => self.default_length = self.bars(length),
            Command::Tempo(tempo) => self.tempo = tempo.into(),
            Command::Volume(volume) => self.instrument.volume = f64::from(volume) / 10.0,
            Command::Gate(eighths) => self.gate = f64::from(eighths) / 8.0,
            Command::Transpose(semitones) => self.transpose = semitones,
            Command::Shape(shape) => self.instrument.shape = shape,
            Command::Envelope(envelope) => self.instrument.envelope = envelope,
            Command::Vibrato(vibrato) => self.instrument.vibrato = vibrato,
            Command::Slide(semitones) => self.instrument.slide = semitones.into(),
            Command::Pan(hundredths) => self.instrument.pan = f64::from(hundredths) / 100.0,
            Command::Echo(echo) => {
                self.instrument.echo = echo;
                if echo != Echo::default() && !self.track.echoes.contains(&echo) {
                    if self.track.echoes.len() == ECHO_LIMIT {
                        return Err(format!("a track may have {ECHO_LIMIT} different echoes"));
                    }
                    self.track.echoes.push(echo);
                }
            }
        }
        Ok(())
    }

    fn note(&mut self, key: i32, length: Length) {
        let start = self.track.length;
        let length = self.pass(length);
        let tied = self.tie.take().is_some();
        let last = std::mem::replace(&mut self.last, Last::Note(key));
        let mut age = 0.0;
        if let (true, Last::Note(last_key), Some(before)) =
            (tied, last, self.track.notes.last_mut())
        {
            // A note has one instrument, so a tie with a change of settings is played as a slur.
            if last_key == key && before.instrument == self.instrument {
                before.gate = before.length + length * self.gate;
                before.length += length;
                return;
            }
            before.gate = before.length;
            age = before.age + before.length;
        }
        let hz = 440.0 * libm::exp2(f64::from(key) / 12.0);
        let gate = length * self.gate;
        let instrument = self.instrument;
        self.track.notes.push(Note { start, length, gate, age, hz, instrument });
    }

    fn rest(&mut self, length: Length) {
        self.pass(length);
        self.last = Last::Rest;
        self.tie = None;
    }

    /// Lengthens the track, and returns by how many samples.
    fn pass(&mut self, length: Length) -> f64 {
        let Track { tempos, length: start, bars, .. } = &mut self.track;
        if tempos.last().is_none_or(|last| last.per_minute != self.tempo) {
            tempos.push(Tempo { start: *start, beat: *bars * 4.0, per_minute: self.tempo });
        }
        let bars = self.bars(length);
        let samples = bars * 4.0 * 60.0 * f64::from(SAMPLE_RATE) / self.tempo;
        self.track.bars += bars;
        self.track.length += samples;
        samples
    }

    fn bars(&self, Length { division, dots }: Length) -> f64 {
        let plain = division.map_or(self.default_length, |division| 1.0 / f64::from(division));
        plain * (2.0 - 1.0 / f64::from(1 << dots))
    }
}
