//! What the console and a Rust cart say to each other. It is private to the two, and may change in
//! any release.
//!
//! The machine stays in the console. A cart is sent a [`Request`], and while it answers, each use
//! of the API is a [`Call`]: applied at once if the cart is linked in, and sent down a pipe in
//! batches if it is a plugin. So both kinds, and Lua, run the same code for every call.

mod guest;
mod pipe;
mod plugin;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::Value;
pub use crate::calls::{Answer, Call, Effect, FrameInput, Host, Parts};
pub use crate::failure::{Failure, SourceLine};
pub use crate::job::run_job;
pub use crate::state::{Carried, OldState, SetAside, from_value, to_value};
pub use crate::wire;
pub use guest::{Guest, guest};
pub use pipe::{BLOCK_SIDE, Pipe, RANDOM_AHEAD};
pub use plugin::run;

/// The body of a plugin's first message. It is plain text, so that any two versions can tell each
/// other apart. Raise the last number whenever a message changes between releases.
pub const HELLO: &str = concat!("cartwheel-sdk ", env!("CARGO_PKG_VERSION"), " protocol 4");

/// What the console asks of a cart.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    /// Run `init`.
    Start(FrameInput),
    /// Run `update` and `draw`.
    Frame(FrameInput),
    /// Reply with the state.
    Snapshot,
    /// Take a state that this build stored.
    Restore(ByteBuf),
    /// Reply with the enums in a state that this build stored, encoded.
    Enums(ByteBuf),
    /// Take a state that another build stored, after [`Request::Start`]. Reply with a [`Carried`], encoded.
    Adopt(OldState),
    /// Reply with the whole state as plain data, encoded.
    Show,
    /// Reply with what `inspect` returns, encoded.
    Inspect,
    /// Reply with the numbers of the images in the state, encoded.
    Images,
    /// Run a job, and reply with its output.
    Job(ByteBuf),
}

/// A message to a plugin.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ToPlugin {
    /// Something to do.
    Request {
        /// What to do.
        request: Box<Request>,
        /// Whether the answers that the plugin remembers may now be wrong.
        stale: bool,
    },
    /// The result of a batch's last call, or the index and message of the call that was refused.
    Answer(Result<Value, (usize, String)>),
    /// The cart is overdue: reply with [`FromPlugin::LastCall`].
    Where,
}

/// A message from a plugin.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum FromPlugin {
    /// Calls to apply in order, and then answer.
    Calls(Vec<Call>),
    /// The reply to a request, which is empty unless the request says otherwise.
    Done(Result<ByteBuf, Failure>),
    /// Where the cart last called the console.
    LastCall(Option<SourceLine>),
}
