-- Finds the tiles of a picture that look too much like another to be placed without a number.

-- A tile is judged by the average colours of 3x3 patches, so that grain and noise count for little.
local PATCHES, PATCH_SIDE = 3, 3
-- Two patches differ to the eye if their reds, greens or blues are this far apart, out of 255.
local VISIBLE_DIFFERENCE = 28

---The side of a tile, in the pixels that `find` asks for.
local likeness = { SAMPLES = PATCHES * PATCH_SIDE }

---@alias sliding.ColorAt fun(x: integer, y: integer): integer gives `0xRRGGBB`, counting from 0

---The red, green and blue of each of a tile's patches, in one list.
---@param left integer
---@param top integer
---@param color_at sliding.ColorAt
---@return number[]
local function averages(left, top, color_at)
  local list = {}
  for y = 0, likeness.SAMPLES - 1 do
    for x = 0, likeness.SAMPLES - 1 do
      local rgb, patch = color_at(left + x, top + y), y // PATCH_SIDE * PATCHES + x // PATCH_SIDE
      for channel = 0, 2 do
        local index = 3 * patch + channel + 1
        list[index] = (list[index] or 0) + (rgb >> 8 * channel & 255) / PATCH_SIDE ^ 2
      end
    end
  end
  return list
end

---@param a number[]
---@param b number[]
---@return boolean
local function are_alike(a, b)
  for i = 1, #a do
    if math.abs(a[i] - b[i]) >= VISIBLE_DIFFERENCE then return false end
  end
  return true
end

---@param size integer
---@param color_at sliding.ColorAt
---@return table<integer, boolean> lookalikes by tile
function likeness.find(size, color_at)
  local looks, lookalikes = {}, {}
  for tile = 1, size * size - 1 do
    local column, row = (tile - 1) % size, (tile - 1) // size
    looks[tile] = averages(column * likeness.SAMPLES, row * likeness.SAMPLES, color_at)
    for other = 1, tile - 1 do
      local is_news = not (lookalikes[tile] and lookalikes[other])
      if is_news and are_alike(looks[tile], looks[other]) then
        lookalikes[tile], lookalikes[other] = true, true
      end
    end
  end
  return lookalikes
end

return likeness
