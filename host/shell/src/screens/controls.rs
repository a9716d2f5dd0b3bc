//! The controls screen: what each button does in this cart, what works it, and remapping.

use cartwheel_core::{Manifest, keys};
use cartwheel_sdk::Button;

use super::menu::{Page, Shape};
use super::{Menu, Outcome, Place};
use crate::action::{self, Action};
use crate::console::ConsoleState;
use crate::input::{BUTTONS, Bindings, Column, Control, Device, Remap};
use crate::ui::{Change, Chime, Icon, Row, Tone, Widget};

pub struct ControlsPage {
    column: Column,
    /// Whether changes are for the running cart alone.
    this_cart: bool,
    /// Whether the buttons that the cart does not name are listed too.
    shows_all: bool,
    /// The button that the next press will be given to.
    waiting: Option<Button>,
}

pub enum Item {
    Column,
    Scope,
    Button(Button),
    OtherButtons,
    Reset,
    ConsoleKeys,
}

impl ControlsPage {
    pub fn new(console: &ConsoleState) -> Self {
        let column = match console.machine() {
            _ if console.device == Device::Pad => Column::Pad,
            Some(machine) if machine.players > 1 => Column::Keys1,
            _ => Column::Keys,
        };
        Self { column, this_cart: console.machine().is_some(), shows_all: false, waiting: None }
    }

    fn remap<'a>(&self, console: &'a mut ConsoleState) -> &'a mut Remap {
        match console.game().filter(|_| self.this_cart) {
            Some(game) => {
                let id = game.controls_id().to_owned();
                console.settings.cart_controls.entry(id).or_default()
            }
            None => &mut console.settings.controls,
        }
    }

    fn button_row(&self, button: Button, bindings: &Bindings, console: &ConsoleState) -> Row<Item> {
        let name = console.say(match button {
            Button::Up => "Up",
            Button::Down => "Down",
            Button::Left => "Left",
            Button::Right => "Right",
            _ => "",
        });
        let setup = console.machine().and_then(|m| m.edition.manifest.buttons.get(&button));
        let label = match setup.and_then(|setup| setup.label.as_deref()) {
            Some(label) => console.translate(label).into(),
            None if name.is_empty() => console.fill("Button {}", &[&button.name().to_uppercase()]),
            None => name.into(),
        };
        let row = Row::new(Item::Button(button), label, Widget::Button(String::new()));
        if self.waiting == Some(button) {
            let help = match self.column {
                Column::Pad => console.say("Press a pad button. Start cancels."),
                _ => console.say("Press a key. Esc cancels."),
            };
            return row.note("? ? ?").help(help);
        }
        let labels = bindings.labels(self.column, button, &console.labels);
        let note = if labels.is_empty() { "-".into() } else { labels.join("  ") };
        row.note(note).help(console.say("Choose a button to remap it."))
    }
}

impl Page for ControlsPage {
    type Item = Item;
    const PLACE: Place = Place::Controls;
    const ICON: Icon = Icon::Pad;
    const SHAPE: Shape = Shape { width: 232, rows: 14, help_lines: 1 };

    fn title(&self, console: &ConsoleState) -> String {
        console.say("Controls").into()
    }

    fn rows(&self, console: &ConsoleState) -> Vec<Row<Item>> {
        let (column, help) = match self.column {
            Column::Keys => (console.say("Keyboard"), console.say("Alone, or taking turns.")),
            Column::Keys1 => {
                (console.say("Player 1's keys"), console.say("When two play at once."))
            }
            Column::Keys2 => {
                (console.say("Player 2's keys"), console.say("When two play at once."))
            }
            Column::Pad if !console.pads.contains(&true) => {
                (console.say("Pads"), console.say("None is plugged in. Up to four can be."))
            }
            Column::Pad => {
                (console.say("Pads"), console.say("Up to four, plugged in at any time."))
            }
        };
        let column = Widget::Choice(column.into());
        let mut rows = vec![Row::new(Item::Column, console.say("Show"), column).help(help)];
        if console.machine().is_some() {
            let scope =
                if self.this_cart { console.say("This game") } else { console.say("All games") };
            let row = Row::new(Item::Scope, console.say("Remap for"), Widget::Choice(scope.into()));
            rows.push(row.help(console.say("A game's own remapping wins.")));
        }
        let bindings = console.bindings();
        // A cart that names any of its buttons is taken to have named all that it uses.
        let named = console.machine().map(|machine| &machine.edition.manifest.buttons);
        let named = named.filter(|named| self.this_cart && !self.shows_all && !named.is_empty());
        let (used, others): (Vec<_>, Vec<_>) = BUTTONS.iter().partition(|(button, _)| {
            *button < Button::A || named.is_none_or(|named| named.contains_key(button))
        });
        rows.extend(used.iter().map(|&&(button, _)| self.button_row(button, &bindings, console)));
        if !others.is_empty() {
            rows.push(
                Row::button(Item::OtherButtons, Icon::Down, console.say("Other buttons"))
                    .help(console.say("Those that this game does not name.")),
            );
        }
        rows.push(
            Row::button(Item::Reset, Icon::Restart, console.say("Reset"))
                .help(console.say("Forgets this remapping.")),
        );
        rows.push(
            Row::button(Item::ConsoleKeys, Icon::Cart, console.say("Console keys"))
                .help(console.say("The same in every game.")),
        );
        rows
    }

    fn change(&mut self, item: Item, change: Change, console: &mut ConsoleState) -> Outcome {
        match item {
            Item::Column => {
                self.column = Column::ALL[change.cycle(self.column as usize, Column::ALL.len())];
            }
            Item::Scope => self.this_cart ^= true,
            Item::Button(button) => self.waiting = Some(button),
            Item::OtherButtons => self.shows_all = true,
            Item::Reset => *self.remap(console) = Remap::default(),
            Item::ConsoleKeys => return Outcome::Open(Menu::open(ConsoleKeysPage)),
        }
        Outcome::Stay
    }

    fn is_capturing(&self) -> bool {
        self.waiting.is_some()
    }

    fn captured(&mut self, control: &Control, console: &mut ConsoleState) {
        let Some(button) = self.waiting.take() else { return };
        let name = match control {
            Control::Key(key) if key == "escape" => None,
            Control::Key(key) if Action::of(control).is_some() => {
                let text = console.fill("{} belongs to the console", &[&console.labels.key(key)]);
                console.notices.show(Tone::Warning, text);
                None
            }
            _ if Action::of(control).is_some() => None,
            Control::Key(key) if self.column != Column::Pad => {
                keys::check(key).is_ok().then_some(key.as_str())
            }
            Control::Pad(_, pressed) if self.column == Column::Pad => Some(pressed.name()),
            _ => None,
        };
        console.chimes.play(if name.is_some() { Chime::Confirm } else { Chime::Refuse });
        if let Some(name) = name {
            let bindings = match self.this_cart {
                true => console.bindings(),
                false => Bindings::new(&Manifest::default(), 1, &[&console.settings.controls]),
            };
            bindings.rebind(self.remap(console), self.column, button, name);
        }
    }
}

/// The list of the console's own keys.
pub struct ConsoleKeysPage;

impl Page for ConsoleKeysPage {
    type Item = ();
    const PLACE: Place = Place::Controls;
    const ICON: Icon = Icon::Cart;
    const SHAPE: Shape = Shape { width: 232, rows: 15, help_lines: 0 };

    fn title(&self, console: &ConsoleState) -> String {
        console.say("Console keys").into()
    }

    fn rows(&self, console: &ConsoleState) -> Vec<Row<()>> {
        let row = |(key, action, label): (&str, Action, &str)| {
            let also = match action {
                Action::Pause => "  P  Start",
                Action::Rewind => "  Select",
                _ => "",
            };
            Row::new((), console.say(label), Widget::Button(console.labels.key(key) + also))
        };
        let keys = action::KEYS.into_iter();
        let mut rows: Vec<_> =
            keys.filter(|(_, action, _)| action.is_among(console.offers())).map(row).collect();
        if Action::Redo.is_among(console.offers()) {
            rows.push(Row::new((), console.say("Redo"), Widget::Button("Shift+F5".into())));
        }
        rows
    }

    fn change(&mut self, (): (), _change: Change, _console: &mut ConsoleState) -> Outcome {
        Outcome::Close
    }
}
