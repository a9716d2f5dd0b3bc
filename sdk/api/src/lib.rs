//! Reads the description of the API, and writes the code and text that follow from it.

pub mod description;
mod host;
mod manual;
mod module;
mod module_pages;
mod sdk;
mod stubs;
#[cfg(test)]
mod tests;
mod text;

use std::fs;
use std::path::{Path, PathBuf};

pub use host::{handlers, lua_bindings};

/// The folders that hold nothing but kept files.
const KEPT_FOLDERS: [&str; 2] = ["docs/api", "docs/modules"];

/// The files that are made from the description and kept in the repository, by path.
pub fn kept_files() -> Vec<(String, String)> {
    let sections = lua_sections();
    let modules = modules();
    let mut files = vec![
        ("docs/api.md".to_owned(), manual::index(&sections)),
        ("docs/modules.md".to_owned(), module_pages::index(&modules)),
        ("sdk/stubs/cart.lua".to_owned(), stubs::stubs(&description::cart())),
        ("sdk/stubs/script.lua".to_owned(), stubs::stubs(&description::script())),
        ("sdk/src/calls/call.rs".to_owned(), sdk::messages()),
        ("sdk/src/console/described.rs".to_owned(), sdk::methods()),
    ];
    for section in &sections {
        files.push((format!("docs/api/{}", manual::page_name(section)), manual::page(section)));
    }
    for module in &modules {
        files.push((format!("docs/modules/{}.md", module.name), module_pages::page(module)));
    }
    files
}

/// The paths of the pages whose section or module no longer exists.
pub fn left_over_pages() -> Vec<String> {
    let kept = kept_files();
    let mut pages = Vec::new();
    for folder in KEPT_FOLDERS {
        for name in file_names(folder, ".md") {
            let page = format!("{folder}/{name}");
            if !kept.iter().any(|(path, _)| *path == page) {
                pages.push(page);
            }
        }
    }
    pages
}

/// Where a path from the top of the repository is.
pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

fn lua_sections() -> Vec<description::Section> {
    description::cart().into_iter().chain(description::script()).collect()
}

fn modules() -> Vec<module::Module> {
    const FOLDER: &str = "sdk/lua/cartwheel";
    let mut modules = Vec::new();
    for name in file_names(FOLDER, ".lua") {
        let source = fs::read_to_string(in_repository(FOLDER).join(&name)).expect(&name);
        modules.push(module::read(name.trim_end_matches(".lua"), &source));
    }
    modules
}

/// The names in one of the repository's folders that have this ending, in order.
fn file_names(folder: &str, ending: &str) -> Vec<String> {
    let mut names = Vec::new();
    for entry in fs::read_dir(in_repository(folder)).expect(folder) {
        let name = entry.expect(folder).file_name().to_string_lossy().into_owned();
        if name.ends_with(ending) {
            names.push(name);
        }
    }
    names.sort();
    names
}
