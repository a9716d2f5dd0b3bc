//! Through the real program: other processes, the real limits, and Snake.

use cartwheel_tests::Desk;

/// Prints everything that depends on addresses, hashing or the collector in standard Lua.
const UNSTEADY: &str = r##"
local weak, objects = setmetatable({}, { __mode = "v" }), {}
for i = 1, 50 do objects[i] = {} end
function _update()
  local t, borders = {}, {}
  for i = 1, 400 do
    local key = ({ math.random(40), "k" .. math.random(40), objects[math.random(50)] })[math.random(3)]
    t[key] = math.random(3) > 1 or nil
    borders[i], weak[i] = #t, {}
  end
  local alive = 0
  for _ in pairs(weak) do alive = alive + 1 end
  print(table.concat(borders), alive, collectgarbage("count"), t, ("%p"):format(print), math.random())
end
"##;

#[test]
fn two_processes_agree_on_borders_weak_tables_and_names_of_objects() {
    let desk = Desk::with(&[("cart/main.lua", UNSTEADY)]);
    let [first, second] = [(); 2].map(|()| desk.run("run cart --headless --frames 100").ok().out);
    assert_eq!(first.lines().count(), 100);
    assert!(first == second);
    assert!(first != desk.run("run cart --headless --frames 100 --seed 1").ok().out);
}

#[test]
fn a_fault_in_every_frame_is_reported_once() {
    let desk = Desk::with(&[("cart/main.lua", "function _update() error('again') end")]);
    let ran = desk.run("run cart --headless --frames 3600").fails(1, "main.lua:1: again");
    assert_eq!(ran.err.matches("again").count(), 1);
}

#[test]
fn snake_goes_on_through_edits_of_its_rules_its_looks_and_a_fault() {
    let script = r#"
      local function edit(path, old, new)
        local text = console.read(path)
        local from, to = assert(text:find(old, 1, true))
        return console.edit(path, text:sub(1, from - 1) .. new .. text:sub(to + 1))
      end
      local function head() return console.inspect().body[1].x end
      console.tap("a")
      console.step(20)
      local x, food = head(), console.inspect().food

      assert(edit("logic/game.lua", "function game.update(self, rules)", "function game.update(self, rules) self.snakes[1].score = 77"))
      assert(not edit("main.lua", "function _update()", "function _update("))
      assert(edit("main.lua", "function _update(", "function _update() error('slip')"))
      assert(not pcall(console.step))
      assert(edit("main.lua", " error('slip')", ""))
      assert(head() == x and console.inspect().food.x == food.x)
      console.step(20)
      assert(console.inspect().state == "playing" and console.inspect().score == 77 and head() > x)
      print("done")
    "#;
    assert_eq!(Desk::new().script("snake", script).ok().out, "done\n");
}

/// A module whose results depend on everything that differs between two Luas, or two systems.
const SENSITIVE: &str = r#"
return function()
  math.randomseed(9)
  local words = {}
  local function note(value)
    words[#words + 1] = math.type(value) == "float" and ("%.17g"):format(value) or tostring(value)
  end
  for _, name in ipairs { "exp", "log", "sin", "cos", "tan", "atan", "sinh", "log10" } do
    for i = 1, 200 do note(math[name](i / 7)) end
  end
  local list, set = {}, {}
  for i = 1, 40 do
    list[i] = i
    set[{}], set["key" .. math.random(1000)], set[function() return i end] = i, i, i
  end
  table.sort(list, function() return math.random() < 0.5 end)
  note(table.concat(list, ","))
  for _, value in pairs(set) do note(value) end
  for _, value in next, set do note(value) end
  return table.concat(words, " ")
end
"#;

#[test]
fn a_module_gives_the_same_results_in_a_cart_and_in_its_test() {
    let main = "function _update() end function _inspect() return require('sensitive')() end";
    let test =
        "local here = require('sensitive')() assert(#here > 20000 and here == console.inspect())";
    let desk = Desk::with(&[
        ("cart/main.lua", main),
        ("cart/sensitive.lua", SENSITIVE),
        ("cart/tests/same.lua", test),
    ]);
    assert!(desk.run("test cart").ok().out.contains("1 passed"));
}
