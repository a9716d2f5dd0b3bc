//! The console's emblem.

use std::f32::consts::TAU;

use cartwheel_sdk::gfx::color;

use super::Painter;
use super::theme::*;

/// Draws the wheel around (x, y).
pub fn draw_wheel(painter: &mut Painter, x: i32, y: i32, turns: f32) {
    let canvas = &mut painter.canvas;
    canvas.circle_fill(x, y + 1, 12, DIM);
    canvas.circle_fill(x, y, 12, TEXT);
    canvas.circle_fill(x, y, 10, PANEL);
    let spokes =
        [color::RED, color::ORANGE, color::YELLOW, color::GREEN, color::BLUE, color::PURPLE];
    for (across, down) in (-9..=9).flat_map(|across| (-9..=9).map(move |down| (across, down))) {
        let distance = (across as f32).hypot(down as f32);
        let angle = (down as f32).atan2(across as f32);
        let sixths = (angle / TAU - turns).rem_euclid(1.0) * 6.0;
        let from_gap = (0.5 - (sixths.fract() - 0.5).abs()) * TAU / 6.0 * distance;
        if distance < 9.2 && from_gap > 0.6 {
            canvas.pixel(x + across, y + down, spokes[sixths as usize % 6]);
        }
    }
    canvas.circle_fill(x, y, 3, PANEL);
    canvas.circle_fill(x, y, 2, TEXT);
}
