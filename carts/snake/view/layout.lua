-- Where a board goes on the screen, and which size of art it is drawn with.

local sheets = require("view.sheets")

---@class snake.Art
---@field cell integer a cell's side in pixels
---@field ground gfx.Image
---@field bodies gfx.Image made by art/bodies.py, which describes its rows and columns
---@field heads gfx.Image a row for each direction, then the same for round heads
---@field items gfx.Image food, marks and beads

---@class snake.Layout
---@field art snake.Art
---@field x integer the board's left edge, in pixels
---@field y integer
---@field w integer
---@field h integer

local layout = {
  HEADER = 20,
  ---The height of the strip under a campaign board, which holds its hint.
  FOOTER = 16,
  WALL = 6,
  ---How far a sprite of `heads` reaches past its cell on each side, to leave room for a tongue.
  HEAD_MARGIN = 5,
}

---@param cell integer
---@return snake.Art
local function load_art(cell)
  local folder, side = ("art/%d/"):format(cell), cell + 2 * sheets.MARGIN
  return {
    cell = cell,
    ground = gfx.image(folder .. "ground.png"),
    bodies = gfx.image(folder .. "bodies.png", { cell = side }),
    heads = gfx.image(folder .. "heads.png", { cell = cell + 2 * layout.HEAD_MARGIN }),
    items = gfx.image(folder .. "items.png", { cell = side }),
  }
end

local ARTS = { load_art(10), load_art(6), load_art(4) }
local MOST_WIDTH, MOST_HEIGHT = 240, 192

---Centres a game's board under the header, in the largest cells that fit.
---@param now snake.Game
---@return snake.Layout
function layout.of(now)
  local footer = now.design and now.design.hint and layout.FOOTER or 0
  local at = {}
  for _, art in ipairs(ARTS) do
    at.art, at.w, at.h = art, now.board.width * art.cell, now.board.height * art.cell
    if at.w <= MOST_WIDTH and at.h <= MOST_HEIGHT - footer then break end
  end
  at.x = (gfx.WIDTH - at.w) // 2
  at.y = (gfx.HEIGHT + layout.HEADER - footer - at.h) // 2
  return at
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
