-- The club's colours, sounds and names, which every screen shares.

local theme = {
  INK = gfx.color(0x0b1418),
  FELT = gfx.color(0x1f7a4d),
  FELT_DARK = gfx.color(0x11472f),
  WOOD = gfx.color(0x6b2f30),
  WOOD_DARK = gfx.color(0x451c28),
  WOOD_LIGHT = gfx.color(0xa85a42),
  SOUNDS = { move = "tick", change = "tick", pick = "pick" },
}

theme.STYLE = {
  text = 3,
  dim = gfx.color(0x9fcfb8),
  accent = 14,
  on_accent = theme.INK,
  fill = gfx.color(0x16333a),
  border = 13,
  shadow = theme.INK,
}

---The wallpaper behind the board and the pages.
theme.WALL = gfx.image("art/wall.png")

return theme
