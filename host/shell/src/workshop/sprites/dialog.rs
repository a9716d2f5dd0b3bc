//! The sprite editor's dialogs, and what their answers do.

use cartwheel_formats::png_file::{self, Bitmap};
use cartwheel_sdk::gfx::{HEIGHT, MAX_IMAGE_SIDE, WIDTH};

use super::SpriteEditor;
use super::boxes::{code, mixer};
use super::document::{Paint, can_write, effort_for};
use super::palette::{hex, parse_hex};
use super::pixels::{self, Size};
use super::sheet::Sheet;
use crate::workshop::dialogs::{Answer, ListDialog, TextDialog};
use crate::workshop::project::Project;
use crate::workshop::ui::Ui;

const LARGEST: Size = Size::square(MAX_IMAGE_SIDE);
/// A new sheet's cells across and down.
const NEW_SHEET: Size = Size::new(5, 4);

pub enum Dialog {
    Files(ListDialog),
    /// A list of sizes. Its last row is for typing another.
    Sizes(Purpose, ListDialog, Vec<Size>),
    Text(Question, TextDialog),
    Mixer,
    Code,
}

/// What a size is asked for.
#[derive(Clone, Copy)]
pub enum Purpose {
    NewCell,
    Cell,
    Enlarging,
}

#[derive(Clone, Copy)]
pub enum Question {
    Size(Purpose),
    /// The name of a new picture with cells of this size.
    NewName(Size),
    CopyName,
    Color,
}

impl Dialog {
    pub fn new_picture(ui: &Ui) -> Self {
        let sprites = |size: Size| (ui.fill("Sprites or tiles of {}", &[&size]), size);
        let mut rows = Vec::from([8, 16, 24, 32].map(Size::square).map(sprites));
        let screen = Size::new(WIDTH, HEIGHT);
        rows.push((ui.fill("A backdrop of {}", &[&screen]), screen));
        Self::sizes(ui, Purpose::NewCell, ui.say("New picture"), rows, None)
    }

    pub fn cell_sizes(ui: &Ui, sheet: &Sheet) -> Self {
        let whole = sheet.document.size();
        let mut sizes = Vec::from([8, 12, 16, 24, 32, 48, 64].map(Size::square));
        if !sizes.contains(&sheet.cells.size) {
            sizes.push(sheet.cells.size);
        }
        sizes.retain(|size| size.fits_in(whole) && *size != whole);
        let mut rows = Vec::from_iter(sizes.into_iter().map(|size| (size.to_string(), size)));
        rows.push((ui.fill("The whole picture, {}", &[&whole]), whole));
        Self::sizes(ui, Purpose::Cell, ui.say("Size of a cell"), rows, Some(sheet.cells.size))
    }

    pub fn larger_sizes(ui: &Ui, sheet: &Sheet) -> Self {
        let size = sheet.document.size();
        let taller = Size { height: size.height + sheet.cells.size.height, ..size };
        let wider = Size { width: size.width + sheet.cells.size.width, ..size };
        let column = if sheet.cells.rows > 1 {
            ui.say("Add a column (renumbers the cells)").into()
        } else {
            ui.fill("Add a column, to make {}", &[&wider])
        };
        let mut rows =
            vec![(ui.fill("Add a row, to make {}", &[&taller]), taller), (column, wider)];
        rows.retain(|(_, size)| size.fits_in(LARGEST));
        Self::sizes(ui, Purpose::Enlarging, &ui.fill("The picture is {}", &[&size]), rows, None)
    }

    pub fn copy_name(ui: &Ui, project: &mut Project, path: &str) -> Self {
        let stem = path.rsplit_once('.').map_or(path, |(stem, _)| stem);
        let dialog = TextDialog::new(ui.say("Name the copy"), &free_name(project, stem));
        Self::Text(Question::CopyName, dialog)
    }

    fn sizes(
        ui: &Ui,
        purpose: Purpose,
        title: &str,
        rows: Vec<(String, Size)>,
        now: Option<Size>,
    ) -> Self {
        let (mut labels, sizes): (Vec<String>, Vec<Size>) = rows.into_iter().unzip();
        labels.push(ui.say("Another size...").into());
        let chosen = sizes.iter().position(|size| Some(*size) == now);
        Self::Sizes(purpose, ListDialog::new(title, labels, chosen), sizes)
    }
}

impl SpriteEditor {
    pub(super) fn show_dialog(&mut self, ui: &mut Ui, project: &mut Project) {
        let Some(mut dialog) = self.dialog.take() else { return };
        // An answer may open the next dialog.
        let is_waiting = match &mut dialog {
            Dialog::Files(list) => {
                let answer = list.show(ui);
                if let Answer::Given(index) = answer {
                    self.open(&list.items[index]);
                }
                answer == Answer::Waiting
            }
            Dialog::Sizes(purpose, list, sizes) => {
                let answer = list.show(ui);
                if let Answer::Given(index) = answer {
                    match sizes.get(index) {
                        Some(size) => self.take_size(ui, project, *purpose, *size),
                        None => self.ask_for_size(ui, *purpose),
                    }
                }
                answer == Answer::Waiting
            }
            Dialog::Text(question, entry) => match entry.show(ui) {
                Answer::Given(text) => {
                    entry.complaint = self.take_text(ui, project, *question, &text).err();
                    entry.complaint.is_some()
                }
                answer => answer == Answer::Waiting,
            },
            Dialog::Mixer => {
                let answer = mixer(ui, &mut self.toolbox);
                if answer == Answer::Given(()) {
                    let entry =
                        TextDialog::new(ui.say("Type a colour"), &hex(self.toolbox.paint.color));
                    self.dialog = Some(Dialog::Text(Question::Color, entry));
                }
                answer == Answer::Waiting
            }
            Dialog::Code => self.sheet.as_ref().is_some_and(|sheet| code(ui, sheet)),
        };
        if is_waiting {
            self.dialog = Some(dialog);
        }
    }

    fn ask_for_size(&mut self, ui: &Ui, purpose: Purpose) {
        let (title, now) = match (purpose, &self.sheet) {
            (Purpose::Enlarging, Some(sheet)) => {
                (ui.say("Size of the picture"), sheet.document.size())
            }
            (Purpose::Cell, Some(sheet)) => (ui.say("Size of a cell"), sheet.cells.size),
            _ => (ui.say("Size of a cell"), Size::new(16, 24)),
        };
        let entry = TextDialog::new(title, &now.to_string());
        self.dialog = Some(Dialog::Text(Question::Size(purpose), entry));
    }

    fn take_size(&mut self, ui: &Ui, project: &mut Project, purpose: Purpose, size: Size) {
        match (purpose, &mut self.sheet) {
            (Purpose::NewCell, _) => {
                let stem = if new_size(size) == size { "picture" } else { "sprites" };
                let entry = TextDialog::new(ui.say("Name the picture"), &free_name(project, stem));
                self.dialog = Some(Dialog::Text(Question::NewName(size), entry));
            }
            (Purpose::Cell, Some(sheet)) => {
                self.cell_sizes.insert(sheet.document.path.clone(), size);
            }
            (Purpose::Enlarging, Some(sheet)) => {
                sheet.selection = None;
                sheet.document.enlarge(size);
            }
            (_, None) => {}
        }
    }

    /// Acts on what was typed, or says what is wrong with it.
    fn take_text(
        &mut self,
        ui: &Ui,
        project: &mut Project,
        question: Question,
        text: &str,
    ) -> Result<(), String> {
        match question {
            Question::Size(purpose) => {
                let now = self.sheet.as_ref().map_or(LARGEST, |sheet| sheet.document.size());
                let (least, most) = match purpose {
                    Purpose::NewCell => (Size::square(1), LARGEST),
                    Purpose::Cell => (Size::square(1), now),
                    Purpose::Enlarging => (now, LARGEST),
                };
                let size =
                    Size::parse(text).filter(|size| least.fits_in(*size) && size.fits_in(most));
                let size = size.ok_or_else(|| ui.fill("From {} to {}", &[&least, &most]))?;
                self.take_size(ui, project, purpose, size);
            }
            Question::NewName(cell) => {
                let path = project.new_path(text, "png")?;
                self.create(project, &path, &pixels::from_fn(new_size(cell), |_, _| 0), cell);
            }
            Question::CopyName => {
                let path = project.new_path(text, "png")?;
                let Some(sheet) = self.sheet.take_if(|it| it.document.size().fits_in(LARGEST))
                else {
                    return Err(ui.say("Too many frames for one picture").into());
                };
                self.create(project, &path, &sheet.document.bitmap, sheet.cells.size);
            }
            Question::Color => {
                let color = parse_hex(text).ok_or(ui.say("Write it like ff8800"))?;
                self.toolbox.take_paint(Paint::of(color));
            }
        }
        Ok(())
    }

    fn create(&mut self, project: &mut Project, path: &str, bitmap: &Bitmap, cell: Size) {
        if project.save(path, png_file::write(bitmap, &[], effort_for(bitmap)).into()) {
            self.cell_sizes.insert(path.into(), cell);
            self.open(path);
            self.dialog = Some(Dialog::Code);
        }
    }

    /// Opens a dialog that makes a file. A cart that cannot be changed is copied first, so that the player
    /// does not answer it for nothing.
    pub(super) fn begin_creating(&mut self, project: &mut Project, dialog: Dialog) {
        if can_write(project) {
            self.dialog = Some(dialog);
        } else {
            project.files.was_refused = true;
        }
    }
}

/// The size of a new picture: a sheet of small cells, or one large one.
fn new_size(cell: Size) -> Size {
    if !cell.fits_in(Size::square(64)) {
        return cell;
    }
    Size::new(cell.width * NEW_SHEET.width, cell.height * NEW_SHEET.height)
}

/// A name like this one that no PNG file has.
fn free_name(project: &mut Project, stem: &str) -> String {
    let numbered = (2..100).map(|number| format!("{stem}-{number}"));
    let mut names = std::iter::once(stem.to_owned()).chain(numbered);
    names.find(|name| project.new_path(name, "png").is_ok()).unwrap_or_default()
}
