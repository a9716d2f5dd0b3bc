-- No value within a rule's limits, set at any moment, faults the cart.
local cart = require("tests.support.cart")
local modes = require("logic.modes")

local BUTTONS = { "left", "right", "down", "up", "a", "a", "b", "y", "l", "x" }
local ODD_LISTS = { "[]", "[0]", "[-5, 1e300, 0.5]", '["x", true]', "[999999999]" }
local ODD_SHAPES =
  { "#", "", "#...# ..... ..... ..... #...#", ("##### "):rep(5), "# # # # #", ".. .#" }

local function pick(list) return list[math.random(#list)] end

-- The values to try for each rule, as TOML: both ends of its range, or every choice.
local function extremes()
  local text, cases = console.read("rules.toml"), {}
  for name, value in text:match("^(.-)\n%[shapes%]"):gmatch("\n([%w_]+) = ([^\n]+)") do
    local limit, values = text:match("\n" .. name .. " = {(.-)}") or "", {}
    for choice in (limit:match("%[.*%]") or ""):gmatch('".-"') do
      values[#values + 1] = choice
    end
    if limit:find("min =") then values = { limit:match("min = ([%d.]+), max = ([%d.]+)") } end
    if value == "true" or value == "false" then values = { "true", "false" } end
    if value:find("^%[") then values = ODD_LISTS end
    assert(#values > 0, name .. " has no limits")
    cases[#cases + 1] = { name = name, values = values }
  end
  return cases
end

-- The mode in which a rule matters.
local function mode_for(rule)
  local first_word = rule:match("^%l+")
  if rule:find("garbage") or first_word == "expert" then return "versus" end
  return first_word == "split" and "sprint" or modes.find(first_word) and first_word or nil
end

local function mash(presses)
  for _ = 1, presses do
    local button, player = pick(BUTTONS), math.random(2)
    console.hold(button, player)
    console.step(math.random(2))
    console.release(button, player)
  end
  local now = console.inspect()
  assert(#now.rows == now.height and math.type(now.score) == "integer" and now.score >= 0)
  for _, cell in ipairs(now.piece and now.piece.cells or {}) do
    assert(cell.x >= 1 and cell.x <= now.width and cell.y <= now.height, "outside the well")
    assert(cell.y < 1 or now.rows[cell.y]:sub(cell.x, cell.x) == ".", "inside the stack")
  end
  return now
end

test("every rule takes its extremes mid-game", function()
  for _, case in ipairs(extremes()) do
    local original = console.read("rules.toml")
    cart.start({ rules = { mode = mode_for(case.name), opponent = "expert" } })
    for _, value in ipairs(case.values) do
      cart.set_rule(case.name, value)
      mash(8)
    end
    assert(console.edit("rules.toml", original))
  end
end)

test("extremes pile up at random, on every screen", function()
  local cases = extremes()
  math.randomseed(1)
  for round = 1, 80 do
    for _ = 1, 3 do
      local case = pick(cases)
      cart.set_rule(case.name, pick(case.values))
    end
    if round % 5 == 0 then cart.set_shape(pick({ "I", "O", "T", "S" }), pick(ODD_SHAPES)) end
    if mash(12).screen == "play" and round % 7 == 0 then console.menu(math.random(3)) end
  end
end)

test("the expert plays on while extremes pile up", function()
  local cases = extremes()
  for round = 1, 30 do
    if console.inspect().state ~= "playing" then
      cart.start({ rules = { mode = "versus", opponent = "expert" } })
    end
    local case = pick(cases)
    cart.set_rule(case.name, pick(case.values))
    cart.set_rule(pick({ "width", "height" }), pick({ 10, 11, 16 }))
    if round % 3 == 0 then cart.set_shape(pick({ "I", "O", "T", "S" }), pick(ODD_SHAPES)) end
    console.step(25)
    local rival = console.inspect().rival
    assert(#rival.rows == rival.height)
  end
end)

test("a sprint's record reads as its clock did", function()
  local match, timer = require("logic.match"), require("cartwheel.timer")
  for frames = 3600, 3606 do
    local sprint = { mode = { record = "time" }, games = { {} }, state = "won", frames = frames }
    assert(timer.clock(match.record(sprint) * 60, true) == timer.clock(frames, true))
  end
end)
