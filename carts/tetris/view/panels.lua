-- The panels that stand beside a well in every mode: the hold and the queue.
local blocks = require("view.blocks")
local effects = require("view.effects")
local look = require("view.look")
local tween = require("cartwheel.tween")
local ui = require("cartwheel.ui")

local panels = {}

-- Dark enough to read on over the brightest backdrop.
local OPACITY = 0.8
local HEADING = 27

---A panel that the backdrop shows through.
---@param x number
---@param y number
---@param width number
---@param height number
function panels.glass(x, y, width, height)
  gfx.blend("mix", OPACITY)
  gfx.rect_fill(x + 1, y + 1, width - 2, height - 2, look.STYLE.fill)
  gfx.blend()
  for _, top in ipairs({ y, y + height - 1 }) do
    gfx.rect_fill(x + 1, top, width - 2, 1, look.STYLE.border)
  end
  for _, left in ipairs({ x, x + width - 1 }) do
    gfx.rect_fill(left, y + 1, 1, height - 2, look.STYLE.border)
  end
end

---A panel with a heading, if there is room for one.
---@param heading string
---@param x number
---@param y number
---@param width integer
---@param height integer of its contents
---@return number y the top of its contents
local function box(heading, x, y, width, height)
  local headed = width > 28
  panels.glass(x, y, width, height + (headed and 16 or 6))
  if headed then ui.text(sys.translate(heading), x + width / 2, y + 1, HEADING, "center") end
  return y + (headed and 13 or 3)
end

---@param view View
---@param x number
---@param y number
---@param width integer
---@param row integer the height for one piece
---@return number y below it
function panels.hold(view, x, y, width, row)
  if not rules.hold then return y end
  local game = view.game
  y = box("Hold", x, y, width, row)
  if game.held then
    local refused = effects.since(view, "refused")
    local wobble = refused < 8 and refused % 4 - 1.5 or 0
    local hop = tween.between(4, 0, effects.since(view, "hold") / 6, "decelerate")
    local ramp = game.hold_used and look.RAMPS.grey or nil
    local middle = y + row / 2 - hop
    blocks.preview(game.held, x + width / 2 + wobble, middle, width - 4, row - 3, ramp)
  end
  return y + row + 6
end

---@param view View
---@param x number
---@param y number
---@param width integer
---@param row integer
---@return number y below it
function panels.queue(view, x, y, width, row)
  if rules.previews == 0 then return y end
  local height = rules.previews * row
  y = box("Next", x, y, width, height)
  for i = 1, rules.previews do
    blocks.preview(view.game.queue[i], x + width / 2, y + (i - 0.5) * row, width - 4, row - 3)
  end
  return y + height + 6
end

return panels
