//! The buttons to the left of the canvas and above it.

use super::dialog::Dialog;
use super::glyphs as own;
use super::layout::{BUTTON, CANVAS, MENUS};
use super::pixels::Transform;
use super::selection::Selection;
use super::shapes::Shape;
use super::sheet::Sheet;
use super::tools::{Tool, Toolbox};
use crate::ui::Area;
use crate::ui::theme::*;
use crate::workshop::glyphs::{self, Glyph};
use crate::workshop::ui::Ui;

pub const FILE_MENU: Area = Area::new(2, MENUS, 98, BUTTON);
pub const NEW_PICTURE: Area = Area::new(FILE_MENU.right() + 1, MENUS, BUTTON, BUTTON);
const CELL_MENU: Area = Area::new(NEW_PICTURE.right() + 2, MENUS, 51, BUTTON);
const SIZES_TOP: i32 = CANVAS.y + 6 * BUTTON + 4;
const COMMANDS_TOP: i32 = SIZES_TOP + 2 * BUTTON + 4;

/// The place of a button in a group of two columns.
fn place(top: i32, index: usize) -> Area {
    Area::new(2 + index as i32 % 2 * BUTTON, top + index as i32 / 2 * BUTTON, BUTTON, BUTTON)
}

/// An icon button that may have nothing to do.
fn command(ui: &mut Ui, area: Area, glyph: Glyph, tip: &str, is_possible: bool) -> bool {
    if !is_possible {
        ui.idle_icon(area, glyph, tip);
    }
    is_possible && ui.icon_button(area, glyph, tip, false)
}

pub fn tools(ui: &mut Ui, sheet: &mut Sheet, toolbox: &mut Toolbox) {
    let tools = [
        (Tool::Pencil, glyphs::PENCIL, ui.say("Pencil")),
        (Tool::Eraser, glyphs::ERASER, ui.say("Eraser")),
        (Tool::Fill, glyphs::BUCKET, ui.say("Fill")),
        (Tool::Shape(Shape::Line), own::LINE, ui.say("Line")),
        (Tool::Shape(Shape::Rectangle), own::RECTANGLE, ui.say("Rectangle")),
        (Tool::Shape(Shape::FilledRectangle), own::FILLED_RECTANGLE, ui.say("Filled rectangle")),
        (Tool::Shape(Shape::Ellipse), own::ELLIPSE, ui.say("Ellipse")),
        (Tool::Shape(Shape::FilledEllipse), own::FILLED_ELLIPSE, ui.say("Filled ellipse")),
        (Tool::Select, own::SELECT, ui.say("Select")),
        (Tool::Move, glyphs::PAN, ui.say("Move the selection or the cell")),
        (Tool::Picker, glyphs::DROPPER, ui.say("Pick a colour (right click)")),
        (Tool::Pan, own::HAND, ui.say("Drag the view (right button)")),
    ];
    let in_use = sheet.tool_in_use(toolbox);
    for (index, (tool, glyph, tip)) in tools.into_iter().enumerate() {
        let area = place(CANVAS.y, index);
        if tool.changes_pixels() && sheet.document.obstacle.is_some() {
            ui.idle_icon(area, glyph, tip);
        } else if ui.icon_button(area, glyph, tip, tool == in_use) {
            toolbox.take_tool(tool);
            if sheet.is_overview && tool != Tool::Pan {
                sheet.choose(sheet.chosen);
            }
        }
    }

    ui.painter.fill(Area::new(4, SIZES_TOP - 3, 2 * BUTTON - 4, 1), SELECTED);
    for (index, size) in [1, 2, 3, 6].into_iter().enumerate() {
        let area = place(SIZES_TOP, index);
        let is_chosen = size == toolbox.brush_size && in_use.has_size();
        if ui.icon_button(area, "", &ui.fill("Brush size {}", &[&size]), is_chosen) {
            toolbox.brush_size = size;
            if !toolbox.tool.has_size() {
                toolbox.take_tool(Tool::Pencil);
            }
        }
        let ink = if is_chosen {
            PANEL
        } else if in_use.has_size() {
            TEXT
        } else {
            DIM
        };
        let side = size + 1;
        let margin = (BUTTON - side) / 2;
        ui.painter.fill(Area::new(area.x + margin, area.y + margin, side, side), ink);
    }
}

/// The commands that work on the selection or the cell.
pub fn commands(ui: &mut Ui, sheet: &mut Sheet, toolbox: &mut Toolbox) {
    ui.painter.fill(Area::new(4, COMMANDS_TOP - 3, 2 * BUTTON - 4, 1), SELECTED);
    let place = |index| place(COMMANDS_TOP, index);
    let can_edit = sheet.document.obstacle.is_none();
    let transforms = [
        (Transform::FlipAcross, own::FLIP_ACROSS, ui.say("Flip left to right")),
        (Transform::FlipDown, own::FLIP_DOWN, ui.say("Flip top to bottom")),
        (Transform::Turn, glyphs::TURN, ui.say("Turn a quarter")),
    ];
    for (index, (transform, glyph, tip)) in transforms.into_iter().enumerate() {
        if command(ui, place(index), glyph, tip, can_edit) {
            sheet.transform(transform);
        }
    }
    if command(ui, place(3), glyphs::BIN, ui.say("Clear the selection or the cell"), can_edit) {
        sheet.clear();
    }
    if command(ui, place(4), glyphs::COPY, ui.say("Copy (Ctrl+C)"), true) || ui.shortcut("c") {
        toolbox.clipboard = Some(sheet.copy());
    }
    if command(ui, place(5), own::CUT, ui.say("Cut (Ctrl+X)"), can_edit)
        || can_edit && ui.shortcut("x")
    {
        toolbox.clipboard = Some(sheet.copy());
        sheet.clear();
    }
    let copied = toolbox.clipboard.as_ref().filter(|_| can_edit);
    let is_pasted = command(ui, place(6), own::PASTE, ui.say("Paste (Ctrl+V)"), copied.is_some());
    if let Some(copied) = copied.filter(|_| is_pasted || ui.shortcut("v")) {
        sheet.paste(copied);
        if sheet.selection.is_some() {
            toolbox.take_tool(Tool::Move);
        }
    }
    let has_selection = sheet.selection.is_some();
    let tip = if has_selection { ui.say("Select nothing") } else { ui.say("Select all (Ctrl+A)") };
    let is_clicked = ui.icon_button(place(7), own::SELECT_ALL, tip, has_selection);
    if is_clicked && has_selection {
        sheet.selection = None;
    } else if is_clicked || ui.shortcut("a") {
        sheet.selection = Some(Selection::new(sheet.document.bounds()));
    }
}

/// The rest of the row that the file menu starts. It gives the dialog that the player asked for.
pub fn menus(ui: &mut Ui, sheet: &mut Sheet) -> Option<Dialog> {
    let place =
        |index: i32| Area::new(CELL_MENU.right() + 2 + index * BUTTON, MENUS, BUTTON, BUTTON);
    let mut dialog = None;
    ui.tip(CELL_MENU, ui.say("Size of a cell"));
    let cell =
        if sheet.has_cells() { sheet.cells.size.to_string() } else { ui.say("Whole").into() };
    if ui.menu_button(CELL_MENU, &cell) {
        dialog = Some(Dialog::cell_sizes(ui, sheet));
    }
    let can_edit = sheet.document.obstacle.is_none();
    if command(ui, place(0), own::ENLARGE, ui.say("Make the picture larger"), can_edit) {
        dialog = Some(Dialog::larger_sizes(ui, sheet));
    }

    let overview_tip = ui.say("Show the whole sheet");
    let confine_tip = ui.say("Paint only inside the cell");
    if sheet.has_cells() {
        if ui.icon_button(place(1), own::SHEET, overview_tip, sheet.is_overview) {
            if sheet.is_overview { sheet.choose(sheet.chosen) } else { sheet.show_overview() }
        }
        if ui.icon_button(place(2), own::CONFINE, confine_tip, sheet.stays_in_cell) {
            sheet.stays_in_cell = !sheet.stays_in_cell;
        }
    } else {
        ui.idle_icon(place(1), own::SHEET, overview_tip);
        ui.idle_icon(place(2), own::CONFINE, confine_tip);
    }

    let bounds = sheet.document.bounds();
    if command(ui, place(3), glyphs::ZOOM_OUT, ui.say("Zoom out (wheel)"), true) {
        sheet.view.zoom(false, sheet.view.centre(), bounds);
    }
    if command(ui, place(4), glyphs::ZOOM_IN, ui.say("Zoom in (wheel)"), true) {
        sheet.view.zoom(true, sheet.view.centre(), bounds);
    }
    if command(ui, place(5), glyphs::CODE, ui.say("Use it in your game"), true) {
        dialog = Some(Dialog::Code);
    }
    dialog
}
