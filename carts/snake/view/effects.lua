-- The sounds, crumbs, captions and shakes that answer a game's events.

local foods = require("logic.foods")
local game = require("logic.game")
local layout = require("view.layout")
local looks = require("view.looks")
local pace = require("logic.pace")
local particles = require("cartwheel.particles")
local pieces = require("view.pieces")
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

local effects = {
  sparks = particles.new(),
  quake = shake.new(),
  ---The top score in the table as the game began.
  best = 0,
  ---Frames since anything was eaten.
  since_meal = math.huge,
}

---Words that float up from where something happened.
---@type { text: string, x: number, y: number, color: integer, age: integer }[]
local captions = {}

---@param text string
---@param x number
---@param y number
---@param color integer
local function caption(text, x, y, color)
  local half = gfx.text_size(text) / 2 + 2
  x, y = math.max(half, math.min(x, gfx.WIDTH - half)), math.max(y - 16, layout.HEADER + 12)
  table.insert(captions, { text = text, x = x, y = y, color = color, age = 0 })
end

---@param x number
---@param y number
---@param ramp snake.Ramp
---@param count integer
---@param speed number
local function crumbs(x, y, ramp, count, speed)
  particles.burst(effects.sparks, x, y, {
    colors = { ramp[4], ramp[3], ramp[3], ramp[2] },
    count = count,
    speed = speed,
    life = speed * 18,
    size = 3,
    gravity = 0.05,
  })
end

---A reaction that is a sound, a burst and perhaps some words.
---@param sound string
---@param burst cartwheel.Burst
---@param words? string
local function simple(sound, burst, words)
  return function(_, _, x, y)
    audio.play(sound)
    particles.burst(effects.sparks, x, y, burst)
    if words then caption(translate.text(words), x, y, 15) end
  end
end

---@param now snake.Game
---@param event snake.Event
---@param x number
---@param y number
local function show_points(now, event, x, y)
  caption("+" .. event.points, x, y, 3)
  local score, best = event.snake.score, effects.best
  if #now.snakes == 1 and best > 0 and score > best and score - event.points <= best then
    audio.play("record")
    caption(translate.text("New best!"), gfx.WIDTH, 0, 15)
  end
end

---What to do for each kind of event, given the pixel where it happened.
---@type table<string, fun(now: snake.Game, event: snake.Event, x: number, y: number)>
local REACTIONS = {
  go = function() audio.play("start") end,
  boost = function() audio.play("boost") end,
  dodge = simple("dodge", DUST),
  warp = simple("warp", DUST),
  key = simple("key", STARS),
  door = simple("door", DUST),
  gold = simple("gold", STARS, "Golden apple!"),
  miss = simple("miss", DUST, "Gone!"),
  melt = simple("miss", DUST, "Too slow!"),
  headbutt = simple("door", STARS, "Bonk!"),
  eat = function(now, event, x, y)
    local note = SCALE[math.min((now.eaten - 1) % rules.level_foods + 1, #SCALE)]
    local volume = event.snake.computer and 0.4 or 1
    audio.play("eat", { pitch = 2 ^ (note / 12), volume = volume, pan = (x / gfx.WIDTH - 0.5) })
    crumbs(x, y, pieces.food_color(looks.named(now.look), event.food.kind), 12, 1.5)
    effects.since_meal = 0
    if event.food.kind == foods.GOLD then
      audio.play("record")
      particles.burst(effects.sparks, x, y, STARS)
    end
    if now.mode.name == "endless" or now.mode.name == "daily" then show_points(now, event, x, y) end
  end,
  level = function(now)
    audio.play("level")
    caption(translate.text("Level {1}", pace.level(now.eaten, rules)), gfx.WIDTH / 2, 0, 14)
  end,
  crash = function(now, event, x, y)
    audio.play("crash")
    shake.start(effects.quake, event.snake.computer and 2 or 4, 20)
    particles.burst(effects.sparks, x, y, STARS)
    for seat, each in ipairs(now.snakes) do
      if each == event.snake and not each.computer then input.rumble(0.8, 15, seat) end
    end
  end,
  win = function(_, event)
    if event.snake and event.snake.computer then return end
    for i, ramp in ipairs(looks.RAINBOW) do
      crumbs(i * 32, 50 + i % 2 * 30, ramp, 30, 4)
    end
  end,
}

---Clears the stage for a new game.
function effects.reset()
  local top = scores.top()[1]
  particles.clear(effects.sparks)
  captions, effects.since_meal, effects.best = {}, math.huge, top and top.value or 0
end

---Call it after each `game.update`.
---@param now snake.Game
function effects.react(now)
  local at = layout.of(now)
  for _, event in ipairs(now.events) do
    REACTIONS[event.kind](now, event, layout.center(at, event.at))
  end
  for _, snake in ipairs(now.snakes) do
    if now.state == "playing" and game.is_boosting(now, snake, rules) then
      local x, y = layout.center(at, snake.body[#snake.body])
      particles.burst(effects.sparks, x, y, WAKE)
    end
  end
end

---Call it once a frame.
function effects.update()
  effects.since_meal = effects.since_meal + 1
  for i = #captions, 1, -1 do
    captions[i].age = captions[i].age + 1
    if captions[i].age > CAPTION_FRAMES then table.remove(captions, i) end
  end
  particles.update(effects.sparks)
  shake.update(effects.quake)
end

function effects.draw_captions()
  for _, each in ipairs(captions) do
    local y = tween.between(each.y, each.y - 10, each.age / 24, "decelerate")
    gfx.dither(math.min((CAPTION_FRAMES - each.age) / 10, 1))
    ui.text(each.text, each.x, y, each.color, "center", 24)
  end
  gfx.dither()
end

return effects
