//! Drawing, moving, lengthening and erasing notes.

use super::super::score::{Note, Refusal, Score, Ticks};
use super::super::selection::Selection;
use super::view::View;
use crate::workshop::pointer::Pointer;

/// How far the pointer must move for a press to be a drag, since a finger is never quite still.
pub const SLACK: i32 = 3;
/// The widest that the end of a note, by which it is lengthened, can be.
const HANDLE_WIDTH: i32 = 6;

#[derive(Clone, Copy, PartialEq)]
enum Grip {
    /// A new note, which the drag lengthens.
    Draw,
    /// A drum in the cell that was pressed, and in every free one that the drag passes.
    Paint,
    Move,
    Stretch,
}

pub struct Drag {
    grip: Grip,
    /// The note that was pressed, or first drawn.
    first: Note,
    /// What the drag has put in the track so far.
    placed: Vec<Note>,
    /// The start of the track's loop in which the press was, and the time of the press in that loop.
    origin: Ticks,
    pressed_at: Ticks,
    /// The time that no note may pass.
    limit: Ticks,
    /// Whether letting go now would remove the note.
    is_removing: bool,
    has_moved: bool,
}

/// The time in the chosen track under a column of the roll, unless the track is over by then.
fn track_time(view: &View, selection: &Selection, x: i32) -> Option<Ticks> {
    let ticks = view.ticks_at(x);
    let is_looping = selection.sound.tune.looping;
    let time = if is_looping { ticks % selection.score().length } else { ticks };
    (ticks < super::end_of(&selection.sound)).then_some(time)
}

/// The note at a point. A note is thin, so a press just above or below it counts too, if `is_lenient`.
fn note_at(
    view: &View,
    selection: &Selection,
    (x, y): (i32, i32),
    is_lenient: bool,
) -> Option<Note> {
    let time = track_time(view, selection, x)?;
    let note = *selection.score().notes_in(time..time + 1).first()?;
    let area = view.row_area(view.row_of(&note)).inset(if is_lenient { -1 } else { 0 });
    (area.y..area.bottom()).contains(&y).then_some(note)
}

/// Removes the notes that the pointer has passed over in this frame.
pub fn erase(view: &View, selection: &mut Selection, pointer: Pointer) {
    let (from, to) = (pointer.before, pointer.at);
    let count = (to.0 - from.0).abs().max((to.1 - from.1).abs()).max(1);
    let point =
        |step| (from.0 + (to.0 - from.0) * step / count, from.1 + (to.1 - from.1) * step / count);
    let mut notes: Vec<_> =
        (0..=count).filter_map(|step| note_at(view, selection, point(step), true)).collect();
    notes.dedup();
    if !notes.is_empty() {
        let score = selection.score().clone();
        selection.edit_track(notes.iter().try_fold(score, |score, note| score.without_note(note)));
        selection.note_start = None;
    }
}

impl Drag {
    /// Takes hold of the note at a point, or draws one there.
    pub fn begin(
        view: &View,
        selection: &mut Selection,
        at: (i32, i32),
        grid: Ticks,
    ) -> Option<Self> {
        let pressed_at = track_time(view, selection, at.0)?;
        let origin = view.ticks_at(at.0) - pressed_at;
        let score = selection.score();
        let is_looping = selection.sound.tune.looping;
        let limit = if is_looping { score.length } else { super::end_of(&selection.sound) };
        let found = note_at(view, selection, at, false);
        let first = found.unwrap_or_else(|| {
            let start = pressed_at / grid * grid;
            view.in_row(score.new_note(start, grid.min(limit - start)), view.row_at(at.1), score)
        });
        let area = view.note_area(&first, origin);
        let is_on_end = at.0 >= area.right() - HANDLE_WIDTH.min(area.width / 3);
        let grip = match found {
            None if view.has_drums => Grip::Paint,
            None => Grip::Draw,
            Some(_) if is_on_end => Grip::Stretch,
            Some(_) => Grip::Move,
        };
        let is_removing =
            found.is_some() && (view.has_drums || selection.note_start == Some(first.start));
        if !is_removing {
            selection.note_start = Some(first.start);
            selection.wants_hearing = true;
        }
        let placed = found.into_iter().collect();
        Some(Self { grip, first, placed, origin, pressed_at, limit, is_removing, has_moved: false })
    }

    pub fn follow(
        &mut self,
        view: &View,
        selection: &mut Selection,
        pointer: Pointer,
        grid: Ticks,
    ) {
        let Pointer { at, start, .. } = pointer;
        self.has_moved |= (at.0 - start.0).abs().max((at.1 - start.1).abs()) >= SLACK;
        let score = selection.score_before_drag();
        if pointer.released && self.is_removing && !self.has_moved {
            selection.edit_track(score.without_note(&self.first));
            selection.note_start = None;
            return;
        }
        let notes =
            if self.has_moved { self.notes_for(view, score, at, grid) } else { vec![self.first] };
        if notes == self.placed {
            return;
        }
        let edited = self.score_with(score, &notes);
        // A note that only grows or slides along is not struck again.
        let keys = |notes: &[Note]| notes.iter().map(|note| note.key).collect::<Vec<_>>();
        selection.wants_hearing |= keys(&notes) != keys(&self.placed);
        selection.note_start = notes.first().map(|note| note.start);
        selection.edit_track(edited);
        self.placed = notes;
    }

    /// What the drag puts in the track while the pointer is at a point.
    fn notes_for(&self, view: &View, score: &Score, (x, y): (i32, i32), grid: Ticks) -> Vec<Note> {
        let first = self.first;
        let time = (view.ticks_at(x) - self.origin).clamp(0, self.limit - 1);
        let cell = time / grid;
        let row = view.row_at(y);
        let in_row =
            |note| if row == view.row_of(&first) { note } else { view.in_row(note, row, score) };
        // Whole steps of the grid, so that a note which lies between its lines keeps its swing.
        let shift = (time - self.pressed_at + grid / 2).div_euclid(grid) * grid;
        match self.grip {
            Grip::Draw if cell * grid <= first.start => vec![in_row(first)],
            Grip::Draw => {
                // Once the note has begun to grow, it keeps its pitch.
                let note = self.placed.first().copied().unwrap_or(first);
                vec![Note { length: ((cell + 1) * grid).min(self.limit) - first.start, ..note }]
            }
            Grip::Paint => {
                let cells = cell.min(first.start / grid)..=cell.max(first.start / grid);
                let is_free = |start: &Ticks| {
                    *start == first.start || score.notes_in(*start..start + grid).is_empty()
                };
                let starts = cells.map(|cell| cell * grid).filter(is_free);
                starts
                    .map(|start| Note { start, length: grid.min(self.limit - start), ..first })
                    .collect()
            }
            Grip::Move => {
                let start = (first.start + shift).clamp(0, self.limit - first.length);
                let stays = start == first.start;
                let is_slurred = first.is_slurred && stays;
                vec![in_row(Note { start, is_slurred, slurs_on: first.slurs_on && stays, ..first })]
            }
            Grip::Stretch => {
                let length =
                    (first.length + shift).clamp(grid.min(first.length), self.limit - first.start);
                vec![Note { length, slurs_on: first.slurs_on && length == first.length, ..first }]
            }
        }
    }

    fn score_with(&self, score: &Score, notes: &[Note]) -> Result<Score, Refusal> {
        let score = match self.grip {
            Grip::Draw | Grip::Paint => score.clone(),
            _ if notes == [self.first] => return Ok(score.clone()),
            _ => score.without_note(&self.first)?,
        };
        notes.iter().try_fold(score, |score, note| score.with_note(note))
    }
}
