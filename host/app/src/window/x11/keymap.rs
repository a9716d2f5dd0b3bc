//! What each key means under the keyboard's layout, from the X server's XKB map.

use x11rb::protocol::xkb::{ConnectionExt, GetMapRequest, ID, KeySymMap, KeyType, MapPart};
use x11rb::rust_connection::RustConnection;
use xkeysym::Keysym;

use crate::window::keys::character_keys;

/// X11's number for a key is the PC's scan code and this.
const CODE_OFFSET: u8 = 8;
const SPACE_BAR: u8 = 65;

pub struct Keymap {
    first_code: u8,
    keys: Vec<KeySymMap>,
    /// Each key has one of these, which says what level its modifiers choose.
    types: Vec<KeyType>,
}

impl Keymap {
    pub fn read(server: &RustConnection) -> Option<Self> {
        use x11rb::connection::RequestConnection;
        server.xkb_use_extension(1, 0).ok()?.reply().ok()?;
        let request = GetMapRequest {
            device_spec: ID::USE_CORE_KBD.into(),
            full: MapPart::KEY_TYPES | MapPart::KEY_SYMS,
            ..Default::default()
        };
        let reply = server.send_trait_request_with_reply(request).ok()?.reply().ok()?;
        let first_code = reply.first_key_sym;
        Some(Self { first_code, keys: reply.map.syms_rtrn?, types: reply.map.types_rtrn? })
    }

    /// What a key means. `state` is that of its event: the modifiers, and which layout is in use.
    pub fn symbol(&self, code: u8, state: u16) -> Keysym {
        let find = || {
            let key = self.keys.get(usize::from(code.checked_sub(self.first_code)?))?;
            let group = usize::from((state >> 13 & 3).checked_rem((key.group_info & 15).into())?);
            let kind = self.types.get(usize::from(key.kt_index[group]))?;
            let mods = state & u16::from(kind.mods_mask);
            let entry = kind.map.iter().find(|it| it.active && u16::from(it.mods_mask) == mods);
            let level = entry.map_or(0, |entry| usize::from(entry.level));
            key.syms.get(group * usize::from(key.width) + level).copied()
        };
        find().map_or(Keysym::NoSymbol, Keysym::new)
    }

    /// The key's name. One that types goes by its place, so the four keys that steer are WASD on a US
    /// keyboard, ZQSD on AZERTY and ЦФЫВ on a Russian one. One that the layout makes an arrow is an arrow.
    pub fn name(&self, code: u8, state: u16) -> Option<String> {
        let place = || self.places().find(|place| place.0 == code).map(|place| place.1.into());
        name_of(self.symbol(code, state))
            .or_else(place)
            .or_else(|| name_of(self.symbol(code, 0)))
            .or_else(|| self.ascii(code))
    }

    /// What the key types by itself, if that is ASCII.
    pub fn ascii(&self, code: u8) -> Option<String> {
        self.symbol(code, 0).key_char().filter(char::is_ascii_graphic).map(String::from)
    }

    /// Each character key's US character, and the one that is printed on it.
    pub fn legends(&self) -> Vec<(char, char)> {
        self.places()
            .filter_map(|(code, us)| Some((us, self.symbol(code, 0).key_char()?)))
            .collect()
    }

    /// Each character key's code and US character, unless the server numbers keys in a way of its own.
    fn places(&self) -> impl Iterator<Item = (u8, char)> {
        let is_pc = self.symbol(SPACE_BAR, 0) == Keysym::space;
        character_keys().filter(move |_| is_pc).map(|(code, us)| (code + CODE_OFFSET, us))
    }
}

/// The name of a symbol that is no letter or sign.
fn name_of(symbol: Keysym) -> Option<String> {
    let offset = |first: Keysym| symbol.raw() - first.raw();
    let name = match symbol {
        Keysym::space => "space",
        Keysym::Return | Keysym::KP_Enter => "enter",
        Keysym::Escape => "escape",
        Keysym::Tab => "tab",
        Keysym::BackSpace => "backspace",
        Keysym::Insert => "insert",
        Keysym::Delete => "delete",
        Keysym::Left => "left",
        Keysym::Right => "right",
        Keysym::Up => "up",
        Keysym::Down => "down",
        Keysym::Page_Up => "page_up",
        Keysym::Page_Down => "page_down",
        Keysym::Home => "home",
        Keysym::End => "end",
        Keysym::Shift_L => "left_shift",
        Keysym::Shift_R => "right_shift",
        Keysym::Control_L => "left_ctrl",
        Keysym::Control_R => "right_ctrl",
        // The keypad has the same names with Num Lock off.
        Keysym::KP_Insert => "pad_0",
        Keysym::KP_End => "pad_1",
        Keysym::KP_Down => "pad_2",
        Keysym::KP_Page_Down => "pad_3",
        Keysym::KP_Left => "pad_4",
        Keysym::KP_Begin => "pad_5",
        Keysym::KP_Right => "pad_6",
        Keysym::KP_Home => "pad_7",
        Keysym::KP_Up => "pad_8",
        Keysym::KP_Page_Up => "pad_9",
        _ if (Keysym::KP_0..=Keysym::KP_9).contains(&symbol) => {
            return Some(format!("pad_{}", offset(Keysym::KP_0)));
        }
        _ if (Keysym::F1..=Keysym::F12).contains(&symbol) => {
            return Some(format!("f{}", offset(Keysym::F1) + 1));
        }
        _ => return None,
    };
    Some(name.into())
}
