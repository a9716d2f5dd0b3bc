-- Draws Wick, and each class of thing.

local noise = require("cartwheel.noise")
local things = require("things")

-- One file, loaded a layer at a time, so that the flame can be left off.
local body = gfx.image("art/wick.aseprite", { layer = "body" })
local flame = gfx.image("art/wick.aseprite", { layer = "flame" })
local sheet = gfx.image("art/things.aseprite")
local sails = gfx.image("art/sails.png")

local cast = {}

---Draws a tag of the sheet, standing in the thing's box and playing from its last use.
---@param thing wick.Thing
---@param tag string
---@param flip? boolean
local function draw_tag(thing, tag, flip)
  local frame = sheet:frame(tag, math.min(thing.age, sys.frame()))
  local x, y = thing.x + (thing.w - sheet.width) / 2, thing.y + thing.h - sheet.height
  gfx.sprite(sheet, frame, x, y, { flip_x = flip })
end

---Draws a tile object, or only a trace of it while it is away.
---@param thing wick.Thing
---@param game wick.Game
---@param is_away boolean
---@param drop number pixels to draw it down by
local function draw_tile(thing, game, is_away, drop)
  gfx.dither(is_away and 0.25 or 1)
  if thing.tile then gfx.tile(game.map, thing.tile, thing.x, thing.y + drop) end
  gfx.dither()
end

---@type table<string, fun(thing: wick.Thing, game: wick.Game)>
local DRAW = {}

function DRAW.firefly(it, game)
  if not game.used[it.id] then draw_tile(it, game, false, math.sin(game.age / 16 + it.id) * 2) end
end

function DRAW.ember(it, game) draw_tile(it, game, it.age < rules.return_frames, 0) end

function DRAW.crystal(it, game) draw_tile(it, game, false, 0) end

function DRAW.sails(it, game) gfx.blit(sails, it.x, it.y, { angle = game.age / 60 }) end

function DRAW.ice(it, game)
  local fallen = it.age - rules.crumble_frames
  draw_tile(it, game, not it.is_deck, fallen <= 0 and 3 + it.age // 3 % 2 or 3)
  if not it.is_deck then draw_tile(it, game, false, 3 + fallen * fallen / 6) end
end

function DRAW.lantern(it, game) draw_tag(it, game.used[it.id] and "lantern_lit" or "lantern") end

function DRAW.beacon(it, game) draw_tag(it, game.won and "beacon_lit" or "beacon") end

function DRAW.snail(it)
  local is_hiding = it.age < rules.return_frames
  draw_tag(it, is_hiding and "shell" or "snail", it.dx < 0)
end

function DRAW.mushroom(it) draw_tag(it, it.age < 18 and "bounce" or "mushroom") end

function DRAW.umbrella(it) draw_tag(it, "umbrella") end

function DRAW.lift(it) gfx.sprite(sheet, sheet:frame("lift", sys.frame()), it.x, it.y - 5) end

function DRAW.wind(it, game)
  local across = it.properties.across
  -- Rising air is a green plume, so that nobody takes it for rain.
  gfx.blend("add", 0.07)
  for inset = 0, across and -1 or 8, 4 do
    gfx.ellipse_fill(it.x + inset, it.y + inset * 3 - 8, it.w - inset * 2, it.h * 1.2, 19)
  end
  gfx.blend()
  for i = 1, it.w * it.h / (across and 700 or 200) do
    local blown, length = game.age * (2.5 + i % 3), 1 + it.force * (5 + i % 4 * 3)
    local x = it.x + (noise.cell(i, 1) * it.w + blown * (across or 0)) % it.w
    local y = it.y + (noise.cell(i, 2) * it.h - (across and 0 or blown)) % it.h
    local sway, color = math.sin((x + y) / 14) * 2, i % 3 == 0 and 3 or 19
    if not game.solid(x // 16 + 1, y // 16 + 1, false) then
      gfx.rect_fill(x + sway, y + sway, across and length or 1, across and 1 or length, color)
    end
  end
end

function DRAW.rain(it, game)
  -- Only the columns near Wick can be on the screen.
  local near = game.wick.x // 4 * 4
  for x = math.max(it.x, near - 200), math.min(it.x + it.w - 1, near + 240), 4 do
    local floor = things.rain_floor(it, x, game)
    local fallen = (noise.cell(x) * 56 + game.age * 4.5) % 56
    for y = it.y + fallen, floor, 56 do
      gfx.rect_fill(x, y, 1, math.min(9, floor - y), x % 12 == 0 and 23 or 27)
    end
    if fallen < 14 then gfx.rect_fill(x - 1, floor - 1 - fallen // 6, 3, 1, 23) end
  end
end

---@param game wick.Game
---@param middle number the x that is in the middle of the screen
function cast.draw_things(game, middle)
  for _, thing in ipairs(game.things) do
    local is_near = math.abs(thing.x + thing.w / 2 - middle) < thing.w / 2 + 160
    if is_near and DRAW[thing.class] then DRAW[thing.class](thing, game) end
  end
end

---@param wick wick.Hero
function cast.draw_wick(wick)
  local pose = wick.dx == 0 and "idle" or "run"
  if wick.air_frames > 0 then pose = wick.dy < 0 and "jump" or "fall" end
  local frame, x, y = body:frame(pose, sys.frame()), wick.x + wick.w / 2, wick.y + wick.h
  local options = { flip_x = wick.faces_left, origin = { body.width / 2, body.height } }
  options.scale_x, options.scale_y = 1 - wick.stretch * 0.8, 1 + wick.stretch
  if wick.out_frames > 0 then
    -- A candle that has gone out melts into a puddle.
    local share = math.min(wick.out_frames / rules.relight_frames, 1)
    options.scale_x, options.scale_y = 2 - share, share
    return gfx.sprite(body, body:frame("fall", 0), x, y, options)
  end
  gfx.sprite(body, frame, x, y, options)
  if wick.can_flare then gfx.sprite(flame, frame, x, y, options) end
  if wick.damp > 0 then
    gfx.rect_fill(x - 10, y - 31, 20, 5, 24)
    gfx.rect_fill(x - 9, y - 30, 18 * (1 - wick.damp), 3, wick.damp > 0.6 and 6 or 14)
  end
end

return cast
