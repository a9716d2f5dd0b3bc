//! Gives devices their pad numbers, and turns their keys and sticks into events.

use cartwheel_core::pad::{MAX_PADS, PadButton, PadEvent};
use cartwheel_sdk::{Side, Stick};

/// A stick presses a direction this far out, and lets go nearer the centre so as not to chatter.
const PRESS: f32 = 0.5;
const RELEASE: f32 = 0.35;

/// A driver's own number for a device.
pub type DeviceId = usize;
type Held = [bool; PadButton::ALL.len()];

/// What a driver saw a device do.
#[derive(Clone, Debug, PartialEq)]
pub enum Report {
    Plugged(String),
    Unplugged,
    Key(PadButton, bool),
    /// From -1 (left or up) to 1.
    Moved(Axis, f32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Axis {
    StickX,
    StickY,
    RightX,
    RightY,
}

#[derive(Default)]
struct Device {
    id: DeviceId,
    name: String,
    /// None while four others are in play.
    pad: Option<usize>,
    keys: Held,
    /// Where each [`Axis`] is.
    axes: [f32; 4],
    /// The direction that each axis of the left stick presses.
    leaning: [Option<PadButton>; 2],
}

impl Device {
    fn held(&self) -> Held {
        PadButton::ALL
            .map(|button| self.keys[button as usize] || self.leaning.contains(&Some(button)))
    }

    fn sticks(&self) -> [Stick; 2] {
        let stick = |x: Axis, y: Axis| Stick::leaning(self.axes[x as usize], self.axes[y as usize]);
        [stick(Axis::StickX, Axis::StickY), stick(Axis::RightX, Axis::RightY)]
    }

    fn lean(&mut self, axis: Axis, value: f32) {
        self.axes[axis as usize] = value;
        let direction = match (axis, value < 0.0) {
            (Axis::StickX, true) => PadButton::Left,
            (Axis::StickX, false) => PadButton::Right,
            (Axis::StickY, true) => PadButton::Up,
            (Axis::StickY, false) => PadButton::Down,
            (Axis::RightX | Axis::RightY, _) => return,
        };
        let leaning = &mut self.leaning[axis as usize];
        let threshold = if *leaning == Some(direction) { RELEASE } else { PRESS };
        *leaning = (value.abs() >= threshold).then_some(direction);
    }
}

/// The devices that are plugged in, oldest first.
#[derive(Default)]
pub struct Seats {
    devices: Vec<Device>,
}

impl Seats {
    pub fn device_of(&self, pad: usize) -> Option<DeviceId> {
        self.devices.iter().find(|device| device.pad == Some(pad)).map(|device| device.id)
    }

    pub fn apply(&mut self, id: DeviceId, report: Report) -> Vec<PadEvent> {
        let mut events = Vec::new();
        match (self.devices.iter().position(|device| device.id == id), report) {
            (None, Report::Plugged(name)) => {
                self.devices.push(Device { id, name, ..Device::default() });
            }
            (Some(index), Report::Unplugged) => {
                let device = self.devices.remove(index);
                events.extend(changes(device.pad, device.held(), Held::default()));
                events.extend(moves(device.pad, device.sticks(), Default::default()));
                events.extend(device.pad.map(|pad| PadEvent::Disconnected { pad }));
            }
            (Some(index), report) => {
                let device = &mut self.devices[index];
                let before = device.held();
                let sticks = device.sticks();
                match report {
                    Report::Key(button, down) => device.keys[button as usize] = down,
                    Report::Moved(axis, value) => device.lean(axis, value),
                    Report::Plugged(_) | Report::Unplugged => {}
                }
                events.extend(changes(device.pad, before, device.held()));
                events.extend(moves(device.pad, sticks, device.sticks()));
            }
            (None, _) => {}
        }
        let free = (0..MAX_PADS).find(|pad| self.device_of(*pad).is_none());
        let waiting = self.devices.iter_mut().find(|device| device.pad.is_none());
        if let (Some(pad), Some(device)) = (free, waiting) {
            device.pad = Some(pad);
            events.push(PadEvent::Connected { pad, name: device.name.clone() });
            events.extend(changes(device.pad, Held::default(), device.held()));
            events.extend(moves(device.pad, Default::default(), device.sticks()));
        }
        events
    }
}

/// Releases come first, so that opposite directions of one stick are never down together.
fn changes(pad: Option<usize>, before: Held, after: Held) -> impl Iterator<Item = PadEvent> {
    [false, true].into_iter().flat_map(move |down| {
        let changed =
            move |b: &PadButton| before[*b as usize] != down && after[*b as usize] == down;
        let buttons = PadButton::ALL.into_iter().filter(changed);
        buttons.filter_map(move |button| Some(PadEvent::Button { pad: pad?, button, down }))
    })
}

fn moves(
    pad: Option<usize>,
    before: [Stick; 2],
    after: [Stick; 2],
) -> impl Iterator<Item = PadEvent> {
    [Side::Left, Side::Right].into_iter().filter_map(move |side| {
        let stick = after[side as usize];
        (stick != before[side as usize]).then_some(PadEvent::Stick { pad: pad?, side, stick })
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use PadButton::{Left, Right, South, Up};

    fn plugged(count: usize) -> Seats {
        let mut seats = Seats::default();
        for id in 0..count {
            seats.apply(id, Report::Plugged(format!("pad {id}")));
        }
        seats
    }

    fn button(pad: usize, button: PadButton, down: bool) -> PadEvent {
        PadEvent::Button { pad, button, down }
    }

    /// What a move of the first device does to buttons.
    fn push(seats: &mut Seats, axis: Axis, value: f32) -> Vec<PadEvent> {
        let mut events = seats.apply(0, Report::Moved(axis, value));
        events.retain(|event| matches!(event, PadEvent::Button { .. }));
        events
    }

    #[test]
    fn sticks_report_their_lean_outside_the_dead_zone_and_go_back_when_unplugged() {
        let mut seats = plugged(1);
        let right = |x, y| PadEvent::Stick { pad: 0, side: Side::Right, stick: Stick(x, y) };
        assert_eq!(seats.apply(0, Report::Moved(Axis::RightX, 0.1)), []);
        assert_eq!(seats.apply(0, Report::Moved(Axis::RightX, 0.2)), [right(10, 0)]);
        assert_eq!(seats.apply(0, Report::Moved(Axis::RightY, -0.9)), [right(20, -90)]);
        assert_eq!(
            seats.apply(0, Report::Unplugged),
            [right(0, 0), PadEvent::Disconnected { pad: 0 }]
        );
    }

    #[test]
    fn a_stick_has_a_dead_zone_and_does_not_chatter_at_its_edge() {
        let mut seats = plugged(1);
        let mut push = |value| push(&mut seats, Axis::StickX, value);
        assert_eq!(push(0.45), []);
        assert_eq!(push(0.55), [button(0, Right, true)]);
        assert_eq!(push(0.45), []);
        assert_eq!(push(-1.0), [button(0, Right, false), button(0, Left, true)]);
        assert_eq!(push(0.45), [button(0, Left, false)]);
    }

    #[test]
    fn a_direction_is_down_while_the_stick_or_a_key_holds_it() {
        let mut seats = plugged(1);
        assert_eq!(push(&mut seats, Axis::StickY, -0.9), [button(0, Up, true)]);
        assert_eq!(seats.apply(0, Report::Key(Up, true)), []);
        assert_eq!(push(&mut seats, Axis::StickY, 0.0), []);
        assert_eq!(seats.apply(0, Report::Key(Up, false)), [button(0, Up, false)]);
    }

    #[test]
    fn unplugging_one_of_two_pads_releases_its_buttons_and_leaves_the_other_its_number() {
        let mut seats = plugged(2);
        seats.apply(0, Report::Key(South, true));
        assert_eq!(
            seats.apply(0, Report::Unplugged),
            [button(0, South, false), PadEvent::Disconnected { pad: 0 }]
        );
        assert_eq!(seats.apply(1, Report::Key(South, true)), [button(1, South, true)]);
        assert_eq!(
            seats.apply(7, Report::Plugged("back".into())),
            [PadEvent::Connected { pad: 0, name: "back".into() }]
        );
    }

    #[test]
    fn a_fifth_pad_waits_for_a_free_number() {
        let mut seats = plugged(5);
        assert_eq!(seats.apply(4, Report::Key(South, true)), []);
        assert_eq!(
            seats.apply(2, Report::Unplugged),
            [
                PadEvent::Disconnected { pad: 2 },
                PadEvent::Connected { pad: 2, name: "pad 4".into() },
                button(2, South, true)
            ]
        );
    }

    #[test]
    fn every_button_is_found_by_its_name() {
        for button in PadButton::ALL {
            assert_eq!(button.name(), format!("{button:?}").to_lowercase());
            assert_eq!(PadButton::from_name(button.name()), Some(button));
        }
    }
}
