---Lets the player choose a cell of a board with the keys, a pad or the mouse. Columns and rows
---count from 1. Any player can move the cursor, and a mouse that is at rest leaves it alone.
---
---```lua
---local cursor = require("cartwheel.cursor")
---
---local BOARD = { x = 48, y = 40, cell = 20, columns = 8, rows = 8 }
---local pointer = cursor.new(4, 4)
---local message = "Move with the arrows. Pick with Z."
---
---function _update()
---  if cursor.update(pointer, BOARD) == "picked" then
---    message = "You picked " .. pointer.column .. ", " .. pointer.row
---  end
---end
---
---function _draw()
---  gfx.clear(24)
---  gfx.text(message, 8, 8, 3)
---  gfx.rect_fill(48, 40, 160, 160, 17)
---  local x, y = cursor.corner(BOARD, pointer.column, pointer.row)
---  cursor.draw(x, y, 20, 20)
---end
---```

local ui = require("cartwheel.ui")

---Where a board is on the screen, and how many cells it has.
---@class cartwheel.BoardArea
---@field x number Its left edge, in pixels.
---@field y number Its top edge, in pixels.
---@field cell number The width of a cell, in pixels.
---@field cell_height? number The height of a cell. The default is its width.
---@field columns integer How many cells it has across.
---@field rows integer How many cells it has down.

---A cursor.
---@class cartwheel.Cursor
---@field column integer The column that it is on.
---@field row integer The row that it is on.
---@field by_mouse boolean Whether the mouse, and not a button, moved it last.
---@field mouse_x? number # where the mouse last was: at rest, it leaves the cursor alone
---@field mouse_y? number

-- The length of a bracket's arms, in pixels.
local ARM = 6

---@param x number
---@param y number
---@param w number
---@param h number
---@param grow integer pixels to add all round each arm
---@param color integer
local function brackets(x, y, w, h, grow, color)
  local long, thick = ARM + 2 * grow, 2 + 2 * grow
  for across = 0, 1 do
    for down = 0, 1 do
      gfx.rect_fill(x + across * (w - ARM) - grow, y + down * (h - 2) - grow, long, thick, color)
      gfx.rect_fill(x + across * (w - 2) - grow, y + down * (h - ARM) - grow, thick, long, color)
    end
  end
end

local cursor = {}

---Makes a cursor on a cell.
---@param column? integer Its first column. Default: 1.
---@param row? integer Its first row. Default: 1.
---@return cartwheel.Cursor cursor The new cursor.
function cursor.new(column, row)
  column, row = column or 1, row or 1
  return { column = column, row = row, by_mouse = false }
end

---Finds the cell that contains a pixel of the screen.
---@param area cartwheel.BoardArea The board.
---@param x number The pixel's x.
---@param y number The pixel's y.
---@return integer? column The cell's column, or `nil` outside the board.
---@return integer? row The cell's row, or `nil` outside the board.
function cursor.cell_at(area, x, y)
  local column = math.floor((x - area.x) / area.cell) + 1
  local row = math.floor((y - area.y) / (area.cell_height or area.cell)) + 1
  if column >= 1 and column <= area.columns and row >= 1 and row <= area.rows then
    return column, row
  end
end

---Finds the top left pixel of a cell, so that you can draw there. A column or row with a fraction
---gives a place between cells, for a piece that is moving.
---@param area cartwheel.BoardArea The board.
---@param column number The cell's column.
---@param row number The cell's row.
---@return number x The pixel's x.
---@return number y The pixel's y.
function cursor.corner(area, column, row)
  return area.x + (column - 1) * area.cell, area.y + (row - 1) * (area.cell_height or area.cell)
end

---Returns the step that any player's direction buttons ask for in this frame. Held buttons repeat.
---@return integer across -1 for left, 1 for right, or else 0.
---@return integer down -1 for up, 1 for down, or else 0.
function cursor.direction()
  return (ui.repeated("right") and 1 or 0) - (ui.repeated("left") and 1 or 0),
    (ui.repeated("down") and 1 or 0) - (ui.repeated("up") and 1 or 0)
end

---Moves the cursor with the mouse alone. Call it in place of `cursor.update` in a game whose
---direction buttons do something else.
---@param self cartwheel.Cursor The cursor.
---@param area cartwheel.BoardArea The board.
---@return boolean clicked Whether the mouse clicked the cursor's cell.
function cursor.point(self, area)
  local x, y = input.mouse()
  local moved = self.mouse_x ~= nil and (x ~= self.mouse_x or y ~= self.mouse_y)
  local pressed, column, row = input.pressed("mouse_left"), cursor.cell_at(area, x, y)
  self.mouse_x, self.mouse_y = x, y
  if not (column and row and (moved or pressed)) then return false end
  self.column, self.row, self.by_mouse = column, row, true
  return pressed
end

---Reads the buttons and the mouse, and moves the cursor. Call it in every `_update`. The cursor
---stops at the board's edges, even if the board shrinks.
---@param self cartwheel.Cursor The cursor.
---@param area cartwheel.BoardArea The board.
---@return "moved"|"picked"|nil event It is `"picked"` for `a`, Enter or a click on a cell.
function cursor.update(self, area)
  local column, row = self.column, self.row
  if cursor.point(self, area) then return "picked" end
  local across, down = cursor.direction()
  local confirmed = ui.confirmed()
  if across ~= 0 or down ~= 0 or confirmed then self.by_mouse = false end
  self.column = math.max(math.min(self.column + across, area.columns), 1)
  self.row = math.max(math.min(self.row + down, area.rows), 1)
  if confirmed then return "picked" end
  return (self.column ~= column or self.row ~= row) and "moved" or nil
end

---Draws four pulsing corner brackets around a rectangle.
---@param x number Its left edge.
---@param y number Its top edge.
---@param w number Its width in pixels.
---@param h number Its height in pixels.
---@param style? cartwheel.Style The brackets are in its `accent`, edged with its `shadow`.
function cursor.draw(x, y, w, h, style)
  local out = sys.frame() // 24 % 2
  x, y, w, h = x - out, y - out, w + 2 * out, h + 2 * out
  brackets(x, y, w, h, 1, ui.color(style, "shadow"))
  brackets(x, y, w, h, 0, ui.color(style, "accent"))
end

return cursor
