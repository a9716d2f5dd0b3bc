-- A game of Snake, a frame at a time. It reads no input and draws nothing: players steer its
-- snakes, and what happened in a frame is left in `events`. Its mode serves the food and says
-- when the game has ended.

local board = require("logic.board")
local burrs = require("logic.burrs")
local direction = require("logic.direction")
local foods = require("logic.foods")
local map = require("logic.map")
local snake = require("logic.snake")

---The values of rules.toml. They are passed in, so that a test can bring its own.
---@alias snake.Rules table<string, any>

---What differs between the kinds of game. Each is a file in modes/.
---@class snake.Mode
---@field name "endless"|"daily"|"campaign"|"battle"
---@field step_ms fun(game: any, rules: snake.Rules): number
---@field grace_ms fun(rules: snake.Rules): number
---@field furnish fun(game: any, rules: snake.Rules) puts food on a board that is new or has changed
---@field before_step? fun(game: any) called once the snakes have aimed
---@field after_step fun(game: any, rules: snake.Rules) called in any frame in which a snake was due
---@field tension fun(game: any, rules: snake.Rules): number from 0 to 1, for the music

---@class snake.Event
---@field kind string one of the `REACTIONS` in view/effects.lua
---@field at snake.Point
---@field snake? snake.Snake
---@field food? snake.Serving
---@field points? integer

---@class snake.Game
---@field mode snake.Mode
---@field state "playing"|"over"|"won"
---@field design? snake.Design nil on the plain board that the rules describe
---@field map? snake.Map
---@field look? string the rules' own, if left out
---@field board snake.Board
---@field snakes snake.Snake[]
---@field burrs snake.Burr[]
---@field foods snake.Serving[]
---@field eaten integer how many foods have been eaten, by anyone
---@field started boolean false during the moment to get ready
---@field age integer frames since it was made, which go on after its ending
---@field frames integer how long it has been played
---@field steps integer in how many of those frames a snake moved
---@field winner? integer which of several snakes won; nil for a draw
---@field events snake.Event[]

local FRAME_MS = 1000 / 60

-- Six sixths of a step must make a whole one, however the fractions round.
local SLACK = 1e-9

local game = {}

---@param self snake.Game
---@param kind string
---@param at snake.Point
---@param who? snake.Snake
---@return snake.Event
function game.report(self, kind, at, who)
  table.insert(self.events, { kind = kind, at = at, snake = who })
  return self.events[#self.events]
end

---@param self snake.Game
---@param who snake.Snake
function game.crash(self, who)
  who.crashed, who.due, who.moving, who.progress = true, false, false, 1
  game.report(self, "crash", who.body[1], who)
end

---Puts a food of a random kind in a cell.
---@param self snake.Game
---@param point snake.Point
function game.serve(self, point)
  local food = { x = point.x, y = point.y, kind = foods.pick(), born = self.age }
  table.insert(self.foods, food)
end

---Builds an empty board from the design, or from the rules if there is none.
---@param self snake.Game
---@param rules snake.Rules
local function build_board(self, rules)
  if self.design then
    self.map = map.read(self.design.map)
    self.board = map.build(self.map, self.design.wraps == true)
  else
    self.board = board.new(rules.width, rules.height, not rules.walls)
  end
end

---Adds the burrs and the food, once the snakes are in place.
---@param self snake.Game
---@param rules snake.Rules
function game.furnish(self, rules)
  self.burrs = self.map and burrs.place(self.map, self.board) or {}
  self.mode.furnish(self, rules)
end

---Carries the snakes over to a new board if the design was edited, or the rules changed its size.
---@param self snake.Game
---@param rules snake.Rules
local function follow_edits(self, rules)
  local old = self.board
  if self.design then
    if self.design.map == self.map.text and (self.design.wraps == true) == old.wraps then return end
  else
    old.wraps = not rules.walls
    if rules.width == old.width and rules.height == old.height then return end
  end
  build_board(self, rules)
  for _, each in ipairs(game.survivors(self)) do
    snake.carry_head(each, old, self.board)
  end
  for _, each in ipairs(game.survivors(self)) do
    snake.carry_body(each, self.board)
  end
  game.furnish(self, rules)
end

---Whether a snake that is due may step: into a free cell, or the one that a tail is leaving.
---@param self snake.Game
---@param mover snake.Snake
---@return boolean
local function way_is_clear(self, mover)
  local clear = board.is_free(self.board, mover.target)
  for _, other in ipairs(self.snakes) do
    if other ~= mover and other.due and board.same(mover.target, other.target) then return false end
    local tail = other.body[#other.body]
    if other.moving and not other.grows and board.same(mover.target, tail) then clear = true end
  end
  return clear
end

---Steps every snake that can, all at once, so that their order makes no difference.
---@param self snake.Game
---@return boolean moved whether any did
local function move_snakes(self)
  for _, each in ipairs(self.snakes) do
    -- A snake grows as it eats. If the food is under a tail it grows a step later, since following
    -- one's own tail is always legal.
    local eats = board.find(self.foods, each.target) and board.is_free(self.board, each.target)
    each.grows = each.growing > 0 or eats == true
  end
  -- A snake that is stopped keeps its tail where it is, which may stop another: so look again.
  for _ = 1, #self.snakes do
    for _, each in ipairs(self.snakes) do
      each.moving = each.moving and way_is_clear(self, each)
    end
  end
  local moved = false
  for _, each in ipairs(self.snakes) do
    if each.moving then snake.move_tail(each, self.board) end
    moved = moved or each.moving
  end
  for _, each in ipairs(self.snakes) do
    if each.moving then snake.move_head(each, self.board) end
  end
  return moved
end

---@param self snake.Game
---@param who snake.Snake
---@return boolean
local function came_through_portal(self, who)
  local head = who.body[1]
  local back = { x = head.x - direction.DX[head.heading], y = head.y - direction.DY[head.heading] }
  board.wrap(self.board, back)
  return self.board.portals[board.number(self.board, back)] ~= nil
end

---Starts the wait for a snake's next step or, if its way was blocked, uses up its grace.
---@param self snake.Game
---@param who snake.Snake
---@param rules snake.Rules
local function settle(self, who, rules)
  if who.moving then
    if who.stalled > 0 then game.report(self, "dodge", who.body[1], who) end
    if came_through_portal(self, who) then game.report(self, "warp", who.body[1], who) end
    who.progress = who.stalled > 0 and 0 or math.max(who.progress - 1, 0)
    who.stalled = 0
  elseif who.due then
    if who.stalled * FRAME_MS >= self.mode.grace_ms(rules) - SLACK then game.crash(self, who) end
    who.progress, who.stalled = 1, who.stalled + 1
  end
end

---Feeds a snake whatever its head has just come to.
---@param self snake.Game
---@param who snake.Snake
---@param rules snake.Rules
local function feed(self, who, rules)
  local head = who.body[1]
  local food, index = board.find(self.foods, head)
  if not food then return end
  table.remove(self.foods, index)
  local kind, event = foods.named(food.kind), game.report(self, "eat", head, who)
  event.food, event.points = food, kind.worth * rules.food_points
  head.fed, self.eaten, who.score = food.kind, self.eaten + 1, who.score + event.points
  who.growing = who.growing + (self.design and self.design.grow or 1)
  snake.shorten(who, self.board, kind.shortens or 0)
end

---@param self snake.Game
local function roll_burrs(self)
  for _, burr in ipairs(self.burrs) do
    local bumped = burrs.roll(burr, self.board)
    for _, each in ipairs(bumped and game.survivors(self) or {}) do
      if bumped and board.same(bumped, each.body[1]) then game.crash(self, each) end
    end
  end
end

---Counts off the moment to get ready. A lone player can cut it short by steering.
---@param self snake.Game
---@param rules snake.Rules
local function get_ready(self, rules)
  local one = self.snakes[1]
  local is_eager = #self.snakes == 1 and (#one.turns > 0 or one.pushing)
  self.started = is_eager or game.readiness(self, rules) >= 1 - SLACK
  if self.started then game.report(self, "go", one.body[1], one) end
end

---A game with an empty board. A mode's `new` adds the snakes, and then calls `game.furnish`.
---@param mode snake.Mode
---@param rules snake.Rules
---@param design? snake.Design
---@return snake.Game
function game.new(mode, rules, design)
  local self = {
    mode = mode,
    state = "playing",
    design = design,
    snakes = {},
    burrs = {},
    foods = {},
    eaten = 0,
    started = false,
    age = 0,
    frames = 0,
    steps = 0,
    events = {},
  }
  build_board(self, rules)
  return self
end

---Adds a snake of three cells at the map's start for a heading.
---@param self snake.Game
---@param heading snake.Direction
---@return snake.Snake? added nil if the map has no such start
function game.add_snake(self, heading)
  local head = map.find(self.map, map.STARTS[heading])[1]
  if not head then return nil end
  table.insert(self.snakes, snake.new(self.board, head, 3, heading))
  return self.snakes[#self.snakes]
end

---@param self snake.Game
---@return snake.Snake[]
function game.survivors(self)
  local survivors = {}
  for _, each in ipairs(self.snakes) do
    if not each.crashed then table.insert(survivors, each) end
  end
  return survivors
end

---The share of the moment to get ready that has passed.
---@param self snake.Game
---@param rules snake.Rules
---@return number
function game.readiness(self, rules)
  local ready_ms = self.design and rules.board_ready_ms or rules.ready_ms
  return ready_ms > 0 and math.min(self.age * FRAME_MS / ready_ms, 1) or 1
end

---@param self snake.Game
---@param who snake.Snake
---@param rules snake.Rules
---@return boolean
function game.is_boosting(self, who, rules)
  if self.design or not rules.boost then return false end
  return who.pushed > 0 and who.pushed * FRAME_MS >= rules.boost_hold_ms - SLACK
end

---Milliseconds between one snake's steps, as of now.
---@param self snake.Game
---@param who snake.Snake
---@param rules snake.Rules
---@return number
function game.step_ms(self, who, rules)
  local step_ms = self.mode.step_ms(self, rules)
  return game.is_boosting(self, who, rules) and math.min(rules.boost_step_ms, step_ms) or step_ms
end

---Lets a frame pass for one snake.
---@param self snake.Game
---@param who snake.Snake
---@param rules snake.Rules
local function advance(self, who, rules)
  local was_boosting = game.is_boosting(self, who, rules)
  who.pushed = who.pushing and who.pushed + 1 or 0
  if game.is_boosting(self, who, rules) and not was_boosting then
    game.report(self, "boost", who.body[1], who)
  end
  who.progress = who.progress + FRAME_MS / game.step_ms(self, who, rules)
  who.due = who.progress >= 1 - SLACK
  who.moving = who.due
  if who.due then snake.aim(who, self.board) end
end

---Plays one frame.
---@param self snake.Game
---@param rules snake.Rules
function game.update(self, rules)
  if #self.events > 0 then self.events = {} end
  if self.state == "playing" then follow_edits(self, rules) end
  if not self.started then get_ready(self, rules) end
  self.age = self.age + 1
  if self.state ~= "playing" or not self.started then return end

  self.frames = self.frames + 1
  local any_due = false
  for _, each in ipairs(self.snakes) do
    if not each.crashed then advance(self, each, rules) end
    any_due = any_due or each.due
  end
  if not any_due then return end

  if self.mode.before_step then self.mode.before_step(self) end
  local moved = move_snakes(self)
  for _, each in ipairs(self.snakes) do
    settle(self, each, rules)
    if each.moving then feed(self, each, rules) end
  end
  if moved then self.steps = self.steps + 1 end
  if moved and self.steps % burrs.STEPS == 0 then roll_burrs(self) end
  self.mode.after_step(self, rules)
end

return game
