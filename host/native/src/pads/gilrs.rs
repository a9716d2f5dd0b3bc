//! Pads on Windows and macOS, through gilrs, which reads SDL's database and `SDL_GAMECONTROLLERCONFIG`.

use super::seats::{Axis, DeviceId, Report};
use cartwheel_core::pad::PadButton;
use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Replay, Ticks};
use gilrs::{Button, EventType, Gilrs};
use std::collections::HashMap;

pub struct Driver {
    /// None if the system has no support for pads.
    gilrs: Option<Gilrs>,
    /// The pads that were there at the start, for which gilrs may send no event.
    found: Vec<(DeviceId, Report)>,
    /// Each pad's shaking. Dropping one stops it.
    effects: HashMap<DeviceId, Effect>,
}

impl Driver {
    pub fn start() -> Self {
        let gilrs = Gilrs::new().ok();
        let pads = gilrs.iter().flat_map(Gilrs::gamepads);
        let found = pads.map(|(id, pad)| (id.into(), Report::Plugged(pad.name().into()))).collect();
        Self { gilrs, found, effects: HashMap::new() }
    }

    pub fn rumble(&mut self, id: DeviceId, magnitude: u16, milliseconds: u16) {
        self.effects.remove(&id);
        let Some(gilrs) = self.gilrs.as_mut().filter(|_| milliseconds > 0) else { return };
        let Some((pad, _)) = gilrs.gamepads().find(|(pad, _)| usize::from(*pad) == id) else {
            return;
        };
        let play_for = Ticks::from_ms(milliseconds.into());
        let scheduling = Replay { play_for, ..Replay::default() };
        let mut builder = EffectBuilder::new();
        for kind in [BaseEffectType::Strong { magnitude }, BaseEffectType::Weak { magnitude }] {
            builder.add_effect(BaseEffect { kind, scheduling, ..BaseEffect::default() });
        }
        if let Ok(effect) = builder.repeat(Repeat::For(play_for)).gamepads(&[pad]).finish(gilrs) {
            _ = effect.play();
            self.effects.insert(id, effect);
        }
    }

    pub fn reports(&mut self) -> Vec<(DeviceId, Report)> {
        let mut reports = std::mem::take(&mut self.found);
        let Some(gilrs) = &mut self.gilrs else { return reports };
        while let Some(event) = gilrs.next_event() {
            let report = match event.event {
                EventType::Connected => {
                    Some(Report::Plugged(gilrs.gamepad(event.id).name().into()))
                }
                EventType::Disconnected => Some(Report::Unplugged),
                EventType::ButtonPressed(button, _) => key(button, true),
                EventType::ButtonReleased(button, _) => key(button, false),
                EventType::AxisChanged(axis, value, _) => moved(axis, value),
                _ => None,
            };
            reports.extend(report.map(|report| (event.id.into(), report)));
        }
        reports
    }
}

/// In gilrs, up is positive.
fn moved(axis: gilrs::Axis, value: f32) -> Option<Report> {
    Some(match axis {
        gilrs::Axis::LeftStickX => Report::Moved(Axis::StickX, value),
        gilrs::Axis::LeftStickY => Report::Moved(Axis::StickY, -value),
        gilrs::Axis::RightStickX => Report::Moved(Axis::RightX, value),
        gilrs::Axis::RightStickY => Report::Moved(Axis::RightY, -value),
        _ => return None,
    })
}

fn key(button: Button, down: bool) -> Option<Report> {
    let button = match button {
        Button::DPadUp => PadButton::Up,
        Button::DPadDown => PadButton::Down,
        Button::DPadLeft => PadButton::Left,
        Button::DPadRight => PadButton::Right,
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::West => PadButton::West,
        Button::North => PadButton::North,
        Button::LeftTrigger => PadButton::L,
        Button::RightTrigger => PadButton::R,
        Button::LeftTrigger2 => PadButton::L2,
        Button::RightTrigger2 => PadButton::R2,
        Button::LeftThumb => PadButton::L3,
        Button::RightThumb => PadButton::R3,
        Button::C => PadButton::C,
        Button::Z => PadButton::Z,
        Button::Start => PadButton::Start,
        Button::Select => PadButton::Select,
        _ => return None,
    };
    Some(Report::Key(button, down))
}
