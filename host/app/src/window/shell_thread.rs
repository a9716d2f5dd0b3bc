//! The shell's thread: keeps the pace, feeds the speaker, reads the pads and hands over pictures.

use std::rc::Rc;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use cartwheel_core::Fault;
use cartwheel_core::common::lock;
use cartwheel_core::pad::MAX_PADS;
use cartwheel_native::{Pads, STACK_BYTES, Speaker, home_of_user};
use cartwheel_shell::{Event, FrontEnd, Language, Pacer, Shell, Start, View};

use super::link::{Link, Message};
use crate::capture::{FileRecorder, Recording};
use crate::failure::{CommandError, Done};
use crate::terminal::StandardStreams;
use crate::{shipped, stop, terminal};

/// How long pads that were already plugged in may take to be found.
const PAD_SEARCH: Duration = Duration::from_secs(1);

/// How often the shell looks for a signal while it waits for the window to open.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// The window as the shell's thread sees it. Dropping it closes the window, even in a panic.
struct Window {
    link: Link,
    wake: Box<dyn Fn() + Send>,
}

impl Drop for Window {
    fn drop(&mut self) {
        self.link.set_view(None);
        (self.wake)();
    }
}

/// The shell's thread.
pub struct ShellThread {
    link: Link,
    thread: JoinHandle<Done>,
}

impl ShellThread {
    /// Starts the shell, and returns once it has said what the window should look like.
    /// `wake` rouses a window that sleeps.
    pub fn spawn(
        start: Start,
        recording: Recording,
        wake: Box<dyn Fn() + Send>,
    ) -> Result<(Self, View), CommandError> {
        let (link, inbox) = Link::new();
        let window = Window { link: link.clone(), wake };
        let (ready, first_view) = mpsc::channel();
        let work = move || {
            let front_end = front_end(&start, recording)?;
            let mut shell = Shell::new(start, front_end)?;
            window.link.set_view(Some(shell.view()));
            let _ = ready.send(shell.view());
            let played = play(&mut shell, &inbox, &window);
            let is_written = stop::while_writing(|| {
                let is_written = shell.finish();
                drop(window);
                is_written
            });
            played.and(if is_written { Ok(()) } else { Err(CommandError::Reported) })
        };
        let thread = thread::Builder::new().name("shell".into()).stack_size(STACK_BYTES);
        let shell_thread = Self {
            link,
            thread: thread.spawn(work).map_err(|error| Fault::new(error.to_string()))?,
        };
        match first_view.recv() {
            Ok(view) => Ok((shell_thread, view)),
            Err(_) => Err(shell_thread.finish().err().unwrap_or(CommandError::Reported)),
        }
    }

    pub fn link(&self) -> Link {
        self.link.clone()
    }

    /// Ends the shell, and waits until all that it has to save is saved.
    pub fn finish(self) -> Done {
        self.link.send(Event::Quit);
        // Linked code cannot be stopped, so a frame of it that never ends is left behind.
        let began = Instant::now();
        while !self.thread.is_finished() {
            if stop::while_writing(|| began.elapsed() > stop::PATIENCE) && self.link.is_running() {
                return Err(Fault::new("the cart's frame never ended; its game is kept").into());
            }
            thread::sleep(Duration::from_millis(1));
        }
        self.thread.join().unwrap_or(Err(CommandError::Reported))
    }
}

fn front_end(start: &Start, recording: Recording) -> Result<FrontEnd, Fault> {
    let home = home_of_user();
    Ok(FrontEnd {
        catalog: shipped::catalog(&home),
        home,
        language: Language::of_locale(&sys_locale::get_locale().unwrap_or_default()),
        is_page: false,
        terminal: Rc::new(StandardStreams),
        recorder: Some(Box::new(FileRecorder::open(recording, start.cart())?)),
    })
}

fn play(shell: &mut Shell, inbox: &Receiver<Message>, window: &Window) -> Done {
    let mut devices = Devices::open();
    let mut pacer = Pacer::default();
    let mut began = None;
    // A full disk under standard output is no reason to end a game, so that is only told at the end.
    while !shell.is_finished() && stop::signal().is_none() && !terminal::is_pipe_closed() {
        let first = if began.is_none() { inbox.recv_timeout(SIGNAL_INTERVAL).ok() } else { None };
        for message in first.into_iter().chain(inbox.try_iter()) {
            match message {
                Message::Start => began = Some(Instant::now()),
                Message::Event(Event::Quit) => return Ok(()),
                Message::Event(event) => shell.send(event),
                Message::RefreshRate(rate) => pacer.follow_display(rate),
                Message::Failed(cause) => return Err(Fault::new(cause).into()),
            }
        }
        let Some(began) = began else { continue };
        devices.poll(shell, began.elapsed());
        for _ in 0..pacer.frames_on_waking(began.elapsed()) {
            if let (Some(samples), Some(speaker)) = (shell.tick(), &devices.speaker) {
                speaker.push(&samples);
            }
            window.link.set_wants_text(shell.wants_text());
            if window.link.publish(&shell.picture().rgba, shell.side(), shell.view()) {
                (window.wake)();
            }
        }
        thread::park_timeout(pacer.next_frame().saturating_sub(began.elapsed()));
    }
    Ok(())
}

/// The sound card and pads. The card opens in the background, so the first frame need not wait.
struct Devices {
    opening: Receiver<(Speaker, Option<String>)>,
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
        for event in self.pads.poll() {
            shell.send(Event::Pad(event));
        }
        for (pad, rumble) in shell.take_rumbles().into_iter().enumerate() {
            if let Some(rumble) = rumble {
                self.pads.rumble(pad, rumble);
            }
        }
        if let Ok((speaker, warning)) = self.opening.try_recv() {
            self.missing = Some(warning.into_iter().collect());
            self.speaker = Some(speaker);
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

/// The shell's thread, where any thread that has to end the console can reach it.
static RUNNING: Mutex<Option<ShellThread>> = Mutex::new(None);

/// Leaves the shell's thread for [`end_with`].
pub fn keep(thread: ShellThread) {
    *lock(&RUNNING) = Some(thread);
}

/// Gives the shell's thread to the first caller. Any other waits until `end` is over.
pub fn end_with<T>(end: impl FnOnce(ShellThread) -> T) -> Option<T> {
    let mut running = lock(&RUNNING);
    running.take().map(end)
}
