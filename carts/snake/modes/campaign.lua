-- One board of the campaign. Nothing in it is left to chance: the map says where each wave of food,
-- the golden apple, the keys and the doors are.

local board = require("logic.board")
local foods = require("logic.foods")
local game = require("logic.game")
local map = require("logic.map")

---A key or a door.
---@class snake.Lock: snake.Point
---@field kind integer which of `map.KEYS` it goes with

---@class snake.CampaignGame: snake.Game
---@field taken table<string, boolean> the foods and keys that are gone, by `name_of` their cells
---@field keys snake.Lock[]
---@field doors snake.Lock[] those that are still shut
---@field total integer how many foods the map has
---@field left integer how many of them are not yet eaten
---@field wave integer the digit of the foods that are out
---@field sprouts snake.Point[] where the next wave will be
---@field wave_step integer the step at which they came out
---@field gold_step? integer the step at which the golden apple came out
---@field gold? "out"|"eaten"|"missed"

local LAST_WAVE = 9

---A name for a cell which, unlike its number, outlasts an edit of the board's width.
---@param point snake.Point
---@return string
local function name_of(point) return point.x .. "," .. point.y end

---The cells that have a character in the map, less those that are taken or walled in.
---@param now snake.CampaignGame
---@param character string|integer
---@return snake.Point[] remaining
---@return integer total with the taken ones
local function remaining(now, character)
  local points, total = {}, 0
  for _, point in ipairs(map.find(now.map, tostring(character))) do
    if not now.board.walls[board.number(now.board, point)] then
      total = total + 1
      if not now.taken[name_of(point)] then table.insert(points, point) end
    end
  end
  return points, total
end

---Counts the food, and moves on to the lowest wave that has any left.
---@param now snake.CampaignGame
local function count_food(now)
  local lowest = LAST_WAVE
  now.total, now.left = 0, 0
  for wave = LAST_WAVE, 1, -1 do
    local points, total = remaining(now, wave)
    now.total, now.left = now.total + total, now.left + #points
    if #points > 0 then lowest = wave end
  end
  if lowest ~= now.wave then
    now.wave, now.wave_step = lowest, now.steps
  end
end

---Makes the food on the board agree with the map and with what has been eaten.
---@param now snake.CampaignGame
---@param rules snake.Rules
local function lay_food(now, rules)
  local before = now.foods
  now.foods = {}
  local function lay(character, kind, since, lasts)
    for _, point in ipairs(remaining(now, character)) do
      -- A food that was already out is kept, so that it does not pop up a second time.
      local food = board.find(before, point)
      if not food or food.kind ~= kind then
        food = { x = point.x, y = point.y, kind = kind, born = now.age }
      end
      food.left = lasts and 1 - (now.steps - since) / lasts
      table.insert(now.foods, food)
    end
  end
  lay(now.wave, foods.KINDS[1].name, now.wave_step, now.design.melt)
  now.sprouts = remaining(now, now.wave + 1)
  if now.gold == "out" then lay("*", foods.GOLD, now.gold_step, rules.gold_steps) end
end

---Brings the whole wave back if its time has run out.
---@param now snake.CampaignGame
local function melt(now)
  if not now.design.melt or now.steps - now.wave_step < now.design.melt then return end
  for _, point in ipairs(map.find(now.map, tostring(now.wave))) do
    now.taken[name_of(point)] = nil
  end
  now.wave_step = now.steps
  count_food(now)
  game.report(now, "melt", now.snakes[1].body[1])
end

---The golden apple comes out once, when half of the food has been eaten.
---@param now snake.CampaignGame
---@param rules snake.Rules
local function update_gold(now, rules)
  local spot = remaining(now, "*")[1]
  if not now.gold and spot and now.left <= now.total / 2 then
    now.gold, now.gold_step = "out", now.steps
    game.report(now, "gold", spot)
  elseif now.gold == "out" and spot and now.steps - now.gold_step >= rules.gold_steps then
    now.gold = "missed"
    game.report(now, "miss", spot)
  end
end

---Picks up a key under the head. The last key of a kind opens that kind's doors.
---@param now snake.CampaignGame
local function take_key(now)
  local key, index = board.find(now.keys, now.snakes[1].body[1])
  if not key then return end
  table.remove(now.keys, index)
  now.taken[name_of(key)] = true
  game.report(now, "key", key)
  if #remaining(now, map.KEYS[key.kind]) > 0 then return end
  for i = #now.doors, 1, -1 do
    if now.doors[i].kind == key.kind then
      board.release(now.board, now.doors[i])
      game.report(now, "door", table.remove(now.doors, i))
    end
  end
end

---@class snake.Campaign: snake.Mode
local campaign = { name = "campaign" }

---@param rules snake.Rules
---@param design snake.Design
---@param look? string
---@return snake.CampaignGame
function campaign.new(rules, design, look)
  local now = game.new(campaign, rules, design) --[[@as snake.CampaignGame]]
  now.look, now.taken = look, {}
  for heading = 1, 4 do
    if game.add_snake(now, heading) then break end
  end
  if #now.snakes == 0 then error(("the map of '%s' has no start"):format(design.name), 0) end
  game.furnish(now, rules)
  return now
end

function campaign.step_ms(_, rules) return rules.campaign_step_ms end

function campaign.grace_ms(rules) return rules.campaign_grace_ms end

---@param now snake.CampaignGame
function campaign.tension(now)
  return now.gold == "out" and 1 or 1 - now.left / math.max(now.total, 1)
end

---@param now snake.CampaignGame
function campaign.furnish(now, rules)
  now.keys, now.doors = {}, {}
  for kind, letter in ipairs(map.KEYS) do
    local keys = remaining(now, letter)
    for _, key in ipairs(keys) do
      table.insert(now.keys, { x = key.x, y = key.y, kind = kind })
    end
    for _, door in ipairs(map.find(now.map, letter:upper())) do
      if #keys > 0 and board.is_free(now.board, door) then
        board.take(now.board, door)
        table.insert(now.doors, { x = door.x, y = door.y, kind = kind })
      end
    end
  end
  count_food(now)
  lay_food(now, rules)
end

---@param now snake.CampaignGame
function campaign.after_step(now, rules)
  local one = now.snakes[1]
  for _, event in ipairs(now.events) do
    if event.food then now.taken[name_of(event.food)] = true end
    if event.food and event.food.kind == foods.GOLD then now.gold = "eaten" end
  end
  take_key(now)
  count_food(now)
  if now.left > 0 then melt(now) end
  update_gold(now, rules)
  lay_food(now, rules)
  if one.crashed then
    now.state = "over"
  elseif now.left == 0 then
    now.state = "won"
    game.report(now, "win", one.body[1])
  end
end

return campaign
