//! The settings of MML, as the numbers that are written for them.

use std::ops::Index;

use cartwheel_core::audio::SAMPLE_RATE;
use cartwheel_core::audio::mml::{self, Command, WAVES};

use Parameter::*;

/// The number of the noise wave.
const NOISE: f64 = 5.0;

/// One number of one command.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Parameter {
    Tempo,
    Transpose,
    Wave,
    Volume,
    Gate,
    Attack,
    Decay,
    Sustain,
    Release,
    VibratoDepth,
    VibratoRate,
    VibratoDelay,
    Slide,
    Pan,
    EchoDelay,
    EchoLevel,
}

/// Each command, known by its first parameter, in the order in which people write them.
pub const COMMANDS: [Parameter; 10] =
    [Tempo, Wave, Volume, Gate, Attack, VibratoDepth, Slide, EchoDelay, Pan, Transpose];

/// A value for every parameter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings([f64; EchoLevel as usize + 1]);

impl Default for Settings {
    fn default() -> Self {
        let mut settings = Self(Default::default());
        settings.set(Tempo, &[120.0, 0.0, 2.0, 10.0, 7.0]);
        settings.set(Sustain, &[100.0, 10.0]);
        settings
    }
}

impl Index<Parameter> for Settings {
    type Output = f64;

    fn index(&self, parameter: Parameter) -> &f64 {
        &self.0[parameter as usize]
    }
}

impl Settings {
    /// Takes in a command. If it is a setting, it gives the command's first parameter.
    pub fn obey(&mut self, command: Command) -> Option<Parameter> {
        let ms = |samples: f64| (samples * 1000.0 / f64::from(SAMPLE_RATE)).round();
        let percent = |share: f64| (share * 100.0).round();
        let (first, values): (_, &[f64]) = match command {
            Command::Tempo(tempo) => (Tempo, &[tempo.into()]),
            Command::Transpose(semitones) => (Transpose, &[semitones.into()]),
            Command::Shape(shape) => (Wave, &[WAVES.iter().position(|it| *it == shape)? as f64]),
            Command::Volume(volume) => (Volume, &[volume.into()]),
            Command::Gate(eighths) => (Gate, &[eighths.into()]),
            Command::Envelope(it) => {
                (Attack, &[ms(it.attack), ms(it.decay), percent(it.sustain), ms(it.release)])
            }
            Command::Vibrato(it) => (VibratoDepth, &[it.cents, it.hz, ms(it.delay)]),
            Command::Slide(semitones) => (Slide, &[semitones.into()]),
            Command::Pan(hundredths) => (Pan, &[hundredths.into()]),
            Command::Echo(echo) => (EchoDelay, &[ms(echo.delay), percent(echo.level)]),
            _ => return None,
        };
        self.set(first, values);
        Some(first)
    }

    /// These settings, changed by those in a piece of MML.
    pub fn after(mut self, text: &str) -> Self {
        for (_, command) in mml::parse(text).unwrap_or_default() {
            self.obey(command);
        }
        self
    }

    /// These settings with one value changed. Vibrato and echo each need two to be heard, so turning
    /// up one brings in the other.
    pub fn with(mut self, parameter: Parameter, value: f64) -> Self {
        // Adding zero turns -0 into 0.
        self.set(parameter, &[value + 0.0]);
        let (partner, usual) = match parameter {
            VibratoDepth => (VibratoRate, 6.0),
            EchoDelay => (EchoLevel, 35.0),
            EchoLevel => (EchoDelay, 150.0),
            _ => return self,
        };
        if value > 0.0 && self[partner] < 0.1 {
            self.set(partner, &[usual]);
        }
        self
    }

    /// These settings with the tempo and transposition of `place`. Those two belong to a stretch of the
    /// track, while the rest go with a note wherever it is moved.
    pub fn placed_at(self, place: &Self) -> Self {
        self.with(Tempo, place[Tempo]).with(Transpose, place[Transpose])
    }

    pub fn is_noise(&self) -> bool {
        self[Wave] == NOISE
    }

    /// The MML of the command that has this parameter.
    pub fn command(&self, parameter: Parameter) -> String {
        let (letters, parameters): (_, &[Parameter]) = match parameter {
            Tempo => ("t", &[Tempo]),
            Transpose => ("k", &[Transpose]),
            Wave => ("@", &[Wave]),
            Volume => ("v", &[Volume]),
            Gate => ("q", &[Gate]),
            Attack | Decay | Sustain | Release => ("@e", &[Attack, Decay, Sustain, Release]),
            VibratoDepth | VibratoRate | VibratoDelay => {
                ("@v", &[VibratoDepth, VibratoRate, VibratoDelay])
            }
            Slide => ("@s", &[Slide]),
            Pan => ("p", &[Pan]),
            EchoDelay | EchoLevel => ("@d", &[EchoDelay, EchoLevel]),
        };
        let values: Vec<_> = parameters.iter().map(|it| self[*it].to_string()).collect();
        let command = format!("{letters}{}", values.join(","));
        match command.as_str() {
            "@v0,0,0" => "@v0".into(),
            "@d0,0" => "@d0".into(),
            _ => command,
        }
    }

    /// The commands that turn `before` into these settings, each with a space after it.
    pub fn commands_from(&self, before: &Self) -> String {
        let mut text = String::new();
        for first in COMMANDS {
            if self.command(first) != before.command(first) {
                text += &self.command(first);
                text.push(' ');
            }
        }
        text
    }

    /// Sets a parameter and those that follow it.
    fn set(&mut self, first: Parameter, values: &[f64]) {
        self.0[first as usize..][..values.len()].copy_from_slice(values);
    }
}
