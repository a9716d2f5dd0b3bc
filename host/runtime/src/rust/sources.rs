//! Which of a Rust cart's files a build is made from.

use std::collections::BTreeSet;

use cartwheel_core::Files;
use cartwheel_formats::paths::CARGO_MANIFEST;

/// Whether a file is for cargo's other targets, which the console never builds.
pub fn is_for_other_target(path: &str) -> bool {
    ["tests/", "examples/", "benches/"].iter().any(|folder| path.starts_with(folder))
}

/// The files that a build is made from: the manifest, Rust source, and whatever that includes.
pub fn sources(files: &Files) -> Files {
    let is_code = |path: &str| {
        path.ends_with(CARGO_MANIFEST) || path.ends_with(".rs") && !is_for_other_target(path)
    };
    let mut included = BTreeSet::new();
    for (path, bytes) in files.iter().filter(|(path, _)| is_code(path)) {
        let text = String::from_utf8_lossy(bytes);
        // A build script may read any file that it names.
        let mut statements = Vec::from_iter(path.ends_with("build.rs").then_some(&*text));
        for call in ["include!(", "include_str!(", "include_bytes!("] {
            statements.extend(text.split(call).skip(1).filter_map(|rest| rest.split(';').next()));
        }
        let strings =
            statements.into_iter().flat_map(|statement| statement.split('"').skip(1).step_by(2));
        included.extend(strings.filter_map(|path| path.rsplit('/').next()).map(str::to_owned));
    }
    files.only(|path| {
        is_code(path) || path.rsplit('/').next().is_some_and(|name| included.contains(name))
    })
}

/// A hash of the files that a build is made from. It is the same on every system.
pub fn source_hash(files: &Files) -> u64 {
    let mut hasher = xxhash_rust::xxh3::Xxh3::new();
    for (path, bytes) in sources(files).iter() {
        hasher.update(path.as_bytes());
        hasher.update(&(bytes.len() as u64).to_le_bytes());
        hasher.update(bytes);
    }
    hasher.digest()
}

/// The cart's own name for a source file, which the compiler names from its workspace's root.
pub fn within_cart(files: &Files, path: &str) -> Option<String> {
    let path = path.replace('\\', "/");
    // The SDK and other crates have files of the same names as a cart's.
    let is_absolute = path.starts_with('/') || path.contains(":/");
    if is_absolute || path.starts_with("../") || path.contains("sdk/src/") {
        return None;
    }
    let names =
        |file: &&str| path.strip_suffix(*file).is_some_and(|up| up.is_empty() || up.ends_with('/'));
    files.paths().filter(names).max_by_key(|file| file.len()).map(str::to_owned)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_code_and_what_it_includes_are_sources() {
        let main = b"const BOOK: &[u8] = include_bytes!(\"../data/book.bin\"); // \"hero.png\"";
        let others = ["Cargo.toml", "Cargo.lock", "data/book.bin", "hero.png", "examples/solve.rs"];
        let files =
            Files::from_iter(others.map(|path| (path, &b""[..]))).with("src/main.rs", &main[..]);
        assert_eq!(
            Vec::from_iter(sources(&files).paths()),
            ["Cargo.toml", "data/book.bin", "src/main.rs"]
        );
    }
}
