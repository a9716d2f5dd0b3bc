//! Lists the files that `src/embedded.rs` puts into the program, writes the manual as web pages, and
//! finds the web player.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

const REPOSITORY: &str = "../..";

/// The folders that `cartwheel new` copies from, by the names of their constants.
const FOLDERS: [(&str, &str); 5] = [
    ("LUA_TEMPLATE", "sdk/templates/lua"),
    ("EDITOR_SETTINGS", "sdk/templates/editor"),
    ("STUBS", "sdk/stubs"),
    ("SDK_MODULES", "sdk/lua"),
    ("SAMPLE_CART", "docs/sample"),
];

fn main() {
    // The browser tests use a player that has just been built, in place of the committed one.
    println!("cargo:rerun-if-env-changed=CARTWHEEL_WEB_PLAYER");
    let player = env::var("CARTWHEEL_WEB_PLAYER").unwrap_or("../web/player".into());
    let player = std::path::absolute(player).expect("the build has a current folder");
    println!("cargo:rustc-env=WEB_PLAYER={}", player.display());

    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let mut code = String::from("pub const CARTS: &[(&str, Folder)] = &[\n");
    for cart in entries(&watched("carts")) {
        if cart.join("cart.toml").is_file() {
            writeln!(code, "({:?}, &[{}]),", name(&cart), listed(&cart, "", false)).unwrap();
        }
    }
    code += "];\n";
    for (constant, folder) in FOLDERS {
        let files = listed(&watched(folder), "", constant == "EDITOR_SETTINGS");
        writeln!(code, "pub const {constant}: Folder = &[{files}];").unwrap();
    }
    let manual = out.join("manual");
    write_manual(&manual);
    writeln!(code, "pub const MANUAL: Folder = &[{}];", listed(&manual, "", false)).unwrap();
    fs::write(out.join("embedded.rs"), code).expect("OUT_DIR can be written");
}

/// A path in the repository. A change there makes cargo run this script again.
fn watched(path: &str) -> PathBuf {
    println!("cargo:rerun-if-changed={REPOSITORY}/{path}");
    Path::new(REPOSITORY).join(path)
}

fn write_manual(folder: &Path) {
    watched("docs");
    for page in cartwheel_manual::pages(Path::new(REPOSITORY)) {
        watched(&page.path);
    }
    _ = fs::remove_dir_all(folder);
    for (path, bytes) in cartwheel_manual::site(Path::new(REPOSITORY)) {
        let path = folder.join(path);
        fs::create_dir_all(path.parent().unwrap()).expect("OUT_DIR can be written");
        fs::write(path, bytes).expect("OUT_DIR can be written");
    }
}

/// The code of a `Folder`'s items.
fn listed(folder: &Path, prefix: &str, with_hidden: bool) -> String {
    let mut code = String::new();
    for path in entries(folder) {
        let inside = format!("{prefix}{}", name(&path));
        if name(&path) == "target" || (name(&path).starts_with('.') && !with_hidden) {
            continue;
        }
        if path.is_dir() {
            code += &listed(&path, &format!("{inside}/"), with_hidden);
        } else {
            let whole = std::path::absolute(&path).expect("the build has a current folder");
            writeln!(code, "({inside:?}, include_bytes!({whole:?})),").unwrap();
        }
    }
    code
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).expect("the repository can be read").flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
