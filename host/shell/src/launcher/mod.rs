//! The launcher: a shelf of cartridges, and a television that plays the chosen one.

mod about;
mod carousel;
mod preview;
mod scenery;
mod shelf;
mod standing;

use cartwheel_core::Contest;
use cartwheel_core::rules::DEFAULT_PRESET;
use cartwheel_runtime::data::Glance;
use cartwheel_runtime::game::Opening;

use crate::action::Action;
use crate::console::ConsoleState;
use crate::input::Nav;
use crate::picture::Picture;
use crate::screens::{MedalsScreen, Outcome, ScoresScreen};
use crate::ui::theme::*;
use crate::ui::{Area, Chime, Hints, Icon, Painter};
use about::ABOUT;
use carousel::Carousel;
use preview::Preview;
use scenery::{Label, TELEVISION};
use shelf::{Cartridge, Shelf};
use standing::{Button, Goal};

pub use scenery::icon;
pub use shelf::{cover, icon_of};

/// Frames that the choice must rest on a cart before its preview starts.
const SETTLE: u32 = 8;

pub struct Launcher {
    shelf: Shelf,
    carts: Vec<Cartridge>,
    carousel: Carousel,
    /// Frames since the choice moved.
    rested: u32,
    preview: Option<Preview>,
    /// What the player has done in the chosen cart.
    glance: Option<Glance>,
    /// Which of the buttons that show it has the cursor. With none, the shelf has.
    focus: Option<usize>,
    hints: Hints,
    pointer: (i32, i32),
}

impl Launcher {
    pub fn new(console: &ConsoleState) -> Self {
        Self {
            shelf: Shelf::watch(console.catalog.clone()),
            carts: Vec::new(),
            carousel: Carousel::default(),
            rested: SETTLE,
            preview: None,
            glance: None,
            focus: None,
            hints: Hints::default(),
            pointer: (-1, -1),
        }
    }

    /// Takes a fresh list of carts, if there is one, and keeps the choice on the same cart.
    pub fn refresh(&mut self, console: &ConsoleState) {
        let Some(carts) = self.shelf.news() else { return };
        let found = match self.carts.get(self.carousel.chosen()) {
            Some(chosen) => {
                carts.iter().position(|cart| cart.source.location == chosen.source.location)
            }
            None => carts.iter().position(|cart| cart.key() == console.settings.last_cart),
        };
        self.carousel = Carousel::new(carts.len(), found.unwrap_or(0));
        self.carts = carts;
        self.glance = None;
        self.focus = None;
        self.preview = None;
    }

    pub fn handle(&mut self, nav: &Nav, console: &mut ConsoleState) -> Outcome {
        let standing = self.standing(console);
        let button_at = |x, y| standing.iter().position(|button| button.area.holds(x, y));
        let focus = self.focus;
        match self.hints.resolve(nav) {
            Nav::Left => self.turn(-1, console),
            Nav::Right => self.turn(1, console),
            // The buttons lie above the shelf, and the cursor goes round them and it.
            Nav::Up => self.focus = focus.unwrap_or(standing.len()).checked_sub(1),
            Nav::Down => {
                self.focus = Some(focus.map_or(0, |index| index + 1))
                    .filter(|&index| index < standing.len());
            }
            Nav::Page(way) => self.turn(way * 3, console),
            Nav::Wheel(notches) => self.turn(-notches, console),
            Nav::Confirm => return self.pick(self.goal(&standing), console),
            Nav::Back if focus.is_some() => self.focus = None,
            Nav::Back => return Outcome::Do(Action::Pause),
            Nav::Click(x, y) => {
                return match button_at(x, y) {
                    Some(index) => self.pick(standing[index].goal, console),
                    None => self.click(x, y, console),
                };
            }
            Nav::Point(x, y) => {
                self.pointer = (x, y);
                self.focus = button_at(x, y);
            }
            _ => {}
        }
        if self.focus.is_some() && self.focus != focus {
            console.chimes.play(Chime::Move);
        }
        Outcome::Stay
    }

    fn standing(&self, console: &ConsoleState) -> Vec<Button> {
        let chosen = self.carts.get(self.carousel.chosen()).zip(self.glance.as_ref());
        chosen.map(|(cart, glance)| standing::buttons(cart, glance, console)).unwrap_or_default()
    }

    fn goal(&self, standing: &[Button]) -> Goal {
        self.focus.and_then(|index| standing.get(index)).map_or(Goal::Play, |button| button.goal)
    }

    pub fn tick(&mut self, console: &ConsoleState) {
        self.carousel.tick();
        self.rested = self.rested.saturating_add(1);
        let Some(cart) = self.carts.get_mut(self.carousel.chosen()) else { return };
        self.glance.get_or_insert_with(|| Glance::of(&console.home, &cart.source, &cart.manifest));
        self.preview.take_if(|preview| preview.player != console.settings.player());
        if self.rested >= SETTLE && cart.fault.is_none() && !cart.needs_build {
            let start = || Preview::start(cart, console.settings.player());
            cart.fault = self.preview.get_or_insert_with(start).tick().err();
        }
    }

    pub fn draw(&mut self, painter: &mut Painter, picture: &mut Picture, console: &ConsoleState) {
        scenery::draw_room(painter, self.carousel.position / 3.0);
        for (index, (icon, _)) in buttons(console).into_iter().enumerate() {
            let area = button_area(index);
            let lit = area.holds(self.pointer.0, self.pointer.1);
            painter.round(area, if lit { ACCENT } else { SELECTED });
            painter.icon(icon, area.x + 4, area.y + 4, if lit { PANEL } else { SOFT });
        }
        let chosen = self.carousel.chosen();
        let standing = self.standing(console);
        for (index, button) in standing.iter().enumerate() {
            standing::draw(painter, button, self.focus == Some(index));
        }
        match self.carts.get(chosen) {
            Some(cart) => {
                let live = self.preview.as_ref().and_then(Preview::picture);
                about::draw_television(painter, picture, (cart, live), console, self.rested);
                let count = format!("{}/{}", chosen + 1, self.carts.len());
                let bottom = standing.first().map_or(ABOUT.bottom(), |button| button.area.y);
                about::draw_words(painter, cart, &count, bottom, console, self.rested);
            }
            None => scenery::draw_test_card(painter, console.say("No carts")),
        }
        let mut hints = vec![(Nav::Confirm, self.goal(&standing).hint(console))];
        hints.extend(self.focus.is_none().then_some((Nav::Back, console.say("Menu"))));
        let line = Area { y: ABOUT.bottom() + 2, ..ABOUT };
        self.hints.draw(painter, &hints, console.device, line);

        let label = |slot: &carousel::Slot| {
            let cart = &self.carts[slot.index];
            Label {
                title: cart.say(console.settings.language, &cart.manifest.title),
                cover: cart.cover.as_ref(),
                broken: cart.fault.is_some(),
                chosen: slot.index == chosen,
                number: slot.index,
                area: slot.area,
            }
        };
        let mut labels: Vec<_> = self.carousel.slots().iter().map(label).collect();
        // The chosen one is drawn last, so that its outline is whole.
        labels.sort_by_key(|label| label.chosen);
        for label in &labels {
            scenery::draw_cartridge(painter, picture, label);
        }
        let pointed = labels.iter().find(|label| label.area.holds(self.pointer.0, self.pointer.1));
        scenery::draw_shelf(painter, pointed.or(labels.last()));
    }

    fn click(&mut self, x: i32, y: i32, console: &mut ConsoleState) -> Outcome {
        let buttons = buttons(console);
        if let Some(index) = (0..buttons.len()).find(|&index| button_area(index).holds(x, y)) {
            console.chimes.play(Chime::Confirm);
            return Outcome::Do(buttons[index].1);
        }
        let slot = self.carousel.slots().into_iter().find(|slot| slot.area.holds(x, y));
        let steps = slot.map(|slot| slot.index as i32 - self.carousel.chosen() as i32);
        match steps.or(TELEVISION.holds(x, y).then_some(0)) {
            Some(0) => return self.pick(Goal::Play, console),
            Some(steps) => self.turn(steps, console),
            None => {}
        }
        Outcome::Stay
    }

    fn turn(&mut self, steps: i32, console: &mut ConsoleState) {
        let before = self.carousel.chosen();
        self.pointer = (-1, -1);
        self.carousel.turn(steps);
        if self.carousel.chosen() != before {
            self.rested = 0;
            self.glance = None;
            self.focus = None;
            self.preview = None;
            console.settings.last_cart = self.carts[self.carousel.chosen()].key();
            console.chimes.play(Chime::Slide);
        }
    }

    fn pick(&self, goal: Goal, console: &mut ConsoleState) -> Outcome {
        let Some(cart) = self.carts.get(self.carousel.chosen()) else { return Outcome::Stay };
        console.settings.last_cart = cart.key();
        let records =
            self.glance.as_ref().map(|glance| cart.records(glance, console.settings.language));
        match (goal, records) {
            (Goal::Scores, Some(records)) => {
                let first = Contest { preset: DEFAULT_PRESET.into(), ..Contest::default() };
                Outcome::Open(Box::new(ScoresScreen::new(records, &first)))
            }
            (Goal::Medals, Some(records)) => Outcome::Open(Box::new(MedalsScreen::new(records))),
            (Goal::Daily, _) => Outcome::PlayDaily(Box::new(cart.source.clone())),
            _ => Outcome::Play(Box::new(cart.source.clone()), Opening::Ask),
        }
    }
}

/// The buttons at the top right, for the mouse.
fn buttons(console: &ConsoleState) -> [(Icon, Action); 3] {
    let last = if console.is_page {
        (Icon::Folder, Action::OpenFile)
    } else {
        (Icon::Power, Action::Quit)
    };
    [(Icon::Pad, Action::Controls), (Icon::Gear, Action::Settings), last]
}

fn button_area(index: usize) -> Area {
    Area::new(ABOUT.right() - 51 + index as i32 * 18, 7, 15, 15)
}
