//! A column of actions and choices, worked by keys, pad or mouse. Confirming on a choice picks the
//! menu's first action, so with "Play" first, `a` starts a game from any choice.
//!
//! A [`Menu`] is a description, usually a constant, so an edit to it shows after a rebuild. Only
//! the [`MenuState`] goes in the cart's state.

use serde::{Deserialize, Serialize};

use super::translate;
use super::ui::{self, Style};
use crate::gfx::{Color, TextOptions};
use crate::{Button, Console, Value};

/// One row of a menu. Labels are in English, and are translated as they are drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MenuItem<'a> {
    /// A label that can be picked.
    Action(&'a str),
    /// A label and the name of a rule, which steps through the values that `rules.toml` allows.
    Rule(&'a str, &'a str),
    /// A label, the name of a rule, and the only values of it to offer.
    RuleAmong(&'a str, &'a str, &'a [&'a str]),
    /// A label, for a row that steps through the cart's presets.
    Preset(&'a str),
}

/// The effects that a menu plays.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MenuSounds<'a> {
    /// When the cursor moves.
    pub moved: &'a str,
    /// When a choice changes.
    pub changed: &'a str,
    /// When an action is picked.
    pub picked: &'a str,
}

/// A menu's rows and look: `Menu { y: 96, ..Menu::new(&[MenuItem::Action("Play")]) }`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Menu<'a> {
    /// The rows.
    pub items: &'a [MenuItem<'a>],
    /// The centre.
    pub x: i32,
    /// The top.
    pub y: i32,
    /// In pixels.
    pub width: i32,
    /// A row's height.
    pub row: i32,
    /// Whether it ignores its first half second, as a result screen does.
    pub guard: bool,
    /// The effects to play.
    pub sounds: Option<MenuSounds<'a>>,
    /// The colours.
    pub style: Style,
}

/// Where a menu's cursor is. The default is a menu just opened.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MenuState {
    /// The index of the chosen row, from 0.
    pub cursor: usize,
    /// Frames since it opened.
    pub age: u32,
    pointer: ui::Pointer,
}

/// What happened to a menu in one frame, with the row's English label.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuEvent<'a> {
    /// An action was picked.
    Picked(&'a str),
    /// A rule or the preset was changed.
    Changed(&'a str),
}

impl<'a> MenuItem<'a> {
    /// The row's English label.
    pub fn label(&self) -> &'a str {
        let (Self::Action(label)
        | Self::Rule(label, _)
        | Self::RuleAmong(label, ..)
        | Self::Preset(label)) = self;
        label
    }

    /// A choice's current value.
    #[track_caller]
    pub fn value(&self, console: &Console) -> Option<Value> {
        match self {
            Self::Action(_) => None,
            Self::Rule(_, rule) | Self::RuleAmong(_, rule, _) => Some(console.rules.chosen(rule)),
            Self::Preset(_) => Some(Value::Text(console.sys.preset())),
        }
    }

    fn is_action(&self) -> bool {
        matches!(self, Self::Action(_))
    }

    #[track_caller]
    fn change(&self, console: &Console, step: isize) {
        let choices: Vec<Value> = match self {
            Self::Action(_) => return,
            Self::Rule(_, rule) => console.rules.choices(rule),
            Self::RuleAmong(.., names) => {
                names.iter().map(|&name| Value::Text(name.into())).collect()
            }
            Self::Preset(_) => console.sys.presets().into_iter().map(Value::Text).collect(),
        };
        let current = self.value(console);
        let index = choices.iter().position(|choice| Some(choice) == current.as_ref());
        let next = index.map_or(0, |index| wrap(index, step, choices.len()));
        match (self, choices.get(next)) {
            (Self::Preset(_), Some(Value::Text(name))) => console.sys.set_preset(name),
            (Self::Rule(_, rule) | Self::RuleAmong(_, rule, _), Some(value)) => {
                console.sys.set_rule(rule, value)
            }
            _ => {}
        }
    }
}

fn wrap(index: usize, step: isize, count: usize) -> usize {
    (index as isize + step).rem_euclid(count as isize) as usize
}

impl<'a> Menu<'a> {
    /// A silent menu of these rows, in the lower half of the screen.
    pub const fn new(items: &'a [MenuItem<'a>]) -> Self {
        let style = Style::DEFAULT;
        Self { items, x: 128, y: 112, width: 144, row: 14, guard: false, sounds: None, style }
    }

    /// In pixels.
    pub const fn height(&self) -> i32 {
        self.items.len() as i32 * self.row
    }

    /// Reads one frame of every player's input.
    #[track_caller]
    pub fn update(&self, state: &mut MenuState, console: &Console) -> Option<MenuEvent<'a>> {
        state.age = state.age.saturating_add(1);
        state.cursor = state.cursor.min(self.items.len().checked_sub(1)?);
        if !self.is_ready(state) {
            return None;
        }
        let input = console.input.anyone();
        let before = state.cursor;
        let step =
            |less, more| isize::from(input.repeated(more)) - isize::from(input.repeated(less));
        let under = state.pointer.acted(console).and_then(|point| self.row_at(point));
        let clicked = under.is_some() && input.pressed(Button::MouseLeft);
        state.cursor =
            under.unwrap_or(wrap(before, step(Button::Up, Button::Down), self.items.len()));

        let item = self.items[state.cursor];
        let side = if input.mouse().0 < self.value_x() { -1 } else { 1 };
        let step = if clicked { side } else { step(Button::Left, Button::Right) };
        let event = if !item.is_action() && step != 0 {
            item.change(console, step);
            Some(MenuEvent::Changed(item.label()))
        } else if clicked || ui::confirmed(console) {
            let action = [item].iter().chain(self.items).copied().find(MenuItem::is_action);
            action.map(|action| MenuEvent::Picked(action.label()))
        } else {
            None
        };
        match (self.sounds, event) {
            (Some(sounds), Some(MenuEvent::Picked(_))) => console.audio.play(sounds.picked),
            (Some(sounds), Some(MenuEvent::Changed(_))) => console.audio.play(sounds.changed),
            (Some(sounds), None) if state.cursor != before => console.audio.play(sounds.moved),
            _ => {}
        }
        event
    }

    /// Draws the rows, the chosen one on a bar. Put a [`ui::panel`] behind, or style an outline.
    #[track_caller]
    pub fn draw(&self, state: &MenuState, console: &Console) {
        self.draw_named(state, console, |value| translate::name(console, value));
    }

    /// Draws the rows, with the cart's own `name` for each choice's value.
    #[track_caller]
    pub fn draw_named(
        &self,
        state: &MenuState,
        console: &Console,
        name: impl Fn(&Value) -> String,
    ) {
        let gfx = console.gfx;
        let style = &self.style;
        let ready = self.is_ready(state);
        let left = self.x - self.width / 2;
        for (index, item) in self.items.iter().enumerate() {
            let top = self.y + index as i32 * self.row;
            let mut text = if ready { style.text } else { style.dim };
            let mut dim = style.dim;
            let mut outline = style.outline;
            let mut nudge = 0;
            if index == state.cursor && ready {
                ui::plate(console, left, top, self.width, self.row, style.accent);
                text = style.on_accent;
                dim = style.on_accent;
                outline = None;
                nudge = (state.age / 20 % 2) as i32;
            }
            let y = top + (self.row - ui::ROW) / 2;
            let label = console.sys.translate(item.label());
            let centred = TextOptions { outline, ..TextOptions::CENTER };
            let Some(value) = item.value(console) else {
                gfx.text_with(label, self.x, y, text, centred);
                continue;
            };
            let middle = self.value_x();
            let reach = left + self.width - 5 - middle + nudge;
            gfx.text_with(label, left + 6, y, dim, TextOptions { outline, ..TextOptions::LEFT });
            gfx.text_with(name(&value), middle, y, text, centred);
            arrow(console, middle - reach, y + 6, -1, dim);
            arrow(console, middle + reach, y + 6, 1, dim);
        }
    }

    fn is_ready(&self, state: &MenuState) -> bool {
        !self.guard || ui::ready(state.age)
    }

    /// The middle of a choice's value. A click left of it steps back, and right of it forward.
    fn value_x(&self) -> i32 {
        self.x + self.width / 5
    }

    fn row_at(&self, (x, y): (i32, i32)) -> Option<usize> {
        let inside = x.abs_diff(self.x) <= self.width.unsigned_abs() / 2
            && (self.y..self.y + self.height()).contains(&y);
        inside.then(|| ((y - self.y) / self.row) as usize)
    }
}

/// A small arrow with its tip at (x, y).
fn arrow(console: &Console, x: i32, y: i32, direction: i32, color: Color) {
    for i in 0..3 {
        console.gfx.rect_fill(x - i * direction, y - i, 1, 2 * i + 1, color);
    }
}
