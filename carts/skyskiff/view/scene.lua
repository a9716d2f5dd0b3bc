-- Draws a race as one camera sees it, from the sky forward.

local air = require("view.air")
local art = require("view.art")
local course = require("logic.course")
local ground = require("view.ground")
local palette = require("view.palette")
local planes = require("view.planes")
local props = require("view.props")
local rails = require("view.rails")
local skiffs = require("view.skiffs")
local sky = require("view.sky")
local themes = require("view.themes")

local NEAREST, FADED_WITHIN, SKIFF_RANGE = 26, 42, 900

---Something that is in view, and where its foot is on the screen.
---@class skyskiff.Sighting
---@field depth number
---@field column number
---@field row number
---@field scale number pixels to a unit of the map
---@field is_ghost? boolean
---@field is_faded? boolean
---@field prop? skyskiff.Prop
---@field craft? skyskiff.Skiff

---@param view skyskiff.Camera
---@param thing skyskiff.Point
---@param radius number
---@param range number
---@return skyskiff.Sighting?
local function sight(view, thing, radius, range)
  local dx, dy = thing.x - view.x, thing.y - view.y
  local depth = dx * view.cos + dy * view.sin
  if depth < NEAREST or depth > range then return end
  local scale = view.focal / depth
  local column = view.middle + (dy * view.cos - dx * view.sin) * scale
  if column + radius * scale < view.left or column - radius * scale > view.left + view.width then
    return
  end
  return { depth = depth, column = column, row = view.horizon + view.z * scale, scale = scale }
end

---@param a skyskiff.Sighting
---@param b skyskiff.Sighting
---@return boolean
local function is_further(a, b) return a.depth > b.depth end

---@param view skyskiff.Camera
---@param race skyskiff.Race
---@param ghost? skyskiff.Skiff
---@return skyskiff.Sighting[] sightings the furthest first
local function look(view, race, ghost)
  local seen = {}
  for _, prop in ipairs(props.of(race)) do
    local sighting = sight(view, prop, prop.radius, prop.range * view.zoom)
    if sighting then
      sighting.prop, seen[#seen + 1] = prop, sighting
    end
  end
  for i = 1, #race.skiffs + 1 do
    local craft = race.skiffs[i] or ghost
    local sighting = craft and sight(view, craft, 16, SKIFF_RANGE)
    if sighting then
      sighting.craft, seen[#seen + 1] = craft, sighting
    end
  end
  table.sort(seen, is_further)
  return seen
end

---@param seen skyskiff.Sighting[]
---@param road skyskiff.Course
local function draw_shadows(seen, road)
  gfx.blend("mix", 0.55)
  for _, sighting in ipairs(seen) do
    local craft, fixture = sighting.craft, sighting.prop and sighting.prop.fixture
    local is_over_road = craft and craft.z >= 0 and not course.node(road, craft.step).gap
    if is_over_road or fixture and fixture.kind == "sweeper" then
      local width, height = 17 * sighting.scale, 2.2 * sighting.scale ^ 1.5 + 1
      gfx.ellipse_fill(sighting.column - width / 2, sighting.row - height / 2, width, height, 24)
    end
  end
  gfx.blend()
end

local scene = {}

---@param view skyskiff.Camera
---@param race skyskiff.Race
---@param ghost? skyskiff.Skiff
function scene.draw(view, race, ghost)
  local road = race.course
  local theme, pictures = themes[road.layout.theme], art.themes[road.layout.theme]
  local picture, seen = ground.picture(road), look(view, race, ghost)
  palette.use(theme)
  gfx.clip(view.left, view.top, view.width, view.height)

  sky.draw(view, theme, pictures)
  planes.draw_below(view, theme, pictures.below, picture)
  sky.draw_skyline(view, pictures)

  -- What is lower than the road goes in before it.
  for _, sighting in ipairs(seen) do
    local prop, craft = sighting.prop, sighting.craft
    if prop then props.draw_under(sighting, prop, pictures) end
    if craft and craft.z < 0 then skiffs.draw(view, sighting, craft, race.frame) end
  end
  gfx.swap()
  planes.draw_ground(view, picture)
  draw_shadows(seen, road)
  rails.draw(view, road)

  for _, sighting in ipairs(seen) do
    local prop, craft = sighting.prop, sighting.craft
    -- Whatever is about to pass the camera fades, so that it never hides the player.
    local share = craft == view.craft and 1 or (sighting.depth - NEAREST) / (FADED_WITHIN - NEAREST)
    sighting.is_ghost = craft ~= nil and craft == ghost
    if sighting.is_ghost then share = math.min(share, 0.7) end
    sighting.is_faded = share < 1
    if sighting.is_faded then gfx.blend("mix", share) end
    if prop then props.draw(view, sighting, prop, race, pictures) end
    if craft and craft.z >= 0 then
      gfx.swap()
      skiffs.draw(view, sighting, craft, race.frame)
    end
    if sighting.is_faded then gfx.blend() end
  end
  gfx.swap()

  air.draw(view, road, theme)
  if theme.sun then sky.draw_flare(view, theme.sun, pictures.sky) end
  gfx.clip()
end

return scene
