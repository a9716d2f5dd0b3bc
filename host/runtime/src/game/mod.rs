//! A game: a session, joined to its cart's files, its builds and the player's stored data.
//!
//! The window, headless runs and test scripts all drive one of these. It outlives every mistake: a
//! cart that is broken from the start is a game with a fault and no session yet.

mod backup;
mod edits;
mod inspecting;
mod keeping;
mod notice;
mod opening;
mod options;
mod redo;
mod rules;
mod scores;
mod time;

use std::collections::{BTreeSet, VecDeque};
use std::path::Path;
use std::sync::Arc;

use cartwheel_core::audio::SoundFrame;
use cartwheel_core::gfx::Gfx;
use cartwheel_core::pad::Rumble;
use cartwheel_core::{
    Choice, Contest, Edition, Event, Fault, Files, Manifest, Player, Reads, Replay, Request, Score,
    Session, Setup, text,
};
use cartwheel_formats::paths::is_recorded;
use cartwheel_sdk::PLAYERS;
use cartwheel_sdk::{InputFrame, Value};

use crate::cart::Source;
use crate::data::{CartData, Change, last_manifest};
use crate::kept::Keeper;
use crate::photos::Photos;
use crate::platform::{CartKind, Compiler, Scan, Watch};

pub use inspecting::LastChange;
pub use notice::Notice;
use opening::Pending;
pub use options::{Day, Mode, Opening, Options, Setting, read_preset};

/// A cart that is being played.
pub struct Game {
    source: Source,
    options: Options,
    data: CartData,
    photos: Arc<Photos>,
    watcher: Option<Box<dyn Watch>>,
    /// The kind of cart that was last saved, and its compiler if it has one.
    kind: &'static dyn CartKind,
    compiler: Option<Box<dyn Compiler>>,
    /// The cart's files as last saved, whether or not they load.
    files: Files,
    /// Which of those files, and which of the SDK's modules, have been read.
    reads: Reads,
    /// The last edition that could be read and built. A restart tries it first.
    latest: Option<Arc<Edition>>,
    /// An edition that is waiting for cargo.
    building: Option<Edition>,
    /// The sources of the last build and its errors, if it failed.
    failed_build: Option<(Files, Fault)>,
    /// Whether the files as last saved need a build that nobody has agreed to.
    awaits_consent: bool,
    /// What has to happen before there is a session, unless the game is a new one.
    pending: Option<Pending>,
    session: Option<Session>,
    keeper: Option<Keeper>,
    /// The head at which the player was last told that the cart does not repeat itself.
    drift_told_at: Option<u64>,
    /// The rules that the next restart keeps. `None` until the cart has started.
    choice: Option<Choice>,
    fault: Option<Fault>,
    /// Whether anything was stale when the game last stopped.
    is_stale_at_fault: bool,
    /// Whether a fix has come since the fault, so that the frame is tried again with its own input.
    repeats_frame: bool,
    load_error: Option<Fault>,
    /// New scores that are waiting for a name.
    unnamed: VecDeque<(Contest, Score)>,
    has_asked_name: bool,
    /// The medals that the player has been told a marked run cannot earn.
    withheld_medals: BTreeSet<String>,
    /// Whether the last frame asked for Esc, and what one has asked the console to do.
    uses_escape: bool,
    request: Option<Request>,
    rumbles: [Option<Rumble>; PLAYERS],
    notices: Vec<Notice>,
    prints: Vec<String>,
    blank: Gfx,
}

impl Game {
    /// Opens a cart and starts it. A fault in the cart shows in [`Game::fault`]; the error here is
    /// for a preset or rule in `options` that the cart does not allow.
    pub fn open(source: Source, options: Options) -> Result<Self, String> {
        let mut ours = options.outputs.clone();
        ours.extend(options.home.path(""));
        let mut scanner = source.scanner(&ours);
        let files = scanner.scan();
        let is_watched = options.mode == Mode::Live && source.folder().is_some();
        let first = files.clone().unwrap_or_default();
        let store = &source.platform.store;
        let mut game = Self {
            data: CartData::default(),
            photos: Arc::new(Photos::new(options.home.clone())),
            watcher: is_watched.then(|| store.watch(Box::new(scanner), files.clone())),
            kind: source.platform.kind_of(&first),
            compiler: source.compiler(&first),
            files: Files::default(),
            reads: Reads::default(),
            latest: None,
            building: None,
            awaits_consent: false,
            pending: None,
            session: None,
            keeper: None,
            drift_told_at: None,
            choice: None,
            fault: None,
            is_stale_at_fault: false,
            repeats_frame: false,
            failed_build: None,
            load_error: None,
            unnamed: VecDeque::new(),
            has_asked_name: false,
            withheld_medals: BTreeSet::new(),
            uses_escape: false,
            request: None,
            rumbles: Default::default(),
            notices: Vec::new(),
            prints: Vec::new(),
            blank: Gfx::new(),
            source,
            options,
        };
        game.options.player.pictures = game.photos.names();
        let edition = files.and_then(|files| game.read(files));
        if let Ok(edition) = &edition {
            game.open_data(&edition.manifest, &edition.files);
            game.options.choice(edition, &game.data.remembered)?;
        } else if let (Opening::Ask | Opening::Continue(_), Some(storage)) =
            (&game.options.opening, game.options.home.storage())
            && let Some(manifest) = last_manifest(storage, &game.source)
        {
            // A kept game has files of its own, so it can go on while today's are broken.
            game.open_data(&manifest, &first);
        }
        game.plan_opening();
        let _ = game.take_edition(edition);
        game.advance_opening();
        Ok(game)
    }

    /// Runs one frame, unless the game is stopped. From the past, this drops the future.
    pub fn step(&mut self, input: &InputFrame) -> Option<SoundFrame> {
        let wait = self.options.mode == Mode::Scripted;
        let repeats = self.fault.is_none() && std::mem::take(&mut self.repeats_frame);
        self.uses_escape = false;
        self.advance(|session| {
            session.collect_answers(wait)?;
            let own = session.failed_input().filter(|_| repeats).cloned();
            session.step(own.as_ref().unwrap_or(input))
        })
    }

    /// Starts the cart again, with the rules and save data that it has now. If its newest files do
    /// not load, the ones that were playing start. The game that was in progress is kept.
    pub fn restart(&mut self) {
        self.pending = None;
        let playing = self.session.as_ref().map(|session| session.newest().edition.clone());
        let Some(latest) = self.latest.clone().or(playing.clone()) else { return };
        match self.start(latest.clone()) {
            Ok(()) if latest.files == self.files => self.load_error = None,
            Ok(()) => {}
            Err(fault) => {
                self.refuse(fault);
                if let Some(playing) = playing.filter(|playing| !Arc::ptr_eq(playing, &latest)) {
                    let _ = self.start(playing);
                }
            }
        }
    }

    /// Starts the cart as a new launch with these options would, on the files as they are in memory.
    pub fn relaunch(&mut self, options: Options, keep_data: bool) -> Result<(), Fault> {
        let edition = self.latest.clone().ok_or_else(|| self.fault.clone().unwrap_or_default())?;
        if !keep_data {
            self.data = CartData::in_memory(&edition.manifest.id);
        }
        let choice = options.choice(&edition, &self.data.remembered).map_err(Fault::new)?;
        let player = Player { pictures: self.photos.names(), ..options.player.clone() };
        self.options = Options { player, ..options };
        self.choice = Some(choice);
        self.start(edition)
    }

    /// Where the cart is.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The session, once the cart has started.
    pub fn session(&self) -> Option<&Session> {
        self.session.as_ref()
    }

    /// The newest edition that plays or, before the cart has started, that could be read.
    pub fn edition(&self) -> Option<&Edition> {
        let playing = self.session.as_ref().map(|session| &*session.newest().edition);
        playing.or(self.latest.as_deref()).or(self.building.as_ref())
    }

    /// What to show.
    pub fn screen(&self) -> &Gfx {
        self.session.as_ref().map_or(&self.blank, Session::screen)
    }

    /// What has stopped the game, or keeps it from starting.
    pub fn fault(&self) -> Option<&Fault> {
        self.fault.as_ref()
    }

    /// Why the last save was not taken. The old code plays on.
    pub fn load_error(&self) -> Option<&Fault> {
        self.load_error.as_ref()
    }

    /// Whether cargo is building the cart.
    pub fn is_building(&self) -> bool {
        self.building.is_some()
    }

    /// The cart's files as last saved.
    pub fn files(&self) -> &Files {
        &self.files
    }

    /// The text of a fault's file: as last saved if it was refused, or else as it ran. Old code has none.
    pub fn source_text(&self, fault: &Fault) -> Option<String> {
        if fault.is_in_old_code() {
            return None;
        }
        let running = self.session.as_ref().filter(|_| self.load_error() != Some(fault));
        let files = running.map_or(&self.files, |session| &session.newest().edition.files);
        text::decode(&fault.file, files.get(&fault.file)?).ok()
    }

    /// What has happened since the last call.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        self.hear_from_keeper();
        self.notices.extend(self.data.take_messages().into_iter().map(Notice::Storage));
        std::mem::take(&mut self.notices)
    }

    /// Whether Esc should go to the cart, as on a page that it leaves.
    pub fn uses_escape(&self) -> bool {
        self.uses_escape
    }

    /// What the cart has asked the console to do since the last call.
    pub fn take_request(&mut self) -> Option<Request> {
        self.request.take()
    }

    /// The shaking that the cart has asked for since the last call, for each player.
    pub fn take_rumbles(&mut self) -> [Option<Rumble>; PLAYERS] {
        std::mem::take(&mut self.rumbles)
    }

    /// The lines printed since the last call.
    pub fn take_prints(&mut self) -> Vec<String> {
        std::mem::take(&mut self.prints)
    }

    /// A copy of what the cart's `_inspect` returns.
    pub fn inspect(&mut self) -> Result<Value, Fault> {
        self.change(Session::inspect)
    }

    /// Runs a line at the prompt, as part of history. Its results are printed.
    pub fn eval(&mut self, command: &str) -> Result<(), Fault> {
        if self.has_failed_locals() && self.change(|session| session.command_at_fault(command))? {
            return Ok(());
        }
        self.command(command)
    }

    /// The same, but the locals of a function that has failed hide no other name.
    pub fn command(&mut self, command: &str) -> Result<(), Fault> {
        self.change(|session| session.command(command))?;
        self.repeat_frame();
        Ok(())
    }

    /// Tells the cart the player's language, hints and settings. The game fills in `pictures`.
    pub fn set_player(&mut self, player: Player) {
        let player = Player { pictures: self.photos.names(), ..player };
        if player != self.options.player {
            self.options.player = player.clone();
            if self.session.is_some()
                && let Err(fault) = self.change(|s| s.apply(Event::Player(Arc::new(player))))
            {
                self.refuse(fault);
            }
        }
    }

    /// Adds a file to the player's pictures. Pass its name on in [`InputFrame::dropped_picture`].
    pub fn import_picture(&mut self, path: &Path) -> Result<String, String> {
        let name = self.photos.import(&*self.source.platform.store, path)?;
        self.set_player(self.options.player.clone());
        Ok(name)
    }

    /// The session so far, once the cart has started.
    pub fn replay(&self) -> Option<Replay> {
        let session = self.session.as_ref()?;
        let edition = &session.newest().edition;
        let code = self.kind_of(edition).recorded_code(edition, &self.reads);
        let mut replay =
            session.replay(code, |path| is_recorded(path) && self.reads.contains(path));
        replay.pictures = self.photos.record(session.loaded_pictures());
        Some(replay)
    }

    /// The id under which the player's controls for this cart are kept. It outlasts a renaming.
    pub fn controls_id(&self) -> &str {
        self.data.claim.as_ref().map_or(&self.data.id, |claim| &claim.owner.first_id)
    }

    /// Waits until the player's data is on the disk. What could not be written becomes a notice.
    pub fn close(&mut self) {
        if let Some(claim) = &mut self.data.claim {
            claim.refresh(&self.source, &self.files);
        }
        self.keep_now();
        if let Some(keeper) = &mut self.keeper {
            keeper.close();
        }
        self.data.close();
    }

    /// Replaces the session with a new one, or changes nothing.
    fn start(&mut self, edition: Arc<Edition>) -> Result<(), Fault> {
        self.open_data(&edition.manifest, &edition.files);
        let choice = match &self.choice {
            Some(choice) => choice.clone(),
            None => self.options.choice(&edition, &self.data.remembered).map_err(Fault::new)?,
        };
        let clocks = self.source.platform.clocks;
        let daily = self.options.daily.map(|day| day.number(clocks.date));
        let setup = Setup {
            seed: daily.map_or_else(|| self.options.next_seed(clocks.date), u64::from),
            daily,
            choice: choice.clone(),
            save: self.data.save.clone(),
            scores: self.data.scores.clone(),
            player: Arc::new(self.options.player.clone()),
        };
        let program = self.kind_of(&edition).program(clocks.processor);
        let session = match Session::start(program, edition, setup, clocks.elapsed) {
            Ok(session) => session,
            Err(failed) => {
                self.prints.extend(failed.prints);
                return Err(failed.fault);
            }
        };
        if self.choice.is_none() {
            let book = session.machine().rules.book();
            self.notices.extend(Notice::remembered(book, &choice, &self.data.remembered.choice));
        }
        self.replace_session(session, None);
        self.choice = Some(choice);
        self.fault = None;
        self.collect();
        Ok(())
    }

    fn has_failed_locals(&self) -> bool {
        self.fault.as_ref().is_some_and(|fault| !fault.locals.is_empty())
    }

    fn kind_of(&self, edition: &Edition) -> &'static dyn CartKind {
        self.source.platform.kind_of(&edition.files)
    }

    fn open_data(&mut self, manifest: &Manifest, files: &Files) {
        if self.data.id != manifest.id {
            self.data = CartData::open(&self.options.home, &self.source, manifest, files);
            if self.data.claim.as_ref().is_some_and(|claim| claim.was_copied) {
                self.notices.push(Notice::DataCopied(manifest.id.clone()));
            }
            self.unnamed.clear();
        }
    }

    /// Runs a frame of some kind. A fault stops the game.
    fn advance<T>(&mut self, run: impl FnOnce(&mut Session) -> Result<T, Fault>) -> Option<T> {
        if self.fault.is_some() || self.session.is_none() {
            return None;
        }
        self.change(run).map_err(|fault| self.stop(fault)).ok()
    }

    /// Does something to the session, and takes in what came of it.
    fn change<T>(
        &mut self,
        run: impl FnOnce(&mut Session) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let result = run(self.session_mut()?);
        self.collect();
        result
    }

    fn collect(&mut self) {
        let Some(session) = &mut self.session else { return };
        // A held rewind tries again in every frame, and one notice is enough.
        if let Some(frame) = session.take_drift()
            && self.drift_told_at.replace(session.head()) != Some(session.head())
        {
            self.notices.push(Notice::NotDeterministic(frame));
        }
        let output = session.take_output();
        self.uses_escape |= output.uses_escape;
        self.request = output.request.or(self.request.take());
        for (waiting, new) in self.rumbles.iter_mut().zip(output.rumbles) {
            *waiting = new.or(*waiting);
        }
        self.prints.extend(output.prints);
        let saves = output.saves.into_iter().map(|(key, value)| Change::Save(key, value));
        let records = output.records.into_iter().map(|(key, record)| Change::Record(key, record));
        self.data.change(saves.chain(records));
        for (contest, score) in output.scores {
            self.keep_score(contest, score);
        }
        for medal in output.medals {
            self.keep_medal(medal);
        }
        for title in output.withheld_medals {
            self.explain_withheld_medal(title);
        }
        self.remember_rules();
        self.keep(false);
    }

    fn stop(&mut self, fault: Fault) {
        self.is_stale_at_fault = self.stale().is_ok_and(|stale| !stale.is_empty());
        self.notices.push(Notice::Stopped(fault.clone()));
        self.fault = Some(fault);
    }

    /// Reports files that do not load.
    fn refuse(&mut self, fault: Fault) {
        if self.session.is_none() {
            return self.stop(fault);
        }
        self.notices.push(Notice::Refused(fault.clone()));
        self.load_error = Some(fault);
    }
}
