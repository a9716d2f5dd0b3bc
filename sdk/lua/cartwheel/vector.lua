---Does arithmetic on points and directions in two dimensions. A vector has the fields `x` and `y`.
---You can use `+`, `-` and `==` between two vectors, and `*` and `/` with a number. Each operation
---makes a new vector, and leaves the old ones as they were.
---
---The functions take any table with `x` and `y`. They also work as methods of a vector, so
---`v:length()` is `vector.length(v)`. Angles are in radians, clockwise from the right.
---
---```lua
---local vector = require("cartwheel.vector")
---
---local CENTRE = vector.new(128, 112)
---local bat, moth = vector.new(0, 0), CENTRE
---
---function _update()
---  moth = CENTRE + vector.from_angle(sys.frame() / 30, 70)
---  bat = bat + (moth - bat):limited(1.5) -- at most 1.5 pixels towards the moth
---end
---
---function _draw()
---  gfx.clear(24)
---  gfx.circle_fill(moth.x, moth.y, 3, 15)
---  gfx.circle_fill(bat.x, bat.y, 7, 30)
---  gfx.text("Distance: " .. math.floor(vector.distance(bat, moth)), 8, 8, 3)
---end
---```

---Any table with `x` and `y`, such as a vector or your hero.
---@class cartwheel.Point
---@field x number How far it is to the right.
---@field y number How far it is down.

---@class cartwheel.Vector: cartwheel.Point
---@operator add(cartwheel.Point): cartwheel.Vector
---@operator sub(cartwheel.Point): cartwheel.Vector
---@operator mul(number): cartwheel.Vector
---@operator div(number): cartwheel.Vector
---@operator unm: cartwheel.Vector
local vector = {}

local operators = { __index = vector }

---Makes a vector.
---@param x? number How far it goes right. Default: 0.
---@param y? number How far it goes down. Default: 0.
---@return cartwheel.Vector v The new vector.
function vector.new(x, y) return setmetatable({ x = x or 0, y = y or 0 }, operators) end

---Makes a vector that points in a direction, such as the velocity of a shot.
---@param angle number The direction: 0 is right, and `math.pi / 2` is down.
---@param length? number Its length. Default: 1.
---@return cartwheel.Vector v The new vector.
function vector.from_angle(angle, length)
  return vector.new(math.cos(angle) * (length or 1), math.sin(angle) * (length or 1))
end

---Measures a vector. The length of a velocity is its speed.
---@param v cartwheel.Point The vector.
---@return number length Its length, which is never negative.
function vector.length(v) return math.sqrt(v.x * v.x + v.y * v.y) end

---Measures how far apart two points are.
---@param a cartwheel.Point One point.
---@param b cartwheel.Point The other point.
---@return number distance The length of the straight line between them.
function vector.distance(a, b)
  local across, down = b.x - a.x, b.y - a.y
  return math.sqrt(across * across + down * down)
end

---Returns the direction in which a vector points, as for the `angle` option of `gfx.sprite`.
---@param v cartwheel.Point The vector.
---@return number angle From `-math.pi` to `math.pi`.
function vector.angle(v) return math.atan(v.y, v.x) end

---Returns the dot product, which tells you whether two vectors point the same way.
---@param a cartwheel.Point The first vector.
---@param b cartwheel.Point The second vector.
---@return number dot It is positive if they are less than a right angle apart.
function vector.dot(a, b) return a.x * b.x + a.y * b.y end

---Returns the cross product, which tells you which way to turn from one direction to another.
---@param a cartwheel.Point The first vector.
---@param b cartwheel.Point The second vector.
---@return number cross It is positive if `b` is clockwise of `a`.
function vector.cross(a, b) return a.x * b.y - a.y * b.x end

---Returns a vector with the same direction and a length of 1. Use it to keep diagonal moves from
---being faster.
---@param v cartwheel.Point The vector.
---@return cartwheel.Vector unit The new vector. If `v` has no length, this has none either.
function vector.normalized(v)
  local length = vector.length(v)
  if length == 0 then return vector.new() end
  return vector.new(v.x / length, v.y / length)
end

---Shortens a vector if it is too long, as for a top speed.
---@param v cartwheel.Point The vector.
---@param most number The greatest length allowed.
---@return cartwheel.Vector limited A new vector with the same direction.
function vector.limited(v, most)
  if vector.length(v) <= most then return vector.new(v.x, v.y) end
  return vector.normalized(v) * most
end

---Turns a vector about (0, 0).
---@param v cartwheel.Point The vector.
---@param angle number How far to turn it clockwise, in radians.
---@return cartwheel.Vector rotated A new vector of the same length.
function vector.rotated(v, angle)
  local cos, sin = math.cos(angle), math.sin(angle)
  return vector.new(v.x * cos - v.y * sin, v.x * sin + v.y * cos)
end

---Returns a velocity as it is after a bounce off a surface.
---
---```lua
---local vector = require("cartwheel.vector")
---
---local ball, velocity = vector.new(20, 0), vector.new(2, 1):normalized() * 3
---
---function _update()
---  ball = ball + velocity
---  if ball:length() > 90 and ball:dot(velocity) > 0 then velocity = velocity:reflected(-ball) end
---end
---
---function _draw()
---  gfx.clear(24)
---  gfx.circle(128, 112, 96, 3)
---  gfx.circle_fill(128 + ball.x, 112 + ball.y, 5, 14)
---end
---```
---@param v cartwheel.Point The velocity before the bounce.
---@param normal cartwheel.Point The direction in which the surface faces. Any length will do.
---@return cartwheel.Vector reflected The velocity after the bounce.
function vector.reflected(v, normal)
  local unit = vector.normalized(normal)
  local into = 2 * vector.dot(v, unit)
  return vector.new(v.x - unit.x * into, v.y - unit.y * into)
end

---Returns the point that is part of the way from one point to another.
---@param a cartwheel.Point The start.
---@param b cartwheel.Point The end.
---@param share number 0 gives `a`, 1 gives `b`, and 0.5 gives the point halfway.
---@return cartwheel.Vector point The new point.
function vector.lerp(a, b, share)
  return vector.new(a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share)
end

function operators.__add(a, b) return vector.new(a.x + b.x, a.y + b.y) end

function operators.__sub(a, b) return vector.new(a.x - b.x, a.y - b.y) end

function operators.__mul(a, b)
  if type(a) == "number" then return vector.new(a * b.x, a * b.y) end
  if type(b) ~= "number" then error("multiply a vector by a number, or use vector.dot", 2) end
  return vector.new(a.x * b, a.y * b)
end

function operators.__div(v, number) return vector.new(v.x / number, v.y / number) end

function operators.__unm(v) return vector.new(-v.x, -v.y) end

function operators.__eq(a, b) return a.x == b.x and a.y == b.y end

function operators.__tostring(v) return ("(%g, %g)"):format(v.x, v.y) end

return vector
