//! The box that asks for a picture and for sizes: to make a map, to add a tileset, or to make a map larger.

use std::sync::Arc;

use cartwheel_core::gfx::Picture;
use cartwheel_formats::art::decode_once;
use cartwheel_formats::art::tiled::NewTileset;
use cartwheel_sdk::gfx::{HEIGHT, ImageOptions, WIDTH};

use super::sheet::checker;
use crate::ui::Area;
use crate::ui::theme::*;
use crate::workshop::dialogs::{Answer, ListDialog, TextDialog, frame};
use crate::workshop::glyphs;
use crate::workshop::project::Project;
use crate::workshop::ui::Ui;

/// The kinds of picture that both Tiled and the console can cut into tiles.
const PICTURES: [&str; 4] = ["png", "bmp", "jpg", "jpeg"];
const LARGEST_TILE: i32 = 256;
const LARGEST_MAP: i32 = 1024;
/// What the buttons beside a number change it by.
const STEP: i32 = 4;
const ROW: i32 = 17;
const LABEL_WIDTH: i32 = 62;
const PREVIEW_HEIGHT: i32 = 66;

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    NewMap,
    AddTileset,
    Grow,
}

#[derive(Clone, Copy)]
enum Number {
    TileWidth,
    TileHeight,
    Columns,
    Rows,
}

/// A dialog that is open in the form's place.
enum Question {
    Name(TextDialog),
    Picture(ListDialog),
    Number(TextDialog, Number),
}

pub struct Form {
    pub purpose: Purpose,
    /// The new map's path.
    pub path: String,
    /// The columns and rows, and the fewest that there may be.
    pub size: (i32, i32),
    least: (i32, i32),
    tile: (i32, i32),
    picture_path: String,
    picture: Option<Arc<Picture>>,
    question: Option<Question>,
}

impl Form {
    pub fn new(
        purpose: Purpose,
        project: &mut Project,
        tile: (i32, i32),
        least: (i32, i32),
    ) -> Self {
        let mut form = Self {
            purpose,
            path: String::new(),
            size: least,
            least,
            tile,
            picture_path: String::new(),
            picture: None,
            question: None,
        };
        if purpose == Purpose::NewMap {
            let mut names = (1..100).map(|number| format!("level{number}"));
            form.path =
                names.find_map(|name| project.new_path(&name, "tmx").ok()).unwrap_or_default();
            form.size = form.one_screen();
        }
        let paths = project.paths(&PICTURES);
        let likeliest =
            paths.iter().min_by_key(|path| (!path.contains("tile"), *path == "cover.png"));
        if let Some(path) = likeliest.filter(|_| purpose != Purpose::Grow) {
            form.choose_picture(project, path);
        }
        form
    }

    /// The tileset that it describes, if its picture holds a whole tile.
    pub fn tileset(&self) -> Option<NewTileset<'_>> {
        let size = self.picture.as_ref().map(|picture| (picture.width(), picture.height()))?;
        let has_tiles = size.0 >= self.tile.0 && size.1 >= self.tile.1;
        has_tiles.then_some(NewTileset { path: &self.picture_path, size, tile: self.tile })
    }

    pub fn show(&mut self, ui: &mut Ui, project: &mut Project) -> Answer<()> {
        if let Some(question) = self.question.take() {
            self.question = self.ask(ui, project, question);
            return Answer::Waiting;
        }
        let (title, action, height) = match self.purpose {
            Purpose::NewMap => {
                (ui.say("New map"), ui.say("Make the map"), 4 * ROW + PREVIEW_HEIGHT)
            }
            Purpose::AddTileset => {
                (ui.say("Add a tileset"), ui.say("Add the tileset"), 2 * ROW + PREVIEW_HEIGHT)
            }
            Purpose::Grow => {
                (ui.say("Add cells to the right and below"), ui.say("Make it larger"), ROW)
            }
        };
        let Some(inside) = frame(ui, title, height + 19) else { return Answer::Cancelled };
        let mut y = inside.y;
        let mut row = |ui: &mut Ui, label: &str| {
            ui.painter.text(label, inside.x, y + 2, SOFT);
            y += ROW;
            Area::new(inside.x + LABEL_WIDTH, y - ROW, inside.width - LABEL_WIDTH, ROW - 2)
        };

        if self.purpose == Purpose::NewMap {
            let area = row(ui, ui.say("Name"));
            if ui.button(area, &self.path, false) {
                self.question = Some(Question::Name(TextDialog::new(ui.say("Name"), &self.path)));
            }
        }
        if self.purpose != Purpose::Grow {
            let area = row(ui, ui.say("Picture"));
            if ui.menu_button(area, &self.picture_path) {
                let paths = project.paths(&PICTURES);
                let chosen = paths.iter().position(|path| *path == self.picture_path);
                self.question =
                    Some(Question::Picture(ListDialog::new(ui.say("Picture"), paths, chosen)));
            }
            let area = row(ui, ui.say("Tile size"));
            self.pair(ui, area, [Number::TileWidth, Number::TileHeight]);
        }
        if self.purpose != Purpose::AddTileset {
            let area = row(ui, ui.say("Map size"));
            self.pair(ui, area, [Number::Columns, Number::Rows]);
        }
        if self.purpose != Purpose::Grow {
            self.preview(ui, Area { y: y + 1, height: PREVIEW_HEIGHT - 2, ..inside });
        }

        let button = Area { y: inside.bottom() - 16, height: 16, ..inside };
        let is_ready = self.purpose == Purpose::Grow || self.tileset().is_some();
        if is_ready && ui.button(button, action, true) {
            Answer::Given(())
        } else {
            Answer::Waiting
        }
    }

    /// Shows a question, and gives it back unless it is over.
    fn ask(
        &mut self,
        ui: &mut Ui,
        project: &mut Project,
        mut question: Question,
    ) -> Option<Question> {
        match &mut question {
            Question::Picture(list) => match list.show(ui) {
                Answer::Waiting => return Some(question),
                Answer::Given(index) => self.choose_picture(project, &list.items[index]),
                Answer::Cancelled => {}
            },
            Question::Name(dialog) => match dialog.show(ui) {
                Answer::Waiting => return Some(question),
                Answer::Given(name) => match project.new_path(&name, "tmx") {
                    Ok(path) => self.path = path,
                    Err(why) => {
                        dialog.complaint = Some(why);
                        return Some(question);
                    }
                },
                Answer::Cancelled => {}
            },
            Question::Number(dialog, number) => match dialog.show(ui) {
                Answer::Waiting => return Some(question),
                Answer::Given(text) => {
                    let (least, most) = self.limits(*number);
                    match text.trim().parse().ok().filter(|value| (least..=most).contains(value)) {
                        Some(value) => self.set(*number, value),
                        None => {
                            dialog.complaint =
                                Some(ui.fill("Give a number from {} to {}", &[&least, &most]));
                            return Some(question);
                        }
                    }
                }
                Answer::Cancelled => {}
            },
        }
        None
    }

    fn choose_picture(&mut self, project: &mut Project, path: &str) {
        let bytes = project.read(path);
        self.picture = bytes.and_then(|bytes| decode_once(&bytes, &ImageOptions::default()).ok());
        self.picture_path = path.into();
    }

    /// A width and a height, each between buttons that step it.
    fn pair(&mut self, ui: &mut Ui, area: Area, numbers: [Number; 2]) {
        ui.painter.centred("x", area.x + area.width / 2, area.y + 2, SOFT);
        for (number, x) in numbers.into_iter().zip([area.x, area.right() - 64]) {
            let (name, value) = match number {
                Number::TileWidth => (ui.say("Tile width"), self.tile.0),
                Number::TileHeight => (ui.say("Tile height"), self.tile.1),
                Number::Columns => (ui.say("Columns"), self.size.0),
                Number::Rows => (ui.say("Rows"), self.size.1),
            };
            let part = |start: i32, width: i32| Area { x: x + start, width, ..area };
            if ui.icon_button(part(0, 15), glyphs::MINUS, &ui.fill("{}: less", &[&name]), false) {
                self.set(number, (value - 1) / STEP * STEP);
            }
            if ui.icon_button(part(49, 15), glyphs::PLUS, &ui.fill("{}: more", &[&name]), false) {
                self.set(number, value / STEP * STEP + STEP);
            }
            ui.tip(part(16, 32), name);
            if ui.button(part(16, 32), &value.to_string(), false) {
                self.question =
                    Some(Question::Number(TextDialog::new(name, &value.to_string()), number));
            }
        }
    }

    fn limits(&self, number: Number) -> (i32, i32) {
        match number {
            Number::TileWidth | Number::TileHeight => (1, LARGEST_TILE),
            Number::Columns => (self.least.0, LARGEST_MAP.max(self.least.0)),
            Number::Rows => (self.least.1, LARGEST_MAP.max(self.least.1)),
        }
    }

    /// Tiles stay square, and a map stays one screen, until the player makes them otherwise.
    fn set(&mut self, number: Number, value: i32) {
        let (least, most) = self.limits(number);
        let value = value.clamp(least, most);
        let was_one_screen = self.size == self.one_screen();
        match number {
            Number::TileWidth if self.tile.0 == self.tile.1 => self.tile = (value, value),
            Number::TileWidth => self.tile.0 = value,
            Number::TileHeight => self.tile.1 = value,
            Number::Columns => self.size.0 = value,
            Number::Rows => self.size.1 = value,
        }
        if was_one_screen && matches!(number, Number::TileWidth | Number::TileHeight) {
            self.size = self.one_screen();
        }
    }

    fn one_screen(&self) -> (i32, i32) {
        ((WIDTH - 1) / self.tile.0 + 1, (HEIGHT - 1) / self.tile.1 + 1)
    }

    /// The top left of the picture, with a line wherever it will be cut.
    fn preview(&self, ui: &mut Ui, area: Area) {
        ui.painter.fill(area, INK);
        let Some(picture) = self.picture.as_ref().filter(|_| self.tileset().is_some()) else {
            let text = match &self.picture {
                Some(_) => ui.say("The picture is smaller than one tile."),
                None if self.picture_path.is_empty() => {
                    ui.say("A map's tiles come from a picture. Draw one under Sprites first.")
                }
                None => ui.say("This picture cannot be read."),
            };
            ui.painter.paragraph(text, area.inset(4), BAD);
            return;
        };
        let width = picture.width().min(area.width);
        let height = picture.height().min(area.height);
        let x = area.x + (area.width - width) / 2;
        let y = area.y + (area.height - height) / 2;
        ui.paint(Area::new(x, y, width, height), |x, y| {
            let is_cut = x % self.tile.0 == 0 || y % self.tile.1 == 0;
            if is_cut && (x + y) % 2 == 0 {
                0xFF_FFFF
            } else {
                picture.get(x, y).unwrap_or(checker(x, y))
            }
        });
    }
}
