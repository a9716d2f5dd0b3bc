//! Sends each event to whatever it is meant for: the console, the top screen or the stage.

use std::collections::VecDeque;

use cartwheel_core::pad::PadEvent;

use crate::action::Action;
use crate::console::ConsoleState;
use crate::input::{Control, Device, Event, MouseButton, Nav, Repeater};
use crate::screens::{LONGEST_COMMAND, Listening, Outcome, Place};
use crate::ui::{Chime, Tone};
use crate::{Shell, Stage};

/// The most characters that are pasted into a name, or into a game.
const LONGEST_PASTE: usize = 256;

/// The events that wait for a frame, and what the earlier ones left behind.
#[derive(Default)]
pub(super) struct Inbox {
    events: VecDeque<Event>,
    /// All that is held. A press of one of these is the keyboard repeating.
    down: Vec<Control>,
    /// The keys that have been held since before the screen changed. Their repeats type nothing.
    stale: Vec<Control>,
    pub pointer: (i32, i32),
    /// Whether the mouse's button went down on the docked panel, which then has all of the drag.
    drags_side: bool,
    repeater: Repeater,
}

impl Inbox {
    /// Makes what is held now mean nothing to the next screen.
    pub fn screen_changed(&mut self, console: &mut ConsoleState) {
        console.player_outdated = true;
        if let Some(play) = &mut console.play {
            play.rewinding = None;
            play.held.next.mouse = self.pointer;
            play.held.next.text.clear();
        }
        let types =
            |held: &&Control| matches!(held, Control::Key(key) if key.len() == 1 || key == "space");
        self.stale = self.down.iter().filter(types).cloned().collect();
        self.repeater = Repeater::default();
    }

    /// Whether a key is held whose name ends so, such as `_shift`.
    pub fn holds(&self, ending: &str) -> bool {
        self.down.iter().any(|held| matches!(held, Control::Key(key) if key.ends_with(ending)))
    }

    pub fn holds_mouse(&self) -> bool {
        self.down.iter().any(|held| held.device() == Device::Mouse)
    }

    /// The action of a press, given what else is held.
    fn action(&self, control: &Control) -> Option<Action> {
        match Action::of(control)? {
            Action::Restart if self.holds("_shift") => Some(Action::Redo),
            action => Some(action),
        }
    }
}

impl Shell {
    /// Queues an event for the next frame.
    pub fn send(&mut self, event: Event) {
        self.inbox.events.push_back(event);
    }

    pub(super) fn take_events(&mut self) {
        while self.inbox.events.front().is_some_and(|event| !self.must_wait(event)) {
            if let Some(event) = self.inbox.events.pop_front() {
                self.take(event);
            }
        }
        match self.inbox.repeater.tick() {
            // A tap of Backspace erases a letter of a name. Held, it rewinds, as it does in play.
            Some(Nav::Erase) if self.place() == Place::Name && self.holds_backspace() => {
                self.rewind_from_name();
            }
            Some(nav) => self.navigate(&nav),
            None => {}
        }
    }

    fn holds_backspace(&self) -> bool {
        self.console.offers().rewind && self.inbox.down.contains(&Control::Key("backspace".into()))
    }

    fn rewind_from_name(&mut self) {
        self.navigate(&Nav::Undo);
        self.hold_rewind(true);
    }

    /// Whether an event would hide an earlier one that the game has yet to see.
    fn must_wait(&self, event: &Event) -> bool {
        let play =
            self.console.play.as_ref().filter(|play| self.screens.is_empty() && play.is_live());
        let Some(play) = play else { return false };
        match event.edge() {
            Some((control, true)) if self.inbox.down.contains(&control) => false,
            Some((control, true)) if Action::of(&control).is_some() => play.held.is_fresh(),
            Some((control, _)) => play.held.must_wait(&control, &play.bindings),
            // A click belongs where it was made.
            None if matches!(event, Event::MouseAt(..)) => {
                let mut buttons =
                    [MouseButton::Left, MouseButton::Right].map(Control::Mouse).into_iter();
                buttons.any(|button| play.held.must_wait(&button, &play.bindings))
            }
            None => matches!(event, Event::Focus(false)) && play.held.is_fresh(),
        }
    }

    fn take(&mut self, event: Event) {
        if self.workshop_takes(&event) {
            return;
        }
        match (event.edge(), event) {
            (Some((control, true)), _) if self.inbox.down.contains(&control) => {}
            (Some((control, true)), event) => {
                self.inbox.down.push(control.clone());
                if !matches!(event, Event::KeyDown { chord: true, .. }) {
                    self.console.note_device(&control);
                    self.press(control);
                }
            }
            (Some((control, false)), _) => self.release(&control),
            (_, Event::Text(letter)) if self.inbox.stale.is_empty() => self.type_in(letter),
            (_, Event::Paste(text)) => self.paste(&text),
            (_, Event::Layout(layout)) => {
                self.console.labels.layout = layout;
                self.console.player_outdated = true;
            }
            (_, Event::MouseAt(x, y)) => self.point(x, y),
            (_, Event::Wheel(notches)) if self.is_on_side(self.inbox.pointer) => {
                self.point_at_side(&Nav::Wheel(notches));
            }
            (_, Event::Wheel(notches)) => match &mut self.console.play {
                Some(play) if self.screens.is_empty() => {
                    play.held.next.wheel += if play.is_live() { notches } else { 0 }
                }
                _ => self.navigate(&Nav::Wheel(notches)),
            },
            (_, Event::Pad(event)) => self.plug(&event),
            (_, Event::Focus(focused)) => self.focus(focused),
            (_, Event::Dropped(path)) => self.take_dropped(&path),
            (_, Event::Fullscreen(on)) => self.console.settings.fullscreen = on,
            (_, Event::Room(has_room)) => self.set_room(has_room),
            (_, Event::LinkCopied) => {
                let text = self.console.say("The link is copied");
                self.console.notices.show(Tone::Done, text);
            }
            (_, Event::TouchPad) => self.console.use_touch_pad(),
            (_, Event::NoStorage) => {
                let text = self.console.say("This browser blocks saves. Back them up under More.");
                self.console.warn(text.to_owned());
            }
            (_, Event::Warning(text)) => self.console.warn(text),
            (_, Event::Quit) => self.finished = true,
            _ => {}
        }
    }

    fn press(&mut self, control: Control) {
        let listening = self.screens.last().map_or(Listening::Commands, |top| top.listening());
        if listening == Listening::Raw {
            return self.navigate(&Nav::Raw(control));
        }
        let (x, y) = self.inbox.pointer;
        let is_click = control == Control::Mouse(MouseButton::Left);
        if control.device() == Device::Mouse && self.is_on_side((x, y)) {
            if is_click {
                self.inbox.drags_side = true;
                self.point_at_side(&Nav::Click(x, y));
            }
            return;
        }
        let rewinds = Action::of(&control) == Some(Action::Rewind);
        match self.place() {
            Place::Game => return self.press_in_game(control),
            Place::Rules if is_click && self.console.is_docked => return self.give_keys_to_game(),
            Place::Rules if rewinds && listening == Listening::Commands => {
                return self.navigate(&Nav::Undo);
            }
            Place::Name
                if rewinds && control.device() == Device::Pad && self.console.offers().rewind =>
            {
                return self.rewind_from_name();
            }
            _ => {}
        }
        let typing = listening == Listening::Text;
        if self.place() == Place::Prompt
            && self.inbox.holds("_shift")
            && control == Control::Key("enter".into())
        {
            return self.navigate(&Nav::Type('\n'));
        }
        if let Some(nav) = Nav::of(&control, self.inbox.pointer, typing) {
            self.inbox.repeater.press(&control, &nav);
            return self.navigate(&nav);
        }
        let types = matches!(&control, Control::Key(key) if key == "p" || key == "tab");
        if let Some(action) = self.inbox.action(&control).filter(|_| !(typing && types)) {
            self.act(action);
        }
    }

    fn press_in_game(&mut self, control: Control) {
        let Some(play) = &mut self.console.play else { return };
        let only_types =
            play.takes_text() && matches!(&control, Control::Key(key) if key != "escape");
        let is_carts = only_types
            || Action::of(&control) == Some(Action::Workshop)
                && play.bindings.button(&control).is_some()
            || control == Control::Key("escape".into())
                && play.is_live()
                && play.game.uses_escape();
        match self.inbox.action(&control).filter(|_| !is_carts) {
            Some(action) => self.act(action),
            None if control.device() == Device::Mouse && play.corner.is_lit() => {
                self.act(Action::Pause)
            }
            None => play.press(control, only_types),
        }
    }

    fn release(&mut self, control: &Control) {
        self.inbox.down.retain(|held| held != control);
        self.inbox.stale.retain(|held| held != control);
        self.inbox.repeater.release(control);
        if Action::of(control) == Some(Action::Rewind) {
            self.hold_rewind(false);
        }
        if let Some(play) = &mut self.console.play {
            play.held.release(control);
        }
        if *control == Control::Mouse(MouseButton::Left) {
            match std::mem::take(&mut self.inbox.drags_side) {
                true => self.point_at_side(&Nav::Release),
                false => self.navigate(&Nav::Release),
            }
        }
    }

    fn type_in(&mut self, letter: char) {
        match (self.screens.last(), &mut self.console.play) {
            (Some(top), _) if top.listening() == Listening::Text => {
                self.navigate(&Nav::Type(letter))
            }
            (None, Some(play)) if play.is_live() => play.held.next.text.push(letter),
            _ => {}
        }
    }

    /// Types some text, if any is wanted. Only the prompt takes more than one line.
    fn paste(&mut self, text: &str) {
        if !self.wants_text() {
            return;
        }
        let is_prompt = self.place() == Place::Prompt;
        let text = text.trim_end().replace('\t', "  ");
        let letters =
            text.chars().filter(|letter| !letter.is_control() || is_prompt && *letter == '\n');
        for letter in letters.take(if is_prompt { LONGEST_COMMAND + 1 } else { LONGEST_PASTE }) {
            self.type_in(letter);
        }
    }

    fn point(&mut self, x: i32, y: i32) {
        if std::mem::replace(&mut self.inbox.pointer, (x, y)) == (x, y) {
            return;
        }
        if let Some(play) = &mut self.console.play {
            play.held.next.mouse = (x, y);
            play.corner.point(x, y);
        }
        let dragging = self.inbox.down.contains(&Control::Mouse(MouseButton::Left));
        let nav = if dragging { Nav::Drag(x, y) } else { Nav::Point(x, y) };
        if self.inbox.drags_side || !dragging && self.is_on_side((x, y)) {
            self.point_at_side(&nav);
        } else {
            self.navigate(&nav);
        }
    }

    fn navigate(&mut self, nav: &Nav) {
        let outcome = match (self.screens.last_mut(), &mut self.stage) {
            (Some(screen), _) => screen.handle(nav, &mut self.console),
            (None, Stage::Launcher(launcher)) => launcher.handle(nav, &mut self.console),
            (None, Stage::Replay(viewer)) => viewer.handle(nav),
            (None, Stage::Game) => Outcome::Stay,
        };
        self.follow(outcome);
    }

    fn plug(&mut self, event: &PadEvent) {
        let console = &mut self.console;
        match *event {
            PadEvent::Connected { pad, ref name } => {
                console.set_pad(pad, true);
                console.notices.show(Tone::Done, console.fill("Pad {}: {}", &[&(pad + 1), name]));
                console.chimes.play(Chime::Confirm);
            }
            PadEvent::Disconnected { pad } => {
                console.set_pad(pad, false);
                console
                    .notices
                    .show(Tone::Warning, console.fill("Pad {} was unplugged", &[&(pad + 1)]));
                if self.place() == Place::Game {
                    self.act(Action::Pause);
                }
            }
            PadEvent::Stick { pad, side, stick } => console.pad_state.lean(pad, side, stick),
            PadEvent::Button { .. } => {}
        }
    }

    /// Keys that are let go in another window send nothing here, so all are let go now.
    fn focus(&mut self, focused: bool) {
        let held = self.inbox.down.iter().filter(|held| !focused && held.device() != Device::Pad);
        for control in held.cloned().collect::<Vec<_>>() {
            self.release(&control);
        }
        if let Some(play) = &mut self.console.play {
            play.focus(focused);
        }
    }
}
