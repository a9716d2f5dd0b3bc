//! Boxes that ask something. An editor holds one while it is open, and shows it last in each frame.

use super::glyphs;
use super::ui::Ui;
use crate::input::Nav;
use crate::ui::theme::*;
use crate::ui::{Area, Edit, Entry, LINE, wrapped};

const WIDTH: i32 = 218;
const LETTERS: &str = "abcdefghijklmnopqrstuvwxyz0123456789.,-_/\"= ";
/// The most rows that a list shows at once.
const LIST_ROWS: usize = 13;

/// What has become of a dialog in this frame.
#[derive(Debug, PartialEq)]
pub enum Answer<T> {
    Waiting,
    Cancelled,
    Given(T),
}

/// Asks for a line of text.
pub struct TextDialog {
    title: String,
    entry: Entry,
    /// Why the last answer was refused. It shows in the title's place.
    pub complaint: Option<String>,
}

impl TextDialog {
    /// The first letter that is typed replaces the suggestion.
    pub fn new(title: &str, suggestion: &str) -> Self {
        let entry = Entry::new(suggestion, suggestion.len().max(200), LETTERS, 12);
        Self { title: title.into(), entry, complaint: None }
    }

    pub fn show(&mut self, ui: &mut Ui) -> Answer<String> {
        let title = self.complaint.as_ref().unwrap_or(&self.title);
        let Some(inside) = frame(ui, title, 20 + self.entry.grid_height()) else {
            return Answer::Cancelled;
        };
        ui.takes_text = true;
        let grid = Area { y: inside.y + 20, height: self.entry.grid_height(), ..inside };
        let (x, y) = ui.pointer.at;
        let mut commands = std::mem::take(&mut ui.keys);
        commands.push(if ui.clicked(grid) { Nav::Click(x, y) } else { Nav::Point(x, y) });
        for nav in commands {
            match self.entry.handle(&nav, grid, true) {
                Edit::Finished => return Answer::Given(self.entry.text.clone()),
                Edit::Changed => self.complaint = None,
                Edit::Nothing => {}
            }
        }
        ui.painter.round(Area { height: 16, ..inside }, INK);
        self.entry.draw_text(ui.painter, inside.x + 4, inside.y + 2, inside.width - 8);
        self.entry.draw_grid(ui.painter, grid);
        Answer::Waiting
    }
}

/// Asks for one of a list.
pub struct ListDialog {
    title: String,
    pub items: Vec<String>,
    chosen: Option<usize>,
    first: usize,
}

impl ListDialog {
    pub fn new(title: &str, items: Vec<String>, chosen: Option<usize>) -> Self {
        let first = chosen.unwrap_or(0).saturating_sub(LIST_ROWS / 2);
        Self { title: title.into(), items, chosen, first }
    }

    pub fn show(&mut self, ui: &mut Ui) -> Answer<usize> {
        let rows = self.items.len().clamp(1, LIST_ROWS);
        let Some(inside) = frame(ui, &self.title, rows as i32 * LINE) else {
            return Answer::Cancelled;
        };
        let list = ui.scroll(inside, &mut self.first, self.items.len());
        let mut answer = Answer::Waiting;
        for (index, item) in self.items.iter().enumerate().skip(self.first).take(rows) {
            let row = Area { y: list.y + (index - self.first) as i32 * LINE, height: LINE, ..list };
            if ui.hovers(row) {
                ui.painter.round(row, SELECTED);
            }
            let ink = if self.chosen == Some(index) { ACCENT } else { TEXT };
            ui.painter.text_within(item, row.x + 3, row.y, row.width - 6, ink);
            if ui.clicked(row) {
                answer = Answer::Given(index);
            }
        }
        answer
    }
}

/// Says something, and offers one thing to do about it.
pub fn confirm(ui: &mut Ui, title: &str, text: &str, action: &str) -> Answer<()> {
    let text_height = wrapped(text, WIDTH - 14).len() as i32 * (LINE + 1);
    let Some(inside) = frame(ui, title, text_height + 22) else { return Answer::Cancelled };
    ui.painter.paragraph(text, Area { height: text_height, ..inside }, TEXT);
    let left = Area::new(inside.x, inside.bottom() - 16, inside.width / 2 - 2, 16);
    if ui.button(left, action, true) || ui.keys.contains(&Nav::Confirm) {
        return Answer::Given(());
    }
    let right = Area { x: inside.right() - left.width, ..left };
    if ui.button(right, ui.say("Cancel"), false) { Answer::Cancelled } else { Answer::Waiting }
}

/// Shows the Lua that uses a file: a line that loads it, one that draws it, and any more under their own
/// headings. It says whether it is still open.
pub fn show_lua(ui: &mut Ui, loading: &str, drawing: &str, more: &[(&str, &str)]) -> bool {
    const CODE_WIDTH: i32 = WIDTH - 20;
    let first = [(ui.say("At the top of main.lua:"), loading), (ui.say("In _draw:"), drawing)];
    let steps = [&first, more].concat();
    let code_height = |code| wrapped(code, CODE_WIDTH).len().min(4) as i32 * (LINE + 1) + 3;
    let height: i32 = steps.iter().map(|(_, code)| LINE + code_height(code) + 4).sum();
    let Some(inside) = frame(ui, ui.say("Use it in your game"), height + 16) else { return false };
    let mut y = inside.y;
    for (heading, code) in steps {
        ui.painter.text(heading, inside.x, y, SOFT);
        let area = Area { y: y + LINE + 1, height: code_height(code), ..inside };
        ui.painter.round(area, INK);
        ui.painter.paragraph(
            code,
            Area::new(area.x + 3, area.y + 2, CODE_WIDTH, area.height - 2),
            GOOD,
        );
        y = area.bottom() + 3;
    }
    !done_button(ui, inside)
}

/// The button at the bottom right of a box's inside. Enter presses it too.
pub fn done_button(ui: &mut Ui, inside: Area) -> bool {
    let width = inside.width / 2 - 2;
    let area = Area::new(inside.right() - width, inside.bottom() - 16, width, 16);
    ui.button(area, ui.say("Done"), true) || ui.keys.contains(&Nav::Confirm)
}

/// Draws an empty box with an inside of this height, and gives the inside unless the box was closed.
/// Controls that are drawn after it take input. Those before it do not.
pub fn frame(ui: &mut Ui, title: &str, height: i32) -> Option<Area> {
    // The click that opened the box must not also be a click in it.
    let is_new = !ui.is_blocked && !ui.has_dialog;
    ui.is_blocked = is_new;
    ui.has_dialog = true;

    let area = Area::centred(WIDTH, height + 28);
    ui.shade();
    ui.painter.plate(area, PANEL, EDGE);
    ui.painter.fill(Area::new(area.x + 1, area.y + 17, area.width - 2, 1), SELECTED);
    ui.painter.text_within(title, area.x + 7, area.y + 3, area.width - 26, ACCENT);

    let (x, y) = ui.pointer.start;
    let is_closed = ui.icon_button(area.close_button(), glyphs::CLOSE, ui.say("Cancel"), false)
        || ui.clicked(Area::SCREEN) && !area.holds(x, y)
        || ui.keys.contains(&Nav::Back);
    (!is_closed).then_some(Area::new(area.x + 7, area.y + 22, area.width - 14, height))
}
