-- Draws the board: what lies beyond it, its chequered ground, its edge and the food.

local layout = require("view.layout")
local looks = require("view.looks")
local sheets = require("view.sheets")

local LEAVES = gfx.image("art/leaves.png")
local EDGES = gfx.image("art/edges.png", { cell = 10 })

-- Sprites of EDGES, each drawn at its cell's top left. The beads come in the rainbow's colours.
local BRICK_ACROSS, BRICK_DOWN, POST, DASH_ACROSS, DASH_DOWN, FIRST_BEAD = 1, 2, 3, 4, 5, 6
local BRICK_LENGTH = 10

local WALL = layout.WALL
local shadow = { tint = 0 }

---Lines the two long and the two short sides of the board with sprites.
---@param at snake.Layout
---@param across integer
---@param down integer
local function line_sides(at, across, down)
  -- The last of a side is pulled back to end at the corner.
  for along = 0, at.w - 1, BRICK_LENGTH do
    local x = at.x + math.min(along, at.w - BRICK_LENGTH)
    gfx.sprite(EDGES, across, x, at.y - WALL)
    gfx.sprite(EDGES, across, x, at.y + at.h)
  end
  for along = 0, at.h - 1, BRICK_LENGTH do
    local y = at.y + math.min(along, at.h - BRICK_LENGTH)
    gfx.sprite(EDGES, down, at.x - WALL, y)
    gfx.sprite(EDGES, down, at.x + at.w, y)
  end
end

---@param at snake.Layout
local function draw_bricks(at)
  line_sides(at, BRICK_ACROSS, BRICK_DOWN)
  for x = at.x - WALL, at.x + at.w, at.w + WALL do
    gfx.sprite(EDGES, POST, x - 1, at.y - WALL - 1)
    gfx.sprite(EDGES, POST, x - 1, at.y + at.h - 1)
  end
end

---A string of coloured beads whose colours creep round the board.
---@param at snake.Layout
local function draw_beads(at)
  local left, top, w, h = at.x - WALL, at.y - WALL, at.w + WALL, at.h + WALL
  local creep = sys.reduced_flashing() and 0 or math.floor(sys.frame() / 20)
  local across, down = math.floor(w / WALL), math.floor(h / WALL)
  for i = 0, across - 1 do
    local bead = FIRST_BEAD + (i - creep) % #looks.RAINBOW
    gfx.sprite(EDGES, bead, left + w * i / across, top)
    gfx.sprite(EDGES, bead, left + w - w * i / across, top + h)
  end
  for i = 0, down - 1 do
    local bead = FIRST_BEAD + (across + i - creep) % #looks.RAINBOW
    gfx.sprite(EDGES, bead, left + w, top + h * i / down)
    gfx.sprite(EDGES, bead, left, top + h - h * i / down)
  end
end

local field = {}

---@param at snake.Layout
---@param look snake.Look
function field.draw(at, look)
  looks.swap(looks.GREEN, look.beyond)
  gfx.blit(LEAVES, 0, layout.HEADER)
  gfx.swap()
  gfx.rect_fill(at.x - WALL, at.y - WALL, at.w + 2 * WALL, at.h + 2 * WALL, look.beyond[1])

  looks.swap(looks.GREEN, look.ground)
  gfx.clip(at.x, at.y, at.w, at.h)
  gfx.blit(at.art.ground, at.x, at.y)
  gfx.clip()
  gfx.swap()

  if rules.walls then
    gfx.rect_fill(at.x, at.y, at.w, 2, look.ground[1])
    gfx.rect_fill(at.x, at.y, 2, at.h, look.ground[1])
  end
  if rules.walls and look.beaded then return draw_beads(at) end
  looks.swap(looks.GREEN, look.wall)
  if rules.walls then
    draw_bricks(at)
  else
    line_sides(at, DASH_ACROSS, DASH_DOWN)
  end
  gfx.swap()
end

---Draws food that pops up inside a closing ring, and then hops now and again.
---@param at snake.Layout
---@param look snake.Look
---@param ramp snake.Ramp
---@param food snake.Point
---@param age integer frames since it appeared
function field.draw_food(at, look, ramp, food, age)
  local x, y = layout.center(at, food)
  local cell, beat = at.art.cell, age % 48
  gfx.clip(at.x, at.y, at.w, at.h)
  if age < 16 then
    gfx.circle(x, y, cell / 2 + 16 - age, ramp[age < 8 and 3 or 4])
  elseif cell < 10 then
    -- On a large board the food is tiny, so ripples point it out.
    gfx.dither(1 - beat / 48)
    gfx.circle(x, y, cell + beat / 6, ramp[3])
    gfx.dither()
  end
  gfx.clip()
  x, y = x - cell / 2 - sheets.MARGIN, y - cell / 2 - sheets.MARGIN

  local sprite, hop = sheets.FOOD, 0
  if age < 5 then
    sprite = sheets.FOOD_SMALL
  elseif beat < 10 then
    sprite = sheets.FOOD_SQUASHED
  elseif beat < 24 then
    hop = math.sin((beat - 10) / 14 * math.pi) * cell / 5
  end
  shadow.tint = look.ground[1]
  gfx.sprite(at.art.items, sprite, x + 1, y + 1, shadow)
  looks.swap(looks.RED, ramp)
  gfx.sprite(at.art.items, sprite, x, y - math.floor(hop + 0.5))
  gfx.swap()
end

---Draws food that has just been eaten, for the gliding head to close over.
---@param at snake.Layout
---@param ramp snake.Ramp
---@param point snake.Point
function field.draw_morsel(at, ramp, point)
  local x, y = layout.center(at, point)
  local reach = at.art.cell / 2 + sheets.MARGIN
  looks.swap(looks.RED, ramp)
  gfx.sprite(at.art.items, sheets.FOOD_SQUASHED, x - reach, y - reach)
  gfx.swap()
end

return field
