-- A camera that chases one skiff, and the part of the screen that it fills.

local numbers = require("logic.numbers")

-- With these, a skiff's picture is shown at its own size.
local FOCAL, DISTANCE = 150, 56
local SWOOP_FRAMES = 110

---@class skyskiff.Camera: skyskiff.Point
---@field left integer with `top`, `width` and `height`, its part of the screen
---@field top integer
---@field width integer
---@field height integer
---@field zoom number 1 on the whole screen, and less on a part of it
---@field middle number the column that is straight ahead
---@field horizon integer the row that is level with it
---@field focal number pixels that one unit covers, at a depth of one unit
---@field z number its height over the road
---@field angle number
---@field cos number
---@field sin number
---@field chase number the heading that it has caught up with
---@field orbit number how far it has swung round from behind its skiff
---@field rush number from 0 to 1: how far a boost has widened the view
---@field lift number how far it has followed a jump
---@field craft skyskiff.Skiff

local camera = {}

---Pixels of a skiff's picture to a unit of the map.
camera.SKIFF_SCALE = FOCAL / DISTANCE

---@param craft skyskiff.Skiff
---@param seat integer which part of the screen it has
---@param seats integer how many players share the screen
---@return skyskiff.Camera
function camera.new(craft, seat, seats)
  local across = seats > 2 and 2 or 1
  local width, height = gfx.WIDTH // across, seats > 1 and gfx.HEIGHT // 2 or gfx.HEIGHT
  local left = (seat - 1) % across * width
  return {
    craft = craft,
    left = left,
    top = (seat - 1) // across * height,
    width = width,
    height = height,
    zoom = seats > 1 and 2 / 3 or 1,
    middle = left + width / 2,
    horizon = 0,
    focal = FOCAL,
    x = craft.x,
    y = craft.y,
    z = 0,
    angle = craft.heading,
    cos = 1,
    sin = 0,
    chase = craft.heading,
    orbit = 0,
    rush = 0,
    lift = 0,
  }
end

---How many rows a knock moves the picture.
---@param craft skyskiff.Skiff
---@param now integer
---@return integer
local function jolt(craft, now)
  local last = craft.last
  local age = now - math.max(last.wall or -999, last.landing or -999, last.spin or -999)
  if age > 9 or sys.reduced_flashing() then return 0 end
  return (age // 2 % 2 * 2 - 1) * (age < 4 and 2 or 1)
end

---Moves the camera on by one frame.
---@param self skyskiff.Camera
---@param race skyskiff.Race
function camera.follow(self, race)
  local craft = self.craft
  -- It lags further in a drift, which shows the skiff side on.
  local aim = craft.heading - craft.drift * 0.2
  self.chase = self.chase + numbers.turn(self.chase, aim) * 0.16
  if craft.last.rescue == race.frame then self.chase = aim end
  self.rush = self.rush + (craft.boost > 0 and (1 - self.rush) * 0.16 or -self.rush * 0.05)
  self.lift = self.lift + (math.max(0, craft.z) * 0.9 - self.lift) * 0.25

  -- It swoops down to the grid before the start, and swings round to the bow after the finish.
  local swoop = numbers.clamp((-race.frame - 90) / SWOOP_FRAMES, 0, 1) ^ 2
  if craft.finish and craft.player then self.orbit = self.orbit + (2.5 - self.orbit) * 0.025 end
  self.angle = self.chase + self.orbit + swoop * 1.5
  self.cos, self.sin = math.cos(self.angle), math.sin(self.angle)

  -- A boost widens the lens and closes in by as much, so only the world stretches.
  local lens = 1 - self.rush * rules.boost_zoom
  local distance = DISTANCE * lens + swoop * 170
  local is_split = self.zoom < 1
  self.focal = FOCAL * self.zoom * lens
  self.x, self.y = craft.x - self.cos * distance, craft.y - self.sin * distance
  self.z = rules.camera_height * (is_split and 0.86 or 1) + self.lift + swoop * 70

  -- The horizon moves, so that the skiff keeps its row at any height of camera.
  local drop = rules.camera_height * camera.SKIFF_SCALE * (is_split and 0.86 * self.zoom or 1)
  self.horizon = self.top + math.floor(self.height * 0.875 - drop) + jolt(craft, race.frame)
end

---Lifts the camera high over the course, and turns it slowly. Call it in place of `camera.follow`.
---@param self skyskiff.Camera
function camera.survey(self)
  self.angle, self.rush = self.angle + 0.003, 0
  self.cos, self.sin = math.cos(self.angle), math.sin(self.angle)
  self.z = self.z + (170 - self.z) * 0.03
end

---Where a point of the road's plane shows.
---@param self skyskiff.Camera
---@param x number
---@param y number
---@return number column
---@return number row
---@return number scale pixels to a unit there, which is negative behind the camera
function camera.project(self, x, y)
  local dx, dy = x - self.x, y - self.y
  local scale = self.focal / (dx * self.cos + dy * self.sin + 1e-9)
  return self.middle + (dy * self.cos - dx * self.sin) * scale, self.horizon + self.z * scale, scale
end

return camera
