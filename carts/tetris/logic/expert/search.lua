-- The expert's choice of move: a beam search through the pieces that a player can see. It keeps the
-- few best futures after each piece, and plays the first move of the best at the end.
local field = require("logic.expert.field")
local judge = require("logic.expert.judge")
local kicks = require("logic.kicks")
local piece = require("logic.piece")
local routes = require("logic.expert.routes")
local scoring = require("logic.scoring")
local shapes = require("logic.shapes")
local think = require("cartwheel.think")

---All that the expert knows, copied so that play can go on while it thinks.
---@class Position
---@field well Board
---@field rules table
---@field piece Piece where it will be when the thinking is done
---@field kinds string[] the falling piece's, and then those of the previews
---@field held string?
---@field may_hold boolean
---@field streak Streak
---@field incoming integer rows of garbage that wait
---@field sink number rows that a piece falls between two presses
---@field depth integer how many pieces to look ahead

---@class Plan
---@field route Route
---@field hold boolean hold is pressed first

---The game after some more pieces.
---@class Future
---@field field Field
---@field held string?
---@field next integer the index in `kinds` of the piece to come
---@field streak Streak
---@field incoming integer
---@field earned number the worth of its moves
---@field worth number that, and the worth of its stack
---@field plan Plan? its first move

---The piece to place, with or without a hold, and what that leaves.
---@alias Option {kind: string, hold: boolean, held: string?, next: integer, has_t: boolean}

---@class Search
---@field position Position
---@field beam Future[] best first
---@field trial Field each placement is tried here, so that those that fail make no garbage
---@field spare Field

local search = {}

local BEAM_WIDTH = 6
local PRESS, SOFT_DROP = -2, -30
local TOP_OUT = -1e5

---@param position Position
---@param future Future
---@return Option[]
local function options_of(position, future)
  local kinds, options = position.kinds, {}
  local function add(kind, hold, held, next)
    -- A T that is not in view may still be next to come, once the previews are nearly used up.
    local has_t = held == "T" or next > #kinds - 1
    for i = next, #kinds do
      has_t = has_t or kinds[i] == "T"
    end
    has_t = has_t and position.rules.bonuses
    table.insert(options, { kind = kind, hold = hold, held = held, next = next, has_t = has_t })
  end

  local current = kinds[future.next]
  if current then add(current, false, future.held, future.next + 1) end
  local other = future.held or kinds[future.next + 1]
  local may_hold = position.may_hold or future.plan and position.rules.hold
  if may_hold and current and other and other ~= current then
    add(other, true, current, future.next + (future.held and 1 or 2))
  end
  return options
end

---@param beam Future[]
---@param worth number
---@return integer? rank nil if the beam is full of better futures
local function rank_in(beam, worth)
  local rank = #beam + 1
  while rank > 1 and beam[rank - 1].worth <= worth do
    rank = rank - 1
    -- Two orders of the same moves make one stack, which should not take two places.
    if beam[rank].worth == worth then return nil end
  end
  return rank <= BEAM_WIDTH and rank or nil
end

---Tries one placement, and keeps it if it is among the best.
---@param self Search
---@param from Future
---@param option Option
---@param cells Cell[]
---@param x integer
---@param y integer
---@param spin Spin?
---@param effort number the worth of the presses that it takes
---@return Future? kept
local function consider(self, from, option, cells, x, y, spin, effort)
  think.spend()
  local position, trial = self.position, self.trial
  local lines = field.place(trial, from.field, cells, x, y)
  local earned, incoming, streak = from.earned + effort, from.incoming, from.streak
  if lines > 0 or streak.clears > 0 then
    streak = { clears = streak.clears, difficult = streak.difficult }
    local is_empty = math.max(table.unpack(trial.heights)) == 0
    local clear = scoring.judge(streak, position.rules, lines, spin, is_empty)
    if lines > 0 then
      local worth, attack = judge.clear(clear, position.rules)
      earned, incoming = earned + worth, math.max(0, incoming - attack)
    end
  end
  if option.kind == "T" and not (spin and lines > 0) then earned = earned + judge.WASTED_T end
  -- Pieces enter in the middle, so a stack that reaches the top there ends the game.
  local middle = #trial.heights // 2
  local peak = math.max(table.unpack(trial.heights, middle - 1, middle + 2))
  if peak + (lines == 0 and incoming or 0) >= position.well.height then
    earned = earned + TOP_OUT
  end

  local spare = option.has_t and self.spare or nil
  local worth = earned + judge.stack(trial, position.well.height, incoming, spare)
  if streak.difficult then worth = worth + judge.STREAK end
  local rank = rank_in(self.beam, worth)
  if not rank then return nil end

  table.insert(self.beam, rank, {
    field = trial,
    held = option.held,
    next = option.next,
    streak = streak,
    incoming = incoming,
    earned = earned,
    worth = worth,
    plan = from.plan,
  })
  local dropped = table.remove(self.beam, math.min(#self.beam, BEAM_WIDTH) + 1)
  self.trial = dropped and dropped.field or field.new(position.well.width)
  return self.beam[rank]
end

---The first piece goes only where there is a route for it.
---@param self Search
---@param now Future
---@param option Option
local function place_first(self, now, option)
  local position = self.position
  local well, rules, start = position.well, position.rules, position.piece
  if option.hold then
    start = piece.new(option.kind, well, rules)
    if not piece.fits(start, well, 0, 0) then return end
    piece.slide(start, well, 0, -1, position.sink + (rules.spawn_above and 1 or 0))
  end
  for _, route in ipairs(routes.find(start, well, rules, position.sink)) do
    local placed, effort = route.piece, PRESS * route.last.presses
    if route.last.dropped and not route.spin then effort = effort + SOFT_DROP end
    if piece.bottom(placed) > well.height then effort = effort + TOP_OUT end
    local cells = piece.cells(placed)
    local kept = consider(self, now, option, cells, placed.x, placed.y, route.spin, effort)
    if kept then kept.plan = { route = route, hold = option.hold } end
  end
end

---Routes are slow to find, so later pieces only drop straight down, or spin into a slot.
---@param self Search
---@param from Future
---@param option Option
local function place_later(self, from, option)
  local rules, width = self.position.rules, self.position.well.width
  local shape, tried = shapes.get(rules, option.kind), {}
  for turn = 0, kicks.orientations(rules, option.kind) - 1 do
    local bounds = shape[turn]
    if not tried[bounds.outline] then
      tried[bounds.outline] = true
      for x = 1 - bounds.left, width - bounds.right do
        local y = field.landing(from.field, bounds.cells, x)
        consider(self, from, option, bounds.cells, x, y, nil, 0)
      end
    end
  end
  local x, y = field.t_slot(from.field)
  if x and option.kind == "T" then consider(self, from, option, field.T_DOWN, x, y, "full", 0) end
end

---Run it with `think.start`, or call it to think to the end at once.
---@param position Position
---@return Plan
function search.choose(position)
  local width = position.well.width
  ---@type Search
  local self =
    { position = position, beam = {}, trial = field.new(width), spare = field.new(width) }
  ---@type Future
  local now = {
    field = field.of(position.well),
    held = position.held,
    next = 1,
    streak = position.streak,
    incoming = position.incoming,
    earned = 0,
    worth = 0,
  }
  for _, option in ipairs(options_of(position, now)) do
    place_first(self, now, option)
  end

  for _ = 2, position.depth do
    local futures = self.beam
    self.beam = {}
    for _, future in ipairs(futures) do
      for _, option in ipairs(options_of(position, future)) do
        place_later(self, future, option)
      end
    end
    if #self.beam == 0 then return futures[1].plan end
  end
  return self.beam[1].plan
end

return search
