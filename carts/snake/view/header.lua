-- Draws the strip above the field: how the game stands, in the terms of its mode.

local battle = require("modes.battle")
local effects = require("view.effects")
local game = require("logic.game")
local icons = require("view.icons")
local layout = require("view.layout")
local looks = require("view.looks")
local pace = require("logic.pace")
local seats = require("view.seats")
local timer = require("cartwheel.timer")
local translate = require("cartwheel.translate")
local ui = require("cartwheel.ui")

local TOP, EDGE = 3, 6
local FILL, TEXT, LABEL, BRIGHT = 24, 3, 27, 14

-- The share of an item's width that lies left of its x.
local LEFT, CENTER, RIGHT = 0, 0.5, 1

---Draws an icon, a label and a value.
---@param icon string
---@param label? string
---@param value string|number
---@param x number
---@param anchor number LEFT, CENTER or RIGHT
---@param lit? boolean the value has just changed
local function item(icon, label, value, x, anchor, lit)
  label = label and sys.translate(label)
  local label_width = label and gfx.text_size(label) + 4 or 0
  x = math.floor(x - (15 + label_width + gfx.text_size(value)) * anchor)
  icons.draw(icon, x, TOP)
  if label then ui.text(label, x + 15, TOP, LABEL) end
  ui.text(value, x + 15 + label_width, lit and TOP - 1 or TOP, lit and BRIGHT or TEXT)
end

---Fills a share of the line under the header.
---@param share number
local function draw_bar(share) gfx.rect_fill(0, layout.HEADER - 2, gfx.WIDTH * share, 2, BRIGHT) end

---@param now snake.Game
local function draw_two_scores(now)
  looks.swap(looks.GREEN, looks.skin(now, 1).head)
  item("head", seats.name(1), now.snakes[1].score, EDGE, LEFT)
  looks.swap(looks.GREEN, looks.skin(now, 2).head)
  item("head", seats.name(2), now.snakes[2].score, gfx.WIDTH - EDGE, RIGHT)
  gfx.swap()
end

---@param now snake.Game
---@param lit boolean
local function draw_details(now, lit)
  local one, food = now.snakes[1], now.foods[1]
  item("apple", nil, one.score, EDGE, LEFT, lit)
  item("head", nil, now.eaten, 58, LEFT, lit)
  item("star", nil, pace.level(now.eaten, rules), 100, LEFT)
  local step_ms = game.step_ms(now, one, rules)
  item("bolt", nil, step_ms .. " ms", 136, LEFT, game.is_boosting(now, one, rules))
  if food then item("target", nil, food.x .. "," .. food.y, 204, LEFT) end
end

---The score, and whatever else the `header` rule asks for.
---@param now snake.Game
---@param lit boolean
local function draw_endless(now, lit)
  if not pace.is_last_level(now.eaten, rules) then
    draw_bar(now.eaten % rules.level_foods / rules.level_foods)
  end
  local score, best = now.snakes[1].score, effects.best
  if now.snakes[2] then
    draw_two_scores(now)
  elseif rules.header == "details" then
    return draw_details(now, lit)
  else
    item("apple", "Score", score, EDGE, LEFT, lit)
    item("crown", "Best", math.max(best, score), gfx.WIDTH - EDGE, RIGHT, lit and score > best)
  end
  if rules.header == "time" then
    item("clock", nil, timer.clock(now.frames), gfx.WIDTH / 2, CENTER)
  else
    item("star", "Level", pace.level(now.eaten, rules), gfx.WIDTH / 2 + 2, CENTER)
  end
end

---@param now snake.CampaignGame
---@param lit boolean
local function draw_campaign(now, lit)
  local eaten, par = now.total - now.left, now.design.par
  draw_bar(eaten / math.max(now.total, 1))
  item("apple", nil, eaten .. "/" .. now.total, EDGE, LEFT, lit)
  if now.gold == "eaten" then icons.draw("gold", 58, TOP) end
  ui.text(sys.translate(now.design.name), gfx.WIDTH / 2, TOP, LABEL, "center")
  item("steps", nil, par and now.steps .. "/" .. par or now.steps, gfx.WIDTH - EDGE, RIGHT)
end

---@param now snake.Game
---@param round integer
local function draw_battle(now, round)
  local left = battle.frames_left(now, rules)
  draw_bar(left / (rules.round_seconds * 60))
  ui.text(translate.text("Round {1}", round), EDGE, TOP, LABEL)
  item("clock", nil, timer.clock(left + 59), gfx.WIDTH / 2, CENTER, left < 10 * 60)
  ui.text(sys.translate(now.design.name), gfx.WIDTH - EDGE, TOP, LABEL, "right")
end

local header = {}

function header.draw_strip()
  gfx.rect_fill(0, 0, gfx.WIDTH, layout.HEADER, FILL)
  gfx.rect_fill(0, layout.HEADER - 2, gfx.WIDTH, 2, 25)
end

---@param now snake.Game
---@param round integer of a battle
function header.draw(now, round)
  local lit = effects.since_meal < 10
  header.draw_strip()
  if now.mode.name == "campaign" then
    draw_campaign(now --[[@as snake.CampaignGame]], lit)
  elseif now.mode.name == "battle" then
    draw_battle(now, round)
  else
    draw_endless(now, lit)
  end
end

return header
