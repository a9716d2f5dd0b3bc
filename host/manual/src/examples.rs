//! Puts a page's code blocks together into carts. `docs/code-map.md` tells writers the rules.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use crate::page::{Page, Section};

pub const TUTORIAL: &str = "docs/tutorial.md";

/// A cart that the manual shows.
pub struct Example {
    /// The heading that it stands under.
    pub title: String,
    /// The line of the block that completes it.
    pub line: usize,
    /// Whether its files are laid over the template, and not over the sample cart.
    pub uses_template: bool,
    pub files: BTreeMap<String, String>,
}

pub fn examples(repository: &Path, page: &Page) -> Vec<Example> {
    if page.path == TUTORIAL {
        tutorial_steps(repository, page)
    } else if page.path.starts_with("docs/") {
        page.sections().iter().flat_map(examples_in).collect()
    } else {
        Vec::new()
    }
}

/// A Lua block that names no file is a `main.lua`. The blocks that name one are its other files.
fn examples_in(section: &Section) -> Vec<Example> {
    let mut named = BTreeMap::new();
    let mut last_named_line = None;
    for block in &section.blocks {
        if let Some(file) = &block.file
            && block.language != "diff"
        {
            named.insert(file.clone(), block.text.clone());
            last_named_line = Some(block.line);
        }
    }
    let example = |line| Example {
        title: section.heading.clone(),
        line,
        uses_template: false,
        files: named.clone(),
    };

    let mut examples = Vec::new();
    for block in &section.blocks {
        if block.language == "lua" && block.file.is_none() {
            let mut example = example(block.line);
            example.files.insert("main.lua".into(), block.text.clone());
            examples.push(example);
        }
    }
    if examples.is_empty() {
        examples.extend(last_named_line.map(example));
    }
    examples
}

/// The tutorial's game as it is at the end of each section that changes it.
fn tutorial_steps(repository: &Path, page: &Page) -> Vec<Example> {
    let mut files = BTreeMap::<String, String>::new();
    let mut steps = Vec::new();
    for section in page.sections() {
        let mut last_line = None;
        for block in section.blocks {
            let Some(file) = block.file else { continue };
            let mut text = block.text;
            if block.language == "diff" {
                let in_template = repository.join("sdk/templates/lua").join(&file);
                let old = files.remove(&file).or_else(|| fs::read_to_string(in_template).ok());
                let old = old.unwrap_or_default().replace('\r', "");
                // A slip in the manual must not stop the console's build. A test reports it.
                text = patched(&old, &text).unwrap_or(old);
            }
            files.insert(file, text);
            last_line = Some(block.line);
        }
        if let Some(line) = last_line {
            let title = section.heading;
            steps.push(Example { title, line, uses_template: true, files: files.clone() });
        }
    }
    steps
}

/// The text after a diff, if the diff's old lines stand in it exactly once.
pub fn patched(text: &str, diff: &str) -> Option<String> {
    let mut old = String::new();
    let mut new = String::new();
    for line in diff.lines() {
        let code = format!("{}\n", line.get(1..).unwrap_or(""));
        if !line.starts_with('+') {
            old += &code;
        }
        if !line.starts_with('-') {
            new += &code;
        }
    }
    (text.matches(&old).count() == 1).then(|| text.replace(&old, &new))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn named_blocks_join_the_programs_under_their_own_heading() {
        let text = "# A\n```lua\none\n```\n```toml rules.toml\nx\n```\n```lua\ntwo\n```\n\
                    # B\n```lua tests/b.lua\ny\n```\n# C\n```toml\nz\n```\n";
        let page = Page { path: "docs/a.md".into(), text: text.into() };
        let found: Vec<_> = examples(Path::new(""), &page)
            .iter()
            .map(|example| format!("{} {} {:?}", example.title, example.line, example.files))
            .collect();
        let wanted = [
            r#"A 2 {"main.lua": "one\n", "rules.toml": "x\n"}"#,
            r#"A 8 {"main.lua": "two\n", "rules.toml": "x\n"}"#,
            r#"B 12 {"tests/b.lua": "y\n"}"#,
        ];
        assert_eq!(found, wanted);
    }
}
