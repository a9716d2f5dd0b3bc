-- How the pieces look: full size with faces and names, or as plain blocks in a preview.

local board = require("logic.board")
local theme = require("view.theme")
local ui = require("cartwheel.ui")

local CAO_CAO = gfx.image("art/cao-cao.png", { cell = 72 })
local TALL = gfx.image("art/tall.png", { cell = { 36, 72 } })
local WIDE = gfx.image("art/wide.png", { cell = { 72, 36 } })
local SOLDIER = gfx.image("art/soldier.png")
-- In the order of the sheets' cells.
local GENERALS = { "Guan\nYu", "Zhang\nFei", "Zhao\nYun", "Ma\nChao", "Huang\nZhong" }
local BLOCK_COLORS = { gfx.color(0xb8b48c), gfx.color(0x4f9c68), gfx.color(0x4f7fd0), theme.RED }
local CENTERED = { align = "center" }

local pieces = {}

---Gives each wide or tall piece a general. Guan Yu, by tradition, is the first that lies across.
---@param list klotski.Piece[]
---@return table<integer, integer> generals by piece
function pieces.cast(list)
  local generals, count = {}, 0
  for kind = board.WIDE, board.TALL do
    for index, piece in ipairs(list) do
      if piece.kind == kind then
        generals[index], count = count % #GENERALS + 1, count + 1
      end
    end
  end
  return generals
end

---@param happy boolean
---@param x number
---@param y number
function pieces.draw_cao_cao(happy, x, y)
  gfx.sprite(CAO_CAO, happy and 2 or 1, x, y)
  ui.text(sys.translate("Cao Cao"), x + 36, y + 54, 3, "center")
end

---Draws a soldier or a general.
---@param kind klotski.Kind
---@param general integer?
---@param x number
---@param y number
function pieces.draw(kind, general, x, y)
  if not general then return gfx.blit(SOLDIER, x, y) end
  local is_wide, name = kind == board.WIDE, sys.translate(GENERALS[general])
  local _, height = gfx.text_size(name)
  gfx.sprite(is_wide and WIDE or TALL, general, x, y)
  gfx.text(name, x + (is_wide and 53 or 18), y + (is_wide and 17 or 54) - height // 2, 3, CENTERED)
end

---A layout as plain blocks, `cell` pixels to a cell.
---@param layout klotski.Layout
---@param x number
---@param y number
---@param cell integer
function pieces.preview(layout, x, y, cell)
  local width, height = board.COLUMNS * cell + 1, board.ROWS * cell + 1
  ui.plate(x - 2, y - 2, width + 4, height + 4, theme.STYLE.border)
  gfx.rect_fill(x, y, width, height, theme.INK)
  gfx.rect_fill(x + cell, y + height, 2 * cell + 1, 2, theme.INK)
  for _, piece in ipairs(board.parse(layout.board)) do
    local column, row = board.place(piece.cell)
    local w, h = board.WIDTHS[piece.kind] * cell - 1, board.HEIGHTS[piece.kind] * cell - 1
    ui.plate(x + (column - 1) * cell + 1, y + (row - 1) * cell + 1, w, h, BLOCK_COLORS[piece.kind])
  end
end

return pieces
