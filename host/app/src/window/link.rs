//! What passes between the window's thread and the shell's.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

use cartwheel_core::common::lock;
use cartwheel_shell::{Event, Picture, View};

/// A message to the shell's thread.
pub enum Message {
    /// The window is up, so play may begin.
    Start,
    Event(Event),
    /// How many times a second the window's display is refreshed, if that is known.
    RefreshRate(Option<f64>),
    /// The window cannot show anything.
    Failed(String),
}

/// What waits for the window's thread.
#[derive(Default)]
struct Mailbox {
    rgba: Vec<u8>,
    side: Option<Picture>,
    /// Whether the picture or the view has changed since the window took them.
    is_fresh: bool,
    /// For how many frames in a row they have changed.
    changes_in_a_row: u32,
    /// Whether the desktop has sent the window an event that it may not have read yet.
    has_input: bool,
    wants_text: bool,
    /// `None` once the shell has finished.
    view: Option<View>,
}

/// What the window takes from the mailbox.
pub struct Delivery {
    /// The picture and the panel beside it, if either is new.
    pub pictures: Option<(Vec<u8>, Option<Picture>)>,
    pub view: View,
    /// Whether the window should look again at once, because more is on its way.
    pub expects_more: bool,
}

/// Either end of the link.
#[derive(Clone)]
pub struct Link {
    messages: Sender<Message>,
    mailbox: Arc<Mutex<Mailbox>>,
    arrival: Arc<Condvar>,
}

impl Link {
    /// A link, and where its messages arrive.
    pub fn new() -> (Self, Receiver<Message>) {
        let (messages, inbox) = mpsc::channel();
        (Self { messages, mailbox: Arc::default(), arrival: Arc::default() }, inbox)
    }

    pub fn post(&self, message: Message) {
        // The shell may have finished, and then nothing matters to it.
        let _ = self.messages.send(message);
    }

    pub fn send(&self, event: Event) {
        self.post(Message::Event(event));
    }

    /// Whether the shell has yet to finish.
    pub fn is_running(&self) -> bool {
        lock(&self.mailbox).view.is_some()
    }

    /// Ends the window's wait for a picture, so that it reads its events.
    #[cfg(target_os = "linux")]
    pub fn announce_input(&self) {
        lock(&self.mailbox).has_input = true;
        self.arrival.notify_one();
    }

    /// Says whether what is typed is taken as text. Otherwise the clipboard is never read.
    pub fn set_wants_text(&self, wants_text: bool) {
        lock(&self.mailbox).wants_text = wants_text;
    }

    pub fn wants_text(&self) -> bool {
        lock(&self.mailbox).wants_text
    }

    /// Says what the window should look like, or with `None` that it should close.
    pub fn set_view(&self, view: Option<View>) {
        lock(&self.mailbox).view = view;
    }

    /// Leaves a frame's picture for the window, and says whether the window has anything to do.
    pub fn publish(&self, rgba: &[u8], side: Option<&Picture>, view: View) -> bool {
        let mut mail = lock(&self.mailbox);
        if mail.rgba == rgba && mail.side.as_ref() == side && mail.view == Some(view) {
            mail.changes_in_a_row = 0;
        } else {
            rgba.clone_into(&mut mail.rgba);
            mail.side = side.cloned();
            mail.view = Some(view);
            mail.is_fresh = true;
            mail.changes_in_a_row = mail.changes_in_a_row.saturating_add(1);
            self.arrival.notify_one();
        }
        mail.is_fresh || mail.has_input
    }

    /// Waits up to `patience` for a picture or for input. `None` means that the window should close.
    pub fn receive(&self, patience: Duration) -> Option<Delivery> {
        let is_empty = |mail: &mut Mailbox| !mail.is_fresh && !mail.has_input;
        let waited = self.arrival.wait_timeout_while(lock(&self.mailbox), patience, is_empty);
        let (mut mail, _) = waited.unwrap_or_else(PoisonError::into_inner);
        // The picture is copied out. A call to the graphics driver may never return, and the shell
        // needs the lock to finish.
        let delivery = Delivery {
            pictures: mail.is_fresh.then(|| (mail.rgba.clone(), mail.side.clone())),
            view: mail.view?,
            expects_more: mail.has_input || mail.changes_in_a_row > 1,
        };
        mail.is_fresh = false;
        mail.has_input = false;
        Some(delivery)
    }
}
