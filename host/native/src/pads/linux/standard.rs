//! A pad that no database knows, taken at the kernel's word.

use cartwheel_core::pad::PadButton::{self, *};
use evdev::{AbsoluteAxisCode as AxisCode, KeyCode};

use super::mapping::{Controls, Input, Output, Span};
use crate::pads::seats::Axis;

const SONY: u16 = 0x054c;
const NINTENDO: u16 = 0x057e;

/// The keys of a pad whose driver knows what they are, apart from its north and west.
const NAMED: &[(KeyCode, PadButton)] = &[
    (KeyCode::BTN_SOUTH, South),
    (KeyCode::BTN_EAST, East),
    (KeyCode::BTN_TL, L),
    (KeyCode::BTN_TR, R),
    (KeyCode::BTN_TL2, L2),
    (KeyCode::BTN_TR2, R2),
    (KeyCode::BTN_THUMBL, L3),
    (KeyCode::BTN_THUMBR, R3),
    (KeyCode::BTN_SELECT, Select),
    (KeyCode::BTN_START, Start),
    (KeyCode::BTN_DPAD_LEFT, Left),
    (KeyCode::BTN_DPAD_RIGHT, Right),
    (KeyCode::BTN_DPAD_UP, Up),
    (KeyCode::BTN_DPAD_DOWN, Down),
];

/// A plain USB pad only numbers its buttons. Most have them in this order.
const NUMBERED: [PadButton; 12] = [North, East, South, West, L, R, L2, R2, Select, Start, L3, R3];

/// `None` unless the device has a pad's or a joystick's first button.
pub fn bindings(controls: &Controls) -> Option<Vec<(Input, Output)>> {
    let has_key = |key: KeyCode| controls.keys.contains(&key.0);
    let has_axis = |code: AxisCode| controls.axes.iter().any(|axis| axis.code == code.0);

    let mut keys = Vec::new();
    if has_key(KeyCode::BTN_SOUTH) {
        keys.extend(NAMED.iter().map(|&(key, button)| (key.0, button)));
        // BTN_NORTH is also BTN_X, and pads of the Xbox kind send it for their X, which is west.
        let is_by_place = matches!(controls.vendor, SONY | NINTENDO);
        keys.push((KeyCode::BTN_NORTH.0, if is_by_place { North } else { West }));
        keys.push((KeyCode::BTN_WEST.0, if is_by_place { West } else { North }));
    } else if has_key(KeyCode::BTN_TRIGGER) {
        keys.extend((KeyCode::BTN_TRIGGER.0..).zip(NUMBERED));
    } else {
        return None;
    }

    let stick = |code, axis| (code, Span::WHOLE, Output::Axis(axis, Span::WHOLE));
    let mut axes = vec![stick(AxisCode::ABS_X, Axis::StickX), stick(AxisCode::ABS_Y, Axis::StickY)];
    // A pad with no RX has its right stick where the others have their triggers.
    if has_axis(AxisCode::ABS_RX) {
        axes.push(stick(AxisCode::ABS_RX, Axis::RightX));
        axes.push(stick(AxisCode::ABS_RY, Axis::RightY));
        axes.push((AxisCode::ABS_Z, Span::WHOLE, Output::Button(L2)));
        axes.push((AxisCode::ABS_RZ, Span::WHOLE, Output::Button(R2)));
    } else {
        axes.push(stick(AxisCode::ABS_Z, Axis::RightX));
        axes.push(stick(AxisCode::ABS_RZ, Axis::RightY));
    }

    // The D-pad is four keys, a hat or, on wireless Xbox 360 pads, four spare keys. On a pad that has
    // the keys, a hat is something else, such as a trackpad.
    if !has_key(KeyCode::BTN_DPAD_UP) && has_axis(AxisCode::ABS_HAT0X) {
        axes.push((AxisCode::ABS_HAT0X, Span::NEGATIVE, Output::Button(Left)));
        axes.push((AxisCode::ABS_HAT0X, Span::POSITIVE, Output::Button(Right)));
        axes.push((AxisCode::ABS_HAT0Y, Span::NEGATIVE, Output::Button(Up)));
        axes.push((AxisCode::ABS_HAT0Y, Span::POSITIVE, Output::Button(Down)));
    } else if !has_key(KeyCode::BTN_DPAD_UP) {
        keys.extend((KeyCode::BTN_TRIGGER_HAPPY1.0..).zip([Left, Right, Up, Down]));
    }

    let keys = keys.into_iter().map(|(code, button)| (Input::Key(code), Output::Button(button)));
    let axes = axes.into_iter().map(|(code, span, output)| (Input::Axis(code.0, span), output));
    Some(keys.chain(axes).collect())
}
