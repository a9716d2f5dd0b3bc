//! Takes the state out of a session, and starts a session from such a state: for kept games.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::history::Snapshot;
use super::recording::Origin;
use super::runner::Runner;
use super::{Clock, Session};
use crate::audio::{Audio, AudioPosition};
use crate::gfx::PackedGfx;
use crate::log::{EditEffects, LogPosition};
use crate::readings::Readings;
use crate::{Edition, Export, Fault, Machine, PictureUse, Program, Replay, Rules, State};

/// A cache is of a moment up to this many frames before the head, and this much running time. The
/// frames after it are run again when the game continues. That proves the cache, and leaves the player
/// something to rewind.
const LAG_FRAMES: u64 = 10 * 60;
const LAG_TIME: Duration = Duration::from_millis(150);

/// One moment of a session, exactly. Only the build that made it can use it.
pub struct Cache {
    /// How many of the replay's events had happened.
    pub events: usize,
    /// The cart and its machine.
    pub state: State,
    /// All that `state` leaves out.
    pub details: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
struct Details {
    art_digest: u64,
    audio: AudioPosition,
    rules: Vec<u8>,
    pictures: Vec<(PictureUse, u64)>,
    readings: Readings,
}

/// What is needed to make a [`Cache`]. It is quick to take, and can go to another thread.
pub struct PendingCache {
    /// Where in the replay it is.
    pub position: LogPosition,
    machine: Machine,
    gfx: PackedGfx,
    program: Export,
    pictures: BTreeMap<PictureUse, u64>,
}

impl PendingCache {
    /// Does the slow part.
    pub fn finish(self) -> Cache {
        let machine = &Machine { gfx: self.gfx.unpack(), ..self.machine };
        let details = Details {
            art_digest: machine.gfx.art_digest(),
            audio: machine.audio.position(),
            rules: machine.rules.export(),
            pictures: self.pictures.into_iter().collect(),
            readings: Readings::clone(&machine.readings),
        };
        Cache {
            events: self.position.events,
            state: State::of(machine, (self.program)()),
            details: postcard::to_allocvec(&details).expect("plain data always fits in a Vec"),
        }
    }
}

impl Session {
    /// A moment shortly before the head, but not before the last edit.
    pub fn recent_cache(&self) -> Option<PendingCache> {
        let head = self.head();
        let mut chosen = self.history.before(head);
        let spent = chosen.timing.spent;
        for snapshot in self.history.back_from(head) {
            let is_near = head - snapshot.state.frame() <= LAG_FRAMES
                && spent.saturating_sub(snapshot.timing.spent) <= LAG_TIME;
            if !is_near || chosen.pinned {
                break;
            }
            chosen = snapshot;
        }
        self.cache_of(chosen)
    }

    /// The head itself.
    pub fn newest_cache(&mut self) -> Option<PendingCache> {
        // A cursor that has left the head has left a snapshot there.
        let place = (self.head(), self.log.events.len());
        if self.newest.is_none() && self.history.before(self.head()).place() != place {
            self.keep(false);
        }
        self.cache_of(self.history.before(self.head()))
    }

    fn cache_of(&self, snapshot: &Snapshot) -> Option<PendingCache> {
        let frame = snapshot.state.frame();
        let mut pictures = self.pictures.clone();
        pictures.retain(|_, since| *since <= frame);
        Some(PendingCache {
            position: LogPosition {
                frame,
                events: snapshot.events.checked_sub(self.origin.start.events)?,
            },
            machine: snapshot.state.machine.clone(),
            gfx: snapshot.state.gfx.clone(),
            program: snapshot.state.export()?,
            pictures,
        })
    }

    /// The session of a replay, at the moment of a cache that this build made from it. `edition` is the
    /// one that was playing then.
    pub fn start_from_cache(
        program: Box<dyn Program>,
        edition: Arc<Edition>,
        replay: &Replay,
        cache: &Cache,
        clock: Clock,
    ) -> Result<Self, Fault> {
        let details: Details =
            postcard::from_bytes(&cache.details).map_err(|error| Fault::new(error.to_string()))?;
        let mut runner = Runner::new(program, edition.clone(), replay.setup.clone());
        runner.machine = cache.state.machine(edition.clone())?;
        // A cache holds no decoded files, so it is of no use if one has gone while its image stayed.
        if runner.machine.gfx.art_digest() != details.art_digest {
            return Err(Fault::new("the cache needs art that the cart no longer has"));
        }
        runner.machine.readings = Arc::new(details.readings);
        runner.machine.audio = Audio::at(&details.audio, &edition.sounds);
        runner.machine.rules =
            Rules::import(edition.rules.clone(), &details.rules).map_err(Fault::new)?;
        runner.program.load(&edition, &cache.state.checkpoint.state)?;

        let log = replay.log.part(replay.log.first..cache.state.frame, 0..cache.events);
        let session = Self::around(runner, log, clock);
        Ok(Self {
            origin: Origin::of(replay),
            pictures: details.pictures.into_iter().collect(),
            ..session
        })
    }

    /// A session in which a Rust cart's state goes to another build, as it does after a save. `old` has
    /// the files that the state was stored with.
    pub fn start_from_state(
        program: Box<dyn Program>,
        old: Arc<Edition>,
        new: Arc<Edition>,
        state: &State,
        marks: bool,
        clock: Clock,
    ) -> Result<Self, Fault> {
        let mut runner = Runner::new(program, old.clone(), state.setup.clone());
        runner.machine = state.machine(old.clone())?;
        runner.program.load(&old, &state.checkpoint.state)?;
        runner.edit(new, EditEffects { reloads: true, marks, ..EditEffects::default() })?;
        let origin = Origin::here(&mut runner, 0);
        let log = crate::Log::starting_at(state.frame);
        Ok(Self { origin, ..Self::around(runner, log, clock) })
    }
}
