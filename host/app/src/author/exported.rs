//! An exported program: the console itself, then a pack, then a footer.
//!
//! The footer is the pack's length (8 bytes, little-endian) and then [`MARK`]. Only the console at
//! the front of the file ever reads it, so it needs no version beyond the pack's own.

use std::fs::File;
use std::io;
use std::io::{Cursor, Read, Seek, SeekFrom};
use std::path::Path;

use cartwheel_core::Fault;
use cartwheel_core::text::cause;
use cartwheel_formats::pack;
use cartwheel_native::overwrite::PROGRAM_MARK as MARK;
use cartwheel_runtime::cart::{Location, Source};
use cartwheel_runtime::catalog::Catalog;

use crate::shipped;

const FOOTER: u64 = 8 + MARK.len() as u64;

/// A program that plays this pack.
pub(super) fn join(mut console: Vec<u8>, pack: &[u8]) -> Vec<u8> {
    console.extend(pack);
    console.extend((pack.len() as u64).to_le_bytes());
    console.extend(MARK);
    console
}

/// The cart that this program was exported with, if it was.
pub fn exported_cart() -> Option<Result<Source, Fault>> {
    let program = std::env::current_exe().ok()?;
    let mut file = File::open(&program).ok()?;
    let length = pack_length(&mut file).ok()??;
    let files = read_pack(&mut file, length)
        .map_err(|error| format!("the pack is damaged: {}", cause(&error)))
        .and_then(|bytes| pack::read(Cursor::new(bytes)));
    let name = Path::file_stem(&program).unwrap_or_default().to_string_lossy();
    Some(match files {
        Ok(files) => {
            let platform = cartwheel_native::platform();
            let source =
                Source::new(&platform, name.into(), Location::Program(program.clone(), files));
            // The built-in carts' data is not this program's, whatever its id.
            Ok(Catalog::new(platform, shipped::carts(), Vec::new()).adopt(source))
        }
        Err(why) => Err(Fault::in_file(program.display().to_string(), why)),
    })
}

fn pack_length(file: &mut File) -> io::Result<Option<u64>> {
    let mut length = [0; 8];
    let mut mark = [0; MARK.len()];
    file.seek(SeekFrom::End(-(FOOTER as i64)))?;
    file.read_exact(&mut length)?;
    file.read_exact(&mut mark)?;
    Ok((mark == *MARK).then_some(u64::from_le_bytes(length)))
}

fn read_pack(file: &mut File, length: u64) -> io::Result<Vec<u8>> {
    let start = (file.metadata()?.len() - FOOTER).checked_sub(length);
    file.seek(SeekFrom::Start(start.ok_or(io::ErrorKind::UnexpectedEof)?))?;
    let mut bytes = Vec::new();
    file.take(length).read_to_end(&mut bytes)?;
    Ok(bytes)
}
