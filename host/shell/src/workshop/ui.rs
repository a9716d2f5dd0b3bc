//! The workshop's controls. Each is one call, which draws it and says what the player did with it.

use std::fmt::Display;
use std::ops::RangeInclusive;

use cartwheel_sdk::gfx::{Color, HEIGHT, WIDTH};

use super::glyphs::{self, Glyph};
use super::pointer::{FrameInput, Pointer};
use crate::console::ConsoleState;
use crate::input::Nav;
use crate::picture::Picture;
use crate::ui::theme::*;
use crate::ui::{Area, LINE, Painter, shortened};
use crate::words::Language;

const HELP_LINE: Area = Area::new(0, HEIGHT - LINE, WIDTH, LINE);

/// One frame of the workshop.
pub struct Ui<'a> {
    pub painter: &'a mut Painter,
    /// What shows through wherever the painter's canvas is clear.
    under: &'a mut Picture,
    pub language: Language,
    pub pointer: Pointer,
    /// The pixel of the game that was clicked, if the editor is picking.
    pub picked: Option<(i32, i32)>,
    wheel: i32,
    shortcut: Option<String>,
    pub(super) keys: Vec<Nav>,
    /// While a dialog is open, the controls under it take no input.
    pub(super) is_blocked: bool,
    pub(super) has_dialog: bool,
    pub(super) takes_text: bool,
    help: String,
    /// What the control under the pointer does. It takes the place of the help.
    tip: Option<String>,
}

impl<'a> Ui<'a> {
    pub(super) fn new(
        painter: &'a mut Painter,
        under: &'a mut Picture,
        input: FrameInput,
        had_dialog: bool,
        console: &ConsoleState,
    ) -> Self {
        Self {
            painter,
            under,
            language: console.settings.language,
            pointer: input.pointer,
            picked: input.picked,
            wheel: input.wheel,
            shortcut: input.shortcut,
            keys: input.keys,
            is_blocked: had_dialog,
            has_dialog: false,
            takes_text: false,
            help: String::new(),
            tip: None,
        }
    }

    /// Draws the line of help. It says whether there was a dialog, and whether that takes text.
    pub(super) fn finish(self, warning: Option<String>) -> (bool, bool) {
        let (text, ink) = match (warning, self.tip) {
            (Some(warning), _) => (warning, BAD),
            (_, Some(tip)) => (tip, TEXT),
            _ => (self.help, SOFT),
        };
        self.painter.fill(HELP_LINE, INK);
        // A test looks for a control by its tip, and must not find this line instead.
        let written = std::mem::take(&mut self.painter.written);
        self.painter.text_within(&text, 3, HELP_LINE.y, WIDTH - 6, ink);
        self.painter.written.extend(written);
        (self.has_dialog, self.takes_text)
    }

    /// English text in the player's language.
    pub fn say(&self, english: &'static str) -> &'static str {
        self.language.say(english)
    }

    /// Like [`Ui::say`], with each `{}` replaced by the next of `values`.
    pub fn fill(&self, english: &str, values: &[&dyn Display]) -> String {
        self.language.fill(english, values)
    }

    /// Sets the line of help at the bottom.
    pub fn help(&mut self, text: impl Into<String>) {
        self.help = text.into();
    }

    /// Whether the pointer is over an area, and is not dragging something else.
    pub fn hovers(&self, area: Area) -> bool {
        let Pointer { at: (x, y), is_down, .. } = self.pointer;
        !self.is_blocked && area.holds(x, y) && (!is_down || self.began_in(area))
    }

    /// Whether a press that began in an area is still held, or has ended in this frame. The pointer
    /// may have left the area since.
    pub fn drags(&self, area: Area) -> bool {
        (self.pointer.is_down || self.pointer.released) && self.began_in(area)
    }

    /// Whether the button has just been let go in the area where it went down.
    pub fn clicked(&self, area: Area) -> bool {
        self.pointer.released && self.began_in(area) && self.hovers(area)
    }

    /// The wheel's notches, upwards positive, if the pointer is over an area.
    pub fn wheel(&self, area: Area) -> i32 {
        if self.hovers(area) { self.wheel } else { 0 }
    }

    /// Whether a key has just been pressed with Ctrl or Cmd. Every other key is the game's.
    pub fn shortcut(&self, key: &str) -> bool {
        !self.is_blocked && !self.pointer.is_down && self.shortcut.as_deref() == Some(key)
    }

    /// Says what an area is for, while the pointer is over it.
    pub fn tip(&mut self, area: Area, tip: &str) {
        self.painter
            .written
            .push((tip.into(), (area.x + area.width / 2, area.y + area.height / 2)));
        if self.hovers(area) {
            self.tip = Some(tip.into());
        }
    }

    pub fn button(&mut self, area: Area, label: &str, is_on: bool) -> bool {
        let ink = self.face(area, is_on, Some(SELECTED));
        let label = shortened(label, area.width - 4);
        self.painter.centred(&label, area.x + area.width / 2, text_top(area), ink);
        self.clicked(area)
    }

    /// A button that shows what is chosen, and is for opening a list.
    pub fn menu_button(&mut self, area: Area, chosen: &str) -> bool {
        let ink = self.face(area, false, Some(SELECTED));
        self.painter.text_within(chosen, area.x + 3, text_top(area), area.width - 13, ink);
        self.glyph(Area { x: area.right() - 10, width: 9, ..area }, glyphs::MORE, SOFT);
        self.clicked(area)
    }

    pub fn icon_button(&mut self, area: Area, glyph: Glyph, tip: &str, is_on: bool) -> bool {
        let ink = self.face(area, is_on, None);
        self.glyph(area, glyph, ink);
        self.tip(area, tip);
        self.clicked(area)
    }

    /// An icon button that has nothing to do just now.
    pub fn idle_icon(&mut self, area: Area, glyph: Glyph, tip: &str) {
        self.glyph(area, glyph, SLATE);
        self.tip(area, tip);
    }

    /// A bar with a label at its left and `shown` at its right. It says whether it changed the value.
    pub fn slider(
        &mut self,
        area: Area,
        (label, shown): (&str, &str),
        value: &mut f64,
        range: RangeInclusive<f64>,
    ) -> bool {
        let (least, most) = range.into_inner();
        let before = *value;
        if self.drags(area) {
            let share = f64::from(self.pointer.at.0 - area.x) / f64::from(area.width - 1);
            *value = least + share.clamp(0.0, 1.0) * (most - least);
        }
        let share = ((*value - least) / (most - least)).clamp(0.0, 1.0);
        let filled = (share * f64::from(area.width)) as i32;
        self.painter.fill(area, INK);
        self.painter.fill(Area { width: filled, ..area }, SELECTED);
        let edge = if self.hovers(area) || self.drags(area) { ACCENT } else { EDGE };
        self.painter.fill(Area::new(area.x, area.bottom() - 1, filled.max(2), 1), edge);
        self.painter.text(label, area.x + 3, text_top(area), TEXT);
        self.painter.right(shown, area.right() - 3, text_top(area), SOFT);
        *value != before
    }

    /// Scrolls a list of so many rows of [`LINE`] pixels, by the wheel or its bar, and draws the bar if
    /// it needs one. It gives the area that is left for the rows.
    pub fn scroll(&mut self, area: Area, first: &mut usize, count: usize) -> Area {
        let visible = (area.height / LINE) as usize;
        let last_first = count.saturating_sub(visible);
        let bar = Area { x: area.right() - 8, width: 8, ..area };
        *first = first.saturating_add_signed(-2 * self.wheel(area) as isize);
        if self.drags(bar) {
            let row = i64::from(self.pointer.at.1 - bar.y) * count as i64 / i64::from(bar.height);
            *first = (row - visible as i64 / 2).max(0) as usize;
        }
        *first = last_first.min(*first);
        if last_first == 0 {
            return area;
        }
        let height = (bar.height * visible as i32 / count as i32).max(8);
        let y = bar.y + ((bar.height - height) as usize * *first / last_first) as i32;
        self.painter.fill(bar, INK);
        self.painter.round(Area { y, height, ..bar }.inset(1), EDGE);
        Area { width: area.width - bar.width - 1, ..area }
    }

    /// Draws a glyph in the middle of an area.
    pub fn glyph(&mut self, area: Area, glyph: Glyph, ink: Color) {
        let top = area.y + (area.height - glyph.split_whitespace().count() as i32) / 2;
        for (y, row) in (top..).zip(glyph.split_whitespace()) {
            let left = area.x + (area.width - row.len() as i32) / 2;
            for (x, _) in (left..).zip(row.chars()).filter(|(_, mark)| *mark == '#') {
                self.painter.canvas.pixel(x, y, ink);
            }
        }
    }

    /// Fills an area in full colour. `rgb` gives 0xRRGGBB for each point, counted from the area's corner.
    pub fn paint(&mut self, area: Area, mut rgb: impl FnMut(i32, i32) -> u32) {
        self.painter.fill(area, CLEAR);
        let pixels = self.under.rgba.as_chunks_mut::<4>().0;
        for y in area.y.max(0)..area.bottom().min(HEIGHT) {
            for x in area.x.max(0)..area.right().min(WIDTH) {
                let color = rgb(x - area.x, y - area.y);
                pixels[(y * WIDTH + x) as usize] = (color << 8 | 0xff).to_be_bytes();
            }
        }
    }

    /// Darkens all that has been drawn so far.
    pub fn shade(&mut self) {
        self.painter.shade_all(self.under);
    }

    fn began_in(&self, area: Area) -> bool {
        !self.is_blocked && area.holds(self.pointer.start.0, self.pointer.start.1)
    }

    /// Draws a button's face, and gives the colour for what is on it.
    fn face(&mut self, area: Area, is_on: bool, resting: Option<Color>) -> Color {
        let lit = self.hovers(area).then_some(if resting.is_some() { EDGE } else { SELECTED });
        if let Some(color) = if is_on { Some(ACCENT) } else { lit.or(resting) } {
            self.painter.round(area, color);
        }
        if is_on { PANEL } else { TEXT }
    }
}

/// Where a line of text starts, to lie in the middle of an area.
fn text_top(area: Area) -> i32 {
    area.y + (area.height - LINE + 1) / 2
}
