-- Turns buttons and the mouse into slides. With buttons, take a piece, steer it and leave it. With
-- the mouse, drag it, or click one that has a single way to go.

local board = require("logic.board")
local cursor = require("cartwheel.cursor")
local ui = require("cartwheel.ui")

---@class klotski.Hand
---@field cursor cartwheel.Cursor
---@field held? integer the piece that it has taken
---@field drag? { x: number, y: number, moved: boolean } where the mouse holds it, from its corner

---@param pieces klotski.Piece[]
---@param index integer
---@return integer[] cells that the piece can be in, its own first
local function places_of(pieces, index)
  local cells = {}
  board.reach(pieces[index].kind, pieces[index].cell, board.taken(pieces), cells)
  return cells
end

---@param self klotski.Hand
---@param pieces klotski.Piece[]
---@return integer? index
local function under(self, pieces)
  return board.piece_at(pieces, board.cell(self.cursor.column, self.cursor.row))
end

---@param self klotski.Hand
---@param pieces klotski.Piece[]
---@param area cartwheel.BoardArea
---@return integer? to the held piece's place that is nearest to where it is being dragged
local function drag(self, pieces, area)
  local places, grip = places_of(pieces, self.held), self.drag --[[@as table]]
  if not input.down("mouse_left") then
    self.drag = nil
    return not grip.moved and #places == 2 and places[2] or nil
  end
  local mouse_x, mouse_y = input.mouse()
  local nearest, least = nil, math.huge
  for _, cell in ipairs(places) do
    local x, y = cursor.corner(area, board.place(cell))
    local distance = (x + grip.x - mouse_x) ^ 2 + (y + grip.y - mouse_y) ^ 2
    if cell == places[1] and distance > 25 then grip.moved = true end
    if distance < least then
      nearest, least = cell, distance
    end
  end
  return nearest ~= places[1] and nearest or nil
end

---@param self klotski.Hand
---@param pieces klotski.Piece[]
---@param area cartwheel.BoardArea
---@return "moved"|"took"|"stuck"|nil
local function roam(self, pieces, area)
  local pointer, before = self.cursor, under(self, pieces)
  local column, row = pointer.column, pointer.row
  local event = cursor.update(pointer, area)
  local index = under(self, pieces)
  if event == "moved" and not pointer.by_mouse then
    -- One press crosses a whole piece.
    if index and index == before then
      pointer.column = math.max(math.min(2 * pointer.column - column, board.COLUMNS), 1)
      pointer.row = math.max(math.min(2 * pointer.row - row, board.ROWS), 1)
    end
    return "moved"
  end
  if event ~= "picked" or not index then return nil end
  if #places_of(pieces, index) == 1 then return "stuck" end
  self.held = index
  if pointer.by_mouse then
    local x, y = cursor.corner(area, board.place(pieces[index].cell))
    self.drag = { x = pointer.mouse_x - x, y = pointer.mouse_y - y, moved = false }
  end
  return "took"
end

local hand = {}

---@param piece klotski.Piece where it starts
---@return klotski.Hand
function hand.new(piece) return { cursor = cursor.new(board.place(piece.cell)) } end

---Lets go, with the cursor on a piece if one is given.
---@param self klotski.Hand
---@param piece? klotski.Piece
function hand.drop(self, piece)
  self.held, self.drag = nil, nil
  if piece then
    self.cursor.column, self.cursor.row = board.place(piece.cell)
  end
end

---Reads one frame of input.
---@param self klotski.Hand
---@param pieces klotski.Piece[]
---@param area cartwheel.BoardArea
---@return "moved"|"took"|"stuck"|"left"|"slid"|nil event
---@return integer? index for "slid", the piece
---@return integer? to and the cell that it can slide to
function hand.update(self, pieces, area)
  local index = self.held
  if index and not self.drag and input.pressed("mouse_left") then hand.drop(self) end
  if not (index and self.held) then return roam(self, pieces, area) end

  local piece = pieces[index]
  local to
  if self.drag then
    to = drag(self, pieces, area)
    if not self.drag then hand.drop(self, piece) end
    if not to then return not self.held and "left" or nil end
  elseif ui.confirmed() then
    hand.drop(self)
    return "left"
  else
    local across, down = cursor.direction()
    if across == 0 and down == 0 then return nil end
    to = board.step(piece.kind, piece.cell, across, across == 0 and down or 0)
    if not (to and board.route(pieces, index, to)) then return "stuck" end
  end
  self.cursor.column, self.cursor.row = board.place(to)
  return "slid", index, to
end

return hand
