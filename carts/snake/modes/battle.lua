-- One round of a battle. The last snake alive wins it, or the longest when time runs out. All the
-- snakes step in the same frame, which is why there is no grace here.

local board = require("logic.board")
local computer = require("logic.computer")
local game = require("logic.game")
local map = require("logic.map")
local snake = require("logic.snake")

---@class snake.BattleGame: snake.Game
---@field crashed_at table<integer, integer> by snake: the frame in which it left the board
---@field corners snake.Direction[] by snake: the heading that it started with

-- A fallen snake leaves a food in one of every so many of its cells.
local CELLS_A_FOOD = 4

---Takes the snakes that have just crashed off the board, and leaves food where they lay.
---@param now snake.BattleGame
---@return snake.Snake[] fallen
local function clear_fallen(now)
  local fallen = {}
  for seat, each in ipairs(now.snakes) do
    if each.crashed and not now.crashed_at[seat] then
      now.crashed_at[seat] = now.frames
      table.insert(fallen, each)
      for i, segment in ipairs(each.body) do
        board.release(now.board, segment)
        if i % CELLS_A_FOOD == 0 then game.serve(now, segment) end
      end
    end
  end
  return fallen
end

---Whether two snakes are about to enter one cell, or each other's heads.
---@param a snake.Snake
---@param b snake.Snake
---@return boolean
local function meet_head_on(a, b)
  return board.same(a.target, b.target)
    or board.same(a.target, b.body[1]) and board.same(b.target, a.body[1])
end

---@param now snake.BattleGame
---@param rules snake.Rules
local function top_up_food(now, rules)
  for _ = #now.foods + 1, rules.battle_foods do
    -- If this cell has food already, the next step tries again.
    local spot = board.random_free(now.board)
    if spot and not board.find(now.foods, spot) then game.serve(now, spot) end
  end
end

---@class snake.Battle: snake.Mode
local battle = { name = "battle" }

---@param rules snake.Rules
---@param arena snake.Design
---@param seats string[] two or four, each "player" or a level of the computer
---@return snake.BattleGame
function battle.new(rules, arena, seats)
  local now = game.new(battle, rules, arena) --[[@as snake.BattleGame]]
  now.look, now.crashed_at = arena.look, {}
  now.corners = #seats == 2 and { 1, 3 } or { 1, 2, 3, 4 }
  for seat, who in ipairs(seats) do
    local added = game.add_snake(now, now.corners[seat])
    if not added then error(("the map of '%s' needs four starts"):format(arena.name), 0) end
    added.computer = who ~= "player" and who or nil
  end
  -- The first foods come from the map, so that each snake has the same way to go.
  for _, spot in ipairs(map.find(now.map, "1")) do
    game.serve(now, spot)
  end
  game.furnish(now, rules)
  return now
end

---The seat of the longest of some snakes.
---@param now snake.Game
---@param among snake.Snake[]
---@return integer? seat nil for a tie
function battle.longest(now, among)
  local most = 0
  for _, each in ipairs(among) do
    most = math.max(most, #each.body)
  end
  local longest
  for seat, each in ipairs(now.snakes) do
    for _, other in ipairs(among) do
      if other == each and #each.body == most then
        if longest then return nil end
        longest = seat
      end
    end
  end
  return longest
end

---@param now snake.Game
---@param rules snake.Rules
---@return integer
function battle.frames_left(now, rules)
  local frames = rules.round_seconds * 60
  return math.max(frames - now.frames, 0)
end

function battle.step_ms(_, rules) return rules.battle_step_ms end

function battle.grace_ms() return 0 end

function battle.tension(now, rules)
  local fallen = #now.snakes - #game.survivors(now)
  local passed = 1 - battle.frames_left(now, rules) / (rules.round_seconds * 60)
  return math.min(0.3 + fallen * 0.2 + passed * 0.8, 1)
end

---@param now snake.BattleGame
function battle.furnish(now)
  for i = #now.foods, 1, -1 do
    if not board.is_free(now.board, now.foods[i]) then table.remove(now.foods, i) end
  end
end

---Lets the computers steer, and then settles head-on meetings in favour of the longer snake.
---@param now snake.BattleGame
function battle.before_step(now)
  local alive = game.survivors(now)
  for _, each in ipairs(alive) do
    if each.computer then
      snake.turn(each, computer.choose(now, each, each.computer))
      snake.aim(each, now.board)
    end
  end
  for _, each in ipairs(alive) do
    for _, other in ipairs(alive) do
      if #other.body > #each.body and meet_head_on(each, other) then
        if not each.crashed then game.crash(now, each) end
        game.report(now, "headbutt", each.body[1], other)
      end
    end
  end
  clear_fallen(now)
end

---@param now snake.BattleGame
function battle.after_step(now, rules)
  local fallen, alive = clear_fallen(now), game.survivors(now)
  if #alive > 1 and battle.frames_left(now, rules) > 0 then return top_up_food(now, rules) end
  now.state, now.winner = "over", battle.longest(now, #alive > 0 and alive or fallen)
  local winner = now.snakes[now.winner]
  if winner then game.report(now, "win", winner.body[1], winner) end
end

return battle
