//! The tiles to choose a brush from, and the buttons that flip it.

use std::collections::BTreeSet;

use cartwheel_core::gfx::MapFile;
use cartwheel_formats::art::tiled::area::{between, cells_of};
use cartwheel_sdk::gfx::Cell;

use super::brush::Brush;
use super::desk::Desk;
use super::dialog::Dialog;
use super::sheet::{Sheet, checker, tile_pixel};
use super::{SHELF, glyphs};
use crate::ui::Area;
use crate::ui::theme::*;
use crate::workshop::glyphs as shared;
use crate::workshop::ui::Ui;

const BRUSH_BOX: Area = Area::new(33, SHELF.y + 1, 34, 34);
const TILESET_BUTTON: Area = Area::new(33, SHELF.y + 36, 34, 14);
const MORE_BUTTON: Area = Area { x: 1, width: 30, ..TILESET_BUTTON };
const TILES: Area = Area::new(70, SHELF.y + 1, SHELF.width - 70, SHELF.height - 2);
/// The thickness of a scroll bar.
const BAR: i32 = 10;

pub struct Palette {
    pub brush: Brush,
    tileset: usize,
    /// How far the tiles are scrolled, in pixels.
    scroll: [i32; 2],
    /// A tile to scroll into sight.
    wanted: Option<u32>,
}

impl Palette {
    /// Starts with the first tile of one of the map's tilesets.
    pub fn of(map: &MapFile, tileset: usize) -> Self {
        let first = Sheet::of(map, tileset, TILES.width).map(|sheet| sheet.cell((0, 0)));
        Self {
            brush: Brush::single(first.unwrap_or_default()),
            tileset,
            scroll: [0; 2],
            wanted: None,
        }
    }

    /// Takes a brush from the map, and shows where its first tile is.
    pub fn take(&mut self, brush: Brush, map: &MapFile) {
        self.wanted = brush.tiles().next();
        if let Some(tile) = self.wanted {
            self.tileset = map.tilesets.iter().rposition(|(first, _)| *first <= tile).unwrap_or(0);
        }
        self.brush = brush;
    }

    /// Fills the shelf, and says whether a brush was chosen.
    pub fn frame(&mut self, ui: &mut Ui, desk: &mut Desk) -> bool {
        let map = &desk.version.map;
        // An undo or another program may have taken a tileset away.
        let is_gone = self.brush.tiles().any(|tile| map.tile(tile).is_none());
        if is_gone || self.tileset >= map.tilesets.len() {
            *self = Self::of(map, 0);
        }

        let place =
            |column: i32, row: i32| Area::new(1 + 15 * column, SHELF.y + 2 + 16 * row, 15, 15);
        if ui.icon_button(place(0, 0), glyphs::FLIP_X, ui.say("Flip the brush across"), false) {
            self.brush = self.brush.flipped_x();
        }
        if ui.icon_button(place(1, 0), glyphs::FLIP_Y, ui.say("Flip the brush upside down"), false)
        {
            self.brush = self.brush.flipped_y();
        }
        // The bit that turns a square by a quarter turns a hexagon by a sixth.
        let tip = ui.say("Turn the brush");
        if map.layout.is_hexagonal() {
            ui.idle_icon(place(0, 1), shared::TURN, tip);
        } else if ui.icon_button(place(0, 1), shared::TURN, tip, false) {
            self.brush = self.brush.turned();
        }
        let tip = ui.say("An empty brush, to erase with any tool");
        let is_emptied = ui.icon_button(place(1, 1), glyphs::NOTHING, tip, self.brush.erases());
        if is_emptied {
            self.brush = Brush::single(Cell(0));
        }
        if ui.icon_button(MORE_BUTTON, glyphs::EXPAND, ui.say("Show more tiles"), false) {
            *desk.dialog = Some(Dialog::Tiles);
        }
        self.paint_brush(ui, map);

        ui.tip(TILESET_BUTTON, ui.say("Choose or add a tileset"));
        let number = (self.tileset + 1).min(map.tilesets.len());
        if ui.menu_button(TILESET_BUTTON, &format!("{number}/{}", map.tilesets.len())) {
            *desk.dialog = Some(Dialog::tilesets(ui, &desk.version, self.tileset));
        }
        self.tiles(ui, map, TILES) || is_emptied
    }

    fn paint_brush(&self, ui: &mut Ui, map: &MapFile) {
        let inside = BRUSH_BOX.inset(1);
        let Brush { width, height, .. } = self.brush;
        let side = (inside.width / width.max(height)).max(1);
        ui.painter.fill(BRUSH_BOX, INK);
        ui.tip(BRUSH_BOX, ui.say("The brush"));
        let (width, height) =
            ((width * side).min(inside.width), (height * side).min(inside.height));
        let x = inside.x + (inside.width - width) / 2;
        let y = inside.y + (inside.height - height) / 2;
        ui.paint(Area::new(x, y, width, height), |x, y| {
            let cell = self.brush.get(x / side, y / side);
            tile_pixel(map, cell, [x % side, y % side], [side; 2]).unwrap_or(checker(x, y))
        });
    }

    /// Shows the tileset in an area. A drag over it makes a brush, and this says when that has ended.
    pub fn tiles(&mut self, ui: &mut Ui, map: &MapFile, area: Area) -> bool {
        ui.painter.fill(area, INK);
        let Some(sheet) = Sheet::of(map, self.tileset, area.width - BAR) else {
            let text = ui.say("No tiles yet. Add a tileset with the button at the left.");
            ui.painter.paragraph(text, area.inset(4), SOFT);
            return false;
        };
        let [width, height] = sheet.slot;
        let area = self.scroll(ui, &sheet, area);
        let [left, top] = self.scroll;
        let slot_at = |(x, y): (i32, i32)| {
            let x = (x - area.x).clamp(0, area.width - 1) + left;
            let y = (y - area.y).clamp(0, area.height - 1) + top;
            (x / width, y / height)
        };
        let is_choosing = ui.drags(area) && !ui.pointer.is_other_button;
        if is_choosing {
            let chosen = between(slot_at(ui.pointer.start), slot_at(ui.pointer.at));
            self.brush = Brush::from_area(chosen, |slot| sheet.cell(slot));
        }
        if ui.hovers(area) {
            let tile = sheet.cell(slot_at(ui.pointer.at)).tile();
            ui.help(ui.fill("Tile {}. Drag to take several", &[&tile]));
        }

        ui.paint(area, |x, y| {
            let (x, y) = (x + left, y + top);
            let cell = sheet.cell((x / width, y / height));
            tile_pixel(map, cell, [x % width, y % height], sheet.slot).unwrap_or(checker(x, y))
        });

        // The tiles of the brush are outlined together.
        let in_brush: BTreeSet<u32> = self.brush.tiles().collect();
        let is_chosen = |column, row| in_brush.contains(&sheet.cell((column, row)).tile());
        let in_sight = between(slot_at((area.x, area.y)), slot_at((area.right(), area.bottom())));
        ui.painter.canvas.clip(area.x, area.y, area.width, area.height);
        for (column, row) in cells_of(in_sight).filter(|&(column, row)| is_chosen(column, row)) {
            let slot = Area::new(
                area.x + column * width - left,
                area.y + row * height - top,
                width,
                height,
            );
            for (is_joined, side) in [
                (is_chosen(column - 1, row), Area { width: 1, ..slot }),
                (is_chosen(column, row - 1), Area { height: 1, ..slot }),
                (is_chosen(column + 1, row), Area { x: slot.right() - 1, width: 1, ..slot }),
                (is_chosen(column, row + 1), Area { y: slot.bottom() - 1, height: 1, ..slot }),
            ] {
                if !is_joined {
                    ui.painter.fill(side, ACCENT);
                }
            }
        }
        ui.painter.canvas.reset_clip();
        is_choosing && ui.pointer.released
    }

    /// Scrolls by the bars, the wheel or a right drag, and gives the area that the tiles cover.
    fn scroll(&mut self, ui: &mut Ui, sheet: &Sheet, area: Area) -> Area {
        let [width, height] = sheet.slot;
        let whole = [sheet.columns * width, sheet.rows() * height];
        let mut room = [area.width, area.height];
        // One bar can take enough room that the other is needed too.
        for axis in [0, 1, 0] {
            if whole[axis] > room[axis] {
                room[1 - axis] = [area.width, area.height][1 - axis] - BAR;
            }
        }

        let wanted = self.wanted.take().and_then(|tile| sheet.tiles.binary_search(&tile).ok());
        if let Some(index) = wanted {
            let index = index as i32;
            let corner = [index % sheet.columns * width, index / sheet.columns * height];
            self.scroll = [0, 1].map(|axis| corner[axis] - (room[axis] - sheet.slot[axis]) / 2);
        }
        let wheeled = usize::from(whole[1] > room[1]);
        self.scroll[wheeled] -= ui.wheel(area) * sheet.slot[wheeled];
        if ui.drags(area) && ui.pointer.is_other_button {
            self.scroll[0] += ui.pointer.before.0 - ui.pointer.at.0;
            self.scroll[1] += ui.pointer.before.1 - ui.pointer.at.1;
        }

        let bars = [
            Area::new(area.x, area.bottom() - BAR, room[0], BAR),
            Area::new(area.right() - BAR, area.y, BAR, room[1]),
        ];
        for (axis, bar) in bars.into_iter().enumerate() {
            let most = (whole[axis] - room[axis]).max(0);
            let knob = (room[axis] * room[axis] / whole[axis]).max(BAR);
            let travel = i64::from(room[axis] - knob).max(1);
            let scroll = &mut self.scroll[axis];
            if most > 0 && ui.drags(bar) && !ui.pointer.is_other_button {
                let along = [ui.pointer.at.0 - bar.x, ui.pointer.at.1 - bar.y][axis] - knob / 2;
                *scroll = (i64::from(along).clamp(0, travel) * i64::from(most) / travel) as i32;
            }
            *scroll = (*scroll).clamp(0, most);
            if most > 0 {
                let start = (i64::from(*scroll) * travel / i64::from(most)) as i32;
                let knobs = [
                    Area { x: bar.x + start, width: knob, ..bar },
                    Area { y: bar.y + start, height: knob, ..bar },
                ];
                ui.painter.round(knobs[axis].inset(1), EDGE);
            }
        }
        Area { width: room[0].min(whole[0]), height: room[1].min(whole[1]), ..area }
    }
}
