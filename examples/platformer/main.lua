-- Acorn Run: the rules of the game, the camera and the words on the screen.

local Snail = require("snail")
local Squirrel = require("squirrel")
local collide = require("cartwheel.collide")
local level = require("level")
local particles = require("cartwheel.particles")
local shake = require("cartwheel.shake")
local timer = require("cartwheel.timer")
local ui = require("cartwheel.ui")

local clouds = gfx.image("art/clouds.png")
local hills = gfx.image("art/hills.png")

local ACORN_TILE = 12
local HURT_FRAMES = 40
local SKY, INK, WHITE, GOLD = 27, 24, 3, 14

local state = "playing" ---@type "playing"|"hurt"|"won"
local age = 0 -- frames in this state
local squirrel ---@type Squirrel
local snails ---@type Snail[]
local checkpoint ---@type cartwheel.Box
local acorns, acorns_left, frames, camera_x = 0, 0, 0, 0.0
local sparks, quake = particles.new(), shake.new()

---@param new_state "playing"|"hurt"|"won"
local function become(new_state)
  state, age = new_state, 0
end

local function new_game()
  sys.new_game()
  level.map:reset()
  checkpoint = assert(level.places("start")[1], "level.tmx needs an object of class start")
  squirrel, snails = Squirrel.new(checkpoint), {}
  for index, place in ipairs(level.places("snail")) do
    snails[index] = Snail.new(place)
  end
  acorns, acorns_left, frames, camera_x = 0, level.count("acorn"), 0, 0
  become("playing")
  audio.music("woods")
end

---@param colors integer[]
---@param count integer
local function burst(colors, count)
  particles.burst(sparks, squirrel.x + 5, squirrel.y + 7, { colors = colors, count = count })
end

local function hurt()
  become("hurt")
  audio.play("hurt")
  shake.start(quake, 4, 15)
  burst({ 11, 10, 9 }, 30)
end

---Acts on the tile under one point of the squirrel.
---@param x number
---@param y number
local function touch(x, y)
  local class, column, row = level.at(x, y)
  local low = y % level.TILE >= 8 -- thorns and mushrooms fill only the bottom of their cell
  if class == "acorn" then
    level.remove(column, row)
    acorns, acorns_left = acorns + 1, level.count("acorn")
    audio.play("acorn", { pitch = 1 + acorns % 3 / 8 })
    burst({ 15, 14, 13 }, 10)
  elseif class == "flag" then
    level.raise_flag(column, row)
    checkpoint = { x = column * level.TILE, y = row * level.TILE, w = level.TILE, h = level.TILE }
    audio.play("flag")
  elseif class == "mushroom" and low and squirrel.dy >= 0 then
    squirrel:launch(rules.bounce_speed)
    audio.play("bounce")
    burst({ 3, 7, 6 }, 12)
  elseif class == "thorns" and low and state == "playing" then
    hurt()
  end
end

---@param snail Snail
local function meet(snail)
  if squirrel.dy > 0 then
    snail:hide()
    squirrel:launch(rules.jump_speed * 0.8)
    audio.play("stomp")
    burst({ 31, 30, 29 }, 8)
  elseif squirrel.dy == 0 then
    hurt()
  end
end

local function play()
  squirrel:update()
  for _, x in ipairs({ squirrel.x + 1, squirrel.x + squirrel.w - 1 }) do
    touch(x, squirrel.y + 1)
    touch(x, squirrel.y + squirrel.h - 1)
  end
  for _, snail in ipairs(snails) do
    if snail.hiding == 0 and collide.boxes(squirrel, snail) then meet(snail) end
  end
  if squirrel.y > level.height() then hurt() end
  for _, home in ipairs(level.places("home")) do
    if collide.boxes(squirrel, home) then
      become("won")
      audio.music("home")
    end
  end
end

function _init() new_game() end

function _update()
  age = age + 1
  if state ~= "won" then frames = frames + 1 end
  if state == "playing" then
    play()
  elseif state == "hurt" and age >= HURT_FRAMES then
    squirrel = Squirrel.new(checkpoint)
    become("playing")
  elseif state == "won" and ui.ready(age) and ui.confirmed() then
    new_game()
  end
  for _, snail in ipairs(snails) do
    snail:update()
  end
  particles.update(sparks)
  shake.update(quake)

  -- The camera follows once the squirrel leaves the middle, and never shows beyond the map.
  local nearest = math.max(squirrel.x - 120, math.min(camera_x, squirrel.x - 88))
  local step = math.max(-12, math.min(nearest - camera_x, 12))
  camera_x = math.max(0, math.min(camera_x + step, level.width() - gfx.WIDTH))
end

---Draws a picture that repeats sideways.
---@param image gfx.Image
---@param scroll number
---@param y number
local function draw_backdrop(image, scroll, y)
  for x = -(math.floor(scroll) % image.width), gfx.WIDTH, image.width do
    gfx.blit(image, x, y)
  end
end

local function draw_words()
  local count = ("%d / %d"):format(acorns, acorns + acorns_left)
  gfx.tile(level.map, ACORN_TILE, 4, 2)
  gfx.text(count, 22, 5, INK)
  gfx.text(timer.clock(frames), 248, 5, INK, { align = "right" })
  if state == "won" then
    ui.panel(44, 56, 168, 72)
    ui.text(acorns_left == 0 and "Home, with every acorn!" or "Home!", 128, 64, GOLD, "center")
    ui.text(count .. " acorns in " .. timer.clock(frames, true), 128, 82, WHITE, "center")
    ui.hints({ { "a", "Play again" } }, 128, 106)
  elseif camera_x == 0 then
    gfx.text("Bring the acorns home", 128, 64, INK, { align = "center" })
    gfx.text("Hold " .. input.label("a") .. " to jump high", 128, 78, INK, { align = "center" })
  end
end

function _draw()
  gfx.clear(SKY)
  draw_backdrop(clouds, camera_x / 8 + sys.frame() / 20, 20)
  draw_backdrop(hills, camera_x / 3, gfx.HEIGHT - hills.height)

  local shake_x, shake_y = shake.offset(quake)
  gfx.camera(camera_x + shake_x, shake_y)
  gfx.map(level.map, 0, 0)
  for _, snail in ipairs(snails) do
    snail:draw()
  end
  if state ~= "hurt" then squirrel:draw() end
  particles.draw(sparks)
  gfx.camera()
  draw_words()
end

function _inspect()
  return {
    state = state,
    squirrel = squirrel,
    snails = snails,
    acorns = acorns,
    acorns_left = acorns_left,
    camera_x = camera_x,
  }
end
