-- Draws what stands on a board: walls, food, keys, doors, portals and burrs.

local board = require("logic.board")
local burrs = require("logic.burrs")
local direction = require("logic.direction")
local foods = require("logic.foods")
local layout = require("view.layout")
local looks = require("view.looks")
local map = require("logic.map")
local sheets = require("view.sheets")

-- Both sheets are painted for cells of this many pixels, and are scaled for an author's larger map.
local CELL = 10
-- A row for each look. A wall's column has a bit for each direction in which it joins another.
local WALLS = gfx.image("art/walls.png", { cell = CELL })
local PIECES = gfx.image("art/pieces.png", { cell = 14 })
-- Sprites of PIECES. There are two keys, two doors, three portals of two frames, and two burrs.
local KEY, DOOR, PORTAL, BURR, GOLD, BERRIES = 1, 3, 5, 11, 13, 14

---Draws a sprite of PIECES about a cell's centre.
---@param at snake.Layout
---@param sprite integer
---@param point snake.Point
---@param lift? number pixels above the ground
local function draw_piece(at, sprite, point, lift)
  local x, y = layout.center(at, point)
  local scale = at.art.cell / CELL
  gfx.sprite(PIECES, sprite, x - 7 * scale, y - 7 * scale - (lift or 0), { scale = scale })
end

---Draws an apple, which hops now and again.
---@param at snake.Layout
---@param look snake.Look
---@param ramp snake.Ramp
---@param point snake.Point
---@param age integer frames since it appeared
local function draw_apple(at, look, ramp, point, age)
  local x, y = layout.center(at, point)
  local cell, beat = at.art.cell, age % 48
  x, y = x - cell / 2 - sheets.MARGIN, y - cell / 2 - sheets.MARGIN
  local sprite, hop = sheets.FOOD, 0
  if age < 5 then
    sprite = sheets.FOOD_SMALL
  elseif beat < 10 then
    sprite = sheets.FOOD_SQUASHED
  elseif beat < 24 then
    hop = math.sin((beat - 10) / 14 * math.pi) * cell / 5
  end
  gfx.sprite(at.art.items, sprite, x + 1, y + 1, { tint = look.ground[1] })
  looks.swap(looks.RED, ramp)
  gfx.sprite(at.art.items, sprite, x, y - math.floor(hop + 0.5))
  gfx.swap()
end

local pieces = {}

---@param look snake.Look
---@param kind string
---@return snake.Ramp
function pieces.food_color(look, kind)
  return kind == foods.GOLD and looks.YELLOW or foods.named(kind).color or look.food
end

---@param at snake.Layout
---@param look snake.Look
---@param on snake.Board
function pieces.draw_walls(at, look, on)
  local cell, options = at.art.cell, { scale = at.art.cell / CELL }
  gfx.clip(at.x, at.y, at.w, at.h)
  for _, wall in pairs(on.walls) do
    local x, y = at.x + (wall.x - 1) * cell, at.y + (wall.y - 1) * cell
    gfx.rect_fill(x + 2, y + 2, cell, cell, look.ground[1])
  end
  gfx.clip()
  for number, wall in pairs(on.walls) do
    local joins = (wall.x < on.width and on.walls[number + 1] and 1 or 0)
      + (on.walls[number + on.width] and 2 or 0)
      + (wall.x > 1 and on.walls[number - 1] and 4 or 0)
      + (on.walls[number - on.width] and 8 or 0)
    local x, y = at.x + (wall.x - 1) * cell, at.y + (wall.y - 1) * cell
    gfx.sprite(WALLS, (look.blocks - 1) * 16 + joins + 1, x, y, options)
  end
end

---Draws a food, which pops up inside a closing ring. A timed one has a bar of the time left.
---@param at snake.Layout
---@param look snake.Look
---@param food snake.Serving
---@param age integer frames since it appeared
function pieces.draw_food(at, look, food, age)
  local x, y = layout.center(at, food)
  local cell, ramp = at.art.cell, pieces.food_color(look, food.kind)
  gfx.clip(at.x, at.y, at.w, at.h)
  if age < 16 then
    gfx.circle(x, y, cell / 2 + 16 - age, ramp[age < 8 and 3 or 4])
  elseif cell < CELL or food.kind == foods.GOLD then
    -- Ripples point out the golden apple, and the tiny food of a large board.
    gfx.dither(1 - age % 48 / 48)
    gfx.circle(x, y, cell + age % 48 / 6, ramp[3])
    gfx.dither()
  end
  gfx.clip()
  if not food.left then return draw_apple(at, look, ramp, food, age) end
  draw_piece(at, food.kind == foods.GOLD and GOLD or BERRIES, food, age // 16 % 2)
  gfx.rect_fill(x - 7, y + 6, 14, 4, 24)
  gfx.rect_fill(x - 6, y + 7, math.ceil(12 * food.left), 2, food.left < 0.3 and 6 or 3)
end

---Draws food that has just been eaten, for the gliding head to close over.
---@param at snake.Layout
---@param look snake.Look
---@param head snake.Segment
function pieces.draw_morsel(at, look, head)
  local x, y = layout.center(at, head)
  local reach = at.art.cell / 2 + sheets.MARGIN
  looks.swap(looks.RED, pieces.food_color(look, head.fed))
  gfx.sprite(at.art.items, sheets.FOOD_SQUASHED, x - reach, y - reach)
  gfx.swap()
end

---Draws the doors, the keys, and a faint ring where each food of the next wave will be.
---@param at snake.Layout
---@param look snake.Look
---@param now snake.CampaignGame
function pieces.draw_campaign(at, look, now)
  gfx.dither(0.5)
  for _, sprout in ipairs(now.sprouts) do
    local x, y = layout.center(at, sprout)
    gfx.circle(x, y, 3, look.food[3])
    gfx.circle(x, y, 2, look.food[3])
  end
  gfx.dither()
  for _, door in ipairs(now.doors) do
    draw_piece(at, DOOR + door.kind - 1, door)
  end
  for _, key in ipairs(now.keys) do
    draw_piece(at, KEY + key.kind - 1, key, sys.frame() // 20 % 2)
  end
end

---Draws the portals. They go over the snakes, to hide where a body is cut.
---@param at snake.Layout
---@param now snake.Game
function pieces.draw_portals(at, now)
  local turn = sys.frame() // (sys.reduced_flashing() and 40 or 10) % 2
  for pair, character in ipairs(map.PORTALS) do
    for _, point in ipairs(map.find(now.map, character)) do
      if now.board.portals[board.number(now.board, point)] then
        draw_piece(at, PORTAL + (pair - 1) * 2 + turn, point)
      end
    end
  end
end

---@param at snake.Layout
---@param now snake.Game
function pieces.draw_burrs(at, now)
  local rolled = (now.steps % burrs.STEPS + now.snakes[1].progress) / burrs.STEPS
  if now.board.wraps then gfx.clip(at.x, at.y, at.w, at.h) end
  for _, burr in ipairs(now.burrs) do
    local behind = burr.rolling and now.state == "playing" and 1 - rolled or 0
    local x = burr.x - direction.DX[burr.heading] * behind
    local y = burr.y - direction.DY[burr.heading] * behind
    draw_piece(at, BURR + sys.frame() // 10 % 2, { x = x, y = y })
  end
  gfx.clip()
end

return pieces
