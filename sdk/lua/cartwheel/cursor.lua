-- A cursor over the cells of a board, moved by keys, pad or mouse. Cells count from 1.

local ui = require("cartwheel.ui")

---Where a board is on the screen.
---@class cartwheel.BoardArea
---@field x number its left edge
---@field y number its top edge
---@field cell number a cell's width in pixels
---@field cell_height? number the same as its width if left out
---@field columns integer
---@field rows integer

---@class cartwheel.Cursor
---@field column integer
---@field row integer
---@field by_mouse boolean whether the mouse, and not a button, last moved it
---@field mouse_x? number where the mouse last was: at rest, it leaves the cursor alone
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

---@param column? integer (1)
---@param row? integer (1)
---@return cartwheel.Cursor
function cursor.new(column, row)
  column, row = column or 1, row or 1
  return { column = column, row = row, by_mouse = false }
end

---The cell that holds a pixel, if any does.
---@param area cartwheel.BoardArea
---@param x number
---@param y number
---@return integer? column
---@return integer? row
function cursor.cell_at(area, x, y)
  local column = math.floor((x - area.x) / area.cell) + 1
  local row = math.floor((y - area.y) / (area.cell_height or area.cell)) + 1
  if column >= 1 and column <= area.columns and row >= 1 and row <= area.rows then
    return column, row
  end
end

---The top left pixel of a cell. A fraction gives a place between cells.
---@param area cartwheel.BoardArea
---@param column number
---@param row number
---@return number x
---@return number y
function cursor.corner(area, column, row)
  return area.x + (column - 1) * area.cell, area.y + (row - 1) * (area.cell_height or area.cell)
end

---The step that any player's direction buttons ask for in this frame. Held buttons repeat.
---@return integer across -1, 0 or 1
---@return integer down
function cursor.direction()
  return (ui.repeated("right") and 1 or 0) - (ui.repeated("left") and 1 or 0),
    (ui.repeated("down") and 1 or 0) - (ui.repeated("up") and 1 or 0)
end

---Reads the mouse alone, for a game whose direction buttons do something else.
---@param self cartwheel.Cursor
---@param area cartwheel.BoardArea
---@return boolean clicked whether it clicked the cursor's cell
function cursor.point(self, area)
  local x, y = input.mouse()
  local moved = self.mouse_x ~= nil and (x ~= self.mouse_x or y ~= self.mouse_y)
  local pressed, column, row = input.pressed("mouse_left"), cursor.cell_at(area, x, y)
  self.mouse_x, self.mouse_y = x, y
  if not (column and row and (moved or pressed)) then return false end
  self.column, self.row, self.by_mouse = column, row, true
  return pressed
end

---Reads one frame of input. The cursor stops at the board's edges, even if the board shrinks.
---@param self cartwheel.Cursor
---@param area cartwheel.BoardArea
---@return "moved"|"picked"|nil event "picked" for `a`, Enter or a click on a cell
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

---Draws four corner brackets that breathe round a rectangle.
---@param x number
---@param y number
---@param w number
---@param h number
---@param style? cartwheel.Style they are `accent`, edged with `shadow`
function cursor.draw(x, y, w, h, style)
  local out = sys.frame() // 24 % 2
  x, y, w, h = x - out, y - out, w + 2 * out, h + 2 * out
  brackets(x, y, w, h, 1, ui.color(style, "shadow"))
  brackets(x, y, w, h, 0, ui.color(style, "accent"))
end

return cursor
