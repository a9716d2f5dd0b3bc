//! The shell's thread: keeps the pace, feeds the speaker, reads the pads and hands over pictures.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use cartwheel_core::Fault;
use cartwheel_devices::{MAX_PADS, Pads, Speaker};
use cartwheel_runtime::storage::Home;

use super::desktop::Desktop;
use crate::cli::{Done, Failure};
use crate::shell::{Event, Language, Pacer, STACK_BYTES, Shell, Start, View};
use crate::{stop, terminal};

/// How long pads that were already plugged in may take to be found.
const PAD_SEARCH: Duration = Duration::from_secs(1);

/// How often the shell looks for a signal while it waits for the window to open.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

enum Message {
    /// The window is up, so play may begin.
    Start,
    Event(Event),
    /// The window cannot show anything.
    Failed(String),
}

/// What waits for the window's thread.
#[derive(Default)]
struct Mailbox {
    rgba: Vec<u8>,
    /// Whether `rgba` has changed since the window took it.
    fresh: bool,
    /// `None` once the shell has finished.
    view: Option<View>,
}

/// The window's end of the shell's thread.
#[derive(Clone)]
pub struct Link {
    messages: Sender<Message>,
    mailbox: Arc<(Mutex<Mailbox>, Condvar)>,
}

impl Link {
    pub fn start(&self) {
        self.post(Message::Start);
    }

    pub fn send(&self, event: Event) {
        self.post(Message::Event(event));
    }

    pub fn fail(&self, cause: &str) {
        self.post(Message::Failed(cause.into()));
    }

    /// Whether the shell has yet to finish.
    #[cfg(target_os = "linux")]
    pub fn is_running(&self) -> bool {
        self.lock().view.is_some()
    }

    /// Gives `show` the newest picture, if one comes within `patience`. Returns what the window
    /// should look like, or `None` if it should close.
    pub fn receive(&self, patience: Duration, show: impl FnOnce(&[u8])) -> Option<View> {
        let waited = self.mailbox.1.wait_timeout_while(self.lock(), patience, |mail| !mail.fresh);
        let mut mail = waited.unwrap_or_else(PoisonError::into_inner).0;
        let picture = std::mem::take(&mut mail.fresh).then(|| mail.rgba.clone());
        let view = mail.view;
        // A call to the graphics driver may never return, and the shell needs the lock to finish.
        drop(mail);
        if let Some(rgba) = picture {
            show(&rgba);
        }
        view
    }

    /// Leaves a picture for the window, and says whether anything differs from the last time.
    fn publish(&self, rgba: &[u8], view: View) -> bool {
        let mut mail = self.lock();
        let changed = mail.rgba != rgba || mail.view != Some(view);
        if changed {
            rgba.clone_into(&mut mail.rgba);
            (mail.fresh, mail.view) = (true, Some(view));
            self.mailbox.1.notify_one();
        }
        changed
    }

    fn post(&self, message: Message) {
        // The shell may have finished, and then nothing matters to it.
        let _ = self.messages.send(message);
    }

    fn lock(&self) -> MutexGuard<'_, Mailbox> {
        self.mailbox.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The window as the shell's thread sees it. Dropping it closes the window, even in a panic.
struct Window {
    link: Link,
    desktop: Arc<Desktop>,
}

impl Drop for Window {
    fn drop(&mut self) {
        self.link.lock().view = None;
        self.desktop.wake_window();
    }
}

/// The shell's thread.
pub struct Worker {
    link: Link,
    thread: JoinHandle<Done>,
}

impl Worker {
    /// Starts the shell, and returns once it has said what the window should look like.
    pub fn spawn(start: Start, desktop: Arc<Desktop>) -> Result<(Self, View), Failure> {
        let (messages, inbox) = mpsc::channel();
        let link = Link { messages, mailbox: Arc::default() };
        let window = Window { link: link.clone(), desktop };
        let (ready, first_view) = mpsc::channel();
        let work = move || {
            let home = Home::of_user();
            let catalog = crate::shipped::catalog(&home);
            let mut shell = Shell::new(start, home, catalog, Language::of_system())?;
            window.link.lock().view = Some(shell.view());
            let _ = ready.send(shell.view());
            let played = play(&mut shell, &inbox, &window);
            played.and(stop::while_writing(|| shell.finish()))
        };
        let thread = thread::Builder::new().name("shell".into()).stack_size(STACK_BYTES);
        let worker = Self {
            link,
            thread: thread.spawn(work).map_err(|error| Fault::new(error.to_string()))?,
        };
        match first_view.recv() {
            Ok(view) => Ok((worker, view)),
            Err(_) => Err(worker.finish().err().unwrap_or(Failure::Reported)),
        }
    }

    pub fn link(&self) -> Link {
        self.link.clone()
    }

    /// Ends the shell, and waits until all that it has to save is saved.
    pub fn finish(self) -> Done {
        self.link.send(Event::Quit);
        self.thread.join().unwrap_or(Err(Failure::Reported))
    }
}

fn play(shell: &mut Shell, inbox: &Receiver<Message>, window: &Window) -> Done {
    let mut devices = Devices::open();
    let (mut pacer, mut began) = (Pacer::default(), None);
    // A full disk under standard output is no reason to end a game, so that is only told at the end.
    while !shell.is_finished() && stop::signal().is_none() && !terminal::is_pipe_closed() {
        let first = if began.is_none() { inbox.recv_timeout(SIGNAL_INTERVAL).ok() } else { None };
        for message in first.into_iter().chain(inbox.try_iter()) {
            match message {
                Message::Start => began = Some(Instant::now()),
                Message::Event(Event::Quit) => return Ok(()),
                Message::Event(event) => shell.send(event),
                Message::Failed(cause) => return Err(Fault::new(cause).into()),
            }
        }
        let Some(began) = began else { continue };
        devices.poll(shell, began.elapsed());
        for _ in 0..pacer.frames_due(began.elapsed()) {
            if let (Some(samples), Some(speaker)) = (shell.tick(), &devices.speaker) {
                speaker.push(&samples);
            }
            if window.link.publish(&shell.picture().rgba, shell.view()) {
                window.desktop.wake_window();
            }
        }
        thread::sleep(pacer.next_frame().saturating_sub(began.elapsed()));
    }
    Ok(())
}

/// The sound card and pads. The card opens in the background, so the first frame need not wait.
struct Devices {
    opening: Receiver<Result<Speaker, String>>,
    speaker: Option<Speaker>,
    pads: Pads,
    /// What is missing, from when the card has answered until that has been said.
    missing: Option<Vec<String>>,
}

impl Devices {
    fn open() -> Self {
        let (opened, opening) = mpsc::channel();
        thread::spawn(move || drop(opened.send(Speaker::open())));
        Self { opening, speaker: None, pads: Pads::new(), missing: None }
    }

    fn poll(&mut self, shell: &mut Shell, running_for: Duration) {
        self.pads.poll().into_iter().for_each(|event| shell.send(Event::Pad(event)));
        if let Ok(opened) = self.opening.try_recv() {
            self.missing = Some(opened.as_ref().err().cloned().into_iter().collect());
            self.speaker = opened.ok();
        }
        if let Some(mut missing) = self.missing.take_if(|_| running_for >= PAD_SEARCH) {
            if !(0..MAX_PADS).any(|pad| self.pads.is_connected(pad)) {
                missing.push("no pad (plug one in at any time)".into());
            }
            if !missing.is_empty() {
                terminal::say(missing.join("; "));
            }
        }
    }
}
