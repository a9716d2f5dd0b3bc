-- The objects of the map's "things" layer. An object's class in Tiled picks its entry in KINDS.

local collide = require("cartwheel.collide")
local effects = require("effects")
local hero = require("hero")
local level = require("level")
local scenery = require("scenery")

local sheet = gfx.image("art/things.aseprite")
local STOMP_HEIGHT = 28

---@class Thing: cartwheel.Box
---@field object gfx.MapObject as Tiled has it
---@field direction? -1|1 the way that a snail crawls
---@field touched_at? integer the frame in which Wick lit it or bounced on it
---@field gone? boolean

---@class Kind
---@field start? fun(thing: Thing)
---@field update? fun(thing: Thing)
---@field touch fun(thing: Thing, game: Game)
---@field draw fun(thing: Thing)

---Draws a tag of the sheet, standing in the thing's box and playing from its last touch.
---@param thing Thing
---@param tag string
local function draw_tag(thing, tag)
  local frame = sheet:frame(tag, sys.frame() - (thing.touched_at or 0))
  local x, y = thing.x + (thing.w - sheet.width) / 2, thing.y + thing.h - sheet.height
  gfx.sprite(sheet, frame, x, y, { flip_x = thing.direction == -1 })
end

---@type table<string, Kind>
local KINDS = {}

KINDS.firefly = {
  touch = function(firefly, game)
    firefly.gone, game.fireflies = true, game.fireflies + 1
    effects.play("firefly", firefly)
  end,
  draw = function(firefly) gfx.tile(level.map, firefly.object.tile, firefly.x, firefly.y) end,
}

-- A snail's rectangle in Tiled is its beat, and its `pace` property multiplies its speed.
KINDS.snail = {
  start = function(snail)
    snail.y, snail.w, snail.h, snail.direction = snail.y + snail.h - 9, 12, 9, 1
  end,
  update = function(snail)
    local beat = snail.object
    snail.x = snail.x + snail.direction * rules.snail_speed * (beat.properties.pace or 1)
    if snail.x <= beat.x then snail.direction = 1 end
    if snail.x + snail.w >= beat.x + beat.width then snail.direction = -1 end
  end,
  touch = function(snail, game)
    if game.wick.dy > 0 then
      snail.gone = true
      hero.launch(game.wick, STOMP_HEIGHT)
      effects.play("stomp", snail)
    else
      hero.snuff(game.wick)
    end
  end,
  draw = function(snail) draw_tag(snail, "snail") end,
}

KINDS.mushroom = {
  touch = function(mushroom, game)
    if game.wick.dy <= 0 then return end
    mushroom.touched_at = sys.frame()
    hero.launch(game.wick, rules.bounce_height)
    effects.play("bounce", mushroom)
  end,
  draw = function(mushroom) draw_tag(mushroom, mushroom.touched_at and "bounce" or "mushroom") end,
}

KINDS.lantern = {
  touch = function(lantern, game)
    if lantern.touched_at then return end
    lantern.touched_at = sys.frame()
    game.wick.home = { x = lantern.x + lantern.w / 2, y = lantern.y + lantern.h }
    effects.play("lantern", lantern)
  end,
  draw = function(lantern)
    if lantern.touched_at then scenery.glow(lantern.x + lantern.w / 2, lantern.y + 6) end
    draw_tag(lantern, lantern.touched_at and "lantern_lit" or "lantern")
  end,
}

-- The tower itself is tiles, so only its light is drawn here.
KINDS.lighthouse = {
  touch = function(tower, game)
    tower.touched_at, game.won = sys.frame(), true
  end,
  draw = function(tower)
    if tower.touched_at then scenery.beam(tower.x + tower.w / 2, tower.y + 15) end
  end,
}

local things = {}

---@return Thing[]
function things.load()
  local list = {}
  for _, object in ipairs(level.map:objects("things")) do
    local kind = KINDS[object.class]
    if kind then -- the start point has none
      local thing = { object = object, x = object.x, y = object.y }
      thing.w, thing.h = object.width, object.height
      if kind.start then kind.start(thing) end
      table.insert(list, thing)
    end
  end
  return list
end

---@param game Game
function things.update(game)
  for _, thing in ipairs(game.things) do
    local kind = KINDS[thing.object.class]
    if kind.update then kind.update(thing) end
    local in_play = not thing.gone and game.wick.out_frames == 0
    if in_play and collide.boxes(thing, game.wick) then kind.touch(thing, game) end
  end
end

---@param game Game
function things.draw(game)
  for _, thing in ipairs(game.things) do
    if not thing.gone then KINDS[thing.object.class].draw(thing) end
  end
end

return things
