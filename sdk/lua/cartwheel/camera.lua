-- A view of a world larger than the screen. It follows a point, or slides from room to room.

local tween = require("cartwheel.tween")

---@class cartwheel.CameraOptions
---@field width? number of the view (the screen's)
---@field height? number
---@field bounds? cartwheel.Box the view stays inside this, or is centred on it if it is smaller
---@field slack_x? number how far the target may stray from the centre before the view moves (0)
---@field slack_y? number (0)
---@field ease? number the share of the way that it closes in a frame (1)
---@field slide_frames? number how long a slide to the next room takes (30)

---@class cartwheel.Camera: cartwheel.CameraOptions
---@field x number the point of the world that is at the top left
---@field y number
---@field is_placed boolean false until it has had a target, so that it starts there
---@field slide? {from_x: number, from_y: number, x: number, y: number, age: number}

local OPTIONS = {
  bounds = true,
  ease = true,
  height = true,
  slack_x = true,
  slack_y = true,
  slide_frames = true,
  width = true,
}

---@param self cartwheel.Camera
---@return number width
---@return number height
local function size(self) return self.width or gfx.WIDTH, self.height or gfx.HEIGHT end

---Keeps one axis of the view within a stretch of the world.
---@param at number
---@param view number
---@param start number
---@param length number
---@return number
local function confine(at, view, start, length)
  if length <= view then return start + (length - view) / 2 end
  return math.max(start, math.min(at, start + length - view))
end

---@param self cartwheel.Camera
---@param x number
---@param y number
---@return number x
---@return number y
local function within_bounds(self, x, y)
  local bounds = self.bounds
  if not bounds then return x, y end
  local width, height = size(self)
  return confine(x, width, bounds.x, bounds.w), confine(y, height, bounds.y, bounds.h)
end

---Where one axis of the view goes next.
---@param at number
---@param wanted number where it would have the target in its centre
---@param slack number
---@param ease number
---@return number
local function chase(at, wanted, slack, ease)
  local nearest = math.max(wanted - slack, math.min(at, wanted + slack))
  -- Easing alone would never quite arrive.
  if math.abs(nearest - at) < 0.05 then return nearest end
  return at + (nearest - at) * ease
end

local camera = {}

---Options become fields of the camera, and may be changed at any time.
---@param options? cartwheel.CameraOptions
---@return cartwheel.Camera
function camera.new(options)
  local self = { x = 0, y = 0, is_placed = false }
  for name, value in pairs(options or {}) do
    if not OPTIONS[name] then error(("a camera has no option %q"):format(name), 2) end
    self[name] = value
  end
  return self
end

---Puts a point in the centre at once, as far as the bounds allow.
---@param self cartwheel.Camera
---@param x number
---@param y number
function camera.jump(self, x, y)
  local width, height = size(self)
  self.x, self.y = within_bounds(self, x - width / 2, y - height / 2)
  self.is_placed = true
  self.slide = nil
end

---Moves one frame toward a point.
---@param self cartwheel.Camera
---@param x number
---@param y number
function camera.follow(self, x, y)
  if not self.is_placed then camera.jump(self, x, y) end
  local width, height = size(self)
  local ease = self.ease or 1
  local next_x = chase(self.x, x - width / 2, self.slack_x or 0, ease)
  local next_y = chase(self.y, y - height / 2, self.slack_y or 0, ease)
  self.x, self.y = within_bounds(self, next_x, next_y)
end

---Moves one frame toward the room that holds a point. Rooms are the size of the view.
---@param self cartwheel.Camera
---@param x number
---@param y number
---@return boolean is_sliding many games stand still meanwhile
function camera.follow_rooms(self, x, y)
  local width, height = size(self)
  local room_x, room_y = within_bounds(self, x // width * width, y // height * height)
  if not self.is_placed then camera.jump(self, room_x + width / 2, room_y + height / 2) end
  local going = self.slide or self
  if going.x ~= room_x or going.y ~= room_y then
    self.slide = { from_x = self.x, from_y = self.y, x = room_x, y = room_y, age = 0 }
  end

  local slide = self.slide
  if not slide then return false end
  slide.age = slide.age + 1
  local progress = slide.age / (self.slide_frames or 30)
  self.x = tween.between(slide.from_x, slide.x, progress, "smooth")
  self.y = tween.between(slide.from_y, slide.y, progress, "smooth")
  if progress >= 1 then self.slide = nil end
  return true
end

---Makes drawing show the view: `camera.apply(view, shake.offset(quake))`.
---@param self cartwheel.Camera
---@param offset_x? number
---@param offset_y? number
function camera.apply(self, offset_x, offset_y)
  gfx.camera(self.x + (offset_x or 0), self.y + (offset_y or 0))
end

---The point of the world that shows at a pixel of the screen, such as the mouse's.
---@param self cartwheel.Camera
---@param x number
---@param y number
---@return number x
---@return number y
function camera.to_world(self, x, y) return x + math.floor(self.x), y + math.floor(self.y) end

return camera
