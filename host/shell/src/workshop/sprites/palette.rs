//! The colours under the canvas: two rows of the cart's, and one of the picture's own.

use cartwheel_sdk::gfx::DEFAULT_PALETTE;

use super::canvas::outline;
use super::document::{Document, OPAQUE, Paint};
use super::glyphs as own;
use super::layout::PALETTE;
use super::tools::Toolbox;
use super::view::draw_swatch;
use crate::ui::Area;
use crate::ui::theme::*;
use crate::workshop::glyphs;
use crate::workshop::project::Project;
use crate::workshop::ui::Ui;

const COLUMNS: usize = 16;
const WIDTH: i32 = 12;
const HEIGHT: i32 = 13;
const CURRENT: Area = Area::new(PALETTE.x, PALETTE.y, 16, 2 * HEIGHT);
const CARTS: Area = Area::new(CURRENT.right() + 2, PALETTE.y, COLUMNS as i32 * WIDTH, 2 * HEIGHT);
const OWN: Area = Area { y: CARTS.bottom() + 3, height: HEIGHT, ..CARTS };
const TRANSPARENT: Area = Area { y: OWN.y, height: HEIGHT, ..CURRENT };

/// Which page of each group of colours shows.
#[derive(Default)]
pub struct Palette {
    cart_page: usize,
    own_page: usize,
}

/// The default colours, and any more that the cart's palette file has, as 0xAARRGGBB.
pub fn cart_colors(project: &Project) -> Vec<u32> {
    let game = project.game();
    let from_file = game.edition().map_or(0, |edition| edition.palette.len());
    let entries = (0..=u8::MAX).take(from_file.max(DEFAULT_PALETTE.len()));
    entries.map(|entry| OPAQUE | game.screen().palette(entry)).collect()
}

/// A colour as an author writes it, with its alpha last if it has one.
pub fn hex(color: u32) -> String {
    if color & OPAQUE == OPAQUE {
        format!("{:06x}", color & !OPAQUE)
    } else {
        format!("{:08x}", color.rotate_left(8))
    }
}

pub fn parse_hex(text: &str) -> Option<u32> {
    let digits = text.trim().trim_start_matches('#').trim_start_matches("0x");
    let number = u32::from_str_radix(digits, 16).ok()?;
    match digits.len() {
        6 => Some(OPAQUE | number),
        8 => Some(number.rotate_right(8)),
        _ => None,
    }
}

impl Palette {
    /// It says whether the player asked to mix a colour.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        project: &Project,
        document: &Document,
        toolbox: &mut Toolbox,
    ) -> bool {
        let numbered = cart_colors(project).into_iter().enumerate();
        let carts = Vec::from_iter(numbered.map(|(at, color)| Paint { color, entry: Some(at) }));
        let name = ui.say("Cart colour");
        swatches(ui, CARTS, name, &carts, &mut self.cart_page, toolbox);
        let name = ui.say("Picture colour");
        swatches(ui, OWN, name, &document.own_paints(), &mut self.own_page, toolbox);

        draw_swatch(ui, TRANSPARENT, 0);
        ui.glyph(TRANSPARENT, own::NO_COLOR, BAD);
        ui.tip(TRANSPARENT, ui.say("Transparent"));
        if ui.clicked(TRANSPARENT) {
            toolbox.take_paint(Paint::TRANSPARENT);
        }
        if toolbox.paint.color & OPAQUE == 0 {
            mark(ui, TRANSPARENT);
        }

        draw_swatch(ui, CURRENT, toolbox.paint.color);
        outline(ui, CURRENT, if ui.hovers(CURRENT) { ACCENT } else { EDGE });
        let corner = Area::new(CURRENT.right() - 10, CURRENT.bottom() - 8, 9, 7);
        ui.painter.fill(corner, SELECTED);
        ui.glyph(corner, glyphs::MORE, TEXT);
        ui.tip(CURRENT, ui.say("Mix a colour"));
        ui.clicked(CURRENT)
    }
}

fn swatches(
    ui: &mut Ui,
    area: Area,
    name: &str,
    paints: &[Paint],
    page: &mut usize,
    toolbox: &mut Toolbox,
) {
    let per_page = COLUMNS * (area.height / HEIGHT) as usize;
    let pages = paints.len().div_ceil(per_page).max(1);
    let more = Area { x: area.right() + 1, width: WIDTH, ..area };
    if pages > 1 && ui.icon_button(more, own::RIGHT, ui.say("More colours"), false) {
        *page += 1;
    }
    *page = (*page as i32 - ui.wheel(area)).rem_euclid(pages as i32) as usize;

    outline(ui, area.inset(-1), SELECTED);
    // Where several entries have the colour, only the one that would be used is marked.
    let is_exact = paints.contains(&toolbox.paint);
    for (index, paint) in paints.iter().skip(*page * per_page).take(per_page).enumerate() {
        let x = area.x + (index % COLUMNS) as i32 * WIDTH;
        let y = area.y + (index / COLUMNS) as i32 * HEIGHT;
        let place = Area::new(x, y, WIDTH, HEIGHT);
        draw_swatch(ui, place, paint.color);
        let number = paint.entry.map(|entry| format!(" {entry}")).unwrap_or_default();
        ui.tip(place, &format!("{name}{number}: {}", hex(paint.color)));
        if ui.clicked(place) {
            toolbox.take_paint(*paint);
        }
        if *paint == toolbox.paint || !is_exact && paint.color == toolbox.paint.color {
            mark(ui, place);
        }
    }
}

fn mark(ui: &mut Ui, swatch: Area) {
    outline(ui, swatch, TEXT);
    outline(ui, swatch.inset(1), INK);
}
