-- Overlap tests, and moving a box through solid tiles. Shapes that only touch do not overlap.

---@class cartwheel.Box
---@field x number left
---@field y number top
---@field w number
---@field h number

---@class cartwheel.Circle
---@field x number centre
---@field y number centre
---@field r number radius

---@alias cartwheel.Solid fun(column: integer, row: integer, falling: boolean): any

---The names of tile properties.
---@class cartwheel.Ground
---@field solid? string blocks from every side
---@field one_way? string blocks only from above

-- In tiles. A box resting on a wall must not count as inside it through rounding.
local SLACK = 1e-9
-- In tiles. Too little to see, but well over `SLACK`.
local HAIR = 1e-6

---The first and last tile, from 1, that a stretch of pixels covers. One with no length that lies
---on the seam between two tiles covers neither, and its `first` comes after its `last`.
---@param start number
---@param length number
---@param tile number
---@return integer first
---@return integer last
local function span(start, length, tile)
  return math.floor(start / tile + SLACK) + 1, math.ceil((start + length) / tile - SLACK)
end

---@param solid cartwheel.Solid
---@param vertical boolean
---@param line integer a row if `vertical`, else a column
---@param across integer the tile's place in that line
---@param falling boolean
---@return any
local function is_solid(solid, vertical, line, across, falling)
  if vertical then return solid(across, line, falling) end
  return solid(line, across, falling)
end

---Whether a line of tiles stops a box with no thickness that runs along a seam. The box only
---touches a tile on one side, so it can slide along a floor. It takes both sides to stop it.
---@param solid cartwheel.Solid
---@param vertical boolean
---@param line integer
---@param step -1|1 the way that the box is going
---@param seam integer the seam lies between this tile of the line and the next
---@param falling boolean
---@return "wall"|"corner"|nil
local function closes_seam(solid, vertical, line, step, seam, falling)
  local one = is_solid(solid, vertical, line, seam, falling)
  local other = is_solid(solid, vertical, line, seam + 1, falling)
  if one and other then return "wall" end
  if not (one or other) then return nil end
  -- Two tiles that meet only at their corners leave no gap either.
  local one_before = is_solid(solid, vertical, line - step, seam, false)
  local other_before = is_solid(solid, vertical, line - step, seam + 1, false)
  if one and other_before and not one_before then return "corner" end
  if other and one_before and not other_before then return "corner" end
end

---Moves along one axis, looking at every line of tiles on the way.
---@param box cartwheel.Box
---@param distance number
---@param tile number
---@param solid cartwheel.Solid
---@param vertical boolean
---@return number position
---@return -1|0|1 hit
local function sweep(box, distance, tile, solid, vertical)
  local start, length, side, breadth = box.x, box.w, box.y, box.h
  if vertical then
    start, length, side, breadth = side, breadth, start, length
  end
  local first, last = span(start, length, tile)
  local new_first, new_last = span(start + distance, length, tile)
  local side_first, side_last = span(side, breadth, tile)
  local from, to, step = last + 1, new_last, 1
  if distance < 0 then
    from, to, step = first - 1, new_first, -1
  end
  local falling = vertical and distance > 0
  for line = from, to, step do
    local edge = step > 0 and (line - 1) * tile - length or line * tile
    if side_first > side_last then
      local closed = closes_seam(solid, vertical, line, step, side_last, falling)
      -- A point right on such a corner would be on neither side of it, and could never leave.
      if closed == "corner" and length == 0 then return edge - step * HAIR * tile, step end
      if closed then return edge, step end
    end
    for across = side_first, side_last do
      if is_solid(solid, vertical, line, across, falling) then return edge, step end
    end
  end
  return start + distance, 0
end

local collide = {}

---@param x number
---@param y number
---@param box cartwheel.Box
---@return boolean
function collide.point_box(x, y, box)
  return x >= box.x and x < box.x + box.w and y >= box.y and y < box.y + box.h
end

---@param a cartwheel.Box
---@param b cartwheel.Box
---@return boolean
function collide.boxes(a, b)
  return a.x < b.x + b.w and b.x < a.x + a.w and a.y < b.y + b.h and b.y < a.y + a.h
end

---@param a cartwheel.Circle
---@param b cartwheel.Circle
---@return boolean
function collide.circles(a, b)
  local dx, dy, reach = a.x - b.x, a.y - b.y, a.r + b.r
  return dx * dx + dy * dy < reach * reach
end

---@param circle cartwheel.Circle
---@param box cartwheel.Box
---@return boolean
function collide.circle_box(circle, box)
  local dx = circle.x - math.max(box.x, math.min(circle.x, box.x + box.w))
  local dy = circle.y - math.max(box.y, math.min(circle.y, box.y + box.h))
  if dx * dx + dy * dy < circle.r * circle.r then return true end
  -- A circle with no radius reaches nothing, but it can still be inside.
  local x, y = circle.x, circle.y
  return x > box.x and x < box.x + box.w and y > box.y and y < box.y + box.h
end

---Moves `box` across, then down, stopping flush against solid tiles at any speed.
---@param box cartwheel.Box
---@param dx number
---@param dy number
---@param tile number a tile's size in pixels
---@param solid cartwheel.Solid whether a tile blocks; the one at pixel 0,0 is column 1, row 1
---@return -1|0|1 hit_x -1 for a wall on the left, 1 on the right
---@return -1|0|1 hit_y -1 for a ceiling, 1 for a floor
function collide.move(box, dx, dy, tile, solid)
  if not (box.x and box.y and box.w and box.h) then error("a box needs x, y, w and h", 2) end
  local hit_x, hit_y
  box.x, hit_x = sweep(box, dx, tile, solid, false)
  box.y, hit_y = sweep(box, dy, tile, solid, true)
  return hit_x, hit_y
end

---The `solid` of a map, for `collide.move`. A map's own cells count from 0.
---@param map gfx.Map
---@param layer? string as in `map:get`
---@param ground? cartwheel.Ground which tiles block; without it, all do
---@return cartwheel.Solid
function collide.layer(map, layer, ground)
  return function(column, row, falling)
    local tile = map:get(column - 1, row - 1, layer)
    if tile == 0 or not ground then return tile ~= 0 end
    local properties = map:tile_properties(tile)
    return properties[ground.solid] or falling and properties[ground.one_way]
  end
end

return collide
