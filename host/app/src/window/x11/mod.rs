//! Asks the X server, over a connection of our own, for what macroquad does not offer.

mod drops;
mod loss;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    Atom, AtomEnum, BUTTON_PRESS_EVENT, ButtonPressEvent, ChangeWindowAttributesAux,
    ClientMessageEvent, ConfigureWindowAux, ConnectionExt, EventMask, Window,
};
use x11rb::rust_connection::RustConnection;

use super::CLASS;
use super::layout::Layout;
use super::link::Link;
use drops::Drops;

/// The desktop that the window is on.
pub struct Desktop {
    server: RustConnection,
    root: Window,
    size: (u32, u32),
    window: OnceLock<Window>,
    layout_changed: AtomicBool,
}

impl Desktop {
    /// Connects, and starts noting new windows so that [`Desktop::adopt_window`] can find ours.
    pub fn connect() -> Result<Self, String> {
        let (server, screen) = RustConnection::connect(None).map_err(|error| error.to_string())?;
        let screen = server.setup().roots.get(screen).ok_or("the display has no such screen")?;
        let size = (screen.width_in_pixels.into(), screen.height_in_pixels.into());
        let desktop = Self {
            root: screen.root,
            size,
            server,
            window: OnceLock::new(),
            layout_changed: AtomicBool::new(false),
        };
        desktop.watch(desktop.root, EventMask::SUBSTRUCTURE_NOTIFY);
        Ok(desktop)
    }

    /// The largest window that fits: the screen, less a window manager's panels and title bar.
    pub fn room(&self) -> Option<(u32, u32)> {
        const TITLE_BAR: u32 = 32;
        let managed = || {
            let name = self.atom(b"_NET_WORKAREA")?;
            let kind = AtomEnum::CARDINAL;
            let area =
                self.server.get_property(false, self.root, name, kind, 2, 2).ok()?.reply().ok()?;
            let mut size = area.value32()?;
            Some((size.next()?, size.next()?.saturating_sub(TITLE_BAR)))
        };
        managed().or(Some(self.size))
    }

    /// Moves the window left, if at this width it would run off the screen.
    pub fn make_way(&self, width: i32) -> Option<()> {
        let window = *self.window.get()?;
        let corner =
            self.server.translate_coordinates(window, self.root, 0, 0).ok()?.reply().ok()?;
        let furthest = (self.size.0 as i32 - width).max(0);
        if i32::from(corner.dst_x) > furthest {
            let moved = ConfigureWindowAux::new().x(furthest);
            self.server.configure_window(window, &moved).ok()?.check().ok()?;
        }
        Some(())
    }

    /// Finds the window that macroquad has just made. Two consoles that start in the same
    /// instant cannot be told apart, and then both do without.
    pub fn adopt_window(self: &Arc<Self>, link: Link) {
        self.watch(self.root, EventMask::NO_EVENT);
        let mut ours = Vec::new();
        while let Ok(Some(event)) = self.server.poll_for_event() {
            if let Event::CreateNotify(made) = event
                && self.has_our_class(made.window).unwrap_or(false)
            {
                ours.push(made.window);
            }
        }
        if let [window] = ours[..] {
            self.window.get_or_init(|| window);
        }
        loss::intercept_exit(Arc::clone(self));
        let desktop = Arc::clone(self);
        std::thread::spawn(move || desktop.listen(&link));
    }

    /// Takes the events that macroquad passes over or sleeps through, for as long as the console runs.
    fn listen(&self, link: &Link) {
        let mut drops = self.window.get().and_then(|&window| {
            let keys = EventMask::KEY_PRESS | EventMask::KEY_RELEASE | EventMask::FOCUS_CHANGE;
            let shape = EventMask::EXPOSURE | EventMask::STRUCTURE_NOTIFY;
            self.watch(window, keys | shape | EventMask::LEAVE_WINDOW);
            Drops::accept(&self.server, window).ok()
        });
        let rouse = || {
            link.announce_input();
            self.wake_window();
        };
        // Something may have happened before the watch began.
        rouse();
        while let Ok(event) = self.server.wait_for_event() {
            match event {
                Event::DestroyNotify(gone) if self.window.get() == Some(&gone.window) => break,
                Event::MappingNotify(_) => self.layout_changed.store(true, Ordering::Relaxed),
                Event::ClientMessage(_) | Event::SelectionNotify(_) => {
                    let Some(drops) = &mut drops else { continue };
                    for path in drops.handle(&event).unwrap_or_default() {
                        link.send(cartwheel_shell::Event::Dropped(path));
                    }
                }
                Event::Error(_) => {}
                _ => rouse(),
            }
        }
        loss::end_console(self);
    }

    /// Whether [`Desktop::wake_window`] works, so that the window may sleep between pictures.
    pub fn can_wake_window(&self) -> bool {
        self.window.get().is_some()
    }

    /// Sends the window a sideways turn of the wheel, which it uses for nothing else. macroquad's own
    /// wake-up call does not interrupt its wait for X11 events. Even this can be slept through if it
    /// comes during a frame, so it is sent again until the window has looked in its mailbox.
    pub fn wake_window(&self) {
        const WHEEL_LEFT: u8 = 6;
        let Some(&window) = self.window.get() else { return };
        let event = ButtonPressEvent {
            response_type: BUTTON_PRESS_EVENT,
            detail: WHEEL_LEFT,
            event: window,
            ..Default::default()
        };
        // With an empty mask the event goes to the window's maker.
        let _ = self.server.send_event(false, window, EventMask::NO_EVENT, event);
        let _ = self.server.flush();
    }

    /// Asks the window manager to enter or leave full screen, or gives `None` if it cannot be
    /// asked. macroquad's way hides the window first, which takes the focus from the game.
    pub fn set_fullscreen(&self, on: bool) -> Option<()> {
        let request = [on.into(), self.atom(b"_NET_WM_STATE_FULLSCREEN")?, 0, 1, 0];
        let event =
            ClientMessageEvent::new(32, *self.window.get()?, self.atom(b"_NET_WM_STATE")?, request);
        let manager = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
        self.server.send_event(false, self.root, manager, event).ok()?.check().ok()
    }

    /// Whether the keyboard's layout has changed since this was last asked.
    pub fn layout_changed(&self) -> bool {
        self.layout_changed.swap(false, Ordering::Relaxed)
    }

    /// The keyboard's layout, unless the server numbers its keys in some way of its own.
    pub fn layout(&self) -> Option<Layout> {
        const ESCAPE: u8 = 9;
        const COUNT: u8 = 86;
        let mapping = self.server.get_keyboard_mapping(ESCAPE, COUNT).ok()?.reply().ok()?;
        let per_key = usize::from(mapping.keysyms_per_keycode).max(1);
        let keys: Vec<&[u32]> = mapping.keysyms.chunks(per_key).collect();
        let characters_of = |code: u8| -> Vec<char> {
            let symbols = keys.get(usize::from(code - ESCAPE)).copied().unwrap_or_default();
            // A dead key types nothing, but must keep its place in the list.
            let character = |&symbol| xkeysym::Keysym::new(symbol).key_char().unwrap_or('\0');
            symbols.iter().map(character).collect()
        };
        const SPACE: u8 = 65;
        (characters_of(SPACE).first() == Some(&' ')).then(|| Layout::new(characters_of))
    }

    /// Whether the key with this X11 code is held at this moment.
    pub fn is_held(&self, code: u8) -> bool {
        let held = self.server.query_keymap().ok().and_then(|cookie| cookie.reply().ok());
        held.is_some_and(|held| held.keys[usize::from(code / 8)] >> (code % 8) & 1 == 1)
    }

    fn atom(&self, name: &[u8]) -> Option<Atom> {
        Some(self.server.intern_atom(false, name).ok()?.reply().ok()?.atom)
    }

    fn watch(&self, window: Window, mask: EventMask) {
        let change = ChangeWindowAttributesAux::new().event_mask(mask);
        if let Ok(request) = self.server.change_window_attributes(window, &change) {
            let _ = request.check();
        }
    }

    fn has_our_class(&self, window: Window) -> Option<bool> {
        let request =
            self.server.get_property(false, window, AtomEnum::WM_CLASS, AtomEnum::STRING, 0, 16);
        let class = request.ok()?.reply().ok()?.value;
        Some(class.split(|&byte| byte == 0).next() == Some(CLASS.as_bytes()))
    }
}
