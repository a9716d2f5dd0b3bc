-- The daily game: the endless game on a board made from the day's seed. Nothing that the player
-- does changes what is drawn from `math.random`, so everybody's foods are in the same cells.

local board = require("logic.board")
local direction = require("logic.direction")
local endless = require("modes.endless")
local game = require("logic.game")
local map = require("logic.map")
local worlds = require("boards.worlds")

---@class snake.DailyGame: snake.Game
---@field last_spot? snake.Point where the last food was put

-- The top left quarter of the board, which is mirrored into the others. Each block of one digit
-- becomes one of the `SHAPES`. The lanes between them keep every cell within reach.
local QUARTER = {
  "...........",
  "...........",
  "..111..222.",
  "..111..222.",
  "...........",
  "..333..444.",
  "..333..444.",
  "...........",
}
local MIDDLE_ROW = "....>.................."
-- Each is two rows of three.
local SHAPES = { "......", "......", "###...", "...###", "####..", "..####", "##.##.", ".#..#." }

---@return string[] rows
local function random_rows()
  local quarter = table.concat(QUARTER, "\n")
  for block = 1, 4 do
    quarter = quarter:gsub(tostring(block), SHAPES[math.random(#SHAPES)]:gmatch("."))
  end
  local rows = { [#QUARTER + 1] = MIDDLE_ROW }
  local y = 0
  for left in quarter:gmatch("%S+") do
    y = y + 1
    rows[y] = left .. "." .. left:reverse()
    rows[2 * #QUARTER + 2 - y] = rows[y]
  end
  return rows
end

---@return snake.Design
local function random_design()
  local rows = random_rows()
  local function put(character, x, y)
    rows[y] = rows[y]:sub(1, x - 1) .. character .. rows[y]:sub(x + 1)
  end
  -- A day has portals, burrs or both.
  local extras = math.random(3)
  if extras ~= 1 then
    put("@", 12, 2)
    put("@", 12, 16)
  end
  if extras ~= 2 then
    put("-", 2, 5)
    put("-", 21, 13)
  end
  return { name = "Daily game", map = table.concat(rows, "\n"), wraps = math.random(3) == 1 }
end

---@class snake.Daily: snake.Mode
local daily = {
  name = "daily",
  step_ms = endless.step_ms,
  grace_ms = endless.grace_ms,
  tension = endless.tension,
  after_step = endless.after_step,
}

---@param rules snake.Rules
---@return snake.Game
function daily.new(rules)
  local now = game.new(daily, rules, random_design())
  now.look = worlds[math.random(#worlds)].look
  game.add_snake(now, direction.RIGHT)
  game.furnish(now, rules)
  return now
end

---The food may land under the snake. It waits there, since moving it would make the games differ.
---@param now snake.DailyGame
function daily.furnish(now)
  local floor = map.find(now.map, ".")
  local spot
  repeat
    spot = floor[math.random(#floor)]
  until not (now.last_spot and board.same(spot, now.last_spot))
  now.last_spot, now.foods = spot, {}
  game.serve(now, spot)
end

return daily
