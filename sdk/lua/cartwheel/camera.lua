---Scrolls the view over a world that is larger than the screen. A camera can follow a point, such
---as the player, or slide from room to room.
---
---Move the camera in `_update`. In `_draw`, call `camera.apply` before you draw the world. Then
---call `gfx.camera()` before you draw things that stay in place, such as the score.
---
---```lua
---local camera = require("cartwheel.camera")
---
---local level = gfx.tilemap("level.tmx")
---local view = camera.new({ bounds = { x = 0, y = 0, w = 768, h = 224 }, ease = 0.1 })
---local x = 128
---
---function _update()
---  x = x + 3 * input.stick()
---  camera.follow(view, x, 184)
---end
---
---function _draw()
---  gfx.clear(27)
---  camera.apply(view)
---  gfx.map(level, 0, 0)
---  gfx.circle_fill(x, 184, 8, 6)
---  gfx.camera()
---  gfx.text("Hold left or right", 8, 8, 0)
---end
---```

local tween = require("cartwheel.tween")

---The options of `camera.new`.
---@class cartwheel.CameraOptions
---@field width? number The view's width, for a split screen. The default is the screen's.
---@field height? number The view's height. The default is the screen's.
---@field bounds? cartwheel.Box The view stays in this box, or is centred on a smaller one.
---@field slack_x? number Pixels that the point may stray sideways from the centre. Default: 0.
---@field slack_y? number Pixels that it may stray up or down before the view moves. Default: 0.
---@field ease? number The share of the remaining way that the view moves in a frame. Default: 1.
---@field slide_frames? number How many frames a slide to the next room takes. Default: 30.

---A camera. It also has each of its options as a field.
---@class cartwheel.Camera: cartwheel.CameraOptions
---@field x number The x of the point of the world that is at the view's top left.
---@field y number The y of that point.
---@field is_placed boolean # false until it has had a target, so that it starts there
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

---Makes a camera. The options become its fields, which you may change at any time.
---@param options? cartwheel.CameraOptions How it moves, and where it may go.
---@return cartwheel.Camera camera The new camera.
function camera.new(options)
  local self = { x = 0, y = 0, is_placed = false }
  for name, value in pairs(options or {}) do
    if not OPTIONS[name] then error(("a camera has no option %q"):format(name), 2) end
    self[name] = value
  end
  return self
end

---Centres the view on a point at once, as far as the bounds allow. Use it when a level starts.
---@param self cartwheel.Camera The camera.
---@param x number The point's x in the world, in pixels.
---@param y number The point's y in the world, in pixels.
function camera.jump(self, x, y)
  local width, height = size(self)
  self.x, self.y = within_bounds(self, x - width / 2, y - height / 2)
  self.is_placed = true
  self.slide = nil
end

---Moves the view one frame's worth towards a point. Call it in every `_update`. The first call
---jumps straight there.
---@param self cartwheel.Camera The camera.
---@param x number The point's x in the world, in pixels.
---@param y number The point's y in the world, in pixels.
function camera.follow(self, x, y)
  if not self.is_placed then camera.jump(self, x, y) end
  local width, height = size(self)
  local ease = self.ease or 1
  local next_x = chase(self.x, x - width / 2, self.slack_x or 0, ease)
  local next_y = chase(self.y, y - height / 2, self.slack_y or 0, ease)
  self.x, self.y = within_bounds(self, next_x, next_y)
end

---Slides the view one frame's worth towards the room that contains a point. The world is divided
---into rooms that are the size of the view. Call it in every `_update`, in place of
---`camera.follow`.
---
---```lua
---local camera = require("cartwheel.camera")
---
---local level = gfx.tilemap("level.tmx")
---local view = camera.new()
---local x = 220
---
---function _update()
---  local is_sliding = camera.follow_rooms(view, x, 100)
---  if not is_sliding then x = x + 3 * input.stick() end
---end
---
---function _draw()
---  gfx.clear(27)
---  camera.apply(view)
---  gfx.map(level, 0, 0)
---  gfx.circle_fill(x, 100, 8, 6)
---  gfx.text("Hold right to leave this room", 8, 8, 0)
---end
---```
---@param self cartwheel.Camera The camera.
---@param x number The point's x in the world, in pixels.
---@param y number The point's y in the world, in pixels.
---@return boolean is_sliding Whether the view is moving. Many games stand still meanwhile.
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

---Sets `gfx.camera`, so that later drawing shows the view. To shake the view, call
---`camera.apply(view, shake.offset(quake))`.
---@param self cartwheel.Camera The camera.
---@param offset_x? number Pixels to add to the view's x. Default: 0.
---@param offset_y? number Pixels to add to the view's y. Default: 0.
function camera.apply(self, offset_x, offset_y)
  gfx.camera(self.x + (offset_x or 0), self.y + (offset_y or 0))
end

---Finds the point of the world that shows at a pixel of the screen, such as the one under the
---mouse.
---@param self cartwheel.Camera The camera.
---@param x number The pixel's x on the screen.
---@param y number The pixel's y on the screen.
---@return number x The point's x in the world.
---@return number y The point's y in the world.
function camera.to_world(self, x, y) return x + math.floor(self.x), y + math.floor(self.y) end

return camera
