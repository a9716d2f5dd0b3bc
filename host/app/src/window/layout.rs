//! Finds where on the keyboard a key is, when X11 tells only what it types.
//!
//! Bindings go by place, as on Windows and macOS: the four keys that steer are WASD on a US
//! keyboard, ZQSD on AZERTY and ЦФЫВ on a Russian one.

/// The rows of character keys: the first one's X11 key code, then what a US keyboard has on each.
const ROWS: [(u8, &str); 5] = [
    (10, "1234567890-="),
    (24, "qwertyuiop[]"),
    (38, "asdfghjkl;'`"),
    (51, "\\zxcvbnm,./"),
    (94, "<"),
];

/// A character key.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KeyPosition {
    /// Its X11 key code.
    pub code: u8,
    /// What a US keyboard has there.
    pub us: char,
}

/// What each character key types: unshifted first, then with Shift and in other groups.
#[derive(Default)]
pub struct Layout(Vec<(KeyPosition, Vec<char>)>);

impl Layout {
    #[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "only X11 needs a layout"))]
    pub fn new(characters_of: impl Fn(u8) -> Vec<char>) -> Self {
        let row = |&(first, keys): &(u8, &'static str)| (first..).zip(keys.chars());
        let key = |(code, us)| (KeyPosition { code, us }, characters_of(code));
        Self(ROWS.iter().flat_map(row).map(key).collect())
    }

    /// The key that types `character` unshifted.
    pub fn place_of(&self, character: char) -> Option<KeyPosition> {
        self.0.iter().find(|(_, types)| types.first() == Some(&character)).map(|key| key.0)
    }

    /// The key that typed `character`, among those that macroquad has no code for.
    pub fn place_of_typed(&self, character: char) -> Option<KeyPosition> {
        let has_code = |first: &char| ROWS.iter().any(|(_, keys)| keys.contains(*first));
        let found = self
            .0
            .iter()
            .find(|(_, types)| !types.first().is_some_and(has_code) && types.contains(&character));
        found.map(|key| key.0)
    }

    /// Each key's US character and the one printed on it.
    pub fn legends(&self) -> impl Iterator<Item = (char, char)> {
        self.0.iter().filter_map(|(place, types)| Some((place.us, *types.first()?)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn layout(keys: &[(u8, &str)]) -> Layout {
        let of = |code| keys.iter().filter(|key| key.0 == code).flat_map(|k| k.1.chars()).collect();
        Layout::new(of)
    }

    #[test]
    fn azerty_keys_go_by_their_place() {
        let azerty = layout(&[(10, "&1"), (24, "aA"), (25, "zZ"), (38, "qQ"), (52, "wW")]);
        let places = ['z', 'q', 'w'].map(|key| azerty.place_of(key).unwrap().us);
        assert_eq!(places, ['w', 'a', 'z']);
        assert_eq!(azerty.place_of_typed('&').unwrap().us, '1');
    }

    #[test]
    fn russian_keys_are_found_from_what_they_type_with_or_without_shift() {
        let russian = layout(&[(25, "цЦwW"), (38, "фФaA")]);
        let places = ['ц', 'Ф', 'a'].map(|key| russian.place_of_typed(key).unwrap().us);
        assert_eq!(places, ['w', 'a', 'a']);
        assert_eq!(russian.legends().collect::<Vec<_>>(), [('w', 'ц'), ('a', 'ф')]);
    }
}
