-- The top computer level. It thinks for a few frames about each piece, and then presses one button
-- at a time on a pad, as a player does.
local game = require("logic.game")
local pad = require("logic.pad")
local piece = require("logic.piece")
local search = require("logic.expert.search")
local think = require("cartwheel.think")
local units = require("logic.units")

---@class Expert
---@field pad Pad
---@field board Board? the well that it plays in; a new game or width makes a new one
---@field pieces integer how many had locked when the falling piece entered
---@field age integer frames spent on that piece
---@field wait integer frames until it may press again
---@field thought cartwheel.Thought?
---@field plan Plan?
---@field steps Step[] those of the plan that are left, the next one last

local expert = {}

local PLACEMENTS_A_FRAME = 160
-- Pieces to look ahead, and about how many frames that takes.
local CAREFUL = { depth = 4, frames = 12 }
local HURRIED = { depth = 2, frames = 6 }
-- From this many rows a frame, a piece would fall too far during a careful search.
local FAST_GRAVITY = 0.25
-- The least time that it takes over a piece, counted in presses, as for the other levels.
local FEWEST_PRESSES = 7
-- stylua: ignore
local KNOWN_RULES = {
  "shapes", "kicks", "half_turns", "two_orientations", "spawn_above", "hold", "bonuses",
  "line_garbage", "spin_garbage", "combo_garbage", "back_to_back_garbage", "perfect_garbage",
}

---@return Expert
function expert.new() return { pad = pad.new(), pieces = 0, age = 0, wait = 0, steps = {} } end

---Copies what is on the screen. Hidden previews and the holes of waiting garbage are left out.
---@param played Game
---@param rules table
---@param pace integer
---@return Position
local function look_at(played, rules, pace)
  local falling, well = piece.copy(played.piece), played.board
  local gravity = game.gravity(played, rules, false)
  local effort = gravity < FAST_GRAVITY and CAREFUL or HURRIED
  piece.slide(falling, well, 0, -1, math.floor(played.piece.fall + gravity * effort.frames))
  local known = {}
  for _, name in ipairs(KNOWN_RULES) do
    known[name] = rules[name]
  end
  return {
    well = { width = well.width, height = well.height, rows = { table.unpack(well.rows) } },
    rules = known,
    piece = falling,
    kinds = { falling.kind, table.unpack(played.queue, 1, rules.previews) },
    held = played.held,
    may_hold = rules.hold and not played.hold_used,
    streak = { clears = played.streak.clears, difficult = played.streak.difficult },
    incoming = #played.garbage.holes,
    sink = math.floor(gravity * pace + 0.5),
    depth = effort.depth,
  }
end

---@param self Expert
---@param plan Plan
local function adopt(self, plan)
  self.thought, self.plan, self.steps = nil, plan, {}
  local step = plan.route.last
  while step do
    if step.move then table.insert(self.steps, step) end
    step = step.from
  end
end

---Gravity, or a change of the rules, may have taken the piece off its route.
---@param self Expert
---@param falling Piece
---@param well Board
---@return boolean
local function is_on_route(self, falling, well)
  local step = self.steps[#self.steps]
  local expected = step and step.from.piece or self.plan.route.piece
  return falling.shape == expected.shape
    and falling.x == expected.x
    and falling.turn == expected.turn
    and (step ~= nil or falling.y - piece.headroom(falling, well) == expected.y)
end

---Presses the next button of the plan, if it is time to.
---@param self Expert
---@param played Game
---@param rules table
---@param pace integer
local function steer(self, played, rules, pace)
  local buttons, falling, step = self.pad, assert(played.piece), self.steps[#self.steps]
  local is_resting = not piece.fits(falling, played.board, 0, -1)
  if self.plan.hold then
    buttons.hold = self.wait == 0
    self.plan.hold = not buttons.hold
  elseif not is_on_route(self, falling, played.board) then
    self.plan = nil
  elseif step and step.from.resting and not is_resting then
    -- The player's own setting may make a held soft drop slower than tapping.
    buttons.soft_drop = game.gravity(played, rules, true) * pace >= 1
    buttons.down = not buttons.soft_drop and self.wait == 0
  elseif step and self.wait == 0 then
    buttons.tap, buttons.turn = step.move.tap or 0, step.move.turn or 0
    table.remove(self.steps)
  elseif self.wait == 0 then
    buttons.hard_drop = is_resting or self.age >= FEWEST_PRESSES * pace
  end
  if pad.any_press(buttons) then self.wait = pace end
end

---Call once a frame.
---@param self Expert
---@param played Game
---@param rules table
---@return Pad
function expert.play(self, played, rules)
  pad.release(self.pad)
  self.wait = math.max(0, self.wait - 1)
  if not played.piece then return self.pad end
  if played.board ~= self.board or played.pieces ~= self.pieces then
    self.board, self.pieces, self.age = played.board, played.pieces, 0
    self.thought, self.plan = nil, nil
  end

  local pace = units.frames(rules.expert_press_ms)
  if not self.plan then
    self.thought = self.thought or think.start(search.choose, look_at(played, rules, pace))
    if think.update(self.thought, PLACEMENTS_A_FRAME) then adopt(self, self.thought.answer) end
  end
  if self.plan then steer(self, played, rules, pace) end
  self.age = self.age + 1
  return self.pad
end

return expert
