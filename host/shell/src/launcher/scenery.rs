//! The launcher's furniture: the wall, the wordmark and its wheel, the television and the shelf.

use std::sync::LazyLock;

use cartwheel_sdk::gfx::{
    Align, BlitOptions, Color, DEFAULT_PALETTE, Image, TextOptions, WIDTH, color,
};

use crate::picture::Picture;
use crate::ui::theme::*;
use crate::ui::{Area, Icon, Painter, draw_wheel, shortened, width_of};

/// The television's picture: the console's screen at half size.
pub const TELEVISION: Area = Area::new(7, 31, 128, 112);
/// The shelf's front edge, which carries a title.
pub const SHELF: Area = Area::new(0, 209, WIDTH, 15);
/// The size of a cartridge that faces the player.
pub const CARTRIDGE: (i32, i32) = (70, 61);
/// The size of a cover.
pub const COVER: (i32, i32) = (64, 56);

/// The cartridges' plastics.
const PLASTICS: [Color; 7] = {
    use color::*;
    [GREEN, PURPLE, YELLOW, CYAN, RED, BLUE, ORANGE]
};

static WORDMARK: LazyLock<Image> = LazyLock::new(|| {
    let art = Picture::from_png(include_bytes!("../../assets/wordmark.png"));
    let art = art.expect("the wordmark is a PNG");
    let index = |x, y| DEFAULT_PALETTE.iter().position(|&rgb| rgb == art.rgb(x, y));
    let pixel = |x, y| index(x, y).filter(|_| art.at(x, y)[3] > 0).map(|index| index as Color);
    Image::from_fn(art.width, art.height, pixel)
});

/// The window's icon, 64 pixels square.
pub fn icon() -> Picture {
    Picture::from_png(include_bytes!("../../assets/icon.png")).expect("the icon is a PNG")
}

/// Draws everything that stands behind the cartridges. The wheel has rolled `turns` times.
pub fn draw_room(painter: &mut Painter, turns: f32) {
    let canvas = &mut painter.canvas;
    canvas.clear(PANEL);
    for (step, share) in [0.125, 0.25, 0.5, 0.75, 1.0].into_iter().enumerate() {
        canvas.dither(share);
        let height = if share < 1.0 { 10 } else { 70 };
        canvas.rect_fill(0, 118 + step as i32 * 10, WIDTH, height, color::PURPLE - 2);
    }
    canvas.dither(1.0);
    canvas.blit(&WORDMARK, 33, 1, &BlitOptions::default());
    draw_wheel(painter, 17, 14, turns);
    painter.round(TELEVISION.inset(-3), INK);
    painter.round(TELEVISION.inset(-2), SLATE);
    painter.fill(Area::new(TELEVISION.x - 1, TELEVISION.y - 2, TELEVISION.width + 2, 1), DIM);
    painter.fill(Area::new(TELEVISION.x - 2, TELEVISION.y - 1, 1, TELEVISION.height + 2), DIM);
    painter.fill(TELEVISION.inset(-1), INK);
}

/// Fills the television with colour bars and a word, for a cart that cannot be previewed.
pub fn draw_test_card(painter: &mut Painter, words: &str) {
    let width = TELEVISION.width / 8;
    for (bar, x) in (TELEVISION.x..TELEVISION.right()).step_by(width as usize).enumerate() {
        let ramp = bar as Color * 4;
        painter.fill(Area { x, width, ..TELEVISION }, ramp + 1);
        painter.fill(Area::new(x, TELEVISION.bottom() - 24, width, 24), 28 - ramp);
    }
    let strip = Area::new(TELEVISION.x, TELEVISION.y + 40, TELEVISION.width, 16);
    painter.fill(strip, INK);
    painter.centred(words, strip.x + strip.width / 2, strip.y + 2, TEXT);
}

/// What a cartridge shows.
pub struct Label<'a> {
    pub title: &'a str,
    pub cover: Option<&'a Picture>,
    pub broken: bool,
    pub chosen: bool,
    pub area: Area,
    /// Picks the plastic.
    pub number: usize,
}

/// Draws a cartridge. Its cover goes into `picture`, below the canvas.
pub fn draw_cartridge(painter: &mut Painter, picture: &mut Picture, label: &Label) {
    let Area { x, y, width, .. } = label.area;
    let chosen = label.chosen;
    let body = Area::new(x, y, width, CARTRIDGE.1 + 8);
    let vivid = PLASTICS[label.number % PLASTICS.len()];
    let plastic = if chosen { vivid } else { vivid - 1 };
    painter.round(body.inset(-1), if chosen { TEXT } else { INK });
    painter.round(body, plastic - 1);
    painter.round(Area { width: body.width - 1, ..body }, plastic + 1);
    painter.fill(Area::new(x + 1, y + 1, body.width - 2, body.height), plastic);
    for grip in (x + width / 4..x + width * 3 / 4).step_by(4) {
        painter.fill(Area::new(grip, y + 2, 2, 1), plastic - 1);
    }
    let cover_width = (width - 4).min(COVER.0);
    let cover = Area::new(x + (width - cover_width) / 2, y + 5, cover_width, COVER.1);
    painter.fill(cover.inset(-1), vivid - 2);
    if let Some(art) = label.cover {
        painter.fill(cover, CLEAR);
        picture.paste(&art.middle(cover.width), cover.x, cover.y);
    } else {
        painter.fill(cover, TEXT);
        for (stripe, shade) in [vivid - 1, vivid, vivid + 1].into_iter().enumerate() {
            painter.fill(Area { y: cover.y + 42 + stripe as i32 * 3, height: 3, ..cover }, shade);
        }
        let initial: String = label.title.chars().take(1).flat_map(char::to_uppercase).collect();
        let scale = (cover.width / 11).clamp(1, 3);
        let large = TextOptions { scale: scale as f32, align: Align::Center, ..Default::default() };
        let (x, y) = (cover.x + cover.width / 2 + 1, cover.y + 21 - 6 * scale);
        painter.canvas.text(&initial, x, y, vivid - 1, &large);
    }
    if label.broken {
        painter.plate(Area::new(cover.right() - 13, cover.y + 2, 11, 11), BAD_PANEL, BAD_EDGE);
        painter.icon(Icon::Warning, cover.right() - 11, cover.y + 4, ACCENT);
    }
}

/// Draws the shelf's front edge, over the feet of the cartridges, with the title of one of them.
pub fn draw_shelf(painter: &mut Painter, named: Option<&Label>) {
    painter.fill(SHELF, color::ORANGE - 2);
    painter.fill(Area { height: 1, ..SHELF }, color::ORANGE);
    painter.fill(Area { y: SHELF.y + 1, height: 1, ..SHELF }, color::ORANGE - 1);
    if let Some(label) = named {
        let title = shortened(label.title, WIDTH - 24);
        let reach = width_of(&title) / 2 + 10;
        let x = (label.area.x + label.area.width / 2).clamp(reach, WIDTH - reach);
        painter.centred(
            &title,
            x,
            SHELF.y + 2,
            if label.chosen { TEXT } else { color::ORANGE + 1 },
        );
    }
    painter.icon(Icon::Left, 0, SHELF.y + 5, color::ORANGE);
    painter.icon(Icon::Right, WIDTH - 7, SHELF.y + 5, color::ORANGE);
}
