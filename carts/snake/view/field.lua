-- Draws the board: what lies beyond it, its chequered ground, its edge and its weather.

local layout = require("view.layout")
local looks = require("view.looks")

local LEAVES = gfx.image("art/leaves.png")
local EDGES = gfx.image("art/edges.png", { cell = 10 })

-- Sprites of EDGES, each drawn at its cell's top left. The beads come in the rainbow's colours.
local BRICK_ACROSS, BRICK_DOWN, POST, DASH_ACROSS, DASH_DOWN, FIRST_BEAD = 1, 2, 3, 4, 5, 6
local BRICK_LENGTH = 10

local WALL = layout.WALL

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

---@param look snake.Look
function field.draw_beyond(look)
  looks.swap(looks.GREEN, look.beyond)
  gfx.blit(LEAVES, 0, layout.HEADER)
  gfx.swap()
end

---@param at snake.Layout
---@param look snake.Look
---@param walled boolean
function field.draw(at, look, walled)
  field.draw_beyond(look)
  gfx.rect_fill(at.x - WALL, at.y - WALL, at.w + 2 * WALL, at.h + 2 * WALL, look.beyond[1])

  looks.swap(looks.GREEN, look.ground)
  gfx.clip(at.x, at.y, at.w, at.h)
  gfx.blit(at.art.ground, at.x, at.y)
  gfx.clip()
  gfx.swap()

  if walled then
    gfx.rect_fill(at.x, at.y, at.w, 2, look.ground[1])
    gfx.rect_fill(at.x, at.y, 2, at.h, look.ground[1])
  end
  if walled and look.beaded then return draw_beads(at) end
  looks.swap(looks.GREEN, look.wall)
  if walled then
    draw_bricks(at)
  else
    line_sides(at, DASH_ACROSS, DASH_DOWN)
  end
  gfx.swap()
end

---@param weather snake.Weather
function field.draw_weather(weather)
  local frame, height = sys.frame(), gfx.HEIGHT - layout.HEADER
  for i = 1, weather.count do
    -- The large multipliers only scatter the specks, and each has a pace of its own.
    local drift = frame * (1 + i % 3 / 3)
    local x = (i * i * 37 + drift * weather.across + math.sin(frame / 50 + i) * 4) % gfx.WIDTH
    local y = (i * 89 + drift * weather.down) % height + layout.HEADER
    gfx.line(x, y, x + weather.across * 2, y + weather.down * 2, weather.color)
  end
end

return field
