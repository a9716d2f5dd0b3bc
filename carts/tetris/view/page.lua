-- What the title and the screens behind it share: hints, a headed panel and a score table.
local blocks = require("view.blocks")
local look = require("view.look")
local shapes = require("logic.shapes")
local timer = require("cartwheel.timer")
local ui = require("cartwheel.ui")
local units = require("logic.units")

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

---@param seconds number from a score table
---@return string
function page.time(seconds) return timer.clock(seconds * units.FRAMES_PER_SECOND, true) end

---@param mode Mode
---@param entries table[] from `scores.top`
---@param y number
---@param rank? integer to highlight
function page.scores(mode, entries, y, rank)
  local format = mode.record == "time" and page.time or nil
  ui.scores(entries, 54, y, 148, { highlight = rank, format = format })
end

return page
