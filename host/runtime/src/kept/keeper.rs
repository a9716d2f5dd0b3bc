//! Decides when a session's log, cache and state go to the writer. It never waits for the disk.

use std::sync::Arc;
use std::time::Duration;

use cartwheel_core::{Event, LogPosition, Reads, RecordedCode, Session};

use super::folder::{Folder, OpenFile};
use super::writer::{Description, Reply, Request, Writer};
use crate::photos::Photos;
use crate::platform::{Background, Clocks, Platform};

/// What is new is sent after this many frames or this long, whichever comes first.
const SEND_FRAMES: u64 = 60;
const SEND_TIME: Duration = Duration::from_secs(1);
/// The least time between two writes.
const REST: Duration = Duration::from_millis(100);
/// A rewind that drops more frames than this leaves them as an earlier game.
const SHORT_REWIND: u64 = 5 * 60;
/// A cache is due after this many frames, or when the frames since the last took this long to run.
const CACHE_FRAMES: u64 = 30 * 60;
const CACHE_TIME: Duration = Duration::from_millis(500);
/// When play stops, it is due after this many.
const FINAL_CACHE_FRAMES: u64 = 5 * 60;
/// During play a large one waits, so that no more than this many bytes are written for each frame.
const CACHE_BYTES_PER_FRAME: usize = 4096;

/// Keeps the games that are played, one after another, on one cart.
pub(crate) struct Keeper {
    writer: Option<Background<Request, Reply>>,
    clocks: Clocks,
    reads: Reads,
    game: Option<Progress>,
    /// The name of its file, as of the last reply.
    name: Option<String>,
    cache_bytes: usize,
    /// Why the last write failed, if it did.
    failure: Option<String>,
    /// What has yet to be told.
    messages: Vec<String>,
    was_overtaken: bool,
}

/// How much of the game in progress has been sent.
struct Progress {
    folder: Folder,
    /// Whether the writer knows of this game.
    has_begun: bool,
    sent_frame: u64,
    sent_at: Duration,
    /// Whether the last thing sent said that play had stopped.
    is_final: bool,
    /// The furthest frame that it has reached.
    furthest: u64,
    cache: Option<SentCache>,
}

struct SentCache {
    position: LogPosition,
    /// The head and the running time when it was sent.
    head: u64,
    running_time: Duration,
}

impl Keeper {
    pub fn start(platform: &Platform, photos: Arc<Photos>, reads: Reads) -> Self {
        let mut writer = Writer::new(photos, platform.build);
        let set_up = move || move |requests| writer.write(requests);
        Self {
            writer: Some(Background::start(&*platform.tasks, REST, set_up)),
            clocks: platform.clocks,
            reads,
            game: None,
            name: None,
            cache_bytes: 0,
            failure: None,
            messages: Vec::new(),
            was_overtaken: false,
        }
    }

    /// Follows a new session, which goes on in `file` if there is one. With no folder it is not kept.
    pub fn follow(&mut self, session: &Session, folder: Option<Folder>, file: Option<OpenFile>) {
        self.game = folder.map(|folder| Progress {
            folder,
            has_begun: false,
            sent_frame: session.head(),
            sent_at: (self.clocks.elapsed)(),
            // A game that had to be run from its start gets a cache, even if it is not played on.
            is_final: *session.reach().start() > session.log().first,
            furthest: session.head(),
            cache: None,
        });
        if let (Some(game), Some(writer), Some(file)) = (&mut self.game, &mut self.writer, file) {
            game.has_begun = true;
            writer.ask(Request::Continue(game.folder.clone(), Box::new(file)));
        }
    }

    /// Sends what is new, if that is due. Call it after every change to the session, and now and then
    /// while it stands still. With `is_final`, play has stopped and everything is due.
    pub fn tend(
        &mut self,
        session: &mut Session,
        is_final: bool,
        code: impl FnOnce(&Session) -> RecordedCode,
    ) {
        let (Some(game), Some(writer)) = (&mut self.game, &mut self.writer) else { return };
        let head = session.head();
        let is_waiting = session.has_log_changes() || self.failure.is_some();
        if head == 0 && !game.has_begun || !is_waiting && (game.is_final || !is_final) {
            return;
        }
        let is_new_branch = head + SHORT_REWIND < game.furthest;
        game.furthest = if is_new_branch { head } else { game.furthest.max(head) };
        // Once the cursor has left the head, the next change may drop the frames that are not yet sent.
        let is_in_past = session.frame() < head && session.has_log_changes();
        let now = (self.clocks.elapsed)();
        let is_due = head >= game.sent_frame + SEND_FRAMES || now >= game.sent_at + SEND_TIME;
        if !(is_due || is_final || is_in_past || is_new_branch) {
            return;
        }

        let is_rust = session.newest().edition.build.is_some();
        let has_changes = session.has_log_changes();
        match session.take_log_changes() {
            _ if !has_changes => {}
            Some(part) if game.has_begun && !is_new_branch => {
                // To run an edit again can take as long as many frames do.
                let has_edit =
                    part.log.events.iter().any(|(_, event)| matches!(event, Event::Edit(..)));
                game.cache.take_if(|cache| has_edit || !cache.position.is_within(part.start()));
                writer.ask(Request::Extend(part));
            }
            _ => {
                let replay = Box::new(session.whole_replay(code(session)));
                game.cache = None;
                writer.ask(match game.has_begun && !is_new_branch {
                    true => Request::Replace(replay),
                    false => Request::Begin(game.folder.clone(), replay),
                });
            }
        }
        game.has_begun = true;
        game.sent_frame = head;
        game.sent_at = now;
        game.is_final = is_final;

        let mut cache = None;
        let is_cache_due = |sent: &SentCache| {
            sent.is_stale(session, self.cache_bytes)
                || is_final && head >= sent.head + FINAL_CACHE_FRAMES
        };
        if game.cache.as_ref().is_none_or(is_cache_due) {
            cache = session.recent_cache();
            let running_time = session.running_time();
            game.cache = cache.as_ref().map(|cache| SentCache {
                position: cache.position,
                head,
                running_time,
            });
        }
        writer.ask(Request::Describe(Box::new(Description {
            time: (self.clocks.date)().as_micros() as u64,
            screen: session.newest().gfx.clone(),
            files: session.newest().edition.files.clone(),
            pictures: session.loaded_pictures().map(str::to_owned).collect(),
            cache: cache.map(|cache| (cache, self.reads.paths())),
            state: if is_rust { session.newest_cache() } else { None },
            is_final: is_final || is_in_past,
        })));
    }

    /// What has gone wrong since the last call. A failure is told once, however often it is tried again.
    pub fn take_messages(&mut self) -> Vec<String> {
        while let Some(reply) = self.writer.as_mut().and_then(Background::poll) {
            self.note(reply);
        }
        std::mem::take(&mut self.messages)
    }

    /// Whether, since the last call, another console was found to have played on from the same moment.
    pub fn take_overtaking(&mut self) -> bool {
        std::mem::take(&mut self.was_overtaken)
    }

    /// Waits until all that has been sent is written, or has failed.
    pub fn wait(&mut self) {
        while let Some(reply) = self.writer.as_mut().and_then(Background::wait) {
            self.note(reply);
        }
    }

    /// The same, for the last time.
    pub fn close(&mut self) {
        for reply in self.writer.take().into_iter().flat_map(Background::finish) {
            self.note(reply);
        }
    }

    /// The name of the game in progress, after [`Keeper::wait`].
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref().filter(|_| self.game.as_ref().is_some_and(|game| game.has_begun))
    }

    fn note(&mut self, reply: Reply) {
        if reply.failure != self.failure {
            self.messages.extend(reply.failure.clone());
        }
        self.failure = reply.failure;
        self.name = reply.name;
        self.was_overtaken |= reply.was_overtaken;
        self.cache_bytes = reply.cache_bytes.unwrap_or(self.cache_bytes);
    }
}

impl SentCache {
    fn is_stale(&self, session: &Session, bytes: usize) -> bool {
        let frames = session.head().saturating_sub(self.head);
        let running_time = session.running_time().saturating_sub(self.running_time);
        frames >= (bytes / CACHE_BYTES_PER_FRAME) as u64
            && (frames >= CACHE_FRAMES || running_time >= CACHE_TIME)
    }
}
