-- The lacquer and gold, the sounds and the landscape, which every screen shares.

local course = require("logic.course")
local translate = require("cartwheel.translate")

local LAND = gfx.image("art/land.png")
local STARS = gfx.image("art/stars.png", { cell = 24 })
local SMALL_STARS = gfx.image("art/stars-small.png", { cell = 7 })

local theme = {
  INK = gfx.color(0x1c1018),
  GOLD = gfx.color(0xe8b84a),
  RED = gfx.color(0xc22f34),
  LACQUER = gfx.color(0x7a1626),
  SOUNDS = { move = "tick", change = "tick", pick = "pick" },
}

theme.STYLE = {
  text = 3,
  dim = gfx.color(0xe0b878),
  accent = theme.GOLD,
  on_accent = theme.INK,
  fill = gfx.color(0x421822),
  border = gfx.color(0xa8702a),
  shadow = theme.INK,
}

---The mountains, with petals on the wind.
function theme.backdrop()
  gfx.blit(LAND, 0, 0)
  for i = 1, 12 do
    local time = sys.frame() + i * 977
    local x = 260 - time * (0.25 + i % 3 * 0.1) % 270
    local y = (time * 0.2 + i * 41) % 230 + math.sin(time / 25) * 3
    gfx.rect_fill(x, y, 2, 1 + time // 14 % 2, i % 2 == 0 and 7 or theme.RED)
  end
end

---What a layout of the course is called by number: "Lesson 2" or "No. 27".
---@param index integer
---@return string
function theme.number_of(index)
  return translate.text(index > course.LESSONS and "No. {1}" or "Lesson {1}", course.number(index))
end

---Three stars, of which `count` are lit.
---@param count integer
---@param x number their centre
---@param y number
---@param small? boolean
function theme.stars(count, x, y, small)
  local sheet = small and SMALL_STARS or STARS
  local step = sheet.cell_width + 1
  for i = 1, 3 do
    gfx.sprite(sheet, i <= count and 2 or 1, x + (i - 2) * step - sheet.cell_width // 2, y)
  end
end

return theme
