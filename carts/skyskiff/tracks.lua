-- Reads each Tiled map in tracks/ into plain data. This happens while the cart loads, so saving a
-- map runs it again: a good map replaces the data, and a bad one is refused while the race goes on.

local checksum = require("logic.checksum")
local themes = require("view.themes")

local FILES = { "windmill", "lantern", "dunes", "aurora", "ember", "neon" }

-- A stretch is a line in Tiled, and changes the road between the places nearest to its two ends.
local STRETCHES = { "open", "gap", "ice", "wind_left", "wind_right", "narrow", "wide" }
-- A fixture is a point in Tiled, and stands on the nearest part of the road.
local FIXTURES = { "start", "pad", "gate", "sweeper", "geyser" }

-- The ground is painted into one picture of the map's size, which this keeps affordable.
local LARGEST_SIDE = 2048
local SMALLEST_ROUTE = 300

---@class skyskiff.Point: cartwheel.Point

---@class skyskiff.Scenery: skyskiff.Point
---@field cell integer in the theme's scenery.png
---@field frames integer how many cells it cycles through
---@field sink number the rows of the cell that hang below the level of the road
---@field scale number
---@field flip boolean

---@class skyskiff.Layout
---@field id string
---@field name string
---@field hint string
---@field theme string
---@field road_width number
---@field par number the seconds to beat in a time trial
---@field width integer in pixels
---@field height integer
---@field cell integer the side of a tile
---@field land string a byte for each cell, whose four low bits say which of its corners are land
---@field corners skyskiff.Point[] of the route
---@field start skyskiff.Point
---@field stretches { kind: string, from: skyskiff.Point, to: skyskiff.Point }[]
---@field fixtures { kind: string, x: number, y: number }[]
---@field scenery skyskiff.Scenery[]
---@field checksum integer of the fields above, which ties a ghost to its track
---@field map gfx.Map

---@param list string[]
---@param wanted string
---@return boolean
local function has(list, wanted)
  for _, item in ipairs(list) do
    if item == wanted then return true end
  end
  return false
end

---@param layout skyskiff.Layout
---@param is_true any
---@param problem string
local function demand(layout, is_true, problem)
  if not is_true then error(("tracks/%s.tmx: %s"):format(layout.id, problem), 0) end
end

---The corners of a polygon or line, in the map's pixels.
---@param object gfx.MapObject
---@return skyskiff.Point[]
local function points_of(object)
  local cos, sin, points = math.cos(object.angle), math.sin(object.angle), {}
  for i, point in ipairs(object.points or {}) do
    local x, y = point.x * cos - point.y * sin, point.x * sin + point.y * cos
    points[i] = { x = object.x + x, y = object.y + y }
  end
  return points
end

---@param map gfx.Map
---@return string
local function read_land(map)
  local bytes, cells = {}, {}
  for row = 0, map.height - 1 do
    for column = 0, map.width - 1 do
      local tile = map:get(column, row, "land")
      bytes[tile] = bytes[tile] or string.char(map:tile_properties(tile).corners or 0)
      cells[#cells + 1] = bytes[tile]
    end
  end
  return table.concat(cells)
end

---@param layout skyskiff.Layout
---@param object gfx.MapObject
local function read_object(layout, object)
  local kind, points = object.class, points_of(object)
  local called = ("object %d"):format(object.id)
  if kind == "route" then
    demand(layout, not layout.corners, "there are two objects of class 'route'")
    demand(
      layout,
      object.shape == "polygon" and #points >= 3,
      "the route must be a polygon of three or more corners"
    )
    layout.corners = points
  elseif kind == "start" then
    layout.start = { x = object.x, y = object.y }
  elseif has(STRETCHES, kind) then
    demand(layout, #points >= 2, ("%s, of class '%s', must be a line"):format(called, kind))
    table.insert(layout.stretches, { kind = kind, from = points[1], to = points[#points] })
  elseif has(FIXTURES, kind) then
    table.insert(layout.fixtures, { kind = kind, x = object.x, y = object.y })
  elseif object.properties.cell then
    for _, name in ipairs({ "cell", "frames", "sink" }) do
      local is_whole = math.type(object.properties[name] or 0) == "integer"
      demand(layout, is_whole, ("the '%s' of %s must be an int"):format(name, called))
    end
    table.insert(layout.scenery, {
      x = object.x + object.width / 2,
      y = object.y + object.height,
      cell = object.properties.cell,
      frames = object.properties.frames or 1,
      sink = object.properties.sink or 0,
      scale = object.width / 64,
      flip = object.flip_x or false,
    })
  else
    local known = table.concat(FIXTURES, ", ") .. ", " .. table.concat(STRETCHES, ", ")
    demand(layout, kind == "", ("%s has class '%s'; use route, %s"):format(called, kind, known))
  end
end

---@param layout skyskiff.Layout
local function check_route(layout)
  demand(layout, layout.corners, "it needs a polygon of class 'route', which the road follows")
  demand(layout, layout.start, "it needs a point of class 'start', for the starting line")
  local area, last = 0, layout.corners[#layout.corners]
  for i, corner in ipairs(layout.corners) do
    local is_inside =
      math.min(corner.x, corner.y, layout.width - corner.x, layout.height - corner.y)
    demand(layout, is_inside >= 0, ("corner %d of the route is outside the map"):format(i))
    -- Adding up unsigned triangles gives a figure of eight an area too.
    local first = layout.corners[1]
    local twice = (last.x - first.x) * (corner.y - first.y)
      - (last.y - first.y) * (corner.x - first.x)
    area, last = area + math.abs(twice) / 2, corner
  end
  demand(layout, area >= SMALLEST_ROUTE ^ 2, "the route is too small or too thin to race round")
end

---@param id string
---@return skyskiff.Layout
local function read(id)
  local map = gfx.tilemap("tracks/" .. id .. ".tmx")
  local properties = map:properties()
  local layout = {
    id = id,
    name = tostring(properties.name or id),
    hint = tostring(properties.hint or ""),
    theme = properties.theme,
    road_width = tonumber(properties.road_width or 96) or 0,
    par = tonumber(properties.par) or 0,
    width = map.width * map.cell_width,
    height = map.height * map.cell_height,
    cell = map.cell_width,
    stretches = {},
    fixtures = {},
    scenery = {},
  }
  local width = layout.road_width
  demand(layout, themes[layout.theme], "its 'theme' property must name one of view/themes.lua")
  demand(layout, width >= 64 and width <= 160, "its 'road_width' must be from 64 to 160")
  demand(layout, math.max(layout.width, layout.height) <= LARGEST_SIDE, "it is over 2048 pixels")
  demand(layout, map.cell_width == map.cell_height, "its tiles must be square")
  demand(layout, has(map:layers(), "land"), "it needs a tile layer called 'land'")
  layout.land = read_land(map)
  for _, object in ipairs(map:objects()) do
    read_object(layout, object)
  end
  check_route(layout)
  layout.checksum = checksum(layout)
  layout.map = map
  return layout
end

---@type skyskiff.Layout[]
local tracks = {}
for i, id in ipairs(FILES) do
  tracks[i] = read(id)
end

return tracks
