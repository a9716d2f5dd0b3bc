//! The picture that is open, with the player's place in it.

use cartwheel_formats::png_file::Bitmap;

use super::cells::{Cells, cell_in_game, guess_cell};
use super::document::Document;
use super::layout;
use super::lua::variable_in_cart;
use super::pixels::{Size, Transform, overlap};
use super::preview::Preview;
use super::selection::Selection;
use super::tools::Stroke;
use super::view::View;
use crate::ui::Area;
use crate::workshop::project::Project;

pub struct Sheet {
    pub document: Document,
    pub cells: Cells,
    /// The cell to use if neither the player nor the game says what it is.
    guessed_cell: Size,
    /// The number of the cell that is being worked on.
    pub chosen: i32,
    /// Whether painting is kept inside that cell.
    pub stays_in_cell: bool,
    /// Whether the whole sheet shows, for choosing a cell from.
    pub is_overview: bool,
    pub view: View,
    pub selection: Option<Selection>,
    pub stroke: Option<Stroke>,
    pub preview: Preview,
    /// What the cart's Lua calls it.
    pub variable: Option<String>,
}

impl Sheet {
    pub fn new(document: Document, project: &Project) -> Self {
        let guessed_cell = guess_cell(project, &document);
        let mut sheet = Self {
            cells: Cells::new(document.size(), guessed_cell),
            guessed_cell,
            chosen: 1,
            stays_in_cell: true,
            is_overview: false,
            view: View::fitting(layout::CANVAS, document.bounds()),
            selection: None,
            stroke: None,
            preview: Preview::default(),
            variable: variable_in_cart(project, &document.path),
            document,
        };
        sheet.choose(1);
        sheet
    }

    /// Takes another version of the same file, after an undo or another program's save.
    pub fn replace(&mut self, document: Document) {
        let is_resized = document.size() != self.document.size();
        self.document = document;
        self.stroke = None;
        self.selection.take_if(|selection| is_resized || selection.is_floating());
    }

    /// Follows the picture's size, and the cell that the player or else the game gives it.
    pub fn update_cells(&mut self, project: &Project, wanted: Option<Size>) {
        let size = wanted.or(self.document.frame).or_else(|| cell_in_game(project, &self.document));
        let cells = Cells::new(self.document.size(), size.unwrap_or(self.guessed_cell));
        if cells == self.cells || self.stroke.is_some() {
            return;
        }
        // The same pixels stay in sight, though their cell may have another number.
        let before = self.cell();
        self.cells = cells;
        self.choose(cells.number_at((before.x, before.y)).unwrap_or(cells.count()));
    }

    pub fn has_cells(&self) -> bool {
        self.cells.count() > 1
    }

    /// The chosen cell, or all of a picture that is not a sheet.
    pub fn cell(&self) -> Area {
        if self.has_cells() { self.cells.area(self.chosen) } else { self.document.bounds() }
    }

    /// Goes to a cell, and fills the view with it.
    pub fn choose(&mut self, number: i32) {
        self.chosen = number.clamp(1, self.cells.count());
        self.selection = None;
        self.is_overview = false;
        let area = if self.has_cells() { layout::CANVAS } else { layout::WIDE_CANVAS };
        self.view = View::fitting(area, self.cell());
    }

    pub fn show_overview(&mut self) {
        self.is_overview = true;
        self.view = View::filling(layout::WIDE_CANVAS, self.document.bounds(), 2.0);
    }

    /// Where a stroke may paint.
    pub fn paintable(&self) -> Area {
        let bounds = self.document.bounds();
        match &self.selection {
            Some(selection) => overlap(selection.area, bounds).unwrap_or_default(),
            None if self.stays_in_cell => self.cell(),
            None => bounds,
        }
    }

    /// Commands work on the selection, or on the chosen cell if there is none.
    fn with_selection<T>(&mut self, work: impl FnOnce(&mut Selection, &mut Document) -> T) -> T {
        let had_selection = self.selection.is_some();
        let cell = self.cell();
        let result = work(self.selection.get_or_insert(Selection::new(cell)), &mut self.document);
        self.selection.take_if(|selection| !had_selection && !selection.is_floating());
        result
    }

    pub fn transform(&mut self, transform: Transform) {
        self.with_selection(|selection, document| selection.transform(document, transform));
    }

    pub fn copy(&mut self) -> Bitmap {
        self.with_selection(|selection, document| document.export(selection.pixels(document)))
    }

    pub fn clear(&mut self) {
        self.with_selection(Selection::clear);
        self.selection = None;
    }

    /// A whole cell replaces the chosen one, which is how the next frame of an animation starts. Anything
    /// else floats, to be moved into place.
    pub fn paste(&mut self, copied: &Bitmap) {
        if self.is_overview {
            self.choose(self.chosen);
        }
        let pixels = self.document.import(copied);
        let cell = self.cell();
        if self.selection.is_none() && Size::of(&pixels).at(cell.x, cell.y) == cell {
            return self.document.put(cell.x, cell.y, &pixels);
        }
        let in_sight = overlap(cell, self.view.part_in_sight()).unwrap_or(cell);
        let Area { x, y, .. } =
            self.selection.as_ref().map_or(in_sight, |selection| selection.area);
        self.selection = Some(Selection::floating(&mut self.document, pixels, x, y));
    }
}
