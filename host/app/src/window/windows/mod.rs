//! The desktop on Windows. A window procedure of our own goes in front of macroquad's.

mod placement;

use std::ffi::OsString;
use std::os::windows::ffi::OsStringExt;
use std::path::PathBuf;
use std::ptr::null_mut;
use std::sync::{Arc, OnceLock};

use cartwheel_shell::Event;
use macroquad::miniquad::window::{schedule_update, set_ime_enabled};
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, RECT, WPARAM};
use windows_sys::Win32::Graphics::Dwm::{DWM_TIMING_INFO, DwmGetCompositionTimingInfo};
use windows_sys::Win32::Graphics::Gdi::WindowFromDC;
use windows_sys::Win32::Graphics::OpenGL::wglGetCurrentDC;
use windows_sys::Win32::UI::HiDpi::{
    DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2, SetProcessDpiAwarenessContext,
};
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
    MAPVK_VK_TO_CHAR, MAPVK_VSC_TO_VK, MapVirtualKeyW, VK_PROCESSKEY,
};
use windows_sys::Win32::UI::Shell::{
    DefSubclassProc, DragFinish, DragQueryFileW, HDROP, SetWindowSubclass,
};
use windows_sys::Win32::UI::WindowsAndMessaging::*;

use super::desktop::Desktop;
use super::keys::character_keys;
use super::link::Link;
use super::shell_thread::{self, ShellThread};

// A change to the window sends messages at once, which would enter macroquad in the middle of its
// frame. So each change is asked for by a message, which is read between frames.
const WAKE: u32 = WM_APP;
const RESIZE: u32 = WM_APP + 1;
const FULL_SCREEN: u32 = WM_APP + 2;

/// The window, as a number so that any thread may post to it, and the link to the shell.
static ADOPTED: OnceLock<(usize, Link)> = OnceLock::new();

struct Windows;

pub fn connect() -> Result<Arc<dyn Desktop>, String> {
    // Windows then leaves the window's pixels alone on every display. macroquad is not told, because it
    // would round the size down to whole points.
    // SAFETY: the call takes a constant.
    unsafe { SetProcessDpiAwarenessContext(DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2) };
    Ok(Arc::new(Windows))
}

impl Desktop for Windows {
    fn room(&self) -> Option<(u32, u32)> {
        placement::room(window())
    }

    fn density(&self) -> f32 {
        placement::dpi(window()) as f32 / USER_DEFAULT_SCREEN_DPI as f32
    }

    fn adopt_window(self: Arc<Self>, link: Link) {
        link.send(layout());
        // SAFETY: macroquad's OpenGL context is current on this thread, which made its window.
        let window = unsafe { WindowFromDC(wglGetCurrentDC()) };
        ADOPTED.get_or_init(|| (window as usize, link));
        // SAFETY: the procedure lasts as long as the program.
        unsafe { SetWindowSubclass(window, Some(procedure), 0, 0) };
        // Windows may have put it partly off the screen.
        let (width, height) = placement::inside(window);
        self.resize(width as u32, height as u32);
    }

    fn wake_window(&self) {
        post(WAKE, 0, 0);
    }

    fn resize(&self, width: u32, height: u32) {
        post(RESIZE, width as WPARAM, height as LPARAM);
    }

    /// macroquad's way forgets the window's size and place.
    fn set_fullscreen(&self, on: bool) {
        post(FULL_SCREEN, on.into(), 0);
    }

    fn refresh_rate(&self) -> Option<f64> {
        let size = size_of::<DWM_TIMING_INFO>() as u32;
        let mut timing = DWM_TIMING_INFO { cbSize: size, ..Default::default() };
        // SAFETY: the struct says how large it is.
        let has_failed = unsafe { DwmGetCompositionTimingInfo(null_mut(), &mut timing) } != 0;
        let rate = timing.rateRefresh;
        (!has_failed).then(|| f64::from(rate.uiNumerator) / f64::from(rate.uiDenominator))
    }

    fn set_typing(&self, is_typing: bool) {
        set_ime_enabled(is_typing);
    }

    fn notches(&self, turn: f32) -> f32 {
        turn / WHEEL_DELTA as f32
    }
}

/// The window, or null before it has opened.
fn window() -> HWND {
    ADOPTED.get().map_or(null_mut(), |(window, _)| *window as HWND)
}

fn post(message: u32, first: WPARAM, second: LPARAM) {
    if !window().is_null() {
        // SAFETY: these messages carry only numbers. To a window that has closed, the call just fails.
        unsafe { PostMessageW(window(), message, first, second) };
    }
}

fn send(event: Event) {
    if let Some((_, link)) = ADOPTED.get() {
        link.send(event);
    }
}

unsafe extern "system" fn procedure(
    window: HWND,
    message: u32,
    first: WPARAM,
    second: LPARAM,
    _id: usize,
    _data: usize,
) -> LRESULT {
    // SAFETY: each argument is used as the documentation of its message says.
    unsafe {
        match message {
            WAKE => schedule_update(),
            RESIZE => placement::resize(window, first as i32, second as i32),
            FULL_SCREEN => placement::set_fullscreen(window, first != 0),
            WM_DPICHANGED => placement::follow_dpi(window, *(second as *const RECT)),
            // macroquad reads each dropped file, which aborts on a folder, and then tells nobody.
            WM_DROPFILES => {
                for path in take_dropped(first as HDROP) {
                    send(Event::Dropped(path));
                }
            }
            // The process is ended as soon as this is answered.
            WM_ENDSESSION if first != 0 => drop(shell_thread::end_with(ShellThread::finish)),
            // For these macroquad forces the input method open.
            WM_SETFOCUS | WM_IME_NOTIFY => return DefWindowProcW(window, message, first, second),
            // This key is being used by the input method.
            WM_KEYDOWN if first == WPARAM::from(VK_PROCESSKEY) => {
                return DefWindowProcW(window, message, first, second);
            }
            _ => {
                match message {
                    WM_INPUTLANGCHANGE => send(layout()),
                    // macroquad notes these, but sleeps on.
                    WM_KEYUP | WM_SYSKEYUP | WM_CHAR | WM_IME_COMPOSITION | WM_ACTIVATE
                    | WM_PAINT => post(WAKE, 0, 0),
                    _ => {}
                }
                return DefSubclassProc(window, message, first, second);
            }
        }
    }
    0
}

/// # Safety
/// The handle must be that of a `WM_DROPFILES`, and is freed.
unsafe fn take_dropped(dropped: HDROP) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    // SAFETY: each buffer has room for the name and its final zero.
    unsafe {
        for index in 0..DragQueryFileW(dropped, u32::MAX, null_mut(), 0) {
            let length = DragQueryFileW(dropped, index, null_mut(), 0);
            let mut name = vec![0; length as usize + 1];
            DragQueryFileW(dropped, index, name.as_mut_ptr(), length + 1);
            paths.push(OsString::from_wide(&name[..length as usize]).into());
        }
        DragFinish(dropped);
    }
    paths
}

/// The event that tells the shell what is printed on the keys.
fn layout() -> Event {
    let legend = |(scan_code, us): (u8, char)| {
        // SAFETY: the calls take and give only numbers.
        let typed = unsafe {
            MapVirtualKeyW(MapVirtualKeyW(scan_code.into(), MAPVK_VSC_TO_VK), MAPVK_VK_TO_CHAR)
        };
        // The high bits mark a dead key.
        let printed = char::from_u32(typed & 0xffff).filter(|_| typed != 0)?;
        Some((us, printed.to_ascii_lowercase()))
    };
    Event::Layout(character_keys().filter_map(legend).collect())
}
