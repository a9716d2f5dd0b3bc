//! The launcher: a shelf of cartridges, and a television that plays the chosen one.

mod preview;
mod scenery;
mod shelf;

use cartwheel_sdk::gfx::WIDTH;

use super::Picture;
use super::action::Action;
use super::console::Console;
use super::input::Nav;
use super::screens::Outcome;
use super::ui::theme::*;
use super::ui::{Area, Chime, Hints, Icon, LINE, Painter};
use preview::Preview;
use scenery::{CARTRIDGE, Label, PITCH, SHELF, TELEVISION};
use shelf::{Cartridge, Shelf};

pub use scenery::{draw_wheel, icon};

/// The column beside the television.
const ABOUT: Area = Area::new(145, 31, 106, 111);
/// The buttons at the top right, for the mouse.
const BUTTONS: [(Icon, Action); 3] =
    [(Icon::Pad, Action::Controls), (Icon::Gear, Action::Settings), (Icon::Power, Action::Quit)];
/// Frames that the choice must rest on a cart before its preview starts.
const SETTLE: u32 = 8;
/// How far the chosen cartridge stands above the others.
const LIFT: f32 = 5.0;

pub struct Launcher {
    shelf: Shelf,
    carts: Vec<Cartridge>,
    chosen: usize,
    /// The cartridge in the middle of the screen, as it slides towards the chosen one.
    position: f32,
    /// Frames since the choice moved.
    rested: u32,
    preview: Option<Preview>,
    hints: Hints,
    pointer: (i32, i32),
}

impl Launcher {
    pub fn new(console: &Console) -> Self {
        Self {
            shelf: Shelf::watch(console.catalog.clone()),
            carts: Vec::new(),
            chosen: 0,
            position: 0.0,
            rested: SETTLE,
            preview: None,
            hints: Hints::default(),
            pointer: (-1, -1),
        }
    }

    /// Takes a fresh list of carts, if there is one, and keeps the choice on the same cart.
    pub fn refresh(&mut self, console: &Console) {
        let Some(carts) = self.shelf.news() else { return };
        let current = self.carts.get(self.chosen).map(|cart| &cart.manifest.id);
        let id = current.unwrap_or(&console.settings.last_cart);
        let found = carts.iter().position(|cart| cart.manifest.id == *id);
        self.chosen = found.unwrap_or(self.chosen.min(carts.len().saturating_sub(1)));
        (self.carts, self.position, self.preview) = (carts, self.chosen as f32, None);
    }

    pub fn handle(&mut self, nav: &Nav, console: &mut Console) -> Outcome {
        let (chosen, count) = (self.chosen as i32, self.carts.len().max(1) as i32);
        let wanted = match *nav {
            Nav::Left | Nav::Up => (chosen - 1).rem_euclid(count),
            Nav::Right | Nav::Down => (chosen + 1).rem_euclid(count),
            Nav::Page(way) => chosen + way * 3,
            Nav::Wheel(notches) => chosen - notches,
            Nav::Confirm => return self.play(console),
            Nav::Back => return Outcome::Do(Action::Pause),
            Nav::Click(x, y) => return self.click(x, y, console),
            Nav::Point(x, y) => {
                self.pointer = (x, y);
                chosen
            }
            _ => chosen,
        };
        self.choose(wanted.clamp(0, count - 1) as usize, console);
        Outcome::Stay
    }

    pub fn tick(&mut self, console: &Console) {
        let gap = self.chosen as f32 - self.position;
        self.position += if gap.abs() < 0.01 { gap } else { gap * 0.25 };
        self.rested = self.rested.saturating_add(1);
        let Some(cart) = self.carts.get_mut(self.chosen) else { return };
        let language = console.settings.language;
        self.preview.take_if(|preview| preview.language != language);
        if self.rested >= SETTLE && cart.fault.is_none() && !cart.needs_build {
            let start = || Preview::start(cart.source.clone(), &console.settings);
            cart.fault = self.preview.get_or_insert_with(start).tick().err();
        }
    }

    pub fn draw(&mut self, painter: &mut Painter, picture: &mut Picture, console: &Console) {
        scenery::draw_room(painter, self.position / 3.0);
        for (index, (icon, _)) in BUTTONS.into_iter().enumerate() {
            let area = button_area(index);
            let lit = area.holds(self.pointer.0, self.pointer.1);
            painter.round(area, if lit { ACCENT } else { SELECTED });
            painter.icon(icon, area.x + 4, area.y + 4, if lit { PANEL } else { SOFT });
        }
        match self.carts.get(self.chosen) {
            Some(cart) => {
                self.draw_television(painter, picture, cart, console);
                self.draw_about(painter, cart, console);
            }
            None => scenery::draw_test_card(painter, console.say("No carts")),
        }
        let language = console.settings.language;
        for (number, cart) in self.carts.iter().enumerate() {
            let area = self.cartridge_area(number);
            if area.right() > -2 && area.x < WIDTH + 2 {
                let title = cart.say(language, &cart.manifest.title);
                let (cover, broken) = (cart.cover.as_ref(), cart.fault.is_some());
                let label = Label { title, cover, broken, number };
                scenery::draw_cartridge(
                    painter,
                    picture,
                    &label,
                    (area.x, area.y),
                    number == self.chosen,
                );
            }
        }
        scenery::draw_shelf(painter);
        let hints = [
            (Nav::Right, console.say("Choose")),
            (Nav::Confirm, console.say("Play")),
            (Nav::Back, console.say("Menu")),
        ];
        self.hints.draw(painter, &hints, console.device, SHELF.y + 2);
    }

    fn draw_television(
        &self,
        painter: &mut Painter,
        picture: &mut Picture,
        cart: &Cartridge,
        console: &Console,
    ) {
        let live = self.preview.as_ref().and_then(Preview::picture);
        let still =
            || cart.cover.as_ref().map(|art| art.resized(TELEVISION.width, TELEVISION.height));
        if let Some(fault) = &cart.fault {
            let text = TELEVISION.inset(4);
            painter.fill(TELEVISION, BAD_PANEL);
            painter.icon(Icon::Warning, text.x, text.y + 2, ACCENT);
            painter.text(console.say("This cart is broken"), text.x + 11, text.y, ACCENT);
            let below = Area { y: text.y + LINE + 4, height: text.height - LINE - 4, ..text };
            painter.pages(&fault.to_string(), below, TEXT, self.rested);
        } else if let Some(shown) = live.cloned().or_else(still) {
            painter.fill(TELEVISION, CLEAR);
            picture.paste(&shown, TELEVISION.x, TELEVISION.y);
        } else {
            let words = if cart.needs_build { "Not built yet" } else { "Loading" };
            scenery::draw_test_card(painter, console.say(words));
        }
    }

    fn draw_about(&self, painter: &mut Painter, cart: &Cartridge, console: &Console) {
        let say = |text| cart.say(console.settings.language, text);
        let title = Area { height: 2 * LINE, ..ABOUT };
        let mut y = ABOUT.y + painter.paragraph(say(&cart.manifest.title), title, ACCENT);
        if !cart.manifest.author.is_empty() {
            let credit = console.fill("by {}", &[&cart.manifest.author]);
            painter.text_within(&credit, ABOUT.x, y, ABOUT.width, DIM);
            y += LINE;
        }
        painter.fill(Area::new(ABOUT.x, y + 2, ABOUT.width, 1), SELECTED);
        let description = Area::new(ABOUT.x, y + 5, ABOUT.width, ABOUT.bottom() - 8 - y - 5);
        painter.pages(say(&cart.manifest.description), description, TEXT, self.rested);
        let count = format!("{}/{}", self.chosen + 1, self.carts.len());
        painter.small(&count, ABOUT.right() - count.len() as i32 * 4, ABOUT.bottom() - 4, SOFT);
    }

    fn cartridge_area(&self, index: usize) -> Area {
        let offset = index as f32 - self.position;
        let x = (WIDTH - CARTRIDGE.0) / 2 + (offset * PITCH as f32).round() as i32;
        let sunk = (offset.abs().min(1.0) * LIFT).round() as i32;
        Area::new(x, SHELF.y - CARTRIDGE.1 + sunk, CARTRIDGE.0, CARTRIDGE.1 - sunk)
    }

    fn click(&mut self, x: i32, y: i32, console: &mut Console) -> Outcome {
        if let Some(nav) = self.hints.at(x, y) {
            return self.handle(&nav, console);
        }
        if let Some(index) = (0..BUTTONS.len()).find(|&index| button_area(index).holds(x, y)) {
            console.chimes.play(Chime::Confirm);
            return Outcome::Do(BUTTONS[index].1);
        }
        match (0..self.carts.len()).find(|&index| self.cartridge_area(index).holds(x, y)) {
            Some(index) if index != self.chosen => self.choose(index, console),
            Some(_) => return self.play(console),
            None if TELEVISION.holds(x, y) => return self.play(console),
            None => {}
        }
        Outcome::Stay
    }

    fn choose(&mut self, index: usize, console: &mut Console) {
        if index != self.chosen {
            (self.chosen, self.rested, self.preview) = (index, 0, None);
            console.settings.last_cart.clone_from(&self.carts[index].manifest.id);
            console.chimes.play(Chime::Slide);
        }
    }

    fn play(&self, console: &mut Console) -> Outcome {
        let Some(cart) = self.carts.get(self.chosen) else { return Outcome::Stay };
        console.settings.last_cart.clone_from(&cart.manifest.id);
        Outcome::Play(cart.source.clone())
    }
}

fn button_area(index: usize) -> Area {
    Area::new(ABOUT.right() - 51 + index as i32 * 18, 8, 15, 15)
}
