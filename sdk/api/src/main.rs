//! Writes the files that are made from the description.

use std::path::{Path, PathBuf};
use std::{fs, io};

fn main() -> io::Result<()> {
    for (path, text) in cartwheel_api::kept_files() {
        // A file that is written again would be compiled again.
        if fs::read_to_string(in_repository(path)).ok().as_ref() != Some(&text) {
            fs::write(in_repository(path), text)?;
            println!("wrote {path}");
        }
    }
    Ok(())
}

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

#[test]
fn the_kept_files_are_up_to_date() {
    for (path, text) in cartwheel_api::kept_files() {
        let kept = fs::read_to_string(in_repository(path)).unwrap().replace('\r', "");
        assert!(kept == text, "{path} is out of date; run `cargo run -p cartwheel-api`");
    }
}
