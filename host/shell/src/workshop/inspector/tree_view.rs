//! Draws the tree's rows, and takes the clicks on them.

use cartwheel_core::inspection::{Content, Key, Node};
use cartwheel_sdk::Value;

use super::text;
use super::tree::{PAGE, Row, RowKind, Tree};
use crate::ui::theme::*;
use crate::ui::{Area, LINE, width_of};
use crate::workshop::dialogs::{Answer, TextDialog};
use crate::workshop::glyphs::{self, Glyph};
use crate::workshop::ui::Ui;

const INDENT: i32 = 8;
/// Deeper rows are indented no further.
const DEEPEST: usize = 10;
/// Where values start, unless a key is in the way.
const VALUE_COLUMN: i32 = 88;
/// A press that moves this far scrolls the rows, and is no click.
const DRAG_DISTANCE: i32 = 5;

const RIGHT: Glyph = "
    #..
    ##.
    ###
    ##.
    #..";

const LEFT: Glyph = "
    ..#
    .##
    ###
    .##
    ..#";

#[derive(Default)]
pub struct TreeView {
    first_row: usize,
    /// While a finger scrolls the rows: the first of them when it began.
    dragged_from: Option<usize>,
    /// The table that was last toggled, until its rows have been brought into sight.
    toggled: Option<Vec<Key>>,
    /// Asks which entry of the table at this path to go to.
    dialog: Option<(Vec<Key>, TextDialog)>,
}

/// What a click on a row asks for.
enum Click {
    Select,
    Toggle,
    TurnTo(usize),
    AskForEntry,
}

impl TreeView {
    /// Says whether the value that was already selected has been clicked.
    pub fn show(&mut self, ui: &mut Ui, area: Area, tree: &mut Tree) -> bool {
        let visible = (area.height / LINE) as usize;
        self.reveal(tree, visible);
        let list = ui.scroll(area, &mut self.first_row, tree.rows.len());
        self.drag(ui, list, tree.rows.len().saturating_sub(visible));

        let mut clicked = None;
        for (index, row) in tree.rows.iter().skip(self.first_row).take(visible).enumerate() {
            let area = Area { y: list.y + index as i32 * LINE, height: LINE, ..list };
            let is_selected = tree.selected.as_ref() == Some(&row.path);
            if let Some(click) = show_row(ui, area, row, is_selected) {
                clicked = Some((row.path.clone(), click));
            }
        }
        let Some((path, click)) = clicked.filter(|_| self.dragged_from.is_none()) else {
            return false;
        };
        match click {
            Click::Select => return tree.selected.replace(path.clone()) == Some(path),
            Click::Toggle => {
                tree.toggle(&path);
                self.toggled = Some(path.clone());
                tree.selected = Some(path);
            }
            Click::TurnTo(first) => self.turn_to(tree, &path, first),
            Click::AskForEntry => {
                self.dialog = Some((path, TextDialog::new(ui.say("Go to entry number"), "")));
            }
        }
        false
    }

    pub fn show_dialog(&mut self, ui: &mut Ui, tree: &mut Tree) {
        let Some((path, mut dialog)) = self.dialog.take() else { return };
        match dialog.show(ui) {
            Answer::Cancelled => return,
            Answer::Waiting => {}
            Answer::Given(typed) => match typed.trim().parse::<usize>() {
                Ok(number) => return self.turn_to(tree, &path, number.saturating_sub(1)),
                Err(_) => dialog.complaint = Some(ui.say("Type a whole number").into()),
            },
        }
        self.dialog = Some((path, dialog));
    }

    /// Scrolls down until a table that has just been opened shows, or as much of it as can.
    fn reveal(&mut self, tree: &Tree, visible: usize) {
        let Some(path) = self.toggled.take() else { return };
        let is_inside = |row: &Row| row.path.starts_with(&path);
        let top = tree.rows.iter().position(is_inside).unwrap_or(0);
        let end = tree.rows.iter().rposition(is_inside).map_or(0, |last| last + 1);
        self.first_row = self.first_row.max(end.saturating_sub(visible).min(top));
    }

    fn drag(&mut self, ui: &Ui, list: Area, last_first: usize) {
        if !ui.drags(list) {
            self.dragged_from = None;
            return;
        }
        let moved = ui.pointer.start.1 - ui.pointer.at.1;
        if moved.abs() >= DRAG_DISTANCE {
            self.dragged_from.get_or_insert(self.first_row);
        }
        if let Some(from) = self.dragged_from {
            self.first_row = from.saturating_add_signed((moved / LINE) as isize).min(last_first);
        }
    }

    /// Shows another page of a table, from its top.
    fn turn_to(&mut self, tree: &mut Tree, path: &[Key], first: usize) {
        tree.turn_to(path, first);
        let top = tree.rows.iter().position(|row| row.path == path);
        self.first_row = self.first_row.min(top.unwrap_or(0));
    }
}

fn show_row(ui: &mut Ui, area: Area, row: &Row, is_selected: bool) -> Option<Click> {
    let indented = |depth: usize| {
        let indent = INDENT * depth.min(DEEPEST) as i32;
        Area { x: area.x + indent, width: area.width - indent, ..area }
    };
    if let RowKind::Pager { first, size } = row.kind {
        return show_pager(ui, indented(row.path.len() + 1), first, size);
    }
    if is_selected || ui.hovers(area) {
        ui.painter.fill(area, if is_selected { SELECTED } else { PANEL });
    }
    let (key, outer) = row.path.split_last()?;
    let start = indented(outer.len());
    let ink = match key {
        _ if is_selected => ACCENT,
        Key::File(_) => MARK,
        _ => TEXT,
    };
    let x = start.x + 10;
    let label_width = ui.painter.text_within(&text::label(key), x, area.y, start.width - 90, ink);
    let x = (x + label_width + 6).max(VALUE_COLUMN);
    let value = Area { x, width: area.right() - x - 2, ..area };

    let mut click = Click::Select;
    match &row.kind {
        RowKind::Value { node: node @ Node { content: Content::Table { .. }, .. }, is_open } => {
            let glyph = if *is_open { glyphs::MORE } else { RIGHT };
            ui.glyph(Area { width: 10, ..start }, glyph, SOFT);
            let size = text::size(node).unwrap_or_default();
            ui.painter.right(&size, value.right(), value.y, DIM);
            if !is_open && !matches!(key, Key::File(_)) {
                let width = value.width - width_of(&size) - 5;
                ui.painter.text_within(&text::brief(node), x, value.y, width, SOFT);
            }
            click = Click::Toggle;
        }
        RowKind::Value { node, .. } => {
            let ink = match node.content {
                Content::Plain(Value::Text(_) | Value::Bytes(_)) => GOOD,
                Content::Plain(Value::Int(_) | Value::Float(_)) => ACCENT,
                Content::Plain(_) => MARK,
                _ => DIM,
            };
            ui.painter.text_within(&text::brief(node), x, value.y, value.width, ink);
        }
        RowKind::Cycle(steps) => {
            let text = ui.fill("same as {}", &[&text::name(&row.path[..*steps])]);
            ui.painter.text_within(&text, x, value.y, value.width, DIM);
        }
        RowKind::Pager { .. } => {}
    }
    ui.clicked(area).then_some(click)
}

fn show_pager(ui: &mut Ui, area: Area, first: usize, size: usize) -> Option<Click> {
    let mut click = None;
    let end = size.min(first + PAGE);
    let left = Area { width: 16, ..area };
    let right = Area { x: area.right() - 18, ..left };
    for (area, glyph, tip, to) in [
        (left, LEFT, ui.say("Previous entries"), (first > 0).then(|| first.saturating_sub(PAGE))),
        (right, RIGHT, ui.say("Next entries"), (end < size).then_some(end)),
    ] {
        match to {
            Some(to) if ui.icon_button(area, glyph, tip, false) => click = Some(Click::TurnTo(to)),
            Some(_) => {}
            None => ui.idle_icon(area, glyph, tip),
        }
    }
    let middle = Area { x: left.right() + 1, width: right.x - left.right() - 2, ..area };
    let label = ui.fill("{}-{} of {}", &[&(first + 1), &end, &size]);
    if ui.button(middle, &label, false) { Some(Click::AskForEntry) } else { click }
}
