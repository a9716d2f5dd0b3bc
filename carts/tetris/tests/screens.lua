-- From the title, through each mode, to the result.
local cart = require("tests.support.cart")
local expect = require("tests.support.expect")

test("the title plays itself, and a starts a modern game at once", function()
  console.step(300)
  expect(console.inspect().state, "title")
  local filled = 0
  for x = 14, 86, 8 do
    filled = filled + (console.pixel(x, 184) ~= console.pixel(14, 60) and 1 or 0)
  end
  assert(filled >= 5, "the title's well has no stack")
  local now = cart.tap("a")
  expect(
    { now.state, now.width, now.height, now.level, #now.piece.cells },
    { "playing", 10, 20, 1, 4 }
  )
end)

test("the title offers the modes, the presets and the level", function()
  local now = cart.tap("down right a")
  expect(now.mode, "sprint")
  console.restart({ keep_save = false })
  now = cart.tap("down down right down right right right a")
  expect({ now.width, now.height, now.level }, { 12, 22, 3 })
  expect({ now.block_colour, now.well_colour }, { "blue", "white" })
  expect(cart.tap("l").held, nil)
end)

test("a sprint is won on its 40th line, still on level 1", function()
  cart.start_easy({ mode = "sprint" })
  for _ = 1, 39 do
    expect(cart.clear_line().state, "playing")
  end
  local now = cart.clear_line()
  expect({ now.state, now.lines, now.level }, { "won", 40, 1 })
end)

test("a marathon is won on its 150th line", function()
  cart.start_easy({ gravity_percent = 0 })
  for line = 1, 149 do
    expect(cart.clear_line().level, math.floor(line / 10) + 1)
  end
  expect(console.inspect().state, "playing")
  expect(cart.clear_line().state, "won")
end)

test("an ultra ends on the frame that its time runs out", function()
  expect(rules.ultra_seconds, 120)
  cart.start({ rules = { mode = "ultra", ultra_seconds = 10 } })
  console.step(599 - cart.tap("left").frames)
  expect(console.inspect().state, "playing")
  console.step()
  expect(console.inspect().state, "won")
end)

test("tapping through a top-out skips nothing, and a plays again once it has stopped", function()
  cart.start()
  expect(cart.top_out().state, "over")
  expect(cart.tap(("a "):rep(100)).state, "over")
  assert(console.inspect().best)
  console.step(25)
  local now = cart.tap("a")
  expect({ now.state, now.pieces, now.score }, { "playing", 0, 0 })
end)

test("Z confirms on the title, and Esc leaves a page", function()
  local function key(name)
    console.key(name)
    console.step()
    console.key(name, false)
    console.step()
    return console.inspect().screen
  end
  cart.tap("up")
  expect({ key("z"), key("escape") }, { "help", "title" })
end)

test("a score enters its mode's table; a sprint enters its time, if finished", function()
  local function best()
    console.step(170)
    return (console.inspect().best or {}).value
  end
  cart.start()
  local score = cart.top_out().score
  expect(best(), score)

  cart.start_easy({ mode = "sprint", sprint_lines = 1 })
  cart.top_out()
  expect(best(), nil)
  for _, case in ipairs({
    { wait = 112, best = 2 },
    { wait = 52, best = 1 },
    { wait = 172, best = 1 },
  }) do
    cart.tap("a left")
    console.step(case.wait - 1)
    cart.tap("a right right a")
    expect(best(), case.best)
  end
end)

test("colours and background are chosen in Options, and restored", function()
  local function look(now) return { now.block_colour, now.well_colour, now.background } end
  local function handling()
    return { rules.auto_shift_delay_ms, rules.auto_shift_rate_ms, rules.soft_drop_factor }
  end
  local defaults = { look(console.inspect()), handling() }
  local now = cart.tap("up up a down right right down right right down right right right")
  expect(look(now), { "red", "navy", "dunes" })
  cart.tap("down down right down right down right")
  expect(handling(), { 167, 50, 30 })
  expect({ look(cart.tap("down down a")), handling() }, defaults)
end)

test("Options from the pause menu goes back to the same game", function()
  cart.start()
  local before = cart.tap("a left")
  console.menu(2)
  console.step(200)
  expect(console.inspect().screen, "options")
  local now = cart.tap("b")
  expect({ now.screen, now.rows, now.piece }, { "play", before.rows, before.piece })
end)

test("the pages of help open, differ by language, and close", function()
  local seen = {}
  for _, language in ipairs({ "en", "zh" }) do
    console.restart({ language = language })
    for _, buttons in ipairs({ "up a", "right", "right", "right", "right" }) do
      assert(cart.tap(buttons).screen ~= "title")
      assert(not seen[console.hash()], buttons)
      seen[console.hash()] = true
    end
    expect(cart.tap("b").screen, "title")
  end
end)

test("every rule, and every phrase given to translate, has its Chinese", function()
  local chinese = console.read("lang/zh.toml")
  for name in console.read("rules.toml"):match(".-%[shapes"):gmatch("\n([%w_]+) = ") do
    assert(chinese:find("\n" .. name .. " = { label"), name)
  end
  for phrase in console.read("cart.toml"):gmatch('[elno] = ("%u[^"]*")[, ]') do
    assert(chinese:find("\n" .. phrase .. " = ", 1, true), phrase)
  end
  local FILES = "slot screens/title screens/play screens/result screens/options "
    .. "screens/help view/hud view/captions view/effects logic/modes view/callouts "
    .. "view/summary view/versus view/figures view/panels"
  local CALLS = {
    "translate%(",
    "translate.text%(",
    "label = ",
    "name = ",
    "add%(",
    "compare%(",
    "term%(",
    "paragraph%(",
  }
  for file in FILES:gmatch("%S+") do
    for _, call in ipairs(CALLS) do
      for phrase in console.read(file .. ".lua"):gmatch(call .. '(".-")') do
        assert(chinese:find("\n" .. phrase .. " = ", 1, true), phrase)
      end
    end
  end
end)
