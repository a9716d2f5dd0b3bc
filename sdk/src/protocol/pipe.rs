//! A plugin's end of the pipe: batches calls, and remembers answers to save round trips.

use std::collections::{HashMap, VecDeque};
use std::mem::{self, Discriminant};
use std::panic::Location;
use std::sync::Mutex;

use super::wire::encode;
use super::{Answer, Call, Failure, Parts, SourceLine};
use crate::Value;

/// The side of the square that [`Call::GetBlock`] reads, in pixels.
pub const BLOCK_SIDE: i32 = 16;
/// How many numbers [`Call::RandomAhead`] gives.
pub const RANDOM_AHEAD: usize = 128;
/// The most calls in a batch, so that a cart that draws for ever keeps flat memory.
const BATCH: usize = 2048;
/// The most answers remembered for each kind of lookup.
const LOOKUPS: usize = 4096;

type At = &'static Location<'static>;

static LAST_CALL: Mutex<Option<At>> = Mutex::new(None);

/// Where the cart last called the console, during this request.
pub(super) fn last_call() -> Option<SourceLine> {
    LAST_CALL.lock().ok()?.map(SourceLine::from)
}

fn note_call(at: Option<At>) {
    if let Ok(mut last) = LAST_CALL.lock() {
        *last = at;
    }
}

/// Has the console apply a batch. It gives the last call's result, or the index and message of the
/// call that was refused.
type Exchange<'a> = &'a mut dyn FnMut(Vec<Call>) -> Result<Value, (usize, String)>;

/// Takes a cart's calls, and passes them to the console as seldom as it can.
pub struct Pipe<'a> {
    exchange: Exchange<'a>,
    batch: Vec<Call>,
    places: Vec<At>,
    lookups: HashMap<Discriminant<Call>, Remembered>,
    /// Every part that any of those depends on.
    watched: Parts,
    /// Colours that were read, by the top left of their block. `None` has since been drawn on.
    blocks: HashMap<(i32, i32), Vec<Option<Value>>>,
    /// The generator's next numbers.
    random: VecDeque<Value>,
}

/// The answers to one kind of call.
struct Remembered {
    depends_on: Parts,
    /// By the encoded call.
    answers: HashMap<Vec<u8>, Value>,
}

/// The block that holds a pixel, and the pixel's index in it.
fn block_of(x: i32, y: i32) -> ((i32, i32), usize) {
    let (column, row) = (x.rem_euclid(BLOCK_SIDE), y.rem_euclid(BLOCK_SIDE));
    ((x - column, y - row), (row * BLOCK_SIDE + column) as usize)
}

impl<'a> Pipe<'a> {
    /// A pipe that remembers nothing yet.
    pub fn new(exchange: Exchange<'a>) -> Self {
        Self {
            exchange,
            batch: Vec::new(),
            places: Vec::new(),
            lookups: HashMap::new(),
            watched: Parts::NONE,
            blocks: HashMap::new(),
            random: VecDeque::new(),
        }
    }

    /// Starts a request, for which the machine may be another one.
    pub fn begin(&mut self, stale: bool) {
        note_call(None);
        self.blocks.clear();
        self.random.clear();
        if stale {
            self.lookups.clear();
        }
    }

    /// Ends a request by sending the calls that are still waiting.
    pub fn finish(&mut self) -> Result<(), Failure> {
        if self.batch.is_empty() { Ok(()) } else { self.flush().map(drop) }
    }

    /// The call's result. One with no result may be put off, and refused later.
    pub fn call(&mut self, call: Call, at: At) -> Result<Value, Failure> {
        note_call(Some(at));
        let effect = call.effect();
        match call {
            Call::Get(x, y) => return self.get(x, y, at),
            Call::RandomBits => return self.random_bits(at),
            // It does not wait in a batch, where a later `println!` would overtake it.
            Call::Print(_) => return self.ask(call, at),
            // Effects read and draw pixel by pixel, so the rest of the block is worth keeping.
            Call::Pixel(x, y, _) => {
                let (block, index) = block_of(x, y);
                self.blocks.entry(block).and_modify(|colors| colors[index] = None);
            }
            _ => self.forget(effect.changes),
        }
        match effect.answer {
            Answer::None => self.queue(call, at).map(|()| Value::Nil),
            Answer::DependsOn(parts) => self.look_up(call, parts, at),
            Answer::Varies => self.ask(call, at),
        }
    }

    /// Forgets every answer that depends on these parts.
    fn forget(&mut self, changed: Parts) {
        if changed.overlaps(Parts::PIXELS) {
            self.blocks.clear();
        }
        if changed.overlaps(Parts::RANDOM) {
            self.random.clear();
        }
        if changed.overlaps(self.watched) {
            self.lookups.retain(|_, kind| !changed.overlaps(kind.depends_on));
        }
    }

    fn get(&mut self, x: i32, y: i32, at: At) -> Result<Value, Failure> {
        let (block, index) = block_of(x, y);
        if !self.blocks.contains_key(&block) {
            let colors = self.ask_list(Call::GetBlock(block.0, block.1), at)?;
            self.blocks.insert(block, colors.into_iter().map(Some).collect());
        }
        match &self.blocks[&block][index] {
            Some(color) => Ok(color.clone()),
            None => self.ask(Call::Get(x, y), at),
        }
    }

    /// The console's generator is moved on by the queued call, whose result is known already.
    fn random_bits(&mut self, at: At) -> Result<Value, Failure> {
        if self.random.is_empty() {
            self.random = self.ask_list(Call::RandomAhead, at)?.into();
        }
        self.queue(Call::RandomBits, at)?;
        Ok(self.random.pop_front().unwrap_or_default())
    }

    fn look_up(&mut self, call: Call, depends_on: Parts, at: At) -> Result<Value, Failure> {
        let kind = mem::discriminant(&call);
        let key = encode(&call)?;
        if let Some(answer) = self.lookups.get(&kind).and_then(|known| known.answers.get(&key)) {
            return Ok(answer.clone());
        }
        let answer = self.ask(call, at)?;
        self.watched = self.watched.and(depends_on);
        let empty = || Remembered { depends_on, answers: HashMap::new() };
        let known = self.lookups.entry(kind).or_insert_with(empty);
        if known.answers.len() == LOOKUPS {
            known.answers.clear();
        }
        known.answers.insert(key, answer.clone());
        Ok(answer)
    }

    fn queue(&mut self, call: Call, at: At) -> Result<(), Failure> {
        self.batch.push(call);
        self.places.push(at);
        if self.batch.len() < BATCH { Ok(()) } else { self.finish() }
    }

    fn ask(&mut self, call: Call, at: At) -> Result<Value, Failure> {
        self.batch.push(call);
        self.places.push(at);
        self.flush()
    }

    fn ask_list(&mut self, call: Call, at: At) -> Result<Vec<Value>, Failure> {
        match self.ask(call, at)? {
            Value::List(items) => Ok(items),
            other => Err(format!("the console answered with {}, not a list", other.kind()).into()),
        }
    }

    fn flush(&mut self) -> Result<Value, Failure> {
        let places = mem::take(&mut self.places);
        (self.exchange)(mem::take(&mut self.batch)).map_err(|(index, message)| {
            Failure::new(message, places.get(index).map(|at| SourceLine::from(*at)))
        })
    }
}
