-- Wick, the candle: running, jumping, flaring in mid-air, going out and being lit again.

local effects = require("effects")
local level = require("level")
local tween = require("cartwheel.tween")

-- One file, loaded a layer at a time, so that the flame can be left off.
local body = gfx.image("art/wick.aseprite", { layer = "body" })
local flame = gfx.image("art/wick.aseprite", { layer = "flame" })

local WIDTH, HEIGHT = 8, 13
local TOP_FALL_SPEED = 5
local RELIGHT_FRAMES = 45

---@class Hero: cartwheel.Box
---@field dx number
---@field dy number
---@field faces_left boolean
---@field home { x: number, y: number } where the feet go when Wick is lit again
---@field air_frames integer since Wick last stood on something
---@field jump_wish integer frames for which a press of the button still counts
---@field jumping boolean rising from a jump, which letting go cuts short
---@field can_flare boolean
---@field out_frames integer until Wick is lit again; 0 while alight

local hero = {}

---@param home { x: number, y: number } where the feet go
---@return Hero
function hero.new(home)
  return {
    x = home.x - WIDTH / 2,
    y = home.y - HEIGHT,
    w = WIDTH,
    h = HEIGHT,
    dx = 0,
    dy = 0,
    faces_left = false,
    home = { x = home.x, y = home.y },
    air_frames = 0,
    jump_wish = 0,
    jumping = false,
    can_flare = true,
    out_frames = 0,
  }
end

---Throws Wick upward, just fast enough to rise `height` pixels.
---@param wick Hero
---@param height number
function hero.launch(wick, height)
  wick.dy = -math.sqrt(2 * rules.gravity * height)
  wick.air_frames = rules.grace_frames + 1 -- too late for a jump from the ground
  wick.jump_wish, wick.jumping, wick.can_flare = 0, false, true
end

---@param wick Hero
function hero.snuff(wick)
  wick.out_frames = RELIGHT_FRAMES
  effects.play("snuff", wick)
end

---@param wick Hero
local function run(wick)
  local direction = (input.down("right") and 1 or 0) - (input.down("left") and 1 or 0)
  if direction ~= 0 then wick.faces_left = direction < 0 end
  wick.dx = tween.approach(wick.dx, direction * rules.run_speed, rules.grip)
end

---@param wick Hero
local function jump(wick)
  local pressed = input.pressed("a")
  wick.jump_wish = pressed and rules.grace_frames + 1 or math.max(wick.jump_wish - 1, 0)
  if wick.jump_wish > 0 and wick.air_frames <= rules.grace_frames then
    hero.launch(wick, rules.jump_height)
    wick.jumping = true
    effects.play("jump", wick)
  elseif pressed and wick.can_flare then
    hero.launch(wick, rules.flare_height)
    wick.can_flare = false
    effects.play("flare", wick)
  elseif wick.jumping and wick.dy < 0 and not input.down("a") then
    wick.dy, wick.jumping = wick.dy / 2, false
  end
end

---@param wick Hero
local function move(wick)
  wick.dy = math.min(wick.dy + rules.gravity, TOP_FALL_SPEED)
  wick.air_frames = wick.air_frames + 1
  local hit_x, hit_y = level.move(wick, wick.dx, wick.dy)
  if hit_x ~= 0 then wick.dx = 0 end
  if hit_y ~= 0 then wick.dy = 0 end
  if hit_y == 1 then
    wick.air_frames, wick.can_flare = 0, true
  end
end

---@param wick Hero
local function relight(wick)
  for field, value in pairs(hero.new(wick.home)) do
    wick[field] = value
  end
  effects.play("flare", wick)
end

---@param wick Hero
function hero.update(wick)
  if wick.out_frames > 0 then
    wick.out_frames = wick.out_frames - 1
    if wick.out_frames == 0 then relight(wick) end
    return
  end
  run(wick)
  jump(wick)
  move(wick)
  if level.is_deadly(wick) then hero.snuff(wick) end
end

---Brings Wick to rest on the ground, whatever the player presses.
---@param wick Hero
function hero.settle(wick)
  wick.dx = 0
  move(wick)
end

---@param wick Hero
---@return string tag in wick.aseprite
local function pose(wick)
  if wick.air_frames > 0 then return wick.dy < 0 and "jump" or "fall" end
  return wick.dx == 0 and "idle" or "run"
end

---@param wick Hero
function hero.draw(wick)
  if wick.out_frames > 0 then return end
  local frame = body:frame(pose(wick), sys.frame())
  local x, y = wick.x + (wick.w - body.width) / 2, wick.y + wick.h - body.height
  local options = { flip_x = wick.faces_left }
  gfx.sprite(body, frame, x, y, options)
  if wick.can_flare then gfx.sprite(flame, frame, x, y, options) end
end

return hero
