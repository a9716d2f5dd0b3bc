//! The pads' sticks and motors: where each stick leans, and which pads should be shaking.

use cartwheel_core::pad::{MAX_PADS, Rumble};
use cartwheel_sdk::{PLAYERS, Side, Stick};

/// A motor is started for no longer than this at a time, so that it stops by itself if the console does.
const LONGEST_RUMBLE: u32 = 60;

#[derive(Default)]
pub struct PadState {
    sticks: [[Stick; 2]; MAX_PADS],
    /// The pad that someone who plays alone has in hand, unless they last used the keys.
    pub in_use: Option<usize>,
    /// What is left of each pad's shaking.
    rumbles: [Rumble; MAX_PADS],
    /// What the front end has yet to be told.
    orders: [Option<Rumble>; MAX_PADS],
}

impl PadState {
    pub fn lean(&mut self, pad: usize, side: Side, stick: Stick) {
        if let Some(sticks) = self.sticks.get_mut(pad) {
            sticks[side as usize] = stick;
            if stick != Stick::default() {
                self.in_use = Some(pad);
            }
        }
    }

    /// Each player's sticks. Someone who plays alone may use any pad.
    pub fn sticks(&self, is_for_several: bool) -> [[Stick; 2]; PLAYERS] {
        if is_for_several {
            return self.sticks;
        }
        let mut sticks = [[Stick::default(); 2]; PLAYERS];
        for (side, furthest) in sticks[0].iter_mut().enumerate() {
            let lean = |stick: &Stick| i32::from(stick.0).pow(2) + i32::from(stick.1).pow(2);
            *furthest =
                self.sticks.map(|pad| pad[side]).into_iter().max_by_key(lean).unwrap_or_default();
        }
        sticks
    }

    /// Takes what the cart has just asked for each player. Unless the game `is_running`, all stop.
    pub fn tick(
        &mut self,
        asked: [Option<Rumble>; PLAYERS],
        is_for_several: bool,
        is_running: bool,
    ) {
        for (pad, rumble) in self.rumbles.iter_mut().enumerate() {
            let asked = if is_for_several {
                asked[pad]
            } else {
                asked[0].filter(|_| self.in_use == Some(pad))
            };
            let is_due = match asked.filter(|_| is_running) {
                Some(new) => std::mem::replace(rumble, new).frames > 0 || new.frames > 0,
                None if !is_running => std::mem::take(rumble).frames > 0,
                None => rumble.frames > 0 && rumble.frames.is_multiple_of(LONGEST_RUMBLE / 2),
            };
            if is_due {
                self.orders[pad] =
                    Some(Rumble { frames: rumble.frames.min(LONGEST_RUMBLE), ..*rumble });
            }
            rumble.frames = rumble.frames.saturating_sub(1);
        }
    }

    pub fn take_orders(&mut self) -> [Option<Rumble>; MAX_PADS] {
        std::mem::take(&mut self.orders)
    }
}
