-- Small things that the display and several screens draw.

local art = require("view.art")
local ui = require("cartwheel.ui")

local DIGIT_RAMP = 12
-- Gold, silver and bronze.
local PLACE_RAMPS = { 12, 0, 8 }

local widgets = {}

widgets.SOUNDS = { move = "tick", change = "tick", pick = "pick" }

---@param frames number
---@return string text such as 1:02.35
function widgets.time(frames)
  local hundredths = math.floor(math.max(0, frames) * 100 / 60 + 0.5)
  return ("%d:%02d.%02d"):format(hundredths // 6000, hundredths // 100 % 60, hundredths % 100)
end

---@param frames number
---@return string text such as +0.35
function widgets.gap(frames) return ("%+.2f"):format(frames / 60) end

---@param place integer
---@return integer
function widgets.place_ramp(place) return PLACE_RAMPS[place] or 20 end

---Draws a cell of digits.png about its centre. Cells 1 to 8 are digits, and 9 and 10 spell "GO".
---@param cell integer
---@param x number
---@param y number
---@param ramp integer
---@param scale? number
function widgets.digit(cell, x, y, ramp, scale)
  gfx.swap(DIGIT_RAMP, ramp, 4)
  gfx.sprite(art.digits, cell, x, y, { scale = scale, origin = { 13, 15 } })
  gfx.swap()
end

---A dark pane with a lit top edge.
---@param x number
---@param y number
---@param width number
---@param height number
function widgets.pane(x, y, width, height)
  gfx.rect_fill(x, y, width, height, 24)
  gfx.rect_fill(x, y - 1, width, 1, 26)
  gfx.rect_fill(x, y + height, width, 1, 25)
end

---A slanted band with a heading on it, across the top of a screen.
---@param heading string already translated
---@param note? string already translated, for its right end
function widgets.heading(heading, note)
  local width = gfx.text_size(heading) + 26
  widgets.pane(0, 7, gfx.WIDTH, 16)
  gfx.polygon_fill({ 0, 4, width + 4, 4, width - 4, 25, 0, 25 }, 10)
  gfx.polygon_fill({ 0, 4, width, 4, width - 8, 25, 0, 25 }, 14)
  ui.text(heading, 10, 9, 24)
  if note then ui.text(note, gfx.WIDTH - 8, 9, 3, "right") end
end

return widgets
