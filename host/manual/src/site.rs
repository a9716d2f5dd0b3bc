//! The files of a site's `manual` folder.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use pulldown_cmark::{Event, HeadingLevel, Tag, TagEnd};
use serde_json::json;

use crate::examples::examples;
use crate::html::{Addresses, article, escaped, way_up};
use crate::page::{Page, pages};

const FRAME: &str = include_str!("../../web/manual/page.html");
const ASSETS: [(&str, &str); 3] = [
    ("manual.css", include_str!("../../web/manual/manual.css")),
    ("code.js", include_str!("../../web/manual/code.js")),
    ("search.js", include_str!("../../web/manual/search.js")),
];

/// Each file's contents, by its path in the folder.
pub fn site(repository: &Path) -> BTreeMap<String, Vec<u8>> {
    let pages = pages(repository);
    let mut files = BTreeMap::new();
    let mut addresses = Addresses::new();
    for page in &pages {
        addresses.insert(page.path.clone(), address_of(&page.path));
        for target in page.targets() {
            let is_picture = target.path.ends_with(".png") || target.path.ends_with(".gif");
            if is_picture && let Ok(bytes) = fs::read(repository.join(&target.path)) {
                files.insert(address_of(&target.path), bytes);
                addresses.insert(target.path.clone(), address_of(&target.path));
            }
        }
    }

    let mut index = Vec::new();
    for page in &pages {
        let address = &addresses[&page.path];
        let sections = page.sections();
        let title = sections.first().map_or("", |section| &section.heading);
        let html = FRAME
            .replace("{{up}}", &way_up(address))
            .replace("{{title}}", &escaped(title))
            .replace("{{contents}}", &side_bar(&pages[0], address, &addresses))
            .replace("{{article}}", &article(page, &examples(repository, page), &addresses));
        files.insert(address.clone(), html.into_bytes());
        for section in &sections {
            index.push(json!({
                "address": format!("{address}#{}", section.anchor),
                "page": title,
                "heading": section.heading,
                "text": section.prose,
            }));
        }
    }
    // It is a script, since a page that is opened from a disk may not fetch a file.
    files.insert("index.js".into(), format!("var SECTIONS = {};\n", json!(index)).into_bytes());
    for (name, text) in ASSETS {
        files.insert(name.into(), text.into());
    }
    files
}

fn address_of(path: &str) -> String {
    let address = match path.strip_prefix("docs/") {
        Some(inside) => inside.to_owned(),
        None => format!("project/{path}"),
    };
    address.replace("README.md", "index.md").replace(".md", ".html")
}

/// The headings and links of the contents page, for the page at `address`.
fn side_bar(contents: &Page, address: &str, addresses: &Addresses) -> String {
    let mut bar = String::new();
    let mut closing_tag = None;
    // The links before the first heading are part of the introduction.
    let mut has_begun = false;
    for event in contents.parse() {
        match event {
            Event::Start(Tag::Heading { level: HeadingLevel::H2, .. }) => {
                bar += "<h2>";
                closing_tag = Some("</h2>");
                has_begun = true;
            }
            Event::Start(Tag::Link { dest_url, .. }) if has_begun => {
                let target = contents.resolve(&dest_url);
                let Some(to) = target.and_then(|target| addresses.get(&target.path)) else {
                    continue;
                };
                // `api.html` and `workshop/index.html` also stand for the pages in their folders.
                let folder = to.replace("/index.html", "/").replace(".html", "/");
                let is_current = address == to || address.starts_with(&folder);
                let mark = if is_current { r#" aria-current="page""# } else { "" };
                bar += &format!(r#"<a href="{}{to}"{mark}>"#, way_up(address));
                closing_tag = Some("</a>");
            }
            Event::Text(text) if closing_tag.is_some() => bar += &escaped(&text),
            Event::End(TagEnd::Heading(_) | TagEnd::Link) => {
                bar += closing_tag.take().unwrap_or_default();
            }
            _ => {}
        }
    }
    bar
}
