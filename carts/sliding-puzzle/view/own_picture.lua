-- The player's own picture: which one was chosen, loading it, and what to say when there is none.
-- The console supplies it upright, covering the screen.

local likeness = require("logic.likeness")

-- A tile is compared with the others by this many pixels each way.
local SAMPLES = likeness.SAMPLES
local SCRATCH = gfx.new_image(5 * SAMPLES, 5 * SAMPLES)

---@type string?
local loaded_name
---@type gfx.Image?
local image
---By size: the tiles of `image` that look like another.
---@type table<integer, table<integer, boolean>>
local lookalikes = {}

-- Filled in for each call, so that drawing makes no garbage.
local part = { source = {} }

---The picture that was chosen last, or else the first in the folder.
---@return string?
local function chosen_name()
  local name = save.read("picture")
  return type(name) == "string" and name or sys.pictures()[1]
end

local own_picture = {}

---Takes a picture that was dropped on the window, and keeps the chosen one loaded.
function own_picture.update()
  local dropped = sys.dropped_picture()
  if dropped then
    save.write("picture", dropped)
    sys.set_rule("face", "own")
    audio.play("shuffle")
  end
  if rules.face ~= "own" then return end
  -- A missing picture stays chosen and is asked for again, so it returns when its file does.
  local name = chosen_name()
  if name ~= loaded_name or not image then
    loaded_name, image, lookalikes = name, name and gfx.picture(name), {}
    -- The first in the folder becomes the choice, so that a new file does not take its place.
    if image then save.write("picture", name) end
  end
end

---@return string? name of the chosen picture, even if it has gone
function own_picture.name() return loaded_name end

---@param name string one of `sys.pictures()`
function own_picture.choose(name) save.write("picture", name) end

---Why the tiles do not show it, although the player asked.
---@return string? english
function own_picture.problem()
  if rules.face ~= "own" or image then return nil end
  if not loaded_name then return "Drop a picture on the window" end
  return "That picture is gone or damaged"
end

---Draws one tile of the largest square in the picture's middle. A size of 1 gives all of it.
---@param size integer
---@param tile integer
---@param x number
---@param y number
---@param side integer the tile's side on the screen
function own_picture.draw(size, tile, x, y, side)
  if not image then return end
  local cell = math.min(image.width, image.height) // size
  local source = part.source
  source[1] = (image.width - size * cell) // 2 + (tile - 1) % size * cell
  source[2] = (image.height - size * cell) // 2 + (tile - 1) // size * cell
  source[3], source[4], part.scale = cell, cell, side / cell
  gfx.blit(image, x, y, part)
end

---The tiles that cannot be told from another by eye, as in a clear sky.
---@param size integer
---@return table<integer, boolean> by tile
function own_picture.lookalikes(size)
  if lookalikes[size] then return lookalikes[size] end
  gfx.target(SCRATCH)
  gfx.clear(3)
  own_picture.draw(1, 1, 0, 0, size * SAMPLES)
  lookalikes[size] = likeness.find(size, function(x, y) return gfx.palette(gfx.get(x, y) or 3) end)
  gfx.target()
  return lookalikes[size]
end

return own_picture
