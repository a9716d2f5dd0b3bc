//! Reads the XML of a map, tileset or template into elements.

use std::rc::Rc;

use cartwheel_core::Fault;
use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::budget::Budget;
use super::element::{DEPTH_LIMIT, Element, Span};

/// The root element of the file at `path`, which holds `text`.
pub fn parse(path: &str, text: &str, budget: &mut Budget) -> Result<Element, Fault> {
    let file: Rc<str> = path.into();
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;

    // The elements that have started and not yet ended, outermost first.
    let mut open: Vec<Element> = Vec::new();
    let mut line = 1;
    loop {
        let start = reader.buffer_position() as usize;
        let damaged = |error| Fault::at(path, line, format!("the XML is damaged: {error}"));
        let event = reader.read_event().map_err(damaged)?;
        let end = reader.buffer_position() as usize;
        match event {
            Event::Start(tag) => {
                let mut element = start_element(&tag, &file, line)?;
                element.span = Span { whole: start..end, content: end..end };
                if open.len() == DEPTH_LIMIT {
                    return Err(element.too_deep());
                }
                open.push(element);
            }
            Event::End(_) => {
                let mut element = open.pop().expect("the reader refuses an end tag with no start");
                element.span.content.end = start;
                element.span.whole.end = end;
                match open.last_mut() {
                    Some(parent) => add_child(parent, element, budget)?,
                    None => return Ok(element),
                }
            }
            Event::Text(text) => add_text(&mut open, &text),
            Event::CData(text) => add_text(&mut open, &text),
            Event::GeneralRef(name) => {
                let entity = format!("&{};", &*name);
                add_text(&mut open, &unescape(&entity).map_err(|error| damaged(error.into()))?);
            }
            Event::Eof => {
                let cause = match open.last() {
                    Some(element) => format!("the file ends inside <{}>", element.name),
                    None => "it is not a Tiled file".to_owned(),
                };
                return Err(Fault::at(path, line, cause));
            }
            _ => {}
        }
        let read = &text.as_bytes()[start..end];
        line += read.iter().filter(|&&byte| byte == b'\n').count() as u32;
    }
}

fn start_element(tag: &BytesStart, file: &Rc<str>, line: u32) -> Result<Element, Fault> {
    let mut element = Element::new(file, line, tag.local_name().into_inner());
    let damaged =
        |error: quick_xml::Error| Fault::at(&**file, line, format!("the XML is damaged: {error}"));
    for attribute in tag.attributes() {
        let attribute = attribute.map_err(|error| damaged(error.into()))?;
        let value = unescape(&attribute.value).map_err(|error| damaged(error.into()))?;
        element.add_attribute(attribute.key.0, value)?;
    }
    Ok(element)
}

fn add_child(parent: &mut Element, child: Element, budget: &mut Budget) -> Result<(), Fault> {
    // The oldest encoding has an element for each cell, and there can be millions. They are kept as
    // the far smaller CSV text that says the same.
    if child.name == "tile" && matches!(parent.name.as_str(), "data" | "chunk") {
        let cell: u32 = child.number("gid")?.unwrap_or(0);
        parent.text.push_str(&cell.to_string());
        parent.text.push(',');
        return Ok(());
    }
    parent.add_child(child, budget)
}

fn add_text(open: &mut [Element], text: &str) {
    if let Some(element) = open.last_mut() {
        element.text.push_str(text);
    }
}
