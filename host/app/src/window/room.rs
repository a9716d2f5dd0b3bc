//! Makes room for the panel beside the picture, by widening the window while it is open.

use std::time::{Duration, Instant};

use cartwheel_sdk::gfx::{HEIGHT, WIDTH};
use cartwheel_shell::{Event, SIDE_WIDTH};

use super::desktop::Desktop;
use super::display::window_pixels;
use super::link::Link;

/// The picture may shrink to make room, but not below this scale.
const LEAST_SCALE: i32 = 2;
/// A window manager that has not widened the window by now never will, as a tiling one does not.
const PATIENCE: Duration = Duration::from_millis(700);

#[derive(Default)]
pub struct Room {
    /// The window's size when it was last looked at, and the widest that it can be made from there.
    size: (i32, i32),
    widest: i32,
    last_side_width: Option<i32>,
    /// What the shell was last told.
    has_room: bool,
    widened: Option<Widened>,
}

struct Widened {
    from: i32,
    to: i32,
    /// When it was asked for, until it has happened.
    asked_at: Option<Instant>,
}

impl Room {
    /// Whether the window has been asked to widen, and has yet to.
    pub fn is_growing(&self) -> bool {
        self.widened.as_ref().is_some_and(|widened| widened.asked_at.is_some())
    }

    /// Follows the window and the panel, and says whether the panel can be drawn now.
    pub fn update(
        &mut self,
        side_width: Option<i32>,
        fullscreen: bool,
        desktop: &dyn Desktop,
        link: &Link,
    ) -> bool {
        let has_side = side_width.is_some();
        let wide = WIDTH + side_width.unwrap_or(SIDE_WIDTH);
        let (width, height) = window_pixels();
        if self.size != (width, height) {
            self.size = (width, height);
            self.widest = desktop.room().map_or(i32::MAX, |(across, _)| across as i32).max(width);
        }
        let widest = if fullscreen { width } else { self.widest };
        let scale = (width / WIDTH).min(height / HEIGHT).max(1);
        let needed = wide * scale.min(LEAST_SCALE);

        let wanted = wide * scale.min(widest / wide);
        if has_side && side_width != self.last_side_width && wanted > width {
            desktop.resize(wanted as u32, height as u32);
            // One panel may follow another.
            let from = self.widened.take().filter(|it| it.to == width).map_or(width, |it| it.from);
            self.widened = Some(Widened { from, to: wanted, asked_at: Some(Instant::now()) });
        }
        self.last_side_width = side_width;
        if let Some(widened) = &mut self.widened {
            if width == widened.to {
                widened.asked_at = None;
            } else if widened.asked_at.take_if(|asked| asked.elapsed() > PATIENCE).is_some() {
                self.widest = width;
            }
        }
        // A size that the player has chosen since is left alone.
        if !has_side
            && !self.is_growing()
            && let Some(widened) = self.widened.take().filter(|it| it.to == width && !fullscreen)
        {
            desktop.resize(widened.from as u32, height as u32);
        }

        let has_room = needed <= if has_side && !self.is_growing() { width } else { widest };
        if std::mem::replace(&mut self.has_room, has_room) != has_room {
            link.send(Event::Room(has_room));
        }
        has_side && needed <= width
    }
}
