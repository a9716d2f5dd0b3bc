-- Saving rules.toml, or the cart's own code, with a piece in the air.
local cart = require("tests.support.cart")
local expect = require("tests.support.expect")

-- The pixels of a rectangle, as text.
local function area(x, y, width, height)
  local pixels = {}
  for i = 0, width * height - 1 do
    pixels[#pixels + 1] = console.pixel(x + i % width, y + math.floor(i / width))
  end
  return table.concat(pixels, " ")
end

test("gravity changes mid-piece", function()
  cart.start()
  local top = cart.bounds().top
  cart.set_rule("gravity_percent", 1000)
  console.step(30)
  expect(cart.bounds().top, top + 5)
  cart.set_rule("gravity_percent", 0)
  console.step(300)
  expect(cart.bounds().top, top + 5)
end)

test("the lock delay changes under a resting piece", function()
  cart.start({ rules = { soft_drop_factor = 0 } })
  cart.tap("down")
  cart.set_rule("lock_delay_ms", 5000)
  console.step(120)
  expect(console.inspect().pieces, 0)
  cart.set_rule("lock_delay_ms", 1000)
  console.step()
  expect(console.inspect().pieces, 1)
end)

test("auto-shift changes while a direction is held", function()
  cart.start()
  console.hold("left")
  console.step(3)
  cart.set_rule("auto_shift_delay_ms", 50)
  cart.set_rule("auto_shift_rate_ms", 0)
  console.step()
  expect(cart.bounds().left, 1)
end)

test("scores change for the piece that is falling", function()
  cart.start_easy({ hard_drop_points = 0, bonuses = false })
  cart.tap("left a right right")
  cart.set_rule("single_points", 750)
  expect(cart.tap("a").score, 750)
end)

test("the ghost, the previews and hold go and come back", function()
  local AREAS = {
    ghost = { "false", "true", 108, 194, 40, 20 },
    previews = { 0, 5, 195, 30, 40, 20 },
    hold = { "false", "true", 15, 15, 40, 20 },
  }
  for rule, case in pairs(AREAS) do
    cart.start()
    local before = area(table.unpack(case, 3))
    cart.set_rule(rule, case[1])
    console.step()
    assert(area(table.unpack(case, 3)) ~= before, rule)
    if rule == "hold" then expect(cart.tap("l").held, nil) end
    cart.set_rule(rule, case[2])
    console.step()
    assert(area(table.unpack(case, 3)) == before, rule)
  end
end)

test("the falling piece takes a new shape, inside the walls and above the floor", function()
  local kind = cart.start({ rules = { soft_drop_factor = 0 } }).piece.kind
  cart.tap("right right right right right down")
  cart.set_shape(kind, "..#.. ..#.. ##### ..#.. ..#..")
  console.step()
  expect(#console.inspect().piece.cells, 9)
  expect({ cart.bounds().right, cart.bounds().bottom }, { 10, 20 })
  expect(cart.tap("a").rows[18], "....." .. kind:rep(5))
end)

test("a shape that cannot be read is reported, and the piece keeps its old one", function()
  local before = cart.start()
  for _, picture in ipairs({ "", "...", "#x#", "######", "■■" }) do
    cart.set_shape(before.piece.kind, picture)
    console.step()
    expect(console.inspect().piece, before.piece)
    assert(console.inspect().notice:find("shape " .. before.piece.kind))
  end
end)

test("the mode waits for the next game", function()
  cart.start()
  cart.set_rule("mode", '"sprint"')
  expect(cart.top_out().mode, "marathon")
  console.step(90)
  local now = cart.tap("a")
  expect({ now.mode, now.state }, { "sprint", "playing" })
end)

local function resized(name, value)
  cart.set_rule(name, value)
  console.step()
  return console.inspect()
end

test("the well widens around its stack, and narrows from the emptier side", function()
  local before = cart.start() and cart.tap("left left left left left a")
  local row = before.rows[20]
  expect(resized("width", 14).rows[20], ".." .. row .. "..")
  local now = resized("width", 6)
  expect({ now.rows[20], now.width, now.score }, { row:sub(1, 6), 6, before.score })
  assert(cart.bounds().left >= 1 and cart.bounds().right <= 6)
end)

test("what narrowing cuts off comes back, until the next piece locks", function()
  cart.start()
  local before = cart.tap("left left left left left a right right right right right a")
  assert(#resized("width", 6).rows[20] == 6)
  expect(resized("width", 10).rows, before.rows)
end)

test("a lower well stays clear of the stack, and takes its height as that comes down", function()
  cart.start()
  local stack = 0
  for _, row in ipairs(cart.tap("a a a a a").rows) do
    stack = stack + (row:find("[^.]") and 1 or 0)
  end
  local now = resized("height", 10)
  expect({ now.height, now.state }, { math.max(10, stack + 4), "playing" })
  expect(resized("height", 24).height, 24)
end)

test("a piece of any name is dealt, locked, saved and continued", function()
  for _, name in ipairs({ "P", "G", "Plus", "十字", "." }) do
    cart.start({ rules = { shapes = { [name] = ".#. ### .#." } } })
    local before = cart.tap("a")
    expect({ before.piece.kind, #before.piece.cells }, { name, 5 })
    assert(before.rows[19]:find("^%.%.%.[^.G][^.G][^.G]%.%.%.%.$"), before.rows[19])
    console.menu(1)
    console.menu(3)
    local now = cart.tap("down a")
    expect({ now.state, now.rows, now.queue }, { "playing", before.rows, before.queue })
  end
end)

test("reloading any of the cart's code mid-game changes no later frame", function()
  local MOVES = { "left a", "b right right a", "l y a", "up left left left a" }
  local FILES = "main controls slot logic/game logic/modes logic/shapes logic/bot screens/play "
    .. "screens/title screens/result view/effects view/blocks view/backdrop view/captions "
    .. "logic/expert/player logic/expert/search view/mood view/callouts"
  local function play(reloading)
    cart.start({ seed = 5, rules = { mode = "versus", opponent = "expert" } })
    local frames = {}
    for name in FILES:gmatch("%S+") do
      local path = name .. ".lua"
      if reloading then assert(console.edit(path, "-- Edited.\n" .. console.read(path))) end
      console.step(20)
      frames[#frames + 1] = { cart.tap(MOVES[#frames % #MOVES + 1]), console.hash() }
    end
    return frames
  end
  expect(play(true), play(false))
end)

test("an edit to the scoring code applies to the game in progress", function()
  cart.start_easy({ hard_drop_points = 0, bonuses = false })
  expect(cart.clear_line().score, 100)
  cart.replace("logic/scoring.lua", "return math.floor%(points", "return math.floor(3 * points")
  expect(cart.clear_line().score, 400)
end)

test("a mode added as the README says can be picked and won", function()
  local entry = console.read("README.md"):match("```lua\n(.-)```")
  cart.replace("logic/modes.lua", "\n}\n", "\n" .. entry .. "}\n")
  cart.replace("rules.toml", '"master"%]', '"master", "century"]')
  expect(cart.tap("down left a").mode, "century")
  cart.replace("logic/modes.lua", "pieces / 100", "pieces / 3")
  expect(cart.tap("a a a").state, "won")
end)
