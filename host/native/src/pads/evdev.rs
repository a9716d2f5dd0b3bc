//! Pads on Linux, from `/dev/input`. Opening a device can take tens of milliseconds, so one
//! thread looks for pads, one more reads each, and one drives their motors.

use super::seats::{Axis, DeviceId, Report};
use cartwheel_core::pad::PadButton;
use evdev::{AbsoluteAxisCode, Device, EventSummary, InputEvent, KeyCode};
use evdev::{FFEffect, FFEffectCode, FFEffectData, FFEffectKind, FFReplay, FFTrigger};
use std::collections::{HashMap, HashSet};
use std::os::unix::fs::MetadataExt;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::{fs, io, thread, time::Duration};

const SCAN_INTERVAL: Duration = Duration::from_millis(500);
const SONY: u16 = 0x054c;
const NINTENDO: u16 = 0x057e;

pub struct Driver {
    reports: Receiver<(DeviceId, Report)>,
    motors: Sender<Motor>,
    /// Dropping this ends the scan.
    _running: Sender<()>,
}

/// News for the thread that drives the motors.
enum Motor {
    Found(DeviceId, Box<Device>),
    Lost(DeviceId),
    /// A strength, and for how many milliseconds.
    Shake(DeviceId, u16, u16),
}

impl Driver {
    pub fn start() -> Self {
        let (sender, reports) = mpsc::channel();
        let (running, stopped) = mpsc::channel();
        let (motors, orders) = mpsc::channel();
        let found = motors.clone();
        let scan = move || scan(&sender, &found, &stopped);
        _ = thread::Builder::new().name("pad scan".into()).spawn(scan);
        _ = thread::Builder::new().name("pad motors".into()).spawn(move || drive(&orders));
        Self { reports, motors, _running: running }
    }

    pub fn reports(&mut self) -> Vec<(DeviceId, Report)> {
        let reports: Vec<_> = self.reports.try_iter().collect();
        for (id, _) in reports.iter().filter(|(_, report)| *report == Report::Unplugged) {
            _ = self.motors.send(Motor::Lost(*id));
        }
        reports
    }

    pub fn rumble(&mut self, id: DeviceId, strength: u16, milliseconds: u16) {
        _ = self.motors.send(Motor::Shake(id, strength, milliseconds));
    }
}

fn drive(orders: &Receiver<Motor>) {
    let mut pads = HashMap::<DeviceId, (Box<Device>, Option<FFEffect>)>::new();
    for order in orders {
        match order {
            Motor::Found(id, device) => _ = pads.insert(id, (device, None)),
            Motor::Lost(id) => _ = pads.remove(&id),
            Motor::Shake(id, strength, length) => {
                let Some((device, effect)) = pads.get_mut(&id) else { continue };
                // Dropping an effect stops it. To the kernel, one of no length would be endless.
                *effect = None;
                if length > 0 {
                    *effect = shake(device, strength, length).ok();
                }
            }
        }
    }
}

fn shake(device: &mut Device, strength: u16, length: u16) -> io::Result<FFEffect> {
    let mut effect = device.upload_ff_effect(FFEffectData {
        direction: 0,
        trigger: FFTrigger::default(),
        replay: FFReplay { length, delay: 0 },
        kind: FFEffectKind::Rumble { strong_magnitude: strength, weak_magnitude: strength },
    })?;
    effect.play(1)?;
    Ok(effect)
}

fn scan(sender: &Sender<(DeviceId, Report)>, motors: &Sender<Motor>, stopped: &Receiver<()>) {
    // By inode too, since a pad that is plugged in again may get the same path.
    let mut examined = HashSet::new();
    let mut next_id = 0;
    loop {
        let entries = fs::read_dir("/dev/input").into_iter().flatten().flatten();
        let mut nodes: Vec<_> = entries
            .filter(|entry| entry.file_name().as_encoded_bytes().starts_with(b"event"))
            .filter_map(|entry| Some((entry.metadata().ok()?.ino(), entry.path())))
            .collect();
        nodes.sort();
        examined.retain(|node| nodes.contains(node));
        nodes.retain(|node| !examined.contains(node));
        for node in nodes {
            // Permission may come a moment after the node does, so a refusal is tried again.
            let Ok(device) = Device::open(&node.1) else { continue };
            examined.insert(node.clone());
            if let Some(layout) = Layout::of(&device) {
                let id = next_id;
                let sender = sender.clone();
                next_id += 1;
                // The reader waits inside its handle, so the motor needs another.
                if device.supported_ff().is_some_and(|all| all.contains(FFEffectCode::FF_RUMBLE))
                    && let Ok(second) = Device::open(&node.1)
                {
                    _ = motors.send(Motor::Found(id, Box::new(second)));
                }
                let send = move |report| sender.send((id, report)).is_ok();
                let reader = move || read(device, &layout, send);
                _ = thread::Builder::new().name("pad".into()).spawn(reader);
            }
        }
        if stopped.recv_timeout(SCAN_INTERVAL) != Err(RecvTimeoutError::Timeout) {
            return;
        }
    }
}

/// Reports until the pad is unplugged or `send` says that nobody listens.
fn read(mut device: Device, layout: &Layout, send: impl Fn(Report) -> bool) {
    let mut heard = send(Report::Plugged(device.name().unwrap_or("Gamepad").into()));
    while heard {
        heard = match device.fetch_events() {
            Ok(events) => events.filter_map(|event| layout.report(event)).all(&send),
            Err(error) => error.kind() == io::ErrorKind::Interrupted,
        };
    }
    send(Report::Unplugged);
}

/// What one device's codes mean.
struct Layout {
    vendor: u16,
    /// Each axis with its least and greatest value.
    ranges: Vec<(AbsoluteAxisCode, i32, i32)>,
}

impl Layout {
    /// None unless the device is a pad or a joystick.
    fn of(device: &Device) -> Option<Self> {
        let keys = device.supported_keys()?;
        if !keys.contains(KeyCode::BTN_SOUTH) && !keys.contains(KeyCode::BTN_TRIGGER) {
            return None;
        }
        let axes = device.get_absinfo().into_iter().flatten();
        let ranges = axes.map(|(code, info)| (code, info.minimum(), info.maximum())).collect();
        Some(Self { vendor: device.input_id().vendor(), ranges })
    }

    fn report(&self, event: InputEvent) -> Option<Report> {
        match event.destructure() {
            EventSummary::Key(_, code, value) => Some(Report::Key(self.button(code)?, value != 0)),
            EventSummary::AbsoluteAxis(_, code, value) => {
                // A pad with no RX has its right stick where the others have their triggers.
                let has_rx = self.ranges.iter().any(|range| range.0 == AbsoluteAxisCode::ABS_RX);
                let axis = match code {
                    AbsoluteAxisCode::ABS_X => Axis::StickX,
                    AbsoluteAxisCode::ABS_Y => Axis::StickY,
                    AbsoluteAxisCode::ABS_HAT0X => Axis::HatX,
                    AbsoluteAxisCode::ABS_HAT0Y => Axis::HatY,
                    AbsoluteAxisCode::ABS_RX => Axis::RightX,
                    AbsoluteAxisCode::ABS_RY => Axis::RightY,
                    AbsoluteAxisCode::ABS_Z if !has_rx => Axis::RightX,
                    AbsoluteAxisCode::ABS_RZ if !has_rx => Axis::RightY,
                    _ => return None,
                };
                let &(_, least, most) = self.ranges.iter().find(|range| range.0 == code)?;
                let share = (value as f32 - least as f32) / (most as f32 - least as f32);
                (most > least).then_some(Report::Moved(axis, share * 2.0 - 1.0))
            }
            _ => None,
        }
    }

    fn button(&self, code: KeyCode) -> Option<PadButton> {
        // BTN_NORTH is also BTN_X, and pads of the Xbox kind send it for their X, which is west.
        let by_place = matches!(self.vendor, SONY | NINTENDO);
        Some(match code {
            KeyCode::BTN_NORTH if !by_place => PadButton::West,
            KeyCode::BTN_WEST if !by_place => PadButton::North,
            // The second code of each pair is a plain USB pad's, which numbers its buttons.
            KeyCode::BTN_NORTH | KeyCode::BTN_TRIGGER => PadButton::North,
            KeyCode::BTN_EAST | KeyCode::BTN_THUMB => PadButton::East,
            KeyCode::BTN_SOUTH | KeyCode::BTN_THUMB2 => PadButton::South,
            KeyCode::BTN_WEST | KeyCode::BTN_TOP => PadButton::West,
            KeyCode::BTN_TL | KeyCode::BTN_TOP2 => PadButton::L,
            KeyCode::BTN_TR | KeyCode::BTN_PINKIE => PadButton::R,
            KeyCode::BTN_SELECT | KeyCode::BTN_BASE3 => PadButton::Select,
            KeyCode::BTN_START | KeyCode::BTN_BASE4 => PadButton::Start,
            // Wireless Xbox 360 pads send the second of these.
            KeyCode::BTN_DPAD_LEFT | KeyCode::BTN_TRIGGER_HAPPY1 => PadButton::Left,
            KeyCode::BTN_DPAD_RIGHT | KeyCode::BTN_TRIGGER_HAPPY2 => PadButton::Right,
            KeyCode::BTN_DPAD_UP | KeyCode::BTN_TRIGGER_HAPPY3 => PadButton::Up,
            KeyCode::BTN_DPAD_DOWN | KeyCode::BTN_TRIGGER_HAPPY4 => PadButton::Down,
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use evdev::EventType;

    #[test]
    fn an_axis_is_scaled_by_its_own_range() {
        let x = AbsoluteAxisCode::ABS_X;
        let y = AbsoluteAxisCode::ABS_Y;
        let hat = AbsoluteAxisCode::ABS_HAT0Y;
        let layout = Layout { vendor: 0, ranges: vec![(x, 0, 256), (y, 0, 0), (hat, -1, 1)] };
        let moved = |code: AbsoluteAxisCode, value| {
            layout.report(InputEvent::new(EventType::ABSOLUTE.0, code.0, value))
        };
        assert_eq!(moved(x, 0), Some(Report::Moved(Axis::StickX, -1.0)));
        assert_eq!(moved(x, 128), Some(Report::Moved(Axis::StickX, 0.0)));
        assert_eq!(moved(hat, 1), Some(Report::Moved(Axis::HatY, 1.0)));
        assert_eq!(moved(y, 0), None);
        assert_eq!(moved(AbsoluteAxisCode::ABS_RX, 9), None);
    }

    #[test]
    fn face_buttons_are_named_by_their_place_on_each_kind_of_pad() {
        let press = |vendor, code| {
            Layout { vendor, ranges: vec![] }.report(InputEvent::new(EventType::KEY.0, code, 1))
        };
        let microsoft = 0x045e;
        assert_eq!(press(microsoft, 0x130), Some(Report::Key(PadButton::South, true)));
        assert_eq!(press(microsoft, 0x133), Some(Report::Key(PadButton::West, true)));
        assert_eq!(press(SONY, 0x133), Some(Report::Key(PadButton::North, true)));
        assert_eq!(press(0x0079, 0x122), Some(Report::Key(PadButton::South, true)));
        assert_eq!(press(SONY, KeyCode::KEY_A.0), None);
    }
}
