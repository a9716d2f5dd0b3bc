-- How Wick, the candle, runs and jumps. Every number that shapes the feel is in rules.toml.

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

---Tries a move on a copy of Wick's box.
---@param wick cartwheel.Box
---@param map gfx.Map
---@param dx number
---@param dy number
---@return cartwheel.Box box where it ends
---@return boolean is_clear
local function probe(wick, map, dx, dy)
  local box = { x = wick.x, y = wick.y, w = wick.w, h = wick.h }
  local hit_x, hit_y = ground.move(map, box, dx, dy)
  return box, hit_x == 0 and hit_y == 0
end

---A press just above safe ground is meant as a jump, so it must not spend the flame.
---@param wick wick.Hero
---@param map gfx.Map
---@return boolean
local function is_about_to_land(wick, map)
  if wick.dy <= 0 then return false end
  local box, is_clear = probe(wick, map, 0, math.min(wick.dy * (wick.jump_wish - 1), 10))
  return not is_clear and not ground.is_thorny(map, box)
end

---@param wick wick.Hero
---@param map gfx.Map
local function jump(wick, map)
  wick.jump_wish = input.pressed("a") and rules.grace_frames + 1 or math.max(wick.jump_wish - 1, 0)
  if wick.jump_wish > 0 and wick.air_frames <= rules.grace_frames then
    hero.launch(wick, rules.jump_height)
    wick.jumping = true
    effects.play("jump", wick)
  elseif wick.jump_wish > 0 and wick.can_flare and not is_about_to_land(wick, map) then
    hero.launch(wick, rules.flare_height)
    wick.can_flare, wick.flares = false, wick.flares + 1
    effects.play("flare", wick)
  elseif wick.jumping and wick.dy < 0 and not input.down("a") then
    wick.dy, wick.jumping = wick.dy * rules.jump_cut, false
  end
end

---If a move only just clips a corner, shifts Wick by the fewest pixels that clear it.
---@param wick wick.Hero
---@param map gfx.Map
---@param dx number
---@param dy number
local function round_corner(wick, map, dx, dy)
  if select(2, probe(wick, map, dx, dy)) then return end
  for pixels = 1, rules.corner_pixels do
    -- A head slips to either side of a ceiling, and feet slip up on to a ledge.
    for _, shift in ipairs(dy < 0 and { { pixels, 0 }, { -pixels, 0 } } or { { 0, -pixels } }) do
      local box = probe(wick, map, shift[1], shift[2])
      if select(2, probe(box, map, dx, dy)) then
        wick.x, wick.y = box.x, box.y
        return
      end
    end
  end
end

---Moves Wick by one frame of speed, wind and gravity.
---@param wick wick.Hero
---@param map gfx.Map
function hero.move(wick, map)
  -- Holding the button softens the start of a fall, which gives time to aim.
  local hangs = wick.dy >= 0 and wick.dy < 1 and input.down("a")
  local before = wick.dy
  wick.dy = math.min(before + rules.gravity * (hangs and rules.hang or 1), rules.fall_speed)
  -- With the average speed over the frame, a jump is as high as its rule says.
  local dx, dy = wick.dx + wick.drift, (before + wick.dy) / 2
  if dy < 0 then round_corner(wick, map, 0, dy) end
  if dy >= 0 and wick.air_frames > 0 then round_corner(wick, map, dx, 0) end
  local hit_x, hit_y = ground.move(map, wick, dx, dy)
  wick.air_frames, wick.drift = wick.air_frames + 1, wick.drift * 0.9
  wick.stretch = tween.approach(wick.stretch, 0, 0.035)
  if hit_x ~= 0 then wick.dx = 0 end
  if hit_y == -1 then wick.dy = 0 end
  if hit_y == 1 then hero.land(wick) end
end

---@param wick wick.Hero
---@param map gfx.Map
function hero.update(wick, map)
  local direction = (input.down("right") and 1 or 0) - (input.down("left") and 1 or 0)
  if direction ~= 0 then wick.faces_left = direction < 0 end
  wick.dx = tween.approach(wick.dx, direction * rules.run_speed, rules.grip)
  if direction ~= 0 and wick.air_frames == 0 and sys.frame() % 12 == 0 then
    effects.play("step", wick)
  end
  jump(wick, map)
  hero.move(wick, map)
end

return hero
