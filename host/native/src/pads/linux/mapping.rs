//! Turns one device's keys and axes into a pad's buttons and sticks.

use cartwheel_core::pad::PadButton;
use evdev::KeyCode;

use super::{database, standard};
use crate::pads::seats::{Axis, Report};

/// An axis presses a button this far along. It is past the middle, where some triggers start.
const PRESS: f32 = 0.6;

/// What a device says of itself.
#[derive(Clone, Default)]
pub struct Controls {
    pub bus: u16,
    pub vendor: u16,
    pub product: u16,
    pub version: u16,
    pub name: String,
    /// The codes of its keys, in order.
    pub keys: Vec<u16>,
    /// In the order of their codes.
    pub axes: Vec<AxisRange>,
}

#[derive(Clone, Copy)]
pub struct AxisRange {
    pub code: u16,
    pub least: i32,
    pub most: i32,
    /// Whether the driver smooths it, which it would not do to a switch.
    pub is_filtered: bool,
}

/// Part of an axis that runs from -1 to 1.
#[derive(Clone, Copy, PartialEq)]
pub struct Span {
    pub from: f32,
    pub to: f32,
}

impl Span {
    pub const WHOLE: Self = Self { from: -1.0, to: 1.0 };
    pub const NEGATIVE: Self = Self { from: 0.0, to: -1.0 };
    pub const POSITIVE: Self = Self { from: 0.0, to: 1.0 };
}

/// One of the device's keys or axes, by its code.
#[derive(Clone, Copy, PartialEq)]
pub enum Input {
    Key(u16),
    Axis(u16, Span),
}

/// What an input works.
#[derive(Clone, Copy, PartialEq)]
pub enum Output {
    Button(PadButton),
    Axis(Axis, Span),
}

struct Binding {
    input: Input,
    output: Output,
    /// How far along its span the input is, from 0 to 1. `None` until it has moved.
    level: Option<f32>,
}

pub struct Mapping {
    bindings: Vec<Binding>,
    axes: Vec<AxisRange>,
}

impl Mapping {
    /// `None` unless the device is a pad or a joystick. `own_lines` are in the format of SDL's
    /// database, and come before it.
    pub fn of(controls: &Controls, own_lines: &str) -> Option<Self> {
        // A pad's touchpad and motion sensors are devices too, with the same numbers and none of these.
        let pad_keys = KeyCode::BTN_TRIGGER.0..KeyCode::BTN_TOOL_PEN.0;
        let spare_keys = KeyCode::BTN_TRIGGER_HAPPY1.0..=KeyCode::BTN_TRIGGER_HAPPY40.0;
        controls.keys.iter().find(|key| pad_keys.contains(key) || spare_keys.contains(key))?;

        let mut pairs =
            database::bindings(controls, own_lines).or_else(|| standard::bindings(controls))?;
        // The database has no names for these two.
        for (code, button) in [(KeyCode::BTN_C, PadButton::C), (KeyCode::BTN_Z, PadButton::Z)] {
            if pairs.iter().all(|(input, _)| *input != Input::Key(code.0)) {
                pairs.push((Input::Key(code.0), Output::Button(button)));
            }
        }
        let bindings =
            pairs.into_iter().map(|(input, output)| Binding { input, output, level: None });
        Some(Self { bindings: bindings.collect(), axes: controls.axes.clone() })
    }

    pub fn key(&mut self, code: u16, is_down: bool) -> Vec<Report> {
        self.update(|input| (input == Input::Key(code)).then_some(f32::from(is_down)))
    }

    pub fn axis(&mut self, code: u16, value: i32) -> Vec<Report> {
        let range = self.axes.iter().find(|axis| axis.code == code && axis.most > axis.least);
        let Some(&AxisRange { least, most, .. }) = range else { return Vec::new() };
        let position = (value as f32 - least as f32) / (most as f32 - least as f32) * 2.0 - 1.0;
        self.update(|input| match input {
            Input::Axis(own, Span { from, to }) if own == code => {
                Some(((position - from) / (to - from)).clamp(0.0, 1.0))
            }
            _ => None,
        })
    }

    /// Gives new levels to some inputs, and reports on all that they work.
    fn update(&mut self, new_level: impl Fn(Input) -> Option<f32>) -> Vec<Report> {
        let mut outputs = Vec::new();
        for binding in &mut self.bindings {
            if let Some(level) = new_level(binding.input) {
                binding.level = Some(level);
                outputs.push(binding.output);
            }
        }
        let mut reports: Vec<_> = outputs.into_iter().map(|output| self.report(output)).collect();
        // Releases come first, so that opposite directions are never down together.
        reports.sort_by_key(|report| matches!(report, Report::Key(_, true)));
        reports
    }

    /// Several inputs may work one output, as two buttons may be the two halves of an axis.
    fn report(&self, output: Output) -> Report {
        let mut levels = self.bindings.iter().filter_map(|it| Some((it.output, it.level?)));
        match output {
            Output::Button(button) => {
                Report::Key(button, levels.any(|(own, level)| own == output && level > PRESS))
            }
            Output::Axis(axis, _) => {
                let mut position = 0.0;
                for (own, level) in levels {
                    if let Output::Axis(own, Span { from, to }) = own
                        && own == axis
                    {
                        position += from + level * (to - from);
                    }
                }
                Report::Moved(axis, position.clamp(-1.0, 1.0))
            }
        }
    }
}
