-- The whole cart, played through its buttons and the mouse.

local solver = require("logic.solver")
local tiles = require("logic.tiles")

local function taps(buttons)
  for button in buttons:gmatch("%S+") do
    console.tap(button)
  end
  return console.inspect()
end

local function begin(rules, preset)
  console.restart({ rules = rules, preset = preset })
  assert(taps("a").state == "playing")
end

local function click(column, row)
  local cell = 180 / console.inspect().size
  local x, y = 10 + (column - 0.5) * cell, 13 + (row - 0.5) * cell
  console.mouse(x, y, true)
  console.step()
  console.mouse(x, y, false)
  console.step()
  return console.inspect()
end

local function gap_to_corner()
  click(1, console.inspect().gap.y)
  return click(1, 1)
end

local function solve_by_keys()
  local now = console.inspect()
  local gap = tiles.find(now.tiles, 0)
  local pushes = { [1] = "left", [-1] = "right", [now.size] = "up", [-now.size] = "down" }
  for _, cell in ipairs(solver.solve(now.tiles, now.size)) do
    console.tap(pushes[cell - gap])
    gap = cell
  end
  return console.inspect()
end

test("an arrow pushes one tile, and with a held, the whole row", function()
  begin({})
  local moves = gap_to_corner().moves
  assert(taps("right down").moves == moves)
  assert(taps("left").gap.x == 2)
  console.hold("a")
  local now = taps("up")
  assert(now.gap.x == 2 and now.gap.y == 4 and now.moves == moves + 2)
  assert(taps("b b").gap.x == 1)
end)

test("with a cursor, a slides the tile under it", function()
  begin({ controls = "cursor" })
  gap_to_corner()
  assert(taps("right right").gap.x == 1)
  assert(taps("a").gap.x == 3)
  assert(taps("down left a").gap.x == 3)
end)

test("the clock waits for the first move", function()
  begin({})
  console.step(60)
  assert(console.inspect().seconds == 0)
  gap_to_corner()
  assert(taps("left").seconds > 0)
end)

test("a solved puzzle is scored, and the result ignores its first half second", function()
  begin({}, "small")
  assert(solve_by_keys().state == "won")
  assert(taps(("a "):rep(14)).screen == "result")
  console.step(240)
  assert(console.inspect().rank == 1)
  assert(taps("a").state == "playing")
end)

test("the hint button alone solves each face and size, and is not scored", function()
  for size, face in pairs({ [3] = "reef", [4] = "balloons", [5] = "lighthouse" }) do
    begin({ size = size, face = face })
    for _ = 1, 400 do
      if taps("x").state == "won" then break end
    end
    console.step(300)
    assert(console.inspect().state == "won" and not console.inspect().rank)
  end
end)

test("a time limit ends the game on its very frame", function()
  begin({ time_limit = 10 })
  gap_to_corner()
  taps("left")
  console.step(700)
  assert(console.inspect().state == "over" and console.inspect().seconds == 10)
end)

test("a hint being worked out survives a rewind and a reload", function()
  local function outcome(disturb)
    begin({}, "large")
    taps("x")
    console.step(4)
    assert(console.inspect().thinking)
    disturb()
    while console.inspect().thinking do
      console.step()
    end
    local hint = console.inspect().hint
    return ("%d %d %d"):format(hint.x, hint.y, console.frame())
  end
  local plain, edited = outcome(function() end), "--\n" .. console.read("logic/solver.lua")
  assert(plain == outcome(function() console.rewind(3) end))
  assert(plain == outcome(function() assert(console.edit("logic/solver.lua", edited)) end))
end)

test("the face changes at once, and the size waits for a new puzzle", function()
  begin({})
  console.step(40)
  local before, pixel = table.concat(console.inspect().tiles, " "), console.color(210, 12)
  local text = console.read("rules.toml"):gsub('face = "numbers"', 'face = "reef"')
  assert(console.edit("rules.toml", (text:gsub("size = 4", "size = 3"))))
  console.step()
  assert(table.concat(console.inspect().tiles, " ") == before and console.color(210, 12) ~= pixel)
  console.menu(1)
  assert(console.inspect().size == 3)
end)

test("with no picture of the player's, the tiles show numbers and the game goes on", function()
  begin({ face = "own" }, "small")
  assert(console.inspect().face == "numbers" and solve_by_keys().state == "won")
end)

test("the daily puzzle depends on the day alone, and is scored", function()
  local function shuffle(day, wait, rules)
    console.restart({ daily = day, rules = rules })
    console.step(wait)
    return table.concat(taps("a").tiles, " ")
  end
  local today = shuffle(20000, 1)
  assert(shuffle(20001, 1) ~= today)
  assert(shuffle(20000, 77, { face = "reef", rank_by = "moves" }) == today)
  taps("left up x")
  console.menu(1)
  assert(table.concat(console.inspect().tiles, " ") == today)
  solve_by_keys()
  console.step(260)
  assert(console.inspect().rank == 1)
end)
