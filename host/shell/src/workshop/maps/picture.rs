//! The map in the view. The console's own graphics draw it, and the grid and the cursor go over that.

use std::rc::Rc;
use std::sync::Arc;

use cartwheel_core::gfx::{Gfx, Layer, MapFile};
use cartwheel_formats::art::tiled::area::{cells_of, holds};
use cartwheel_sdk::gfx::{
    BlitOptions, CellLayout, DEFAULT_PALETTE, HEIGHT, MapId, MapOptions, Rect, WIDTH,
};

use super::VIEW;
use super::brush::{Placed, with_placed};
use super::geometry::{Axes, Vector};
use super::object::{Object, Shape};
use super::open_map::Version;
use super::view::View;
use crate::ui::theme::{ACCENT, SLATE};
use crate::workshop::ui::Ui;

/// Cells that are smaller than this on the screen get no grid.
const SMALLEST_GRID: f64 = 6.0;

/// The cells to draw.
#[derive(PartialEq)]
pub struct Scene {
    /// Whether each layer's own eye is open.
    pub eyes: Vec<bool>,
    /// The chosen layer, and the tiles that show in it but have not been saved.
    pub layer: usize,
    pub preview: Vec<Placed>,
}

/// A tile object, ready to draw.
#[derive(PartialEq)]
pub struct Sprite {
    tile: u32,
    at: (i32, i32),
    options: BlitOptions,
}

impl Sprite {
    pub fn of(object: &Object, map: &MapFile, axes: &Axes) -> Option<Self> {
        let Shape::Tile { cell, .. } = object.shape else { return None };
        let size = Vector::of(map.tile(cell.tile()).filter(|tile| tile.part.is_some())?.size);
        let [flip_x, flip_y, _] = cell.flips();
        let options = BlitOptions {
            flip_x,
            flip_y,
            scale_x: (object.size.x / size.x) as f32,
            scale_y: (object.size.y / size.y) as f32,
            angle: object.angle as f32,
            ..BlitOptions::default()
        };
        // The console turns a picture about its middle, and Tiled about its position.
        let corner = object.point(Vector::new(0.5, 0.5), axes) - object.size * 0.5;
        Some(Self { tile: cell.tile(), at: corner.pixel(), options })
    }
}

#[derive(Default)]
pub struct MapPicture {
    gfx: Gfx,
    /// What `gfx` holds, and how many maps it has been given.
    loaded: Option<(Rc<Version>, Scene)>,
    loads: u64,
    /// What `pixels` shows.
    drawn: Option<(View, Vec<Sprite>)>,
    /// The view's pixels in reading order, as 0xRRGGBB.
    pixels: Vec<u32>,
}

impl MapPicture {
    pub fn draw(
        &mut self,
        version: &Rc<Version>,
        scene: Scene,
        sprites: Vec<Sprite>,
        view: View,
    ) -> Result<&[u32], String> {
        let is_loaded =
            |(old, own): &(Rc<Version>, Scene)| Rc::ptr_eq(old, version) && *own == scene;
        if !self.loaded.as_ref().is_some_and(is_loaded) {
            self.load(version, &scene)?;
            self.loaded = Some((version.clone(), scene));
            self.drawn = None;
        }
        // Animated tiles move, unless the view takes several screens to draw.
        let wanted = (view, sprites);
        if view.scale() >= 1.0 || self.drawn.as_ref() != Some(&wanted) {
            let id = self.gfx.tilemap(&version.library, &version.path)?;
            self.render(id, &wanted.1, view)?;
            self.drawn = Some(wanted);
        }
        Ok(&self.pixels)
    }

    /// Gives the graphics a copy of the map, changed to show the scene.
    fn load(&mut self, version: &Version, scene: &Scene) -> Result<(), String> {
        let mut map = MapFile::clone(&version.map);
        self.loads += 1;
        map.digest = self.loads;
        for (layer, is_open) in map.layers.iter_mut().zip(&scene.eyes) {
            layer.visible = *is_open;
            // With parallax, a layer's cells would slide from under the grid.
            layer.lag = [0.0; 2];
        }
        if let Some(Layer { grid: Some(grid), .. }) = map.layers.get_mut(scene.layer) {
            *grid = Arc::new(with_placed(grid, &scene.preview, version.is_infinite()));
        }
        version.library.replace_map(&version.path, map);
        self.gfx.finish_load();
        self.gfx.refresh(&version.library).map(drop).map_err(|fault| fault.to_string())
    }

    /// Draws the map a screen at a time, and takes the view's pixels from each.
    fn render(&mut self, id: MapId, sprites: &[Sprite], view: View) -> Result<(), String> {
        self.pixels.resize((VIEW.width * VIEW.height) as usize, 0);
        let (across, down) = (Vector::of((WIDTH, HEIGHT)) * view.scale()).pixel();
        // When the map is small, each pixel is the mean of four, so that thin lines survive.
        let apart = (0.5 / view.scale()) as i32;
        for y in (0..VIEW.height).step_by(down as usize) {
            for x in (0..VIEW.width).step_by(across as usize) {
                let corner = view.map_point((VIEW.x + x, VIEW.y + y));
                let camera = corner.pixel();
                self.gfx.camera(camera.0, camera.1);
                self.gfx.clear(SLATE);
                self.gfx.map(id, 0, 0, &MapOptions::default())?;
                for Sprite { tile, at, options } in sprites {
                    self.gfx.tile(id, *tile, at.0, at.1, options)?;
                }

                let colors = self.gfx.colors();
                let screen = self.gfx.screen().pixels();
                let rgb = |x: i32, y: i32| {
                    let index = y.clamp(0, HEIGHT - 1) * WIDTH + x.clamp(0, WIDTH - 1);
                    colors[usize::from(screen[index as usize])]
                };
                let width = across.min(VIEW.width - x);
                let height = down.min(VIEW.height - y);
                for (x, y) in cells_of(Rect { x, y, width, height }) {
                    let point = view.map_point((VIEW.x + x, VIEW.y + y));
                    let (left, top) = (point - Vector::of(camera)).pixel();
                    let row = |y| mixed(rgb(left, y), rgb(left.saturating_add(apart), y), 128);
                    self.pixels[(y * VIEW.width + x) as usize] =
                        mixed(row(top), row(top.saturating_add(apart)), 128);
                }
            }
        }
        self.gfx.end_frame();
        Ok(())
    }
}

/// What is shown over the map.
pub struct Marks {
    /// The cells that the map has. The others are dimmed.
    pub area: Option<Rect>,
    pub has_grid: bool,
    /// The cells to outline.
    pub cursor: Option<Rect>,
}

/// Which cell of the chosen layer is under each pixel of the view, and of the row and column before it. So
/// the grid and the cursor follow cells of any shape.
#[derive(Default)]
pub struct CellFinder {
    made_for: Option<(View, CellLayout, (i32, i32))>,
    cells: Vec<(i32, i32)>,
    are_large: bool,
}

impl CellFinder {
    /// `offset` is how far the layer is moved.
    pub fn update(&mut self, view: View, layout: CellLayout, offset: (i32, i32)) {
        let wanted = (view, layout, offset);
        if self.made_for.replace(wanted) == Some(wanted) {
            return;
        }
        let cell = |pixel| {
            let (x, y) = (view.map_point(pixel) - Vector::of(offset)).pixel();
            let (column, row) = layout.cell_at(x.into(), y.into());
            // No map reaches this far, and sums of such cells cannot overflow.
            let near = |index: i64| index.clamp(-1 << 28, 1 << 28) as i32;
            (near(column), near(row))
        };
        let (width, height) = (VIEW.width + 1, VIEW.height + 1);
        self.cells =
            cells_of(Rect { x: VIEW.x - 1, y: VIEW.y - 1, width, height }).map(cell).collect();
        self.are_large =
            f64::from(layout.cell.0.min(layout.cell.1)) * view.scale() >= SMALLEST_GRID;
    }

    /// The cell under one of the workshop's pixels, which must be in the view.
    pub fn at(&self, (x, y): (i32, i32)) -> (i32, i32) {
        self.cells[((y - VIEW.y + 1) * (VIEW.width + 1) + x - VIEW.x + 1) as usize]
    }

    /// Puts the map's pixels in the view, with the marks over them.
    pub fn paint(&self, ui: &mut Ui, pixels: &[u32], view: View, marks: &Marks) {
        // Which screen of the game each column and row of pixels is in, when its camera starts at 0, 0.
        let screen = |x: i32, y: i32| {
            let (x, y) = view.map_point((VIEW.x + x, VIEW.y + y)).pixel();
            (x.div_euclid(WIDTH), y.div_euclid(HEIGHT))
        };
        let starts_screen: Vec<[bool; 2]> = (0..VIEW.width.max(VIEW.height))
            .map(|at| (screen(at, at), screen(at - 1, at - 1)))
            .map(|(here, before)| [here.0 != before.0, here.1 != before.1])
            .collect();

        ui.paint(VIEW, |x, y| {
            let rgb = pixels[(y * VIEW.width + x) as usize];
            let [here, left, above] =
                [(x, y), (x - 1, y), (x, y - 1)].map(|(x, y)| self.at((VIEW.x + x, VIEW.y + y)));
            let is_edge = |area: Rect| {
                holds(area, here) != holds(area, left) || holds(area, here) != holds(area, above)
            };
            if marks.cursor.is_some_and(is_edge) {
                DEFAULT_PALETTE[usize::from(ACCENT)]
            } else if marks.area.is_some_and(|area| !holds(area, here)) {
                mixed(rgb, 0, 190)
            } else if !marks.has_grid {
                rgb
            } else if starts_screen[x as usize][0] || starts_screen[y as usize][1] {
                contrasted(rgb, 100)
            } else if self.are_large && (here != left || here != above) {
                contrasted(rgb, 30)
            } else {
                rgb
            }
        });
    }
}

/// A colour with some 256ths of another.
fn mixed(first: u32, second: u32, share: u32) -> u32 {
    let part = |mask: u32| (((first & mask) * (256 - share) + (second & mask) * share) >> 8) & mask;
    part(0xFF_00FF) | part(0xFF00)
}

/// A dark colour made lighter, or a light one darker.
fn contrasted(rgb: u32, share: u32) -> u32 {
    let [_, _, green, _] = rgb.to_be_bytes();
    mixed(rgb, if green < 160 { 0xFF_FFFF } else { 0 }, share)
}
