-- Every picture that a race needs. A theme's pictures are indexed, so view/palette.lua decides
-- their colours, and can show them through haze.

local themes = require("view.themes")

---@class skyskiff.ThemeArt
---@field road gfx.Image strips of road, and then the pad, the vent, the rail and the banner
---@field below gfx.Image the world far below, which repeats
---@field sky gfx.Image
---@field skyline gfx.Image
---@field scenery gfx.Image a post, an arrow, two frames of a hazard, and then what maps may place

local INDEXED = { indexed = true }

local art = {
  land = gfx.image("art/land.png", { indexed = true, cell = 32 }),
  clouds = gfx.image("art/clouds.png", INDEXED),
  balloon = gfx.image("art/balloon.png"),
  trophy = gfx.image("art/trophy.png"),
  digits = gfx.image("art/digits.png", { cell = { 26, 30 } }),
  faces = gfx.image("art/pilots.png", { cell = { 32, 34 } }),
  small_faces = gfx.image("art/pilots-small.png", { cell = 14 }),
  skiffs = {},
  small_skiffs = {},
  ---@type table<string, skyskiff.ThemeArt>
  themes = {},
}

for rig = 1, 2 do
  art.skiffs[rig] = gfx.image("art/skiff-" .. rig .. ".png", { cell = { 48, 42 } })
  art.small_skiffs[rig] = gfx.image("art/skiff-" .. rig .. "-small.png", { cell = { 32, 28 } })
end

for name in pairs(themes) do
  local folder = "art/" .. name .. "/"
  art.themes[name] = {
    road = gfx.image(folder .. "road.png", INDEXED),
    below = gfx.image(folder .. "below.png", INDEXED),
    sky = gfx.image(folder .. "sky.png", INDEXED),
    skyline = gfx.image(folder .. "skyline.png", INDEXED),
    scenery = gfx.image(folder .. "scenery.png", { indexed = true, cell = { 64, 96 } }),
  }
end

return art
