//! How a picture is cut into cells, and what the cart says about that.

use super::document::Document;
use super::pixels::{Point, Size};
use crate::ui::Area;
use crate::workshop::project::Project;

/// Cells are numbered from 1 along the rows, as `gfx.sprite` counts them. What is left over at the right
/// and the bottom is no cell.
#[derive(Clone, Copy, PartialEq)]
pub struct Cells {
    pub size: Size,
    pub columns: i32,
    pub rows: i32,
}

impl Cells {
    /// A picture that the cell does not fit in is one cell.
    pub fn new(picture: Size, cell: Size) -> Self {
        let size = if cell.fits_in(picture) { cell } else { picture };
        Self { size, columns: picture.width / size.width, rows: picture.height / size.height }
    }

    pub fn count(self) -> i32 {
        self.columns * self.rows
    }

    pub fn area(self, number: i32) -> Area {
        let column = (number - 1) % self.columns;
        let row = (number - 1) / self.columns;
        self.size.at(column * self.size.width, row * self.size.height)
    }

    pub fn number_at(self, (x, y): Point) -> Option<i32> {
        let column = x.div_euclid(self.size.width);
        let row = y.div_euclid(self.size.height);
        let is_cell = Area::new(0, 0, self.columns, self.rows).holds(column, row);
        is_cell.then(|| row * self.columns + column + 1)
    }
}

/// The cell that the running game loaded a picture with. Asking the game, and not its source, also finds
/// sizes that are worked out, and those of Rust carts.
pub fn cell_in_game(project: &Project, document: &Document) -> Option<Size> {
    let mut cell = None;
    for options in project.game().screen().image_options(&document.path) {
        match options.cell {
            Some((width, height)) => return Some(Size::new(width, height)),
            None => cell = Some(document.size()),
        }
    }
    cell
}

/// A likely cell for a picture that the game has not loaded as an image.
pub fn guess_cell(project: &Project, document: &Document) -> Size {
    let size = document.size();
    let is_strip = size.height <= 64 && size.width % size.height == 0;
    let by_shape = if is_strip { Size::square(size.height) } else { size };
    tile_size(project, &document.path).unwrap_or(by_shape)
}

/// The size of the tiles in a Tiled tileset that uses this picture, unless they have gaps between them.
fn tile_size(project: &Project, path: &str) -> Option<Size> {
    let name = path.rsplit('/').next()?;
    project.paths(&["tsx", "tmx"]).iter().find_map(|file| {
        let text = str::from_utf8(project.game().files().peek(file)?).ok()?;
        let image = text.find(&format!("\"{name}\"")).or(text.find(&format!("/{name}\"")))?;
        let (_, tileset) = text[..image].rsplit_once("<tileset")?;
        let (attributes, children) = tileset.split_once('>')?;
        let number = |name: &str| -> Option<i32> {
            attributes.split_once(&format!(" {name}=\""))?.1.split('"').next()?.parse().ok()
        };
        let is_plain_sheet = !children.contains("<tile ")
            && !children.contains("</tileset")
            && number("margin").unwrap_or(0) == 0
            && number("spacing").unwrap_or(0) == 0;
        is_plain_sheet.then_some(Size::new(number("tilewidth")?, number("tileheight")?))
    })
}
