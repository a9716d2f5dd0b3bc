//! What went wrong in a cart or one of its files, in its author's terms.

use std::fmt;

/// An error with its place. It displays as `FILE:LINE: what is wrong`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fault {
    /// The path within the cart; empty if no file is to blame.
    pub file: String,
    /// The line, from 1.
    pub line: Option<u32>,
    /// The cause.
    pub message: String,
    /// The calls that led here, innermost first, such as `main.lua:12: in _update`.
    pub stack: Vec<String>,
    /// The locals of the function that failed, such as `speed = 2`.
    pub locals: Box<[String]>,
}

impl Fault {
    /// Ends the message of a fault in code that an edit has since replaced.
    pub const OLD_CODE: &str = "; this code began before your edit of it, so redo (Shift+F5)";

    /// Whether its line is no longer what the file has there.
    pub fn is_in_old_code(&self) -> bool {
        self.message.contains(Self::OLD_CODE)
    }

    /// `FILE:LINE: what is wrong`, and the stack under it.
    pub fn with_stack(&self) -> String {
        let mut text = self.to_string();
        for call in &self.stack {
            text += &format!("\n    {call}");
        }
        text
    }

    /// A fault with no place.
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), ..Self::default() }
    }

    /// A fault in a file as a whole.
    pub fn in_file(file: impl Into<String>, message: impl Into<String>) -> Self {
        Self { file: file.into(), ..Self::new(message) }
    }

    /// A fault on one line.
    pub fn at(file: impl Into<String>, line: u32, message: impl Into<String>) -> Self {
        Self { line: Some(line), ..Self::in_file(file, message) }
    }

    /// The same fault, in `file` if it has no place of its own.
    pub fn or_in(self, file: impl Into<String>) -> Self {
        if self.file.is_empty() { Self { file: file.into(), ..self } } else { self }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.file.as_str(), self.line) {
            ("", _) => f.write_str(&self.message),
            (file, None) => write!(f, "{file}: {}", self.message),
            (file, Some(line)) => write!(f, "{file}:{line}: {}", self.message),
        }
    }
}

impl std::error::Error for Fault {}

/// The end of a message about an unknown name: `; did you mean "x"?`, or nothing if no known name
/// is close.
pub fn did_you_mean<S: AsRef<str>>(name: &str, known: impl IntoIterator<Item = S>) -> String {
    const LONGEST_NAME: usize = 200;
    if name.len() > LONGEST_NAME {
        return String::new();
    }
    let name = name.to_lowercase();
    let distance = |other: &S| strsim::osa_distance(&name, &other.as_ref().to_lowercase());
    let related = |other: &str| {
        let other = other.to_lowercase();
        name.len().min(other.len()) >= 3 && (other.contains(&name) || name.contains(&other))
    };
    known
        .into_iter()
        .map(|other| (distance(&other), other))
        .filter(|(distance, other)| *distance <= name.len().div_ceil(3) || related(other.as_ref()))
        .min_by_key(|(distance, _)| *distance)
        .map_or_else(String::new, |(_, best)| format!("; did you mean \"{}\"?", best.as_ref()))
}

/// As [`did_you_mean`], but if no name is close it lists them: `; the PLURAL are a, b, c`.
pub fn suggest_or_list<S: AsRef<str>>(
    name: &str,
    plural: &str,
    known: impl IntoIterator<Item = S>,
) -> String {
    const LISTED: usize = 20;
    let known: Vec<S> = known.into_iter().collect();
    let hint = did_you_mean(name, &known);
    if !hint.is_empty() || known.is_empty() {
        return hint;
    }
    let first: Vec<_> = known.iter().take(LISTED).map(AsRef::as_ref).collect();
    let more = if known.len() > LISTED { " and more" } else { "" };
    format!("; the {plural} are {}{more}", first.join(", "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_suggested_in_any_case_and_otherwise_all_are_listed() {
        let known = ["art/Hero.png", "tiles.png"];
        assert_eq!(suggest_or_list("hero", "files", known), "; did you mean \"art/Hero.png\"?");
        assert_eq!(
            suggest_or_list("zz", "files", known),
            "; the files are art/Hero.png, tiles.png"
        );
    }
}
