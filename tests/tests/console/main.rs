//! The console without its window: commands, watching, rules, history, replays and stored data.

mod checking;
mod commands;
mod consent;
mod endurance;
mod history;
mod inspecting;
mod memory;
mod names;
mod overwriting;
mod owners;
mod parts;
mod past;
mod privacy;
mod records;
mod replays;
mod rhythm;
mod rule_choices;
mod rule_fields;
mod rule_writing;
mod rules;
mod samples;
mod scripts;
mod shipped;
mod slips;
#[cfg(target_os = "linux")]
mod stopping;
mod storage;
mod test_flags;
mod thinning;
mod versions;
mod watching;

/// A dot that the buttons move. It draws random numbers too, and keeps its trail on the screen.
const WALKER: &str = r#"
local x, steps = 10, 0
function _update()
  if input.down("right") then x = x + rules.speed end
  steps = steps + 1
end
function _draw() gfx.pixel(x, math.random(0, 200), 7) end
function _inspect() return { x = x, steps = steps, width = rules.width } end
"#;

const RULES: &str = r#"# Pixels a frame.
speed = 1   # keep it small
width = 10
tint = "red"

[limits]
speed = { min = 1, max = 9, step = 1 }
width = { min = 4, max = 40, restart = true }
tint = { choices = ["red", "blue"], preference = true }

[presets.fast]
speed = 5
"#;

/// A desk with that cart in `walker`.
fn walker() -> cartwheel_tests::Desk {
    cartwheel_tests::Desk::with(&[("walker/main.lua", WALKER), ("walker/rules.toml", RULES)])
}
