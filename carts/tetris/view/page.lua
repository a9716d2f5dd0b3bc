-- What the title and the screens behind it share: hints, a headed panel and the row of pieces.
local blocks = require("view.blocks")
local look = require("view.look")
local shapes = require("logic.shapes")
local ui = require("cartwheel.ui")

local page = {}

---Button hints, on a strip along the foot of the screen.
---@param hints cartwheel.Hint[]
function page.hints(hints)
  gfx.rect_fill(0, 206, gfx.WIDTH, 18, look.STYLE.fill)
  gfx.rect_fill(0, 206, gfx.WIDTH, 1, look.STYLE.border)
  ui.hints(hints, 128, 209)
end

---The pieces in a row, on the well's colour.
---@param y number
function page.pieces(y)
  ui.plate(18, y, 220, 26, look.STYLE.border)
  ui.plate(19, y + 1, 218, 24, look.well().fill)
  local kinds = shapes.kinds(rules)
  local pitch = 210 // #kinds
  for i, kind in ipairs(kinds) do
    blocks.preview(kind, 23 + (i - 0.5) * pitch, y + 13, pitch - 2, 20)
  end
end

---Clears a panel from x = 12 to 244 and y = 10 to 200, of which the heading takes down to 28.
---@param heading string in English
---@param hints cartwheel.Hint[]
function page.draw(heading, hints)
  ui.panel(12, 10, 232, 190, look.STYLE)
  gfx.rect_fill(13, 11, 230, 16, 25)
  ui.text(sys.translate(heading), 128, 13, 3, "center")
  page.hints(hints)
end

return page
