//! A game that does not start from nothing: a kept game is continued, or a replay is taken over.
//!
//! Until one of those is ready there is no session, so the cart's `_init` changes no save data.

use std::sync::Arc;
use std::time::Duration;

use cartwheel_core::{
    CONSOLE_VERSION, Edition, Event, Fault, RecordedCode, Replay, Session, State,
};
use cartwheel_formats::stored::kept::KeptCache;

use super::{Game, Mode, Notice, Opening};
use crate::kept::{Folder, KeptGame, OpenFile, files_hash};
use crate::playback::{Editions, Playback, read_replay};
use crate::rust::source_hash;

/// How long each frame may spend running a log.
const SLICE: Duration = Duration::from_millis(14);
/// A kill loses no more than this many frames, so a log that lacks more has been damaged.
const LOST_BY_KILL: u64 = 2 * 60;

/// What has to happen before there is a session.
pub(super) enum Pending {
    /// The player is being asked whether to continue the first of these.
    Asking(Vec<KeptGame>),
    /// The first of these that can be opened is to be continued.
    Continuing(Vec<KeptGame>),
    /// The first of these is of a Rust cart, which has yet to be built.
    AwaitingBuild(Vec<KeptGame>),
    /// The first of these is being run up to its end.
    Catching(Vec<KeptGame>, Box<CatchUp>),
    /// A replay is to be taken over, once the cart can be played.
    AwaitingCart,
    /// It is being run up to the frame to take over at.
    TakingOver(Box<Playback>),
}

pub(super) struct CatchUp {
    playback: Playback,
    file: OpenFile,
    has_cache: bool,
}

impl Game {
    /// The game that the player is being asked about, or is waiting for.
    pub fn offered_game(&self) -> Option<&KeptGame> {
        match self.pending.as_ref()? {
            Pending::Asking(games) | Pending::Catching(games, _) => games.first(),
            _ => None,
        }
    }

    /// Whether the player must choose between [`Game::accept_offer`] and [`Game::restart`].
    pub fn is_asking(&self) -> bool {
        matches!(self.pending, Some(Pending::Asking(_)))
    }

    /// While a log is being run up to where play will go on: how much is done, from 0 to 1.
    pub fn opening_progress(&self) -> Option<f32> {
        match self.pending.as_ref()? {
            Pending::Catching(_, catch_up) => Some(catch_up.playback.progress()),
            Pending::TakingOver(playback) => Some(playback.progress()),
            _ => None,
        }
    }

    /// Continues the game that is on offer.
    pub fn accept_offer(&mut self) {
        if let Some(Pending::Asking(games)) =
            self.pending.take_if(|now| matches!(now, Pending::Asking(_)))
        {
            self.pending = Some(Pending::Continuing(games));
        }
    }

    /// Stops running a log, and asks the player again.
    pub fn cancel_opening(&mut self) {
        let games = match self.pending.take() {
            Some(Pending::Catching(games, _)) => games,
            _ => self.earlier_games(),
        };
        if games.is_empty() {
            return self.restart();
        }
        self.pending = Some(Pending::Asking(games));
    }

    /// Whether a cart that cannot be edited has been replaced by another version since this game.
    pub fn is_upgraded_since(&self, game: &KeptGame) -> bool {
        self.source.folder().is_none() && game.summary.files_hash != files_hash(&self.files)
    }

    /// Decides how the game will begin.
    pub(super) fn plan_opening(&mut self) {
        if let Opening::TakeOver { .. } = self.options.opening {
            self.pending = Some(Pending::AwaitingCart);
        }
        if !matches!(self.options.opening, Opening::Ask | Opening::Continue(_)) {
            return;
        }
        let mut games = self.earlier_games();
        if let Opening::Continue(Some(name)) = &self.options.opening {
            games.sort_by_key(|game| game.name != *name);
        }
        self.pending = match self.options.opening {
            _ if games.is_empty() => None,
            Opening::Ask => Some(Pending::Asking(games)),
            _ => Some(Pending::Continuing(games)),
        };
    }

    /// Does some of the work of opening, or all of it if nobody is watching.
    pub(super) fn advance_opening(&mut self) {
        let clock = self.source.platform.clocks.elapsed;
        let mut deadline = None;
        while let Some(pending) = self.pending.take() {
            let deadline = *deadline.get_or_insert_with(|| clock() + SLICE);
            let can_go_on = self.step_opening(pending);
            if !can_go_on || self.options.mode == Mode::Live && clock() >= deadline {
                break;
            }
        }
    }

    /// Takes one step, and says whether the next can be taken without waiting for anything.
    fn step_opening(&mut self, pending: Pending) -> bool {
        match pending {
            Pending::Continuing(games) if games.is_empty() => self.restart(),
            Pending::Continuing(games) => self.open_kept(games),
            Pending::AwaitingBuild(games) if self.latest.is_some() => self.open_kept(games),
            Pending::Catching(games, mut catch_up) => {
                if catch_up.playback.step().is_some()
                    && catch_up.playback.first_difference().is_none()
                {
                    catch_up.playback.take_prints();
                    self.pending = Some(Pending::Catching(games, catch_up));
                } else {
                    self.finish_catching_up(games, *catch_up);
                }
            }
            Pending::AwaitingCart if self.latest.is_some() => match self.open_replay() {
                Ok(playback) => self.pending = Some(Pending::TakingOver(Box::new(playback))),
                Err(fault) => self.stop(fault),
            },
            Pending::TakingOver(mut playback) => match playback.step() {
                Some(_) => {
                    playback.take_prints();
                    self.pending = Some(Pending::TakingOver(playback));
                }
                None => self.take_over(*playback),
            },
            waiting @ (Pending::Asking(_) | Pending::AwaitingBuild(_) | Pending::AwaitingCart) => {
                self.pending = Some(waiting);
                return false;
            }
        }
        true
    }

    /// Opens the first of these games, unless it has to wait for cargo.
    fn open_kept(&mut self, games: Vec<KeptGame>) {
        let Some(folder) = self.data.games() else { return };
        let file = match folder.open(&games[0].name) {
            Ok(file) => file,
            Err(fault) => return self.give_up(games, fault),
        };
        let replay = &file.log.replay;
        if let RecordedCode::Rust { .. } = replay.code {
            if self.latest.is_none() {
                self.pending = Some(Pending::AwaitingBuild(games));
                return;
            }
            // The log is of the old code. Only the state can go to the new.
            let is_same_code = !self.has_other_source(&file) && replay.console == CONSOLE_VERSION;
            if !is_same_code && let Some(state) = folder.state(&file.name) {
                return self.carry_state_over(games, &folder, file, &state);
            }
        }
        let cache = self.source.platform.build.and_then(|build| folder.cache(&file, build));
        self.catch_up(games, &folder, file, cache);
    }

    fn has_other_source(&self, file: &OpenFile) -> bool {
        let source_hash = self.latest.as_ref().map(|latest| source_hash(&latest.files));
        file.log.replay.code != RecordedCode::Rust { source_hash }
    }

    /// Starts to run a kept game's log, from its cache if it has one.
    fn catch_up(
        &mut self,
        games: Vec<KeptGame>,
        folder: &Folder,
        file: OpenFile,
        cache: Option<KeptCache>,
    ) {
        let replay = file.log.replay.clone();
        let editions = self.editions_of(&replay);
        let platform = &self.source.platform;
        match Playback::resume(replay, editions, cache.as_ref().map(|kept| &kept.cache), platform) {
            Ok(playback) => {
                for path in cache.iter().flat_map(|kept| &kept.reads) {
                    self.reads.add(path);
                }
                let catch_up = CatchUp { playback, file, has_cache: cache.is_some() };
                self.pending = Some(Pending::Catching(games, Box::new(catch_up)));
            }
            Err(_) if cache.is_some() => self.catch_up(games, folder, file, None),
            Err(fault) => self.give_up(games, folder.fault(&file.name, fault.to_string())),
        }
    }

    fn editions_of(&self, replay: &Replay) -> Editions {
        let today = self.latest.as_deref();
        Editions::of_kept_game(replay, &self.source, today, self.photos.clone(), &self.reads)
    }

    fn finish_catching_up(&mut self, games: Vec<KeptGame>, catch_up: CatchUp) {
        let CatchUp { playback, file, has_cache } = catch_up;
        let Some(folder) = self.data.games() else { return };
        let failed_at = playback.fault().map(|_| playback.session().frame());
        let Some(frame) = playback.first_difference().or(failed_at) else {
            let mut session = playback.into_session();
            // The file has all of this already.
            session.take_log_changes();
            if session.head() + LOST_BY_KILL < games[0].summary.frames {
                self.notices.push(Notice::ContinuedEarly(games[0].summary.frames - session.head()));
            }
            return self.go_on(session, Some(file));
        };
        if has_cache {
            return self.catch_up(games, &folder, file, None);
        }
        if let Some(state) = folder.state(&file.name) {
            return self.carry_state_over(games, &folder, file, &state);
        }
        // What matches goes on as a new game. The old one stays whole, for a console that can play it.
        self.notices.push(Notice::ContinuedEarly(file.log.replay.log.frames().end - frame));
        let mut session = playback.into_session();
        session.seek(frame);
        self.go_on(session, None);
    }

    /// Gives a Rust cart's latest state to today's code.
    fn carry_state_over(
        &mut self,
        games: Vec<KeptGame>,
        folder: &Folder,
        file: OpenFile,
        state: &State,
    ) {
        let Some(latest) = self.latest.clone() else { return };
        let clocks = self.source.platform.clocks;
        let is_edited = self.source.folder().is_some() && self.has_other_source(&file);
        let replay = &file.log.replay;
        let started = self.editions_of(replay).after(&replay.log.events).and_then(|old| {
            let program = self.kind_of(&old).program(clocks.processor);
            let old = Arc::new(Edition { build: None, ..Edition::clone(&old) });
            Session::start_from_state(program, old, latest, state, is_edited, clocks.elapsed)
        });
        match started {
            Ok(session) => self.go_on(session, Some(file)),
            Err(fault) => self.give_up(games, folder.fault(&file.name, fault.to_string())),
        }
    }

    /// Leaves the first of these games as it is, and goes on to the next.
    fn give_up(&mut self, mut games: Vec<KeptGame>, why: Fault) {
        self.notices.push(Notice::NotContinued(why));
        games.remove(0);
        self.pending = Some(Pending::Continuing(games));
    }

    fn open_replay(&self) -> Result<Playback, Fault> {
        let (Opening::TakeOver { replay: path, frame }, Some(latest)) =
            (&self.options.opening, &self.latest)
        else {
            return Err(Fault::default());
        };
        let refuse = |why: String| Fault::in_file(path.display().to_string(), why);
        let mut replay = read_replay(path, &self.source.platform)?;
        let is_rust = matches!(replay.code, RecordedCode::Rust { .. });
        let declares_id = self.source.manifest(&replay.files).is_ok_and(|cart| cart.declares_id);
        if is_rust != latest.build.is_some() || declares_id && replay.id != latest.manifest.id {
            return Err(refuse(format!("this is a replay of another cart, {:?}", replay.id)));
        }
        let frames = replay.log.frames();
        let frame = frame.unwrap_or(frames.end);
        if !(frames.start..=frames.end).contains(&frame) {
            let (first, last) = (frames.start, frames.end);
            return Err(refuse(format!(
                "it has no frame {frame}: its frames go from {first} to {last}"
            )));
        }
        let events = replay.log.events.partition_point(|(at, _)| *at <= frame);
        replay.log = replay.log.part(frames.start..frame, 0..events);
        replay.failed_input = None;

        let editions = self.editions_of(&replay).untrusted(&replay, &latest.files);
        let playback = Playback::resume(replay, editions, None, &self.source.platform);
        playback.map_err(|fault| refuse(fault.to_string()))
    }

    fn take_over(&mut self, playback: Playback) {
        let Opening::TakeOver { replay, .. } = self.options.opening.clone() else { return };
        let name = replay.display().to_string();
        self.notices.extend(playback.problems(&name).into_iter().map(Notice::ReplayDiffers));
        let mut session = playback.into_session();
        // A replay may come from a stranger, so its own code must never run with the player's data.
        let playing = session.newest().edition.clone();
        let applied =
            match self.latest.as_ref().map(|latest| super::edits::fitted(latest, &playing)) {
                Some(latest) => session.edit(latest).and_then(|_| session.apply(Event::Mark)),
                None => Err(Fault::default()),
            };
        session.take_output();
        match applied {
            Ok(_) => self.go_on(session, None),
            Err(fault) => self.stop(fault),
        }
    }

    /// Makes this the session, and tells it what has changed outside since its last frame.
    fn go_on(&mut self, session: Session, file: Option<OpenFile>) {
        let then = session.machine().clone();
        self.replace_session(session, file);
        self.load_error = self.fault.take();

        let saved = self.data.save.changes_since(&then.save);
        let player = Arc::new(self.options.player.clone());
        let choice = self.options.on_top_of(
            then.rules.whole_choice().clone(),
            &then.edition,
            &self.data.remembered,
        );
        let choice = choice.ok().filter(|choice| choice != then.rules.whole_choice());
        let events = [
            (!saved.is_empty()).then_some(Event::Saved(saved)),
            (self.data.scores != then.scores).then(|| Event::Scores(self.data.scores.clone())),
            (player != then.player).then_some(Event::Player(player)),
            choice.map(Event::Rules),
        ];
        for event in events.into_iter().flatten() {
            // These rules are the game's own or the command line's, so they are not remembered.
            self.choice = None;
            if let Err(fault) = self.change(|session| session.apply(event)) {
                self.refuse(fault);
            }
        }
        self.choice = self.rules().map(|rules| rules.whole_choice().clone());

        if let Some(latest) = self.latest.clone().filter(|_| self.load_error.is_none()) {
            // An upgrade is no edit: it was not written to fit a game in progress. But a Rust cart has
            // only today's code, which needs today's files.
            if self.source.folder().is_none() && then.edition.build.is_none() {
                if files_hash(&latest.files) != files_hash(&then.edition.files) {
                    self.notices.push(Notice::OldVersion);
                }
            } else if let Err(fault) = self.reload(&latest) {
                self.refuse(fault);
            }
        }
        if self.load_error.is_some() {
            self.notices.push(Notice::OldCode);
        }
    }
}
