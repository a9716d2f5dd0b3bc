//! Pads on Linux, from `/dev/input`. Opening a device can take tens of milliseconds, so one
//! thread looks for pads, one more reads each, and one drives their motors.

mod database;
mod mapping;
mod standard;
#[cfg(test)]
mod tests;

use super::seats::{DeviceId, Report};
use evdev::{Device, EventSummary};
use evdev::{FFEffect, FFEffectCode, FFEffectData, FFEffectKind, FFReplay, FFTrigger};
use mapping::{AxisRange, Controls, Mapping};
use std::collections::{HashMap, HashSet};
use std::os::unix::fs::MetadataExt;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::{fs, io, thread, time::Duration};

const SCAN_INTERVAL: Duration = Duration::from_millis(500);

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
    let own_mappings = std::env::var("SDL_GAMECONTROLLERCONFIG").unwrap_or_default();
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
            if let Some(mapping) = Mapping::of(&controls(&device), &own_mappings) {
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
                let reader = move || read(device, mapping, send);
                _ = thread::Builder::new().name("pad".into()).spawn(reader);
            }
        }
        if stopped.recv_timeout(SCAN_INTERVAL) != Err(RecvTimeoutError::Timeout) {
            return;
        }
    }
}

/// Reports until the pad is unplugged or `send` says that nobody listens.
fn read(mut device: Device, mut mapping: Mapping, send: impl Fn(Report) -> bool) {
    let mut heard = send(Report::Plugged(device.name().unwrap_or("Gamepad").into()));
    while heard {
        let mut reports = Vec::new();
        match device.fetch_events() {
            Ok(events) => {
                for event in events {
                    match event.destructure() {
                        EventSummary::Key(_, code, value) => {
                            reports.extend(mapping.key(code.0, value != 0));
                        }
                        EventSummary::AbsoluteAxis(_, code, value) => {
                            reports.extend(mapping.axis(code.0, value));
                        }
                        _ => {}
                    }
                }
            }
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(_) => break,
        }
        heard = reports.into_iter().all(&send);
    }
    send(Report::Unplugged);
}

fn controls(device: &Device) -> Controls {
    let id = device.input_id();
    let mut axes = Vec::new();
    for (code, info) in device.get_absinfo().into_iter().flatten() {
        axes.push(AxisRange {
            code: code.0,
            least: info.minimum(),
            most: info.maximum(),
            is_filtered: info.fuzz() != 0 || info.flat() != 0 || info.resolution() != 0,
        });
    }
    Controls {
        bus: id.bus_type().0,
        vendor: id.vendor(),
        product: id.product(),
        version: id.version(),
        name: device.name().unwrap_or_default().into(),
        keys: device.supported_keys().into_iter().flatten().map(|key| key.0).collect(),
        axes,
    }
}
