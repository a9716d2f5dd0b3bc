-- The Tiled map, and what its tiles mean: `solid`, `plank` and `deadly` are tile properties.

local collide = require("cartwheel.collide")

local map = gfx.tilemap("maps/coast.tmx")
local TILE = map.cell_width

local level = { map = map, width = map.width * TILE, height = map.height * TILE }

local blocks = collide.layer(map, "ground", { solid = "solid", one_way = "plank" })

---Moves a box until it meets the ground or an end of the map.
---@param box cartwheel.Box
---@param dx number
---@param dy number
---@return integer hit_x -1 or 1 for a wall, else 0
---@return integer hit_y -1 for a ceiling, 1 for a floor, else 0
function level.move(box, dx, dy)
  return collide.move(
    box,
    dx,
    dy,
    TILE,
    function(column, row, falling)
      return column < 1 or column > map.width or blocks(column, row, falling)
    end
  )
end

---Whether a box has its middle in thorns or deep water, or has fallen off the map.
---@param box cartwheel.Box
---@return boolean
function level.is_deadly(box)
  local tile = map:get((box.x + box.w / 2) // TILE, (box.y + box.h / 2) // TILE, "ground")
  return box.y > level.height or map:tile_properties(tile).deadly == true
end

---The first object of a class in the map.
---@param class string
---@return gfx.MapObject
function level.find(class)
  for _, object in ipairs(map:objects()) do
    if object.class == class then return object end
  end
  error("the map needs an object of class " .. class)
end

return level
