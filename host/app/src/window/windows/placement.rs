//! The window's size and place on Windows.
//!
//! Every call here takes a window that may be null or closed, in which case it only fails, and pointers
//! to structs that outlive it. That is why each `unsafe` block is sound.

use std::cell::Cell;
use std::ptr::null_mut;

use windows_sys::Win32::Foundation::{HWND, RECT};
use windows_sys::Win32::Graphics::Gdi::{
    GetMonitorInfoW, MONITOR_DEFAULTTOPRIMARY, MONITORINFO, MonitorFromWindow,
};
use windows_sys::Win32::UI::HiDpi::{AdjustWindowRectExForDpi, GetDpiForSystem, GetDpiForWindow};
use windows_sys::Win32::UI::WindowsAndMessaging::*;

thread_local! {
    /// In full screen: where the window was before.
    static WINDOWED: Cell<Option<WINDOWPLACEMENT>> = const { Cell::new(None) };
}

/// The dots to an inch of the window's display, or of the main one.
pub fn dpi(window: HWND) -> u32 {
    unsafe { if window.is_null() { GetDpiForSystem() } else { GetDpiForWindow(window) } }
}

/// The size of the window's inside.
pub fn inside(window: HWND) -> (i32, i32) {
    let mut area = RECT::default();
    unsafe { GetClientRect(window, &mut area) };
    size(area)
}

/// The largest inside that fits beside the taskbar.
pub fn room(window: HWND) -> Option<(u32, u32)> {
    let (width, height) = size(monitor(window)?.rcWork);
    let (sides, top_and_bottom) = frame(window);
    Some(((width - sides).try_into().ok()?, (height - top_and_bottom).try_into().ok()?))
}

/// Gives the window's inside a size, and moves the window if it would run off the screen.
pub fn resize(window: HWND, width: i32, height: i32) {
    let Some(MONITORINFO { rcWork: screen, .. }) = monitor(window) else { return };
    if WINDOWED.get().is_some() {
        return;
    }
    let mut now = RECT::default();
    unsafe {
        if IsZoomed(window) != 0 {
            ShowWindow(window, SW_RESTORE);
        }
        GetWindowRect(window, &mut now);
    }
    let (sides, top_and_bottom) = frame(window);
    let width = width + sides;
    let height = height + top_and_bottom;
    let left = now.left.min(screen.right - width).max(screen.left);
    let top = now.top.min(screen.bottom - height).max(screen.top);
    place(window, RECT { left, top, right: left + width, bottom: top + height });
}

/// Takes the place that Windows suggests for a window that has moved to a display of another density.
pub fn follow_dpi(window: HWND, suggested: RECT) {
    if WINDOWED.get().is_none() {
        place(window, suggested);
    }
}

pub fn set_fullscreen(window: HWND, on: bool) {
    let style = unsafe { GetWindowLongW(window, GWL_STYLE) } as u32;
    match (on, WINDOWED.get(), monitor(window)) {
        (true, None, Some(monitor)) => {
            let length = size_of::<WINDOWPLACEMENT>() as u32;
            let mut windowed = WINDOWPLACEMENT { length, ..Default::default() };
            unsafe {
                GetWindowPlacement(window, &mut windowed);
                SetWindowLongW(window, GWL_STYLE, (style & !WS_OVERLAPPEDWINDOW) as i32);
            }
            WINDOWED.set(Some(windowed));
            place(window, monitor.rcMonitor);
        }
        (false, Some(windowed), _) => {
            WINDOWED.set(None);
            let only_the_frame = SWP_NOMOVE | SWP_NOSIZE | SWP_NOZORDER | SWP_FRAMECHANGED;
            unsafe {
                SetWindowLongW(window, GWL_STYLE, (style | WS_OVERLAPPEDWINDOW) as i32);
                SetWindowPlacement(window, &windowed);
                SetWindowPos(window, null_mut(), 0, 0, 0, 0, only_the_frame);
            }
        }
        _ => {}
    }
}

fn place(window: HWND, area: RECT) {
    let (width, height) = size(area);
    let flags = SWP_NOZORDER | SWP_NOACTIVATE | SWP_FRAMECHANGED;
    unsafe { SetWindowPos(window, null_mut(), area.left, area.top, width, height, flags) };
}

fn monitor(window: HWND) -> Option<MONITORINFO> {
    let mut info = MONITORINFO { cbSize: size_of::<MONITORINFO>() as u32, ..Default::default() };
    let monitor = unsafe { MonitorFromWindow(window, MONITOR_DEFAULTTOPRIMARY) };
    (unsafe { GetMonitorInfoW(monitor, &mut info) } != 0).then_some(info)
}

/// What the borders and title bar add to the width and the height.
fn frame(window: HWND) -> (i32, i32) {
    let mut area = RECT::default();
    unsafe { AdjustWindowRectExForDpi(&mut area, WS_OVERLAPPEDWINDOW, 0, 0, dpi(window)) };
    size(area)
}

fn size(area: RECT) -> (i32, i32) {
    (area.right - area.left, area.bottom - area.top)
}
