//! Plain data, to and from a script's Lua state.

use cartwheel_core::save::SAVE_DEPTH;
use cartwheel_sdk::Value;
use mlua::{IntoLua, Lua};

pub fn to_lua(lua: &Lua, value: &Value) -> mlua::Result<mlua::Value> {
    match value {
        Value::Nil => Ok(mlua::Nil),
        Value::Bool(on) => on.into_lua(lua),
        Value::Int(number) => number.into_lua(lua),
        Value::Float(number) => number.into_lua(lua),
        Value::Text(text) => text.as_str().into_lua(lua),
        Value::Bytes(bytes) => lua.create_string(bytes)?.into_lua(lua),
        Value::List(items) => {
            let list = lua.create_table_with_capacity(items.len(), 0)?;
            for (index, item) in (1..).zip(items) {
                list.raw_set(index, to_lua(lua, item)?)?;
            }
            list.into_lua(lua)
        }
        Value::Table(fields) => {
            let table = lua.create_table_with_capacity(0, fields.len())?;
            for (key, value) in fields {
                table.raw_set(to_lua(lua, key)?, to_lua(lua, value)?)?;
            }
            table.into_lua(lua)
        }
    }
}

pub fn from_lua(value: &mlua::Value, depth: usize) -> Result<Value, String> {
    Ok(match value {
        mlua::Value::Nil => Value::Nil,
        mlua::Value::Boolean(on) => Value::Bool(*on),
        mlua::Value::Integer(number) => Value::Int(*number),
        mlua::Value::Number(number) => Value::Float(*number),
        mlua::Value::String(text) => String::from_utf8(text.as_bytes().to_vec())
            .map_or_else(|error| Value::Bytes(error.into_bytes()), Value::Text),
        mlua::Value::Table(_) if depth > SAVE_DEPTH => {
            return Err("a table nests too deeply".into());
        }
        mlua::Value::Table(table) => {
            let field =
                |(key, value)| Ok((from_lua(&key, depth + 1)?, from_lua(&value, depth + 1)?));
            let mut fields: Vec<(Value, Value)> =
                table.pairs().flatten().map(field).collect::<Result<_, String>>()?;
            fields.sort_by_key(|(key, _)| (key.as_i64(), key.as_str().map(str::to_owned)));
            if fields.iter().zip(1..).all(|((key, _), index)| key.as_i64() == Some(index)) {
                Value::List(fields.into_iter().map(|(_, item)| item).collect())
            } else {
                Value::Table(fields)
            }
        }
        other => return Err(format!("a {} is not plain data", other.type_name())),
    })
}
