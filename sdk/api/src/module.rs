//! Reads the `---` comments of an SDK module. `README.md` explains their form.

/// What a module's comments say of it.
pub struct Module {
    pub name: String,
    /// Its opening comment.
    pub about: String,
    /// Its public functions and constants.
    pub members: Vec<Item>,
    /// Its classes and aliases that have a comment.
    pub types: Vec<Item>,
}

/// One comment, and the name that it describes.
#[derive(Default)]
pub struct Item {
    pub name: String,
    pub is_function: bool,
    /// Markdown.
    pub text: String,
    pub parameters: Vec<Annotation>,
    pub results: Vec<Annotation>,
    pub fields: Vec<Annotation>,
    /// The type that an alias stands for.
    pub alias_of: Option<String>,
}

/// A `@param`, `@return` or `@field` line.
pub struct Annotation {
    /// It ends with `?` if it may be left out.
    pub name: String,
    /// Its LuaCATS type.
    pub kind: String,
    pub text: String,
}

pub fn read(name: &str, source: &str) -> Module {
    let mut module =
        Module { name: name.to_owned(), about: String::new(), members: vec![], types: vec![] };
    let mut comment = Vec::new();
    for (index, line) in source.lines().enumerate() {
        if let Some(text) = line.strip_prefix("---") {
            comment.push(text);
            continue;
        }
        // This line ends the comment above it, if there is one.
        let is_opening = comment.len() == index;
        let mut item = item(&comment);
        comment.clear();
        if is_opening {
            module.about = item.text;
        } else if let Some(member) = member_name(name, line) {
            item.name = member.to_owned();
            item.is_function = line.starts_with("function ");
            module.members.push(item);
        } else if !item.name.is_empty() && !item.text.is_empty() {
            module.types.push(item);
        }
    }
    module
}

/// The name in `function menu.new(...)` or `ui.ROW = 12`, if it belongs to the module.
fn member_name<'a>(module: &str, line: &'a str) -> Option<&'a str> {
    let (name, _) = line.trim_start_matches("function ").split_once(['(', ' '])?;
    name.starts_with(&format!("{module}.")).then_some(name)
}

fn item(comment: &[&str]) -> Item {
    let mut item = Item::default();
    let mut text = Vec::new();
    for &line in comment {
        let (tag, rest) = first_word(line);
        match tag {
            "@class" => item.name = first_word(rest).0.trim_end_matches(':').to_owned(),
            "@alias" => {
                let alias = named(rest);
                item.name = alias.name;
                item.alias_of = Some(alias.kind);
            }
            "@field" => item.fields.push(named(rest)),
            "@param" => item.parameters.push(named(rest)),
            "@return" => {
                let (kind, rest) = split_type(rest);
                let (name, text) = first_word(rest);
                item.results.push(annotation(name, kind, text));
            }
            _ if tag.starts_with('@') => {}
            _ => text.push(line),
        }
    }
    item.text = text.join("\n").trim().to_owned();
    item
}

/// Reads `NAME TYPE TEXT`.
fn named(line: &str) -> Annotation {
    let (name, rest) = first_word(line);
    let (kind, text) = split_type(rest);
    annotation(name, kind, text)
}

fn annotation(name: &str, kind: &str, text: &str) -> Annotation {
    Annotation { name: name.to_owned(), kind: kind.to_owned(), text: text.to_owned() }
}

fn first_word(line: &str) -> (&str, &str) {
    line.split_once(' ').unwrap_or((line, ""))
}

/// Splits off the type that a line starts with. A type has spaces only inside brackets and after a
/// colon, as in `fun(x: number, y: number): boolean`.
fn split_type(line: &str) -> (&str, &str) {
    let mut depth = 0;
    for (index, letter) in line.char_indices() {
        match letter {
            '(' | '{' | '<' => depth += 1,
            ')' | '}' | '>' => depth -= 1,
            ' ' if depth == 0 && !line[..index].ends_with(':') => {
                return (&line[..index], &line[index + 1..]);
            }
            _ => {}
        }
    }
    (line, "")
}

#[test]
fn a_type_may_hold_spaces() {
    let kind = "fun(cell: { x: number }, row: integer): any";
    assert_eq!(split_type(&format!("{kind} Says so.")), (kind, "Says so."));
}
