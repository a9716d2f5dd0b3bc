-- The small pictures beside text, each one row high.

local SHEET = gfx.image("art/icons.png", { cell = 12 })

local SPRITES = {
  apple = 1,
  star = 2,
  crown = 3,
  clock = 4,
  bolt = 5,
  target = 6,
  head = 7,
  wall = 8,
  rainbow = 9,
  arrows = 10,
  lock = 11,
  steps = 12,
  gold = 13,
  small_star = 14,
  no_star = 15,
}

local icons = {}

---@param name string
---@param x number
---@param y number
function icons.draw(name, x, y) gfx.sprite(SHEET, SPRITES[name], x, y) end

---Draws a row of small stars, centred on `x`. Those that are not earned are hollow.
---@param earned integer
---@param count integer
---@param x number
---@param y number
function icons.stars(earned, count, x, y)
  for i = 1, count do
    icons.draw(i <= earned and "small_star" or "no_star", x - count * 4 + i * 8 - 9, y)
  end
end

return icons
