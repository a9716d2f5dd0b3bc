//! Gamepads: up to four, plugged in at any time, each with its buttons, two sticks and a motor.

#[cfg(target_os = "linux")]
#[path = "linux/mod.rs"]
mod driver;
#[cfg(not(target_os = "linux"))]
#[path = "gilrs.rs"]
mod driver;
mod seats;

use cartwheel_core::pad::{PadEvent, Rumble};

use seats::Seats;

/// Every pad on this computer.
pub struct Pads {
    driver: driver::Driver,
    seats: Seats,
}

impl Pads {
    /// Starts watching for pads. Those already plugged in arrive as events, like any other.
    pub fn new() -> Self {
        Self { driver: driver::Driver::start(), seats: Seats::default() }
    }

    /// What has happened since the last call, in order, so that no quick tap is lost. Never waits.
    pub fn poll(&mut self) -> Vec<PadEvent> {
        let reports = self.driver.reports();
        reports.into_iter().flat_map(|(device, report)| self.seats.apply(device, report)).collect()
    }

    /// Whether a pad had this number at the last poll.
    pub fn is_connected(&self, pad: usize) -> bool {
        self.seats.device_of(pad).is_some()
    }

    /// Shakes a pad, if it can be shaken, in place of any shaking before. Never waits.
    pub fn rumble(&mut self, pad: usize, Rumble { strength, frames }: Rumble) {
        if let Some(device) = self.seats.device_of(pad) {
            let milliseconds = u16::try_from(u64::from(frames) * 1000 / 60).unwrap_or(u16::MAX);
            self.driver.rumble(device, (strength * f32::from(u16::MAX)) as u16, milliseconds);
        }
    }
}

impl Default for Pads {
    fn default() -> Self {
        Self::new()
    }
}
