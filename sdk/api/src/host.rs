//! Writes the host's side of each call: its Lua binding, and its handler for a Rust cart's message.
//! Both run the same expression.

use crate::description::{Call, Typed, lua_calls, rust_calls};

/// A list of `Binding`s, for `host/lua` to include.
pub fn lua_bindings() -> String {
    let bindings: String = lua_calls().iter().map(binding).collect();
    format!("&[\n{bindings}]\n")
}

fn binding(call: &Call) -> String {
    let (constructor, mut body) = match call.cost.as_deref() {
        None => ("new", String::new()),
        Some("tiny") => ("quick", String::new()),
        Some("area") => ("quick", "        burn_for_drawing(call, machine);\n".to_owned()),
        Some(other) => panic!("{}: no cost \"{other}\"", call.name),
    };
    for (index, parameter) in call.parameters.iter().enumerate() {
        body += &format!("        let {} = {};\n", parameter.name, read(parameter, index + 1));
    }
    body += &match &call.results[..] {
        [] => format!("        {};\n        Ok(())\n", call.run),
        [result] if result.is_borrowed() => format!("        Ok(call.hold({}))\n", call.run),
        _ => format!("        Ok({})\n", call.run),
    };
    let lua_call = if body.contains("call") { "call" } else { "_" };
    format!(
        "    Binding::{constructor}({:?}, |{lua_call}, machine| {{\n{body}    }}),\n",
        call.name
    )
}

/// The expression that reads a Lua argument.
fn read(parameter: &Typed, position: usize) -> String {
    let argument = format!("call.arg({position}, {:?})", parameter.name);
    let reader = format!("read::{}", snake_case(&parameter.type_name));
    match parameter.default.as_deref() {
        Some("Default::default()") => format!("{argument}.optional({reader})?.unwrap_or_default()"),
        Some(default) => format!("{argument}.optional({reader})?.unwrap_or({default})"),
        None if parameter.is_option() => format!("{argument}.optional({reader})?"),
        None => format!("{reader}({argument})?"),
    }
}

/// `gfx.BlitOptions` becomes `blit_options`.
fn snake_case(type_name: &str) -> String {
    let mut name = String::new();
    for letter in type_name.rsplit('.').next().unwrap_or_default().chars() {
        if letter.is_uppercase() && !name.is_empty() {
            name.push('_');
        }
        name.push(letter.to_ascii_lowercase());
    }
    name
}

/// The function `run`, which does a `Call` and gives its answer, for `host/runtime` to include.
pub fn handlers() -> String {
    let arms: String = rust_calls().iter().map(handler).collect();
    format!(
        "fn run(call: Call, machine: &mut Machine) -> Result<Value, String> {{\n    match call {{\n{arms}    }}\n}}\n"
    )
}

fn handler(call: &Call) -> String {
    let mut lines = Vec::new();
    // The expression is written for Lua's strings, which are borrowed.
    for parameter in &call.parameters {
        let name = &parameter.name;
        match &*parameter.rust() {
            "String" => lines.push(format!("let {name} = {name}.as_str();")),
            "Option<String>" => lines.push(format!("let {name} = {name}.as_deref();")),
            _ => {}
        }
    }
    let run = &call.run;
    lines.push(match &call.results[..] {
        [] => format!("{run}; Ok(Value::Nil)"),
        [result] if result.rust() == "Value" => format!("Ok({run}.to_owned())"),
        [result] => match result.spelling("answer") {
            Some(answer) if result.nullable => {
                format!("Ok({run}.map_or(Value::Nil, |it| {}))", answer.replace("{}", "it"))
            }
            Some(answer) => format!("Ok({})", answer.replace("{}", run)),
            None => format!("to_value(&{run})"),
        },
        _ => format!("to_value(&{run})"),
    });
    let pattern = call.message(|parameter| parameter.name.clone());
    format!("        Call::{pattern} => {{ {} }}\n", lines.join(" "))
}
