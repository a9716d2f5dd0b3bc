//! Which of a Rust cart's files a build is made from.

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
    let code = files.iter().filter(|(path, _)| is_code(path));
    let code: Vec<_> = code.map(|(_, bytes)| String::from_utf8_lossy(bytes)).collect();
    let includes = code.iter().flat_map(|text| {
        let calls = ["include!(", "include_str!(", "include_bytes!("];
        calls.into_iter().flat_map(|call| text.split(call).skip(1))
    });
    let included: Vec<_> = includes
        .filter_map(|rest| rest.split_once(';').map_or(rest, |(call, _)| call).rsplit('"').nth(1))
        .filter_map(|path| path.rsplit('/').next())
        .collect();
    files.only(|path| {
        is_code(path) || path.rsplit('/').next().is_some_and(|name| included.contains(&name))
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
    // The SDK and crates from a registry have files of the same names as a cart's.
    if path.contains("sdk/src/") || path.contains("/registry/src/") || path.starts_with("/rustc/") {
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
