//! Writes steps as MML that a person can read, in the layout of the text that they replace.

use std::collections::BTreeMap;

use super::lengths::{spell, text_of};
use super::rewrite::indent_of;
use super::{BEAT, Parameter, Refusal, Score, State, Step, Ticks};

const SHARPS: [&str; 12] = ["c", "c+", "d", "d+", "e", "f", "f+", "g", "g+", "a", "a+", "b"];
const FLATS: [&str; 12] = ["c", "d-", "d", "e-", "e", "f", "g-", "g", "a-", "a", "b-", "b"];
/// Bars that are added to a track go on a new line after this many.
const BARS_IN_LINE: Ticks = 4;

/// The old text between two steps: bar lines, line ends and commands.
struct Gap<'a> {
    text: &'a str,
    before: State,
    after: State,
}

pub(super) struct Writer<'a> {
    pub text: String,
    score: &'a Score,
    state: State,
    names: [&'static str; 12],
    /// The gaps that have not been passed yet, by the time at which they lie.
    gaps: BTreeMap<Ticks, Gap<'a>>,
    last_old: &'a Step,
    is_at_start: bool,
}

impl<'a> Writer<'a> {
    /// A writer whose text goes at `offset`, where `state` is in force, in the place of `old`.
    pub fn new(score: &'a Score, offset: usize, state: State, old: &'a [Step]) -> Self {
        let mut gaps = BTreeMap::new();
        let mut before = state;
        let mut start = offset;
        for step in old {
            let text = &score.text[start..step.source.start];
            gaps.insert(step.start, Gap { text, before, after: step.state });
            before = step.state;
            start = step.source.end;
        }
        let count = |sign: char| {
            score.steps.iter().filter(|it| score.text[it.source.clone()].contains(sign)).count()
        };
        let names = if count('-') > count('+') + count('#') { FLATS } else { SHARPS };
        let last_old = &old[old.len() - 1];
        Self { text: String::new(), score, state, names, gaps, last_old, is_at_start: offset == 0 }
    }

    pub fn write_steps(&mut self, steps: &[Step]) -> Result<(), Refusal> {
        let mut follows_note = false;
        for step in self.merged(steps) {
            match step.key {
                Some(key) => self.note(&step, key, step.is_tied && follows_note)?,
                None => self.rest(&step)?,
            }
            follows_note = step.key.is_some();
        }
        Ok(())
    }

    /// Sets up the state that the text from `offset` on was written for.
    pub fn lead_into(&mut self, offset: usize, state: State) {
        let last = self.last_old;
        let text = &self.score.text[last.source.end..offset];
        self.gaps.insert(last.end(), Gap { text, before: last.state, after: state });
        self.gap(last.end(), state, false);
    }

    /// Joins the pieces that an edit has left of a note, and the rests of one bar.
    fn merged(&self, steps: &[Step]) -> Vec<Step> {
        let mut merged: Vec<Step> = Vec::new();
        for step in steps {
            let mut step = step.clone();
            while let Some(last) = merged.pop_if(|last| self.belong_together(last, &step)) {
                step = Step { length: last.length + step.length, written: None, ..last };
            }
            merged.push(step);
        }
        merged
    }

    fn belong_together(&self, first: &Step, second: &Step) -> bool {
        let is_edited = first.written.is_none() || second.written.is_none();
        if !is_edited || first.key != second.key {
            return false;
        }
        let (before, after) = (first.state.settings, second.state.settings);
        if first.key.is_some() {
            return second.is_tied && before == after;
        }
        let is_alike = match self.score.is_drums {
            true => before[Parameter::Tempo] == after[Parameter::Tempo],
            false => before == after,
        };
        is_alike && second.start % self.score.bar != 0
    }

    fn note(&mut self, step: &Step, key: i32, is_tied: bool) -> Result<(), Refusal> {
        let written = key - step.state.settings[Parameter::Transpose] as i32;
        self.gap(step.start, State { octave: written.div_euclid(12), ..step.state }, is_tied);
        self.text += self.names[written.rem_euclid(12) as usize];
        let lengths = step.written.map(|length| vec![length]).or_else(|| spell(step.length));
        match &lengths.ok_or(Refusal::Unwritable)?[..] {
            &[length] => self.text += &text_of(length, Some(self.state.default_length)),
            several => {
                let texts: Vec<_> = several.iter().map(|length| text_of(*length, None)).collect();
                self.text += &texts.join("&");
            }
        }
        Ok(())
    }

    fn rest(&mut self, step: &Step) -> Result<(), Refusal> {
        let mut state = State { octave: self.state.octave, ..step.state };
        // Each drum brings its own settings, so the rests between them need none.
        if self.score.is_drums {
            state.settings = self.state.settings.placed_at(&state.settings);
        }
        let mut start = step.start;
        while start < step.end() {
            // A new rest fills up its beat, and then its bar.
            let unit = if start % BEAT == 0 { self.score.bar } else { BEAT };
            let (end, lengths) = match step.written {
                Some(length) => (step.end(), vec![length]),
                None => {
                    let end = step.end().min((start / unit + 1) * unit);
                    (end, spell(end - start).ok_or(Refusal::Unwritable)?)
                }
            };
            self.gap(start, state, false);
            let default = Some(state.default_length);
            let rests: Vec<_> =
                lengths.iter().map(|it| format!("r{}", text_of(*it, default))).collect();
            self.text += &rests.join(" ");
            start = end;
        }
        Ok(())
    }

    /// Writes what comes before the step at this time, which needs this state.
    fn gap(&mut self, time: Ticks, state: State, is_tied: bool) {
        let before = std::mem::replace(&mut self.state, state);
        let is_at_start = std::mem::take(&mut self.is_at_start);
        let old = self.gaps.remove(&time);
        // A line end that a long note has covered comes after it instead.
        let later = self.gaps.split_off(&time);
        let covered = std::mem::replace(&mut self.gaps, later);
        let line_of = |gap: &Gap<'a>| gap.text.rsplit_once('\n').map(|(_, line)| indent_of(line));
        let covered_line = covered.values().find_map(line_of);

        // The author's own text stays wherever it still does the job.
        if let Some(old) = &old
            && !old.text.is_empty()
            && old.before == before
            && old.after == state
            && old.text.contains('&') == is_tied
            && covered_line.is_none()
        {
            self.text += old.text;
            return;
        }

        if is_tied {
            self.text.push('&');
        }
        let bar = self.score.bar;
        let is_added = time >= self.score.length;
        let has_bar_line = match &old {
            Some(old) => old.text.contains('|'),
            None => time % bar == 0 && (is_added || self.score.text.contains('|')),
        };
        if has_bar_line {
            self.text += " |";
        }
        let new_line = (is_added && time % (BARS_IN_LINE * bar) == 0).then_some("  ");
        match old.as_ref().and_then(line_of).or(covered_line).or(new_line) {
            Some(indent) => self.text += &format!("\n{indent}"),
            None if is_at_start => {}
            None => self.text.push(' '),
        }

        self.text += &state.settings.commands_from(&before.settings);
        if state.default_length != before.default_length {
            self.text += &format!("l{} ", text_of(state.default_length, None));
        }
        match state.octave - before.octave {
            0 => {}
            1 if !self.score.is_drums => self.text.push('>'),
            -1 if !self.score.is_drums => self.text.push('<'),
            _ => self.text += &format!("o{} ", state.octave),
        }
    }
}
