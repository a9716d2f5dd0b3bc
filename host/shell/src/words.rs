//! The console's own text in each language. The English is in the code, and is the key to the rest.

use std::collections::HashMap;
use std::fmt::Display;
use std::sync::LazyLock;

/// The console's own, the workshop's and each editor's. A later one wins.
const TABLES: &[&str] = &[
    #[cfg(feature = "workshop")]
    include_str!("workshop/inspector/zh.toml"),
    #[cfg(feature = "workshop")]
    include_str!("workshop/maps/zh.toml"),
    #[cfg(feature = "workshop")]
    include_str!("workshop/sound/zh.toml"),
    #[cfg(feature = "workshop")]
    include_str!("workshop/sprites/zh.toml"),
    #[cfg(feature = "workshop")]
    include_str!("workshop/zh.toml"),
    include_str!("../assets/zh.toml"),
];

static CHINESE: LazyLock<HashMap<String, String>> = LazyLock::new(|| {
    let parse = |text| toml::from_str::<HashMap<_, _>>(text).expect("zh.toml is well formed");
    TABLES.iter().copied().flat_map(parse).collect()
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
    /// The language for a locale such as `zh_CN.UTF-8` or `en-GB`.
    pub fn of_locale(locale: &str) -> Self {
        if locale.starts_with("zh") { Self::Chinese } else { Self::English }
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
        let mut filled = String::new();
        for (index, text) in self.say(english).split("{}").enumerate() {
            filled += text;
            if let Some(value) = values.get(index) {
                filled += &value.to_string();
            }
        }
        filled
    }
}

/// The name that players read for an id. With no translation, `two_player` is "Two player".
pub(super) fn as_name(id: &str, translation: &str) -> String {
    if translation != id {
        return translation.to_owned();
    }
    let mut name = id.replace('_', " ");
    if let Some(first) = name.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    name
}
