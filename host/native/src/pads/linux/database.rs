//! Finds a device in SDL's community database of pads.
//!
//! A line is `GUID,name,a:b1,dpup:h0.1,leftx:a0,…`. It counts a device's buttons, hats and axes as SDL
//! does on Linux, so this has to as well.

use cartwheel_core::pad::PadButton;
use evdev::{AbsoluteAxisCode, KeyCode};

use super::mapping::{AxisRange, Controls, Input, Output, Span};
use crate::pads::seats::Axis;

/// The lines for Linux, which `build.rs` takes from the gilrs crate.
pub const LINES: &str = include_str!(concat!(env!("OUT_DIR"), "/gamecontrollerdb.txt"));

/// What the device's line binds, if `own_lines` or the database has one.
pub fn bindings(controls: &Controls, own_lines: &str) -> Option<Vec<(Input, Output)>> {
    let line = find(controls, own_lines).or_else(|| find(controls, LINES))?;
    let numbering = Numbering::of(controls);
    let mut bindings = Vec::new();
    for (name, source) in line.split(',').skip(2).filter_map(|field| field.split_once(':')) {
        match numbering.input(source).zip(output(name)) {
            // At rest it would hold the stick right over.
            Some((Input::Key(_), Output::Axis(_, Span::WHOLE))) | None => {}
            Some(binding) => bindings.push(binding),
        }
    }
    Some(bindings)
}

/// The last line for this device, or else for another version of it.
fn find<'a>(controls: &Controls, lines: &'a str) -> Option<&'a str> {
    let guid = guid(controls);
    let is_for_linux = |line: &&str| !line.contains("platform:") || line.contains("platform:Linux");
    let agrees = |line: &str, digits: std::ops::Range<usize>| {
        line.get(digits.clone()).is_some_and(|own| own.eq_ignore_ascii_case(&guid[digits]))
    };
    // Digits 4 to 8 are a checksum of the name, which only some lines have.
    let last_up_to = |end| {
        let mut lines = lines.lines().map(str::trim).filter(is_for_linux);
        lines.rfind(|line| agrees(line, 0..4) && agrees(line, 8..end))
    };
    last_up_to(28).or_else(|| last_up_to(24))
}

/// SDL's name for a kind of device, as 32 hexadecimal digits.
fn guid(Controls { bus, vendor, product, version, name, .. }: &Controls) -> String {
    let words = [*bus, 0, *vendor, 0, *product, 0, *version, 0];
    let mut bytes: Vec<u8> = words.into_iter().flat_map(u16::to_le_bytes).collect();
    if *vendor == 0 {
        bytes.truncate(4);
        bytes.extend(name.bytes().take(11));
        bytes.resize(16, 0);
    }
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The device's codes, in the order in which a line counts them.
struct Numbering {
    buttons: Vec<u16>,
    /// The code of each hat's X axis. Its Y axis is the next.
    hats: Vec<u16>,
    axes: Vec<u16>,
}

impl Numbering {
    fn of(controls: &Controls) -> Self {
        let mut buttons = controls.keys.clone();
        buttons.sort_by_key(|&code| (code < KeyCode::BTN_TRIGGER.0, code));

        // Some pads use a hat's codes for a trigger or a trackpad. Those count as axes.
        let mut hats = Vec::new();
        for x in (AbsoluteAxisCode::ABS_HAT0X.0..=AbsoluteAxisCode::ABS_HAT3X.0).step_by(2) {
            let pair: Vec<&AxisRange> =
                controls.axes.iter().filter(|axis| axis.code & !1 == x).collect();
            let is_switch = pair.iter().all(|axis| (axis.least, axis.most) == (-1, 1))
                || pair.iter().all(|axis| !axis.is_filtered);
            if is_switch && !pair.is_empty() {
                hats.push(x);
            }
        }
        let codes = controls.axes.iter().map(|axis| axis.code);
        let axes = codes.filter(|code| !hats.contains(&(code & !1))).collect();
        Self { buttons, hats, axes }
    }

    /// Reads `b3`, `h0.4`, `a2`, `-a1` or `a1~`.
    fn input(&self, text: &str) -> Option<Input> {
        let (text, mut span) = split_half(text);
        if text.ends_with('~') {
            span = Span { from: span.to, to: span.from };
        }
        let (kind, number) = text.trim_end_matches('~').split_at_checked(1)?;
        let nth = |codes: &[u16], number: &str| codes.get(number.parse::<usize>().ok()?).copied();
        match kind {
            "b" => Some(Input::Key(nth(&self.buttons, number)?)),
            "a" => Some(Input::Axis(nth(&self.axes, number)?, span)),
            "h" => {
                let (hat, direction) = number.split_once('.')?;
                let x = nth(&self.hats, hat)?;
                match direction {
                    "1" => Some(Input::Axis(x + 1, Span::NEGATIVE)),
                    "2" => Some(Input::Axis(x, Span::POSITIVE)),
                    "4" => Some(Input::Axis(x + 1, Span::POSITIVE)),
                    "8" => Some(Input::Axis(x, Span::NEGATIVE)),
                    _ => None,
                }
            }
            _ => None,
        }
    }
}

fn output(name: &str) -> Option<Output> {
    let (name, span) = split_half(name);
    Some(Output::Button(match name {
        "leftx" => return Some(Output::Axis(Axis::StickX, span)),
        "lefty" => return Some(Output::Axis(Axis::StickY, span)),
        "rightx" => return Some(Output::Axis(Axis::RightX, span)),
        "righty" => return Some(Output::Axis(Axis::RightY, span)),
        "a" => PadButton::South,
        "b" => PadButton::East,
        "x" => PadButton::West,
        "y" => PadButton::North,
        "dpup" => PadButton::Up,
        "dpdown" => PadButton::Down,
        "dpleft" => PadButton::Left,
        "dpright" => PadButton::Right,
        "leftshoulder" => PadButton::L,
        "rightshoulder" => PadButton::R,
        "lefttrigger" => PadButton::L2,
        "righttrigger" => PadButton::R2,
        "leftstick" => PadButton::L3,
        "rightstick" => PadButton::R3,
        "start" => PadButton::Start,
        "back" => PadButton::Select,
        _ => return None,
    }))
}

/// A `+` or `-` in front means that half of an axis.
fn split_half(text: &str) -> (&str, Span) {
    match text.split_at_checked(1) {
        Some(("+", rest)) => (rest, Span::POSITIVE),
        Some(("-", rest)) => (rest, Span::NEGATIVE),
        _ => (text, Span::WHOLE),
    }
}
