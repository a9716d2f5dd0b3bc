-- One puzzle: its moves, its clock, undo and hints. It knows nothing of screens or buttons.

local solver = require("logic.solver")
local think = require("cartwheel.think")
local tiles = require("logic.tiles")
local undo = require("cartwheel.undo")

---@class sliding.Position
---@field list integer[]
---@field moves integer

---@class sliding.Game
---@field size integer
---@field position sliding.Position
---@field history sliding.Position[]
---@field state "playing"|"won"|"over"
---@field started boolean the clock waits for the first move
---@field frames integer
---@field helped boolean whether a hint was asked for
---@field hint? integer the cell to slide
---@field advice table<string, integer> the last plan, which lasts while the player follows it
---@field thought? cartwheel.Thought

local game = {}

---@param size integer
---@param list? integer[] a fresh shuffle if left out
---@return sliding.Game
function game.new(size, list)
  return {
    size = size,
    position = { list = list or tiles.shuffled(size), moves = 0 },
    history = {},
    state = "playing",
    started = false,
    frames = 0,
    helped = false,
    advice = {},
  }
end

---Slides the tile in `cell` toward the gap, with any that are in its way.
---@param self sliding.Game
---@param cell integer
---@param row_is_one_move boolean
---@return integer count how many tiles moved
function game.slide(self, cell, row_is_one_move)
  local now = self.position
  if self.state ~= "playing" or not tiles.line(now.list, self.size, cell) then return 0 end
  undo.push(self.history, now)
  local count = tiles.slide(now.list, self.size, cell)
  now.moves = now.moves + (row_is_one_move and 1 or count)
  self.started, self.hint, self.thought = true, nil, nil
  if tiles.at_home(now.list) == #now.list - 1 then self.state = "won" end
  return count
end

---The cell whose tile a push in this direction moves: the nearest, or the last in the line.
---@param self sliding.Game
---@param across integer
---@param down integer
---@param whole_line boolean
---@return integer? cell nil if the gap is at that edge
function game.pushed(self, across, down, whole_line)
  local column, row = tiles.place(tiles.find(self.position.list, 0), self.size)
  local cell
  repeat
    column, row = column - across, row - down
    local inside = math.min(column, row) >= 1 and math.max(column, row) <= self.size
    if inside then cell = tiles.cell(column, row, self.size) end
  until not (inside and whole_line)
  return cell
end

---@param self sliding.Game
---@return boolean undone
function game.undo(self)
  local earlier = undo.pop(self.history)
  if not earlier then return false end
  self.position, self.hint, self.thought = earlier, nil, nil
  return true
end

---Asks for a hint. It appears in `hint`: at once if the last plan covers this arrangement.
---@param self sliding.Game
function game.ask(self)
  self.helped, self.hint = true, self.advice[solver.key(self.position.list)]
  if not self.hint and not self.thought then
    self.thought = think.start(solver.plan, self.position.list, self.size)
  end
end

---Runs the clock and any thinking for one frame.
---@param self sliding.Game
---@param time_limit number in seconds; 0 for none
function game.update(self, time_limit)
  if self.state ~= "playing" then return end
  if self.thought and think.update(self.thought, solver.NODES_A_FRAME) then
    self.advice, self.thought = self.thought.answer, nil
    game.ask(self)
  end
  if self.started then self.frames = self.frames + 1 end
  if time_limit > 0 and self.frames >= time_limit * 60 then
    self.state, self.hint, self.thought = "over", nil, nil
  end
end

return game
