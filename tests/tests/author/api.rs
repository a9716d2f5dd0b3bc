//! The description in `sdk/api` is true of the console.

use std::collections::BTreeSet;

use cartwheel_api::description::{self, Entry, Form, Section, Typed};
use cartwheel_testing::script;
use cartwheel_tests::{Desk, repository};

fn entries(sections: &[Section]) -> impl Iterator<Item = &Entry> {
    sections.iter().flat_map(|section| &section.names)
}

fn assert_names(sections: &[Section], real: BTreeSet<String>) {
    let described: BTreeSet<_> = entries(sections).map(|entry| entry.name.clone()).collect();
    let differences: Vec<_> = described.symmetric_difference(&real).collect();
    assert!(differences.is_empty(), "sdk/api and the console differ in {differences:?}");
}

#[test]
fn the_description_names_all_of_the_api_and_nothing_else() {
    assert_names(&description::cart(), cartwheel_lua::api_names().into_iter().collect());
    let console = script::NAMES.iter().map(|name| format!("console.{name}"));
    assert_names(&description::script(), console.chain(["test".into()]).collect());
}

const PROBE: &str = r#"
image, map = gfx.image("art/wick.aseprite"), gfx.tilemap("maps/coast.tmx")
font, sliced = gfx.font("art/tiles.png"), gfx.image("walker.aseprite")
local failures = {}
function accepts(what, call)
  local ok, why = pcall(call)
  if not ok then table.insert(failures, what .. ": " .. why) end
end
function refuses(what, message, call)
  local ok, why = pcall(call)
  if ok or not (why .. "\n"):find(message, 1, true) then
    table.insert(failures, what .. ": expected " .. message .. ", got " .. tostring(why))
  end
end
function is(kind, value)
  local real = math.type(value) == "integer" and "integer" or type(value)
  assert(kind:find(real) or real == "nil" and kind:find("?", 1, true), "gave a " .. real)
end
function _update() assert(#failures == 0, table.concat(failures, "\n")) end
"#;

/// A valid argument, in Wick's folder.
fn sample(call: &str, typed: &Typed) -> String {
    let literal = match (call, &*typed.name, &*typed.kind) {
        ("gfx.tilemap", "path", _) => "'maps/coast.tmx'",
        (_, "path", _) => "'art/tiles.png'",
        ("gfx.image_from", "text", _) => "'#'",
        ("audio.music", "name", _) => "'dusk'",
        ("audio.play" | "audio.stop", "name", _) => "'jump'",
        ("input.console_label", ..) => "'pause'",
        ("input.stick", "side", _) => "'right'",
        ("gfx.blend", "mode", _) => "'add'",
        (_, "texture", _) => "map",
        ("sys.preset", ..) => "'moon'",
        ("sys.set_rule", "name", _) => "'snail_speed'",
        ("scores.award_medal" | "scores.has_medal", ..) => "'gold'",
        (_, "tag", _) | ("image:tag", ..) => "'run'",
        ("image:slice", "name", _) => "'feet'",
        (_, "layer", _) => "'ground'",
        (_, "colors", _) => "{ ['#'] = 3 }",
        (.., "input.Button" | "string" | "string|number") => "'a'",
        (.., "number" | "integer" | "any") => "1",
        (.., "boolean") => "false",
        (.., "gfx.Image") => "image",
        (.., "gfx.Map") => "map",
        _ => "{}",
    };
    literal.to_owned()
}

/// A Lua statement that checks a value against its described type.
fn type_check(kind: &str, value: &str) -> String {
    match kind.trim_end_matches('?') {
        "integer" | "string" | "boolean" => format!("is({kind:?}, {value})"),
        plain if plain.ends_with("[]") || plain.starts_with("table") => {
            format!("is('table', {value})")
        }
        _ => String::new(),
    }
}

/// Lua that tries one function with right arguments, and with a wrong one in each place.
fn probes(entry: &Entry, sections: &[Section]) -> Vec<String> {
    let name = &entry.name;
    let (parameters, results) = match &entry.form {
        Form::Function { parameters, results } => (parameters, results),
        Form::Value(kind) => {
            return vec![format!("accepts('{name}', function() {} end)", type_check(kind, name))];
        }
    };
    let valid: Vec<_> = parameters.iter().map(|typed| sample(name, typed)).collect();
    let callee = name.replace("image:slice", "sliced:slice");
    let call = |arguments: &[String]| format!("{callee}({})", arguments.join(", "));
    let refuses = |index: usize, wrong: &str, message: &str| {
        let mut arguments = valid.clone();
        arguments[index] = wrong.to_owned();
        format!("refuses('{name}', {message:?}, function() {} end)", call(&arguments))
    };

    let needed = parameters.partition_point(|typed| !typed.optional);
    let checks = results.iter().zip(1..).map(|(r, i)| type_check(&r.kind, &format!("got[{i}]")));
    let checks = checks.collect::<Vec<_>>().join(" ");
    let accepts = |arguments: &[String]| {
        format!("accepts('{name}', function() local got = {{ {} }} {checks} end)", call(arguments))
    };
    let mut lines = vec![accepts(&valid), accepts(&valid[..needed])];
    for (index, typed) in parameters.iter().enumerate().filter(|(_, typed)| typed.kind != "any") {
        let position = index + 1 + usize::from(name.contains(':'));
        lines.push(refuses(index, "print", &format!("argument {position} ({})", typed.name)));
        let mut types = sections.iter().flat_map(|section| &section.types);
        if let Some((_, fields)) = types.find(|(class, _)| *class == typed.kind) {
            let names: Vec<_> = fields.iter().map(|(field, _)| &*field.name).collect();
            let all = format!("the options are {}\n", names.join(", "));
            lines.push(refuses(index, "{ zzzzzz = 1 }", &all));
        }
    }
    lines
}

#[test]
fn every_call_takes_the_described_arguments_and_options_and_gives_the_described_results() {
    let sections = description::cart();
    let lines: Vec<_> = entries(&sections).flat_map(|entry| probes(entry, &sections)).collect();
    assert!(lines.len() > 300);
    let desk = Desk::new();
    crate::new::copy_wick(&desk, "cart");
    let walker = std::fs::read(repository("tests/carts/twins/shared/walker.aseprite")).unwrap();
    desk.write("cart/walker.aseprite", walker);
    desk.write("cart/cart.toml", "daily = true\nmedals.gold.title = 'Gold'");
    desk.write("cart/main.lua", PROBE.to_owned() + &lines.join("\n"));
    desk.run("run ./cart --headless --frames 1").ok();
}
