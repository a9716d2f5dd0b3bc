//! Handles: how a cart holds something that lives in the machine, such as an image.
//!
//! A handle is only a class and a number, and there is one Lua object for each such pair. So
//! handles can be compared and used as keys, and a reload sees the same image as the same value.

use cartwheel_core::{Machine, did_you_mean};
use mlua_sys as ffi;

use super::layout::{Userdata, tag};
use super::{Binding, Call, Held, Lua, Result, ToLua, Val};

/// A kind of handle. Declare each as a `static`, since its address identifies it.
pub struct Class {
    /// What messages call it, such as `image`. The registry keeps its metatable under this name.
    pub name: &'static str,
    /// Its read-only fields.
    pub fields: &'static [&'static str],
    /// Reads one of `fields` from the handle with this number.
    pub field: fn(&Call, &mut Machine, u32, &str) -> Result<Held>,
}

/// A handle, as a binding returns it: its class and its number.
#[derive(Clone, Copy)]
pub struct Handle(pub &'static Class, pub u32);

/// The contents of a handle's userdata.
#[repr(C)]
struct Stored {
    class: &'static Class,
    number: u32,
    /// Tells it from other userdata, such as a test script's open file.
    mark: u32,
}

/// No address or size has this as its upper half. `c/walk.c` knows it too.
const MARK: u32 = 0xCA27_3EE1;

impl Class {
    /// Makes the class's metatable, which also holds its methods and its handles. A method is named
    /// like `image:tag`, and the handle is its first argument.
    pub fn register(&'static self, lua: &Lua, methods: impl Iterator<Item = &'static Binding>) {
        let metatable = lua.table(0, 8);
        lua.set_field(metatable, "__name", lua.string(self.name));
        lua.set_field(metatable, "__metatable", lua.string(self.name));
        lua.set_field(metatable, "__index", Binding::quick(self.name, index).to_lua(lua));
        lua.set_field(metatable, "__newindex", Binding::new(self.name, assign).to_lua(lua));
        for method in methods {
            let name = method.name.rsplit(':').next().unwrap_or_default();
            lua.set_field(metatable, name, method.to_lua(lua));
        }
        lua.set_field(lua.registry(), self.name, metatable);
    }

    /// Which of these numbers belong to a handle that the cart still holds.
    pub fn held(&self, lua: &mut Lua, numbers: &[u32]) -> Vec<u32> {
        // The metatable keeps every handle alive, so for one collection these move to a weak table.
        let metatable = lua.hold(lua.get_field(lua.registry(), self.name));
        let serial = lua.serial();
        let weakly = lua.table(0, 0);
        lua.set_metatable(weakly, lua.record(&[("__mode", lua.string("v"))]));
        lua.set_serial(serial);
        for &number in numbers {
            lua.set(weakly, i64::from(number), lua.get(lua.read(metatable), i64::from(number)));
            lua.set(lua.read(metatable), i64::from(number), Val::NIL);
        }
        let weakly = lua.hold(weakly);
        lua.collect();

        let mut held = Vec::new();
        for &number in numbers {
            let handle = lua.get(lua.read(weakly), i64::from(number));
            if !handle.is_nil() {
                lua.set(lua.read(metatable), i64::from(number), handle);
                held.push(number);
            }
        }
        held
    }
}

impl ToLua for Handle {
    fn to_lua(self, lua: &Lua) -> Val<'_> {
        let Self(class, number) = self;
        let metatable = lua.get_field(lua.registry(), class.name);
        assert!(metatable.is_table(), "the class {} is not registered", class.name);
        let known = lua.get(metatable, i64::from(number));
        if !known.is_nil() {
            return known;
        }
        // SAFETY: the new block has the right size, and Lua aligns it for a pointer.
        let handle = unsafe {
            lua.make(|| {
                let block = ffi::lua_newuserdatauv(lua.state, size_of::<Stored>(), 0);
                block.cast::<Stored>().write(Stored { class, number, mark: MARK });
            })
        };
        lua.set_metatable(handle, metatable);
        lua.set(metatable, i64::from(number), handle);
        handle
    }
}

impl Val<'_> {
    /// The handle, if this is one.
    #[inline(always)]
    pub fn as_handle(self) -> Option<Handle> {
        if self.tag != tag::USERDATA {
            return None;
        }
        let userdata = self.pointer::<Userdata>();
        // SAFETY: the contents of a userdata with no user values follow it. Only the mark is read
        // until it has shown what they are.
        unsafe {
            let stored = userdata.add(1).cast::<Stored>();
            let is_handle = (*userdata).user_values == 0
                && (*userdata).length == size_of::<Stored>()
                && (*stored).mark == MARK;
            is_handle.then(|| Handle((*stored).class, (*stored).number))
        }
    }
}

fn index(call: &Call, machine: &mut Machine) -> Result<Held> {
    let Handle(class, number) = call.value(1).as_handle().ok_or("not a handle")?;
    let name = call.value(2).as_str().ok_or("its fields have names, not numbers")?;
    if class.fields.contains(&name) {
        return (class.field)(call, machine, number, name);
    }
    // The metatable holds the methods. The names of its own entries start with `__`.
    let metatable = call.metatable(call.value(1));
    let method = call.get(metatable, call.value(2));
    if !method.is_nil() && !name.starts_with("__") {
        return Ok(call.hold(method));
    }
    let keys = metatable.sorted_entries().into_iter().filter_map(|(key, _)| key.as_str());
    let known = class.fields.iter().copied().chain(keys.filter(|key| !key.starts_with("__")));
    Err(format!("no field \"{name}\"{}", did_you_mean(name, known)).into())
}

fn assign(_: &Call, _: &mut Machine) -> Result {
    Err("its fields cannot be changed".into())
}
