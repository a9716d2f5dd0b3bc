//! A map that could be read: the bar above it, the view of it, and the tools for its chosen layer.

use cartwheel_formats::art::tiled::Unwritable;

use super::desk::Desk;
use super::dialog::Dialog;
use super::form::{Form, Purpose};
use super::object_tools::ObjectTools;
use super::open_map::{LayerKind, Version};
use super::palette::Palette;
use super::picture::{MapPicture, Marks, Scene, Sprite};
use super::tile_tools::{Preview, TileTools};
use super::{BAR, SHELF, VIEW, bar_place, glyphs, layers, outlines};
use crate::ui::Area;
use crate::ui::theme::*;
use crate::workshop::glyphs as shared;
use crate::workshop::ui::Ui;

const LAYER_BUTTON: Area = Area { x: 128, width: 82, ..BAR };

pub struct Tools {
    pub tiles: TileTools,
    pub objects: ObjectTools,
    pub palette: Palette,
}

pub struct Workspace {
    tools: Tools,
    picture: MapPicture,
    has_grid: bool,
}

impl Workspace {
    pub fn of(version: &Version) -> Self {
        let palette = Palette::of(&version.map, 0);
        let tools = Tools { tiles: TileTools::default(), objects: ObjectTools::default(), palette };
        Self { tools, picture: MapPicture::default(), has_grid: true }
    }

    /// Drops the drag and the selection, since what they point to may have gone.
    pub fn interrupt(&mut self) {
        self.tools.tiles.interrupt();
        self.tools.objects.interrupt();
    }

    pub fn frame(&mut self, ui: &mut Ui, desk: &mut Desk) {
        desk.keep_layer();
        let map = &desk.version.map;
        let percent = desk.viewpoint.view.scale() * 100.0;
        ui.help(
            ui.fill("{} by {} cells, shown at {}%", &[&map.area.width, &map.area.height, &percent]),
        );
        self.bar(ui, desk);

        let view = &mut desk.viewpoint.view;
        if !ui.pointer.is_down {
            view.zoom_about(ui.wheel(VIEW).signum(), ui.pointer.at);
        }
        if ui.drags(VIEW) && ui.pointer.is_other_button {
            view.pan(ui);
        }
        settle_view(desk);
        let preview = self.use_tools(ui, desk);
        settle_view(desk);
        self.draw(ui, desk, preview);

        if let Some(dialog) = desk.dialog.take() {
            let layers = desk.version.map.layers.len();
            *desk.dialog = dialog.show(ui, desk, &mut self.tools);
            if desk.version.map.layers.len() != layers {
                self.interrupt();
            }
        }
    }

    fn bar(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let version = desk.version.clone();
        let tip = ui.say("Make the map larger");
        if version.is_infinite() {
            ui.idle_icon(bar_place(97), glyphs::GROW, ui.say("This map grows as you draw"));
        } else if version.document.is_err() {
            ui.idle_icon(bar_place(97), glyphs::GROW, tip);
        } else if ui.icon_button(bar_place(97), glyphs::GROW, tip, false) {
            let size = (version.map.area.width, version.map.area.height);
            let form = Form::new(Purpose::Grow, desk.project, version.map.layout.cell, size);
            *desk.dialog = Some(Dialog::Form(form));
        }
        if ui.icon_button(bar_place(112), shared::CODE, ui.say("Use it in your game"), false) {
            *desk.dialog = Some(Dialog::Lua);
        }

        ui.tip(LAYER_BUTTON, ui.say("Choose, hide or add layers"));
        if ui.menu_button(LAYER_BUTTON, desk.layer().map_or("", |layer| &layer.name)) {
            *desk.dialog = Some(layers::open(desk));
        }
        let tip = ui.say("Show the grid, and where each screen ends");
        self.has_grid ^= ui.icon_button(bar_place(211), glyphs::GRID, tip, self.has_grid);

        let view = &mut desk.viewpoint.view;
        for (by, x, glyph, tip) in [
            (-1, 226, shared::ZOOM_OUT, ui.say("Zoom out (wheel)")),
            (1, 241, shared::ZOOM_IN, ui.say("Zoom in (wheel)")),
        ] {
            if !view.can_zoom(by) {
                ui.idle_icon(bar_place(x), glyph, tip);
            } else if ui.icon_button(bar_place(x), glyph, tip, false) {
                view.zoom_about(by, (VIEW.x + VIEW.width / 2, VIEW.y + VIEW.height / 2));
            }
        }
    }

    fn use_tools(&mut self, ui: &mut Ui, desk: &mut Desk) -> Preview {
        let Tools { tiles, objects, palette } = &mut self.tools;
        match editable_kind(ui, desk) {
            Some(LayerKind::Tiles) => {
                objects.interrupt();
                if palette.frame(ui, desk) {
                    tiles.use_brush();
                }
                return tiles.frame(ui, desk, palette);
            }
            Some(_) => objects.frame(ui, desk, palette),
            None => {
                objects.interrupt();
                if ui.drags(VIEW) && !ui.pointer.is_other_button {
                    desk.viewpoint.view.pan(ui);
                }
            }
        }
        Preview::default()
    }

    fn draw(&mut self, ui: &mut Ui, desk: &Desk, preview: Preview) {
        let version = &desk.version;
        let view = desk.viewpoint.view;
        let objects = outlines::shown(desk, &self.tools.objects);
        let sprites =
            objects.iter().filter_map(|own| Sprite::of(own.object, &version.map, &own.axes));
        let eyes = (0..version.map.layers.len()).map(|layer| desk.eye(layer)).collect();
        let scene = Scene { eyes, layer: desk.viewpoint.layer, preview: preview.placed };
        match self.picture.draw(version, scene, sprites.collect(), view) {
            Ok(pixels) => {
                let area = (!version.is_infinite()).then_some(version.map.area);
                let marks = Marks { area, has_grid: self.has_grid, cursor: preview.cursor };
                desk.viewpoint.cells.paint(ui, pixels, view, &marks);
                outlines::draw(ui, &objects, view, self.tools.objects.shows_handle());
            }
            Err(why) => _ = ui.painter.paragraph(&why, VIEW.inset(4), BAD),
        }
    }
}

fn settle_view(desk: &mut Desk) {
    let offset = desk.layer().map_or((0, 0), |layer| layer.offset);
    let viewpoint = &mut *desk.viewpoint;
    viewpoint.view.keep_near(&desk.version.map);
    viewpoint.cells.update(viewpoint.view, desk.version.map.layout, offset);
}

/// The kind of the chosen layer, if it can be changed. Otherwise the shelf says why not.
fn editable_kind(ui: &mut Ui, desk: &mut Desk) -> Option<LayerKind> {
    let version = desk.version.clone();
    let layer = desk.viewpoint.layer;
    let kind = desk.layer().map_or(LayerKind::Group, |_| version.kind(layer));
    let button = Area::new(5, SHELF.y + 24, 110, 16);
    let text = if let Err(why) = version.document {
        match why {
            Unwritable::Json => ui.say(
                "Read-only: the workshop cannot write JSON maps. To edit it here, save it from Tiled as .tmx.",
            ),
            Unwritable::NotUtf8Xml => ui.say(
                "Read-only: this file is not in UTF-8. To edit it here, save it again from Tiled.",
            ),
        }
    } else if matches!(kind, LayerKind::Group | LayerKind::Picture) {
        if ui.button(button, ui.say("Choose a layer"), false) {
            *desk.dialog = Some(layers::open(desk));
        }
        ui.say("Only tiles and objects are edited here.")
    } else if !desk.is_shown(layer) {
        if ui.button(button, ui.say("Show the layer"), false) {
            for index in version.lineage(layer) {
                desk.set_eye(index, true);
            }
        }
        ui.say("This layer is hidden.")
    } else if let Some(locked) = version.lock(layer) {
        if ui.button(button, ui.say("Unlock the layer"), false) {
            desk.change(|edit| edit.set_layer(locked, "locked", 0));
        }
        ui.say("This layer is locked.")
    } else {
        return Some(kind);
    };
    ui.painter.paragraph(text, SHELF.inset(5), TEXT);
    None
}
