-- What is between the camera and the world: weather, wind, and the streaks of a boost.

local course = require("logic.course")

local SPECKS, STREAKS = 36, 14

---A number from 0 to 1 that looks random, and is always the same for one seed. Drawing must leave
---`math.random` to the game.
---@param seed number
---@return number
local function scatter(seed) return math.sin(seed * 12.9898) * 43758.5453 % 1 end

---Specks spread out from the horizon as the camera flies through them.
---@param view skyskiff.Camera
---@param weather { color: integer, fall: number, blow: number }
local function draw_weather(view, weather)
  local now, flown = sys.frame(), view.craft.progress * 22
  for i = 1, math.floor(SPECKS * view.width * view.height / (gfx.WIDTH * gfx.HEIGHT)) do
    local near = (flown + i / 7.3) % 1
    local spread = 0.5 + near * near * 1.3
    local across = (scatter(i) + now * weather.blow / 500 - view.angle * 0.5) % 1 - 0.5
    local down = (scatter(i + 99) + now * weather.fall / 300) % 1 - 0.4
    local x, y = view.middle + across * view.width * spread * 1.4, down * view.height * spread
    local size = near > 0.6 and 2 or 1
    gfx.rect_fill(x, view.horizon + y, size + weather.blow // 2 * 2, size, weather.color)
  end
end

---@param view skyskiff.Camera
---@param side number
local function draw_wind(view, side)
  for i = 1, STREAKS do
    local across = (scatter(i) + side * sys.frame() * (0.02 + scatter(i + 30) * 0.02)) % 1
    local x = view.left + across * (view.width + 60) - 60
    local y = view.top + (0.15 + 0.8 * scatter(i + 60)) * view.height + math.sin(across * 6) * 4
    gfx.rect_fill(x, y, 44 * view.zoom, 1, 3)
  end
end

---@param view skyskiff.Camera
---@param strength number
local function draw_streaks(view, strength)
  local centre_y = view.horizon + view.height * 0.12
  for i = 1, math.floor(STREAKS * strength * view.zoom) do
    local time = sys.frame() / 9 + scatter(i)
    local angle = scatter(i + time // 1 * 17) * 2 * math.pi
    local dx, dy = math.cos(angle) * view.width, math.sin(angle) * view.height
    local from = 0.3 + time % 1 * 0.35
    local x, y = view.middle + dx * from, centre_y + dy * from
    local end_x, end_y = x + dx * 0.3, y + dy * 0.3
    gfx.triangle_fill(x, y, end_x, end_y, end_x - dy * 0.012, end_y + dx * 0.012, 3)
  end
end

local air = {}

---@param view skyskiff.Camera
---@param road skyskiff.Course
---@param theme skyskiff.Theme
function air.draw(view, road, theme)
  if theme.weather then draw_weather(view, theme.weather) end

  local wind = course.node(road, view.craft.step + 4).wind
  local rush = math.max(view.rush, view.craft.draft / 200)
  gfx.blend("mix", 0.55)
  if wind ~= 0 and rules.wind > 0 then draw_wind(view, wind) end
  if view.orbit < 1 and not sys.reduced_flashing() then draw_streaks(view, rush) end
  gfx.blend()
end

return air
