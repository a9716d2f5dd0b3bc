-- Bevelled blocks, in every size and colour, and the pieces and rows made of them.
local look = require("view.look")
local shapes = require("logic.shapes")

local blocks = {}

-- Each digit is a step of the block's colour ramp, dark to light; w is the glint.
local ART = {
  [10] = [[
    w333333332
    3w33333321
    3322222211
    3323322211
    3323222211
    3322222211
    3322222211
    3322222211
    3211111101
    2111111110
  ]],
  [8] = [[
    w3333332
    33322221
    33222221
    32222221
    32222221
    32222211
    32222111
    21111110
  ]],
  [6] = [[
    w33332
    332221
    322221
    322221
    322211
    211110
  ]],
  [4] = [[
    3332
    3221
    3221
    2110
  ]],
}

---@type table<integer, table<integer, any>> by size, then ramp
local IMAGES = {}
for size, art in pairs(ART) do
  IMAGES[size] = {}
  for _, ramp in pairs(look.RAMPS) do
    local legend = { ["0"] = ramp, ["1"] = ramp + 1, ["2"] = ramp + 2, ["3"] = ramp + 3, w = 3 }
    IMAGES[size][ramp] = gfx.image_from(art, legend)
  end
end

local EMPTY, GARBAGE = string.byte(".G", 1, 2)

---The largest block size at which a grid fits a space.
---@param columns integer
---@param rows integer
---@param width integer pixels
---@param height integer
---@return integer
function blocks.size_for(columns, rows, width, height)
  local size = 10
  while size > 4 and (columns * size > width or rows * size > height) do
    size = size - 2
  end
  return size
end

---@param size integer
---@param ramp integer
---@param x number
---@param y number
function blocks.block(size, ramp, x, y) gfx.blit(IMAGES[size][ramp], x, y) end

---One row of a board. Garbage has a rivet, so that colour is not all that marks it.
---@param row string
---@param size integer
---@param choice string the block colour
---@param x number
---@param y number
function blocks.row(row, size, choice, x, y)
  local images = IMAGES[size]
  for column = 1, #row do
    local byte, left = row:byte(column), x + (column - 1) * size
    if byte ~= EMPTY then gfx.blit(images[look.ramp(string.char(byte), choice)], left, y) end
    if byte == GARBAGE then gfx.rect_fill(left + size / 2 - 1, y + size / 2 - 1, 2, 2, 1) end
  end
end

---A piece as it enters, centred on a point.
---@param kind string
---@param x number
---@param y number
---@param width integer the room for it
---@param height integer
---@param ramp? integer instead of its own colour
function blocks.preview(kind, x, y, width, height, ramp)
  local bounds = shapes.get(rules, kind)[0]
  local columns, rows = bounds.right - bounds.left + 1, bounds.top - bounds.bottom + 1
  local size = blocks.size_for(math.max(columns, 4), math.max(rows, 2), width, height)
  local image = IMAGES[size][ramp or look.piece_ramp(kind)]
  local left, top = x - columns * size / 2, y - rows * size / 2
  for _, cell in ipairs(bounds.cells) do
    gfx.blit(image, left + (cell.x - bounds.left) * size, top + (bounds.top - cell.y) * size)
  end
end

return blocks
