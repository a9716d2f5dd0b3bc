//! The window's own loop: it passes events on, and draws when there is a new picture.
//!
//! macroquad hands over events only once a frame, and every frame draws the whole window. So the
//! window sleeps while the picture is still, and the [`Desktop`] wakes it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use cartwheel_shell::View;
use macroquad::miniquad::window::schedule_update;
use macroquad::prelude::next_frame;

use super::desktop::Desktop;
use super::display::{Display, window_size};
use super::input::Input;
use super::link::{Link, Message};
use super::room::Room;

/// How often the display's rate is asked for, since the window may be moved to another.
const RATE_INTERVAL: Duration = Duration::from_secs(2);

/// Runs until the shell has finished. `view` is what the window was opened with.
pub async fn run(link: Link, desktop: Arc<dyn Desktop>, mut view: View) {
    desktop.clone().adopt_window(link.clone());
    let mut input = Input::new(link.clone(), desktop.clone());
    let mut display = match Display::new() {
        Ok(display) => display,
        Err(cause) => return link.post(Message::Failed(cause)),
    };
    link.post(Message::Start);

    let mut room = Room::default();
    let mut side_width = None;
    let mut next_rate_check = Instant::now();
    loop {
        input.pass_on(display.placement());
        if Instant::now() >= next_rate_check {
            link.post(Message::RefreshRate(desktop.refresh_rate()));
            next_rate_check = Instant::now() + RATE_INTERVAL;
        }

        let Some(delivery) = link.receive(desktop.picture_wait()) else { return };
        if let Some((rgba, side)) = &delivery.pictures {
            display.upload(rgba, side.as_ref());
            side_width = side.as_ref().map(|side| side.width);
        }
        change_view(view, delivery.view, &*desktop);
        view = delivery.view;
        let shows_side = room.update(side_width, view.fullscreen, &*desktop, &link);
        let is_settled = display.draw(view.crt, shows_side) && !room.is_growing();

        if !is_settled || desktop.keeps_drawing(delivery.expects_more) {
            schedule_update();
        }
        next_frame().await;
    }
}

fn change_view(old: View, new: View, desktop: &dyn Desktop) {
    if new.fullscreen != old.fullscreen {
        desktop.set_fullscreen(new.fullscreen);
    }
    if new.scale != old.scale && !new.fullscreen {
        let (width, height) = window_size(new.scale, desktop.density(), desktop.room());
        desktop.resize(width, height);
    }
}
