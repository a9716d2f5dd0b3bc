-- Steers a computer snake. It gives each of its three moves a value and takes the best. It sees
-- only the board, never the turns that a player has pressed, and it treats every heading alike.

local board = require("logic.board")
local burrs = require("logic.burrs")
local direction = require("logic.direction")
local foods = require("logic.foods")
local game = require("logic.game")

---@class snake.Level
---@field wander number the share of its steps in which it forgets about food
---@field caution number the share of its steps in which it looks out for traps and longer heads
---@field ground number what it values each cell at that it can reach before any rival

---@type table<string, snake.Level>
local LEVELS = {
  easy = { wander = 0.4, caution = 0.3, ground = 0 },
  medium = { wander = 0.2, caution = 0.85, ground = 0 },
  hard = { wander = 0, caution = 1, ground = 0.03 },
}

-- The costs of a move, in steps toward food.
local TRAPPED, HEAD_ON, NO_FOOD, LOST_RACE = 1000, 300, 60, 8
local NEVER = math.huge
-- Straight on comes first, so it wins a tie.
local QUARTERS = { 0, -1, 1 }

---@param chance number
---@return boolean
local function happens(chance) return chance == 1 or chance > 0 and math.random() < chance end

---The neighbours of every cell, by number. They are worked out once for each board.
---@param on snake.Board
---@return integer[][]
local function links_of(on)
  if on.links then return on.links end
  on.links = {}
  for y = 1, on.height do
    for x = 1, on.width do
      local neighbours = {}
      for heading = 1, 4 do
        local to = board.step(on, { x = x, y = y }, heading)
        if board.contains(on, to) then table.insert(neighbours, board.number(on, to)) end
      end
      table.insert(on.links, neighbours)
    end
  end
  return on.links
end

---For each cell, the first step from now in which a head could enter it.
---@param now snake.Game
---@return number[]
local function opening_times(now)
  local on, opens = now.board, {}
  for cell, place in ipairs(on.place) do
    opens[cell] = place and -NEVER or NEVER
  end
  for _, burr in ipairs(now.burrs) do
    opens[board.number(on, burr)] = 2
  end
  for _, each in ipairs(game.survivors(now)) do
    for i, segment in ipairs(each.body) do
      opens[board.number(on, segment)] = #each.body - i + 1 + each.growing
    end
  end
  return opens
end

---A breadth-first search, which goes through a body only where the tail will have left by then.
---@param on snake.Board
---@param opens number[]
---@param queue integer[] the cells to start from; every cell that is reached is added
---@param first integer the step in which the starting cells are entered
---@return table<integer, integer> steps by cell
local function explore(on, opens, queue, first)
  local links, steps, count = links_of(on), {}, #queue
  for _, cell in ipairs(queue) do
    steps[cell] = first
  end
  for _, cell in ipairs(queue) do
    local step, neighbours = steps[cell] + 1, links[cell]
    for i = 1, #neighbours do
      local to = neighbours[i]
      if not steps[to] and opens[to] <= step then
        count = count + 1
        steps[to], queue[count] = step, to
      end
    end
  end
  return steps
end

---Whether a burr or the head of a rival that is no shorter could come into a cell in this step.
---@param now snake.Game
---@param me snake.Snake
---@param point snake.Point
---@return boolean
local function is_contested(now, me, point)
  for _, burr in ipairs((now.steps + 1) % burrs.STEPS == 0 and now.burrs or {}) do
    if board.same(board.step(now.board, burr, burr.heading), point) then return true end
  end
  for _, rival in ipairs(game.survivors(now)) do
    for heading = 1, rival ~= me and #rival.body >= #me.body and 4 or 0 do
      if board.same(board.step(now.board, rival.body[1], heading), point) then return true end
    end
  end
  return false
end

---The steps to the best food or key. One that a rival would reach first counts as further off.
---@param now snake.Game|snake.CampaignGame
---@param mine table<integer, integer>
---@param theirs table<integer, integer>
---@return number
local function food_distance(now, mine, theirs)
  local nearest = NEVER
  for _, things in ipairs({ now.foods, now.keys }) do
    for _, thing in ipairs(things) do
      local cell = board.number(now.board, thing)
      local steps = mine[cell]
      if steps and thing.kind == foods.GOLD then return steps - NO_FOOD end
      if steps then
        nearest = math.min(nearest, steps + ((theirs[cell] or NEVER) < steps and LOST_RACE or 0))
      end
    end
  end
  return math.min(nearest, NO_FOOD)
end

---How soon the nearest rival could be in each cell.
---@param now snake.Game
---@param me snake.Snake
---@param opens number[]
---@return table<integer, integer>
local function rival_steps(now, me, opens)
  local heads = {}
  for _, rival in ipairs(game.survivors(now)) do
    if rival ~= me then table.insert(heads, board.number(now.board, rival.body[1])) end
  end
  return explore(now.board, opens, heads, 0)
end

local computer = { LEVELS = { "easy", "medium", "hard" } }

---@param now snake.Game
---@param me snake.Snake
---@param level_name string
---@return snake.Direction
function computer.choose(now, me, level_name)
  local on, head, level = now.board, me.body[1], LEVELS[level_name]
  local wanders, is_careful = happens(level.wander), happens(level.caution)
  local opens = opening_times(now)
  local theirs = level.ground > 0 and rival_steps(now, me, opens) or {}
  local best, best_value = head.heading, -NEVER
  for _, quarters in ipairs(QUARTERS) do
    local heading = direction.rotate(head.heading, quarters)
    local to = board.step(on, head, heading)
    if board.contains(on, to) and opens[board.number(on, to)] <= 1 then
      local reached = { board.number(on, to) }
      -- A meal holds the tail back, which is like arriving everywhere that much too early.
      local delay = board.find(now.foods, to) and (now.design.grow or 1) or 0
      local mine, ground = explore(on, opens, reached, 1 - delay), 0
      for _, cell in ipairs(reached) do
        if mine[cell] < (theirs[cell] or NEVER) then ground = ground + 1 end
      end
      local value = wanders and 0 or -food_distance(now, mine, theirs)
      if next(theirs) then value = value + ground * level.ground end
      if is_careful then
        -- Ground that a rival could close off is no room to count on.
        local needed = #me.body + me.growing + 2
        if #reached < needed then value = value - TRAPPED + #reached end
        if ground < needed then value = value - (needed - ground) * 2 end
        if is_contested(now, me, to) then value = value - HEAD_ON end
      end
      if value > best_value then
        best, best_value = heading, value
      end
    end
  end
  return best
end

return computer
