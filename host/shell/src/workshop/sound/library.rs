//! The sounds of one version of `sounds.toml`.

use cartwheel_core::audio::{SAMPLE_RATE, SoundBank, Tune};
use cartwheel_core::{Fault, Files};
use cartwheel_formats::sounds::writer::{self, Kind, WrittenSound};
use cartwheel_formats::sounds::{self, FILE};

use super::score::{Score, Ticks, WHOLE};
use crate::workshop::files::Bytes;
use crate::workshop::project::Project;

#[derive(Default)]
pub struct Library {
    /// The file, if the cart has one.
    pub bytes: Option<Bytes>,
    /// Why the console refuses the file. It then has no sounds.
    pub fault: Option<Fault>,
    pub written: Vec<WrittenSound>,
    bank: SoundBank,
}

/// One effect or tune, ready to be shown and played.
pub struct Sound {
    pub kind: Kind,
    pub name: String,
    /// One for each track. A recording has none.
    pub scores: Vec<Score>,
    /// What the synth plays. An effect is a tune that does not loop.
    pub tune: Tune,
}

impl Library {
    pub fn read(project: &Project, bytes: Option<Bytes>) -> Self {
        let files = files_with(project, bytes.as_ref());
        match sounds::load(&files).and_then(|bank| Ok((bank, writer::list(&files)?))) {
            Ok((bank, written)) => Self { bytes, fault: None, written, bank },
            Err(fault) => Self { bytes, ..Self::refused(fault) },
        }
    }

    pub fn refused(fault: Fault) -> Self {
        Self { fault: Some(fault), ..Self::default() }
    }

    pub fn names(&self, kind: Kind) -> Vec<String> {
        self.written.iter().filter(|it| it.kind == kind).map(|it| it.name.clone()).collect()
    }

    /// The sound of this name, or else the first of its kind.
    pub fn sound(&self, kind: Kind, name: &str) -> Option<Sound> {
        let of_kind = || self.written.iter().filter(|it| it.kind == kind);
        let written = of_kind().find(|it| it.name == name).or(of_kind().next())?;
        let name = written.name.clone();
        let tune = match kind {
            Kind::Effect => Tune::new(self.bank.effect(&name).ok()?.1.clone(), false),
            Kind::Tune => Tune::clone(self.bank.tune(&name).ok()?.1),
        };
        let scores = written.tracks.iter().map(|text| Score::parse(text.clone()).ok());
        let mut scores: Vec<Score> = scores.collect::<Option<_>>()?;
        // One track's bar lines speak for all.
        let bar = scores.iter().map(|score| score.bar).min().unwrap_or(WHOLE);
        for score in &mut scores {
            score.bar = bar;
        }
        Some(Sound { kind, name, scores, tune })
    }
}

impl Sound {
    /// The length of its longest track.
    pub fn length(&self) -> Ticks {
        self.scores.iter().map(|score| score.length).max().unwrap_or(0)
    }

    /// How many bars it has, counting one that is only begun.
    pub fn bars(&self) -> Ticks {
        (self.length() - 1) / self.scores[0].bar + 1
    }

    /// Where the synth is in the notes, after playing so many samples.
    pub fn ticks_at(&self, samples: f64) -> Ticks {
        let Some(score) = self.longest() else { return 0 };
        let seconds = samples / f64::from(SAMPLE_RATE);
        let period = if self.tune.looping { score.seconds_at(score.length) } else { f64::INFINITY };
        score.ticks_at(seconds % period).min(score.length)
    }

    pub fn samples_at(&self, ticks: Ticks) -> f64 {
        self.longest().map_or(0.0, |score| score.seconds_at(ticks) * f64::from(SAMPLE_RATE))
    }

    fn longest(&self) -> Option<&Score> {
        self.scores.iter().find(|score| score.length == self.length())
    }
}

/// The cart's files with this version of `sounds.toml`, which may be newer than the game's.
pub fn files_with(project: &Project, bytes: Option<&Bytes>) -> Files {
    let files = project.game().files();
    match bytes {
        Some(bytes) => files.with(FILE, bytes.clone()),
        None => files.only(|path| path != FILE),
    }
}
