//! The desktop on macOS.

use std::ptr::NonNull;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use block2::RcBlock;
use cartwheel_shell::Event;
use macroquad::miniquad::window::{apple_view, schedule_update, set_fullscreen, set_window_size};
use objc2::rc::{Retained, autoreleasepool};
use objc2::runtime::{AnyObject, Bool, Imp, NSObjectProtocol, ProtocolObject, Sel};
use objc2::{MainThreadMarker, sel};
use objc2_app_kit::{
    NSApplication, NSDraggingInfo, NSEvent, NSEventMask, NSEventModifierFlags, NSEventType,
    NSPasteboard, NSPasteboardTypeFileURL, NSPasteboardTypeString, NSScreen, NSView, NSWindow,
    NSWindowStyleMask,
};
use objc2_foundation::{NSPoint, NSRect, NSURL};

use super::desktop::Desktop;
use super::link::Link;
use super::shell_thread::{self, ShellThread};
use crate::failure::conclude;

/// How far two fingers move for one notch of a wheel, in points.
const NOTCH_POINTS: f32 = 24.0;

/// The link to the shell, once the window has opened.
static LINK: OnceLock<Link> = OnceLock::new();
/// Whether the last scrolling was by a trackpad.
static IS_SCROLL_FINE: AtomicBool = AtomicBool::new(false);

struct MacOs;

pub fn connect() -> Result<Arc<dyn Desktop>, String> {
    Ok(Arc::new(MacOs))
}

impl Desktop for MacOs {
    fn room(&self) -> Option<(u32, u32)> {
        let size = screen()?.visibleFrame().size;
        let pixels = |points: f64| (points as f32 * self.density()) as u32;
        Some((pixels(size.width), pixels(size.height - title_bar()?)))
    }

    fn density(&self) -> f32 {
        screen().map_or(1.0, |screen| screen.backingScaleFactor() as f32)
    }

    /// Here macroquad takes points.
    fn opening_size(&self, (width, height): (u32, u32)) -> (u32, u32) {
        let points = |pixels: u32| (pixels as f32 / self.density()).ceil() as u32;
        (points(width), points(height))
    }

    fn adopt_window(self: Arc<Self>, link: Link) {
        LINK.get_or_init(|| link);
        // macroquad sleeps through some events, such as a key's release, so each one asks for a frame.
        let monitor = RcBlock::new(|event: NonNull<NSEvent>| {
            // SAFETY: AppKit keeps the event alive during the call.
            let seen = unsafe { event.as_ref() };
            if seen.r#type() == NSEventType::ScrollWheel {
                IS_SCROLL_FINE.store(seen.hasPreciseScrollingDeltas(), Ordering::Relaxed);
            }
            schedule_update();
            event.as_ptr()
        });
        let delegate = MainThreadMarker::new()
            .and_then(|main_thread| NSApplication::sharedApplication(main_thread).delegate());
        // SAFETY: the block returns the event that it was given, and each function has the arguments
        // and the result of the method that it replaces.
        unsafe {
            let mask = NSEventMask::Any;
            std::mem::forget(NSEvent::addLocalMonitorForEventsMatchingMask_handler(mask, &monitor));
            replace_method(view(), sel!(performDragOperation:), take_drop as *const ());
            if let Some(delegate) = &delegate {
                let quit = quit as *const ();
                replace_method(delegate.as_ref(), sel!(applicationShouldTerminate:), quit);
            }
        }
    }

    fn wake_window(&self) {
        if LINK.get().is_none() {
            return;
        }
        autoreleasepool(|_| {
            let event = NSEvent::otherEventWithType_location_modifierFlags_timestamp_windowNumber_context_subtype_data1_data2(
                NSEventType::ApplicationDefined,
                NSPoint::ZERO,
                NSEventModifierFlags::empty(),
                0.0,
                0,
                None,
                0,
                0,
                0,
            );
            // SAFETY: the application exists already, and Apple allows any thread to post it an event.
            let application =
                NSApplication::sharedApplication(unsafe { MainThreadMarker::new_unchecked() });
            if let Some(event) = event {
                application.postEvent_atStart(&event, false);
            }
        });
    }

    /// macroquad takes the size of the whole window, with its title bar.
    fn resize(&self, width: u32, height: u32) {
        let (width, height) = self.opening_size((width, height));
        set_window_size(width, height + title_bar().unwrap_or(0.0).round() as u32);
    }

    fn set_fullscreen(&self, on: bool) {
        set_fullscreen(on);
    }

    fn refresh_rate(&self) -> Option<f64> {
        // The method is new in macOS 12.
        let screen = screen().filter(|it| it.respondsToSelector(sel!(minimumRefreshInterval)))?;
        Some(1.0 / screen.minimumRefreshInterval())
    }

    /// macroquad reports a move of the window as a loss of focus.
    fn still_has_focus(&self) -> bool {
        view().window().is_some_and(|window| window.isKeyWindow())
    }

    fn notches(&self, turn: f32) -> f32 {
        if IS_SCROLL_FINE.load(Ordering::Relaxed) {
            turn / NOTCH_POINTS
        } else {
            // macOS scales a wheel's notches by how fast they come.
            if turn == 0.0 { 0.0 } else { turn.signum() }
        }
    }

    /// macroquad's clipboard is always empty here.
    fn clipboard(&self) -> Option<String> {
        // SAFETY: AppKit's constants never change.
        let text =
            NSPasteboard::generalPasteboard().stringForType(unsafe { NSPasteboardTypeString });
        text.map(|text| text.to_string())
    }
}

/// macroquad's view. The window must have opened.
fn view() -> &'static NSView {
    // SAFETY: it is an `NSView` that is never released.
    unsafe { &*apple_view().cast() }
}

/// The window's screen or, before it opens, the one that it will open on.
fn screen() -> Option<Retained<NSScreen>> {
    match LINK.get() {
        Some(_) => view().window()?.screen(),
        None => NSScreen::mainScreen(MainThreadMarker::new()?),
    }
}

/// The height of a title bar, in points.
fn title_bar() -> Option<f64> {
    let style = NSWindowStyleMask::Titled;
    let frame =
        NSWindow::frameRectForContentRect_styleMask(NSRect::ZERO, style, MainThreadMarker::new()?);
    Some(frame.size.height)
}

/// # Safety
/// The function must have the method's signature.
unsafe fn replace_method(object: &AnyObject, name: Sel, function: *const ()) {
    if let Some(method) = object.class().instance_method(name) {
        // SAFETY: the caller vouches for the signature.
        unsafe { method.set_implementation(std::mem::transmute::<*const (), Imp>(function)) };
    }
}

/// macroquad's own method leaves out folders.
extern "C-unwind" fn take_drop(
    _view: &AnyObject,
    _name: Sel,
    drag: &ProtocolObject<dyn NSDraggingInfo>,
) -> Bool {
    let Some((link, items)) = LINK.get().zip(drag.draggingPasteboard().pasteboardItems()) else {
        return Bool::NO;
    };
    for item in items.to_vec() {
        // SAFETY: AppKit's constants never change.
        let address = item.stringForType(unsafe { NSPasteboardTypeFileURL });
        // The Finder names a file by its number, which `path` looks up.
        if let Some(path) = address.and_then(|address| NSURL::URLWithString(&address)?.path()) {
            link.send(Event::Dropped(path.to_string().into()));
        }
    }
    Bool::YES
}

/// AppKit ends the process from inside its event loop, so everything has to be saved here.
extern "C-unwind" fn quit(_delegate: &AnyObject, _name: Sel, _sender: *mut AnyObject) -> usize {
    let done = shell_thread::end_with(ShellThread::finish).unwrap_or(Ok(()));
    std::process::exit(conclude(done).into())
}
