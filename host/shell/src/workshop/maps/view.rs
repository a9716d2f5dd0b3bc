//! Which part of the map is in sight, and how large.

use cartwheel_core::gfx::MapFile;
use cartwheel_sdk::gfx::{HEIGHT, Orientation, WIDTH};

use super::VIEW;
use super::geometry::{Bounds, Vector};
use crate::workshop::pointer::Pointer;
use crate::workshop::ui::Ui;

/// From an eighth of the map's size to eight times it.
const ZOOM_LIMIT: i32 = 3;
const HALF_VIEW: Vector = Vector::new((VIEW.width / 2) as f64, (VIEW.height / 2) as f64);
/// No point is put further off the screen than this, so that sums of them cannot overflow.
const FAR: f64 = 1e8;
/// How far the pointer must go before a press is a drag, so that a shaky tap moves nothing.
const SLOP: i32 = 3;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct View {
    /// The point of the map that is at the top left of [`VIEW`].
    corner: Vector,
    /// The map is shown at 2 to this power of its size.
    zoom: i32,
}

impl View {
    /// Shows the map's first screen whole, unless its cells would be too small to hit.
    pub fn of(map: &MapFile) -> Self {
        let bounds = Bounds::of_map(map);
        let wanted = bounds.size().with(Vector::of((WIDTH, HEIGHT)), f64::min);
        let cell = f64::from(map.layout.cell.0);
        let mut view = Self { corner: Vector::default(), zoom: i32::from(cell < 16.0) };
        while view.can_zoom(-1)
            && cell * view.scale() >= 16.0
            && (wanted.x > view.size().x || wanted.y > view.size().y)
        {
            view.zoom -= 1;
        }
        // A small map lies in the middle. A large one starts at 0, 0, as the game does.
        let spare = view.size() - bounds.size();
        let start = |least: f64, spare: f64| match spare >= 0.0 {
            true => least - spare / 2.0,
            false => 0f64.clamp(least, least - spare),
        };
        view.corner = bounds.least.with(spare, start);
        // That is an empty corner of an isometric map.
        if matches!(map.layout.orientation, Orientation::Isometric { .. }) {
            view.corner.x = bounds.least.x - spare.x / 2.0;
        }
        view.keep_near(map);
        view
    }

    /// The screen's pixels to one of the map's.
    pub fn scale(&self) -> f64 {
        2f64.powi(self.zoom)
    }

    fn size(&self) -> Vector {
        HALF_VIEW * (2.0 / self.scale())
    }

    /// The point of the map at the top left of one of the workshop's pixels.
    pub fn map_point(&self, (x, y): (i32, i32)) -> Vector {
        self.corner + Vector::of((x - VIEW.x, y - VIEW.y)) * self.scale().recip()
    }

    pub fn screen_point(&self, point: Vector) -> (i32, i32) {
        let within = (point - self.corner) * self.scale();
        let within = within.with(Vector::new(FAR, FAR), |at, far| at.clamp(-far, far));
        (within + Vector::of((VIEW.x, VIEW.y))).pixel()
    }

    pub fn can_zoom(&self, by: i32) -> bool {
        (self.zoom + by).abs() <= ZOOM_LIMIT
    }

    /// Zooms in or out, and leaves what is under one of the workshop's pixels there.
    pub fn zoom_about(&mut self, by: i32, pixel: (i32, i32)) {
        let before = self.map_point(pixel);
        self.zoom = (self.zoom + by).clamp(-ZOOM_LIMIT, ZOOM_LIMIT);
        self.corner = self.corner + before - self.map_point(pixel);
    }

    /// Moves the map with the pointer.
    pub fn pan(&mut self, ui: &Ui) {
        self.corner =
            self.corner + self.map_point(ui.pointer.before) - self.map_point(ui.pointer.at);
    }

    /// Keeps the middle of the view on the map, so that the map cannot be lost. An infinite map is grown by
    /// drawing at its edge.
    pub fn keep_near(&mut self, map: &MapFile) {
        let bounds = Bounds::of_map(map);
        let half = self.size() * 0.5;
        let corner =
            self.corner.with(bounds.least - half, f64::max).with(bounds.most - half, f64::min);
        // Between two of the screen's pixels, a small picture would shimmer as it moved.
        let scale = self.scale();
        self.corner =
            Vector::new((corner.x * scale).round(), (corner.y * scale).round()) * scale.recip();
    }
}

/// Where the pointer is, or the nearest pixel of the view. A drag changes nothing out of sight.
pub fn pointer_in_view(ui: &Ui) -> (i32, i32) {
    let (x, y) = ui.pointer.at;
    (x.clamp(VIEW.x, VIEW.right() - 1), y.clamp(VIEW.y, VIEW.bottom() - 1))
}

/// Whether the pointer is too far from where it was pressed for that to be a tap.
pub fn has_left_start(ui: &Ui) -> bool {
    let Pointer { at, start, .. } = ui.pointer;
    (at.0 - start.0).abs().max((at.1 - start.1).abs()) >= SLOP
}
