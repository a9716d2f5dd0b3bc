//! From saved files to the running game: read, build if need be, then reload or start.

use std::sync::Arc;

use cartwheel_core::{Edition, Fault, Files, Reloaded};
use cartwheel_formats::paths::affects_play;

use super::notice::book_changes;
use super::{Game, Mode, Notice};

impl Game {
    /// Takes in saved files and finished builds, and says whether the game changed. It never
    /// blocks on either. Call it before every frame, and while play is frozen.
    pub fn poll(&mut self) -> bool {
        let mut has_changed = false;
        if let Some(version) = self.watcher.as_mut().and_then(|watcher| watcher.newest()) {
            has_changed = self.take_version(version) == Ok(true);
        }
        match self.finish_build(false) {
            Ok(is_built) => has_changed |= is_built,
            Err(fault) => self.refuse(fault),
        }
        self.advance_opening();
        self.keep(false);
        has_changed
    }

    /// Reloads as if a file had been saved with these bytes. The disk is not touched.
    pub fn edit(&mut self, path: &str, bytes: &[u8]) -> Result<(), Fault> {
        let path = Files::normalise(path).map_err(Fault::new)?;
        self.take_version(Ok(self.files.with(&path, bytes))).map(drop)
    }

    /// Whether a build has been refused for want of consent since the last call.
    pub fn take_consent_request(&mut self) -> bool {
        std::mem::take(&mut self.awaits_consent)
    }

    /// Builds the files as last saved, and lets every later save be built too.
    pub fn allow_building(&mut self) {
        self.source.may_build = true;
        self.load_error = None;
        self.fault.take_if(|_| self.session.is_none());
        let _ = self.take_version(Ok(self.files.clone()));
    }

    fn take_version(&mut self, version: Result<Files, Fault>) -> Result<bool, Fault> {
        let edition = version.and_then(|files| self.read(files));
        self.take_edition(edition)
    }

    /// Notes the files as last saved, and reads all but their code.
    pub(super) fn read(&mut self, files: Files) -> Result<Edition, Fault> {
        self.files = files.clone();
        let kind = self.source.platform.kind_of(&files);
        if kind.name() != self.kind.name() {
            self.kind = kind;
            self.compiler = self.source.compiler(&files);
        }
        if let Some(compiler) = &mut self.compiler {
            compiler.note_save(&files);
        }
        let edition = self.source.edition(files.noting_reads(&self.reads), self.photos.clone())?;
        Ok(Edition { modules: edition.modules.noting_reads(&self.reads), ..edition })
    }

    /// Says whether the game changed. A fault is reported as well as returned.
    pub(super) fn take_edition(&mut self, edition: Result<Edition, Fault>) -> Result<bool, Fault> {
        let was_building = self.building.take().is_some();
        self.awaits_consent = false;
        let taken = edition.and_then(|edition| self.build_and_install(edition, was_building));
        taken.inspect_err(|fault| self.refuse(fault.clone()))
    }

    fn build_and_install(
        &mut self,
        mut edition: Edition,
        was_building: bool,
    ) -> Result<bool, Fault> {
        if let Some(compiler) = &self.compiler {
            edition.build = compiler.ready(&edition.files);
            if edition.build.is_none() {
                let sources = compiler.sources(&edition.files);
                if let Some((_, fault)) =
                    self.failed_build.clone().filter(|(failed, _)| *failed == sources)
                    && self.install_without_code(&edition.files)?
                {
                    self.load_error = Some(fault);
                    return Ok(true);
                }
                return self.begin_build(edition, was_building);
            }
        }
        self.install(edition)
    }

    fn begin_build(&mut self, edition: Edition, again: bool) -> Result<bool, Fault> {
        if self.options.mode == Mode::Preview {
            return Err(Fault::in_file("Cargo.toml", "the cart has not been built"));
        }
        self.awaits_consent = !self.source.may_build;
        self.source.check_consent()?;
        self.building = Some(edition);
        let wait = self.options.mode == Mode::Scripted;
        if !again && !wait {
            self.notices.push(Notice::Building);
        }
        self.finish_build(wait)
    }

    fn finish_build(&mut self, wait: bool) -> Result<bool, Fault> {
        let (Some(edition), Some(compiler)) = (&self.building, &mut self.compiler) else {
            return Ok(false);
        };
        let build = compiler.build(&edition.files, wait);
        self.notices.extend(compiler.take_warnings().into_iter().map(Notice::Warning));
        let Some(build) = build else { return Ok(false) };
        let edition = edition.clone();
        self.building = None;
        self.failed_build =
            build.clone().err().map(|fault| (compiler.sources(&edition.files), fault));
        if build.is_err() {
            // The compiler's errors are the ones to show.
            let _ = self.install_without_code(&edition.files);
        }
        self.install(Edition { build: Some(build?), ..edition })
    }

    /// Takes all of some files but their code, which does not compile, and says whether any was new.
    fn install_without_code(&mut self, files: &Files) -> Result<bool, Fault> {
        let (Some(session), Some(compiler)) = (&self.session, &self.compiler) else {
            return Ok(false);
        };
        let playing = session.newest().edition.clone();
        let broken = compiler.sources(files);
        let files = files
            .only(|path| broken.peek(path).is_none())
            .with_all(&compiler.sources(&playing.files));
        if !files.changed_since(&playing.files).iter().any(|path| affects_play(path)) {
            return Ok(false);
        }
        let edition = self.source.edition(files.noting_reads(&self.reads), self.photos.clone())?;
        self.install(Edition {
            build: playing.build.clone(),
            modules: playing.modules.clone(),
            ..edition
        })
    }

    fn install(&mut self, edition: Edition) -> Result<bool, Fault> {
        let edition = self.latest.insert(Arc::new(edition)).clone();
        if self.session.is_some() {
            return self.reload(&edition);
        }
        if self.pending.is_some() {
            self.fault = None;
            return Ok(false);
        }
        // A start that the player has had to wait for is worth a notice.
        let was_built = edition.build.is_some() && self.watcher.is_some();
        let is_late = self.fault.is_some() || was_built;
        self.start(edition)?;
        if is_late {
            self.notices.push(Notice::Started);
        }
        Ok(true)
    }

    /// Gives the game in progress another edition, and says whether that changed anything.
    pub(super) fn reload(&mut self, edition: &Arc<Edition>) -> Result<bool, Fault> {
        let Some(old) = self.session.as_ref().map(|session| session.newest().clone()) else {
            return Ok(false);
        };
        let edition = fitted(edition, &old.edition);
        let mut files = edition.files.changed_since(&old.edition.files);
        if edition.same_build(&old.edition) {
            files.retain(|path| affects_play(path));
            if files.is_empty() {
                if self.load_error.take().is_some() {
                    self.notices.push(Notice::Restored);
                }
                return Ok(false);
            }
        }
        if self.kind.name() != self.kind_of(&old.edition).name() {
            let message = "the cart is now in another language; restart (F5) to run it";
            return Err(Fault::in_file("Cargo.toml", message));
        }
        let reloaded = self.change(|session| session.edit(edition))?;
        self.repeat_frame();
        self.load_error = None;

        let now = self.session.as_ref().map_or(&old, |session| session.newest());
        let rules = Notice::about_rules(&old.rules, &now.rules);
        let Reloaded { mut changes, stale, warnings, .. } = reloaded;
        changes.extend(book_changes(old.rules.book(), now.rules.book()));
        if rules.is_empty() || files != ["rules.toml"] || !changes.is_empty() {
            self.notices.push(Notice::Reloaded { files, changes, stale });
        }
        self.notices.extend(warnings.into_iter().map(Notice::Warning));
        self.notices.extend(rules);
        Ok(true)
    }
}

/// An edition as a game that began with `playing` must have it. A log records only edits to the cart's
/// files, so a continued game keeps its SDK modules, and the name that a lone file had.
pub(super) fn fitted(edition: &Arc<Edition>, playing: &Edition) -> Arc<Edition> {
    if edition.modules == playing.modules && edition.main == playing.main {
        return edition.clone();
    }
    let mut files = edition.files.clone();
    if let Some(code) = edition.files.peek(&edition.main).filter(|_| edition.main != playing.main) {
        files = files.with(&playing.main, code.clone());
    }
    let main = playing.main.clone();
    Arc::new(Edition { files, main, modules: playing.modules.clone(), ..Edition::clone(edition) })
}
