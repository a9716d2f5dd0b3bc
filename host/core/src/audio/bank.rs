//! A cart's sounds by name, ready to play.

use super::{CHANNELS, MUSIC_CHANNELS, SAMPLE_RATE, Track};
use crate::did_you_mean;
use std::{collections::BTreeMap, fmt, sync::Arc};

/// The effects and tunes of one `sounds.toml`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SoundBank {
    effects: BTreeMap<Arc<str>, Vec<Part>>,
    tunes: BTreeMap<Arc<str>, Arc<Tune>>,
}

/// What one channel plays.
#[derive(Clone, Debug, PartialEq)]
pub enum Part {
    /// Notes for the synth.
    Track(Arc<Track>),
    /// A recording.
    Clip(Arc<Clip>),
}

/// A piece of music.
#[derive(Clone, Debug, PartialEq)]
pub struct Tune {
    /// Played together; each loops on its own length.
    pub parts: Vec<Part>,
    /// False for a jingle.
    pub looping: bool,
    /// The quarter notes a minute of a recording. Notes have their own.
    pub tempo: f64,
}

/// A recording at the console's sample rate.
// `Eq` lets an `Arc<Clip>` be compared by address first.
#[derive(PartialEq, Eq)]
pub struct Clip {
    /// 16-bit PCM: one channel, or the left and the right, of equal length.
    pub channels: Vec<Vec<i16>>,
}

impl Clip {
    /// The samples for the left speaker (0) or the right (1).
    pub fn channel(&self, side: usize) -> &[i16] {
        &self.channels[side % self.channels.len()]
    }
}

impl fmt::Debug for Clip {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Clip({} samples)", self.channel(0).len())
    }
}

impl SoundBank {
    /// Adds an effect whose parts play together.
    pub fn add_effect(&mut self, name: &str, parts: Vec<Part>) -> Result<(), String> {
        check_parts("an effect", &parts, CHANNELS)?;
        self.effects.insert(name.into(), parts);
        Ok(())
    }

    /// Adds a tune.
    pub fn add_tune(&mut self, name: &str, tune: Tune) -> Result<(), String> {
        check_parts("a tune", &tune.parts, MUSIC_CHANNELS)?;
        self.tunes.insert(name.into(), Arc::new(tune));
        Ok(())
    }

    /// The recordings that its effects and tunes play.
    pub(crate) fn clips(&self) -> impl Iterator<Item = &Arc<Clip>> {
        let tunes = self.tunes.values().map(|tune| &tune.parts);
        self.effects.values().chain(tunes).flatten().filter_map(|part| match part {
            Part::Clip(clip) => Some(clip),
            Part::Track(_) => None,
        })
    }

    /// The effects' names, in order.
    pub fn effect_names(&self) -> impl Iterator<Item = &str> {
        self.effects.keys().map(|name| &**name)
    }

    /// The tunes' names, in order.
    pub fn tune_names(&self) -> impl Iterator<Item = &str> {
        self.tunes.keys().map(|name| &**name)
    }

    /// An effect's name and parts, or a message that offers a similar name.
    pub fn effect(&self, name: &str) -> Result<(&Arc<str>, &Vec<Part>), String> {
        self.effects.get_key_value(name).ok_or_else(|| {
            if self.tunes.contains_key(name) {
                return format!("\"{name}\" is a tune, not an effect; play it with audio.music");
            }
            let hint = did_you_mean(name, self.effect_names());
            format!("sounds.toml has no effect \"{name}\"{hint}")
        })
    }

    /// A tune and its name, or a message that offers a similar name.
    pub fn tune(&self, name: &str) -> Result<(&Arc<str>, &Arc<Tune>), String> {
        self.tunes.get_key_value(name).ok_or_else(|| {
            if self.effects.contains_key(name) {
                return format!("\"{name}\" is an effect, not a tune; play it with audio.play");
            }
            let hint = did_you_mean(name, self.tune_names());
            format!("sounds.toml has no tune \"{name}\"{hint}")
        })
    }
}

fn check_parts(what: &str, parts: &[Part], most: usize) -> Result<(), String> {
    if !(1..=most).contains(&parts.len()) {
        return Err(format!("{what} has from 1 to {most} tracks, not {}", parts.len()));
    }
    if parts.iter().any(|part| part.length() == 0.0) {
        return Err("the recording is empty".into());
    }
    Ok(())
}

impl Part {
    /// The length of one loop, in samples.
    pub fn length(&self) -> f64 {
        match self {
            Self::Track(track) => track.length,
            Self::Clip(clip) => clip.channel(0).len() as f64,
        }
    }

    /// When it falls silent if it does not loop.
    pub fn end(&self) -> f64 {
        match self {
            Self::Track(track) => track.end,
            Self::Clip(_) => self.length(),
        }
    }
}

impl Tune {
    /// A tune whose recording, if it is one, has 120 quarter notes a minute.
    pub fn new(parts: Vec<Part>, looping: bool) -> Self {
        Self { parts, looping, tempo: 120.0 }
    }

    /// The quarter notes before a position, at the first track's tempo. A jingle's stop at its end.
    pub(super) fn beats_at(&self, position: f64) -> f64 {
        let end = self.longest().filter(|_| !self.looping).map_or(f64::INFINITY, Part::length);
        match &self.parts[0] {
            Part::Track(track) => track.beats_at(position.min(end)),
            Part::Clip(_) => position.min(end) * self.tempo / (60.0 * f64::from(SAMPLE_RATE)),
        }
    }

    fn longest(&self) -> Option<&Part> {
        self.parts.iter().max_by(|a, b| a.length().total_cmp(&b.length()))
    }

    /// Where `position` falls in an edited version: at the same beat if only the tempo changed,
    /// else at the same time into the loop.
    pub(super) fn place_in(&self, edited: &Tune, position: f64) -> f64 {
        let (Some(old), Some(new)) = (self.longest(), edited.longest()) else { return 0.0 };
        let place = match (old, new) {
            (Part::Track(old), Part::Track(new)) if (old.bars - new.bars).abs() < 1e-6 => {
                position * new.length / old.length
            }
            _ if self.looping => position % old.length(),
            _ => position,
        };
        if self.looping && !edited.looping { place % new.length() } else { place }.round()
    }
}
