-- A game of Snake, a frame at a time. It reads no input and draws nothing: players steer its
-- snakes, and what happened in a frame is left in `events`.

local board = require("logic.board")
local foods = require("logic.foods")
local pace = require("logic.pace")
local snake = require("logic.snake")

---The values of rules.toml. They are passed in, so that a test can bring its own.
---@alias snake.Rules table<string, any>

---@class snake.Event
---@field kind "eat"|"level"|"boost"|"dodge"|"crash"|"win"
---@field snake snake.Snake

---@class snake.Game
---@field state "playing"|"over"|"won"
---@field board snake.Board
---@field snakes snake.Snake[] one for each player
---@field food? snake.Point nil once the board is full
---@field food_kind string the name of one of `foods.KINDS`
---@field meal? { kind: string, points: integer } what was eaten last
---@field foods integer how many have been eaten, by anyone
---@field frames integer how long it has been played
---@field winner? integer the player who won a two-player game; nil for a draw
---@field events snake.Event[]

local FRAME_MS = 1000 / 60

-- Six sixths of a step must make a whole one, however the fractions round.
local SLACK = 1e-9

---@param a snake.Point
---@param b? snake.Point
---@return boolean
local function same(a, b) return b ~= nil and a.x == b.x and a.y == b.y end

---@param self snake.Game
---@param kind string
---@param who snake.Snake
local function report(self, kind, who) table.insert(self.events, { kind = kind, snake = who }) end

---Ends the game. Of two players the survivor wins, or else the higher score.
---@param self snake.Game
---@param state "over"|"won"
local function finish(self, state)
  self.state = state
  local one, two = self.snakes[1], self.snakes[2]
  if state == "won" then report(self, "win", one) end
  if not two then return end
  if one.crashed ~= two.crashed then
    self.winner = one.crashed and 2 or 1
  elseif one.score ~= two.score then
    self.winner = one.score > two.score and 1 or 2
  end
end

---@param self snake.Game
local function place_food(self)
  self.food, self.food_kind = board.random_free(self.board), foods.pick()
  if not self.food then finish(self, "won") end
end

---Carries the snakes over to a board of the size that the rules now ask for.
---@param self snake.Game
---@param rules snake.Rules
local function resize(self, rules)
  local old = self.board
  self.board = board.new(rules.width, rules.height)
  for _, each in ipairs(self.snakes) do
    snake.carry_head(each, old, self.board)
  end
  for _, each in ipairs(self.snakes) do
    snake.carry_body(each, self.board)
  end
  if not board.is_free(self.board, self.food) then place_food(self) end
end

---Whether a snake that is due may step: into a free cell, or the one that a tail is leaving.
---@param self snake.Game
---@param mover snake.Snake
---@return boolean
local function way_is_clear(self, mover)
  local clear = board.is_free(self.board, mover.target)
  for _, other in ipairs(self.snakes) do
    if other ~= mover and other.due and same(mover.target, other.target) then return false end
    local tail_leaves = other.moving and not same(other.target, self.food)
    if tail_leaves and same(mover.target, other.body[#other.body]) then clear = true end
  end
  return clear
end

---Steps every snake that can, all at once.
---@param self snake.Game
---@return snake.Snake? eater
local function move_snakes(self)
  -- A snake that is stopped keeps its tail where it is, which may stop the other: so look again.
  for _ = 1, #self.snakes do
    for _, each in ipairs(self.snakes) do
      each.moving = each.moving and way_is_clear(self, each)
    end
  end
  local eater
  for _, each in ipairs(self.snakes) do
    if each.moving and same(each.target, self.food) then eater = each end
    if each.moving then snake.move_tail(each, self.board, each == eater) end
  end
  for _, each in ipairs(self.snakes) do
    if each.moving then snake.move_head(each, self.board) end
  end
  return eater
end

---Starts the wait for a snake's next step or, if its way was blocked, uses up its grace.
---@param self snake.Game
---@param who snake.Snake
---@param rules snake.Rules
local function settle(self, who, rules)
  if who.moving then
    if who.stalled > 0 then report(self, "dodge", who) end
    who.progress = who.stalled > 0 and 0 or math.max(who.progress - 1, 0)
    who.stalled = 0
  elseif who.due then
    who.crashed = who.stalled * FRAME_MS >= rules.grace_ms - SLACK
    who.progress, who.stalled = 1, who.stalled + 1
    if who.crashed then report(self, "crash", who) end
  end
end

---@param self snake.Game
---@param eater snake.Snake
---@param rules snake.Rules
local function eat(self, eater, rules)
  self.foods = self.foods + 1
  local kind = foods.named(self.food_kind)
  self.meal = { kind = kind.name, points = kind.worth * rules.food_points }
  eater.score = eater.score + self.meal.points
  snake.shorten(eater, self.board, kind.shortens or 0)
  report(self, "eat", eater)
  place_food(self)
  if self.state ~= "playing" then return end
  if rules.win_at_fastest and pace.step_ms(self.foods, rules) <= rules.fastest_ms then
    finish(self, "won")
  elseif pace.level(self.foods, rules) > pace.level(self.foods - 1, rules) then
    report(self, "level", eater)
  end
end

local game = {}

---@param rules snake.Rules
---@param players integer 1 or 2
---@return snake.Game
function game.new(rules, players)
  local on, snakes = board.new(rules.width, rules.height), {}
  local x = math.max(rules.start_length, math.floor(rules.width / 4))
  for player = 1, players do
    local y = math.floor((rules.height + 1) * player / (players + 1))
    snakes[player] = snake.new(on, { x = x, y = y }, rules.start_length)
  end
  local self =
    { state = "playing", board = on, snakes = snakes, foods = 0, frames = 0, events = {} }
  place_food(self)
  return self
end

---@param who snake.Snake
---@param rules snake.Rules
---@return boolean
function game.is_boosting(who, rules)
  return rules.boost and who.pushed > 0 and who.pushed * FRAME_MS >= rules.boost_hold_ms - SLACK
end

---Milliseconds between one snake's steps, as of now.
---@param self snake.Game
---@param who snake.Snake
---@param rules snake.Rules
---@return number
function game.step_ms(self, who, rules)
  local step_ms = pace.step_ms(self.foods, rules)
  return game.is_boosting(who, rules) and math.min(rules.boost_step_ms, step_ms) or step_ms
end

---Plays one frame.
---@param self snake.Game
---@param rules snake.Rules
function game.update(self, rules)
  if #self.events > 0 then self.events = {} end
  if self.state ~= "playing" then return end
  if rules.width ~= self.board.width or rules.height ~= self.board.height then
    resize(self, rules)
  end
  if self.state ~= "playing" then return end

  self.frames = self.frames + 1
  for _, each in ipairs(self.snakes) do
    local was_boosting = game.is_boosting(each, rules)
    each.pushed = each.pushing and each.pushed + 1 or 0
    if game.is_boosting(each, rules) and not was_boosting then report(self, "boost", each) end
    each.progress = each.progress + FRAME_MS / game.step_ms(self, each, rules)
    each.due = each.progress >= 1 - SLACK
    each.moving = each.due
    snake.aim(each, self.board, rules.walls)
  end

  local eater, crashed = move_snakes(self), false
  for _, each in ipairs(self.snakes) do
    settle(self, each, rules)
    crashed = crashed or each.crashed
  end
  if eater then eat(self, eater, rules) end
  if crashed and self.state == "playing" then finish(self, "over") end
end

return game
