//! The card on Windows and macOS, through cpal.

use super::Feed;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{ErrorKind, OutputCallbackInfo};
use std::{sync::mpsc, time::Duration};

/// Plays until the speaker is dropped or the card fails, calling `opened` once it is ready.
pub fn play(feed: &Feed, opened: &dyn Fn()) -> Result<(), String> {
    let device = cpal::default_host().default_output_device().ok_or("none was found")?;
    let config = device.default_output_config().map_err(|error| error.to_string())?.config();
    let rate = config.sample_rate;
    let channels = usize::from(config.channels);

    let source = feed.clone();
    let mut samples = Vec::new();
    // WASAPI's shared mode and Core Audio both mix in f32.
    let write = move |out: &mut [f32], _: &OutputCallbackInfo| {
        samples.resize(out.len() / channels, [0.0; 2]);
        source.fill(&mut samples, rate);
        for (frame, sides) in out.chunks_mut(channels).zip(&samples) {
            frame.fill(0.0);
            match frame.first_chunk_mut() {
                Some(front) => *front = *sides,
                None => frame[0] = (sides[0] + sides[1]) / 2.0,
            }
        }
    };
    let (failed, failure) = mpsc::channel();
    let report = move |error: cpal::Error| match error.kind() {
        ErrorKind::DeviceChanged | ErrorKind::Xrun | ErrorKind::RealtimeDenied => {}
        _ => _ = failed.send(error.to_string()),
    };
    let stream = device.build_output_stream(config, write, report, None);
    let stream = stream.map_err(|error| error.to_string())?;
    stream.play().map_err(|error| error.to_string())?;
    opened();

    while feed.is_open() {
        match failure.recv_timeout(Duration::from_millis(250)) {
            Ok(cause) => return Err(cause),
            Err(mpsc::RecvTimeoutError::Timeout) => {}
            Err(mpsc::RecvTimeoutError::Disconnected) => return Err("the stream ended".into()),
        }
    }
    Ok(())
}
