-- The colours and sounds that all menus share.

return {
  COLORS = { fill = 28, border = 29, shadow = 24, dim = 31, on_accent = 28 },
  SOUNDS = { move = "tick", change = "tick", pick = "pick" },
}
