-- One attempt at a layout: moves, undo and hints. It knows nothing of screens or buttons.

local board = require("logic.board")
local solver = require("logic.solver")
local think = require("cartwheel.think")
local undo = require("cartwheel.undo")

---@class klotski.Position
---@field pieces klotski.Piece[]
---@field moving? integer the piece that moved last: sliding it further is the same move

---@class klotski.Hint
---@field piece integer
---@field to integer
---@field left integer how many hints there are to the gate, this one included

---@class klotski.Game
---@field layout klotski.Layout
---@field position klotski.Position
---@field history klotski.Position[] the position before each move, so its length counts them
---@field state "playing"|"won"|"over"
---@field helped boolean whether a hint was asked for
---@field marked? boolean whether the console marked it, as for a rewind, in this sitting or another
---@field hint? klotski.Hint
---@field plan klotski.Move[] the last solution found, which lasts while the player follows it
---@field thought? cartwheel.Thought
---@field hopeless? boolean the solver found no way out

---Takes the hint from the plan, if the plan's last move led here.
---@param self klotski.Game
---@param fresh boolean whether the plan was made for this very position
local function consult(self, fresh)
  local now = self.position
  local key, moving = solver.key(now.pieces), now.moving and now.pieces[now.moving].cell
  for i, move in ipairs(self.plan) do
    if move.key == key and (fresh or i > 1 and self.plan[i - 1].to == moving) then
      local piece = board.piece_at(now.pieces, move.from) --[[@as integer]]
      self.hint = { piece = piece, to = move.to, left = #self.plan - i + 1 }
    end
  end
end

local game = {}

---Ends any search. Its tables are megabytes, which would otherwise linger in rewind's snapshots.
---@param self klotski.Game
function game.stop_thinking(self)
  if not self.thought then return end
  self.thought = nil
  collectgarbage()
end

---@param layout klotski.Layout
---@return klotski.Game
function game.new(layout)
  local position = { pieces = board.parse(layout.board) }
  return {
    layout = layout,
    position = position,
    history = {},
    state = "playing",
    helped = false,
    plan = {},
  }
end

---@param self klotski.Game
---@return integer
function game.moves(self) return #self.history end

---Slides a piece, if it can get there. One that comes back to where its move began has not moved.
---@param self klotski.Game
---@param index integer
---@param to integer
---@return integer[]? route the cells that it passed
function game.slide(self, index, to)
  local now = self.position
  local route = self.state == "playing" and board.route(now.pieces, index, to)
  if not route then return nil end
  if now.moving ~= index then undo.push(self.history, now) end
  now.pieces[index].cell, now.moving = to, index
  if self.history[#self.history].pieces[index].cell == to then
    self.position = undo.pop(self.history) --[[@as klotski.Position]]
  end
  local hint = self.hint
  self.hint = hint and hint.piece == index and hint.to ~= to and hint or nil
  game.stop_thinking(self)
  if now.pieces[1].cell == board.GATE then
    self.state, self.hint = "won", nil
  end
  return route
end

---@param self klotski.Game
---@return boolean undone
function game.undo(self)
  local earlier = undo.pop(self.history)
  if not earlier then return false end
  self.position, self.hint = earlier, nil
  game.stop_thinking(self)
  return true
end

---Asks for the best move. It appears in `hint`: at once if the player is following the plan.
---@param self klotski.Game
function game.ask(self)
  self.helped = true
  consult(self, false)
  if self.hint or self.thought then return end
  local now = self.position
  local moving = now.moving and now.pieces[now.moving].cell
  self.thought = think.start(solver.solve, solver.key(now.pieces), moving)
end

---The most moves allowed, if there is a limit.
---@param self klotski.Game
---@param percent number of par; 0 for no limit
---@return integer?
function game.limit(self, percent)
  return percent > 0 and math.ceil(self.layout.par * math.max(percent, 100) / 100) or nil
end

---Ends a game that has passed its limit, even by the move that reached the gate.
---@param self klotski.Game
---@param limit_percent number
function game.enforce(self, limit_percent)
  if game.moves(self) > (game.limit(self, limit_percent) or math.huge) then
    self.state, self.hint = "over", nil
    game.stop_thinking(self)
  end
end

---Thinks for one frame.
---@param self klotski.Game
function game.update(self)
  if self.thought and think.update(self.thought, solver.NODES_A_FRAME) then
    self.plan, self.hopeless = self.thought.answer or {}, not self.thought.answer
    game.stop_thinking(self)
    consult(self, true)
  end
end

return game
