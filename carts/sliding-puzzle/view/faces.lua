-- How the tiles look under the rule `face`: one at full size, or all of them as a small picture.

local own_picture = require("view.own_picture")
local theme = require("view.theme")
local tiles = require("logic.tiles")
local ui = require("cartwheel.ui")

local SIDE = 180
local THUMBNAIL, TINY = { scale = 0.25 }, { font = "small", align = "center" }
local ROW_COLORS = {}
for row, rgb in ipairs({ 0xff7f6e, 0xffc247, 0x7fd66a, 0x5fd3e0, 0xc2a0f2 }) do
  ROW_COLORS[row] = gfx.color(rgb)
end

---By size and face: a sheet with a cell for each tile.
local SHEETS = {}
for size = 3, 5 do
  SHEETS[size] = {}
  for _, face in ipairs({ "numbers", "lighthouse", "balloons", "reef" }) do
    local file = face == "numbers" and "numbers-" .. size or face
    SHEETS[size][face] = gfx.image("art/" .. file .. ".png", { cell = SIDE // size })
  end
end

local faces = {
  ---The whole puzzle's width and height, in pixels.
  SIDE = SIDE,
}

---What the tiles show: the rule `face`, but numbers if the player's own picture is missing.
---@return string
function faces.current() return own_picture.problem() and "numbers" or rules.face end

---A tile with no seams, as in the finished picture.
---@param size integer
---@param tile integer
---@param x number
---@param y number
function faces.draw_bare(size, tile, x, y)
  local sheet, cell = SHEETS[size][faces.current()], SIDE // size
  if sheet then return gfx.sprite(sheet, tile, x, y) end
  -- The player's picture may have transparent parts.
  gfx.rect_fill(x, y, cell, cell, 3)
  own_picture.draw(size, tile, x, y, cell)
end

---A tile with its edges and number, and a tick if it is at home.
---@param size integer
---@param tile integer
---@param x number
---@param y number
---@param at_home boolean
function faces.draw(size, tile, x, y, at_home)
  local cell, is_picture = SIDE // size, faces.current() ~= "numbers"
  faces.draw_bare(size, tile, x, y)
  if is_picture then
    gfx.rect(x, y, cell, cell, theme.NAVY)
    gfx.rect_fill(x + 1, y + 1, cell - 2, 1, theme.CREAM)
    gfx.rect_fill(x + 1, y + 1, 1, cell - 2, theme.CREAM)
    local has_number = rules.picture_numbers
      or rules.face == "own" and own_picture.lookalikes(size)[tile]
    if not has_number then return end
    local width = tile > 9 and 15 or 9
    gfx.rect_fill(x + 1, y + 1, width, 12, at_home and 19 or theme.CREAM)
    ui.text(tile, x + 3, y + 1, theme.NAVY)
  end
  if at_home then
    local right, ink = x + cell - 5, is_picture and 3 or theme.NAVY
    if is_picture then ui.plate(right - 7, y + 3, 10, 8, theme.NAVY) end
    gfx.line(right - 5, y + 7, right - 4, y + 8, ink)
    gfx.line(right - 3, y + 8, right, y + 5, ink)
  end
end

---The finished puzzle at a quarter of its size.
---@param size integer
---@param x number
---@param y number
function faces.draw_goal(size, x, y)
  local face = faces.current()
  if face == "own" then return own_picture.draw(1, 1, x, y, SIDE // 4) end
  if face ~= "numbers" then return gfx.blit(SHEETS[size][face], x, y, THUMBNAIL) end
  local cell = SIDE // 4 // size
  gfx.rect_fill(x, y, SIDE // 4, SIDE // 4, theme.WELL)
  for tile = 1, size * size - 1 do
    local column, row = tiles.place(tile, size)
    local left, top = x + (column - 1) * cell, y + (row - 1) * cell
    gfx.rect_fill(left, top, cell, cell, ROW_COLORS[row])
    gfx.rect_fill(left, top + cell - 1, cell, 1, theme.CREAM)
    gfx.rect_fill(left + cell - 1, top, 1, cell, theme.CREAM)
    gfx.text(tile, left + (cell + 1) // 2, top + (cell - 6) // 2, theme.NAVY, TINY)
  end
end

return faces
