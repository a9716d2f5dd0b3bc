-- The whole cart, played through its buttons.

local expect = require("tests.support.expect")

local function head() return console.inspect().body[1] end

local function begin(options)
  console.restart(options or {})
  console.tap("a")
  expect(console.inspect().state, "playing")
end

local function begin_two_players(options)
  console.restart(options or {})
  for _, button in ipairs({ "up", "up", "right", "a" }) do
    console.tap(button)
  end
end

-- Steers to the next food, going only right and down. It needs a short snake and no walls.
local function eat()
  local score = console.inspect().score
  for _ = 1, 200 do
    local now = console.inspect()
    if now.score > score then return end
    console.tap(now.body[1].x == now.food.x and "down" or "right")
  end
  error("the food was never reached")
end

local function crash()
  for _ = 1, 300 do
    if console.inspect().state ~= "playing" then return end
    console.step()
  end
  error("the game never ended")
end

local function set_rule(name, value)
  local text = console.read("rules.toml")
  local line = ("\n%s = %s\n"):format(
    name,
    type(value) == "string" and '"' .. value .. '"' or value
  )
  assert(console.edit("rules.toml", (text:gsub("\n" .. name .. " = [^\n]*\n", line, 1))))
end

local PRESETS = {
  default = { width = 24, height = 18, length = 3, step_ms = 130 },
  classic = { width = 23, height = 17, length = 4, step_ms = 900 },
  arcade = { width = 54, height = 40, length = 3, step_ms = 400 },
  timed = { width = 40, height = 30, length = 4, step_ms = 100 },
  wrap = { width = 18, height = 19, length = 3, step_ms = 300 },
}

for name, preset in pairs(PRESETS) do
  test(name .. " starts with its board, length and speed, heading right", function()
    begin({ preset = name })
    local now = console.inspect()
    expect(now.width, preset.width)
    expect(now.height, preset.height)
    expect(#now.body, preset.length)
    expect(now.body[1].x - now.body[2].x, 1)
    expect(now.step_ms, preset.step_ms)
    expect(now.rainbow, name == "classic")
    expect(rules.walls, name ~= "wrap")
  end)
end

test("the top five of each preset are kept, and a lower score has no rank", function()
  local text = console.read("rules.toml"):gsub("walls = true", "walls = false")
  local function rank_of(points, preset)
    assert(console.edit("rules.toml", text))
    local small = { width = 8, height = 8, step_ms = 50, food_points = points }
    begin({ preset = preset, rules = small })
    eat()
    set_rule("walls", true)
    crash()
    console.step(60)
    expect(console.inspect().score, points)
    return console.inspect().rank
  end
  for rank, points in ipairs({ 60, 50, 40, 30, 20 }) do
    expect(rank_of(points), rank)
  end
  expect(rank_of(10), nil)
  expect(rank_of(55), 2)
  expect(rank_of(10, "classic"), 1)
end)

test("in wrap, holding the heading for 200 ms boosts to 30 ms until it is let go", function()
  begin({ preset = "wrap" })
  console.hold("right")
  console.step(11)
  expect(console.inspect().step_ms, 300)
  console.step()
  expect(console.inspect().step_ms, 30)
  console.release("right")
  console.step()
  expect(console.inspect().step_ms, 300)
end)

test("a saved step_ms applies to the same snake at once", function()
  begin()
  console.step(20)
  local before = head()
  set_rule("step_ms", 50)
  console.step(30)
  expect(console.inspect().step_ms, 50)
  expect(head().x, before.x + 10)
end)

test("two keys in one frame make a U-turn", function()
  begin()
  local before = head()
  console.hold("left")
  console.hold("up")
  console.step(16)
  assert(head().x == before.x - 1 and head().y == before.y - 1)
end)

test("the snake waits while the player gets ready, unless they steer", function()
  -- 500 ms are 30 frames, and the first step takes 8 more.
  begin({ rules = { ready_ms = 500 } })
  console.step(36)
  expect(head().x, 6)
  console.step()
  expect(head().x, 7)

  begin({ rules = { ready_ms = 500 } })
  console.tap("down")
  console.step(6)
  expect(head().y, 10)
end)

test("a click turns the snake toward the pointer", function()
  begin()
  console.mouse(200, 40, true)
  console.step(8)
  expect(head().y, 8)
end)

test("x switches the colours", function()
  begin()
  console.tap("x")
  expect(console.inspect().rainbow, true)
end)

test("y starts one new game, when it has been held for half a second", function()
  begin()
  console.hold("y")
  console.step(29)
  expect(head().x, 9)
  console.step()
  expect(head().x, 6)
  console.step(39)
  expect(head().x, 11)
end)

test(
  "the result ignores half a second of input and any tapping after it, and then a plays again",
  function()
    begin()
    console.tap("up")
    crash()
    for _ = 1, 60 do
      console.tap("a")
    end
    expect(console.inspect().state, "over")
    console.step(25)
    console.tap("a")
    expect(console.inspect().state, "playing")
  end
)

test("wins are ranked by their time", function()
  local ranks = {}
  begin({ preset = "wrap", rules = { step_ms = 60, speedup_ms = 10, level_foods = 1 } })
  -- Going round the board once more than it needs to makes the first win the slower one.
  for game, dawdle in ipairs({ 900, 0 }) do
    console.step(dawdle)
    if console.inspect().state == "playing" then eat() end
    console.step(90)
    expect(console.inspect().state, "won")
    ranks[game] = console.inspect().rank
    console.tap("a")
  end
  expect(ranks[1] .. " " .. ranks[2], "1 1")
end)

test("the title's menu picks a preset, and a starts from any choice", function()
  for _, button in ipairs({ "up", "up", "up", "left", "a" }) do
    console.tap(button)
  end
  expect(console.inspect().state, "playing")
  expect(console.inspect().width, 23)
end)

test("two players steer a snake each", function()
  begin_two_players()
  console.tap("down", 2)
  crash()
  local now = console.inspect()
  expect(now.rival.body[1].y, 18)
  expect(now.body[1].y, 6)
  expect(now.winner, 1)
end)

test("no rule at either limit faults a game in progress", function()
  local values = {
    step_ms = { 20, 1000 },
    walls = { true, false },
    width = { 8, 24, 25, 41, 60 },
    height = { 8, 19, 20, 33, 48 },
    start_length = { 2, 6 },
    food_points = { 1, 100 },
    level_foods = { 1, 20 },
    speedup_ms = { 0, 200 },
    fastest_ms = { 20, 1000 },
    win_at_fastest = { true, false },
    grace_ms = { 0, 500 },
    ready_ms = { 0, 950 },
    boost = { true, false },
    boost_hold_ms = { 0, 1000 },
    boost_step_ms = { 20, 200 },
    look = { "garden", "midnight", "neon", "desert", "pond", "snow", "city" },
    rainbow = { true, false },
    header = { "level", "time", "details" },
  }
  local buttons = { "up", "down", "left", "right" }
  math.randomseed(2)
  for _, start in ipairs({ begin, begin_two_players }) do
    start()
    for _ = 1, 6 do
      for name, choices in pairs(values) do
        set_rule(name, choices[math.random(#choices)])
        console.tap(buttons[math.random(4)], math.random(2))
        console.tap("a")
        local now = console.inspect()
        for _, cell in ipairs(now.body) do
          assert(cell.x >= 1 and cell.x <= now.width and cell.y >= 1 and cell.y <= now.height)
        end
      end
    end
  end
end)

test("saving a comment in the middle of a game changes no later frame", function()
  local function picture(edited)
    begin({ preset = "wrap", rules = { step_ms = 100, rainbow = true } })
    eat()
    for _, path in ipairs(edited) do
      assert(console.edit(path, console.read(path) .. "-- A comment.\n"))
    end
    console.step(20)
    return console.hash()
  end
  expect(picture({ "main.lua", "view/looks.lua", "view/stage.lua" }), picture({}))
end)

test("a body colour saved in the middle of a game shows as if it had always been there", function()
  local plain = console.read("view/looks.lua")
  local function picture(before, after)
    assert(console.edit("view/looks.lua", before))
    begin({ rules = { start_length = 6 } })
    console.step(20)
    assert(console.edit("view/looks.lua", after))
    console.step()
    return console.hash()
  end
  local cyan = plain:gsub("body = GREEN", "body = CYAN")
  expect(picture(plain, cyan), picture(cyan, cyan))
  assert(picture(plain, cyan) ~= picture(plain, plain))
end)
