-- The saved game: written from the pause menu, and continued from the title.
local bench = require("tests.support.bench")
local cart = require("tests.support.cart")
local expect = require("tests.support.expect")
local match = require("logic.match")
local saved = require("logic.saved")

local SAMPLE = require("tests.support.saved_game_1")

local function save() console.menu(1) end

local function continue()
  console.restart({ keep_save = true, seed = 99 })
  return cart.tap("down a")
end

-- Has the cart put the sample in its save data, after running `damage` on it as `data`. From then
-- on `_inspect` also shows that data.
local function plant(damage)
  local sample = console.read("tests/support/saved_game_1.lua")
  local code = ([[
    local data = (function() %s end)()
    %s
    function _init() if not save.read("game") then save.write("game", data) end end
    local inspect = _inspect
    function _inspect()
      local seen = inspect()
      seen.planted, seen.slot, seen.aside = data, save.read("game"), save.read("unread_game_1")
      return seen
    end
  ]]):format(sample, damage or "")
  assert(console.edit("main.lua", console.read("main.lua") .. code))
  console.restart({ keep_save = false })
end

test("a game goes on after a restart exactly as it would have, in any mode or preset", function()
  local MOVES = "left a l b right right a y a left left left a right a"
  for _, options in ipairs({
    { rules = { start_level = 3 } },
    { rules = { mode = "sprint" } },
    { rules = { mode = "versus" } },
    { rules = { mode = "dig" } },
    { rules = { mode = "zen" } },
    { preset = "classic" },
  }) do
    cart.start(options)
    cart.tap("left left a l right right right a b down")
    save()
    local unbroken = cart.tap(MOVES)
    expect(continue().state, "playing")
    local resumed = cart.tap(MOVES)
    unbroken.notice = nil
    expect(resumed, unbroken)
  end
end)

test("a game of master is continued from the wait between two pieces", function()
  cart.start({ rules = { mode = "master" } })
  local before = cart.tap("left a")
  save()
  continue()
  console.step(60)
  local now = console.inspect()
  expect({ now.grade, now.rows, now.piece.kind }, { "9", before.rows, before.queue[1] })
end)

test("a run that was rewound is still marked after it is saved and continued", function()
  for _, rewound in ipairs({ false, true }) do
    cart.start({ keep_save = false })
    cart.tap("a a")
    if rewound then console.rewind(1) end
    save()
    continue()
    cart.top_out()
    console.step(70)
    expect(console.inspect().best.marked, rewound)
  end
end)

test("a saved game of version 1 is continued", function()
  plant()
  local now = cart.tap("down a")
  expect({ now.mode, now.frames, now.score, now.lines, now.held }, { "ultra", 1800, 4321, 12, "I" })
  now = cart.tap("a")
  expect({ now.rows[19], now.rows[20], now.piece.kind }, { "J..TTT.LOO", "JJJ.T.LLOO", "S" })
end)

test("a damaged or newer saved game gets a message, and outlives the next save", function()
  for damage, word in pairs({
    ['data = "scribble"'] = "damaged",
    ["data.games[1].board.rows[2] = 'JJ'"] = "damaged",
    ["data.games[1].queue = nil"] = "damaged",
    ["data.version = 2"] = "newer",
  }) do
    local original = console.read("main.lua")
    plant(damage)
    local now = cart.tap("down a")
    expect({ now.state, now.slot }, { "title", now.planted })
    assert(now.notice:find(word), damage)
    cart.tap("up a")
    save()
    now = console.inspect()
    expect({ now.aside, now.slot.mode }, { now.planted, "marathon" })
    assert(console.edit("main.lua", original))
  end
end)

test("with any one field wrong, a saved game is refused or plays", function()
  local refused = 0
  local function spoil(parent)
    for key, right in pairs(parent) do
      for _, wrong in pairs({ -1, 0, 99, 0.5, math.maxinteger, "x", "", true, {}, { {} } }) do
        parent[key] = wrong
        if saved.problem(SAMPLE) then
          refused = refused + 1
        else
          local resumed = saved.unpack(SAMPLE, rules)
          for _, button in ipairs({ "cw", "left", "drop", "hold", "drop" }) do
            match.step(resumed, rules, { bench.pad(button) })
          end
        end
      end
      parent[key] = right
      if type(right) == "table" then spoil(right) end
    end
  end
  spoil(SAMPLE)
  assert(refused > 300 and not saved.problem(SAMPLE))
end)
