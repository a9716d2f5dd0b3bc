//! The desktop on Linux. It asks the X server, over a connection of our own, for what macroquad does
//! not offer.

mod compose;
mod drops;
mod keyboard;
mod keymap;
mod loss;
mod relay;
mod screen;

use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use cartwheel_core::common::lock;
use macroquad::miniquad::window::{set_fullscreen, set_window_size};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    Atom, AtomEnum, BUTTON_PRESS_EVENT, ButtonPressEvent, ChangeWindowAttributesAux,
    ClientMessageEvent, ConfigureWindowAux, ConnectionExt, EventMask, Window,
};
use x11rb::rust_connection::RustConnection;

use super::CLASS;
use super::desktop::Desktop;
use super::input::KeyboardEvent;
use super::link::Link;
use compose::Composer;
use drops::Drops;
use keyboard::Keyboard;

/// How long a frame waits for a picture: a little more than the shell takes to make one.
const PICTURE_WAIT: Duration = Duration::from_millis(25);
/// The same when the window was not found, so that a key cannot cut the wait short.
const SHORT_WAIT: Duration = Duration::from_millis(4);

struct X11 {
    server: Arc<RustConnection>,
    root: Window,
    size: (u32, u32),
    window: OnceLock<Window>,
    /// `None` while the keyboard is left to macroquad.
    keyboard_events: Mutex<Option<Vec<KeyboardEvent>>>,
}

/// Connects, and starts noting new windows so that ours can be found among them.
pub fn connect() -> Result<Arc<dyn Desktop>, String> {
    let (server, screen) = RustConnection::connect(None).map_err(|error| error.to_string())?;
    let screen = server.setup().roots.get(screen).ok_or("the display has no such screen")?;
    let desktop = X11 {
        root: screen.root,
        size: (screen.width_in_pixels.into(), screen.height_in_pixels.into()),
        server: Arc::new(server),
        window: OnceLock::new(),
        keyboard_events: Mutex::default(),
    };
    desktop.watch(desktop.root, EventMask::SUBSTRUCTURE_NOTIFY);
    Ok(Arc::new(desktop))
}

impl Desktop for X11 {
    fn room(&self) -> Option<(u32, u32)> {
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

    fn adopt_window(self: Arc<Self>, link: Link) {
        let mut drops = None;
        let mut keyboard = None;
        if let Some(window) = self.find_window() {
            self.window.get_or_init(|| window);
            let keys = EventMask::KEY_PRESS | EventMask::KEY_RELEASE | EventMask::FOCUS_CHANGE;
            let shape = EventMask::EXPOSURE | EventMask::STRUCTURE_NOTIFY;
            keyboard = Keyboard::new(&self.server);
            self.watch(window, keys | shape | EventMask::LEAVE_WINDOW);
            drops = Drops::accept(self.server.clone(), window).ok();
        }
        *lock(&self.keyboard_events) = keyboard.as_ref().map(|keyboard| vec![keyboard.layout()]);
        loss::intercept_exit(self.clone());
        std::thread::spawn(move || self.listen(&link, keyboard, drops));
    }

    /// Sends the window a sideways turn of the wheel, which it uses for nothing else. macroquad's own
    /// wake-up call does not interrupt its wait for X11 events. Even this can be slept through if it
    /// comes during a frame, so it is sent again until the window has looked in its mailbox.
    fn wake_window(&self) {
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

    fn picture_wait(&self) -> Duration {
        if self.window.get().is_some() { PICTURE_WAIT } else { SHORT_WAIT }
    }

    fn keeps_drawing(&self, expects_picture: bool) -> bool {
        expects_picture || self.window.get().is_none()
    }

    fn resize(&self, width: u32, height: u32) {
        self.make_way(width as i32);
        set_window_size(width, height);
    }

    /// macroquad's way hides the window first, which takes the focus from the game.
    fn set_fullscreen(&self, on: bool) {
        let ask_manager = || {
            let request = [on.into(), self.atom(b"_NET_WM_STATE_FULLSCREEN")?, 0, 1, 0];
            let kind = self.atom(b"_NET_WM_STATE")?;
            let event = ClientMessageEvent::new(32, *self.window.get()?, kind, request);
            let manager = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
            self.server.send_event(false, self.root, manager, event).ok()?.check().ok()
        };
        if ask_manager().is_none() {
            set_fullscreen(on);
        }
    }

    fn refresh_rate(&self) -> Option<f64> {
        screen::refresh_rate(&self.server, self.root, *self.window.get()?)
    }

    fn take_keyboard_events(&self) -> Option<Vec<KeyboardEvent>> {
        lock(&self.keyboard_events).as_mut().map(std::mem::take)
    }
}

impl X11 {
    /// The window that macroquad has just made. Two consoles that start in the same instant cannot
    /// be told apart, and then both do without.
    fn find_window(&self) -> Option<Window> {
        self.watch(self.root, EventMask::NO_EVENT);
        let mut ours = Vec::new();
        while let Ok(Some(event)) = self.server.poll_for_event() {
            if let Event::CreateNotify(made) = event
                && self.has_our_class(made.window).unwrap_or(false)
            {
                ours.push(made.window);
            }
        }
        if let [window] = ours[..] { Some(window) } else { None }
    }

    /// Takes the events that macroquad passes over or sleeps through, for as long as the console runs.
    fn listen(&self, link: &Link, mut keyboard: Option<Keyboard>, mut drops: Option<Drops>) {
        let rouse = || {
            link.announce_input();
            self.wake_window();
        };
        let mut composer = Composer::default();
        // Something may have happened before the watch began.
        rouse();
        while let Ok(event) = self.server.wait_for_event() {
            match event {
                Event::DestroyNotify(gone) if self.window.get() == Some(&gone.window) => break,
                Event::ClientMessage(_) | Event::SelectionNotify(_) => {
                    let Some(drops) = &mut drops else { continue };
                    for path in drops.handle(&event).unwrap_or_default() {
                        link.send(cartwheel_shell::Event::Dropped(path));
                    }
                }
                Event::Error(_) => {}
                _ => {
                    if let Some(keyboard) = &mut keyboard {
                        let events = keyboard.handle(&event, &self.server, &mut composer);
                        lock(&self.keyboard_events).get_or_insert_default().extend(events);
                    }
                    rouse();
                }
            }
        }
        loss::end_console(self);
    }

    /// Moves the window left, if at this width it would run off the screen.
    fn make_way(&self, width: i32) -> Option<()> {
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
