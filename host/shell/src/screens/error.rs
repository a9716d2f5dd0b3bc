//! The error screen: what went wrong, the source around it, the locals there and the calls that led there.

use cartwheel_core::Fault;
use cartwheel_runtime::game::Game;
use cartwheel_sdk::gfx::Color;

use super::{Outcome, Place, Screen};
use crate::action::Action;
use crate::console::ConsoleState;
use crate::input::Nav;
use crate::ui::theme::*;
use crate::ui::{Area, ButtonRow, Chime, Icon, LINE, Painter, shortened, width_of, wrapped};

const PANEL_AREA: Area = Area::centred(250, 218);
const BODY: Area =
    Area::new(PANEL_AREA.x + 2, PANEL_AREA.y + 20, 246, ROWS as i32 * LINE + 3 * GAP);
const BUTTON_LINE: Area = Area { y: PANEL_AREA.bottom() - 19, ..PANEL_AREA };
const ROWS: usize = 13;
/// The space between the message, the source, the locals and the stack.
const GAP: i32 = 2;
/// Lines of source on each side of the one at fault.
const CONTEXT: usize = 2;
const GUTTER: i32 = 24;
/// The indent of the rest of a line of source that is too long.
const RUN_ON: i32 = 20;
const LONGEST_MESSAGE: usize = 4000;
/// Presses are taken to be meant for the game until there has been none for this long.
const QUIET_FRAMES: u32 = 45;

#[derive(Default)]
pub struct ErrorScreen {
    fault: Fault,
    lines: Vec<Line>,
    top: usize,
    buttons: ButtonRow,
    age: u32,
    /// Frames since the screen opened, or since the last press that it ignored.
    quiet: u32,
}

struct Line {
    kind: Kind,
    number: Option<usize>,
    text: String,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Message,
    Source,
    Culprit,
    Local,
    Call,
}

impl Kind {
    fn colors(self) -> (Color, Option<Color>) {
        match self {
            Self::Message => (TEXT, None),
            Self::Source => (SOFT, Some(INK)),
            Self::Culprit => (TEXT, Some(BAD_EDGE - 1)),
            Self::Local => (ACCENT, None),
            Self::Call => (DIM, None),
        }
    }
}

fn lines(fault: &Fault, source: &str) -> Vec<Line> {
    let plain = |kind, text: &str| Line { kind, number: None, text: text.into() };
    let message: String = fault.message.chars().take(LONGEST_MESSAGE).collect();
    let width = BODY.width - 14;
    let mut lines: Vec<_> =
        wrapped(&message, width).iter().map(|text| plain(Kind::Message, text)).collect();

    let culprit = fault.line.unwrap_or(0) as usize;
    let near = (1..)
        .zip(source.lines())
        .filter(|(number, _)| culprit > 0 && culprit.abs_diff(*number) <= CONTEXT);
    let tidy = |text: &str| text.chars().take(400).collect::<String>().replace('\t', "  ");
    let near: Vec<(usize, String)> = near.map(|(number, text)| (number, tidy(text))).collect();
    let indent =
        near.iter().filter_map(|(_, text)| text.find(|letter| letter != ' ')).min().unwrap_or(0);
    for (number, text) in &near {
        let text = text.get(indent..).unwrap_or_default();
        let width = width - GUTTER + 6;
        let first = lines.len();
        if *number == culprit {
            lines.extend(
                wrapped(text, width - RUN_ON).iter().take(3).map(|part| plain(Kind::Culprit, part)),
            );
        } else {
            lines.push(plain(Kind::Source, &shortened(text, width)));
        }
        lines[first].number = Some(*number);
    }
    // Short locals share a line, so that the stack stays in view.
    for local in fault.locals.iter().map(|local| tidy(local).replace('\n', " ")) {
        match lines.last_mut() {
            Some(line)
                if line.kind == Kind::Local
                    && width_of(&format!("{},  {local}", line.text)) <= width =>
            {
                line.text += &format!(",  {local}");
            }
            _ => lines.push(plain(Kind::Local, &shortened(&local, width))),
        }
    }
    lines.extend(fault.stack.iter().map(|call| plain(Kind::Call, &shortened(call, width))));
    lines
}

fn needs_redo(console: &ConsoleState) -> bool {
    console.game().is_some_and(Game::is_stopped_while_stale)
        && Action::Redo.is_among(console.offers())
}

/// What can be done, and the button for each.
fn buttons(console: &ConsoleState) -> (Vec<Action>, Vec<(Icon, &str)>) {
    let mut all = vec![(Action::Restart, (Icon::Restart, console.say("Restart")))];
    if console.session().is_some() {
        all.insert(0, (Action::Timeline, (Icon::Rewind, console.say("Rewind"))));
        if needs_redo(console) {
            all[1] = (Action::Redo, (Icon::Loop, console.say("Redo")));
        }
        all.push((Action::SaveReplay, (Icon::Save, console.say("Save replay"))));
        all.retain(|(action, _)| action.is_among(console.offers()));
    }
    all.into_iter().unzip()
}

impl ErrorScreen {
    fn scroll(&mut self, rows: i32) {
        let last = self.lines.len().saturating_sub(ROWS);
        self.top = self.top.saturating_add_signed(rows as isize).min(last);
    }

    fn draw_lines(&self, painter: &mut Painter) {
        let (mut y, mut last) = (BODY.y, None);
        for line in self.lines.iter().skip(self.top).take(ROWS) {
            let part = if line.kind == Kind::Culprit { Kind::Source } else { line.kind };
            y += if last.replace(part).is_some_and(|last| last != part) { GAP } else { 0 };
            let (ink, paper) = line.kind.colors();
            let mut x = BODY.x + 5;
            if let Some(paper) = paper {
                painter.fill(Area { y, height: LINE, ..BODY }, paper);
                x = BODY.x + GUTTER;
            }
            if line.kind == Kind::Culprit && line.number.is_none() {
                x += RUN_ON;
            }
            if let Some(number) = line.number.map(|number| number.to_string()) {
                let color = if line.kind == Kind::Culprit { ACCENT + 1 } else { DIM };
                painter.small(&number, x - 3 - 4 * number.len() as i32, y + 4, color);
            }
            painter.text(&line.text, x, y, ink);
            y += LINE;
        }
        if self.top > 0 {
            painter.icon(Icon::Up, BODY.right() - 9, BODY.y + 1, ACCENT);
        }
        if self.top + ROWS < self.lines.len() {
            painter.icon(Icon::Down, BODY.right() - 9, BODY.bottom() - 9, ACCENT);
        }
    }
}

impl Screen for ErrorScreen {
    fn place(&self) -> Place {
        Place::Error
    }

    fn handle(&mut self, nav: &Nav, console: &mut ConsoleState) -> Outcome {
        let (actions, buttons) = buttons(console);
        let before = self.buttons.chosen;
        match *nav {
            _ if self.quiet < QUIET_FRAMES && !matches!(nav, Nav::Point(..) | Nav::Release) => {
                self.quiet = 0
            }
            _ if PANEL_AREA.is_closed_by(nav) => return Outcome::Do(Action::Pause),
            Nav::Up => self.scroll(-1),
            Nav::Down => self.scroll(1),
            Nav::Wheel(notches) => self.scroll(-notches),
            Nav::Page(way) => self.scroll(way * ROWS as i32),
            _ => {
                if let Some(pressed) = self.buttons.handle(nav, &buttons, BUTTON_LINE) {
                    return Outcome::Do(actions[pressed]);
                }
            }
        }
        if self.buttons.chosen != before {
            console.chimes.play(Chime::Move);
        }
        Outcome::Stay
    }

    fn top_edge(&self, _console: &ConsoleState) -> i32 {
        BODY.bottom() + 3
    }

    fn tick(&mut self, _console: &mut ConsoleState) -> Outcome {
        self.age = self.age.saturating_add(1);
        self.quiet = self.quiet.saturating_add(1);
        Outcome::Stay
    }

    fn draw(&mut self, painter: &mut Painter, console: &ConsoleState) {
        let Some((game, stopper)) = console.game().and_then(|game| Some((game, game.fault()?)))
        else {
            return;
        };
        // No fix can apply until the saved files load, so that comes first.
        let refusal = game.load_error();
        let fault = refusal.unwrap_or(stopper);
        // The source may be saved again with the fault still in it.
        if *fault != self.fault || self.age.is_multiple_of(30) {
            self.lines = lines(fault, &game.source_text(fault).unwrap_or_default());
            let earlier = refusal.map(|_| console.fill("Stopped by {}", &[stopper]));
            let rows = earlier.iter().flat_map(|text| wrapped(text, BODY.width - 14)).take(4);
            self.lines.extend(rows.map(|row| Line {
                kind: Kind::Call,
                number: None,
                text: row.into(),
            }));
            if *fault != self.fault {
                self.fault = fault.clone();
                self.top = 0;
            }
            self.scroll(0);
        }
        let title = match (fault.file.as_str(), fault.line) {
            ("", _) => console.say("The game has stopped").into(),
            (file, None) => file.into(),
            (file, Some(line)) => console.fill("{}, line {}", &[&file, &line]),
        };
        painter.alarm(PANEL_AREA, &title);
        self.draw_lines(painter);
        let advice = match console.session() {
            _ if game.source().folder().is_none() => {
                console.say("The game stopped at its last good frame.")
            }
            _ if game.is_building() => console.say("Building with cargo"),
            _ if refusal.is_some() => console.say("That save was not applied."),
            Some(_) if fault.is_in_old_code() => {
                console.say("Old code is still running. Redo replaces it.")
            }
            Some(_) if needs_redo(console) => console.say("Save a fix, or redo what is stale."),
            Some(_) => console.say("Save a fix, and play goes on from here."),
            None => console.say("Save a fix, and the game starts."),
        };
        painter.centred(advice, BODY.x + BODY.width / 2, BODY.bottom() + 2, GOOD);
        self.buttons.draw(painter, &buttons(console).1, BUTTON_LINE);
    }
}
