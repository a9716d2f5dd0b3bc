-- Points and directions in two dimensions. Each operation makes a new vector.
-- The functions take any table with `x` and `y`. Angles are radians, clockwise from the right.

---@class cartwheel.Point
---@field x number
---@field y number

---@class cartwheel.Vector: cartwheel.Point
---@operator add(cartwheel.Point): cartwheel.Vector
---@operator sub(cartwheel.Point): cartwheel.Vector
---@operator mul(number): cartwheel.Vector
---@operator div(number): cartwheel.Vector
---@operator unm: cartwheel.Vector
local vector = {}

local operators = { __index = vector }

---@param x? number (0)
---@param y? number (0)
---@return cartwheel.Vector
function vector.new(x, y) return setmetatable({ x = x or 0, y = y or 0 }, operators) end

---@param angle number
---@param length? number (1)
---@return cartwheel.Vector
function vector.from_angle(angle, length)
  return vector.new(math.cos(angle) * (length or 1), math.sin(angle) * (length or 1))
end

---@param v cartwheel.Point
---@return number
function vector.length(v) return math.sqrt(v.x * v.x + v.y * v.y) end

---@param a cartwheel.Point
---@param b cartwheel.Point
---@return number
function vector.distance(a, b)
  local across, down = b.x - a.x, b.y - a.y
  return math.sqrt(across * across + down * down)
end

---@param v cartwheel.Point
---@return number angle from -pi to pi
function vector.angle(v) return math.atan(v.y, v.x) end

---@param a cartwheel.Point
---@param b cartwheel.Point
---@return number
function vector.dot(a, b) return a.x * b.x + a.y * b.y end

---@param a cartwheel.Point
---@param b cartwheel.Point
---@return number cross positive if `b` is clockwise of `a`
function vector.cross(a, b) return a.x * b.y - a.y * b.x end

---The same direction, with a length of 1. A vector of no length stays as it is.
---@param v cartwheel.Point
---@return cartwheel.Vector
function vector.normalized(v)
  local length = vector.length(v)
  if length == 0 then return vector.new() end
  return vector.new(v.x / length, v.y / length)
end

---The same direction, no longer than `most`.
---@param v cartwheel.Point
---@param most number
---@return cartwheel.Vector
function vector.limited(v, most)
  if vector.length(v) <= most then return vector.new(v.x, v.y) end
  return vector.normalized(v) * most
end

---@param v cartwheel.Point
---@param angle number
---@return cartwheel.Vector
function vector.rotated(v, angle)
  local cos, sin = math.cos(angle), math.sin(angle)
  return vector.new(v.x * cos - v.y * sin, v.x * sin + v.y * cos)
end

---A velocity after it bounces off a surface.
---@param v cartwheel.Point
---@param normal cartwheel.Point the way that the surface faces
---@return cartwheel.Vector
function vector.reflected(v, normal)
  local unit = vector.normalized(normal)
  local into = 2 * vector.dot(v, unit)
  return vector.new(v.x - unit.x * into, v.y - unit.y * into)
end

---The point at `share` of the way from `a` to `b`.
---@param a cartwheel.Point
---@param b cartwheel.Point
---@param share number
---@return cartwheel.Vector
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
