//! Reads MP3, FLAC, AIFF and compressed WAV files, with `symphonia`.

use std::io::{Cursor, ErrorKind};
use std::sync::Arc;

use symphonia::core::codecs::audio::well_known::{CODEC_ID_FLAC, CODEC_ID_OPUS};
use symphonia::core::errors::Error;
use symphonia::core::formats::TrackType;
use symphonia::core::formats::probe::Hint;
use symphonia::core::io::MediaSourceStream;

use super::decoded::{CUT_SHORT, Decoded, UNKNOWN_FORMAT};

/// How much of an MP3's stated length may be missing. Editors that cut one seldom correct it exactly.
const MISSING_SAMPLES: u64 = 4 * 1152;

pub fn decode(file: &Arc<[u8]>) -> Result<Decoded, String> {
    let stream = MediaSourceStream::new(Box::new(Cursor::new(file.clone())), Default::default());
    let probe = symphonia::default::get_probe();
    let reader = probe.probe(&Hint::new(), stream, Default::default(), Default::default());
    let mut reader = reader.map_err(|error| match error {
        Error::Unsupported(_) if !file.starts_with(b"RIFF") => UNKNOWN_FORMAT.into(),
        error => explain(error),
    })?;
    let track = reader.default_track(TrackType::Audio).ok_or(UNKNOWN_FORMAT)?.clone();
    let codec =
        track.codec_params.as_ref().and_then(|codec| codec.audio()).ok_or(UNKNOWN_FORMAT)?;
    if codec.codec == CODEC_ID_OPUS {
        return Err("is Opus, which is not supported; export it as Ogg Vorbis".into());
    }
    let codecs = symphonia::default::get_codecs();
    let mut decoder = codecs.make_audio_decoder(codec, &Default::default()).map_err(explain)?;

    let channels = codec.channels.as_ref().map_or(1, |channels| channels.count());
    let mut decoded = Decoded::new(codec.sample_rate.unwrap_or(0), channels)?;
    decoded.check_length(track.num_frames.unwrap_or(0))?;
    let mut samples: Vec<i16> = Vec::new();
    loop {
        let packet = match reader.next_packet() {
            Ok(Some(packet)) if packet.track_id == track.id => packet,
            Ok(Some(_)) => continue,
            // Whether too much is missing shows in the length.
            Ok(None) | Err(Error::IoError(_)) => break,
            Err(error) => return Err(explain(error)),
        };
        let block = match decoder.decode(&packet) {
            Ok(block) => block,
            // The first frames of an MP3 that was cut from a longer one refer to what came before.
            Err(Error::DecodeError(_)) if codec.codec != CODEC_ID_FLAC => continue,
            Err(error) => return Err(explain(error)),
        };
        block.copy_to_vec_interleaved(&mut samples);
        decoded.reserve(block.frames())?;
        for frame in samples.chunks(block.num_planes().max(1)) {
            match (frame, channels) {
                (&[mono], 2) => decoded.push([mono; 2].into_iter()),
                _ => decoded.push(frame.iter().copied()),
            }
        }
    }

    // An MP3 with no header that gives its length has only an estimate.
    let is_mp3 = reader.format_info().short_name.starts_with("mp");
    let is_length_stated = !is_mp3 || track.delay.is_some();
    let length = decoded.channels[0].len() as u64;
    let least = track.num_frames.filter(|_| is_length_stated).unwrap_or(1);
    if length == 0 || length + if is_mp3 { MISSING_SAMPLES } else { 0 } < least {
        return Err(CUT_SHORT.into());
    }
    Ok(decoded)
}

fn explain(error: Error) -> String {
    match error {
        Error::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => CUT_SHORT.into(),
        Error::Unsupported(_) => {
            "has an encoding that is not supported; save it as 16-bit PCM".into()
        }
        Error::ResetRequired => "holds several streams; save it as one".into(),
        error => format!("is damaged: {error}"),
    }
}
