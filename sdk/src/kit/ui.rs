//! What every game's screens repeat: panels, button hints, score tables and confirming. Labels are
//! given in English and translated here.

use serde::{Deserialize, Serialize};

use crate::console::Score;
use crate::gfx::{Color, TextOptions};
use crate::{Button, Console};

/// The height of a row of text, in pixels.
pub const ROW: i32 = 12;
/// How many frames a result screen ignores input for: half a second.
pub const GUARD_FRAMES: u32 = 30;

const SCORE_ROWS: usize = 5;
const HINT_GAP: i32 = 8;

/// Colours for panels, hints and menus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    /// Text.
    pub text: Color,
    /// Text that matters less, and key caps.
    pub dim: Color,
    /// The chosen row's bar.
    pub accent: Color,
    /// Text on the accent.
    pub on_accent: Color,
    /// A panel's inside.
    pub fill: Color,
    /// A panel's edge.
    pub border: Color,
    /// Under a panel.
    pub shadow: Color,
    /// Around text, for busy backdrops.
    pub outline: Option<Color>,
}

impl Style {
    /// Yellow and white on dark blue.
    pub const DEFAULT: Self = Self {
        text: 3,
        dim: 27,
        accent: 14,
        on_accent: 24,
        fill: 24,
        border: 25,
        shadow: 0,
        outline: None,
    };
}

/// Tells a mouse that is in use from one at rest, which leaves a cursor alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Pointer(Option<(i32, i32)>);

impl Pointer {
    /// Where the mouse is, if it has moved since the last call or was clicked this frame.
    pub fn acted(&mut self, console: &Console) -> Option<(i32, i32)> {
        let now = console.input.mouse();
        let moved = self.0.replace(now).is_some_and(|before| before != now);
        (moved || console.input.pressed(Button::MouseLeft)).then_some(now)
    }
}

/// Whether anyone pressed `a` or Enter, whichever button the cart gave that key to.
pub fn confirmed(console: &Console) -> bool {
    console.input.anyone().pressed(Button::A) || console.input.key_pressed("enter")
}

/// Whether anyone pressed `b` or the right mouse button.
pub fn cancelled(console: &Console) -> bool {
    console.input.anyone().pressed(Button::B) || console.input.pressed(Button::MouseRight)
}

/// The same, or Esc: for a page that the player can leave. Esc does not pause while this is being asked.
pub fn went_back(console: &Console) -> bool {
    console.input.use_escape();
    cancelled(console) || console.input.key_pressed("escape")
}

/// Whether a result screen that is `age` frames old may take input yet.
pub fn ready(age: u32) -> bool {
    age > GUARD_FRAMES
}

/// A filled rectangle with its corners rounded off.
pub fn plate(Console { gfx, .. }: &Console, x: i32, y: i32, w: i32, h: i32, color: Color) {
    gfx.rect_fill(x + 1, y, w - 2, 1, color);
    gfx.rect_fill(x, y + 1, w, h - 2, color);
    gfx.rect_fill(x + 1, y + h - 1, w - 2, 1, color);
}

/// A bordered panel. Its shadow falls two pixels outside it.
pub fn panel(console: &Console, x: i32, y: i32, w: i32, h: i32, style: &Style) {
    plate(console, x + 2, y + 2, w, h, style.shadow);
    plate(console, x, y, w, h, style.border);
    plate(console, x + 1, y + 1, w - 2, h - 2, style.fill);
}

/// A key cap, one row high, from its left edge. Returns its width.
pub fn key(console: &Console, label: &str, x: i32, y: i32, style: &Style) -> i32 {
    let width = console.gfx.text_size(label).0 + 6;
    plate(console, x, y + 1, width, ROW, style.shadow);
    plate(console, x, y, width, ROW, style.dim);
    console.gfx.text(label, x + 3, y, style.fill);
    width
}

/// A row of hints centred on `x`, such as `&[("a", "Play"), ("pause", "Pause")]`. The name of a
/// button or console key shows what the player really has, if anything. Other text is shown as it is.
pub fn hints(console: &Console, hints: &[(&str, &str)], x: i32, y: i32, style: &Style) {
    let Console { gfx, input, sys, .. } = console;
    let label = |name| match name {
        "confirm" | "pause" | "rewind" | "rules" => input.console_label(name),
        _ => Some(Button::named(name).map_or_else(|| sys.translate(name), |b| input.label(b))),
    };
    let hints = hints.iter().filter_map(|&(key, does)| Some((label(key)?, sys.translate(does))));
    let hints: Vec<_> = hints.collect();
    let width = |text: &str| gfx.text_size(text).0;
    let total: i32 = hints.iter().map(|(key, does)| width(key) + width(does) + 9 + HINT_GAP).sum();
    let mut x = x - (total - HINT_GAP) / 2;
    for (label, does) in &hints {
        x += key(console, label, x, y, style) + 3;
        gfx.text_with(
            does,
            x,
            y,
            style.text,
            TextOptions { outline: style.outline, ..TextOptions::LEFT },
        );
        x += width(does) + HINT_GAP;
    }
}

/// A score table, five rows high, with the rank `highlight` on a bar. A marked score has a star,
/// and a name is cut to fit.
pub fn scores(
    console: &Console,
    entries: &[Score],
    (x, y, width): (i32, i32, i32),
    highlight: Option<usize>,
    style: &Style,
) {
    let gfx = console.gfx;
    for (rank, top) in (1..=SCORE_ROWS).zip((y..).step_by(ROW as usize)) {
        let mut color = style.text;
        let mut dim = style.dim;
        if highlight == Some(rank) {
            plate(console, x, top, width, ROW, style.accent);
            color = style.on_accent;
            dim = style.on_accent;
        }
        gfx.text_with(rank, x + 6, top, dim, TextOptions::CENTER);
        let Some(entry) = entries.get(rank - 1) else {
            gfx.text("- - -", x + 16, top, dim);
            continue;
        };
        let mut name = entry.name.clone();
        let room = width - 26 - gfx.text_size(entry.value).0;
        while gfx.text_size(&name).0 > room && name.pop().is_some() {}
        gfx.text(name, x + 16, top, color);
        gfx.text_with(entry.value, x + width - 8, top, color, TextOptions::RIGHT);
        if entry.marked {
            gfx.text("*", x + width - 7, top, dim);
        }
    }
}
