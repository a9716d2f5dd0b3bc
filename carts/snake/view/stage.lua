-- A game as the player sees and hears it: the field, the snakes and the header, with the sounds,
-- crumbs and captions that answer the game's events.

local field = require("view.field")
local foods = require("logic.foods")
local game = require("logic.game")
local header = require("view.header")
local layout = require("view.layout")
local looks = require("view.looks")
local pace = require("logic.pace")
local particles = require("cartwheel.particles")
local serpent = require("view.serpent")
local shake = require("cartwheel.shake")
local translate = require("cartwheel.translate")
local tween = require("cartwheel.tween")
local ui = require("cartwheel.ui")

-- Each food of a level is one note higher on a pentatonic scale, in semitones.
local SCALE = { 0, 2, 4, 7, 9, 12, 14, 16 }
local CAPTION_FRAMES = 45

local STARS = { count = 22, colors = { 3, 15, 14, 10 }, speed = 2.6, size = 3, drag = 0.08 }
local DUST = { count = 8, speed = 1, life = 18 }
local WAKE = { count = 1, colors = { 3, 23, 22 }, speed = 0.5, life = 16 }

local sparks = particles.new()
local quake = shake.new()
---Words that float up from where something happened.
---@type { text: string, x: number, y: number, color: integer, age: integer }[]
local captions = {}
local food_age = 0
local best = 0

---@param text string
---@param x number
---@param y number
---@param color integer
local function caption(text, x, y, color)
  local half = gfx.text_size(text) / 2 + 2
  x, y = math.max(half, math.min(x, gfx.WIDTH - half)), math.max(y - 16, layout.HEADER + 12)
  table.insert(captions, { text = text, x = x, y = y, color = color, age = 0 })
end

---@param ramp snake.Ramp
---@param count integer
---@param speed number
---@return cartwheel.Burst
local function crumbs(ramp, count, speed)
  local colors = { ramp[4], ramp[3], ramp[3], ramp[2] }
  return {
    colors = colors,
    count = count,
    speed = speed,
    life = speed * 18,
    size = 3,
    gravity = 0.05,
  }
end

---@param kind string
---@return snake.Ramp
local function color_of(kind) return foods.named(kind).color or looks.current().food end

---What to do for each kind of event, given the pixel under the snake's head.
---@type table<string, fun(now: snake.Game, x: number, y: number)>
local REACTIONS = {
  eat = function(now, x, y)
    local note = SCALE[math.min((now.foods - 1) % rules.level_foods + 1, #SCALE)]
    audio.play("eat", { pitch = 2 ^ (note / 12) })
    particles.burst(sparks, x, y, crumbs(color_of(now.meal.kind), 12, 1.5))
    caption("+" .. now.meal.points, x, y, 3)
    food_age = 0
    local score = now.snakes[1].score
    if #now.snakes == 1 and best > 0 and score > best and score - now.meal.points <= best then
      audio.play("record")
      caption(translate.text("New best!"), gfx.WIDTH, 0, 15)
    end
  end,
  level = function(now, x, y)
    audio.play("level")
    particles.burst(sparks, x, y, STARS)
    caption(translate.text("Level {1}", pace.level(now.foods, rules)), gfx.WIDTH / 2, 0, 14)
  end,
  boost = function() audio.play("boost") end,
  dodge = function(_, x, y)
    audio.play("dodge")
    particles.burst(sparks, x, y, DUST)
  end,
  crash = function(_, x, y)
    audio.play("crash")
    shake.start(quake, 4, 20)
    particles.burst(sparks, x, y, STARS)
  end,
  win = function()
    for i, ramp in ipairs(looks.RAINBOW) do
      particles.burst(sparks, i * 32, 50 + i % 2 * 30, crumbs(ramp, 30, 4))
    end
  end,
}

---Stars that circle a dazed head.
---@param x number
---@param y number
local function draw_stars(x, y)
  for i = 1, 3 do
    local angle = sys.frame() / 9 + i * 2 * math.pi / 3
    local star_x, star_y = x + math.cos(angle) * 8, y - 7 + math.sin(angle) * 3
    gfx.rect_fill(star_x - 1, star_y, 3, 1, 14)
    gfx.rect_fill(star_x, star_y - 1, 1, 3, 14)
    gfx.pixel(star_x, star_y, 3)
  end
end

local stage = {}

---Clears the stage for a new game.
function stage.reset()
  local top = scores.top()[1]
  particles.clear(sparks)
  captions, food_age, best = {}, 0, top and top.value or 0
end

---Call it once a frame, after `game.update`.
---@param now snake.Game
function stage.update(now)
  local at = layout.of(now.board)
  food_age = food_age + 1
  for _, event in ipairs(now.events) do
    REACTIONS[event.kind](now, layout.center(at, event.snake.body[1]))
  end
  for _, snake in ipairs(now.snakes) do
    if now.state == "playing" and game.is_boosting(snake, rules) then
      local x, y = layout.center(at, snake.body[#snake.body])
      particles.burst(sparks, x, y, WAKE)
    end
  end
  for i = #captions, 1, -1 do
    captions[i].age = captions[i].age + 1
    if captions[i].age > CAPTION_FRAMES then table.remove(captions, i) end
  end
  particles.update(sparks)
  shake.update(quake)
end

---@param now snake.Game
---@param rainbow boolean
function stage.draw(now, rainbow)
  local at, look = layout.of(now.board), looks.current()
  -- The board itself is moved, not the camera, since its clip has to shake with it.
  local shake_x, shake_y = shake.offset(quake)
  at.x, at.y = at.x + shake_x, at.y + shake_y

  field.draw(at, look)
  if now.food then field.draw_food(at, look, color_of(now.food_kind), now.food, food_age) end
  -- Crumbs must not hide a head, and a snake that fills the board must not hide its confetti.
  if now.state ~= "won" then particles.draw(sparks) end
  for player, snake in ipairs(now.snakes) do
    local head = snake.body[1]
    if head.fed and now.meal and now.state == "playing" then
      field.draw_morsel(at, color_of(now.meal.kind), head)
    end
    serpent.draw(at, look, now, player, rainbow)
    if snake.crashed then draw_stars(layout.center(at, snake.body[1])) end
  end
  if now.state == "won" then particles.draw(sparks) end
  for _, each in ipairs(captions) do
    local y = tween.between(each.y, each.y - 10, each.age / 24, "decelerate")
    gfx.dither(math.min((CAPTION_FRAMES - each.age) / 10, 1))
    ui.text(each.text, each.x, y, each.color, "center", 24)
  end
  gfx.dither()
  header.draw(now, look, best, now.foods > 0 and food_age < 10)
end

return stage
