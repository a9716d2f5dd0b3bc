//! A page of Markdown, and what is in it.

use std::fs;
use std::path::Path;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

/// The manual's first page, which links to the others.
pub const CONTENTS: &str = "docs/README.md";

pub struct Page {
    /// Its path in the repository.
    pub path: String,
    pub text: String,
}

/// A heading, and what follows it up to the next heading of any level.
#[derive(Default)]
pub struct Section {
    pub heading: String,
    /// What a link names it by, after the `#`.
    pub anchor: String,
    /// Its words, without code blocks.
    pub prose: String,
    pub blocks: Vec<CodeBlock>,
}

#[derive(Default)]
pub struct CodeBlock {
    /// The line of its opening fence, from 1.
    pub line: usize,
    pub language: String,
    /// The file that the fence names after the language.
    pub file: Option<String>,
    pub text: String,
}

/// Where a link or a picture leads, within the repository.
pub struct Target {
    pub path: String,
    pub anchor: Option<String>,
}

/// The contents page, and every page that links lead to from there.
pub fn pages(repository: &Path) -> Vec<Page> {
    let mut pages = Vec::from_iter(Page::read(repository, CONTENTS));
    let mut next = 0;
    while let Some(page) = pages.get(next) {
        for Target { path, .. } in page.targets() {
            if path.ends_with(".md") && pages.iter().all(|known| known.path != path) {
                pages.extend(Page::read(repository, &path));
            }
        }
        next += 1;
    }
    pages
}

impl Page {
    pub fn read(repository: &Path, path: &str) -> Option<Self> {
        let text = fs::read_to_string(repository.join(path)).ok()?.replace('\r', "");
        Some(Self { path: path.to_owned(), text })
    }

    pub(crate) fn parse(&self) -> Parser<'_> {
        Parser::new_ext(&self.text, Options::ENABLE_TABLES)
    }

    pub(crate) fn line_at(&self, offset: usize) -> usize {
        self.text[..offset].matches('\n').count() + 1
    }

    /// The targets of its links and pictures, apart from those on other sites.
    pub fn targets(&self) -> Vec<Target> {
        let mut targets = Vec::new();
        for event in self.parse() {
            if let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event {
                targets.extend(self.resolve(&dest_url));
            }
        }
        targets
    }

    /// Where an address on this page leads, unless that is another site.
    pub(crate) fn resolve(&self, address: &str) -> Option<Target> {
        if address.contains("://") {
            return None;
        }
        let (relative, anchor) = match address.split_once('#') {
            Some((relative, anchor)) => (relative, Some(anchor.to_owned())),
            None => (address, None),
        };
        let mut parts: Vec<_> = self.path.split('/').collect();
        if !relative.is_empty() {
            parts.pop();
        }
        for part in relative.split('/') {
            match part {
                "" | "." => {}
                ".." => _ = parts.pop(),
                name => parts.push(name),
            }
        }
        Some(Target { path: parts.join("/"), anchor })
    }

    /// One section for each heading. The first is the page's title.
    pub fn sections(&self) -> Vec<Section> {
        let mut sections: Vec<Section> = Vec::new();
        let mut is_in_heading = false;
        let mut block: Option<CodeBlock> = None;
        for (event, range) in self.parse().into_offset_iter() {
            if let Event::Start(Tag::Heading { .. }) = event {
                sections.push(Section::default());
                is_in_heading = true;
            }
            let Some((section, earlier)) = sections.split_last_mut() else { continue };
            match event {
                Event::End(TagEnd::Heading(_)) => {
                    section.anchor = anchor(&section.heading, earlier);
                    is_in_heading = false;
                }
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(fence))) => {
                    let mut words = fence.split_whitespace().map(str::to_owned);
                    block = Some(CodeBlock {
                        line: self.line_at(range.start),
                        language: words.next().unwrap_or_default(),
                        file: words.next(),
                        text: String::new(),
                    });
                }
                Event::End(TagEnd::CodeBlock) => section.blocks.extend(block.take()),
                Event::Text(text) | Event::Code(text) => match &mut block {
                    Some(block) => block.text += &text,
                    None if is_in_heading => section.heading += &text,
                    None => section.prose += &text,
                },
                Event::SoftBreak
                | Event::End(TagEnd::Paragraph | TagEnd::Item | TagEnd::TableCell) => {
                    section.prose.push(' ');
                }
                _ => {}
            }
        }
        sections
    }
}

/// The anchor that GitHub gives a heading, so that a link works both there and on the site.
fn anchor(heading: &str, earlier: &[Section]) -> String {
    let mut stem = heading.to_lowercase().replace(' ', "-");
    stem.retain(|letter| letter.is_alphanumeric() || "-_".contains(letter));
    let mut anchor = stem.clone();
    let mut repeats = 0;
    while earlier.iter().any(|section| section.anchor == anchor) {
        repeats += 1;
        anchor = format!("{stem}-{repeats}");
    }
    anchor
}

#[cfg(test)]
mod tests {
    use super::*;

    fn page(text: &str) -> Page {
        Page { path: "docs/api/maps.md".into(), text: text.into() }
    }

    #[test]
    fn anchors_are_those_of_github() {
        let sections =
            page("# `map:get(x)`\n## Save data, in LÖVE\n## Limits\n## Limits").sections();
        let anchors: Vec<_> = sections.iter().map(|section| &section.anchor).collect();
        assert_eq!(anchors, ["mapgetx", "save-data-in-löve", "limits", "limits-1"]);
    }

    #[test]
    fn links_lead_from_the_folder_of_the_page() {
        let text =
            "[a](../art.md#text) [b](#limits) ![](../../a.png) [c](https://example.org/a.md)";
        let targets = page(text).targets();
        let found: Vec<_> = targets.iter().map(|to| (&*to.path, to.anchor.as_deref())).collect();
        let wanted =
            [("docs/art.md", Some("text")), ("docs/api/maps.md", Some("limits")), ("a.png", None)];
        assert_eq!(found, wanted);
    }
}
