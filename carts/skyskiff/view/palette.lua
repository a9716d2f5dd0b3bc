-- Fills the palette for a theme. Haze needs no blending: the theme's 40 colours are followed by
-- four ever hazier copies, and one swap draws anything in one of those.
--
--   32 to 71     the theme's ten ramps
--   72 to 231    the four copies
--   232 to 247   the sky, from its top down to the haze
--   248 to 255   two ramps for sky.png

local FIRST, COUNT = 32, 40
local HAZE_SHARES = { 0.16, 0.34, 0.56, 0.8 }

local palette = {
  RAIL = 36,
  PAINT = 40,
  ROCK = 48,
  GLOW = 68,
  SKY = 232,
  SKY_STEPS = 16,
  HAZE = 247,
  THICKEST = #HAZE_SHARES,
}

local in_use = ""

---@param text string
---@return integer[]
local function parse(text)
  local colors = {}
  for digits in text:gmatch("%x+") do
    table.insert(colors, tonumber(digits, 16))
  end
  return colors
end

---@param from integer
---@param to integer
---@param share number
---@return integer
local function mix(from, to, share)
  local rgb = 0
  for shift = 0, 16, 8 do
    local a, b = from >> shift & 255, to >> shift & 255
    rgb = rgb | math.floor(a + (b - a) * share + 0.5) << shift
  end
  return rgb
end

---@param theme skyskiff.Theme
function palette.use(theme)
  if in_use == theme.ramps .. theme.sky then return end
  in_use = theme.ramps .. theme.sky

  local ramps, sky = parse(theme.ramps), parse(theme.sky)
  for i, rgb in ipairs(ramps) do
    gfx.palette(FIRST + i - 1, rgb)
    for level, share in ipairs(HAZE_SHARES) do
      gfx.palette(FIRST + level * COUNT + i - 1, mix(rgb, sky[4], share))
    end
  end
  for step = 0, palette.SKY_STEPS - 1 do
    local band = math.min(2, step // 5)
    gfx.palette(palette.SKY + step, mix(sky[band + 1], sky[band + 2], step / 5 - band))
  end
  for i = 5, #sky do
    gfx.palette(palette.HAZE + i - 4, sky[i])
  end
end

---Makes later drawing hazy, until `gfx.swap()`.
---@param level integer from 0, which is clear, to `palette.THICKEST`
function palette.haze(level) gfx.swap(FIRST, FIRST + level * COUNT, COUNT) end

---One of the theme's colours, seen through haze.
---@param color integer
---@param level integer
---@return integer
function palette.hazy(color, level) return color + level * COUNT end

---How much haze lies in front of something.
---@param depth number
---@return integer level
function palette.level_at(depth)
  return depth < 300 and 0 or depth < 480 and 1 or depth < 720 and 2 or depth < 1050 and 3 or 4
end

---Makes later drawing a silhouette, until `gfx.swap()`.
---@param color integer
function palette.flatten(color)
  for from = 0, FIRST + COUNT - 1 do
    gfx.swap(from, color)
  end
end

return palette
