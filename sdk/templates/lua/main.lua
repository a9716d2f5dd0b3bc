-- Gather flowers and dodge the beetles. Every flower wakes another one!
-- Keep the game running while you edit this file: each save changes the game in progress.

local collide = require("cartwheel.collide")
local particles = require("cartwheel.particles")
local shake = require("cartwheel.shake")

local sheet = gfx.image("sprites.png", { cell = 16 })
local BEE, BEETLE, FLOWER, GRASS = 1, 3, 5, 7 -- the first three have two frames each
local TOP = 20 -- the height of the score bar
local DASH_REST = 40 -- frames from the end of one dash to the next
local WAKING = 45 -- frames for which a new beetle is harmless

---@class Beetle: cartwheel.Circle
---@field dx number
---@field dy number
---@field age integer frames since it appeared

local bee, flower
local beetles = {} ---@type Beetle[]
local score = 0
local over = false
local over_frames = 0
local sparks = particles.new()
local quake = shake.new()

---A random place that is not too near the bee.
---@return integer x
---@return integer y
local function somewhere()
  while true do
    local x, y = math.random(16, gfx.WIDTH - 16), math.random(TOP + 16, gfx.HEIGHT - 16)
    if math.abs(x - bee.x) + math.abs(y - bee.y) > 70 then return x, y end
  end
end

local function new_game()
  sys.new_game()
  bee = { x = 128, y = 130, r = 5, left = false, dash = 0, rest = 0 }
  flower = { x = 190, y = 130, r = 8 }
  beetles, score, over, over_frames = {}, 0, false, 0
  audio.music("meadow")
end

local function move_bee()
  local dx, dy = 0, 0
  if input.down("left") then dx = dx - 1 end
  if input.down("right") then dx = dx + 1 end
  if input.down("up") then dy = dy - 1 end
  if input.down("down") then dy = dy + 1 end
  if dx ~= 0 then bee.left = dx < 0 end

  bee.dash, bee.rest = math.max(bee.dash - 1, 0), math.max(bee.rest - 1, 0)
  if input.pressed("a") and bee.rest == 0 then
    bee.dash, bee.rest = rules.dash_frames, rules.dash_frames + DASH_REST
    audio.play("dash")
  end
  if bee.dash > 0 then particles.burst(sparks, bee.x, bee.y, { count = 2, speed = 0.5 }) end

  local speed = rules.bee_speed * (bee.dash > 0 and 2.5 or 1)
  if dx ~= 0 and dy ~= 0 then speed = speed * 0.7 end
  bee.x = math.max(8, math.min(bee.x + dx * speed, gfx.WIDTH - 8))
  bee.y = math.max(TOP + 8, math.min(bee.y + dy * speed, gfx.HEIGHT - 8))
end

---@param beetle Beetle
local function move_beetle(beetle)
  beetle.age = beetle.age + 1
  if beetle.age < WAKING then return end
  beetle.x = beetle.x + beetle.dx * rules.beetle_speed
  beetle.y = beetle.y + beetle.dy * rules.beetle_speed
  if beetle.x < 8 then beetle.dx = math.abs(beetle.dx) end
  if beetle.x > gfx.WIDTH - 8 then beetle.dx = -math.abs(beetle.dx) end
  if beetle.y < TOP + 8 then beetle.dy = math.abs(beetle.dy) end
  if beetle.y > gfx.HEIGHT - 8 then beetle.dy = -math.abs(beetle.dy) end

  if not over and bee.dash == 0 and collide.circles(bee, beetle) then
    over = true
    audio.music(nil)
    audio.play("hit")
    shake.start(quake, 5, 20)
    particles.burst(sparks, bee.x, bee.y, { count = 40, speed = 3, colors = { 15, 14, 10 } })
  end
end

local function pick_flower()
  audio.play("flower", { pitch = 1 + score % 5 / 8 })
  particles.burst(sparks, flower.x, flower.y, { count = 16, size = 3, colors = { 3, 31, 30 } })
  score = score + 1
  save.record("best", score)
  flower.x, flower.y = somewhere()

  local x, y = somewhere()
  local angle = math.random() * 2 * math.pi
  table.insert(
    beetles,
    { x = x, y = y, r = 5, dx = math.cos(angle), dy = math.sin(angle), age = 0 }
  )
end

---Draws a sprite centred on a thing, switching between its two frames every `frames`.
---@param sprite integer
---@param thing cartwheel.Circle
---@param frames integer
---@param flip? boolean
local function draw_thing(sprite, thing, frames, flip)
  local frame = math.floor(sys.frame() / frames) % 2
  gfx.ellipse_fill(thing.x - 5, thing.y + 5, 11, 4, 16)
  gfx.sprite(sheet, sprite + frame, thing.x - 8, thing.y - 8, { flip_x = flip })
end

function _init() new_game() end

function _update()
  if over then
    over_frames = over_frames + 1
    if over_frames > 30 and input.pressed("a") then new_game() end
  else
    move_bee()
    if collide.circles(bee, flower) then pick_flower() end
  end
  for _, beetle in ipairs(beetles) do
    move_beetle(beetle)
  end
  particles.update(sparks)
  shake.update(quake)
end

function _draw()
  gfx.clear(17)
  gfx.camera(shake.offset(quake))
  for i = 1, 30 do
    gfx.sprite(sheet, GRASS + i % 2, i * i * 37 % 248, TOP + i * 53 % 196)
  end
  draw_thing(FLOWER, flower, 30)
  for _, beetle in ipairs(beetles) do
    if beetle.age < WAKING then gfx.circle(beetle.x, beetle.y, 20 - beetle.age / 4, 7) end
    draw_thing(BEETLE, beetle, 8, beetle.dx < 0)
  end
  if not over then draw_thing(BEE, bee, 3, bee.left) end
  particles.draw(sparks)
  gfx.camera()

  gfx.rect_fill(0, 0, gfx.WIDTH, TOP, 16)
  gfx.text("Flowers " .. score, 8, 4, 3)
  gfx.text("Best " .. (save.read("best") or 0), 248, 4, 15, { align = "right" })
  gfx.text(input.label("a") .. ": dash", 128, 4, bee.rest == 0 and 19 or 17, { align = "center" })
  local centered = { align = "center", outline = 16 }
  if score == 0 then gfx.text("Fly to the flower with the arrow keys", 128, 70, 3, centered) end
  if over then
    gfx.text("Ouch! Press " .. input.label("a") .. " to fly again", 128, 106, 3, centered)
  end
end

-- What the tests in tests/ can see.
function _inspect()
  return { bee = bee, flower = flower, beetles = beetles, score = score, over = over }
end
