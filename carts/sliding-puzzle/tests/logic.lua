-- Tiles, shuffles and the solver. No screen is involved.

local game = require("logic.game")
local likeness = require("logic.likeness")
local medals = require("logic.medals")
local solver = require("logic.solver")
local tiles = require("logic.tiles")

local function text(list) return table.concat(list, " ") end

-- Another proof than the cart's: each step is one swap and moves the gap by one, so the swaps that
-- sort the tray and the gap's distance from home are both odd or both even.
local function parities_agree(list, size)
  local seen, swaps = {}, 0
  for start = 1, #list do
    local cell = start
    while not seen[cell] do
      seen[cell], cell = true, list[cell] == 0 and #list or list[cell]
      if cell ~= start then swaps = swaps + 1 end
    end
  end
  return swaps % 2 == tiles.distance(tiles.find(list, 0), #list, size) % 2
end

local function hint(now)
  game.ask(now)
  for _ = 1, 180 do
    if now.hint then return now.hint end
    game.update(now, 0)
  end
  error("no hint within 3 seconds")
end

test("10,000 shuffles of each size are all solvable, and none is solved", function()
  math.randomseed(1)
  for size = 3, 5 do
    for _ = 1, 10000 do
      local list = tiles.shuffled(size)
      assert(parities_agree(list, size) and tiles.at_home(list) <= size)
    end
  end
end)

test("swapping 14 and 15 cannot be solved", function()
  local list = tiles.solved(4)
  list[14], list[15] = 15, 14
  assert(not tiles.is_solvable(list, 4) and not parities_agree(list, 4))
end)

test("a whole row or column slides, and a tile out of line does not", function()
  local list = tiles.solved(3)
  assert(tiles.slide(list, 3, 5) == 0 and tiles.slide(list, 3, 9) == 0)
  assert(tiles.slide(list, 3, 7) == 2 and text(list) == "1 2 3 4 5 6 0 7 8")
  assert(tiles.slide(list, 3, 6) == 0)
  assert(tiles.slide(list, 3, 1) == 2 and text(list) == "0 2 3 1 5 6 4 7 8")
end)

test("a row is one move or several, as the rule says, and undo takes them back", function()
  local now = game.new(4, tiles.solved(4))
  game.slide(now, 13, true)
  game.slide(now, 1, false)
  assert(now.position.moves == 4)
  assert(game.undo(now) and now.position.moves == 1 and now.position.list[13] == 0)
end)

test("the two hardest 3x3 positions take their known 31 steps", function()
  assert(#solver.solve({ 8, 6, 7, 2, 5, 4, 3, 0, 1 }, 3) == 31)
  assert(#solver.solve({ 6, 4, 7, 8, 5, 0, 3, 2, 1 }, 3) == 31)
end)

test("near the end a hint takes the short way, a row at a time", function()
  local now = game.new(5, tiles.solved(5))
  game.slide(now, 21, true)
  game.slide(now, 1, true)
  game.slide(now, hint(now), true)
  game.slide(now, hint(now), true)
  assert(now.state == "won")
end)

test("following the hints solves the puzzle, even after straying from them", function()
  math.randomseed(2)
  for round = 1, 12 do
    local now = game.new(3 + round % 3)
    for move = 1, 400 do
      if now.state ~= "playing" then break end
      game.slide(now, hint(now), true)
      if move == 5 then game.slide(now, game.pushed(now, 0, 1, true) or 1, true) end
    end
    assert(now.state == "won" and text(now.position.list) == text(tiles.solved(now.size)))
  end
end)

local function lookalikes(size, color_at)
  local list = {}
  for tile in pairs(likeness.find(size, color_at)) do
    table.insert(list, tile)
  end
  table.sort(list)
  return text(list)
end

test("tiles look alike in a plain or grainy sky, and not where the picture has detail", function()
  local side = likeness.SAMPLES
  local function ground(x, y) return (x // side * 100) << 16 | (y // side * 100) << 8 end
  assert(lookalikes(3, function() return 0x4080C0 end) == "1 2 3 4 5 6 7 8")
  assert(lookalikes(3, ground) == "")
  local function landscape(x, y)
    return y < side and 0x4080C0 + (x + y) % 2 * 0x303030 or ground(x, y)
  end
  assert(lookalikes(3, landscape) == "1 2 3")
  local function with_sun(x, y) return x < 3 and y < 3 and 0xFFFF00 or landscape(x, y) end
  assert(lookalikes(3, with_sun) == "2 3")
end)

test("medals follow the size, the clock and the moves, and hints earn none", function()
  local now = game.new(4)
  local function earned(conditions)
    local ids = {}
    for id, is_earned in pairs(medals.for_game(now, conditions)) do
      ids[#ids + 1] = is_earned and id or nil
    end
    table.sort(ids)
    return text(ids)
  end
  assert(earned({}) == "")
  now.state, now.frames, now.position.moves = "won", 3599, 70
  assert(earned({}) == "fifteen minute thrifty" and earned({ is_daily = true }) == "daily fifteen")
  now.frames, now.position.moves = 3600, 71
  assert(earned({ always_own = true }) == "fifteen own")
  assert(earned({ never_numbered = true }) == "by_eye fifteen")
  now.helped = true
  assert(earned({ is_daily = true }) == "")
end)
