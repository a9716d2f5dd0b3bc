---Tests whether boxes and circles overlap, and moves a box through solid tiles. A box is any table
---with `x`, `y`, `w` and `h`. A circle is any table with `x`, `y` and `r`. Shapes that only touch
---do not overlap.
---
---```lua
---local collide = require("cartwheel.collide")
---
---local wall = { x = 100, y = 90, w = 56, h = 44 }
---
---function _draw()
---  local x, y = input.mouse()
---  local box = { x = x, y = y, w = 20, h = 20 }
---  gfx.clear(24)
---  gfx.text("Move the mouse onto the wall", 60, 8, 3)
---  gfx.rect_fill(wall.x, wall.y, wall.w, wall.h, collide.boxes(box, wall) and 6 or 18)
---  gfx.rect(box.x, box.y, box.w, box.h, 3)
---end
---```

---A rectangle, in pixels. The table may have other fields too, so your hero can be a box.
---@class cartwheel.Box
---@field x number Its left edge.
---@field y number Its top edge.
---@field w number Its width.
---@field h number Its height.

---A circle, in pixels. The table may have other fields too.
---@class cartwheel.Circle
---@field x number The x of its centre.
---@field y number The y of its centre.
---@field r number Its radius.

---A function that returns whether a tile blocks a box. Columns and rows count from 1, so the tile
---at the pixel (0, 0) is column 1, row 1. `falling` is true when the box is moving down, for a
---platform that blocks only from above.
---
---A map's cells count from 0, so a function of your own must ask `map:get(column - 1, row - 1)`.
---@alias cartwheel.Solid fun(column: integer, row: integer, falling: boolean): any

---The names of the properties or classes that make a tile block, for `collide.layer`.
---@class cartwheel.Ground
---@field solid? string A tile with this property or class blocks from every side.
---@field one_way? string A tile with this property or class blocks only from above.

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

---@param properties table<string, any> a tile's
---@param name? string
---@return any
local function is_marked(properties, name)
  return name and (properties[name] or properties.class == name)
end

local collide = {}

---Tests whether a point, such as the mouse, is in a box.
---@param x number The point's x.
---@param y number The point's y.
---@param box cartwheel.Box The box.
---@return boolean is_inside The left and top edges count as inside, and the others do not.
function collide.point_box(x, y, box)
  return x >= box.x and x < box.x + box.w and y >= box.y and y < box.y + box.h
end

---Tests whether two boxes overlap.
---@param a cartwheel.Box One box.
---@param b cartwheel.Box The other box.
---@return boolean overlap Whether they overlap.
function collide.boxes(a, b)
  return a.x < b.x + b.w and b.x < a.x + a.w and a.y < b.y + b.h and b.y < a.y + a.h
end

---Tests whether two circles overlap.
---
---```lua
---local collide = require("cartwheel.collide")
---
---local planet = { x = 128, y = 112, r = 30 }
---
---function _draw()
---  local rock = { x = sys.frame() * 2 % 256, y = 100, r = 12 }
---  gfx.clear(24)
---  gfx.circle_fill(planet.x, planet.y, planet.r, collide.circles(rock, planet) and 6 or 18)
---  gfx.circle(rock.x, rock.y, rock.r, 3)
---end
---```
---@param a cartwheel.Circle One circle.
---@param b cartwheel.Circle The other circle.
---@return boolean overlap Whether they overlap.
function collide.circles(a, b)
  local dx, dy, reach = a.x - b.x, a.y - b.y, a.r + b.r
  return dx * dx + dy * dy < reach * reach
end

---Tests whether a circle and a box overlap.
---@param circle cartwheel.Circle The circle.
---@param box cartwheel.Box The box.
---@return boolean overlap Whether they overlap.
function collide.circle_box(circle, box)
  local dx = circle.x - math.max(box.x, math.min(circle.x, box.x + box.w))
  local dy = circle.y - math.max(box.y, math.min(circle.y, box.y + box.h))
  if dx * dx + dy * dy < circle.r * circle.r then return true end
  -- A circle with no radius reaches nothing, but it can still be inside.
  local x, y = circle.x, circle.y
  return x > box.x and x < box.x + box.w and y > box.y and y < box.y + box.h
end

---Moves a box sideways and then up or down, and stops it flush against solid tiles. It works at any
---speed. A box may have no width or height, as a shot has. Such a box slides along a surface and
---stops at a wall like any other.
---
---```lua
---local collide = require("cartwheel.collide")
---
---local level = gfx.tilemap("level.tmx")
---local solid = collide.layer(level, "ground")
---local hero = { x = 120, y = 20, w = 12, h = 16, dy = 0 }
---
---function _update()
---  hero.dy = hero.dy + 0.25
---  local _, hit_y = collide.move(hero, 2 * input.stick(), hero.dy, 16, solid)
---  if hit_y ~= 0 then hero.dy = 0 end
---  if hit_y == 1 and input.pressed("a") then hero.dy = -5.5 end
---end
---
---function _draw()
---  gfx.clear(27)
---  gfx.map(level, 0, 0)
---  gfx.rect_fill(hero.x, hero.y, hero.w, hero.h, 6)
---  gfx.text("Left and right walk. Z jumps.", 8, 8, 0)
---end
---```
---@param box cartwheel.Box The box. The call changes its `x` and `y`.
---@param dx number Pixels to move right, or left if negative.
---@param dy number Pixels to move down, or up if negative.
---@param tile number The size of a tile, in pixels.
---@param solid cartwheel.Solid Says which tiles block. `collide.layer` makes one for a map.
---@return -1|0|1 hit_x -1 if it hit a wall on its left, 1 on its right, or else 0.
---@return -1|0|1 hit_y -1 if it hit a ceiling, 1 if it hit a floor, or else 0.
function collide.move(box, dx, dy, tile, solid)
  if not (box.x and box.y and box.w and box.h) then error("a box needs x, y, w and h", 2) end
  local hit_x, hit_y
  box.x, hit_x = sweep(box, dx, tile, solid, false)
  box.y, hit_y = sweep(box, dy, tile, solid, true)
  return hit_x, hit_y
end

---Works out where `collide.move` would leave a box, without moving it. Use it to feel for a wall,
---or for the ground below.
---@param box cartwheel.Box The box.
---@param dx number Pixels to look right, or left if negative.
---@param dy number Pixels to look down, or up if negative.
---@param tile number The size of a tile, in pixels.
---@param solid cartwheel.Solid Says which tiles block.
---@return number x Where its left edge would be.
---@return number y Where its top edge would be.
---@return -1|0|1 hit_x As for `collide.move`.
---@return -1|0|1 hit_y As for `collide.move`.
function collide.probe(box, dx, dy, tile, solid)
  local copy = { x = box.x, y = box.y, w = box.w, h = box.h }
  local hit_x, hit_y = collide.move(copy, dx, dy, tile, solid)
  return copy.x, copy.y, hit_x, hit_y
end

---Makes the `solid` function that `collide.move` needs, from a layer of a Tiled map. Every tile of
---the layer blocks, unless you give `ground`, such as `{ solid = "solid", one_way = "plank" }`.
---@param map gfx.Map The map.
---@param layer? string The layer's name. The default is the bottom tile layer.
---@param ground? cartwheel.Ground The kinds of tile that block.
---@return cartwheel.Solid solid The function, which sees later changes to the map too.
function collide.layer(map, layer, ground)
  map:get(0, 0, layer) -- A wrong map or layer fails here, and not at the first move.
  return function(column, row, falling)
    local tile = map:get(column - 1, row - 1, layer)
    if tile == 0 or not ground then return tile ~= 0 end
    local properties = map:tile_properties(tile)
    return is_marked(properties, ground.solid) or falling and is_marked(properties, ground.one_way)
  end
end

return collide
