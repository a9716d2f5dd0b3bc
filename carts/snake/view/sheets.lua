-- Which sprite is where in an art's `bodies` and `items`.

local sheets = {
  ---How far a sprite of either sheet reaches past its cell on each side.
  MARGIN = 2,

  -- Columns of `bodies`. The tail's follow TAIL, one for each pixel that its tip moves back.
  BODY = 1,
  BULGE = 2,
  SMALL_BULGE = 3,
  TAIL = 4,
  TAIL_CELLS = 3,

  -- Sprites of `items`. Each player has a mark, so that colour is not all that tells them apart.
  FOOD = 1,
  FOOD_SQUASHED = 2,
  FOOD_SMALL = 3,
  MARKS = { 4, 5, 10, 11 },
  SMALL_BEAD = 6,
  BEADS = { 7, 8 },
  BIG_BEAD = 9,
}

---The sprite of `bodies` for a cell that is entered one way and left by another.
---@param cell integer a cell's side in pixels
---@param entered snake.Direction
---@param left_by snake.Direction
---@param column integer
---@return integer
function sheets.body(cell, entered, left_by, column)
  local row = (entered - 1) * 3 + (left_by - entered + 1) % 4
  return row * (sheets.TAIL - 1 + sheets.TAIL_CELLS * cell) + column
end

return sheets
