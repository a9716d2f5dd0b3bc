//! The picture in the middle of the editor, with the marks that lie over it.

use cartwheel_sdk::gfx::Color;

use super::lua;
use super::pixels::{Point, overlap, spanning};
use super::shapes::under_tip;
use super::sheet::Sheet;
use super::tools::{Tool, Toolbox};
use crate::ui::Area;
use crate::ui::theme::*;
use crate::workshop::ui::Ui;

/// The width of a digit in the small font.
const DIGIT: i32 = 4;

pub fn show(ui: &mut Ui, sheet: &mut Sheet, toolbox: &mut Toolbox) {
    let area = sheet.view.area;
    if ui.drags(area) {
        sheet.drag(ui.pointer, toolbox);
    } else {
        sheet.stroke = None;
        let notches = ui.wheel(area);
        for _ in 0..notches.abs().min(4) {
            sheet.view.zoom(notches > 0, ui.pointer.at, sheet.document.bounds());
        }
    }

    // A tap may have given the view another area.
    let area = sheet.view.area;
    let tool = sheet.tool_in_use(toolbox);
    let is_confined = sheet.stays_in_cell && !sheet.is_overview && tool.changes_pixels();
    let is_all_lit = !is_confined || sheet.selection.is_some();
    let lit = if is_all_lit { sheet.document.bounds() } else { sheet.cell() };
    sheet.view.draw(ui, &sheet.document, sheet.cells, lit);
    outline(ui, area.inset(-1), SELECTED);

    ui.painter.canvas.clip(area.x, area.y, area.width, area.height);
    if sheet.is_overview {
        number_cells(ui, sheet);
    }
    if sheet.has_cells() && sheet.selection.is_none() {
        let ink = if is_all_lit { ACCENT } else { EDGE };
        outline(ui, sheet.view.place_of(sheet.cell()).inset(-1), ink);
    }
    if let Some(selection) = &sheet.selection {
        marching_ants(ui, sheet.view.place_of(selection.area).inset(-1));
    }
    let pointed = ui.hovers(area).then(|| sheet.view.pixel_at(ui.pointer.at));
    let pointed = pointed.filter(|&(x, y)| sheet.document.bounds().holds(x, y));
    if let Some(at) = pointed {
        draw_cursor(ui, sheet, toolbox, at);
    }
    ui.painter.canvas.reset_clip();
    let help = help(ui, sheet, pointed);
    ui.help(help);
}

pub fn outline(ui: &mut Ui, area: Area, ink: Color) {
    ui.painter.canvas.rect(area.x, area.y, area.width, area.height, ink);
}

fn marching_ants(ui: &mut Ui, area: Area) {
    const STRIPES: [u16; 4] = [0xC936, 0x6C93, 0x36C9, 0x936C];
    outline(ui, area, INK);
    ui.painter.canvas.pattern(STRIPES[ui.painter.time as usize / 8 % STRIPES.len()]);
    outline(ui, area, TEXT);
    ui.painter.canvas.pattern(0xFFFF);
}

/// Writes its number on each cell that is in sight. That would hide a small cell, so then only each row
/// has one, to its left.
fn number_cells(ui: &mut Ui, sheet: &Sheet) {
    let first = sheet.view.place_of(sheet.cells.area(1));
    if first.height < 7 {
        return;
    }
    let is_small = first.width.min(first.height) < 24;
    let sight = sheet.view.part_in_sight();
    let size = sheet.cells.size;
    for y in (sight.y..sight.bottom() + size.height).step_by(size.height as usize) {
        for x in (sight.x..sight.right() + size.width).step_by(size.width as usize) {
            let Some(number) = sheet.cells.number_at((x, y)) else { continue };
            if is_small && (number - 1) % sheet.cells.columns != 0 {
                break;
            }
            let place = sheet.view.place_of(sheet.cells.area(number));
            let text = number.to_string();
            let width = text.len() as i32 * DIGIT + 1;
            let left =
                if is_small { (place.x - width - 1).max(sheet.view.area.x) } else { place.x };
            ui.painter.fill(Area::new(left, place.y, width, 7), INK);
            ui.painter.small(&text, left + 1, place.y + 1, SOFT);
        }
    }
}

/// Outlines what a press would act on.
fn draw_cursor(ui: &mut Ui, sheet: &Sheet, toolbox: &Toolbox, at: Point) {
    let pixel = spanning(at, at);
    let part = match sheet.tool_in_use(toolbox) {
        _ if sheet.is_overview => sheet.cells.number_at(at).map(|number| sheet.cells.area(number)),
        Tool::Pan | Tool::Move => None,
        tool if tool.has_size() => Some(under_tip(pixel, toolbox.brush_size)),
        _ => Some(pixel),
    };
    if let Some(part) = part {
        let place = sheet.view.place_of(part);
        outline(ui, place.inset(-2), INK);
        outline(ui, place.inset(-1), TEXT);
    }
}

fn help(ui: &Ui, sheet: &Sheet, pointed: Option<Point>) -> String {
    let selected = sheet.selection.as_ref().map(|selection| selection.area);
    if selected.is_some_and(|area| overlap(area, sheet.document.bounds()) != Some(area)) {
        return ui.say("What is left outside the picture is cut off").into();
    }
    if let Some(at) = pointed {
        return position(ui, sheet, at);
    }
    if sheet.is_overview {
        ui.say("Tap a cell to work on it").into()
    } else if let Some(area) = selected {
        ui.fill("{}x{} selected. Tap outside to let go", &[&area.width, &area.height])
    } else {
        lua::drawing_call(sheet)
    }
}

/// Where a pixel is in its cell, and how far the drag has come.
fn position(ui: &Ui, sheet: &Sheet, (x, y): Point) -> String {
    let mut text = match sheet.cells.number_at((x, y)).filter(|_| sheet.has_cells()) {
        Some(number) => {
            let cell = sheet.cells.area(number);
            format!("{}   x {}, y {}", ui.fill("Cell {}", &[&number]), x - cell.x, y - cell.y)
        }
        None => format!("x {x}, y {y}"),
    };
    if let Some(stroke) = sheet.stroke.as_ref().filter(|stroke| stroke.start != stroke.last) {
        let span = spanning(stroke.start, stroke.last);
        text += &format!("   {}x{}", span.width, span.height);
    }
    text
}
