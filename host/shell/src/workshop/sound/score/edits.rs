//! The edits that can be made to a score. Each gives a new score.

use std::ops::Range;

use cartwheel_core::audio::mml::Symbol;

use super::settings::COMMANDS;
use super::{Note, Parameter, Refusal, Score, Settings, Step, Ticks, is_step};

impl Score {
    /// Puts in a note. A track plays one at a time, so those that it covers are cut short.
    pub fn with_note(&self, note: &Note) -> Result<Self, Refusal> {
        if note.end() > self.length {
            return self.resized(note.end())?.with_note(note);
        }
        // A slur needs the note at its other end to be written again too.
        let start = note.start - Ticks::from(note.is_slurred);
        let end = note.end() + Ticks::from(note.slurs_on);
        self.rewrite(start..end, |steps| {
            for step in clear(steps, note.start..note.end()) {
                step.key = Some(note.key);
                step.is_tied = step.start > note.start || note.is_slurred;
                step.state.settings = note.settings.placed_at(&step.state.settings);
            }
            if let Some(next) = steps.iter_mut().find(|step| step.start == note.end()) {
                next.is_tied = note.slurs_on;
            }
        })
    }

    pub fn without_note(&self, note: &Note) -> Result<Self, Refusal> {
        // Settings that were for this note alone go with it. Those that begin a passage stay.
        let before = self.step_at(note.start - 1).state.settings;
        let after = self.step_at(note.end()).state.settings;
        let had_own_settings = note.settings.placed_at(&after) != after;
        self.rewrite(note.start..note.end(), |steps| {
            for step in clear(steps, note.start..note.end()) {
                if had_own_settings {
                    step.state.settings = before.placed_at(&step.state.settings);
                }
            }
        })
    }

    /// Cuts the track short, or adds silence to its end.
    pub fn resized(&self, length: Ticks) -> Result<Self, Refusal> {
        if length == self.length {
            return Ok(self.clone());
        }
        self.rewrite(length.min(self.length) - 1..self.length, |steps| {
            split(steps, length);
            steps.retain(|step| step.start < length);
            if let Some(last) = steps.last().filter(|last| last.end() < length) {
                let start = last.end();
                let length = length - start;
                let rest = Step { key: None, is_tied: false, written: None, ..last.clone() };
                steps.push(Step { start, length, ..rest });
            }
        })
    }

    /// Writes the track out again and again, as it is heard when it loops, until it has this length.
    pub fn repeated(&self, length: Ticks) -> Result<Self, Refusal> {
        if length / self.length * self.steps.len() as Ticks > super::STEP_LIMIT as Ticks {
            return Err(Refusal::TooLong);
        }
        self.rewrite(self.length - 1..self.length, |steps| {
            let mut start = self.length;
            for step in self.steps.iter().cycle() {
                if start >= length {
                    break;
                }
                steps.push(Step { start, ..step.clone() });
                start += step.length;
            }
            split(steps, length);
            steps.retain(|step| step.start < length);
        })
    }

    /// Changes each command that says what `old` does to say what `new` does. So a passage that has
    /// another setting of its own keeps that.
    pub fn with_settings(&self, old: &Settings, new: &Settings) -> Result<Self, Refusal> {
        self.map_settings(|first, settings| {
            if settings.command(first) == old.command(first) { *new } else { settings }
        })
    }

    /// Multiplies every tempo or every volume, so that accents and changes of speed are kept.
    pub fn scaled(&self, parameter: Parameter, ratio: f64) -> Result<Self, Refusal> {
        let (least, most) = if parameter == Parameter::Tempo { (10.0, 999.0) } else { (1.0, 15.0) };
        self.map_settings(|_, settings| match settings[parameter] {
            0.0 => settings,
            value => settings.with(parameter, (value * ratio).round().clamp(least, most)),
        })
    }

    /// Replaces each command that sets something, in its place. `change` is given the command's first
    /// parameter and settings that hold its values.
    fn map_settings(
        &self,
        change: impl Fn(Parameter, Settings) -> Settings,
    ) -> Result<Self, Refusal> {
        let changed = |first, settings: Settings| {
            Some(change(first, settings).command(first))
                .filter(|new| *new != settings.command(first))
        };
        let first_step = self.steps[0].source.start;
        let mut unset = COMMANDS.to_vec();
        let mut replacements = Vec::new();
        for token in &self.tokens {
            let mut settings = Settings::default();
            let Symbol::Command(command) = token.symbol else { continue };
            let Some(first) = settings.obey(command) else { continue };
            if token.span.start < first_step {
                unset.retain(|other| *other != first);
            }
            replacements.extend(changed(first, settings).map(|new| (token.span.clone(), new)));
        }

        // What the track has left at its default is added after the settings that it starts with.
        let is_setting = |symbol| match symbol {
            Symbol::Command(command) => Settings::default().obey(command).is_some(),
            _ => false,
        };
        let opening = self.tokens.iter().find(|token| is_step(token) || !is_setting(token.symbol));
        let at = opening.map_or(0, |token| token.span.start);
        for first in unset {
            let new = changed(first, Settings::default());
            replacements.extend(new.map(|new| (at..at, new + " ")));
        }
        replacements.sort_by_key(|(range, _)| range.start);

        let mut text = String::new();
        let mut copied = 0;
        for (range, new) in replacements {
            text += &self.text[copied..range.start];
            text += &new;
            copied = range.end;
        }
        self.with_text(text + &self.text[copied..])
    }
}

/// Makes a range of time silent, and gives the rests that now fill it.
fn clear(steps: &mut Vec<Step>, range: Range<Ticks>) -> &mut [Step] {
    split(steps, range.start);
    split(steps, range.end);
    let first = steps.partition_point(|step| step.start < range.start);
    let end = steps.partition_point(|step| step.start < range.end);
    for step in steps.iter_mut().take(end + 1).skip(first) {
        step.is_tied = false;
    }
    for step in &mut steps[first..end] {
        step.key = None;
        step.written = None;
    }
    &mut steps[first..end]
}

/// Cuts in two the step that goes on through a time, if one does.
fn split(steps: &mut Vec<Step>, at: Ticks) {
    if let Some(index) = steps.iter().position(|step| step.start < at && at < step.end()) {
        let step = &mut steps[index];
        step.written = None;
        let tail = Step { start: at, length: step.end() - at, ..step.clone() };
        step.length = at - step.start;
        steps.insert(index + 1, tail);
    }
}
