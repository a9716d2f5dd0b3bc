//! `audio`: effects, tones and music.

use cartwheel_core::Machine;
use cartwheel_sdk::{PlayOptions, ToneOptions};

use crate::args::Arg;
use crate::vm::{Binding, Call, Result};

pub const BINDINGS: &[Binding] = &[
    Binding::new("audio.play", play),
    Binding::new("audio.tone", tone),
    Binding::new("audio.stop", |call, machine| {
        Ok(machine.audio.stop(&machine.edition.sounds, call.arg(1, "name").optional(Arg::str)?)?)
    }),
    Binding::new("audio.music", |call, machine| {
        Ok(machine.audio.music(&machine.edition.sounds, call.arg(1, "name").optional(Arg::str)?)?)
    }),
];

fn play(call: &Call, machine: &mut Machine) -> Result {
    let name = call.arg(1, "name").str()?;
    let [pitch, volume, looping] = call.arg(2, "options").options(["pitch", "volume", "loop"])?;
    let usual = PlayOptions::default();
    let options = PlayOptions {
        pitch: pitch.optional(Arg::number)?.unwrap_or(usual.pitch),
        volume: volume.optional(Arg::number)?.unwrap_or(usual.volume),
        looping: looping.flag()?,
    };
    Ok(machine.audio.play(&machine.edition.sounds, name, options)?)
}

fn tone(call: &Call, machine: &mut Machine) -> Result {
    let hz = call.arg(1, "hz").number()?;
    let frames = call.arg(2, "frames");
    let frames = u32::try_from(frames.floor()?.min(i32::MAX.into()))
        .map_err(|_| frames.must_be("0 or more"))?;
    let [wave, volume] = call.arg(3, "options").options(["wave", "volume"])?;
    let usual = ToneOptions::default();
    let options = ToneOptions {
        wave: wave.optional(Arg::str)?.map_or(Ok(usual.wave), str::parse)?,
        volume: volume.optional(Arg::number)?.unwrap_or(usual.volume),
    };
    Ok(machine.audio.tone(hz, frames, options)?)
}
