//! Dead keys and the Compose key, by the system's own table: `^` and then `e` types `ê`.

use std::ffi::{CStr, CString};

use xkbcommon_dl::xkb_compose_compile_flags::XKB_COMPOSE_COMPILE_NO_FLAGS;
use xkbcommon_dl::xkb_compose_state_flags::XKB_COMPOSE_STATE_NO_FLAGS;
use xkbcommon_dl::xkb_compose_status::{XKB_COMPOSE_COMPOSED, XKB_COMPOSE_NOTHING};
use xkbcommon_dl::xkb_context_flags::XKB_CONTEXT_NO_DEFAULT_INCLUDES;
use xkbcommon_dl::{xkb_compose_state, xkbcommon_compose_handle, xkbcommon_option};
use xkeysym::Keysym;

/// Turns key symbols into text.
#[derive(Default)]
pub struct Composer {
    /// The table takes many milliseconds to read, so that waits for the first key that needs it.
    /// It then lasts as long as the console.
    state: Option<*mut xkb_compose_state>,
}

impl Composer {
    /// What pressing this symbol types now.
    pub fn text(&mut self, symbol: Keysym) -> String {
        let is_dead = (Keysym::dead_grave..=Keysym::dead_longsolidusoverlay).contains(&symbol);
        if self.state.is_none() && (is_dead || symbol == Keysym::Multi_key) {
            self.state = new_state();
        }
        let by_itself = symbol.key_char().map(String::from).unwrap_or_default();
        let Some(state) = self.state.filter(|_| !symbol.is_modifier_key()) else {
            return by_itself;
        };

        let library = xkbcommon_compose_handle();
        let mut text = [0_u8; 64];
        // SAFETY: the state is never freed, and the length is that of the buffer.
        unsafe {
            (library.xkb_compose_state_feed)(state, symbol.raw());
            match (library.xkb_compose_state_get_status)(state) {
                XKB_COMPOSE_NOTHING => return by_itself,
                XKB_COMPOSE_COMPOSED => {
                    (library.xkb_compose_state_get_utf8)(
                        state,
                        text.as_mut_ptr().cast(),
                        text.len(),
                    );
                }
                _ => {}
            }
        }
        CStr::from_bytes_until_nul(&text).unwrap_or_default().to_string_lossy().into_owned()
    }
}

fn new_state() -> Option<*mut xkb_compose_state> {
    let common = xkbcommon_option()?;
    let library = xkbcommon_compose_handle();
    // X11 names its tables as `pt_BR.UTF-8`. Most locales use the last one here.
    let own = sys_locale::get_locale().map(|tag| tag.replace('-', "_") + ".UTF-8");
    let locales = own.into_iter().chain(["en_US.UTF-8".into()]).flat_map(CString::new);
    // SAFETY: each pointer is checked before it is passed on, and none is freed.
    unsafe {
        let context = (common.xkb_context_new)(XKB_CONTEXT_NO_DEFAULT_INCLUDES).as_mut()?;
        for locale in locales {
            let read = &library.xkb_compose_table_new_from_locale;
            let table = read(context, locale.as_ptr(), XKB_COMPOSE_COMPILE_NO_FLAGS);
            if !table.is_null() {
                let state = (library.xkb_compose_state_new)(table, XKB_COMPOSE_STATE_NO_FLAGS);
                return (!state.is_null()).then_some(state);
            }
        }
    }
    None
}
