//! The sprite editor.
//!
//! A [`Document`] is a picture's pixels, and a [`Sheet`] adds the player's place in them. Tools change the
//! pixels, and at the end of each frame any change is saved. Undo is the workshop's: it brings back the
//! file's earlier bytes, which are then read like another program's save.

mod boxes;
mod canvas;
mod cells;
mod dialog;
mod document;
mod glyphs;
mod layout;
mod lua;
mod palette;
mod pixels;
mod preview;
mod selection;
mod shapes;
mod sheet;
mod toolbar;
mod tools;
mod view;

use std::collections::BTreeMap;
use std::sync::Arc;

use cartwheel_formats::png_file::Obstacle;

use super::dialogs::ListDialog;
use super::files::Bytes;
use super::project::Project;
use super::ui::Ui;
use super::{BODY, Editor};
use crate::ui::Area;
use crate::ui::theme::*;
use dialog::Dialog;
use document::Document;
use palette::Palette;
use pixels::Size;
use sheet::Sheet;
use tools::Toolbox;

const EXTENSIONS: &[&str] = &["png", "ase", "aseprite", "gif", "jpg", "jpeg", "bmp"];

#[derive(Default)]
pub struct SpriteEditor {
    /// The chosen file. It has either a sheet or damage.
    path: Option<String>,
    sheet: Option<Sheet>,
    damage: Option<Damage>,
    /// The cells that the player has given to pictures, by path.
    cell_sizes: BTreeMap<String, Size>,
    toolbox: Toolbox,
    palette: Palette,
    dialog: Option<Dialog>,
}

/// A file that cannot be shown. Its bytes are kept so that it is tried again only when it changes.
struct Damage {
    bytes: Bytes,
    cause: String,
}

impl Editor for SpriteEditor {
    fn frame(&mut self, ui: &mut Ui, project: &mut Project) {
        self.read_file(project);
        self.file_menu(ui, project);
        self.edit(ui, project);
        self.show_dialog(ui, project);
        if let Some(sheet) = &mut self.sheet {
            sheet.document.save(project, sheet.stroke.is_some());
            if std::mem::take(&mut sheet.document.lacked_room) {
                let text = ui.say("The picture's palette is full, so the nearest colour was used");
                project.console.warn(text.into());
            }
        }
    }

    fn file(&self) -> Option<&str> {
        self.path.as_deref()
    }
}

impl SpriteEditor {
    fn open(&mut self, path: &str) {
        if self.path.as_deref() != Some(path) {
            self.path = Some(path.into());
            self.sheet = None;
            self.damage = None;
            self.palette = Palette::default();
        }
    }

    /// Brings the sheet up to date with its file.
    fn read_file(&mut self, project: &mut Project) {
        if self.sheet.as_ref().is_some_and(|sheet| sheet.document.has_unsaved_change(project)) {
            return;
        }
        let Some(path) = self.path.clone().or_else(|| first_picture(project)) else { return };
        self.open(&path);
        let Some(bytes) = project.read(&path) else {
            self.path = None;
            self.sheet = None;
            self.damage = None;
            return;
        };
        if self.sheet.as_mut().is_some_and(|sheet| sheet.document.is_from(&bytes))
            || self.damage.as_ref().is_some_and(|damage| Arc::ptr_eq(&damage.bytes, &bytes))
        {
            return;
        }
        self.damage = None;
        match (Document::open(&path, bytes.clone()), &mut self.sheet) {
            (Ok(document), Some(sheet)) => sheet.replace(document),
            (Ok(document), None) => self.sheet = Some(Sheet::new(document, project)),
            (Err(cause), _) => {
                self.sheet = None;
                self.damage = Some(Damage { bytes, cause });
            }
        }
    }

    fn file_menu(&mut self, ui: &mut Ui, project: &mut Project) {
        let Some(path) = &self.path else {
            let text = ui.say("This cart has no pictures yet. Make one to draw your sprites in.");
            ui.painter.paragraph(text, Area::new(40, BODY.y + 56, 176, 48), SOFT);
            if ui.button(Area::new(40, BODY.y + 92, 176, 18), ui.say("New picture"), true) {
                self.begin_creating(project, Dialog::new_picture(ui));
            }
            return;
        };
        ui.tip(toolbar::FILE_MENU, ui.say("Choose a picture"));
        if ui.menu_button(toolbar::FILE_MENU, path.rsplit('/').next().unwrap_or(path)) {
            let paths = project.paths(EXTENSIONS);
            let chosen = paths.iter().position(|other| other == path);
            let list = ListDialog::new(ui.say("Choose a picture"), paths, chosen);
            self.dialog = Some(Dialog::Files(list));
        }
        if ui.icon_button(toolbar::NEW_PICTURE, super::glyphs::PLUS, ui.say("New picture"), false) {
            self.begin_creating(project, Dialog::new_picture(ui));
        }
    }

    fn edit(&mut self, ui: &mut Ui, project: &mut Project) {
        if let Some(damage) = &self.damage {
            let text = ui.fill("This file cannot be shown: {}", &[&damage.cause]);
            ui.painter.paragraph(&text, Area::new(16, BODY.y + 56, 224, 96), BAD);
        }
        let Some(sheet) = &mut self.sheet else { return };
        let path = sheet.document.path.clone();
        sheet.update_cells(project, self.cell_sizes.get(&path).copied());
        let is_loaded_by_index = project.game().screen().image_options(&path).any(|it| it.indexed);
        sheet.document.cart_colors =
            if is_loaded_by_index { palette::cart_colors(project) } else { Vec::new() };

        if let Some(dialog) = toolbar::menus(ui, sheet) {
            self.dialog = Some(dialog);
        }
        toolbar::tools(ui, sheet, &mut self.toolbox);
        toolbar::commands(ui, sheet, &mut self.toolbox);
        // The panel comes first, so that the tap which ends the overview is not also a tap on it.
        if sheet.has_cells() && !sheet.is_overview && preview::show(ui, sheet) {
            self.dialog = Some(Dialog::larger_sizes(ui, sheet));
        }
        canvas::show(ui, sheet, &mut self.toolbox);

        if let Some(obstacle) = sheet.document.obstacle {
            if offer_copy(ui, obstacle) {
                let dialog = Dialog::copy_name(ui, project, &path);
                self.begin_creating(project, dialog);
            }
        } else if self.palette.show(ui, project, &sheet.document, &mut self.toolbox) {
            self.dialog = Some(Dialog::Mixer);
        }
    }
}

/// The picture to start with. One that can be edited is best, and then a sheet that the game has loaded.
fn first_picture(project: &Project) -> Option<String> {
    let gfx = project.game().screen();
    project.paths(EXTENSIONS).into_iter().min_by_key(|path| {
        let is_sheet = gfx.image_options(path).any(|options| options.cell.is_some());
        // A picture that is loaded whole is likely a backdrop, and one that is not loaded a tileset.
        let is_loaded = gfx.image_options(path).next().is_some();
        [path == "cover.png", !path.to_lowercase().ends_with(".png"), !is_sheet, is_loaded]
    })
}

/// Says why a picture is read-only, in the palette's place. It says whether the player wants a copy.
fn offer_copy(ui: &mut Ui, obstacle: Obstacle) -> bool {
    let why = match obstacle {
        Obstacle::NotPng => ui.say("Read-only: only PNG can be saved"),
        Obstacle::SixteenBit => ui.say("Read-only: it has 16-bit colour"),
        Obstacle::Animated => ui.say("Read-only: it is an animated PNG"),
        Obstacle::Turned => ui.say("Read-only: it is stored turned"),
        Obstacle::GreyProfile => ui.say("Read-only: it has a profile for greys"),
        Obstacle::Damaged => ui.say("Read-only: a part of it is damaged"),
    };
    let area = layout::PALETTE;
    ui.painter.centred(why, area.x + area.width / 2, area.y + 3, SOFT);
    let button = Area::new(area.x + 31, area.y + 20, area.width - 62, 18);
    ui.button(button, ui.say("Save a PNG copy to edit"), true)
}
