//! Gathers what the console carries from other crates' source: their licences, which every exported
//! game must pass on, and for Linux the database of pads.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo:rerun-if-changed=../../Cargo.lock");
    println!("cargo:rerun-if-env-changed={}", cartwheel_licences::RUNTIME_VARIABLE);
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let target = env::var("TARGET").expect("cargo sets TARGET");
    let licences = cartwheel_licences::of_console(&target, &["--package", "cartwheel"])?;
    fs::write(out.join("licences.txt"), licences)?;

    if target.contains("linux") {
        let database = cartwheel_licences::pad_database()?.join("gamecontrollerdb.txt");
        let database = fs::read_to_string(database)?;
        let lines: Vec<_> =
            database.lines().filter(|line| line.contains("platform:Linux")).collect();
        fs::write(out.join("gamecontrollerdb.txt"), lines.join("\n"))?;
    }
    Ok(())
}
