//! Seeded edits to generated carts, compared with a fresh run of the edited code.

use cartwheel_core::{Files, Random, Session};
use cartwheel_sdk::InputFrame;

use crate::{edition, program, start};

/// Ways to write `make`, which builds one thing. `FIELDS` is for a constructor and `SETS` for assignments.
const STYLES: [&str; 7] = [
    "local function make(n) return { FIELDS } end",
    "local function make(n) local self = {} SETS return self end",
    "local K = {} K.__index = K
     function K.new(n) local self = setmetatable({}, K) SETS return self end
     local make = K.new",
    "local K = {} K.__index = K
     local function make(n) return setmetatable({ FIELDS }, K) end",
    "local K = Object:extend()
     function K:new(n) SETS end
     local function make(n) return K(n) end",
    "local Base = Object:extend()
     function Base:new(n) SETS end
     local K = Base:extend()
     function K:new(n) K.super.new(self, n) self.kind = 'child' end
     local function make(n) return K(n) end",
    "local function dress(self, n) SETS end
     local function make(n) local made = {} dress(made, n) return made end",
];

const CART: &str = "
local Object = {}
Object.__index = Object
function Object:extend()
  local class = { super = self, __call = Object.__call }
  class.__index = class
  return setmetatable(class, self)
end
function Object:__call(...)
  local object = setmetatable({}, self)
  object:new(...)
  return object
end
local BASE = CONSTANT
STYLE
local function show(value)
  if type(value) == 'function' then return 'f' .. value() end
  if type(value) ~= 'table' then return tostring(value) end
  local parts = {}
  for key, field in pairs(value) do parts[#parts + 1] = key .. '=' .. show(field) end
  table.sort(parts)
  return '{' .. table.concat(parts, ' ') .. '}'
end
local things = {}
function _update()
  local n = sys.frame()
  if n % 2 == 0 then things[#things + 1] = make(n) end
  if n % 3 == 0 then things[#things + 1] = { a = 1, b = BYSTANDER } end
  if n % 4 == 0 then things[#things // 2 + 1].a = 'played' .. n end
  print(show(things), math.random(1000))
end";

struct Cart {
    style: &'static str,
    constant: i64,
    /// The expression of each field that there is.
    fields: [Option<String>; 4],
}

fn expression(random: &mut Random) -> String {
    let number = random.between(1, 3);
    match random.between(0, 9) {
        0 => "BASE".into(),
        1 => format!("BASE * {number} + 0.5"),
        2 => format!("'text{number}'"),
        3 => format!("{{ x = {number}, y = {{ BASE }} }}"),
        4 => format!("math.max({number}, 2)"),
        5 => format!("n + {number}"),
        6 => format!("function() return {number} end"),
        7 => (number > 1).to_string(),
        _ => number.to_string(),
    }
}

impl Cart {
    fn files(&self) -> Files {
        let mut fields = String::new();
        let mut sets = String::new();
        for (name, value) in ["a", "b", "c", "d"].iter().zip(&self.fields) {
            if let Some(value) = value {
                fields += &format!("\n{name} = {value},");
                sets += &format!("\nself.{name} = {value}");
            }
        }
        let style = self.style.replace("FIELDS", &fields).replace("SETS", &sets);
        let main = CART.replace("STYLE", &style).replace("CONSTANT", &self.constant.to_string());
        Files::default().with("main.lua", main.replace("BYSTANDER", "2").into_bytes())
    }

    fn edit(&mut self, random: &mut Random) {
        let field = &mut self.fields[random.between(0, 3) as usize];
        match random.between(0, 5) {
            0 => self.constant += 1,
            1 => *field = None,
            _ => *field = Some(expression(random)),
        }
    }
}

fn play(session: &mut Session, frames: u64) -> String {
    for _ in 0..frames {
        session.step(&InputFrame::default()).unwrap();
    }
    session.take_output().prints.pop().unwrap()
}

/// Gives how many edits landed at once, and how many needed a redo.
fn edit_many_times(seed: u64) -> (u32, u32) {
    let random = &mut Random::new(seed);
    let fields = [true, true, true, false].map(|is_there| is_there.then(|| expression(random)));
    let mut cart = Cart { style: STYLES[seed as usize % STYLES.len()], constant: 5, fields };
    let mut live = start(&cart.files(), None).unwrap();
    let (mut landed, mut redone) = (0, 0);
    for _ in 0..5 {
        play(&mut live, random.between(1, 6) as u64);
        let before = cart.files();
        cart.edit(random);
        let is_stale = !live.edit(edition(&cart.files())).unwrap().stale.is_empty();
        let code =
            |files: &Files| String::from_utf8_lossy(files.get("main.lua").unwrap()).into_owned();
        let story = format!("seed {seed}\n{}\nbecame\n{}", code(&before), code(&cart.files()));
        assert_eq!(live.redo(program(None)), Ok(is_stale), "{story}");
        assert_eq!(live.stale(), Ok(vec![]), "{story}");
        *if is_stale { &mut redone } else { &mut landed } += 1;

        let found = play(&mut live, 1);
        assert_eq!(found, play(&mut start(&cart.files(), None).unwrap(), live.frame()), "{story}");
    }
    (landed, redone)
}

fn check_seeds(seeds: std::ops::Range<u64>) {
    let counts: Vec<_> = seeds.map(edit_many_times).collect();
    let landed: u32 = counts.iter().map(|(landed, _)| landed).sum();
    let redone: u32 = counts.iter().map(|(_, redone)| redone).sum();
    assert!(redone > 0 && landed > 2 * redone, "{landed} landed, and {redone} were redone");
}

#[test]
fn generated_carts_end_as_a_fresh_run_of_their_new_code_does() {
    check_seeds(0..14);
}

#[test]
fn so_do_many_more() {
    check_seeds(14..400);
}
