//! Writes a Rust cart's side of each call: its message, and the method that sends it.

use std::collections::BTreeMap;

use crate::description::{Call, Typed, rust_calls};
use crate::text::comment;

const MESSAGES_HEADER: &str =
    "//! Every call of the cart API, as a value. Made from `sdk/api`. Do not edit.

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::effect::{Effect, Parts};
use crate::gfx::*;
use crate::records::{RecordOptions, ScoreOptions};
use crate::{Button, MusicOptions, PlayOptions, ToneOptions, Value};
";

const METHODS_HEADER: &str =
    "//! The methods that only send a message. Made from `sdk/api`. Do not edit.

use std::fmt::Display;

use super::*;
use crate::gfx::{BlitOptions, Color, ImageId, ImageOptions, Ink, LineOptions, TextOptions};
use crate::{PlayOptions, ToneOptions};
";

/// `sdk/src/calls/call.rs`.
pub fn messages() -> String {
    let calls = rust_calls();
    let mut variants = String::new();
    let mut effects = String::new();
    for call in &calls {
        variants += &format!("    {},\n", call.message(Typed::rust));
        effects += &format!("            Self::{} {{ .. }} => {},\n", call.variant(), effect(call));
    }
    let count = calls.len();
    format!(
        "{MESSAGES_HEADER}
/// One call of the cart API, with its arguments in the API's order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Call {{
{variants}}}

impl Call {{
    /// How many kinds of call there are.
    pub const KINDS: usize = {count};

    /// The call's name, and what it does to the machine.
    pub fn effect(&self) -> Effect {{
        match self {{
{effects}        }}
    }}
}}
"
    )
}

fn effect(call: &Call) -> String {
    let name = call.name.replace(':', ".");
    let changes = call.changes.as_deref().map_or("Parts::ALL".to_owned(), parts);
    match &call.reads {
        _ if call.results.is_empty() => format!("Effect::command({name:?}, {changes})"),
        Some(reads) => format!("Effect::lookup({name:?}, {changes}, {})", parts(reads)),
        None => format!("Effect::query({name:?}, {changes})"),
    }
}

fn parts(names: &[String]) -> String {
    let names = names.iter().map(|name| format!("Parts::{}", name.to_uppercase()));
    names.reduce(|all, next| format!("{all}.and({next})")).unwrap_or("Parts::NONE".into())
}

/// `sdk/src/console/described.rs`.
pub fn methods() -> String {
    let mut by_owner = BTreeMap::<String, Vec<String>>::new();
    for call in rust_calls().iter().filter(|call| call.has_method) {
        let (library, name) = call.name.split_once('.').expect(&call.name);
        let owner = match library {
            "input" => "Controls".to_owned(),
            _ => library[..1].to_uppercase() + &library[1..],
        };
        let methods = by_owner.entry(owner).or_default();
        if call.parameters.last().is_some_and(|last| last.name == "options") {
            methods.push(method(call, name, &call.help, false));
            let help = format!("As [`Self::{name}`], with options.");
            methods.push(method(call, &format!("{name}_with"), &help, true));
        } else {
            methods.push(method(call, name, &call.help, false));
        }
    }
    let mut text = METHODS_HEADER.to_owned();
    for (owner, methods) in by_owner {
        text += &format!("\nimpl {owner}<'_> {{\n{}}}\n", methods.join("\n"));
    }
    text
}

fn method(call: &Call, name: &str, help: &str, takes_options: bool) -> String {
    let is_taken = |parameter: &Typed| takes_options || parameter.name != "options";
    let mut signature = "&self".to_owned();
    for parameter in call.parameters.iter().filter(|parameter| is_taken(parameter)) {
        let kind = parameter.spelling("argument").map_or(parameter.rust(), str::to_owned);
        signature += &format!(", {}: {kind}", parameter.name);
    }
    let message = call.message(|parameter| match is_taken(parameter) {
        true => parameter.spelling("send").unwrap_or("{}").replace("{}", &parameter.name),
        false => "Default::default()".to_owned(),
    });
    let (result, body) = match &call.results[..] {
        [] => (String::new(), format!("self.link.tell(Call::{message});")),
        [result] => (format!(" -> {}", result.rust()), format!("self.link.ask(Call::{message})")),
        _ => panic!("{}: write the method by hand, since it has several results", call.name),
    };
    let help = comment(help, "    /// ");
    format!(
        "{help}    #[track_caller]\n    pub fn {name}({signature}){result} {{\n        {body}\n    }}\n"
    )
}
