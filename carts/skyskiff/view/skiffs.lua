-- Draws a skiff from any side, with its jets and its sparks. The effects keep no state: each
-- follows from the skiff and the frame.

local art = require("view.art")
local camera = require("view.camera")
local numbers = require("logic.numbers")
local pilots = require("pilots")
local skiff = require("logic.skiff")
local terrain = require("logic.terrain")

-- A sheet has a column for each of these turns to the right, in degrees, and three rows: banked to
-- the left, level, and banked to the right.
local TURNS = { 0, 8, 16, 26, 38, 52, 70, 90, 120, 150, 180 }
local HULL_RAMP, SAIL_RAMP = 4, 16
local GHOST_COLORS = { 21, 22, 23, 3 }
local HOVER = 2.5
-- Where the two outer jets are, from the skiff's middle.
local JET_BACK, JET_OUT = 5, 5.6

local options = { scale = 1, flip_x = false, origin = { 0, 0 } }

local skiffs = {}

---The ramp of the sparks at each level of a drift's charge.
skiffs.CHARGE_RAMPS = { [0] = 0, 20, 8, 28 }

---Draws a pilot's skiff, with the middle of its keel at a point.
---@param pilot integer
---@param x number
---@param y number
---@param scale number
---@param turn number radians to the right of straight away
---@param bank integer from -1 (left) to 1
---@param is_ghost? boolean draws it all in pale cyan
function skiffs.draw_model(pilot, x, y, scale, turn, bank, is_ghost)
  local look = pilots[pilot]
  local degrees, column = math.deg(math.abs(turn)), 1
  while column < #TURNS and degrees > (TURNS[column] + TURNS[column + 1]) / 2 do
    column = column + 1
  end
  local sheet = art.skiffs[look.rig]
  if scale < 0.78 then
    sheet, scale = art.small_skiffs[look.rig], scale * 1.5
  end
  options.scale = math.abs(scale - 1) < 0.06 and 1 or scale
  options.flip_x = turn < 0
  options.origin[1], options.origin[2] = sheet.cell_width / 2, sheet.cell_height * 0.8
  gfx.swap(HULL_RAMP, look.hull, 4)
  gfx.swap(SAIL_RAMP, look.sail, 4)
  -- The darkest two greys are too dark for a sail or a hull.
  if look.hull == 0 then gfx.swap(HULL_RAMP, 1, 3) end
  if look.sail == 0 then gfx.swap(SAIL_RAMP, 1, 3) end
  for color = 0, is_ghost and 31 or -1 do
    gfx.swap(color, GHOST_COLORS[color % 4 + 1])
  end
  gfx.sprite(sheet, (1 + (turn < 0 and -bank or bank)) * #TURNS + column, x, y, options)
  gfx.swap()
end

---Where a point that is fixed to a skiff shows.
---@param view skyskiff.Camera
---@param craft skyskiff.Skiff
---@param back number
---@param out number to its right
---@return number column
---@return number row
---@return number scale
local function attach(view, craft, back, out)
  local cos, sin = math.cos(craft.heading), math.sin(craft.heading)
  local x, y = craft.x - cos * back - sin * out, craft.y - sin * back + cos * out
  local column, row, scale = camera.project(view, x, y)
  -- The pictures show a skiff from lower down than the camera is, so depth counts for less.
  local _, middle_row, middle_scale = camera.project(view, craft.x, craft.y)
  return column,
    middle_row + (row - middle_row) * 0.45 - (craft.z + HOVER + 1.5) * middle_scale,
    scale
end

---@param view skyskiff.Camera
---@param craft skyskiff.Skiff
local function draw_jets(view, craft)
  local is_boosting = craft.boost > 0
  if not (is_boosting or craft.controls.thrust or craft.controls.drift) then return end
  local flicker = sys.frame() // 2 % 2
  local length = is_boosting and 15 + flicker * 4 or 3 + flicker
  local ramp = is_boosting and 8 or 20
  for out = -JET_OUT, JET_OUT, 2 * JET_OUT do
    local x, y, scale = attach(view, craft, JET_BACK, out)
    local tip_x, tip_y, tip_scale = attach(view, craft, JET_BACK + length, out * 0.9)
    if tip_scale > 0 and tip_scale < 10 then
      local radius = scale * (is_boosting and 1.7 or 0.9)
      if is_boosting then
        gfx.blend("add", 0.3)
        gfx.circle_fill(x, y, radius * 1.6, ramp + 2)
        gfx.blend()
      end
      gfx.triangle_fill(x - radius, y, x + radius, y, tip_x, tip_y, ramp + 2)
      gfx.circle_fill(x, y, radius, ramp + 2)
      local core_x, core_y = (x + tip_x) / 2, (y + tip_y) / 2
      gfx.triangle_fill(x - radius / 2, y, x + radius / 2, y, core_x, core_y, ramp + 3)
      gfx.circle_fill(x, y, radius * 0.55, is_boosting and 15 or 3)
    end
  end
end

---@param x number
---@param y number
---@param size number
---@param color integer
local function draw_star(x, y, size, color)
  local waist = size / 3.5
  gfx.polygon_fill({ x - size, y, x, y - waist, x + size, y, x, y + waist }, color)
  gfx.polygon_fill({ x - waist, y, x, y - size, x + waist, y, x, y + size }, color)
end

---A fountain of sparks. Each is somewhere else in its own short flight.
---@param x number
---@param y number
---@param scale number
---@param side number which way they fly
---@param count integer
---@param ramp integer
local function draw_sparks(x, y, scale, side, count, ramp)
  for i = 1, count do
    local time = sys.frame() / 11 + i / count
    local age, angle = time % 1, (i * 2.4 + time // 1 * 1.7) % 1.9 - 0.9
    local dx, dy = side * math.cos(angle) * scale, math.sin(angle) * scale * 0.8
    local far = 1 + age * (4 + count * 0.7)
    local spark_x, spark_y = x + dx * far, y + dy * far + age * age * scale * 4
    gfx.line(spark_x, spark_y, spark_x - dx * 1.6, spark_y - dy * 1.6, ramp + 2)
    gfx.rect_fill(spark_x - 1, spark_y - 1, 2, 2, age < 0.6 and ramp + 3 or ramp + 2)
  end
end

---@param view skyskiff.Camera
---@param craft skyskiff.Skiff
---@param now integer
local function draw_wake(view, craft, now)
  if craft.drift ~= 0 then
    local level = skiff.charge_level(craft)
    local ramp = skiffs.CHARGE_RAMPS[level]
    for side = -1, 1, 2 do
      local x, y, scale = attach(view, craft, JET_BACK + 1, side * JET_OUT)
      local is_outer = side ~= craft.drift
      draw_sparks(x, y + scale, scale, side, is_outer and 3 + level * 3 or 1 + level, ramp)
      if level > 0 then
        local swell = math.max(0, 8 - (now - (craft.last.charge or 0))) / 3
        local size = (2.2 + level * 0.7 + swell + now // 2 % 2) * scale
        draw_star(x, y + scale, size, ramp + 2)
        draw_star(x, y + scale, size * 0.6, 3)
      end
    end
  elseif craft.surface == "land" and craft.speed > 0.5 then
    for side = -1, 1, 2 do
      local x, y, scale = attach(view, craft, JET_BACK, side * JET_OUT)
      draw_sparks(x, y + 2 * scale, scale, side, 4, 44)
    end
  end

  local last = craft.last
  if now - math.max(last.wall or -999, last.scrape or -999, last.bump or -999) < 9 then
    local side = craft.offset > 0 and 1 or -1
    local x, y, scale = attach(view, craft, 0, side * skiff.RADIUS)
    draw_sparks(x, y, scale, -side, 7, 12)
    draw_sparks(x, y, scale, side, 5, 12)
  end
end

---@param view skyskiff.Camera
---@param sighting skyskiff.Sighting
---@param craft skyskiff.Skiff
---@param now integer
function skiffs.draw(view, sighting, craft, now)
  local x, scale = sighting.column, sighting.scale
  local bob = math.sin(sys.frame() / 9 + craft.pilot) * 0.4
  local y = sighting.row - (craft.z + HOVER + bob) * scale
  local size = scale / camera.SKIFF_SCALE

  -- A skiff to one side of the view is seen a little from that side.
  local seen_from = view.angle + math.atan(x - view.middle, view.focal)
  local spin = craft.spin / rules.spin_frames * 4 * math.pi
  local turn = numbers.turn(seen_from, craft.heading + spin + craft.drift * 0.15)
  local lean = craft.drift ~= 0 and craft.drift or craft.rudder
  local bank = lean > 0.55 and 1 or lean < -0.55 and -1 or 0

  local has_effects = size > 0.25 and not sighting.is_faded and craft.rescue == 0
  local is_facing = math.abs(turn) > math.pi / 2
  if has_effects and is_facing then draw_jets(view, craft) end
  skiffs.draw_model(craft.pilot, x, y, size, turn, bank, sighting.is_ghost)
  if has_effects and not is_facing then draw_jets(view, craft) end
  if has_effects then draw_wake(view, craft, now) end
  if craft.rescue >= terrain.FALL_FRAMES then
    gfx.blit(art.balloon, x - 13 * size, y - 62 * size, { scale = size })
  end
end

return skiffs
