//! A plugin's end of the pipe: batches calls, and remembers answers to save round trips.

use std::collections::{HashMap, VecDeque};
use std::mem::{self, Discriminant};
use std::panic::Location;
use std::sync::Mutex;
use std::sync::mpsc::Receiver;

use super::plugin::send;
use super::wire::encode;
use super::{BLOCK_SIDE, Call, Effect, Failure, FromPlugin, Place, ToPlugin};
use crate::Value;

/// The most calls in a batch, so that a cart that draws for ever keeps flat memory.
const BATCH: usize = 2048;
/// The most answers remembered for each kind of lookup.
const LOOKUPS: usize = 4096;

type At = &'static Location<'static>;

static LAST_CALL: Mutex<Option<At>> = Mutex::new(None);

/// Where the cart last called the console, during this request.
pub(super) fn last_call() -> Option<Place> {
    LAST_CALL.lock().ok()?.map(Place::from)
}

fn note_call(at: Option<At>) {
    if let Ok(mut last) = LAST_CALL.lock() {
        *last = at;
    }
}

pub(super) struct Pipe<'a> {
    inbox: &'a Receiver<ToPlugin>,
    batch: Vec<Call>,
    places: Vec<At>,
    /// Answers by the kind of call, then by the encoded call.
    lookups: HashMap<Discriminant<Call>, HashMap<Vec<u8>, Value>>,
    /// Colours that were read, by the top left of their block. `None` has since been drawn on.
    blocks: HashMap<(i32, i32), Vec<Option<Value>>>,
    /// The generator's next numbers.
    random: VecDeque<Value>,
}

/// The block that holds a pixel, and the pixel's index in it.
fn block_of(x: i32, y: i32) -> ((i32, i32), usize) {
    let (column, row) = (x.rem_euclid(BLOCK_SIDE), y.rem_euclid(BLOCK_SIDE));
    ((x - column, y - row), (row * BLOCK_SIDE + column) as usize)
}

impl<'a> Pipe<'a> {
    pub fn new(inbox: &'a Receiver<ToPlugin>) -> Self {
        let (batch, places, lookups, blocks, random) = Default::default();
        Self { inbox, batch, places, lookups, blocks, random }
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

    pub fn call(&mut self, call: Call, at: At) -> Result<Value, Failure> {
        note_call(Some(at));
        match (&call, call.effect()) {
            (&Call::Get(x, y), _) => return self.get(x, y, at),
            (Call::RandomBits, _) => return self.random_bits(at),
            // It does not wait in a batch, where a later `println!` would overtake it.
            (Call::Print(_), _) => return self.ask(call, at),
            (_, Effect::Query) => return self.ask(call, at),
            (_, Effect::Lookup) => return self.look_up(call, at),
            (&Call::Pixel(x, y, _), _) => {
                let (block, index) = block_of(x, y);
                self.blocks.entry(block).and_modify(|colors| colors[index] = None);
            }
            (Call::RandomSeed(_), _) => self.random.clear(),
            (Call::MapSet(map, ..) | Call::MapReset(map), _) => {
                self.forget(Call::MapGet(*map, 0, 0, None))
            }
            (Call::SetPalette(..), _) => self.forget(Call::Color(0)),
            (Call::Target(_), _) => {
                // An image that has been drawn into no longer answers for the text that made it.
                self.forget(Call::ImageFrom(String::new(), Vec::new(), Default::default()));
                self.blocks.clear();
            }
            (_, Effect::Draw) => self.blocks.clear(),
            (_, Effect::Setting) => self.lookups.clear(),
            (_, Effect::Command) => {}
        }
        self.queue(call, at)?;
        Ok(Value::Nil)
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

    fn look_up(&mut self, call: Call, at: At) -> Result<Value, Failure> {
        let (kind, key) = (mem::discriminant(&call), encode(&call)?);
        if let Some(known) = self.lookups.get(&kind).and_then(|known| known.get(&key)) {
            return Ok(known.clone());
        }
        let answer = self.ask(call, at)?;
        let known = self.lookups.entry(kind).or_default();
        if known.len() == LOOKUPS {
            known.clear();
        }
        known.insert(key, answer.clone());
        Ok(answer)
    }

    /// Forgets the answers to every call of the same kind as `example`.
    fn forget(&mut self, example: Call) {
        self.lookups.remove(&mem::discriminant(&example));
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
        send(&FromPlugin::Calls(mem::take(&mut self.batch)));
        let places = mem::take(&mut self.places);
        match self.inbox.recv() {
            Ok(ToPlugin::Answer(answer)) => answer.map_err(|(index, message)| Failure {
                message,
                place: places.get(index).map(|at| Place::from(*at)),
            }),
            _ => Err(String::from("the console did not answer a call").into()),
        }
    }
}
