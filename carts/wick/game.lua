-- One attempt at one level: the order of a frame, and going out and being lit again.

local effects = require("view.effects")
local ground = require("ground")
local hero = require("hero")
local things = require("things")

local game = {}

---@param map gfx.Map
---@return wick.Game
function game.new(map)
  ---@class wick.Game
  local now = { map = map, won = false, is_wet = false, lanterns = 0, snuffs = 0 }
  now.solid = ground.solid(map)
  now.age = 0 -- frames since the level began
  now.frames = 0 -- the clock, which waits for Wick's first move
  now.snail_travel, now.lift_travel = 0.0, 0.0 -- in pixels
  now.tide = 0.0 -- pixels that the sea has risen
  now.sea = math.huge -- the y of its surface
  now.things = {} ---@type wick.Thing[]
  now.used = {} ---@type table<integer, integer> the `age` at which each thing was last used
  now.fireflies = {} ---@type integer[] the ids of those caught
  now.home = nil ---@type { x: number, y: number } where Wick is lit: the start, or a lantern
  things.place(now)
  now.home = now.home or { x = 32, y = 32 } -- A map that is being drawn may have no start yet.
  now.wick = hero.new(now.home)
  return now
end

---@param now wick.Game
local function play(now)
  local wick = now.wick
  hero.update(wick, now)
  now.is_wet = false
  things.touch(now)
  wick.damp = math.max(0, wick.damp + (now.is_wet and 1 or -3) / rules.soak_frames)
  if now.is_wet and now.age % 10 == 0 then effects.play("sizzle", wick, 1 + wick.damp) end
  local is_sunk = wick.y + wick.h / 2 > math.min(now.sea, (now.map.height + 1) * ground.TILE)
  if is_sunk then effects.play("splash", wick) end
  if is_sunk or wick.damp >= 1 or ground.is_thorny(now.map, wick) then hero.snuff(wick) end
end

---@param now wick.Game
function game.update(now)
  local wick = now.wick
  now.age = now.age + 1
  now.snail_travel = now.snail_travel + rules.snail_speed
  now.lift_travel = now.lift_travel + rules.lift_speed
  things.place(now)
  if now.won then
    wick.dx, wick.damp = 0, 0
    hero.move(wick, now)
    return
  elseif wick.out_frames == 0 then
    play(now)
  elseif wick.out_frames > 1 then
    wick.out_frames = wick.out_frames - 1
  else
    now.wick, now.snuffs = hero.new(now.home), now.snuffs + 1
    effects.play("relight", now.wick)
    effects.fade_in()
  end
  if now.frames > 0 or wick.dx ~= 0 or wick.dy < 0 then now.frames = now.frames + 1 end
end

return game
