//! Carries out what keys and screens ask of the console.

use cartwheel_core::Contest;
use cartwheel_formats::stored;
use cartwheel_runtime::cart::Source;
use cartwheel_runtime::game::{Day, Game, Options};

use crate::action::Action;
use crate::captures::Captures;
use crate::launcher::Launcher;
use crate::picture::Picture;
use crate::screens::*;
use crate::ui::Chime;
use crate::{Shell, Stage};

impl Shell {
    pub(super) fn follow(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Stay => {}
            Outcome::Close if self.screens.is_empty() => {
                self.console.chimes.play(Chime::Back);
                self.stop_watching();
            }
            Outcome::Close => {
                self.console.chimes.play(Chime::Back);
                self.close_down_to(self.screens.len().saturating_sub(1));
            }
            Outcome::Open(screen) => self.open(screen),
            Outcome::Do(action) => self.act(action),
            Outcome::Play(cart, opening) => {
                self.play(*cart, Options { opening, ..Options::default() })
            }
            Outcome::PlayDaily(cart) => {
                self.play(*cart, Options { daily: Some(Day::Today), ..Options::default() })
            }
            Outcome::Watch(viewer) => self.start_watching(viewer),
        }
    }

    pub(super) fn act(&mut self, action: Action) {
        if !action.is_among(self.console.offers()) {
            return;
        }
        let over_launcher = matches!(self.stage, Stage::Launcher(_));
        match action {
            Action::Pause => self.toggle(Menu::open(PausePage { over_launcher })),
            Action::Controls => self.toggle(Menu::open(ControlsPage::new(&self.console))),
            Action::Settings => self.toggle(Menu::open(SettingsPage)),
            Action::More => self.toggle(Menu::open(MorePage)),
            Action::Fullscreen => self.console.settings.fullscreen ^= true,
            Action::Screenshot => {
                let png = match self.stage.screen(&self.console) {
                    Some(screen) => Picture::of(screen).to_png(),
                    None => self.picture.to_png(),
                };
                Captures::save(&mut self.console, "png", &png);
            }
            Action::SaveGif if !over_launcher => self.captures.save_gif(&mut self.console),
            Action::Rewind => self.hold_rewind(true),
            Action::Slower => self.change_speed(-1),
            Action::Faster => self.change_speed(1),
            Action::Resume => self.close_down_to(0),
            Action::Restart => self.restart(),
            Action::EarlierGames => {
                if let Some(games) = self.console.game_mut().map(Game::earlier_games) {
                    self.open(Box::new(EarlierScreen::new(games)));
                }
            }
            Action::Launcher => {
                self.leave_stage();
                self.stage = Stage::Launcher(Box::new(Launcher::new(&self.console)));
            }
            Action::Workshop => self.toggle_workshop(),
            Action::OpenFile => self.wants_file = true,
            Action::BackUp => _ = self.back_up(),
            Action::Quit => self.finished = true,
            _ if self.console.session().is_some() => self.act_on_session(action),
            _ => {}
        }
    }

    fn change_speed(&mut self, steps: isize) {
        match (&mut self.stage, &mut self.console.play) {
            (Stage::Replay(viewer), _) => viewer.tape.shift(steps),
            (_, Some(play)) => play.tape.shift(steps),
            _ => {}
        }
    }

    fn restart(&mut self) {
        self.close_down_to(0);
        self.console.notices.clear();
        if let Stage::Replay(viewer) = &mut self.stage {
            return viewer.restart();
        }
        let Some(game) = self.console.game_mut() else { return };
        let ended = self.recorder.as_ref().and_then(|recorder| recorder.part_so_far(game));
        game.restart();
        // A cart that cannot start again plays on in the same session.
        let is_new = game.session().is_some_and(|session| session.head() == 0);
        if is_new && let (Some(recorder), Some(ended)) = (&mut self.recorder, ended) {
            recorder.add_part(game, &ended);
        }
    }

    fn act_on_session(&mut self, action: Action) {
        let Some(play) = &mut self.console.play else { return };
        match action {
            Action::Rules => self.toggle_rules(),
            Action::Prompt => self.toggle(Box::new(PromptScreen::new())),
            Action::Scores => {
                let Some(machine) = self.console.machine() else { return };
                let preset = machine.rules.choice().preset.clone();
                self.show_scores(&Contest { preset, day: machine.daily, ..Contest::default() });
            }
            Action::Medals => {
                if let Some(records) = Records::of_game(&self.console) {
                    self.toggle(Box::new(MedalsScreen::new(records)));
                }
            }
            Action::Daily(is_chosen) => {
                play.game.choose_daily(is_chosen);
                self.restart();
            }
            Action::Timeline => {
                if play.game.is_looping() {
                    play.game.stop_loop();
                }
                if self.place() == Place::Name {
                    self.close_down_to(0);
                }
                let timeline = TimelineScreen::new(&mut self.console);
                self.toggle(Box::new(timeline));
            }
            Action::Overlay => {
                play.overlay.shown ^= true;
                if self.place() == Place::More {
                    self.close_down_to(0);
                }
            }
            Action::Loop => {
                play.toggle_loop();
                self.close_down_to(0);
            }
            Action::Redo => {
                // A notice says how it went.
                let _ = play.game.redo();
                self.console.notices.make_room();
                self.close_down_to(0);
            }
            Action::SaveReplay => match play.game.replay().as_ref().map(stored::replay::encode) {
                Some(Ok(bytes)) => _ = Captures::save(&mut self.console, "replay", &bytes),
                Some(Err(why)) => self.console.warn(why),
                None => {}
            },
            _ => {}
        }
    }

    pub(super) fn show_scores(&mut self, contest: &Contest) {
        if let Some(records) = Records::of_game(&self.console) {
            self.toggle(Box::new(ScoresScreen::new(records, contest)));
        }
    }

    /// Starts or ends a held rewind. From the pause menu it opens the timeline.
    pub(super) fn hold_rewind(&mut self, held: bool) {
        if held && self.place() == Place::Pause {
            self.act(Action::Timeline);
        }
        let place = self.place();
        let rewinds =
            held && matches!(place, Place::Game | Place::Error | Place::Timeline | Place::Replay);
        match (&mut self.stage, &mut self.console.play) {
            (Stage::Replay(viewer), _) => viewer.rewinding = rewinds.then_some(0),
            (_, Some(play)) if play.game.session().is_some() => {
                play.rewinding = rewinds.then_some(0);
                if rewinds {
                    play.thaw();
                }
            }
            _ => {}
        }
    }

    pub(super) fn play(&mut self, cart: Source, options: Options) {
        let is_allowed = cart.may_build || self.console.settings.trusts(&cart);
        if !is_allowed && cart.needs_build(&cart.read().unwrap_or_default()) {
            return self.open(Box::new(ConsentScreen::before_play(cart)));
        }
        self.leave_stage();
        self.console.chimes.play(Chime::Insert);
        match self.console.open_game(cart, options) {
            Ok(()) => self.stage = Stage::Game,
            Err(message) => {
                self.console.warn(message);
                self.act(Action::Launcher);
            }
        }
        self.inbox.screen_changed(&mut self.console);
    }

    /// Closes every screen, and ends the game or replay.
    pub(super) fn leave_stage(&mut self) {
        self.stop_watching();
        self.close_down_to(0);
        self.dock = None;
        self.close_workshop();
        self.workshop = None;
        if let Some(recorder) = &mut self.recorder {
            // A window that closes before its first frame has failed to record anything.
            let failed = self.time == 0;
            if let Stage::Replay(viewer) = &self.stage {
                recorder.end_replay(viewer.screen(), failed || viewer.has_problems());
            } else if let Some(game) = self.console.game() {
                recorder.end_game(game, failed);
            }
        }
        self.captures.recent.clear();
        if let Some(game) = self.console.game_mut() {
            game.close();
        }
        self.console.relay_news();
        self.console.play = None;
    }

    pub(super) fn open(&mut self, screen: Box<dyn Screen>) {
        if screen.place().shades() {
            self.console.notices.make_room();
        }
        self.keep_game();
        self.screens.push(screen);
        self.inbox.screen_changed(&mut self.console);
    }

    /// Opens a screen, or closes the one of its kind that is open.
    fn toggle(&mut self, screen: Box<dyn Screen>) {
        match self.screens.iter().position(|open| open.place() == screen.place()) {
            Some(depth) => self.close_down_to(depth),
            None => self.open(screen),
        }
    }

    pub(super) fn close_down_to(&mut self, depth: usize) {
        for mut screen in self.screens.split_off(depth).into_iter().rev() {
            screen.closing(&mut self.console);
        }
        self.inbox.screen_changed(&mut self.console);
        if let Some(play) = self.console.play.as_mut().filter(|_| depth == 0) {
            play.thaw();
        }
    }
}
