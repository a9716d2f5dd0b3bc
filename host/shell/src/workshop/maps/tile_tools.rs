//! The tools for a tile layer.

use cartwheel_formats::art::tiled::area::{between, cells_of, holds, union};
use cartwheel_sdk::gfx::{Cell, Grid, Rect};

use super::brush::{Brush, Placed, region, with_placed};
use super::desk::Desk;
use super::geometry::Vector;
use super::palette::Palette;
use super::view::{has_left_start, pointer_in_view};
use super::{VIEW, glyphs, tool_column};
use crate::workshop::glyphs as shared;
use crate::workshop::ui::Ui;

#[derive(Clone, Copy, Default, PartialEq)]
enum Tool {
    #[default]
    Pencil,
    Eraser,
    Rectangle,
    Fill,
    Pick,
    Pan,
}

/// A drag of a tool.
struct Stroke {
    /// The cell where it began.
    start: (i32, i32),
    /// The pixel that the pointer was last at.
    last: (i32, i32),
    /// What it has drawn and not yet saved.
    placed: Vec<Placed>,
}

/// What a tool is about to do.
#[derive(Default)]
pub struct Preview {
    pub placed: Vec<Placed>,
    pub cursor: Option<Rect>,
}

#[derive(Default)]
pub struct TileTools {
    tool: Tool,
    /// The tool that gets the brush after picking.
    drawing_tool: Tool,
    stroke: Option<Stroke>,
    /// Where the last stroke ended. A finger stays there, so the brush is not shown until it moves.
    resting: Option<(i32, i32)>,
}

impl TileTools {
    pub fn interrupt(&mut self) {
        self.stroke = None;
    }

    /// Takes up a tool that draws with the brush, since the player has just chosen one.
    pub fn use_brush(&mut self) {
        self.tool = self.drawing_tool;
    }

    pub fn frame(&mut self, ui: &mut Ui, desk: &mut Desk, palette: &mut Palette) -> Preview {
        let tools = [
            (Tool::Pencil, shared::PENCIL, ui.say("Draw tiles")),
            (Tool::Eraser, shared::ERASER, ui.say("Erase tiles")),
            (Tool::Rectangle, glyphs::BLOCK, ui.say("Draw a rectangle of tiles")),
            (Tool::Fill, shared::BUCKET, ui.say("Fill with tiles")),
            (Tool::Pick, shared::DROPPER, ui.say("Pick a brush from the map (right click)")),
            (Tool::Pan, shared::PAN, ui.say("Move the view (right drag)")),
        ];
        tool_column(ui, &tools, &mut self.tool);
        if matches!(self.tool, Tool::Pencil | Tool::Rectangle | Tool::Fill) {
            self.drawing_tool = self.tool;
        }
        let Some(grid) = desk.layer().and_then(|layer| layer.grid.clone()) else {
            return Preview::default();
        };

        let pixel = pointer_in_view(ui);
        let here = desk.viewpoint.cells.at(pixel);
        if ui.hovers(VIEW) || ui.drags(VIEW) {
            let tile = grid.get(here.0, here.1).tile();
            ui.help(ui.fill("Column {}, row {}: tile {}", &[&here.0, &here.1, &tile]));
        }
        if !ui.drags(VIEW) {
            self.stroke = None;
            return self.hover(ui, palette, here);
        }
        if ui.pointer.is_other_button {
            if ui.pointer.released && !has_left_start(ui) {
                self.pick(desk, palette, &grid, between(here, here));
            }
            return Preview::default();
        }
        if ui.pointer.pressed {
            self.stroke = Some(Stroke { start: here, last: pixel, placed: Vec::new() });
        }
        self.resting = Some(ui.pointer.at);
        self.drag(ui, desk, palette, &grid)
    }

    fn hover(&mut self, ui: &Ui, palette: &Palette, here: (i32, i32)) -> Preview {
        self.resting = self.resting.filter(|pixel| *pixel == ui.pointer.at);
        if !ui.hovers(VIEW) || self.resting.is_some() || self.tool == Tool::Pan {
            return Preview::default();
        }
        let brush = &palette.brush;
        let area =
            if self.tool == Tool::Pencil { brush.area_at(here) } else { between(here, here) };
        let shows_brush = matches!(self.tool, Tool::Pencil | Tool::Rectangle) && !brush.erases();
        let placed = if shows_brush { brush.cover(cells_of(area), here) } else { Vec::new() };
        Preview { placed, cursor: Some(area) }
    }

    fn drag(
        &mut self,
        ui: &mut Ui,
        desk: &mut Desk,
        palette: &mut Palette,
        grid: &Grid,
    ) -> Preview {
        let Some(stroke) = &mut self.stroke else { return Preview::default() };
        let pixel = pointer_in_view(ui);
        let here = desk.viewpoint.cells.at(pixel);
        let eraser = Brush::single(Cell(0));
        let brush = if self.tool == Tool::Eraser { &eraser } else { &palette.brush };
        let mut cursor = between(stroke.start, here);
        if matches!(self.tool, Tool::Rectangle | Tool::Pick) {
            ui.help(ui.fill("{} by {} cells", &[&cursor.width, &cursor.height]));
        }

        match self.tool {
            Tool::Pencil | Tool::Eraser => {
                // Copies of a large brush are laid side by side, so that a drag does not smear it.
                let mut copies: Vec<Rect> = line(stroke.last, pixel)
                    .map(|pixel| brush.copy_at(desk.viewpoint.cells.at(pixel), stroke.start))
                    .collect();
                copies.dedup();
                // The first copy was laid in the frame before.
                for copy in copies.into_iter().skip(usize::from(!ui.pointer.pressed)) {
                    stroke.placed.extend(brush.cover(cells_of(copy), stroke.start));
                }
                stroke.last = pixel;
                cursor = brush.copy_at(here, stroke.start);
            }
            Tool::Rectangle => stroke.placed = brush.cover(cells_of(cursor), (cursor.x, cursor.y)),
            Tool::Fill => {
                if ui.pointer.released {
                    let cells = region(grid, desk.version.map.layout, fill_limits(desk), here);
                    stroke.placed = brush.cover(cells.into_iter(), here);
                }
                cursor = between(here, here);
            }
            Tool::Pick => {
                if ui.pointer.released {
                    self.pick(desk, palette, grid, cursor);
                }
                return Preview { placed: Vec::new(), cursor: Some(cursor) };
            }
            Tool::Pan => {
                desk.viewpoint.view.pan(ui);
                return Preview::default();
            }
        }

        if ui.pointer.released || self.tool != Tool::Rectangle && desk.saves_at_once() {
            save(desk, grid, &std::mem::take(&mut stroke.placed));
        }
        Preview { placed: stroke.placed.clone(), cursor: Some(cursor) }
    }

    fn pick(&mut self, desk: &Desk, palette: &mut Palette, grid: &Grid, area: Rect) {
        palette.take(Brush::from_area(area, |(x, y)| grid.get(x, y)), &desk.version.map);
        self.use_brush();
    }
}

fn save(desk: &mut Desk, grid: &Grid, placed: &[Placed]) {
    let grows = desk.version.is_infinite();
    let changes = |Placed { at, cell }: &Placed| {
        grid.get(at.0, at.1) != *cell && (grows || holds(grid.area(), *at))
    };
    if placed.iter().any(changes) {
        let layer = desk.viewpoint.layer;
        desk.try_change(|edit| edit.set_cells(layer, grid, &with_placed(grid, placed, grows)));
    }
}

/// Where a fill stops. An infinite map has no edge, so it is filled as far as it reaches or is in sight.
fn fill_limits(desk: &Desk) -> Rect {
    let area = desk.version.map.area;
    if !desk.version.is_infinite() {
        return area;
    }
    let cell = |x, y| desk.viewpoint.cells.at((x, y));
    let (right, bottom) = (VIEW.right() - 1, VIEW.bottom() - 1);
    let falling = between(cell(VIEW.x, VIEW.y), cell(right, bottom));
    let in_sight = union(falling, between(cell(VIEW.x, bottom), cell(right, VIEW.y)));
    // A layer can be moved so far that the two together would be vast.
    let middle = (in_sight.x + in_sight.width / 2, in_sight.y + in_sight.height / 2);
    if holds(area, middle) { union(area, in_sight) } else { in_sight }
}

/// The pixels from one to another, both included.
fn line(from: (i32, i32), to: (i32, i32)) -> impl Iterator<Item = (i32, i32)> {
    let steps = (to.0 - from.0).abs().max((to.1 - from.1).abs()).max(1);
    let middle = Vector::of(from) + Vector::new(0.5, 0.5);
    let way = Vector::of(to) - Vector::of(from);
    (0..=steps).map(move |step| (middle + way * (f64::from(step) / f64::from(steps))).pixel())
}
