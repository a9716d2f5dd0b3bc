//! Gives macroquad's key codes the names that carts and settings use.

use macroquad::input::KeyCode::{self, *};

/// The character that an unshifted press of this key types on a US keyboard.
pub fn character(code: KeyCode) -> Option<char> {
    match code as u16 {
        ascii @ 0x21..=0x7e => Some((ascii as u8 as char).to_ascii_lowercase()),
        _ if code == World1 => Some('<'),
        _ => None,
    }
}

/// The name of a key that types no character, or of the US key that types this code's.
pub fn name(code: KeyCode) -> Option<String> {
    if let Some(character) = character(code) {
        return Some(character.to_string());
    }
    let name = match code {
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
