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
}

local icons = {}

---@param name string
---@param x number
---@param y number
function icons.draw(name, x, y) gfx.sprite(SHEET, SPRITES[name], x, y) end

return icons
