-- The player: running, jumping, and which Aseprite tag shows it.

local collide = require("cartwheel.collide")
local level = require("level")
local tween = require("cartwheel.tween")

local sheet = gfx.image("art/squirrel.aseprite")

local FASTEST_FALL = 6
local LONG_AGO = 99

---@class Squirrel: cartwheel.Box
---@field dx number
---@field dy number
---@field left boolean whether it faces left
---@field jumping boolean whether letting go of the button cuts its rise short
---@field in_air integer frames since it last stood
---@field asked integer frames since jump was pressed
local Squirrel = {}
Squirrel.__index = Squirrel

---@param place cartwheel.Box a cell to stand in
---@return Squirrel
function Squirrel.new(place)
  local self = { x = place.x + 3, y = place.y + 2, w = 10, h = 14, dx = 0, dy = 0 }
  self.left, self.jumping, self.in_air, self.asked = false, false, 0, LONG_AGO
  return setmetatable(self, Squirrel)
end

---@param speed number upward
function Squirrel:launch(speed)
  self.dy, self.jumping, self.in_air, self.asked = -speed, false, LONG_AGO, LONG_AGO
end

function Squirrel:update()
  local way = (input.down("right") and 1 or 0) - (input.down("left") and 1 or 0)
  if way ~= 0 then self.left = way < 0 end
  self.dx = tween.approach(self.dx, way * rules.run_speed, rules.grip)

  self.asked = input.pressed("a") and 0 or self.asked + 1
  if self.asked <= rules.grace_frames and self.in_air <= rules.grace_frames then
    self:launch(rules.jump_speed)
    self.jumping = true
    audio.play("jump")
  end
  local cut_short = self.jumping and self.dy < 0 and not input.down("a")
  self.dy = math.min(self.dy + rules.gravity * (cut_short and 3 or 1), FASTEST_FALL)

  local hit_x, hit_y = collide.move(self, self.dx, self.dy, level.TILE, level.solid_for(self))
  if hit_x ~= 0 then self.dx = 0 end
  if hit_y ~= 0 then self.dy = 0 end
  self.in_air = hit_y == 1 and 0 or self.in_air + 1
end

---@return string
function Squirrel:tag()
  if self.in_air > 0 then return self.dy < 0 and "jump" or "fall" end
  return self.dx == 0 and "idle" or "run"
end

function Squirrel:draw()
  local frame = sheet:frame(self:tag(), sys.frame())
  gfx.sprite(sheet, frame, self.x - 3, self.y - 2, { flip_x = self.left })
end

return Squirrel
