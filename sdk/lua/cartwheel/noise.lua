---Makes numbers that look random but depend only on a place and a seed. Use them for hills, clouds
---and wobbles. The same arguments always give the same number, and `math.random` is not disturbed.
---
---```lua
---local noise = require("cartwheel.noise")
---
---function _draw()
---  gfx.clear(24)
---  for x = 0, 255 do
---    local along = x + sys.frame()
---    gfx.pixel(x, 100 * noise.cell(x), 3) -- stars
---    gfx.line(x, 120 + 60 * noise.fractal(along / 80), x, 223, 25) -- rough mountains
---    gfx.line(x, 185 + 20 * noise.smooth(along / 50), x, 223, 17) -- smooth hills
---  end
---end
---```

-- The directions of the slopes at whole-numbered points.
local ROOT_HALF = math.sqrt(0.5)
local SLOPE_X = { 1, ROOT_HALF, 0, -ROOT_HALF, -1, -ROOT_HALF, 0, ROOT_HALF }
local SLOPE_Y = { 0, ROOT_HALF, 1, ROOT_HALF, 0, -ROOT_HALF, -1, -ROOT_HALF }

---@param number number
---@return integer
local function whole(number)
  return math.tointeger(number // 1) or error("noise needs finite numbers, not " .. number, 3)
end

---Mixes three integers into 53 bits, with the constants of SplitMix64.
---@param x integer
---@param y integer
---@param seed integer
---@return integer
local function mix(x, y, seed)
  local bits = (x + 1) * 0x9e3779b97f4a7c15 + y * 0xc2b2ae3d27d4eb4f + seed * 0x165667b19e3779f9
  bits = (bits ~ bits >> 30) * 0xbf58476d1ce4e5b9
  bits = (bits ~ bits >> 27) * 0x94d049bb133111eb
  return (bits ~ bits >> 31) >> 11
end

---The height at (dx, dy) from a whole-numbered point, on the slope that passes through it.
---@param column integer
---@param row integer
---@param seed integer
---@param dx number
---@param dy number
---@return number
local function slope(column, row, seed, dx, dy)
  local direction = mix(column, row, seed) % 8 + 1
  return SLOPE_X[direction] * dx + SLOPE_Y[direction] * dy
end

---@param from number
---@param to number
---@param t number
---@return number
local function ease(from, to, t) return from + (to - from) * t * t * t * (t * (t * 6 - 15) + 10) end

local noise = {}

---Returns a number for a cell of a grid, which is unrelated to the numbers of its neighbours. Use
---it to scatter stars or flowers. `x` and `y` are rounded down.
---@param x number The place's x.
---@param y? number The place's y. Default: 0.
---@param seed? integer Each seed gives a different pattern. Default: 0.
---@return number value From 0 up to, but not including, 1.
function noise.cell(x, y, seed) return mix(whole(x), whole(y or 0), whole(seed or 0)) / 2 ^ 53 end

---Returns the height of gently rolling hills, each about 1 across. Divide pixels or frames by the
---size that you want, as in `noise.smooth(sys.frame() / 30)`. This is Ken Perlin's gradient noise.
---@param x number The place's x.
---@param y? number The place's y. Default: 0.
---@param seed? integer Each seed gives a different pattern. Default: 0.
---@return number value From -1 to 1.
function noise.smooth(x, y, seed)
  -- It is 0 at each point of its lattice, so the lattice is moved off the round numbers.
  x, y, seed = x + 0.37, (y or 0) + 0.41, whole(seed or 0)
  local column, row = whole(x), whole(y)
  local dx, dy = x - column, y - row
  local top_left = slope(column, row, seed, dx, dy)
  local top_right = slope(column + 1, row, seed, dx - 1, dy)
  local bottom_left = slope(column, row + 1, seed, dx, dy - 1)
  local bottom_right = slope(column + 1, row + 1, seed, dx - 1, dy - 1)
  return ease(ease(top_left, top_right, dx), ease(bottom_left, bottom_right, dx), dy) / ROOT_HALF
end

---Returns the height of hills with finer detail, for coasts and clouds. It adds up layers of
---`noise.smooth`, each half the size of the one before.
---@param x number The place's x.
---@param y? number The place's y. Default: 0.
---@param layers? integer More layers give finer detail. Default: 4.
---@param seed? integer Each seed gives a different pattern. Default: 0.
---@return number value From -1 to 1.
function noise.fractal(x, y, layers, seed)
  local sum, most, size = 0, 0, 1
  for layer = 0, math.max(layers or 4, 1) - 1 do
    sum = sum + noise.smooth(x / size, (y or 0) / size, (seed or 0) + layer * 1009) * size
    most = most + size
    size = size / 2
  end
  return sum / most
end

return noise
