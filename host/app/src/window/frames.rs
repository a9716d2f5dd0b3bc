//! The window's own loop: it passes events on, and draws when there is a new picture.
//!
//! macroquad hands over events only once a frame, and every frame draws the whole window. So the
//! window sleeps while the picture is still, and the [`Desktop`] wakes it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use cartwheel_shell::{Event, View};
use macroquad::miniquad::window::{schedule_update, set_window_size};
use macroquad::prelude::{
    get_dropped_files, is_quit_requested, next_frame, prevent_quit, set_fullscreen,
};

use super::desktop::Desktop;
use super::display::{Display, window_size};
use super::input::Input;
use super::link::{Link, Message};
use super::room::Room;
use crate::stop;

/// How long a frame waits for a picture: a little more than the shell takes to make one.
const PICTURE_WAIT: Duration = Duration::from_millis(25);
/// The same where the desktop cannot cut the wait short when a key is pressed.
const SHORT_WAIT: Duration = Duration::from_millis(4);

/// Runs until the shell has finished. `view` is what the window was opened with.
pub async fn run(link: Link, desktop: Arc<Desktop>, mut view: View) {
    desktop.adopt_window(link.clone());
    let can_sleep = desktop.can_wake_window();
    if !can_sleep {
        // The shell has to finish first, since on macOS nothing runs once the window has closed.
        prevent_quit();
    }
    let mut input = Input::new(link.clone(), desktop.clone());
    let mut display = match Display::new() {
        Ok(display) => display,
        Err(cause) => return link.post(Message::Failed(cause)),
    };
    link.post(Message::Start);

    let mut room = Room::default();
    let mut has_side = false;
    let mut quit_at = None;
    loop {
        input.pass_on(display.placement());
        for path in get_dropped_files().into_iter().filter_map(|file| file.path) {
            link.send(Event::Dropped(path));
        }
        if is_quit_requested() {
            link.send(Event::Quit);
            quit_at.get_or_insert_with(Instant::now);
        }
        // A frame of linked code may never end.
        if quit_at.is_some_and(|asked| asked.elapsed() > stop::PATIENCE) {
            return;
        }

        let Some(delivery) = link.receive(if can_sleep { PICTURE_WAIT } else { SHORT_WAIT }) else {
            return;
        };
        if let Some((rgba, side)) = &delivery.pictures {
            display.upload(rgba, side.as_ref());
            has_side = side.is_some();
        }
        change_view(view, delivery.view, &desktop);
        view = delivery.view;
        let shows_side = room.update(has_side, view.fullscreen, &desktop, &link);
        let is_settled = display.draw(view.crt, shows_side) && !room.is_growing();

        if delivery.expects_more || !is_settled || !can_sleep {
            schedule_update();
        }
        next_frame().await;
    }
}

fn change_view(old: View, new: View, desktop: &Desktop) {
    if new.fullscreen != old.fullscreen && desktop.set_fullscreen(new.fullscreen).is_none() {
        set_fullscreen(new.fullscreen);
    }
    if new.scale != old.scale && !new.fullscreen {
        let (width, height) = window_size(new.scale, desktop.room());
        set_window_size(width, height);
    }
}
