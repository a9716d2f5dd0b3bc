-- The Tiled map, and what its tiles mean. A tile's class, set in art/tiles.tsx, says what it is.

local map = gfx.tilemap("level.tmx")

local TILE = map.cell_width
local LAYER = "ground"

local level = { map = map, TILE = TILE }

---@return integer pixels
function level.width() return map.width * TILE end

---@return integer pixels
function level.height() return map.height * TILE end

---The class of the tile in a cell. Beyond each end of the map there is a wall.
---@param column integer from 0, as in Tiled
---@param row integer
---@return string?
function level.class(column, row)
  if column < 0 or column >= map.width then return "earth" end
  return map:tile_properties(map:get(column, row, LAYER)).class
end

---The class of the tile under a pixel, and its cell.
---@param x number
---@param y number
---@return string? class
---@return integer column
---@return integer row
function level.at(x, y)
  local column, row = math.floor(x / TILE), math.floor(y / TILE)
  return level.class(column, row), column, row
end

---What blocks a box, for `collide.move`, which counts cells from 1.
---@param box cartwheel.Box
---@return cartwheel.Solid
function level.solid_for(box)
  local feet = box.y + box.h
  return function(column, row)
    local class = level.class(column - 1, row - 1)
    -- A plank holds only what is above it, so it can be jumped through.
    return class == "earth" or class == "plank" and feet <= (row - 1) * TILE
  end
end

---@param column integer
---@param row integer
function level.remove(column, row) map:set(column, row, 0, LAYER) end

---Turns a flag into the raised one, which is the next tile of the tileset.
---@param column integer
---@param row integer
function level.raise_flag(column, row)
  local lowered = map:get(column, row, LAYER)
  map:set(column, row, lowered + 1, LAYER)
end

---@param class string
---@return integer
function level.count(class)
  local count = 0
  for row = 0, map.height - 1 do
    for column = 0, map.width - 1 do
      if level.class(column, row) == class then count = count + 1 end
    end
  end
  return count
end

---The map's objects of one class, as boxes.
---@param class string
---@return cartwheel.Box[]
function level.places(class)
  local boxes = {}
  for _, object in ipairs(map:objects()) do
    if object.class == class then
      table.insert(boxes, { x = object.x, y = object.y, w = object.width, h = object.height })
    end
  end
  return boxes
end

return level
