//! The chosen cart, above the shelf: its picture in the television, and its words beside that.

use super::scenery::{self, TELEVISION};
use super::shelf::Cartridge;
use crate::console::ConsoleState;
use crate::picture::Picture;
use crate::ui::theme::*;
use crate::ui::{Area, Icon, LINE, Painter};

/// The column beside the television, down to the hints.
pub const ABOUT: Area = Area::new(144, 31, 108, 98);

/// Shows the cart's fault, its `live` picture or its cover. `age` turns the pages of a long fault.
pub fn draw_television(
    painter: &mut Painter,
    picture: &mut Picture,
    (cart, live): (&Cartridge, Option<&Picture>),
    console: &ConsoleState,
    age: u32,
) {
    let still = || cart.cover.as_ref().map(|art| art.resized(TELEVISION.width, TELEVISION.height));
    if let Some(fault) = &cart.fault {
        let text = TELEVISION.inset(4);
        painter.fill(TELEVISION, BAD_PANEL);
        painter.icon(Icon::Warning, text.x, text.y + 2, ACCENT);
        painter.text(console.say("This cart is broken"), text.x + 11, text.y, ACCENT);
        let below = Area { y: text.y + LINE + 4, height: text.height - LINE - 4, ..text };
        painter.pages(&fault.to_string(), below, TEXT, age);
    } else if let Some(shown) = live.cloned().or_else(still) {
        painter.fill(TELEVISION, CLEAR);
        picture.paste(&shown, TELEVISION.x, TELEVISION.y);
    } else if cart.needs_build {
        scenery::draw_test_card(painter, console.say("Not built yet"));
    }
}

/// Shows the title, the author and the description or, with none, where the cart is. It keeps above
/// `bottom`.
pub fn draw_words(
    painter: &mut Painter,
    cart: &Cartridge,
    count: &str,
    bottom: i32,
    console: &ConsoleState,
    age: u32,
) {
    let say = |text| cart.say(console.settings.language, text);
    let count_width = count.len() as i32 * 4;
    painter.small(count, ABOUT.right() - count_width, ABOUT.y + 4, SOFT);
    let title = Area { width: ABOUT.width - count_width - 4, height: 2 * LINE, ..ABOUT };
    let mut y = ABOUT.y + painter.paragraph(say(&cart.manifest.title), title, ACCENT);
    if cart.has_twin {
        // Twins tend to share their author too, so the line says where each one is.
        let place = cart.whereabouts.clone().unwrap_or_else(|| console.say("Built in").into());
        painter.text_within(&place, ABOUT.x, y, ABOUT.width, SOFT);
        y += LINE;
    } else if !cart.manifest.author.is_empty() && bottom == ABOUT.bottom() {
        let credit = console.fill("by {}", &[&cart.manifest.author]);
        painter.text_within(&credit, ABOUT.x, y, ABOUT.width, DIM);
        y += LINE;
    }
    painter.fill(Area::new(ABOUT.x, y + 2, ABOUT.width, 1), SELECTED);
    let rest = Area::new(ABOUT.x, y + 5, ABOUT.width, bottom - y - 7);
    match cart.source.path().filter(|_| cart.manifest.description.is_empty()) {
        Some(path) => drop(painter.paragraph(&path.to_string_lossy(), rest, DIM)),
        None => painter.pages(say(&cart.manifest.description), rest, TEXT, age),
    }
}
