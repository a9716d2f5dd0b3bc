//! Lists the files of every cart in `carts/`, for `src/shipped.rs` to embed, and finds the web
//! player.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() {
    // The browser tests use a player that has just been built, in place of the committed one.
    println!("cargo:rerun-if-env-changed=CARTWHEEL_WEB_PLAYER");
    let player = env::var("CARTWHEEL_WEB_PLAYER").unwrap_or("../web/player".into());
    let player = std::path::absolute(player).expect("the build has a current folder");
    println!("cargo:rustc-env=WEB_PLAYER={}", player.display());

    println!("cargo:rerun-if-changed=../../carts");
    let mut code = String::from("&[\n");
    for cart in entries(Path::new("../../carts")).filter(|cart| cart.join("cart.toml").is_file()) {
        writeln!(code, "({:?}, &[", name(&cart)).unwrap();
        list(&cart, "", &mut code);
        code.push_str("]),\n");
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(out.join("carts.rs"), code + "]").expect("OUT_DIR can be written");
}

fn list(folder: &Path, prefix: &str, code: &mut String) {
    for path in entries(folder) {
        let inside = format!("{prefix}{}", name(&path));
        if path.is_dir() {
            list(&path, &format!("{inside}/"), code);
        } else {
            let whole = std::path::absolute(&path).expect("the build has a current folder");
            writeln!(code, "({inside:?}, include_bytes!({whole:?})),").unwrap();
        }
    }
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = fs::read_dir(folder).expect("the carts can be read").flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    paths.into_iter().filter(|path| !name(path).starts_with('.') && name(path) != "target")
}

fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
