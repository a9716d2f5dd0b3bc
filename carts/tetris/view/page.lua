-- What the screens behind the title share: a headed panel, and a score table.
local look = require("view.look")
local timer = require("cartwheel.timer")
local ui = require("cartwheel.ui")
local units = require("logic.units")

local page = {}

---Clears a panel from x = 12 to 244 and y = 10 to 200, of which the heading takes down to 28.
---@param heading string in English
---@param hints cartwheel.Hint[]
function page.draw(heading, hints)
  ui.panel(12, 10, 232, 190, look.STYLE)
  gfx.rect_fill(13, 11, 230, 16, 25)
  ui.text(sys.translate(heading), 128, 13, 3, "center")
  ui.hints(hints, 128, 207, look.OUTLINED)
end

---@param seconds number
---@return string
local function as_time(seconds)
  -- Half a hundredth more, so that rounding cannot take one off.
  return timer.clock((seconds + 0.005) * units.FRAMES_PER_SECOND, true)
end

---@param mode Mode
---@param entries table[] from `scores.top`
---@param y number
---@param rank? integer to highlight
function page.scores(mode, entries, y, rank)
  local format = mode.record == "time" and as_time or nil
  ui.scores(entries, 54, y, 148, { highlight = rank, format = format })
end

return page
