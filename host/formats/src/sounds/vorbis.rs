//! Reads Ogg Vorbis files: `ogg` finds the packets, and `lewton` decodes each.
//!
//! `symphonia` is not used because it refuses more than eight channels, and leaves the padding at
//! the end of a file from VLC.

use std::fmt::Display;
use std::io::Cursor;

use lewton::audio::{PreviousWindowRight, read_audio_packet};
use lewton::header::{read_header_ident, read_header_setup};
use ogg::{OggReadError, Packet, PacketReader};

use super::decoded::{CUT_SHORT, Decoded};

type Reader<'a> = PacketReader<Cursor<&'a [u8]>>;

/// Whether one of the streams that an Ogg file begins with is Vorbis.
pub fn is_vorbis(file: &[u8]) -> bool {
    file.starts_with(b"OggS") && file.windows(7).take(4096).any(|start| start == b"\x01vorbis")
}

pub fn decode(file: &[u8]) -> Result<Decoded, String> {
    let mut reader = PacketReader::new(Cursor::new(file));
    let first = first_vorbis_packet(&mut reader)?;
    let stream = first.stream_serial();
    let ident = read_header_ident(&first.data).map_err(damaged)?;
    let _tags = next_in_stream(&mut reader, stream)?;
    let setup = next_in_stream(&mut reader, stream)?;
    let block_sizes = (ident.blocksize_0, ident.blocksize_1);
    let setup =
        read_header_setup(&setup.data, ident.audio_channels, block_sizes).map_err(damaged)?;

    let mut decoded = Decoded::new(ident.audio_sample_rate, ident.audio_channels.into())?;
    let mut window = PreviousWindowRight::new();
    // Each page is stamped with the position at which its sound ends.
    let mut end = 0;
    loop {
        let packet = next_in_stream(&mut reader, stream)?;
        // VLC ends the stream with a packet that holds nothing.
        if !packet.data.is_empty() {
            let channels =
                read_audio_packet(&ident, &setup, &packet.data, &mut window).map_err(damaged)?;
            let length = channels.first().map_or(0, Vec::len);
            decoded.reserve(length)?;
            for index in 0..length {
                decoded.push(channels.iter().map(|channel| channel[index]));
            }
            end = packet.absgp_page();
        }
        if packet.last_in_stream() {
            break;
        }
    }
    // The last packet is padded, which would put a gap in a loop.
    for channel in &mut decoded.channels {
        channel.truncate(usize::try_from(end).unwrap_or(usize::MAX));
    }

    // Anything but another page, such as a tag, may follow.
    let rest = file.get(reader.into_inner().position() as usize..).unwrap_or_default();
    if rest.starts_with(b"OggS") {
        return Err("holds several streams; save it as one".into());
    }
    Ok(decoded)
}

/// A file begins with the first packet of each of its streams, and some are not sound.
fn first_vorbis_packet(reader: &mut Reader) -> Result<Packet, String> {
    loop {
        let packet = next_packet(reader)?;
        if !packet.first_in_stream() {
            return Err("is Ogg but not Vorbis".into());
        }
        if packet.data.starts_with(b"\x01vorbis") {
            return Ok(packet);
        }
    }
}

fn next_in_stream(reader: &mut Reader, stream: u32) -> Result<Packet, String> {
    loop {
        let packet = next_packet(reader)?;
        if packet.stream_serial() == stream {
            return Ok(packet);
        }
    }
}

fn next_packet(reader: &mut Reader) -> Result<Packet, String> {
    match reader.read_packet() {
        Ok(Some(packet)) => Ok(packet),
        Ok(None) | Err(OggReadError::ReadError(_)) => Err(CUT_SHORT.into()),
        Err(error) => Err(damaged(error)),
    }
}

fn damaged(error: impl Display) -> String {
    format!("is damaged: {error}")
}
