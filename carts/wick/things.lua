-- What the objects of a map's "things" layer do. An object's class in Tiled picks its functions in
-- PLACE and TOUCH, and view/cast.lua draws it. The objects are read afresh in every frame, so an
-- edit in Tiled shows at once. The game remembers only when each was last used, under its id.

local collide = require("cartwheel.collide")
local effects = require("view.effects")
local ground = require("ground")
local hero = require("hero")
local tween = require("cartwheel.tween")

---@class wick.Thing: gfx.MapObject, cartwheel.Box
---@field age number frames since it was last used; `math.huge` if it never was
---@field dx number how far it moved across in this frame
---@field is_deck? boolean whether Wick can stand on it
---@field force number from 0 to 1: how hard a wind is blowing

local things = {}

---Shrinks a thing to `w` by `h`, and sends it to and fro inside the rectangle drawn in Tiled.
---@param thing wick.Thing
---@param w number
---@param h number
---@param travel number pixels so far
---@param speed number pixels in this frame
local function patrol(thing, w, h, travel, speed)
  local across, down = thing.width - w, thing.height - h
  local function share_after(pixels)
    local trips = pixels * (thing.properties.pace or 1) / math.max(across, down, 1)
    return tween.between(0, 1, 1 - math.abs(trips % 2 - 1), "smooth")
  end
  local share = share_after(travel)
  thing.x, thing.y, thing.w, thing.h = thing.x + across * share, thing.y + down * share, w, h
  thing.dx = across * (share - share_after(travel - speed))
end

---The height at which rain lands, at one x: on the ground, a roof or an umbrella.
---@param rain wick.Thing
---@param x number
---@param game wick.Game
---@return number
function things.rain_floor(rain, x, game)
  local drop = { x = x, y = rain.y, w = 1, h = 0 }
  collide.move(drop, 0, rain.h, ground.TILE, game.solid)
  for _, thing in ipairs(game.things) do
    if thing.class == "umbrella" and x >= thing.x and x < thing.x + thing.w then
      drop.y = math.min(drop.y, thing.y + thing.h)
    end
  end
  return drop.y
end

---Each function brings a thing up to date for this frame.
---@type table<string, fun(thing: wick.Thing, game: wick.Game)>
local PLACE = {}

---Each function runs while Wick touches a thing, and returns true to mark the thing as used.
---@type table<string, fun(thing: wick.Thing, wick: wick.Hero, game: wick.Game): boolean?>
local TOUCH = {}

function PLACE.start(start, game) game.home = game.home or { x = start.x, y = start.y } end

function PLACE.sea(sea, game)
  if game.frames > 0 and not game.won then
    -- The tide hurries while it is out of sight, so that it stays a threat.
    game.tide = game.tide + rules.tide_speed * (game.sea - game.wick.y > 130 and 4 or 1)
    -- It falls back when Wick is about to be lit, to give a fair start from the lantern.
    if game.wick.out_frames == 1 then game.tide = math.min(game.tide, sea.y - game.home.y - 72) end
  end
  game.tide = math.max(0, math.min(game.tide, sea.properties.rises or 0))
  game.sea = sea.y - game.tide
end

function TOUCH.firefly(firefly, _, game)
  if game.used[firefly.id] then return end
  table.insert(game.fireflies, firefly.id)
  effects.play("firefly", firefly, 2 ^ (math.min(#game.fireflies, 6) / 6))
  return true
end

function TOUCH.lantern(lantern, _, game)
  game.home = { x = lantern.x + lantern.w / 2, y = lantern.y + lantern.h }
  if game.used[lantern.id] then return end
  game.lanterns = game.lanterns + 1
  effects.play("lantern", lantern)
  return true
end

function TOUCH.beacon(beacon, _, game)
  game.won = true
  effects.play("beacon", beacon)
  return true
end

function PLACE.snail(snail, game) patrol(snail, 12, 8, game.snail_travel, rules.snail_speed) end

-- A snail that has been landed on hides for a while.
function TOUCH.snail(snail, wick)
  if snail.age < rules.return_frames then return end
  if wick.dy <= 0 then return hero.snuff(wick) end
  hero.launch(wick, rules.stomp_height)
  wick.stomps = wick.stomps + 1
  effects.play("stomp", snail, 2 ^ (math.min(wick.stomps, 6) / 6))
  if wick.stomps == 3 and sys.preset() == "default" then scores.award_medal("hopper") end
  return true
end

function TOUCH.mushroom(mushroom, wick)
  if wick.dy < 0 then return end
  hero.launch(wick, rules.bounce_height)
  effects.play("bounce", mushroom)
  return true
end

-- An ember gives a spent flame back in mid-air.
function TOUCH.ember(ember, wick)
  if wick.can_flare or ember.age < rules.return_frames then return end
  wick.can_flare = true
  effects.play("ember", ember)
  return true
end

-- With `gusts`, a wind comes and goes.
function PLACE.wind(wind, game)
  local period = math.max(wind.properties.gusts or 0, 0) * 60
  local swell = period > 0 and math.abs(game.age / period % 1 - 0.5) * 8 - 1.5 or 1
  wind.force = math.max(0, math.min(swell, 1))
end

-- Wind pushes `across`, or lifts if it has no such property.
function TOUCH.wind(wind, wick, game)
  local force, across = wind.force * rules.wind_strength, wind.properties.across
  if force > 0 and game.age % 24 == 0 then audio.play("wind") end
  if across then
    wick.drift = wick.drift + across * force * (wick.air_frames > 0 and 1 or 0.5) / 10
  elseif force > 0 then
    wick.dy = tween.approach(wick.dy - rules.gravity, -2.75 * force, 0.3)
    wick.jumping, wick.can_flare = false, true
  end
end

function TOUCH.rain(rain, wick, game)
  game.is_wet = game.is_wet or things.rain_floor(rain, wick.x + wick.w / 2, game) > wick.y + 1
end

function PLACE.umbrella(it, game) patrol(it, 48, 16, game.lift_travel, rules.lift_speed) end

-- A deck is 3 pixels inside its box, so that a sinking lift keeps touching its rider.
function PLACE.lift(lift, game)
  lift.y, lift.is_deck = lift.y - 3, true
  patrol(lift, 48, 8, game.lift_travel, rules.lift_speed)
end

function TOUCH.lift(lift, wick, game)
  local gap = lift.y + 3 - (wick.y + wick.h)
  if not lift.is_deck or wick.dy < 0 or gap + wick.dy < -4 then return end
  collide.move(wick, lift.dx, gap, ground.TILE, game.solid)
  hero.land(wick)
  return true
end

-- Ice bears Wick as a lift does. But it cracks when it is stood on, falls, and later forms again.
function PLACE.ice(ice)
  local fallen = ice.age - rules.crumble_frames
  ice.y, ice.is_deck = ice.y - 3, fallen <= 0 or fallen > rules.return_frames
end

function TOUCH.ice(ice, wick, game)
  if not TOUCH.lift(ice, wick, game) or ice.age <= rules.crumble_frames then return end
  effects.play("crack", ice)
  return true
end

---Reads the map's objects into `game.things`, each where it is in this frame.
---@param game wick.Game
function things.place(game)
  game.things = game.map:objects("things") --[[@as wick.Thing[] ]]
  for _, thing in ipairs(game.things) do
    thing.w, thing.h, thing.dx = thing.width, thing.height, 0
    thing.age = game.age - (game.used[thing.id] or -math.huge)
    if PLACE[thing.class] then PLACE[thing.class](thing, game) end
  end
end

---Lets each thing that Wick is touching act.
---@param game wick.Game
function things.touch(game)
  for _, thing in ipairs(game.things) do
    local touch = collide.boxes(thing, game.wick) and TOUCH[thing.class]
    if touch and touch(thing, game.wick, game) then game.used[thing.id] = game.age end
  end
end

return things
