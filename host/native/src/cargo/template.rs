//! The files of a new Rust cart.

use cartwheel_core::Files;

use super::package::with_sdk;

macro_rules! template {
    ($path:literal) => {
        include_str!(concat!("../../../../sdk/templates/rust/", $path))
    };
}

const FILES: [(&str, &str); 7] = [
    // Under another name, so that cargo does not take the template for a package of ours.
    ("Cargo.toml", template!("Cargo.toml.in")),
    ("README.md", template!("README.md")),
    ("cart.toml", template!("cart.toml")),
    ("rules.toml", template!("rules.toml")),
    ("sounds.toml", template!("sounds.toml")),
    ("src/main.rs", template!("src/main.rs")),
    ("tests/game.lua", template!("tests/game.lua")),
];

/// What `cartwheel new DIR --rust` writes.
pub fn template(id: &str, title: &str) -> Files {
    let quoted = |text: &str| toml::Value::from(text).to_string();
    let fill = |text: &str| {
        text.replace("\"{{id}}\"", &quoted(id))
            .replace("{{package}}", &package_name(title))
            .replace("\"{{title}}\"", &quoted(title))
            .replace("{{title}}", title)
    };
    with_sdk(&FILES.iter().map(|(path, text)| (*path, fill(text).into_bytes())).collect())
}

/// A name that cargo takes. The prefix keeps it from starting with a digit, and from being a
/// keyword, a dependency or one of cargo's own folders.
fn package_name(title: &str) -> String {
    let words = title.split(|letter: char| !letter.is_ascii_alphanumeric());
    let words: Vec<_> = ["cart"].into_iter().chain(words.filter(|word| !word.is_empty())).collect();
    words.join("-").to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_title_gives_valid_manifests() {
        for (title, package) in [("贪吃蛇 é", "cart"), ("2048 \"Deluxe\"\\", "cart-2048-deluxe")]
        {
            let files = template("id", title);
            let read = |path| toml::from_slice::<toml::Table>(files.read(path).unwrap()).unwrap();
            assert_eq!(read("cart.toml")["title"].as_str(), Some(title));
            assert_eq!(read("Cargo.toml")["package"]["name"].as_str(), Some(package));
        }
    }
}
