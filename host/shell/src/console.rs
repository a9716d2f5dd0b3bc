//! What every screen can reach: the settings, the game, and the ways to tell the player something.

use std::fmt::Display;
use std::rc::Rc;

use cartwheel_core::audio::{Pcm, SoundFrame};
use cartwheel_core::pad::MAX_PADS;
use cartwheel_core::rules::DEFAULT_PRESET;
use cartwheel_core::{Machine, Manifest, Offers, Player, Session};
use cartwheel_runtime::cart::Source;
use cartwheel_runtime::catalog::Catalog;
use cartwheel_runtime::game::{Game, Mode, Options};
use cartwheel_runtime::platform::Home;
use cartwheel_sdk::PLAYERS;

use crate::front_end::Terminal;
use crate::input::{Bindings, Control, Device, Labels, PadState};
use crate::play::Play;
use crate::settings::{Settings, SettingsFile};
use crate::ui::{Chime, Chimes, Notices, Tone};
use crate::words::{Language, as_name};

pub struct ConsoleState {
    pub home: Home,
    pub catalog: Catalog,
    pub terminal: Rc<dyn Terminal>,
    pub settings: Settings,
    file: SettingsFile,
    pub play: Option<Play>,
    /// False in an exported game, which has no other carts to offer.
    pub has_launcher: bool,
    pub is_page: bool,
    /// Whether the rules panel is beside the picture, and whether keys and pads go to it.
    pub is_docked: bool,
    pub panel_has_keys: bool,
    /// The query of a link that the page is to copy.
    pub link_request: Option<Vec<(&'static str, String)>>,
    pub notices: Notices,
    pub chimes: Chimes,
    pub labels: Labels,
    pub device: Device,
    /// Which pads are plugged in.
    pub pads: [bool; MAX_PADS],
    pub pad_state: PadState,
    pub has_touch_pad: bool,
    /// Which seats last played by pad, so that a cart's hints name its buttons.
    on_pad: [bool; PLAYERS + 1],
    /// Whether something that the bindings or the cart's hints depend on may have changed.
    pub player_outdated: bool,
}

impl ConsoleState {
    pub fn new(
        home: Home,
        catalog: Catalog,
        language: Language,
        terminal: Rc<dyn Terminal>,
    ) -> Self {
        let (file, settings, warning) = SettingsFile::open(&home, language);
        let mut console = Self {
            home,
            catalog,
            terminal,
            settings,
            file,
            play: None,
            has_launcher: true,
            is_page: false,
            is_docked: false,
            panel_has_keys: false,
            link_request: None,
            notices: Notices::default(),
            chimes: Chimes::new(),
            labels: Labels::default(),
            device: Device::default(),
            pads: Default::default(),
            pad_state: PadState::default(),
            has_touch_pad: false,
            on_pad: Default::default(),
            player_outdated: false,
        };
        if let Some(warning) = warning {
            console.warn(warning);
        }
        console
    }

    /// The console's English text in the player's language.
    pub fn say<'a>(&self, english: &'a str) -> &'a str {
        self.settings.language.say(english)
    }

    /// Like [`ConsoleState::say`], with each `{}` replaced by the next of `values`.
    pub fn fill(&self, english: &str, values: &[&dyn Display]) -> String {
        self.settings.language.fill(english, values)
    }

    /// The cart's English text in the player's language.
    pub fn translate<'a>(&'a self, text: &'a str) -> &'a str {
        let edition = self.game().and_then(Game::edition);
        edition.map_or(text, |edition| edition.translate(self.settings.language.code(), text))
    }

    /// The name of a mode, choice or preset, as the cart's own menus show it.
    pub fn name_of(&self, id: &str) -> String {
        as_name(id, self.translate(id))
    }

    pub fn preset_name(&self, preset: &str) -> String {
        match self.translate(preset) {
            DEFAULT_PRESET => self.say("Default").into(),
            _ => self.name_of(preset),
        }
    }

    /// Tells of a mishap, on the screen and in the terminal.
    pub fn warn(&mut self, message: String) {
        self.terminal.tell(&message);
        self.notices.show(Tone::Warning, message);
        self.chimes.play(Chime::Refuse);
    }

    /// The parts of the console that the player may use. An exported game chooses its own.
    pub fn offers(&self) -> Offers {
        if self.has_launcher {
            return Offers::ALL;
        }
        let edition = self.game().and_then(Game::edition);
        edition.map(|edition| edition.manifest.export).unwrap_or_default()
    }

    pub fn game(&self) -> Option<&Game> {
        self.play.as_ref().map(|play| &play.game)
    }

    pub fn game_mut(&mut self) -> Option<&mut Game> {
        self.play.as_mut().map(|play| &mut play.game)
    }

    pub fn session(&self) -> Option<&Session> {
        self.game()?.session()
    }

    /// The game's machine, with the newest rules and scores.
    pub fn machine(&self) -> Option<&Machine> {
        self.session().map(Session::newest)
    }

    /// Starts a game. The error is for a preset or rule in `options` that the cart does not allow.
    pub fn open_game(&mut self, mut cart: Source, options: Options) -> Result<(), String> {
        cart.may_build |= self.settings.trusts(&cart);
        // A cart may read its hints while it loads.
        let manifest = cart.read().and_then(|files| cart.manifest(&files)).unwrap_or_default();
        let player = self.player(&self.bindings_of(&manifest, &manifest.id, 1));
        let options = Options { mode: Mode::Live, home: self.home.clone(), player, ..options };
        self.play = Some(Play::new(Game::open(cart, options)?));
        self.player_outdated = true;
        Ok(())
    }

    /// The bindings of the game, or with none, those that all games start from.
    pub fn bindings(&self) -> Bindings {
        let players = self.session().map_or(1, |session| session.machine().players);
        match self.game().and_then(|game| Some((game.edition()?, game.controls_id()))) {
            Some((edition, id)) => self.bindings_of(&edition.manifest, id, players),
            None => self.bindings_of(&Manifest::default(), "", players),
        }
    }

    /// Notes what the player has just pressed.
    pub fn note_device(&mut self, control: &Control) {
        self.device = match control.device() {
            // A tap on the picture comes as a click, from a player who has no keys to be told of.
            Device::Mouse if self.has_touch_pad => Device::Pad,
            device => device,
        };
        let player = match (control, &self.play) {
            (Control::Pad(pad, _), _) => Some(pad + 1),
            (_, Some(play)) => play.bindings.button(control).map(|(_, player)| player),
            (_, None) => None,
        };
        match control {
            Control::Pad(pad, _) => self.pad_state.in_use = Some(*pad),
            Control::Key(_) => self.pad_state.in_use = None,
            Control::Mouse(_) => {}
        }
        // Seat 0 is whoever plays alone.
        let on_pad = self.device == Device::Pad;
        self.set_seat(0, on_pad);
        if let Some(player) = player {
            self.set_seat(player, on_pad);
        }
    }

    pub fn use_touch_pad(&mut self) {
        self.has_touch_pad = true;
        self.device = Device::Pad;
        self.set_seat(0, true);
    }

    pub fn set_pad(&mut self, pad: usize, plugged: bool) {
        if let Some(slot) = self.pads.get_mut(pad) {
            *slot = plugged;
        }
        self.set_seat(pad + 1, plugged);
        if !self.pads.contains(&true) && !self.has_touch_pad && self.device == Device::Pad {
            self.device = Device::Keyboard;
            self.set_seat(0, false);
        }
    }

    /// Runs the game for a sixtieth of a second. While it is `covered` it only takes edits.
    pub fn tick_game(&mut self, covered: bool) -> Option<SoundFrame> {
        let players = self.session().map(|session| session.machine().players);
        let edited = self.play.as_mut()?.game.poll();
        let regrouped = self.play.as_ref()?.bindings.is_for_several() != (players > Some(1));
        let mut changed = edited;
        if std::mem::take(&mut self.player_outdated) || edited || regrouped {
            let bindings = self.bindings();
            let player = self.player(&bindings);
            changed |=
                self.machine().is_some_and(|machine| machine.player.language != player.language);
            let play = self.play.as_mut()?;
            play.game.set_player(player);
            play.bindings = bindings;
        }
        let play = self.play.as_mut()?;
        play.held.sticks = self.pad_state.sticks(play.bindings.is_for_several());
        let sound = play.tick(covered, changed);
        self.relay_news();
        sound
    }

    /// Passes on the shaking that the game has asked for. It stops whenever the game does.
    pub fn tick_rumbles(&mut self, covered: bool) {
        let Some(play) = &mut self.play else {
            return self.pad_state.tick(Default::default(), false, false);
        };
        let is_running = play.is_live() && !covered;
        self.pad_state.tick(play.game.take_rumbles(), play.bindings.is_for_several(), is_running);
    }

    /// Passes on what the game has printed and has to tell.
    pub fn relay_news(&mut self) {
        if let Some(play) = &mut self.play {
            play.relay_news(
                self.settings.language,
                &mut self.notices,
                &mut self.chimes,
                &*self.terminal,
            );
        }
    }

    /// The game's sound and the console's own, at the player's volumes.
    pub fn mix(&mut self, game: Option<SoundFrame>) -> Option<Pcm> {
        let sound = self.chimes.add_to(game)?;
        let (music, effects) = self.settings.gains();
        Some(sound.mix(music, effects))
    }

    pub fn save_settings(&mut self) {
        if let Some(warning) = self.file.save(&self.settings) {
            self.warn(warning);
        }
    }

    /// Saves the settings for the last time, and mends their file if it has been damaged.
    pub fn close_settings(&mut self) {
        if let Some(warning) = self.file.close(&self.settings) {
            self.warn(warning);
        }
    }

    fn set_seat(&mut self, seat: usize, on_pad: bool) {
        if let Some(slot) = self.on_pad.get_mut(seat) {
            self.player_outdated |= std::mem::replace(slot, on_pad) != on_pad;
        }
    }

    fn bindings_of(&self, manifest: &Manifest, id: &str, players: usize) -> Bindings {
        let own = self.settings.cart_controls.get(id);
        let remaps: Vec<_> = [&self.settings.controls].into_iter().chain(own).collect();
        Bindings::new(manifest, players, &remaps)
    }

    fn player(&self, bindings: &Bindings) -> Player {
        let mut player = self.settings.player();
        player.labels = bindings.hints(&self.labels, self.on_pad);
        let keys = &mut player.console_keys;
        if self.on_pad[0] {
            let on_pad = [("confirm", "A"), ("pause", "Start"), ("rewind", "Select")];
            *keys = on_pad.map(|(name, button)| (name.into(), button.into())).into();
        }
        let offers = self.offers();
        keys.retain(|name, _| {
            (offers.rewind || name != "rewind") && (offers.rules || name != "rules")
        });
        player
    }
}
