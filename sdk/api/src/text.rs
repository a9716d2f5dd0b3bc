//! Shapes help text for the pages and comments that it goes into.

/// The width of a line, in code and in the manual.
const WIDTH: usize = 100;

/// Paragraphs as wrapped lines, each of which starts with `prefix`.
pub fn wrapped(text: &str, prefix: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for paragraph in text.split("\n\n") {
        if !lines.is_empty() {
            lines.push(prefix.trim_end().to_owned());
        }
        let mut line = String::new();
        for word in paragraph.split_whitespace() {
            let length = prefix.len() + line.chars().count() + word.chars().count();
            if !line.is_empty() && length > WIDTH && !is_list_marker(word) {
                lines.push(format!("{prefix}{}", line.trim_end()));
                line.clear();
            }
            line += word;
            line += " ";
        }
        lines.push(format!("{prefix}{}", line.trim_end()));
    }
    lines.join("\n")
}

/// Whether Markdown would take a line that starts with this word as an item of a list.
fn is_list_marker(word: &str) -> bool {
    let is_number = word.strip_suffix(['.', ')']).is_some_and(|rest| rest.parse::<u32>().is_ok());
    is_number || ["-", "+", "*"].contains(&word)
}

/// Help as comment lines. A link into the manual would lead nowhere there, so only its label stays,
/// and a paragraph's closing "See [a page](...)." is left out.
pub fn comment(help: &str, prefix: &str) -> String {
    let mut paragraphs = Vec::new();
    for paragraph in help.split("\n\n") {
        let mut text = paragraph.replace('\n', " ");
        if let Some(start) = text.find(" See [") {
            text.truncate(start);
        }
        while let Some((before, after)) = text.split_once("](") {
            let (start, label) = before.rsplit_once('[').expect(help);
            let (_, end) = after.split_once(')').expect(help);
            text = format!("{start}{label}{end}");
        }
        paragraphs.push(text);
    }
    wrapped(&paragraphs.join("\n\n"), prefix) + "\n"
}

/// The first sentence of a text, on one line.
pub fn first_sentence(text: &str) -> String {
    let text = text.replace('\n', " ");
    match text.split_once(". ") {
        Some((sentence, _)) => format!("{sentence}."),
        None => text,
    }
}

/// A Markdown table.
pub fn table(headings: &[&str], rows: &[Vec<String>]) -> String {
    let mut text = format!("| {} |\n|{}", headings.join(" | "), "---|".repeat(headings.len()));
    for row in rows {
        text += "\n|";
        for cell in row {
            text += &format!(" {} |", cell.replace('\n', " ").replace('|', "\\|"));
        }
    }
    text
}

/// How a function is called, as in: `gfx.blend([mode, amount])`, or `gfx.get(x, y)` → `color`.
/// The name of a parameter that may be left out ends with `?`.
pub fn signature(name: &str, parameters: &[String], results: &[String]) -> String {
    let needed = parameters.iter().take_while(|name| !name.ends_with('?')).count();
    let mut list = parameters[..needed].join(", ");
    if needed < parameters.len() {
        let comma = if needed == 0 { "" } else { ", " };
        list += &format!("[{comma}{}]", parameters[needed..].join(", ").replace('?', ""));
    }
    if results.is_empty() {
        format!("`{name}({list})`")
    } else {
        format!("`{name}({list})` → `{}`", results.join(", "))
    }
}

/// The anchor that GitHub gives to a heading.
pub fn anchor(heading: &str) -> String {
    let is_kept = |letter: &char| letter.is_alphanumeric() || "_- ".contains(*letter);
    heading.to_lowercase().replace(' ', "-").chars().filter(is_kept).collect()
}

#[test]
fn a_sentence_that_ends_in_a_number_starts_no_list() {
    let text = format!("{} 1.", "a".repeat(WIDTH));
    assert_eq!(wrapped(&text, ""), text);
}

#[test]
fn a_comment_keeps_its_paragraphs_and_loses_its_links() {
    let help = "Gives a\n[medal](medals.md). See\n[scores](scores.md).\n\nIt returns `true`.";
    assert_eq!(comment(help, "/// "), "/// Gives a medal.\n///\n/// It returns `true`.\n");
}
