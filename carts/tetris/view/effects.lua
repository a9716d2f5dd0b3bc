-- Turns a game's events into animation: what `view.well` is in the middle of showing.
local blocks = require("view.blocks")
local callouts = require("view.callouts")
local look = require("view.look")
local particles = require("cartwheel.particles")
local piece = require("logic.piece")
local shake = require("cartwheel.shake")
local translate = require("cartwheel.translate")

---@class TimedEvent: Event
---@field at integer the view's age when it happened

---One well on the screen.
---@class View
---@field game Game
---@field space {x: integer, y: integer, width: integer, height: integer} its room, centred
---@field x integer the top left of its inside
---@field y integer
---@field size integer a block's, in pixels
---@field learner integer? the player whose keys it shows at first
---@field age integer frames
---@field ready_at number the age at which it last said "Ready"
---@field last table<EventName, TimedEvent> the latest event of each name
---@field callouts Callout[] the latest
---@field called_at number the age at which they were made
---@field won_at number the age at which its player won; infinite until then
---@field particles cartwheel.Particles
---@field shake cartwheel.Shake

local effects = {}

-- How long a clear's wave takes to cross the well.
local WAVE_FRAMES = 6
---How long a cleared block takes to shrink away.
effects.POP_FRAMES = 4
---How long cleared rows show.
effects.FLASH_FRAMES = WAVE_FRAMES + effects.POP_FRAMES
---How long a stack takes to be washed away, in the highest well.
effects.WASH_FRAMES = 24 + effects.POP_FRAMES
---How long a new level is shown off.
effects.LEVEL_FRAMES = 70

local UP = -math.pi / 2
local DUST = { count = 3, speed = 0.9, life = 14, size = 2, angle = UP, spread = 2.6 }
local SWIRL = { count = 14, speed = 1.8, life = 18, size = 2, colors = { 3, 31, 30 }, drag = 0.1 }
local SHARDS = { count = 2, speed = 2.2, life = 34, size = 4, gravity = 0.14, drag = 0.02 }
local CONFETTI = { count = 12, speed = 4.5, life = 70, size = 3, gravity = 0.08, angle = UP }
CONFETTI.spread, CONFETTI.drag = 1.4, 0.02

---@type table<integer, integer[]> by ramp: the colours that a particle fades through
local FADES = {}
for _, ramp in pairs(look.RAMPS) do
  FADES[ramp] = { ramp + 3, ramp + 2, ramp + 2, ramp + 1 }
end

---The top left of a cell, on the screen.
---@param view View
---@param column number
---@param row number
---@return number x
---@return number y
function effects.place(view, column, row)
  return view.x + (column - 1) * view.size, view.y + (view.game.board.height - row) * view.size
end

---@param view View
---@param name EventName
---@return number frames since the last such event; infinite if there was none
function effects.since(view, name)
  local moment = view.last[name]
  return moment and view.age - moment.at or math.huge
end

---@param view View
---@param column number
---@param row number
---@param burst cartwheel.Burst
local function burst_at(view, column, row, burst)
  local x, y = effects.place(view, column + 0.5, row - 0.5)
  particles.burst(view.particles, x, y, burst)
end

---@param view View
local function throw_confetti(view)
  for i = 1, 7 do
    CONFETTI.colors = FADES[i * 4]
    burst_at(view, 0.5 + view.game.board.width * i / 8, 1, CONFETTI)
  end
end

---The stack turns to gold, under confetti.
---@param view View
function effects.win(view)
  view.won_at = view.age
  throw_confetti(view)
end

---@type table<EventName, fun(view: View, event: Event)>
local REACTIONS = {
  hard_drop = function(view, event)
    local dropped = event.piece --[[@as Piece]]
    for _, cell in ipairs(piece.cells(dropped)) do
      if dropped.y + cell.y == piece.bottom(dropped) then
        burst_at(view, dropped.x + cell.x, dropped.y + cell.y - 0.5, DUST)
      end
    end
  end,
  spin = function(view, event) burst_at(view, event.piece.x + 1, event.piece.y + 1, SWIRL) end,
  clear = function(view, event)
    local clear = event.clear --[[@as Clear]]
    callouts.name_clear(view, clear, event.points)
    if clear.lines >= 4 or clear.spin == "full" then shake.start(view.shake, 3, 14) end
    if clear.perfect then throw_confetti(view) end
  end,
  level = function(view)
    callouts.add(view, translate.text("Level {1}", view.game.level), look.RAMPS.yellow)
  end,
  rise = function(view, event) shake.start(view.shake, math.min(1 + event.rows / 2, 3), 10) end,
  top_out = function(view) shake.start(view.shake, 4, 20) end,
}

---Each block of a clear bursts a little later than its neighbour nearer the piece. A wash starts
---from the top instead.
---@param view View
---@param event TimedEvent a clear or a wash
---@param column integer
---@param row integer
---@return integer frames since the wave reached that block; negative before
function effects.pop_age(view, event, column, row)
  local age, well = view.age - event.at, view.game.board
  if not event.piece then return age - math.max(0, well.height - row) end
  return age - math.abs(column - event.piece.x - 1) * WAVE_FRAMES // well.width
end

---@param view View
---@param event TimedEvent a clear or a wash
local function burst_blocks(view, event)
  for _, cleared in ipairs(event.cleared) do
    for column = 1, #cleared.row do
      local letter = cleared.row:sub(column, column)
      local age = effects.pop_age(view, event, column, cleared.y)
      if letter ~= "." and age == effects.POP_FRAMES - 1 then
        SHARDS.colors = FADES[look.ramp(letter)]
        burst_at(view, column, cleared.y, SHARDS)
      end
    end
  end
end

---Makes a view as large as fits its space, and centres it there.
---@param view View
function effects.fit(view)
  local well, space = view.game.board, view.space
  view.size = blocks.size_for(well.width, well.height, space.width, space.height)
  view.x = space.x - math.floor(well.width * view.size / 2)
  view.y = space.y - math.floor(well.height * view.size / 2)
end

---@param game Game
---@param x integer the centre of its space
---@param y integer
---@param width integer
---@param height integer
---@return View
function effects.new(game, x, y, width, height)
  ---@type View
  local view = {
    game = game,
    space = { x = x, y = y, width = width, height = height },
    x = 0,
    y = 0,
    size = 0,
    age = 0,
    ready_at = -math.huge,
    last = {},
    callouts = {},
    called_at = -math.huge,
    won_at = math.huge,
    particles = particles.new(180),
    shake = shake.new(),
  }
  effects.fit(view)
  return view
end

---Moves the animation on by a frame.
---@param view View
function effects.update(view)
  view.age = view.age + 1
  particles.update(view.particles)
  shake.update(view.shake)
  if effects.since(view, "clear") < effects.FLASH_FRAMES then
    burst_blocks(view, view.last.clear)
  end
  if effects.since(view, "wash") < effects.WASH_FRAMES then burst_blocks(view, view.last.wash) end
end

---Starts the animations for the frame that the game has just played.
---@param view View
function effects.react(view)
  for _, event in ipairs(view.game.events) do
    ---@cast event TimedEvent
    event.at, view.last[event.name] = view.age, event
    if REACTIONS[event.name] then REACTIONS[event.name](view, event) end
  end
end

return effects
