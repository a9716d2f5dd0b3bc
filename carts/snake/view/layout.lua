-- Where a board goes on the screen, and which size of art it is drawn with.

local coats = require("view.coats")
local sheets = require("view.sheets")

---@class snake.Art
---@field cell integer a cell's side in pixels
---@field ground gfx.Image
---@field bodies gfx.Image made by art/bodies.py, which describes its rows and columns
---@field heads gfx.Image a row for each direction, then the same for round heads
---@field items gfx.Image food, marks and beads
---@field coats table<table, snake.Coat> by ramp, or `looks.RAINBOW`

---@class snake.Layout
---@field art snake.Art
---@field x integer the board's left edge, in pixels
---@field y integer
---@field w integer
---@field h integer

local layout = {
  HEADER = 20,
  WALL = 6,
  ---How far a sprite of `heads` reaches past its cell on each side, to leave room for a tongue.
  HEAD_MARGIN = 5,
}

---@param cell integer
---@return snake.Art
local function load_art(cell)
  local folder, side = ("art/%d/"):format(cell), cell + 2 * sheets.MARGIN
  local bodies = gfx.image(folder .. "bodies.png", { cell = side })
  local items = gfx.image(folder .. "items.png", { cell = side })
  return {
    cell = cell,
    ground = gfx.image(folder .. "ground.png"),
    bodies = bodies,
    heads = gfx.image(folder .. "heads.png", { cell = cell + 2 * layout.HEAD_MARGIN }),
    items = items,
    coats = coats.make(bodies, items),
  }
end

local ARTS = { load_art(10), load_art(6), load_art(4) }
local MOST_WIDTH, MOST_HEIGHT = 240, 192

local current = { art = ARTS[1], x = 0, y = 0, w = 0, h = 0 }

---Centres a board under the header, in the largest cells that fit. The table is reused.
---@param board snake.Board
---@return snake.Layout
function layout.of(board)
  for _, art in ipairs(ARTS) do
    current.art, current.w, current.h = art, board.width * art.cell, board.height * art.cell
    if current.w <= MOST_WIDTH and current.h <= MOST_HEIGHT then break end
  end
  current.x = math.floor((gfx.WIDTH - current.w) / 2)
  current.y = math.floor((gfx.HEIGHT + layout.HEADER - current.h) / 2)
  return current
end

---The pixel at the middle of a cell.
---@param at snake.Layout
---@param point snake.Point
---@return number x
---@return number y
function layout.center(at, point)
  return at.x + (point.x - 0.5) * at.art.cell, at.y + (point.y - 0.5) * at.art.cell
end

return layout
