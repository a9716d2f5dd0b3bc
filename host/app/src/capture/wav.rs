//! Writes the console's sound to a WAV file as it is made.

use cartwheel_core::audio::SAMPLE_RATE;
use std::io::{self, BufWriter};
use std::{fs::File, path::Path};

/// A WAV file counts its bytes in 32 bits, which is a little over 6 hours.
const MAX_SAMPLES: usize = 6 * 3600 * SAMPLE_RATE as usize;

/// A 16-bit stereo WAV file at the console's sample rate.
pub struct WavWriter {
    file: hound::WavWriter<BufWriter<File>>,
}

impl WavWriter {
    /// Creates or replaces the file.
    pub fn create(path: impl AsRef<Path>) -> io::Result<Self> {
        let spec = hound::WavSpec {
            channels: 2,
            sample_rate: SAMPLE_RATE,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        Ok(Self { file: hound::WavWriter::create(path, spec).map_err(io_error)? })
    }

    /// Appends samples.
    pub fn write(&mut self, samples: &[[i16; 2]]) -> io::Result<()> {
        if self.file.duration() as usize + samples.len() > MAX_SAMPLES {
            let message = "a WAV file holds at most 6 hours";
            return Err(io::Error::new(io::ErrorKind::InvalidInput, message));
        }
        for &sample in samples.as_flattened() {
            self.file.write_sample(sample).map_err(io_error)?;
        }
        Ok(())
    }

    /// Completes the file. Dropping the writer does so too, but cannot report an error.
    pub fn finish(self) -> io::Result<()> {
        self.file.finalize().map_err(io_error)
    }
}

fn io_error(error: hound::Error) -> io::Error {
    match error {
        hound::Error::IoError(error) => error,
        other => io::Error::other(other),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_file_is_a_plain_pcm_header_and_the_samples() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("sound.wav");
        let mut wav = WavWriter::create(&path).unwrap();
        wav.write(&[[1, -2]]).unwrap();
        wav.write(&[[0x1234, 0]]).unwrap();
        wav.finish().unwrap();
        let expected = b"RIFF\x2c\0\0\0WAVEfmt \x10\0\0\0\x01\0\x02\0\x44\xac\0\0\x10\xb1\x02\0\
                         \x04\0\x10\0data\x08\0\0\0\x01\0\xfe\xff\x34\x12\0\0";
        assert_eq!(std::fs::read(path).unwrap(), expected);
    }
}
