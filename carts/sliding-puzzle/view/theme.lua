-- The seaside's colours, sounds, names and backdrop, which every screen shares.

local BEACH, CLOUD = gfx.image("art/beach.png"), gfx.image("art/cloud.png")
local CRAB = gfx.image("art/crab.png", { cell = { 36, 26 } })
local CRAB_CELLS = { happy = 3, sad = 4 }

local theme = {
  NAVY = 20,
  CREAM = gfx.color(0xfff4dc),
  SAND = gfx.color(0xd9c3a0),
  WELL = gfx.color(0x1f4f73),
  SOUNDS = { move = "tick", change = "tick", pick = "pick" },
}

theme.STYLE = {
  text = theme.NAVY,
  dim = gfx.color(0x1b6585),
  accent = gfx.color(0xffc247),
  on_accent = theme.NAVY,
  fill = theme.CREAM,
  border = theme.NAVY,
  shadow = theme.WELL,
}

---The beach, with drifting clouds and glints on the sea.
function theme.backdrop()
  local frame = sys.frame()
  gfx.blit(BEACH, 0, 0)
  for i = 1, 4 do
    gfx.blit(CLOUD, (frame / (9 + i * 4) + i * 131) % 320 - 56, i * 23 - 16)
  end
  for i = 1, 14 do
    local phase = (frame // 12 + i * 5) % 14
    local width = math.max(4 - math.abs(phase - 4), 0)
    gfx.rect_fill(i * 97 % 256 - width, 122 + i * 3, 2 * width, 1, 3)
  end
end

---@param mood "calm"|"busy"|"happy"|"sad"
---@param x number
---@param y number
function theme.crab(mood, x, y)
  local beat = sys.frame() // (mood == "calm" and 30 or 8) % 2
  gfx.sprite(CRAB, CRAB_CELLS[mood] or beat + 1, x, y - (mood == "happy" and 2 * beat or 0))
end

return theme
