-- When each of the medals in cart.toml is earned. The console gives none to a marked run.

local progress = require("progress")

local LONG, VERY_LONG, DAILY_FOODS = 40, 100, 25

local medals = {}

---@param id string
---@param is_earned any
local function award(id, is_earned)
  if is_earned then scores.award_medal(id) end
end

---Call it after each `game.update` in play.
---@param now snake.Game
function medals.watch(now)
  local is_alone, one = #now.snakes == 1, now.snakes[1]
  -- The medals for length are for one preset, since the others are slower or roomier.
  local preset = now.mode.name == "endless" and is_alone and sys.preset()
  for _, event in ipairs(now.events) do
    if event.kind == "eat" then
      award("long", preset == "default" and #one.body >= LONG)
      award("very_long", preset == "default" and #one.body >= VERY_LONG)
      award("daily", now.mode.name == "daily" and now.eaten >= DAILY_FOODS)
    end
    award("top_speed", event.kind == "win" and preset == "wrap")
    award("bonk", event.kind == "headbutt" and event.snake == one and now.snakes[2].computer)
  end
end

---Call it once a cleared board has been saved.
function medals.check_campaign()
  local records, stars, cleared = progress.read()
  local first_world = true
  for _, record in ipairs(records) do
    if record.world == 1 and not record.cleared then first_world = false end
  end
  award("garden", first_world)
  award("campaign", cleared == #records)
  award("all_stars", stars == 3 * #records)
end

---Call it with the last round of a battle.
---@param now snake.Game
function medals.check_battle(now)
  local level = #now.snakes == 4 and now.winner == 1 and now.snakes[2].computer
  award("brawler", level == "medium" or level == "hard")
  award("champion", level == "hard")
end

return medals
