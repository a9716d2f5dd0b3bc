-- What a map's "ground" layer means. A tile's class in Tiled is "solid", "plank" or "thorns".

local collide = require("cartwheel.collide")

local TILE = 16
local CLASSES = { solid = "solid", one_way = "plank" }

local ground = { TILE = TILE }

---Says which tiles block, for `collide.move` and `collide.probe`. The map's sides block too.
---@param map gfx.Map
---@return cartwheel.Solid
function ground.solid(map)
  local is_solid = collide.layer(map, "ground", CLASSES)
  return function(column, row, falling)
    -- A wall that reaches the top of the map goes on above it, so it cannot be jumped.
    return column < 1 or column > map.width or is_solid(column, math.max(row, 1), falling)
  end
end

---Only the lower part of a tile of thorns hurts, and only the middle of Wick's feet.
---@param map gfx.Map
---@param box cartwheel.Box
---@return boolean
function ground.is_thorny(map, box)
  local x, y = box.x + box.w / 2, box.y + box.h - 1
  local tile = map:get(x // TILE, y // TILE, "ground")
  return y % TILE > 9 and map:tile_properties(tile).class == "thorns"
end

return ground
