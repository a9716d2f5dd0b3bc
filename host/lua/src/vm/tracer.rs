//! Finding the calls that draw one pixel of the screen.
//!
//! Ordinary frames must not pay for this, so no binding knows of it. While a frame is traced, the
//! closures of the drawing calls point at [`traced_call`], wherever the cart has put them.

use std::ffi::c_int;

use cartwheel_core::gfx::{Probe, Repeat, Stroke};
use mlua_sys as ffi;

use super::layout::{CClosure, tag};
use super::trace::{DEPTH, frames};
use super::{Frame, Lua, Val, Vm};

#[derive(Default)]
pub(super) struct Tracer {
    pixel: Option<(i32, i32)>,
    diverted: Vec<Diverted>,
    /// The call in progress. An error jumps over `traced_call`, so that can own nothing itself.
    probe: Option<Probe>,
    repeat: Option<Repeat>,
    /// The stack of the last call that drew the pixel.
    found: Option<Vec<Frame>>,
}

/// A drawing call's closure, and the function that it had.
#[derive(Clone, Copy)]
struct Diverted {
    closure: *mut CClosure,
    entry: ffi::lua_CFunction,
    stroke: Stroke,
    /// Whether it is `gfx.pixel`.
    is_dot: bool,
}

impl Vm {
    /// Chooses the pixel that [`Lua::traced`] watches, or none.
    pub fn trace(&self, pixel: Option<(i32, i32)>) {
        self.context.tracer.replace(Tracer { pixel, ..Tracer::default() });
    }

    /// Whether there is such a pixel.
    pub fn is_tracing(&self) -> bool {
        self.context.tracer.borrow().pixel.is_some()
    }

    /// The stack of the last call that has drawn it since this was last asked, innermost first.
    pub fn take_traced(&self) -> Option<Vec<Frame>> {
        self.context.tracer.borrow_mut().found.take()
    }
}

impl Lua {
    /// Runs `work`, and watches these functions of `gfx` if a pixel is being traced.
    pub fn traced<T>(&mut self, calls: &[(&str, Stroke)], work: impl FnOnce(&mut Self) -> T) -> T {
        if self.context().tracer.borrow().pixel.is_none() {
            return work(self);
        }
        let library = self.registry().field("template").field("gfx");
        let mut diverted = Vec::new();
        for &(name, stroke) in calls {
            let function = library.field(name);
            assert!(function.tag == tag::C_CLOSURE, "gfx.{name} is a binding");
            let closure = function.pointer::<CClosure>();
            // SAFETY: the tag says that this is a C closure.
            let entry = unsafe { std::mem::replace(&mut (*closure).entry, traced_call) };
            diverted.push(Diverted { closure, entry, stroke, is_dot: name == "pixel" });
        }
        self.context().tracer.borrow_mut().diverted = diverted;

        // A halt skips the rest, but then a snapshot is restored, which has the closures as they were.
        let result = work(self);
        for Diverted { closure, entry, .. } in &self.context().tracer.borrow().diverted {
            // SAFETY: the template keeps the closure alive, and no cart can reach the template.
            unsafe { (**closure).entry = *entry };
        }
        result
    }

    /// Whether the first two arguments may be this pixel. A cart may set every pixel by a call of its
    /// own, and repeating them all would take long.
    fn is_near(&self, (x, y): (i32, i32), (left, top): (i32, i32)) -> bool {
        let is_near = |position: usize, at: i32, camera: i32| {
            let wanted = f64::from(at) + f64::from(camera);
            self.at(position).as_number().is_none_or(|given| (given - wanted).abs() <= 1.0)
        };
        is_near(1, x, left) && is_near(2, y, top)
    }

    /// Notes the stack, with those of the threads that are waiting for a coroutine.
    fn note_drawing(&self) {
        let resumers = self.context().resumers.borrow();
        let threads = std::iter::once(&self.state).chain(resumers.iter().rev());
        // SAFETY: each of these threads is running, or waiting for the one before it.
        let stack = threads.flat_map(|&thread| unsafe { frames(thread) }).take(DEPTH).collect();
        self.context().tracer.borrow_mut().found = Some(stack);
    }
}

/// Stands in for a drawing call. It makes the call, and then repeats it if that is the only way to
/// tell whether it drew the pixel.
unsafe extern "C-unwind" fn traced_call(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: Lua is running a diverted closure, so the state has a machine and the binding finds its
    // own upvalue. No borrow of the machine or the tracer lasts across a call of the binding, and no
    // value that needs dropping does.
    unsafe {
        let lua = Lua::new(state);
        let tracer = &lua.context().tracer;
        let gfx = &raw mut (*lua.context().machine.get()).gfx;
        let running = Val::read(lua.function_slot()).pointer();
        let own = tracer.borrow().diverted.iter().copied().find(|it| it.closure == running);
        let Diverted { entry, stroke, is_dot, .. } =
            own.expect("only a diverted closure comes here");
        let camera = (*gfx).screen().pen().camera();
        let pixel = tracer.borrow().pixel.filter(|&pixel| !is_dot || lua.is_near(pixel, camera));
        tracer.borrow_mut().probe = pixel.and_then(|(x, y)| (*gfx).probe(x, y, stroke));

        let arguments = ffi::lua_gettop(state);
        let results = entry(state);
        let Some(probe) = tracer.borrow_mut().probe.take() else { return results };
        if (*gfx).has_changed(&probe) {
            lua.note_drawing();
            return results;
        }

        tracer.borrow_mut().repeat = Some((*gfx).begin_repeat(probe));
        ffi::lua_settop(state, arguments);
        let results = entry(state);
        let repeat = tracer.borrow_mut().repeat.take();
        if repeat.is_some_and(|repeat| (*gfx).end_repeat(repeat)) {
            lua.note_drawing();
        }
        results
    }
}
