-- Draws the strip above the field: the score, and whatever else the `header` rule asks for.

local game = require("logic.game")
local icons = require("view.icons")
local layout = require("view.layout")
local looks = require("view.looks")
local pace = require("logic.pace")
local timer = require("cartwheel.timer")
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

---@param now snake.Game
---@param look snake.Look
local function draw_two_scores(now, look)
  looks.swap(looks.GREEN, looks.head(look, 1))
  item("head", "P1", now.snakes[1].score, EDGE, LEFT)
  looks.swap(looks.GREEN, looks.head(look, 2))
  item("head", "P2", now.snakes[2].score, gfx.WIDTH - EDGE, RIGHT)
  gfx.swap()
end

---@param now snake.Game
---@param lit boolean
local function draw_details(now, lit)
  local step_ms = game.step_ms(now, now.snakes[1], rules)
  item("apple", nil, now.snakes[1].score, EDGE, LEFT, lit)
  item("head", nil, now.foods, 58, LEFT, lit)
  item("star", nil, pace.level(now.foods, rules), 100, LEFT)
  item("bolt", nil, step_ms .. " ms", 136, LEFT, game.is_boosting(now.snakes[1], rules))
  if now.food then item("target", nil, now.food.x .. "," .. now.food.y, 204, LEFT) end
end

local header = {}

---@param now snake.Game
---@param look snake.Look
---@param best number the top score in the table
---@param lit boolean whether food has just been eaten
function header.draw(now, look, best, lit)
  gfx.rect_fill(0, 0, gfx.WIDTH, layout.HEADER, FILL)
  gfx.rect_fill(0, layout.HEADER - 2, gfx.WIDTH, 2, 25)
  if not pace.is_last_level(now.foods, rules) then
    local share = now.foods % rules.level_foods / rules.level_foods
    gfx.rect_fill(0, layout.HEADER - 2, gfx.WIDTH * share, 2, BRIGHT)
  end

  local score = now.snakes[1].score
  if now.snakes[2] then
    draw_two_scores(now, look)
  elseif rules.header == "details" then
    return draw_details(now, lit)
  else
    item("apple", "Score", score, EDGE, LEFT, lit)
    item("crown", "Best", math.max(best, score), gfx.WIDTH - EDGE, RIGHT, lit and score > best)
  end
  if rules.header == "time" then
    item("clock", nil, timer.clock(now.frames), gfx.WIDTH / 2, CENTER)
  else
    item("star", "Level", pace.level(now.foods, rules), gfx.WIDTH / 2 + 2, CENTER)
  end
end

return header
