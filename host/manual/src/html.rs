//! Turns one page's Markdown into HTML.

use std::collections::BTreeMap;

use pulldown_cmark::{CodeBlockKind, Event, Tag, TagEnd, html};

use crate::examples::Example;
use crate::page::Page;

/// The address of each file of the repository that the site has, from the manual's folder.
pub type Addresses = BTreeMap<String, String>;

/// The way from a page up to the manual's folder.
pub fn way_up(address: &str) -> String {
    "../".repeat(address.matches('/').count())
}

pub fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    html::push_html(&mut escaped, [Event::Text(text.into())].into_iter());
    escaped
}

pub fn article(page: &Page, examples: &[Example], addresses: &Addresses) -> String {
    let up = way_up(&addresses[&page.path]);
    let on_site = |address: &str| -> Option<String> {
        let Some(target) = page.resolve(address) else { return Some(address.to_owned()) };
        let anchor = target.anchor.map(|anchor| format!("#{anchor}")).unwrap_or_default();
        Some(format!("{up}{}{anchor}", addresses.get(&target.path)?))
    };
    let mut anchors = page.sections().into_iter().map(|section| section.anchor);
    let mut is_link_dropped = false;
    let mut events = Vec::new();
    for (mut event, range) in page.parse().into_offset_iter() {
        let mut after = None;
        match &mut event {
            Event::Start(Tag::Heading { id, .. }) => *id = anchors.next().map(Into::into),
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                // The site has no source code, so a link to some is left as its words.
                let Some(address) = on_site(dest_url) else {
                    is_link_dropped = true;
                    continue;
                };
                *dest_url = address.into();
            }
            Event::End(TagEnd::Link | TagEnd::Image) if is_link_dropped => {
                is_link_dropped = false;
                continue;
            }
            Event::Start(Tag::CodeBlock(kind)) => {
                events.push(Event::Html("<figure>".into()));
                if let CodeBlockKind::Fenced(fence) = kind
                    && let Some((_, file)) = fence.split_once(' ')
                {
                    let caption = format!("<figcaption>{}</figcaption>", escaped(file));
                    events.push(Event::Html(caption.into()));
                }
            }
            Event::End(TagEnd::CodeBlock) => {
                let line = page.line_at(range.start);
                let example = examples.iter().find(|example| example.line == line);
                let link = example.map(|example| playground_link(example, &up));
                after = Some(Event::Html(format!("{}</figure>", link.unwrap_or_default()).into()));
            }
            _ => {}
        }
        events.push(event);
        events.extend(after);
    }
    let mut article = String::new();
    html::push_html(&mut article, events.into_iter());
    article
}

/// The address holds the example's files. `host/web/playground/examples.ts` reads it.
fn playground_link(example: &Example, up: &str) -> String {
    let query = form_urlencoded::Serializer::new(String::new())
        .append_pair("example", &example.title)
        .append_pair("from", if example.uses_template { "template" } else { "sample" })
        .extend_pairs(&example.files)
        .finish();
    let address = escaped(&format!("{up}../index.html#{query}"));
    format!(r#"<a class="run" href="{address}">Open in the playground</a>"#)
}
