//! The map editor. It changes Tiled's `.tmx` files in place.
//!
//! It keeps no copy of a map of its own. Each change is made to the file's text, which the console's reader
//! then reads again, so the view shows just what the game will get.

mod brush;
mod desk;
mod dialog;
mod form;
mod geometry;
mod glyphs;
mod layers;
mod object;
mod object_fields;
mod object_tools;
mod open_map;
mod outlines;
mod palette;
mod picture;
mod sheet;
mod tile_tools;
mod view;
mod workspace;

use cartwheel_formats::art::tiled::new_map;
use cartwheel_formats::paths::extension;

use super::dialogs::{Answer, ListDialog};
use super::glyphs::{Glyph, PLUS};
use super::project::Project;
use super::ui::Ui;
use super::{BODY, Editor};
use crate::ui::Area;
use crate::ui::theme::*;
use desk::{Desk, Viewpoint};
use dialog::Dialog;
use form::{Form, Purpose};
use open_map::OpenMap;
use workspace::Workspace;

/// From the top: a bar of buttons, the view with the tools at its left, and a shelf for the palette.
const BAR: Area = Area::new(0, BODY.y + 1, BODY.width, 14);
const VIEW: Area = Area::new(16, BAR.bottom() + 1, BODY.width - 16, 126);
const SHELF: Area = Area::new(0, VIEW.bottom() + 1, BODY.width, BODY.bottom() - VIEW.bottom() - 1);
const MAP_BUTTON: Area = Area { x: 1, width: 80, ..BAR };

#[derive(Default)]
pub struct MapEditor {
    file: Option<OpenMap>,
    /// These start once the file has been read without a fault.
    work: Option<(Viewpoint, Workspace)>,
    dialog: Option<Dialog>,
    map_list: Option<ListDialog>,
    new_map: Option<Form>,
}

impl Editor for MapEditor {
    fn frame(&mut self, ui: &mut Ui, project: &mut Project) {
        self.follow_file(project);
        let mut wants_new = false;
        match &self.file {
            Some(file) => {
                ui.tip(MAP_BUTTON, ui.say("Choose a map"));
                if ui.menu_button(MAP_BUTTON, file.path.rsplit('/').next().unwrap_or_default()) {
                    let paths = map_paths(project);
                    let chosen = paths.iter().position(|path| *path == file.path);
                    self.map_list = Some(ListDialog::new(ui.say("Choose a map"), paths, chosen));
                }
                wants_new = ui.icon_button(bar_place(82), PLUS, ui.say("New map"), false);
                self.edit(ui, project);
            }
            None => {
                let text = ui.say("This cart has no map yet. A map is a grid of tiles, which are cut from one of the cart's pictures.");
                ui.painter.paragraph(text, Area::new(28, 70, 200, 52), TEXT);
                wants_new |= ui.button(Area::new(78, 124, 100, 18), ui.say("New map"), true);
            }
        }
        if wants_new {
            self.new_map = Some(Form::new(Purpose::NewMap, project, (16, 16), (1, 1)));
        }
        self.choose_map(ui, project);
        self.make_map(ui, project);
    }

    fn file(&self) -> Option<&str> {
        self.file.as_ref().map(|file| file.path.as_str())
    }
}

impl MapEditor {
    fn open(&mut self, project: &mut Project, path: &str) {
        self.file = OpenMap::open(project, path);
        self.work = None;
        self.dialog = None;
    }

    /// Keeps up with undo and with other programs, and opens a map if none is open.
    fn follow_file(&mut self, project: &mut Project) {
        match &mut self.file {
            Some(file) if file.is_replaced(project) => {
                self.file = OpenMap::open(project, &file.path);
                // A dialog may be about a layer or an object that has gone.
                self.dialog = None;
                if let Some((_, workspace)) = &mut self.work {
                    workspace.interrupt();
                }
            }
            Some(file) => file.follow_cart(project),
            None => {}
        }
        if self.file.is_none()
            && let Some(path) = first_map(project)
        {
            self.open(project, &path);
        }
    }

    fn edit(&mut self, ui: &mut Ui, project: &mut Project) {
        let Some(file) = &mut self.file else { return };
        match file.version.clone() {
            Ok(version) => {
                let start = || (Viewpoint::of(&version), Workspace::of(&version));
                let (viewpoint, workspace) = self.work.get_or_insert_with(start);
                let dialog = &mut self.dialog;
                workspace.frame(ui, &mut Desk { project, file, version, viewpoint, dialog });
            }
            Err(fault) => {
                let area = Area { x: 8, y: VIEW.y + 8, ..VIEW };
                ui.painter.text(
                    ui.say("This map cannot be read, so it is left alone."),
                    area.x,
                    area.y,
                    TEXT,
                );
                ui.painter.paragraph(&fault.to_string(), Area { y: area.y + 18, ..area }, BAD);
            }
        }
    }

    fn choose_map(&mut self, ui: &mut Ui, project: &mut Project) {
        let Some(mut list) = self.map_list.take() else { return };
        match list.show(ui) {
            Answer::Waiting => self.map_list = Some(list),
            Answer::Given(index) => self.open(project, &list.items[index]),
            Answer::Cancelled => {}
        }
    }

    fn make_map(&mut self, ui: &mut Ui, project: &mut Project) {
        let Some(mut form) = self.new_map.take() else { return };
        match (form.show(ui, project), form.tileset()) {
            (Answer::Cancelled, _) => {}
            // Another program may have taken the name since it was given.
            (Answer::Given(()), Some(tileset)) => match project.new_path(&form.path, "tmx") {
                Ok(path) => {
                    if project.save(&path, new_map(&path, &tileset, form.size).into()) {
                        self.open(project, &path);
                        self.dialog = Some(Dialog::Lua);
                    }
                }
                Err(why) => {
                    project.console.warn(why);
                    self.new_map = Some(form);
                }
            },
            _ => self.new_map = Some(form),
        }
    }
}

/// The map to start with: the one on the screen, or else the first that the game loaded.
fn first_map(project: &Project) -> Option<String> {
    let paths = map_paths(project);
    let mut in_game = project.game().screen().map_paths().map(str::to_owned);
    in_game.find(|path| paths.contains(path)).or_else(|| paths.first().cloned())
}

/// The cart's maps. A `.json` or `.xml` file counts if it starts as one of Tiled's maps does.
fn map_paths(project: &Project) -> Vec<String> {
    let starts_with = |path: &str, word: &str| {
        let bytes = project.game().files().peek(path).map_or(&[][..], |bytes| bytes);
        String::from_utf8_lossy(&bytes[..bytes.len().min(512)]).contains(word)
    };
    let mut paths = project.paths(&["tmx", "tmj", "json", "xml"]);
    paths.retain(|path| match extension(path).as_str() {
        "json" => starts_with(path, "\"layers\""),
        "xml" => starts_with(path, "<map "),
        _ => true,
    });
    paths
}

fn bar_place(x: i32) -> Area {
    Area { x, width: 15, ..BAR }
}

fn tool_place(row: i32) -> Area {
    Area::new(0, VIEW.y + 15 * row, 15, 15)
}

/// A button for each tool, down the left of the view.
fn tool_column<Tool: Copy + PartialEq>(
    ui: &mut Ui,
    tools: &[(Tool, Glyph, &str)],
    chosen: &mut Tool,
) {
    for (row, &(tool, glyph, tip)) in (0..).zip(tools) {
        if ui.icon_button(tool_place(row), glyph, tip, tool == *chosen) {
            *chosen = tool;
        }
    }
}
