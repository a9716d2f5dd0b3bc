//! What the console draws over a game that no screen covers: why it is not simply running.

use cartwheel_core::{Fault, Session};
use cartwheel_sdk::gfx::{HEIGHT, WIDTH};

use super::Play;
use crate::picture::Picture;
use crate::ui::theme::*;
use crate::ui::{Area, Icon, LINE, Painter, Timebar, clock, draw_wheel, wrapped};
use crate::words::Language;

const BAR: Area = Area::new(2, HEIGHT - Timebar::HEIGHT - 2, WIDTH - 4, Timebar::HEIGHT);
/// The most lines of a load error's message that lie over the game.
const MESSAGE_LINES: usize = 5;

/// A session's history, and how far back in it the cursor is.
pub fn history_bar(session: &Session) -> (Timebar, String) {
    let bar = Timebar {
        frames: session.reach(),
        cursor: session.frame(),
        edits: session.edits().collect(),
    };
    let back = session.head().saturating_sub(session.frame());
    (bar, format!("{}{}", if back > 0 { "-" } else { "" }, clock(back)))
}

impl Play {
    /// Draws the game's own picture, or a card while it has none.
    pub fn draw_picture(&self, painter: &mut Painter, picture: &mut Picture, language: Language) {
        self.game.screen().write_rgba(&mut picture.rgba);
        if self.game.session().is_some() {
            return;
        }
        if let Some(kept) = self.game.offered_game().and_then(Picture::of_kept) {
            *picture = kept;
            return;
        }
        painter.fill(Area::SCREEN, PANEL);
        if self.game.is_building() {
            draw_wheel(painter, WIDTH / 2, 88, painter.time as f32 / 120.0);
            painter.centred(language.say("Building with cargo"), WIDTH / 2, 110, TEXT);
            painter.centred(
                language.say("The first build takes the longest."),
                WIDTH / 2,
                124,
                SOFT,
            );
        }
    }

    /// Draws the state of play, and gives the top of what it took at the bottom of the screen. A
    /// panel at the side tells of a freeze itself.
    pub fn draw_status(&self, painter: &mut Painter, language: Language, has_side: bool) -> i32 {
        let Some(session) = self.game.session() else { return HEIGHT };
        self.corner.draw(painter);
        self.draw_overlay(painter, language);
        let mut bottom = HEIGHT;
        let bar = match (self.rewinding, session.looped_frames()) {
            (Some(_), _) => Some((Icon::Rewind, history_bar(session))),
            (None, Some(frames)) => {
                let bar = Timebar {
                    frames: frames.start..=frames.end,
                    cursor: session.frame(),
                    edits: Vec::new(),
                };
                Some((Icon::Loop, (bar, language.say("F6 ends").into())))
            }
            (None, None) => None,
        };
        if let Some((icon, (bar, caption))) = bar {
            painter.plate(BAR, PANEL, EDGE);
            bar.draw(painter, BAR, icon, &caption);
            bottom = BAR.y;
        }
        if self.ready_in > 0 && self.focused {
            bottom = painter.chip(Icon::Play, language.say("Get ready"), bottom);
        } else if self.is_frozen() && !has_side {
            bottom = painter.chip(Icon::Pause, language.say("Press a button to play on"), bottom);
        }
        if self.game.is_building() {
            bottom = painter.chip(Icon::Gear, language.say("Building with cargo"), bottom);
        }
        self.tape.draw(painter, bottom)
    }

    /// Draws the debugging overlay, if it is on.
    pub fn draw_overlay(&self, painter: &mut Painter, language: Language) {
        if let Some(session) = self.game.session().filter(|_| self.overlay.shown) {
            self.overlay.draw(painter, session, &self.journal, language);
        }
    }

    /// Draws, over the top of the game, why the last save was not taken.
    pub fn draw_load_error(&self, painter: &mut Painter, language: Language) {
        let Some(fault) =
            self.game.fault().filter(|_| self.is_stopped()).or(self.game.load_error())
        else {
            return;
        };
        let note = match self.game.fault() {
            Some(_) => language.say("Stopped"),
            None => language.say("Not applied"),
        };
        draw_fault(painter, fault, self.game.source_text(fault).as_deref(), note);
    }
}

/// Draws a fault across the top of the screen. `source` is the text of its file.
pub fn draw_fault(painter: &mut Painter, fault: &Fault, source: Option<&str>, note: &str) {
    let message: String = fault.message.chars().take(400).collect();
    let height = wrapped(&message, BAR.width - 10).len().min(MESSAGE_LINES) as i32 * LINE;
    let source = fault.line.and_then(|line| {
        Some(source?.lines().nth((line as usize).checked_sub(1)?)?.trim().replace('\t', " "))
    });
    let source = source.filter(|line| !line.is_empty());
    let below = source.as_ref().map_or(0, |_| LINE + 1);
    let area = Area { y: 2, height: LINE + height + below + 5, ..BAR };
    painter.plate(area, BAD_PANEL, BAD_EDGE);
    painter.icon(Icon::Warning, area.x + 5, area.y + 5, ACCENT);
    let room = area.width - 26 - painter.right(note, area.right() - 5, area.y + 2, BAD);
    let place = fault.line.map_or(fault.file.clone(), |line| format!("{}:{line}", fault.file));
    painter.text_within(&place, area.x + 16, area.y + 2, room, ACCENT);
    painter.paragraph(
        &message,
        Area::new(area.x + 5, area.y + 2 + LINE, area.width - 10, height),
        TEXT,
    );
    if let Some(source) = source {
        let line = Area::new(area.x + 2, area.bottom() - LINE - 2, area.width - 4, LINE);
        painter.fill(line, INK);
        painter.text_within(&source, line.x + 3, line.y, line.width - 6, SOFT);
    }
}
