//! Long thinking that runs outside the frame.

use std::any::type_name;
use std::cell::RefCell;
use std::marker::PhantomData;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::failure::{Failure, catch};
use crate::state;
use crate::wire::{decode, encode};

/// A pure function, whose arguments are the struct's fields. List it in [`Cart::JOBS`], and start
/// it with [`Jobs::start`].
///
/// The same fields must always give the same output, because a job is run again after a rewind or
/// a rebuild. So bound a search by nodes, never by the clock.
///
/// [`Cart::JOBS`]: crate::Cart::JOBS
/// [`Jobs::start`]: crate::console::Jobs::start
pub trait Job: Serialize + DeserializeOwned + 'static {
    /// The answer.
    type Output: Serialize + DeserializeOwned;

    /// Works out the answer, on another thread. It may take as long as it needs.
    fn run(self) -> Self::Output;
}

/// One entry of [`Cart::JOBS`](crate::Cart::JOBS).
#[derive(Clone, Copy)]
pub struct JobKind {
    name: fn() -> &'static str,
    run: fn(&[u8]) -> Result<Vec<u8>, String>,
}

impl JobKind {
    /// The entry for the job `J`.
    pub const fn of<J: Job>() -> Self {
        Self { name: name::<J>, run: |arguments| state::store(&state::load::<J>(arguments)?.run()) }
    }
}

/// A job that has been started. Keep it in the cart's state until its answer comes.
#[derive(Serialize, Deserialize)]
#[serde(bound = "", transparent)]
pub struct Pending<J> {
    pub(crate) id: u64,
    #[serde(skip)]
    pub(crate) job: PhantomData<fn() -> J>,
}

impl<J> Clone for Pending<J> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<J> Copy for Pending<J> {}

impl<J> std::fmt::Debug for Pending<J> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Pending({})", self.id)
    }
}

thread_local! {
    static CANCELLED: RefCell<Option<Arc<AtomicBool>>> = const { RefCell::new(None) };
}

/// Whether the job on this thread is no longer wanted. A long job may ask now and then, and return
/// anything at all if so.
pub fn job_cancelled() -> bool {
    CANCELLED.with_borrow(|flag| flag.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed)))
}

/// The type's name without its module, so that a waiting job survives being moved to another file.
fn name<J>() -> &'static str {
    let full = type_name::<J>();
    let path = full.split('<').next().unwrap_or(full);
    &full[path.rfind(':').map_or(0, |colon| colon + 1)..]
}

fn find<'a>(kinds: &'a [JobKind], name: &str) -> Result<&'a JobKind, String> {
    let mut named = kinds.iter().filter(|kind| (kind.name)() == name);
    match (named.next(), named.next()) {
        (Some(kind), None) => Ok(kind),
        (Some(_), Some(_)) => Err(format!("the cart's `JOBS` has two jobs named `{name}`")),
        (None, _) => Err(format!("add `JobKind::of::<{name}>()` to the cart's `JOBS`")),
    }
}

/// A job as the console stores it.
pub(crate) fn request<J: Job>(kinds: &[JobKind], job: &J) -> Result<Vec<u8>, String> {
    find(kinds, name::<J>())?;
    encode(&(name::<J>(), ByteBuf::from(state::store(job)?)))
}

/// Runs a stored job on this thread. Setting `cancelled` asks it to give up.
pub fn run_job(
    kinds: &[JobKind],
    request: &[u8],
    cancelled: Option<Arc<AtomicBool>>,
) -> Result<Vec<u8>, Failure> {
    CANCELLED.set(cancelled);
    catch(|| {
        let (name, arguments): (String, ByteBuf) = decode(request)?;
        (find(kinds, &name)?.run)(&arguments).map_err(|cause| format!("job `{name}`: {cause}"))
    })
}
