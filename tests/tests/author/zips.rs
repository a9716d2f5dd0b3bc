//! Makes zips as other programs do.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

pub type Writer = ZipWriter<Cursor<Vec<u8>>>;

/// A zip of these entries, after `finish` has added to it. A name that ends in `/` is a folder.
pub fn zip_with(entries: &[(&str, &[u8])], finish: impl FnOnce(&mut Writer)) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default();
    for (name, bytes) in entries {
        if name.ends_with('/') {
            zip.add_directory(*name, options).unwrap();
        } else {
            zip.start_file(*name, options).unwrap();
            zip.write_all(bytes).unwrap();
        }
    }
    finish(&mut zip);
    zip.finish().unwrap().into_inner()
}

/// A zip of these entries.
pub fn zip(entries: &[(&str, &[u8])]) -> Vec<u8> {
    zip_with(entries, |_| {})
}

/// Changes a field of the first entry, given by its offset in the local header, in both headers.
pub fn with_field(mut zip: Vec<u8>, offset: usize, value: &[u8]) -> Vec<u8> {
    let central = zip.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap();
    for start in [offset, central + offset + 2] {
        zip[start..start + value.len()].copy_from_slice(value);
    }
    zip
}
