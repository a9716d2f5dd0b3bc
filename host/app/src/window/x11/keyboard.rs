//! The keyboard on X11. macroquad's events tell neither where a key is nor what the layout makes of it,
//! so these come from the server itself.

use std::collections::BTreeMap;

use cartwheel_shell::Event as ShellEvent;
use macroquad::miniquad::KeyMods;
use x11rb::protocol::Event;
use x11rb::protocol::xkb::{ConnectionExt, EventType, ID, MapPart, PerClientFlag};
use x11rb::protocol::xproto::{KeyButMask, KeyPressEvent};
use x11rb::rust_connection::RustConnection;

use super::compose::Composer;
use super::keymap::Keymap;
use crate::window::input::KeyboardEvent;

pub struct Keyboard {
    keymap: Keymap,
    /// The name that each held key went down under, since its modifier may be let go first.
    held: BTreeMap<u8, String>,
}

impl Keyboard {
    /// Reads the layout, and asks to hear of changes to it.
    pub fn new(server: &RustConnection) -> Option<Self> {
        let keymap = Keymap::read(server)?;
        let device = ID::USE_CORE_KBD.into();
        let events = EventType::NEW_KEYBOARD_NOTIFY | EventType::MAP_NOTIFY;
        let parts = MapPart::KEY_TYPES | MapPart::KEY_SYMS;
        server
            .xkb_select_events(device, 0u16.into(), events, parts, parts, &Default::default())
            .ok()?;
        // Otherwise a held key is reported as released before each repeat.
        let flag = PerClientFlag::DETECTABLE_AUTO_REPEAT;
        let none = Default::default();
        server.xkb_per_client_flags(device, flag, flag, none, none, none).ok()?.reply().ok()?;
        Some(Self { keymap, held: BTreeMap::new() })
    }

    /// The event that tells the shell what is printed on the keys.
    pub fn layout(&self) -> KeyboardEvent {
        KeyboardEvent::Plain(ShellEvent::Layout(self.keymap.legends()))
    }

    /// What one of the server's events means to the keyboard.
    pub fn handle(
        &mut self,
        event: &Event,
        server: &RustConnection,
        composer: &mut Composer,
    ) -> Vec<KeyboardEvent> {
        let plain = |event| vec![KeyboardEvent::Plain(event)];
        match event {
            Event::KeyPress(press) => self.press(press, composer),
            Event::KeyRelease(release) => match self.held.remove(&release.detail) {
                Some(key) => plain(ShellEvent::KeyUp(key)),
                None => Vec::new(),
            },
            Event::FocusIn(_) => plain(ShellEvent::Focus(true)),
            Event::FocusOut(_) => {
                self.held.clear();
                plain(ShellEvent::Focus(false))
            }
            Event::XkbMapNotify(_) | Event::XkbNewKeyboardNotify(_) => {
                if let Some(keymap) = Keymap::read(server) {
                    self.keymap = keymap;
                }
                vec![self.layout()]
            }
            _ => Vec::new(),
        }
    }

    fn press(&mut self, press: &KeyPressEvent, composer: &mut Composer) -> Vec<KeyboardEvent> {
        let code = press.detail;
        let state = u16::from(press.state);
        let mods = KeyMods {
            shift: press.state.contains(KeyButMask::SHIFT),
            ctrl: press.state.contains(KeyButMask::CONTROL),
            alt: press.state.contains(KeyButMask::MOD1),
            logo: press.state.contains(KeyButMask::MOD4),
        };
        let mut events = Vec::new();
        for character in composer.text(self.keymap.symbol(code, state)).chars() {
            events.push(KeyboardEvent::Typed(character, mods));
        }
        if let Some(name) = self.keymap.name(code, state) {
            let key = self.held.entry(code).or_insert(name).clone();
            let shortcut = self.keymap.ascii(code).unwrap_or_else(|| key.clone());
            events.push(KeyboardEvent::Pressed { key, shortcut, mods });
        }
        events
    }
}
