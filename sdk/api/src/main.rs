//! Writes the files that are made from the description.

use std::{fs, io};

use cartwheel_api::{in_repository, kept_files, left_over_pages};

fn main() -> io::Result<()> {
    for (path, text) in kept_files() {
        let file = in_repository(&path);
        // A file that is written again would be compiled again.
        if fs::read_to_string(&file).ok().as_ref() != Some(&text) {
            fs::create_dir_all(file.parent().expect("every file is in a folder"))?;
            fs::write(file, text)?;
            println!("wrote {path}");
        }
    }
    for path in left_over_pages() {
        fs::remove_file(in_repository(&path))?;
        println!("removed {path}");
    }
    Ok(())
}
