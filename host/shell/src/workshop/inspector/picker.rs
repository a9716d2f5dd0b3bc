//! Choosing a pixel of the game, and showing the line that drew it.
//!
//! The game's picture is here too, for when the workshop lies over it. A finger cannot hit one pixel
//! of that, so a magnifier beside it picks among the neighbours.

use cartwheel_core::inspection::{DrawCall, Progress};
use cartwheel_sdk::gfx::{HEIGHT, WIDTH};

use crate::picture::Picture;
use crate::play::Play;
use crate::ui::theme::*;
use crate::ui::{Area, LINE, width_of};
use crate::workshop::ui::Ui;

const ZOOM: i32 = 12;
/// How many pixels the magnifier shows on each side of the chosen one.
const RADIUS: i32 = 4;

#[derive(Default)]
pub struct Picker {
    pixel: Option<(i32, i32)>,
    answer: Option<Progress>,
    /// The line of the call that was found, and those after it.
    code: String,
}

impl Picker {
    pub fn take_answer(&mut self, answer: Progress) {
        if let Progress::Drawn(call) = &answer {
            self.code = code_of(call);
        }
        self.answer = Some(answer);
    }

    /// Gives the pixel that has just been chosen.
    pub fn show(&mut self, ui: &mut Ui, play: &Play, area: Area) -> Option<(i32, i32)> {
        let picture = Picture::of(play.game.screen());
        let whole = Area::new(area.x + 4, area.y + 1, WIDTH / 2, HEIGHT / 2);
        let half = picture.halved();
        ui.painter.fill(whole.inset(-1), EDGE);
        ui.paint(whole, |x, y| half.rgb(x, y));
        let (x, y) = ui.pointer.at;
        let mut picked = ui.clicked(whole).then_some((2 * (x - whole.x), 2 * (y - whole.y)));

        let side = (2 * RADIUS + 1) * ZOOM;
        let lens = Area::new(area.right() - side - 6, whole.y + 2, side, side);
        if let Some((middle_x, middle_y)) = self.pixel {
            let pixel_at = |x: i32, y: i32| {
                let pixel = (middle_x - RADIUS + x / ZOOM, middle_y - RADIUS + y / ZOOM);
                Area::SCREEN.holds(pixel.0, pixel.1).then_some(pixel)
            };
            ui.painter.fill(lens.inset(-1), EDGE);
            ui.paint(lens, |x, y| pixel_at(x, y).map_or(0, |(x, y)| picture.rgb(x, y)));
            mark(ui, lens.inset(RADIUS * ZOOM - 1));
            mark(ui, Area::new(whole.x + middle_x / 2 - 2, whole.y + middle_y / 2 - 2, 5, 5));
            if ui.clicked(lens) {
                picked = pixel_at(x - lens.x, y - lens.y);
            }
            ui.help(ui.fill("Pixel {}, {}", &[&middle_x, &middle_y]));
        } else {
            let hint = ui.say("Choose a pixel, here or in the game, to see the line that drew it.");
            ui.painter.paragraph(hint, lens, SOFT);
        }

        let top = whole.bottom() + 3;
        self.show_answer(ui, Area::new(area.x + 3, top, area.width - 6, area.bottom() - top));
        let picked = picked.or(ui.picked).filter(|&(x, y)| Area::SCREEN.holds(x, y))?;
        self.pixel = Some(picked);
        self.answer = None;
        Some(picked)
    }

    fn show_answer(&self, ui: &mut Ui, area: Area) {
        let text = match &self.answer {
            None => return,
            Some(Progress::Drawn(call)) => return self.show_call(ui, area, call),
            Some(Progress::NotSince(0)) => ui.say("Nothing has drawn this pixel."),
            Some(Progress::Changed(_)) => ui.say("This pixel was drawn during a reload."),
            Some(_) => ui.say("Nothing has drawn this pixel as far back as history goes."),
        };
        ui.painter.paragraph(text, area, SOFT);
    }

    fn show_call(&self, ui: &mut Ui, area: Area, call: &DrawCall) {
        let place = format!("{}:{}", call.file, call.line);
        ui.painter.text_within(&ending(&place, area.width), area.x, area.y, area.width, ACCENT);
        let code = Area { y: area.y + LINE, height: 3 * LINE + 1, ..area };
        ui.painter.round(code, INK);
        let inside = Area { x: code.x + 2, width: code.width - 4, ..code };
        ui.painter.paragraph(&self.code, inside, TEXT);

        // A helper draws many things, and its caller tells which this is.
        let mut outer = call.stack.iter().skip_while(|it| !it.starts_with(&format!("{place}:")));
        if let Some(caller) = outer.nth(1) {
            let text = ui.fill("from {}", &[caller]);
            ui.painter.text_within(&text, area.x, code.bottom(), area.width, SOFT);
        }
    }
}

/// The text of a call: its line, and the next ones while a bracket is open.
fn code_of(call: &DrawCall) -> String {
    let lines = call.source.as_deref().unwrap_or_default().lines();
    let mut code = String::new();
    for line in lines.skip(call.line.saturating_sub(1) as usize).take(4) {
        code.extend(line.trim().replace('\t', " ").chars().take(200));
        if code.matches('(').count() <= code.matches(')').count() {
            break;
        }
        code.push(' ');
    }
    code
}

/// As much of the end of a place as fits, since the line's number matters more than the folder.
fn ending(place: &str, width: i32) -> String {
    let mut tails = place.char_indices().map(|(start, _)| &place[start..]);
    tails.find(|tail| width_of(tail) <= width).unwrap_or_default().into()
}

/// Outlines an area so that it shows on any picture.
fn mark(ui: &mut Ui, area: Area) {
    for (Area { x, y, width, height }, color) in [(area.inset(-1), INK), (area, TEXT)] {
        ui.painter.canvas.rect(x, y, width, height, color);
    }
}
