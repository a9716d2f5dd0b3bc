-- What a map's "ground" layer means. A tile's class in Tiled is "solid", "plank" or "thorns".

local collide = require("cartwheel.collide")

local TILE = 16

local ground = {}

---@param map gfx.Map
---@param column number
---@param row number
---@return string?
local function class_at(map, column, row)
  return map:tile_properties(map:get(column, row, "ground")).class
end

---Moves a box until it meets the ground or a side of the map. A plank stops only what falls.
---@param map gfx.Map
---@param box cartwheel.Box
---@param dx number
---@param dy number
---@return integer hit_x -1 or 1 for a wall, else 0
---@return integer hit_y -1 for a ceiling, 1 for a floor, else 0
function ground.move(map, box, dx, dy)
  return collide.move(box, dx, dy, TILE, function(column, row, falling)
    -- A wall that reaches the top of the map goes on above it, so it cannot be jumped.
    local class = class_at(map, column - 1, math.max(row - 1, 0))
    return column < 1 or column > map.width or class == "solid" or falling and class == "plank"
  end)
end

---Only the lower part of a tile of thorns hurts, and only the middle of Wick's feet.
---@param map gfx.Map
---@param box cartwheel.Box
---@return boolean
function ground.is_thorny(map, box)
  local x, y = box.x + box.w / 2, box.y + box.h - 1
  return y % TILE > 9 and class_at(map, x // TILE, y // TILE) == "thorns"
end

return ground
