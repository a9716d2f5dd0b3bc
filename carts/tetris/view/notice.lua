-- A message at the foot of the screen, for a few seconds.
local tween = require("cartwheel.tween")
local ui = require("cartwheel.ui")

local notice = {}

local STYLE = { fill = 3, border = 14 }
local TEXT = { align = "center", wrap = 232 }
local SLIDE_FRAMES = 8

---@type string?
local shown = nil
local age, frames = 0, 0

---@param text string already translated
function notice.show(text)
  if text ~= shown then age = 0 end
  shown, frames = text, age + 70 + 3 * #text
end

---@return string?
function notice.text() return shown end

function notice.update()
  age = age + 1
  if age > frames then shown = nil end
end

function notice.draw()
  if not shown then return end
  local width, height = gfx.text_size(shown, TEXT)
  local out = math.min(age, frames - age) / SLIDE_FRAMES
  local y = tween.between(gfx.HEIGHT, gfx.HEIGHT - height - 9, out, "decelerate")
  ui.panel((gfx.WIDTH - width) / 2 - 6, y, width + 12, height + 6, STYLE)
  gfx.text(shown, gfx.WIDTH / 2, y + 3, 24, TEXT)
end

return notice
