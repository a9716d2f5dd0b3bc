-- How Wick, the candle, runs and jumps. Every number that shapes the feel is in rules.toml.

local collide = require("cartwheel.collide")
local effects = require("view.effects")
local ground = require("ground")
local tween = require("cartwheel.tween")

local hero = {}

---@param home { x: number, y: number } where the feet go
---@return wick.Hero
function hero.new(home)
  ---@class wick.Hero: cartwheel.Box
  local wick = { x = home.x - 4, y = home.y - 13, w = 8, h = 13, dx = 0.0, dy = 0.0 }
  wick.faces_left = false
  wick.air_frames = 0 -- since Wick last stood on something
  wick.jump_wish = 0 -- frames for which a press of the button still counts
  wick.jumping = false -- rising from a jump, which letting go cuts short
  wick.can_flare = true
  wick.flares = 0 -- how many since Wick was lit
  wick.stomps = 0 -- snails since Wick last stood on something
  wick.drift = 0.0 -- the speed that wind adds
  wick.damp = 0.0 -- from 0 to 1, at which the flame goes out
  wick.stretch = 0.0 -- above 0 Wick is drawn tall, and below 0 squat
  wick.out_frames = 0 -- until Wick is lit again; 0 while alight
  return wick
end

---Throws Wick upward, just fast enough to rise `height` pixels.
---@param wick wick.Hero
---@param height number
function hero.launch(wick, height)
  wick.dy = math.min(wick.dy, -math.sqrt(2 * rules.gravity * height))
  wick.air_frames = rules.grace_frames + 1 -- It is now too late for a jump from the ground.
  wick.jump_wish, wick.jumping, wick.can_flare = 0, false, true
  wick.stretch = 0.35
end

---@param wick wick.Hero
function hero.land(wick)
  if wick.dy > 2 then
    wick.stretch = -math.min(wick.dy / 10, 0.45)
    effects.play("land", wick)
  end
  wick.dy, wick.air_frames, wick.stomps, wick.can_flare = 0, 0, 0, true
end

---@param wick wick.Hero
function hero.snuff(wick)
  if wick.out_frames > 0 then return end
  wick.out_frames = rules.relight_frames
  effects.play("snuff", wick)
end

---A press just above safe ground is meant as a jump, so it must not spend the flame.
---@param wick wick.Hero
---@param game wick.Game
---@return boolean
local function is_about_to_land(wick, game)
  if wick.dy <= 0 then return false end
  local fall = math.min(wick.dy * (wick.jump_wish - 1), 10)
  local x, y, _, hit_y = collide.probe(wick, 0, fall, ground.TILE, game.solid)
  local feet = { x = x, y = y + wick.h - 1, w = wick.w, h = 1 }
  for _, thing in ipairs(game.things) do
    if thing.is_deck and collide.boxes(feet, thing) then return wick.y + wick.h <= thing.y + 3 end
  end
  return hit_y == 1 and not ground.is_thorny(game.map, feet)
end

---@param wick wick.Hero
---@param game wick.Game
local function jump(wick, game)
  wick.jump_wish = input.pressed("a") and rules.grace_frames + 1 or math.max(wick.jump_wish - 1, 0)
  if wick.jump_wish > 0 and wick.air_frames <= rules.grace_frames then
    hero.launch(wick, rules.jump_height)
    wick.jumping = true
    effects.play("jump", wick)
  elseif wick.jump_wish > 0 and wick.can_flare and not is_about_to_land(wick, game) then
    hero.launch(wick, rules.flare_height)
    wick.can_flare, wick.flares = false, wick.flares + 1
    effects.play("flare", wick)
  elseif wick.jumping and wick.dy < 0 and not input.down("a") then
    wick.dy, wick.jumping = wick.dy * rules.jump_cut, false
  end
end

---If a move only just clips a corner, shifts Wick by the fewest pixels that clear it.
---@param wick wick.Hero
---@param solid cartwheel.Solid
---@param dx number
---@param dy number
local function round_corner(wick, solid, dx, dy)
  for pixels = 0, rules.corner_pixels do
    -- A head slips to either side of a ceiling, and feet slip up on to a ledge.
    for _, shift in ipairs(dy < 0 and { { pixels, 0 }, { -pixels, 0 } } or { { 0, -pixels } }) do
      local x, y = collide.probe(wick, shift[1], shift[2], ground.TILE, solid)
      local shifted = { x = x, y = y, w = wick.w, h = wick.h }
      local hit_x, hit_y = collide.move(shifted, dx, dy, ground.TILE, solid)
      if hit_x == 0 and hit_y == 0 then
        wick.x, wick.y = x, y
        return
      end
    end
  end
end

---Moves Wick by one frame of speed, wind and gravity.
---@param wick wick.Hero
---@param game wick.Game
function hero.move(wick, game)
  -- Holding the button softens the start of a fall, which gives time to aim.
  local hangs = wick.dy >= 0 and wick.dy < 1 and input.down("a")
  local before = wick.dy
  wick.dy = math.min(before + rules.gravity * (hangs and rules.hang or 1), rules.fall_speed)
  -- With the average speed over the frame, a jump is as high as its rule says.
  local dx, dy = wick.dx + wick.drift, (before + wick.dy) / 2
  if dy < 0 then round_corner(wick, game.solid, 0, dy) end
  if dy >= 0 and wick.air_frames > 0 then round_corner(wick, game.solid, dx, 0) end
  local hit_x, hit_y = collide.move(wick, dx, dy, ground.TILE, game.solid)
  wick.air_frames, wick.drift = wick.air_frames + 1, wick.drift * 0.9
  wick.stretch = tween.approach(wick.stretch, 0, 0.035)
  if hit_x ~= 0 then wick.dx = 0 end
  if hit_y == -1 then wick.dy = 0 end
  if hit_y == 1 then hero.land(wick) end
end

---@param wick wick.Hero
---@param game wick.Game
function hero.update(wick, game)
  local direction = (input.down("right") and 1 or 0) - (input.down("left") and 1 or 0)
  if direction ~= 0 then wick.faces_left = direction < 0 end
  wick.dx = tween.approach(wick.dx, direction * rules.run_speed, rules.grip)
  if direction ~= 0 and wick.air_frames == 0 and sys.frame() % 12 == 0 then
    effects.play("step", wick)
  end
  jump(wick, game)
  hero.move(wick, game)
end

return hero
