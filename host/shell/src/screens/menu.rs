//! A screen that is a titled list with help text. A [`Page`] supplies its rows.

use super::{Listening, Outcome, Place, Screen};
use crate::console::ConsoleState;
use crate::input::{Control, Nav};
use crate::ui::theme::*;
use crate::ui::{Area, Change, Chime, Icon, LINE, List, Painter, ROW, Response, Row};

const TITLE_HEIGHT: i32 = 20;

/// A page's size.
pub struct Shape {
    pub width: i32,
    /// The most rows in view.
    pub rows: usize,
    /// Lines of help text below the rows.
    pub help_lines: i32,
}

/// The contents of a [`Menu`].
pub trait Page {
    type Item;
    const PLACE: Place;
    const ICON: Icon;
    const SHAPE: Shape;
    const ROW_HEIGHT: i32 = ROW;

    fn title(&self, console: &ConsoleState) -> String;

    /// The rows as they are now. They are asked for afresh, so they follow edits on disk.
    fn rows(&self, console: &ConsoleState) -> Vec<Row<Self::Item>>;

    fn change(&mut self, item: Self::Item, change: Change, console: &mut ConsoleState) -> Outcome;

    /// Whether the next press goes to [`Page::captured`], whatever it is.
    fn is_capturing(&self) -> bool {
        false
    }

    fn captured(&mut self, _source: &Control, _console: &mut ConsoleState) {}
}

pub struct Menu<P> {
    page: P,
    list: List,
    /// Frames since the cursor moved, which turn the pages of a long help text.
    rested: u32,
}

impl<P: Page + 'static> Menu<P> {
    pub fn open(page: P) -> Box<dyn Screen> {
        Box::new(Self { page, list: List::new(P::ROW_HEIGHT), rested: 0 })
    }
}

impl<P: Page> Menu<P> {
    /// The panel, and the list inside it.
    fn layout(&self, rows: usize) -> (Area, Area) {
        let shape = P::SHAPE;
        let list_height = self.list.height(rows.clamp(1, shape.rows));
        let help_height = if shape.help_lines > 0 { shape.help_lines * LINE + 4 } else { 0 };
        let panel = Area::centred(shape.width, TITLE_HEIGHT + list_height + help_height + 3);
        (panel, Area::new(panel.x + 3, panel.y + TITLE_HEIGHT, panel.width - 6, list_height))
    }
}

impl<P: Page> Screen for Menu<P> {
    fn place(&self) -> Place {
        P::PLACE
    }

    fn listening(&self) -> Listening {
        if self.page.is_capturing() { Listening::Raw } else { Listening::Commands }
    }

    fn handle(&mut self, nav: &Nav, console: &mut ConsoleState) -> Outcome {
        if self.page.is_capturing() {
            if let Nav::Raw(control) = nav {
                self.page.captured(control, console);
            }
            return Outcome::Stay;
        }
        let mut rows = self.page.rows(console);
        let (panel, list) = self.layout(rows.len());
        if panel.is_closed_by(nav) {
            return Outcome::Close;
        }
        match self.list.handle(nav, &rows, list) {
            Response::Nothing => {}
            Response::Moved => {
                self.rested = 0;
                console.chimes.play(Chime::Move);
            }
            Response::Changed(index, change) => {
                console.chimes.play_change(change);
                return self.page.change(rows.swap_remove(index).item, change, console);
            }
        }
        Outcome::Stay
    }

    fn tick(&mut self, _console: &mut ConsoleState) -> Outcome {
        self.rested = self.rested.saturating_add(1);
        Outcome::Stay
    }

    fn draw(&mut self, painter: &mut Painter, console: &ConsoleState) {
        let rows = self.page.rows(console);
        let shape = P::SHAPE;
        let (panel, list) = self.layout(rows.len());
        painter.panel(panel, PANEL, P::ICON, &self.page.title(console));
        self.list.draw(painter, &rows, list);
        if let Some(row) = rows.get(self.list.cursor).filter(|_| shape.help_lines > 0) {
            painter.fill(Area::new(panel.x + 1, list.bottom() + 2, panel.width - 2, 1), SELECTED);
            let height = shape.help_lines * LINE;
            let help = Area::new(list.x + 4, list.bottom() + 4, list.width - 10, height);
            painter.pages(&row.help, help, SOFT, self.rested);
        }
    }
}
