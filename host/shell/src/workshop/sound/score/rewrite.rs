//! Replaces the text of a few steps, and leaves the rest of a track as its author wrote it.

use std::ops::Range;

use cartwheel_core::audio::mml::{self, Command, Symbol, Token};

use super::writer::Writer;
use super::{Parameter, Refusal, Score, State, Step, Ticks, is_step, notes_of};

/// The most passes of repeats that one edit may write out. Each costs a reading of the track.
const PASS_LIMIT: usize = 200;

impl Score {
    /// Lets `change` edit the steps in and around a range of time, and writes those again.
    pub(super) fn rewrite(
        &self,
        range: Range<Ticks>,
        change: impl FnOnce(&mut Vec<Step>),
    ) -> Result<Self, Refusal> {
        if let Some(refusal) = &self.read_only {
            return Err(refusal.clone());
        }
        // Steps that are tied depend on each other, so they are written together.
        let mut first = self.index_at(range.start);
        let mut last = self.index_at(range.end - 1);
        while self.steps[first].is_tied {
            first -= 1;
        }
        while self.steps.get(last + 1).is_some_and(|next| next.is_tied) {
            last += 1;
        }
        let score = self.unrolled(first..last + 1)?;

        // Rests that are near are taken in, so that they can be merged with new ones.
        let steps = &score.steps;
        let has_bracket = |before: &Step, after: &Step| {
            score.text[before.source.end..after.source.start].contains(['[', ']'])
        };
        while first > 0
            && steps[first - 1].key.is_none()
            && steps[first].start % score.bar != 0
            && !has_bracket(&steps[first - 1], &steps[first])
        {
            first -= 1;
        }
        while steps
            .get(last + 1)
            .is_some_and(|it| it.key.is_none() && !has_bracket(&steps[last], it))
        {
            last += 1;
        }

        let old = &steps[first..=last];
        let mut new = old.to_vec();
        change(&mut new);
        let edited = score.with_text(score.text_with(old, &new)?)?;

        // The new text is read back, so that a case which the writer gets wrong is never saved.
        let expected = [&steps[..first], &new, &steps[last + 1..]].concat();
        let is_faithful = edited.notes == notes_of(&expected)
            && tempo_changes(&edited.steps) == tempo_changes(&expected)
            && Some(edited.length) == expected.last().map(Step::end);
        if is_faithful { Ok(edited) } else { Err(Refusal::Unwritable) }
    }

    /// The same track with some steps outside all repeats. `[a b]8` may become `[a b]3 a b [a b]4`.
    fn unrolled(&self, indices: Range<usize>) -> Result<Self, Refusal> {
        let mut score = self.clone();
        for _ in 0..PASS_LIMIT {
            let repeats = score.outer_repeats();
            let found = indices.clone().find_map(|index| {
                let at = score.steps[index].source.start;
                let repeat = repeats.get(repeats.partition_point(|it| it.whole.end <= at))?;
                repeat.whole.contains(&at).then_some((index, repeat))
            });
            let Some((index, repeat)) = found else { return Ok(score) };

            let first = score.steps.partition_point(|it| it.source.start < repeat.whole.start);
            let end = score.steps.partition_point(|it| it.source.start < repeat.whole.end);
            let pass = (index - first) / ((end - first) / repeat.passes);
            let body = score.text[repeat.body.clone()].trim();
            let mut parts = Vec::new();
            for passes in [pass, 1, repeat.passes - pass - 1] {
                match passes {
                    0 => {}
                    1 => parts.push(body.to_owned()),
                    _ => parts.push(format!("[{body}]{passes}")),
                }
            }
            // Passes of a bar or more each get a line, if the track has lines.
            let is_long = score.steps[end - 1].end() - score.steps[first].start
                >= score.bar * repeat.passes as Ticks;
            let line = score.text[..repeat.whole.start].rsplit_once('\n').filter(|_| is_long);
            let gap = line.map_or(" ".into(), |(_, line)| format!("\n{}", indent_of(line)));
            let mut text = score.text.clone();
            text.replace_range(repeat.whole.clone(), &parts.join(&gap));
            score = score.with_text(text)?;
        }
        Err(Refusal::TooLong)
    }

    /// The repeats that are inside no other, in order.
    fn outer_repeats(&self) -> Vec<Repeat> {
        let mut repeats = Vec::new();
        let mut open = Vec::new();
        for Token { span, symbol } in &self.tokens {
            match *symbol {
                Symbol::Open => open.push(span.start),
                Symbol::Close(passes) => {
                    if let Some(start) = open.pop().filter(|_| open.is_empty()) {
                        let body = start + 1..span.start;
                        repeats.push(Repeat { whole: start..span.end, body, passes });
                    }
                }
                Symbol::Command(_) => {}
            }
        }
        repeats
    }

    /// The track's text with `new` in the place of `old`, which are outside all repeats. The commands
    /// on either side of them are written again too, so that none is left with nothing to do.
    fn text_with(&self, old: &[Step], new: &[Step]) -> Result<String, Refusal> {
        let first = self.tokens.partition_point(|it| it.span.start < old[0].source.start);
        let after = self.tokens.partition_point(|it| it.span.start < old[old.len() - 1].source.end);
        let is_boundary = |it: &&Token| is_step(it) || !matches!(it.symbol, Symbol::Command(_));

        // The settings that a track starts with stay, but for those that come with each note.
        let is_for_first_note = |token: &Token| match token.symbol {
            Symbol::Command(Command::OctaveBy(_)) => true,
            Symbol::Command(Command::Octave(_) | Command::Volume(_)) => self.is_drums,
            _ => false,
        };
        let before = &self.tokens[..first];
        let kept = before.iter().rfind(is_boundary);
        let kept = kept.or(before.iter().rfind(|token| !is_for_first_note(token)));
        let start = kept.map_or(0, |token| token.span.end);

        let mut writer = Writer::new(self, start, self.state_at(start)?, old);
        writer.write_steps(new)?;
        let end = match self.tokens[after..].iter().find(is_boundary) {
            Some(next) => {
                writer.lead_into(next.span.start, self.state_at(next.span.start)?);
                next.span.start
            }
            None => self.tokens.last().map_or(0, |token| token.span.end),
        };
        Ok([&self.text[..start], &writer.text, &self.text[end..]].concat())
    }

    /// The state at a place in the text that is outside all repeats.
    fn state_at(&self, offset: usize) -> Result<State, Refusal> {
        let mut state = State::default();
        for (_, command) in mml::parse(&self.text[..offset])? {
            state.obey(command);
        }
        Ok(state)
    }
}

struct Repeat {
    /// Where it is in the text, with its brackets and without them.
    whole: Range<usize>,
    body: Range<usize>,
    passes: usize,
}

/// Each tempo, and when it begins.
fn tempo_changes(steps: &[Step]) -> Vec<(Ticks, f64)> {
    let mut changes: Vec<_> =
        steps.iter().map(|step| (step.start, step.state.settings[Parameter::Tempo])).collect();
    changes.dedup_by_key(|(_, tempo)| *tempo);
    changes
}

pub(super) fn indent_of(line: &str) -> &str {
    &line[..line.len() - line.trim_start().len()]
}
