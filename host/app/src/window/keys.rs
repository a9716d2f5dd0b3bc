//! Gives macroquad's key codes the names that carts and settings use.

use macroquad::input::KeyCode::{self, *};

/// The rows of character keys: the first one's scan code, and what a US keyboard has on each.
const ROWS: [(u8, &str); 5] = [
    (2, "1234567890-="),
    (16, "qwertyuiop[]"),
    (30, "asdfghjkl;'`"),
    (43, "\\zxcvbnm,./"),
    (86, "<"),
];

/// The scan code of each character key of a PC, and what a US keyboard has there.
#[cfg_attr(target_os = "macos", expect(dead_code, reason = "a Mac numbers its keys otherwise"))]
pub fn character_keys() -> impl Iterator<Item = (u8, char)> {
    ROWS.into_iter().flat_map(|(first, keys)| (first..).zip(keys.chars()))
}

/// The name of a key that types no character, or of the US key that types this code's.
pub fn name(code: KeyCode) -> Option<String> {
    if let ascii @ 0x21..=0x7e = code as u16 {
        return Some((ascii as u8 as char).to_ascii_lowercase().into());
    }
    let name = match code {
        World1 => "<",
        Space => "space",
        Enter | KpEnter => "enter",
        Escape => "escape",
        Tab => "tab",
        Backspace => "backspace",
        Insert => "insert",
        Delete => "delete",
        Left => "left",
        Right => "right",
        Up => "up",
        Down => "down",
        PageUp => "page_up",
        PageDown => "page_down",
        Home => "home",
        End => "end",
        LeftShift => "left_shift",
        RightShift => "right_shift",
        LeftControl => "left_ctrl",
        RightControl => "right_ctrl",
        _ => {
            let offset = |first: KeyCode| code as u16 - first as u16;
            return if (F1 as u16..=F12 as u16).contains(&(code as u16)) {
                Some(format!("f{}", offset(F1) + 1))
            } else if (Kp0 as u16..=Kp9 as u16).contains(&(code as u16)) {
                Some(format!("pad_{}", offset(Kp0)))
            } else {
                None
            };
        }
    };
    Some(name.into())
}
