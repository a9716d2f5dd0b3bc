//! Writes the handler of every call that a Rust cart can make, from the description in `sdk/api`.

use std::path::PathBuf;
use std::{env, fs};

#[expect(clippy::disallowed_methods, reason = "a build script runs on the developer's machine")]
fn main() {
    println!("cargo:rerun-if-changed=build.rs");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(out.join("handlers.rs"), cartwheel_api::handlers()).expect("OUT_DIR can be written");
}
