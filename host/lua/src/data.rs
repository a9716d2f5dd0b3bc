//! Rust values as Lua values, and Lua values as plain data.

use cartwheel_sdk::Value;
use cartwheel_sdk::console::Slice;

use super::args::describe;
use super::vm::{Lua, ToLua, Val};

/// How many tables may be inside one another.
const DEPTH_LIMIT: usize = cartwheel_core::save::SAVE_DEPTH;
/// What it burns to put one value into a new table.
const FUEL_PER_VALUE: usize = 32;

macro_rules! through {
    ($wide:ty: $($narrow:ty),*) => {$(
        impl ToLua for $narrow {
            #[inline(always)]
            fn to_lua(self, _: &Lua) -> Val<'_> {
                (self as $wide).into()
            }
        }
    )*};
}

through!(i64: u8, u16, u32, u64, usize, i32, i64);
through!(f64: f32, f64);
through!(bool: bool);

impl ToLua for &str {
    fn to_lua(self, lua: &Lua) -> Val<'_> {
        lua.string(self)
    }
}

impl ToLua for String {
    fn to_lua(self, lua: &Lua) -> Val<'_> {
        lua.string(self)
    }
}

impl<T: ToLua> ToLua for Option<T> {
    #[inline]
    fn to_lua(self, lua: &Lua) -> Val<'_> {
        self.map_or(Val::NIL, |value| value.to_lua(lua))
    }
}

impl<T: ToLua> ToLua for Vec<T> {
    fn to_lua(self, lua: &Lua) -> Val<'_> {
        lua.burn(self.len() * FUEL_PER_VALUE);
        let list = lua.table(self.len(), 0);
        for (index, item) in (1i64..).zip(self) {
            lua.set(list, index, item.to_lua(lua));
        }
        list
    }
}

impl ToLua for &Value {
    fn to_lua(self, lua: &Lua) -> Val<'_> {
        match self {
            Value::Nil => Val::NIL,
            Value::Bool(on) => (*on).into(),
            Value::Int(number) => (*number).into(),
            Value::Float(number) => (*number).into(),
            Value::Text(text) => lua.string(text),
            Value::Bytes(bytes) => lua.string(bytes),
            Value::List(items) => items.iter().collect::<Vec<_>>().to_lua(lua),
            Value::Table(fields) => {
                lua.burn(fields.len() * FUEL_PER_VALUE);
                let table = lua.table(0, fields.len());
                for (key, value) in fields {
                    lua.set(table, key.to_lua(lua), value.to_lua(lua));
                }
                table
            }
        }
    }
}

impl ToLua for Slice {
    fn to_lua(self, lua: &Lua) -> Val<'_> {
        let rect = |x: i32, y: i32, width: i32, height: i32| {
            let fields = [("x", x), ("y", y), ("width", width), ("height", height)];
            lua.record(&fields.map(|(name, value)| (name, value.to_lua(lua))))
        };
        let slice = rect(self.x, self.y, self.width, self.height);
        if let Some(center) = self.center {
            lua.set_field(slice, "center", rect(center.x, center.y, center.width, center.height));
        }
        lua.set_field(slice, "pivot_x", self.pivot_x.to_lua(lua));
        lua.set_field(slice, "pivot_y", self.pivot_y.to_lua(lua));
        slice
    }
}

impl ToLua for Value {
    fn to_lua(self, lua: &Lua) -> Val<'_> {
        (&self).to_lua(lua)
    }
}

/// How a key follows its table's name: `.x` or `[1]`.
pub fn key_path(key: Val) -> String {
    let is_word = |text: &&str| {
        text.len() < 60
            && text.starts_with(|c: char| !c.is_ascii_digit())
            && text.chars().all(|c| c == '_' || c.is_ascii_alphanumeric())
    };
    key.as_str()
        .filter(is_word)
        .map_or_else(|| format!("[{}]", describe(key)), |name| format!(".{name}"))
}

/// Copies plain data out of Lua. `name` is what a message calls it, and `mebibytes` bounds the
/// work: a few tables that share their parts can stand for billions of values.
pub fn to_value(value: Val, name: &str, mebibytes: usize) -> Result<Value, String> {
    copy(value, name, mebibytes, false)
}

/// The same, but what is not plain data is copied as its name, such as `function #12`.
pub fn to_value_with_names(value: Val, name: &str, mebibytes: usize) -> Result<Value, String> {
    copy(value, name, mebibytes, true)
}

/// A copy of nil, a boolean, a number or a string.
pub fn scalar(value: Val) -> Option<Value> {
    if value.is_nil() {
        Some(Value::Nil)
    } else if let Some(on) = value.as_bool() {
        Some(Value::Bool(on))
    } else if let Some(number) = value.as_int() {
        Some(Value::Int(number))
    } else if let Some(number) = value.as_float() {
        Some(Value::Float(number))
    } else if let Some(text) = value.as_str() {
        Some(Value::Text(text.to_owned()))
    } else {
        value.as_bytes().map(|bytes| Value::Bytes(bytes.to_vec()))
    }
}

fn copy(value: Val, name: &str, mebibytes: usize, names_objects: bool) -> Result<Value, String> {
    let mut copier = Copier { room: mebibytes << 20, path: Vec::new(), names_objects };
    copier.copy(value).map_err(|problem| {
        let path = || copier.path.iter().map(|&(_, key)| key_path(key)).collect::<String>();
        match problem {
            Problem::Large => format!("{name} is larger than {mebibytes} MiB"),
            Problem::Deep => format!("{name} is more than {DEPTH_LIMIT} levels deep"),
            Problem::Cycle => format!("{name}{} is a table that contains itself", path()),
            Problem::Kind(value) => {
                format!("{name}{} is {}, which is not plain data", path(), describe(value))
            }
            Problem::Key(key) => {
                format!("{name}{} has {} as a key, which is not plain data", path(), describe(key))
            }
        }
    })
}

enum Problem<'a> {
    Large,
    Deep,
    Cycle,
    Kind(Val<'a>),
    Key(Val<'a>),
}

struct Copier<'a> {
    /// Bytes left, counting one for a value and one for each byte of a string.
    room: usize,
    /// The tables being copied, each with the key that it has reached.
    path: Vec<(Val<'a>, Val<'a>)>,
    names_objects: bool,
}

impl<'a> Copier<'a> {
    fn copy(&mut self, value: Val<'a>) -> Result<Value, Problem<'a>> {
        let size = 1 + value.as_bytes().map_or(0, <[u8]>::len);
        self.room = self.room.checked_sub(size).ok_or(Problem::Large)?;
        if value.is_table() {
            return self.copy_table(value);
        }
        scalar(value).map_or_else(|| self.refuse(value, Problem::Kind(value)), Ok)
    }

    /// What to make of an object that cannot be copied.
    fn refuse(&self, object: Val, problem: Problem<'a>) -> Result<Value, Problem<'a>> {
        let kind = object.as_handle().map_or(object.type_name(), |handle| handle.0.name);
        let name = Value::Text(format!("{kind} #{}", object.serial()));
        if self.names_objects { Ok(name) } else { Err(problem) }
    }

    fn copy_table(&mut self, table: Val<'a>) -> Result<Value, Problem<'a>> {
        if self.path.iter().any(|&(outer, _)| outer == table) {
            return self.refuse(table, Problem::Cycle);
        }
        if self.path.len() == DEPTH_LIMIT {
            return self.refuse(table, Problem::Deep);
        }
        // A huge table is refused before its keys are sorted.
        if table.entries().nth(self.room).is_some() {
            return Err(Problem::Large);
        }
        let entries = table.sorted_entries();
        let is_list = (1..).zip(&entries).all(|(index, (key, _))| key.as_int() == Some(index));
        let mut keys = Vec::new();
        let mut values = Vec::with_capacity(entries.len());
        for (key, value) in entries {
            if key.serial() != 0 || key.is_function() {
                keys.push(self.refuse(key, Problem::Key(key))?);
            } else if !is_list {
                keys.push(self.copy(key)?);
            }
            self.path.push((table, key));
            values.push(self.copy(value)?);
            self.path.pop();
        }
        Ok(if is_list {
            Value::List(values)
        } else {
            Value::Table(keys.into_iter().zip(values).collect())
        })
    }
}
