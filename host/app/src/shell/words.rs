//! The console's own text in each language. The English is in the code, and is the key to the rest.

use std::collections::HashMap;
use std::fmt::Display;
use std::sync::LazyLock;

static CHINESE: LazyLock<HashMap<String, String>> = LazyLock::new(|| {
    toml::from_str(include_str!("../../assets/zh.toml")).expect("zh.toml is well formed")
});

/// A language that the console speaks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    /// English.
    #[default]
    English,
    /// Simplified Chinese.
    Chinese,
}

impl Language {
    /// The language that the environment asks for, which a first run starts in.
    pub fn of_system() -> Self {
        let set = ["LC_ALL", "LC_MESSAGES", "LANG"].map(std::env::var).into_iter().flatten();
        match set.into_iter().find(|locale| !locale.is_empty()) {
            Some(locale) if locale.starts_with("zh") => Self::Chinese,
            _ => Self::English,
        }
    }

    /// The language with this [`Language::code`], or else English.
    pub fn from_code(code: &str) -> Self {
        if code == Self::Chinese.code() { Self::Chinese } else { Self::English }
    }

    /// The code that carts know it by.
    pub fn code(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Chinese => "zh",
        }
    }

    /// English text in this language, or unchanged if it has no translation.
    pub(super) fn say(self, english: &str) -> &str {
        match self {
            Self::English => english,
            Self::Chinese => CHINESE.get(english).map_or(english, String::as_str),
        }
    }

    /// Like [`Language::say`], with each `{}` replaced by the next of `values`.
    pub(super) fn fill(self, english: &str, values: &[&dyn Display]) -> String {
        let values = values.iter().map(ToString::to_string).chain([String::new()]);
        self.say(english)
            .split("{}")
            .zip(values)
            .map(|(text, value)| [text, &value].concat())
            .collect()
    }
}
