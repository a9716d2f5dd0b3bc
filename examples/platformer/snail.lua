-- A snail crawls until it meets something or runs out of ground. Jumped on, it hides for a while.

local level = require("level")

local sheet = gfx.image("art/snail.aseprite")

local HIDE_FRAMES = 240
local WARNING_FRAMES = 45

---@class Snail: cartwheel.Box
---@field way integer -1 for left, 1 for right
---@field hiding integer frames until it comes out
local Snail = {}
Snail.__index = Snail

---@param place cartwheel.Box a cell to stand in
---@return Snail
function Snail.new(place)
  local self = { x = place.x + 2, y = place.y + 8, w = 12, h = 8, way = -1, hiding = 0 }
  return setmetatable(self, Snail)
end

function Snail:hide() self.hiding = HIDE_FRAMES end

function Snail:update()
  self.hiding = math.max(self.hiding - 1, 0)
  if self.hiding > 0 then return end
  local nose = self.x + self.w / 2 + self.way * 8
  local ahead, below = level.at(nose, self.y), level.at(nose, self.y + self.h)
  if ahead and ahead ~= "acorn" or not below then
    self.way = -self.way
  else
    self.x = self.x + self.way * rules.snail_speed
  end
end

function Snail:draw()
  local frame = sheet:frame(self.hiding > 0 and "hide" or "crawl", sys.frame())
  local wobble = self.hiding < WARNING_FRAMES and self.hiding // 3 % 2 or 0
  gfx.sprite(sheet, frame, self.x - 2 + wobble, self.y - 8, { flip_x = self.way < 0 })
end

return Snail
